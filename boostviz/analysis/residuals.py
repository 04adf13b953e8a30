"""How a regression ensemble does after every round, and what each tree was fitted to."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice

import numpy as np

from boostviz.core import Ensemble
from boostviz.progress import Progress, no_progress


@dataclass(frozen=True)
class StagedErrors:
    """A regression ensemble's results on some rows, one entry per round."""

    rows: int
    rms: np.ndarray  # the root of the mean squared error
    loss: np.ndarray  # the mean of the loss that the ensemble minimises
    watched: np.ndarray  # (rounds, watched rows) the predictions


def staged_errors(
    ensemble: Ensemble,
    X: np.ndarray,
    y: np.ndarray,
    watched: np.ndarray,
    progress: Progress = no_progress,
) -> StagedErrors:
    rms, losses, seen, equal = [], [], [], np.full(len(y), 1 / len(y))
    for scores in islice(ensemble.running_scores(X), 1, None):
        rms.append(np.mean((y - scores) ** 2) ** 0.5)
        losses.append(ensemble.loss.mean(y[None], scores[None], equal))
        seen.append(scores[watched])
        progress(len(rms), ensemble.n_rounds)
    return StagedErrors(len(X), np.array(rms), np.array(losses), np.array(seen))

"""What a run's weights say: a bound on its training error, and how far they have piled up."""

from __future__ import annotations

import numpy as np

from boostviz.analysis.metrics import score_blocks
from boostviz.core import History
from boostviz.core.estimator import AdaBoost
from boostviz.core.weights import LARGEST_EXPONENT
from boostviz.progress import Progress, no_progress


def error_bound(model: AdaBoost) -> np.ndarray:
    """(rounds,) ∏Z, which the training error under the starting weights cannot exceed.

    One-vs-rest gets a row wrong only if one of its chains does, so there the products add up.
    """
    normalisers = np.reshape(model.history_.normalisers, (model.n_rounds_, len(model.histories_)))
    logs = np.log(normalisers.clip(np.finfo(float).tiny)).cumsum(axis=0)
    return np.exp(logs.clip(max=LARGEST_EXPONENT)).sum(axis=1)


def starting_weight_wrong(model: AdaBoost, codes: np.ndarray) -> np.ndarray:
    """(rounds,) the training error, with each row counting as much as its starting weight."""
    history = model.histories_[0]
    errors = [(model.decide(s) != codes) @ history.start for s in score_blocks(model, history.X)]
    return np.concatenate(errors)[: model.n_rounds_]


def effective_rows(history: History, progress: Progress = no_progress) -> np.ndarray:
    """(rounds + 1,) Kish's 1 / Σw², from the start: n equal weights amount to n rows."""
    sizes = []
    for weights in history.staged_weights():
        sizes.append(1 / weights.dot(weights))
        progress(len(sizes), len(history) + 1)
    return np.array(sizes)

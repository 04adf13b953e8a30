"""How a regression's errors on some rows are spread, and the measures of their size."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from boostviz.core import Ensemble
from boostviz.progress import Progress, no_progress

FEWEST_BINS, MOST_BINS = 11, 41
WITHIN_BINS = 0.99  # the share of rows, so that a few outliers do not squash the rest


@dataclass(frozen=True)
class Errors:
    """One entry per round. A residual is the actual value less the prediction."""

    rows: int
    edges: np.ndarray  # of the histogram's bins, the same in every round
    rms: np.ndarray
    absolute: np.ndarray  # the mean absolute error
    r2: np.ndarray  # NaN if all rows have one value
    mean: np.ndarray  # of the residuals
    counts: np.ndarray  # (rounds, bins)
    beyond: np.ndarray  # rows outside the edges, which are counted in the end bins
    watched: np.ndarray  # (rounds, watched rows) the predictions


def regression_errors(
    ensemble: Ensemble,
    X: np.ndarray,
    y: np.ndarray,
    watched: np.ndarray,
    progress: Progress = no_progress,
) -> Errors:
    ends = np.abs([y - ensemble.scores(X, rounds) for rounds in (1, None)])
    reach = float(np.quantile(ends, WITHIN_BINS, axis=1, method="higher").max()) or 1.0
    bins = int(np.clip(3 * len(y) ** 0.5, FEWEST_BINS, MOST_BINS)) | 1  # one is centred on 0
    variance, frames = y.var() if np.ptp(y) else np.nan, []
    for predictions in ensemble.staged_scores(X):
        residuals = y - predictions
        squared, sizes = np.mean(residuals**2), np.abs(residuals)
        counts, edges = np.histogram(residuals.clip(-reach, reach), bins, (-reach, reach))
        measures = squared**0.5, sizes.mean(), 1 - squared / variance, residuals.mean()
        frames.append((*measures, counts, np.sum(sizes > reach), predictions[watched]))
        progress(len(frames), ensemble.n_rounds)
    return Errors(len(y), edges, *map(np.array, zip(*frames, strict=True)))

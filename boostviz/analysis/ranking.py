"""One class against the rest: how well its rows are ranked, and what a threshold makes of that."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from boostviz.analysis.metrics import Curves, class_scores, frame_count, roc_curves, score_blocks
from boostviz.core import Ensemble
from boostviz.progress import Progress, no_progress, share_of

FINEST_DETAIL = 200
CURVE_VERTICES = 25_000  # over all frames, roughly
COARSEST_DETAIL = 50
BINS = 10


@dataclass(frozen=True)
class Calibration:
    """Rows in equal bins of the positive class's probability. All three are (frames, BINS)."""

    rows: np.ndarray
    predicted: np.ndarray  # their mean probability; NaN in an empty bin
    observed: np.ndarray  # the share of them that are positive

    @classmethod
    def of(cls, sums: np.ndarray) -> Calibration:
        """From each frame's `_bin_sums`."""
        rows, expected, found = np.moveaxis(sums, 1, 0)
        return cls(rows, _share(expected, rows), _share(found, rows))

    @property
    def gap(self) -> np.ndarray:
        """(frames,) the expected calibration error: the mean over rows of their bin's gap."""
        gaps = np.abs(self.predicted - self.observed) * self.rows
        return np.nansum(gaps, axis=1) / self.rows.sum(axis=1)


def _bin_sums(probabilities: np.ndarray, positive: np.ndarray) -> list[np.ndarray]:
    """Rows, summed probability and positive rows in each bin. An edge belongs to the bin below."""
    bins = (np.ceil(probabilities * BINS).astype(np.intp) - 1).clip(0, BINS - 1)
    return [np.bincount(bins, weights, BINS) for weights in (None, probabilities, positive)]


@dataclass(frozen=True)
class Ranking:
    """Per frame, how well some rows are ordered with the positive class on top."""

    positives: int
    negatives: int
    curves: Curves
    average_precision: np.ndarray  # (frames,) exact, as scikit-learn defines it
    largest: float  # the size of the largest score in any frame
    calibration: Calibration

    @property
    def precision(self) -> np.ndarray:
        """At each vertex of `curves`; 1 where no row is predicted positive."""
        found = self.curves.true_rate * self.positives
        predicted = found + self.curves.false_rate * self.negatives
        return np.divide(found, predicted, out=np.ones_like(found), where=predicted > 0)


def rank(
    ensemble: Ensemble,
    X: np.ndarray,
    codes: np.ndarray,
    code: int,
    progress: Progress = no_progress,
) -> Ranking | None:
    """None unless the rows hold both class `code` and another."""
    positive, frames = codes == code, frame_count(ensemble)
    positives = int(positive.sum())
    if positives in (0, len(codes)):
        return None
    detail = min(max(CURVE_VERTICES // frames, COARSEST_DETAIL), FINEST_DETAIL)
    curves, precisions, sums, largest = [], [], [], 0.0
    for block in _ranked_blocks(ensemble, X, code):
        curves.append(roc_curves(block, positive, detail))
        precisions += [_average_precision(scores, positive) for scores in block]
        probabilities = (
            expit(ensemble.loss.odds_scale * block) if ensemble.n_classes == 2 else block
        )
        sums += [_bin_sums(frame, positive) for frame in probabilities]
        largest = max(largest, float(np.abs(block).max()))
        progress(len(precisions), frames)
    negatives, calibration = len(codes) - positives, Calibration.of(np.array(sums))
    return Ranking(
        positives, negatives, Curves.join(curves), np.array(precisions), largest, calibration
    )


class Rankings(dict[str, Ranking]):
    """One class's Ranking in each named set of rows that holds it and another class."""

    @classmethod
    def of(
        cls,
        ensemble: Ensemble,
        row_sets: dict[str, tuple[np.ndarray, np.ndarray]],
        code: int,
        progress: Progress = no_progress,
    ) -> Rankings:
        found = {
            name: rank(ensemble, X, codes, code, share_of(progress, stage, len(row_sets)))
            for stage, (name, (X, codes)) in enumerate(row_sets.items())
        }
        return cls({name: ranking for name, ranking in found.items() if ranking})

    @property
    def nbytes(self) -> int:
        return sum(2 * ranking.curves.true_rate.nbytes for ranking in self.values())


def _ranked_blocks(ensemble: Ensemble, X: np.ndarray, code: int) -> Iterator[np.ndarray]:
    return (class_scores(ensemble, scores)[code] for scores in score_blocks(ensemble, X))


def _average_precision(scores: np.ndarray, positive: np.ndarray) -> float:
    """The mean, over positive rows, of the precision among rows that score at least as high."""
    found, everything = np.sort(scores[positive]), np.sort(scores)
    found_above = len(found) - found.searchsorted(found)
    return float(np.mean(found_above / (len(scores) - everything.searchsorted(found))))


@dataclass(frozen=True)
class Outcomes:
    """The result of predicting the rows above a threshold positive. A rate of no rows is NaN."""

    counts: np.ndarray  # (frames, 2, 2) true class by predicted class, the positive one second

    @classmethod
    def of(cls, found: np.ndarray, alarms: np.ndarray, positive: np.ndarray) -> Outcomes:
        cells = [np.count_nonzero(~positive) - alarms, alarms, positive.sum() - found, found]
        return cls(np.column_stack(cells).reshape(-1, 2, 2))

    @property
    def recall(self) -> np.ndarray:
        return _share(self.counts[:, 1, 1], self.counts[:, 1].sum(axis=1))

    @property
    def false_rate(self) -> np.ndarray:
        return _share(self.counts[:, 0, 1], self.counts[:, 0].sum(axis=1))

    @property
    def precision(self) -> np.ndarray:
        return _share(self.counts[:, 1, 1], self.counts[:, :, 1].sum(axis=1))

    @property
    def accuracy(self) -> np.ndarray:
        return _share(self.counts.trace(axis1=1, axis2=2), self.counts.sum(axis=(1, 2)))

    @property
    def f1(self) -> np.ndarray:
        twice_found = 2 * self.counts[:, 1, 1]
        return _share(twice_found, twice_found + self.counts[:, 0, 1] + self.counts[:, 1, 0])


def _share(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
    return np.divide(part, whole, out=np.full(part.shape, np.nan), where=whole > 0)


def outcomes_at(
    ensemble: Ensemble,
    X: np.ndarray,
    codes: np.ndarray,
    code: int,
    threshold: float,
    progress: Progress = no_progress,
) -> Outcomes:
    """One entry per frame. The threshold is on what `class_scores` ranks by."""
    positive = codes == code
    found, predicted = [], []
    for block in _ranked_blocks(ensemble, X, code):
        above = block > threshold
        predicted += np.count_nonzero(above, axis=1).tolist()
        found += np.count_nonzero(above & positive, axis=1).tolist()
        progress(len(found), frame_count(ensemble))
    return Outcomes.of(np.array(found), np.subtract(predicted, found), positive)


def every_threshold(
    ensemble: Ensemble, X: np.ndarray, codes: np.ndarray, code: int, rounds: int
) -> tuple[np.ndarray, Outcomes]:
    """A threshold between each two neighbouring scores after `rounds`, with its outcomes."""
    scores, positive = class_scores(ensemble, ensemble.scores(X, rounds))[code], codes == code
    levels = np.unique(scores)
    thresholds = levels[:-1] / 2 + levels[1:] / 2
    found, alarms = (
        len(side) - np.sort(side).searchsorted(thresholds, side="right")
        for side in (scores[positive], scores[~positive])
    )
    return thresholds, Outcomes.of(found, alarms, positive)


def confusion_matrices(
    ensemble: Ensemble,
    X: np.ndarray,
    codes: np.ndarray,
    classes: int,
    progress: Progress = no_progress,
) -> np.ndarray:
    """(frames, classes, classes) the ensemble's own predictions: true class by predicted class."""
    tables = []
    for scores in score_blocks(ensemble, X):
        cells = codes * classes + ensemble.decide(scores)
        tables += [np.bincount(frame, minlength=classes**2).astype(np.int32) for frame in cells]
        progress(len(tables), frame_count(ensemble))
    return np.reshape(tables, (-1, classes, classes))

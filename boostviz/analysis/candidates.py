"""One round's search, a feature at a time, kept small enough to draw and to list."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from boostviz.analysis.staged import Progress, no_progress
from boostviz.core import Candidates, History
from boostviz.core.criteria import TIE
from boostviz.core.teaching import candidate_stumps

MOST_LISTED = 1000
MOST_ON_A_CURVE = 300
COLUMNS = ("feature", "threshold", "left_vote", "right_vote", "missing_left", "error", "score")
SMALLEST_WEIGHT = 1e-300


@dataclass(frozen=True, eq=False)
class Survey:
    """What the search saw. `listed` holds the best candidates in the order that settles ties."""

    tried: int
    listed: Candidates
    ranking: np.ndarray  # positions in `listed`, the winner first
    curves: tuple[Candidates, ...]  # per feature, the best candidate of each stretch of thresholds
    tied: int  # candidates as good as the winner, itself included, among those listed

    @property
    def best_scores(self) -> np.ndarray:
        """(features,) NaN for a feature that cannot be cut."""
        return np.array([curve.score.min() if len(curve) else np.nan for curve in self.curves])

    @property
    def nbytes(self) -> int:
        return 8 * len(COLUMNS) * (len(self.listed) + sum(map(len, self.curves)))


def survey(history: History, done: int, progress: Progress = no_progress, **search: str) -> Survey:
    """The search that follows `done` rounds. `search` holds options of `candidate_stumps`."""
    rows = np.flatnonzero(history.start)
    # A row whose weight has become too small for a float still places thresholds.
    weights = history.weights(done)[rows].clip(SMALLEST_WEIGHT)
    y, n_features = history.y[rows], history.X.shape[1]
    tried, curves, leaders = 0, [], []
    for feature in range(n_features):
        column = history.X[rows, feature][:, None]
        found = candidate_stumps(column, y, weights, history.n_classes, **search)
        table = np.column_stack([getattr(found, name) for name in COLUMNS])
        table[:, 0] = feature
        tried += len(table)
        curves.append(_candidates(_thinned(table)))
        leaders.append(_best(table))
        progress(feature + 1, n_features)
    listed = _candidates(_best(np.concatenate(leaders)))
    tied = int(np.count_nonzero(listed.score <= listed.score.min(initial=np.inf) + TIE))
    return Survey(tried, listed, _ranking(listed.score), tuple(curves), tied)


def _ranking(scores: np.ndarray) -> np.ndarray:
    """Lowest first. Equal scores keep their order, though rounding may have parted them."""
    order = np.argsort(scores, kind="stable")
    level = np.cumsum(np.diff(scores[order], prepend=-np.inf) > TIE)
    return order[np.lexsort((order, level))]


def _best(table: np.ndarray) -> np.ndarray:
    if len(table) <= MOST_LISTED:
        return table
    return table[np.sort(_ranking(table[:, -1])[:MOST_LISTED])]


def _thinned(table: np.ndarray) -> np.ndarray:
    thresholds, place = np.unique(table[:, 1], return_inverse=True)
    stretch = place * MOST_ON_A_CURVE // max(len(thresholds), 1)
    order = _ranking(table[:, -1])
    return table[order[np.unique(stretch[order], return_index=True)[1]]]


def _candidates(table: np.ndarray) -> Candidates:
    feature, threshold, left, right, missing_left, error, score = table.T
    winner = int(_ranking(score)[0]) if len(table) else -1
    votes = left.astype(int), right.astype(int)
    return Candidates(
        feature.astype(int), threshold, votes[0], votes[1], missing_left > 0, error, score, winner
    )

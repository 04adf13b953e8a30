"""One round's search, a feature at a time, kept small enough to draw and to list."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from boostviz.analysis.ledger import replay_weights
from boostviz.core import Candidates, History, candidate_stumps
from boostviz.core.criteria import TIE
from boostviz.core.history import check_round
from boostviz.progress import Progress, no_progress, share_of

MOST_LISTED = 1000
MOST_ON_A_CURVE = 300
MOST_STEPS = 5000
COLUMNS = ("threshold", "left_vote", "right_vote", "missing_left", "error", "score")
SMALLEST_WEIGHT = 1e-300
SAMPLED_ROWS = 300


@dataclass(frozen=True, eq=False)
class Cuts(Candidates):
    """Candidates, with the errors of the two stumps that a textbook tries at each threshold."""

    directed: np.ndarray  # (2, cuts) class 0 below and 1 above, then the reverse; two classes only


@dataclass(frozen=True, eq=False)
class Survey:
    """What the search saw. `listed` holds the best candidates in the order that settles ties."""

    tried: int
    listed: Cuts
    ranking: np.ndarray  # positions in `listed`, the winner first
    curves: tuple[Cuts, ...]  # per feature, the best candidate of each stretch of thresholds
    tied: int  # candidates as good as the winner, itself included, among those listed
    has_missing: bool
    history: History
    weights: np.ndarray  # of the rows that take part
    options: dict[str, str]  # of `candidate_stumps`

    def steps(self, feature: int) -> Cuts:
        """The best stump at any threshold, tried or not. Each holds from its threshold to the next.

        The thresholds are −∞ and the feature's values, since only there does a row change sides.
        """
        rows = np.flatnonzero(self.history.start)
        column = self.history.X[rows, feature]
        values = np.unique(column[~np.isnan(column)])
        ranks = np.where(np.isnan(column), np.nan, values.searchsorted(column) + 1)
        # A weightless row beyond each end makes a cut of "none below" and of "none above".
        table = _table(
            feature,
            np.append(ranks, [0, len(values) + 1]),
            np.append(self.history.y[rows], [0, 0]),
            np.append(self.weights, [SMALLEST_WEIGHT] * 2),
            self.history.n_classes,
            self.options | {"thresholds": "observed"},
        )
        cuts = _cuts(_thinned(table[table[:, 2] <= len(values)], MOST_STEPS))
        return replace(cuts, threshold=np.append(-np.inf, values)[cuts.threshold.astype(int)])

    @property
    def best_scores(self) -> np.ndarray:
        """(features,) NaN for a feature that cannot be cut."""
        return np.array([curve.score.min() if len(curve) else np.nan for curve in self.curves])

    def ranked_features(self) -> list[int]:
        """The features that can be cut: the winner's, then the next best."""
        scores = self.best_scores
        if len(self.listed):
            scores[self.listed.feature[self.listed.winner]] = -1
        return np.argsort(scores, kind="stable")[: np.isfinite(scores).sum()].tolist()

    @property
    def objective(self) -> str:
        """What the search minimises: "error", "gini" or "z"."""
        if self.options.get("criterion") == "gini":
            return "gini"
        return "z" if self.options.get("algorithm") == "real" else "error"

    @property
    def nbytes(self) -> int:
        cuts = len(self.listed) + sum(map(len, self.curves))
        return 8 * (len(COLUMNS) + 3) * cuts + self.weights.nbytes


def survey(
    history: History,
    done: int,
    progress: Progress = no_progress,
    **search: str,
) -> Survey:
    """The search that follows `done` rounds. `search` holds options of `candidate_stumps`."""
    check_round(done, len(history))
    rows = np.flatnonzero(history.start)
    (latest,) = deque(replay_weights(history, done, share_of(progress, 0, 10)), 1)
    # A row whose weight has become too small for a float still places thresholds.
    weights = latest[rows].clip(SMALLEST_WEIGHT)
    y, n_features = history.y[rows], history.X.shape[1]
    tried, curves, leaders, has_missing = 0, [], [], False
    for feature in range(n_features):
        column = history.X[rows, feature]
        table = _table(feature, column, y, weights, history.n_classes, search)
        has_missing |= bool(np.isnan(column).any())
        tried += len(table)
        curves.append(_cuts(_thinned(table, MOST_ON_A_CURVE)))
        leaders.append(_best(table))
        progress(n_features + 9 * (feature + 1), 10 * n_features)
    listed = _cuts(_best(np.concatenate(leaders)))
    tied = int(np.count_nonzero(listed.score <= listed.score.min(initial=np.inf) + TIE))
    ranking = _ranking(listed.score)
    return Survey(
        tried, listed, ranking, tuple(curves), tied, has_missing, history, weights, search
    )


def survey_seconds(history: History, thresholds: str) -> float:
    """About how long `survey` takes. Most of it goes on the cuts, one for each distinct value."""
    rows, features = history.X.shape
    sample = np.sort(history.X[:: max(rows // SAMPLED_ROWS, 1)], axis=0)
    distinct = rows * np.count_nonzero(sample[1:] > sample[:-1]) / len(sample)
    cuts = 0 if thresholds == "grid" else distinct
    return features * 5e-4 + (2e-7 * rows * features + 2e-6 * cuts) * (2 + history.n_classes) / 2


def _table(
    feature: int,
    column: np.ndarray,
    y: np.ndarray,
    weights: np.ndarray,
    n_classes: int,
    options: dict[str, str],
) -> np.ndarray:
    """A line per candidate: its feature, its rising error, then COLUMNS."""
    found = candidate_stumps(column[:, None], y, weights, n_classes, **options)
    return np.column_stack(
        [
            np.full(len(found), feature),
            _rising_error(found, column, y, weights),
            *(getattr(found, name) for name in COLUMNS),
        ]
    )


def _rising_error(
    found: Candidates, values: np.ndarray, y: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """Each cut's error as a stump that votes class 0 at or below it, and class 1 above."""
    # Above the cut class 0 is wrong, so each row that moves below it adds or takes away its weight.
    change, order = np.where(y == 1, weights, -weights), values.argsort()
    below = values[order].searchsorted(found.threshold, side="right")
    missing = found.missing_left * change[np.isnan(values)].sum()
    return weights[y == 0].sum() + np.append(0, change[order].cumsum())[below] + missing


def _ranking(scores: np.ndarray) -> np.ndarray:
    """Lowest first. Equal scores keep their order, though rounding may have parted them."""
    order = np.argsort(scores, kind="stable")
    level = np.cumsum(np.diff(scores[order], prepend=-np.inf) > TIE)
    return order[np.lexsort((order, level))]


def _best(table: np.ndarray) -> np.ndarray:
    if len(table) <= MOST_LISTED:
        return table
    return table[np.sort(_ranking(table[:, -1])[:MOST_LISTED])]


def _thinned(table: np.ndarray, most: int) -> np.ndarray:
    thresholds, place = np.unique(table[:, 2], return_inverse=True)
    stretch = place * most // max(len(thresholds), 1)
    order = _ranking(table[:, -1])
    return table[order[np.unique(stretch[order], return_index=True)[1]]]


def _cuts(table: np.ndarray) -> Cuts:
    feature, rising, threshold, left_vote, right_vote, missing_left, error, score = table.T
    return Cuts(
        feature=feature.astype(int),
        threshold=threshold,
        left_vote=left_vote.astype(int),
        right_vote=right_vote.astype(int),
        missing_left=missing_left > 0,
        error=error,
        score=score,
        winner=int(_ranking(score)[0]) if len(table) else -1,
        directed=np.stack([rising, 1 - rising]).clip(0, 1),
    )

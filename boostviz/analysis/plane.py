"""The plane that maps are drawn on: where rows fall on it, and where a tree cuts it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from boostviz.core import Ensemble, Tree, goes_left
from boostviz.data.dataset import Dataset

NO_FEATURE = -1  # the vertical axis of data with a single feature
PADDING = 0.07
MISSING_STRIP = 0.1
JITTER = 0.3
OUTLYING_SHARE = 0.02  # of the rows, at each end of an axis
TAIL_ROOM = 0.2  # of the length of the rest
LARGEST = float(np.finfo(float).max)
SAMPLED_ROWS, PROBES, CANDIDATES = 1000, 150, 12
WORTHWHILE_GAIN = 0.1  # in agreement; short of it, the medians are easier to explain

Interval = tuple[float, float]


class Span(NamedTuple):
    """Part of an axis: an interval of real values, and perhaps the strip for missing ones."""

    low: float
    high: float
    missing: bool


class Tail(NamedTuple):
    """The far values beyond `start`, drawn on a logarithmic scale so that they squash no others."""

    start: float
    end: float
    unit: float  # negative for the lower tail

    @classmethod
    def both(cls, values: np.ndarray) -> tuple[Tail, ...]:
        """Where a few values reach further than all the others' range."""
        few = max(int(OUTLYING_SHARE * len(values)), 1)
        if len(values) < 8:
            return ()
        low, high = np.partition(values, (few, -1 - few))[[few, -1 - few]].tolist()
        span, tails = high - low, []
        for start, end in (low, float(values.min())), (high, float(values.max())):
            if 0 < span < abs(end - start) < 1e300 * span:
                unit = TAIL_ROOM * span / math.log(abs(end - start) / span / TAIL_ROOM * 4)
                tails.append(cls(start, end, math.copysign(unit, end - start)))
        return tuple(tails)

    def apply(self, values: Any, function: np.ufunc) -> Any:
        beyond = np.maximum((values - self.start) / self.unit, 0)
        return np.where(beyond > 0, self.start + self.unit * function(beyond), values)


@dataclass(frozen=True)
class Axis:
    """`low` and `high` are positions. A value is its own position, but for `pair` and `tails`."""

    feature: int
    name: str
    low: float
    high: float
    has_missing: bool = False
    # A feature with just two values is drawn as two bands, around 0 and 1, so that rows show.
    pair: Interval | None = None
    is_category: bool = False
    tails: tuple[Tail, ...] = ()

    @classmethod
    def of(cls, data: Dataset, feature: int) -> Axis:
        if feature == NO_FEATURE:
            return cls(feature, "", -1.0, 1.0)
        name = data.feature_names[feature]
        column = np.concatenate([data.X[:, feature], data.X_test[:, feature]])
        known = column[~np.isnan(column)]
        has_missing = len(known) < len(column)
        low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
        is_category = name in (data.categories or {})
        crowded = is_category or len(known) > 30
        if crowded and low < high and ((known == low) | (known == high)).all():
            return cls(feature, name, -0.5, 1.5, has_missing, (low, high), is_category)
        tails = Tail.both(known)
        for tail in tails:
            low, high = tail.apply(np.array([low, high]), np.log1p).tolist()
        pad = PADDING * high - PADDING * low or max(abs(low) * PADDING, 1.0)
        low, high = max(low - pad, -LARGEST), min(high + pad, LARGEST)
        return cls(feature, name, low, high, has_missing, tails=tails)

    @property
    def start(self) -> float:
        """Where the drawn axis begins. Missing values lie in a strip between here and `low`."""
        return self.low - MISSING_STRIP * (self.high - self.low) if self.has_missing else self.low

    @property
    def whole(self) -> Span:
        return Span(self.low, self.high, self.has_missing)

    @property
    def extent(self) -> Interval:
        """The values at the two ends."""
        return self.pair or (self.value_at(self.low), self.value_at(self.high))

    def position(self, values: Any) -> Any:
        """Where values are drawn, without jitter. NaN stays NaN."""
        if self.pair:
            return np.where(np.isnan(values), np.nan, values > self.pair[0] / 2 + self.pair[1] / 2)
        for tail in self.tails:
            values = tail.apply(values, np.log1p)
        return values

    def asks_category(self, threshold: float) -> bool:
        """Whether a cut here reads as "is this category", whose yes goes right."""
        return self.is_category and self.edge(threshold) == 0.5

    def place(self, X: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Where these rows are drawn. A row's jitter is the same on every chart."""
        if self.feature == NO_FEATURE:
            return np.zeros(len(rows))
        values = self.position(X[rows, self.feature])
        if not self.pair and not self.has_missing:
            return values
        jitter = np.random.default_rng(self.feature).uniform(-JITTER, JITTER, len(X))[rows]
        placed = values + jitter if self.pair else values
        in_strip = self.start + (self.low - self.start) * (0.5 + jitter)
        return np.where(np.isnan(values), in_strip, placed)

    def value_at(self, position: float) -> float:
        """The feature's value at a drawn position: the inverse of `place`."""
        if self.has_missing and position < self.low:
            return np.nan
        for tail in self.tails:
            position = float(tail.apply(position, np.expm1))
        return self.pair[position > 0.5] if self.pair else position

    def edge(self, threshold: float) -> float:
        """Where a threshold is drawn."""
        if self.pair:
            return sum(bool(goes_left(np.float64(v), threshold, True)) for v in self.pair) - 0.5
        return min(max(float(self.position(threshold)), self.low), self.high)

    def cut(self, span: Span, threshold: float, missing_left: bool) -> tuple[Span, Span]:
        edge = min(max(self.edge(threshold), span.low), span.high)
        return (
            Span(span.low, edge, span.missing and missing_left),
            Span(edge, span.high, span.missing and not missing_left),
        )

    def intervals(self, span: Span) -> list[Interval]:
        real = [(span.low, span.high)] if span.low < span.high else []
        return [(self.start, self.low), *real] if span.missing else real


class Box(NamedTuple):
    node: int
    x: Interval
    y: Interval


class Space:
    """A dataset's axes, and the value a feature is held at when it is not on show."""

    def __init__(self, data: Dataset, through: int | None = None) -> None:
        self.data, self.through = data, through
        self._axes: dict[int, Axis] = {}

    def axis(self, feature: int) -> Axis:
        if feature not in self._axes:
            self._axes[feature] = Axis.of(self.data, feature)
        return self._axes[feature]

    def plane(self, x: int, y: int) -> Plane:
        row = None if self.through is None else int(self.data.row_numbers[self.through])
        return Plane(self.axis(x), self.axis(y), self.held, row)

    @cached_property
    def held(self) -> np.ndarray:
        """The training row that slices pass `through`, or else the training medians."""
        if self.through is not None:
            return self.data.X[self.through].copy()
        # The lower of two middle values, so that each is one that occurs.
        medians = np.full(self.data.X.shape[1], np.nan)
        for feature, column in enumerate(self.data.X.T):
            known = np.sort(column[~np.isnan(column)])
            if len(known):
                medians[feature] = known[(len(known) - 1) // 2]
        return medians


@dataclass(frozen=True, eq=False)
class Plane:
    x: Axis
    y: Axis
    held: np.ndarray  # (features,)
    row: int | None = None  # the number of the row that `held` comes from; None for the medians

    @property
    def hidden(self) -> int:
        """How many features are held still. With any, the map is a slice."""
        return max(len(self.held) - 2, 0)

    def boxes(self, tree: Tree) -> Iterator[Box]:
        """The rectangles into which a tree's leaves cut this plane."""
        pending = [(0, self.x.whole, self.y.whole)]
        while pending:
            node, across, up = pending.pop()
            left, right = int(tree.left[node]), int(tree.right[node])
            if left < 0:
                for x in self.x.intervals(across):
                    yield from (Box(node, x, y) for y in self.y.intervals(up))
                continue
            feature = tree.feature[node]
            split = float(tree.threshold[node]), bool(tree.missing_left[node])
            if feature == self.x.feature:
                low, high = self.x.cut(across, *split)
                pending += [(left, low, up), (right, high, up)]
            elif feature == self.y.feature:
                low, high = self.y.cut(up, *split)
                pending += [(left, across, low), (right, across, high)]
            else:
                pending.append(
                    (left if goes_left(self.held[feature], *split) else right, across, up)
                )


def split_features(tree: Tree) -> list[int]:
    """The features a tree asks about, its root's first."""
    return list(dict.fromkeys(tree.feature[tree.left >= 0].tolist()))


def shown_features(ensemble: Ensemble, x: int = -1, y: int = -1) -> tuple[int, int]:
    """The two features to map: those asked for where they exist, else the most used."""
    uses = np.zeros(ensemble.n_features)
    if len(uses) > 2:
        for terms in ensemble.rounds:
            for term in terms:
                uses[split_features(term.tree)] += 1
    return first_features(np.argsort(-uses, kind="stable").tolist(), x, y)


def first_features(order: Sequence[int], x: int, y: int) -> tuple[int, int]:
    """Features x and y. Where one does not exist, the first in `order` takes its place."""
    if len(order) == 1:
        return 0, NO_FEATURE
    x = x if 0 <= x < len(order) else -1
    y = y if 0 <= y < len(order) and y != x else -1
    spare = (feature for feature in order if feature not in (x, y))
    return x if x >= 0 else next(spare), y if y >= 0 else next(spare)


def slice_anchor(ensemble: Ensemble, data: Dataset, shown: tuple[int, int]) -> int | None:
    """A borderline training row whose slice is more like the full model than the medians' is.

    Held at their medians, the other features often outvote the two on show everywhere, and the
    map is one colour. None means that the medians will do.
    """
    if data.X.shape[1] <= 2:
        return None
    sample = np.random.default_rng(0).permutation(len(data.X))[:SAMPLED_ROWS]
    scores = ensemble.scores(data.X[sample])
    lead = np.abs(scores) if scores.ndim == 1 else np.ptp(np.sort(scores)[:, -2:], axis=1)
    borderline = sample[np.argsort(lead, kind="stable")[:CANDIDATES]]

    probes, verdicts = sample[:PROBES], ensemble.decide(scores[:PROBES])
    slices = np.vstack([Space(data).held, data.X[borderline]])[:, None].repeat(len(probes), axis=1)
    slices[:, :, shown] = data.X[probes][:, shown]
    on_slices = ensemble.predict(slices.reshape(-1, data.X.shape[1]))
    # Each class counts equally, or a map in the commonest one's colour would do well.
    weights = 1 / np.bincount(verdicts)[verdicts]
    agreement = (on_slices.reshape(len(slices), -1) == verdicts) @ weights / weights.sum()
    best = int(agreement[1:].argmax())
    return int(borderline[best]) if agreement[1 + best] > agreement[0] + WORTHWHILE_GAIN else None

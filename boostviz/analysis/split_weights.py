"""Where a round's weight lies, by class: along a stump's feature, or in a tree's leaves.

No bar straddles the cut, so each has one vote, and the weight of the other classes is the error ε.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from boostviz.analysis.plane import Axis, Space
from boostviz.core import Tree

BINS = 24
HALVED_LEVELS = 3
BAND_WIDTH = 0.62  # of the room for a category or a leaf


@dataclass(frozen=True)
class WeightBars:
    places: np.ndarray  # (bars,) the middle of each
    widths: np.ndarray
    votes: np.ndarray
    weights: np.ndarray  # (classes, bars)
    start: np.ndarray  # the same before any round


@dataclass(frozen=True)
class TreeLayout:
    """Each node's place across (0 to 1), its room there and its level. A yes goes to the left."""

    across: np.ndarray
    room: np.ndarray
    level: np.ndarray

    @classmethod
    def of(cls, space: Space, tree: Tree) -> TreeLayout:
        """Two answers halve their question's room or, in a deep tree, share it by their leaves."""
        level, leaves = tree.levels, tree.totals(1.0 * (tree.left < 0))
        room = 0.5**level if level.max() <= HALVED_LEVELS else leaves / leaves[0]
        start = np.zeros(len(level))
        for node in np.flatnonzero(tree.left >= 0).tolist():
            yes, no = tree.left[node], tree.right[node]
            if space.axis(int(tree.feature[node])).asks_category(tree.threshold[node]):
                yes, no = no, yes
            start[[yes, no]] = start[node], start[node] + room[yes]
        return cls(start + room / 2, room, level)


class Weigher:
    """Weighs `space`'s training rows, whose classes are `y`, under one learner after another."""

    def __init__(self, space: Space, y: np.ndarray, n_classes: int, start: np.ndarray) -> None:
        self._space, self._y, self._n_classes, self._start = space, y, n_classes, start
        self._bin_widths: dict[int, float] = {}

    def along_feature(self, stump: Tree, weights: np.ndarray) -> WeightBars:
        """Bins of the split feature, with an edge on the cut, and a bar for missing values."""
        X, axis = self._space.data.X, self._space.axis(int(stump.feature[0]))
        left, cut = stump.leaves(X) == stump.left[0], axis.edge(float(stump.threshold[0]))
        width, missing = self._bin_width(axis), np.isnan(X[:, axis.feature])
        # Bin 0 ends on the cut and bin 1 starts there.
        bins = np.ceil(axis.position(X[:, axis.feature]) / width - cut / width)
        bins = np.where(left, np.fmin(bins, 0), np.fmax(bins, 1)).astype(np.intp)
        numbers = np.arange(bins.min(), bins.max() + 2)
        bins -= numbers[0]
        bins[missing] = len(numbers) - 1
        places, on_left = cut + (numbers - 0.5) * width, numbers <= 0
        widths = np.full(len(numbers), (BAND_WIDTH if axis.pair else 0.92) * width)
        places[-1], on_left[-1] = axis.start / 2 + axis.low / 2, stump.missing_left[0]
        widths[-1] = BAND_WIDTH * (axis.low - axis.start)
        votes = stump.vote[np.where(on_left, stump.left[0], stump.right[0])]
        return self._weigh(bins, places, widths, votes, weights)

    def in_leaves(self, tree: Tree, weights: np.ndarray) -> WeightBars:
        layout = TreeLayout.of(self._space, tree)
        widths = np.full(len(tree.vote), BAND_WIDTH * min(layout.room.min(), 0.25))
        leaves = tree.leaves(self._space.data.X)
        return self._weigh(leaves, layout.across, widths, tree.vote, weights)

    def _weigh(
        self,
        bars: np.ndarray,
        places: np.ndarray,
        widths: np.ndarray,
        votes: np.ndarray,
        weights: np.ndarray,
    ) -> WeightBars:
        cells, size = self._y * len(places) + bars, self._n_classes * len(places)
        now, start = (
            np.bincount(cells, own, size).reshape(self._n_classes, -1)
            for own in (weights, self._start)
        )
        return WeightBars(places, widths, votes, now, start)

    def _bin_width(self, axis: Axis) -> float:
        """Of whole-number data a whole number, so that no bin is empty by its place alone."""
        if axis.feature not in self._bin_widths:
            width = axis.high / BINS - axis.low / BINS
            column = self._space.data.X[:, axis.feature]
            if axis.pair:
                width = 1.0
            elif not (column % 1 > 0).any():
                width = max(np.round(width), 1.0)
            self._bin_widths[axis.feature] = width
        return self._bin_widths[axis.feature]

"""Find the best cut for any criterion and any number of classes."""

from collections.abc import Callable

import numpy as np

from boostviz.core.blocks import Blocks, running_sums
from boostviz.core.bounds import lowest_score
from boostviz.core.columns import NO_CUT
from boostviz.core.criteria import ROUNDING, TIE, Impurity, split_score

FindCut = Callable[[np.ndarray], tuple[int, int | None]]
"""Sample weights -> the best cut's key, or NO_CUT if none beats not splitting; and its left
side's vote, where the search already knows that the right side votes the other way."""

SCAN_CELLS = 500_000
"""Blocks are scanned in batches of this size, so memory stays flat when few are ruled out."""


class Search:
    """Gives the answer of scoring every cut, but scans only blocks that could hold the winner.

    Each side of a cut must weigh at least `least_weight`. With `forced`, the best cut is wanted
    even if it scores worse than not splitting.
    """

    def __init__(
        self,
        blocks: Blocks,
        y: np.ndarray,
        positive: int | None,
        impurity: Impurity,
        least_weight: float,
        forced: bool,
    ) -> None:
        self._blocks, self._y, self._positive = blocks, y, positive
        self._impurity, self._least_weight, self._forced = impurity, least_weight, forced
        self._starts_at_cut = blocks.is_cut[:, 0].copy()

    def best(self, weights: np.ndarray) -> tuple[int, int | None]:
        blocks = self._blocks
        within = blocks.weigh(weights, self._positive)
        total = blocks.total(within)
        left = blocks.before(within, total)
        total = total[:, None]
        keys, edges = blocks.key, split_score(self._impurity, left, total)
        unsplit = np.inf if self._forced else edges.item(0)  # nothing is left of the first block
        scores = np.where(self._allowed(self._starts_at_cut, left, total), edges, np.inf)
        if blocks.width > 1:
            bounds = np.minimum(lowest_score(self._impurity, left, within, total), edges)
            np.minimum(bounds[:-1], edges[1:], out=bounds[:-1])
            limit = min(scores.min() + TIE, unsplit - ROUNDING)
            hopeful, near = np.flatnonzero((bounds <= limit) & blocks.is_open), scores <= limit
            found = [(keys[near], scores[near])]
            step = max(SCAN_CELLS // (blocks.width * len(left)), 1)
            for i in range(0, len(hopeful), step):
                found.append(self._scan(hopeful[i : i + step], weights, left, total))
            keys, scores = map(np.concatenate, zip(*found, strict=True))
        limit = scores.item(scores.argmin()) + TIE if len(scores) else np.inf
        return (min(keys[scores <= limit].tolist()) if limit < unsplit else NO_CUT), None

    def _allowed(self, is_cut: np.ndarray, left: np.ndarray, total: np.ndarray) -> np.ndarray:
        if not self._least_weight:
            return is_cut
        side = left.sum(axis=0)
        return is_cut & (np.minimum(side, total.sum() - side) >= self._least_weight - TIE)

    def _scan(
        self, chosen: np.ndarray, weights: np.ndarray, left: np.ndarray, total: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The keys and scores of the best cuts in these blocks."""
        rows = self._blocks.rows.take(chosen, axis=0).astype(np.intp)
        sums = (self._y.take(rows) == np.arange(len(left))[:, None, None]) * weights.take(rows)
        sums[:, :, 0] = left.take(chosen, axis=1)
        left, total = running_sums(sums), total[:, None]
        allowed = self._allowed(self._blocks.is_cut.take(chosen, axis=0), left, total)
        scores = np.where(allowed, split_score(self._impurity, left, total), np.inf)
        block, place = np.nonzero(allowed & (scores <= scores.min() + TIE))
        return self._blocks.key[chosen[block]] + 2 * place, scores[block, place]

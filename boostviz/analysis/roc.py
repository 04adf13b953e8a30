"""ROC curves and their areas, for many rounds at once."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Curves:
    """One curve per round, laid end to end: round i has `lengths[i]` vertices."""

    auc: np.ndarray
    false_rate: np.ndarray
    true_rate: np.ndarray
    lengths: np.ndarray

    @staticmethod
    def join(parts: list[Curves]) -> Curves:
        return Curves(*map(np.concatenate, zip(*(vars(p).values() for p in parts), strict=True)))


def roc_curves(scores: np.ndarray, positive: np.ndarray, detail: int) -> Curves:
    """Curves for `scores` (rounds, rows), given which rows are `positive` (some, but not all).

    Areas are exact, with ties counting half. The vertices kept for drawing are true vertices,
    and those left out lie within 1/`detail` of a kept one.
    """
    rounds, rows = scores.shape
    positives = int(positive.sum())
    negatives = rows - positives
    order = np.argsort(scores, axis=1)[:, ::-1]
    ranked = np.take_along_axis(scores, order, axis=1)
    found = np.zeros((rounds, rows + 1), dtype=np.int32)
    np.cumsum(positive[order], axis=1, out=found[:, 1:])

    # A curve has a vertex at the origin and after each group of equal scores.
    is_vertex = np.ones((rounds, rows + 1), dtype=bool)
    np.not_equal(ranked[:, 1:], ranked[:, :-1], out=is_vertex[:, 1:-1])
    vertices = np.flatnonzero(is_vertex)
    origins = np.searchsorted(vertices, np.arange(rounds) * (rows + 1))
    true = found.ravel()[vertices].astype(np.int64)
    false = vertices % (rows + 1) - true

    # The jump back to the next round's origin has negative width, and no area.
    twice_areas = np.maximum(np.diff(false), 0) * (true[1:] + true[:-1])
    auc = np.add.reduceat(twice_areas, origins) / (2 * positives * negatives)

    stretch = (false * (detail / negatives) + true * (detail / positives)).astype(np.int32)
    changes = stretch[1:] != stretch[:-1]
    kept = np.append(changes, True)
    kept[1:] |= changes
    kept[origins] = True
    return Curves(
        auc,
        (false[kept] / negatives).astype(np.float32),
        (true[kept] / positives).astype(np.float32),
        np.add.reduceat(kept, origins, dtype=np.intp),
    )

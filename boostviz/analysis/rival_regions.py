"""A rival's decision regions: its own prediction in each cell that its thresholds cut."""

from __future__ import annotations

from typing import Any

import numpy as np

from boostviz.analysis.contest import LARGEST_FLOAT32, Contender
from boostviz.analysis.plane import NO_FEATURE, Axis, Plane
from boostviz.analysis.regions import Regions
from boostviz.progress import Progress, no_progress

MOST_CELLS_ACROSS = 240  # about a pixel each on a small map
FEWEST_CELLS_ACROSS = 40
MOST_VALUES = 8_000_000  # in the table of cells × features
MOST_VOTES = 30_000_000  # cells × trees × classes
SHADES = 12


def rival_regions(
    contender: Contender, plane: Plane, every_round: bool, progress: Progress = no_progress
) -> Regions:
    """The regions after every round, or one frame for the finished model."""
    trees, classes = contender.fitted.trees, len(contender.classes_)
    allowed = min(MOST_VALUES / len(plane.held), MOST_VOTES / (len(trees) * classes))
    across = int(np.clip(allowed**0.5, FEWEST_CELLS_ACROSS, MOST_CELLS_ACROSS))
    x_edges, x_moved = _edges(plane.x, trees, across)
    y_edges, y_moved = _edges(plane.y, trees, across)

    shape = len(y_edges) - 1, len(x_edges) - 1
    rows = np.tile(plane.held, (*shape, 1))
    rows[..., plane.x.feature] = _middles(plane.x, x_edges)
    if plane.y.feature != NO_FEATURE:
        rows[..., plane.y.feature] = _middles(plane.y, y_edges)[:, None]

    shades, frames = min(255 // classes, SHADES), []
    stages = contender.staged_predict_proba(rows.reshape(-1, len(plane.held)))
    for done, probabilities in enumerate(stages, 1):
        if every_round or done == contender.n_rounds_:
            second, best = np.sort(probabilities, axis=1)[:, -2:].T
            cells = probabilities.argmax(axis=1) * shades + (best - second) * (shades - 1)
            frames.append(cells.astype(np.uint8).reshape(shape))
        progress(done, contender.n_rounds_)
    return Regions(x_edges, y_edges, np.stack(frames), shades, max(x_moved, y_moved))


def _edges(axis: Axis, trees: list[Any], most: int) -> tuple[np.ndarray, float]:
    """Cell edges, and the furthest that a threshold lies from one, as a share of the axis."""
    used = np.concatenate([t.tree_.threshold[t.tree_.feature == axis.feature] for t in trees])
    cuts = np.array([axis.edge(threshold) for threshold in dict.fromkeys(used.tolist())])
    moved = 0.0
    if len(cuts) > most:
        share = (cuts - axis.low) / (axis.high - axis.low)
        # The first of each group stands for it: early trees make the main cuts.
        _, first, group = np.unique(np.rint(share * most), return_index=True, return_inverse=True)
        cuts, moved = cuts[first], float(np.abs(share[first][group] - share).max())
    return np.unique([axis.start, axis.low, axis.high, *cuts]), moved


def _middles(axis: Axis, edges: np.ndarray) -> np.ndarray:
    values = [axis.value_at(middle) for middle in ((edges[:-1] + edges[1:]) / 2).tolist()]
    return np.clip(values, -LARGEST_FLOAT32, LARGEST_FLOAT32)

"""The ensemble's decision regions after every round, on cells cut by its own thresholds."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from boostviz.analysis.plane import Axis, Interval, Plane, trees_of
from boostviz.analysis.staged import BLOCK_CELLS, Progress, frame_count, no_progress
from boostviz.core import AdaBoost

CELL_BUDGET = 48_000_000  # cells × rounds × (classes − 1); past it, close edges are merged
MOST_EDGES = 1000
FULL_SHADE_LEAD = 3.0  # the lead in the vote, in units of α, that gets the deepest shade


@dataclass(frozen=True)
class Regions:
    x_edges: np.ndarray
    y_edges: np.ndarray
    cells: np.ndarray  # (frames, y, x) uint8: class × shades + shade
    shades: int
    rounding: float  # the most that any edge moved, as a share of its axis; 0 when exact


def decision_regions(model: AdaBoost, plane: Plane, progress: Progress = no_progress) -> Regions:
    frames, classes = frame_count(model), len(model.classes_)
    boxes = [[list(plane.boxes(tree)) for tree in trees_of(h)] for h in model.histories_]
    in_order = [box for t in range(frames) for chain in boxes if t < len(chain) for box in chain[t]]
    x_cuts = _cuts(plane.x, [box.x for box in in_order])
    y_cuts = _cuts(plane.y, [box.y for box in in_order])
    allowed = max(CELL_BUDGET // (frames * (classes - 1)), 400)
    side = int(allowed**0.5)
    x_edges, x_cell, x_moved = _merge(x_cuts, max(side, allowed // len(y_cuts)))
    y_edges, y_cell, y_moved = _merge(y_cuts, max(side, allowed // len(x_cuts)))

    shape = (len(y_edges) - 1, len(x_edges) - 1)
    scores = np.zeros(shape if classes == 2 else (*shape, classes))
    if not model.n_rounds_:
        scores += model.decision_function(plane.held[None])[0]
    # Under one-vs-rest each chain adds to its own class's score.
    targets = [scores] if len(boxes) == 1 else list(np.moveaxis(scores, -1, 0))
    shades = min(255 // classes, 12)
    cells = np.empty((frames, *shape), dtype=np.uint8)
    block = np.empty((max(BLOCK_CELLS // scores.size, 1), *scores.shape))
    for start in range(0, frames, len(block)):
        stop = min(start + len(block), frames)
        for t in range(start, stop):
            for history, chain, target in zip(model.histories_, boxes, targets, strict=True):
                if t < len(chain):
                    votes = history.node_scores(t)
                    for node, (x0, x1), (y0, y1) in chain[t]:
                        target[y_cell[y0] : y_cell[y1], x_cell[x0] : x_cell[x1]] += votes[node]
            block[t - start] = scores
        cells[start:stop] = _shade(model, block[: stop - start], shades)
        progress(stop, frames)
    return Regions(x_edges, y_edges, cells, shades, max(x_moved, y_moved))


def _cuts(axis: Axis, intervals: list[Interval]) -> np.ndarray:
    """Every position at which a box begins or ends, the earliest rounds' first."""
    ends = [axis.start, axis.high, axis.low, *(end for interval in intervals for end in interval)]
    return np.array(list(dict.fromkeys(ends)))


def _merge(cuts: np.ndarray, most: int) -> tuple[np.ndarray, dict[float, int], float]:
    """At most `most` edges, the edge each cut falls on, and the furthest that any cut moved."""
    most = min(most, MOST_EDGES)
    share = (cuts / 2 - cuts[0] / 2) / (cuts[1] / 2 - cuts[0] / 2)
    bins = 8.0 * most
    groups = cuts
    while True:
        # The first of each group stands for it: early rounds have the biggest votes.
        _, first, edge_of = np.unique(groups, return_index=True, return_inverse=True)
        if len(first) <= most:
            break
        groups, bins = np.round(share * int(bins)), bins * 0.9
    moved = float(np.abs(share[first][edge_of] - share).max())
    return cuts[first], dict(zip(cuts.tolist(), edge_of.tolist(), strict=True)), moved


def _shade(model: AdaBoost, scores: np.ndarray, shades: int) -> np.ndarray:
    winner = model.decide(scores).astype(np.uint8)
    if len(model.classes_) == 2:
        lead = np.abs(scores)
    else:
        best = second = np.full(winner.shape, -np.inf)
        for column in np.moveaxis(scores, -1, 0):
            second = np.maximum(second, np.minimum(best, column))
            best = np.maximum(best, column)
        lead = best - second
    np.minimum(lead, FULL_SHADE_LEAD, out=lead)
    lead *= (shades - 1) / FULL_SHADE_LEAD
    return winner * np.uint8(shades) + lead.astype(np.uint8)

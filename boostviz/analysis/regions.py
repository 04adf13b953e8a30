"""The ensemble's decision regions after every round, on cells cut by its own thresholds."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from boostviz.analysis.metrics import BLOCK_CELLS, frame_count
from boostviz.analysis.plane import Axis, Interval, Plane
from boostviz.core import Ensemble
from boostviz.progress import Progress, no_progress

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


def decision_regions(ensemble: Ensemble, plane: Plane, progress: Progress = no_progress) -> Regions:
    frames, classes = frame_count(ensemble), ensemble.n_classes
    boxes = [[list(plane.boxes(term.tree)) for term in terms] for terms in ensemble.rounds]
    in_order = [box for of_round in boxes for of_term in of_round for box in of_term]
    x_cuts = _cuts(plane.x, [box.x for box in in_order])
    y_cuts = _cuts(plane.y, [box.y for box in in_order])
    allowed = max(CELL_BUDGET // (frames * (classes - 1)), 400)
    side = int(allowed**0.5)
    x_edges, x_cell, x_moved = _merge(x_cuts, max(side, allowed // len(y_cuts)))
    y_edges, y_cell, y_moved = _merge(y_cuts, max(side, allowed // len(x_cuts)))

    shape = (len(y_edges) - 1, len(x_edges) - 1)
    scores = np.zeros((*shape, *ensemble.start.shape)) + ensemble.start
    shades = min(255 // classes, 12)
    cells = np.empty((frames, *shape), dtype=np.uint8)
    block = np.empty((max(BLOCK_CELLS // scores.size, 1), *scores.shape))
    for start in range(0, frames, len(block)):
        stop = min(start + len(block), frames)
        for t in range(start, stop):
            for term, own in zip(ensemble.rounds[t], boxes[t], strict=True) if boxes else ():
                for node, (x0, x1), (y0, y1) in own:
                    target = scores if term.outputs is None else scores[..., term.outputs[node]]
                    target[y_cell[y0] : y_cell[y1], x_cell[x0] : x_cell[x1]] += term.values[node]
            block[t - start] = scores
        cells[start:stop] = _shade(ensemble, block[: stop - start], shades)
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


def _shade(ensemble: Ensemble, scores: np.ndarray, shades: int) -> np.ndarray:
    winner = ensemble.decide(scores).astype(np.uint8)
    if ensemble.n_classes == 2:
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

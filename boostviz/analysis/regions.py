"""A model's decision regions after every round, on cells cut by its own thresholds.

An ensemble's leaves are added to the cells that they cover. A baseline's trees may be too deep
for that, so it is asked for its score in the middle of each cell.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from boostviz.analysis.baselines import LARGEST_FLOAT32, BaselineResult
from boostviz.analysis.metrics import BLOCK_CELLS, Staged, frame_count
from boostviz.analysis.plane import NO_FEATURE, Axis, Plane
from boostviz.core import Ensemble
from boostviz.progress import Progress, no_progress

CELL_BUDGET = 48_000_000  # cells × rounds × (classes − 1); past it, close edges are merged
MOST_EDGES = 1000
MOST_PARTED = 100
FULL_SHADE_LEAD = 3.0  # the lead in score that gets an ensemble's deepest shade
# For a baseline: cells × features, cells × trees × classes, and the range of cells along an axis.
MOST_VALUES, MOST_VOTES, CELLS_ACROSS = 8_000_000, 30_000_000, (40, 240)


@dataclass(frozen=True)
class Regions:
    x_edges: np.ndarray
    y_edges: np.ndarray
    cells: np.ndarray  # (frames, y, x) uint8: class × shades + shade
    shades: int
    rounding: float  # the most that any edge moved, as a share of its axis; 0 when exact

    @property
    def nbytes(self) -> int:
        return self.cells.nbytes


class _Edges(NamedTuple):
    positions: np.ndarray
    index_of: dict[float, int]  # the edge that each cut falls on
    moved: float  # the furthest that any cut moved, as a share of the axis


_Grid = tuple[_Edges, _Edges, Iterator[np.ndarray]]  # x, y, and the cells' scores in each frame


def decision_regions(
    ensemble: Ensemble | BaselineResult,
    plane: Plane,
    progress: Progress = no_progress,
    rows: Sequence[np.ndarray] = (),
) -> Regions:
    """One frame for each round. A baseline is scored at one of `rows` in a cell that has any."""
    if isinstance(ensemble, Ensemble):
        (x, y, stages), full_lead = _sum_leaves(ensemble, plane, progress), FULL_SHADE_LEAD
    else:
        (x, y, stages), full_lead = _score_middles(ensemble, plane, rows, progress), 1.0
    frames, classes = frame_count(ensemble), ensemble.n_classes

    shape, outputs = (
        (len(y.positions) - 1, len(x.positions) - 1),
        () if classes == 2 else (classes,),
    )
    shades = min(255 // classes, 12)
    cells = np.empty((frames, *shape), dtype=np.uint8)
    size = max(BLOCK_CELLS // int(np.prod(shape + outputs)), 1)
    block = np.empty((size, *shape, *outputs))
    for start in range(0, len(cells), size):
        scores = block[: len(cells) - start]
        for frame in scores:
            frame[:] = next(stages)
        cells[start : start + size] = _shade(ensemble, scores, shades, full_lead)
        progress(start + len(scores), frames)
    return Regions(x.positions, y.positions, cells, shades, max(x.moved, y.moved))


def surface_regions(
    ensemble: Ensemble, plane: Plane, levels: np.ndarray, progress: Progress = no_progress
) -> Regions:
    """For a regression: each cell holds how many of the rising `levels` its prediction passes."""
    x, y, stages = _sum_leaves(ensemble, plane, progress)
    cells = []
    for scores in stages:
        cells.append(levels.searchsorted(scores).astype(np.uint8))
        progress(len(cells), ensemble.n_rounds)
    return Regions(
        x.positions, y.positions, np.array(cells), len(levels) + 1, max(x.moved, y.moved)
    )


def _sum_leaves(ensemble: Ensemble, plane: Plane, progress: Progress) -> _Grid:
    boxes = []
    for terms in ensemble.rounds:
        boxes.append([(term, box) for term in terms for box in plane.boxes(term.tree)])
        progress(0, ensemble.n_rounds)
    x_cuts = _cuts(plane.x, [end for own in boxes for _, box in own for end in box.x])
    y_cuts = _cuts(plane.y, [end for own in boxes for _, box in own for end in box.y])
    allowed = max(CELL_BUDGET // (frame_count(ensemble) * max(ensemble.n_classes - 1, 1)), 400)
    side = int(allowed**0.5)
    x = _merge(x_cuts, max(side, allowed // len(y_cuts)))
    y = _merge(y_cuts, max(side, allowed // len(x_cuts)))

    def stages(column: dict[float, int], line: dict[float, int]) -> Iterator[np.ndarray]:
        shape = len(y.positions) - 1, len(x.positions) - 1, *ensemble.start.shape
        scores = np.zeros(shape) + ensemble.start
        for own in boxes or [[]]:
            for term, (node, (x0, x1), (y0, y1)) in own:
                target = scores if term.outputs is None else scores[..., term.outputs[node]]
                target[line[y0] : line[y1], column[x0] : column[x1]] += term.values[node]
            yield scores

    return x, y, stages(x.index_of, y.index_of)


def _score_middles(
    baseline: BaselineResult, plane: Plane, tables: Sequence[np.ndarray], progress: Progress
) -> _Grid:
    votes = max(baseline.n_trees, 1) * baseline.n_classes
    allowed = min(MOST_VALUES / len(plane.held), MOST_VOTES / votes)
    across = int(np.clip(allowed**0.5, *CELLS_ACROSS))

    def edges(axis: Axis) -> _Edges:
        used: dict[float, None] = {}
        for thresholds in baseline.thresholds(axis.feature):
            used |= dict.fromkeys(thresholds.tolist())
            progress(0, baseline.n_rounds)
        return _merge(_cuts(axis, map(axis.edge, used)), across + 1)

    x, y = edges(plane.x), edges(plane.y)
    if tables := [] if plane.hidden else [own for own in tables if len(own)]:
        X = np.vstack(tables)
        places = np.hstack(
            [[a.place(own, np.arange(len(own))) for a in (plane.x, plane.y)] for own in tables]
        )
        x, y = _parted(places, baseline.decide(baseline.scores(X)), x, y)
    shape = len(y.positions) - 1, len(x.positions) - 1
    rows = np.tile(plane.held, (*shape, 1))
    rows[..., plane.x.feature] = _middles(plane.x, x.positions)
    if plane.y.feature != NO_FEATURE:
        rows[..., plane.y.feature] = _middles(plane.y, y.positions)[:, None]
    if tables:
        rows[_cells(places, x, y)] = X
    stages = baseline.staged_scores(rows.reshape(-1, len(plane.held)))
    return x, y, (scores.reshape(*shape, *scores.shape[1:]) for scores in stages)


def _cells(places: np.ndarray, x: _Edges, y: _Edges) -> tuple[np.ndarray, np.ndarray]:
    return y.positions.searchsorted(places[1]) - 1, x.positions.searchsorted(places[0]) - 1


def _parted(
    places: np.ndarray, predictions: np.ndarray, x: _Edges, y: _Edges
) -> tuple[_Edges, _Edges]:
    """With further edges between points that share a cell but not a prediction."""
    line, column = _cells(places, x, y)
    order = np.lexsort((*places[::-1], column, line))
    line, column, predictions, places = (
        own[..., order] for own in (line, column, predictions, places)
    )
    clash = (np.diff(line) == 0) & (np.diff(column) == 0) & (np.diff(predictions) != 0)
    between = (places[:, :-1] / 2 + places[:, 1:] / 2)[:, clash][:, :MOST_PARTED]
    across, up = (
        own._replace(positions=np.union1d(own.positions, more))
        for own, more in zip((x, y), between, strict=True)
    )
    return across, up


def _middles(axis: Axis, edges: np.ndarray) -> np.ndarray:
    values = [axis.value_at(middle) for middle in ((edges[:-1] + edges[1:]) / 2).tolist()]
    return np.clip(values, -LARGEST_FLOAT32, LARGEST_FLOAT32)


def _cuts(axis: Axis, positions: Iterable[float]) -> np.ndarray:
    """The axis's ends and the distinct positions, the earliest rounds' first."""
    return np.array(list(dict.fromkeys([axis.start, axis.high, axis.low, *positions])))


def _merge(cuts: np.ndarray, most: int) -> _Edges:
    """At most `most` edges for these cuts."""
    most = min(most, MOST_EDGES)
    share = (cuts / 2 - cuts[0] / 2) / (cuts[1] / 2 - cuts[0] / 2)
    bins = 8.0 * most
    groups = cuts
    while True:
        # The first of each group stands for it: early rounds have the largest α.
        _, first, edge_of = np.unique(groups, return_index=True, return_inverse=True)
        if len(first) <= most:
            break
        groups, bins = np.round(share * int(bins)), bins * 0.9
    moved = float(np.abs(share[first][edge_of] - share).max())
    return _Edges(cuts[first], dict(zip(cuts.tolist(), edge_of.tolist(), strict=True)), moved)


def _shade(model: Staged, scores: np.ndarray, shades: int, full_lead: float) -> np.ndarray:
    winner = model.decide(scores).astype(np.uint8)
    if model.n_classes == 2:
        lead = np.abs(scores)
    else:
        best = second = np.full(winner.shape, -np.inf)
        for column in np.moveaxis(scores, -1, 0):
            second = np.maximum(second, np.minimum(best, column))
            best = np.maximum(best, column)
        lead = best - second
    np.minimum(lead, full_lead, out=lead)
    lead *= (shades - 1) / full_lead
    return winner * np.uint8(shades) + lead.astype(np.uint8)

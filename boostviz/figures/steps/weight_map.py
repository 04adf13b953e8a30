"""One learner over the rows, each as large as its weight."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce

import numpy as np

from boostviz.analysis.plane import Plane, split_features
from boostviz.analysis.weights import rows_to_draw
from boostviz.core import Tree
from boostviz.experiment import Run
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart
from boostviz.figures.maps import RING_WIDTH, bubble_sizes
from boostviz.figures.theme import Spec


@dataclass(frozen=True, eq=False)
class Drawn:
    """The rows that a run's maps show, and the weight that gets the largest bubble."""

    rows: np.ndarray  # positions in data.X
    lines: np.ndarray  # the same rows as positions in a ledger
    heaviest: float

    @classmethod
    def of(cls, run: Run) -> Drawn:
        history = run.history
        rows = rows_to_draw(run.data.codes, history.start > 0, history)
        heaviest = reduce(np.maximum, history.staged_weights()).max()
        return cls(rows, np.flatnonzero(history.start).searchsorted(rows), float(heaviest))

    @property
    def nbytes(self) -> int:
        return 2 * self.rows.nbytes


def plane_for(run: Run, tree: Tree) -> Plane:
    """The run's own plane, unless the tree's first question would be invisible on it."""
    feature = int(tree.feature[0])
    return run.plane if feature in run.shown else run.space.plane(feature, run.shown[1])


def weight_map(
    run: Run, drawn: Drawn, tree: Tree, weights: np.ndarray, wrong: np.ndarray, title: str
) -> Chart:
    """`weights` and `wrong` have an entry for each line of a ledger."""
    data, plane, rows = run.data, plane_for(run, tree), drawn.rows
    scale = [run.history.start[rows], np.full(len(rows), drawn.heaviest)]
    sizes, step = bubble_sizes(np.stack([*scale, weights[drawn.lines]]))
    x, y = plane.x.place(data.X, rows), plane.y.place(data.X, rows)
    traces = _regions(run, plane, tree)
    for code, members in maps.by_class(data.codes[rows]):
        ring = {"color": theme.INK, "width": wrong[drawn.lines[members]] * 1.4 * RING_WIDTH}
        marker = theme.class_marker(code, size=sizes[-1, members] * step, opacity=0.85, line=ring)
        name = data.class_names[code]
        traces.append(theme.points(x[members], y[members], marker, name, hovertemplate=maps.HOVER))
    traces.append(maps.legend_entry("wrong", symbol="circle-open"))
    sliced = not {*split_features(tree)} <= {plane.x.feature, plane.y.feature}
    notes = [
        "Area is weight. Ringed rows are wrong.",
        maps.slice_note(plane) if sliced else "",
        maps.sample_note(len(rows), len(weights)),
    ]
    return Chart("map", title, traces, maps.map_layout(plane), " ".join(filter(None, notes)))


def _regions(run: Run, plane: Plane, tree: Tree) -> list[Spec]:
    traces = []
    for node, (x0, x1), (y0, y1) in plane.boxes(tree):
        colour = theme.class_colour(run.voted_class(tree.vote[node]))
        outline = theme.line([x0, x1, x1, x0, x0], [y0, y0, y1, y1, y0], theme.MUTED, width=1.5)
        traces.append(outline | {"fill": "toself", "fillcolor": theme.tint(colour, 0.2)})
    return traces

"""Maps of two features: their axes, a learner's regions, and the ensemble's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from boostviz.analysis.plane import NO_FEATURE, Axis, Plane
from boostviz.analysis.regions import Regions
from boostviz.core import Tree
from boostviz.experiment import Run
from boostviz.figures import theme
from boostviz.figures.chart import Switch, Track
from boostviz.figures.points import Points
from boostviz.figures.theme import Spec
from boostviz.text import charts as text
from boostviz.text.formats import clipped, significant

LONGEST_AXIS_TITLE = 38
PALEST, DEEPEST, SOLID = 0.07, 0.36, 0.22  # opacities of the ensemble's regions


def feature_axis(axis: Axis, every_tick: bool = False) -> Spec:
    """Plotly chooses the ticks of a plain axis, unless `every_tick` is to be stated."""
    if axis.feature == NO_FEATURE:
        return theme.axis("", axis.low, axis.high, visible=False, fixedrange=True)
    ticks: dict[float, str] = {}
    if axis.pair:
        names = (text.NO(), text.YES()) if axis.is_category else map(_tick_text, axis.pair)
        ticks = dict(zip((0.0, 1.0), names, strict=True))
    elif axis.has_missing or axis.tails or every_tick:
        ticks = {float(axis.position(value)): _tick_text(value) for value in _tick_values(axis)}
    if axis.has_missing:
        ticks[(axis.start + axis.low) / 2] = text.MISSING()
    named = {"tickvals": list(ticks), "ticktext": list(ticks.values())} if ticks else {}
    name = clipped(axis.name, LONGEST_AXIS_TITLE)
    title = text.SQUEEZED(name=name) if axis.tails else name
    return theme.axis(title, axis.start, axis.high, showgrid=False, **named)


def _tick_text(value: float) -> str:
    return significant(value, 12)


def _tick_values(axis: Axis) -> list[float]:
    """Round values along the even part of the axis, and one near the end of each tail."""
    low, high = axis.low, axis.high
    ends = []
    for tail in axis.tails:
        rounded = float(f"{tail.end:.2g}")
        ends.append(
            rounded if abs(rounded - tail.end) < abs(tail.end - tail.start) / 4 else tail.end
        )
        low, high = (low, tail.start) if tail.end > tail.start else (tail.start, high)
    span = high / 3 - low / 3
    power = 10 ** np.floor(np.log10(span))
    step = next(m * power for m in (5, 2, 1) if span >= m * power or m == 1)
    first = np.ceil((low + 0.15 * span * axis.has_missing) / step)  # clear of the "n/a" label
    return (np.arange(first, np.floor(high / step) + 1) * step).tolist() + ends


def map_layout(plane: Plane) -> Spec:
    return theme.layout(feature_axis(plane.x), feature_axis(plane.y))


def map_points(plane: Plane, points: Points, size: Any = None, wrong: Any = None) -> Spec:
    x, y = (axis.place(points.X, points.rows) for axis in (plane.x, plane.y))
    features = [axis.feature for axis in (plane.x, plane.y) if axis.feature != NO_FEATURE]
    return points.trace(x, y, size, wrong, features)


def learner_regions(
    run: Run, trees: Sequence[Tree], planes: Sequence[Plane], frames: int, reach: float = 1.0
) -> list[Spec]:
    """Each frame's learner on its plane: a fill for each vote, and a line where the vote changes.

    Heights are multiplied by `reach`.
    """
    corners: dict[int | None, list[Any]] = defaultdict(list)
    lengths: dict[int | None, np.ndarray] = defaultdict(lambda: np.zeros(frames, dtype=int))
    for t, (tree, plane) in enumerate(zip(trees, planes, strict=False)):
        boxes = list(plane.boxes(tree))
        shapes = [(int(tree.vote[node]), (*x, *y, np.nan)) for node, x, y in boxes]
        # In gradient boosting, two leaves of one sign still add different amounts.
        by_leaf = [(node, (*x, *y, np.nan)) for node, x, y in boxes]
        borders = _borders(by_leaf if run.settings.gradient else shapes)
        for vote, shape in [*shapes, *((None, (*line, np.nan)) for line in borders)]:
            corners[vote].append(shape)
            lengths[vote][t] += 1
    traces = []
    for vote in sorted(corners, key=lambda vote: np.inf if vote is None else vote):
        table = np.array(corners[vote]) * [1, 1, reach, reach, 1]
        path = ([0, 1, 4], [2, 3, 4]) if vote is None else ([0, 1, 1, 0, 0, 4], [2, 2, 3, 3, 2, 4])
        x, y = (Track.ragged(table[:, own].ravel(), lengths[vote] * len(own)) for own in path)
        if vote is None:
            trace = theme.line(x, y, theme.INK, width=theme.BOUNDARY_WIDTH)
        else:
            trace = theme.area(x, y, theme.region_colour(run.voted_class(vote)))
        traces.append(trace | {"meta": ["thumbnail"]})
    return traces


def _borders(shapes: Sequence[tuple[int, tuple[float, ...]]]) -> Sequence[tuple[float, ...]]:
    """x0, x1, y0, y1 of each edge that two boxes with different votes share."""
    borders = []
    for i, (vote, (a0, a1, b0, b1, _)) in enumerate(shapes):
        for other, (c0, c1, d0, d1, _) in shapes[:i]:
            if vote != other and a0 <= c1 and c0 <= a1 and b0 <= d1 and d0 <= b1:
                borders.append((max(a0, c0), min(a1, c1), max(b0, d0), min(b1, d1)))
    return borders


def region_trace(regions: Regions, classes: int) -> Spec:
    """The ensemble's regions. They are drawn with a line wherever the prediction changes."""
    shaded = np.linspace(PALEST, DEEPEST, regions.shades)
    solid = np.full(regions.shades, SOLID)
    border = {"color": theme.INK, "width": theme.BOUNDARY_WIDTH}
    return {
        "type": "heatmap",
        "x": regions.x_edges,
        "y": regions.y_edges,
        "z": Track.of(regions.cells),
        "zmin": 0,
        "zmax": classes * regions.shades - 1,
        "colorscale": Switch("hard", _palette(classes, shaded), _palette(classes, solid)),
        "showscale": False,
        "hoverinfo": "skip",
        "meta": ["thumbnail"],
        "outline": {"every": regions.shades, "line": border},
    }


def _palette(classes: int, opacities: np.ndarray) -> list[list[Any]]:
    colours = [theme.tint(theme.class_colour(k), o) for k in range(classes) for o in opacities]
    return theme.colour_scale(colours)


def region_caption() -> Switch:
    return Switch("hard", text.SHADED_REGIONS(), text.SOLID_REGIONS())


def slice_note(plane: Plane) -> str:
    if not plane.hidden:
        return ""
    message = text.SLICE_AT_MEDIANS if plane.row is None else text.SLICE_AT_ROW
    return message(plane.hidden, row=plane.row)


def sample_note(drawn: int, rows: int) -> str:
    return text.SAMPLE(drawn=drawn, rows=rows) if drawn < rows else ""

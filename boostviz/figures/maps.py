"""What all maps share: axes for features, rows drawn by class, regions, and their captions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from boostviz.analysis.plane import NO_FEATURE, Axis, Plane
from boostviz.analysis.regions import Regions
from boostviz.experiment import Run
from boostviz.figures import theme
from boostviz.figures.chart import Steps, Switch, Track
from boostviz.figures.theme import Spec
from boostviz.text import charts as text
from boostviz.text.formats import clipped, sentences, significant

LONGEST_AXIS_TITLE = 38
SMALLEST_BUBBLE, LARGEST_BUBBLE = 3.0, 46.0  # pixels across
RING_WIDTH = 1.3
PALEST, DEEPEST, HARD = 0.1, 0.48, 0.3  # opacities of regions
HOVER = "%{fullData.name}<br>%{x:.4~g}, %{y:.4~g}<extra></extra>"


def feature_axis(axis: Axis) -> Spec:
    if axis.feature == NO_FEATURE:
        return theme.axis("", axis.low, axis.high, visible=False, fixedrange=True)
    ticks: dict[float, str] = {}
    if axis.pair:
        labels = (
            (text.NO(), text.YES()) if axis.is_category else (significant(v, 6) for v in axis.pair)
        )
        ticks = dict(zip((0.0, 1.0), labels, strict=True))
    elif axis.has_missing:
        ticks = {value: significant(value, 12) for value in _round_values(axis.low, axis.high)}
    if axis.has_missing:
        ticks[(axis.start + axis.low) / 2] = text.MISSING()
    named = {"tickvals": list(ticks), "ticktext": list(ticks.values())} if ticks else {}
    name = clipped(axis.name, LONGEST_AXIS_TITLE)
    return theme.axis(name, axis.start, axis.high, showgrid=False, **named)


def map_layout(plane: Plane) -> Spec:
    return theme.layout(feature_axis(plane.x), feature_axis(plane.y))


def point_size(rows: int) -> float:
    """A marker diameter that suits how crowded the map is."""
    return float(np.clip(30 / rows**0.26, 3.5, 16))


def ring_marker(size: float) -> Spec:
    """For the ring around a wrong row's marker of that size."""
    ring = {"symbol": "circle-open", "color": theme.INK, "size": size * 1.35 + 3}
    return ring | {"line": {"width": 1.2}}


def by_class(codes: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """Each class present, with the positions of its rows."""
    for code in np.unique(codes).tolist():
        yield code, np.flatnonzero(codes == code)


def class_points(
    plane: Plane,
    X: np.ndarray,
    codes: np.ndarray,
    rows: np.ndarray,
    names: tuple[str, ...],
    size: float,
    hollow: bool = False,
) -> list[Spec]:
    x, y = plane.x.place(X, rows), plane.y.place(X, rows)
    style = {"size": size, "opacity": 0.9, "line": {"width": 1.2 if hollow else 0}}
    return [
        theme.points(
            x[members],
            y[members],
            theme.class_marker(code, hollow=hollow, **style),
            names[code],
            hovertemplate=HOVER,
        )
        for code, members in by_class(codes[rows])
    ]


def legend_entry(name: str, **marker: object) -> Spec:
    """A trace that draws nothing, to explain a kind of marker."""
    return theme.points([None], [None], {"color": theme.INK, "size": 9, **marker}, name)


def bubble_sizes(weights: np.ndarray) -> tuple[np.ndarray, float]:
    """Diameters in steps of the returned size. Area follows weight on one scale for the run."""
    heaviest, usual = float(weights.max()), float(np.median(weights[0]))
    largest = min(1.25 * point_size(weights.shape[1]) * (heaviest / usual) ** 0.5, LARGEST_BUBBLE)
    step = largest / 255
    sizes = np.sqrt(weights * np.float32(255**2 / heaviest))
    return np.rint(sizes.clip(SMALLEST_BUBBLE / step, 255)).astype(np.uint8), step


def region_trace(regions: Regions, classes: int) -> Spec:
    shaded = np.linspace(PALEST, DEEPEST, regions.shades)
    hard = np.full(regions.shades, HARD)
    return {
        "type": "heatmap",
        "x": regions.x_edges,
        "y": regions.y_edges,
        "z": Track.of(regions.cells),
        "zmin": 0,
        "zmax": classes * regions.shades - 1,
        "colorscale": Switch("hard", _palette(classes, shaded), _palette(classes, hard)),
        "showscale": False,
        "hoverinfo": "skip",
    }


def _palette(classes: int, opacities: np.ndarray) -> list[list[Any]]:
    colours = [theme.tint(theme.class_colour(k), o) for k in range(classes) for o in opacities]
    return theme.colour_scale(colours)


def slice_note(plane: Plane) -> str:
    if not plane.hidden:
        return ""
    message = text.SLICE_AT_MEDIANS if plane.row is None else text.SLICE_AT_ROW
    return message(plane.hidden, row=plane.row)


def sample_note(drawn: int, rows: int) -> str:
    return text.SAMPLE(drawn=drawn, rows=rows) if drawn < rows else ""


def weight_caption(run: Run, *more: str) -> Steps:
    """For each frame, what becomes of the rows that its learner gets wrong."""
    history = run.history
    perfect = bool((history.errors == 0).any())
    fates = [
        text.WRONG_ROWS_CAPPED() if run.settings.algorithm == "huber" else text.WRONG_ROWS_GROW(),
        text.NO_WRONG_ROWS() if perfect else text.WRONG_ROWS_LAST(),
        "",
    ]
    # Before the last round, at it, or past it.
    index = np.sign(np.arange(1, run.frames + 1) - len(history)) + 1
    return Steps([sentences(text.AREA_IS_WEIGHT(), fate, *more) for fate in fates], index)


def region_caption() -> Switch:
    return Switch("hard", text.SHADED_REGIONS(), text.HARD_REGIONS())


def _round_values(low: float, high: float) -> list[float]:
    power = 10 ** np.floor(np.log10((high - low) / 3))
    step = next(m * power for m in (5, 2, 1) if (high - low) / (m * power) >= 3 or m == 1)
    # Leave room beside the "n/a" label.
    first = np.ceil((low + (high - low) * 0.05) / step)
    return (np.arange(first, np.floor(high / step) + 1) * step).tolist()

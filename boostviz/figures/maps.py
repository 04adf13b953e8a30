"""What the two maps share: axes for features, and rows drawn by class."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from boostviz.analysis.plane import NO_FEATURE, Axis, Plane
from boostviz.figures import theme
from boostviz.figures.chart import Spec

LONGEST_AXIS_TITLE = 38
HOVER = "%{fullData.name}<br>%{x:.4~g}, %{y:.4~g}<extra></extra>"


def feature_axis(axis: Axis) -> Spec:
    if axis.feature == NO_FEATURE:
        return theme.axis("", axis.low, axis.high, visible=False, fixedrange=True)
    ticks: dict[float, str] = {}
    if axis.pair:
        labels = ("no", "yes") if axis.is_category else (f"{value:g}" for value in axis.pair)
        ticks = dict(zip((0.0, 1.0), labels, strict=True))
    elif axis.has_missing:
        ticks = {
            value: f"{value + 0.0:.12g}".replace("-", "−")
            for value in _round_values(axis.low, axis.high)
        }
    if axis.has_missing:
        ticks[(axis.start + axis.low) / 2] = "n/a"
    named = {"tickvals": list(ticks), "ticktext": list(ticks.values())} if ticks else {}
    name = axis.name
    if len(name) > LONGEST_AXIS_TITLE:
        name = name[: LONGEST_AXIS_TITLE - 1] + "…"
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


def slice_note(plane: Plane) -> str:
    if not plane.hidden:
        return ""
    others = "feature is" if plane.hidden == 1 else f"{plane.hidden} features are"
    where = "the median" if plane.row is None else f"row {plane.row:,}'s values"
    return f"A slice: the other {others} held at {where}."


def sample_note(drawn: int, rows: int) -> str:
    return f"Showing a sample of {drawn:,} of {rows:,} rows." if drawn < rows else ""


def _round_values(low: float, high: float) -> list[float]:
    power = 10 ** np.floor(np.log10((high - low) / 3))
    step = next(m * power for m in (5, 2, 1) if (high - low) / (m * power) >= 3 or m == 1)
    # Leave room beside the "n/a" label.
    first = np.ceil((low + (high - low) * 0.05) / step)
    return (np.arange(first, np.floor(high / step) + 1) * step).tolist()

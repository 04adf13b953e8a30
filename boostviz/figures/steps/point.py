"""Classifying one point: where it lies, and the votes adding up."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from boostviz.analysis.ledger import DrawnRows
from boostviz.analysis.plane import NO_FEATURE, Axis, Plane
from boostviz.analysis.regions import Regions
from boostviz.analysis.votes import Tally
from boostviz.experiment import Run
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart, Scene
from boostviz.figures.steps.moves import annotation
from boostviz.figures.steps.stills import ensemble_lanes, ensemble_map
from boostviz.figures.theme import Spec
from boostviz.text import steps as text
from boostviz.text.formats import sentences, signed

MOST_LABELLED = 8
INSET = 0.025  # of an axis, for a point that lies off the map
MARKER = {"symbol": "x", "size": 17, "color": theme.INK}


def point_scene(
    run: Run, drawn: DrawnRows, point: np.ndarray, votes: Tally, regions: Regions | None
) -> Scene:
    """The point on a map of `regions`, which are those of `plane_through`, or else in the lanes."""
    where = _lanes(run, drawn, votes) if regions is None else _map(run, drawn, point, regions)
    return Scene([where, _waterfall(run, votes)])


def plane_through(run: Run, point: np.ndarray) -> Plane:
    shown = np.isin(np.arange(len(point)), run.shown)
    return replace(run.plane, held=np.where(shown, run.plane.held, point))


def _waterfall(run: Run, votes: Tally) -> Chart:
    names, steps, running = run.data.class_names, votes.steps, votes.running
    rounds, bases = np.arange(1.0, len(running) + 1), running - steps
    last = len(running) + max(1.0, 0.09 * len(running))  # where the total stands
    width = max(0.8, 0.04 * len(running))
    low, high = running.min(initial=0), running.max(initial=0)
    room = 0.14 * (high - low) or 1.0
    low, high, end = low - room, high + room, last + max(0.6, 0.06 * len(running))
    traces = [
        theme.line([0.4, end], [0, 0], theme.INK, width=1),
        theme.line([*rounds, last], [*running, votes.total], theme.MUTED, width=1, shape="hv"),
    ]
    for code, rows in ((votes.up, steps > 0), (votes.down, steps < 0)):
        name = text.VOTES_FOR(name=names[code])
        bars = theme.bars(rounds[rows], steps[rows], theme.class_colour(code), name)
        traces.append(bars | {"base": bases[rows]})
    traces.append(theme.bars([last], [votes.total], theme.ACCENT, text.TOTAL(), width))
    labels = [_value_label(last, votes.total, votes.total)]
    xaxis = theme.round_axis(len(running)) | {"range": [0.4, end]}
    if len(running) <= MOST_LABELLED:
        labels += map(_value_label, rounds, running, steps)
        ticks = [*(f"{t:.0f}" for t in rounds), text.TOTAL()]
        xaxis |= {"tickmode": "array", "tickvals": [*rounds, last], "ticktext": ticks}
    height = text.LEAD() if votes.scores.ndim else text.SCORE()
    layout = theme.layout(
        xaxis, theme.axis(height, low, high), barmode="overlay", annotations=labels
    )
    note = text.WATERFALL_NOTE(up=names[votes.up], down=names[votes.down])
    note = sentences(note, text.FIRST_AND_SECOND() if votes.scores.ndim else "")
    return Chart("waterfall", text.WATERFALL_TITLE(), traces, layout, note)


def _value_label(x: float, y: float, value: float) -> Spec:
    return annotation(x, y, signed(value), yshift=10 if value >= 0 else -10)


def _lanes(run: Run, drawn: DrawnRows, votes: Tally) -> Chart:
    """The point has no true class: it lies between two lanes, or else in that of its prediction."""
    (chart,), axis = ensemble_lanes(run, drawn, [run.best_round], votes.total)
    code = np.array([votes.prediction])
    x = axis.place(np.array([votes.total]), np.array([False]), code)
    y, reach = (0.5, 1.0) if axis.two_classes else (votes.prediction, 0.5)
    line = theme.line(x.repeat(2), [y - reach, y + reach], theme.INK, width=1.5, dash="dash")
    marked = theme.points(x, [y], MARKER, text.YOUR_POINT(), hoverinfo="skip")
    return replace(chart, data=[*chart.data, line, marked])


def _map(run: Run, drawn: DrawnRows, point: np.ndarray, regions: Regions) -> Chart:
    plane, chart = run.plane, ensemble_map(run, drawn, run.best_round, regions)
    (x, x_off), (y, y_off) = (_position(axis, point) for axis in (plane.x, plane.y))
    note = sentences(
        text.CLICK_POINT(),
        text.OFF_THE_MAP() if x_off or y_off else "",
        text.SLICE_AT_POINT() if plane.hidden else "",
        maps.sample_note(len(drawn.rows), int(run.trained_rows.sum())),
    )
    data = [*chart.data, theme.points([x], [y], MARKER, text.YOUR_POINT(), hoverinfo="skip")]
    return replace(chart, data=data, note=note, pickable=True)


def _position(axis: Axis, point: np.ndarray) -> tuple[float, bool]:
    """Where a point is drawn along an axis, and whether it really lies beyond that axis."""
    if axis.feature == NO_FEATURE:
        return 0.0, False
    value = point[axis.feature]
    if np.isnan(value):
        place = (axis.start + axis.low) / 2 if axis.has_missing else -np.inf
    else:
        place = axis.position(value) if axis.position(value) >= axis.low else -np.inf
    if axis.start <= place <= axis.high:
        return float(place), False
    inset = INSET * axis.high - INSET * axis.low
    return (axis.high - inset if place > axis.high else axis.low + inset), True

"""One point: where it lies, and its score adding up by column or by round."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from boostviz.analysis.ledger import DrawnRows
from boostviz.analysis.plane import NO_FEATURE, Axis, Plane
from boostviz.analysis.regions import Regions
from boostviz.analysis.votes import Breakdown, Tally
from boostviz.experiment import Run
from boostviz.explain.step_results import score_formats
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart, Scene
from boostviz.figures.steps.moves import annotation
from boostviz.figures.steps.stills import RegressionPicture, ensemble_lanes, ensemble_map
from boostviz.figures.theme import Spec
from boostviz.text import steps as text
from boostviz.text.formats import clipped, percent, sentences

MOST_LABELLED = 8
MOST_BARS = 10  # for columns, the last of which may stand for all the rest
INSET = 0.025  # of an axis, for a point that lies off the map
MARKER = {"symbol": "x", "size": 17, "color": theme.INK}
END_MARKER = {"symbol": "diamond", "size": 14, "color": theme.INK}
NUMBERS_PIXELS = 64


def point_scene(
    run: Run, drawn: DrawnRows, point: np.ndarray, votes: Tally, regions: Regions | None
) -> Scene:
    """The point on a map of `regions`, which are those of `plane_through`, or else in the lanes."""
    where = _lanes(run, drawn, votes) if regions is None else _map(run, drawn, point, regions)
    return Scene([where, waterfall(run, votes)])


def column_scene(
    run: Run,
    drawn: DrawnRows,
    point: np.ndarray,
    breakdown: Breakdown,
    code: int,
    values: Sequence[tuple[str, str]],
    regions: Regions | None,
    components: bool = False,
) -> Scene:
    """The bars of a class's score, beside any map. `values` has each column's name and value."""
    bars = column_bars(run, breakdown, code, values, components)
    if regions is None:
        return Scene([replace(bars, span=12)])
    return Scene([_map(run, drawn, point, regions), bars])


def regression_point_scene(
    run: Run, point: np.ndarray, predicted: float, bars: Chart, model: RegressionPicture | None
) -> Scene:
    """The bars, beside the point on the model's curve or surface if there is one."""
    if model is None:
        return Scene([replace(bars, span=12)])
    chart = model.after(run.best_round)
    (x, x_off), (y, y_off) = (_position(axis, point) for axis in (run.plane.x, run.plane.y))
    y = predicted if run.plane.y.feature == NO_FEATURE else y
    data = [*chart.data, theme.points([x], [y], MARKER, text.YOUR_POINT(), hoverinfo="skip")]
    note = sentences(text.CLICK_POINT(), text.OFF_THE_MAP() if x_off or y_off else "")
    return Scene([replace(chart, data=data, note=note, pickable=True), bars])


def plane_through(run: Run, point: np.ndarray) -> Plane:
    shown = np.isin(np.arange(len(point)), run.shown)
    return replace(run.plane, held=np.where(shown, run.plane.held, point))


def column_bars(
    run: Run, breakdown: Breakdown, code: int, values: Sequence[tuple[str, str]], components: bool
) -> Chart:
    """From the top down: the base value, a bar for each column, and the score."""
    names, two_classes = run.data.class_names, run.ensemble.n_classes == 2
    labels, steps = _largest_steps(breakdown, code, values, components)
    labels = [[text.BASE_VALUE()], *labels, [text.THE_SCORE() if names else text.PREDICTION()]]
    ends = np.cumsum([breakdown.base[code], *steps])
    places = np.arange(len(labels))
    if not names:
        up, down = (theme.class_colour(1), text.RAISES()), (theme.class_colour(0), text.LOWERS())
        title, reading = text.PREDICTION(), ""
    elif two_classes:
        up, down = ((theme.class_colour(k), text.TOWARDS(name=names[k])) for k in (1, 0))
        title, reading = text.SCORE(), text.SIGN_NOTE(name=names[1])
    else:
        up = theme.class_colour(code), text.TOWARDS(name=names[code])
        down = theme.MUTED, text.AWAY_FROM(name=names[code])
        title, chance = text.SCORE_OF(name=names[code]), percent(breakdown.probabilities[code])
        reading = text.CLASS_NOTE(name=names[code], probability=chance)
    write_step, write_total = score_formats(run)
    base, total = map(write_total, ends[[0, -1]].round(12))
    written = [base, *map(write_step, steps.round(12)), total]
    traces = [theme.line(ends.repeat(2), places.repeat(2)[1:-1], theme.MUTED, width=1)]
    for (colour, name), own in ((up, steps > 0), (down, steps <= 0)):
        inner = places[1:-1][own]
        hovers = [text.BAR_HOVER(label=" ".join(labels[at]), added=written[at]) for at in inner]
        bars = theme.horizontal_bars(inner, steps[own], colour, name, hovers)
        traces.append(bars | {"base": ends[:-1][own]})
    traces.append(theme.points(ends[[0, -1]], places[[0, -1]], END_MARKER))
    if two_classes:  # with more, 0 decides nothing
        traces.insert(0, theme.line([0, 0], [-len(places), 2 * len(places)], theme.INK, width=1))
    reach = np.append(ends, 0) if two_classes else ends
    room = 0.06 * np.ptp(reach).round(12) or 1.0
    xaxis = theme.axis(title, reach.min() - room, reach.max() + room)
    lines = [[clipped(line, theme.LONGEST_LABEL) for line in label] for label in labels]
    layout = theme.horizontal_layout(xaxis, [max(own, key=len) for own in lines])
    ticks = ["<br>".join(map(theme.literal, own)) for own in lines]
    layout["yaxis"] |= {"ticktext": ticks, "showgrid": True}
    layout["margin"]["r"] = margin = max(NUMBERS_PIXELS, 8 * max(map(len, written)))
    beside = {"xref": "paper", "xanchor": "right", "xshift": margin - 2}
    layout["annotations"] = [annotation(1, at, words, **beside) for at, words in enumerate(written)]
    about_base = text.BASE_NOTE() if names else text.NUMBER_BASE_NOTE()
    note = sentences(text.COMPONENTS_NOTE() if components else about_base, reading)
    heading = text.COMPONENTS_TITLE() if components else text.COLUMNS_TITLE()
    return Chart("columns", heading, traces, layout, note)


def _largest_steps(
    breakdown: Breakdown, code: int, values: Sequence[tuple[str, str]], components: bool
) -> tuple[list[list[str]], np.ndarray]:
    """Each bar's label, on one line or two, and its length. The last may be for all the rest."""
    added, order = breakdown.added[code], breakdown.ranked(code)
    alone = min(int(np.count_nonzero(added.round(12))), MOST_BARS - 1)
    alone += len(order) == alone + 1
    labels, steps = [], added[order[:alone]]
    for name, value in (values[at] for at in order[:alone]):
        whole = text.COLUMN_IS(column=name, value=value)
        fits = len(whole) <= theme.LONGEST_LABEL
        labels.append([whole] if fits else [name, text.COLUMN_EQUALS(value=value)])
    if len(rest := order[alone:]):
        labels.append([(text.OTHER_COMPONENTS if components else text.OTHER_COLUMNS)(len(rest))])
        steps = np.append(steps, added[rest].sum())
    return labels, steps


def waterfall(run: Run, votes: Tally) -> Chart:
    """From the start, a bar for each round, and the total."""
    names, steps, running = run.data.class_names, votes.steps, votes.running
    gradient, (write_step, write_total) = run.settings.gradient, score_formats(run)
    rounds, bases = np.arange(1.0, len(running) + 1), running - steps
    gap = max(0.6, 0.06 * len(running))
    last = len(running) + max(1.0, 0.09 * len(running))  # where the total stands
    origin = 0.0 if names else votes.start  # for a number, 0 decides nothing
    reach = np.array([*running, origin, votes.start if gradient else origin])
    room = 0.14 * np.ptp(reach) or 1.0
    first, end = -gap if gradient else 0.4, last + gap
    traces = [
        theme.line([first, end], [origin] * 2, theme.INK, width=1),
        theme.line([*rounds, last], [*running, votes.total], theme.MUTED, width=1, shape="hv"),
    ]
    for code, rows in ((votes.up, steps > 0), (votes.down, steps < 0)):
        if names:
            name = (text.TOWARDS if gradient else text.VOTES_FOR)(name=names[code])
        else:
            name = text.RAISES() if code == votes.up else text.LOWERS()
        bars = theme.bars(rounds[rows], steps[rows], theme.class_colour(code), name)
        traces.append(bars | {"base": bases[rows]})
    width, moved = max(0.8, 0.04 * len(running)), votes.total - origin
    total = theme.bars([last], [moved], theme.ACCENT, text.TOTAL(), width)
    traces.append(total if names else theme.points([last], [votes.total], END_MARKER))
    labels = [_value_label(last, votes.total, moved, write_total(votes.total))]
    ticks = {t: f"{t:.0f}" for t in rounds.tolist()} | {last: text.TOTAL()}
    if gradient:
        traces.append(theme.line([0, 1], [votes.start] * 2, theme.MUTED, width=1))
        traces.append(theme.points([0], [votes.start], END_MARKER))
        ticks = {0.0: text.START()} | ticks
    xaxis = theme.round_axis(len(running)) | {"range": [first, end]}
    if len(running) <= MOST_LABELLED:
        labels += map(_value_label, rounds, running, steps, map(write_step, steps))
        xaxis |= {"tickmode": "array", "tickvals": [*ticks], "ticktext": [*ticks.values()]}
    height = text.LEAD() if votes.scores.ndim else text.SCORE() if names else text.PREDICTION()
    yaxis = theme.axis(height, reach.min() - room, reach.max() + room)
    layout = theme.layout(xaxis, yaxis, barmode="overlay", annotations=labels)
    if gradient:
        title, note = text.ROUNDS_TITLE(), text.ROUNDS_NOTE(start=write_total(votes.start))
    else:
        title = text.WATERFALL_TITLE()
        note = text.WATERFALL_NOTE(up=names[votes.up], down=names[votes.down])
    note = sentences(note, text.FIRST_AND_SECOND() if votes.scores.ndim else "")
    return Chart("waterfall", title, traces, layout, note)


def _value_label(x: float, y: float, step: float, words: str) -> Spec:
    return annotation(x, y, words, yshift=12 if step >= 0 else -12)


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

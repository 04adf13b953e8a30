"""A regression's errors: predicted against actual, their histogram, and their size by round."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from boostviz.analysis.errors import Errors, regression_errors
from boostviz.analysis.plane import Axis
from boostviz.analysis.suspects import Misses
from boostviz.analysis.weights import rows_to_draw
from boostviz.experiment import Run
from boostviz.explain import diagnose as explain
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart, Scene, Steps, Track
from boostviz.figures.curves import row_set_lines
from boostviz.figures.points import Points
from boostviz.figures.theme import Spec
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text import charts
from boostviz.text import diagnose as text
from boostviz.text.formats import amount, sentences

PREVIEWS = ("typical", "predicted", "residuals")
MOST_MARKED = 1000


def errors_scene(run: Run, rows: str, progress: Progress = no_progress) -> Scene:
    """Measured on the set of rows called `rows`."""
    row_sets = run.row_sets()
    drawn = rows_to_draw(np.zeros(len(row_sets[rows][1]), int))
    errors = {
        name: regression_errors(
            run.ensemble, X, y, drawn if name == rows else drawn[:0], share_of(progress, stage, 3)
        )
        for stage, (name, (X, y)) in enumerate(row_sets.items())
    }
    own, actual = errors[rows], row_sets[rows][1][drawn]
    if rows != "test":
        drawn = np.flatnonzero(run.trained_rows == (rows == "training"))[drawn]
    dots = Points(run.data, drawn, rows == "test").trace(actual, Track.of(own.watched, smooth=True))
    dots["marker"] |= {"color": theme.ROW_SETS[rows], "opacity": 0.6}
    note = sentences(text.DIAGONAL(), maps.sample_note(len(drawn), own.rows))
    shown = [
        _against_actual(text.PREDICTED_TITLE[rows](), [dots], note, actual, own.watched),
        _histogram(own, rows),
        _typical_chart(run, errors),
    ]
    told = Steps(explain.errors(rows, own))
    return Scene(shown, run.rounds, told, text.ERROR_MEASURES(), opens_on=run.best_round)


def misses_scene(run: Run, found: Misses, count: int, row: int) -> Scene:
    """Out-of-fold predictions, with the first `count` rows marked, and `row` ringed."""
    y, predicted = run.data.y, found.predictions[np.argsort(found.rows)]
    suspects = np.union1d(found.rows[: min(count, MOST_MARKED)], [row])
    others = np.setdiff1d(rows_to_draw(run.data.codes), found.rows[:count])
    traces = []
    for rows, colour, size in (others, theme.MUTED, 5), (suspects, theme.ACCENT, 9):
        traces.append(Points(run.data, rows).trace(y[rows], predicted[rows], size))
        traces[-1]["marker"]["color"] = colour
    ring = {"color": theme.INK, "symbol": "circle-open", "size": 15}
    traces += [
        theme.legend_entry(text.SUSPECTS(), color=theme.ACCENT),
        theme.points(y[[row]], predicted[[row]], ring, text.ROW(row=run.data.row_numbers[row])),
    ]
    note = sentences(text.DIAGONAL(), maps.sample_note(len(others) + len(suspects), len(y)))
    chart = _against_actual(text.OUT_OF_FOLD_TITLE(), traces, note, y, predicted)
    return Scene([replace(chart, span=12)])


def _against_actual(title: str, traces: list[Spec], note: str, *values: np.ndarray) -> Chart:
    low, high = min(float(own.min()) for own in values), max(float(own.max()) for own in values)
    room = 0.06 * (high - low) or 1.0
    ends = [low - room, high + room]
    layout = theme.layout(*(_axis(name(), *ends) for name in (text.ACTUAL, text.PREDICTED)))
    diagonal = theme.line(ends, ends, theme.MUTED, width=1, dash="dash")
    return Chart("predicted", title, [diagonal, *traces], layout, note)


def _histogram(errors: Errors, rows: str) -> Chart:
    edges, top = errors.edges, theme.headroom(errors.counts)
    middles, width = (edges[:-1] + edges[1:]) / 2, float(edges[1] - edges[0])
    heights = Track.of(errors.counts, smooth=True)
    traces = [
        theme.bars(middles, heights, theme.tint(theme.ROW_SETS[rows], 0.7), width=0.9 * width),
        theme.line([0, 0], [0, top], theme.MUTED, width=1, dash="dash"),
    ]
    across = _axis(text.RESIDUAL_AXIS(), edges[0] - width, edges[-1] + width)
    layout = theme.layout(across, theme.axis(charts.ROWS_AXIS(), 0, top))
    notes = [
        sentences(text.MEAN_RESIDUAL(mean=amount(mean)), text.IN_END_BARS(far) if far else "")
        for mean, far in zip(errors.mean.tolist(), errors.beyond.tolist(), strict=True)
    ]
    return Chart("residuals", text.RESIDUALS_TITLE(), traces, layout, Steps(notes))


def _typical_chart(run: Run, errors: dict[str, Errors]) -> Chart:
    top = theme.headroom(*(own.rms for own in errors.values()))
    traces = row_set_lines(run, {name: own.rms for name, own in errors.items()}, top)
    layout = theme.layout(theme.round_axis(run.rounds), theme.axis("", 0, top))
    title = text.TYPICAL_TITLE()
    return Chart("typical", title, traces, layout, span=12, height="short", previews=PREVIEWS)


def _axis(title: str, low: float, high: float) -> Spec:
    return maps.feature_axis(Axis(0, title, low, high), every_tick=True)

"""One hard row through the rounds, and the test rows' results with and without the suspects."""

from __future__ import annotations

import numpy as np

from boostviz.analysis.dropping import Comparison
from boostviz.analysis.hardest import RowHistory, row_history
from boostviz.experiment import Run
from boostviz.explain import diagnose as explain
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Scene, Steps
from boostviz.figures.curves import growing_line
from boostviz.figures.theme import Spec
from boostviz.progress import Progress, no_progress
from boostviz.text import diagnose as text
from boostviz.text.formats import number, percent

PREVIEWS = ("weight", "lead")
COLOURS = (theme.MUTED, theme.ROW_SETS["test"])


def row_scene(run: Run, row: int, progress: Progress = no_progress) -> Scene:
    """For a run with rounds. `row` is a position in `data.X`."""
    history = row_history(run.ensemble, run.data, row, progress)
    shown = [_weight_chart(run, history, row), _lead_chart(run, history, row)]
    told = Steps(explain.row_by_round(run, history, row))
    start = text.LEAD_STARTS(amount=number(history.start)) if history.start else ""
    return Scene(shown, run.rounds, told, start, opens_on=run.best_round)


def _weight_chart(run: Run, history: RowHistory, row: int) -> Chart:
    traces = [theme.line([0, run.rounds + 1], [1, 1], theme.MUTED, width=1, dash="dash")]
    for k, weights in history.weights.items():
        name = text.AGAINST_THE_REST(name=run.data.class_names[k]) if run.one_vs_rest else ""
        colour = theme.class_colour(k if run.one_vs_rest else history.own)
        traces += growing_line(weights, run.frames, colour, name)
    axis = theme.axis(text.WEIGHT(), 0, theme.headroom(1, *history.weights.values()))
    layout = theme.layout(theme.round_axis(run.rounds), axis)
    title = text.WEIGHT_TITLE(row=run.data.row_numbers[row])
    notes = Steps(explain.row_weights(run, history, row))
    return Chart("weight", title, traces, layout, notes, height="short", previews=PREVIEWS)


def _lead_chart(run: Run, history: RowHistory, row: int) -> Chart:
    names, rounds = run.data.class_names, np.arange(1, run.rounds + 1, dtype=np.int32)
    gains, lead = history.gains, history.lead
    sides = {history.own: gains > 0, history.other: gains < 0}
    traces = [
        theme.bars(
            rounds[side],
            gains[side],
            theme.class_colour(k),
            text.FOR_CLASS(name=names[k]),
            hatched=k != history.own,
        )
        for k, side in sides.items()
    ]
    traces += growing_line(lead, run.frames, theme.INK, text.SUM())
    above, below = (theme.headroom(sign * gains, sign * lead, 0.1) for sign in (1, -1))
    axis = theme.axis(text.LEAD(), -below, above, zeroline=True, zerolinecolor=theme.MUTED)
    layout = theme.layout(theme.round_axis(run.rounds), axis, barmode="overlay")
    backing = sides[history.own].cumsum().tolist()
    notes = Steps([text.ROUNDS_FOR_LABEL(t, part=part) for t, part in enumerate(backing, 1)])
    title = text.LEAD_TITLE(row=run.data.row_numbers[row])
    return Chart("lead", title, traces, layout, notes, height="short", previews=PREVIEWS)


def dropping_scene(run: Run, comparison: Comparison, dropped: int) -> Scene:
    sides = comparison.before, comparison.after
    names = text.WITH_ALL_ROWS(), text.WITHOUT_SUSPECTS(dropped)
    areas = text.TEST_AUC if run.ensemble.n_classes == 2 else text.MEAN_TEST_AUC
    measures = (("error", text.TEST_ERROR, percent, ".1~%"), ("auc", areas, number, ""))
    shown = []
    for key, measure, spell, ticks in measures:
        series = [getattr(side.metrics, key) for side in sides]
        if series[0] is None:  # test rows of one class have no AUC
            continue
        traces: list[Spec] = []
        for side, values, name, colour in zip(sides, series, names, COLOURS, strict=True):
            rounds, end = np.arange(1, len(values) + 1, dtype=np.int32), [side.frame]
            traces += [
                theme.line(rounds, values, colour, name),
                theme.points(rounds[end], values[end], {"color": colour, "size": 10}),
            ]
        axis = theme.snug_axis(measure(), *series, tickformat=ticks)
        layout = theme.layout(theme.round_axis(max(map(len, series))), axis)
        before, after = (spell(v[side.frame]) for v, side in zip(series, sides, strict=True))
        note = text.BEFORE_AND_AFTER(before=before, after=after)
        shown.append(Chart(f"dropped-{key}", measure(), traces, layout, note))
    return Scene(shown, None, explain.dropping(run, comparison, dropped), text.DROPPING_SUMMARY())

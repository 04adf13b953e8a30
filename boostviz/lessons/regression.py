"""A lesson's pictures of runs that predict a number."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from boostviz.analysis.weights import rows_to_draw
from boostviz.data.dataset import DataError
from boostviz.experiment import Run
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart, Scene
from boostviz.figures.compare.side_by_side import colour, retimed
from boostviz.figures.curves import growing_line
from boostviz.figures.points import Points
from boostviz.figures.regression import regression_scene
from boostviz.lessons.runs import LessonRun
from boostviz.progress import Progress
from boostviz.text import lessons as text
from boostviz.text.charts import TRAINING_ROWS
from boostviz.text.explore import TARGET
from boostviz.text.formats import sentences


def regression_alone(shown: LessonRun, names: tuple[str, ...], progress: Progress) -> Scene:
    if names == ("rows",):
        return Scene([_rows_chart(shown.run)])
    scene = regression_scene(shown.run, progress)
    offered = {chart.key: chart for chart in (_rows_chart(shown.run), *scene.charts)}
    if unknown := [name for name in names if name not in offered]:
        raise DataError(text.REGRESSION_CHARTS(chart=unknown[0]))
    charts = [offered[name] for name in names]
    if shown.run.rounds <= 1:
        return Scene(charts)
    return Scene(charts, scene.rounds, scene.sentence, readouts=scene.readouts)


def regression_together(
    shown: dict[str, LessonRun], names: tuple[str, ...], progress: Progress
) -> Scene:
    """On the timeline of the longest. A shorter run rests on its last round."""
    if "auc" in names:
        raise DataError(text.REGRESSION_CHARTS(chart="auc"))
    rounds, charts = max(one.run.rounds for one in shown.values()), []
    for place, (label, one) in enumerate(shown.items() if "boundary" in names else ()):
        (model,) = regression_alone(one, ("boundary",), progress).charts
        data = retimed(model.data, np.arange(rounds))
        charts.append(replace(model, key=f"map-{place}", title=label, data=data, note=""))
    if charts and len({one.settings.dataset for one in shown.values()}) == 1:
        charts = _on_one_scale(charts)
    if "error" in names:
        charts.append(_error_chart(shown, rounds))
    return Scene(charts, rounds)


def _on_one_scale(charts: list[Chart]) -> list[Chart]:
    """They share the tallest one's upright axis, if it holds them all and means the same."""
    axes = [chart.layout["yaxis"] for chart in charts]
    tallest = max(axes, key=lambda axis: np.ptp(axis["range"]))
    low, high = tallest["range"]
    if all(
        own["title"] == tallest["title"] and low <= own["range"][0] and own["range"][1] <= high
        for own in axes
    ):
        return [replace(chart, layout=chart.layout | {"yaxis": tallest}) for chart in charts]
    return charts


def _rows_chart(run: Run) -> Chart:
    """The targets against the first feature, which give no answer away."""
    points, axis = (
        Points(run.data, rows_to_draw(run.data.codes, run.trained_rows)),
        run.space.axis(0),
    )
    y = run.data.y[points.rows]
    trace = points.trace(axis.place(points.X, points.rows), y, features=[0])
    layout = theme.layout(maps.feature_axis(axis), theme.snug_axis(TARGET(), y))
    sample = maps.sample_note(len(points.rows), int(run.trained_rows.sum()))
    note = sentences(text.HEIGHT_IS_TARGET(), sample)
    return Chart("rows", TRAINING_ROWS(), [trace], layout, note)


def _error_chart(shown: dict[str, LessonRun], rounds: int) -> Chart:
    """Different losses share no scale, so this is the typical error."""
    rows = "test" if all("test" in one.errors for one in shown.values()) else "training"
    sizes = {label: one.errors[rows].rms for label, one in shown.items()}
    traces = [
        trace
        for place, (label, own) in enumerate(sizes.items())
        for trace in growing_line(own, rounds, colour(place), label)
    ]
    up = theme.axis(text.TYPICAL_ERROR(), 0, theme.headroom(*sizes.values()))
    layout, title = theme.layout(theme.round_axis(rounds), up), text.TYPICAL_TITLES[rows]()
    return Chart("error", title, traces, layout, height="short", previews=("error",))

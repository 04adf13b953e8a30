"""AdaBoost and the baselines, finished: a picture each, a scoreboard, and curves by round."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from boostviz.comparison import BaselineComparison, ComparedModel
from boostviz.explain.compare import explain_baselines, final_standing
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Scene
from boostviz.figures.compare.side_by_side import auc_axis, colour, model_charts, shared_notes
from boostviz.figures.theme import Spec
from boostviz.text import compare as text
from boostviz.text.formats import duration, number, percent, sentences

NAME_MARGIN = 140  # pixels for the scoreboard's names


def baselines_scene(comparison: BaselineComparison) -> Scene:
    names = [text.MODELS[name]() for name in comparison.models]
    models = list(comparison.models.values())
    finished = [np.array([model.last]) for model in models]
    pictures = model_charts(dict(zip(names, models, strict=True)), 3, finished)
    shown = [
        replace(chart, note=final_standing(name, model))
        for chart, (name, model) in zip(pictures, comparison.models.items(), strict=True)
    ]
    shown += _scoreboard(names, models) + _curves(names, models)
    stopped = text.RIVALS_NOT_STOPPED() if models[0].run.settings.early_stopping else ""
    summary = sentences(stopped, shared_notes(models))
    return Scene(shown, None, explain_baselines(comparison), summary)


def _scoreboard(names: list[str], models: list[ComparedModel]) -> list[Chart]:
    rows = models[0].judged_on
    errors = [float(m.judged.error[m.last]) for m in models]
    areas = [float(auc[m.last]) for m in models if (auc := m.judged.auc) is not None]
    seconds = [m.seconds or 0.0 for m in models]
    boards = [
        ("score-error", text.ERROR_TITLES[rows], text.SHORTER_IS_BETTER, errors, percent, ".1~%"),
        ("score-auc", text.AUC_TITLES[rows], text.LONGER_IS_BETTER, areas, number, ""),
        ("score-time", text.FIT_TIME_TITLE, text.FIT_TIME_NOTE, seconds, duration, ""),
    ]
    return [
        Chart(key, title(), *_bars(names, values, spell, ticks), note(), span=4 if areas else 6)
        for key, title, note, values, spell, ticks in boards
        if values
    ]


def _bars(
    names: list[str], values: list[float], spell: Callable[[float], str], ticks: str
) -> tuple[list[Spec], Spec]:
    places = list(range(len(names)))
    bars = theme.bars(values, places, "", width=0.65) | {"orientation": "h"}
    traces = [
        bars | {"x": [values[i]], "y": [i], "marker": {"color": colour(i)}, "opacity": 0.85}
        for i in places
    ]
    labels = [
        {"x": v, "y": i, "text": theme.literal(spell(v)), "xanchor": "left", "showarrow": False}
        for i, v in enumerate(values)
    ]
    across = theme.axis("", 0, 1.2 * theme.headroom(values), tickformat=ticks, nticks=5)
    up = theme.axis("", len(names) - 0.5, -0.5, tickvals=places, ticktext=names, showgrid=False)
    margin = {"l": NAME_MARGIN, "r": 10, "t": 2, "b": 22}
    return traces, theme.layout(across, up, annotations=labels, margin=margin, barmode="overlay")


def _curves(names: list[str], models: list[ComparedModel]) -> list[Chart]:
    """By round, with a single tree as a level line and the first model's line the widest."""
    rounds, rows = max(model.rounds for model in models), models[0].judged_on

    def chart(key: str, title: str, series: list[np.ndarray], up: Spec) -> Chart:
        traces = []
        for place, (name, values) in enumerate(zip(names, series, strict=True)):
            if len(values) == 1:
                x, y, dash = np.array([0.5, max(rounds, 1) + 0.5]), values.repeat(2), "dash"
            else:
                x, y, dash = np.arange(1, len(values) + 1), values, "solid"
            width = 1.5 if place else 2.5
            traces.append(theme.line(x, y, colour(place), name, dash=dash, width=width))
        layout = theme.layout(theme.round_axis(rounds), up)
        return Chart(key, text.BY_ROUND(title=title), traces, layout)

    training, judged = [m.results.train.error for m in models], [m.judged.error for m in models]
    up = theme.error_axis(theme.headroom(*training, *judged))
    shown = [chart("training-error", text.ERROR_TITLES["training"](), training, up)]
    if rows == "test":
        shown.append(chart("error", text.ERROR_TITLES[rows](), judged, up))
    if areas := [auc for m in models if (auc := m.judged.auc) is not None]:
        shown.append(chart("auc", text.AUC_TITLES[rows](), areas, auc_axis(models)))
    return [replace(chart, span=12 // len(shown)) for chart in shown]

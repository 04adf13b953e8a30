"""Several models on one timeline: a map each, and shared error and AUC curves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from textwrap import shorten
from typing import Any

import numpy as np

from boostviz.analysis.weights import WeightHistory
from boostviz.comparison import Bagged, ComparedModel
from boostviz.explain.compare import explain_bagging, standings_among
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart, Scene, Steps, Track
from boostviz.figures.curves import growing_line
from boostviz.figures.pictures import boundary_chart, stump_chart
from boostviz.figures.theme import Spec
from boostviz.text import charts
from boostviz.text import compare as text
from boostviz.text.formats import sentences

# The first two class colours are left to the maps.
COLOURS = (theme.INK, theme.ACCENT, *theme.CLASS_COLOURS[2:])
MOST_ACROSS = 4
LEGEND_LETTERS = 60  # for all the names together
UNDRAWN = 0.05  # the weight that shows a row left out of a draw as a speck


def side_by_side(models: Mapping[str, ComparedModel]) -> Scene:
    """Named models on the timeline of the longest. A shorter one rests on its last round."""
    rounds = max(model.rounds for model in models.values())
    frames, span = np.arange(max(rounds, 1)), 12 // min(len(models), MOST_ACROSS)
    shown = [
        model_map(model, name, place, span, frames)
        for place, (name, model) in enumerate(models.items())
    ]
    shown += _curves(models, rounds)
    return Scene(shown, rounds, summary=map_notes(list(models.values())), opens_on=rounds)


def bagging_scene(ours: ComparedModel, bagged: Bagged) -> Scene:
    """Weights that follow the mistakes, beside draws that follow chance."""
    run, theirs, draws = ours.run, bagged.model, bagged.draws
    frames = np.arange(theirs.rounds)

    def learners(key: str, chart: Chart, title: str, note: str | Steps) -> Chart:
        data, layout, note = retimed([chart.data, chart.layout, note], frames)
        return Chart(key, title, data, layout, note, span=3)

    followed = run.data.class_names[run.focus]
    reweights = text.REWEIGHTS_FOR(name=followed) if run.one_vs_rest else text.REWEIGHTS()
    counts = WeightHistory(draws.counts.clip(UNDRAWN), draws.missed, draws.missed.sum(axis=1))
    resampled = stump_chart(theirs.run, replace(theirs.results, weights=counts))
    shown = [
        learners(
            "boosting-learner", stump_chart(run, ours.results), reweights, maps.weight_caption(run)
        ),
        model_map(ours, text.BOOSTING_SO_FAR(), 0, 3, frames),
        learners("bagging-learner", resampled, text.RESAMPLES(), text.AREA_IS_DRAWS()),
        model_map(theirs, text.BAGGING_SO_FAR(), 1, 3, frames),
        *_curves({text.BOOSTING(): ours, text.MODELS["bagging"](): theirs}, theirs.rounds),
    ]
    told = Steps(explain_bagging(ours, bagged))
    return Scene(shown, theirs.rounds, told, map_notes([ours, theirs]))


def colour(place: int) -> str:
    return COLOURS[place % len(COLOURS)]


def model_map(model: ComparedModel, name: str, place: int, span: int, frames: np.ndarray) -> Chart:
    """Its regions, error and AUC at each of `frames`."""
    chart = boundary_chart(model.run, model.results, model.regions)
    # A switch acts on every map, so one of them is enough.
    switches = {k: label for k, label in chart.switches.items() if k == "test" and not place}
    return replace(
        chart,
        key=f"map-{place + 1}",
        title=name,
        data=retimed(chart.data, frames),
        note=retimed(Steps(standings_among(model, frames.max() + 1)), frames),
        span=span,
        switches=switches,
    )


def map_notes(models: Sequence[ComparedModel]) -> str:
    """The notes that hold for all these maps."""
    first, rounding = models[0], max(model.regions.rounding for model in models)
    return sentences(
        text.AUC_ROWS[first.judged_on]() if first.judged.roc else "",
        maps.slice_note(first.run.plane),
        charts.RINGS_USE_ALL_FEATURES() if first.run.plane.hidden else "",
        maps.sample_note(len(first.results.drawn), first.results.train.rows),
        charts.EDGES_ROUNDED(share=rounding) if rounding else "",
    )


def auc_axis(models: Sequence[ComparedModel]) -> Spec:
    lowest = min(float(auc.min()) for m in models if (auc := m.judged.auc) is not None)
    room = 0.06 * (1 - lowest) or 0.01
    title = text.AUC if models[0].run.ensemble.n_classes == 2 else text.MEAN_AUC
    return theme.axis(title(), lowest - room, 1 + room)


def _curves(models: Mapping[str, ComparedModel], rounds: int) -> list[Chart]:
    """Error and AUC by round, on the test rows where there are any."""
    frames, errors, areas = max(rounds, 1), [], []
    for place, (name, model) in enumerate(models.items()):
        label = _legend_name(name, max(LEGEND_LETTERS // len(models), 15))
        if model.results.test:
            training = model.results.train.error
            errors += growing_line(training, frames, colour(place), "", dash="dot")[:2]
        errors += growing_line(model.judged.error, frames, colour(place), label)
        if (auc := model.judged.auc) is not None:
            areas += growing_line(auc, frames, colour(place), label)

    def chart(key: str, title: str, traces: list[Spec], up: Spec, note: str = "") -> Chart:
        layout = theme.layout(theme.round_axis(rounds), up)
        return Chart(key, title, traces, layout, note, height="short", previews=("error", "auc"))

    every = list(models.values())
    rows = every[0].judged_on
    top = theme.headroom(*(r.error for m in every for r in (m.judged, m.results.train)))
    note = charts.TRAINING_IS_DOTTED() if rows == "test" else ""
    shown = [chart("error", text.ERROR_TITLES[rows](), errors, theme.error_axis(top), note)]
    if areas:
        shown.append(chart("auc", text.AUC_TITLES[rows](), areas, auc_axis(every)))
    return shown


def _legend_name(name: str, letters: int) -> str:
    """The map's title or, where that is too long, its part before a colon."""
    return name if len(name) <= letters else shorten(name.split(":")[0], letters, placeholder="…")


def retimed(value: Any, frames: np.ndarray) -> Any:
    """Part of a chart, on a timeline that shows its `frames`, or its last once they run out."""
    if isinstance(value, Track):
        own = np.minimum(frames, len(value.starts) - 1)
        starts, stops = value.starts[own], value.stops[own]
        first = starts.min()
        shown = value.values[first : stops.max()]
        return replace(value, values=shown, starts=starts - first, stops=stops - first)
    if isinstance(value, Steps):
        index = np.arange(len(value.values)) if value.index is None else value.index
        return Steps(value.values, index[np.minimum(frames, len(index) - 1)])
    if isinstance(value, dict):
        return {key: retimed(item, frames) for key, item in value.items()}
    return [retimed(item, frames) for item in value] if isinstance(value, list) else value

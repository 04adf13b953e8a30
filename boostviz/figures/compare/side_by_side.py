"""Several models on one timeline: a map or lanes for each, and shared error and AUC curves."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from textwrap import shorten
from typing import Any

import numpy as np

from boostviz.analysis.metrics import StagedMetrics
from boostviz.analysis.weights import WeightHistory
from boostviz.comparison import OURS, Bagged, ComparedModel, RegressionFit, Rivals
from boostviz.experiment import Run
from boostviz.explain.compare import (
    captions_among,
    error_caption,
    explain_bagging,
    regression_captions,
)
from boostviz.figures import lanes, maps, theme
from boostviz.figures.chart import Chart, Scene, Steps, Track
from boostviz.figures.curves import growing_line
from boostviz.figures.learner import Picture, learner_picture
from boostviz.figures.pictures import boundary_chart, stump_chart
from boostviz.figures.points import Points, when_asked
from boostviz.figures.regression import regression_scene
from boostviz.figures.theme import Spec
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text import charts
from boostviz.text import compare as text
from boostviz.text.formats import sentences, significant

# The first two class colours are left to the maps.
COLOURS = (theme.INK, theme.ACCENT, *theme.CLASS_COLOURS[2:])
MOST_ACROSS = 4
LEGEND_LETTERS = 60  # for all the names together
UNSTRETCHED = 1000.0  # a unit so far past the largest score that the whole axis is even
TICK_GAP = 1.3  # of half the axis, in a chart one column wide
UNDRAWN = 0.05  # the weight that shows a row left out of a draw as a speck


def side_by_side(models: Mapping[str, ComparedModel]) -> Scene:
    """Named models on the timeline of the longest. A shorter one rests on its last round."""
    rounds = max(model.rounds for model in models.values())
    frames, span = np.arange(max(rounds, 1)), 12 // min(len(models), MOST_ACROSS)
    shown = model_charts(models, span, [frames] * len(models)) + _curves(models, rounds)
    return Scene(shown, rounds, summary=shared_notes(list(models.values())), opens_on=rounds)


def regressions_side_by_side(
    run: Run, fits: Mapping[str, RegressionFit], progress: Progress = no_progress
) -> Scene:
    """The same in regression: each fit as Explore draws it on that run's rows, and its error."""
    rounds = max(fit.ensemble.n_rounds for fit in fits.values())
    rows, span = "test" if len(run.data.X_test) else "training", 12 // min(len(fits), MOST_ACROSS)
    shown, curves, notes = [], [], []
    for place, (name, fit) in enumerate(fits.items()):
        own = replace(run, settings=fit.settings, ensemble=fit.ensemble)
        scene = regression_scene(own, share_of(progress, place, len(fits)))
        chart = next(chart for chart in scene.charts if chart.key == "boundary")
        captions = Steps(regression_captions(fit, rounds))
        data, note = retimed([chart.data, captions], np.arange(rounds))
        shown.append(Chart(f"map-{place + 1}", name, data, chart.layout, note, span))
        notes.append(str(chart.note))
        if rows == "test":
            training = fit.errors["training"].rms
            curves += growing_line(training, rounds, colour(place), "", dash="dot")[:2]
        label = _legend_name(name, max(2 * LEGEND_LETTERS // len(fits), 15))
        curves += growing_line(fit.errors[rows].rms, rounds, colour(place), label)
    _share_ranges([chart.layout for chart in shown])
    top = theme.headroom(*(own.rms for fit in fits.values() for own in fit.errors.values()))
    layout = theme.layout(theme.round_axis(rounds), theme.axis(text.RMS(), 0, top))
    title, note = text.RMS_TITLES[rows](), charts.TRAINING_IS_DOTTED() if rows == "test" else ""
    shown.append(
        Chart("error", title, curves, layout, note, 12, height="short", previews=("error",))
    )
    return Scene(shown, rounds, summary=sentences(notes[0], text.RMS_MEANS()), opens_on=rounds)


def _share_ranges(layouts: Sequence[Spec]) -> None:
    """Give every layout axes that span them all, with the ticks of the longest."""
    for name in "xaxis", "yaxis":
        ends = np.array([layout[name]["range"] for layout in layouts])
        longest = layouts[int(np.ptp(ends, axis=1).argmax())][name]
        for layout in layouts:
            layout[name] = longest | {"range": [float(ends.min()), float(ends.max())]}


def rivals_scene(ours: ComparedModel, rivals: Rivals, progress: Progress = no_progress) -> Scene:
    """The finished models' maps. The commonest class has none: it would be all one colour."""
    mapped = {name: model for name, model in rivals.models.items() if name != "commonest"}
    models = {text.MODELS[OURS](): ours}
    for stage, (name, model) in enumerate(mapped.items()):
        models[text.MODELS[name]()] = ours.beside(model, share_of(progress, stage, len(mapped)))
    shown = model_charts(models, 4, [np.array([model.last]) for model in models.values()])
    notes = (error_caption(model, model.last) for model in models.values())
    shown = [replace(chart, note=note) for chart, note in zip(shown, notes, strict=True)]
    return Scene(shown, None, summary=shared_notes(list(models.values())))


def bagging_scene(ours: ComparedModel, bagged: Bagged) -> Scene:
    """Weights that follow the mistakes, beside draws that follow chance."""
    run, theirs = ours.run, bagged.model
    frames, followed = np.arange(theirs.rounds), run.data.class_names[run.focus]
    title = text.REWEIGHTS_FOR(name=followed) if run.one_vs_rest else text.REWEIGHTS()
    chart = stump_chart(run, ours.results)
    data, layout, note = retimed([chart.data, chart.layout, chart.note], frames)
    reweighted = Chart("boosting-learner", title, data, layout, note, span=3, ticked=run.wide)
    resampled = _draws_chart(bagged)
    if run.wide and run.settings.depth == 1:  # a tree's branches are placed by its own axis
        _share_heights([layout, resampled.layout], frames)
    so_far = {text.BOOSTING_SO_FAR(): ours, text.BAGGING_SO_FAR(): theirs}
    boosting, bagging = model_charts(so_far, 3, [frames] * 2)
    curves = _curves({text.BOOSTING(): ours, text.MODELS["bagging"](): theirs}, theirs.rounds)
    shown = [reweighted, boosting, resampled, bagging, *curves]
    told = Steps(explain_bagging(ours, bagged))
    return Scene(shown, theirs.rounds, told, shared_notes([ours, theirs]))


def _share_heights(layouts: Sequence[Spec], frames: np.ndarray) -> None:
    """Give stumps' bars one scale in the frames where they lie along the same feature."""
    ups = [[layout["yaxis"].at(frame) for layout in layouts] for frame in frames]
    for frame, pair in zip(frames, ups, strict=True):
        if layouts[0]["xaxis"].at(frame) == layouts[1]["xaxis"].at(frame):
            pair[:] = [max(pair, key=lambda axis: axis["range"][1])] * 2
    for layout, own in zip(layouts, zip(*ups, strict=True), strict=True):
        layout["yaxis"] = Steps(own)


def _draws_chart(bagged: Bagged) -> Chart:
    run, results, draws = bagged.model.run, bagged.model.results, bagged.draws
    if run.wide:
        points, note = Points(run.data, results.drawn), text.WEIGHT_IS_DRAWS()
        data, layout = learner_picture(run, draws.trees, draws.bars, points, run.frames)
    else:
        counts = WeightHistory(draws.counts.clip(UNDRAWN), draws.missed, draws.missed.sum(axis=1))
        chart = stump_chart(run, replace(results, weights=counts))
        data, layout, note = chart.data, chart.layout, text.AREA_IS_DRAWS()
    return Chart("bagging-learner", text.RESAMPLES(), data, layout, note, span=3, ticked=run.wide)


def colour(place: int) -> str:
    return COLOURS[place % len(COLOURS)]


def model_charts(
    models: Mapping[str, ComparedModel], span: int, timelines: Sequence[np.ndarray]
) -> list[Chart]:
    """Each model's regions or lanes, with its error and AUC, at the frames of its timeline."""
    shown: list[Chart] = []
    for (name, model), frames in zip(models.items(), timelines, strict=True):
        if model.regions:
            chart = boundary_chart(model.run, model.results, model.regions)
            data, layout = chart.data, chart.layout
        else:
            data, layout = _lanes(model, [m for m in models.values() if not m.regions], span)
        key, note = f"map-{len(shown) + 1}", Steps(captions_among(model, frames.max() + 1))
        # A switch acts on every picture, so one of them is enough.
        switches = {"test": charts.TEST_SWITCH()} if model.results.test and not shown else {}
        data, note = retimed([data, note], frames)
        shown.append(Chart(key, name, data, layout, note, span, switches=switches))
    return shown


def _lanes(model: ComparedModel, peers: Sequence[ComparedModel], span: int) -> Picture:
    """On the axis of all its peers. Beside a baseline, a lead is a share of the most possible."""
    data, results, classes = model.run.data, model.results, model.run.ensemble.n_classes
    if any(peer.is_baseline for peer in peers):
        axis = lanes.ScoreAxis(UNSTRETCHED, 1.0, classes == 2)
        units = model.largest_leads[:, None].astype(np.float32)
        title = text.SCALED_SCORE() if classes == 2 else text.SCALED_MARGIN()
        ticks = {share * axis.steps: significant(share, 1) for share in (-1, -0.5, 0, 0.5, 1)}
        named = {"tickvals": list(ticks), "ticktext": list(ticks.values())}
        across = theme.axis(title, -axis.end, axis.end, showgrid=False, **named)
    else:
        axis, units = _shared_axis(peers, classes == 2), np.ones(1, np.float32)
        title = charts.STRETCHED(name=charts.SCORE() if classes == 2 else charts.MARGIN())
        across = axis.spec(title, gap=TICK_GAP / span)
    training = Points(data, results.drawn)

    def placed(points: Points, metrics: StagedMetrics) -> Spec:
        x = axis.place(metrics.watched_lead / units, metrics.watched_wrong, points.codes)
        y = lanes.lane_heights(points)
        return points.trace(Track.of(x, smooth=True), y, training.size, metrics.watched_wrong)

    traces = [*lanes.lane_backdrop(axis, classes), placed(training, results.train)]
    traces.append(training.legend()[-1])
    if results.test:
        traces += when_asked(placed(Points(data, results.drawn_test, test=True), results.test))
    return traces, lanes.lane_layout(axis, data.class_names) | {"xaxis": across}


def _shared_axis(models: Sequence[ComparedModel], two_classes: bool) -> lanes.ScoreAxis:
    """As long as the largest scores need, and stretched as much as the smallest do."""
    leads = [model.results.train.watched_lead for model in models]
    axes = [lanes.ScoreAxis.of(own, two_classes) for own in leads]
    unit, largest = min(axis.unit for axis in axes), max(axis.largest for axis in axes)
    lowest = np.arcsinh(min(float(own.min()) for own in leads) / unit) / np.arcsinh(largest / unit)
    return replace(axes[0], unit=unit, largest=largest, least=min(lowest, axes[0].least))


def shared_notes(models: Sequence[ComparedModel]) -> str:
    """The notes that hold for all these models' pictures."""
    first, mapped = models[0], [model for model in models if model.regions]
    rounding = max((model.regions.rounding for model in models if model.regions), default=0)
    slices = [maps.slice_note(model.run.plane) for model in mapped if model.run.plane.hidden]
    how = charts.SCORE_LANES if first.run.ensemble.n_classes == 2 else charts.MARGIN_LANES
    scale = text.SHADES_DIFFER if mapped else text.SCORES_SCALED
    return sentences(
        how() if len(mapped) < len(models) else "",
        scale() if any(model.is_baseline for model in models) else "",
        text.AUC_ROWS[first.judged_on]() if first.judged.roc else "",
        sentences(slices[0], charts.RINGS_USE_ALL_FEATURES()) if slices else "",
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

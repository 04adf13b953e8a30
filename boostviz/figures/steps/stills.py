"""The shared pictures, held still: one learner under any weights, and the ensemble at one round."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from boostviz.analysis.ledger import DrawnRows
from boostviz.analysis.metrics import leads
from boostviz.analysis.plane import split_features
from boostviz.analysis.regions import Regions
from boostviz.analysis.split_weights import Weigher
from boostviz.core import Tree
from boostviz.experiment import Run
from boostviz.figures import lanes, maps
from boostviz.figures.chart import Chart, Steps, Track
from boostviz.figures.learner import learner_picture
from boostviz.figures.pictures import features_for
from boostviz.figures.points import Points, bubble_sizes
from boostviz.figures.regression import regression_scene
from boostviz.progress import Progress, no_progress
from boostviz.text import Message, charts
from boostviz.text import steps as text
from boostviz.text.formats import number, sentences


def learner_chart(
    run: Run,
    drawn: DrawnRows,
    tree: Tree,
    weights: Sequence[np.ndarray],
    title: str,
    area: Message = charts.AREA_IS_WEIGHT,
) -> Chart:
    """A learner under `weights[0]`, on a scale that also suits the others. Each has an entry for
    every line of a ledger."""
    history, points = run.history, Points(run.data, drawn.rows)
    every = np.zeros((len(weights), len(history.y)))
    every[:, history.start > 0] = weights
    wrong = tree.predict(history.X) != history.y
    if run.wide:
        weigher = Weigher(run.space, history.y, history.n_classes, history.start)
        weigh = weigher.along_feature if run.settings.depth == 1 else weigher.in_leaves
        bars = [weigh(tree, own) for own in every]  # a still scene shows the first frame
        traces, layout = learner_picture(run, [tree] * len(bars), bars, points, len(bars))
        note = text.HATCHED_SUM(error=number(every[0] @ wrong))
        return Chart("learner", title, traces, layout, note, ticked=True)
    plane = run.space.plane(*features_for(tree, run.shown))
    scale = history.start[drawn.rows], np.full(len(drawn.rows), drawn.heaviest)
    sizes, step = bubble_sizes(np.vstack([*scale, every[:, drawn.rows]]))
    bubbles = maps.map_points(plane, points, sizes[len(scale)] * step, wrong[drawn.rows])
    traces = [*maps.learner_regions(run, [tree], [plane], 1), bubbles, *points.legend()]
    sliced = maps.slice_note(plane) if len(split_features(tree)) > 2 else ""
    note = sentences(area(), sliced, _sample_note(run, drawn))
    return Chart("learner", title, traces, maps.map_layout(plane), note)


def ensemble_map(run: Run, drawn: DrawnRows, t: int, regions: Regions) -> Chart:
    plane, points = run.plane, Points(run.data, drawn.rows)
    wrong = run.ensemble.predict(points.X[drawn.rows], t) != points.codes
    now = replace(regions, cells=regions.cells[max(t - 1, 0)][None])
    shaded = maps.region_trace(now, run.ensemble.n_classes)
    traces = [shaded, maps.map_points(plane, points, wrong=wrong), *points.legend()]
    rings = charts.RINGS_USE_ALL_FEATURES() if plane.hidden else ""
    note = sentences(maps.slice_note(plane), rings, _sample_note(run, drawn))
    layout = maps.map_layout(plane)
    return Chart("map", text.ENSEMBLE_TITLE(t), traces, layout, note or maps.region_caption())


def ensemble_lanes(
    run: Run, drawn: DrawnRows, rounds: Sequence[int], reach: float = 0.0
) -> tuple[list[Chart], lanes.ScoreAxis]:
    """The lanes after each of these rounds, and their one axis, which also reaches that score."""
    ensemble, points = run.ensemble, Points(run.data, drawn.rows)
    scores = np.stack([ensemble.scores(points.X[drawn.rows], t) for t in rounds])
    lead, wrong = leads(scores, points.codes), ensemble.decide(scores) != points.codes
    two_classes = ensemble.n_classes == 2
    axis = lanes.ScoreAxis.of(np.vstack([lead[::-1], np.full(len(drawn.rows), reach)]), two_classes)
    how = charts.SCORE_LANES() if two_classes else charts.MARGIN_LANES()
    note, shown = sentences(how, _sample_note(run, drawn)), []
    for t, x, own in zip(rounds, axis.place(lead, wrong, points.codes), wrong, strict=True):
        rows = points.trace(x, lanes.lane_heights(points), wrong=own)
        traces = [*lanes.lane_backdrop(axis, ensemble.n_classes), rows, points.legend()[-1]]
        layout = lanes.lane_layout(axis, run.data.class_names)
        shown.append(Chart("lanes", text.ENSEMBLE_TITLE(t), traces, layout, note))
    return shown, axis


@dataclass(frozen=True, eq=False)
class RegressionPicture:
    """Explore's picture of a regression's model, of which any one round can be taken."""

    chart: Chart

    @classmethod
    def of(cls, run: Run, progress: Progress = no_progress) -> RegressionPicture:
        return cls(next(c for c in regression_scene(run, progress).charts if c.key == "boundary"))

    def after(self, t: int) -> Chart:
        data, layout = _held([self.chart.data, self.chart.layout], t - 1)
        return replace(
            self.chart, key="map", title=text.ENSEMBLE_TITLE(t), data=data, layout=layout
        )

    @property
    def nbytes(self) -> int:
        values = (value for trace in self.chart.data for value in trace.values())
        return sum(value.values.nbytes for value in values if isinstance(value, Track))


def _held(value: Any, frame: int) -> Any:
    """With that frame alone."""
    if isinstance(value, Track):
        own = value.values[value.starts[frame] : value.stops[frame]]
        return Track.ragged(own, np.array([len(own)]), scale=value.scale, columns=value.columns)
    if isinstance(value, dict):
        return {key: _held(item, frame) for key, item in value.items()}
    if isinstance(value, list):
        return [_held(item, frame) for item in value]
    return value.at(frame) if isinstance(value, Steps) else value


def _sample_note(run: Run, drawn: DrawnRows) -> str:
    return maps.sample_note(len(drawn.rows), int(run.trained_rows.sum()))

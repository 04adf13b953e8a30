"""A run's scenes with no individual row in them, for a report that may be passed on."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from boostviz.analysis.influence import Categories, Influences
from boostviz.analysis.plane import PADDING, Axis, Space, Tail
from boostviz.experiment import Run
from boostviz.figures import maps
from boostviz.figures.chart import Chart, Scene
from boostviz.figures.theme import Spec
from boostviz.text import charts, diagnose
from boostviz.text import report as text

FEWEST_ROWS = 5  # a category with fewer is not named, since its name may be a person's


class _RoundedSpace(Space):
    """Its axes end on round numbers, from which the extreme rows' values cannot be worked out."""

    def axis(self, feature: int) -> Axis:
        axis = super().axis(feature)
        if axis.pair:
            rows = min(np.count_nonzero(self.data.X[:, feature] == value) for value in axis.pair)
            if axis.is_category or rows >= FEWEST_ROWS:
                return axis
            low, high = axis.pair  # its ticks would name the rare value
            pad = PADDING * high - PADDING * low
            axis = replace(axis, low=low - pad, high=high + pad, pair=None)
        middle = axis.low / 2 + axis.high / 2
        tails = tuple(
            Tail(_beyond(start, middle), _beyond(end, start), _beyond(unit, 0))
            for start, end, unit in axis.tails
        )
        low, high = replace(axis, tails=tails).position(np.array(axis.extent)).tolist()
        return replace(axis, low=_beyond(low, high), high=_beyond(high, low), tails=tails)


def _beyond(end: float, start: float) -> float:
    """`end`, rounded away from `start` by at most a tenth of the distance between them."""
    step = 10.0 ** math.floor(math.log10(abs(end / 10 - start / 10) or 1))
    rounded = (math.ceil if end > start else math.floor)(end / step) * step
    return rounded if math.isfinite(rounded) else end


class _AggregateRun(Run):
    @cached_property
    def space(self) -> Space:
        return _RoundedSpace(self.data)


def aggregate_run(run: Run) -> Run:
    """The same model, with rare categories unnamed. It is never sliced: a slice follows a row."""
    data, names, categories = run.data, list(run.data.feature_names), {}
    for feature, name in enumerate(data.feature_names):
        if name in (data.categories or {}):
            column, category = (data.categories or {})[name]
            if np.count_nonzero(data.X[:, feature] == 1) < FEWEST_ROWS:
                category = text.RARE_CATEGORY(n=feature + 1)
                names[feature] = text.IS_CATEGORY(column=column, category=category)
            categories[names[feature]] = column, category
    data = replace(data, feature_names=tuple(names), categories=categories)
    return _AggregateRun(data, run.settings, run.ensemble, run.shown, run.focus)


def without_rare_categories(found: Influences) -> Influences:
    columns = []
    for column in found.columns:
        if isinstance(shape := column.shape, Categories):
            names = [
                name if rows >= FEWEST_ROWS or name == diagnose.MISSING() else text.RARE()
                for name, rows in zip(shape.names, shape.rows, strict=True)
            ]
            column = replace(column, shape=replace(shape, names=names))
        columns.append(column)
    return replace(found, columns=columns)


def aggregate_features(scene: Scene) -> Scene:
    """The Features scene of an `aggregate_run`, without its dots, or charts of nothing else."""
    shown = [
        replace(
            chart,
            data=[trace for trace in chart.data if not _is_dots(trace)],
            note=str(chart.note).replace(diagnose.RUG(), "").strip(),
        )
        for chart in scene.charts
        if not all(map(_is_dots, chart.data))
    ]
    if "shape" not in [chart.key for chart in shown]:
        shown[0] = replace(shown[0], span=12)
    return replace(scene, charts=shown)


def aggregate_player(run: Run, scene: Scene) -> Scene:
    """The Explore scene of an `aggregate_run`: its regions or bars, and its curves."""
    shown = {chart.key: chart for chart in scene.charts}
    if not run.data.classes:  # residuals are rows, and so is predicted against actual
        kept = [_model_alone(run, shown["boundary"])] if run.ensemble.n_features <= 2 else []
        kept += [replace(shown[key], span=6 // (1 + len(kept))) for key in ("alpha", "error")]
        return replace(scene, charts=kept, sum=None, trails=[])
    learner, ensemble = (_without_points(shown[key]) for key in ("stump", "boundary"))
    if run.wide:  # lanes are nothing but rows, so ROC takes their place
        del shown["boundary"]
        shown |= {"stump": learner, "roc": replace(shown["roc"], span=6)}
        return replace(scene, charts=list(shown.values()), sum=None, trails=[])
    shown["stump"] = replace(learner, note=text.LEARNER_REGIONS())
    shown["boundary"] = replace(
        ensemble, note=maps.region_caption(), switches={"hard": charts.SOLID_SWITCH()}
    )
    return replace(scene, charts=list(shown.values()), trails=[])


def _model_alone(run: Run, chart: Chart) -> Chart:
    """A regression's surface, or its curve on an axis whose ends give no row's target away."""
    chart = replace(_without_points(chart), note=text.REGRESSION_MODEL())
    if run.ensemble.n_features == 2:
        return chart
    low, high = chart.layout["yaxis"]["range"]
    up = chart.layout["yaxis"] | {"range": [_beyond(low, high), _beyond(high, low)]}
    return replace(chart, layout=chart.layout | {"yaxis": up})


def _without_points(chart: Chart) -> Chart:
    """Of the traces of dots, only the legend's entries for classes stay."""
    marks = charts.WRONG(), charts.TEST_LEGEND()
    kept = [
        trace
        for trace in chart.data
        if not _is_dots(trace) or (trace.get("showlegend") and trace["name"] not in marks)
    ]
    return replace(chart, data=kept)


def _is_dots(trace: Spec) -> bool:
    return "markers" in trace.get("mode", "")

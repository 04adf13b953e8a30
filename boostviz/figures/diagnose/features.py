"""How much each column matters, and what it adds to the score."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from boostviz.analysis.influence import (
    Categories,
    Influence,
    Influences,
    Scatter,
    StepFunction,
    mean_levels,
)
from boostviz.analysis.plane import Axis
from boostviz.experiment import Run
from boostviz.explain import diagnose as explain
from boostviz.explain.rules import feature_value
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart, Scene
from boostviz.figures.theme import Spec, horizontal_bars, horizontal_layout
from boostviz.text import diagnose as text
from boostviz.text.formats import number, percent, sentences, significant

MOST_BARS = 16
MOST_CATEGORIES = {"tall": 16, "short": 6}
RUG = np.linspace(0, 1, 41)


def features_scene(run: Run, found: Influences, chosen: int, code: int, others: list[int]) -> Scene:
    """The column at `chosen` is drawn large and `others` small, as they add to class `code`.

    `code` counts only beyond two classes.
    """
    code = code if run.ensemble.n_classes > 2 else 1
    shown = [_importance_chart(run, found, chosen)]
    if found.columns[chosen].shape:  # another library's learners have none
        shapes = _Shapes(run, found, code)
        shown.append(shapes.chart("shape", found.columns[chosen], large=True))
        shown += [shapes.chart(f"shape-{i}", found.columns[at]) for i, at in enumerate(others)]
    return Scene(shown, None, explain.importance(run, found), explain.score_parts(run, found, code))


def _importance_chart(run: Run, found: Influences, chosen: int) -> Chart:
    shown = found.columns[:MOST_BARS]
    names, places = [column.name for column in shown], np.arange(len(shown), dtype=float)
    measures = {text.SHARE_OF_EFFECT[explain.total(run)](): found.effect_shares[:MOST_BARS]}
    styles = [(0.0, 0.7, theme.ACCENT)]
    if not run.settings.gradient:
        measures[text.SHARE_OF_ALPHA()] = np.array([column.votes for column in shown])
        styles = [(-0.14, 0.48, theme.ACCENT), (0.24, 0.24, theme.MUTED)]
    top, band = theme.headroom(*measures.values()), theme.tint(theme.ACCENT, 0.14)
    traces = [theme.bars([top], [chosen], band, width=1) | {"orientation": "h"}]
    for (measure, shares), (shift, width, colour) in zip(measures.items(), styles, strict=True):
        hovers = [f"{name}: {percent(share)}" for name, share in zip(names, shares, strict=True)]
        traces.append(horizontal_bars(places + shift, shares, colour, measure, hovers, width))
    layout = horizontal_layout(theme.axis("", 0, top, tickformat=".0%"), names)
    layout["margin"]["b"] = 22
    layout["yaxis"]["tickfont"] = {"size": 10 if len(shown) > 12 else 11}
    title = text.IMPORTANCE_TITLE()
    if len(found.columns) > MOST_BARS:
        title = text.TOP_IMPORTANCE_TITLE(most=MOST_BARS, n=len(found.columns))
    note = explain.importance_note(run, found)
    return Chart("importance", title, traces, layout, note, pickable=True)


class _Shapes:
    """Draws what columns add to one class's score. The small charts share a scale."""

    def __init__(self, run: Run, found: Influences, code: int) -> None:
        self.run, self.code, self.averaged = run, code, bool(found.sampled)
        self.one_score, self.total = run.ensemble.n_classes <= 2, explain.total(run)
        self.score = 0 if self.one_score else code
        self.shared_limit = max(map(self._limit, found.columns))

    def chart(self, key: str, column: Influence, large: bool = False) -> Chart:
        chart = Chart(key, column.name, [], {}, span=3, height="short")
        if large:
            note = explain.direction(self.run, self.code)
            chart = Chart(key, text.SHAPE_TITLE[self.total](name=column.name), [], {}, note)
        shape, limit = column.shape, self._limit(column) if large else self.shared_limit
        if isinstance(shape, StepFunction | Scatter):
            axis = self.run.space.axis(column.features[0])
            if axis.pair:
                shape = self._two_values(axis, shape)
            elif isinstance(shape, Scatter):
                return self._dots(chart, axis, shape, limit)
            else:
                return self._steps(chart, axis, shape, limit)
        assert shape
        return self._bars(chart, shape, limit)

    def _limit(self, column: Influence) -> float:
        assert column.shape
        return theme.headroom(1.05 * np.abs(column.shape.levels[:, self.score]))

    def _score_axis(self, chart: Chart, limit: float) -> Spec:
        title = text.ADDED_TO[self.total]() if chart.height == "tall" else ""
        return theme.axis(title, -limit, limit, zeroline=True, zerolinecolor=theme.MUTED)

    def _colours(self) -> dict[int, str]:
        """For values above 0, and below."""
        against = theme.class_colour(0 if self.one_score else None)
        return {1: theme.class_colour(self.code), -1: against}

    def _steps(self, chart: Chart, axis: Axis, step: StepFunction, limit: float) -> Chart:
        *levels, missing = step.levels[:, self.score].tolist()
        edges = [axis.low, *map(axis.edge, step.thresholds.tolist()), axis.high]
        x, y = np.repeat(edges, 2)[1:-1], np.repeat(levels, 2)
        traces = [
            theme.line(np.r_[x[0], x, x[-1]], np.r_[0, sign * (sign * y).clip(0), 0], c, width=0)
            | {"fill": "toself", "fillcolor": theme.tint(c, 0.45)}
            for sign, c in self._colours().items()
        ]
        low, high = axis.extent
        corners = np.repeat([low, *step.thresholds.clip(low, high), high], 2)[1:-1]
        told = [
            theme.literal(text.STEP(value=significant(value, 6), level=number(level)))
            for value, level in zip(corners.tolist(), y.tolist(), strict=True)
        ]
        hover = {"hovertext": told, "hoverinfo": "text"}
        traces.append(theme.line(x, y, theme.INK) | hover)
        if axis.has_missing:
            colour = self._colours()[1 if missing > 0 else -1]
            strip = axis.low - axis.start
            traces.append(theme.bars([axis.start + strip / 2], [missing], colour, width=strip / 2))
        layout = self._value_layout(chart, axis, limit)
        if chart.height == "short":
            return replace(chart, data=traces, layout=layout)
        values = self.run.data.X[self.run.trained_rows, axis.feature]
        if len(known := values[~np.isnan(values)]):
            rug = axis.position(np.quantile(known, RUG, method="lower"))
            floor = np.full(len(rug), -0.96 * limit)
            traces.append(theme.points(rug, floor, {"color": theme.MUTED, "size": 4}))
        note = sentences(str(chart.note), text.RUG())
        return replace(chart, data=traces, layout=layout, note=note)

    def _dots(self, chart: Chart, axis: Axis, shape: Scatter, limit: float) -> Chart:
        x, y = axis.place(self.run.data.X, shape.rows), shape.levels[:, self.score]
        size, colours = 5 if chart.height == "tall" else 3, self._colours()
        traces = [
            theme.points(x[side], y[side], {"color": theme.tint(colours[sign], 0.6), "size": size})
            for sign, side in ((1, y > 0), (-1, y <= 0))
        ]
        note = sentences(str(chart.note), text.DOTS()) if chart.height == "tall" else ""
        return replace(chart, data=traces, layout=self._value_layout(chart, axis, limit), note=note)

    def _value_layout(self, chart: Chart, axis: Axis, limit: float) -> Spec:
        layout = theme.layout(maps.feature_axis(axis), self._score_axis(chart, limit))
        if chart.height == "short":
            layout["xaxis"]["title"]["text"] = ""
            layout["margin"] |= {"l": 36, "b": 22}
        return layout

    def _two_values(self, axis: Axis, shape: StepFunction | Scatter) -> Categories:
        column = self.run.data.X[:, axis.feature]
        if isinstance(shape, Scatter):
            values, rows, levels = mean_levels(column[shape.rows], shape.levels)
        else:
            values, rows = np.unique(column[self.run.trained_rows], return_counts=True)
            levels = shape(values)
        return Categories(
            [
                text.MISSING() if np.isnan(value) else feature_value(self.run, axis.feature, value)
                for value in values.tolist()
            ],
            rows,
            levels,
        )

    def _bars(self, chart: Chart, shape: Categories, limit: float) -> Chart:
        levels, most = shape.levels[:, self.score], MOST_CATEGORIES[chart.height]
        kept = np.argsort(-np.abs(levels) * shape.rows, kind="stable")[:most]
        kept = kept[np.argsort(-levels[kept], kind="stable")]
        traces = []
        for sign, colour in self._colours().items():
            places = np.flatnonzero(sign * levels[kept] > 0)
            hovers = [
                text.CATEGORY(shape.rows[at], name=shape.names[at], level=number(levels[at]))
                for at in kept[places]
            ]
            traces.append(horizontal_bars(places, levels[kept[places]], colour, "", hovers))
        layout = horizontal_layout(self._score_axis(chart, limit), [shape.names[at] for at in kept])
        if chart.height == "short":
            layout["margin"]["b"] = 22
        part = text.SOME_CATEGORIES(most=most, n=len(levels)) if len(levels) > most else ""
        mean = text.MEAN_BARS() if self.averaged and chart.height == "tall" else ""
        note = sentences(str(chart.note), mean, part)
        return replace(chart, data=traces, layout=layout, note=note)

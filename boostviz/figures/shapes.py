"""What a column adds to the score: a summed step function, or a bar per category."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from boostviz.analysis.additive import StepFunction
from boostviz.analysis.influence import MISSING, Categories, Influence, Influences
from boostviz.analysis.plane import Axis
from boostviz.experiment import Run
from boostviz.explain.rules import feature_value
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart
from boostviz.figures.theme import Spec, horizontal_bars, horizontal_layout
from boostviz.figures.words import count
from boostviz.text.formats import number

MOST_CATEGORIES = {"tall": 16, "short": 6}
RUG = np.linspace(0, 1, 41)


class Shapes:
    """Draws what columns add to one class's score. The small charts share a scale."""

    def __init__(self, run: Run, found: Influences, code: int) -> None:
        self.run, self.code = run, code
        self.two_classes = run.ensemble.n_classes == 2
        self.score = 0 if self.two_classes else code
        self.shared_reach = max(map(self._reach, found.columns))

    def chart(self, key: str, column: Influence, large: bool = False) -> Chart:
        names = self.run.data.class_names
        against = f"towards {names[0]}" if self.two_classes else "away from it"
        chart = Chart(key, column.name, [], {}, span=3, height="short")
        if large:
            note = f"A positive value pushes towards {names[self.code]}, a negative one {against}."
            chart = Chart(key, f"What {column.name} adds to the score", [], {}, note)
        shape, reach = column.shape, self._reach(column) if large else self.shared_reach
        if isinstance(shape, StepFunction):
            axis = self.run.space.axis(column.features[0])
            if not axis.pair:
                return self._steps(chart, axis, shape, reach)
            shape = self._two_values(axis, shape)
        assert shape
        return self._bars(chart, shape, reach)

    def _reach(self, column: Influence) -> float:
        assert column.shape
        return theme.headroom(1.05 * np.abs(column.shape.levels[:, self.score]))

    def _score_axis(self, chart: Chart, reach: float) -> Spec:
        title = "Added to the score" if chart.height == "tall" else ""
        return theme.axis(title, -reach, reach, zeroline=True, zerolinecolor=theme.MUTED)

    def _colours(self) -> dict[int, str]:
        """For values above 0, and below."""
        against = theme.class_colour(0 if self.two_classes else None)
        return {1: theme.class_colour(self.code), -1: against}

    def _steps(self, chart: Chart, axis: Axis, step: StepFunction, reach: float) -> Chart:
        *levels, missing = step.levels[:, self.score].tolist()
        edges = [axis.low, *map(axis.edge, step.thresholds.tolist()), axis.high]
        x, y = np.repeat(edges, 2)[1:-1], np.repeat(levels, 2)
        traces = [
            theme.line(np.r_[x[0], x, x[-1]], np.r_[0, sign * (sign * y).clip(0), 0], c, width=0)
            | {"fill": "toself", "fillcolor": theme.tint(c, 0.45)}
            for sign, c in self._colours().items()
        ]
        hover = {"hoverinfo": "x+y", "xhoverformat": ".6~g", "yhoverformat": ".4f"}
        traces.append(theme.line(x, y, theme.INK) | hover)
        if axis.has_missing:
            colour = self._colours()[1 if missing > 0 else -1]
            strip = axis.low - axis.start
            traces.append(theme.bars([axis.start + strip / 2], [missing], colour, width=strip / 2))
        layout = theme.layout(maps.feature_axis(axis), self._score_axis(chart, reach))
        if chart.height == "short":
            layout["xaxis"]["title"]["text"] = ""
            layout["margin"] |= {"l": 36, "b": 22}
            return replace(chart, data=traces, layout=layout)
        values = self.run.data.X[self.run.trained_rows, axis.feature]
        if len(known := values[~np.isnan(values)]):
            rug = np.quantile(known, RUG, method="lower")
            floor = np.full(len(rug), -0.96 * reach)
            traces.append(theme.points(rug, floor, {"color": theme.MUTED, "size": 4}))
        note = f"{chart.note} The dots show where the training rows lie."
        return replace(chart, data=traces, layout=layout, note=note)

    def _two_values(self, axis: Axis, step: StepFunction) -> Categories:
        column = self.run.data.X[self.run.trained_rows, axis.feature]
        values, rows = np.unique(column, return_counts=True)
        return Categories(
            [
                MISSING if np.isnan(value) else feature_value(self.run, axis.feature, value)
                for value in values.tolist()
            ],
            rows,
            step(values),
        )

    def _bars(self, chart: Chart, shape: Categories, reach: float) -> Chart:
        levels, most = shape.levels[:, self.score], MOST_CATEGORIES[chart.height]
        kept = np.argsort(-np.abs(levels) * shape.rows, kind="stable")[:most]
        kept = kept[np.argsort(-levels[kept], kind="stable")]
        traces = []
        for sign, colour in self._colours().items():
            places = np.flatnonzero(sign * levels[kept] > 0)
            hovers = [
                f"{shape.names[at]}: {number(levels[at])}, {count(shape.rows[at], 'training row')}"
                for at in kept[places]
            ]
            traces.append(horizontal_bars(places, levels[kept[places]], colour, "", hovers))
        layout = horizontal_layout(self._score_axis(chart, reach), [shape.names[at] for at in kept])
        if chart.height == "short":
            layout["margin"]["b"] = 22
        part = f" The {most} strongest of {len(levels):,} categories." * (len(levels) > most)
        return replace(chart, data=traces, layout=layout, note=f"{chart.note}{part}".strip())

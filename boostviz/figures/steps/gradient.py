"""The pictures of a round of gradient boosting."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from boostviz.analysis.gradient_ledger import GradientLedger
from boostviz.analysis.ledger import DrawnRows
from boostviz.analysis.plane import Axis
from boostviz.core.gradient import pull
from boostviz.experiment import Run
from boostviz.explain.explore import learner_titles
from boostviz.explain.rules import class_name
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart
from boostviz.figures.points import Points
from boostviz.figures.steps import stills
from boostviz.figures.steps.moves import annotation, label, spot
from boostviz.figures.theme import Spec
from boostviz.text import explore
from boostviz.text import steps as text
from boostviz.text.formats import precise, sentences, signed

MOST_STICKS = 60
MOST_LABELLED = 8
MARK = {"color": theme.INK, "symbol": "diamond"}


class _Along:
    """The drawn rows, along the feature that the round's tree splits first."""

    def __init__(self, run: Run, ledger: GradientLedger, drawn: DrawnRows) -> None:
        self.axis: Axis = run.space.axis(int(run.history.features[ledger.t - 1]))
        self.ledger, self.points = ledger, Points(run.data, drawn.rows)
        self.lines = np.searchsorted(ledger.rows, drawn.rows)
        self.x = self.axis.place(run.data.X, drawn.rows)
        self.legend = self.points.legend(rings=False) if run.data.classes else []

    def marks(self, heights: np.ndarray, name: str) -> Spec:
        marker = MARK | {"size": max(0.55 * self.points.size, 3)}
        return theme.points(self.x, heights[self.lines], marker, name, hoverinfo="skip")

    def chart(
        self,
        key: str,
        title: str,
        up: str,
        note: str,
        heights: np.ndarray,
        feet: np.ndarray,
        over: list[Spec],
    ) -> Chart:
        """Each row at its height, on a stick from its foot. The worked row is named."""
        own, worked = np.array([feet[self.lines], heights[self.lines]]), self.ledger.worked_row
        traces = [self.points.trace(self.x, own[1], features=[self.axis.feature]), *over]
        if len(self.x) <= MOST_STICKS:
            ends = np.vstack([own, np.full(len(self.x), np.nan)]).T.ravel()
            sticks = theme.line(self.x.repeat(3), ends, theme.MUTED, width=1)
            traces.insert(0, sticks | {"hoverinfo": "skip"})
        xaxis = maps.feature_axis(self.axis)
        below = bool(heights[worked] < feet[worked])
        names = [
            label(self.x[at], own[1, at], text.ROW_LABEL(row=self.points.numbers[at]), xaxis, below)
            for at in np.flatnonzero(self.lines == worked)
        ]
        layout = theme.layout(xaxis, _axis_for(up, own), annotations=names)
        note = sentences(note, maps.sample_note(len(self.x), len(heights)))
        return Chart(key, title, [*traces, *self.legend], layout, note)


def residual_charts(run: Run, ledger: GradientLedger, drawn: DrawnRows) -> list[Chart]:
    along, residuals, zeros = _Along(run, ledger, drawn), ledger.residuals, 0 * ledger.y
    predicted, up, note = ledger.before, explore.TARGET(), text.STICK_IS_GAP()
    if run.data.classes:
        chances = run.ensemble.probabilities(ledger.all_before.T.squeeze())
        predicted = chances[:, run.focus if run.one_vs_rest else 1]
        name = class_name(run, 1)
        up, note = text.PROBABILITY_OF(name=name), text.STICK_IS_CHANCE(name=name)
    model, title = [along.marks(predicted, explore.MODEL())], text.BEFORE_ROUND(t=ledger.t)
    words = text.RESIDUALS_TITLE(), text.RESIDUAL(), text.RESIDUALS_NOTE()
    return [
        along.chart("before", title, up, note, ledger.y, predicted, model),
        along.chart("residuals", *words, residuals, zeros, []),
    ]


def fit_charts(run: Run, ledger: GradientLedger, drawn: DrawnRows) -> list[Chart]:
    """The residuals about their leaves' means, and for classes the tree on its map."""
    along, tree = _Along(run, ledger, drawn), run.trees[ledger.t - 1]
    means = ledger.mean_residuals[ledger.leaf]
    over = [along.marks(means, text.LEAF_MEAN())]
    words = text.FIT_TITLE(), text.RESIDUAL(), text.FIT_NOTE()
    chart = along.chart("residuals", *words, ledger.residuals, means, over)
    if len(ledger.added) > 1:
        cut = [along.axis.edge(float(tree.threshold[0]))] * 2
        line = theme.line(cut, chart.layout["yaxis"]["range"], theme.INK, text.CUT(), dash="dash")
        chart.data.append(line)
    if not run.data.classes or run.wide or run.ensemble.n_features == 1:
        return [replace(chart, span=12)]
    weights, title = pull(ledger.residuals, ledger.weights), learner_titles(run)[ledger.t - 1]
    on_map = stills.learner_chart(run, drawn, tree, [weights], title, explore.WRONG_WAY)
    return [chart, on_map]


def step_charts(run: Run, ledger: GradientLedger) -> list[Chart]:
    """A step that came from a draw has no curve: that of all the rows would not explain it."""
    if run.settings.subsample < 1:
        return [replace(_leaf_steps(ledger), span=12)]
    return [_leaf_steps(ledger), _leaf_loss(ledger)]


def _leaf_steps(ledger: GradientLedger) -> Chart:
    places, steps, added = np.arange(len(ledger.added)) + 1.0, ledger.steps, ledger.added
    traces = [
        theme.bars(places, steps, theme.tint(theme.MUTED, 0.4), text.STEP(), 0.7),
        theme.bars(places, added, theme.ACCENT, text.STEP_ADDED(), 0.4),
    ]
    named = range(len(places)) if len(places) <= MOST_LABELLED else [ledger.worked_leaf]
    labels = [
        annotation(
            places[i], added[i], signed(added[i], precise), yshift=-10 if added[i] < 0 else 10
        )
        for i in named
    ]
    ticks = {"dtick": 1} if len(places) <= 2 * MOST_LABELLED else {}
    xaxis = theme.axis(text.LEAF_COLUMN(), 0.4, len(places) + 0.6, showgrid=False, **ticks)
    yaxis = _axis_for(text.ADDS(), [0, *steps, *added])
    layout = theme.layout(xaxis, yaxis, barmode="overlay", annotations=labels)
    return Chart("leaves", text.STEPS_TITLE(), traces, layout, text.STEPS_NOTE())


def _leaf_loss(ledger: GradientLedger) -> Chart:
    leaf = ledger.worked_leaf
    steps, losses = ledger.leaf_curve(leaf)
    marked = np.array([ledger.steps[leaf], ledger.added[leaf]])
    full, taken = zip(marked.tolist(), ledger.leaf_loss(leaf, marked).tolist(), strict=True)
    xaxis = theme.axis(text.ADDS(), steps[0], steps[-1])
    traces = [theme.line(steps, losses, theme.INK), spot(*full, hollow=True), spot(*taken)]
    labels = [label(*full, f"γ = {precise(full[0])}", xaxis, below=True)]
    labels += [label(*taken, "νγ", xaxis)] * (ledger.rate != 1)
    layout = theme.layout(xaxis, _axis_for(text.MEAN_LOSS(), losses), annotations=labels)
    inexact = "" if ledger.loss.regression else text.NEWTON_NOTE()
    note = sentences(text.LEAF_LOSS_NOTE(leaf=leaf + 1), inexact)
    return Chart("loss", text.LEAF_LOSS_TITLE(), traces, layout, note)


def loss_chart(ledger: GradientLedger, losses: np.ndarray) -> Chart:
    """`losses` has the mean training loss before any round, and after each."""
    t, rounds = ledger.t, np.arange(len(losses), dtype=float)
    xaxis = theme.round_axis(len(losses) - 1) | {"range": [-0.04 * rounds[-1], 1.04 * rounds[-1]]}
    traces = [
        theme.line(rounds, losses, theme.MUTED, width=1, dash="dot"),
        theme.line(rounds[: t + 1], losses[: t + 1], theme.INK),
        spot(t - 1, losses[t - 1], hollow=True),
        spot(t, losses[t]),
    ]
    labels = [label(at, losses[at], precise(losses[at]), xaxis, at == t) for at in (t - 1, t)]
    layout = theme.layout(xaxis, _axis_for(text.MEAN_LOSS(), [0, *losses]), annotations=labels)
    return Chart("loss", explore.LOSS_TITLE(), traces, layout, text.LOSS_BY_ROUND_NOTE(t=t))


def _axis_for(title: str, values: Any) -> Spec:
    room = 0.16 * np.ptp(values) or 1.0
    return theme.axis(title, np.min(values) - room, np.max(values) + room)

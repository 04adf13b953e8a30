"""Loss against margin, with a two-class run's rows on the curve of the loss that it minimises.

The margin is on AdaBoost's scale, half the log-odds, and every loss is 1 at margin 0.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from boostviz.experiment import Results, Run
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart, Steps, Track
from boostviz.figures.points import Points, bubble_sizes
from boostviz.figures.theme import Spec
from boostviz.text import Message
from boostviz.text import losses as text
from boostviz.text.formats import sentences

STEPS = 1000  # to a unit of margin or loss, so that both travel as 16-bit integers
RIGHT_END = (2.0, 5.0)  # at least and at most; every loss is flat by then
ROOM = 0.04


class Curve(NamedTuple):
    name: Message
    loss: Callable[[np.ndarray], np.ndarray]
    dash: str  # when it is not the run's own
    lowest: float  # the furthest that the axis reaches to the left


EXPONENTIAL = Curve(text.EXPONENTIAL, lambda m: np.exp(-m), "dashdot", -2.0)
LOG = Curve(text.LOG, lambda m: np.logaddexp(0, -2 * m) / np.log(2), "dash", -3.0)
HUBER = Curve(text.HUBER, lambda m: np.exp(-m.clip(0)) - m.clip(max=0), "dot", -4.0)


def loss_chart(run: Run, results: Results) -> Chart:
    """The axes are linear, so that slopes are true. Rows beyond them wait at the ends."""
    own, points = own_curve(run), Points(run.data, results.drawn)
    margins = loss_margins(run, results.train.watched_lead, points.codes)
    low = float(np.clip(margins.min(), own.lowest, -1))
    high = float(np.clip(margins.max(), *RIGHT_END))
    across = np.rint(margins.clip(low, high) * STEPS).astype(np.int16)
    up = np.rint(own.loss(across / np.float32(STEPS)) * STEPS).astype(np.int16)
    x, y = (Track.of(steps, scale=1 / STEPS, smooth=True) for steps in (across, up))
    sizes, step = bubble_sizes(results.weights.weights)

    room, top = ROOM * (high - low), 1.12 * float(own.loss(np.array(low)))
    traces = [
        *_curves(own, low - room, high + room),
        points.trace(x, y, Track.of(sizes[1:], scale=step, smooth=True)),
        *points.legend(rings=False),
    ]
    across_title = text.HALVED_AXIS() if own is LOG else text.MARGIN_AXIS()
    layout = theme.layout(
        theme.axis(across_title, low - room, high + room),
        theme.axis(text.LOSS_AXIS(), -ROOM * top, top),
    )
    notes = [
        sentences(
            text.SLOPE_IS_WEIGHT(),
            text.BALANCED() if run.settings.balanced else "",
            maps.sample_note(len(points.rows), results.train.rows),
            text.AT_THE_ENDS(beyond) if beyond else "",
        )
        for beyond in ((margins < low) | (margins > high)).sum(axis=1).tolist()
    ]
    return Chart("loss", text.TITLE(), traces, layout, Steps(notes))


def loss_margins(run: Run, scores: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Where rows with those scores lie along the axis."""
    scale = run.ensemble.loss.odds_scale / 2
    return scores * np.where(codes, scale, -scale).astype(np.float32)


def own_curve(run: Run) -> Curve:
    """The loss that the run minimises."""
    if run.settings.gradient:
        return LOG if run.settings.loss == "log_loss" else EXPONENTIAL
    return HUBER if run.settings.algorithm == "huber" else EXPONENTIAL


def _curves(own: Curve, low: float, high: float) -> list[Spec]:
    m = np.linspace(low, high, 200)
    faint = [
        theme.line(m, curve.loss(m), theme.MUTED, curve.name(), width=1.2, dash=curve.dash)
        for curve in (EXPONENTIAL, LOG, HUBER)
        if curve is not own
    ]
    lines = [
        theme.line(m, own.loss(m), theme.INK, text.OWN_LOSS(name=own.name()), width=2.5),
        *faint,
        theme.line([low, 0, 0, high], [1, 1, 0, 0], theme.MUTED, text.ZERO_ONE(), width=1.2),
    ]
    return [line | {"hoverinfo": "skip"} for line in lines]

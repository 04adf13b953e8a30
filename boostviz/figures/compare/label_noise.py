"""Test error against the share of training labels flipped."""

from __future__ import annotations

import numpy as np

from boostviz.analysis.label_noise import Sweep
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Scene
from boostviz.figures.tuning import band
from boostviz.figures.words import count
from boostviz.text.formats import percent

STYLES = (
    (theme.ACCENT, "solid"),
    (theme.CLASS_COLOURS[6], "dash"),
    (theme.CLASS_COLOURS[2], "dot"),
)
QUOTED_SHARE = 0.2


def noise_scene(sweep: Sweep) -> Scene:
    shares = np.array(sweep.shares)
    quoted = int(np.abs(shares - QUOTED_SHARE).argmin())
    hover = {"hovertemplate": "%{x:.0%} flipped: %{y:.1%}<extra></extra>", "hoverinfo": "all"}
    traces, told = [], []
    for (name, errors), (colour, dash) in zip(sweep.errors.items(), STYLES, strict=False):
        mean = errors.mean(axis=1)
        traces += [
            band(shares, errors.min(axis=1), errors.max(axis=1), colour),
            theme.line(shares, mean, colour, name, dash=dash, width=2.5),
            theme.points(shares, mean, {"color": colour, "size": 8}, **hover),
        ]
        told.append(f"{name} {percent(mean[0])} → {percent(mean[quoted])}")
    ticks = {"tickvals": list(sweep.shares), "tickformat": ".0%"}
    across = theme.axis("Training labels flipped", -0.01, shares[-1] + 0.01, **ticks)
    layout = theme.layout(across, theme.error_axis(theme.headroom(*sweep.errors.values())))
    repeats = next(iter(sweep.errors.values())).shape[1]
    note = f"Lines are the mean, and bands the range, of {count(repeats, 'random flip')}."
    if repeats == 1:
        note = "One random flip per share: the budget of work set here allows no more."
    chart = Chart("noise", "Test error as labels are flipped", traces, layout, note, span=12)
    sentence = f"Test error from no flipped labels to {shares[quoted]:.0%}: {'; '.join(told)}."
    return Scene([chart], None, f"{sentence} {sweep.left_out}".strip())

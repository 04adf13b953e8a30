"""Error over many refits: by learning rate and rounds, and by the share of labels flipped."""

from __future__ import annotations

import numpy as np

from boostviz.analysis.label_noise import Sweep
from boostviz.analysis.tuning import Tuning
from boostviz.explain.compare import explain_noise, explain_tuning
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Scene, Track
from boostviz.figures.theme import Spec
from boostviz.settings import OPTIONS
from boostviz.text import compare as text
from boostviz.text.formats import significant

BEST, YOURS = theme.CLASS_COLOURS[1:3]
# The colour changes fastest near the best, where the choice is made.
COLOURS = [[0, "#1d0f57"], [0.07, "#5335c9"], [0.2, theme.ACCENT], [0.5, "#c9bcfb"], [1, "#f3f0fe"]]
PALEST_QUANTILE = 0.9  # the first rounds are far worse, and would use up the colours
NOISE_STYLES = (
    (theme.ACCENT, "solid"),
    (theme.CLASS_COLOURS[6], "dash"),
    (theme.CLASS_COLOURS[2], "dot"),
)


def tuning_scene(tuning: Tuning, rate: float, rounds: int) -> Scene:
    """The map, with the visitor's own `rate` and `rounds` marked where it holds them."""
    (best, frame), complete = tuning.best, tuning.reaches(rounds)
    yours = tuning.rates.index(rate) if rate in tuning.rates else None
    lowest = text.BEST_MARK if complete else text.LOWEST_MARK
    marks = [_mark(frame + 1, best, lowest(), "diamond", BEST)]
    if yours is not None and complete:
        marks.append(_mark(rounds, yours, text.YOUR_MARK(), "circle", YOURS))
    title = text.BALANCED_MAP_TITLE if tuning.balanced else text.MAP_TITLE
    title = text.RMS_MAP_TITLE if tuning.regression else title
    charts = [
        _map(tuning, "tuning-map", title(), text.MAP_NOTE(), tuning.mean, marks),
        _curves(tuning, yours, complete),
        _map(
            tuning, "tuning-spread", text.SPREAD_TITLE(), text.SPREAD_NOTE(), tuning.spread, marks
        ),
    ]
    summary = text.TUNING_SUMMARY(folds=tuning.errors.shape[1])
    return Scene(charts, None, explain_tuning(tuning, rate, rounds), summary)


def noise_scene(sweep: Sweep) -> Scene:
    shares = np.array(sweep.shares)
    hover = text.NOISE_HOVER(share="%{x:.0%}", error="%{y:.1%}") + "<extra></extra>"
    traces = []
    for (name, errors), (colour, dash) in zip(sweep.errors.items(), NOISE_STYLES, strict=False):
        mean, marker = errors.mean(axis=1), {"color": colour, "size": 8}
        traces += [
            _band(shares, errors.min(axis=1), errors.max(axis=1), colour),
            theme.line(shares, mean, colour, text.MODELS[name](), dash=dash, width=2.5),
            theme.points(shares, mean, marker, hovertemplate=hover, hoverinfo="all"),
        ]
    ticks = {"tickvals": list(sweep.shares), "tickformat": ".0%"}
    across = theme.axis(text.NOISE_AXIS(), -0.01, shares[-1] + 0.01, **ticks)
    layout = theme.layout(across, theme.error_axis(theme.headroom(*sweep.errors.values())))
    note = text.NOISE_NOTE(sweep.errors["huber"].shape[1])
    chart = Chart("noise", text.NOISE_TITLE(), traces, layout, note, span=12)
    return Scene([chart], None, explain_noise(sweep))


def _mark(rounds: int, place: int, name: str, symbol: str, colour: str) -> Spec:
    marker = {"symbol": symbol, "color": colour, "size": 13, "line": {"width": 2, "color": "white"}}
    return theme.points([rounds], [place], marker, name, hoverinfo="skip", cliponaxis=False)


def _map(
    tuning: Tuning, key: str, title: str, note: str, values: np.ndarray, marks: list[Spec]
) -> Chart:
    rates, rounds = values.shape
    low = float(values.min())
    least, ticks_as, hover_as = (
        (low / 20, ".3~g", ".4g") if tuning.regression else (0.01, ".1~%", ".1%")
    )
    heat = {
        "type": "heatmap",
        "x0": 1,
        "z": Track.of(values[None].astype(np.float32)),
        "zmin": low,
        "zmax": max(float(np.quantile(values, PALEST_QUANTILE)), low + least),
        "colorscale": COLOURS,
        "colorbar": {"tickformat": ticks_as, "thickness": 10, "outlinewidth": 0, "xpad": 4},
        "ygap": 1,
        "hovertemplate": text.MAP_HOVER(rounds="%{x}", error=f"%{{z:{hover_as}}}")
        + "<extra></extra>",
    }
    ticks = {"tickvals": list(range(rates)), "ticktext": [significant(r, 6) for r in tuning.rates]}
    up = theme.axis(OPTIONS["rate"].label, -0.5, rates - 0.5, showgrid=False, **ticks)
    layout = theme.layout(_rounds_axis(rounds), up)
    return Chart(key, title, [heat, *marks], layout, note, span=4, painted=False)


def _curves(tuning: Tuning, yours: int | None, complete: bool) -> Chart:
    best, frame = tuning.best
    mean, spread = tuning.mean, tuning.spread[best]
    rounds = np.arange(1, mean.shape[1] + 1)
    traces = [_band(rounds, (mean[best] - spread).clip(0), mean[best] + spread, theme.ACCENT)]
    shown = [mean[best] + spread]
    if yours is not None and yours != best:
        shown.append(mean[yours])
        name = text.YOUR_RATE(rate=tuning.rates[yours])
        traces.append(theme.line(rounds, mean[yours], theme.INK, name, width=1.2))
    title = text.ALONG_BEST() if complete else text.ALONG_LOWEST()
    name = (text.BEST_RATE if complete else text.LOWEST_RATE)(rate=tuning.rates[best])
    traces += [
        theme.line(rounds, mean[best], theme.ACCENT, name),
        theme.points(
            [frame + 1], [mean[best, frame]], {"symbol": "diamond", "color": BEST, "size": 10}
        ),
    ]
    top = theme.headroom(*shown)
    up = theme.axis(text.RMS(), 0, top) if tuning.regression else theme.error_axis(top)
    layout = theme.layout(_rounds_axis(len(rounds)), up)
    return Chart("tuning-curve", title, traces, layout, text.BAND_NOTE(), span=4)


def _rounds_axis(rounds: int) -> Spec:
    return theme.round_axis(rounds) | {"title": {"text": OPTIONS["rounds"].label, "standoff": 6}}


def _band(x: np.ndarray, low: np.ndarray, high: np.ndarray, colour: str) -> Spec:
    outline = np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]])
    fill = {"fill": "toself", "fillcolor": theme.tint(colour, 0.18)}
    return theme.line(*outline, colour, width=0) | fill

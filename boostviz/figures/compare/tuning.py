"""The cross-validated map of learning rate × rounds, and its best rate with the spread."""

from __future__ import annotations

import numpy as np

from boostviz.analysis.tuning import Tuning
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Scene, Track
from boostviz.figures.theme import Spec
from boostviz.figures.words import count
from boostviz.text import compare
from boostviz.text.formats import percent, sentences

BEST, YOURS = theme.CLASS_COLOURS[1:3]
# The colour changes fastest near the best, where the choice is made.
COLOURS = [[0, "#1d0f57"], [0.07, "#5335c9"], [0.2, theme.ACCENT], [0.5, "#c9bcfb"], [1, "#f3f0fe"]]
PALEST_QUANTILE = 0.9  # the first rounds are far worse, and would use up the colours


def tuning_scene(tuning: Tuning, rate: float, rounds: int) -> Scene:
    """The map, with the visitor's own `rate` and `rounds` marked where it holds them."""
    best, frame = tuning.best
    mean, spread = tuning.mean, tuning.spread
    folds = tuning.errors.shape[1]
    error = "balanced error" if tuning.balanced else "error"
    reach, complete = mean.shape[1], tuning.reaches(rounds)
    marks = [
        _mark(frame + 1, best, "best" if complete else compare.TUNING_LOWEST(), "diamond", BEST)
    ]
    sentence = (
        f"Best: learning rate {tuning.rates[best]:g} with {count(frame + 1, 'round')}, at "
        f"{percent(mean[best, frame])} ± {percent(spread[best, frame])} {error}."
    )
    yours = tuning.rates.index(rate) if rate in tuning.rates else None
    if yours is not None and complete:
        marks.append(_mark(rounds, yours, "your settings", "circle", YOURS))
        sentence += (
            f" Your settings give {percent(mean[yours, rounds - 1])} ± "
            f"{percent(spread[yours, rounds - 1])}."
        )
    if complete:
        at_edge = compare.TUNING_AT_EDGE() if frame + 1 == reach else ""
        sentence = sentences(sentence, compare.TUNING_REACH(reach=reach), at_edge)
    else:
        sentence = compare.TUNING_TOO_SHORT(reach=reach, rounds=rounds)
    charts = [
        _map(tuning, "tuning-map", f"Cross-validated {error}", "Darker is better.", mean, marks),
        _curves(tuning, yours, complete),
        _map(tuning, "tuning-spread", "Spread between folds", "Darker is steadier.", spread, marks),
    ]
    summary = (
        f"{folds} folds of the training rows, one fit per learning rate and fold; the test rows "
        "take no part. ± is the standard deviation between folds. The best of many settings "
        "flatters itself a little, so judge it on the test rows."
    )
    return Scene(charts, None, sentence, summary)


def _mark(rounds: int, place: int, name: str, symbol: str, colour: str) -> Spec:
    marker = {"symbol": symbol, "color": colour, "size": 13, "line": {"width": 2, "color": "white"}}
    return theme.points([rounds], [place], marker, name, hoverinfo="skip", cliponaxis=False)


def _map(
    tuning: Tuning, key: str, title: str, note: str, values: np.ndarray, marks: list[Spec]
) -> Chart:
    rates, rounds = values.shape
    low = float(values.min())
    heat = {
        "type": "heatmap",
        "x0": 1,
        "z": Track.of(values[None].astype(np.float32)),
        "zmin": low,
        "zmax": max(float(np.quantile(values, PALEST_QUANTILE)), low + 0.01),
        "colorscale": COLOURS,
        "colorbar": {"tickformat": ".1~%", "thickness": 10, "outlinewidth": 0, "xpad": 4},
        "ygap": 1,
        "hovertemplate": "%{x} rounds: %{z:.1%}<extra></extra>",
    }
    ticks = {"tickvals": list(range(rates)), "ticktext": [f"{r:g}" for r in tuning.rates]}
    up = theme.axis("Learning rate", -0.5, rates - 0.5, showgrid=False, **ticks)
    layout = theme.layout(_rounds_axis(rounds), up)
    return Chart(key, title, [heat, *marks], layout, note, span=4, painted=False)


def _curves(tuning: Tuning, yours: int | None, complete: bool) -> Chart:
    best, frame = tuning.best
    mean, spread = tuning.mean, tuning.spread[best]
    rounds = np.arange(1, mean.shape[1] + 1)
    traces = [band(rounds, (mean[best] - spread).clip(0), mean[best] + spread, theme.ACCENT)]
    shown = [mean[best] + spread]
    if yours not in (None, best):
        shown.append(mean[yours])
        name = f"your rate, {tuning.rates[yours or 0]:g}"
        traces.append(theme.line(rounds, mean[yours], theme.INK, name, width=1.2))
    title, name = "Along the best learning rate", f"best rate, {tuning.rates[best]:g}"
    if not complete:
        title = compare.TUNING_ALONG_LOWEST()
        name = compare.TUNING_LOWEST_RATE(rate=tuning.rates[best])
    traces += [
        theme.line(rounds, mean[best], theme.ACCENT, name),
        theme.points(
            [frame + 1], [mean[best, frame]], {"symbol": "diamond", "color": BEST, "size": 10}
        ),
    ]
    layout = theme.layout(_rounds_axis(len(rounds)), theme.error_axis(theme.headroom(*shown)))
    note = "The band is one standard deviation either side."
    return Chart("tuning-curve", title, traces, layout, note, span=4)


def _rounds_axis(rounds: int) -> Spec:
    return theme.round_axis(rounds) | {"title": {"text": "Rounds", "standoff": 6}}


def band(x: np.ndarray, low: np.ndarray, high: np.ndarray, colour: str) -> Spec:
    outline = np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]])
    fill = {"fill": "toself", "fillcolor": theme.tint(colour, 0.18)}
    return theme.line(*outline, colour, width=0) | fill

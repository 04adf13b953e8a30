"""One look for every chart. The colours work on light and dark pages alike."""

from __future__ import annotations

import colorsys
import html
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from boostviz.text import charts as text
from boostviz.text.formats import clipped

Spec = dict[str, Any]  # part of a plotly figure

INK = "#1c2330"  # the player swaps this one for the page's text colour
MUTED = "#8a93a3"
GRID = "rgba(138,147,163,0.2)"
ACCENT = "#8b6cf6"
HATCH = "#10141c"
ROW_SETS = {"training": INK, "validation": MUTED, "test": ACCENT}
LONGEST_LABEL = 26
LETTER_PIXELS = 6.0
FEWEST_SLOTS = 4  # so that a lone bar is not drawn as a slab

BOUNDARY_WIDTH = 1.8

# Okabe and Ito's palette, then some of Paul Tol's. Further classes step round the hues.
CLASS_COLOURS = (
    "#2683d4", "#ee8c0e", "#0fa37a", "#d174ab", "#bfb012", "#62c0ee", "#d5471a", "#8f7257",
    "#5b4fc4", "#7fcf6b", "#a8325e", "#2f6b73",
)  # fmt: skip
CLASS_SYMBOLS = ("circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "x")


def class_colour(code: int | None) -> str:
    if code is None or code < len(CLASS_COLOURS):
        return MUTED if code is None else CLASS_COLOURS[code]
    channels = colorsys.hls_to_rgb(code * 0.381966 % 1, 0.4 + 0.1 * (code % 3), 0.6)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def region_colour(code: int | None) -> str:
    return tint(class_colour(code), 0.15)


def low_to_high(share: float) -> str:
    """From the first class's colour, through a pale grey, to the second's."""
    stops = [
        list(bytes.fromhex(colour[1:]))
        for colour in (CLASS_COLOURS[0], "#e8e6e3", CLASS_COLOURS[1])
    ]
    red, green, blue = (
        round(np.interp(share, (0, 0.5, 1), own)) for own in zip(*stops, strict=True)
    )
    return f"rgba({red},{green},{blue},1)"


def class_marker(code: int, **marker: Any) -> Spec:
    symbol = CLASS_SYMBOLS[code % len(CLASS_SYMBOLS)]
    return {"color": class_colour(code), "symbol": symbol, "size": 7, **marker}


def tint(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity:.3f})"


def literal(words: str) -> str:
    """Text that plotly shows as it is, never as markup, mathematics or a template."""
    return html.escape(words, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def axis(title: str, low: float, high: float, **details: Any) -> Spec:
    return {
        "title": {"text": literal(title), "standoff": 6},
        "range": [float(low), float(high)],
        "type": "linear",
        "gridcolor": GRID,
        "zeroline": False,
        "showline": True,
        "linecolor": GRID,
        **details,
    }


def colour_scale(colours: list[str]) -> list[list[Any]]:
    """With one stop for each whole value of z."""
    return [[i / (len(colours) - 1), colour] for i, colour in enumerate(colours)]


def snug_axis(title: str, *series: np.ndarray, **details: Any) -> Spec:
    """For shares that lie close together, where an axis from 0 would hide their course."""
    every = np.concatenate(series)
    pad = max(0.08 * np.ptp(every), 0.005)
    return axis(title, every.min() - pad, every.max() + pad, **details)


def error_axis(top: float) -> Spec:
    return axis(text.ERROR(), -0.04 * top, top, tickformat=".1~%")


def round_axis(rounds: int) -> Spec:
    ticks = {"dtick": 1} if rounds <= 12 else {}
    return axis(text.ROUND(), 0.4, max(rounds, 1) + 0.6, showgrid=False, **ticks)


def headroom(*series: Any) -> float:
    """A top for an axis that starts at zero."""
    return 1.08 * max((float(np.max(s, initial=0)) for s in series), default=0) or 1.0


def layout(xaxis: Any, yaxis: Any, **details: Any) -> Spec:
    return {
        "xaxis": xaxis,
        "yaxis": yaxis,
        "margin": {"l": 52, "r": 10, "t": 6, "b": 38},
        "font": {"color": INK, "size": 11},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "hovermode": "closest",
        "showlegend": False,
        **details,
    }


def small_layout(xaxis: Spec, yaxis: Spec, **details: Any) -> Spec:
    """For a chart whose title says what its axes are."""
    bare = [own | {"title": {"text": ""}, "nticks": 5} for own in (xaxis, yaxis)]
    return layout(*bare, **details) | {"margin": {"l": 40, "r": 12, "t": 4, "b": 20}}


def titled(layout: Spec, title: str, note: str) -> Spec:
    """A layout for use outside the player, which otherwise supplies title and legend."""
    return layout | {
        "title": {"text": literal(title), "subtitle": {"text": literal(note)}},
        "margin": layout["margin"] | {"t": 80},
        "paper_bgcolor": "white",
        "showlegend": True,
        "template": "none",
    }


def line(x: Any, y: Any, colour: str, name: str = "", **style: Any) -> Spec:
    """A line; named ones appear in the legend. `style` is plotly's `line`."""
    return {
        **_scatter(x, y, "lines", name),
        "line": {"color": colour, "width": 2, **style},
    }


def area(x: Any, y: Any, colour: str) -> Spec:
    return line(x, y, colour, width=0) | {"fill": "toself", "fillcolor": colour}


def labels(x: Any, y: Any, markup: Any) -> Spec:
    """Words that stand on those places."""
    font = {"color": INK, "size": 12}
    return {
        **_scatter(x, y, "text", ""),
        "text": markup,
        "textposition": "top center",
        "textfont": font,
    }


def legend_entry(name: str, **marker: object) -> Spec:
    """A trace that draws nothing, to explain a kind of marker."""
    return points([None], [None], {"color": INK, "size": 9, **marker}, name)


def points(x: Any, y: Any, marker: Spec, name: str = "", **details: Any) -> Spec:
    return {**_scatter(x, y, "markers", name), "marker": marker, **details}


def bars(
    x: Any, y: Any, colour: str, name: str = "", width: Any = 0.8, hatched: bool = False
) -> Spec:
    """Upright bars from zero. A layout with several needs `barmode="overlay"`."""
    marker: Spec = {"color": colour, "line": {"width": 0}}
    if hatched:
        marker["pattern"] = {"shape": "/", "fgcolor": HATCH, "fillmode": "overlay", "size": 5}
    return {"type": "bar", "x": x, "y": y, "width": width, "marker": marker, **_named(name)}


def label_margin(names: Iterable[str], longest: int = LONGEST_LABEL) -> int:
    """Pixels to leave for names. The painter needs to be told; it cannot ask plotly."""
    return round(LETTER_PIXELS * min(max(map(len, names), default=0), longest)) + 16


def named_axis(
    title: str, ticks: Mapping[int, str], low: float, high: float, longest: int, **details: Any
) -> Spec:
    texts = [literal(clipped(name, longest)) for name in ticks.values()]
    return axis(title, low, high, tickvals=list(ticks), ticktext=texts, showgrid=False, **details)


def horizontal_layout(xaxis: Spec, names: Sequence[str]) -> Spec:
    """Name i lies at height i, from the top down."""
    spare = max(FEWEST_SLOTS - len(names), 0) / 2 + 0.6
    ticks = dict(enumerate(names))
    yaxis = named_axis("", ticks, len(names) - 1 + spare, -spare, LONGEST_LABEL, fixedrange=True)
    made = layout(xaxis, yaxis, barmode="overlay")
    made["margin"]["l"] = label_margin(names)
    return made


def horizontal_bars(
    places: np.ndarray,
    lengths: np.ndarray,
    colour: str,
    name: str,
    hovers: Sequence[str],
    width: float = 0.7,
) -> Spec:
    hover = {"hovertext": [literal(words) for words in hovers], "hoverinfo": "text"}
    return bars(lengths, places, colour, name, width) | {"orientation": "h"} | hover


def _scatter(x: Any, y: Any, mode: str, name: str) -> Spec:
    return {"type": "scatter", "mode": mode, "x": x, "y": y, **_named(name)}


def _named(name: str) -> Spec:
    if not name:
        return {"showlegend": False, "hoverinfo": "skip"}
    return {"name": literal(name), "showlegend": True}

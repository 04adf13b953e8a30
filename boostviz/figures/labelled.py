"""Axes that carry names in place of numbers, and the lying bars that go with them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from boostviz.figures import theme
from boostviz.figures.chart import Spec

LONGEST_LABEL = 26
LETTER_PIXELS = 6.0
FEWEST_SLOTS = 4  # so that a lone bar is not drawn as a slab


def clipped(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1] + "…"


def label_margin(names: Iterable[str], longest: int = LONGEST_LABEL) -> int:
    """Pixels to leave for names. The painter needs to be told; it cannot ask plotly."""
    return round(LETTER_PIXELS * min(max(map(len, names), default=0), longest)) + 16


def named_axis(
    title: str, ticks: Mapping[int, str], low: float, high: float, longest: int, **details: Any
) -> Spec:
    texts = [theme.literal(clipped(name, longest)) for name in ticks.values()]
    return theme.axis(
        title, low, high, tickvals=list(ticks), ticktext=texts, showgrid=False, **details
    )


def lying_layout(xaxis: Spec, names: Sequence[str]) -> Spec:
    """Name i lies at height i, from the top down."""
    spare = max(FEWEST_SLOTS - len(names), 0) / 2 + 0.6
    ticks = dict(enumerate(names))
    yaxis = named_axis("", ticks, len(names) - 1 + spare, -spare, LONGEST_LABEL, fixedrange=True)
    layout = theme.layout(xaxis, yaxis, barmode="overlay")
    layout["margin"]["l"] = label_margin(names)
    return layout


def lying_bars(
    places: np.ndarray,
    lengths: np.ndarray,
    colour: str,
    name: str,
    hovers: Sequence[str],
    width: float = 0.7,
) -> Spec:
    hover = {"hovertext": [theme.literal(text) for text in hovers], "hoverinfo": "text"}
    return theme.bars(lengths, places, colour, name, width) | {"orientation": "h"} | hover

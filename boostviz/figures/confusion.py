"""A confusion matrix, round by round."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from boostviz.figures import theme
from boostviz.figures.chart import Chart, Steps, Track
from boostviz.figures.theme import Spec, label_margin, named_axis

SHADES = 16
MOST_WRITTEN = 6  # classes; with more, the counts would not fit their cells
MOST_NAMED = 12
RIGHT, WRONG = "#0fa37a", "#d5471a"
TWO_BY_TWO = (("true negatives", "false positives"), ("false negatives", "true positives"))


def confusion_chart(
    key: str, title: str, counts: np.ndarray, names: Sequence[str], note: str | Steps, span: int
) -> Chart:
    """`counts` is (frames, true class, predicted class). Of two, the second is the positive one."""
    size = len(names)
    per_row = (SHADES - 1) / counts[0].sum(axis=1, keepdims=True).clip(1)
    hue = SHADES * np.eye(size, dtype=np.uint8)
    shades = np.stack([np.ceil(frame * per_row - 1e-9).astype(np.uint8) + hue for frame in counts])
    opacities = np.r_[0, np.linspace(0.08, 0.55, SHADES - 1)]
    colours = [theme.tint(colour, opacity) for colour in (WRONG, RIGHT) for opacity in opacities]
    edges = np.arange(size + 1) - 0.5
    cells = {
        "type": "heatmap",
        "x": edges,
        "y": edges,
        "z": Track.of(shades),
        "zmin": 0,
        "zmax": len(colours) - 1,
        "colorscale": theme.colour_scale(colours),
        "showscale": False,
        "hoverinfo": "skip",
    }
    every = -(-size // MOST_NAMED)
    ticks = {place: names[place] for place in range(0, size, every)}
    longest = 14 if size < 4 else 8
    layout = theme.layout(
        named_axis("Predicted", ticks, -0.5, size - 0.5, longest, fixedrange=True, tickangle=0),
        named_axis("Actual", ticks, size - 0.5, -0.5, longest, fixedrange=True),
        annotations=_written(counts) if size <= MOST_WRITTEN else [],
    )
    layout["margin"]["l"] = label_margin(ticks.values(), longest) + 20
    return Chart(key, title, [cells], layout, note, span=span)


def _written(counts: np.ndarray) -> list[Spec]:
    size = counts.shape[1]
    labels = []
    for true, called in np.ndindex(size, size):
        values, index = np.unique(counts[:, true, called], return_inverse=True)
        meaning = f"<br>{TWO_BY_TWO[true][called]}" if size == 2 else ""
        style = f"font-size:{20 if size == 2 else 13}px"
        texts = [f'<span style="{style}"><b>{n:,}</b></span>{meaning}' for n in values.tolist()]
        labels.append({"x": called, "y": true, "text": Steps(texts, index), "showarrow": False})
    return labels

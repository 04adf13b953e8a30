"""Pointing something out on a chart."""

from __future__ import annotations

from boostviz.figures import theme
from boostviz.figures.theme import Spec

NEAR_EDGE = 0.2


def spot(x: float, y: float, hollow: bool = False) -> Spec:
    if hollow:
        marker = {"symbol": "circle-open", "size": 19, "color": theme.INK, "line": {"width": 2}}
    else:
        marker = {"size": 12, "color": theme.ACCENT, "line": {"color": theme.INK, "width": 1}}
    return theme.points([float(x)], [float(y)], marker)


def label(x: float, y: float, text: str, xaxis: Spec, below: bool = False) -> Spec:
    """Words above or below a spot, kept inside the axes."""
    low, high = xaxis["range"]
    share = (x / 2 - low / 2) / (high / 2 - low / 2)
    anchor = "left" if share < NEAR_EDGE else "right" if share > 1 - NEAR_EDGE else "center"
    return words(x, y, text, xanchor=anchor, yshift=-20 if below else 20)


def words(x: float, y: float, text: str, **placing: object) -> Spec:
    text = f"<b>{theme.literal(text)}</b>"
    font = {"size": 12, "color": theme.INK}
    return {"x": float(x), "y": float(y), "text": text, "showarrow": False, "font": font, **placing}

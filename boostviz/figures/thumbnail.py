"""A dataset's rows as a small SVG, for choosing among datasets."""

from __future__ import annotations

import numpy as np

from boostviz.figures.theme import class_marker

WIDTH, HEIGHT = 120, 84
MOST_POINTS = 300
OUTLINES = {  # around the origin, and about as heavy as each other
    "circle": "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
    "square": "M-.88-.88H.88V.88H-.88z",
    "triangle-up": "M0-1.3L1.25 .9H-1.25z",
}


def thumbnail(X: np.ndarray, codes: np.ndarray) -> str:
    """Rows of one or two features and up to three classes, with no axes."""
    shown = np.random.default_rng(0).permutation(len(X))[:MOST_POINTS]  # this mixes the classes
    X, codes = X[shown], codes[shown]
    radius = float(np.clip(18 / np.sqrt(len(np.unique(X.round(6), axis=0))), 1.7, 4))
    margin = 3 + 2.4 * radius
    x = _spread(X[:, 0], margin, WIDTH - margin)
    y = _spread(X[:, 1], HEIGHT - margin, margin) if X.shape[1] > 1 else np.full(len(X), HEIGHT / 2)
    marks = "".join(_mark(code, radius) for code in np.unique(codes))
    points = "".join(map('<use href="#c{}" x="{:.1f}" y="{:.1f}"/>'.format, codes, x, y))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'fill-opacity="0.85"><defs>{marks}</defs>{points}</svg>'
    )


def _spread(values: np.ndarray, start: float, end: float) -> np.ndarray:
    return np.interp(values, (values.min(), values.max()), (start, end))


def _mark(code: int, radius: float) -> str:
    marker = class_marker(code)
    outline, colour = OUTLINES[marker["symbol"]], marker["color"]
    return f'<path id="c{code}" d="{outline}" fill="{colour}" transform="scale({radius:.1f})"/>'

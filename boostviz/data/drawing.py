"""Points that a visitor brushes or types. Every edit gives a new Drawing."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from boostviz.data.builtin import SIGNS
from boostviz.data.dataset import DataError, Dataset, unique_names
from boostviz.data.labels import REGRESSION
from boostviz.data.limits import MAX_TARGET
from boostviz.text import data as messages
from boostviz.text.formats import listed

MOST_POINTS = 5000
LARGEST_VALUE = 1e100
FILE_NAME = "drawing.csv"
# Classes are numbers, since a file's numbered classes keep their order and so their colours.
LABELS = (1, 2, 3, 4)
SIGNED_LABELS = (-1, 1, 2, 3)
CURVE: tuple[int, ...] = ()  # a curve has no classes: each point's height is its target
BLANK_PLANE = ((0.0, 0.0), (10.0, 10.0))
MARGIN = 0.15  # room to draw in around a dataset, as a share of its range


@dataclass(frozen=True, eq=False)
class Drawing:
    """Strokes give positions as shares of the plane, from its lower left corner."""

    X: np.ndarray = field(default_factory=lambda: np.empty((0, 2)))
    y: np.ndarray = field(default_factory=lambda: np.empty(0, dtype=int))
    names: tuple[str, ...] = ("x₀", "x₁")
    labels: tuple[int, ...] = LABELS  # the classes on offer
    corners: np.ndarray = field(default_factory=lambda: np.array(BLANK_PLANE))  # low, then high

    @classmethod
    def blank(cls, curve: bool) -> Drawing:
        return cls(names=("x", "y"), labels=CURVE) if curve else cls()

    @classmethod
    def over(cls, data: Dataset) -> Drawing:
        """A dataset's training rows, but for those with a missing cell."""
        if not can_draw_over(data):
            raise DataError(messages.NOT_DRAWABLE(classes=len(LABELS), points=MOST_POINTS))
        whole = ~np.isnan(data.X).any(axis=1)
        X, y = data.X[whole], data.codes[whole]
        if data.classes:
            labels = SIGNED_LABELS if data.classes == SIGNS else LABELS
            drawing, y = cls(names=data.feature_names, labels=labels), np.array(labels)[y]
        else:
            names = unique_names([*data.feature_names, data.reading.label if data.reading else "y"])
            drawing, X = cls(names=tuple(names), labels=CURVE), np.column_stack([X, data.y[whole]])
        drawing = drawing._with(X, y)
        return replace(drawing, corners=_around(X)) if len(X) else drawing

    @property
    def is_curve(self) -> bool:
        """A curve's `X` holds the feature and the target, and its `y` is all 0."""
        return self.labels == CURVE

    @cached_property
    def present(self) -> tuple[int, ...]:
        return tuple(np.unique(self.y).tolist())

    @cached_property
    def data(self) -> Dataset | None:
        """None until there are two classes to tell apart, or two heights."""
        if self.is_curve:
            X, y = self.X[:, :1].copy(), self.X[:, 1].copy()
            return Dataset(X, y, X[:0], y[:0], self.names[:1], ()) if len(set(y)) > 1 else None
        if len(self.present) < 2:
            return None
        return Dataset(self.X, self.y, self.X[:0], self.y[:0], self.names, self.present)

    @property
    def codes(self) -> dict[int, int]:
        """Each class that can be brushed next, and the code that it has, or will get, in `data`.

        A class further on is held back, as it would take the colour of the one it skipped.
        """
        unused = [label for label in self.labels if label not in self.present]
        offered = [*self.present, *unused[:1]]
        order = sorted(offered) if len(self.present) < 2 else offered
        return {label: code for code, label in enumerate(order if self.present else unused[:2])}

    def brushed(self, places: np.ndarray, label: int) -> Drawing:
        low, high = self.corners
        # Finer than a pixel, yet short enough to read in the table.
        digits = 3 - np.floor(np.log10(high - low)).astype(int)
        points = low + places[((places >= 0) & (places <= 1)).all(axis=1)] * (high - low)
        rounded = np.column_stack([points[:, f].round(digits[f]) for f in (0, 1)])
        return self._with(np.vstack([self.X, rounded]), np.append(self.y, [label] * len(rounded)))

    def erased(self, places: np.ndarray, reach: np.ndarray) -> Drawing:
        """Without the points within `reach`, across and up, of any of the places."""
        kept = np.ones(len(self.X), dtype=bool)
        for place in places:
            kept &= self._distances(place, reach) > 1
        return self._with(self.X[kept], self.y[kept])

    def flipped(self, place: np.ndarray, reach: np.ndarray) -> Drawing:
        """The nearest point within reach moves on to the next class."""
        distances = self._distances(place, reach)
        if self.is_curve or distances.min(initial=np.inf) > 1:
            return self
        cycle = self.present if self.data else tuple(self.codes)
        y, nearest = self.y.copy(), distances.argmin()
        y[nearest] = cycle[(cycle.index(y[nearest]) + 1) % len(cycle)]
        return self._with(self.X, y)

    def cleared(self) -> Drawing:
        return Drawing.blank(self.is_curve) if len(self.X) else self

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(dict(zip(self._columns, (*self.X.T, self.y), strict=False)))

    def typed(self, table: pd.DataFrame) -> Drawing:
        """The complete rows of an edited `table()`. The plane grows to hold them."""
        rows = table.dropna().to_numpy(dtype=float)
        drawing = self._with(rows[:, :2], rows[:, -1])
        low, high = self.corners
        if ((low <= drawing.X) & (high >= drawing.X)).all():
            return drawing
        return replace(drawing, corners=_around(drawing.X))

    @property
    def load_arguments(self) -> dict[str, Any]:
        """With these, `load_file` turns the saved table into `data`, and guesses nothing."""
        *features, label = self._columns
        told = {"header": True, "decimal": ".", "use": dict.fromkeys(features, True)}
        task = {"task": REGRESSION} if self.is_curve else {}
        return {"source": FILE_NAME, "label": label, **task, "test_share": 0, **told}

    @property
    def largest_value(self) -> float:
        return MAX_TARGET if self.is_curve else LARGEST_VALUE

    @property
    def _columns(self) -> list[str]:
        return unique_names([*self.names] if self.is_curve else [*self.names, "class"])

    def _distances(self, place: np.ndarray, reach: np.ndarray) -> np.ndarray:
        low, high = self.corners
        return np.hypot(*(((self.X - low) / (high - low) - place) / reach).T)

    def _with(self, X: np.ndarray, y: np.ndarray) -> Drawing:
        if len(X) > MOST_POINTS:
            raise DataError(messages.TOO_MANY_POINTS(points=MOST_POINTS))
        if self.is_curve:
            y = np.zeros(len(X))
        elif not np.isin(y, self.labels).all():
            raise DataError(messages.NO_SUCH_DRAWN_CLASS(classes=listed(self.labels)))
        if not (np.abs(X) <= self.largest_value).all():
            raise DataError(messages.VALUE_TOO_LARGE(limit=self.largest_value))
        if np.array_equal(X, self.X) and np.array_equal(y, self.y):
            return self
        return replace(self, X=X, y=y.astype(int))


def can_draw_over(data: Dataset) -> bool:
    flat = data.X.shape[1] == (2 if data.classes else 1)
    return flat and len(data.classes) <= len(LABELS) and len(data.X) <= MOST_POINTS


def _around(X: np.ndarray) -> np.ndarray:
    low, high = X.min(axis=0), X.max(axis=0)
    margin = MARGIN * np.where(high > low, high - low, np.maximum(np.abs(low), 1))
    return np.array([low - margin, high + margin])

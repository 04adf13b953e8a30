"""Rows drawn as points: one trace for all classes, so that no class is painted over another."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from boostviz.data.dataset import Dataset
from boostviz.figures import theme
from boostviz.figures.chart import Switch, Track
from boostviz.figures.theme import Spec
from boostviz.text import charts as text
from boostviz.text.formats import significant

SMALLEST_BUBBLE, LARGEST_BUBBLE = 3.0, 46.0  # pixels across
RING_WIDTH = 1.3


@dataclass(frozen=True, eq=False)
class Points:
    """Some training or test rows. Arrays given to it have an entry for each, on their last axis."""

    data: Dataset
    rows: np.ndarray  # positions in data.X, or in data.X_test
    test: bool = False

    @property
    def X(self) -> np.ndarray:
        return self.data.X_test if self.test else self.data.X

    @cached_property
    def codes(self) -> np.ndarray:
        return (self.data.test_codes if self.test else self.data.codes)[self.rows]

    @cached_property
    def numbers(self) -> np.ndarray:
        return (self.data.test_row_numbers if self.test else self.data.row_numbers)[self.rows]

    @property
    def size(self) -> float:
        return point_size(len(self.rows))

    def trace(
        self, x: Any, y: Any, size: Any = None, wrong: Any = None, features: Sequence[int] = ()
    ) -> Spec:
        """`wrong` marks those to ring, as (rows,) or (frames, rows). Pointing tells `features`."""
        markers = [theme.class_marker(code) for code in range(len(self.data.classes) or 1)]
        codes = self.codes.tolist()
        ring: Any = RING_WIDTH if self.size > 6 else 0.8 * RING_WIDTH
        if wrong is not None:
            ring = Track.of(wrong, scale=ring) if wrong.ndim == 2 else wrong * ring
        marker = {
            "color": [markers[code]["color"] for code in codes],
            "symbol": [markers[code]["symbol"] for code in codes],
            "size": self.size if size is None else size,
            "sizemin": SMALLEST_BUBBLE / 2,
            "opacity": 0.4 if self.test else 0.85,
            "line": {"color": theme.INK, "width": 0 if wrong is None else ring},
        }
        told = {"hovertext": self._told(features), "hoverinfo": "text"}
        return theme.points(x, y, marker) | self.identity | told

    @property
    def identity(self) -> Spec:
        """What lets the player find a row in a trace."""
        return {"customdata": self.numbers, "meta": ["rows"]}

    def legend(self, rings: bool = True) -> list[Spec]:
        names = self.data.class_names
        entries = [
            theme.legend_entry(names[code], **theme.class_marker(code))
            for code in np.unique(self.codes).tolist()
        ]
        return entries + [theme.legend_entry(text.WRONG(), symbol="circle-open")] * rings

    def _told(self, features: Sequence[int]) -> list[str]:
        if self.data.classes:
            literal = [theme.literal(name) for name in self.data.class_names]
            names = [literal[code] for code in self.codes.tolist()]
        else:
            names = [*map(_value, (self.data.y_test if self.test else self.data.y)[self.rows])]
        message = text.TEST_POINT if self.test else text.POINT
        told = [
            message(row=number, name=name)
            for number, name in zip(self.numbers.tolist(), names, strict=True)
        ]
        if features:
            values = self.X[self.rows][:, list(features)].tolist()
            told = [f"{a} ({', '.join(map(_value, b))})" for a, b in zip(told, values, strict=True)]
        return told


def _value(value: float) -> str:
    return significant(value, 6 if abs(value) >= 1000 else 3) if value == value else text.MISSING()


def when_asked(test_points: Spec) -> list[Spec]:
    """That trace and its legend, behind the switch for test points."""
    entry = theme.legend_entry(text.TEST_LEGEND(), color=theme.tint(theme.MUTED, 0.4))
    return [trace | {"visible": Switch("test", False, True)} for trace in (test_points, entry)]


def point_size(rows: int) -> float:
    """A marker diameter that suits how crowded the picture is."""
    return float(np.clip(42 / max(rows, 1) ** 0.31, 3.5, 18))


def bubble_sizes(weights: np.ndarray) -> tuple[np.ndarray, float]:
    """Diameters in steps of the returned size. Area follows weight, on one scale for the run."""
    heaviest, usual = float(weights.max()), float(np.median(weights[0]))
    largest = min(1.15 * point_size(weights.shape[1]) * (heaviest / usual) ** 0.5, LARGEST_BUBBLE)
    sizes = np.sqrt(weights * np.float32(255**2 / heaviest))
    return np.rint(sizes.clip(1, 255)).astype(np.uint8), largest / 255

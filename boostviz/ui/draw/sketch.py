"""A visitor's drawing with its past, and the strokes that change it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from boostviz.data.dataset import DataError, Dataset
from boostviz.data.drawing import Drawing

MOST_UNDONE = 100


@dataclass(eq=False)
class Sketch:
    drawing: Drawing
    past: deque[Drawing] = field(default_factory=lambda: deque(maxlen=MOST_UNDONE))
    last_stroke: int = 0  # the browser sends a stroke again and again until it sees its number here
    refusal: str = ""  # why the latest edit changed nothing
    last_run: Dataset | None = None  # rows that were on show before, and can be drawn over

    def edit(self, change: Callable[[Drawing], Drawing]) -> None:
        try:
            edited, self.refusal = change(self.drawing), ""
        except DataError as error:
            self.refusal = str(error)
            return
        if edited is not self.drawing:
            self.past.append(self.drawing)
            self.drawing = edited

    def undo(self) -> None:
        if self.past:
            self.drawing, self.refusal = self.past.pop(), ""

    def apply(self, strokes: list[dict[str, Any]]) -> None:
        """Those of the browser's strokes that are new."""
        for stroke in strokes:
            if stroke["number"] > self.last_stroke:
                self.last_stroke = stroke["number"]
                if stroke["tool"] == "undo":
                    self.undo()
                else:
                    self.edit(partial(_stroked, **stroke))


def _stroked(drawing: Drawing, tool: str, places: Any = (), reach: Any = (), **_: Any) -> Drawing:
    places = np.array(places, dtype=float).reshape(-1, 2)
    if tool == "clear":
        return drawing.cleared()
    if tool == "erase":
        return drawing.erased(places, np.array(reach))
    if tool == "flip":
        return drawing.flipped(places[0], np.array(reach))
    return drawing.brushed(places, int(tool))

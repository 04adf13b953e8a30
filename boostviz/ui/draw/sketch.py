"""A visitor's drawing with its past, the strokes that change it, and its spelling in a link."""

from __future__ import annotations

import base64
import hashlib
import json
import zlib
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from boostviz.data.dataset import DataError, Dataset
from boostviz.data.drawing import CURVE, LABELS, LARGEST_VALUE, SIGNED_LABELS, Drawing

MOST_UNDONE = 100
LONGEST_IN_LINK = 1200  # characters: about 150 brushed points, and few enough for a QR code
LONGEST_UNPACKED = 1_000_000
WHOLE, DIGEST = "1.", "d."  # how a spelling begins; 1 is the format's version


def spell(drawing: Drawing) -> str:
    """Text that is safe in a link: JSON, compressed, in base 64."""
    parts = drawing.names, drawing.labels, drawing.corners.tolist(), *drawing.X.T.tolist()
    packed = zlib.compress(json.dumps([*parts, drawing.y.tolist()], separators=(",", ":")).encode())
    return WHOLE + base64.urlsafe_b64encode(packed).decode().rstrip("=")


def link_value(spelled: str) -> str:
    """A small drawing travels whole. A large one is only named, and its tab keeps it."""
    if len(spelled) <= LONGEST_IN_LINK:
        return spelled
    return DIGEST + hashlib.sha256(spelled.encode()).hexdigest()[:12]


def is_in_link(value: str) -> bool:
    return value.startswith(WHOLE)


def read(spelled: str) -> Drawing | None:
    """None unless the text is a whole, sound drawing."""
    try:
        packed = base64.urlsafe_b64decode(spelled.removeprefix(WHOLE) + "==")
        text = zlib.decompressobj().decompress(packed, LONGEST_UNPACKED)
        (across, up), labels, corners, *columns = json.loads(text)
        corners = np.array(corners, dtype=float).reshape(2, 2)
        plane = (corners[0] < corners[1]).all() and np.abs(corners).max() < 2 * LARGEST_VALUE
        if not plane or tuple(labels) not in (LABELS, SIGNED_LABELS, CURVE) or len(columns) != 3:
            return None
        blank = Drawing(names=(str(across), str(up)), labels=tuple(labels), corners=corners)
        return blank.typed(pd.DataFrame(np.array(columns, dtype=float).T))
    except (ValueError, TypeError, RecursionError, OverflowError, zlib.error):
        return None


@dataclass(eq=False)
class Sketch:
    drawing: Drawing
    past: deque[Drawing] = field(default_factory=lambda: deque(maxlen=MOST_UNDONE))
    last_stroke: int = 0  # the browser sends a stroke again and again until it sees its number here
    refusal: str = ""  # why the latest edit changed nothing
    linked: tuple[Drawing | None, str] = (None, "")  # the drawing last put in the link, and how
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

    def find(self, value: str) -> Drawing | None:
        """The earlier drawing that a link names."""
        return next((d for d in reversed(self.past) if link_value(spell(d)) == value), None)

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

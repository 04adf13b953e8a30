"""What a column is, and how its cells become features."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from boostviz.data.dates import parse_dates
from boostviz.data.grid import Cells, matches
from boostviz.data.numbers import parse_numbers
from boostviz.data.question import counted, quoted
from boostviz.data.words import missing_categories, missing_numbers, spelling_key

TYPES = ("number", "category", "date", "text")


@dataclass(frozen=True)
class Column:
    name: str
    type: str  # one of TYPES
    used: bool = True  # as a feature; False for the label
    reason: str | None = None  # why it is not used
    missing: int = 0  # cells, among the file's labelled rows
    decimal: str = "."
    unit: str = ""
    day_first: bool | None = None
    categories: tuple[str, ...] = ()  # seen in training rows
    encoded: tuple[str, ...] = ()  # the categories that have a feature: of two, only one
    merged: bool = False  # some of its spellings count as one
    mergeable: bool = False  # some of its spellings could

    @property
    def feature_names(self) -> tuple[str, ...]:
        if self.type == "number":
            return (self.name,)
        if self.type == "date":
            return (f"{self.name} (year)",)
        return tuple(f"{self.name} is {category}" for category in self.encoded)

    def parse(self, cells: Cells) -> np.ndarray:
        """A number for each distinct value, NaN if missing.

        For a category it is the position in `encoded`, or -1 if it has no feature.
        """
        if self.type == "number":
            return parse_numbers(cells.values, self.decimal, self.unit)
        if self.type == "date":
            return parse_dates(cells.values, bool(self.day_first))
        positions = np.full(len(cells.values), -1.0)
        if places := {spelling_key(name): at for at, name in enumerate(self.encoded)}:
            exact = dict.fromkeys(self.categories, -1) | {n: i for i, n in enumerate(self.encoded)}
            positions[:] = [
                exact.get(v, places.get(spelling_key(v), -1)) for v in cells.values.to_pylist()
            ]
        positions[missing_categories(cells.values, self.categories)] = np.nan
        return positions


@dataclass(frozen=True, eq=False)
class Parsed:
    """A column's cells with the number that each distinct value stands for."""

    column: Column
    cells: Cells
    numbers: np.ndarray

    @property
    def strays(self) -> np.ndarray:
        """Positions of the values that are neither readable nor a spelling of missing."""
        unread = np.flatnonzero(np.isnan(self.numbers))
        if self.column.type in ("category", "text") or not len(unread):
            return unread[:0]
        return unread[~missing_numbers(self.cells.values.take(unread))]

    def stray_note(self, row_numbers: np.ndarray) -> str | None:
        if not len(strays := self.strays):
            return None
        rows = np.flatnonzero(np.isin(self.cells.codes, strays))
        return (
            f"{quoted([self.column.name])} has {counted(len(rows), 'cell')} with no "
            f"{self.column.type}, read as missing: "
            f"{quoted(self.cells.values.take(strays[:50]).to_pylist(), 3)} "
            f"(first in row {row_numbers[rows[0]]:,})."
        )

    def original(self, rows: np.ndarray) -> pd.api.extensions.ExtensionArray | np.ndarray:
        """The rows' values: numbers where that loses nothing, otherwise the file's text."""
        values, codes = self.cells.values, self.cells.codes[rows]
        if self.column.type == "number" and not len(self.strays):
            whole = (self.numbers % 1 == 0).all() and np.abs(self.numbers).max(initial=0) < 2**53
            if self.column.used or not matches(values, r"^0\d|^\d{16}").any():
                return (self.numbers.astype(np.int64) if whole else self.numbers)[codes]
        blank = np.isnan(self.numbers)
        blank[self.strays] = False
        return pd.array(pc.if_else(blank, None, values).take(codes), dtype="str")


def feature_matrix(columns: list[Parsed], rows: np.ndarray) -> np.ndarray:
    """(rows, features). A missing category is NaN in each of its features."""
    X = np.zeros((len(rows), sum(len(parsed.column.feature_names) for parsed in columns)))
    start = 0
    for parsed in columns:
        numbers = parsed.numbers[parsed.cells.codes[rows]]
        end = start + len(parsed.column.feature_names)
        if parsed.column.encoded:
            hot = np.flatnonzero(numbers >= 0)
            X[hot, start + numbers[hot].astype(np.intp)] = 1
            X[np.isnan(numbers), start:end] = np.nan
        else:
            X[:, start] = numbers
        start = end
    return X


def original_rows(columns: list[Parsed], rows: np.ndarray, numbers: np.ndarray) -> pd.DataFrame:
    values = {parsed.column.name: parsed.original(rows) for parsed in columns}
    return pd.DataFrame(values, index=numbers[rows], copy=False)

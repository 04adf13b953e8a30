"""One row in the source's own columns: finding it, reading its values, and encoding them again."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from boostviz.analysis.influence import source_columns
from boostviz.analysis.plane import Axis
from boostviz.data.dataset import Dataset
from boostviz.text import data as reasons

OTHER = -1  # a category that no training row has


class Row(NamedTuple):
    number: int
    test: bool
    position: int  # among the training rows, or the test rows

    def features(self, data: Dataset) -> np.ndarray:
        return (data.X_test if self.test else data.X)[self.position]

    def code(self, data: Dataset) -> int:
        return int((data.test_codes if self.test else data.codes)[self.position])

    def cell(self, data: Dataset, column: str) -> str:
        table = data.test_table if self.test else data.table
        return "" if table is None else _texts(table[column].iloc[[self.position]])[0]


def find_row(data: Dataset, number: int, test: bool = False) -> Row | None:
    """Where a separate test file repeats the training file's number, `test` chooses."""
    for side in (test, not test):
        found = np.flatnonzero((data.test_row_numbers if side else data.row_numbers) == number)
        if len(found):
            return Row(number, side, int(found[0]))
    return None


def id_columns(data: Dataset) -> list[str]:
    """Those left out as ids or, where there are none, as text that differs from row to row."""
    columns = data.reading.columns if data.reading else ()
    ids = [c.name for c in columns if c.reason in (reasons.IS_ID(), reasons.IS_INDEX())]
    return ids or [c.name for c in columns if c.reason == reasons.IS_TEXT()][:1]


def find_id(data: Dataset, column: str, typed: str) -> Row | None:
    """The first row with this id, or failing that with this id in other capitals."""
    for spelled in (str.strip, lambda text: text.strip().casefold()):
        for test, table in enumerate((data.table, data.test_table)):
            ids = [] if table is None else list(map(spelled, _texts(table[column])))
            if table is not None and typed.strip() and spelled(typed) in ids:
                position = ids.index(spelled(typed))
                return Row(int(table.index[position]), bool(test), position)
    return None


def _texts(cells: pd.Series) -> list[str]:
    written = cells.astype(str).fillna("")
    # One missing cell makes a column of whole numbers a column of floats.
    return (written.str.removesuffix(".0") if cells.dtype.kind == "f" else written).tolist()


@dataclass(frozen=True, eq=False)
class Field:
    """A column. Its value is a number, or else a place in `categories` or OTHER; NaN if missing."""

    name: str
    features: list[int]
    typical: float  # the training rows' median, or their commonest category
    axis: Axis  # of its first feature
    categories: tuple[str, ...] = ()
    encoded: tuple[int, ...] = ()  # the category that each feature stands for

    def read(self, data: Dataset, row: Row) -> float:
        own = row.features(data)[self.features]
        if not self.categories or np.isnan(own[0]):
            return float(own[0])
        if own.any():
            return self.encoded[own.argmax()]
        columns = data.reading.columns if data.reading else ()
        merged = {old: new for c in columns if c.name == self.name for old, new in c.spellings}
        cell = row.cell(data, self.name)
        name = merged.get(cell, cell)
        return self.categories.index(name) if name in self.categories else OTHER

    def allows(self, value: float) -> bool:
        if self.categories and not math.isnan(value):
            return value in range(OTHER, len(self.categories))
        return not math.isinf(value)

    def write(self, point: np.ndarray, value: float) -> None:
        plain = not self.categories or math.isnan(value)
        point[self.features] = value if plain else np.equal(self.encoded, value)

    def value_with(self, feature: int, wanted: float, value: float) -> float:
        """What `value` becomes so that one of the column's features is as `wanted`."""
        if not self.categories or math.isnan(wanted):
            return wanted
        own = self.encoded[self.features.index(feature)]
        if wanted:
            return own
        others = [k for k in range(len(self.categories)) if k != own and k not in self.encoded]
        return next(iter(others), OTHER) if value == own or math.isnan(value) else value


def fields_of(data: Dataset) -> list[Field]:
    known = {c.name: c.categories for c in data.reading.columns} if data.reading else {}
    meanings, fields = data.categories or {}, []
    for name, features in source_columns(data).items():
        axis, first = Axis.of(data, features[0]), data.X[:, features[0]]
        present = np.flatnonzero(~np.isnan(first))
        if axis.is_category:
            own = [meanings[data.feature_names[feature]][1] for feature in features]
            categories = known.get(name) or tuple(own)
            encoded = tuple(map(categories.index, own))
            counts = np.array([(data.X[:, feature] == 1).sum() for feature in features])
            others = [k for k in range(len(categories)) if k not in encoded]
            typical: float = encoded[counts.argmax()]
            if len(present) - counts.sum() > counts.max():
                typical = others[0] if len(others) == 1 else OTHER
            fields.append(Field(name, features, typical, axis, categories, encoded))
        else:
            typical = np.quantile(first[present], 0.5, method="lower") if len(present) else np.nan
            fields.append(Field(name, features, float(typical), axis))
    return fields

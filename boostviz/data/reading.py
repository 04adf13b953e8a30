"""What was understood about a file, and how further rows are encoded in the same way."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from boostviz.data.columns import Column, Parsed, feature_matrix, original_rows
from boostviz.data.dataset import DataError
from boostviz.data.errors import Note, UnlabelledRows
from boostviz.data.grid import Layout, matches
from boostviz.data.guess import Conventions, find_conventions
from boostviz.data.plan import check_size
from boostviz.data.question import counted, quoted
from boostviz.data.table import Source, Table, read_table
from boostviz.data.words import spelling_key


@dataclass(frozen=True, kw_only=True)
class Reading(Layout):
    decimal: str
    day_first: bool | None  # None where no date depends on it
    label: str
    positive: Any  # None with more than two classes
    columns: tuple[Column, ...]  # in the file's order, the label among them
    # The options of `read_table` that were given, not guessed.
    told: dict[str, Any] = field(default_factory=dict)
    # Feature selection and projection, in the order they were applied.
    steps: tuple[Callable[[np.ndarray], np.ndarray], ...] = ()

    def encode(self, source: Source | Table) -> tuple[pd.DataFrame, np.ndarray]:
        """Further rows as their file has them, and as features. They need no label.

        The frame's `attrs["notes"]` lists cells that could not be read and new categories.
        """
        table, names = self.match(source, labelled=False)
        rows = np.arange(len(table))
        features, notes = self.parse(table, names, rows)
        X = feature_matrix(features, rows)
        for step in self.steps:
            X = step(X)
        shown = {names[parsed.column.name]: parsed for parsed in features}
        for name in table.columns.keys() - shown.keys():
            column, cells = Column(name, "text"), table.columns[name]
            shown[name] = Parsed(column, cells, column.parse(cells))
        frame = original_rows([shown[name] for name in table.names], rows, rows + 1)
        frame.attrs["notes"] = tuple(map(Note, (*table.notes, *notes)))
        return frame, X

    def match(self, source: Source | Table, labelled: bool) -> tuple[Table, dict[str, str]]:
        """Parse another file, and find its name for each training column."""
        expected = tuple(column.name for column in self.columns)
        values = {category for column in self.columns for category in column.categories}

        def parse(**told: Any) -> Table:
            table = read_table(source, expected=expected, **told)
            # Categories in place of every name are a row, not a header.
            if values.intersection(table.names) and set(expected).isdisjoint(table.names):
                return read_table(source, header=False, **told)
            return table

        if any(self.told.values()):  # it was probably saved as the training file was
            with suppress(DataError):
                return self._match(parse(**self.told), labelled)
        return self._match(parse(), labelled)

    def _match(self, table: Table, labelled: bool) -> tuple[Table, dict[str, str]]:
        ours = tuple(column.name for column in self.columns)
        needed = [c.name for c in self.columns if c.used or (labelled and c.name == self.label)]
        alike = {_name_key(name): name for name in reversed(table.names)}
        names = {n: n if n in table.columns else alike.get(_name_key(n), "") for n in ours}
        lacking = [name for name in needed if not names[name]]
        if table.layout.header and (self.header or not lacking):
            if lacking == [self.label]:
                raise UnlabelledRows(
                    f"The file lacks the label {quoted(lacking)}. Use it as rows to predict."
                )
            if lacking:
                raise DataError(
                    f"The file lacks the training file's column{'s' * (len(lacking) > 1)} "
                    f"{quoted(lacking)}. Its columns are {quoted(table.names)}. Add or rename them."
                )
            return table, names
        unlabelled = [name for name in ours if name != self.label]
        for order in (ours, needed) if labelled else (ours, unlabelled, needed):
            if len(order) == len(table.names):
                return table, dict(zip(order, table.names, strict=True))
        raise DataError(
            f"The file has {counted(len(table.names), 'column')} and the training file has "
            f"{len(ours):,} with its label. Without a header, columns are matched by position: "
            "give both files the same columns."
        )

    def parse(
        self, table: Table, names: dict[str, str], rows: np.ndarray
    ) -> tuple[list[Parsed], list[str]]:
        """Another table's rows under the training file's types and categories, with notes."""
        used = [column for column in self.columns if column.used]
        check_size(used, len(rows))
        # It may have been saved with another decimal mark or order of day and month.
        own = find_conventions(table, None, None)
        features, notes = [], []
        for column in used:
            name = names[column.name]
            decimal = self._decimal(column, name, table, own)
            orders = (own.orders.get(name), own.day_first, column.day_first)
            day_first = next((order for order in orders if order is not None), None)
            if column.type == "date" and day_first is None and name in own.unsure:
                raise own.unsure[name]
            column = replace(column, decimal=decimal, day_first=day_first)
            cells = table.columns[name].take(rows)
            parsed = Parsed(column, cells, column.parse(cells))
            features.append(parsed)
            if note := parsed.stray_note(rows + 1):
                if np.isnan(parsed.numbers).all() and len(rows) > 1:
                    raise DataError(f"{note} Give it the same kind of values as in training.")
                notes.append(note)
            if column.type == "category":
                known = set(map(spelling_key, column.categories))
                others = cells.values.filter(parsed.numbers < 0).to_pylist()
                if new := [value for value in others if spelling_key(value) not in known]:
                    notes.append(
                        f"{quoted([name])} has values that training lacks: {quoted(new, 3)}."
                    )
        return features, notes

    def _decimal(self, column: Column, name: str, table: Table, own: Conventions) -> str:
        """The mark that another table shows for a column, or else the training file's."""
        if name in own.marks or column.type != "number":
            return own.marks.get(name, own.decimal)
        if table.layout.separator == self.separator and not own.marks:
            return column.decimal
        if name not in own.unsure:
            return own.decimal
        if matches(table.columns[name].values, rf"\d[{column.decimal}]\d").any():
            return column.decimal
        raise DataError(
            f"The numbers in {quoted([name])} could have a decimal mark or a thousands mark. "
            "Write them as the training file does."
        )


def _name_key(name: str) -> str:
    return spelling_key(name).replace("_", "")

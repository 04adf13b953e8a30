"""Typed columns -> features, for the training file and for other files encoded in the same way."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from boostviz.data import values
from boostviz.data.cells import Cells, Layout, matches, untyped_numbers
from boostviz.data.columns import (
    Column,
    Conventions,
    TypedColumn,
    check_size,
    column_notes,
    find_conventions,
    stray_note,
)
from boostviz.data.errors import DataError, Note, UnlabelledRows
from boostviz.data.labels import CLASSIFICATION, REGRESSION, label_numbers
from boostviz.data.table import Source, Table, read_table
from boostviz.text import data as messages
from boostviz.text.formats import COLUMNS, quoted

Names = dict[str, str]  # another file's name for each training column that it has


def feature_matrix(columns: list[TypedColumn], rows: np.ndarray) -> np.ndarray:
    """(rows, features) from the used columns. A missing category is NaN in each of its features."""
    used = [typed for typed in columns if typed.column.used]
    X = np.zeros((len(rows), sum(len(typed.column.feature_names) for typed in used)))
    start = 0
    for typed in used:
        numbers = typed.numbers[typed.cells.codes[rows]]
        end = start + len(typed.column.feature_names)
        if typed.column.encoded:
            hot = np.flatnonzero(numbers >= 0)
            X[hot, start + numbers[hot].astype(np.intp)] = 1
            X[np.isnan(numbers), start:end] = np.nan
        else:
            X[:, start] = numbers
        start = end
    return X


@dataclass(frozen=True, kw_only=True)
class Reading(Layout):
    """What was understood about a training file."""

    decimal: str = "."
    day_first: bool | None = None  # None where no date depends on it
    label: str
    classes: tuple[Any, ...]  # empty in regression
    positive: Any = None  # None with more than two classes
    columns: tuple[Column, ...]  # in the file's order, the label among them
    rename: dict[str, str] = field(default_factory=dict)  # the file's name -> the one in use
    # The options of `read_table` that were given, not guessed.
    told: dict[str, Any] = field(default_factory=dict)
    # Feature selection and projection, in the order they were applied.
    steps: tuple[Callable[[np.ndarray], np.ndarray], ...] = ()

    @property
    def task(self) -> str:
        return CLASSIFICATION if self.classes else REGRESSION

    def encode(self, source: Source | Table) -> tuple[pd.DataFrame, np.ndarray]:
        """Every row of a file as typed, and as features. The rows need no label.

        A row with no usable cell is NaN throughout. The frame's `attrs["notes"]` has the notes,
        and `attrs["columns"]` its name for each training column.
        """
        table, names, notes = self.match(source, labelled=False)
        rows, height = np.arange(len(table)), len(table.all_rows[0].codes)
        check_size([column for column in self.columns if column.used], height)
        columns, remarks = self.parse(table, names, rows, table.places + 1)
        features = feature_matrix(columns, rows)
        for step in self.steps:
            usable = ~np.isnan(features).all(axis=1)
            features = np.where(usable[:, None], step(features), np.nan)
        X = features
        if height > len(rows):
            X = np.full((height, features.shape[1]), np.nan)
            X[table.places] = features
        frame = self._as_typed(table, names)
        frame.attrs["notes"] = tuple(
            Note(messages.OF_NEW_ROWS(note=note), note.kind, note.brief, note.columns)
            for note in (*notes, *remarks)
        )
        return frame, X

    def typed_rows(self, source: Source | Table, numbers: np.ndarray) -> pd.DataFrame:
        """The rows with these numbers in the training or test file, as `encode` gives them."""
        table, names, _ = self.match(source, labelled=True)
        return self._as_typed(table, names).iloc[table.places[numbers - 1]].set_axis(numbers)

    def match(self, source: Source | Table, labelled: bool) -> tuple[Table, Names, list[Note]]:
        """Parse another file, and find the training columns in it."""
        expected = tuple(self._known_as.values())
        categories = {category for column in self.columns for category in column.categories}

        def read(**told: Any) -> tuple[Table, Names, list[Note]]:
            table = read_table(source, expected=expected, categories=categories, **told)
            # Categories in place of every name are a row, not a header.
            found = set(table.names)
            if categories & found and all(map(found.isdisjoint, expected)):
                table = read_table(source, header=False, categories=categories, **told)
            names, notes = self._by_name(table, labelled) or self._by_position(table, labelled)
            return table, names, [*table.notes, *notes]

        if any(self.told.values()):  # it was probably saved as the training file was
            with suppress(DataError):
                return read(**self.told)
        return read()

    def labels(self, cells: Cells) -> list[Any]:
        """The class of each distinct value in another file's label column, None if missing."""
        column = next(column for column in self.columns if column.name == self.label)
        known = {str(name): name for name in self.classes}
        numbers, present = label_numbers(cells, self.decimal, tuple(known))
        spellings = {text: text for text in known} | dict(column.spellings)
        texts = values.match_spellings(cells.values.to_pylist(), spellings, column.merge)
        labels = [known.get(text, text) for text in texts]
        if not isinstance(self.classes[0], str):
            for at in np.flatnonzero(np.abs(numbers) < 2**53):
                labels[at] = float(numbers[at]) if numbers[at] % 1 else int(numbers[at])
        return [label if there else None for label, there in zip(labels, present, strict=True)]

    def targets(self, table: Table, name: str) -> TypedColumn:
        """Another table's column of numbers to predict, in the training file's unit."""
        column = next(column for column in self.columns if column.name == self.label)
        own = find_conventions(table, None, None)
        column = replace(column, decimal=self._decimal(column, name, table, own))
        _check_unit(column, table.columns[name], own.units[name], table.layout)
        return TypedColumn.of(column, table.columns[name])

    def parse(
        self, table: Table, names: Names, rows: np.ndarray, row_numbers: np.ndarray
    ) -> tuple[list[TypedColumn], list[Note]]:
        """Another table's rows under the training file's types and categories, with notes."""
        # It may have been saved with another decimal mark or order of day and month.
        own = find_conventions(table, None, None)
        columns, notes = [], []
        for column in (column for column in self.columns if column.name in names):
            name = names[column.name]
            cells = table.columns[name].take(rows)
            if column.used and column.type == "number":
                column = replace(column, decimal=self._decimal(column, name, table, own))
                _check_unit(column, cells, own.units[name], table.layout)
            elif column.used and column.type == "date":
                orders = (own.orders.get(name), own.day_first, column.day_first)
                column = replace(column, day_first=next((o for o in orders if o is not None), None))
                if column.day_first is None and name in own.unsure:
                    raise own.unsure[name]
            columns.append(typed := _typed(column, cells))
            if column.used and len(typed.strays) and not typed.present.any() and len(rows) > 1:
                raise DataError(messages.OTHER_KIND(note=stray_note(typed, row_numbers)))
            if column.used and column.type == "category" and (new := _new_values(typed)):
                name = quoted([column.name])
                sentence = messages.NEW_CATEGORIES(name=name, values=quoted(new, 3))
                notes.append(Note(sentence, "doubtful", messages.NEW_CATEGORIES_BRIEF(name=name)))
        return columns, notes + column_notes([t for t in columns if t.column.used], row_numbers)

    @property
    def _known_as(self) -> dict[str, tuple[str, ...]]:
        """Each column's name, then the training file's if that differs."""
        renamed: dict[str, tuple[str, ...]] = {new: (new, old) for old, new in self.rename.items()}
        return {c.name: renamed.get(c.name, (c.name,)) for c in self.columns}

    def _as_typed(self, table: Table, names: Names) -> pd.DataFrame:
        """All rows as text. Names that are empty or repeat are replaced, and kept for `to_csv`."""
        renamed = {names[n]: n for n in self.rename.values() if n in names and n not in table.names}
        columns, headings, shown, counts = {}, {}, {}, Counter(table.schema.names)
        for name, heading, cells in zip(
            table.names, table.schema.names, table.all_rows, strict=True
        ):
            unique = heading and counts[heading] == 1
            shown[name] = renamed.get(name, heading if unique else name)
            if table.layout.header and not unique and name not in renamed:
                headings[name] = heading
            cells = cells.raw or cells
            stored = table.layout.format not in ("text", "arff")
            texts = untyped_numbers(cells.values) if stored else cells.values
            columns[shown[name]] = pd.array(texts.take(cells.codes), dtype="str")
        frame = pd.DataFrame(columns, index=np.arange(len(table.all_rows[0].codes)) + 1, copy=False)
        frame.attrs = {"headings": headings, "columns": {n: shown[names[n]] for n in names}}
        return frame

    def _by_name(self, table: Table, labelled: bool) -> tuple[Names, list[Note]] | None:
        alike = {_name_key(name): name for name in reversed(table.names)}
        known = [(ours, name) for ours, either in self._known_as.items() for name in either]
        names = {ours: name for ours, name in reversed(known) if name in table.columns}
        for ours, name in known:
            if (theirs := alike.get(_name_key(name))) and theirs not in names.values():
                names.setdefault(ours, theirs)
        lacking = [c.name for c in self.columns if c.used and c.name not in names]
        if not table.layout.header or (lacking and not self.header):
            return None
        if lacking:
            blanks = {"lacking": quoted(lacking), "names": quoted(table.names)}
            raise DataError(messages.LACKS_COLUMNS(len(lacking), **blanks))
        if labelled and self.label not in names:
            raise UnlabelledRows(messages.LACKS_LABEL(name=quoted([self.label])))
        return names, []

    def _by_position(self, table: Table, labelled: bool) -> tuple[Names, list[Note]]:
        """The training file's columns, with or without the label and those left out."""
        every = tuple(column.name for column in self.columns)
        needed = tuple(column.name for column in self.columns if column.used)
        with_label = (every, tuple(n for n in every if n in needed or n == self.label))
        orders = dict.fromkeys((*with_label, tuple(n for n in every if n != self.label), needed))
        ways = [
            dict(zip(o, table.names, strict=True)) for o in orders if len(o) == len(table.names)
        ]
        misfits = [self._misfit(table, names) for names in ways]
        fitting = [names for names, misfit in zip(ways, misfits, strict=True) if not misfit]
        if labelled:
            for names in fitting or ways:
                if self.label in names:
                    return names, []
            if fitting:
                raise UnlabelledRows(messages.LACKS_LABEL(name=quoted([self.label])))
        if labelled or not ways:
            width = COLUMNS(len(table.names))
            raise DataError(messages.WRONG_WIDTH(columns=width, width=len(every)))
        if len(table.names) == len(needed):
            return ways[0], []
        if len(fitting) != 1:
            message = messages.TWO_ORDERS if fitting else messages.MISFIT
            raise DataError(message(needed=quoted(needed), **misfits[0]))
        extra = [name for name in fitting[0] if name not in needed]
        first = quoted(table.columns[fitting[0][name]].at(0) for name in extra)
        sentence = messages.BY_POSITION(cells=first, names=quoted(extra))
        brief = messages.BY_POSITION_BRIEF(names=quoted(extra, 3))
        return fitting[0], [Note(sentence, "doubtful", brief)]

    def _misfit(self, table: Table, names: Names) -> dict[str, Any]:
        """A cell that shows a column to be another than it is taken for."""
        for column in (column for column in self.columns if column.name in names):
            cells = table.columns[names[column.name]]
            if column.name == self.label and self.classes:
                odd = np.array(
                    [n is not None and n not in self.classes for n in self.labels(cells)]
                )
            elif column.used and column.type == "category":
                new = set(_new_values(_typed(column, cells)))
                odd = np.array([text in new for text in cells.values.to_pylist()])
            else:
                odd = np.isin(np.arange(len(cells.values)), _typed(column, cells).strays)
            if odd.any() and (column.name == self.label or 2 * odd.sum() > len(odd)):
                row = int(odd[cells.codes].argmax())
                return {
                    "cell": quoted([cells.at(row)]),
                    "row": row + 1,
                    "name": quoted([column.name]),
                }
        return {}

    def _decimal(self, column: Column, name: str, table: Table, own: Conventions) -> str:
        """The mark that another table shows for a column, or else the training file's."""
        if name in own.marks:
            return own.marks[name]
        if table.layout.separator == self.separator and not own.marks:
            return column.decimal
        if name not in own.unsure:
            return own.decimal
        if matches(table.columns[name].values, rf"\d[{column.decimal}]\d").any():
            return column.decimal
        raise DataError(messages.OTHER_MARK(name=quoted([column.name])))


def _typed(column: Column, cells: Cells) -> TypedColumn:
    """Another file's cells, with its spellings of the training file's categories."""
    if column.categories:
        known = {name: name for name in column.categories} | dict(column.spellings)
        texts = cells.values.to_pylist()
        pairs = zip(texts, values.match_spellings(texts, known, column.merge), strict=True)
        spellings = tuple((text, name) for text, name in pairs if text != name)
        column = replace(column, spellings=spellings, mergeable=False)
    return TypedColumn.of(column, cells)


def _new_values(typed: TypedColumn) -> list[str]:
    known = {*typed.column.categories, *dict(typed.column.spellings)}
    return [text for text in typed.counts if text not in known]


def _check_unit(column: Column, cells: Cells, unit: str, layout: Layout) -> None:
    """A workbook stores 35% as 0.35, and 1.2K may be 1200 in another file."""
    if column.unit == "%" or column.unit.lower() in values.MAGNITUDES:
        bare = np.abs(values.parse_numbers(cells.values, column.decimal))
        bare = bare[bare > 0]
        as_typed = column.unit == "%" and layout.format == "text" and (bare > 1).any()
        differs = len(bare) > 0 and not unit and not as_typed
    else:
        differs = unit == "%" or (len(cells.values) == 1 and cells.at(0).endswith("%"))
    if differs:
        name, unit = quoted([column.name]), quoted([column.unit or "%"])
        raise DataError(messages.OTHER_UNIT(name=name, unit=unit))


def _name_key(name: str) -> str:
    return values.spelling_key(name).replace("_", "")

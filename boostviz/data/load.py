"""Read any ordinary table into a Dataset.

Each stage imports only earlier ones: bytes -> `cells` (by `delimited`, `workbook`, `parquet` or
`arff`) -> `header` and `table` -> `columns` and `labels` -> `encoding`.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pandas as pd

from boostviz.data import labels, limits
from boostviz.data.cells import Layout
from boostviz.data.columns import (
    TYPES,
    Column,
    TypedColumn,
    check_size,
    column_notes,
    find_conventions,
    left_out_note,
    looks_like_id,
    type_columns,
)
from boostviz.data.dataset import Dataset, unique_names
from boostviz.data.delimited import ENCODINGS, SEPARATORS
from boostviz.data.encoding import Reading, feature_matrix
from boostviz.data.errors import DataError, Note, Question, UnlabelledRows, briefs
from boostviz.data.split import stratified_split
from boostviz.data.table import Source, Table, read_table
from boostviz.text import data as messages
from boostviz.text.formats import COLUMNS, ROWS, quoted, sentences

__all__ = [
    "ENCODINGS",
    "SEPARATORS",
    "TYPES",
    "Column",
    "Layout",
    "Note",
    "Question",
    "Reading",
    "Table",
    "UnlabelledRows",
    "briefs",
    "label_question",
    "load_file",
    "read_table",
    "summary",
]


def load_file(
    source: Source | Table,
    label: str | int | None = None,
    test: Source | Table | None = None,
    *,
    test_share: float = 0.25,
    seed: int = 0,
    encoding: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
    sheet: str | int | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    positive: Any = None,
    types: Mapping[str, str] | None = None,
    use: Mapping[str, bool] | None = None,
    merge: Mapping[str, bool] | None = None,
    rename: Mapping[Any, str] | None = None,
) -> Dataset:
    """Read delimited text, Excel, ODS, Parquet or ARFF. An option left at None is guessed.

    `source` and `test` are paths, bytes, file objects, or tables kept from `read_table`.
    `rename` gives columns new names, and the other options take either name.
    Raises DataError; a `Question` is one that names the option that would settle it.
    """
    told: dict[str, Any] = {"encoding": encoding, "separator": separator}
    table = read_table(source, header=header, sheet=sheet, **told)
    notes = list(table.notes)
    try:
        _check_width(table)
        table = table.renamed(rename or {})
        types = {table.find(name, "types"): value for name, value in (types or {}).items()}
        use = {table.find(name, "use"): value for name, value in (use or {}).items()}
        merge = {table.find(name, "merge"): value for name, value in (merge or {}).items()}
        conventions = find_conventions(table, decimal, day_first)
        if label is None:
            label, note = labels.default_label(table, conventions.decimal, merge)
            notes.append(note)
        else:
            label = table.find(label, "label")
            labels.check_label(table, label, conventions.decimal, merge.get(label))
        found = labels.read_labels(table.columns[label], conventions.decimal, merge.get(label))
        classes = sorted(set(found) - {None})
        labelled, codes, dropped = labels.label_codes(table.columns[label], found, classes)
        train, held = stratified_split(codes, test_share if test is None else 0, seed)
        columns = type_columns(table, label, labelled, train, conventions, types, use, merge)
        if len(classes) == 2:
            positive = labels.positive_class(classes, np.bincount(codes), positive)
    except Question as question:
        question.columns, question.layout = table.names, table.layout
        raise
    reading = Reading(
        **asdict(table.layout),
        decimal=conventions.decimal,
        day_first=conventions.day_first,
        label=label,
        classes=tuple(classes),
        positive=positive if len(classes) == 2 else None,
        columns=tuple(typed.column for typed in columns),
        rename={old: name for name, old in table.old_names.items()},
        told=told,
    )
    notes += dropped + labels.rare_class_notes(classes, codes)
    notes += _use_notes(columns, reading, use)
    read = [typed for typed in columns if typed.column.used or typed.column.name == label]
    notes += column_notes(read, labelled + 1)
    training = _Rows(columns, train, codes[train], labelled[train] + 1)
    testing = _Rows(columns, held, codes[held], labelled[held] + 1)
    if test is not None:
        testing, classes, theirs = _read_test_file(test, reading)
        notes += theirs
    return _dataset(reading, classes, training, testing, notes)


def label_question(table: Table) -> Question | None:
    """What to ask before loading, unless the label is evident."""
    try:
        if len(table.names) > 1:
            labels.default_label(table, ".", {}, strict=True)
    except Question as question:
        question.columns, question.layout = table.names, table.layout
        return question.with_traceback(None)
    return None


def summary(data: Dataset) -> str:
    """One line: what is predicted, from how many rows and columns, and the notes in brief."""
    reading, noted = data.reading, briefs(data.notes)
    columns = sum(c.used for c in reading.columns) if reading else len(data.feature_names)
    line = (messages.SUMMARY if reading else messages.SUMMARY_NO_LABEL)(
        label=quoted([reading and reading.label]),
        classes=quoted(data.classes, 3),
        rows=ROWS(len(data.X) + len(data.X_test)),
        columns=COLUMNS(columns),
    )
    return " ".join(sentences(line, noted and messages.SUMMARY_NOTES(briefs=noted)).split())


@dataclass(frozen=True)
class _Rows:
    """The training rows or the test rows."""

    columns: list[TypedColumn]
    positions: np.ndarray  # in `columns`
    codes: np.ndarray  # their classes
    numbers: np.ndarray  # their places among their file's data rows, from 1

    def frame(self, reading: Reading, y: np.ndarray) -> pd.DataFrame:
        found = {typed.column.name: typed.original(self.positions) for typed in self.columns}
        found[reading.label] = y
        cells = {column.name: found.get(column.name) for column in reading.columns}
        return pd.DataFrame(cells, index=self.numbers, copy=False)


def _check_width(table: Table) -> None:
    if len(table.names) < 2 and table.layout.sheets:
        raise Question(messages.ONE_COLUMN_SHEET(), "sheet", table.layout.sheets)
    if len(table.names) < 2:
        raise Question(messages.ONE_COLUMN(), "separator", SEPARATORS)


def _use_notes(columns: list[TypedColumn], reading: Reading, use: Mapping[str, bool]) -> list[Note]:
    """On the columns left out, and those without a name that perhaps should be."""
    notes = []
    for typed in columns:
        column, name = typed.column, quoted([typed.column.name])
        if not column.used:
            notes += [left_out_note(column)] * (column.name != reading.label)
        elif not reading.header and use.get(column.name) is None and looks_like_id(typed):
            brief = messages.LIKE_ID_BRIEF(name=name)
            notes.append(Note(messages.LIKE_ID(name=name), "doubtful", brief))
    return notes


def _read_test_file(test: Source | Table, reading: Reading) -> tuple[_Rows, list[Any], list[Note]]:
    """Its rows, the classes with any that only it has, and its notes."""
    try:
        table, names, notes = reading.match(test, labelled=True)
        cells, classes = table.columns[names[reading.label]], list(reading.classes)
        found = reading.labels(cells)
        theirs = [name for name in dict.fromkeys(found) if name is not None]
        new = [name for name in theirs if name not in classes]
        if not theirs:
            raise UnlabelledRows(messages.LACKS_LABEL(name=quoted([reading.label])))
        blanks = {"theirs": quoted(new, 3), "ours": quoted(classes, 3)}
        if new == theirs or len(classes) + len(new) > limits.MAX_CLASSES:
            raise DataError(messages.OTHER_CLASSES(**blanks))
        rows, codes, dropped = labels.label_codes(cells, found, classes + new)
        if new:
            blanks["rows"] = ROWS(int((codes >= len(classes)).sum()))
            brief = messages.NEW_CLASSES_BRIEF(**blanks)
            notes.insert(0, Note(messages.NEW_CLASSES(**blanks), "doubtful", brief))
        check_size([column for column in reading.columns if column.used], len(rows))
        columns, remarks = reading.parse(table, names, rows, rows + 1)
    except DataError as error:
        message = messages.BAD_TEST_FILE(cause=error)
        # Any other option would change how the training file is read.
        if isinstance(error, Question) and error.option == "day_first":
            raise Question(message, error.option, error.choices) from error
        kind = UnlabelledRows if isinstance(error, UnlabelledRows) else DataError
        raise kind(message) from error
    marked = [
        Note(
            messages.OF_TEST_FILE(note=note),
            note.kind,
            note.brief and messages.OF_TEST_FILE_BRIEF(brief=note.brief),
        )
        for note in notes + dropped + remarks
    ]
    return _Rows(columns, np.arange(len(rows)), codes, rows + 1), classes + new, marked


def _dataset(
    reading: Reading, classes: list[Any], training: _Rows, testing: _Rows, notes: list[Note]
) -> Dataset:
    # numpy would turn numbers beside words into text, and pad every name to the longest.
    mixed = len({isinstance(name, str) for name in classes}) > 1
    long = max(len(str(name)) for name in classes) > 30
    names = np.array(classes, dtype=object if mixed or long else None)
    if len(classes) == 2:
        classes = sorted(classes, key=lambda name: name == reading.positive)
    used = [column for column in reading.columns if column.used]
    feature_names = unique_names([name for column in used for name in column.feature_names])
    meanings = [(column.name, c) for column in used for c in column.encoded or (None,)]
    y, y_test = names[training.codes], names[testing.codes]
    return Dataset(
        X=feature_matrix(training.columns, training.positions),
        y=y,
        X_test=feature_matrix(testing.columns, testing.positions),
        y_test=y_test,
        feature_names=tuple(feature_names),
        classes=tuple(classes),
        notes=tuple(notes),
        categories={
            name: (column, category)
            for name, (column, category) in zip(feature_names, meanings, strict=True)
            if category is not None
        },
        table=training.frame(reading, y),
        test_table=testing.frame(reading, y_test),
        reading=reading,
    )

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
from boostviz.data.cells import Cells, Layout
from boostviz.data.columns import (
    TYPES,
    Column,
    TypedColumn,
    check_size,
    column_notes,
    find_conventions,
    left_out_note,
    looks_like_id,
    number_column,
    type_columns,
)
from boostviz.data.dataset import Dataset, unique_names
from boostviz.data.delimited import ENCODINGS, SEPARATORS
from boostviz.data.encoding import Reading, feature_matrix
from boostviz.data.errors import DataError, Note, Question, UnlabelledRows, briefs
from boostviz.data.split import stratified_split
from boostviz.data.table import Source, Table, read_table
from boostviz.text import data as messages
from boostviz.text.formats import COLUMNS, ROWS, amount, quoted, sentences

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
    task: str | None = None,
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
    `task` is "classification" or "regression"; a continuous label is guessed to be the second.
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
        mark, classes = conventions.decimal, []
        if label is None:
            label, chosen, note = labels.default_label(table, mark, merge, task)
            notes.append(note)
        else:
            label = table.find(label, "label")
            chosen = labels.label_task(table, label, mark, merge.get(label), task, named=True)
        if chosen == labels.REGRESSION:
            labelled, y, remarks = labels.label_targets(number_column(table, label, conventions))
            codes, kind = np.zeros(len(y), dtype=np.intp), "number"
        else:
            found = labels.read_labels(table.columns[label], mark, merge.get(label))
            classes, kind = sorted(set(found) - {None}), "category"
            labelled, codes, remarks = labels.label_codes(table.columns[label], found, classes)
            remarks += labels.task_notes(label, classes, codes) if task is None else []
            remarks += labels.rare_class_notes(classes, codes)
            y = codes
        train, held = stratified_split(codes, test_share if test is None else 0, seed)
        columns = type_columns(table, label, kind, labelled, train, conventions, types, use, merge)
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
    notes += remarks + _use_notes(columns, reading, use)
    read = [typed for typed in columns if typed.column.used or typed.column.name == label]
    notes += column_notes(read, labelled + 1)
    training = _Rows(columns, train, y[train], labelled[train] + 1)
    testing = _Rows(columns, held, y[held], labelled[held] + 1)
    if test is not None:
        testing, classes, theirs = _read_test_file(test, reading)
        notes += theirs
    return _dataset(reading, classes, training, testing, notes)


def label_question(table: Table, task: str | None = None) -> Question | None:
    """What to ask before loading, unless the label is evident."""
    try:
        if len(table.names) > 1:
            labels.default_label(table, ".", {}, task, strict=True)
    except Question as question:
        question.columns, question.layout = table.names, table.layout
        return question.with_traceback(None)
    return None


def summary(data: Dataset) -> str:
    """One line: what is predicted, from how many rows and columns, and the notes in brief."""
    reading, noted = data.reading, briefs(data.notes)
    columns = sum(c.used for c in reading.columns) if reading else len(data.feature_names)
    if data.classes:
        message = messages.SUMMARY if reading else messages.SUMMARY_NO_LABEL
    else:
        message = messages.SUMMARY_NUMBER if reading else messages.SUMMARY_NUMBER_NO_LABEL
    targets = np.concatenate([data.targets, data.test_targets])
    line = message(
        low=amount(targets.min()),
        high=amount(targets.max()),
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
    targets: np.ndarray  # their classes' codes, or in regression their numbers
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
        if reading.classes:
            cells = table.columns[names[reading.label]]
            rows, targets, new, dropped = _test_classes(cells, reading)
        else:
            typed, new = reading.targets(table, names[reading.label]), []
            rows, targets, dropped = labels.label_targets(typed)
            if len(typed.strays) and not len(rows):
                raise DataError(messages.OTHER_KIND(note=dropped[0]))
        if not len(rows):
            raise UnlabelledRows(messages.LACKS_LABEL(name=quoted([reading.label])))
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
        for note in dropped + notes + remarks
    ]
    return _Rows(columns, np.arange(len(rows)), targets, rows + 1), [*reading.classes, *new], marked


def _test_classes(
    cells: Cells, reading: Reading
) -> tuple[np.ndarray, np.ndarray, list[Any], list[Note]]:
    """A test file's labelled rows, their codes, the classes that training lacks, and notes."""
    classes, found = list(reading.classes), reading.labels(cells)
    theirs = [name for name in dict.fromkeys(found) if name is not None]
    new = [name for name in theirs if name not in classes]
    blanks = {"theirs": quoted(new, 3), "ours": quoted(classes, 3)}
    if new and (new == theirs or len(classes) + len(new) > limits.MAX_CLASSES):
        raise DataError(messages.OTHER_CLASSES(**blanks))
    rows, codes, notes = labels.label_codes(cells, found, classes + new)
    if new:
        blanks["rows"] = ROWS(int((codes >= len(classes)).sum()))
        brief = messages.NEW_CLASSES_BRIEF(**blanks)
        notes.insert(0, Note(messages.NEW_CLASSES(**blanks), "doubtful", brief))
    return rows, codes, new, notes


def _dataset(
    reading: Reading, classes: list[Any], training: _Rows, testing: _Rows, notes: list[Note]
) -> Dataset:
    # numpy would turn numbers beside words into text, and pad every name to the longest.
    mixed = len({isinstance(name, str) for name in classes}) > 1
    long = any(len(str(name)) > 30 for name in classes)
    names = np.array(classes, dtype=object if mixed or long else None)
    if len(classes) == 2:
        classes = sorted(classes, key=lambda name: name == reading.positive)
    used = [column for column in reading.columns if column.used]
    feature_names = unique_names([name for column in used for name in column.feature_names])
    meanings = [(column.name, c) for column in used for c in column.encoded or (None,)]
    y, y_test = (names[rows.targets] if classes else rows.targets for rows in (training, testing))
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

"""Read any ordinary table into a Dataset: `read_table` parses it, `load_file` encodes it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from boostviz.data import limits
from boostviz.data.columns import TYPES, Column, feature_matrix, original_rows
from boostviz.data.dataset import DataError, Dataset
from boostviz.data.delimited import ENCODINGS, SEPARATORS
from boostviz.data.errors import Note, UnlabelledRows, briefs
from boostviz.data.grid import Layout
from boostviz.data.guess import find_conventions
from boostviz.data.header import unique_names
from boostviz.data.labels import (
    choose_label,
    find_column,
    label_codes,
    positive_class,
    rare_class_notes,
    read_labels,
    stratified_split,
)
from boostviz.data.plan import check_size, column_notes, plan_columns
from boostviz.data.question import Question, counted, quoted
from boostviz.data.reading import Reading
from boostviz.data.table import Source, Table, read_table
from boostviz.data.words import merge_spellings
from boostviz.text import data as text
from boostviz.text.formats import COLUMNS, ROWS, sentences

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


def summary(data: Dataset) -> str:
    """One line: what is predicted, from how many rows and columns, and the notes in brief."""
    reading, noted = data.reading, briefs(data.notes)
    columns = sum(c.used for c in reading.columns) if reading else len(data.feature_names)
    line = (text.SUMMARY if reading else text.SUMMARY_NO_LABEL)(
        label=quoted([reading and reading.label]),
        classes=quoted(data.classes, 3),
        rows=ROWS(len(data.X) + len(data.X_test)),
        columns=COLUMNS(columns),
    )
    return " ".join(sentences(line, noted and text.SUMMARY_NOTES(briefs=noted)).split())


def label_question(table: Table) -> Question | None:
    """What to ask before loading, unless the last column is evidently the label."""
    try:
        if len(table.names) > 1:
            choose_label(table, None, find_conventions(table, None, None).decimal, strict=True)
    except Question as question:
        question.columns, question.layout = table.names, table.layout
        return question.with_traceback(None)
    return None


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
) -> Dataset:
    """Read delimited text, Excel, ODS or Parquet. An option left at None is guessed.

    `source` and `test` are paths, bytes, file objects, or tables kept from `read_table`.
    Raises DataError; a `Question` is one that names the option that would settle it.
    """
    told: dict[str, Any] = {"encoding": encoding, "separator": separator}
    table = read_table(source, header=header, sheet=sheet, **told)
    try:
        if len(table.names) < 2:
            raise Question(
                "The file has only one column, so it is not a table of features and a label. "
                f"Choose another {'sheet' if table.layout.sheets else 'separator'} or file.",
                "sheet" if table.layout.sheets else "separator",
                table.layout.sheets or SEPARATORS,
            )
        conventions = find_conventions(table, decimal, day_first)
        merge = {find_column(table, name, "merge"): value for name, value in (merge or {}).items()}
        typed = table.columns
        table = replace(
            table, columns={n: merge_spellings(c, merge.get(n)) for n, c in typed.items()}
        )
        guessed, label = label is None, choose_label(table, label, conventions.decimal)
        notes = [f"The label is {quoted([label])}, the last column."] * guessed
        labels = read_labels(table.columns[label], conventions.decimal)
        classes = sorted(set(labels) - {None})
        codes = label_codes(table.columns[label], labels, classes)
        labelled = _labelled(codes, notes)
        codes = codes[labelled]
        notes += rare_class_notes(classes, codes)
        train, held = stratified_split(codes, test_share if test is None else 0, seed)
        columns = plan_columns(table, label, labelled, train, conventions, types or {}, use or {})
        features = [parsed for parsed in columns if parsed.column.used]
        check_size([parsed.column for parsed in features], len(labelled))
        if len(classes) == 2:
            positive = positive_class(classes, np.bincount(codes), positive)
    except Question as question:
        question.columns, question.layout = table.names, table.layout
        raise
    reading = Reading(
        **asdict(table.layout),
        decimal=conventions.decimal,
        day_first=conventions.day_first,
        label=label,
        positive=positive if len(classes) == 2 else None,
        columns=tuple(
            replace(
                p.column,
                merged=p.column.type == "category" and table.columns[name] is not cells,
                mergeable=p.column.type == "category" and merge_spellings(cells, True) is not cells,
            )
            for p, (name, cells) in zip(columns, typed.items(), strict=True)
        ),
        told=told,
    )
    notes = [*table.notes, *notes, *column_notes(columns, label, labelled + 1)]
    notes += [
        Note(f"In {quoted([c.name])}, some spellings count as one.", "merged", columns=[c.name])
        for c in reading.columns
        if c.merged
    ]
    if test is None:
        X_test, test_codes = feature_matrix(features, held), codes[held]
    else:
        X_test, test_codes, classes = _test_rows(test, reading, classes, notes)
    names = np.array(classes, dtype=object if max(len(str(c)) for c in classes) > 30 else None)
    if len(classes) == 2:
        classes = sorted(classes, key=lambda name: name == positive)
    frame = original_rows(columns, train, labelled + 1)
    frame[label] = names[codes[train]]
    feature_names = unique_names([n for parsed in features for n in parsed.column.feature_names])
    meanings = [(p.column.name, c) for p in features for c in p.column.encoded or (None,)]
    return Dataset(
        X=feature_matrix(features, train),
        y=names[codes[train]],
        X_test=X_test,
        y_test=names[test_codes],
        feature_names=tuple(feature_names),
        classes=tuple(classes),
        notes=tuple(note if isinstance(note, Note) else Note(note) for note in notes),
        categories={
            name: (column, category)
            for name, (column, category) in zip(feature_names, meanings, strict=True)
            if category is not None
        },
        table=frame,
        reading=reading,
        test_table=None if test else original_rows(columns, held, labelled + 1),
    )


def _labelled(codes: np.ndarray, notes: list[str], noun: str = "row") -> np.ndarray:
    if dropped := int((codes < 0).sum()):
        notes.append(f"Dropped {counted(dropped, noun)} with no label.")
    return np.flatnonzero(codes >= 0)


def _test_rows(
    test: Source | Table, reading: Reading, classes: list[Any], notes: list[str]
) -> tuple[np.ndarray, np.ndarray, list[Any]]:
    """A test file's features and class codes, and the classes with any that only it has."""
    try:
        table, names = reading.match(test, labelled=True)
        cells = table.columns[names[reading.label]]
        labels = read_labels(cells, reading.decimal, tuple(classes))
        new = [name for name in dict.fromkeys(labels) if name is not None and name not in classes]
        if not set(labels) & set(classes) or len(classes) + len(new) > limits.MAX_CLASSES:
            raise DataError(
                f"Its labels ({quoted(new, 3) or 'none'}) are not the training file's "
                f"({quoted(classes, 3)}). Name the classes alike in both."
            )
        if new:
            notes.append(f"Only the test file has {quoted(new)}, so those rows count as errors.")
        codes = label_codes(cells, labels, classes + new)
        rows = _labelled(codes, notes, "test row")
        features, remarks = reading.parse(table, names, rows)
    except DataError as error:
        message = f"The test file cannot be used. {error}"
        # Any other option would change how the training file is read.
        if isinstance(error, Question) and error.option == "day_first":
            raise Question(message, error.option, error.choices) from error
        kind = UnlabelledRows if isinstance(error, UnlabelledRows) else DataError
        raise kind(message) from error
    notes += [f"Test file: {remark}" for remark in remarks]
    return feature_matrix(features, np.arange(len(rows))), codes[rows], classes + new

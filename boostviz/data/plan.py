"""Settle every column's type, use and categories from the guesses and the user's choices."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from boostviz.data import limits
from boostviz.data.columns import TYPES, Column, Parsed
from boostviz.data.errors import Note
from boostviz.data.grid import matches
from boostviz.data.guess import Conventions, guess_type, reason_to_leave_out
from boostviz.data.labels import find_column
from boostviz.data.numbers import CLOCK, parse_numbers
from boostviz.data.question import Question, quoted
from boostviz.data.table import Table
from boostviz.data.words import DOUBTFUL, by_frequency, natural_positive, spelling_key

TEXT_CATEGORIES = 100  # free text that is brought back gets a feature for this many values


def plan_columns(
    table: Table,
    label: str,
    labelled: np.ndarray,
    train: np.ndarray,
    conventions: Conventions,
    types: Mapping[str, str],
    use: Mapping[str, bool],
) -> list[Parsed]:
    types = {find_column(table, name, "types"): kind for name, kind in types.items()}
    use = {find_column(table, name, "use"): used for name, used in use.items()}
    if unknown := set(types.values()) - {*TYPES, None}:
        raise Question(f"{quoted(unknown)} is no column type. Use {quoted(TYPES)}.", "types")
    types[label] = "category"
    guessed = {
        name: guess_type(name, cells.take(labelled), types.get(name), conventions)
        for name, cells in table.columns.items()
    }
    columns = []
    for name, parsed in guessed.items():
        present = ~np.isnan(parsed.numbers)
        reason = reason_to_leave_out(parsed, table)
        if name == label:
            reason = "it is the label"
        elif use.get(name) is not None:
            reason = None if use[name] else reason or "it was switched off"
        missing = int(parsed.cells.counts[~present].sum())
        column = replace(parsed.column, used=not reason, reason=reason, missing=missing)
        parsed = replace(parsed, column=column)
        if column.used and column.type in ("number", "date") and name in conventions.unsure:
            raise conventions.unsure[name]
        columns.append(learn_categories(parsed, train) if column.used else parsed)
    if not any(parsed.column.used for parsed in columns):
        why = "; ".join(f"{quoted([p.column.name])}: {p.column.reason}" for p in columns[:4])
        message = f"No column is left to learn from ({why}). Add one, or switch one back on."
        raise Question(message, "use", [name for name in table.names if name != label])
    return columns


def column_notes(columns: list[Parsed], label: str, row_numbers: np.ndarray) -> list[str]:
    notes: list[str] = []
    for parsed in columns:
        column, name = parsed.column, quoted([parsed.column.name])
        if not column.used and column.name != label:
            said = f"Left out {name}: {column.reason}."
            notes.append(Note(said, "left_out", columns=[column.name]))
        elif column.type == "text":
            notes.append(
                f"{name} is text: its {len(column.encoded)} commonest values are features."
            )
        elif column.type == "category":
            notes += _category_notes(parsed, column.name == label)
        elif note := parsed.stray_note(row_numbers):
            notes.append(note)
        if column.used and column.type == "date":
            order = {True: " (day, month, year)", False: " (month, day, year)", None: ""}
            notes.append(
                f"{name} holds dates{order[column.day_first]}, used as years with a fraction."
            )
        if column.used and column.type == "number" and column.unit == CLOCK:
            notes.append(f"{name} holds times, used as numbers: 8:30 is 8.5.")
        elif column.used and column.type == "number" and column.unit:
            notes.append(f"{name} is read as numbers without the {quoted([column.unit])}.")
    if any(p.column.type == "number" and p.column.decimal == "," for p in columns):
        notes.append("Numbers are read with a decimal comma.")
    return notes


def _category_notes(parsed: Parsed, is_label: bool) -> list[str]:
    name, values = (
        quoted([parsed.column.name]),
        parsed.cells.values.filter(~np.isnan(parsed.numbers)),
    )
    spellings: dict[str, list[str]] = {}
    for text in values.to_pylist():
        spellings.setdefault(spelling_key(text), []).append(text)
    merged = [texts for texts in spellings.values() if len(texts) > 1]
    notes = [
        f"In {name}, spellings such as {quoted(texts, 3)} count as one." for texts in merged[:1]
    ]
    doubtful = parsed.cells.values.filter(
        np.isnan(parsed.numbers) & matches(parsed.cells.values, DOUBTFUL)
    )
    if len(doubtful):
        notes.append(f"In {name}, {quoted(doubtful.to_pylist())} is read as missing.")
    words = np.isnan(parse_numbers(values))
    if 0 < words.sum() <= (~words).sum():
        notes.append(
            f"{name} mixes numbers with {quoted(values.filter(words).to_pylist(), 3)}, so each "
            f"value is a {'class' if is_label else 'category'}."
        )
    return notes


def learn_categories(parsed: Parsed, training: np.ndarray) -> Parsed:
    column = parsed.column
    if column.type in ("number", "date"):
        return parsed
    seen = parsed.cells.take(training)
    present = ~np.isnan(parsed.numbers)[np.unique(parsed.cells.codes[training])]
    if column.type == "category" and present.sum() > 10 * limits.MAX_FEATURES:
        raise _too_many_features({column.name: int(present.sum())})
    names = by_frequency(seen, present)
    names = sorted(names[:TEXT_CATEGORIES] if column.type == "text" else names, key=str.casefold)
    encoded = names
    if len(names) == 2:
        yes = natural_positive(names)
        encoded = [names[1 if yes is None else yes]]
    if not names:
        column = replace(column, used=False, reason="it is empty in the training rows")
    column = replace(column, categories=tuple(names), encoded=tuple(encoded))
    return Parsed(column, parsed.cells, column.parse(parsed.cells))


def _too_many_features(widths: dict[str, int], rows: int = 0) -> Question:
    total, widest = sum(widths.values()), sorted(widths, key=lambda name: -widths[name])
    message = f"Encoding gives {total:,} features and the limit is {limits.MAX_FEATURES:,}."
    if total <= limits.MAX_FEATURES:
        message = (
            f"Encoding gives {rows:,} rows × {total:,} features and the limit is "
            f"{limits.MAX_ENCODED_CELLS:,} cells."
        )
    if (most := widths[widest[0]]) > 1:
        message += f" Leave out {quoted(widest[:1])}, which has {most:,} categories."
    else:
        message += " Leave out some columns."
    return Question(message, "use", widest)


def check_size(used: list[Column], rows: int) -> None:
    widths = {column.name: len(column.feature_names) for column in used}
    total = sum(widths.values())
    if total > limits.MAX_FEATURES or total * rows > limits.MAX_ENCODED_CELLS:
        raise _too_many_features(widths, rows)

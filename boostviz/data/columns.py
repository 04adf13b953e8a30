"""A table -> typed columns: each one's type, whether it is a feature, and its categories."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from boostviz.data import limits, values
from boostviz.data.cells import Cells, matches
from boostviz.data.errors import Note, Question
from boostviz.data.table import Table
from boostviz.text import data as messages
from boostviz.text.formats import CELLS, quoted, sentences

TYPES = ("number", "category", "date", "text")
TEXT_CATEGORIES = 100  # free text that is switched on gets a feature for this many values

_MOST_SPELLINGS = 10 * limits.MAX_FEATURES
ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid|idx)|id[\W_].*|index|row([\W_]?(n\w*|id))?|no\.?|nr\.?|#"
    r"|(s|sl|sr|serial|roll)[\W_]*(no\.?|number)|.*(编号|序号|編號)"
    r"|(customer|client|user|patient|passenger|student|record|sample|case|employee|account|order"
    r"|invoice)[\W_]*(id|no\.?|nr\.?|num|number))|.*[a-z](Id|ID)"
)
_INDEX_NAME = re.compile(r"Unnamed: ?0.*|__index_level_\d+__")
_REMARKS_NAME = re.compile(r"(remark|note|comment)s?|bemerkung(en)?|kommentar|备注|備考", re.I)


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
    merge: bool | None = None  # the user's choice for its spellings
    spellings: tuple[tuple[str, str], ...] = ()  # each merged spelling, and the one it counts as
    mergeable: bool = False  # some of its spellings could count as one

    @property
    def merged(self) -> bool:
        return bool(self.spellings)

    @property
    def feature_names(self) -> tuple[str, ...]:
        if self.type == "number":
            return (self.name,)
        if self.type == "date":
            return (f"{self.name} (year)",)
        return tuple(f"{self.name} is {category}" for category in self.encoded)


@dataclass(frozen=True, eq=False)
class TypedColumn:
    """A column's cells with the number that each distinct value stands for, NaN if missing.

    For a category the number is its position in `column.encoded`, or -1 if it has no feature.
    """

    column: Column
    cells: Cells
    numbers: np.ndarray

    @classmethod
    def of(cls, column: Column, cells: Cells) -> TypedColumn:
        if column.type == "number":
            return cls(
                column, cells, values.parse_numbers(cells.values, column.decimal, column.unit)
            )
        if column.type == "date":
            return cls(column, cells, values.parse_dates(cells.values, bool(column.day_first)))
        numbers = np.full(len(cells.values), -1.0)
        if places := {name: at for at, name in enumerate(column.encoded)}:
            merged = dict(column.spellings)
            numbers[:] = [places.get(merged.get(v, v), -1) for v in cells.values.to_pylist()]
        numbers[values.missing_categories(cells.values, column.categories)] = np.nan
        return cls(column, cells, numbers)

    def with_column(self, **changes: object) -> TypedColumn:
        return replace(self, column=replace(self.column, **changes))  # type: ignore[arg-type]

    @cached_property
    def present(self) -> np.ndarray:
        return ~np.isnan(self.numbers)

    @cached_property
    def strays(self) -> np.ndarray:
        """Positions of the values that are neither readable nor a spelling of missing."""
        unread = np.flatnonzero(~self.present)
        if self.column.type in ("category", "text") or not len(unread):
            return unread[:0]
        return unread[~values.missing_numbers(self.cells.values.take(unread))]

    @cached_property
    def counts(self) -> dict[str, int]:
        """Rows for each text that is not missing."""
        texts = self.cells.values.filter(self.present).to_pylist()
        return dict(zip(texts, self.cells.counts[self.present].tolist(), strict=True))

    def original(self, rows: np.ndarray) -> pd.api.extensions.ExtensionArray | np.ndarray:
        """The rows' values: numbers where that loses nothing, otherwise the file's text."""
        texts, codes = self.cells.values, self.cells.codes[rows]
        if self.column.type == "number" and not len(self.strays):
            whole = (self.numbers % 1 == 0).all() and np.abs(self.numbers).max(initial=0) < 2**53
            if self.column.used or not matches(texts, r"^0\d|^\d{16}").any():
                return (self.numbers.astype(np.int64) if whole else self.numbers)[codes]
        blank = ~self.present
        blank[self.strays] = False
        return pd.array(pc.if_else(blank, None, texts).take(codes), dtype="str")


@dataclass(frozen=True)
class Conventions:
    """How a table writes numbers and dates: as told, or as its columns show."""

    decimal: str
    day_first: bool | None
    marks: dict[str, str]  # columns that show a decimal mark of their own
    orders: dict[str, bool]
    units: dict[str, str]
    unsure: dict[str, Question]  # what to ask if a column is used


def find_conventions(table: Table, decimal: str | None, day_first: bool | None) -> Conventions:
    if decimal not in (None, ".", ","):
        raise Question(messages.NO_SUCH_DECIMAL(), "decimal", ".,")
    marks: dict[str, str] = {}
    orders: dict[str, bool] = {}
    numbers, dates = {}, {}
    units = {n: "" if c.plain else values.find_unit(c.values) for n, c in table.columns.items()}
    for name, cells in table.columns.items():
        if decimal is None:
            mark, numbers[name] = values.find_decimal(cells.values, units[name])
            marks |= {name: mark} if mark else {}
        if day_first is None and not cells.plain:
            order, dates[name] = values.find_day_first(cells.values)
            orders |= {} if order is None else {name: order}
    if len(set(marks.values())) == 1:
        decimal = next(iter(marks.values()))
    if len(set(orders.values())) == 1:
        day_first = next(iter(orders.values()))
    unsure, separator = {}, table.layout.separator
    for name, value in numbers.items():
        usual = separator == "," or (separator != ";" and "," not in (value or ""))
        if value and decimal is None and name not in marks and not usual:
            message = messages.WHICH_DECIMAL(cell=quoted([value]), name=quoted([name]))
            unsure[name] = Question(message, "decimal", ".,")
    for name, value in dates.items():
        if value and day_first is None and name not in orders:
            message = messages.WHICH_DATE_ORDER(cell=quoted([value]), name=quoted([name]))
            unsure[name] = Question(message, "day_first", (True, False))
    return Conventions(decimal or ".", day_first, marks, orders, units, unsure)


def holds_remarks(name: str, cells: Cells) -> bool:
    """By its name, unless it is filled in as a label would be: "Remarks" can be pass or fail."""
    if not _REMARKS_NAME.fullmatch(name):
        return False
    present = ~values.missing_numbers(cells.values)
    return bool(2 * cells.counts[present].sum() <= len(cells.codes) or present.sum() < 2)


def type_columns(
    table: Table,
    label: str,
    label_type: str,
    labelled: np.ndarray,
    train: np.ndarray,
    conventions: Conventions,
    types: Mapping[str, str],
    use: Mapping[str, bool],
    merge: Mapping[str, bool],
) -> list[TypedColumn]:
    """Every column over the `labelled` rows, of which `train` are those to learn from."""
    if unknown := set(types.values()) - {*TYPES, None}:
        raise Question(messages.NO_SUCH_TYPE(name=quoted(unknown), types=quoted(TYPES)), "types")
    columns = []
    for at, (name, cells) in enumerate(table.columns.items()):
        told = label_type if name == label else types.get(name) or table.schema.types.get(at)
        typed = _guess_type(name, cells.take(labelled), told, conventions)
        reason = messages.IS_LABEL() if name == label else _reason_to_leave_out(typed, table, at)
        if name != label and use.get(name) is not None:
            reason = None if use[name] else reason or messages.IS_SWITCHED_OFF()
        missing = int(typed.cells.counts[~typed.present].sum())
        typed = typed.with_column(
            used=not reason, reason=reason, missing=missing, merge=merge.get(name)
        )
        if typed.column.type in ("number", "date"):
            if not reason and name in conventions.unsure:
                raise conventions.unsure[name]
        elif name == label:
            typed = _with_spellings(typed)
        elif not reason:
            typed = _with_categories(typed, train)
        columns.append(typed)
    used = [typed.column for typed in columns if typed.column.used]
    if not used:
        others = [typed.column for typed in columns if typed.column.name != label]
        message = messages.NO_FEATURES(reasons=sentences(*map(left_out_note, others[:4])))
        raise Question(message, "use", [column.name for column in others])
    for column in used if len(used) > 1 and not table.layout.header else ():
        if use.get(column.name) is None and _counts_rows(column, table.columns[column.name]):
            raise Question(messages.COUNTER(name=quoted([column.name])), "use", [column.name])
    check_size(used, len(labelled))
    return columns


def number_column(table: Table, name: str, conventions: Conventions) -> TypedColumn:
    """A column over every row, as numbers."""
    if name in conventions.unsure:
        raise conventions.unsure[name]
    return _guess_type(name, table.columns[name], "number", conventions)


def _guess_type(name: str, cells: Cells, told: str | None, conventions: Conventions) -> TypedColumn:
    column = Column(
        name,
        told or "number",
        decimal=conventions.marks.get(name, conventions.decimal),
        unit=conventions.units[name],
        day_first=conventions.orders.get(name, conventions.day_first),
    )
    typed = TypedColumn.of(column, cells)
    if told or _mostly_read(typed):
        return typed
    if values.look_like_dates(cells.values[:50]).any():
        typed = TypedColumn.of(replace(column, type="date", unit=""), cells)
        # Dates in the other order are still dates, to be asked about or reported.
        either = typed.numbers
        if not typed.present.all():
            either = np.fmax(either, values.parse_dates(cells.values, not column.day_first))
        if _mostly_read(replace(typed, numbers=either)):
            return typed
    typed = TypedColumn.of(Column(name, "category"), cells)
    distinct, filled = typed.present.sum(), cells.counts[typed.present].sum()
    prose = filled >= 4 and matches(cells.values[:10], r"(\S+ ){3}").mean() > 0.5
    free = (distinct == filled and (filled >= 10 or prose)) or 30 < distinct > filled / 2
    return typed.with_column(type="text") if free else typed


def _mostly_read(typed: TypedColumn) -> bool:
    """A few stray words leave a column numeric; "3+" beside 0, 1 and 2 makes it categories."""
    read, strays = typed.present, typed.strays
    good, bad = typed.cells.counts[read].sum(), typed.cells.counts[strays].sum()
    if not good:
        return not bad and len(read) < 2
    if read.sum() > 10 and len(strays) <= 5 and bad < 5 * good:
        return True
    measured = read.sum() > max(2, len(strays)) and (typed.numbers[read] % 1).any()
    return bool(bad < good and (bad <= max(1, good // 20) or (measured and len(strays) <= 5)))


def _reason_to_leave_out(typed: TypedColumn, table: Table, at: int) -> str | None:
    column, name = typed.column, table.name_in_file(typed.column.name)
    if at in table.schema.ignored:
        return messages.IS_IGNORED()
    if not typed.present.any():
        return messages.IS_UNREADABLE[column.type]() if len(typed.strays) else messages.IS_EMPTY()
    unnamed = at == 0 and table.layout.header and not table.schema.names[0]
    index = unnamed or _INDEX_NAME.fullmatch(name)
    if (index or ID_NAME.fullmatch(name)) and _is_whole(typed) and _is_unique(typed):
        return messages.IS_ID()
    if index and column.type == "number" and _is_whole(typed):
        return messages.IS_INDEX()
    if column.type == "category" and len(typed.cells.values) == 1:
        return messages.IS_CONSTANT()
    if column.type != "number" and holds_remarks(name, typed.cells):
        return messages.IS_REMARKS()
    return messages.IS_TEXT() if column.type == "text" else None


def _is_whole(typed: TypedColumn) -> bool:
    return typed.column.type != "date" and not (typed.numbers[typed.present] % 1).any()


def _is_unique(typed: TypedColumn) -> bool:
    """Whether nearly every row has a value of its own."""
    return bool(typed.present.sum() >= 0.9 * typed.cells.counts[typed.present].sum())


def _counts_rows(column: Column, cells: Cells) -> bool:
    if column.type != "number" or not 4 <= len(cells.values) == len(cells.codes):
        return False
    numbers = TypedColumn.of(column, cells).numbers[cells.codes]
    return bool(numbers[0] % 1 == 0 and (numbers[1:] == numbers[:-1] + 1).all())


def looks_like_id(typed: TypedColumn) -> bool:
    """Whole numbers of their own, which are long or rise from row to row."""
    if typed.column.type != "number" or not (_is_unique(typed) and _is_whole(typed)):
        return False
    numbers = typed.numbers[typed.cells.codes]
    rising = len(numbers) >= 10 and (numbers[1:] > numbers[:-1]).all()
    return bool(rising or 2 * (numbers >= 1000).sum() > len(numbers))


def _with_spellings(typed: TypedColumn) -> TypedColumn:
    names = values.merge_spellings(typed.counts, typed.column.merge)
    spellings = tuple((text, name) for text, name in names.items() if text != name)
    mergeable = len(values.spelling_groups(typed.counts)) < len(names)
    return typed.with_column(spellings=spellings, mergeable=mergeable)


def _with_categories(typed: TypedColumn, train: np.ndarray) -> TypedColumn:
    if typed.present.sum() <= _MOST_SPELLINGS:
        typed = _with_spellings(typed)
    elif typed.column.type == "category":
        raise _too_many_features({typed.column.name: int(typed.present.sum())})
    column, cells = typed.column, typed.cells
    rows = np.bincount(cells.codes[train], minlength=len(cells.values)) * typed.present
    merged, seen = dict(column.spellings), Counter[str]()
    for text, count in zip(cells.values.filter(rows > 0).to_pylist(), rows[rows > 0], strict=True):
        seen[merged.get(text, text)] += count
    common = seen.most_common(TEXT_CATEGORIES if column.type == "text" else None)
    names = encoded = tuple(sorted(dict(common), key=lambda name: (name.casefold(), name)))
    if len(names) == 2:
        yes = values.natural_positive(list(names))
        encoded = (names[1 if yes is None else yes],)
    if not names:
        column = replace(column, used=False, reason=messages.IS_EMPTY_IN_TRAINING())
    return TypedColumn.of(replace(column, categories=names, encoded=encoded), cells)


def check_size(used: list[Column], rows: int) -> None:
    widths = {column.name: len(column.feature_names) for column in used}
    total = sum(widths.values())
    if total > limits.MAX_FEATURES or total * rows > limits.MAX_ENCODED_CELLS:
        raise _too_many_features(widths, rows)


def _too_many_features(widths: dict[str, int], rows: int = 0) -> Question:
    total, widest = sum(widths.values()), sorted(widths, key=lambda name: -widths[name])
    cause = messages.TOO_MANY_FEATURES(features=total, limit=limits.MAX_FEATURES)
    if total <= limits.MAX_FEATURES:
        cause = messages.TOO_MANY_ENCODED(rows=rows, features=total, limit=limits.MAX_ENCODED_CELLS)
    remedy = messages.LEAVE_OUT_SOME()
    if (most := widths[widest[0]]) > 1:
        remedy = messages.LEAVE_OUT_WIDEST(name=quoted(widest[:1]), categories=most)
    return Question(sentences(cause, remedy), "use", widest)


# Notes


def left_out_note(column: Column) -> Note:
    sentence = messages.LEFT_OUT(name=quoted([column.name]), reason=column.reason)
    return Note(sentence, "left_out", columns=[column.name])


def column_notes(columns: list[TypedColumn], row_numbers: np.ndarray) -> list[Note]:
    """How the cells of the features and the label were read."""
    notes = []
    for typed in columns:
        column, name = typed.column, quoted([typed.column.name])
        if column.type == "text":
            notes.append(Note(messages.TEXT_FEATURES(name=name, n=len(column.encoded))))
        if column.type in ("category", "text"):
            notes += _category_notes(typed)
            continue
        notes += [stray_note(typed, row_numbers)] if len(typed.strays) else []
        if column.type == "date":
            notes += _date_notes(typed)
        elif column.unit == values.CLOCK:
            notes.append(Note(messages.TIMES(name=name)))
        elif column.unit:
            notes.append(Note(messages.UNIT(name=name, unit=quoted([column.unit]))))
    if any(typed.column.type == "number" and typed.column.decimal == "," for typed in columns):
        notes.append(Note(messages.DECIMAL_COMMA()))
    return notes


def stray_note(typed: TypedColumn, row_numbers: np.ndarray) -> Note:
    rows = np.flatnonzero(np.isin(typed.cells.codes, typed.strays))
    name, cells = quoted([typed.column.name]), CELLS(len(rows))
    texts = quoted(typed.cells.values.take(typed.strays[:50]).to_pylist(), 3)
    message = messages.STRAYS[typed.column.type]
    sentence = message(name=name, cells=cells, values=texts, row=row_numbers[rows[0]])
    return Note(sentence, "doubtful", messages.STRAYS_BRIEF(name=name, cells=cells))


def _date_notes(typed: TypedColumn) -> list[Note]:
    column, name = typed.column, quoted([typed.column.name])
    notes = [Note(messages.DATES[column.day_first](name=name))]
    if len(short := values.short_year_dates(typed.cells.values.filter(typed.present))):
        years, first = values.parse_dates(short, bool(column.day_first)), values.FIRST_SHORT_YEAR
        latest = quoted([short[years.argmax()].as_py()])
        blanks = {"name": name, "cell": latest, "year": int(years.max())}
        sentence = messages.SHORT_YEARS(first=first, last=first + 99, **blanks)
        notes.append(Note(sentence, "doubtful", messages.SHORT_YEARS_BRIEF(**blanks)))
    return notes


def _category_notes(typed: TypedColumn) -> list[Note]:
    column, name, notes = typed.column, quoted([typed.column.name]), []
    if column.merged:
        sentence = messages.MERGED(name=name, values=quoted(column.spellings[0][::-1]))
        notes.append(Note(sentence, "merged", columns=[column.name]))
    if column.mergeable and column.merge is None:
        merged = dict(column.spellings)
        apart = values.spelling_groups({t: n for t, n in typed.counts.items() if t not in merged})
        for group in [group for group in apart if len(group) > 1][:1]:
            blanks = {"name": name, "values": quoted(group, 3)}
            brief = messages.KEPT_APART_BRIEF(**blanks)
            notes.append(Note(messages.KEPT_APART(**blanks), "doubtful", brief))
    texts = typed.cells.values
    if len(doubtful := texts.filter(~typed.present & matches(texts, values.DOUBTFUL))):
        notes.append(Note(messages.READ_AS_MISSING(name=name, values=quoted(doubtful.to_pylist()))))
    texts = texts.filter(typed.present)
    words = np.isnan(values.parse_numbers(texts))
    if 0 < words.sum() <= (~words).sum():
        message = messages.MIXED_CATEGORIES if column.used else messages.MIXED_CLASSES
        sentence = message(name=name, values=quoted(texts.filter(words).to_pylist(), 3))
        notes.append(Note(sentence, "doubtful", messages.MIXED_BRIEF(name=name)))
    return notes

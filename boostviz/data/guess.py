"""Guess each column's type, and whether it should be a feature."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

import numpy as np

from boostviz.data.columns import Column, Parsed
from boostviz.data.dates import find_day_first, look_like_dates, parse_dates
from boostviz.data.grid import Cells, matches
from boostviz.data.numbers import find_decimal, find_unit
from boostviz.data.question import Question, quoted
from boostviz.data.table import Table
from boostviz.data.words import (
    holds_remarks,
    missing_categories,
    missing_numbers,
)

_ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid|idx)|id[\W_].*|index|row([\W_]?(n\w*|id))?|no\.?|nr\.?|#"
    r"|(s|sl|sr|serial|roll)[\W_]*(no\.?|number)|.*(编号|序号|編號)"
    r"|(customer|client|user|patient|passenger|student|record|sample|case|employee|account|order"
    r"|invoice)[\W_]*(id|no\.?|nr\.?|num|number))|.*[a-z](Id|ID)"
)
_INDEX_NAME = re.compile(r"Unnamed: ?0.*|__index_level_\d+__")


@dataclass(frozen=True)
class Conventions:
    """How a table writes numbers and dates: as told, or as its columns show."""

    decimal: str
    day_first: bool | None
    marks: dict[str, str]  # columns that show a decimal mark of their own
    orders: dict[str, bool]
    unsure: dict[str, Question]  # what to ask if a column is used


def find_conventions(table: Table, decimal: str | None, day_first: bool | None) -> Conventions:
    if decimal not in (None, ".", ","):
        raise Question("That is no decimal mark. Choose a point or a comma.", "decimal", ".,")
    marks: dict[str, str] = {}
    orders: dict[str, bool] = {}
    numbers, dates = {}, {}
    for name, cells in table.columns.items():
        if decimal is None:
            mark, numbers[name] = find_decimal(cells.values, _unit(cells))
            marks |= {name: mark} if mark else {}
        if day_first is None and not cells.plain:
            order, dates[name] = find_day_first(cells.values)
            orders |= {} if order is None else {name: order}
    if len(set(marks.values())) == 1:
        decimal = next(iter(marks.values()))
    if len(set(orders.values())) == 1:
        day_first = next(iter(orders.values()))
    unsure, separator = {}, table.layout.separator
    for name, value in numbers.items():
        usual = separator == "," or (separator != ";" and "," not in (value or ""))
        if value and decimal is None and name not in marks and not usual:
            message = (
                f"{quoted([value])} in {quoted([name])} could have a decimal mark or a thousands "
                "mark. Choose the decimal mark."
            )
            unsure[name] = Question(message, "decimal", ".,")
    for name, value in dates.items():
        if value and day_first is None and name not in orders:
            message = (
                f"The date {quoted([value])} in {quoted([name])} is ambiguous. "
                "Say whether the day or the month comes first."
            )
            unsure[name] = Question(message, "day_first", (True, False))
    return Conventions(decimal or ".", day_first, marks, orders, unsure)


def guess_type(name: str, cells: Cells, told: str | None, conventions: Conventions) -> Parsed:
    column = Column(
        name,
        told or "number",
        decimal=conventions.marks.get(name, conventions.decimal),
        unit=_unit(cells),
        day_first=conventions.orders.get(name, conventions.day_first),
    )
    parsed = Parsed(column, cells, column.parse(cells))
    if told or _mostly_read(parsed):
        return parsed
    if look_like_dates(cells.values[:50]).any():
        column = replace(column, type="date", unit="")
        # Dates in the other order are still dates, to be asked about or reported.
        numbers = column.parse(cells)
        either = numbers
        if np.isnan(numbers).any():
            either = np.fmax(numbers, parse_dates(cells.values, not column.day_first))
        if _mostly_read(Parsed(column, cells, either)):
            return Parsed(column, cells, numbers)
    present = ~missing_categories(cells.values)
    distinct, filled = present.sum(), cells.counts[present].sum()
    sentences = filled >= 4 and matches(cells.values[:10], r"(\S+ ){3}").mean() > 0.5
    free = (distinct == filled and (filled >= 10 or sentences)) or 30 < distinct > filled / 2
    column = Column(name, "text" if free else "category")
    return Parsed(column, cells, np.where(present, -1.0, np.nan))


def _unit(cells: Cells) -> str:
    return "" if cells.plain else find_unit(cells.values)


def _mostly_read(parsed: Parsed) -> bool:
    """A few stray words leave a column numeric; "3+" beside 0, 1 and 2 makes it categories."""
    read, strays = ~np.isnan(parsed.numbers), parsed.strays
    good, bad = parsed.cells.counts[read].sum(), parsed.cells.counts[strays].sum()
    if not good:
        return not bad and bool(missing_numbers(parsed.cells.values).all()) and len(read) < 2
    if read.sum() > 10 and len(strays) <= 5 and bad < 5 * good:
        return True
    measured = read.sum() > max(2, len(strays)) and (parsed.numbers[read] % 1).any()
    return bool(bad < good and (bad <= max(1, good // 20) or (measured and len(strays) <= 5)))


def reason_to_leave_out(parsed: Parsed, table: Table) -> str | None:
    column, present = parsed.column, ~np.isnan(parsed.numbers)
    distinct, filled = present.sum(), parsed.cells.counts[present].sum()
    if not filled:
        return "it is empty" if not len(parsed.strays) else f"it holds no {column.type}"
    whole = column.type != "date" and not (parsed.numbers[present] % 1).any()
    index = column.name == table.index or _INDEX_NAME.fullmatch(column.name)
    if whole and (index or _ID_NAME.fullmatch(column.name)) and distinct >= 0.9 * filled:
        return "it is a row id"
    if whole and index and column.type == "number":
        return "it is an exported row index"
    if column.type == "category" and len(parsed.cells.values) == 1:
        return "it has the same value in every row"
    if column.type != "number" and holds_remarks(column.name, parsed.cells):
        return "it holds remarks"
    if column.type == "text":
        return "it is free text or an id: most rows have a value of their own"
    # Beside only the label, or named as a coordinate, a count is what there is to learn from.
    first = column.name == table.names[0] and not re.fullmatch(r"x\d?", column.name)
    if first and column.type == "number" and filled >= 10 and len(table.names) > 2:
        cells = table.columns[column.name]
        if len(cells.values) == len(table):
            numbers = column.parse(cells)[cells.codes]
            if numbers[0] in (0, 1) and (np.diff(numbers) == 1).all():
                return "it is a row id that counts the rows"
    return None

"""Find the table in a grid of cells: its header, the rows that are not data, and ragged rows."""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import pairwise

import numpy as np
import pyarrow as pa

from boostviz.data.cells import Cells, Layout, Schema, matches
from boostviz.data.delimited import SEPARATORS
from boostviz.data.errors import DataError, Note, Question
from boostviz.data.values import (
    LETTER,
    look_like_dates,
    missing_numbers,
    parse_numbers,
    spelling_key,
)
from boostviz.text import data as messages
from boostviz.text.formats import quoted, sentences

Expected = tuple[tuple[str, ...], ...]  # for each column, the names that it may go by

_TOP = 60  # rows in which the table must start
_SAMPLE = 200
_UNIT = re.compile(r"[(\[].*[)\]]|\w{0,4}/\w{1,4}|[%°$€£]\w?|[mckµ]?[gms][23²³]?|min|years|px")
_LONGEST_FOOTER = 10  # rows
_MOST_GAPS = 100
_FOOTER = re.compile(
    r"((grand )?totals?|sum|summe|gesamt|average|mean|合计|总计|合計|итого):?$"
    r"|(sources?|notes?|quelle|来源|注) ?[:：]|©|[\[(]\d+ rows",
    re.I,
)
_SUMMARY = re.compile(r"(median|min(imum)?|max(imum)?|count|sd|std|st ?dev):?$", re.I)
_COMMENT = r"^(#+|//) "
_ORANGE_TYPES = {
    **dict.fromkeys(("c", "continuous", "numeric", "n"), "number"),
    **dict.fromkeys(("d", "discrete", "categorical"), "category"),
    **dict.fromkeys(("s", "string", "text"), "text"),
    **dict.fromkeys(("t", "time"), ""),  # a date or a time of day, as its cells show
}
_ORANGE_NAME = re.compile(r"(?P<role>[cmiw]?)(?P<kind>[CDST]?)#(?P<name>.+)")
_ORANGE_ROLE = re.compile(r"c|class|m|meta|i|ignore|w|weight|\S+=\S*")


class HeaderDetector:
    """The first rows of a grid, with the kind of each cell. Arrays are (rows, columns)."""

    def __init__(self, grid: list[Cells], rows: np.ndarray) -> None:
        self.grid, self.rows = grid, rows[:_SAMPLE]
        flat = Cells.of(pa.concat_arrays([cells.texts(self.rows) for cells in grid]))
        codes, values = flat.codes.reshape(len(grid), -1).T, flat.values
        numbers = parse_numbers(values)
        measure = matches(values, rf"^[-+(]?[\d.,]*\d( {LETTER}+|[%°]\w?|[ck]?[gm])$")
        self.text = np.array(values.to_pylist(), dtype=object)[codes]
        self.number = numbers[codes]
        self.filled = self.text != ""
        body = slice(len(self.rows) // 2, None)
        number, date = (~np.isnan(numbers) | measure)[codes], look_like_dates(values)[codes]
        # A date above plain numbers is a name, such as 1-2 after a spreadsheet has had it.
        self.figure = number | (date & (date[body].any(axis=0) | ~number[body].any(axis=0)))
        self.word = ~self.figure & ~missing_numbers(values)[codes]
        self.in_body = self.filled[body].any(axis=0)
        # The last column that is usually filled, which titles do not reach.
        usual = 2 * self.filled[body].mean(axis=0) >= self.filled[body].mean(axis=0).max()
        self.last = np.flatnonzero(usual)[-1]
        self.numeric = self.figure[body].sum(axis=0) > self.word[body].sum(axis=0)

    def find(self, header: bool | None, expected: Expected) -> tuple[int | None, int]:
        """The header's row, if there is one, and the first row of data."""
        count = min(len(self.rows), _TOP)
        wanted = {frozenset(map(spelling_key, names)) for names in expected}
        for row in range(count if wanted else 0):
            keys = set(map(spelling_key, self.text[row]))
            found = [names for names in wanted if names & keys]
            if 2 * len(found) > min(len(wanted), self.filled[row].sum()):
                return row, self._after_units(row)
        start = next((row for row in range(count) if not self._is_title(row)), 0)
        if header is False:
            return None, start
        end = next((row for row in range(start, count) if self._is_data(row)), start + 1)
        if wordy := [row for row in range(start, end) if self.word[row, self.numeric].any()]:
            best = max(wordy, key=self._claim_to_be_header)
            return best, self._after_units(best)
        if header or self._has_names(start):
            return start, start + 1
        return None, start

    def _is_short(self, row: int) -> bool:
        filled = self.filled[row]
        return not filled[self.last] and filled.sum() <= max(2, self.in_body.sum() // 3)

    def _is_title(self, row: int) -> bool:
        """A comment, or a few words that are too few to be the header."""
        filled, first = self.filled[row].sum(), self.filled[row].argmax()
        if self.text[row, first].startswith(("#", "@", "%")) and filled != self.in_body.sum():
            return True
        few = filled == 1 or self.in_body.sum() > 3
        return bool(few and self._is_short(row) and self.word[row, first])

    def _is_data(self, row: int) -> bool:
        if self._is_short(row) or self._is_title(row):
            return False
        words, figures = self.word[row, self.numeric].sum(), self.figure[row, self.numeric].sum()
        return bool(words < figures or not words or (figures and self._recurs(row).any()))

    def _after_units(self, header: int) -> int:
        """Units under the names are words in every numeric column and nothing else new."""
        row = header + 1
        if row + 1 >= len(self.rows) or self.figure[row].any() or self._recurs(row).any():
            return row
        words = self.word[row, self.numeric].sum()
        labelled = self.word[row, ~self.numeric].any()
        return row + bool(words > labelled or self._has_units(row))

    def _claim_to_be_header(self, row: int) -> tuple[float, int]:
        """The most different names win, then the lowest row that is neither units nor data."""
        names = set(self.text[row, self.in_body & self.filled[row]]) - {"-"}
        doubtful = self._has_units(row) or self._recurs(row).any()
        return len(names) - self.filled[row, ~self.in_body].sum() / 2, -row if doubtful else row

    def _has_units(self, row: int) -> bool:
        words = self.text[row, self.numeric & self.word[row]]
        return 2 * sum(bool(_UNIT.fullmatch(word)) for word in words) >= len(words) > 0

    def _recurs(self, row: int) -> np.ndarray:
        """For each word in a column of words, whether rows that are no copy of this one hold it."""
        same = self.text[row + 1 :] == self.text[row]
        return same[~same.all(axis=1)].any(axis=0) & self.word[row] & ~self.numeric

    def _has_names(self, row: int) -> bool:
        """Whether a row with no telltale words is a header: 0, 1, 2, or years, or all words."""
        numbers = self.number[row, self.figure[row]]
        steps = np.diff(numbers)
        if not len(numbers):
            return bool(2 * self._recurs(row).sum() < self.word[row].sum())
        if self._recurs(row).any():
            return False
        if self.word[row].any():
            new = [
                cells.counts[cells.codes[self.rows[row]]] == 1 and (cells.counts == 1).sum() == 1
                for cells, word in zip(self.grid, self.word[row], strict=True)
                if word
            ]
            told = any(new) or self.word[row, self.numeric].any()
            return bool(told and len(steps) and (steps > 0).all() and not (numbers % 1).any())
        below = self.number[row + 1 :, self.figure[row]]
        counting = len(numbers) > 2 and numbers[0] in (0, 1) and (steps == 1).all()
        return bool(counting and len(below) > 3 and not (below[:, -1] == numbers[-1]).any())


def orange_header(grid: list[Cells]) -> tuple[Schema, int] | None:
    """What a header in Orange's style declares, and its number of rows.

    It is three rows (names, types or lists of categories, and roles), or names such as cD#kind.
    """
    names = [cells.at(0) for cells in grid]
    flagged = [_ORANGE_NAME.fullmatch(name) for name in names]
    if any(flag and flag["role"] == "c" for flag in flagged):
        kinds = [flag["kind"].lower() if flag else "" for flag in flagged]
        roles = [list(flag["role"]) if flag else [] for flag in flagged]
        names = [flag["name"] if flag else name for flag, name in zip(flagged, names, strict=True)]
        return _orange_schema(names, kinds, roles), 1
    if len(grid[0].codes) < 3:
        return None
    kinds, roles = [cells.at(1) for cells in grid], [cells.at(2).split() for cells in grid]
    known = sum(kind in _ORANGE_TYPES for kind in kinds)
    if not known or any(k and k not in _ORANGE_TYPES and " " not in k for k in kinds):
        return None
    # Rows of single letters are data, unless a role is spelled out or left empty.
    letters = all(len("".join(r)) == 1 for r, name in zip(roles, names, strict=True) if name)
    if letters or not all(_ORANGE_ROLE.fullmatch(flag) for role in roles for flag in role):
        return None
    return _orange_schema(names, kinds, roles), 3


def _orange_schema(names: list[str], kinds: list[str], roles: list[list[str]]) -> Schema:
    types = {at: _ORANGE_TYPES.get(kind, "category") for at, kind in enumerate(kinds) if kind}
    flags = [{flag[0] for flag in role if "=" not in flag} for role in roles]
    return Schema(
        names,
        {at: kind for at, kind in types.items() if kind},
        labels=tuple(at for at, role in enumerate(flags) if "c" in role),
        ignored=tuple(at for at, role in enumerate(flags) if role - {"c"}),
    )


def first_text(grid: list[Cells], row: int) -> tuple[str, bool]:
    """A row's first text, and whether no other row has it in that column."""
    cells = next(cells for cells in grid if cells.filled[row])
    return cells.at(row), cells.counts[cells.codes[row]] == 1


def remark_rows(grid: list[Cells], body: np.ndarray, categories: Collection[str]) -> np.ndarray:
    """Which of `body` are comments, or words alone on a row that are none of the `categories`."""
    columns = [cells for cells in grid if cells.filled[body].any()]
    if not columns:
        return np.zeros(len(body), dtype=bool)
    first = columns[0]
    remarks = matches(first.values, _COMMENT)[first.codes[body]]
    if len(columns) > 2:
        alone = ~np.logical_or.reduce([cells.filled for cells in columns[1:]])
        # A row that holds only its id is a row without a label, not a remark.
        phrase = matches(first.values, r"^#|\pL.*[ :]") & (first.counts == 1)
        remarks |= (alone & phrase[first.codes])[body]
    if categories:
        remarks[remarks] = [first.at(row) not in categories for row in body[remarks]]
    return remarks & (2 * remarks.sum() < len(body))


def footer_rows(top: HeaderDetector, body: np.ndarray) -> int:
    """How many rows at the end of `body` are totals, a footer or a short second table."""
    end = count = _before_other_block(top, body)
    for at in range(count - 1, max(1, count - _LONGEST_FOOTER), -1):
        text, once = first_text(top.grid, body[at])
        if once and _FOOTER.match(text):
            end = at
        elif not (once and _SUMMARY.match(text)):  # only under a total, for Max is also a name
            break
    return len(body) - end


def _before_other_block(top: HeaderDetector, body: np.ndarray) -> int:
    """Where an empty row is followed by words in place of numbers: a footer or another table."""
    after_gap = np.flatnonzero(np.diff(body) > 1)[:_MOST_GAPS] + 1
    if not len(after_gap):
        return len(body)
    heads = HeaderDetector(top.grid, body[after_gap])
    words, figures = heads.word[:, top.numeric].sum(1), heads.figure[:, top.numeric].sum(1)
    for at in after_gap[words >= np.maximum(figures, 1)]:
        named = (cells for cells, numeric in zip(top.grid, top.numeric, strict=True) if not numeric)
        if any(c.filled[body[at]] and c.counts[c.codes[body[at]]] > 1 for c in named):
            continue  # it has a category of the table's
        if top.numeric.all() and figures[after_gap == at][0] > 0:
            continue  # one stray word among numbers
        if len(body) - at > min(at, _LONGEST_FOOTER):
            first = quoted([first_text(top.grid, body[at])[0]])
            raise DataError(messages.SECOND_TABLE(row=at, first=first))
        return int(at)
    return len(body)


def ragged_rows(
    names: list[str], columns: list[Cells], layout: Layout, lengths: np.ndarray | None
) -> tuple[list[str], list[Note]]:
    """Names for the columns of a text file. Refuses rows whose cells may sit under wrong names."""
    rows, named = len(columns[0].codes), np.flatnonzero([name != "" for name in names])
    usual = np.flatnonzero([2 * cells.filled.sum() > rows for cells in columns])
    width = 1 + max([*named[-1:], *usual[-1:]], default=len(names))
    notes = [] if lengths is None or not rows else _short_rows(columns, lengths)
    if len(named) and named[0] == 0 and (unnamed := width - 1 - named[-1]):
        if len(named) == 1 and unnamed == 1:
            width = 1
        elif unnamed == 1 and _are_row_names(columns, layout):
            return ["", *names[:-1]], notes  # R and pandas write no name above the row names
        elif any(_could_be_one_number(*pair, layout) for pair in pairwise(columns[:width])):
            raise DataError(messages.SPLIT_NUMBERS(named[-1] + 1, width=width))
    for cells in columns[width:]:
        if cells.filled.any():
            row = int(cells.filled.argmax())
            cause = messages.LONG_ROW(row=row + 1, cell=quoted([cells.at(row)]))
            remedy = messages.QUOTE_SEPARATORS(separator=layout.separator)
            raise Question(sentences(cause, remedy), "separator", SEPARATORS)
    _check_quotes(columns, width, layout.separator or "")
    return names, notes


def _short_rows(columns: list[Cells], lengths: np.ndarray) -> list[Note]:
    """A short row lacks its last cells only if its last value cannot belong further right."""
    filled = np.array([cells.filled for cells in columns])
    several = filled.sum(axis=0) > 1  # a row with only its name is not short
    tally = np.bincount(lengths[several], minlength=1)
    width = len(tally) - 1 - int(tally[::-1].argmax())
    short = np.flatnonzero(several & (lengths < width))
    if not len(short):
        return []
    whole = lengths >= width
    last = len(columns) - 1 - filled[::-1, short].argmax(axis=0)
    numbers = [matches(cells.values, r"^[^\pL]*\d") for cells in columns]
    seen = [np.bincount(c.codes[whole & c.filled], minlength=len(c.values)) for c in columns]
    kinds = [set(number[counts > 0]) for number, counts in zip(numbers, seen, strict=True)]
    for row, at in zip(short, last, strict=True):
        code, shifted = columns[at].codes[row], min(at + width - lengths[row], len(columns) - 1)
        at_home = not numbers[at][code] and seen[at][code]
        if numbers[at][code] in kinds[shifted] and not at_home:
            cell = quoted([columns[at].at(row)])
            raise DataError(
                messages.SHORT_ROW(row=row + 1, cell=cell, cells=lengths[row], width=width)
            )
    if not any(kinds[lengths[short].min() :]):
        return []
    count, row = len(short), short[0] + 1
    brief = messages.ENDS_EARLY_BRIEF(count, row=row)
    return [Note(messages.ENDS_EARLY(count, row=row), "doubtful", brief)]


def _are_row_names(columns: list[Cells], layout: Layout) -> bool:
    first = columns[0]
    if len(first.values) < len(first.codes) or matches(first.values, r"^-?\d*[.,]\d+$").any():
        return False
    if _could_be_one_number(first, columns[1], layout):
        return bool((np.diff(parse_numbers(first.values)[first.codes]) > 0).all())
    return True


def _could_be_one_number(left: Cells, right: Cells, layout: Layout) -> bool:
    """Whether two columns could be the halves of 1,75 or 12,500."""
    return bool(
        layout.separator == ","
        and matches(left.values, r"^-?\d+$").any()
        and matches(right.values, r"^\d+$|^\d{3}\.\d+$").any()
    )


def _check_quotes(columns: list[Cells], width: int, separator: str) -> None:
    for cells in columns:
        # Two stray quotation marks make one cell of all the rows between them.
        if len(broken := np.flatnonzero(matches(cells.values, r"\n"))) == 1 and width > 2:
            text = cells.values[broken[0]].as_py()
            if text.count(separator) >= (width - 1) * text.count("\n"):
                raise DataError(messages.SWALLOWED_ROWS(cell=quoted([text])))

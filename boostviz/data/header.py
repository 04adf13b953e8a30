"""Find the table in a grid of cells: its header, its first row and its last."""

from __future__ import annotations

import re
from collections import Counter

import numpy as np
import pyarrow as pa

from boostviz.data.dates import look_like_dates
from boostviz.data.grid import Cells, matches
from boostviz.data.numbers import LETTER, parse_numbers
from boostviz.data.words import missing_numbers, spelling_key

_TOP = 60  # rows in which the table must start
_SAMPLE = 200
_UNIT = re.compile(r"[(\[].*[)\]]|\w{0,4}/\w{1,4}|[%°$€£]\w?|[mckµ]?[gms][23²³]?|min|years|px")


class Top:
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
        self.figure = (~np.isnan(numbers) | measure | look_like_dates(values))[codes]
        self.word = ~self.figure & ~missing_numbers(values)[codes]
        body = slice(len(self.rows) // 2, None)
        self.in_body = self.filled[body].any(axis=0)
        # The last column that is usually filled, which titles do not reach.
        usual = 2 * self.filled[body].mean(axis=0) >= self.filled[body].mean(axis=0).max()
        self.last = np.flatnonzero(usual)[-1]
        self.numeric = self.figure[body].sum(axis=0) > self.word[body].sum(axis=0)

    def find(self, header: bool | None, expected: tuple[str, ...]) -> tuple[int | None, int]:
        """The header's row, if there is one, and the first row of data."""
        count = min(len(self.rows), _TOP)
        wanted = {spelling_key(name) for name in expected}
        for row in range(count if wanted else 0):
            found = wanted.intersection(map(spelling_key, self.text[row]))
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


def unique_names(names: list[str]) -> list[str]:
    """Unnamed columns are named by position, and a repeated name gets a number."""
    names = [" ".join(name.split()) or f"column {at + 1}" for at, name in enumerate(names)]
    taken, seen = set(names), Counter[str]()
    for at, name in enumerate(names):
        seen[name] += 1
        if seen[name] > 1:
            while (fresh := f"{name} ({seen[name]})") in taken:
                seen[name] += 1
            names[at] = fresh
            taken.add(fresh)
    return names

"""What every file format is read into: columns of text, each stored as its distinct values."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from boostviz.data.errors import Note

# `to_csv` puts an apostrophe between these two groups, where a formula could start.
FORMULA_START = (r"(^|[;\t\r\n])", r"""(['" ]*[=+\-@＝＋－＠])""")
_INVISIBLE = "\x1b\\[[0-9;]*m|[\x00\x1a\u200b\ufeff]"


@dataclass(frozen=True)
class Layout:
    """How a file was parsed. What does not apply to its format is None."""

    format: str  # "text", "excel", "ods", "parquet" or "arff"
    encoding: str | None = None
    separator: str | None = None  # " " stands for any run of spaces and tabs
    header: bool = True
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Cells:
    """One column. Work is done once per distinct value and spread to the rows by `codes`."""

    values: pa.Array  # distinct, trimmed text; "" is an empty cell
    codes: np.ndarray  # (rows,) positions in `values`
    raw: Cells | None = None  # as typed, where trimming changed something

    @classmethod
    def of(cls, texts: pa.Array) -> Cells:
        raw = texts.dictionary_encode(null_encoding="encode")
        values, codes = raw.dictionary.cast(pa.string()).fill_null(""), raw.indices.to_numpy()
        if not matches(values, r"[^!-&(-~]").any():
            return cls(values, codes)
        clean = pc.replace_substring_regex(values, _INVISIBLE, "")
        clean = pc.replace_substring_regex(clean, "'".join(FORMULA_START), r"\1\2")
        clean = pc.utf8_trim_whitespace(pc.utf8_normalize(clean, "NFC")).dictionary_encode()
        typed = None if clean.dictionary.equals(values) else cls(values, codes)
        return cls(clean.dictionary, clean.indices.to_numpy()[codes], typed)

    @cached_property
    def counts(self) -> np.ndarray:
        return np.bincount(self.codes, minlength=len(self.values))

    @cached_property
    def plain(self) -> bool:
        """Whether it holds only bare numbers and empty cells, which spares most guessing."""
        return bool(matches(self.values, r"^(-?\d+(\.\d+)?([eE][+-]?\d+)?)?$").all())

    def take(self, rows: np.ndarray) -> Cells:
        """Some of the rows, in order, without the values that only other rows hold."""
        if len(rows) == len(self.codes):
            return self
        codes = self.codes[rows]
        kept = np.bincount(codes, minlength=len(self.values)) > 0
        codes = (np.cumsum(kept, dtype=np.int32) - 1)[codes]
        return Cells(self.values.filter(kept), codes, self.raw and self.raw.take(rows))

    def at(self, row: int) -> str:
        return self.values[self.codes[row]].as_py()

    def texts(self, rows: np.ndarray | slice = slice(None)) -> pa.Array:
        return self.values.take(self.codes[rows])

    @cached_property
    def filled(self) -> np.ndarray:
        """(rows,) true where the cell is not empty."""
        return (pc.binary_length(self.values).to_numpy() > 0)[self.codes]


@dataclass(frozen=True, eq=False)
class Schema:
    """What a file itself says about its columns, by position."""

    names: list[str]
    types: dict[int, str] = field(default_factory=dict)
    labels: tuple[int, ...] = ()
    ignored: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False)
class Grid:
    """A file's cells. With a schema they are all data; without, the table has yet to be found."""

    columns: list[Cells]
    layout: Layout
    notes: tuple[Note, ...] = ()
    schema: Schema | None = None
    lengths: np.ndarray | None = None  # cells on each line of text, where some lines may be short


def matches(values: pa.Array, pattern: str) -> np.ndarray:
    if not len(values):  # spares compiling the pattern
        return np.zeros(0, dtype=bool)
    return pc.match_substring_regex(values, pattern).to_numpy(zero_copy_only=False)


def typed_numbers(texts: pa.Array) -> pa.Array:
    """Numbers that a file stored as such, spelled so that 1.234 is never taken for 1234."""
    texts = pc.replace_substring_regex(texts, r"\.0$", "")
    return pc.replace_substring_regex(texts, r"^(-?[1-9]\d{0,2}\.\d{3})$", r"\1e0")


def untyped_numbers(texts: pa.Array) -> pa.Array:
    """Without the exponent that `typed_numbers` adds."""
    return pc.replace_substring_regex(texts, r"^(-?[1-9]\d{0,2}\.\d{3})e0$", r"\1")

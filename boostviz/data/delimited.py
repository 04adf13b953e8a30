"""Delimited text -> columns of cells."""

from __future__ import annotations

import codecs
import io
import re
from itertools import islice
from typing import Any

import pandas as pd
import pyarrow as pa

from boostviz.data import limits
from boostviz.data.aligned import split_at_spaces, usual_width, with_tabs
from boostviz.data.dataset import DataError
from boostviz.data.grid import Cells, Layout
from boostviz.data.question import Question

SEPARATORS = (",", ";", "\t", "|", " ", "，")
ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "mac-roman", "cp850", "koi8-r"),
    *("gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949"),
)
_NO_TABLE = (
    "This file is not a table. Use delimited text such as CSV, Excel, ODS or Parquet, "
    "and unpack it if it is compressed."
)
_DOCUMENT = re.compile(
    r'\s*(\{\s*"|\[\s*[\[{]|<[?!]|<(html|table|svg)\b|%PDF|\{\\rtf'
    r"|[-+]?\d+( \d+:(-?\d*\.\d+|\d)){2}\s)",  # the last is LIBSVM's sparse format
    re.I,
)
# Padding and decimal commas, which would pass for separators.
_PADDING = (
    (" +", " "),
    (r" ?([,;|\t]) ?", r"\1"),
    (r"(?<=[ ;|\t])-?\d+,\d+(?![^ ;|\t\n])|(?<![^\n])-?\d+,\d+(?=[ ;|\t])", "0"),
)
_SINGLE_QUOTED = re.compile(r"(?m)(^|[,;|\t])'[^'\n]*'([,;|\t]|$)")
_SAMPLE_LINES = 200
_SNIFFED_CHARACTERS = 3_000


def read_delimited(
    content: bytes | str, encoding: str | None, separator: str | None
) -> tuple[list[Cells], Layout]:
    if isinstance(content, bytes):
        content, encoding = _decode(content, encoding)
    text = content.lstrip("\ufeff").replace("\0", "")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if _DOCUMENT.match(text):
        raise DataError(_NO_TABLE)
    limits.check_lines(text)
    if declared := re.match(r'"?sep=(.)"?.?\n', text):  # Excel's way to name the separator
        separator, text = separator or declared[1], text[declared.end() - 1 :]
    lines = (line[0] for line in re.finditer(r".+", text) if not line[0].isspace())
    if not (sample := list(islice(lines, _SAMPLE_LINES))):
        raise DataError("The file is empty. Choose one with a row for each example.")
    if separator and (len(separator) != 1 or separator in '"\r\n'):
        message = "The separator must be one character, and no quotation mark. Choose another."
        raise Question(message, "separator", SEPARATORS)
    separator, quoting = _sniff(sample, separator)
    layout = Layout("text", encoding, separator)
    try:
        if separator == " ":
            text, separator = with_tabs(text, sample), "\t"
        elif not separator.isascii():  # pandas' fast parser splits at single bytes
            text, separator = text.replace(separator, "\x1f"), "\x1f"
        return _parse(text, separator, quoting), layout
    except pd.errors.ParserError as error:
        question = Question(_explain(str(error), layout), "separator", SEPARATORS)
        question.layout = layout
        raise question from error


def _decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    import chardet

    encoding = encoding or chardet.detect(
        content, max_bytes=len(content), include_encodings=(*ENCODINGS, "ascii"), compat_names=False
    ).get("encoding")
    if encoding is None:
        raise DataError(_NO_TABLE)
    try:
        name = codecs.lookup(encoding).name
        return content.decode(name), {"ascii": "utf-8"}.get(name, name)
    except (UnicodeError, LookupError) as error:
        message = f"The file is not {encoding} text. Choose another encoding, or save it as UTF-8."
        raise Question(message, "encoding", ENCODINGS) from error


def _sniff(sample: list[str], told: str | None) -> tuple[str, dict[str, Any]]:
    """The separator, and pandas' options for quotation marks."""
    import clevercsv

    # The last lines of the sample are past any title.
    count = max(3, _SNIFFED_CHARACTERS // max(map(len, sample)))
    text = "\n".join(line[:_SNIFFED_CHARACTERS].strip(" ") for line in sample[-count:])
    for pattern, replacement in _PADDING:
        text = re.sub(pattern, replacement, text)
    dialect = clevercsv.Sniffer().sniff(text, delimiters=[told] if told else SEPARATORS)
    separator = told or (dialect and dialect.delimiter) or ","
    # Double quotes and plain backslashes hold unless the sample shows otherwise.
    quoting: dict[str, Any] = {"quotechar": '"'}
    if dialect and dialect.quotechar == "'" and _SINGLE_QUOTED.search(text):
        quoting["quotechar"] = "'"
    if dialect and dialect.escapechar == "\\" and f"\\{quoting['quotechar']}" in text:
        quoting["escapechar"] = "\\"
    if not told and separator == "\t" and _padded_with_tabs(sample):
        separator = " "
    return separator, quoting


def _padded_with_tabs(sample: list[str]) -> bool:
    if any(line.endswith("\t") for line in sample) or not any("\t\t" in line for line in sample):
        return False
    by_tabs = usual_width(sample, lambda line: line.split("\t"))[0]
    return usual_width(sample, split_at_spaces)[0] > by_tabs


def _parse(text: str, separator: str, quoting: dict[str, Any]) -> list[Cells]:
    # Spreadsheets leave rows of bare separators below the table.
    text = text.rstrip(f"{separator}\n ") or separator
    top = re.sub(r'"[^"]*"', "", text[: 2 * limits.MAX_LINE]).split("\n", _SAMPLE_LINES)
    width = 1 + max(line.count(separator) for line in top[:_SAMPLE_LINES])
    limits.check_shape(0, width)
    blocks, rows = [], 0
    for chunk in pd.read_csv(
        io.BytesIO(text.encode(errors="replace")),
        sep=separator,
        names=range(width + 1),  # one to spare, for a separator that ends a line
        dtype=pd.ArrowDtype(pa.string()),  # no Python object for each cell
        na_filter=False,
        skipinitialspace=True,
        # A few empty lines may part the table from what follows; many are only spacing.
        skip_blank_lines=2 * text.count("\n\n") > limits.MAX_MARGIN_ROWS,
        low_memory=False,
        chunksize=min(limits.CHUNK_CELLS // width, limits.MAX_ROWS // 8),
        **quoting,
    ):
        limits.check_shape(rows := rows + len(chunk), width)
        blocks.append([pa.array(column.array) for _, column in chunk.items()])
    return [Cells.of(pa.concat_arrays(parts)) for parts in zip(*blocks, strict=True)]


def _explain(fault: str, layout: Layout) -> str:
    if unclosed := re.search(r"EOF inside string starting at row (\d+)", fault):
        return f"A quotation mark on line {int(unclosed[1]) + 1:,} is never closed. Remove it."
    line = re.search(r"in line (\d+)", fault)
    return too_many_cells(f"Line {int(line[1]):,}" if line else "A line", layout)


def too_many_cells(row: str, layout: Layout) -> str:
    return (
        f"{row} has more cells than the table has columns. Put quotes around values that "
        f"contain {layout.separator!r}, or choose another separator."
    )

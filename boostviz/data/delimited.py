"""Delimited or aligned text -> a grid of cells."""

from __future__ import annotations

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from boostviz.data import limits
from boostviz.data.cells import Cells, Grid, Layout
from boostviz.data.errors import DataError, Question
from boostviz.text import data as messages
from boostviz.text.formats import quoted, sentences

SEPARATORS = (",", ";", "\t", "|", " ", "，")
# All that chardet can give, by Python's names.
ENCODINGS = tuple(
    """
    utf-8 utf-8-sig utf-16 cp1252 utf-7 utf-16-be utf-16-le utf-32 utf-32-be utf-32-le big5hkscs
    cp273 cp424 cp437 cp500 cp720 cp737 cp775 cp850 cp852 cp855 cp856 cp857 cp858 cp860 cp861
    cp862 cp863 cp864 cp865 cp866 cp869 cp874 cp875 cp932 cp949 cp1006 cp1026 cp1125 cp1140
    cp1250 cp1251 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 euc_jis_2004 euc_kr gb18030
    hp-roman8 hz iso2022_jp_2 iso2022_jp_2004 iso2022_jp_ext iso2022_kr iso8859-1 iso8859-2
    iso8859-3 iso8859-4 iso8859-5 iso8859-6 iso8859-7 iso8859-8 iso8859-9 iso8859-10 iso8859-13
    iso8859-14 iso8859-15 iso8859-16 johab koi8-r koi8-t koi8-u kz1048 mac-cyrillic mac-greek
    mac-iceland mac-latin2 mac-roman mac-turkish ptcp154 shift_jis_2004 tis-620
    """.split()  # noqa: SIM905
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
_split_at_spaces = re.compile(r'(?:"[^"]*")+(?!\S)|[^ \t]+').findall
_split_at_gaps = re.compile(r"[^ \t]+(?: [^ \t]+)*").findall
_INK = bytes(b"01"[byte != ord(" ")] for byte in range(256))


def decode(content: bytes | str, encoding: str | None) -> tuple[str, str | None]:
    """The text, with one kind of line end, and its encoding."""
    if isinstance(content, bytes):
        import chardet

        if not encoding:
            found = chardet.detect(content, max_bytes=len(content) or 1, compat_names=False)
            if not (encoding := found["encoding"]):
                raise DataError(messages.NOT_A_TABLE())
        try:
            content = content.decode(encoding)
            encoding = codecs.lookup(encoding).name.replace("ascii", "utf-8")
        except (UnicodeError, LookupError) as error:
            message = messages.WRONG_ENCODING(encoding=encoding)
            raise Question(message, "encoding", ENCODINGS) from error
    text = content.lstrip("\ufeff").replace("\0", "")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if _DOCUMENT.match(text):
        raise DataError(messages.NOT_A_TABLE())
    limits.check_lines(text)
    return text, encoding


def read_delimited(text: str, encoding: str | None, separator: str | None) -> Grid:
    if declared := re.match(r'"?sep=(.)"?.?\n', text):  # Excel's way to name the separator
        separator, text = separator or declared[1], text[declared.end() - 1 :]
    lines = (line[0] for line in re.finditer(r".+", text) if not line[0].isspace())
    if not (sample := list(islice(lines, _SAMPLE_LINES))):
        raise DataError(messages.EMPTY_FILE())
    if separator and (len(separator) != 1 or separator in '"\r\n'):
        raise Question(messages.BAD_SEPARATOR(), "separator", SEPARATORS)
    separator, dialect = _sniff(sample, separator)
    layout = Layout("text", encoding, separator)
    if separator == " ":
        text, separator = _with_tabs(text, sample), "\t"
    elif not separator.isascii():  # pandas' fast parser splits at single bytes
        text, separator = text.replace(separator, "\x1f"), "\x1f"
    # Spaces belong to the separator if they follow most, or come before a quotation mark.
    top, quote = "".join(sample), dialect["quotechar"]
    padded = 2 * top.count(separator + " ") > top.count(separator) or (
        quote in text and re.search(f"[\n{re.escape(separator)}] +{quote}", text)
    )
    return split_cells(text, layout, delimiter=separator, skipinitialspace=bool(padded), **dialect)


def split_cells(text: str, layout: Layout, **dialect: Any) -> Grid:
    """A row for each line, empty ones too. `dialect` holds the csv module's options."""
    separator = dialect["delimiter"]
    # Spacing, and the bare separators that spreadsheets leave, do not count against the limit.
    crowded = text.count("\n") > limits.MAX_ROWS
    text = text.rstrip("\n " + separator * crowded) or separator
    top = re.sub(r'"[^"]*"', "", text[: 2 * limits.MAX_LINE]).split("\n", _SAMPLE_LINES)
    width = 1 + max(line.count(separator) for line in top[:_SAMPLE_LINES])
    limits.check_shape(0, width)
    blocks, rows = [], 0
    try:
        for chunk in pd.read_csv(
            io.BytesIO(text.encode(errors="replace")),
            names=range(width + 1),  # one to spare, for a separator that ends a line
            dtype=pd.ArrowDtype(pa.string()),  # no Python object for each cell
            na_filter=False,
            skip_blank_lines=crowded,
            low_memory=False,
            chunksize=min(limits.CHUNK_CELLS // width, limits.MAX_ROWS // 8),
            **dialect,
        ):
            limits.check_shape(rows := rows + len(chunk), width)
            blocks.append([pa.array(column.array) for _, column in chunk.items()])
    except pd.errors.ParserError as error:
        question = Question(_explain(str(error), layout), "separator", SEPARATORS)
        question.layout = layout
        raise question from error
    columns = [Cells.of(pa.concat_arrays(parts)) for parts in zip(*blocks, strict=True)]
    filled = [cells.filled for cells in columns if cells.filled.any()]
    # pandas pads a short line with empty cells, so only lines that end in one need counting.
    if len(filled) < 2 or filled[-1][np.any(filled, axis=0)].all():
        return Grid(columns, layout)
    lengths = _line_lengths(text, dialect)
    lengths = lengths[lengths > 0] if crowded else lengths
    return Grid(columns, layout, lengths=lengths if len(lengths) == rows else None)


def _line_lengths(text: str, dialect: dict[str, Any]) -> np.ndarray:
    """The number of cells on each line, 0 on an empty one."""
    if dialect["quotechar"] not in text and "\\" not in text:
        lines = pc.split_pattern(pa.array([text.encode(errors="replace")]), "\n").flatten()
        separators = pc.count_substring(lines, dialect["delimiter"]).to_numpy()
        return separators + (pc.binary_length(lines).to_numpy() > 0)
    try:
        return np.array([len(line) for line in csv.reader(io.StringIO(text), **dialect)])
    except csv.Error:  # a cell past the csv module's limit
        return np.arange(0)


def _explain(fault: str, layout: Layout) -> str:
    if unclosed := re.search(r"EOF inside string starting at row (\d+)", fault):
        return messages.OPEN_QUOTE(line=int(unclosed[1]) + 1)
    line = re.search(r"in line (\d+)", fault)
    cause = messages.LONG_LINE(line=int(line[1])) if line else messages.SOME_LONG_LINE()
    return sentences(cause, messages.QUOTE_SEPARATORS(separator=layout.separator or ","))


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
    by_tabs = _usual_width(sample, lambda line: line.split("\t"))[0]
    return _usual_width(sample, _split_at_spaces)[0] > by_tabs


def _usual_width(lines: list[str], split: Callable[[str], list[str]]) -> tuple[int, int]:
    """The number of lines that split into the most usual width above one, and that width."""
    widths = Counter(len(split(line)) for line in lines)
    return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))


def _with_tabs(text: str, sample: list[str]) -> str:
    """Columns that are lined up with spaces, as tab-separated text."""
    # numpy writes its header as the last line of a comment.
    text = re.sub(r"(?m)^# (.*\n(?=# ))?", "", text) if text.startswith("# ") else text
    lines = [line[0] for line in islice(re.finditer(".+", text), 2 * limits.MAX_ROWS)]
    rows = iter(_tabbed_rows(lines, sample))
    return re.sub(".+", lambda _: next(rows), text)


def _tabbed_rows(lines: list[str], sample: list[str]) -> list[str]:
    """Cut at every space, at wide gaps (values hold spaces) or by position (cells are blank)."""
    split = max(_split_at_spaces, _split_at_gaps, key=lambda way: _usual_width(sample, way))
    width = _usual_width(sample, split)[1]
    limits.check_shape(len(lines), width)
    rows = ["\t".join(split(line)) for line in lines]
    full = [row.count("\t") + 1 == width for row in rows]
    if all(full) or not any(full):
        return rows
    # Titles and the header come before the first full row.
    uneven = [at for at in range(full.index(True), len(rows)) if rows[at] and not full[at]]
    printed = _spans_under_names(lines)
    if spans := max(printed, _spans(lines, 2 if uneven else width), key=len):
        for at, line in enumerate(lines):
            if "  " in line or spans is printed:
                rows[at] = "\t".join(line[start:end].strip() for start, end in spans)
        return rows
    for at in uneven:
        if width < 2 * (rows[at].count("\t") + 1) < 2 * width and lines[at][0] != "[":
            raise DataError(messages.GAP_IN_SPACES(line=quoted([lines[at].strip()]), width=width))
    return rows


def _spans(lines: list[str], least: int) -> list[tuple[int, int | None]]:
    """Columns between the places where every line has two spaces, if they part all the values."""
    padded = [line for line in lines if "  " in line]
    if 2 * len(padded) < len(lines):
        return []
    starts = [0, *(gutter.end() for gutter in re.finditer(r"(?<=1)00+", _ink(padded)))]
    if len(starts) < max(least, *(len(_split_at_gaps(line)) for line in padded)):
        return []
    limits.check_shape(len(lines), len(starts))
    return list(zip(starts, [*starts[1:], None], strict=True))


def _spans_under_names(lines: list[str]) -> list[tuple[int, int | None]]:
    """pandas and R print lines of one length, with each column ending where its name ends."""
    if len(set(map(len, lines))) > 1 or re.search(r"(^| )-?[\d.,]+( |$)", lines[0]):
        return []
    ink = _ink(lines)
    ends = [name.end() for name in re.finditer(r"\S(?= +\S)", lines[0]) if ink[name.end()] == "0"]
    if not ends or lines[0][-1] == " ":
        return []
    index = ink.find("0")
    if lines[0][: index + 1].isspace() and all(line[0] != " " for line in lines[1:]):
        ends.insert(0, index)
    limits.check_shape(len(lines), len(ends) + 1)
    return list(zip([0, *ends], [*ends, None], strict=True))


def _ink(lines: list[str]) -> str:
    """A 1 for each position at which some line has more than a space."""
    ink = 0
    for line in lines:
        ink |= int(line.encode("ascii", "replace").translate(_INK)[::-1], 2)
    return f"{ink:b}"[::-1]

"""Columns that are lined up with spaces or tabs -> tab-separated text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from itertools import islice

from boostviz.data import limits
from boostviz.data.dataset import DataError
from boostviz.data.question import quoted

Splitter = Callable[[str], list[str]]

split_at_spaces: Splitter = re.compile(r'(?:"[^"]*")+(?!\S)|[^ \t]+').findall
_split_at_gaps: Splitter = re.compile(r"[^ \t]+(?: [^ \t]+)*").findall
_INK = bytes(b"01"[byte != ord(" ")] for byte in range(256))


def usual_width(lines: list[str], split: Splitter) -> tuple[int, int]:
    """The number of lines that split into the most usual width above one, and that width."""
    widths = Counter(len(split(line)) for line in lines)
    return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))


def with_tabs(text: str, sample: list[str]) -> str:
    """Cut at every space, at wide gaps (values hold spaces) or by position (cells are blank)."""
    split = max(split_at_spaces, _split_at_gaps, key=lambda way: usual_width(sample, way))
    width = usual_width(sample, split)[1]
    limits.check_shape(0, width)
    # numpy writes its header as the last line of a comment.
    text = re.sub(r"(?m)^# (.*\n(?=# ))?", "", text) if text.startswith("# ") else text
    lines = [line[0] for line in islice(re.finditer(".+", text), 2 * limits.MAX_ROWS)]
    limits.check_shape(len(lines), width)
    rows = ["\t".join(split(line)) for line in lines]
    full = [row.count("\t") + 1 == width for row in rows]
    if all(full) or not any(full):
        return "\n".join(rows)
    # Titles and the header come before the first full row.
    uneven = [at for at in range(full.index(True), len(rows)) if rows[at] and not full[at]]
    printed = _spans_under_names(lines)
    if spans := max(printed, _spans(lines, 2 if uneven else width), key=len):
        for at, line in enumerate(lines):
            if "  " in line or spans is printed:
                rows[at] = "\t".join(line[start:end].strip() for start, end in spans)
        return "\n".join(rows)
    for at in uneven:
        if width < 2 * (rows[at].count("\t") + 1) < 2 * width and lines[at][0] != "[":
            raise DataError(
                f"The line {quoted([lines[at].strip()])} has fewer than {width} values, and "
                "spaces do not show which is missing. Write NA in its place."
            )
    return "\n".join(rows)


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

"""Columns that are lined up with spaces or tabs -> tab-separated text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

Splitter = Callable[[str], list[str]]

split_at_spaces: Splitter = re.compile(r'"[^"]*"(?!\S)|[^ \t]+').findall
_split_at_gaps: Splitter = re.compile(r"[^ \t]+(?: [^ \t]+)*").findall


def agreement(lines: list[str], split: Splitter) -> int:
    """How many lines split into the most usual number of cells, if that is more than one."""
    widths = Counter(len(split(line)) for line in lines)
    return max((count for width, count in widths.items() if width > 1), default=0)


def with_tabs(lines: list[str], sample: list[str]) -> str:
    """Cut at every space, at wide gaps (values hold spaces) or by position (cells are blank)."""
    split = max(split_at_spaces, _split_at_gaps, key=lambda way: agreement(sample, way))
    body = sample[len(sample) // 4 + 1 :]
    if agreement(body, split) < len(body):
        split = _by_position(lines, max(len(_split_at_gaps(line)) for line in body)) or split
    return "\n".join("\t".join(split(line)) for line in lines)


def _by_position(lines: list[str], least: int) -> Splitter | None:
    shapes = {re.sub(r"\S", "x", line) for line in lines if "  " in line.strip()}
    ink = sorted({at for shape in shapes for at, mark in enumerate(shape) if mark == "x"})
    cuts = [0, *(after for before, after in pairwise(ink) if after > before + 1), None]
    if len(cuts) <= max(least, 2):
        return None
    return lambda line: [line[start:end].strip() for start, end in pairwise(cuts)]

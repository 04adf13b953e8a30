"""What the reader tells its user: refusals, questions and notes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from boostviz.text import data as messages
from boostviz.text.formats import clipped, quoted

KINDS = ("doubtful", "left_out", "merged", "skipped", "read")  # the most pressing first
_GROUPED = {"left_out": messages.LEFT_OUT_BRIEF, "merged": messages.MERGED_BRIEF}
_LONGEST_BRIEF = 110  # characters
_LONGEST_BRIEFS = 240


class DataError(ValueError):
    """The data cannot be used. The message names the cause and the remedy."""


class Question(DataError):
    """A refusal that an option of `load_file` settles, with the values worth offering."""

    def __init__(self, message: str, option: str = "", choices: Iterable[Any] = ()) -> None:
        super().__init__(message)
        self.option = option  # the keyword of `load_file`
        self.choices = tuple(choices)  # for "use" and "types", the columns concerned
        self.columns: tuple[str, ...] = ()  # every column name, once the table has parsed
        self.layout: Any = None  # the `Layout` it was parsed with


class UnlabelledRows(DataError):
    """A test file has every feature but no labels, so it can serve as rows to predict."""


class Note(str):
    """A sentence about how data was read."""

    kind: str  # one of KINDS; "read" is plain information
    brief: str  # a few words for a summary; empty for "read"
    columns: tuple[str, ...]  # the columns left out or merged, which a summary lists together

    def __new__(
        cls, sentence: str, kind: str = "read", brief: str = "", columns: Iterable[str] = ()
    ) -> Note:
        note = super().__new__(cls, sentence)
        note.kind, note.columns = kind, tuple(columns)
        note.brief = _GROUPED[kind](names=quoted(note.columns, 3)) if note.columns else brief
        return note


def briefs(notes: Iterable[Note]) -> str:
    """What was doubtful, left out, merged or skipped, in that order, on one short line."""
    notes, parts = list(notes), []
    for kind in KINDS:
        if columns := [name for note in notes if note.kind == kind for name in note.columns]:
            parts.append(_GROUPED[kind](names=quoted(dict.fromkeys(columns), 3)))
        parts += [n.brief for n in notes if n.kind == kind and n.brief and not n.columns]
    parts = [clipped(" ".join(part.split()), _LONGEST_BRIEF) for part in dict.fromkeys(parts)]
    shown = len(parts)
    while len("; ".join(parts[:shown])) > _LONGEST_BRIEFS:
        shown -= 1
    more = [messages.MORE_BRIEF(len(parts) - shown)] if shown < len(parts) else []
    return "; ".join(parts[:shown] + more)

"""A refusal that one of `load_file`'s options can settle."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from boostviz.data.dataset import DataError

if TYPE_CHECKING:
    from boostviz.data.grid import Layout


class Question(DataError):
    """Carries what a page needs in order to ask: the option, and the values worth offering."""

    def __init__(self, message: str, option: str = "", choices: Iterable[Any] = ()) -> None:
        super().__init__(message)
        self.option = option  # the keyword of `load_file` that settles it
        self.choices = tuple(choices)  # for "use" and "types", the columns concerned
        self.columns: tuple[str, ...] = ()  # every column name, once the table has parsed
        self.layout: Layout | None = None  # how it was parsed


def quoted(names: Iterable[Any], most: int = 6) -> str:
    """Users' text for a message, kept short."""
    texts = [str(name) for name in names]
    shown = ", ".join(f"“{text[:40]}{'…' * (len(text) > 40)}”" for text in texts[:most])
    return shown + (f" and {len(texts) - most:,} more" if len(texts) > most else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"

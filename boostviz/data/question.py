"""A refusal that one of `load_file`'s options can settle."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from boostviz.data.errors import Question

__all__ = ["Question", "counted", "quoted"]


def quoted(names: Iterable[Any], most: int = 6) -> str:
    """Users' text for a message, kept short."""
    texts = [str(name) for name in names]
    shown = ", ".join(f"“{text[:40]}{'…' * (len(text) > 40)}”" for text in texts[:most])
    return shown + (f" and {len(texts) - most:,} more" if len(texts) > most else "")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"

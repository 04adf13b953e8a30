"""The HTML of the lessons and the worksheet."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from boostviz.templating import templates
from boostviz.text import lessons

FOLDER = Path(__file__).parent
_TEMPLATES = templates(FOLDER, lessons)


def macros(name: str) -> Any:
    """A template's macros, as functions that return HTML."""
    return _TEMPLATES.get_template(name).module


def styles(*names: str) -> str:
    return "".join((FOLDER / name).read_text(encoding="utf-8") for name in names)

"""The HTML of the lessons and the worksheet. Every value put in it is escaped."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from boostviz.player.standalone import player_html
from boostviz.text import Message, lessons

FOLDER = Path(__file__).parent


def rich(message: Message, **blanks: object) -> Markup:
    """A message whose own tags are HTML, and whose blanks stay text."""
    return Markup(message(**{name: escape(value) for name, value in blanks.items()}))


_TEMPLATES = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(text=lessons, rich=rich, player=lambda p: Markup(player_html(p)))


def macros(name: str) -> Any:
    """A template's macros, as functions that return HTML."""
    return _TEMPLATES.get_template(name).module


def styles(*names: str) -> str:
    return "".join((FOLDER / name).read_text(encoding="utf-8") for name in names)

"""HTML from templates. Every value put in one is escaped."""

from __future__ import annotations

from pathlib import Path
from types import ModuleType

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from boostviz.player.standalone import player_html
from boostviz.text import Message


def rich(message: Message, **blanks: object) -> Markup:
    """A message whose own tags are HTML, and whose blanks stay text."""
    return Markup(message(**{name: escape(value) for name, value in blanks.items()}))


def templates(folder: Path, text: ModuleType) -> Environment:
    """The templates in a folder. They know their messages as `text`."""
    environment = Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(text=text, rich=rich, player=lambda p: Markup(player_html(p)))
    return environment

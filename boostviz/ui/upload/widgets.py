"""A file picker, and a widget for each guess that the reader makes about a file."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path, PureWindowsPath
from typing import Any

import streamlit as st
from streamlit.components.v2 import component

from boostviz.data.load import ENCODINGS, SEPARATORS, Layout
from boostviz.player.code import script
from boostviz.text import app as text
from boostviz.ui import host
from boostviz.ui.browser import SCRIPTS
from boostviz.ui.upload.uploads import File, Request, Uploads
from boostviz.ui.widgets import bound, plain

STYLES = Path(__file__).with_name("upload.css")
LONGEST_NAME = 28
WIDTH = 175  # two to a line on a phone

_empty_uploader = component("empty_uploader", js=script(SCRIPTS / "empty_uploader.js"))


def uploads() -> Uploads:
    """A visitor's files are kept in their session, and nowhere else."""
    return st.session_state.setdefault("uploads", Uploads())


def keep(new: Uploads) -> None:
    st.session_state.uploads = new


def take(name: str) -> File | None:
    """The file just put in an uploader, which would forget it on a change of page."""
    held, taken = st.session_state.get(name), st.session_state.setdefault("taken", {})
    if not held or taken.get(name) == held.file_id:
        return None
    taken[name] = held.file_id
    # This kind of path drops folders written with either slash.
    return File(PureWindowsPath(held.name).name, held.getvalue())


def uploader(label: str, name: str, file: File | None) -> None:
    """An uploader that empties itself, beside the name of the `file` in use."""
    host.release_on_leaving()
    layout: dict[str, Any] = {"horizontal": True, "vertical_alignment": "center", "gap": "xsmall"}
    with st.container(key=f"picker-{name}", width="content", **layout):
        shown = file and file.name
        if shown and len(shown) > LONGEST_NAME:
            shown = f"{shown[: LONGEST_NAME - 11]}…{shown[-10:]}"
        st.markdown(text.FILE_IN_USE(label=label, name=plain(shown)) if shown else label)
        if held := st.file_uploader(label, key=name, label_visibility="collapsed", width=110):
            _empty_uploader(data={"key": name, "file": held.file_id}, key=f"emptier-{name}")


def tell(request: Request, option: str, value: Any) -> None:
    keep(uploads().trying(request.told(option, value)))


def guess(
    request: Request,
    option: str,
    value: Any,
    choices: Iterable[Any] = (),
    place: str = "",
    width: int = WIDTH,
) -> None:
    """Shows `value`, or nothing for None. Another choice is tried on `request`."""
    names = {choice: name() for choice, name in text.GUESS_CHOICES.get(option, {}).items()}
    offered = list(dict.fromkeys([*(choices or names), *[value] * (value is not None)]))

    def changed(chosen: Any) -> None:
        if chosen is not None:
            tell(request, option, chosen)

    st.selectbox(
        text.GUESSES[option](),
        format_func=lambda choice: names.get(choice, str(choice)),
        placeholder=text.CHOOSE(),
        width=width,
        **bound(f"guess-{place}-{option}", value, changed, offered),
    )


def parsing_guesses(request: Request, layout: Layout, place: str, skip: str = "") -> None:
    """The guesses that decide where a file's cells are, as far as its format has them."""
    choices: dict[str, Iterable[Any]] = {}
    if layout.encoding:
        choices["encoding"] = ENCODINGS
    if layout.format == "text":
        choices["separator"] = SEPARATORS
    if layout.sheets:
        choices["sheet"] = layout.sheets
    if layout.format in ("text", "excel", "ods"):
        choices["header"] = ()
    choices.pop(skip, None)
    for option, offered in choices.items():
        guess(request, option, request.options.get(option, getattr(layout, option)), offered, place)

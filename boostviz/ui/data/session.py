"""Where a visitor's uploads are kept: in their session, and nowhere else."""

from __future__ import annotations

from pathlib import PureWindowsPath

import streamlit as st

from boostviz.ui import privacy
from boostviz.ui.data.uploads import File, Uploads
from boostviz.ui.text import plain

LONGEST_NAME = 28


def uploads() -> Uploads:
    return st.session_state.setdefault("uploads", Uploads())


def keep(new: Uploads) -> None:
    st.session_state.uploads = new


def uploader(label: str, name: str, file: File | None) -> None:
    """An empty uploader, whose label names the `file` in use. `take` fetches what is put in it."""
    privacy.release_on_leaving()
    if file:
        long = len(file.name) > LONGEST_NAME
        shown = f"{file.name[: LONGEST_NAME - 11]}…{file.name[-10:]}" if long else file.name
        label += f": **{plain(shown)}**"
    with st.container(key=name, width="content"):
        st.file_uploader(label, key=_key(name))


def take(name: str) -> File | None:
    """Empty an uploader, which would forget its file on a page switch."""
    held = st.session_state.get(_key(name))
    if not held:
        return None
    _turns()[name] = _turns().get(name, 0) + 1
    # This kind of path drops folders written with either slash.
    return File(PureWindowsPath(held.name).name, held.getvalue())


def _turns() -> dict[str, int]:
    return st.session_state.setdefault("uploader_turns", {})


def _key(name: str) -> str:
    return f"uploader-{name}-{_turns().get(name, 0)}"

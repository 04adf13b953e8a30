"""The parts of a page that run in the browser: the player, plotly.js, and saving a file."""

from __future__ import annotations

import json
import uuid
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st
from streamlit.components.v2 import component

from boostviz.player.code import plotly_script, script, styles
from boostviz.progress import Progress
from boostviz.text import app as text
from boostviz.ui.cache import Task, uncached

SCRIPTS = Path(__file__).with_name("js")


class Pick(NamedTuple):
    """A click on a chart."""

    chart: str
    x: float
    y: float
    round: int


OnPick = Callable[[Pick], None]

# Plotly puts its styles in the document's head, where a shadow root would not see them.
_player = component("player", js=script(SCRIPTS / "mount.js"), css=styles(), isolate_styles=False)
_save = component("save", js=script(SCRIPTS / "save.js"))


def play(packed: bytes, key: str, on_pick: OnPick | None = None, apart: bool = False) -> None:
    """Show a packed scene. It follows the app's round unless it stands `apart`."""
    key = f"apart-{key}" if apart else f"player-{key}"

    def picked() -> None:
        if on_pick and (place := st.session_state[key].pick):
            on_pick(Pick(**place))

    _player(data=packed, key=key, on_pick_change=picked)


def send_plotly() -> None:
    """Send plotly.js until this visitor's browser says that it has arrived."""
    if not st.session_state.get("has_plotly"):
        _plotly()(key="plotly", on_arrived_change=lambda: st.session_state.update(has_plotly=True))


@cache
def _plotly() -> Any:
    return component("plotly", js=plotly_script() + script(SCRIPTS / "arrived.js"))


def download_button(
    label: str, name: str, make: Callable[[Progress], str | bytes], **details: Any
) -> None:
    """The file is made by a job once the button is pressed, and `send_download` delivers it."""
    if st.button(label, **details) and not isinstance(st.session_state.get("pending_file"), Task):
        ticket = uuid.uuid4().hex

        def packed(progress: Progress) -> bytes:
            content = make(progress)
            content = content.encode() if isinstance(content, str) else content
            header = json.dumps({"ticket": ticket, "name": name})
            return f"{header}\n".encode() + zlib.compress(content, 1)

        st.session_state.pending_file = Task("download", ticket, packed, True, text.PREPARING_FILE)


def send_download() -> None:
    """Make the file that was asked for, and send it until the browser has saved it."""
    pending = st.session_state.get("pending_file")
    if isinstance(pending, Task):
        try:
            pending = st.session_state.pending_file = pending.key, uncached(pending)
        except Exception:
            del st.session_state.pending_file
            raise
    if pending:
        ticket, packed = pending

        def saved() -> None:
            if st.session_state.get("pending_file") is pending:
                del st.session_state.pending_file

        _save(data=packed, key=f"save-{ticket}", on_saved_change=saved)

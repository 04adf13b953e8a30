"""The parts of a page that run in the browser: the player, and plotly.js itself."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v2 import component

from boostviz.player.code import plotly_script, script, styles

SCRIPTS = Path(__file__).with_name("js")
ANNOUNCE = 'export default ({ setStateValue }) => { setStateValue("arrived", true); };\n'

OnPick = Callable[[str, float, float], None]  # the chart's key, then x and y

# Plotly puts its styles in the document's head, where a shadow root would not see them.
_player = component("player", js=script(SCRIPTS / "mount.js"), css=styles(), isolate_styles=False)


def play(packed: bytes, key: str, on_pick: OnPick | None = None, apart: bool = False) -> None:
    """Show a packed scene. It follows the app's round unless it stands `apart`."""
    key = f"apart-{key}" if apart else f"player-{key}"

    def picked() -> None:
        if on_pick and (place := st.session_state[key].pick):
            on_pick(place["chart"], place["x"], place["y"])

    _player(data=packed, key=key, on_pick_change=picked)


def send_plotly() -> None:
    """Send plotly.js until this visitor's browser says that it has arrived."""
    if not st.session_state.get("has_plotly"):
        _plotly()(key="plotly", on_arrived_change=lambda: st.session_state.update(has_plotly=True))


@cache
def _plotly() -> Any:
    return component("plotly", js=plotly_script() + ANNOUNCE)

"""The Dataset menu: a thumbnail for each dataset, in groups."""

from __future__ import annotations

from base64 import b64encode
from html import escape
from pathlib import Path

import numpy as np
import streamlit as st
from streamlit.components.v2 import component

from boostviz.data.builtin import SOURCES
from boostviz.experiment import prepare, source_data
from boostviz.figures.thumbnail import thumbnail
from boostviz.player.code import script
from boostviz.settings import OPTIONS, Settings
from boostviz.text import app as text
from boostviz.ui import state
from boostviz.ui.browser import SCRIPTS
from boostviz.ui.widgets import explained, plain

GROUPS = {
    "first": ("toy", "blobs", "iris", "upload"),
    "shapes": ("moons", "circles", "xor", "spirals", "diagonal"),
    "wide": ("cancer", "wine", "spheres", "long-servedio"),
    "numbers": ("curve", "surface", "ten-values", "diabetes"),
    "by-hand": ("line", "drawn"),
}
ICONS = {"upload": ":material/upload_file:", "drawn": ":material/brush:"}
MENU = "menu-dataset"
STYLES = Path(__file__).with_suffix(".css")

_menu_focus = component("menu_focus", js=script(SCRIPTS / "menu_focus.js"))


def dataset_picker() -> None:
    current = state.settings().source
    with st.container(key="dataset", horizontal=True, width="content"):
        # The button's own name has this label too, where only a screen reader finds it.
        st.html(f'<p aria-hidden="true">{escape(OPTIONS["dataset"].label)}</p>', width="content")
        label = text.DATASET_IN_USE(name=plain(current.label))
        menu = st.popover(label, key=MENU, on_change="rerun", size="medium")
    if menu.open:
        with menu, explained(), st.container(key="datasets", horizontal=True):
            # Styles alone would go in the page's list of them, and push out the next for a moment.
            st.html(f"<style>{STYLES.read_text(encoding='utf-8')}</style><hr>")
            for group, names in GROUPS.items():
                with st.container(key=f"datasets-{group}", width="content"):
                    st.caption(text.DATASET_GROUPS[group]())
                    for name in names:
                        _tile(name, name == current.name)
            _menu_focus(data={"menu": MENU, "first": f"dataset-{current.name}"}, key="menu-focus")


def _tile(name: str, chosen: bool) -> None:
    source = SOURCES[name]
    picture = ICONS.get(name) or f"![]({_thumbnail_address(name)})"
    st.button(
        f"{picture} **{plain(source.label)}** *{plain(source.about)}*",
        key=f"dataset-{name}",
        on_click=_choose,
        args=(name,),
        type="secondary" if chosen else "tertiary",
        wrap=True,
    )


def _choose(name: str) -> None:
    state.change(dataset=name)
    st.session_state[MENU] = False


@st.cache_resource(show_spinner=False)
def _thumbnail_address(name: str) -> str:
    """The rows that a dataset opens with; of many features, their two principal components."""
    settings = Settings.of(name)
    data = prepare(settings, source := source_data(settings))
    if data.X.shape[1] > 2:
        data = prepare(settings.change(reduce="pca2"), source)
    X, codes = data.X, data.codes
    if not data.classes and X.shape[1] == 1:
        X = np.column_stack([X, data.y])
    elif not data.classes:
        codes = (data.y > np.median(data.y)).astype(int)
    return f"data:image/svg+xml;base64,{b64encode(thumbnail(X, codes).encode()).decode()}"

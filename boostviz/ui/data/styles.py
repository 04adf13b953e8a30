"""The styles of the upload line, the Data page and the drawing desk."""

from pathlib import Path

import streamlit as st

HERE = Path(__file__).parent
SHEETS = (HERE / "data.css", HERE.parent / "draw" / "draw.css")
STYLES = "".join(sheet.read_text(encoding="utf-8") for sheet in SHEETS)


def add_styles() -> None:
    st.html(f"<style>{STYLES}</style>")

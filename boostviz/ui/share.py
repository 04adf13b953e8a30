"""The Share menu: a link and a QR code for the current view."""

from __future__ import annotations

import io
from urllib.parse import urlencode

import streamlit as st

from boostviz.ui import state

LOOPBACK = ("//localhost", "//127.0.0.1")


def share_menu(page: str) -> None:
    import segno

    settings = state.settings()
    view = {name: f"{value:g}" for name, value in state.view().items()}
    parameters = st.query_params.to_dict() | settings.link() | view
    address = st.context.url or ""
    link = f"{address}?{urlencode(parameters)}"
    st.code(link, language=None, wrap_lines=True)
    if settings.source.make is None:
        st.warning(
            "The link holds the settings but none of your rows. Whoever opens it needs the file "
            "too; drawn points download as one."
        )
    try:
        picture = io.BytesIO()
        segno.make_qr(link).save(picture, kind="png", scale=8, border=3)
        st.image(picture, width=260, alt=f"QR code of the link to this {page} view")
    except segno.DataOverflowError:
        st.caption("This link is too long for a QR code.")
    if any(host in address for host in LOOPBACK):
        st.caption(
            "This address works on this computer only. For a room, start with `boostviz --room` "
            "and open the address that it prints."
        )
    st.link_button(
        "Open the presenter view",
        f"{link}&present=1",
        help="No controls and larger type. Add &embed=true to put it in an iframe.",
    )

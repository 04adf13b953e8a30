"""Keeps visitors' files off the disk, and lets go of them when the visitor has left.

Left alone, the server spools any upload above 1 MB through a temporary file, keeps every file
that was ever uploaded, and drops a closed tab's session only when some other tab closes later.
"""

from __future__ import annotations

import asyncio
import gc
from contextlib import suppress

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

MultiPartParser.spool_max_size = 0  # never roll over to disk; the server bounds an upload's size

_countdowns: dict[str, asyncio.TimerHandle] = {}


def release_upload(file_id: str) -> None:
    """Drop the server's own reference to an uploaded file."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        context.uploaded_file_mgr.remove_file(context.session_id, file_id)


def end_session_after_leaving() -> None:
    if context := get_script_run_ctx():
        _presence(context.session_id)


def _count_down(session_id: str) -> None:
    # Just inside the time allowed for reconnecting, after which the session is out of reach.
    allowed = st.get_option("server.disconnectedSessionTTL")
    seconds = max(allowed - 5, allowed / 2)
    if earlier := _countdowns.pop(session_id, None):
        earlier.cancel()
    with suppress(RuntimeError):  # no event loop: the session is being shut down already
        _countdowns[session_id] = asyncio.get_running_loop().call_later(seconds, _end, session_id)


@st.cache_resource(scope="session", on_release=_count_down, show_spinner=False)
def _presence(session_id: str) -> str:
    """Released when the tab's connection drops."""
    return session_id


def _end(session_id: str) -> None:
    del _countdowns[session_id]
    if not runtime.get_instance().is_active_session(session_id):
        runtime.get_instance().close_session(session_id)
        gc.collect()  # a session refers to itself

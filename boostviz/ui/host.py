"""What the server allows, and how it keeps a visitor's rows off the disk and lets them go."""

from __future__ import annotations

import gc
import math
import os
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.proto.BackMsg_pb2 import BackMsg
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

DEFAULT_BUDGET = 5e9
BUDGET_PER_SECOND = 2.5e8
DEFAULT_UPLOAD_MEGABYTES = 2000
LOOPBACK = ("localhost", "127.0.0.1", "::1")
GRACE_SECONDS = 1
ANSWER_SECONDS = 30

# By default the web server spills any upload over 1 MB into a temporary file. Zero is "never".
MultiPartParser.spool_max_size = 0


def is_local_address() -> bool:
    """Whether the address in the visitor's browser works on that computer alone."""
    return urlsplit(st.context.url or "").hostname in LOOPBACK


def is_own_machine() -> bool:
    """Whether the server listens to this computer only, and no proxy stands before it."""
    proxied = {"x-forwarded-for", "forwarded"} & {name.lower() for name in st.context.headers}
    return st.get_option("server.address") in LOOPBACK and is_local_address() and not proxied


def _limit(variable: str, when_hosted: float) -> float:
    return float(os.environ.get(variable) or (math.inf if is_own_machine() else when_hosted))


def time_limit() -> float:
    """Seconds that one job may be expected to take."""
    return _limit("BOOSTVIZ_BUDGET", DEFAULT_BUDGET) / BUDGET_PER_SECOND


def upload_memory_limit() -> float:
    """Bytes that all visitors' uploads may hold together."""
    return _limit("BOOSTVIZ_UPLOAD_MEMORY", DEFAULT_UPLOAD_MEGABYTES) * 1e6


def _sweep() -> None:
    # Streamlit holds on to the last session it answered, and drops expired ones only when another
    # ends, which on a quiet server may be never. So pay it one empty visit.
    host = str(st.get_option("server.address") or "0.0.0.0").replace("0.0.0.0", "127.0.0.1")
    parts = [
        f"{host}:{st.get_option('server.port')}",
        st.get_option("server.baseUrlPath").strip("/"),
    ]
    address = f"ws://{'/'.join(filter(None, parts))}/_stcore/stream"
    with suppress(OSError, WebSocketException), connect(address, proxy=None) as socket:
        socket.send(BackMsg(app_heartbeat=True).SerializeToString())
        socket.recv(timeout=ANSWER_SECONDS)
    time.sleep(GRACE_SECONDS)
    gc.collect()


def _sweep_later(_: object) -> None:
    # Until then the visitor may reconnect and find everything as it was.
    timer = threading.Timer(st.get_option("server.disconnectedSessionTTL") + GRACE_SECONDS, _sweep)
    timer.daemon = True
    timer.start()


@st.cache_resource(scope="session", on_release=_sweep_later, show_spinner=False)
def release_on_leaving() -> bool:
    """Have this visitor's memory freed when they have gone. Call it on each run that holds rows."""
    return True

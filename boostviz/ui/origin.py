"""Refuses a websocket from a foreign origin before Streamlit sees it.

Streamlit would refuse it too, but only after asking the internet for this computer's address.
"""

from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send


def is_foreign(origin: str | None, host: str | None) -> bool:
    if origin is None or not st.get_option("server.enableCORS"):
        return False
    named = [*st.get_option("server.corsAllowedOrigins"), st.get_option("browser.serverAddress")]
    try:
        allowed = {urlsplit(name if "//" in name else f"//{name}").hostname for name in named}
        address = urlsplit(origin)
    except ValueError:
        return True
    return address.netloc != host and address.hostname not in {"localhost", "127.0.0.1", *allowed}


def refuse_foreign_origins(app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope) if scope["type"] == "websocket" else None
        if headers and is_foreign(headers.get("origin"), headers.get("host")):
            await send({"type": "websocket.close", "code": 1008})
        else:
            await app(scope, receive, send)

    return guarded

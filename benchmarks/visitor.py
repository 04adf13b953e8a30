"""A visitor that speaks Streamlit's websocket protocol as a browser does, and draws nothing."""

from __future__ import annotations

import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect


class Visitor:
    def __init__(self, socket: ClientConnection, query: str) -> None:
        self.socket = socket
        self.query = query
        self.ids: dict[str, str] = {}  # a widget's label, or a component's name -> its id
        self.cached: set[str] = set()
        self.errors = 0

    async def set_slider(self, label: str, value: float) -> float:
        """Seconds until the server has sent its whole answer."""
        request = BackMsg()
        state = request.rerun_script.widget_states.widgets.add(id=self.ids[label])
        state.double_array_value.data.append(value)
        return await self.rerun(request)

    async def rerun(self, request: BackMsg) -> float:
        request.rerun_script.query_string = self.query
        request.rerun_script.cached_message_hashes.extend(self.cached)
        start = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            self._read(message)
            if message.WhichOneof("type") == "script_finished":
                self.errors += message.script_finished != ForwardMsg.FINISHED_SUCCESSFULLY
                return time.perf_counter() - start

    def _read(self, message: ForwardMsg) -> None:
        if message.metadata.cacheable:
            self.cached.add(message.hash)
        if message.WhichOneof("type") == "page_info_changed":
            self.query = message.page_info_changed.query_string
        element = message.delta.new_element
        kind = element.WhichOneof("type")
        self.errors += kind in ("exception", "alert")
        if kind == "slider":
            self.ids[element.slider.label] = element.slider.id
        if kind == "bidi_component":
            self.ids[element.bidi_component.component_name] = element.bidi_component.id


@asynccontextmanager
async def visit(server: str, query: str) -> AsyncIterator[Visitor]:
    address = server.replace("http", "ws", 1) + "/_stcore/stream"
    patient = {"max_size": None, "ping_interval": None, "open_timeout": 300}
    async with connect(address, proxy=None, **patient) as socket:
        visitor = Visitor(socket, query)
        await visitor.rerun(BackMsg())
        if "plotly" in visitor.ids:
            receipt = BackMsg()
            receipt.rerun_script.widget_states.widgets.add(
                id=visitor.ids["plotly"], json_value=json.dumps({"arrived": True})
            )
            await visitor.rerun(receipt)
        yield visitor

"""A scene as the bytes that `js/unpack.js` reads.

They are one zlib stream of: the header's length (uint32), the header (JSON), then every array
the header refers to, each starting on a multiple of eight bytes.
"""

from __future__ import annotations

import hashlib
import json
import zlib
from typing import Any

import numpy as np

from boostviz.figures.chart import Chart, Scene, Steps, Sum, Switch, Track, Trail
from boostviz.figures.theme import INK

ALIGNMENT = 8
# JavaScript has no plain typed array for these.
STAND_INS = {"bool": np.uint8, "int64": np.int32, "uint64": np.uint32, "float16": np.float32}


def pack(scene: Scene) -> bytes:
    arrays: list[np.ndarray] = []
    offsets: dict[bytes, int] = {}
    size = 0

    def describe(value: Any) -> Any:
        nonlocal size
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, np.ndarray):
            if value.dtype.kind not in "biuf" or value.ndim != 1:
                return value.tolist()
            array = np.ascontiguousarray(value, dtype=STAND_INS.get(value.dtype.name))
            # Charts share some large arrays, which travel once.
            offset = offsets.setdefault(hashlib.sha256(array.data).digest(), size)
            if offset == size:
                arrays.append(array)
                size += array.nbytes + -array.nbytes % ALIGNMENT
            return {"kind": "array", "type": array.dtype.name, "at": offset, "length": len(array)}
        if isinstance(value, Track | Steps | Switch | Trail | Chart | Sum | Scene):
            return {"kind": type(value).__name__.lower(), **vars(value)}
        raise TypeError(f"A scene cannot hold a {type(value).__name__}.")

    header = json.dumps(
        {"scene": scene, "ink": INK}, default=describe, allow_nan=False, separators=(",", ":")
    ).encode()
    header += b" " * (-(4 + len(header)) % ALIGNMENT)
    stream = zlib.compressobj(level=1)
    parts = [stream.compress(len(header).to_bytes(4, "little") + header)]
    for array in arrays:
        parts += [stream.compress(array.data), stream.compress(bytes(-array.nbytes % ALIGNMENT))]
    return b"".join([*parts, stream.flush()])

"""Weka's ARFF files -> a grid of cells.

scipy reads the header. The rows are split as delimited text, because scipy refuses values
outside ASCII, and quotation marks that the first row lacks.
"""

from __future__ import annotations

import csv
import io
import re

import numpy as np

from boostviz.data.cells import Grid, Layout, Schema
from boostviz.data.delimited import split_cells
from boostviz.data.errors import DataError
from boostviz.text import data as messages
from boostviz.text.formats import clipped

_START = re.compile(r"(?:\s*+%.*+)*+\s*@relation\s", re.I)
_DATA = re.compile(r"(?im)^[ \t]*@data\b.*\n?")
_COMMENT = re.compile(r"(?m)^[ \t]*(%.*)?(\n|\Z)")
# Lines of the header that scipy would refuse or misread, and what it takes in their place.
_REWRITES = (
    (r"(?m)^[ \t]+|[ \t]+(?=[,}]|$)", ""),
    (r'(?im)^(@attribute\s+)"(.*?)"', r"\1'\2'"),
    (r"(?im)^(@attribute\s+\S+?)\{", r"\1 {"),
    (r"""(?im)^(@attribute.*\s)(string|date(\s+["'y].*)?)$""", r"\1numeric"),
)


def is_arff(text: str) -> bool:
    return bool(_START.match(text))


def read_arff(text: str, encoding: str | None) -> Grid:
    header, _, body = _DATA.sub("\0", text, count=1).partition("\0")
    schema, body = _schema(header), _COMMENT.sub("", body)
    if re.search(r"(?m)^[ \t]*\{", body):
        raise DataError(messages.UNSUPPORTED_ARFF())
    layout, width = Layout("arff", encoding), len(schema.names)
    if not body:
        return Grid([], layout, schema=schema)
    quote = re.search(r"""(?m)(?:^|[,\t]) *(["'])""", body)
    grid = split_cells(
        body,
        layout,
        delimiter="," if "," in body.partition("\n")[0] else "\t",
        quotechar=quote[1] if quote else "'",
        escapechar="\\",
        skipinitialspace=True,
    )
    filled = np.array([cells.filled for cells in grid.columns])
    uneven = filled[width:].any(axis=0) | (len(filled) <= width)
    uneven |= ~filled[:width][-1] if grid.lengths is None else grid.lengths < width
    if uneven.any():
        raise DataError(messages.ARFF_ROW(row=uneven.argmax() + 1, width=width))
    return Grid(grid.columns[:width], layout, schema=schema)


def _schema(header: str) -> Schema:
    from scipy.io.arff import ArffError, loadarff

    for pattern, replacement in _REWRITES:
        header = re.sub(pattern, replacement, header)
    try:
        meta = loadarff(io.StringIO(header + "\n@data\n"))[1]
    except (
        ArffError,
        ValueError,
        LookupError,
        StopIteration,
        NotImplementedError,
        csv.Error,
    ) as error:
        raise DataError(messages.DAMAGED_ARFF(cause=clipped(str(error), 100))) from error
    if "relational" in meta.types() or not meta.names():
        raise DataError(messages.UNSUPPORTED_ARFF())
    nominal = {at: "category" for at, kind in enumerate(meta.types()) if kind == "nominal"}
    return Schema([name.strip("'") for name in meta.names()], nominal)

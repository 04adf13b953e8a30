"""Parquet files -> columns of cells."""

from __future__ import annotations

import pyarrow as pa
import pyarrow.parquet as pq

from boostviz.data import limits
from boostviz.data.grid import Cells, typed_numbers


def read_parquet(content: bytes) -> tuple[list[str], list[Cells]]:
    file = pq.ParquetFile(pa.BufferReader(content))
    limits.check_shape(file.metadata.num_rows, file.metadata.num_columns)
    table = file.read()
    return table.column_names, [Cells.of(typed_numbers(c.cast(pa.string()))) for c in table.columns]

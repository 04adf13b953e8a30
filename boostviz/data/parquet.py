"""Parquet files -> a grid of cells."""

from __future__ import annotations

import pyarrow as pa
import pyarrow.parquet as pq

from boostviz.data import limits
from boostviz.data.cells import Cells, Grid, Layout, Schema, typed_numbers
from boostviz.data.errors import DataError, Note
from boostviz.text import data as messages
from boostviz.text.formats import quoted


def read_parquet(content: bytes) -> Grid:
    try:
        return _read(pq.ParquetFile(pa.BufferReader(content)))
    except (DataError, MemoryError):
        raise
    except (pa.ArrowException, OSError, ValueError) as error:
        raise DataError(messages.DAMAGED_PARQUET()) from error


def _read(file: pq.ParquetFile) -> Grid:
    groups = [file.metadata.row_group(at) for at in range(file.num_row_groups)]
    rows = sum(group.num_rows for group in groups)
    limits.check_shape(rows, file.metadata.num_columns, margin=0)
    chunks = [group.column(at) for group in groups for at in range(group.num_columns)]
    limits.check_unpacked(sum(chunk.total_uncompressed_size for chunk in chunks))
    # Text that repeats is stored once, so batches are sized for the worst a chunk could hold.
    longest: dict[str, int] = {}
    for chunk in chunks:
        size = chunk.total_uncompressed_size if "BYTE_ARRAY" in chunk.physical_type else 0
        longest[chunk.path_in_schema] = max(size, longest.get(chunk.path_in_schema, 1))
    schema = file.schema_arrow
    flat = [field.name for field in schema if _is_flat(field.type)]
    # pandas writes its index last, where it would be taken for the label.
    index = (schema.pandas_metadata or {}).get("index_columns", [])
    names, grid, unpacked = [], [], 0
    for name in sorted(dict.fromkeys(flat), key=lambda name: name not in index) if rows else ():
        batches = []
        size = min(rows, max(1, limits.MAX_UNPACKED_BYTES // 2 // longest.get(name, 1)))
        for batch in file.iter_batches(size, columns=[name], use_threads=False):
            batches.append(batch := _plain(batch))
            limits.check_unpacked(unpacked := unpacked + batch.nbytes)
        for column in pa.Table.from_batches(batches).columns:
            names.append(name)
            grid.append(_cells(column.combine_chunks()))
    notes = []
    if others := [name for name in schema.names if name not in flat]:
        sentence = messages.LEFT_OUT(name=quoted(others), reason=messages.IS_NESTED())
        notes.append(Note(sentence, "left_out", columns=others))
    return Grid(grid, Layout("parquet"), tuple(notes), Schema(names))


def _is_flat(kind: pa.DataType) -> bool:
    """Whether its values can be written as text."""
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    names = ("string", "large_string", "string_view", "decimal", "null", "primitive")
    return any(getattr(pa.types, f"is_{name}")(kind) for name in names)


def _plain(batch: pa.RecordBatch) -> pa.RecordBatch:
    """Without dictionaries, so that its size is the size of its text."""
    fields = [(f.name, getattr(f.type, "value_type", f.type)) for f in batch.schema]
    return batch.cast(pa.schema(fields))


def _cells(column: pa.Array) -> Cells:
    if pa.types.is_decimal(column.type):
        return Cells.of(typed_numbers(column.cast(pa.string())))
    if not pa.types.is_floating(column.type):
        return Cells.of(column.cast(pa.string()))
    # Spelling a number out is slow, so each distinct one is spelled once.
    distinct = column.dictionary_encode(null_encoding="encode")
    spelled = Cells.of(typed_numbers(distinct.dictionary.cast(pa.string())))
    return Cells(spelled.values, spelled.codes[distinct.indices.to_numpy()])

"""Tables for download."""

from __future__ import annotations

import re
from typing import Any

import pandas as pd
import pyarrow as pa

from boostviz.data.cells import FORMULA_START, matches
from boostviz.data.dataset import Dataset, unique_names
from boostviz.text import data as messages

_FORMULA = re.compile("".join(FORMULA_START))
# A signed amount or a lone dash, which no spreadsheet can run.
_NUMBER = re.compile(r"[-+][$€£¥]?[0-9][0-9.,:]*([eE][-+]?[0-9]+)? ?[%€]?|-?[.,][0-9]+|-")


def column_names(data: Dataset) -> list[str]:
    """The features' names, and last one for the label."""
    label = messages.CLASS() if data.classes else messages.TARGET()
    return unique_names([*data.feature_names, label])


def row_frame(data: Dataset, test: bool) -> pd.DataFrame:
    """The training or test rows' features and labels, indexed by their numbers."""
    *features, label = column_names(data)
    frame = pd.DataFrame(
        data.X_test if test else data.X,
        data.test_row_numbers if test else data.row_numbers,
        features,
    )
    frame[label] = data.y_test if test else data.y
    return frame


def to_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs. The index is written if it has a name.

    Text that a spreadsheet could run gets an apostrophe in front, which `load_file` removes.
    `attrs["headings"]` gives the names to write for any columns that had to be renamed.
    """
    safe = frame.reset_index(drop=not any(frame.index.names), allow_duplicates=True)
    for at, dtype in enumerate(safe.dtypes):
        if isinstance(dtype, pd.StringDtype) and dtype.storage == "pyarrow":
            distinct = pa.array(safe.iloc[:, at].dropna().unique())
            if not matches(distinct, _FORMULA.pattern).any():
                continue
        if not pd.api.types.is_numeric_dtype(dtype):
            safe.isetitem(at, safe.iloc[:, at].map(_as_text, na_action="ignore"))
    headings = frame.attrs.get("headings", {})
    safe.columns = pd.Index([_as_text(headings.get(name, name)) for name in safe.columns])
    return safe.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig", errors="replace")


def _as_text(value: Any) -> str:
    text = str(value)
    if isinstance(value, float) or _NUMBER.fullmatch(text):
        return text
    return _FORMULA.sub(r"\1'\2", text)

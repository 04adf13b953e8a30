"""What every source of data, built in, uploaded or drawn, hands to the rest of boostviz."""

from __future__ import annotations

import hashlib
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from boostviz.data.errors import DataError, Note

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["DataError", "Dataset", "unique_names"]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Training and test rows, ready for `fit`. Without a test split the test arrays are empty.

    In regression `classes` is empty, `y` holds numbers, and every code is 0.
    """

    X: np.ndarray  # (rows, features) float64, NaN where a cell is missing
    y: np.ndarray  # (rows,) the source's own class names
    X_test: np.ndarray
    y_test: np.ndarray
    feature_names: tuple[str, ...]
    classes: tuple[Any, ...]  # every label in y or y_test; of two, the second is the positive one
    notes: tuple[Note, ...] = ()
    # 0/1 features that stand for a category: feature name -> (column, category).
    categories: dict[str, tuple[str, str]] | None = None
    # Training rows as the source had them, in X's order, indexed by the source's row number.
    table: pd.DataFrame | None = None
    flipped: np.ndarray | None = None  # (rows,) true where a generator flipped the label
    reading: Any = None  # the reader's `Reading`, for data that came from a file
    test_table: pd.DataFrame | None = None  # like `table`, in X_test's order

    @cached_property
    def class_names(self) -> tuple[str, ...]:
        return tuple(str(name) for name in self.classes)

    @cached_property
    def codes(self) -> np.ndarray:
        """Each training row's position in `classes`."""
        return self._encode(self.y)

    @cached_property
    def test_codes(self) -> np.ndarray:
        return self._encode(self.y_test)

    @property
    def targets(self) -> np.ndarray:
        """What a model is fitted to: `codes`, or in regression `y` itself."""
        return self.codes if self.classes else self.y

    @property
    def test_targets(self) -> np.ndarray:
        return self.test_codes if self.classes else self.y_test

    @property
    def row_numbers(self) -> np.ndarray:
        """What each training row is called, from 1: its place in the file, if there is one."""
        return np.arange(len(self.X)) + 1 if self.table is None else self.table.index.to_numpy()

    @property
    def test_row_numbers(self) -> np.ndarray:
        """The same for test rows. Without a file they are numbered after the training rows."""
        if self.test_table is None:
            return np.arange(len(self.X_test)) + self.row_numbers.max(initial=0) + 1
        return self.test_table.index.to_numpy()

    @cached_property
    def digest(self) -> str:
        """A cache key that reads every cell and name."""
        digest = hashlib.sha256(repr((self.feature_names, self.classes, self.X.shape)).encode())
        for array in (self.X, self.targets, self.X_test, self.test_targets):
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()

    @property
    def nbytes(self) -> int:
        return self.X.nbytes + self.X_test.nbytes + self.y.nbytes + self.y_test.nbytes

    def _encode(self, labels: np.ndarray) -> np.ndarray:
        codes = np.zeros(len(labels), dtype=np.intp)
        for code, name in enumerate(self.classes):
            codes[labels == name] = code
        return codes


def unique_names(names: list[str]) -> list[str]:
    """Unnamed columns are named by position, and a repeated name gets a number."""
    names = [" ".join(name.split()) or f"column {at + 1}" for at, name in enumerate(names)]
    taken, seen = set(names), Counter[str]()
    for at, name in enumerate(names):
        seen[name] += 1
        if seen[name] > 1:
            while (fresh := f"{name} ({seen[name]})") in taken:
                seen[name] += 1
            names[at] = fresh
            taken.add(fresh)
    return names

"""Stratified splits of the rows."""

from __future__ import annotations

import numpy as np

from boostviz.data.errors import Question
from boostviz.text import data as messages


def stratified_split(codes: np.ndarray, share: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Training and test rows in file order. Every class keeps a training row."""
    if not 0 <= share < 1:
        raise Question(messages.BAD_TEST_SHARE(), "test_share")
    counts = np.bincount(codes)
    exact = counts * share
    taken = np.floor(exact).astype(int)
    # Rows left over by rounding go to the classes that lost most by it.
    spare = [
        code for code in np.argsort(taken - exact, kind="stable") if counts[code] - taken[code] > 1
    ]
    taken[spare[: round(exact.sum()) - taken.sum()]] += 1
    order = np.random.default_rng(seed).permutation(len(codes))
    shuffled, test = codes[order], np.zeros(len(codes), dtype=bool)
    for code, count in enumerate(taken):
        test[order[shuffled == code][:count]] = True
    return np.flatnonzero(~test), np.flatnonzero(test)

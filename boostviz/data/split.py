"""Stratified splits of the rows: into training and test rows, and into folds."""

from __future__ import annotations

import numpy as np

from boostviz.data.errors import DataError, Question
from boostviz.text import data as messages

FOLDS = 5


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


def shuffled_split(
    codes: np.ndarray, classes: int, share: float, seed: int, stratify: bool = True
) -> list[np.ndarray]:
    """scikit-learn's split, so that built-in datasets give the figures of published examples."""
    from sklearn.model_selection import train_test_split

    held = min(max(round(len(codes) * share), classes), len(codes) - classes)
    strata = codes if stratify else None
    return train_test_split(
        np.arange(len(codes)), test_size=held, random_state=seed, stratify=strata
    )


def assign_folds(codes: np.ndarray) -> np.ndarray:
    """Each row's fold. Rows are dealt out class by class, so even a tiny class is spread."""
    if not codes.any():  # regression
        if len(codes) < FOLDS:
            raise DataError(messages.TOO_FEW_ROWS_TO_FOLD(folds=FOLDS))
    elif np.count_nonzero(np.bincount(codes) >= 2) < 2:
        raise DataError(messages.TOO_FEW_TO_FOLD())
    shuffled = np.random.default_rng(0).permutation(len(codes))
    folds = np.empty(len(codes), dtype=int)
    folds[shuffled[np.argsort(codes[shuffled], kind="stable")]] = np.arange(len(codes)) % FOLDS
    return folds

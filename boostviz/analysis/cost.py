"""How long work will take, in seconds, before it starts.

The constants were fitted to timings of 127 random runs, from 100 to 80,000 rows and up to 40
classes and depth 6. Nine estimates in ten were within a factor of two. Those for
scikit-learn's models were checked on a few datasets of 125 to 24,000 rows.
"""

from __future__ import annotations

import math
from typing import Literal, NamedTuple

import numpy as np

from boostviz.data.dataset import Dataset
from boostviz.settings import ModelSettings

Sampling = Literal["none", "rows", "both"]  # what a tree draws at random: rows, or features too
SAMPLED_ROWS = 1000


def fit_seconds(settings: ModelSettings, data: Dataset) -> float:
    """To fit one ensemble to the training rows."""
    rows, classes = len(data.X), len(data.classes)
    # The search skips the zeros of one-hot features, so a column counts about once.
    categories = data.categories or {}
    columns = len({categories.get(name, (name,))[0] for name in data.feature_names})
    boosters, own_classes = (classes, 2) if settings.one_vs_rest(classes) else (1, classes)
    per_split = 2.5e-5 + rows * (8e-9 + 1e-9 * columns)
    if own_classes > 2 or settings.leaf_alphas or settings.criterion == "gini":
        per_split += 3.5e-5 + 8e-8 * own_classes * columns * rows**0.4
    splits = settings.rounds * boosters * (2**settings.depth - 1) ** 0.85
    return 1.5e-3 + 4.5e-8 * data.X.size + splits * per_split


def scoring_seconds(settings: ModelSettings, data: Dataset) -> float:
    """To score and draw every row after every round."""
    rows, classes = len(data.X) + len(data.X_test), len(data.classes)
    leaves = (classes if settings.one_vs_rest(classes) else 1) * 2**settings.depth
    curves = 1 if classes <= 2 else classes
    return 0.02 + settings.rounds * (leaves * (1.2e-5 + 5e-10 * rows) + 3.8e-8 * rows * curves)


def run_seconds(settings: ModelSettings, data: Dataset) -> float:
    return fit_seconds(settings, data) + scoring_seconds(settings, data)


def prediction_seconds(settings: ModelSettings, rows: int, classes: int) -> float:
    """To predict that many rows after every round."""
    trees = classes if settings.one_vs_rest(classes) else 1
    splits = (2**settings.depth - 1) ** 0.85
    return settings.rounds * (1e-5 + trees * (splits * (8e-6 + 1e-9 * rows) + 4e-9 * rows))


class Table(NamedTuple):
    """What the time of a scikit-learn tree depends on."""

    rows: int
    features: int
    outputs: int  # one for two classes, otherwise one a class
    bits: float  # log₂ of each feature's distinct values, summed: a one-hot feature sorts quickly

    @classmethod
    def of(cls, X: np.ndarray, codes: np.ndarray) -> Table:
        step, classes = math.ceil(len(X) / SAMPLED_ROWS), int(codes.max()) + 1
        sample = np.sort(X[::step], axis=0)
        distinct = 1 + (sample[1:] > sample[:-1]).sum(axis=0)
        distinct[distinct > len(sample) / 2] *= step
        bits = float(np.log2(distinct.clip(2)).sum())
        return cls(len(X), X.shape[1], classes if classes > 2 else 1, bits)

    def levels(self, depth: int | None) -> float:
        return min(depth or math.inf, math.log2(self.rows))


def sklearn_tree_seconds(table: Table, depth: int | None, sampling: Sampling) -> float:
    """To fit one scikit-learn tree. A depth of None is until the leaves are pure."""
    rows = table.rows * (1 if sampling == "none" else 1 - 1 / math.e)
    tried = math.isqrt(table.features) / table.features if sampling == "both" else 1
    return 7e-4 + 1e-7 * table.rows + 5e-9 * rows * table.bits * tried * table.levels(depth)


def logistic_seconds(table: Table) -> float:
    """To impute, scale and fit a logistic regression."""
    return 0.01 + table.rows * (
        table.features * 1e-7 + table.outputs * (2e-6 + 4e-8 * table.features)
    )


def histogram_round_seconds(table: Table) -> float:
    """To fit one round of HistGradientBoostingClassifier, whose leaves hold at least 20 rows."""
    leaves = min(max(table.rows / 25, 1), 31)
    per_leaf = 4e-5 + 2e-6 * table.features
    return 3e-4 + table.outputs * (leaves * per_leaf + table.rows * (5e-8 + 3e-9 * table.features))


def sklearn_scoring_seconds(table: Table, test_rows: int, rounds: int, depth: int) -> float:
    """To score every row after every round of one tree, and to draw the regions."""
    rows, levels = table.rows + test_rows, table.levels(depth)
    cuts = min(rounds * 2**levels / table.features, table.rows)
    cells = min(cuts**2, 57_600, max(1.5e7 / (rounds * table.outputs), 1600))
    per_tree = 1.5e-4 + (rows + cells / 3) * (2e-8 + 3e-9 * levels)
    return 0.005 + rounds * (per_tree + 3.8e-8 * rows * table.outputs)

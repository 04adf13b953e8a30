"""Train again without some rows, and compare the two models on the same test rows."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy.special import bdtr
from sklearn.base import clone

from boostviz.analysis.staged import Progress, Record, keep_record, no_progress, share_of
from boostviz.core import AdaBoost
from boostviz.data.dataset import DataError, Dataset

SIGNIFICANT = 0.05


@dataclass(frozen=True)
class Side:
    """One model on the test rows."""

    record: Record
    rounds: int
    frame: int  # the one that the finished model stands at

    @property
    def wrong(self) -> int:
        return int(self.record.wrong[self.frame])


@dataclass(frozen=True)
class Comparison:
    before: Side
    after: Side
    fixed: int  # test rows that only the second model gets right
    broken: int  # test rows that only the first one does
    lost_classes: list[int]  # those with no training row left

    @property
    def p_value(self) -> float:
        """McNemar's exact test: how often a fair coin would split the changed rows so unevenly."""
        changed = self.fixed + self.broken
        return min(2 * float(bdtr(min(self.fixed, self.broken), changed, 0.5)), 1.0)


def without_rows(
    model: AdaBoost, data: Dataset, rows: np.ndarray, progress: Progress = no_progress
) -> AdaBoost:
    """The same settings, fitted without `rows`. It knows the same classes as `model`."""
    kept = np.ones(len(data.X))
    kept[rows] = 0
    if len(np.unique(data.codes[kept > 0])) < 2:
        raise DataError("Without these rows only one class is left. Drop fewer.")
    try:
        return clone(model).fit(data.X, data.codes, kept, progress)
    except ValueError as error:  # early stopping may be left with nothing to validate on
        raise DataError(f"Too few rows are left to train on. Drop fewer. {error}") from error


def compare_without(
    model: AdaBoost, data: Dataset, rows: np.ndarray, progress: Progress = no_progress
) -> Comparison:
    models = model, without_rows(model, data, rows, share_of(progress, 0, 3))
    before, after = (_side(m, data, share_of(progress, i, 3)) for i, m in enumerate(models, 1))
    was_right, is_right = (m.predict(data.X_test) == data.test_codes for m in models)
    lost = np.setdiff1d(data.codes, np.delete(data.codes, rows)).tolist()
    fixed, broken = int((is_right & ~was_right).sum()), int((was_right & ~is_right).sum())
    return Comparison(before, after, fixed, broken, lost)


def _side(model: AdaBoost, data: Dataset, progress: Progress) -> Side:
    record = keep_record(model, data.X_test, data.test_codes, np.arange(0), progress)
    return Side(record, model.n_rounds_, max(model.best_round_ - 1, 0))

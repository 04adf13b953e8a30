"""Train again without some rows, and compare the two models on the same test rows."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import zip_longest

import numpy as np
from scipy.special import bdtr
from sklearn.base import clone

from boostviz.analysis.metrics import StagedMetrics, staged_metrics
from boostviz.core.estimator import AdaBoost
from boostviz.core.inputs import class_weighted
from boostviz.core.stopping import ErrorCurve
from boostviz.data.dataset import DataError, Dataset
from boostviz.progress import Progress, no_progress, share_of

SIGNIFICANT = 0.05
# Random rows give the single best or worst of 40 results at most 2 times in 40: SIGNIFICANT.
RANDOM_REFITS = 39


@dataclass(frozen=True)
class Side:
    """One model on the test rows."""

    record: StagedMetrics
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
    validation_rows: int  # those of the rows that were never trained on
    random_wrong: tuple[int, ...] = ()  # test rows wrong in each refit without random rows

    @property
    def p_value(self) -> float:
        """McNemar's exact test: how often a fair coin would split the changed rows so unevenly."""
        changed = self.fixed + self.broken
        return min(2 * float(bdtr(min(self.fixed, self.broken), changed, 0.5)), 1.0)

    @property
    def matched(self) -> bool:
        """Whether dropping random rows moved the test error as far, in the same direction."""
        change = self.after.wrong - self.before.wrong
        return any((wrong - self.after.wrong) * change >= 0 for wrong in self.random_wrong)

    @property
    def significant(self) -> bool:
        """Whether neither the choice of test rows nor refitting explains the change."""
        tried = len(self.random_wrong) == RANDOM_REFITS
        return self.p_value < SIGNIFICANT and tried and not self.matched


def without_rows(
    model: AdaBoost, data: Dataset, rows: np.ndarray, progress: Progress = no_progress
) -> AdaBoost:
    """The same settings, classes and validation rows as `model`, fitted without `rows`."""
    kept = ~model.validation_rows_
    kept[rows] = False
    if not model.early_stopping:
        return clone(model).fit(data.X, data.codes, kept, progress)
    # A fit would draw its own validation rows, so the round is chosen here instead.
    refit = clone(model).set_params(early_stopping=False)
    rounds = model.n_rounds_ + model.patience
    while True:
        refit.set_params(n_estimators=min(rounds, model.n_estimators))
        refit.fit(data.X, data.codes, kept, progress)
        refit.best_round_ = _best_round(refit, data, model.validation_rows_)
        patience_spent = refit.n_rounds_ - refit.best_round_ >= model.patience
        if patience_spent or refit.n_rounds_ < rounds:
            return refit
        rounds *= 2


def compare_without(
    model: AdaBoost,
    data: Dataset,
    rows: np.ndarray,
    progress: Progress = no_progress,
    random_refits: bool = True,
) -> Comparison:
    """A change that passes McNemar's test is set against refits without as many random rows.

    Those refits end at the first that does as much, since no later one could alter the verdict.
    """
    trained = np.flatnonzero(~model.validation_rows_)
    left = np.setdiff1d(trained, rows)
    if len(np.unique(data.codes[left])) < 2:
        raise DataError("Without these rows only one class is left. Drop fewer.")
    stages = 3 + RANDOM_REFITS * random_refits
    models = model, without_rows(model, data, rows, share_of(progress, 0, stages))
    before, after = (
        _side(m, model.early_stopping, data, share_of(progress, i, stages))
        for i, m in enumerate(models, 1)
    )
    was_right, is_right = (m.predict(data.X_test) == data.test_codes for m in models)
    lost = np.setdiff1d(data.codes, data.codes[left]).tolist()
    fixed, broken = int((is_right & ~was_right).sum()), int((was_right & ~is_right).sum())
    held = int(model.validation_rows_[rows].sum())
    found = Comparison(before, after, fixed, broken, lost, held)

    rng = np.random.default_rng(0)
    for stage in range(3, stages):
        if found.p_value >= SIGNIFICANT or found.matched:
            break
        random_rows = rng.choice(trained, len(trained) - len(left), replace=False)
        refit = without_rows(model, data, random_rows, share_of(progress, stage, stages))
        wrong = int((refit.predict(data.X_test) != data.test_codes).sum())
        found = replace(found, random_wrong=(*found.random_wrong, wrong))
    return found


def _best_round(model: AdaBoost, data: Dataset, held: np.ndarray) -> int:
    """The round that early stopping chooses on the `held` rows."""
    weights = class_weighted(held.astype(float), data.codes, model.classes_, model.class_weight)
    curve = ErrorCurve(data.X[held], data.codes[held], weights[held], len(model.classes_))
    for rounds in zip_longest(*(history.rounds for history in model.histories_)):
        curve.add(rounds)
        if len(curve.errors) - curve.best_round >= model.patience:
            break
    return curve.best_round


def _side(model: AdaBoost, early_stopping: bool, data: Dataset, progress: Progress) -> Side:
    record = staged_metrics(model, data.X_test, data.test_codes, np.arange(0), progress)
    rounds = model.n_rounds_
    if early_stopping:
        rounds = min(rounds, model.best_round_ + model.patience)
    return Side(record, rounds, max(model.best_round_ - 1, 0))

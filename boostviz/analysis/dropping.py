"""Train again without some rows, and compare the two models on the same test rows."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import bdtr
from sklearn.base import BaseEstimator, clone

from boostviz.analysis.metrics import StagedMetrics, staged_metrics
from boostviz.core import Ensemble
from boostviz.data.dataset import DataError, Dataset
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text import diagnose as text

SIGNIFICANT = 0.05
# Random rows give the single best or worst of 40 results at most 2 times in 40: SIGNIFICANT.
RANDOM_REFITS = 39


@dataclass(frozen=True)
class Side:
    """One model on the test rows."""

    metrics: StagedMetrics
    frame: int  # the one that the finished model stands at

    @property
    def wrong(self) -> int:
        return int(self.metrics.wrong[self.frame])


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
    def undecided(self) -> bool:
        """Whether another refit without random rows could still alter the verdict."""
        to_come = len(self.random_wrong) < RANDOM_REFITS
        return self.p_value < SIGNIFICANT and to_come and not self.matched

    @property
    def significant(self) -> bool:
        """Whether neither the choice of test rows nor refitting explains the change."""
        return self.p_value < SIGNIFICANT and not self.undecided and not self.matched


@dataclass(frozen=True, eq=False)
class Dropping:
    """An ensemble, the estimator that fits it, and the training `rows` to leave out."""

    ensemble: Ensemble
    estimator: BaseEstimator
    data: Dataset
    rows: np.ndarray

    def refit(self, rows: np.ndarray, progress: Progress = no_progress) -> Ensemble:
        """With the same classes and validation rows. Those among `rows` stay in place."""
        held = self.ensemble.validation_rows
        kept = held | ~np.isin(np.arange(len(held)), rows)
        estimator = clone(self.estimator)
        estimator.fit(self.data.X, self.data.codes, kept, progress, validation_rows=held)
        return estimator.ensemble_

    def compare(self, progress: Progress = no_progress) -> Comparison:
        """One refit, without the rows."""
        data, held = self.data, self.ensemble.validation_rows
        left = data.codes[np.setdiff1d(np.flatnonzero(~held), self.rows)]
        if len(np.unique(left)) < 2:
            raise DataError(text.ONE_CLASS_LEFT())
        models = self.ensemble, self.refit(self.rows, share_of(progress, 0, 3))
        before, after = (_side(m, data, share_of(progress, i, 3)) for i, m in enumerate(models, 1))
        was_right, is_right = (m.predict(data.X_test) == data.test_codes for m in models)
        fixed, broken = int((is_right & ~was_right).sum()), int((was_right & ~is_right).sum())
        lost = np.setdiff1d(data.codes, left).tolist()
        return Comparison(before, after, fixed, broken, lost, int(held[self.rows].sum()))

    def against_random(self, found: Comparison, progress: Progress = no_progress) -> Comparison:
        """Refits without as many random rows, for as long as the comparison is undecided."""
        data, trained = self.data, np.flatnonzero(~self.ensemble.validation_rows)
        rng, count = np.random.default_rng(0), len(np.intersect1d(trained, self.rows))
        while found.undecided:
            stage = share_of(progress, len(found.random_wrong), RANDOM_REFITS)
            refit = self.refit(rng.choice(trained, count, replace=False), stage)
            wrong = int((refit.predict(data.X_test) != data.test_codes).sum())
            found = replace(found, random_wrong=(*found.random_wrong, wrong))
        return found


def compare_without(
    model: BaseEstimator, data: Dataset, rows: np.ndarray, progress: Progress = no_progress
) -> Comparison:
    """The whole comparison, for a model that was fitted to `data.codes`."""
    dropping = Dropping(model.ensemble_, model, data, rows)
    found = dropping.compare(share_of(progress, 0, 2))
    return dropping.against_random(found, share_of(progress, 1, 2))


def _side(ensemble: Ensemble, data: Dataset, progress: Progress) -> Side:
    metrics = staged_metrics(ensemble, data.X_test, data.test_codes, np.arange(0), progress)
    return Side(metrics, max(ensemble.best_round - 1, 0))

"""Cross-validated error for every learning rate and number of rounds."""

from __future__ import annotations

import math
from bisect import bisect
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.base import clone, is_regressor
from sklearn.utils.class_weight import compute_sample_weight

from boostviz.analysis.cost import fit_seconds, prediction_seconds
from boostviz.analysis.residuals import staged_errors
from boostviz.core.criteria import TIE
from boostviz.data.dataset import Dataset
from boostviz.data.split import FOLDS, assign_folds
from boostviz.progress import Progress, no_progress, share_of
from boostviz.settings import ModelSettings

RATES = (0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 1.5, 2.0)
ROWS_PER_LEAF = 3


@dataclass(frozen=True, eq=False)
class Tuning:
    rates: tuple[float, ...]
    errors: np.ndarray  # (rates, folds, rounds) on each fold's held-out rows
    balanced: bool  # whether each class counts equally in those errors
    regression: bool = False  # whether they are root mean square errors, not shares of the rows

    @property
    def mean(self) -> np.ndarray:
        return self.errors.mean(axis=1)

    @property
    def spread(self) -> np.ndarray:
        """The standard deviation between folds."""
        return self.errors.std(axis=1)

    @property
    def best(self) -> tuple[int, int]:
        """The place of the least mean error. Ties go to fewer rounds, then the lower rate."""
        tie = TIE * self.mean.min() if self.regression else TIE
        frame, rate = np.argwhere(self.mean.min() + tie >= self.mean.T)[0].tolist()
        return rate, frame

    @property
    def best_settings(self) -> tuple[float, int]:
        """The best learning rate and number of rounds."""
        rate, frame = self.best
        return self.rates[rate], frame + 1

    def reaches(self, rounds: int) -> bool:
        """Whether a model of that many rounds was tried. If not, it may beat the best."""
        return rounds <= self.errors.shape[2]


def cross_validate(
    template: Any,
    data: Dataset,
    prepare: Callable[[Dataset], Dataset] = lambda fold: fold,
    progress: Progress = no_progress,
    rates: tuple[float, ...] = RATES,
) -> Tuning:
    """One fit of the estimator per rate and fold, on the training rows, read after every round.

    `prepare` reduces the features anew in each fold, so the held-out rows do not shape them.
    """
    folds, regression = assign_folds(data.codes), is_regressor(template)
    held_out = _held_out_rms if regression else _held_out_errors
    count = int(folds.max()) + 1
    errors = np.empty((len(rates), count, template.n_estimators))
    for k in range(count):
        held = folds == k
        X, y = data.X[~held], data.y[~held]
        split = replace(data, X=X, y=y, X_test=data.X[held], y_test=data.y[held])
        fold = prepare(replace(split, table=None, flipped=None))
        for i, rate in enumerate(rates):
            model = clone(template).set_params(learning_rate=rate, early_stopping=False)
            stage = share_of(progress, k * len(rates) + i, count * len(rates))
            model.fit(fold.X, fold.targets, progress=share_of(stage, 0, 2))
            errors[i, k] = held_out(model, fold, share_of(stage, 1, 2))
    return Tuning(rates, errors, not regression and template.class_weight == "balanced", regression)


def _held_out_rms(model: Any, fold: Dataset, progress: Progress) -> np.ndarray:
    return staged_errors(model.ensemble_, fold.X_test, fold.y_test, np.arange(0), progress).rms


def _held_out_errors(model: Any, fold: Dataset, progress: Progress) -> np.ndarray:
    """A run that ends early keeps its last error for the rounds it did not need."""
    weights = compute_sample_weight(model.class_weight, fold.test_codes)
    ensemble, errors = model.ensemble_, np.empty(model.n_estimators + 1)
    for t, scores in enumerate(ensemble.running_scores(fold.X_test)):
        errors[t:] = (model.classes_[ensemble.decide(scores)] != fold.test_codes) @ weights
        progress(t, model.n_estimators)
    return errors[1:] / weights.sum()


def tuning_seconds(settings: ModelSettings, data: Dataset) -> float:
    """If every fit runs all its rounds. One that finds a perfect learner ends sooner."""
    held = len(data.X) // FOLDS
    # A tree on few rows runs out of rows to split before it reaches its depth.
    deepest = max(round(math.log2((len(data.X) - held) / ROWS_PER_LEAF)), 1)
    grown = replace(settings, depth=min(settings.depth, deepest))
    scoring = prediction_seconds(grown, held, len(data.classes))
    return len(RATES) * FOLDS * (fit_seconds(grown, data) + scoring)


def affordable_rounds(settings: ModelSettings, data: Dataset, limit: float) -> int:
    """The most of these settings' rounds that can be cross-validated in `limit`, and at least 1."""
    rounds = range(1, settings.rounds + 1)
    most = bisect(rounds, limit, key=lambda n: tuning_seconds(replace(settings, rounds=n), data))
    return max(most, 1)

"""Cross-validated error for every learning rate and number of rounds."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from sklearn.base import clone
from sklearn.utils.class_weight import compute_sample_weight

from boostviz.analysis.metrics import score_blocks
from boostviz.core.criteria import TIE
from boostviz.core.estimator import AdaBoost
from boostviz.data.dataset import Dataset
from boostviz.data.split import assign_folds
from boostviz.progress import Progress, no_progress, share_of

RATES = (0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 1.5, 2.0)


@dataclass(frozen=True, eq=False)
class Tuning:
    rates: tuple[float, ...]
    errors: np.ndarray  # (rates, folds, rounds) on each fold's held-out rows
    balanced: bool  # whether each class counts equally in those errors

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
        frame, rate = np.argwhere(self.mean.min() + TIE >= self.mean.T)[0].tolist()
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
    template: AdaBoost,
    data: Dataset,
    prepare: Callable[[Dataset], Dataset] = lambda fold: fold,
    progress: Progress = no_progress,
    rates: tuple[float, ...] = RATES,
) -> Tuning:
    """One fit per rate and fold, on the training rows alone, read after every round.

    `prepare` reduces the features anew in each fold, so the held-out rows have no say in them.
    """
    folds = assign_folds(data.codes)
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
            errors[i, k] = _held_out_errors(model.fit(fold.X, fold.codes, progress=stage), fold)
    return Tuning(rates, errors, template.class_weight == "balanced")


def _held_out_errors(model: AdaBoost, fold: Dataset) -> np.ndarray:
    """A run that ends early keeps its last error for the rounds it did not need."""
    weights = compute_sample_weight(model.class_weight, fold.test_codes)
    blocks = [
        (model.classes_[model.decide(scores)] != fold.test_codes) @ weights
        for scores in score_blocks(model, fold.X_test)
    ]
    errors = np.concatenate(blocks) / weights.sum()
    return np.pad(errors, (0, model.n_estimators - len(errors)), mode="edge")

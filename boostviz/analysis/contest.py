"""Fit a rival, and measure it in the same way as AdaBoost."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from sklearn.utils.class_weight import compute_sample_weight

from boostviz.analysis.metrics import StagedMetrics, staged_metrics
from boostviz.analysis.rivals import Fitted, Rival, Task
from boostviz.core.estimator import AdaBoost
from boostviz.core.scores import decide
from boostviz.data.dataset import DataError
from boostviz.progress import Progress, no_progress

LARGEST_FLOAT32 = float(np.finfo(np.float32).max)


def task_like(model: AdaBoost, X: np.ndarray, codes: np.ndarray) -> Task:
    """These rows, with the rounds, learning rate, depth and class weights of `model`."""
    weights = compute_sample_weight(model.class_weight, codes) if model.class_weight else None
    return Task(X, codes, model.n_estimators, model.learning_rate, model.max_depth, weights)


def check_float32(*tables: np.ndarray) -> None:
    if any((np.abs(X) > LARGEST_FLOAT32).any() for X in tables):
        raise DataError(
            "scikit-learn's trees work in 32-bit numbers, and this data has values beyond "
            "3.4e38. Rescale that feature or leave it out."
        )


@dataclass(frozen=True, eq=False)
class Contender:
    """A fitted rival, with as much of AdaBoost's interface as `staged_metrics` reads."""

    fitted: Fitted
    seconds: float
    fill: Callable[[np.ndarray], np.ndarray] | None = None  # where it takes no missing values

    @property
    def n_rounds_(self) -> int:
        return self.fitted.rounds

    @property
    def classes_(self) -> np.ndarray:
        return self.fitted.model.classes_

    def staged_predict_proba(self, X: np.ndarray) -> Iterator[np.ndarray]:
        return self.fitted.staged(self.fill(X) if self.fill else X)

    def staged_decision_function(self, X: np.ndarray) -> Iterator[np.ndarray]:
        stages = self.staged_predict_proba(X)
        return (p[:, 1] - p[:, 0] for p in stages) if len(self.classes_) == 2 else stages

    def decide(self, scores: np.ndarray) -> np.ndarray:
        return decide(scores, len(self.classes_) == 2)

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        """Asked only with more than two classes, where the scores are probabilities already."""
        return scores

    def record(
        self, X: np.ndarray, codes: np.ndarray, watched: np.ndarray, progress: Progress
    ) -> StagedMetrics:
        return staged_metrics(cast(AdaBoost, self), X, codes, watched, progress)


def contend(
    rival: Rival, task: Task, X_test: np.ndarray, progress: Progress = no_progress
) -> Contender:
    """Fit and time a rival, or raise a DataError that says why it cannot be fitted."""
    import sklearn.ensemble  # noqa: F401  Loaded now, or the first fit would be timed with it.
    from sklearn.impute import SimpleImputer

    check_float32(task.X, X_test)
    fill = None
    if not rival.takes_missing and (np.isnan(task.X).any() or np.isnan(X_test).any()):
        fill = SimpleImputer(strategy="median", keep_empty_features=True).fit(task.X).transform
        task = replace(task, X=fill(task.X))
    start = time.thread_time()  # waiting for other visitors' work does not count
    try:
        fitted = rival.fit(task, progress)
    except ValueError as refusal:
        raise DataError(f"It could not be fitted. {refusal}") from refusal
    return Contender(fitted, time.thread_time() - start, fill)

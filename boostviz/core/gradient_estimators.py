"""Gradient boosting as scikit-learn estimators."""

from collections.abc import Iterator, Mapping
from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from boostviz.core import inputs, losses
from boostviz.core.base import TABLE, Boosting, BoostingClassifier
from boostviz.core.columns import SortedColumns, threads_for
from boostviz.core.ensemble import Ensemble
from boostviz.core.gradient import (
    Descent,
    ensemble_of,
    gradient_boosting,
    histories_of,
    outputs_of,
    round_of,
)
from boostviz.core.grower import RegressionGrower
from boostviz.core.history import OneVsRestHistory
from boostviz.core.stopping import StopReason
from boostviz.progress import Progress
from boostviz.text.model import EXPONENTIAL_NEEDS_TWO, OTHER_ROW_COUNT, OTHER_ROWS


class _GradientBoosting(Boosting):
    """Also has `validation_losses_`: the validation rows' mean loss after each round."""

    _losses: tuple[str, ...]

    def _labels(self, y: np.ndarray, reset: bool) -> tuple[np.ndarray, int]:
        """Class indices and how many classes there are, or the target and 0."""
        raise NotImplementedError

    def _loss(self) -> losses.Loss:
        raise NotImplementedError

    def _fit(self, X: Any, y: Any, weights: Any, progress: Progress | None, mask: Any) -> None:
        parameters = self.get_params(deep=False)
        inputs.check_choice("loss", parameters.pop("loss"), self._losses)
        inputs.check_parameters(**parameters, progress=progress)
        X, y = validate_data(self, X, y, copy=True, **TABLE)
        labels, n_classes = self._labels(y, reset=True)
        seeds, loss = np.random.default_rng(self.random_state), self._loss()
        given = inputs.checked_weights(weights, len(X))
        held = self._held_out(labels if n_classes else np.zeros(len(X), int), given, mask, seeds)
        start = self._weigh(given * ~held, labels)

        # Rows without weight take no part, not even in placing thresholds.
        used = slice(None) if start.all() else start > 0
        y, weights = outputs_of(labels[used], n_classes), start[used]
        first = loss.start(y, weights)
        scores = first[:, None].repeat(len(weights), axis=1)
        validation = None
        if self.early_stopping:
            own = outputs_of(labels[held], n_classes), self._weigh(given * held, labels)[held]
            validation = _LossCurve(loss, first, X[held], *own)
        rounds, means, reason = [], [loss.mean(y, scores, weights)], StopReason.COMPLETED
        with threads_for(self.n_jobs, len(weights), X.shape[1]) as threads:
            columns = SortedColumns(np.asfortranarray(X[used]), self.thresholds, threads)
            grower = RegressionGrower(columns, self.max_depth, self.min_weight_fraction_leaf)
            samples, rate = self._samples(weights, seeds), float(self.learning_rate)
            for steps in gradient_boosting(grower.fit, loss, y, scores, samples, rate):
                rounds.append(tuple(round_of(step, weights) for step in steps))
                means.append(loss.mean(y, scores, weights))
                if progress:
                    progress(len(rounds), self.n_estimators)
                if validation and validation.add(rounds[-1]) >= self.patience:
                    reason = StopReason.EARLY
                    break
        if not np.isfinite(scores).all():
            raise ValueError("The scores overflowed. Lower learning_rate, or scale y down.")

        descent = Descent(loss, first, tuple(rounds), np.array(means))
        self._keep(histories_of(descent, reason, X, labels, start, self._row_weights(given, start)))
        self.n_rounds_ = len(rounds)
        self.best_round_ = validation.best_round if validation else self.n_rounds_
        self.validation_rows_ = held
        self.validation_losses_ = np.array(validation.losses if validation else [])

    def _keep(self, histories: Any) -> None:
        self.histories_ = histories
        self.history_ = OneVsRestHistory(histories) if histories[1:] else histories[0]

    def _samples(self, weights: np.ndarray, seeds: np.random.Generator) -> Iterator[np.ndarray]:
        """Each round's weights, which are 0 for the rows that subsampling leaves out."""
        drawn = max(int(self.subsample * len(weights)), 1)
        for _ in range(self.n_estimators):
            if drawn == len(weights):
                yield weights
            else:
                yield inputs.normalised(weights * (seeds.permutation(len(weights)) < drawn))

    def with_training_rows(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Self:
        """A copy that holds its training rows again, for a model that was pickled.

        Give what `fit` was given. Raises ValueError unless they have the loss that the fit had.
        """
        check_is_fitted(self)
        rows, y = validate_data(self, X, y, reset=False, copy=True, **TABLE)
        held, history = self.validation_rows_, self.histories_[0]
        if len(rows) != len(held):
            raise ValueError(OTHER_ROW_COUNT(fitted=len(held), given=len(rows)))
        labels, n_classes = self._labels(np.asarray(y), reset=False)
        given, descent = inputs.checked_weights(sample_weight, len(rows)), history.descent
        if not given[~held].any():
            raise ValueError(OTHER_ROWS())
        start = self._weigh(given * ~held, labels)
        scores = np.atleast_2d(self.ensemble_.scores(rows, self.n_rounds_).T)
        found = descent.loss.mean(outputs_of(labels, n_classes), scores, start)
        if not np.isclose(found, descent.losses[-1], rtol=1e-7, atol=1e-200):
            raise ValueError(OTHER_ROWS())
        model, row_weights = copy(self), self._row_weights(given, start)
        model._keep(histories_of(descent, history.stop_reason, rows, labels, start, row_weights))
        return model

    @property
    def ensemble_(self) -> Ensemble:
        check_is_fitted(self)
        return ensemble_of(
            self.histories_, self.best_round_, self.n_features_in_, self.validation_rows_
        )


class _LossCurve:
    """The mean loss of some rows, round by round."""

    def __init__(
        self,
        loss: losses.Loss,
        start: np.ndarray,
        X: np.ndarray,
        y: np.ndarray,
        weights: np.ndarray,
    ) -> None:
        self._loss, self._X, self._y, self._weights = loss, np.asfortranarray(X), y, weights
        self._scores = start[:, None].repeat(len(X), axis=1)
        self.losses: list[float] = []
        self.best_round = 0

    def add(self, rounds: Any) -> int:
        """Add one round's trees. Returns the rounds since the lowest loss."""
        for scores, round_ in zip(self._scores, rounds, strict=True):
            round_.term(2).add_to(scores, self._X)
        self.losses.append(self._loss.mean(self._y, self._scores, self._weights))
        if not self.best_round or self.losses[-1] < self.losses[self.best_round - 1]:
            self.best_round = len(self.losses)
        return len(self.losses) - self.best_round


class GradientBoosting(BoostingClassifier, _GradientBoosting):
    """Gradient boosting of stumps or small trees for classes, with every round kept."""

    _losses = ("log_loss", "exponential")

    def __init__(
        self,
        n_estimators: int = 100,
        learning_rate: float = 0.1,
        max_depth: int = 1,
        loss: str = "log_loss",
        subsample: float = 1.0,
        thresholds: str = "midpoint",
        class_weight: str | Mapping | None = None,
        early_stopping: bool = False,
        validation_fraction: float = 0.2,
        patience: int = 20,
        min_weight_fraction_leaf: float = 0.0,
        n_jobs: int | None = None,
        random_state: Any = 0,
    ) -> None:
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.max_depth = max_depth
        self.loss = loss
        self.subsample = subsample
        self.thresholds = thresholds
        self.class_weight = class_weight
        self.early_stopping = early_stopping
        self.validation_fraction = validation_fraction
        self.patience = patience
        self.min_weight_fraction_leaf = min_weight_fraction_leaf
        self.n_jobs = n_jobs
        self.random_state = random_state

    def _labels(self, y: np.ndarray, reset: bool) -> tuple[np.ndarray, int]:
        classes, codes = inputs.encoded_labels(y)
        if reset:
            self.classes_ = classes
        inputs.check_same_classes(self.classes_, classes)
        return codes, len(classes)

    def _loss(self) -> losses.Loss:
        if len(self.classes_) == 2:
            return losses.LogLoss() if self.loss == "log_loss" else losses.ExponentialLoss()
        if self.loss == "exponential":
            raise ValueError(EXPONENTIAL_NEEDS_TWO(n=len(self.classes_)))
        return losses.MultinomialLoss(len(self.classes_))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = self.loss != "exponential"
        return tags


class GradientBoostingRegressor(RegressorMixin, _GradientBoosting):
    """Gradient boosting of stumps or small trees for a number, with every round kept."""

    _losses = ("squared_error", "absolute_error", "huber")

    def __init__(
        self,
        n_estimators: int = 100,
        learning_rate: float = 0.1,
        max_depth: int = 1,
        loss: str = "squared_error",
        subsample: float = 1.0,
        alpha: float = 0.9,
        thresholds: str = "midpoint",
        early_stopping: bool = False,
        validation_fraction: float = 0.2,
        patience: int = 20,
        min_weight_fraction_leaf: float = 0.0,
        n_jobs: int | None = None,
        random_state: Any = 0,
    ) -> None:
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.max_depth = max_depth
        self.loss = loss
        self.subsample = subsample
        self.alpha = alpha
        self.thresholds = thresholds
        self.early_stopping = early_stopping
        self.validation_fraction = validation_fraction
        self.patience = patience
        self.min_weight_fraction_leaf = min_weight_fraction_leaf
        self.n_jobs = n_jobs
        self.random_state = random_state

    def _labels(self, y: np.ndarray, reset: bool) -> tuple[np.ndarray, int]:
        return inputs.checked_target(y), 0

    def _loss(self) -> losses.Loss:
        if self.loss == "huber":
            return losses.Huber(self.alpha)
        return losses.SquaredError() if self.loss == "squared_error" else losses.AbsoluteError()

    def predict(self, X: ArrayLike) -> np.ndarray:
        return self.ensemble_.scores(self._checked(X))

    def staged_predict(self, X: ArrayLike) -> Iterator[np.ndarray]:
        """The predictions after each of the `n_rounds_` rounds."""
        return self.ensemble_.staged_scores(self._checked(X))

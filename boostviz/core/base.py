"""What the estimators share: a fit that is all or nothing, and answers from the Ensemble."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from boostviz.core import inputs
from boostviz.core.ensemble import Ensemble
from boostviz.core.importance import feature_importances
from boostviz.progress import Progress

TABLE: dict[str, Any] = {"dtype": np.float64, "order": "F", "ensure_all_finite": "allow-nan"}


class Boosting(BaseEstimator):
    """docs/python-api.md describes the parameters and docs/mathematics.md the conventions.

    Attributes:
        ensemble_: the model as a sum of trees.
        histories_: one History for each class that is boosted apart, otherwise one.
        history_: the only History, or a OneVsRestHistory of them all.
        n_rounds_: the rounds that ran. The `staged_` methods cover them all.
        best_round_: the rounds that `predict` uses; fewer only with early stopping.
        validation_rows_: (rows,) mask of the rows held out for early stopping.
    """

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        progress: Progress | None = None,
        validation_rows: ArrayLike | None = None,
    ) -> Self:
        """Boost on X (rows, features; NaN for missing) and y.

        `progress(done, total)` is called after each round on the calling thread. If it raises,
        or the input is refused, the model stays as it was. `validation_rows` is a mask of the
        rows for early stopping to hold out, in place of random ones.
        """
        before = dict(vars(self))
        try:
            self._fit(X, y, sample_weight, progress, validation_rows)
        except BaseException:
            self.__dict__ = before
            raise
        return self

    def _fit(self, X: Any, y: Any, weights: Any, progress: Progress | None, mask: Any) -> None:
        raise NotImplementedError

    @property
    def ensemble_(self) -> Ensemble:
        raise NotImplementedError

    def _weigh(self, weights: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Given weights with those of the classes applied, summing to 1."""
        classes, class_weight = getattr(self, "classes_", None), getattr(self, "class_weight", None)
        return inputs.class_weighted(weights, y, np.asarray(classes), class_weight)

    def _held_out(
        self, strata: np.ndarray, given: np.ndarray, mask: Any, seeds: np.random.Generator
    ) -> np.ndarray:
        """The validation rows."""
        if not self.early_stopping:
            return np.zeros(len(given), dtype=bool)
        weights = self._weigh(given, strata)
        if mask is None:
            return inputs.validation_rows(strata, weights, self.validation_fraction, seeds)
        return inputs.checked_validation_rows(mask, weights)

    def _row_weights(self, given: np.ndarray, start: np.ndarray) -> np.ndarray | None:
        weighted = getattr(self, "class_weight", None) is not None
        return inputs.normalised(given * (start > 0)) if weighted else None

    def _checked(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, reset=False, **TABLE)

    def contributions(self, X: ArrayLike) -> np.ndarray:
        """Exact Shapley values, with the base value last, so that each row sums to its score.

        (rows, features + 1), or beyond two classes (rows, classes, features + 1).
        """
        if getattr(self, "estimator", None) is not None:
            raise ValueError("contributions needs AdaBoost's own trees, not an `estimator`.")
        return self.ensemble_.contributions(self._checked(X))

    @property
    def feature_importances_(self) -> np.ndarray:
        """Each feature's share in the rounds that `predict` uses."""
        check_is_fitted(self)
        return feature_importances(self.histories_, self.best_round_, self.n_features_in_)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class BoostingClassifier(ClassifierMixin, Boosting):
    """`classes_` holds the labels, sorted."""

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Scores: (rows,) for two classes, positive for `classes_[1]`; otherwise (rows, K)."""
        return self.ensemble_.scores(self._checked(X))

    def predict(self, X: ArrayLike) -> np.ndarray:
        winners = self.ensemble_.predict(self._checked(X))
        return self.classes_.take(winners)

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        ensemble = self.ensemble_
        return ensemble.probabilities(ensemble.scores(self._checked(X)))

    def staged_decision_function(self, X: ArrayLike) -> Iterator[np.ndarray]:
        """The scores after each of the `n_rounds_` rounds."""
        return self.ensemble_.staged_scores(self._checked(X))

    def staged_predict(self, X: ArrayLike) -> Iterator[np.ndarray]:
        winners = map(self.ensemble_.decide, self.staged_decision_function(X))
        return map(self.classes_.take, winners)

    def staged_predict_proba(self, X: ArrayLike) -> Iterator[np.ndarray]:
        return map(self.ensemble_.probabilities, self.staged_decision_function(X))

"""AdaBoost as a scikit-learn estimator."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils import Tags, get_tags
from sklearn.utils.validation import check_is_fitted, validate_data

from boostviz.core import inputs
from boostviz.core.adaboost import FitLearner, adaboost, real_adaboost
from boostviz.core.base import TABLE, BoostingClassifier
from boostviz.core.boosting import Booster, run_in_step, terms_of
from boostviz.core.borrowed import sklearn_learners
from boostviz.core.columns import Threads, threads_for
from boostviz.core.criteria import heaviest, impurity_for
from boostviz.core.ensemble import Ensemble
from boostviz.core.grower import TreeParams, growers
from boostviz.core.history import History, OneVsRestHistory
from boostviz.core.stopping import ErrorCurve
from boostviz.core.weights import SampleWeights
from boostviz.progress import Progress
from boostviz.text.model import OTHER_ROW_COUNT, OTHER_ROWS


class AdaBoost(BoostingClassifier):
    """AdaBoost on stumps, small trees or any classifier, with every round kept.

    Also has `validation_errors_`: the validation rows' weighted error after each round.
    """

    def __init__(
        self,
        n_estimators: int = 50,
        learning_rate: float = 1.0,
        thresholds: str = "midpoint",
        criterion: str = "error",
        max_depth: int = 1,
        algorithm: str = "discrete",
        multiclass: str = "samme",
        stop_at_zero_error: bool = False,
        class_weight: str | Mapping | None = None,
        early_stopping: bool = False,
        validation_fraction: float = 0.2,
        patience: int = 20,
        min_weight_fraction_leaf: float = 0.0,
        estimator: Any = None,
        n_jobs: int | None = None,
        random_state: Any = 0,
    ) -> None:
        self.n_estimators = n_estimators
        self.learning_rate = learning_rate
        self.thresholds = thresholds
        self.criterion = criterion
        self.max_depth = max_depth
        self.algorithm = algorithm
        self.multiclass = multiclass
        self.stop_at_zero_error = stop_at_zero_error
        self.class_weight = class_weight
        self.early_stopping = early_stopping
        self.validation_fraction = validation_fraction
        self.patience = patience
        self.min_weight_fraction_leaf = min_weight_fraction_leaf
        self.estimator = estimator
        self.n_jobs = n_jobs
        self.random_state = random_state

    def _fit(
        self, X: Any, y: Any, sample_weight: Any, progress: Progress | None, mask: Any
    ) -> None:
        inputs.check_parameters(**AdaBoost.get_params(self, deep=False), progress=progress)
        X, y = validate_data(self, X, y, copy=True, **TABLE)
        self.classes_, y = inputs.encoded_labels(y)
        n_classes = len(self.classes_)
        seeds = np.random.default_rng(self.random_state)
        given = inputs.checked_weights(sample_weight, len(y))
        weigh = partial(self._weigh, y=y)
        held, validation = self._held_out(y, given, mask, seeds), None
        if self.early_stopping:
            validation = ErrorCurve(X[held], y[held], weigh(given * held)[held], n_classes)
        start = weigh(given * ~held)

        # Rows without weight take no part, not even in placing thresholds.
        used = slice(None) if start.all() else start > 0
        X_used = np.asfortranarray(X[used])
        one_vs_rest = n_classes > 2 and (self.multiclass == "ovr" or self.algorithm != "discrete")
        targets = [(y == k).astype(np.intp) for k in range(n_classes)] if one_vs_rest else [y]
        training = None
        if self.stop_at_zero_error:
            training = ErrorCurve(X_used, y[used], start[used], n_classes)
        with threads_for(self.n_jobs, *X_used.shape) as threads:
            fitters = self._fitters(X_used, y[used], one_vs_rest, seeds, threads)
            boosters = [
                self._booster(fit_learner, X_used, target[used], start[used])
                for fit_learner, target in zip(fitters, targets, strict=True)
            ]
            reason = run_in_step(
                boosters,
                self.n_estimators,
                n_classes,
                progress,
                training,
                validation,
                self.patience,
            )

        self.histories_ = tuple(
            History(
                tuple(booster.rounds),
                booster.stop_reason or reason,
                X,
                target,
                2 if one_vs_rest else n_classes,
                start,
                capped=self.algorithm == "huber",
                row_weights=self._row_weights(given, start),
            )
            for booster, target in zip(boosters, targets, strict=True)
        )
        self.history_: Any = (
            OneVsRestHistory(self.histories_) if one_vs_rest else self.histories_[0]
        )
        self.n_rounds_ = len(self.history_)
        self.best_round_ = validation.best_round if validation else self.n_rounds_
        self.validation_rows_ = held
        self.validation_errors_ = np.array(validation.errors if validation else [])
        self._class_shares = np.bincount(y, start)

    def with_training_rows(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Self:
        """A copy that holds its training rows again, for a model that was pickled.

        Give what `fit` was given. Raises ValueError unless replaying the run gives its errors.
        """
        check_is_fitted(self)
        rows, labels = validate_data(self, X, y, reset=False, copy=True, **TABLE)
        classes, codes = inputs.encoded_labels(labels)
        held = self.validation_rows_
        if len(rows) != len(held):
            raise ValueError(OTHER_ROW_COUNT(fitted=len(held), given=len(rows)))
        inputs.check_same_classes(self.classes_, classes)
        given = inputs.checked_weights(sample_weight, len(rows))
        if not given[~held].any() or (held.any() and not given[held].any()):
            raise ValueError(OTHER_ROWS())
        weigh = partial(self._weigh, y=codes)
        start, one_vs_rest = weigh(given * ~held), len(self.histories_) > 1

        model = copy(self)
        model.histories_ = tuple(
            replace(
                h,
                X=rows,
                y=(codes == k).astype(np.intp) if one_vs_rest else codes,
                start=start,
                row_weights=self._row_weights(given, start),
            )
            for k, h in enumerate(self.histories_)
        )
        model.history_ = OneVsRestHistory(model.histories_) if one_vs_rest else model.histories_[0]

        pairs: list[tuple[Any, Any]] = [(h.replayed_errors(), h.errors) for h in model.histories_]
        pairs.append((np.bincount(codes, start), self._class_shares))
        if held.any():
            curve = ErrorCurve(rows[held], codes[held], weigh(given * held)[held], len(classes))
            pairs.append((list(map(curve.add, self.ensemble_.rounds)), self.validation_errors_))
        if not all(np.allclose(*pair, rtol=1e-7, atol=1e-200) for pair in pairs):
            raise ValueError(OTHER_ROWS())
        return model

    def _fitters(
        self,
        X: np.ndarray,
        y: np.ndarray,
        one_vs_rest: bool,
        seeds: np.random.Generator,
        threads: Threads,
    ) -> list[FitLearner]:
        """What fits the weak learner in each booster."""
        n_classes = len(self.classes_)
        if self.estimator is not None:
            return sklearn_learners(self.estimator, X, y, n_classes, one_vs_rest, seeds)
        impurity = impurity_for(self.criterion, self.algorithm)
        params = TreeParams(
            self.thresholds, impurity, self.max_depth, self.min_weight_fraction_leaf
        )
        return [grower.fit for grower in growers(params, X, y, n_classes, one_vs_rest, threads)]

    def _booster(
        self, fit_learner: FitLearner, X: np.ndarray, y: np.ndarray, start: np.ndarray
    ) -> Booster:
        weights = SampleWeights(start, capped=self.algorithm == "huber")
        rounds, rate = self.n_estimators, float(self.learning_rate)
        if self.algorithm == "real":
            return Booster(real_adaboost(fit_learner, weights, rounds, rate, X))
        n_present = max(2, int(np.count_nonzero(np.bincount(y))))
        return Booster(adaboost(fit_learner, weights, rounds, rate, n_present))

    @property
    def ensemble_(self) -> Ensemble:
        check_is_fitted(self)
        n_classes = len(self.classes_)
        start = np.zeros(n_classes)
        if not self.n_rounds_:  # the scores whose probabilities are the classes' shares
            shares = self._class_shares.clip(np.finfo(float).tiny)
            start = 0.5 * np.log(shares / shares[heaviest(shares.tolist())]).clip(max=0)
        in_step = zip_longest(*(history.rounds for history in self.histories_))
        return Ensemble(
            np.asarray(start[1] - start[0] if n_classes == 2 else start),
            tuple(terms_of(rounds, n_classes) for rounds in in_step),
            self.best_round_,
            self.n_features_in_,
            self.histories_,
            self.validation_rows_,
        )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = (
            not isinstance(self.estimator, BaseEstimator)
            or get_tags(self.estimator).input_tags.allow_nan
        )
        return tags

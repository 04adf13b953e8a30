"""Any scikit-learn classifier as the weak learner."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone


@dataclass(frozen=True, eq=False)
class BorrowedLearner:
    """A fitted classifier, seen as a tree with one leaf for each class it can answer."""

    estimator: Any
    vote: np.ndarray

    def leaves(self, X: ArrayLike) -> np.ndarray:
        return np.asarray(self.estimator.predict(X), dtype=np.intp)

    predict = leaves


def sklearn_learners(
    template: Any,
    X: np.ndarray,
    y: np.ndarray,
    n_classes: int,
    one_vs_rest: bool,
    seeds: np.random.Generator,
) -> list[Callable]:
    """For each booster, what fits a copy of `template` to its sample weights."""
    if not one_vs_rest:
        return [partial(_fit_copy, template, X, y, n_classes, seeds)]
    targets = ((y == k).astype(np.intp) for k in range(n_classes))
    return [partial(_fit_copy, template, X, target, 2, seeds) for target in targets]


def _fit_copy(
    template: Any,
    X: np.ndarray,
    y: np.ndarray,
    n_classes: int,
    seeds: np.random.Generator,
    weights: np.ndarray,
) -> tuple[BorrowedLearner, np.ndarray]:
    """A freshly seeded copy of `template` fitted to the weights, and 1 for each row it misses."""
    estimator = clone(template)
    seeded = [name for name in estimator.get_params() if name.split("__")[-1] == "random_state"]
    estimator.set_params(**{name: int(seeds.integers(2**31)) for name in seeded})
    # Weights that average 1 leave a penalty such as LogisticRegression's C at its usual strength.
    estimator.fit(X, y, sample_weight=weights * len(weights))
    learner = BorrowedLearner(estimator, np.arange(n_classes))
    return learner, (learner.predict(X) != y).astype(float)

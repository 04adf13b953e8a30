"""Any scikit-learn classifier as the weak learner."""

from dataclasses import dataclass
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


def fit_borrowed(
    template: Any,
    X: np.ndarray,
    y: np.ndarray,
    n_classes: int,
    seeds: np.random.Generator,
    weights: np.ndarray,
) -> tuple[BorrowedLearner, np.ndarray]:
    """A freshly seeded copy of `template` fitted to the weights, and the rows it gets wrong."""
    estimator = clone(template)
    seeded = [name for name in estimator.get_params() if name.split("__")[-1] == "random_state"]
    estimator.set_params(**{name: int(seeds.integers(2**31)) for name in seeded})
    # Weights that average 1 leave a penalty such as LogisticRegression's C at its usual strength.
    estimator.fit(X, y, sample_weight=weights * len(weights))
    learner = BorrowedLearner(estimator, np.arange(n_classes))
    return learner, learner.predict(X) != y

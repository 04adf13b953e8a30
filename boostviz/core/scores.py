"""From trees to scores, and from scores to classes and probabilities.

Scores have shape (...) for two classes, positive for the second, and (..., K) otherwise.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

TAIL = 20.0
"""Log-odds beyond this grow logarithmically, so that no probability rounds to 0 or 1."""
SMALLEST_GAP = 1e-14


class Term(NamedTuple):
    """A tree with real-valued leaves: one term of the ensemble's sum.

    A row that ends in a node adds `values[node]` to its score. Beyond two classes, it adds it
    to the score of class `outputs[node]`.
    """

    tree: Any  # a Tree or, with `estimator=`, anything else that has `leaves`
    values: np.ndarray
    outputs: np.ndarray | None = None

    def add_to(self, scores: np.ndarray, X: np.ndarray) -> None:
        leaves = self.tree.leaves(X)
        if self.outputs is None:
            scores += self.values.take(leaves)
            return
        for output in set(self.outputs.tolist()):  # a stump leaves most classes alone
            scores[:, output] += (self.values * (self.outputs == output)).take(leaves)


def zero_scores(n_rows: int, n_classes: int) -> np.ndarray:
    return np.zeros(n_rows if n_classes == 2 else (n_rows, n_classes), order="F")


def decide(scores: ArrayLike, two_class: bool) -> np.ndarray:
    """The index of the winning class; the lowest one among equals."""
    scores = np.asarray(scores)
    return (scores > 0).astype(np.intp) if two_class else scores.argmax(axis=-1)


def probabilities(log_odds: ArrayLike, two_class: bool) -> np.ndarray:
    """Probabilities (..., K) in proportion to e^log_odds."""
    scores = np.asarray(log_odds, dtype=np.float64)
    if two_class:
        scores = np.stack([np.zeros_like(scores), scores], axis=-1)
    gaps = scores.max(axis=-1, keepdims=True) - scores
    # A lead too small to survive exp() must still show, or argmax would disagree with decide().
    gaps = np.where(gaps > 0, gaps.clip(SMALLEST_GAP, TAIL), 0) + np.log1p((gaps - TAIL).clip(0))
    odds = np.exp(-gaps)
    return odds / odds.sum(axis=-1, keepdims=True)

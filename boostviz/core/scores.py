"""From learners to scores, and from scores to classes and probabilities.

Scores have shape (...) for two classes, positive for the second, and (..., K) otherwise.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from boostviz.core.boosting import Round

SIGNS = np.array([-1.0, 1.0])
TAIL = 20.0
"""Log-odds beyond this grow logarithmically, so that no probability rounds to 0 or 1."""
SMALLEST_GAP = 1e-14


_one_hot = lru_cache(8)(np.eye)


def node_scores(round_: Round, n_classes: int) -> np.ndarray:
    """What a round adds for a row that ends in each node: (nodes,) or (nodes, K)."""
    vote = round_.learner.vote
    alpha = round_.alpha if round_.node_alphas is None else round_.node_alphas
    if n_classes == 2:
        return alpha * SIGNS[vote]
    return alpha * _one_hot(n_classes).take(vote, axis=0)


def round_scores(round_: Round, n_classes: int, X: ArrayLike) -> np.ndarray:
    """What a round adds for each row of X."""
    return node_scores(round_, n_classes).take(round_.learner.leaves(X), axis=0)


def decide(scores: ArrayLike, two_class: bool) -> np.ndarray:
    """The index of the winning class; the lowest one among equals."""
    scores = np.asarray(scores)
    return (scores > 0).astype(np.intp) if two_class else scores.argmax(axis=-1)


def probabilities(scores: ArrayLike, two_class: bool) -> np.ndarray:
    """Probabilities (..., K) in proportion to e^(2·score): 1 / (1 + e^(-2F)) for two classes."""
    scores = np.asarray(scores, dtype=np.float64)
    if two_class:
        scores = np.stack([np.zeros_like(scores), scores], axis=-1)
    gaps = 2 * (scores.max(axis=-1, keepdims=True) - scores)
    # A lead too small to survive exp() must still show, or argmax would disagree with decide().
    gaps = np.where(gaps > 0, gaps.clip(SMALLEST_GAP, TAIL), 0) + np.log1p((gaps - TAIL).clip(0))
    odds = np.exp(-gaps)
    return odds / odds.sum(axis=-1, keepdims=True)

"""The lowest score that any cut inside a block could have.

Every function takes class weights (classes, blocks) left of each block and within it, and the
total (classes, 1). A cut inside the block has between `left` and `left + within` on its left.
"""

import numpy as np

from boostviz.core.criteria import Impurity, error, split_score


def lowest_score(
    impurity: Impurity, left: np.ndarray, within: np.ndarray, total: np.ndarray
) -> np.ndarray:
    """A bound on every cut that beats both ends of its block, and not splitting."""
    if len(left) == 2:
        return _at_corners(impurity, left, within, total)
    return (_lowest_error if impurity is error else _lowest_gini)(left, within, total)


def _at_corners(
    impurity: Impurity, left: np.ndarray, within: np.ndarray, total: np.ndarray
) -> np.ndarray:
    """Scores are concave, so the best a block can do is to send just one of its classes left."""
    corners = left[:, None] + within[:, None] * np.eye(2)[:, :, None]
    return split_score(impurity, corners, total[:, None]).min(axis=0)


def _lowest_error(left: np.ndarray, within: np.ndarray, total: np.ndarray) -> np.ndarray:
    """At best, the two classes voted for each get all their rows in the block right."""
    most_left, most_right = left + within, total - left
    top_left, top_right = most_left[0], most_right[0]
    correct = np.zeros_like(top_left)
    for on_left, on_right in zip(most_left[1:], most_right[1:], strict=True):
        correct = np.maximum(correct, np.maximum(top_left + on_right, top_right + on_left))
        top_left, top_right = np.maximum(top_left, on_left), np.maximum(top_right, on_right)
    return total.sum() - correct


def _lowest_gini(left: np.ndarray, within: np.ndarray, total: np.ndarray) -> np.ndarray:
    """A cut gains Σ excess² · W / (W_left · W_right); take each factor at its most favourable.

    A class's excess is its weight on the left beyond its share of all the weight there.
    """
    weight, before, inside = total.sum(), left.sum(axis=0), within.sum(axis=0)
    share = total / weight
    excess = left - share * before
    reach = np.maximum(excess + (1 - share) * within, share * (inside - within) - excess)
    after = before + inside
    sides = np.minimum(before * (weight - before), after * (weight - after))
    gain = (reach * reach).sum(axis=0) * weight / np.maximum(sides, 1e-300)
    return weight - (total * share).sum() - gain

"""What a split search minimises, and how low that can go inside a block of rows.

An impurity takes class weights with the classes on the first axis and broadcasts the rest.
"""

from collections.abc import Callable

import numpy as np

TIE = 1e-12
"""Errors and split scores closer than this are equal."""

ROUNDING = TIE / 100
"""A difference this small may be nothing but rounding in the sums."""

SMOOTHING = 1e-4
"""Weight Real AdaBoost adds to both classes in a leaf, so that a pure leaf has a finite α."""

Impurity = Callable[[np.ndarray], np.ndarray]


def error(side: np.ndarray) -> np.ndarray:
    """The weight that a vote for the heaviest class gets wrong."""
    return side.sum(axis=0) - side.max(axis=0)


def gini(side: np.ndarray) -> np.ndarray:
    """Gini impurity times the side's weight."""
    if len(side) == 2:  # the same, in half the time
        first, second = side[0], side[1]
        return first * second / ((first + second) * 0.5 + 1e-300)
    weight = side.sum(axis=0)
    return weight - np.einsum("k...,k...->...", side, side) / (weight + 1e-300)


def exponential(side: np.ndarray) -> np.ndarray:
    """The side's share of Z under Real AdaBoost (two classes)."""
    return 2 * np.sqrt((side[0] + SMOOTHING) * (side[1] + SMOOTHING))


def impurity_for(criterion: str, algorithm: str) -> Impurity:
    if criterion == "gini":
        return gini
    return exponential if algorithm == "real" else error


def split_score(impurity: Impurity, left: np.ndarray, total: np.ndarray) -> np.ndarray:
    sides = np.empty((2, *left.shape))
    sides[0] = left
    np.subtract(total, left, out=sides[1])
    scores = impurity(np.abs(sides, out=sides).swapaxes(0, 1))  # rounding can dip below 0
    return scores[0] + scores[1]


def heaviest(side: list[float]) -> int:
    """The class with the most weight; the lowest one among equals."""
    enough, vote = max(side) * (1 - TIE), 0
    while side[vote] < enough:
        vote += 1
    return vote


def lowest_score(
    impurity: Impurity, left: np.ndarray, within: np.ndarray, total: np.ndarray
) -> np.ndarray:
    """A bound on every cut that beats both ends of its block, and not splitting.

    `left` and `within` are class weights (classes, blocks) left of each block and inside it, and
    `total` is (classes, 1).
    """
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

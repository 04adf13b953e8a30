"""What a split search minimises.

An impurity takes class weights with the classes on the first axis and broadcasts the rest.
"""

from collections.abc import Callable

import numpy as np

TIE = 1e-12
"""Errors and split scores closer than this are equal."""

ROUNDING = TIE / 100
"""A difference this small may be nothing but rounding in the sums."""

SMOOTHING = 1e-4
"""Weight Real AdaBoost adds to both classes in a leaf, so that a pure leaf has a finite say."""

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

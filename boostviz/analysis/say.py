"""Where a round's vote α comes from: the curves it lies on, and Real AdaBoost's leaves."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from boostviz.analysis.ledger import Ledger
from boostviz.core.adaboost import alpha_for
from boostviz.core.boosting import Round

CURVE_POINTS = 160
SMALLEST_ERROR = 0.002


class Leaf(NamedTuple):
    node: int
    vote: int
    right: float  # the weight it gets right
    wrong: float
    alpha: float

    @property
    def error(self) -> float:
        return self.wrong / (self.right + self.wrong)


def leaves_of(round_: Round, ledger: Ledger) -> list[Leaf]:
    """The leaves that hold any weight, the heaviest first. Empty if one α serves them all."""
    if round_.node_alphas is None:
        return []
    nodes = len(round_.node_alphas)
    right, wrong = (
        np.bincount(ledger.leaf, ledger.before * rows, nodes)
        for rows in (~ledger.wrong, ledger.wrong)
    )
    votes, alphas = round_.learner.vote, round_.node_alphas
    return [
        Leaf(node, int(votes[node]), right[node], wrong[node], alphas[node])
        for node in np.argsort(-right - wrong, kind="stable").tolist()
        if right[node] + wrong[node] > 0
    ]


def chance_error(rivals: int) -> float:
    """The error of a blind guess, at which α is 0."""
    return rivals / (rivals + 1)


def alpha_curve(rivals: int, rate: float) -> tuple[np.ndarray, np.ndarray]:
    """Errors from nearly 0 up to chance, and the α that each earns."""
    errors = np.linspace(SMALLEST_ERROR**0.5, chance_error(rivals) ** 0.5, CURVE_POINTS) ** 2
    return errors, rate * np.array([alpha_for(error, rivals + 1) for error in errors.tolist()])


def normaliser_curve(error: float, alpha: float) -> tuple[np.ndarray, np.ndarray]:
    """Votes from 0 to past this α, and the Z that each would give a two-class learner."""
    alphas = np.linspace(0, max(2.2 * alpha_for(error, 2), 1.1 * alpha), CURVE_POINTS)
    return alphas, error * np.exp(alphas) + (1 - error) * np.exp(-alphas)

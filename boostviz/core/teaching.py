"""Open a round up: every stump the search weighs, and the loop run on stumps a person chose."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from boostviz.core import inputs
from boostviz.core.boosting import boost
from boostviz.core.history import History
from boostviz.core.training import Chain, run
from boostviz.core.tree import Tree
from boostviz.core.weights import SampleWeights


@dataclass(frozen=True, eq=False)
class Candidates:
    """One entry per stump, in the order that settles ties. `winner` has the lowest `score`."""

    feature: np.ndarray
    threshold: np.ndarray
    left_vote: np.ndarray
    right_vote: np.ndarray
    missing_left: np.ndarray
    error: np.ndarray
    score: np.ndarray
    winner: int

    def __len__(self) -> int:
        return len(self.feature)

    def stump(self, i: int) -> Tree:
        votes = self.left_vote[i], self.right_vote[i]
        return Tree.stump(self.feature[i], self.threshold[i], *votes, self.missing_left[i])


def replay(
    X: ArrayLike,
    y: ArrayLike,
    stumps: Sequence[Tree],
    n_classes: int,
    learning_rate: float,
    sample_weight: ArrayLike | None = None,
) -> History:
    """Run the boosting loop with these stumps in place of the search. y holds class indices.

    As in any run, a perfect stump is the last, and one no better than chance is not added.
    """
    inputs.check_parameters(learning_rate=learning_rate)
    X, y = np.array(X, dtype=np.float64, order="F"), np.array(y, dtype=np.intp)
    start = inputs.checked_weights(sample_weight, len(y))
    chosen = ((stump, (stump.predict(X) != y) & (start > 0)) for stump in stumps)
    chain = Chain(boost(lambda _: next(chosen), SampleWeights(start), X, n_classes, learning_rate))
    reason = run([chain], len(stumps))
    return History(tuple(chain.rounds), chain.stop_reason or reason, X, y, n_classes, start)

"""A round of boosting, and the driver that runs one loop, or one for each class, in step."""

from collections.abc import Generator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from boostviz.core.borrowed import BorrowedLearner
from boostviz.core.scores import Term
from boostviz.core.stopping import ErrorCurve, StopReason
from boostviz.core.tree import Tree
from boostviz.progress import Progress

Learner = Tree | BorrowedLearner
SIGNS = np.array([-1.0, 1.0])


class Round(NamedTuple):
    learner: Learner
    error: float
    alpha: float
    normaliser: float
    node_alphas: np.ndarray | None = None  # Real AdaBoost: each leaf's own α

    def term(self, n_classes: int, output: int | None = None) -> Term:
        """What it adds to the scores. Under one-vs-rest, `output` is the class it learned."""
        vote = self.learner.vote
        if n_classes > 2:
            return Term(self.learner, np.full(len(vote), self.alpha), vote)
        values = (self.alpha if self.node_alphas is None else self.node_alphas) * SIGNS[vote]
        return Term(self.learner, values, None if output is None else np.full(len(vote), output))


Rounds = Generator[Round, None, StopReason]


def terms_of(rounds: Sequence[Round | None], n_classes: int) -> tuple[Term, ...]:
    """The terms of one round, from one booster or one a class. An ended booster has None."""
    if len(rounds) == 1:
        return tuple(round_.term(n_classes) for round_ in rounds if round_)
    return tuple(round_.term(2, k) for k, round_ in enumerate(rounds) if round_)


class Booster:
    """A boosting loop and the rounds that it has produced."""

    def __init__(self, loop: Rounds) -> None:
        self._loop = loop
        self.rounds: list[Round] = []
        self.stop_reason: StopReason | None = None

    def advance(self) -> Round | None:
        """Run one more round, if the loop has not ended."""
        if self.stop_reason:
            return None
        try:
            round_ = next(self._loop)
        except StopIteration as end:
            self.stop_reason = end.value
            return None
        self.rounds.append(round_)
        if round_.error == 0:  # hear now that it was perfect, in case no further round is asked for
            self.advance()
        return round_


def run_in_step(
    boosters: Sequence[Booster],
    n_rounds: int,
    n_classes: int,
    progress: Progress | None = None,
    training: ErrorCurve | None = None,
    validation: ErrorCurve | None = None,
    patience: int = 0,
) -> StopReason:
    """Advance the boosters together, and say why those still going were stopped.

    The run ends early when the `training` error is 0, or when the `validation` error has not
    fallen for `patience` rounds.
    """
    for done in count(1):
        rounds = list(map(Booster.advance, boosters))
        if not any(rounds):
            break
        if progress:
            progress(done, n_rounds)
        if validation:
            validation.add(terms_of(rounds, n_classes))
        if training and training.add(terms_of(rounds, n_classes)) == 0:
            return StopReason.ZERO_ERROR
        if validation and done - validation.best_round >= patience:
            return StopReason.EARLY
    return StopReason.COMPLETED

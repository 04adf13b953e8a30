"""Run chains of boosting rounds in step, until one of the reasons to stop holds."""

from collections.abc import Callable, Generator, Sequence

import numpy as np

from boostviz.core.arithmetic import arithmetic_for
from boostviz.core.boosting import Round
from boostviz.core.scores import decide, node_scores, round_scores
from boostviz.core.stopping import StopReason

Progress = Callable[[int, int], object]


class Chain:
    """A boosting loop and the rounds it has produced."""

    def __init__(self, loop: Generator[Round, None, StopReason]) -> None:
        self._loop = loop
        self.rounds: list[Round] = []
        self.stop_reason: StopReason | None = None

    def advance(self) -> Round | None:
        """Run one more round, if the chain has not ended."""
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


def add_round(scores: np.ndarray, rounds: Sequence[Round | None], X: np.ndarray) -> None:
    """Add one round of every chain to the scores of the rows X. An ended chain has None."""
    for k, round_ in enumerate(rounds):
        if round_ is None:
            continue
        if len(rounds) > 1:
            scores[:, k] += round_scores(round_, 2, X)
        elif scores.ndim == 1:
            scores += round_scores(round_, 2, X)
        else:
            added, leaves = node_scores(round_, scores.shape[1]), round_.learner.leaves(X)
            for voted in set(round_.learner.vote.tolist()):  # a stump leaves most classes alone
                scores[:, voted] += added[:, voted].take(leaves)


def zero_scores(n_rows: int, n_classes: int) -> np.ndarray:
    return np.zeros(n_rows if n_classes == 2 else (n_rows, n_classes), order="F")


class ErrorCurve:
    """The ensemble's weighted error on some rows, round by round."""

    def __init__(self, X: np.ndarray, y: np.ndarray, weights: np.ndarray, n_classes: int) -> None:
        self._X, self._y, self._weights = np.asfortranarray(X), y, weights
        self._scores = zero_scores(len(y), n_classes)
        self.errors: list[float] = []
        self.best_round = 0

    def add(self, rounds: Sequence[Round | None]) -> float:
        add_round(self._scores, rounds, self._X)
        wrong = decide(self._scores, self._scores.ndim == 1) != self._y
        error = float(arithmetic_for(len(wrong)).dot(self._weights, wrong))
        self.errors.append(error)
        if not self.best_round or error < self.errors[self.best_round - 1] * (1 - 1e-12):
            self.best_round = len(self.errors)
        return error


def run(
    chains: Sequence[Chain],
    n_rounds: int,
    progress: Progress | None = None,
    training: ErrorCurve | None = None,
    validation: ErrorCurve | None = None,
    patience: int = 0,
) -> StopReason:
    """Advance the chains together, and say why those still going were stopped.

    The run ends when the `training` error is 0, or when the `validation` error has not fallen
    for `patience` rounds.
    """
    for done in range(1, n_rounds + 1):
        rounds = list(map(Chain.advance, chains))
        if not any(rounds):
            break
        if progress:
            progress(done, n_rounds)
        if validation:
            validation.add(rounds)
        if training and training.add(rounds) == 0:
            return StopReason.ZERO_ERROR
        if validation and done - validation.best_round >= patience:
            return StopReason.EARLY
    return StopReason.COMPLETED

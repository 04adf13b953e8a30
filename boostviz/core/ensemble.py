"""A fitted model as a sum of trees: all that charts and analyses know of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike

from boostviz.core.history import History
from boostviz.core.losses import ExponentialLoss, Loss
from boostviz.core.scores import Term, decide, probabilities, zero_scores
from boostviz.core.shapley import add_shapley_values
from boostviz.progress import Progress, no_progress


@dataclass(frozen=True, eq=False, repr=False)
class Ensemble:
    """A starting score plus each round's terms. Classes are known by their indices.

    Attributes:
        start: the score before any round: () for two classes, otherwise (K,).
        rounds: each round's terms: one, or under one-vs-rest one for each class still going.
        best_round: the rounds that the finished model uses; fewer only with early stopping.
        histories: each round's statistics: one History, or under one-vs-rest one a class.
        validation_rows: (training rows,) mask of those held out for early stopping.
        loss: what it minimises, which gives the scores their scale.
    """

    start: np.ndarray
    rounds: tuple[tuple[Term, ...], ...]
    best_round: int
    n_features: int
    histories: tuple[History, ...]
    validation_rows: np.ndarray
    loss: Loss = field(default_factory=ExponentialLoss)

    @property
    def n_rounds(self) -> int:
        return len(self.rounds)

    @property
    def n_classes(self) -> int:
        """0 in regression."""
        return 0 if self.loss.regression else len(self.start) if self.start.ndim else 2

    @property
    def one_vs_rest(self) -> bool:
        return len(self.histories) > 1

    @cached_property
    def nbytes(self) -> int:
        """A generous estimate of the memory held, for caches."""
        trees = sum(1000 + 60 * len(term.values) for terms in self.rounds for term in terms)
        with_rows = [history for history in self.histories if history.has_rows]
        return trees + sum(h.y.nbytes for h in with_rows) + sum(h.X.nbytes for h in with_rows[:1])

    def running_scores(self, X: ArrayLike) -> Iterator[np.ndarray]:
        """The scores after 0, 1, … n_rounds rounds, in one array that is added to in place."""
        X = np.asfortranarray(X, dtype=np.float64)
        scores = zero_scores(len(X), self.n_classes or 2)
        scores += self.start
        yield scores
        for terms in self.rounds:
            for term in terms:
                term.add_to(scores, X)
            yield scores

    def staged_scores(self, X: ArrayLike) -> Iterator[np.ndarray]:
        """The scores after each round."""
        return (scores.copy("K") for scores in islice(self.running_scores(X), 1, None))

    def scores(self, X: ArrayLike, rounds: int | None = None) -> np.ndarray:
        """The scores after that many rounds; by default, the finished model's."""
        rounds = self.best_round if rounds is None else rounds
        return next(islice(self.running_scores(X), rounds, None))

    def predict(self, X: ArrayLike, rounds: int | None = None) -> np.ndarray:
        """Class indices, or in regression the scores themselves."""
        scores = self.scores(X, rounds)
        return self.decide(scores) if self.n_classes else scores

    def contributions(self, X: ArrayLike, progress: Progress = no_progress) -> np.ndarray:
        """Each feature's Shapley value in the finished model's score, and last the base value.

        (rows, features + 1) for two classes, otherwise (rows, classes, features + 1).
        """
        X = np.asfortranarray(X, dtype=np.float64)
        totals = np.zeros((self.start.size, self.n_features + 1, len(X)))
        totals[:, -1] = self.start.reshape(-1, 1)
        for t, terms in enumerate(self.rounds[: self.best_round]):
            covers = (history.covers[t] for history in self.histories if t < len(history))
            for term, own in zip(terms, covers, strict=True):
                add_shapley_values(totals, term, np.array(own), X)
            progress(t + 1, self.best_round)
        return np.moveaxis(totals if self.start.ndim else totals[0], -1, 0)

    def decide(self, scores: ArrayLike) -> np.ndarray:
        """The winning class for scores with any leading dimensions."""
        return decide(scores, self.n_classes == 2)

    def probabilities(self, scores: ArrayLike) -> np.ndarray:
        """Probabilities (..., K) for scores with any leading dimensions."""
        return probabilities(self.loss.odds_scale * np.asarray(scores), self.n_classes == 2)

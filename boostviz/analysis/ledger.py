"""One round's bookkeeping, row by row, in floats and where possible in exact fractions."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from itertools import islice

import numpy as np

from boostviz.analysis.margins import leads
from boostviz.core import History
from boostviz.core.scores import decide, zero_scores
from boostviz.core.weights import LARGEST_EXPONENT

# Past these, fractions are harder to read than decimals.
MOST_EXACT_ROWS = 50
LARGEST_DENOMINATOR = 100_000


@dataclass(frozen=True, eq=False)
class Ledger:
    """One entry per row that takes part; `after` is `before * factor / normaliser`.

    Classes are the chain's own indices. Scores are (rows,) for two classes, else (rows, K).
    """

    rows: np.ndarray  # positions in history.X; rows set aside for validation are left out
    y: np.ndarray
    before: np.ndarray
    leaf: np.ndarray  # the learner's node that each row ends in
    vote: np.ndarray
    wrong: np.ndarray
    factor: np.ndarray
    after: np.ndarray
    score_before: np.ndarray
    score: np.ndarray  # the running score, this round included
    verdict: np.ndarray  # the class that `score` stands for
    error: float
    alpha: float
    normaliser: float

    @property
    def ensemble_wrong(self) -> np.ndarray:
        return self.verdict != self.y

    @property
    def error_after(self) -> float:
        """The learner's error under the weights it produced."""
        return float(self.after.dot(self.wrong))

    @property
    def multiplied(self) -> np.ndarray:
        """The new weights before they are divided by their sum, the normaliser."""
        return self.before * self.factor

    @property
    def lead(self) -> np.ndarray:
        """How far the running score puts each row's own class ahead of its strongest rival."""
        return leads(self.score[None], self.y)[0]

    @property
    def lead_before(self) -> np.ndarray:
        return leads(self.score_before[None], self.y)[0]

    @property
    def nbytes(self) -> int:
        return sum(getattr(value, "nbytes", 0) for value in vars(self).values())


def round_ledger(history: History, t: int) -> Ledger:
    """The ledger of round t, counted from 1."""
    _check_round(history, t)
    rows = np.flatnonzero(history.start)
    before, after = (weights[rows] for weights in islice(history.staged_weights(), t - 1, t + 1))
    earlier = zero_scores(len(history.y), history.n_classes)
    for i in range(t - 1):
        earlier += history.round_scores(i, history.X)
    earlier = earlier[rows]

    learner, error, alpha, normaliser, node_alphas = history.rounds[t - 1]
    y, leaf = history.y[rows], learner.leaves(history.X)[rows]
    vote = learner.vote[leaf]
    score = earlier + history.node_scores(t - 1)[leaf]
    if history.capped:
        sign = 2 * y - 1
        exponent = (sign * earlier).clip(0) - (sign * score).clip(0)
    else:
        exponent = np.where(vote != y, 1, -1) * (
            alpha if node_alphas is None else node_alphas[leaf]
        )
    return Ledger(
        rows=rows,
        y=y,
        before=before,
        leaf=leaf,
        vote=vote,
        wrong=vote != y,
        factor=np.exp(exponent.clip(max=LARGEST_EXPONENT)),
        after=after,
        score_before=earlier,
        score=score,
        verdict=decide(score, history.n_classes == 2),
        error=error,
        alpha=alpha,
        normaliser=normaliser,
    )


@dataclass(frozen=True)
class ExactRound:
    """A round in fractions. The weights follow the order of `Ledger.rows`."""

    error: Fraction
    before: tuple[Fraction, ...]
    after: tuple[Fraction, ...]
    error_after: Fraction


def exact_round(history: History, t: int, learning_rate: float) -> ExactRound | None:
    """Round t in whole-number arithmetic, or None where fractions are inexact or unreadable."""
    _check_round(history, t)
    before, after = (_numerators(history, done, learning_rate) for done in (t - 1, t))
    if before is None or after is None:
        return None
    wrong = (history.learners[t - 1].predict(history.X) != history.y)[history.start > 0]
    return ExactRound(_share(before, wrong), _shares(before), _shares(after), _share(after, wrong))


def common_denominator(history: History, t: int, learning_rate: float) -> int | None:
    """The denominator of the weights after t rounds, and so of any sum of them, if it is small."""
    numerators = _numerators(history, t, learning_rate)
    return None if numerators is None else int(numerators.sum())


def as_fraction(weight: float, denominator: int) -> Fraction:
    """A sum of weights whose common denominator is known."""
    return Fraction(round(weight * denominator), denominator)


def rival_classes(history: History) -> int:
    """The K − 1 in α."""
    return max(len(np.unique(history.y[history.start > 0])) - 1, 1)


def _numerators(history: History, t: int, learning_rate: float) -> np.ndarray | None:
    """The weights after t rounds as whole numbers.

    Discrete AdaBoost at rate 1 multiplies wrong rows by (K − 1)(1 − ε) / ε against the others,
    so from equal starting weights every weight stays rational.
    """
    rows = np.flatnonzero(history.start)
    discrete = not history.capped and all(r.node_alphas is None for r in history.rounds[:1])
    equal = np.ptp(history.start[rows]) == 0
    if not (discrete and equal and learning_rate == 1 and len(rows) <= MOST_EXACT_ROWS):
        return None
    X, y, rivals = history.X[rows], history.y[rows], rival_classes(history)
    weights = np.ones(len(rows), dtype=np.int64)
    for learner in history.learners[:t]:
        wrong = learner.predict(X) != y
        if wrong.any():
            weights *= np.where(wrong, rivals * weights[~wrong].sum(), weights[wrong].sum())
            weights //= np.gcd.reduce(weights)
        if weights.sum() > LARGEST_DENOMINATOR:
            return None
    return weights


def _share(numerators: np.ndarray, rows: np.ndarray) -> Fraction:
    return Fraction(int(numerators[rows].sum()), int(numerators.sum()))


def _shares(numerators: np.ndarray) -> tuple[Fraction, ...]:
    total = int(numerators.sum())
    return tuple(Fraction(numerator, total) for numerator in numerators.tolist())


def _check_round(history: History, t: int) -> None:
    if not 1 <= t <= len(history):
        raise IndexError(f"t must be between 1 and {len(history)}, the rounds that ran; got {t}.")

"""One round's bookkeeping, row by row, in floats and where possible in exact fractions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from boostviz.analysis.margins import leads
from boostviz.analysis.weights import rows_to_draw
from boostviz.core import History
from boostviz.core.adaboost import alpha_for, chance_error
from boostviz.core.scores import decide, zero_scores
from boostviz.core.weights import LARGEST_EXPONENT
from boostviz.progress import Progress, no_progress, share_of

# Past these, fractions are harder to read than decimals.
MOST_EXACT_ROWS = 50
LARGEST_DENOMINATOR = 100_000
CURVE_POINTS = 160
SMALLEST_ERROR = 0.002


@dataclass(frozen=True, eq=False)
class Ledger:
    """One entry per row that takes part; `after` is `before * factor / normaliser`.

    Classes are the history's own indices. Scores are (rows,) for two classes, else (rows, K).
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
        """Each row's score for its own class, less its highest score for another."""
        return leads(self.score[None], self.y)[0]

    @property
    def lead_before(self) -> np.ndarray:
        return leads(self.score_before[None], self.y)[0]

    @property
    def nbytes(self) -> int:
        return sum(getattr(value, "nbytes", 0) for value in vars(self).values())


def round_ledger(history: History, t: int, progress: Progress = no_progress) -> Ledger:
    """The ledger of round t, counted from 1."""
    _check_round(history, t)
    rows = np.flatnonzero(history.start)
    stages = replay_weights(history, t, share_of(progress, 0, 2))
    before, after = (weights[rows] for weights in islice(stages, t - 1, None))
    earlier = zero_scores(len(history.y), history.n_classes)
    for i in range(t - 1):
        earlier += history.round_scores(i, history.X)
        progress(t + i, 2 * t)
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


def replay_weights(history: History, t: int, progress: Progress) -> Iterator[np.ndarray]:
    """The weights after 0, 1, … t rounds."""
    for done, weights in enumerate(islice(history.staged_weights(), t + 1)):
        progress(done, t + 1)
        yield weights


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


def trained_classes(history: History) -> int:
    """The K in α: the classes that have any weight, and at least two."""
    return max(len(np.unique(history.y[history.start > 0])), 2)


class Leaf(NamedTuple):
    """A leaf of Real AdaBoost, with the weight that it gets right and wrong."""

    vote: int
    right: float
    wrong: float
    alpha: float

    @property
    def error(self) -> float:
        return self.wrong / (self.right + self.wrong)


@dataclass(frozen=True, eq=False)
class RoundDetails:
    """All the numbers of round t, counted from 1."""

    history: History
    t: int
    rate: float
    ledger: Ledger
    exact: ExactRound | None

    @classmethod
    def of(
        cls, history: History, t: int, rate: float, progress: Progress = no_progress
    ) -> RoundDetails:
        ledger = round_ledger(history, t, progress)
        return cls(history, t, float(rate), ledger, exact_round(history, t, rate))

    @cached_property
    def n_classes(self) -> int:
        return trained_classes(self.history)

    @cached_property
    def leaves(self) -> list[Leaf]:
        """The leaves that hold any weight, the heaviest first. Empty if one α serves them all."""
        round_, ledger = self.history.rounds[self.t - 1], self.ledger
        if (alphas := round_.node_alphas) is None:
            return []
        right, wrong = (
            np.bincount(ledger.leaf, ledger.before * rows, len(alphas))
            for rows in (~ledger.wrong, ledger.wrong)
        )
        return [
            Leaf(int(round_.learner.vote[node]), right[node], wrong[node], alphas[node])
            for node in np.argsort(-right - wrong, kind="stable").tolist()
            if right[node] + wrong[node] > 0
        ]

    @property
    def perfect(self) -> bool:
        return self.ledger.error == 0

    @property
    def plain_update(self) -> bool:
        """Whether wrong rows are multiplied by e^α and right ones by e^−α, as in the textbook."""
        return not (self.leaves or self.history.capped or self.perfect)

    @property
    def nbytes(self) -> int:
        return self.ledger.nbytes


def alpha_curve(n_classes: int, rate: float) -> tuple[np.ndarray, np.ndarray]:
    """Errors from nearly 0 up to chance, and the α of each."""
    errors = np.linspace(SMALLEST_ERROR**0.5, chance_error(n_classes) ** 0.5, CURVE_POINTS) ** 2
    return errors, rate * np.array([alpha_for(error, n_classes) for error in errors.tolist()])


def normaliser_curve(error: float, alpha: float) -> tuple[np.ndarray, np.ndarray]:
    """Values of α from 0 to past this one, and the Z that each would give with two classes."""
    alphas = np.linspace(0, max(2.2 * alpha_for(error, 2), 1.1 * alpha), CURVE_POINTS)
    return alphas, error * np.exp(alphas) + (1 - error) * np.exp(-alphas)


@dataclass(frozen=True, eq=False)
class DrawnRows:
    """The rows of a ledger that pictures show, and the largest weight of the whole run."""

    rows: np.ndarray  # positions in history.X
    heaviest: float

    @classmethod
    def of(cls, history: History, codes: np.ndarray, progress: Progress = no_progress) -> DrawnRows:
        heaviest = max(map(np.max, replay_weights(history, len(history), progress)))
        return cls(rows_to_draw(codes, history.start > 0, history), float(heaviest))

    @property
    def nbytes(self) -> int:
        return self.rows.nbytes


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
    X, y, others = history.X[rows], history.y[rows], trained_classes(history) - 1
    weights = np.ones(len(rows), dtype=np.int64)
    for learner in history.learners[:t]:
        wrong = learner.predict(X) != y
        if wrong.any():
            weights *= np.where(wrong, others * weights[~wrong].sum(), weights[wrong].sum())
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

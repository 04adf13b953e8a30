"""A person's stumps against the search's, under the same rules: discrete AdaBoost."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from boostviz.analysis.candidates import Survey, survey
from boostviz.analysis.ledger import common_denominator, trained_classes
from boostviz.core import Candidates, History, Tree, replay
from boostviz.core.adaboost import alpha_for, chance_error
from boostviz.core.criteria import TIE
from boostviz.core.stopping import ErrorCurve
from boostviz.progress import Progress, no_progress
from boostviz.settings import ModelSettings


class Choice(NamedTuple):
    """A stump as plain values, so that it can be compared and used as a key."""

    feature: int
    threshold: float
    left_vote: int
    right_vote: int
    missing_left: bool = True

    @classmethod
    def of(cls, candidates: Candidates, i: int) -> Choice:
        return cls(*(getattr(candidates, name)[i].item() for name in cls._fields))

    @property
    def tree(self) -> Tree:
        return Tree.stump(*self)


class Trial(NamedTuple):
    """How a stump would do if it were added next."""

    wrong: np.ndarray  # (rows,)
    error: float
    alpha: float | None  # None for a perfect stump, and for one that would not be added
    beats_chance: bool
    is_best: bool


@dataclass(frozen=True, eq=False)
class Race:
    """Both sides' rounds so far. The histories hold only the rows that have weight."""

    yours: History
    algorithm: History
    standings: tuple[np.ndarray, np.ndarray]  # the rows that each gets wrong after each round
    search: Survey  # under the weights that your stumps have left
    weights: np.ndarray
    rate: float

    @property
    def over(self) -> bool:
        """Whether your last stump was perfect."""
        return bool((self.yours.errors == 0).any())

    @property
    def best(self) -> Choice | None:
        listed = self.search.listed
        return Choice.of(listed, listed.winner) if len(listed) else None

    @property
    def best_error(self) -> float:
        return float(self.search.listed.error.min(initial=1.0))

    @property
    def chance(self) -> float:
        return chance_error(trained_classes(self.yours))

    @property
    def denominator(self) -> int | None:
        return common_denominator(self.yours, len(self.yours), self.rate)

    @property
    def nbytes(self) -> int:
        return 2 * self.yours.X.nbytes + self.search.nbytes

    def just_played(self, trial: Trial) -> bool:
        """Whether your last stump made the same mistakes as this one."""
        X, y = self.yours.X, self.yours.y
        return any(np.array_equal(s.predict(X) != y, trial.wrong) for s in self.yours.learners[-1:])

    def trial(self, choice: Choice) -> Trial:
        wrong = choice.tree.predict(self.yours.X) != self.yours.y
        error = float(self.weights.dot(wrong))
        beats_chance = error < self.chance - TIE
        classes = trained_classes(self.yours)
        alpha = self.rate * alpha_for(error, classes) if beats_chance and error else None
        return Trial(wrong, error, alpha, beats_chance, error <= self.best_error + TIE)


def run_race(
    history: History,
    choices: Sequence[Choice],
    rate: float,
    thresholds: str,
    progress: Progress = no_progress,
) -> Race:
    """Race on the rows and starting weights of `history`. The algorithm plays a round for each
    of yours, and picks the stump of least weighted error."""
    rows = np.flatnonzero(history.start)
    X, y, start = history.X[rows], history.y[rows], history.start[rows]
    yours = algorithm = replay(X, y, [c.tree for c in choices], history.n_classes, rate, start)
    if len(yours):
        settings = ModelSettings(rounds=len(yours), rate=rate, thresholds=thresholds)
        (algorithm,) = settings.estimator().fit(X, y, start, progress).ensemble_.histories
    search = survey(yours, len(yours), progress, thresholds=thresholds)
    standings = _rows_wrong(yours), _rows_wrong(algorithm)
    return Race(yours, algorithm, standings, search, yours.weights(len(yours)), rate)


def _rows_wrong(history: History) -> np.ndarray:
    classes = history.n_classes
    curve = ErrorCurve(history.X, history.y, np.ones(len(history.y)), classes)
    return np.array([curve.add([round_.term(classes)]) for round_ in history.rounds], dtype=int)

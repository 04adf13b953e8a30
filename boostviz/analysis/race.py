"""A person's stumps against the search's, under the same rules: discrete AdaBoost."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from boostviz.analysis.candidates import Survey, survey
from boostviz.analysis.ledger import common_denominator, rival_classes
from boostviz.analysis.say import chance_error
from boostviz.core import Candidates, History, Tree, replay
from boostviz.core.adaboost import alpha_for
from boostviz.core.criteria import TIE
from boostviz.core.estimator import AdaBoost
from boostviz.core.stopping import ErrorCurve
from boostviz.progress import Progress, no_progress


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
    rival: History
    search: Survey  # under the weights that your stumps have left
    rate: float

    @cached_property
    def weights(self) -> np.ndarray:
        return self.yours.weights(len(self.yours))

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
        return chance_error(rival_classes(self.yours))

    @property
    def denominator(self) -> int | None:
        return common_denominator(self.yours, len(self.yours), self.rate)

    @cached_property
    def standings(self) -> tuple[np.ndarray, np.ndarray]:
        """The training rows that your ensemble and the rival's get wrong after each round."""
        return _rows_wrong(self.yours), _rows_wrong(self.rival)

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
        classes = rival_classes(self.yours) + 1
        alpha = self.rate * alpha_for(error, classes) if beats_chance and error else None
        return Trial(wrong, error, alpha, beats_chance, error <= self.best_error + TIE)


def run_race(
    history: History,
    choices: Sequence[Choice],
    rate: float,
    thresholds: str,
    progress: Progress = no_progress,
) -> Race:
    """Race on the rows and starting weights of `history`. The rival plays a round for each of
    yours, and picks the stump of least weighted error."""
    rows = np.flatnonzero(history.start)
    X, y, start = history.X[rows], history.y[rows], history.start[rows]
    yours = rival = replay(X, y, [c.tree for c in choices], history.n_classes, rate, start)
    if len(yours):
        model = AdaBoost(len(yours), learning_rate=rate, thresholds=thresholds)
        rival = model.fit(X, y, start).history_
    return Race(yours, rival, survey(yours, len(yours), progress, thresholds=thresholds), rate)


def _rows_wrong(history: History) -> np.ndarray:
    curve = ErrorCurve(history.X, history.y, np.ones(len(history.y)), history.n_classes)
    return np.array([curve.add([round_]) for round_ in history.rounds], dtype=int)

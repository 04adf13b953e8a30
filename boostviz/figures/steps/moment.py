"""A round with everything that its five moves are told from."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property

from boostviz.analysis.candidates import Survey, survey
from boostviz.analysis.ledger import (
    ExactRound,
    Ledger,
    as_fraction,
    exact_round,
    rival_classes,
    round_ledger,
)
from boostviz.analysis.say import Leaf, leaves_of
from boostviz.core import Tree
from boostviz.experiment import Run
from boostviz.explain.rules import feature_value
from boostviz.figures.words import learner_kind
from boostviz.progress import Progress, no_progress
from boostviz.text.formats import number


@dataclass(frozen=True, eq=False)
class Moment:
    run: Run
    t: int
    ledger: Ledger
    exact: ExactRound | None

    @classmethod
    def of(cls, run: Run, t: int) -> Moment:
        exact = exact_round(run.history, t, run.settings.rate)
        return cls(run, t, round_ledger(run.history, t), exact)

    @property
    def tree(self) -> Tree:
        return self.run.trees[self.t - 1]

    @property
    def kind(self) -> str:
        return learner_kind(self.run)

    @property
    def rate(self) -> float:
        return float(self.run.settings.rate)

    @cached_property
    def rivals(self) -> int:
        return rival_classes(self.run.history)

    @cached_property
    def leaves(self) -> list[Leaf]:
        """Real AdaBoost's leaves, each with its own α; otherwise none."""
        return leaves_of(self.run.history.rounds[self.t - 1], self.ledger)

    @property
    def perfect(self) -> bool:
        return self.ledger.error == 0

    @property
    def plain_update(self) -> bool:
        """Whether wrong rows are multiplied by e^α and right ones by e^−α, as in the textbook."""
        return not (self.leaves or self.run.history.capped or self.perfect)

    @property
    def nbytes(self) -> int:
        return self.ledger.nbytes


def search_of(run: Run, t: int, progress: Progress = no_progress) -> Survey:
    """Round t's search; for a tree, the search for its first question."""
    model = run.model
    options = {name: getattr(model, name) for name in ("thresholds", "criterion", "algorithm")}
    return survey(run.history, t - 1, progress, **options)


def score_name(run: Run) -> str | None:
    """What the search minimises, where that is not the weighted error."""
    if run.settings.criterion == "gini":
        return "Gini impurity"
    return "Z" if run.settings.algorithm == "real" else None


def precise(value: float) -> str:
    """Like `number`, but a small weight keeps three digits, so that its change can be seen."""
    return f"{value:#.3g}".replace("-", "−") if 0 < abs(value) < 0.01 else number(value)


def weight_text(weight: float, denominator: int | None) -> str:
    """A weight or a sum of weights: as a fraction too, where there is an exact one."""
    if denominator is None:
        return number(weight)
    return f"{as_fraction(weight, denominator)} = {number(weight)}"


def cell_value(run: Run, feature: int, value: float) -> str:
    """A value or threshold in a table, where close neighbours must not look alike."""
    if math.isnan(value):
        return "missing"
    return max(f"{value:.6g}".replace("-", "−"), feature_value(run, feature, value), key=_digits)


def _digits(text: str) -> int:
    return sum(map(str.isdigit, text.partition("e")[0]))


def signed(value: float) -> str:
    return ("+" if value > 0 else "") + number(value)

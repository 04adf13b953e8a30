"""How one point's score adds up: round by round, or column by column."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

import numpy as np

from boostviz.core import Ensemble
from boostviz.progress import Progress, no_progress


class Fitted(Protocol):
    @property
    def ensemble_(self) -> Ensemble: ...


@dataclass(frozen=True, eq=False)
class Tally:
    """The contest between two classes: `up` gains from positive steps and `down` from negative.

    With two classes the running total is the score. With more it is the lead of the class that
    wins in the end over the one that comes second. In regression it is the prediction, and the
    classes and `probability` mean nothing.
    """

    up: int
    down: int
    running: np.ndarray  # (rounds,) after each round that `predict` uses
    scores: np.ndarray  # in the end: () for two classes, else (K,)
    prediction: int
    probability: float  # of the prediction
    start: float = 0.0  # the running total before any round

    @property
    def steps(self) -> np.ndarray:
        return np.diff(self.running, prepend=self.start)

    @property
    def total(self) -> float:
        return float(self.running[-1]) if len(self.running) else 0.0

    @property
    def nbytes(self) -> int:
        return self.running.nbytes


def tally(model: Ensemble | Fitted, point: np.ndarray) -> Tally:
    """The votes for a point (features,), which may hold NaN."""
    ensemble = model if isinstance(model, Ensemble) else model.ensemble_
    if point.shape != (ensemble.n_features,):
        raise ValueError(f"point must have shape ({ensemble.n_features},); got {point.shape}.")
    stages = islice(ensemble.running_scores(point[None]), ensemble.best_round + 1)
    staged = np.array([scores[0].copy() for scores in stages])
    scores, running, up, down = staged[-1], staged, 1, 0
    if not ensemble.n_classes:
        return Tally(up, down, running[1:], scores, 0, math.nan, float(running[0]))
    if ensemble.n_classes > 2:
        up, down = np.argsort(-scores, kind="stable")[:2].tolist()
        running = running[:, up] - running[:, down]
    prediction = int(ensemble.decide(scores))
    probability = float(ensemble.probabilities(scores)[prediction])
    return Tally(up, down, running[1:], scores, prediction, probability, float(running[0]))


@dataclass(frozen=True, eq=False)
class Breakdown:
    """Each class's score as a base value plus what each column adds. Two classes share a score.

    A regression has one line, and no probabilities.
    """

    base: np.ndarray  # (classes,)
    added: np.ndarray  # (classes, columns)
    probabilities: np.ndarray  # (classes,)

    def ranked(self, code: int) -> np.ndarray:
        """The columns, from the one that moves this class's score most."""
        return np.argsort(-np.abs(self.added[code]).round(12), kind="stable")

    @property
    def nbytes(self) -> int:
        return self.added.nbytes


def break_down(
    ensemble: Ensemble,
    point: np.ndarray,
    columns: Sequence[Sequence[int]],
    progress: Progress = no_progress,
) -> Breakdown:
    """A column adds the Shapley values of its features, which `columns` lists."""
    values = ensemble.contributions(point[None], progress)[0]
    values = np.broadcast_to(values, (ensemble.n_classes or 1, len(point) + 1))
    added = np.column_stack([values[:, features].sum(axis=1) for features in columns])
    if not ensemble.n_classes:
        return Breakdown(values[:, -1], added, np.empty(0))
    return Breakdown(values[:, -1], added, ensemble.probabilities(ensemble.scores(point[None])[0]))

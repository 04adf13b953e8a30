"""How the rounds' votes add up for one point."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from boostviz.core.estimator import AdaBoost


@dataclass(frozen=True, eq=False)
class Tally:
    """The contest between two classes: `up` gains from positive steps and `down` from negative.

    With two classes the running total is the score. With more it is the lead of the class that
    wins in the end over the one that comes second.
    """

    up: int
    down: int
    running: np.ndarray  # (rounds,) after each round that `predict` uses
    scores: np.ndarray  # in the end: () for two classes, else (K,)
    verdict: int
    probability: float  # of the verdict

    @property
    def steps(self) -> np.ndarray:
        return np.diff(self.running, prepend=0.0)

    @property
    def total(self) -> float:
        return float(self.running[-1]) if len(self.running) else 0.0

    @property
    def nbytes(self) -> int:
        return self.running.nbytes


def tally(model: AdaBoost, point: np.ndarray) -> Tally:
    """The votes for a point (features,), which may hold NaN."""
    stages = [scores[0] for scores in model.staged_decision_function(point[None])]
    staged = np.array(stages[: model.best_round_])
    scores = staged[-1] if len(staged) else model.decision_function(point[None])[0]
    verdict = int(model.decide(scores))
    probability = float(model.probabilities(scores)[verdict])
    if len(model.classes_) == 2:
        return Tally(1, 0, staged, scores, verdict, probability)
    up, down = np.argsort(-scores, kind="stable")[:2].tolist()
    staged = staged.reshape(-1, len(scores))
    return Tally(up, down, staged[:, up] - staged[:, down], scores, verdict, probability)

"""Why a run ends, and the error curves that can end it early."""

from collections.abc import Iterable
from enum import StrEnum

import numpy as np

from boostviz.core.scores import Term, decide, zero_scores
from boostviz.text.model import STOP_REASONS


class StopReason(StrEnum):
    COMPLETED = "completed"
    PERFECT = "perfect"
    CHANCE = "chance"
    ZERO_ERROR = "zero_error"
    EARLY = "early"
    COLLAPSED = "collapsed"

    @property
    def explanation(self) -> str:
        """One sentence in plain words."""
        return STOP_REASONS[self.value]()


class ErrorCurve:
    """The ensemble's weighted error on some rows, round by round."""

    def __init__(self, X: np.ndarray, y: np.ndarray, weights: np.ndarray, n_classes: int) -> None:
        self._X, self._y, self._weights = np.asfortranarray(X), y, weights
        self._scores = zero_scores(len(y), n_classes)
        self.errors: list[float] = []
        self.best_round = 0

    def add(self, terms: Iterable[Term]) -> float:
        """The error once these terms, one round's, have been added."""
        for term in terms:
            term.add_to(self._scores, self._X)
        wrong = decide(self._scores, self._scores.ndim == 1) != self._y
        error = float((self._weights * wrong).sum())
        self.errors.append(error)
        if not self.best_round or error < self.errors[self.best_round - 1] * (1 - 1e-12):
            self.best_round = len(self.errors)
        return error

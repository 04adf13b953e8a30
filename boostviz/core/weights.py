"""Sample weights, and how a round changes them."""

import math

import numpy as np

from boostviz.core.arithmetic import arithmetic_for

LARGEST_EXPONENT = 700.0
HEADROOM = 30.0
"""How far the stored logarithms may stray from 0 before they are shifted back."""


class SampleWeights:
    """Each row's starting weight times e^(-margin), normalised to sum to 1.

    The margin is the say of the learners that got the row right minus that of those that got it
    wrong. Working from it, and not from the last weights, lets a weight too small for a float
    come back later. With `capped` (the Huber-style loss) a negative margin counts as 0.
    """

    def __init__(self, start: np.ndarray, capped: bool = False) -> None:
        self.values = start
        self._capped = capped
        with np.errstate(divide="ignore"):
            self._log_start = np.log(start)
        self._logs = self._log_start.copy()
        self._log_total = 0.0
        self._ones = np.ones(len(start))
        self._dot, self._add_to, self._scale = arithmetic_for(len(start))

    def mean(self, per_row: np.ndarray) -> float:
        """The weighted mean of one number per row."""
        return self._dot(self.values, per_row)

    def update(self, wrong: np.ndarray, say: float | np.ndarray) -> float:
        """Multiply wrong rows by e^say and the rest by e^-say, normalise, and return Z."""
        if self._capped or isinstance(say, np.ndarray):
            self._logs += (wrong - 0.5) * (2 * say)
            logs = np.minimum(self._logs, self._log_start) if self._capped else self._logs
            before, shift = self._log_total, logs.item(logs.argmax())
            logs = logs - shift
        else:
            # Raising only the wrong rows, by twice as much, normalises to the same weights.
            logs, before, shift = self._logs, self._log_total + say, 0.0
            self._add_to(wrong, logs, len(logs), 2 * say)
            if abs(self._log_total) + 2 * say > HEADROOM:
                largest = logs.item(logs.argmax())
                logs -= largest
                before -= largest
        values = np.exp(logs)
        total = self._dot(values, self._ones)
        self.values = self._scale(1 / total, values)
        self._log_total = shift + math.log(total)
        return math.exp(min(self._log_total - before, LARGEST_EXPONENT))


def normalised(weights: np.ndarray) -> np.ndarray:
    scaled = weights / weights.max()  # the sum of huge weights could overflow
    return scaled / scaled.sum()

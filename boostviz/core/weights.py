"""Sample weights, and how a round changes them."""

import math

import numpy as np

LARGEST_EXPONENT = 700.0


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
        self._log_weights = self._log_start.copy()
        self._log_total = 0.0

    def update(self, wrong: np.ndarray, say: float | np.ndarray) -> float:
        """Multiply wrong rows by e^say and the rest by e^-say, normalise, and return Z."""
        self._log_weights += (wrong - 0.5) * (2 * say)
        logs = np.minimum(self._log_weights, self._log_start) if self._capped else self._log_weights
        largest = logs.item(logs.argmax())
        self.values = np.exp(logs - largest)
        total = self.values.sum()
        self.values /= total
        before, self._log_total = self._log_total, largest + math.log(total)
        return math.exp(min(self._log_total - before, LARGEST_EXPONENT))


def normalised(weights: np.ndarray) -> np.ndarray:
    scaled = weights / weights.max()  # the sum of huge weights could overflow
    return scaled / scaled.sum()

"""Sample weights, kept as logarithms so that no number of rounds overflows them."""

import math

import numpy as np

LARGEST_EXPONENT = 700.0


class SampleWeights:
    """Each row's starting weight times e^(-margin), normalised to sum to 1.

    The margin is the α of the learners that got the row right minus that of those that got it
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

    def mean(self, per_row: np.ndarray) -> float:
        """The weighted mean of one number per row."""
        return float(np.add.reduce(self.values * per_row))

    def reweight(self, wrong: np.ndarray, alpha: float | np.ndarray) -> float:
        """Multiply wrong rows by e^α and the rest by e^-α, normalise, and return Z."""
        self._logs += (wrong - 0.5) * (2 * alpha)
        logs = np.minimum(self._logs, self._log_start) if self._capped else self._logs
        largest = logs.item(logs.argmax())
        self.values = np.exp(logs - largest)
        total = np.add.reduce(self.values)
        self.values /= total
        before, self._log_total = self._log_total, largest + math.log(total)
        return math.exp(min(self._log_total - before, LARGEST_EXPONENT))


def normalised(weights: np.ndarray) -> np.ndarray:
    scaled = weights / weights.max()  # the sum of huge weights could overflow
    return scaled / scaled.sum()

"""Whether two models differ in error, from their mistakes on the same rows."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.optimize import bisect
from scipy.special import bdtr, ndtri, stdtr, stdtrit

LEVEL = 0.05


@dataclass(frozen=True)
class Difference:
    """One model's error less another's. Only the rows that one alone gets wrong tell them apart."""

    more: int  # rows that only this model gets wrong
    fewer: int  # rows that only the other gets wrong
    rows: int

    @classmethod
    def of(cls, missed: np.ndarray, other_missed: np.ndarray) -> Difference:
        more, fewer = missed & ~other_missed, other_missed & ~missed
        return cls(int(more.sum()), int(fewer.sum()), len(missed))

    @property
    def estimate(self) -> float:
        return (self.more - self.fewer) / self.rows

    @property
    def p_value(self) -> float:
        """McNemar's exact test, two-sided."""
        split = self.more + self.fewer
        return min(2 * float(bdtr(min(self.more, self.fewer), split, 0.5)), 1.0) if split else 1.0

    @property
    def interval(self) -> tuple[float, float]:
        """Tango's 95% score interval, which holds with few rows and with no disagreement."""
        low = -_upper_limit(self.fewer, self.more, self.rows)
        return low, _upper_limit(self.more, self.fewer, self.rows)


@dataclass(frozen=True)
class RmsDifference:
    """One model's root mean square error less another's, by a paired t-test of squared errors.

    √a − √b = (a − b) / (√a + √b), so that sum turns the test's figures into the target's unit.
    """

    estimate: float
    standard_error: float
    rows: int

    @classmethod
    def of(cls, residuals: np.ndarray, other_residuals: np.ndarray) -> RmsDifference:
        own, other, rows = residuals**2, other_residuals**2, len(residuals)
        gaps = (own - other) / (own.mean() ** 0.5 + other.mean() ** 0.5 or 1.0)
        spread = gaps.std(ddof=1) / rows**0.5 if rows > 1 else math.inf
        return cls(float(gaps.mean()), float(spread), rows)

    @property
    def p_value(self) -> float:
        if not self.standard_error:
            return float(not self.estimate)
        return 2 * float(stdtr(max(self.rows - 1, 1), -abs(self.estimate) / self.standard_error))

    @property
    def interval(self) -> tuple[float, float]:
        reach = float(stdtrit(max(self.rows - 1, 1), 1 - LEVEL / 2)) * self.standard_error
        return self.estimate - reach, self.estimate + reach


def _upper_limit(more: int, fewer: int, rows: int) -> float:
    def excess(gap: float) -> float:
        # `share` is the likeliest share of `fewer`, were the true difference `gap`.
        b = (2 * rows - more + fewer) * gap - more - fewer
        share = (math.sqrt(max(b * b + 8 * rows * fewer * gap * (1 - gap), 0)) - b) / (4 * rows)
        spread = math.sqrt(max(rows * (2 * share + gap * (1 - gap)), 0))
        return rows * gap - (more - fewer) - ndtri(1 - LEVEL / 2) * spread

    return 1.0 if more == rows else float(bisect(excess, (more - fewer) / rows + 1e-12, 1.0))


def clear_differences(differences: Mapping[str, Difference | RmsDifference]) -> set[str]:
    """Those that pass Holm's test. If none is real, any passes in at most LEVEL of test sets."""
    clear: set[str] = set()
    for name in sorted(differences, key=lambda name: differences[name].p_value):
        if differences[name].p_value > LEVEL / (len(differences) - len(clear)):
            break
        clear.add(name)
    return clear

"""Whether two models differ in error, from their mistakes on the same rows."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.optimize import bisect
from scipy.special import bdtr, ndtri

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


def _upper_limit(more: int, fewer: int, rows: int) -> float:
    def excess(gap: float) -> float:
        # `share` is the likeliest share of `fewer`, were the true difference `gap`.
        b = (2 * rows - more + fewer) * gap - more - fewer
        share = (math.sqrt(max(b * b + 8 * rows * fewer * gap * (1 - gap), 0)) - b) / (4 * rows)
        spread = math.sqrt(max(rows * (2 * share + gap * (1 - gap)), 0))
        return rows * gap - (more - fewer) - ndtri(1 - LEVEL / 2) * spread

    return 1.0 if more == rows else float(bisect(excess, (more - fewer) / rows + 1e-12, 1.0))


def clear_differences(differences: Mapping[str, Difference]) -> set[str]:
    """Those that pass Holm's test. If none is real, any passes in at most LEVEL of test sets."""
    clear: set[str] = set()
    for name in sorted(differences, key=lambda name: differences[name].p_value):
        if differences[name].p_value > LEVEL / (len(differences) - len(clear)):
            break
        clear.add(name)
    return clear

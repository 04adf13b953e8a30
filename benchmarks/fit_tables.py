"""The tables and the stopwatch that the fitting benchmarks share."""

import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import chi2


class Problem(NamedTuple):
    X: np.ndarray
    y: np.ndarray
    X_test: np.ndarray
    y_test: np.ndarray


def spheres(n_rows: int, n_features: int, n_classes: int = 2, seed: int = 0) -> Problem:
    """Gaussian features; the classes are equally likely shells in the first ten."""
    X = np.random.default_rng(seed).normal(size=(n_rows + 10_000, n_features))
    used = min(n_features, 10)
    radii = chi2.ppf(np.arange(1, n_classes) / n_classes, used)
    y = radii.searchsorted(np.einsum("ij,ij->i", X[:, :used], X[:, :used]))
    return Problem(X[:n_rows], y[:n_rows], X[n_rows:], y[n_rows:])


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f}"


def best_time(job: Callable[[], Any], at_least: int = 1) -> tuple[float, Any]:
    times: list[float] = []
    while len(times) < at_least or sum(times) < 1:
        start = time.perf_counter()
        answer = job()
        times.append(time.perf_counter() - start)
    return min(times), answer


def print_heading(*names: str) -> None:
    print()
    print_row(names)
    print("|---" * len(names) + "|")


def print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)

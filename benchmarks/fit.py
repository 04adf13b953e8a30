"""Fitting and predicting beside other libraries: `python -m benchmarks.fit [adult.data]`.

Each time is the best of the repeats that fit into about a second. Needs the `bench` extra.
"""

import argparse
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from benchmarks import fit_peers as peers
from benchmarks.fit_tables import (
    Problem,
    best_time,
    milliseconds,
    print_heading,
    print_row,
    spheres,
)
from boostviz import AdaBoost, load_file

SIZES = [(400, 2, 200), (2000, 10, 400), (20_000, 20, 200), (200_000, 20, 100), (7000, 45, 150)]
"""Rows, features and rounds. Nothing was tuned on the last."""
PEER_CELLS = 25_000_000
"""Slow peers get only as many rounds as keep rows × features × rounds under this."""

Fit = Callable[[np.ndarray, np.ndarray, int], peers.Predict]


class Result(NamedTuple):
    seconds: float
    accuracy: float
    note: str = ""

    def __str__(self) -> str:
        return f"{milliseconds(self.seconds)} ({self.accuracy:.1%}{self.note})"


def ours(**settings: Any) -> Fit:
    return lambda X, y, rounds: AdaBoost(rounds, **settings).fit(X, y).predict


def measure(fit: Fit, problem: Problem, rounds: int, at_least: int = 3) -> Result:
    seconds, predict = best_time(lambda: fit(problem.X, problem.y, rounds), at_least)
    return Result(seconds, float(np.mean(predict(problem.X_test) == problem.y_test)))


def measure_slow(fit: Fit, problem: Problem, rounds: int) -> Result:
    """Time fewer rounds if need be. A one-round fit tells set-up, which is not scaled, apart."""
    fewer = max(PEER_CELLS // problem.X.size, 5)
    if fewer >= rounds:
        return measure(fit, problem, rounds, 1)
    one, some = (measure(fit, problem, n, 1) for n in (1, fewer))
    seconds = one.seconds + (some.seconds - one.seconds) * (rounds - 1) / (fewer - 1)
    return Result(seconds, some.accuracy, f" at {fewer} rounds*")


def size(problem: Problem, rounds: int) -> str:
    return " × ".join(f"{n:,}" for n in (*problem.X.shape, rounds))


def stumps() -> None:
    print("Two-class stumps. Milliseconds to fit (test accuracy).")
    print("* Fitted for only that many rounds, hence the lower accuracy; the time is scaled.")
    names = "boostviz", "boostviz, 2 threads", "scikit-learn", "OpenCV", "mlpack"
    print_heading("Rows × features × rounds", *names, "LightGBM", "LightGBM, 2 threads")
    ratios = []
    for n_rows, n_features, rounds in SIZES:
        problem = spheres(n_rows, n_features)
        own = [measure(ours(n_jobs=n), problem, rounds) for n in (1, 2)]
        slow = [
            measure_slow(fit, problem, rounds)
            for fit in (peers.scikit_learn, peers.opencv, peers.ml_pack)
        ]
        binned = [measure(partial(peers.light_gbm, threads=n), problem, rounds) for n in (1, 2)]
        print_row([size(problem, rounds), *map(str, own + slow + binned)])
        pairs = (slow[0], own[0]), (min(slow[1:]), own[0]), *zip(binned, own, strict=True)
        ratios.append([size(problem, rounds), *(f"{a[0] / b[0]:.1f}×" for a, b in pairs)])
    print("\nHow many times faster boostviz is, on as many threads.")
    names = "scikit-learn", "The faster of OpenCV and mlpack", "LightGBM", "LightGBM, 2 threads"
    print_heading("Rows × features × rounds", *names)
    for row in ratios:
        print_row(row)


def census(path: str) -> Problem:
    data = load_file(path)
    # scikit-learn's AdaBoost refuses missing values.
    return Problem(np.nan_to_num(data.X), data.y, np.nan_to_num(data.X_test), data.y_test)


def other_learners(adult: str | None) -> None:
    print("\nOther learners and tables. Milliseconds to fit (test accuracy).")
    print_heading("Case", "Rows × features × rounds", "boostviz", "scikit-learn", "Faster by")
    cases: list[tuple[str, Problem, int, dict[str, Any]]] = []
    for n_rows, n_features, rounds in (500, 2, 200), (2000, 10, 100), (20_000, 20, 50):
        two, five = (spheres(n_rows, n_features, k) for k in (2, 5))
        tied = two._replace(X=two.X.round(), X_test=two.X_test.round())
        cases += [
            ("Gini", two, rounds, {"criterion": "gini"}),
            ("Five classes", five, rounds, {}),
            ("Five classes, Gini", five, rounds, {"criterion": "gini"}),
            ("Whole-number features", tied, rounds, {}),
            ("Depth 3", two, rounds // 2, {"max_depth": 3}),
            ("Depth 3, Gini", two, rounds // 2, {"max_depth": 3, "criterion": "gini"}),
        ]
    if adult:
        table = census(adult)
        cases += [("adult.data", table, 100, {})]
        cases += [("adult.data, Gini", table, 100, {"criterion": "gini"})]
    for name, problem, rounds, settings in sorted(cases, key=lambda case: case[0]):
        own = measure(ours(**settings), problem, rounds)
        peer = partial(peers.scikit_learn, depth=settings.get("max_depth", 1))
        theirs = measure_slow(peer, problem, rounds)
        ratio = f"{theirs.seconds / own.seconds:.1f}×"
        print_row([name, size(problem, rounds), str(own), str(theirs), ratio])


def exhaust(method: Callable, X: np.ndarray) -> None:
    deque(method(X), maxlen=0)


def predicting() -> None:
    print("\nPredicting with 200 stumps on 10 features. Milliseconds.")
    print_heading("Method", "Rows", "Classes", "boostviz", "scikit-learn", "Faster by")
    for n_classes in (2, 5):
        X, y, *_ = spheres(1000, 10, n_classes)
        models = AdaBoost(200).fit(X, y), peers.scikit_learn_model(200).fit(X, y)
        for n_rows in (500, 50_000):
            rows = spheres(n_rows, 10, seed=1).X
            for name in ("predict", "staged_decision_function"):
                methods = [getattr(model, name) for model in models]
                if name != "predict":
                    methods = [partial(exhaust, method) for method in methods]
                own, theirs = (best_time(partial(method, rows))[0] for method in methods)
                times = milliseconds(own), milliseconds(theirs), f"{theirs / own:.1f}×"
                print_row([f"`{name}`", f"{n_rows:,}", str(n_classes), *times])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("adult", nargs="?", help="the UCI census file, to time one-hot data")
    adult = parser.parse_args().adult
    stumps()
    other_learners(adult)
    predicting()

"""What the Huber-style loss and Real AdaBoost buy: `python -m benchmarks.label_noise`."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from sklearn.datasets import make_moons

from benchmarks.fit_tables import Problem, print_heading, print_row, spheres
from boostviz import AdaBoost
from boostviz.data.synthetic import Recipe, long_servedio

SEEDS = range(30)
PLAIN = Recipe(4000, noise=0, flip=0, balance=0.5, seed=0, test_share=0, angle=0, species="")


def moons(seed: int) -> Problem:
    train = make_moons(300, noise=0.15, random_state=seed)
    return Problem(*train, *make_moons(5000, noise=0.15, random_state=1000 + seed))


def nested_spheres(seed: int) -> Problem:
    return spheres(2000, 10, seed=seed)


def long_and_servedio(seed: int) -> Problem:
    train, test = (long_servedio(replace(PLAIN, seed=s)) for s in (seed, 1000 + seed))
    return Problem(*train, *test)


CASES: list[tuple[str, Callable[[int], Problem], float, int]] = [
    ("Moons", moons, 0.15, 30),
    ("Moons", moons, 0.15, 1000),
    ("Moons", moons, 0, 1000),
    ("Nested spheres", nested_spheres, 0, 400),
    ("Nested spheres", nested_spheres, 0.1, 400),
    ("Long and Servedio", long_and_servedio, 0, 100),
    ("Long and Servedio", long_and_servedio, 0.1, 100),
]


def errors(problem: Problem, flipped: float, rounds: int, seed: int) -> list[float]:
    """Each algorithm's error in per cent on clean test rows."""
    X, y, X_test, y_test = problem
    y = y ^ (np.random.default_rng([seed, 1]).permutation(len(y)) < flipped * len(y))
    models = (AdaBoost(rounds, algorithm=name) for name in ("discrete", "huber", "real"))
    return [100 * (1 - model.fit(X, y).score(X_test, y_test)) for model in models]


if __name__ == "__main__":
    print(f"Mean error on clean test rows over {len(SEEDS)} seeds; ± is one standard error.")
    print_heading("Data", "Flipped", "Rounds", "Discrete", "Huber", "Real", "Huber's gain, points")
    for name, make, flipped, rounds in CASES:
        table = np.array([errors(make(seed), flipped, rounds, seed) for seed in SEEDS])
        gain = table[:, 0] - table[:, 1]
        means = (f"{mean:.1f}%" for mean in table.mean(axis=0))
        spread = f"{gain.mean():.2f} ± {gain.std(ddof=1) / len(gain) ** 0.5:.2f}"
        print_row([name, f"{flipped:.0%}", f"{rounds:,}", *means, spread])

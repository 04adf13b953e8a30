"""Wrong labels.

`python -m benchmarks.label_noise`: what the Huber-style loss and Real AdaBoost buy.
`python -m benchmarks.label_noise --suspects FOLDER`: planted flips found, beside cleanlab.
The folder holds Raisin_Dataset.xlsx and Telco-Customer-Churn.csv.
"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.datasets import make_moons
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from benchmarks.fit_tables import Problem, print_heading, print_row, spheres
from boostviz import AdaBoost, load_dataset, load_file
from boostviz.analysis.hardest import hardest_rows
from boostviz.analysis.suspects import find_suspects
from boostviz.data.dataset import Dataset
from boostviz.data.split import assign_folds
from boostviz.data.synthetic import Recipe, long_servedio

SEEDS = range(30)
FLIP_SEEDS, FLIPPED = (range(3), range(3, 10)), 0.08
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


def flips_found(data: Dataset, seed: int) -> list[float]:
    """The share of flips among as many suspects: by training margin, by cleanlab, and by ours."""
    from cleanlab.rank import get_label_quality_scores

    rng, codes, classes = np.random.default_rng(seed), data.codes.copy(), len(data.classes)
    flips = rng.choice(len(codes), round(FLIPPED * len(codes)), replace=False)
    codes[flips] = (codes[flips] + rng.integers(1, classes, len(flips))) % classes
    noisy = replace(data, y=np.array(data.classes)[codes])
    rival, folds = HistGradientBoostingClassifier(random_state=0), assign_folds(codes)
    held_out = cross_val_predict(
        rival, data.X, codes, cv=PredefinedSplit(folds), method="predict_proba"
    )
    orders = (
        hardest_rows(AdaBoost(100).fit(data.X, codes), noisy).rows,
        get_label_quality_scores(codes, held_out).argsort(kind="stable"),
        find_suspects(noisy).rows,
    )
    return [np.isin(order[: len(flips)], flips).mean() for order in orders]


def compare_suspects(folder: Path) -> None:
    datasets = {
        "Breast cancer": load_dataset("cancer"),
        "Wine": load_dataset("wine"),
        "Raisin": load_file(folder / "Raisin_Dataset.xlsx"),
        "Telco": load_file(folder / "Telco-Customer-Churn.csv"),
    }
    print(f"{FLIPPED:.0%} of the training labels flipped; ± is one standard error.")
    print_heading("Data", "Seeds", "Lowest margin", "cleanlab", "Suspects", "Difference")
    for seeds in FLIP_SEEDS:
        for name, data in datasets.items():
            table = np.array([flips_found(data, seed) for seed in seeds])
            gain = table[:, 2] - table[:, 1]
            spread = f"{gain.mean():+.3f} ± {gain.std(ddof=1) / len(gain) ** 0.5:.3f}"
            means = (f"{mean:.3f}" for mean in table.mean(axis=0))
            print_row([name, f"{seeds[0]}–{seeds[-1]}", *means, spread])


def compare_losses() -> None:
    print(f"Mean error on clean test rows over {len(SEEDS)} seeds; ± is one standard error.")
    print_heading("Data", "Flipped", "Rounds", "Discrete", "Huber", "Real", "Huber's gain, points")
    for name, make, flipped, rounds in CASES:
        table = np.array([errors(make(seed), flipped, rounds, seed) for seed in SEEDS])
        gain = table[:, 0] - table[:, 1]
        means = (f"{mean:.1f}%" for mean in table.mean(axis=0))
        spread = f"{gain.mean():.2f} ± {gain.std(ddof=1) / len(gain) ** 0.5:.2f}"
        print_row([name, f"{flipped:.0%}", f"{rounds:,}", *means, spread])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suspects", type=Path, metavar="FOLDER")
    if folder := parser.parse_args().suspects:
        compare_suspects(folder)
    else:
        compare_losses()

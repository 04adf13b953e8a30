"""Test error as more and more training labels are made wrong."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from sklearn.base import clone

from boostviz.analysis.contest import check_float32, task_like
from boostviz.analysis.rivals import Task, random_forest, tree_cost
from boostviz.core.estimator import AdaBoost
from boostviz.data.dataset import DataError, Dataset
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text import compare

SHARES = (0.0, 0.05, 0.1, 0.2, 0.3, 0.4)
MOST_REPEATS = 3
FEWEST_ROWS = 20  # so that the smallest share flips a label
FOREST = "Random forest"
FOREST_TREES = 50


@dataclass(frozen=True, eq=False)
class Sweep:
    shares: tuple[float, ...]
    errors: dict[str, np.ndarray]  # model -> (shares, repeats) on the untouched test rows
    left_out: str = ""  # why there is no forest, if there is none


def flip_labels(codes: np.ndarray, share: float, seed: int) -> np.ndarray:
    """That share of the rows moves to another class. A larger share adds to a smaller's rows."""
    rng = np.random.default_rng([seed, 2])
    classes = int(codes.max()) + 1
    chosen = rng.permutation(len(codes)) < round(share * len(codes))
    return np.where(chosen, (codes + rng.integers(1, classes, len(codes))) % classes, codes)


def check_sweep(data: Dataset) -> None:
    if not len(data.X_test):
        raise DataError(
            "The sweep measures on test rows whose labels stay as they are, and this data has "
            "none. Raise the test share, or choose a dataset with test rows."
        )
    if len(data.X) < FEWEST_ROWS:
        raise DataError(f"The sweep needs at least {FEWEST_ROWS} training rows to flip labels in.")


def affordable_sweep(data: Dataset, boosting_work: float, budget: float) -> tuple[int, bool]:
    """The repeats that the budget allows, and whether with the forest. No model is cut short."""
    forest_work = FOREST_TREES * tree_cost(Task(data.X, data.codes, FOREST_TREES), forest=True)
    for forest in (True, False):
        for repeats in range(MOST_REPEATS, 0, -1):
            trials = 1 + (len(SHARES) - 1) * repeats
            if trials * (2 * boosting_work + forest * forest_work) <= budget:
                return repeats, forest
    raise DataError(compare.SWEEP_PAST_BUDGET())


def sweep_noise(
    template: AdaBoost,
    data: Dataset,
    repeats: int = MOST_REPEATS,
    progress: Progress = no_progress,
    shares: tuple[float, ...] = SHARES,
    forest: bool = True,
) -> Sweep:
    """Every model sees the same wrong labels. Any that a generator flipped are put right first."""
    check_sweep(data)
    clean = data.codes if data.flipped is None else data.codes ^ data.flipped
    real = template.algorithm == "real"
    models: dict[str, str | None] = {
        "Real AdaBoost" if real else "AdaBoost": "real" if real else "discrete",
        "Huber loss": "huber",
    }
    left_out = "" if forest else compare.NOT_RUN(names=FOREST, reason=compare.PAST_BUDGET())
    try:
        check_float32(data.X, data.X_test)
    except DataError as reason:
        left_out = compare.NOT_RUN(names=FOREST, reason=reason)
    if not left_out:
        models[FOREST] = None

    errors = {name: np.empty((len(shares), repeats)) for name in models}
    trials = [(i, r) for i, share in enumerate(shares) for r in range(repeats if share else 1)]
    for done, (i, repeat) in enumerate(trials):
        codes = flip_labels(clean, shares[i], repeat)
        for place, (name, algorithm) in enumerate(models.items()):
            stage = share_of(progress, done * len(models) + place, len(trials) * len(models))
            try:
                predicted = _predict(template, algorithm, data, codes, stage)
            except ValueError as refusal:
                raise DataError(f"With {shares[i]:.0%} of labels flipped: {refusal}") from refusal
            # With nothing flipped, one trial stands for every repeat.
            errors[name][i, repeat:] = np.mean(predicted != data.test_codes)
    return Sweep(shares, errors, left_out)


def _predict(
    template: AdaBoost, algorithm: str | None, data: Dataset, codes: np.ndarray, progress: Progress
) -> np.ndarray:
    if algorithm:
        model = clone(template).set_params(algorithm=algorithm)
        return model.fit(data.X, codes, progress=progress).predict(data.X_test)
    task = replace(task_like(template, data.X, codes), rounds=FOREST_TREES)
    return random_forest(task, progress).model.predict(data.X_test)

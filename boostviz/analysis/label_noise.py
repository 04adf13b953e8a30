"""Test error as more and more training labels are made wrong."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from boostviz.analysis.baselines import BASELINES, Problem, random_forest, within_float32
from boostviz.analysis.cost import fit_seconds, prediction_seconds
from boostviz.data.dataset import DataError, Dataset
from boostviz.progress import Progress, no_progress, share_of
from boostviz.settings import ModelSettings
from boostviz.text import compare as text

SHARES = (0.0, 0.05, 0.1, 0.2, 0.3, 0.4)
MOST_REPEATS = 3
FEWEST_ROWS = 20  # so that the smallest share flips a label
FOREST_TREES = 50


class SweepSize(NamedTuple):
    repeats: int = MOST_REPEATS
    forest: bool = True


@dataclass(frozen=True, eq=False)
class Sweep:
    shares: tuple[float, ...]
    errors: dict[str, np.ndarray]  # an algorithm or "forest" -> (shares, repeats) on the test rows
    beyond_float32: bool  # which rules the forest out


def flip_labels(codes: np.ndarray, share: float, seed: int) -> np.ndarray:
    """That share of the rows moves to another class. A larger share adds to a smaller's rows."""
    rng = np.random.default_rng([seed, 2])
    classes = int(codes.max()) + 1
    chosen = rng.permutation(len(codes)) < round(share * len(codes))
    return np.where(chosen, (codes + rng.integers(1, classes, len(codes))) % classes, codes)


def check_sweep(data: Dataset) -> None:
    if not len(data.X_test):
        raise DataError(text.SWEEP_NEEDS_TEST_ROWS())
    if len(data.X) < FEWEST_ROWS:
        raise DataError(text.SWEEP_NEEDS_ROWS(n=FEWEST_ROWS))


def _models(settings: ModelSettings, forest: bool) -> dict[str, ModelSettings]:
    algorithms = "real" if settings.algorithm == "real" else "discrete", "huber"
    boosters = {name: replace(settings, algorithm=name) for name in algorithms}
    return boosters | ({"forest": replace(settings, rounds=FOREST_TREES)} if forest else {})


def affordable_sweep(
    settings: ModelSettings, data: Dataset, limit: float
) -> tuple[SweepSize, float]:
    """The largest sweep within `limit`, or else the smallest, and its seconds."""
    boosting = sum(
        fit_seconds(model, data) + prediction_seconds(model, len(data.X_test), len(data.classes))
        for model in _models(settings, forest=False).values()
    )
    per_tree = BASELINES["forest"].round_seconds(Problem(data.X, data.codes, settings))
    for forest, repeats in product((True, False), range(MOST_REPEATS, 0, -1)):
        trials = 1 + (len(SHARES) - 1) * repeats
        seconds = trials * (boosting + forest * FOREST_TREES * per_tree)
        if seconds <= limit:
            break
    return SweepSize(repeats, forest), seconds


def sweep_noise(
    settings: ModelSettings,
    data: Dataset,
    repeats: int = MOST_REPEATS,
    forest: bool = True,
    progress: Progress = no_progress,
    shares: tuple[float, ...] = SHARES,
) -> Sweep:
    """Every model sees the same wrong labels. Any that a generator flipped are put right first."""
    check_sweep(data)
    clean = data.codes if data.flipped is None else data.codes ^ data.flipped
    in_range = within_float32(data.X, data.X_test)
    models = _models(settings, forest and in_range)
    errors = {name: np.empty((len(shares), repeats)) for name in models}
    trials = [(i, r) for i, share in enumerate(shares) for r in range(repeats if share else 1)]
    for done, ((i, repeat), name) in enumerate(product(trials, models)):
        problem = Problem(data.X, flip_labels(clean, shares[i], repeat), models[name])
        stage = share_of(progress, done, len(trials) * len(models))
        try:
            if name == "forest":
                predicted = random_forest(problem, stage).model.predict(data.X_test)
            else:
                predicted = _boost(problem, data.X_test, stage)
        except ValueError as refusal:
            raise DataError(text.SWEEP_FAILED(share=shares[i], reason=refusal)) from refusal
        # With nothing flipped, one trial stands for every repeat.
        errors[name][i, repeat:] = np.mean(predicted != data.test_codes)
    return Sweep(shares, errors, not in_range)


def _boost(problem: Problem, X_test: np.ndarray, progress: Progress) -> np.ndarray:
    model = problem.settings.estimator().fit(problem.X, problem.y, progress=progress)
    ensemble = model.ensemble_
    for scores in islice(ensemble.running_scores(X_test), ensemble.best_round + 1):  # noqa: B007
        progress(1, 1)
    return model.classes_[ensemble.decide(scores)]

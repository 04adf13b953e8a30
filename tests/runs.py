"""Runs that differ in every way that matters to a picture."""

import numpy as np

from boostviz.data.dataset import Dataset
from boostviz.experiment import Run, run_experiment
from boostviz.settings import Settings


def own(X, y, test=0, **details) -> Dataset:
    X, y = np.array(X, dtype=float).reshape(len(y), -1), np.array(y)
    names = details.pop("feature_names", tuple(f"f{i}" for i in range(X.shape[1])))
    return Dataset(X[test:], y[test:], X[:test], y[:test], names, tuple(np.unique(y)), **details)


def messy(features: int, classes: int = 2) -> Dataset:
    """Missing cells, and a category as the first feature."""
    rng = np.random.default_rng(features)
    X = rng.normal(size=(300, features))
    X[:, 0] = X[:, 0] > 0
    y = (X.sum(axis=1) + rng.normal(size=300)).argsort().argsort() * classes // 300
    X[rng.random(X.shape) < 0.1] = np.nan
    names = ("island is Biscoe", *(f"f{i}" for i in range(1, features)))
    return own(X, y, 60, feature_names=names, categories={names[0]: ("island", "Biscoe")})


CASES = {
    "moons": ({"dataset": "moons"}, None),
    "toy": ({"dataset": "toy", "thresholds": "midpoint"}, None),
    "toy on a grid": ({"dataset": "toy", "thresholds": "grid"}, None),
    "observed": ({"dataset": "blobs", "thresholds": "observed"}, None),
    "one feature": ({"dataset": "line"}, None),
    "deep": ({"dataset": "spirals", "depth": 4}, None),
    "real": ({"dataset": "circles", "algorithm": "real", "depth": 2}, None),
    "huber": ({"dataset": "moons", "algorithm": "huber", "flip": 0.1, "rate": 2.0}, None),
    "samme": ({"dataset": "iris", "species": "all"}, None),
    "one-vs-rest": ({"dataset": "wine", "multiclass": "ovr", "focus": 1, "depth": 3}, None),
    "early": ({"dataset": "moons", "early_stopping": True, "patience": 3, "balanced": True}, None),
    "wide": ({"dataset": "cancer", "depth": 2}, None),
    "missing": ({"depth": 2}, messy(2)),
    "missing and wide": ({"thresholds": "observed"}, messy(5, 3)),
    "fifty classes": ({"depth": 2}, messy(2, 50)),
    "no rounds": ({}, own([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1])),
    "one round": ({}, own([0, 1], [0, 1])),
    "timestamps": ({}, own([1700000000, 1700000001], [0, 1])),
    "huge": ({}, own([1e308, 1.7e308], [0, 1])),
    "constant": ({}, own([[1, 5], [1, 5], [1, 5]], [0, 1, 1])),
}


def run_of(case: str) -> Run:
    values, data = CASES[case]
    return run_experiment(Settings.of(**{"dataset": "upload", "rounds": 25, **values}), data)

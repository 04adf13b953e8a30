"""Generated data. Each generator takes a Recipe, and returns rows with 0/1 labels or numbers."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

Rows = tuple[np.ndarray, np.ndarray]

SPHERE_RADIUS_SQUARED = 9.34  # the median of a chi-squared variable with ten degrees of freedom


@dataclass(frozen=True)
class Recipe:
    """How to make and split a built-in dataset."""

    size: int
    noise: float
    flip: float
    balance: float
    seed: int
    test_share: float
    angle: int
    species: str

    @property
    def counts(self) -> tuple[int, int]:
        positives = min(max(round(self.size * self.balance), 2), self.size - 2)
        return self.size - positives, positives

    def start(self) -> tuple[np.random.Generator, np.ndarray]:
        """A seeded generator, and labels in the asked proportion."""
        return np.random.default_rng(self.seed), np.repeat([0, 1], self.counts)


def blobs(recipe: Recipe) -> Rows:
    from sklearn.datasets import make_blobs

    return make_blobs(list(recipe.counts), cluster_std=recipe.noise, random_state=recipe.seed)


def moons(recipe: Recipe) -> Rows:
    rng, y = recipe.start()
    turn = rng.uniform(0, np.pi, len(y))
    upper = np.column_stack([np.cos(turn), np.sin(turn)])
    X = np.where(y[:, None] == 1, [1, 0.5] - upper, upper)
    return rng.normal(X, recipe.noise), y


def circles(recipe: Recipe) -> Rows:
    rng, y = recipe.start()
    X = _polar(np.where(y == 1, 0.5, 1.0), rng.uniform(0, 2 * np.pi, len(y)))
    return rng.normal(X, recipe.noise), y


def spirals(recipe: Recipe) -> Rows:
    rng, y = recipe.start()
    radius = np.sqrt(rng.uniform(0.01, 1, len(y)))
    return rng.normal(_polar(radius, np.pi * (3 * radius + y)), recipe.noise), y


def xor(recipe: Recipe) -> Rows:
    rng, y = recipe.start()
    X = rng.uniform(-1, 1, (len(y), 2))
    X[:, 1] = np.abs(X[:, 1]) * np.sign(X[:, 0]) * (1 - 2 * y)
    return rng.normal(X, recipe.noise), y


def diagonal(recipe: Recipe) -> Rows:
    """A disc cut in half by a line at `angle` degrees to the horizontal."""
    rng, y = recipe.start()
    turn = np.radians(recipe.angle) + np.pi * (rng.uniform(0, 1, len(y)) + 1 - y)
    return rng.normal(_polar(np.sqrt(rng.uniform(0, 1, len(y))), turn), recipe.noise), y


def spheres(recipe: Recipe) -> Rows:
    """Figure 10.2 of The Elements of Statistical Learning."""
    rng, y = recipe.start()
    # Half of all draws fall on each side, so this pool is ample for any balance.
    pool = rng.standard_normal((3 * max(recipe.counts) + 200, 10))
    outside = (pool**2).sum(axis=1) > SPHERE_RADIUS_SQUARED
    X = np.vstack([pool[~outside][: recipe.counts[0]], pool[outside][: recipe.counts[1]]])
    return rng.normal(X, recipe.noise), y


def long_servedio(recipe: Recipe) -> Rows:
    """Long and Servedio's 21 features of ±1, whose plain majority is always right."""
    rng, y = recipe.start()
    kind = rng.permutation(len(y)) % 4
    first = rng.permuted(np.tile(np.arange(11) < 5, (len(y), 1)), axis=1)
    last = rng.permuted(np.tile(np.arange(10) < 6, (len(y), 1)), axis=1)
    agrees = np.hstack([first, last])
    agrees[kind == 0] = True
    agrees[kind == 1] = np.arange(21) < 11
    return np.where(agrees == y[:, None], 1.0, -1.0), y


def _polar(radius: np.ndarray, turn: np.ndarray) -> np.ndarray:
    return np.column_stack([radius * np.cos(turn), radius * np.sin(turn)])


def curve(recipe: Recipe) -> Rows:
    rng = np.random.default_rng(recipe.seed)
    x = rng.uniform(0, 10, recipe.size)
    return x[:, None], np.sin(x) + x / 5 + rng.normal(0, recipe.noise, recipe.size)


def surface(recipe: Recipe) -> Rows:
    rng = np.random.default_rng(recipe.seed)
    X = rng.uniform(-3, 3, (recipe.size, 2))
    hill = 3 * np.exp(-((X - 1) ** 2).sum(axis=1) / 3)
    return X, hill + np.sin(1.5 * X[:, 0]) + rng.normal(0, recipe.noise, recipe.size)

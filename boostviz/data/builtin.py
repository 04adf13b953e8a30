"""The datasets in the picker. A new one is a Source here, and its title in `text.data`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from boostviz.data import synthetic
from boostviz.data.dataset import Dataset
from boostviz.data.split import shuffled_split, stratified_split
from boostviz.data.synthetic import Recipe, Rows
from boostviz.text import data as messages
from boostviz.text.formats import subscript

Maker = Callable[[Recipe], Dataset]

COLOURS = ("blue", "orange")  # generated classes are named for how they are drawn
SIGNS = ("−1", "+1")
SPLIT = ("seed", "test_share")
GENERATED = ("size", "noise", "flip", "balance", *SPLIT)
NUMBERS = ("size", "noise", "flip", *SPLIT)


@dataclass(frozen=True)
class Source:
    name: str  # in links
    make: Maker | None = None  # None where the visitor supplies the rows
    options: tuple[str, ...] = ()  # the Recipe fields that have an effect
    defaults: dict[str, Any] = field(default_factory=dict)  # settings it opens with

    @property
    def label(self) -> str:
        return messages.TITLES[self.name]()

    @property
    def about(self) -> str:
        return messages.DESCRIPTIONS[self.name]()


def _dataset(
    rows: Rows,
    classes: tuple[str, ...],
    recipe: Recipe | None = None,
    names: tuple[str, ...] = (),
    seed_offset: int = 0,
    stratify: bool = True,
) -> Dataset:
    """Split by the recipe, if there is one, then flip its share of the training labels."""
    X, codes = rows
    train, test = np.arange(len(X)), np.arange(0)
    flipped = None
    if recipe and recipe.test_share:
        seed = recipe.seed + seed_offset
        train, test = shuffled_split(codes, len(classes), recipe.test_share, seed, stratify)
    seen = codes[train]
    if recipe and recipe.flip:
        order = np.random.default_rng([recipe.seed, 1]).permutation(len(train))
        flipped = order < round(len(train) * recipe.flip)
        seen = np.where(flipped, 1 - seen, seen)
    labels = np.array(classes)
    names = names or tuple(f"x{subscript(i)}" for i in range(X.shape[1]))
    return Dataset(
        X[train], labels[seen], X[test], labels[codes[test]], names, classes, flipped=flipped
    )


def _generated(generate: Callable[[Recipe], Rows], **split: Any) -> Maker:
    return lambda recipe: _dataset(generate(recipe), COLOURS, recipe, **split)


def _regression(rows: Rows, recipe: Recipe | None = None, names: tuple[str, ...] = ()) -> Dataset:
    """The recipe's `flip` is the share of training targets that are thrown far off."""
    X, y = rows
    train, test = np.arange(len(X)), np.arange(0)
    if recipe and recipe.test_share:
        train, test = stratified_split(np.zeros(len(X), int), recipe.test_share, recipe.seed)
    seen, thrown = y[train], None
    if recipe and recipe.flip:
        rng = np.random.default_rng([recipe.seed, 1])
        thrown = rng.permutation(len(train)) < round(len(train) * recipe.flip)
        seen = seen + thrown * rng.uniform(3, 6, len(train)) * y.std()
    names = names or tuple(f"x{subscript(i)}" for i in range(X.shape[1]))
    return Dataset(X[train], seen, X[test], y[test], names, (), flipped=thrown)


def _ten_values(_: Recipe) -> Dataset:
    y = np.array([5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05])
    return _regression((np.arange(1.0, 11)[:, None], y), names=("x",))


def _diabetes(recipe: Recipe) -> Dataset:
    X, progression, names = _bundled("diabetes", scaled=False)
    return _regression((X, progression), recipe, names)


def _toy(_: Recipe) -> Dataset:
    X = np.array([[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]])
    return _dataset((X, np.array([1, 1, 0, 0, 1])), SIGNS)


def _line(_: Recipe) -> Dataset:
    codes = np.array([1, 1, 1, 0, 0, 0, 1, 1, 1, 0])
    return _dataset((np.arange(10.0)[:, None], codes), SIGNS, names=("x",))


def _bundled(name: str, **options: Any) -> tuple[np.ndarray, np.ndarray, tuple[str, ...]]:
    from sklearn import datasets

    bunch = getattr(datasets, f"load_{name}")(**options)
    return bunch.data, bunch.target, tuple(map(str, bunch.feature_names))


def _iris(recipe: Recipe) -> Dataset:
    X, species, names = _bundled("iris")
    classes: tuple[str, ...] = ("setosa", "versicolor", "virginica")
    if recipe.species != "all":
        species = (species == classes.index(recipe.species)).astype(int)
        classes = ("other", recipe.species)
    return _dataset((X, species), classes, recipe, names, stratify=False)


def _cancer(recipe: Recipe) -> Dataset:
    X, benign, names = _bundled("breast_cancer")
    return _dataset((X, 1 - benign), ("benign", "malignant"), recipe, names)


def _wine(recipe: Recipe) -> Dataset:
    X, cultivar, names = _bundled("wine")
    return _dataset((X, cultivar), ("cultivar 1", "cultivar 2", "cultivar 3"), recipe, names)


_SOURCES = (
    Source("toy", _toy, defaults={"rounds": 3, "thresholds": "grid"}),  # as in the book
    Source(
        "blobs",
        # The widely shown example draws with seed 40 and splits, unstratified, with 43.
        _generated(synthetic.blobs, seed_offset=3, stratify=False),
        GENERATED,
        {"size": 550, "noise": 2.2, "seed": 40, "rounds": 20},
    ),
    Source(
        "iris",
        _iris,
        ("species", *SPLIT),
        {"features": (0, 1), "test_share": 0.2, "seed": 42, "rounds": 50},
    ),
    Source("upload", None, SPLIT, {"test_share": 0.25}),
    Source("moons", _generated(synthetic.moons), GENERATED),
    Source("circles", _generated(synthetic.circles), GENERATED, {"noise": 0.12}),
    Source("xor", _generated(synthetic.xor), GENERATED, {"noise": 0.0}),
    Source("spirals", _generated(synthetic.spirals), GENERATED, {"noise": 0.04, "size": 600}),
    Source("diagonal", _generated(synthetic.diagonal), ("angle", *GENERATED), {"noise": 0.0}),
    Source("line", _line, defaults={"rounds": 3}),
    Source(
        "spheres",
        _generated(synthetic.spheres),
        GENERATED,
        {"size": 12_000, "test_share": 5 / 6, "noise": 0.0, "rounds": 400},
    ),
    Source("cancer", _cancer, SPLIT),
    Source("wine", _wine, SPLIT),
    Source(
        "long-servedio",
        _generated(synthetic.long_servedio),
        ("size", "flip", "balance", *SPLIT),
        {"size": 5_000, "test_share": 0.2},
    ),
    Source(
        "curve",
        lambda recipe: _regression(synthetic.curve(recipe), recipe, ("x",)),
        NUMBERS,
        {"size": 200, "rate": 0.5},
    ),
    Source(
        "surface",
        lambda recipe: _regression(synthetic.surface(recipe), recipe),
        NUMBERS,
        {"size": 600, "rate": 0.3, "depth": 2},
    ),
    Source("ten-values", _ten_values, defaults={"rounds": 6}),
    Source("diabetes", _diabetes, SPLIT, {"rate": 0.1}),
    Source("drawn"),
)
SOURCES = {source.name: source for source in _SOURCES}

"""The datasets in the picker. A new one is a Source here, and its title in `text.data`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from boostviz.data import synthetic
from boostviz.data.dataset import Dataset
from boostviz.data.split import shuffled_split
from boostviz.data.synthetic import Recipe, Rows
from boostviz.text import data as messages
from boostviz.text.formats import subscript

Maker = Callable[[Recipe], Dataset]

COLOURS = ("blue", "orange")  # generated classes are named for how they are drawn
SIGNS = ("−1", "+1")
SPLIT = ("seed", "test_share")
GENERATED = ("size", "noise", "flip", "balance", *SPLIT)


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


def _toy(_: Recipe) -> Dataset:
    X = np.array([[1, 2.1], [2, 1.1], [1.3, 1], [1, 1], [2, 1]])
    return _dataset((X, np.array([1, 1, 0, 0, 1])), SIGNS)


def _line(_: Recipe) -> Dataset:
    codes = np.array([1, 1, 1, 0, 0, 0, 1, 1, 1, 0])
    return _dataset((np.arange(10.0)[:, None], codes), SIGNS, names=("x",))


def _bundled(name: str) -> tuple[np.ndarray, np.ndarray, tuple[str, ...]]:
    from sklearn import datasets

    bunch = getattr(datasets, f"load_{name}")()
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
    Source("drawn"),
)
SOURCES = {source.name: source for source in _SOURCES}

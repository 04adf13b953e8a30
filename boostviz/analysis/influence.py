"""What the finished model makes of each of the source's columns, one-hot features put together."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from boostviz.analysis.additive import StepFunction, only_stumps, take_apart
from boostviz.core.estimator import AdaBoost
from boostviz.data.dataset import Dataset

OTHER, MISSING = "(any other)", "(missing)"


@dataclass(frozen=True)
class Categories:
    """What each category that occurs in the training rows adds to the scores."""

    names: list[str]
    rows: np.ndarray  # (categories,) how many have it
    levels: np.ndarray  # (categories, scores)


@dataclass(frozen=True)
class Influence:
    name: str
    features: list[int]
    votes: float  # its features' share of all α
    # With stumps only: the mean size of what it adds to a training row's score, and what it adds.
    effect: float = 0.0
    shape: StepFunction | Categories | None = None


@dataclass(frozen=True)
class Influences:
    columns: list[Influence]  # those that the model uses, the strongest first
    unused: list[str]
    base: np.ndarray | None  # the average row's scores; None unless the learners are stumps

    @property
    def effect_shares(self) -> np.ndarray:
        effects = np.array([column.effect for column in self.columns])
        return effects / (effects.sum() or 1.0)


def source_columns(data: Dataset) -> dict[str, list[int]]:
    """Each column's features: several for one that was one-hot encoded."""
    columns: dict[str, list[int]] = {}
    for feature, name in enumerate(data.feature_names):
        columns.setdefault((data.categories or {}).get(name, (name,))[0], []).append(feature)
    return columns


def influences(model: AdaBoost, data: Dataset) -> Influences:
    importances = model.feature_importances_
    additive = take_apart(model) if model.n_rounds_ and only_stumps(model) else None
    trained = np.flatnonzero(~model.validation_rows_)
    columns, unused = [], []
    for name, features in source_columns(data).items():
        votes = float(importances[features].sum())
        if not votes:
            unused.append(name)
        elif additive is None:
            columns.append(Influence(name, features, votes))
        else:
            steps = {f: additive.steps[f] for f in features if f in additive.steps}
            added = np.zeros((len(trained), len(additive.base)))
            for feature, step in steps.items():
                added += step(data.X[trained, feature])
            shape: StepFunction | Categories
            if data.feature_names[features[0]] in (data.categories or {}):
                shape = _categories(data, features, trained, added)
            else:
                shape = steps[features[0]]
            columns.append(Influence(name, features, votes, float(np.abs(added).mean()), shape))
    columns.sort(key=lambda column: (-column.effect, -column.votes))
    return Influences(columns, unused, additive.base if additive else None)


def _categories(
    data: Dataset, features: list[int], trained: np.ndarray, added: np.ndarray
) -> Categories:
    meanings = [(data.categories or {})[data.feature_names[feature]] for feature in features]
    encoded = [category for _, category in meanings]
    hot = data.X[trained[:, None], features]
    kinds = np.select(
        [np.isnan(hot[:, 0]), ~hot.any(axis=1)], [len(features) + 1, len(features)], hot.argmax(1)
    )
    names = [*encoded, _unencoded(data, meanings[0][0], encoded), MISSING]
    present, examples, rows = np.unique(kinds, return_index=True, return_counts=True)
    return Categories([names[kind] for kind in present], rows, added[examples])


def _unencoded(data: Dataset, column: str, encoded: list[str]) -> str:
    """The name for rows in which none of a column's features is 1."""
    known = {c.name: c.categories for c in data.reading.columns} if data.reading else {}
    others = set(known.get(column, ())) - set(encoded)
    return others.pop() if len(others) == 1 else OTHER

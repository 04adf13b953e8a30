"""What each of the source's columns does in the finished model, one-hot features put together."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
from sklearn.base import BaseEstimator

from boostviz.core import Ensemble, Tree
from boostviz.core.importance import feature_importances
from boostviz.data.dataset import Dataset
from boostviz.progress import Progress, no_progress
from boostviz.text import diagnose as text


@dataclass(frozen=True)
class StepFunction:
    """What the stumps on one feature add to the scores: one score for two classes, else K."""

    thresholds: np.ndarray  # (steps,) ascending
    # (steps + 2, scores) up to each threshold, then above the last, then for a missing value.
    levels: np.ndarray

    def __call__(self, values: np.ndarray) -> np.ndarray:
        """(values, scores). A value on a threshold goes left, as in the stump."""
        return self.levels[np.where(np.isnan(values), -1, self.thresholds.searchsorted(values))]


@dataclass(frozen=True)
class Additive:
    """Each function averages 0 over the rows that were trained on, so `base` is their mean score.

    SAMME's scores are taken relative to their mean over classes, which changes no prediction.
    """

    base: np.ndarray  # (scores,)
    steps: dict[int, StepFunction]  # for the features that a stump splits


def only_stumps(ensemble: Ensemble) -> bool:
    used = (history.learners[: ensemble.best_round] for history in ensemble.histories)
    return all(isinstance(tree, Tree) and len(tree.vote) == 3 for trees in used for tree in trees)


def take_apart(ensemble: Ensemble) -> Additive:
    """A finished model that holds `only_stumps`, as a constant plus a step function a feature."""
    width = ensemble.start.size
    stumps = defaultdict(list)
    for booster, history in enumerate(ensemble.histories):
        for i, tree in enumerate(history.learners[: ensemble.best_round]):
            assert isinstance(tree, Tree)
            sides = history.node_scores(i)[[tree.left[0], tree.right[0]]]
            if sides.ndim == 1:
                sides = np.outer(sides, np.arange(width) == booster)
            else:
                sides = sides - sides.mean(axis=1, keepdims=True)
            missing = sides[0 if tree.missing_left[0] else 1]
            stumps[int(tree.feature[0])].append((tree.threshold[0], *sides, missing))

    X, trained = ensemble.histories[0].X, ~ensemble.validation_rows
    base, steps = np.zeros(width), {}
    for feature, parts in sorted(stumps.items()):
        cuts, left, right, missing = map(np.array, zip(*parts, strict=True))
        thresholds, place = np.unique(cuts, return_inverse=True)
        jumps = np.zeros((len(thresholds) + 1, width))
        np.add.at(jumps, place + 1, right - left)
        levels = np.vstack([left.sum(axis=0) + jumps.cumsum(axis=0), missing.sum(axis=0)])
        step = StepFunction(thresholds, levels)
        mean = step(X[trained, feature]).mean(axis=0)
        base += mean
        if (left != right).any():  # a stump that votes alike on both sides only moves the base
            steps[feature] = replace(step, levels=levels - mean)
    return Additive(base, steps)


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


def influences(
    model: Ensemble | BaseEstimator, data: Dataset, progress: Progress = no_progress
) -> Influences:
    ensemble = model if isinstance(model, Ensemble) else model.ensemble_
    importances = feature_importances(ensemble.histories, ensemble.best_round, ensemble.n_features)
    additive = take_apart(ensemble) if ensemble.n_rounds and only_stumps(ensemble) else None
    trained = np.flatnonzero(~ensemble.validation_rows)
    columns, unused = [], []
    for name, features in source_columns(data).items():
        progress(features[0], ensemble.n_features)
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
    names = [*encoded, _unencoded(data, meanings[0][0], encoded), text.MISSING()]
    present, examples, rows = np.unique(kinds, return_index=True, return_counts=True)
    return Categories([names[kind] for kind in present], rows, added[examples])


def _unencoded(data: Dataset, column: str, encoded: list[str]) -> str:
    """The name for rows in which none of a column's features is 1."""
    known = {c.name: c.categories for c in data.reading.columns} if data.reading else {}
    others = set(known.get(column, ())) - set(encoded)
    return others.pop() if len(others) == 1 else text.ANY_OTHER()

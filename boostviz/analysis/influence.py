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

MOST_ROWS, MOST_CELLS = 1000, 5_000_000  # for which deeper trees' contributions are worked out


@dataclass(frozen=True)
class StepFunction:
    """What the stumps on one feature add to the scores: K scores, or one up to two classes."""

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
    used = (term.tree for terms in ensemble.rounds[: ensemble.best_round] for term in terms)
    return all(isinstance(tree, Tree) and len(tree.vote) == 3 for tree in used)


def take_apart(ensemble: Ensemble) -> Additive:
    """A finished model that holds `only_stumps`, as a constant plus a step function a feature."""
    width = ensemble.start.size
    stumps = defaultdict(list)
    for terms in ensemble.rounds[: ensemble.best_round]:
        for tree, values, outputs in terms:
            leaves = [tree.left[0], tree.right[0]]
            sides = values[leaves, None]
            if outputs is not None:
                sides = sides * (outputs[leaves, None] == np.arange(width))
                if not ensemble.one_vs_rest:
                    sides = sides - sides.mean(axis=1, keepdims=True)
            missing = sides[0 if tree.missing_left[0] else 1]
            stumps[int(tree.feature[0])].append((tree.threshold[0], *sides, missing))

    X, trained = ensemble.histories[0].X, ~ensemble.validation_rows
    base, steps = ensemble.start.astype(float).ravel(), {}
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
    """What each category that occurs in the training rows adds to the scores, on average."""

    names: list[str]
    rows: np.ndarray  # (categories,) how many have it
    levels: np.ndarray  # (categories, scores)


@dataclass(frozen=True)
class Scatter:
    """What a column adds to some training rows' scores, where that depends on the other columns."""

    rows: np.ndarray  # positions in X
    levels: np.ndarray  # (rows, scores)


@dataclass(frozen=True)
class Influence:
    name: str
    features: list[int]
    votes: float  # its features' share of all α
    # The mean size of what it adds to a training row's score, and what it adds.
    effect: float = 0.0
    shape: StepFunction | Categories | Scatter | None = None


@dataclass(frozen=True)
class Influences:
    columns: list[Influence]  # those that the model uses, the strongest first
    unused: list[str]
    base: np.ndarray | None  # the average row's scores; None unless the learners are stumps
    sampled: int = 0  # for deeper trees, the training rows whose Shapley values give the effects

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
    shapley = None
    if ensemble.n_rounds and additive is None and _own_trees(ensemble):
        trained = _sample(ensemble, trained)
        shapley = _shapley_values(ensemble, data.X[trained], progress)
    columns, unused = [], []
    for name, features in source_columns(data).items():
        if additive:
            progress(features[0], ensemble.n_features)
        votes = float(importances[features].sum())
        if additive:
            used = any(feature in additive.steps for feature in features)
        else:
            used = bool(votes or (shapley is not None and shapley[..., features].any()))
        if not used:
            unused.append(name)
        elif shapley is not None:
            added = shapley[..., features].sum(axis=-1)
            spread: Scatter | Categories = Scatter(trained, added)
            if data.feature_names[features[0]] in (data.categories or {}):
                spread = _categories(data, features, trained, added)
            columns.append(Influence(name, features, votes, float(np.abs(added).mean()), spread))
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
    sampled = 0 if shapley is None else len(trained)
    return Influences(columns, unused, additive.base if additive else None, sampled)


def _own_trees(ensemble: Ensemble) -> bool:
    return all(isinstance(term.tree, Tree) for terms in ensemble.rounds for term in terms)


def _sample(ensemble: Ensemble, rows: np.ndarray) -> np.ndarray:
    most = min(MOST_ROWS, MOST_CELLS // (ensemble.start.size * ensemble.n_features))
    return np.sort(np.random.default_rng(0).permutation(rows)[:most])


def _shapley_values(ensemble: Ensemble, X: np.ndarray, progress: Progress) -> np.ndarray:
    """(rows, scores, features + 1). SAMME's are relative to their mean, as in `take_apart`."""
    values = ensemble.contributions(X, progress)
    if ensemble.n_classes <= 2:
        return values[:, None]
    return values if ensemble.one_vs_rest else values - values.mean(axis=1, keepdims=True)


def mean_levels(kinds: np.ndarray, added: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each distinct value of `kinds`, how many rows have it, and their mean of `added`."""
    present, places, rows = np.unique(kinds, return_inverse=True, return_counts=True)
    sums = np.column_stack([np.bincount(places, score) for score in added.T])
    return present, rows, sums / rows[:, None]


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
    present, rows, levels = mean_levels(kinds, added)
    return Categories([names[kind] for kind in present], rows, levels)


def _unencoded(data: Dataset, column: str, encoded: list[str]) -> str:
    """The name for rows in which none of a column's features is 1."""
    known = {c.name: c.categories for c in data.reading.columns} if data.reading else {}
    others = set(known.get(column, ())) - set(encoded)
    return others.pop() if len(others) == 1 else text.ANY_OTHER()

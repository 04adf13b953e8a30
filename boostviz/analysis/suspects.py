"""What looks wrong with the labels: rows that the others contradict, and a column that leaks."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from boostviz.analysis.cost import fit_seconds
from boostviz.analysis.influence import source_columns
from boostviz.core import Ensemble
from boostviz.data.dataset import Dataset
from boostviz.data.split import FOLDS, assign_folds
from boostviz.progress import Progress, no_progress, share_of
from boostviz.settings import ModelSettings

DEEPEST = 3
SUREST_SHARE = 0.1
SURPRISES = 0.01  # the share of those rows that may disagree though their labels are right
TRIED_COLUMNS, TRIED_ROWS = 4, 20_000
FEWEST_TO_TELL = 40  # rows outside the commonest class
LEFT_WRONG = 0.05  # of the mistakes made by always guessing the commonest class


@dataclass(frozen=True)
class Suspects:
    """Training rows from the most suspect down, each judged by a model that never saw it."""

    rows: np.ndarray  # positions in X
    probabilities: np.ndarray  # of each one's own label
    predictions: np.ndarray

    @property
    def nbytes(self) -> int:
        return 3 * self.rows.nbytes


def find_suspects(data: Dataset, depth: int = 1, progress: Progress = no_progress) -> Suspects:
    """Raises DataError if there are too few rows for folds."""
    folds = assign_folds(data.codes)
    probabilities = np.zeros((len(folds), data.codes.max() + 1))
    for fold in np.unique(folds).tolist():
        held, model = folds == fold, _judge(data, depth).estimator()
        model.fit(data.X[~held], data.codes[~held], progress=share_of(progress, fold, FOLDS))
        probabilities[np.ix_(held, model.classes_)] = model.predict_proba(data.X[held])
    rows = suspect_order(probabilities, data.codes)
    return Suspects(rows, probabilities[rows, data.codes[rows]], probabilities[rows].argmax(axis=1))


@dataclass(frozen=True)
class Misses:
    """A regression's training rows from the largest error down, by a model that never saw them."""

    rows: np.ndarray  # positions in X
    predictions: np.ndarray

    @property
    def nbytes(self) -> int:
        return 2 * self.rows.nbytes


def find_misses(data: Dataset, depth: int = 1, progress: Progress = no_progress) -> Misses:
    """Raises DataError if there are too few rows for folds."""
    folds, predictions = assign_folds(data.codes), np.zeros(len(data.X))
    for fold in range(FOLDS):
        held, model = folds == fold, _judge(data, depth).estimator()
        model.fit(data.X[~held], data.y[~held], progress=share_of(progress, fold, FOLDS))
        predictions[held] = model.predict(data.X[held])
    rows = np.argsort(-np.abs(data.y - predictions), kind="stable")
    return Misses(rows, predictions[rows])


def suspects_seconds(data: Dataset, depth: int) -> float:
    return FOLDS * fit_seconds(_judge(data, depth), data)


def _judge(data: Dataset, depth: int) -> ModelSettings:
    """It learns slowly and caps the weights, so that wrong labels do not bend it."""
    judge = ModelSettings(rounds=100, rate=0.2, algorithm="huber", depth=min(depth, DEEPEST))
    return judge if data.classes else replace(judge, algorithm="gradient", loss="absolute_error")


def suspect_order(probabilities: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Rows by the probability of their label, lowest first, without picking on a rare class.

    Labels that disagree where the model is surest are mostly noise, so their share estimates how
    many labels are wrong. That many rows lead as they are. The rest are ranked as if every class
    were equally common, since a rare label is improbable even where it is right.
    """
    every, sizes = np.arange(len(codes)), np.bincount(codes)
    surest = np.argsort(-probabilities.max(axis=1), kind="stable")
    surest = surest[: math.ceil(SUREST_SHARE * len(codes))]
    disagree = np.mean(probabilities[surest].argmax(axis=1) != codes[surest])
    noise = max(float(disagree) - SURPRISES, 0)
    balanced = probabilities / sizes.clip(1)
    balanced /= balanced.sum(axis=1, keepdims=True)
    alone = sizes[codes] == 1  # no other row can speak for its class, so it comes last
    leading = np.lexsort((probabilities[every, codes], alone))[: round(noise * np.sum(~alone))]
    rest = np.lexsort((balanced[every, codes], alone))
    return np.r_[leading, rest[~np.isin(rest, leading)]]


@dataclass(frozen=True)
class Giveaway:
    """A column that predicts the label by itself, and how it does on rows that were held out."""

    column: str
    right: int
    rows: int


def find_giveaway(
    ensemble: Ensemble, data: Dataset, progress: Progress = no_progress
) -> Giveaway | None:
    """Boosting reaches for such a column at once, so only the first few that it uses are tried."""
    from sklearn.tree import DecisionTreeClassifier

    rows = np.random.default_rng(0).permutation(len(data.X))[:TRIED_ROWS]
    codes = data.codes[rows]
    sizes = np.bincount(codes)
    if np.sum(sizes[sizes > 1]) - sizes.max() < FEWEST_TO_TELL:
        return None
    held, columns, found = assign_folds(codes) < FOLDS // 2, source_columns(data), []
    blind = np.count_nonzero(codes[held] != sizes.argmax())
    tree = DecisionTreeClassifier(
        max_leaf_nodes=32 + len(sizes), min_samples_leaf=5, random_state=0
    )
    for done, name in enumerate(_first_used(ensemble, columns), 1):
        values = _ranks(data.X[rows[:, None], columns[name]])[:, None]
        predicted = tree.fit(values[~held], codes[~held]).predict(values[held])
        wrong = int(np.count_nonzero(predicted != codes[held]))
        if wrong <= LEFT_WRONG * blind:
            found.append(Giveaway(name, len(predicted) - wrong, len(predicted)))
        progress(done, TRIED_COLUMNS)
    return max(found, key=lambda giveaway: giveaway.right, default=None)


def _first_used(ensemble: Ensemble, columns: dict[str, list[int]]) -> list[str]:
    names = {feature: name for name, features in columns.items() for feature in features}
    trees = (term.tree for terms in ensemble.rounds for term in terms)
    used = (names[feature] for tree in trees for feature in tree.feature[tree.left >= 0].tolist())
    return list(dict.fromkeys(used))[:TRIED_COLUMNS]


def _ranks(features: np.ndarray) -> np.ndarray:
    """A number or a one-hot category as its place among the column's values. Missing is last."""
    values = features @ np.arange(1, features.shape[1] + 1)
    ordered = np.sort(values)
    return ordered.searchsorted(values) + ordered.searchsorted(values, side="right")

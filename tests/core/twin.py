"""AdaBoost by brute force, straight from the definitions. It shares no code with boostviz."""

import math
from itertools import pairwise

import numpy as np

TIE = 1e-12
SMOOTHING = 1e-4


def questions(X, kind):
    """Every (feature, threshold, missing_left) in tie order. None: the feature has no NaN."""
    for feature, column in enumerate(X.T):
        values = sorted(set(column[~np.isnan(column)]))
        has_missing = np.isnan(column).any()
        if not values:
            continue
        if kind == "grid":
            thresholds = [values[0] + k * ((values[-1] - values[0]) / 10) for k in range(-1, 11)]
        else:
            thresholds = [(a + b) / 2 if kind == "midpoint" else a for a, b in pairwise(values)]
        for threshold in thresholds:
            for missing_left in (True, False) if has_missing else (None,):
                yield feature, threshold, missing_left
        if has_missing and kind != "grid":
            yield feature, values[-1], False


def answers(X, question):
    feature, threshold, missing_left = question
    return np.where(np.isnan(X[:, feature]), bool(missing_left), X[:, feature] <= threshold)


def impurity(sides, name):
    """For class weights (..., classes)."""
    weight = sides.sum(axis=-1)
    if name == "error":
        return weight - sides.max(axis=-1)
    if name == "gini":
        shares = sides / np.where(weight > 0, weight, 1)[..., None]
        return weight * (1 - (shares**2).sum(axis=-1))
    return 2 * np.sqrt((sides + SMOOTHING).prod(axis=-1))


def heaviest(side):
    return next(k for k, weight in enumerate(side) if weight >= max(side) * (1 - TIE))


class Twin:
    least_weight = 0

    def __init__(self, X, y, n_classes, thresholds="midpoint", impurity="error", max_depth=1):
        self.X, self.y, self.n_classes = X, y, n_classes
        self.kind, self.impurity, self.depth = thresholds, impurity, max_depth
        self.questions = list(questions(X, thresholds))
        self.lefts = np.array([answers(X, q) for q in self.questions], bool).reshape(-1, len(y))

    def scores(self, weights):
        by_class = np.eye(self.n_classes)[self.y] * weights[:, None]
        sides = np.array([self.lefts @ by_class, ~self.lefts @ by_class])
        too_light = sides.sum(axis=-1).min(axis=0) < self.least_weight - TIE
        return np.where(too_light, np.inf, impurity(sides, self.impurity).sum(axis=0))

    def vote(self, weights):
        return heaviest([weights[self.y == k].sum() for k in range(self.n_classes)])

    def stump(self, weights):
        """The question (None if there is none), and the leaves as (rows, vote)."""
        scores = self.scores(weights)
        unsplit = impurity(np.bincount(self.y, weights), self.impurity)
        needed = unsplit if self.least_weight and self.impurity != "exponential" else np.inf
        if scores.min(initial=np.inf) + TIE >= needed:
            return None, [(np.ones(len(weights), dtype=bool), self.vote(weights))]
        best = np.flatnonzero(scores <= scores.min() + TIE)[0]
        sides = self.lefts[best], ~self.lefts[best]
        return self.questions[best], [(s, self.vote(weights * s)) for s in sides if s.any()]

    def tree(self, weights, rows, levels):
        """The leaves as (rows, vote)."""
        own = weights * rows
        totals = np.bincount(self.y, own, self.n_classes)
        if levels and np.count_nonzero(totals) > 1 and self.questions:
            scores = self.scores(own)
            unsplit = impurity(np.array([totals, 0 * totals]), self.impurity).sum()
            if scores.min() + TIE < unsplit:
                choices = self.lefts[scores <= scores.min() + TIE]
            else:
                parts = self.lefts[:, rows].any(axis=1) & ~self.lefts[:, rows].all(axis=1)
                choices = self.lefts[parts & (levels > 1 and not self.least_weight)]
            if len(choices):
                sides = rows & choices[0], rows & ~choices[0]
                return [leaf for side in sides for leaf in self.tree(weights, side, levels - 1)]
        return [(rows, self.vote(own))]

    def boost(self, start, n_rounds, rate=1.0, algorithm="discrete"):
        """For each round: the question, each row's vote and say, ε, and the weights it met."""
        margin, earlier = np.zeros(len(start)), 0.0
        n_classes = max(len(set(self.y)), 2)
        for _ in range(n_rounds):
            weights = start * np.exp(-(margin.clip(0) if algorithm == "huber" else margin))
            weights /= weights.sum()
            if self.depth == 1:
                question, leaves = self.stump(weights)
            else:
                question, leaves = None, self.tree(weights, start > 0, self.depth)
            votes = sum(rows * vote for rows, vote in leaves)
            wrong = votes != self.y
            error = weights[wrong].sum()
            if error >= 1 - 1 / n_classes - TIE:
                return
            odds = (1 - error) / error if error else (1 - 1e-6) / 1e-6
            says = np.full(len(start), rate / 2 * math.log(odds * (n_classes - 1)))
            if error == 0:
                yield question, votes, says + earlier, error, weights
                return
            if algorithm == "real":
                for rows, _ in leaves:
                    right, missed = (weights[rows & m].sum() + SMOOTHING for m in (~wrong, wrong))
                    says[rows] = rate / 2 * math.log(right / missed)
            yield question, votes, says, error, weights
            earlier += says.max()
            margin += np.where(wrong, -says, says)


def awkward_table(rng, n_rows, n_classes):
    """Smooth, tied, one-hot, constant, repeated and gappy features, and uneven weights."""
    y = rng.permutation(np.arange(n_rows) % n_classes)
    if rng.random() < 0.3:
        y[n_classes:][rng.random(n_rows - n_classes) < 0.7] = 0
        y[:n_classes] = np.arange(n_classes)
    columns = []
    for _ in range(rng.integers(1, 6)):
        smooth = rng.normal(size=n_rows) + rng.normal() * (y == rng.integers(n_classes))
        kinds = [smooth, smooth, smooth.round(1), smooth.round(), smooth > 1, smooth.clip(0.5)]
        kinds += [np.full(n_rows, 3.0), -columns[-1] if columns else smooth]
        column = kinds[rng.integers(len(kinds))].astype(float)
        column[rng.random(n_rows) < rng.choice([0, 0, 0, 0, 0.1, 0.3, 0.7, 1])] = np.nan
        columns.append(column)
    kinds = [np.ones(n_rows), rng.integers(1, 4, n_rows), rng.lognormal(0, 2, n_rows)]
    weights = kinds[rng.integers(3)]
    return np.column_stack(columns), y, weights / weights.sum()

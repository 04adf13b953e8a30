"""The models that AdaBoost is set against, fitted by scikit-learn.

`sklearn.ensemble` is slow to import, so each function imports it when it is first called.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from boostviz.core.estimator import AdaBoost
from boostviz.progress import Progress

OnFit = Callable[[np.ndarray], None]  # given a tree's sample weights

SEED = 0
SMALL_FOREST_TREES, SMALL_FOREST_DEPTH = 5, 2
FOREST_BATCH = 10  # trees grown between reports of progress
# In the units of `experiment.work`: one bit of one cell in one level of a scikit-learn tree,
# and the fixed cost of any tree.
BIT_COST, TREE_COST = 2, 400_000
SAMPLED_ROWS = 20_000
MEASURE_COST = 40  # scoring and ranking one row for one class after one round


@dataclass(frozen=True, eq=False)
class Task:
    """The rows that every rival learns from, and the settings that it shares with AdaBoost."""

    X: np.ndarray
    codes: np.ndarray
    rounds: int
    rate: float = 1.0
    depth: int = 1
    weights: np.ndarray | None = None

    @cached_property
    def bits(self) -> float:
        """Log₂ of each feature's distinct values, summed: sorting a one-hot feature is cheap."""
        sample = self.X[:: math.ceil(len(self.X) / SAMPLED_ROWS)]
        return sum(math.log2(max(len(np.unique(column)), 2)) for column in sample.T)


@dataclass(frozen=True, eq=False)
class Fitted:
    model: Any
    trees: list[Any]  # every scikit-learn tree in it, the earliest first
    rounds: int
    staged: Callable[[np.ndarray], Iterator[np.ndarray]]  # probabilities after each round


@dataclass(frozen=True)
class Rival:
    about: str
    fit: Callable[[Task, Progress], Fitted]
    round_cost: Callable[[Task], float]
    single: bool = False  # whether it is one tree, however many rounds are asked for
    takes_missing: bool = True


def tree_cost(task: Task, depth: int | None = None, forest: bool = False) -> float:
    """The work of one tree. A forest's trees try only some features."""
    rows, features = task.X.shape
    tried = math.isqrt(features) / features if forest else 1
    return TREE_COST + BIT_COST * rows * task.bits * tried * (depth or math.log2(rows))


def one_tree(task: Task, depth: int | None) -> Fitted:
    from sklearn.tree import DecisionTreeClassifier

    tree = DecisionTreeClassifier(max_depth=depth, random_state=SEED)
    return _averaged(tree.fit(task.X, task.codes, task.weights), [tree])


def bagging(
    task: Task, progress: Progress, depth: int | None = None, on_draw: OnFit | None = None
) -> Fitted:
    """`on_draw` hears, for each tree, how many times each row was drawn."""
    from sklearn.ensemble import BaggingClassifier

    tree = _reporting_tree(depth, progress, task.rounds, on_draw)
    model = BaggingClassifier(tree, task.rounds, random_state=SEED)
    model.fit(task.X, task.codes, sample_weight=task.weights)
    return _averaged(model, model.estimators_)


def random_forest(task: Task, progress: Progress) -> Fitted:
    """Grown in batches, which gives the same forest."""
    from sklearn.ensemble import RandomForestClassifier

    model = RandomForestClassifier(random_state=SEED, warm_start=True)
    for trees in (*range(FOREST_BATCH, task.rounds, FOREST_BATCH), task.rounds):
        model.set_params(n_estimators=trees).fit(task.X, task.codes, task.weights)
        progress(trees, task.rounds)
    return _averaged(model, model.estimators_)


def gradient_boosting(task: Task, progress: Progress) -> Fitted:
    from sklearn.ensemble import GradientBoostingClassifier

    model = GradientBoostingClassifier(
        n_estimators=task.rounds, learning_rate=task.rate, max_depth=task.depth, random_state=SEED
    )
    model.fit(task.X, task.codes, task.weights, monitor=lambda t, *_: progress(t + 1, task.rounds))
    return Fitted(model, list(model.estimators_.flat), task.rounds, model.staged_predict_proba)


def sklearn_adaboost(task: Task, progress: Progress) -> Fitted:
    from sklearn.ensemble import AdaBoostClassifier

    tree = _reporting_tree(task.depth, progress, task.rounds)
    model = AdaBoostClassifier(
        tree, n_estimators=task.rounds, learning_rate=task.rate, random_state=SEED
    )
    model.fit(task.X, task.codes, task.weights)
    return Fitted(model, model.estimators_, len(model.estimators_), model.staged_predict_proba)


def boosted_forests(task: Task, progress: Progress) -> Fitted:
    from sklearn.ensemble import RandomForestClassifier

    forest = RandomForestClassifier(SMALL_FOREST_TREES, max_depth=SMALL_FOREST_DEPTH)
    model = AdaBoost(task.rounds, task.rate, estimator=forest)
    model.fit(task.X, task.codes, task.weights, progress)
    if not model.n_rounds_:
        raise ValueError("Its first forest was no better than chance.")
    trees = [tree for learner in model.history_.learners for tree in learner.estimator.estimators_]
    return Fitted(model, trees, model.n_rounds_, model.staged_predict_proba)


def _averaged(model: Any, trees: list[Any]) -> Fitted:
    def staged(X: np.ndarray) -> Iterator[np.ndarray]:
        X = np.ascontiguousarray(X, dtype=np.float32)  # once, not once per tree
        totals = itertools.accumulate(tree.predict_proba(X, check_input=False) for tree in trees)
        return (total / done for done, total in enumerate(totals, 1))

    return Fitted(model, trees, len(trees), staged)


def _reporting_tree(
    depth: int | None, progress: Progress, total: int, on_fit: OnFit | None = None
) -> Any:
    """A tree whose every copy reports when fitted, for ensembles that report nothing."""
    from sklearn.tree import DecisionTreeClassifier

    done = itertools.count()

    class ReportingTree(DecisionTreeClassifier):
        def fit(self, X: Any, y: Any, sample_weight: Any = None, check_input: bool = True) -> Any:
            progress(next(done), total)
            if on_fit:
                on_fit(sample_weight)
            return super().fit(X, y, sample_weight, check_input)

    return ReportingTree(max_depth=depth)


def _gradient_cost(task: Task) -> float:
    classes = int(task.codes.max()) + 1
    return tree_cost(task, task.depth) * (classes if classes > 2 else 1)


RIVALS = {
    "One stump": Rival(
        "A single split, by Gini impurity.",
        lambda task, _: one_tree(task, 1),
        lambda task: tree_cost(task, 1),
        single=True,
    ),
    "One deep tree": Rival(
        "Grown until every leaf is pure.",
        lambda task, _: one_tree(task, None),
        tree_cost,
        single=True,
    ),
    "Bagging": Rival(
        "The mean of deep trees, each fitted to a resample of the rows.",
        bagging,
        tree_cost,
    ),
    "Random forest": Rival(
        "Bagging in which each split sees only a random few of the features.",
        random_forest,
        lambda task: tree_cost(task, forest=True),
    ),
    "Gradient boosting": Rival(
        "Trees fitted to the gradient of the log loss, at your depth and learning rate.",
        gradient_boosting,
        _gradient_cost,
        takes_missing=False,
    ),
    "scikit-learn's AdaBoost": Rival(
        "SAMME with splits by Gini impurity, at your depth and learning rate.",
        sklearn_adaboost,
        lambda task: tree_cost(task, task.depth),
        takes_missing=False,
    ),
    "AdaBoost over forests": Rival(
        f"Each weak learner is a random forest of {SMALL_FOREST_TREES} trees of depth "
        f"{SMALL_FOREST_DEPTH}, at your learning rate.",
        boosted_forests,
        lambda task: SMALL_FOREST_TREES * tree_cost(task, SMALL_FOREST_DEPTH, forest=True),
    ),
}


def rival_costs(task: Task, test_rows: int = 0) -> dict[str, float]:
    """The work of fitting and measuring each rival in full."""
    measuring = MEASURE_COST * (len(task.X) + test_rows) * max(int(task.codes.max()), 1)
    return {
        name: (1 if rival.single else task.rounds) * (rival.round_cost(task) + measuring)
        for name, rival in RIVALS.items()
    }


def affordable_rivals(task: Task, budget: float, test_rows: int = 0) -> list[str]:
    """The rivals that can run all their rounds. The budget goes to the cheapest first."""
    costs = rival_costs(task, test_rows)
    names = sorted(costs, key=costs.__getitem__)
    totals = itertools.accumulate(costs[name] for name in names)
    return [name for name, total in zip(names, totals, strict=True) if total <= budget]

"""The scikit-learn models that AdaBoost is compared with: their fits, and what those cost.

`sklearn.ensemble` is slow to import, so each function imports it when it is first called.
"""

from __future__ import annotations

import itertools
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from sklearn.utils.class_weight import compute_sample_weight

from boostviz.analysis import cost
from boostviz.analysis.split_weights import WeightBars
from boostviz.core import Tree
from boostviz.core.scores import decide
from boostviz.data.dataset import DataError
from boostviz.progress import Progress, no_progress
from boostviz.settings import ModelSettings
from boostviz.text import compare as text

OnFit = Callable[[Any, np.ndarray], None]  # given a fitted tree and its sample weights

SEED = 0
SMALL_FOREST_TREES, SMALL_FOREST_DEPTH = 5, 2
BATCH_TREES, BATCH_SECONDS = 10, 0.5  # the most that a forest grows between reports of progress
LARGEST_FLOAT32 = float(np.finfo(np.float32).max)


@dataclass(frozen=True, eq=False)
class Problem:
    """The training rows, and the settings whose rounds, rate, depth and class weights apply."""

    X: np.ndarray
    codes: np.ndarray
    settings: ModelSettings

    @cached_property
    def weights(self) -> np.ndarray | None:
        return compute_sample_weight("balanced", self.codes) if self.settings.balanced else None

    @cached_property
    def table(self) -> cost.Table:
        return cost.Table.of(self.X, self.codes)


@dataclass(frozen=True, eq=False)
class BaselineResult:
    """A fitted baseline, as a `Staged` model.

    Its scores are its probabilities or, for two classes, the second's less the first's.
    """

    model: Any
    trees: list[Any]  # every scikit-learn tree in it, the earliest first
    n_rounds: int
    staged_probabilities: Callable[[np.ndarray], Iterator[np.ndarray]]
    seconds: float = 0.0  # of processor time, to fit
    fill: Callable[[np.ndarray], np.ndarray] | None = None  # where it takes no missing values

    @property
    def n_classes(self) -> int:
        return len(self.model.classes_)

    def staged_scores(self, X: np.ndarray) -> Iterator[np.ndarray]:
        stages = self.staged_probabilities(self.fill(X) if self.fill else X)
        return (p[:, 1] - p[:, 0] for p in stages) if self.n_classes == 2 else stages

    def scores(self, X: np.ndarray) -> np.ndarray:
        return deque(self.staged_scores(X), maxlen=1)[0]

    def decide(self, scores: np.ndarray) -> np.ndarray:
        return decide(scores, self.n_classes == 2)

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        return np.stack([1 - scores, 1 + scores], axis=-1) / 2 if self.n_classes == 2 else scores

    def thresholds(self, feature: int) -> Iterator[np.ndarray]:
        """Each tree's thresholds on that feature."""
        fitted = (tree.tree_ for tree in self.trees)
        return (_before_rounding(nodes.threshold[nodes.feature == feature]) for nodes in fitted)


def _before_rounding(thresholds: np.ndarray) -> np.ndarray:
    """The largest values that go left, since scikit-learn first rounds each to 32 bits."""
    left = thresholds.astype(np.float32)
    left = np.where(left > thresholds, np.nextafter(left, np.float32(-np.inf)), left)
    between = (left.astype(float) + np.nextafter(left, np.float32(np.inf))) / 2
    return np.where(between.astype(np.float32) == left, between, np.nextafter(between, -np.inf))


def one_tree(problem: Problem, progress: Progress, depth: int | None = None) -> BaselineResult:
    tree = _reporting_tree(depth, progress, 1).set_params(random_state=SEED)
    return _averaged(tree.fit(problem.X, problem.codes, problem.weights), [tree])


def bagging(
    problem: Problem, progress: Progress, depth: int | None = None, on_draw: OnFit | None = None
) -> BaselineResult:
    """`on_draw` hears of each tree, and how many times each row was drawn for it."""
    from sklearn.ensemble import BaggingClassifier

    rounds = problem.settings.rounds
    tree = _reporting_tree(depth, progress, rounds, on_draw)
    model = BaggingClassifier(tree, rounds, random_state=SEED)
    model.fit(problem.X, problem.codes, sample_weight=problem.weights)
    return _averaged(model, model.estimators_)


def random_forest(problem: Problem, progress: Progress) -> BaselineResult:
    """Grown in batches, which gives the same forest."""
    from sklearn.ensemble import RandomForestClassifier

    rounds, per_tree = problem.settings.rounds, BASELINES["forest"].round_seconds(problem)
    batch = int(np.clip(BATCH_SECONDS / per_tree, 1, BATCH_TREES))
    model = RandomForestClassifier(random_state=SEED, warm_start=True)
    for trees in (*range(batch, rounds, batch), rounds):
        model.set_params(n_estimators=trees).fit(problem.X, problem.codes, problem.weights)
        progress(trees, rounds)
    return _averaged(model, model.estimators_)


def gradient_boosting(problem: Problem, progress: Progress) -> BaselineResult:
    from sklearn.ensemble import GradientBoostingClassifier

    rounds, rate, depth = problem.settings.rounds, problem.settings.rate, problem.settings.depth
    model = GradientBoostingClassifier(
        n_estimators=rounds, learning_rate=rate, max_depth=depth, random_state=SEED
    )
    model.fit(problem.X, problem.codes, problem.weights, lambda t, *_: progress(t + 1, rounds))
    return BaselineResult(model, list(model.estimators_.flat), rounds, model.staged_predict_proba)


def sklearn_adaboost(problem: Problem, progress: Progress) -> BaselineResult:
    from sklearn.ensemble import AdaBoostClassifier

    rounds, rate = problem.settings.rounds, problem.settings.rate
    tree = _reporting_tree(problem.settings.depth, progress, rounds)
    model = AdaBoostClassifier(tree, n_estimators=rounds, learning_rate=rate, random_state=SEED)
    trees = model.fit(problem.X, problem.codes, problem.weights).estimators_
    return BaselineResult(model, trees, len(trees), model.staged_predict_proba)


def boosted_forests(problem: Problem, progress: Progress) -> BaselineResult:
    from sklearn.ensemble import RandomForestClassifier

    forest = RandomForestClassifier(SMALL_FOREST_TREES, max_depth=SMALL_FOREST_DEPTH)
    model = ModelSettings(problem.settings.rounds, problem.settings.rate).estimator()
    model.set_params(estimator=forest).fit(problem.X, problem.codes, problem.weights, progress)
    if not model.n_rounds_:
        raise ValueError(text.FOREST_AT_CHANCE())
    trees = [tree for learner in model.history_.learners for tree in learner.estimator.estimators_]
    return BaselineResult(model, trees, model.n_rounds_, model.staged_predict_proba)


def _averaged(model: Any, trees: list[Any]) -> BaselineResult:
    def staged(X: np.ndarray) -> Iterator[np.ndarray]:
        X = np.ascontiguousarray(X, dtype=np.float32)  # once, not once per tree
        totals = itertools.accumulate(tree.predict_proba(X, check_input=False) for tree in trees)
        return (total / done for done, total in enumerate(totals, 1))

    return BaselineResult(model, trees, len(trees), staged)


def _reporting_tree(
    depth: int | None, progress: Progress, total: int, on_fit: OnFit | None = None
) -> Any:
    """A tree whose every copy reports when fitted, for ensembles that report nothing."""
    from sklearn.tree import DecisionTreeClassifier

    done = itertools.count()

    class ReportingTree(DecisionTreeClassifier):
        def fit(self, X: Any, y: Any, sample_weight: Any = None, check_input: bool = True) -> Any:
            progress(next(done), total)
            super().fit(X, y, sample_weight, check_input)
            if on_fit:
                on_fit(self, sample_weight)
            return self

    return ReportingTree(max_depth=depth)


@dataclass(frozen=True)
class Baseline:
    grow: Callable[[Problem, Progress], BaselineResult]
    depth: Callable[[Problem], int | None] = lambda _: None  # None is until the leaves are pure
    trees: Callable[[Problem], int] = lambda _: 1  # in each round
    sampling: cost.Sampling = "none"
    single: bool = False  # whether it is one tree, however many rounds are asked for
    takes_missing: bool = True

    def round_seconds(self, problem: Problem) -> float:
        """To fit one round."""
        tree = cost.sklearn_tree_seconds(problem.table, self.depth(problem), self.sampling)
        return self.trees(problem) * tree

    def seconds(self, problem: Problem, test_rows: int) -> float:
        """To fit, score and draw it in full."""
        rounds = 1 if self.single else problem.settings.rounds
        return rounds * self.round_seconds(problem) + cost.sklearn_scoring_seconds(
            problem.table, test_rows, rounds, self.trees(problem), self.depth(problem)
        )

    def fit(
        self, problem: Problem, X_test: np.ndarray, progress: Progress = no_progress
    ) -> BaselineResult:
        """Fit and time it, or raise a DataError that says why it cannot be fitted."""
        import sklearn.ensemble  # noqa: F401  Loaded now, or the first fit would be timed with it.
        from sklearn.impute import SimpleImputer

        if not within_float32(problem.X, X_test):
            raise DataError(text.BEYOND_FLOAT32())
        fill = None
        if not self.takes_missing and (np.isnan(problem.X).any() or np.isnan(X_test).any()):
            imputer = SimpleImputer(strategy="median", keep_empty_features=True)
            fill = imputer.fit(problem.X).transform
            problem = replace(problem, X=fill(problem.X))
        start = time.thread_time()  # waiting for other visitors' work does not count
        try:
            result = self.grow(problem, progress)
        except ValueError as refusal:
            raise DataError(text.COULD_NOT_FIT(reason=refusal)) from refusal
        return replace(result, seconds=time.thread_time() - start, fill=fill)


def _chosen_depth(problem: Problem) -> int:
    return problem.settings.depth


BASELINES = {
    "stump": Baseline(partial(one_tree, depth=1), lambda _: 1, single=True),
    "deep-tree": Baseline(one_tree, single=True),
    "bagging": Baseline(bagging, sampling="rows"),
    "forest": Baseline(random_forest, sampling="both"),
    "gradient": Baseline(
        gradient_boosting, _chosen_depth, lambda problem: problem.table.outputs, takes_missing=False
    ),
    "sklearn-adaboost": Baseline(sklearn_adaboost, _chosen_depth, takes_missing=False),
    "boosted-forests": Baseline(
        boosted_forests, lambda _: SMALL_FOREST_DEPTH, lambda _: SMALL_FOREST_TREES, "both"
    ),
}


def within_float32(*tables: np.ndarray) -> bool:
    return not any((np.abs(X) > LARGEST_FLOAT32).any() for X in tables)


def affordable_baselines(problem: Problem, test_rows: int, limit: float) -> dict[str, float]:
    """The seconds of each baseline that can run in full within `limit`, the quickest first."""
    seconds = {name: baseline.seconds(problem, test_rows) for name, baseline in BASELINES.items()}
    names = sorted(seconds, key=seconds.__getitem__)
    totals = itertools.accumulate(seconds[name] for name in names)
    return {n: seconds[n] for n, total in zip(names, totals, strict=True) if total <= limit}


@dataclass(frozen=True, eq=False)
class Draws:
    """What each round of bagging drew, and what it learned."""

    trees: list[Tree]
    counts: np.ndarray  # (rounds, watched rows) how many times each was drawn
    missed: np.ndarray  # (rounds, watched rows) whether that round's tree gets it wrong
    left_out: np.ndarray  # (rounds,) how many of all the rows were not drawn
    bars: list[WeightBars]  # of all the rows' draws, where they were weighed


def shallow_bagging(problem: Problem, on_draw: OnFit | None = None) -> Baseline:
    """Bagging of trees as deep as boosting's."""
    grow = partial(bagging, depth=problem.settings.depth, on_draw=on_draw)
    return Baseline(grow, _chosen_depth, sampling="rows")


def follow_draws(
    problem: Problem,
    X_test: np.ndarray,
    watched: np.ndarray,
    progress: Progress = no_progress,
    weigh: Callable[[Tree, np.ndarray], WeightBars] | None = None,
) -> tuple[BaselineResult, Draws]:
    """Fit `shallow_bagging`, and keep what happens to the watched rows.

    `weigh` is given each tree and every row's share of its draws, which are too many to keep.
    """
    trees, counts, left_out, bars, own_seconds = [], [], [], [], []

    def note(fitted: Any, drawn: np.ndarray) -> None:
        start = time.thread_time()
        trees.append(_as_tree(fitted.tree_))
        counts.append(drawn[watched].astype(np.float32))
        left_out.append(len(drawn) - np.count_nonzero(drawn))
        if weigh:
            bars.append(weigh(trees[-1], drawn / drawn.sum()))
        own_seconds.append(time.thread_time() - start)

    result = shallow_bagging(problem, note).fit(problem, X_test, progress)
    X, codes = np.ascontiguousarray(problem.X[watched], dtype=np.float32), problem.codes[watched]
    missed = [tree.predict(X, check_input=False) != codes for tree in result.trees]
    draws = Draws(trees, np.array(counts), np.array(missed), np.array(left_out), bars)
    return replace(result, seconds=result.seconds - sum(own_seconds)), draws


def _as_tree(nodes: Any) -> Tree:
    """A fitted scikit-learn tree in the form that maps are drawn from."""
    votes = nodes.value[:, 0].argmax(axis=1)
    if nodes.node_count == 1:
        return Tree.stump(0, np.inf, votes[0], votes[0])
    return Tree(
        np.maximum(nodes.feature, -1),
        _before_rounding(nodes.threshold),
        nodes.missing_go_to_left.astype(bool),
        nodes.children_left.copy(),
        nodes.children_right.copy(),
        votes,
    )

"""The models that a run is compared with: their fits, and what those cost.

`sklearn.ensemble` is slow to import, so each function imports it when it is first called.
"""

from __future__ import annotations

import itertools
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from sklearn.utils.class_weight import compute_sample_weight
from threadpoolctl import threadpool_limits

from boostviz.analysis import cost
from boostviz.analysis.split_weights import WeightBars
from boostviz.core import Tree
from boostviz.core.scores import decide
from boostviz.data.dataset import DataError
from boostviz.progress import Progress, no_progress
from boostviz.settings import NUMBER_LOSSES, ModelSettings
from boostviz.text import compare as text

OnFit = Callable[[Any, np.ndarray], None]  # given a fitted tree and its sample weights

SEED = 0
USUAL_ROUNDS = 100  # scikit-learn's default for forests and gradient boosting
SMALL_FORESTS, SMALL_FOREST_TREES, SMALL_FOREST_DEPTH = 50, 5, 2
LOGISTIC_STEPS = 5000
MESH_LINES = 1000  # for a model that has no thresholds; the map merges them into its own cells
BATCH_TREES, BATCH_SECONDS = 10, 0.5  # the most that a forest grows between reports of progress
LARGEST_FLOAT32 = float(np.finfo(np.float32).max)


@dataclass(frozen=True, eq=False)
class Problem:
    """The training rows, and the settings whose rounds, depth and class weights apply."""

    X: np.ndarray
    y: np.ndarray  # class codes, or in regression the targets
    settings: ModelSettings

    @property
    def regression(self) -> bool:
        return self.settings.loss in NUMBER_LOSSES

    @property
    def baselines(self) -> dict[str, Baseline]:
        return REGRESSION_BASELINES if self.regression else BASELINES

    @cached_property
    def weights(self) -> np.ndarray | None:
        return compute_sample_weight("balanced", self.y) if self.settings.balanced else None

    @cached_property
    def table(self) -> cost.Table:
        return cost.Table.of(self.X, np.zeros(1) if self.regression else self.y)


@dataclass(frozen=True, eq=False)
class BaselineResult:
    """A fitted baseline, as a `Staged` model.

    Its scores are its probabilities or, for two classes, the second's less the first's. A
    regressor has none, and only `predict`s.
    """

    model: Any
    staged_probabilities: Callable[[np.ndarray], Iterator[np.ndarray]]
    thresholds: Callable[[int], Iterable[np.ndarray]]  # where a feature's value may change a score
    n_trees: int = 0  # that each class's score is made from
    n_nodes: int = 0
    n_rounds: int = 1  # that it is shown in: a rival is only ever shown finished
    seconds: float = 0.0  # of processor time, to fit

    @property
    def nbytes(self) -> int:
        return 1000 * self.n_trees + (64 + 8 * self.n_classes) * self.n_nodes

    @property
    def n_classes(self) -> int:
        return len(self.model.classes_)

    def staged_scores(self, X: np.ndarray) -> Iterator[np.ndarray]:
        stages = self.staged_probabilities(X)
        return (p[:, 1] - p[:, 0] for p in stages) if self.n_classes == 2 else stages

    def scores(self, X: np.ndarray) -> np.ndarray:
        return deque(self.staged_scores(X), maxlen=1)[0]

    def predict(self, X: np.ndarray) -> np.ndarray:
        with threadpool_limits(1):
            return self.model.predict(X)

    def decide(self, scores: np.ndarray) -> np.ndarray:
        return decide(scores, self.n_classes == 2)

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        return np.stack([1 - scores, 1 + scores], axis=-1) / 2 if self.n_classes == 2 else scores


def _finished(model: Any) -> Callable[[np.ndarray], Iterator[np.ndarray]]:
    def stages(X: np.ndarray) -> Iterator[np.ndarray]:
        with threadpool_limits(1):
            return iter([model.predict_proba(X)])

    return stages


def _of_trees(model: Any, trees: list[Any]) -> BaselineResult:
    fitted = [tree.tree_ for tree in trees]

    def thresholds(feature: int) -> Iterator[np.ndarray]:
        return (_before_rounding(nodes.threshold[nodes.feature == feature]) for nodes in fitted)

    n_nodes = sum(nodes.node_count for nodes in fitted)
    return BaselineResult(model, _finished(model), thresholds, len(trees), n_nodes)


def _before_rounding(thresholds: np.ndarray) -> np.ndarray:
    """The largest values that go left, since scikit-learn first rounds each to 32 bits."""
    left = thresholds.astype(np.float32)
    left = np.where(left > thresholds, np.nextafter(left, np.float32(-np.inf)), left)
    between = (left.astype(float) + np.nextafter(left, np.float32(np.inf))) / 2
    return np.where(between.astype(np.float32) == left, between, np.nextafter(between, -np.inf))


def commonest_class(problem: Problem, progress: Progress) -> BaselineResult:
    """It takes no class weights, under which every class would be as common."""
    from sklearn.dummy import DummyClassifier

    model = DummyClassifier(strategy="prior").fit(problem.X, problem.y)
    return BaselineResult(model, _finished(model), lambda _: ())


def mean_target(problem: Problem, progress: Progress) -> BaselineResult:
    from sklearn.dummy import DummyRegressor

    model = DummyRegressor().fit(problem.X, problem.y)
    return BaselineResult(model, _finished(model), lambda _: ())


def linear_regression(problem: Problem, progress: Progress) -> BaselineResult:
    from sklearn.linear_model import LinearRegression

    model = _imputed_and_scaled(LinearRegression()).fit(problem.X, problem.y)
    return BaselineResult(model, _finished(model), lambda _: ())


def _imputed_and_scaled(model: Any) -> Any:
    from sklearn.impute import SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    imputer = SimpleImputer(strategy="median", keep_empty_features=True)
    return make_pipeline(imputer, StandardScaler(), model)


def logistic_regression(problem: Problem, progress: Progress) -> BaselineResult:
    from sklearn.linear_model import LogisticRegression

    model = _imputed_and_scaled(LogisticRegression(max_iter=LOGISTIC_STEPS))
    model.fit(problem.X, problem.y, logisticregression__sample_weight=problem.weights)
    if model[-1].n_iter_.max() >= LOGISTIC_STEPS:
        raise ValueError(text.NOT_CONVERGED(steps=LOGISTIC_STEPS))

    def mesh(feature: int) -> Iterator[np.ndarray]:
        """Over most of the rows and then over all, since outliers may lie off the map."""
        values = np.nan_to_num(problem.X[:, feature], nan=model[0].statistics_[feature])
        for low, high in np.percentile(values, [[10, 90], [0, 100]]):
            yield np.linspace(2 * low - high, 2 * high - low, MESH_LINES)

    return BaselineResult(model, _finished(model), mesh)


def deep_tree(problem: Problem, progress: Progress) -> BaselineResult:
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    kind = DecisionTreeRegressor if problem.regression else DecisionTreeClassifier
    tree = kind(random_state=SEED).fit(problem.X, problem.y, problem.weights)
    return _of_trees(tree, [tree])


def random_forest(problem: Problem, progress: Progress) -> BaselineResult:
    """Grown in batches, which gives the same forest."""
    from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

    kind = RandomForestRegressor if problem.regression else RandomForestClassifier
    rounds, per_tree = problem.settings.rounds, problem.baselines["forest"].round_seconds(problem)
    batch = int(np.clip(BATCH_SECONDS / per_tree, 1, BATCH_TREES))
    model = kind(random_state=SEED, warm_start=True)
    for trees in (*range(batch, rounds, batch), rounds):
        model.set_params(n_estimators=trees).fit(problem.X, problem.y, problem.weights)
        progress(trees, rounds)
    return _of_trees(model, model.estimators_)


def gradient_boosting(problem: Problem, progress: Progress) -> BaselineResult:
    from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

    kind = HistGradientBoostingRegressor if problem.regression else HistGradientBoostingClassifier
    empty = np.isnan(problem.X).all(axis=0)  # it cannot bin a feature that has no values
    X = np.where(empty, 0, problem.X) if empty.any() else problem.X
    model = kind(random_state=SEED).fit(X, problem.y, problem.weights)

    def bin_edges(feature: int) -> Iterator[np.ndarray]:
        """Its trees are private, but they cut only between bins, and leave no leaf too small."""
        known = ~np.isnan(X[:, feature])
        values, edges = np.sort(X[known, feature]), np.unique(X[known, feature])
        shares = np.linspace(0, 100, model.max_bins + 1)[1:-1]
        if len(edges) <= model.max_bins:
            edges = (edges[:-1] + edges[1:]) / 2
        elif problem.weights is None:
            edges = np.percentile(values, shares, method="averaged_inverted_cdf")
        else:
            weights = problem.weights[known]
            edges = np.percentile(X[known, feature], shares, method="inverted_cdf", weights=weights)
        below = np.searchsorted(values, edges, side="right")
        smaller_side = np.minimum(below, len(values) - below) + np.count_nonzero(~known)
        yield edges[smaller_side >= model.min_samples_leaf]

    nodes = model.n_iter_ * 2 * model.max_leaf_nodes
    return BaselineResult(model, _finished(model), bin_edges, model.n_iter_, nodes)


def boosted_forests(problem: Problem, progress: Progress) -> BaselineResult:
    from sklearn.ensemble import RandomForestClassifier

    forest = RandomForestClassifier(SMALL_FOREST_TREES, max_depth=SMALL_FOREST_DEPTH)
    model = ModelSettings(problem.settings.rounds).estimator()
    model.set_params(estimator=forest).fit(problem.X, problem.y, problem.weights, progress)
    if not model.n_rounds_:
        raise ValueError(text.FOREST_AT_CHANCE())
    trees = [tree for learner in model.history_.learners for tree in learner.estimator.estimators_]
    return _of_trees(model, trees)


def bagging(problem: Problem, progress: Progress, on_draw: OnFit | None = None) -> BaselineResult:
    """Round by round. `on_draw` hears of each tree, and how many times each row was drawn."""
    from sklearn.ensemble import BaggingClassifier
    from sklearn.tree import DecisionTreeClassifier

    rounds, done = problem.settings.rounds, itertools.count()

    class ReportingTree(DecisionTreeClassifier):
        def fit(self, X: Any, y: Any, sample_weight: Any = None, check_input: bool = True) -> Any:
            progress(next(done), rounds)
            super().fit(X, y, sample_weight, check_input)
            if on_draw:
                on_draw(self, sample_weight)
            return self

    tree = ReportingTree(max_depth=problem.settings.depth)
    model = BaggingClassifier(tree, rounds, random_state=SEED)
    trees = model.fit(problem.X, problem.y, sample_weight=problem.weights).estimators_

    def staged(X: np.ndarray) -> Iterator[np.ndarray]:
        X = np.ascontiguousarray(X, dtype=np.float32)  # once, not once per tree
        totals = itertools.accumulate(tree.predict_proba(X, check_input=False) for tree in trees)
        return (total / done for done, total in enumerate(totals, 1))

    return replace(_of_trees(model, trees), staged_probabilities=staged, n_rounds=rounds)


@dataclass(frozen=True)
class Baseline:
    grow: Callable[[Problem, Progress], BaselineResult]
    round_seconds: Callable[[Problem], float]
    rounds: int = 1

    def seconds(self, problem: Problem) -> float:
        """To fit it in full."""
        return self.rounds * self.round_seconds(problem)

    def fit(
        self, problem: Problem, X_test: np.ndarray, progress: Progress = no_progress
    ) -> BaselineResult:
        """Fit it for its own rounds and time it, or raise a DataError that says why not."""
        import sklearn.ensemble  # Loaded now, or the first fit would be timed with them.
        import sklearn.impute  # noqa: F401

        if not within_float32(problem.X, X_test):
            raise DataError(text.BEYOND_FLOAT32())
        problem = replace(problem, settings=replace(problem.settings, rounds=self.rounds))
        progress(0, 1)
        # One thread, as the run has. Waiting for other visitors' work does not count.
        with threadpool_limits(1):
            start = time.thread_time()
            try:
                result = self.grow(problem, progress)
            except ValueError as refusal:
                raise DataError(text.COULD_NOT_FIT(reason=refusal)) from refusal
            return replace(result, seconds=time.thread_time() - start)


def _trees(n: int, depth: int | None, sampling: cost.Sampling) -> Callable[[Problem], float]:
    return lambda problem: n * cost.sklearn_tree_seconds(problem.table, depth, sampling)


BASELINES = {
    "commonest": Baseline(commonest_class, lambda _: 1e-3),
    "logistic": Baseline(logistic_regression, lambda p: cost.logistic_seconds(p.table)),
    "deep-tree": Baseline(deep_tree, _trees(1, None, "none")),
    "forest": Baseline(random_forest, _trees(1, None, "both"), USUAL_ROUNDS),
    "gradient": Baseline(
        gradient_boosting, lambda p: cost.histogram_round_seconds(p.table), USUAL_ROUNDS
    ),
    "boosted-forests": Baseline(
        boosted_forests, _trees(SMALL_FOREST_TREES, SMALL_FOREST_DEPTH, "both"), SMALL_FORESTS
    ),
}
REGRESSION_BASELINES = {
    "mean": replace(BASELINES["commonest"], grow=mean_target),
    "linear": replace(BASELINES["logistic"], grow=linear_regression),
    "deep-tree": BASELINES["deep-tree"],
    "forest": Baseline(random_forest, _trees(1, None, "rows"), USUAL_ROUNDS),
    "gradient": BASELINES["gradient"],
}


def within_float32(*tables: np.ndarray) -> bool:
    return not any((np.abs(X) > LARGEST_FLOAT32).any() for X in tables)


def affordable_baselines(problem: Problem, limit: float) -> dict[str, float]:
    """The seconds of each baseline that can run in full within `limit`, the quickest first."""
    seconds = {name: baseline.seconds(problem) for name, baseline in problem.baselines.items()}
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
    rounds, depth = problem.settings.rounds, problem.settings.depth
    return Baseline(partial(bagging, on_draw=on_draw), _trees(1, depth, "rows"), rounds)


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
    X, codes = np.ascontiguousarray(problem.X[watched], dtype=np.float32), problem.y[watched]
    missed = [tree.predict(X, check_input=False) != codes for tree in result.model.estimators_]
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

"""A finished run, from which any round can be read back."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from boostviz.core.boosting import Learner, Round
from boostviz.core.criteria import gini
from boostviz.core.stopping import StopReason
from boostviz.core.tree import Tree, read_only
from boostviz.core.weights import SampleWeights
from boostviz.text.model import NO_TRAINING_ROWS

PER_ROW = ("X", "y", "start")


def check_round(t: int, n_rounds: int) -> None:
    if not 0 <= t <= n_rounds:
        raise IndexError(f"t must be between 0 and {n_rounds}, the rounds that ran; got {t}.")


@dataclass(frozen=True, eq=False, repr=False)
class History:
    """One booster's rounds. Weights are replayed on request, never stored per round.

    A pickle leaves out the arrays with an entry for each row; a copy keeps them.

    Attributes:
        X: (rows, features) the training rows.
        y: (rows,) their class indices as this booster saw them.
        start: (rows,) the weights before the first round.
        row_weights: (rows,) the same without `class_weight`, where they differ.
    """

    rounds: tuple[Round, ...]
    stop_reason: StopReason
    X: np.ndarray
    y: np.ndarray
    n_classes: int
    start: np.ndarray
    capped: bool = field(default=False, kw_only=True)
    row_weights: np.ndarray | None = field(default=None, kw_only=True)

    def __post_init__(self) -> None:
        for name in PER_ROW:
            object.__setattr__(self, name, read_only(getattr(self, name)))

    def __getstate__(self) -> dict[str, Any]:
        kept = ("rounds", "stop_reason", "n_classes", "capped", "split_shares", "covers")
        return {name: getattr(self, name) for name in kept}

    def __getattr__(self, name: str) -> Any:
        if name in PER_ROW:
            raise ValueError(NO_TRAINING_ROWS())
        raise AttributeError(f"'History' object has no attribute {name!r}")

    def __copy__(self) -> Self:
        return self  # it is immutable

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(deepcopy(vars(self), memo))
        return twin

    @property
    def has_rows(self) -> bool:
        return "X" in vars(self)

    def __len__(self) -> int:
        return len(self.rounds)

    def __repr__(self) -> str:
        return f"<History of {len(self)} rounds, {self.stop_reason}>"

    @cached_property
    def learners(self) -> tuple[Learner, ...]:
        return tuple(round_.learner for round_ in self.rounds)

    @cached_property
    def alphas(self) -> np.ndarray:
        """Each round's α. For Real AdaBoost, the weighted mean of its rows' |leaf score|."""
        return read_only([round_.alpha for round_ in self.rounds], float)

    @cached_property
    def errors(self) -> np.ndarray:
        """Each round's weighted error ε."""
        return read_only([round_.error for round_ in self.rounds], float)

    @cached_property
    def normalisers(self) -> np.ndarray:
        """Each round's Z, the sum of the new weights before they are normalised."""
        return read_only([round_.normaliser for round_ in self.rounds], float)

    @cached_property
    def features(self) -> np.ndarray:
        """The feature of each round's first split; -1 for a scikit-learn learner."""
        return read_only([t.feature[0] if isinstance(t, Tree) else -1 for t in self.learners], int)

    @cached_property
    def thresholds(self) -> np.ndarray:
        """The threshold of each round's first split; NaN for a scikit-learn learner."""
        roots = [t.threshold[0] if isinstance(t, Tree) else np.nan for t in self.learners]
        return read_only(roots, float)

    @cached_property
    def covers(self) -> tuple[list[float], ...]:
        """For each round, the training rows' share in each node of its tree."""
        trees = [learner for learner in self.learners if isinstance(learner, Tree)]
        weights = self.start if self.row_weights is None else self.row_weights
        return tuple(
            tree.totals(np.bincount(tree.leaves(self.X), weights, len(tree.vote))).tolist()
            for tree in trees
        )

    @cached_property
    def split_shares(self) -> tuple[list[float], ...]:
        """For each round, each split's share of its tree's fall in Gini impurity."""
        if not all(isinstance(learner, Tree) for learner in self.learners):
            return ([],) * len(self)
        stages = zip(range(len(self)), self.staged_weights(), strict=False)
        return tuple(self._split_shares(i, weights).tolist() for i, weights in stages)

    def _split_shares(self, i: int, weights: np.ndarray) -> np.ndarray:
        tree = self.learners[i]
        assert isinstance(tree, Tree)
        n_nodes, splits = len(tree.vote), np.flatnonzero(tree.left >= 0)
        cells = self.y * n_nodes + tree.leaves(self.X)
        nodes = np.bincount(cells, weights, self.n_classes * n_nodes).reshape(-1, n_nodes)
        answers = self.node_scores(i)[nodes.any(axis=0)]
        if (answers == answers[0]).all():  # the same answer for every row uses no feature
            return np.zeros(len(splits))
        impurity = gini(tree.totals(nodes))
        gains = impurity[splits] - impurity[tree.left[splits]] - impurity[tree.right[splits]]
        gains = gains.clip(np.finfo(float).tiny)  # rounding can hide a gain among tiny weights
        return gains / gains.sum()

    def node_scores(self, i: int) -> np.ndarray:
        """What round i (from 0) adds for a row that ends in each node: (nodes,) or (nodes, K)."""
        _, values, outputs = self.rounds[i].term(self.n_classes)
        return values if outputs is None else values[:, None] * np.eye(self.n_classes)[outputs]

    def round_scores(self, i: int, X: ArrayLike) -> np.ndarray:
        """What round i (from 0) adds for each row of X: (rows,) or (rows, K)."""
        return self.node_scores(i).take(self.learners[i].leaves(X), axis=0)

    def staged_weights(self) -> Iterator[np.ndarray]:
        """The sample weights after 0, 1, … len(self) rounds."""
        return self._replayed(SampleWeights(self.start, self.capped))

    def replayed_errors(self) -> list[float]:
        """Each round's ε, worked out again from the rows."""
        stages = zip(self.learners, self.staged_weights(), strict=False)
        return [weights[learner.predict(self.X) != self.y].sum() for learner, weights in stages]

    def _replayed(self, weights: SampleWeights) -> Iterator[np.ndarray]:
        yield weights.values.copy()
        for learner, _, alpha, _, node_alphas in self.rounds:
            leaves = learner.leaves(self.X)
            wrong = (learner.vote[leaves] != self.y).astype(float)
            weights.reweight(wrong, alpha if node_alphas is None else node_alphas[leaves])
            yield weights.values.copy()

    def weights(self, t: int) -> np.ndarray:
        """The sample weights after t rounds; t = 0 is the start."""
        check_round(t, len(self))
        return next(weights for done, weights in enumerate(self.staged_weights()) if done == t)


class OneVsRestHistory:
    """The histories of a one-vs-rest run side by side: arrays gain a last axis, one entry a class.

    Past the end of one, α is 0, Z is 1, the feature is -1, the error and threshold are NaN
    and the weights stay as they were.
    """

    def __init__(self, chains: Sequence[History]) -> None:
        self.chains = tuple(chains)
        self.n_classes = len(chains)
        self.stop_reason = max(chains, key=len).stop_reason
        self.alphas = self._side_by_side("alphas", 0.0)
        self.errors = self._side_by_side("errors", np.nan)
        self.normalisers = self._side_by_side("normalisers", 1.0)
        self.features = self._side_by_side("features", -1)
        self.thresholds = self._side_by_side("thresholds", np.nan)

    def __len__(self) -> int:
        return max(map(len, self.chains))

    def _side_by_side(self, name: str, padding: float) -> np.ndarray:
        table = np.full((len(self), self.n_classes), padding)
        for k, chain in enumerate(self.chains):
            table[: len(chain), k] = getattr(chain, name)
        return read_only(table)

    def staged_weights(self) -> Iterator[np.ndarray]:
        """The sample weights (rows, K) after 0, 1, … len(self) rounds."""
        return self._in_step([chain.staged_weights() for chain in self.chains])

    def _in_step(self, stages: list[Iterator[np.ndarray]]) -> Iterator[np.ndarray]:
        latest = [chain.start for chain in self.chains]
        for _ in range(len(self) + 1):
            latest = [next(stage, last) for stage, last in zip(stages, latest, strict=True)]
            yield np.column_stack(latest)

    def weights(self, t: int) -> np.ndarray:
        """The sample weights (rows, K) after t rounds."""
        check_round(t, len(self))
        return np.column_stack([chain.weights(min(t, len(chain))) for chain in self.chains])

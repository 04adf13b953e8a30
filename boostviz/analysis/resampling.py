"""Bagging with AdaBoost's own size of tree: which rows each round drew, and what it learned."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from boostviz.analysis.contest import Contender, contend
from boostviz.analysis.rivals import Rival, Task, bagging, tree_cost
from boostviz.core import Tree
from boostviz.progress import Progress, no_progress


@dataclass(frozen=True, eq=False)
class Resampling:
    contender: Contender
    trees: list[Tree]
    draws: np.ndarray  # (rounds, watched rows) how many times each was drawn
    missed: np.ndarray  # (rounds, watched rows) whether that round's tree gets it wrong
    left_out: np.ndarray  # (rounds,) how many of all the rows were not drawn


def round_cost(task: Task) -> float:
    return tree_cost(task, task.depth)


def resample(
    task: Task, X_test: np.ndarray, watched: np.ndarray, progress: Progress = no_progress
) -> Resampling:
    draws, left_out = [], []

    def note(counts: np.ndarray) -> None:
        draws.append(counts[watched].astype(np.float32))
        left_out.append(len(counts) - np.count_nonzero(counts))

    rival = Rival("", partial(bagging, depth=task.depth, on_draw=note), round_cost)
    contender = contend(rival, task, X_test, progress)
    learned = contender.fitted.trees
    X = np.ascontiguousarray(task.X[watched], dtype=np.float32)
    missed = [tree.predict(X, check_input=False) != task.codes[watched] for tree in learned]
    trees = [as_tree(tree) for tree in learned]
    return Resampling(contender, trees, np.array(draws), np.array(missed), np.array(left_out))


def as_tree(estimator: Any) -> Tree:
    """A fitted scikit-learn tree in the form that maps are drawn from."""
    nodes = estimator.tree_
    votes = nodes.value[:, 0].argmax(axis=1)
    if nodes.node_count == 1:
        return Tree.stump(0, np.inf, votes[0], votes[0])
    return Tree(
        np.maximum(nodes.feature, -1),
        nodes.threshold.copy(),
        nodes.missing_go_to_left.astype(bool),
        nodes.children_left.copy(),
        nodes.children_right.copy(),
        votes,
    )

"""Gradient boosting, as Friedman (2001) gives it, and the history of such a run."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from boostviz.core.boosting import Round, terms_of
from boostviz.core.ensemble import Ensemble
from boostviz.core.history import History
from boostviz.core.losses import Loss
from boostviz.core.scores import Term
from boostviz.core.stopping import StopReason
from boostviz.core.tree import Tree

FitTree = Callable[[np.ndarray, np.ndarray], tuple[Tree, np.ndarray]]
"""Targets and sample weights -> the tree of least squared error, and the leaf of each row."""


class Step(NamedTuple):
    """One tree of a round."""

    tree: Tree
    leaves: np.ndarray
    values: np.ndarray  # what each node adds to the score
    residuals: np.ndarray  # what it was fitted to


def gradient_boosting(
    fit_tree: FitTree,
    loss: Loss,
    y: np.ndarray,
    scores: np.ndarray,
    samples: Iterable[np.ndarray],
    rate: float,
) -> Iterator[list[Step]]:
    """A round for each set of sample weights, with a tree for each output. `scores` moves on."""
    for weights in samples:
        # 1. A row's residual is the slope of its loss: which way its score should move.
        all_residuals, steps = loss.residuals(y, scores, weights), []

        for k, residuals in enumerate(all_residuals):
            # 2. Fit a tree to the residuals.
            tree, leaves = fit_tree(residuals, weights)

            # 3. Each leaf takes the step that lowers its rows' loss most, times the rate.
            values = rate * loss.leaf_values(leaves, y[k] - scores[k], residuals, weights)

            # 4. Add it to the scores.
            scores[k] += values[leaves]

            steps.append(Step(tree, leaves, values, residuals))
        yield steps


def replayed(
    rounds: Iterable[Sequence[Term]],
    loss: Loss,
    X: np.ndarray,
    y: np.ndarray,
    scores: np.ndarray,
    weights: np.ndarray,
) -> Iterator[list[Step]]:
    """The same for trees that are fitted already."""
    for terms in rounds:
        steps = [
            Step(tree, tree.leaves(X), values, residuals)
            for (tree, values, _), residuals in zip(
                terms, loss.residuals(y, scores, weights), strict=True
            )
        ]
        for k, step in enumerate(steps):
            scores[k] += step.values[step.leaves]
        yield steps


def pull(residuals: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Each row's share of the loss's slope. Under exponential loss it is AdaBoost's weight."""
    slopes = np.abs(residuals) * weights
    total = slopes.sum()
    return slopes / total if total else weights


def round_of(step: Step, weights: np.ndarray) -> Round:
    """In Real AdaBoost's terms: a leaf votes by its sign, and its size is its α.

    A row is wrong if its leaf moves it against its residual.
    """
    values = np.zeros(len(step.tree.left))
    values[: len(step.values)] = step.values
    if len(values) == 3 and len(step.values) == 2:  # new rows may lie right of a stump's last row
        values[2] = values[1]
    tree, sizes = step.tree.with_votes(values > 0), np.abs(values)
    cells = 2 * step.leaves + (step.residuals > 0)
    sums = np.bincount(cells, pull(step.residuals, weights), 2 * len(values)).reshape(-1, 2)
    error = np.where(values > 0, sums[:, 0], sums[:, 1]).sum()
    return Round(tree, float(error), float(sums.sum(axis=1) @ sizes), np.nan, sizes)


@dataclass(frozen=True, eq=False)
class Descent:
    """What all the outputs of a run share."""

    loss: Loss
    start: np.ndarray  # (outputs,) the scores before any round
    rounds: tuple[tuple[Round, ...], ...]  # one for each output
    losses: np.ndarray  # the mean training loss before any round, and after each


def outputs_of(y: np.ndarray, n_classes: int) -> np.ndarray:
    """Class indices, or with no classes a target, as a loss takes them: (outputs, rows)."""
    return (y == np.arange(n_classes)[:, None]) * 1.0 if n_classes > 2 else y[None] * 1.0


@dataclass(frozen=True, eq=False, repr=False)
class GradientHistory(History):
    """One output of gradient boosting. A row's weight is its `pull`, and `normalisers` are NaN.

    Attributes:
        y: (rows,) 1 for this output's class and otherwise 0; in regression, the target.
        labels: (rows,) the class indices among all classes, or the target.
    """

    descent: Descent = field(kw_only=True)
    output: int = field(kw_only=True)
    labels: Any = field(default=None, kw_only=True)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"descent": self.descent, "output": self.output}

    @property
    def losses(self) -> np.ndarray:
        """The mean training loss after each round."""
        return self.descent.losses[1:]

    def staged_residuals(self) -> Iterator[np.ndarray]:
        """The residuals after 0, 1, … len(self) rounds."""
        X, descent = self.X, self.descent
        y = outputs_of(self.labels, len(descent.start))
        scores = descent.start[:, None].repeat(len(X), axis=1)
        rounds = ([round_.term(2) for round_ in own] for own in descent.rounds)
        for steps in replayed(rounds, descent.loss, X, y, scores, self.start):
            yield steps[self.output].residuals
        yield descent.loss.residuals(y, scores, self.start)[self.output]

    def staged_weights(self) -> Iterator[np.ndarray]:
        return (pull(residuals, self.start) for residuals in self.staged_residuals())

    @cached_property
    def split_shares(self) -> tuple[list[float], ...]:
        """For each round, each split's share of its tree's fall in the residuals' squared error."""
        shares = []
        for tree, residuals in zip(self.learners, self.staged_residuals(), strict=False):
            assert isinstance(tree, Tree)
            leaves, splits = tree.leaves(self.X), np.flatnonzero(tree.left >= 0)
            scaled = self.start * residuals / (np.abs(residuals).max() or 1.0)
            sums, weights = (
                tree.totals(np.bincount(leaves, own, len(tree.left)))
                for own in (scaled, self.start)
            )
            fits = sums**2 / np.where(weights > 0, weights, 1)
            gains = (fits[tree.left[splits]] + fits[tree.right[splits]] - fits[splits]).clip(0)
            shares.append((gains / (gains.sum() or 1.0)).tolist())
        return tuple(shares)


def histories_of(
    descent: Descent,
    reason: StopReason,
    X: np.ndarray,
    labels: np.ndarray,
    start: np.ndarray,
    row_weights: np.ndarray | None = None,
) -> tuple[GradientHistory, ...]:
    outputs = len(descent.start)
    return tuple(
        GradientHistory(
            tuple(own[k] for own in descent.rounds),
            reason,
            X,
            labels if outputs == 1 else (labels == k).astype(np.intp),
            2,
            start,
            row_weights=row_weights,
            descent=descent,
            output=k,
            labels=labels,
        )
        for k in range(outputs)
    )


def ensemble_of(
    histories: Sequence[GradientHistory], best_round: int, n_features: int, held: np.ndarray
) -> Ensemble:
    descent = histories[0].descent
    return Ensemble(
        descent.start if histories[1:] else descent.start.reshape(()),
        tuple(terms_of(rounds, 2) for rounds in descent.rounds),
        best_round,
        n_features,
        tuple(histories),
        held,
        descent.loss,
    )

"""One round of gradient boosting, row by row and leaf by leaf."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from boostviz.core import Ensemble
from boostviz.core.gradient import GradientHistory, outputs_of
from boostviz.core.losses import Huber, Loss
from boostviz.progress import Progress, no_progress

CURVE_POINTS = 61


@dataclass(frozen=True, eq=False)
class GradientLedger:
    """Round t, counted from 1, of one output. It has an entry for each row that takes part."""

    t: int
    rate: float
    loss: Loss
    output: int
    rows: np.ndarray  # positions in history.X; rows set aside for validation are left out
    weights: np.ndarray  # 1 on average
    all_y: np.ndarray  # (outputs, rows), as a loss takes them
    all_before: np.ndarray  # (outputs, rows) the scores before the round
    residuals: np.ndarray
    leaf: np.ndarray  # each row's, counted from 0 among the leaves
    added: np.ndarray  # (leaves,) each step, times the rate
    loss_before: np.ndarray
    loss_after: np.ndarray  # once every output's tree is added

    @classmethod
    def of(
        cls, ensemble: Ensemble, output: int, t: int, rate: float, progress: Progress = no_progress
    ) -> GradientLedger:
        history, loss = ensemble.histories[output], ensemble.loss
        assert isinstance(history, GradientHistory)
        rows = np.flatnonzero(history.start)
        X, shares = history.X[rows], history.start[rows]
        y, stages = outputs_of(history.labels[rows], ensemble.n_classes), []
        for done, scores in enumerate(islice(ensemble.running_scores(X), t + 1)):
            if done >= t - 1:
                stages.append(np.atleast_2d(scores.T).copy())
            progress(done, t)
        before, after = stages
        tree, values, _ = ensemble.rounds[t - 1][output]
        nodes, leaf = np.unique(tree.leaves(X), return_inverse=True)
        return cls(
            t=t,
            rate=float(rate),
            loss=loss,
            output=output,
            rows=rows,
            weights=shares * len(rows) if np.ptp(shares) else np.ones(len(rows)),
            all_y=y,
            all_before=before,
            residuals=loss.residuals(y, before, shares)[output],
            leaf=leaf,
            added=values[nodes],
            loss_before=loss.per_row(y, before, shares).ravel(),
            loss_after=loss.per_row(y, after, shares).ravel(),
        )

    @property
    def y(self) -> np.ndarray:
        """The target, or 1 for a row of this output's class and otherwise 0."""
        return self.all_y[self.output]

    @property
    def before(self) -> np.ndarray:
        return self.all_before[self.output]

    @cached_property
    def after(self) -> np.ndarray:
        return self.before + self.added[self.leaf]

    @property
    def steps(self) -> np.ndarray:
        return self.added / self.rate

    @property
    def weighted(self) -> bool:
        return bool(np.ptp(self.weights))

    @property
    def delta(self) -> float:
        """Under the Huber loss, where the residuals are capped."""
        return float(np.abs(self.residuals).max())

    @cached_property
    def worked_row(self) -> int:
        """The one that adds most to the loss."""
        return int((self.weights * self.loss_before).argmax())

    @property
    def worked_leaf(self) -> int:
        return int(self.leaf[self.worked_row])

    @property
    def mean_losses(self) -> tuple[float, float]:
        before, after = np.average([self.loss_before, self.loss_after], 1, self.weights).tolist()
        return before, after

    @property
    def mean_residuals(self) -> np.ndarray:
        return self.leaf_sums(self.residuals) / self.leaf_sums(1.0)

    @property
    def squared_errors(self) -> tuple[float, float]:
        """The residuals' sum of squares about their mean, and about their own leaves' means."""
        centres = np.average(self.residuals, weights=self.weights), self.mean_residuals[self.leaf]
        whole, split = (float(self.weights @ (self.residuals - own) ** 2) for own in centres)
        return whole, split

    @property
    def nbytes(self) -> int:
        return sum(getattr(value, "nbytes", 0) for value in vars(self).values())

    def leaf_sums(self, values: np.ndarray | float) -> np.ndarray:
        return np.bincount(self.leaf, self.weights * values)

    def leaf_loss(self, leaf: int, steps: np.ndarray) -> np.ndarray:
        """The mean loss of a leaf's rows if it added each of these, and nothing else changed."""
        own = self.leaf == leaf
        y, weights = self.all_y[:, own], self.weights[own] / self.weights[own].sum()
        moved, means = self.all_before[:, own], []
        for step in steps.tolist():
            moved[self.output] = self.before[own] + step
            if isinstance(self.loss, Huber):  # δ stays that of the round
                size = np.abs(y - moved)[0]
                near = size.clip(max=self.delta)
                means.append(weights @ (near * (size - near / 2)))
            else:
                means.append(self.loss.mean(y, moved, weights))
        return np.array(means)

    def leaf_curve(self, leaf: int) -> tuple[np.ndarray, np.ndarray]:
        """Steps from before 0 to past the leaf's own, and its rows' mean loss after each."""
        reach = self.steps[leaf] * max(self.rate, 1.0) or 1.0
        steps = np.sort(reach * np.linspace(-0.4, 2.0, CURVE_POINTS))
        return steps, self.leaf_loss(leaf, steps)

"""A finished run, from which any round can be read back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from boostviz.core import scores
from boostviz.core.boosting import Learner, Round
from boostviz.core.stopping import StopReason
from boostviz.core.tree import Tree, read_only
from boostviz.core.weights import SampleWeights


def check_round(t: int, n_rounds: int) -> None:
    if not 0 <= t <= n_rounds:
        raise IndexError(f"t must be between 0 and {n_rounds}, the rounds that ran; got {t}.")


@dataclass(frozen=True, eq=False, repr=False)
class History:
    """One chain of boosting rounds. Weights are replayed on request, never stored per round.

    Attributes:
        X: (rows, features) the training rows.
        y: (rows,) their class indices in this chain.
        start: (rows,) the weights before the first round.
    """

    rounds: tuple[Round, ...]
    stop_reason: StopReason
    X: np.ndarray
    y: np.ndarray
    n_classes: int
    start: np.ndarray
    capped: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        for name in ("X", "y", "start"):
            object.__setattr__(self, name, read_only(getattr(self, name)))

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

    def node_scores(self, i: int) -> np.ndarray:
        """What round i (from 0) adds for a row that ends in each node: (nodes,) or (nodes, K)."""
        return scores.node_scores(self.rounds[i], self.n_classes)

    def round_scores(self, i: int, X: ArrayLike) -> np.ndarray:
        """What round i (from 0) adds for each row of X: (rows,) or (rows, K)."""
        return scores.round_scores(self.rounds[i], self.n_classes, X)

    def staged_weights(self) -> Iterator[np.ndarray]:
        """The sample weights after 0, 1, … len(self) rounds."""
        weights = SampleWeights(self.start, self.capped)
        yield weights.values.copy()
        for learner, _, alpha, _, node_alphas in self.rounds:
            leaves = learner.leaves(self.X)
            wrong = (learner.vote[leaves] != self.y).astype(float)
            weights.update(wrong, alpha if node_alphas is None else node_alphas[leaves])
            yield weights.values.copy()

    def weights(self, t: int) -> np.ndarray:
        """The sample weights after t rounds; t = 0 is the start."""
        check_round(t, len(self))
        return next(weights for done, weights in enumerate(self.staged_weights()) if done == t)


class OneVsRestHistory:
    """The chains of a one-vs-rest run side by side: arrays gain a last axis, one entry a class.

    Past the end of a chain, α is 0, Z is 1, the feature is -1, the error and threshold are NaN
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
        stages = [chain.staged_weights() for chain in self.chains]
        latest = [chain.start for chain in self.chains]
        for _ in range(len(self) + 1):
            latest = [next(stage, last) for stage, last in zip(stages, latest, strict=True)]
            yield np.column_stack(latest)

    def weights(self, t: int) -> np.ndarray:
        """The sample weights (rows, K) after t rounds."""
        check_round(t, len(self))
        return np.column_stack([chain.weights(min(t, len(chain))) for chain in self.chains])

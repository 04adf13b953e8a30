"""Exact Shapley values of a tree's features.

A feature that is left out of a coalition sends a row down both sides of each of its splits, in the
shares in which the training rows went. This is the game of TreeSHAP (Lundberg and others, 2020).
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from boostviz.core.scores import Term
from boostviz.core.tree import Tree, goes_left

Path = dict[int, tuple[float, np.ndarray]]
"""For each feature on the way to a leaf: the share that its splits let by, and which rows pass."""


def add_shapley_values(totals: np.ndarray, term: Term, covers: np.ndarray, X: np.ndarray) -> None:
    """Add to `totals` (outputs, features + 1, rows), whose last feature is the base value.

    `covers` is the training rows' share in each node.
    """
    for leaf, path in _paths(term.tree, covers, X, 0, {}):
        own, value = totals[0 if term.outputs is None else term.outputs[leaf]], term.values[leaf]
        shares, passes = map(np.array, zip(*path.values(), strict=True))
        own[-1] += value * shares.prod()
        if 2 ** len(path) < len(X):  # rows that pass the same features get the same values
            bits = 1 << np.arange(len(path))
            table = value * _leaf_values(shares, np.arange(2 * bits[-1]) & bits[:, None] > 0)
            values = table.take(bits @ passes, axis=1)
        else:
            values = value * _leaf_values(shares, passes)
        for feature, line in zip(path, values, strict=True):
            own[feature] += line


def _paths(
    tree: Tree, covers: np.ndarray, X: np.ndarray, node: int, path: Path
) -> Iterator[tuple[int, Path]]:
    if tree.left[node] < 0:
        yield node, path
        return
    feature = int(tree.feature[node])
    left = goes_left(X[:, feature], tree.threshold[node], tree.missing_left[node])
    share, passes = path.get(feature, (1.0, True))
    for child, side in (int(tree.left[node]), left), (int(tree.right[node]), ~left):
        fraction = covers[child] / covers[node] if covers[node] else 0.5
        yield from _paths(
            tree, covers, X, child, path | {feature: (share * fraction, passes & side)}
        )


def _leaf_values(shares: np.ndarray, passes: np.ndarray) -> np.ndarray:
    """The Shapley values (features, rows) of a leaf worth 1.

    A coalition reaches it with the product of `passes` over its features and `shares` over the
    others. Shapley's weights are the integrals of u^k (1 − u)^(n − 1 − k), so the sum over
    coalitions is the integral of a polynomial, which Gauss's rule gives exactly.
    """
    places, weights = _gauss((len(shares) + 1) // 2)
    gains = passes - shares[:, None]
    factors = shares[:, None] + places[:, None, None] * gains  # (places, features, rows)
    # A factor is 0 only where its feature gains nothing, and then so do all the others.
    others = factors.prod(axis=1, keepdims=True) / np.where(factors > 0, factors, 1)
    return gains * np.einsum("p,pfr->fr", weights, others)


@cache
def _gauss(n: int) -> tuple[np.ndarray, np.ndarray]:
    places, weights = np.polynomial.legendre.leggauss(n)
    return (places + 1) / 2, weights / 2

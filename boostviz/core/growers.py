"""Pick the quickest search for the job, and set up a grower for each chain of rounds."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from boostviz.core.blocks import Blocks
from boostviz.core.columns import SortedColumns
from boostviz.core.criteria import Impurity, error, exponential
from boostviz.core.growing import TreeGrower
from boostviz.core.search import FindCut, Search
from boostviz.core.signed import SignedScan, SignedSearch, is_small
from boostviz.core.stumps import StumpGrower
from boostviz.core.threads import Threads


class Shape(NamedTuple):
    """What kind of tree to grow."""

    thresholds: str
    impurity: Impurity
    depth: int
    least_weight: float


def growers(
    shape: Shape, X: np.ndarray, y: np.ndarray, n_classes: int, one_vs_rest: bool, threads: Threads
) -> Iterator[StumpGrower | TreeGrower]:
    """A grower for each chain of rounds. They share one sorting of the table."""
    columns = SortedColumns(X, shape.thresholds, threads)
    chain_classes = 2 if one_vs_rest else n_classes
    any_cut = not shape.least_weight
    signed = chain_classes == 2 and shape.impurity is error and any_cut
    small = signed and is_small(*columns.order.shape)
    blocks = None if small else Blocks(columns, y, n_classes, threads)
    for positive in range(n_classes) if one_vs_rest else [None]:
        target = y if positive is None else (y == positive).astype(np.intp)
        find: FindCut
        if blocks is None:
            find = SignedScan(columns, target).best
        elif signed:
            find = SignedSearch(blocks, target, positive).best
        else:
            # Only under Real AdaBoost's smoothing can a cut score worse than no cut.
            forced = shape.depth == 1 and shape.impurity is exponential
            find = Search(blocks, target, positive, shape.impurity, shape.least_weight, forced).best
        if shape.depth == 1:
            yield StumpGrower(columns, find, target, chain_classes, any_cut)
        else:
            yield TreeGrower(columns, find, target, chain_classes, any_cut, shape.depth)

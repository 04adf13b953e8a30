"""A learner's questions and votes, in words."""

from __future__ import annotations

import math

from boostviz.analysis.plane import split_features
from boostviz.core import Tree, goes_left
from boostviz.experiment import Run
from boostviz.text import charts as text
from boostviz.text.formats import significant

THRESHOLD_DIGITS = 4


def feature_value(run: Run, feature: int, value: float) -> str:
    """As many digits as tell values apart across that feature's range."""
    axis = run.space.axis(feature)
    low, high = axis.pair or (axis.low, axis.high)
    spread = math.floor(math.log10(high / 2 - low / 2 or 1.0))
    size = math.floor(math.log10(abs(value) or 1.0))
    digits = max(THRESHOLD_DIGITS + size - spread, size + 1 if size < 15 else 1, 1)
    return significant(value, min(digits, 17))


def class_name(run: Run, vote: int) -> str:
    code = run.voted_class(vote)
    return text.THE_REST() if code is None else run.data.class_names[code]


def question(run: Run, feature: int, threshold: float) -> tuple[str, bool]:
    """A split as a condition, and whether the rows that meet it go left."""
    axis = run.space.axis(feature)
    if axis.asks_category(threshold):
        return axis.name, False
    return text.AT_MOST(feature=axis.name, value=feature_value(run, feature, threshold)), True


def rule(run: Run, tree: Tree) -> str:
    """What a learner does, as a clause."""
    feature, threshold = int(tree.feature[0]), float(tree.threshold[0])
    condition, met_left = question(run, feature, threshold)
    leaves = int((tree.left < 0).sum())
    if leaves > 2:
        return text.TREE_RULE(len(split_features(tree)), leaves=leaves, condition=condition)
    sides = int(tree.left[0]), int(tree.right[0])
    if run.settings.gradient:
        message = text.ADDING_RULE
        left, right = (significant(run.leaf_values[tree][side], 3) for side in sides)
    else:
        message = text.STUMP_RULE
        left, right = (class_name(run, tree.vote[side]) for side in sides)
    if left == right and not run.settings.gradient:
        return text.CONSTANT_RULE(name=left, condition=condition)
    if run.space.axis(feature).has_missing:
        missing_left = bool(goes_left(math.nan, threshold, tree.missing_left[0]))
        if missing_left == met_left:
            condition = text.OR_MISSING(condition=condition)
    met, unmet = (left, right) if met_left else (right, left)
    return message(condition=condition, met=met, unmet=unmet)

"""How numbers and rules are written, everywhere."""

from __future__ import annotations

import math

from boostviz.analysis.plane import split_features
from boostviz.core import Tree, goes_left
from boostviz.experiment import Run

THRESHOLD_DIGITS = 4


def number(value: float) -> str:
    """ε, α, AUC, weights and scores."""
    tiny = 0 < abs(value) < 0.00005
    return (f"{value:.1e}" if tiny else f"{value + 0.0:.4f}").replace("-", "−")


def percent(share: float) -> str:
    return f"{share:.1%}"


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def feature_value(run: Run, feature: int, value: float) -> str:
    """As many digits as tell values apart across that feature's range."""
    axis = run.space.axis(feature)
    low, high = axis.pair or (axis.low, axis.high)
    spread = math.floor(math.log10(high / 2 - low / 2 or 1.0))
    size = math.floor(math.log10(abs(value) or 1.0))
    digits = max(THRESHOLD_DIGITS + size - spread, size + 1 if size < 15 else 1, 1)
    return f"{value:.{min(digits, 17)}g}".replace("-", "−")


def learner_kind(run: Run) -> str:
    return "stump" if run.model.max_depth == 1 else "tree"


def class_name(run: Run, vote: int) -> str:
    code = run.voted_class(vote)
    return "the rest" if code is None else run.data.class_names[code]


def question(run: Run, feature: int, threshold: float) -> tuple[str, bool]:
    """A split as a condition, and whether the rows that meet it go left."""
    axis = run.space.axis(feature)
    if axis.is_category and axis.edge(threshold) == 0.5:
        return axis.name, False
    return f"{axis.name} ≤ {feature_value(run, feature, threshold)}", True


def rule(run: Run, tree: Tree) -> str:
    """What a learner does, as a clause."""
    feature, threshold = int(tree.feature[0]), float(tree.threshold[0])
    condition, met_left = question(run, feature, threshold)
    leaves = int((tree.left < 0).sum())
    if leaves > 2:
        features = count(len(split_features(tree)), "feature")
        return f"a tree of {leaves} leaves on {features} first asks whether {condition}"
    left, right = (class_name(run, tree.vote[side[0]]) for side in (tree.left, tree.right))
    if left == right:
        return f"vote {left} on both sides of {condition}"
    if run.space.axis(feature).has_missing:
        missing_left = bool(goes_left(math.nan, threshold, tree.missing_left[0]))
        condition += " or is missing" if missing_left == met_left else ""
    met, unmet = (left, right) if met_left else (right, left)
    return f"if {condition}, vote {met}, otherwise {unmet}"

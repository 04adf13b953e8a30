"""A learner on any number of features: each class's weight along its feature, or in its leaves.

The hatched bars are the rows that it gets wrong, so they add up to ε.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from boostviz.analysis.plane import NO_FEATURE
from boostviz.analysis.split_weights import TreeLayout, WeightBars
from boostviz.core import Tree
from boostviz.experiment import Run
from boostviz.explain.rules import class_name, question
from boostviz.figures import maps, theme
from boostviz.figures.chart import Steps, Track
from boostviz.figures.points import Points
from boostviz.figures.theme import Spec
from boostviz.text import charts as text
from boostviz.text.formats import clipped

LETTERS_ACROSS = 66  # that fit the picture's width
LABELLED_LEVELS, FEWEST_LETTERS = 3, 10
SMALLEST_BAR = 1e-9
Picture = tuple[list[Spec], Spec]  # traces and a layout


def learner_picture(
    run: Run, trees: Sequence[Tree], bars: Sequence[WeightBars], points: Points, frames: int
) -> Picture:
    """Frame f shows `trees[f]` with `bars[f]`, and is empty once they run out."""
    draw = _along_feature if run.settings.depth == 1 else _as_tree
    return draw(run, trees, bars, points, frames)


def _along_feature(
    run: Run, trees: Sequence[Tree], bars: Sequence[WeightBars], points: Points, frames: int
) -> Picture:
    features = [int(tree.feature[0]) for tree in trees] or [run.shown[0]]
    used, index = np.unique(
        features + features[-1:] * (frames - len(features)), return_inverse=True
    )
    axes = [run.space.axis(feature) for feature in used.tolist()]
    # A feature keeps its scale in every round that splits it.
    tops = np.full(len(used), 0.01)
    np.maximum.at(tops, index[: len(bars)], [max(_reach(own, start=True)) for own in bars])
    planes = [run.space.plane(feature, NO_FEATURE) for feature in features]
    x = np.array([axis.place(points.X, points.rows) for axis in axes])
    traces = [
        *maps.learner_regions(run, trees, planes, frames, reach=2.0),
        *_bar_traces(run, bars, frames),
        *_starting_weights(bars, frames),
        theme.points(Track.of(x, index), np.zeros(len(points.rows)), {"size": 0}) | points.identity,
    ]
    across = Steps([maps.feature_axis(axis, every_tick=True) for axis in axes], index)
    up = Steps([_weight_axis(-1.1 * top, 1.1 * top, top) for top in tops.tolist()], index)
    return traces, theme.layout(across, up, barmode="overlay")


def _as_tree(
    run: Run, trees: Sequence[Tree], bars: Sequence[WeightBars], points: Points, frames: int
) -> Picture:
    below, above = np.max([(0.01, 0.01), *map(_reach, bars)], axis=0).tolist()
    levels = max((int(TreeLayout.of(run.space, tree).level.max()) for tree in trees), default=1)
    foot, rise = 0.9 * above, (above + below) / min(levels + 1, 4)
    # Levels too deep for labels lie close together.
    gaps = np.where(
        np.arange(levels + 1) < LABELLED_LEVELS - 1, rise, min(0.3, 1.5 / levels) * rise
    )
    heights = foot + gaps[::-1].cumsum()[::-1]
    branches, labels, ends = [], [], []
    for tree, own in zip(trees, bars, strict=True):
        layout, bar_tops = TreeLayout.of(run.space, tree), _signed(own)[0].max(axis=0).clip(0)
        height = np.where(tree.left >= 0, heights[layout.level], bar_tops)
        branches.append(_branches(tree, layout.across, height))
        labels.append(_questions(run, tree, layout, height))
        ends.append(layout.across[tree.leaves(points.X[points.rows])])
    ends += [np.full(len(points.rows), np.nan)] * (frames - len(trees))
    x, y = (Track.each([own[side] for own in branches], frames) for side in (0, 1))
    at_x, at_y = (Track.each([[at[i] for at in own] for own in labels], frames) for i in (0, 1))
    words = Steps([[at[2] for at in own] for own in labels] + [[]] * (frames - len(trees)))
    leaves = Track.of(np.array(ends, dtype=np.float32))
    traces = [
        theme.line(x, y, theme.MUTED, width=1.5) | {"meta": ["thumbnail"]},
        *_bar_traces(run, bars, frames),
        theme.labels(at_x, at_y, words),
        theme.points(leaves, np.zeros(len(points.rows)), {"size": 0}) | points.identity,
    ]
    up = _weight_axis(-1.15 * below, heights[0] + 0.1 * (heights[0] + below), above)
    across = theme.axis(text.LEAVES(), 0, 1, tickvals=[], ticktext=[], showgrid=False)
    return traces, theme.layout(across, up, barmode="overlay")


def _branches(tree: Tree, across: np.ndarray, height: np.ndarray) -> np.ndarray:
    """x and y of a line from each question, along and down to both its answers."""
    splits = np.flatnonzero(tree.left >= 0)
    left, right, gap = tree.left[splits], tree.right[splits], np.full(len(splits), np.nan)
    x = across[left], across[left], across[right], across[right], gap
    y = height[left], height[splits], height[splits], height[right], gap
    return np.array([np.column_stack(x).ravel(), np.column_stack(y).ravel()])


def _questions(
    run: Run, tree: Tree, layout: TreeLayout, height: np.ndarray
) -> list[tuple[float, float, str]]:
    yes, no = sorted(layout.across[[tree.left[0], tree.right[0]]].tolist())
    labels = [(min(yes, 0.25), height[0], text.YES()), (max(no, 0.75), height[0], text.NO())]
    roomy = (layout.level < LABELLED_LEVELS) & (layout.room * LETTERS_ACROSS >= FEWEST_LETTERS)
    for node in np.flatnonzero((tree.left >= 0) & roomy).tolist():
        asked, _ = question(run, int(tree.feature[node]), float(tree.threshold[node]))
        letters = int(LETTERS_ACROSS * min(layout.room[node], 0.5))
        name, sign, value = asked.rpartition(" ≤ ") if " ≤ " in asked else asked.partition(" is ")
        lines = [asked] if len(asked) <= letters else [name, (sign + value).strip()]
        words = "<br>".join(theme.literal(clipped(line, letters)) for line in lines)
        labels.append((layout.across[node], height[node], words))
    return labels


def _signed(bars: WeightBars) -> tuple[np.ndarray, np.ndarray]:
    """Each class's bar, and whether it is wrong. Of two classes the second is up and the first
    down. Of more, right rows are up and wrong ones down."""
    wrong = np.arange(len(bars.weights))[:, None] != bars.votes
    down = np.array([[True], [False]]) if len(bars.weights) == 2 else wrong
    return np.where(down, -bars.weights, bars.weights), wrong


def _reach(bars: WeightBars, start: bool = False) -> tuple[float, float]:
    heights, _ = _signed(bars)
    dotted = bars.start.max() if start and len(heights) == 2 else 0
    return float(-heights.clip(max=0).sum(axis=0).min()), float(max(heights.max(), dotted))


def _bar_traces(run: Run, bars: Sequence[WeightBars], frames: int) -> list[Spec]:
    """For each class, its right bars and its wrong ones."""
    columns: list[Any] = []
    for frame, own in enumerate(bars):
        heights, wrong = _signed(own)
        bases = (heights.clip(max=0).cumsum(axis=0) - heights) * (heights < 0)
        code, bar = np.nonzero(own.weights > SMALLEST_BAR)
        found = wrong[code, bar], own.places[bar], own.widths[bar], heights[code, bar]
        columns.append([np.full(len(bar), frame), code, *found, bases[code, bar]])
    frame_of, vote_of, wrong_of, *shapes = np.hstack(columns) if columns else np.empty((7, 0))
    traces = []
    for vote in range(len(bars[0].weights) if bars else 0):
        colour = theme.class_colour(run.voted_class(vote))
        for is_wrong in (False, True):
            chosen = (vote_of == vote) & (wrong_of == is_wrong)
            lengths = np.bincount(frame_of[chosen].astype(int), minlength=frames)
            x, width, height, base = (Track.ragged(shape[chosen], lengths) for shape in shapes)
            trace = theme.bars(x, height, colour, width=width, hatched=is_wrong)
            traces.append(trace | {"base": base, "meta": ["thumbnail"]})
        traces.append(theme.bars([], [], colour, class_name(run, vote)))
    hatch = theme.bars([], [], theme.tint(theme.MUTED, 0.7), text.WRONG(), hatched=True)
    return [*traces, hatch]


def _starting_weights(bars: Sequence[WeightBars], frames: int) -> list[Spec]:
    """A dotted outline of the bars before any round, which shows where the weight has moved."""
    if not bars or len(bars[0].start) != 2:
        return []
    xs, ys = [], []
    for own in bars:
        side, bar = np.nonzero(own.start > SMALLEST_BAR)
        middle, half = own.places[bar], own.widths[bar] / 2
        height, zero = own.start[side, bar] * (2 * side - 1), np.zeros(len(bar))
        xs.append((middle[:, None] + half[:, None] * [-1, -1, 1, 1, np.nan]).ravel())
        ys.append(np.column_stack([zero, height, height, zero, zero + np.nan]).ravel())
    x, y, colour = Track.each(xs, frames), Track.each(ys, frames), theme.MUTED
    return [
        theme.line(x, y, colour, text.AT_THE_START(), width=1, dash="dot") | {"hoverinfo": "skip"}
    ]


def _weight_axis(low: float, high: float, top: float) -> Spec:
    step = next(s for s in (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5) if top <= 4 * s)
    ticks = [k * step for k in range(-4, 5) if low <= k * step <= 1.1 * top]
    names = [theme.literal(f"{round(100 * abs(tick), 1):g}%") for tick in ticks]
    return theme.axis(text.WEIGHT(), low, high, tickvals=ticks, ticktext=names, showgrid=False)

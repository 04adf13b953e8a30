"""This round's learner: its regions, the weights it was fitted to, and its mistakes."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

import numpy as np

from boostviz.analysis.plane import Axis, split_features
from boostviz.core import Tree
from boostviz.experiment import Results, Run
from boostviz.figures import maps, theme
from boostviz.figures.captions import weight_caption
from boostviz.figures.chart import Chart, Spec, Steps, Track
from boostviz.figures.words import learner_kind

SMALLEST_BUBBLE, LARGEST_BUBBLE = 3.0, 46.0  # pixels across
RING_WIDTH = 1.3


def bubble_sizes(weights: np.ndarray) -> tuple[np.ndarray, float]:
    """Diameters in steps of the returned size. Area follows weight on one scale for the run."""
    heaviest, usual = float(weights.max()), float(np.median(weights[0]))
    largest = min(
        1.25 * maps.point_size(weights.shape[1]) * (heaviest / usual) ** 0.5, LARGEST_BUBBLE
    )
    step = largest / 255
    sizes = np.sqrt(weights * np.float32(255**2 / heaviest))
    return np.rint(sizes.clip(SMALLEST_BUBBLE / step, 255)).astype(np.uint8), step


def stump_chart(run: Run, results: Results) -> Chart:
    data, drawn, attention = run.data, results.drawn, results.attention
    trees = run.trees
    pairs = [_features_for(tree, run.shown) for tree in trees]
    pairs += [run.shown] * (run.frames - len(trees))
    (x_axes, x_index), (y_axes, y_index) = (
        _distinct(run, side) for side in zip(*pairs, strict=True)
    )
    x = np.array([axis.place(data.X, drawn) for axis in x_axes])
    y = np.array([axis.place(data.X, drawn) for axis in y_axes])
    sizes, step = bubble_sizes(attention.weights)

    traces = _regions(run, trees, pairs)
    for code, members in maps.by_class(data.codes[drawn]):
        rings = Track.of(attention.missed[:, members], scale=RING_WIDTH)
        marker = theme.class_marker(
            code,
            size=Track.of(sizes[:, members], scale=step, smooth=True),
            opacity=0.85,
            line={"color": theme.INK, "width": rings},
        )
        across, up = Track.of(x[:, members], x_index), Track.of(y[:, members], y_index)
        name = data.class_names[code]
        traces.append(theme.points(across, up, marker, name, hovertemplate=maps.HOVER))
    traces.append(maps.legend_entry("wrong", symbol="circle-open"))

    kind = learner_kind(run)
    whose = f" for {data.class_names[run.focus]}" if run.one_vs_rest else ""
    titles = [f"Round {t + 1}'s {kind}{whose}" for t in range(len(trees))]
    titles += [f"No {kind}{whose}"] * (run.frames - len(trees))
    note = weight_caption(
        run,
        maps.slice_note(run.plane) if kind == "tree" else "",
        maps.sample_note(len(drawn), results.train.rows),
    )
    layout = theme.layout(
        Steps([maps.feature_axis(axis) for axis in x_axes], x_index),
        Steps([maps.feature_axis(axis) for axis in y_axes], y_index),
    )
    return Chart("stump", Steps(titles), traces, layout, note, span=4)


def _features_for(tree: Tree, shown: tuple[int, int]) -> tuple[int, int]:
    """The shown pair, with an axis swapped wherever the tree would otherwise be invisible."""
    wanted = split_features(tree)[:2]
    absent = (feature for feature in wanted if feature not in shown)
    x = shown[0] if shown[0] in wanted else next(absent, shown[0])
    return x, shown[1] if shown[1] in wanted else next(absent, shown[1])


def _distinct(run: Run, features: tuple[int, ...]) -> tuple[list[Axis], np.ndarray]:
    used, index = np.unique(features, return_inverse=True)
    return [run.space.axis(feature) for feature in used.tolist()], index


def _regions(run: Run, trees: list[Tree], pairs: list[tuple[int, int]]) -> list[Spec]:
    """One filled trace per voted class, holding that class's rectangles in every frame."""
    corners: dict[int, list[Any]] = defaultdict(list)
    lengths: dict[int, np.ndarray] = defaultdict(lambda: np.zeros(run.frames, dtype=int))
    for t, tree in enumerate(trees):
        for node, (x0, x1), (y0, y1) in run.space.plane(*pairs[t]).boxes(tree):
            vote = int(tree.vote[node])
            corners[vote].append((x0, x1, y0, y1, np.nan))
            lengths[vote][t] += 6
    traces = []
    for vote, boxes in sorted(corners.items()):
        table = np.array(boxes)
        x = Track.ragged(table[:, [0, 1, 1, 0, 0, 4]].ravel(), lengths[vote])
        y = Track.ragged(table[:, [2, 2, 3, 3, 2, 4]].ravel(), lengths[vote])
        colour = theme.class_colour(run.voted_class(vote))
        fill = {"fill": "toself", "fillcolor": theme.tint(colour, 0.2)}
        traces.append(theme.line(x, y, theme.MUTED, width=1.5) | fill)
    return traces

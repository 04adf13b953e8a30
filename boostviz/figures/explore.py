"""The Explore scene: this round's learner, the ensemble so far, and the curves by round."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

import numpy as np

from boostviz.analysis.plane import Axis, Plane, split_features
from boostviz.analysis.regions import Regions, decision_regions
from boostviz.core import Tree
from boostviz.experiment import Results, Run, measure
from boostviz.explain.explore import explain_rounds, summary
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart, Scene, Steps, Switch, Track
from boostviz.figures.curves import alpha_chart, error_chart, roc_chart
from boostviz.figures.theme import Spec
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text import charts
from boostviz.text import explore as text
from boostviz.text.formats import sentences


def explore_scene(
    run: Run, progress: Progress = no_progress, results: Results | None = None
) -> Scene:
    results = results or measure(run, share_of(progress, 0, 2))
    regions = decision_regions(run.ensemble, run.plane, share_of(progress, 1, 2))
    shown = [
        stump_chart(run, results),
        boundary_chart(run, results, regions),
        roc_chart(run, results),
        alpha_chart(run),
        error_chart(run, results),
    ]
    return Scene(shown, run.rounds, Steps(explain_rounds(run, results)), summary(run, results))


def stump_chart(run: Run, results: Results) -> Chart:
    data, drawn = run.data, results.drawn
    trees = run.trees
    pairs = [_features_for(tree, run.shown) for tree in trees]
    pairs += [run.shown] * (run.frames - len(trees))
    (x_axes, x_index), (y_axes, y_index) = (
        _distinct(run, side) for side in zip(*pairs, strict=True)
    )
    x = np.array([axis.place(data.X, drawn) for axis in x_axes])
    y = np.array([axis.place(data.X, drawn) for axis in y_axes])
    sizes, step = maps.bubble_sizes(results.weights.weights)

    traces = _regions(run, trees, pairs)
    for code, members in maps.by_class(data.codes[drawn]):
        rings = Track.of(results.weights.missed[:, members], scale=maps.RING_WIDTH)
        marker = theme.class_marker(
            code,
            size=Track.of(sizes[:, members], scale=step, smooth=True),
            opacity=0.85,
            line={"color": theme.INK, "width": rings},
        )
        across, up = Track.of(x[:, members], x_index), Track.of(y[:, members], y_index)
        name = data.class_names[code]
        traces.append(theme.points(across, up, marker, name, hovertemplate=maps.HOVER))
    traces.append(maps.legend_entry(charts.WRONG(), symbol="circle-open"))

    title = text.STUMP_TITLE if run.settings.depth == 1 else text.TREE_TITLE
    titles = [title(t=t + 1) for t in range(len(trees))]
    titles += [text.NO_LEARNER()] * (run.frames - len(trees))
    if run.one_vs_rest:
        titles = [text.FOR_CLASS(title=title, name=data.class_names[run.focus]) for title in titles]
    note = maps.weight_caption(
        run,
        maps.slice_note(run.plane) if run.settings.depth > 1 else "",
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


def boundary_chart(run: Run, results: Results, regions: Regions) -> Chart:
    data, plane, drawn = run.data, run.plane, results.drawn
    size = maps.point_size(len(drawn))
    traces = [
        maps.region_trace(regions, run.ensemble.n_classes),
        *maps.class_points(plane, data.X, data.codes, drawn, data.class_names, size),
        _rings(plane, data.X, drawn, results.train.watched_wrong, size),
        maps.legend_entry(charts.WRONG(), symbol="circle-open"),
    ]
    switches = {"hard": text.HARD_SWITCH()}
    if results.test:
        switches["test"] = text.TEST_SWITCH()
        rows = results.drawn_test
        names = tuple(text.TEST_CLASS(name=name) for name in data.class_names)
        tests = [
            *maps.class_points(plane, data.X_test, data.test_codes, rows, names, size, hollow=True),
            _rings(plane, data.X_test, rows, results.test.watched_wrong, size),
        ]
        shown = {"visible": Switch("test", False, True)}
        traces += [trace | shown | {"showlegend": False} for trace in tests]
        traces.append(
            maps.legend_entry(text.TEST_LEGEND(), symbol="square-open", color=theme.MUTED) | shown
        )

    note = (
        sentences(
            maps.slice_note(plane),
            charts.RINGS_USE_ALL_FEATURES() if plane.hidden else "",
            maps.sample_note(len(drawn), results.train.rows),
            charts.EDGES_ROUNDED(share=regions.rounding) if regions.rounding else "",
        )
        or maps.region_caption()
    )
    layout = maps.map_layout(plane)
    return Chart("boundary", text.ENSEMBLE_TITLE(), traces, layout, note, span=5, switches=switches)


def _rings(plane: Plane, X: np.ndarray, rows: np.ndarray, wrong: np.ndarray, size: float) -> Spec:
    ring = maps.ring_marker(size)
    marker = ring | {
        "size": Track.of(wrong, scale=ring["size"]),
        "opacity": 1 if size > 4 else 0.45,  # in a crowd, solid rings would hide the classes
        "line": {"width": 1.2 if size > 5 else 0.6},
    }
    return theme.points(plane.x.place(X, rows), plane.y.place(X, rows), marker)

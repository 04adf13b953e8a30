"""A run's two main pictures: this round's learner, and the ensemble so far.

They are maps for one or two features, or a slice. Otherwise they are bars and lanes.
"""

from __future__ import annotations

from itertools import islice

import numpy as np

from boostviz.analysis.plane import split_features
from boostviz.analysis.regions import Regions
from boostviz.analysis.split_weights import Weigher
from boostviz.core import Tree
from boostviz.experiment import Results, Run
from boostviz.explain.explore import learner_notes, learner_titles
from boostviz.figures import lanes, maps
from boostviz.figures.chart import Chart, Steps, Track
from boostviz.figures.learner import Picture, learner_picture
from boostviz.figures.points import Points, bubble_sizes, when_asked
from boostviz.progress import Progress, no_progress
from boostviz.text import charts as text
from boostviz.text.formats import sentences


def stump_chart(run: Run, results: Results, progress: Progress = no_progress) -> Chart:
    points, notes = Points(run.data, results.drawn), learner_notes(run)
    if run.wide:
        traces, layout = _learner_bars(run, points, progress)
    else:
        traces, layout = _learner_map(run, results, points)
        sliced = maps.slice_note(run.plane) if run.settings.depth > 1 else ""
        notes = [sentences(note, sliced) for note in notes]
    return Chart("stump", Steps(learner_titles(run)), traces, layout, Steps(notes), ticked=run.wide)


def _learner_bars(run: Run, points: Points, progress: Progress) -> Picture:
    history, bars = run.history, []
    weigher = Weigher(run.space, history.y, history.n_classes, history.start)
    weigh = weigher.along_feature if run.settings.depth == 1 else weigher.in_leaves
    for tree, weights in zip(
        run.trees, islice(history.staged_weights(), len(history)), strict=True
    ):
        bars.append(weigh(tree, weights))
        progress(len(bars), len(history))
    return learner_picture(run, run.trees, bars, points, run.frames)


def _learner_map(run: Run, results: Results, points: Points) -> Picture:
    pairs = [features_for(tree, run.shown) for tree in run.trees]
    pairs += [run.shown] * (run.frames - len(pairs))
    planes = {pair: run.space.plane(*pair) for pair in dict.fromkeys(pairs)}
    traces = maps.learner_regions(run, run.trees, [planes[pair] for pair in pairs], run.frames)
    sizes, step = bubble_sizes(results.weights.weights)
    size = Track.of(sizes, np.arange(run.frames), scale=step, smooth=True)
    bubbles = maps.map_points(run.plane, points, size, results.weights.missed)
    layout = maps.map_layout(run.plane)
    if set(planes) != {run.shown}:
        bubbles["hovertext"] = points.trace([], [])["hovertext"]
        for name, features in zip("xy", zip(*pairs, strict=True), strict=True):
            used, index = np.unique(features, return_inverse=True)
            axes = [run.space.axis(feature) for feature in used.tolist()]
            bubbles[name] = Track.of(
                np.array([a.place(points.X, points.rows) for a in axes]), index
            )
            layout[f"{name}axis"] = Steps([maps.feature_axis(axis) for axis in axes], index)
    return [*traces, bubbles, *points.legend()], layout


def features_for(tree: Tree, shown: tuple[int, int]) -> tuple[int, int]:
    """The shown pair, with an axis swapped wherever the tree would otherwise be invisible."""
    wanted = split_features(tree)[:2]
    absent = (feature for feature in wanted if feature not in shown)
    x = shown[0] if shown[0] in wanted else next(absent, shown[0])
    return x, shown[1] if shown[1] in wanted else next(absent, shown[1])


def boundary_chart(
    run: Run, results: Results, regions: Regions | None, weighted: bool = True
) -> Chart:
    """A map of `regions`, or without them lanes, whose bubbles show weights if `weighted`."""
    points = Points(run.data, results.drawn)
    tests = Points(run.data, results.drawn_test, test=True) if results.test else None
    sample = maps.sample_note(len(points.rows), results.train.rows)
    switches = {"test": text.TEST_SWITCH()} if tests else {}
    if regions is None:
        traces, layout = _lanes(run, results, points, tests, weighted)
        how = text.SCORE_LANES if run.ensemble.n_classes == 2 else text.MARGIN_LANES
        note = sentences(how(), text.AREA_IS_WEIGHT() if weighted else "", sample)
        return Chart("boundary", text.ENSEMBLE_TITLE(), traces, layout, note, switches=switches)
    plane = run.plane
    traces = [
        maps.region_trace(regions, run.ensemble.n_classes),
        maps.map_points(plane, points, wrong=results.train.watched_wrong),
        *points.legend(),
    ]
    if tests and results.test:
        traces += when_asked(maps.map_points(plane, tests, points.size, results.test.watched_wrong))
    caveats = sentences(
        maps.slice_note(plane),
        text.RINGS_USE_ALL_FEATURES() if plane.hidden else "",
        sample,
        text.EDGES_ROUNDED(share=regions.rounding) if regions.rounding else "",
    )
    return Chart(
        "boundary",
        text.ENSEMBLE_TITLE(),
        traces,
        maps.map_layout(plane),
        caveats or maps.region_caption(),
        switches={"hard": text.SOLID_SWITCH(), **switches},
    )


def _lanes(
    run: Run, results: Results, points: Points, tests: Points | None, weighted: bool
) -> Picture:
    train, classes = results.train, run.ensemble.n_classes
    axis, size = lanes.ScoreAxis.of(train.watched_lead, classes == 2), None
    if weighted:  # the weights that the round leaves behind
        sizes, step = bubble_sizes(results.weights.weights)
        size = Track.of(sizes, np.arange(1, run.frames + 1), scale=step, smooth=True)
    x = Track.of(axis.place(train.watched_lead, train.watched_wrong, points.codes), smooth=True)
    bubbles = points.trace(x, lanes.lane_heights(points), size, train.watched_wrong)
    traces = [trace | {"meta": ["thumbnail"]} for trace in lanes.lane_backdrop(axis, classes)]
    traces += [bubbles | {"meta": ["rows", "thumbnail"]}, points.legend()[-1]]
    if tests and (test := results.test):
        x = Track.of(axis.place(test.watched_lead, test.watched_wrong, tests.codes), smooth=True)
        faint = tests.trace(x, lanes.lane_heights(tests), points.size, test.watched_wrong)
        traces += when_asked(faint)
    return traces, lanes.lane_layout(axis, run.data.class_names)

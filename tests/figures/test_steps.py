"""The Step by step page's pictures, and the text beside them, on every kind of run."""

import re

import numpy as np
import pytest

from boostviz.analysis.ledger import DrawnRows
from boostviz.analysis.race import Choice, run_race
from boostviz.analysis.regions import decision_regions
from boostviz.analysis.votes import break_down, tally
from boostviz.experiment import run_experiment
from boostviz.explain import step_results as results
from boostviz.explain.steps import explain_new_error
from boostviz.figures.chart import Scene, Steps, Track
from boostviz.figures.steps import moves
from boostviz.figures.steps.point import column_scene, plane_through, point_scene
from boostviz.figures.steps.search import race_scene, search_chart, search_scene
from boostviz.player.pack import pack
from boostviz.settings import Settings
from tests.explain.test_steps import EVERY, details_of, moves_told, run_for, search_of
from tests.runs import own


def drawn_rows(run):
    return DrawnRows.of(run.history, run.data.codes)


def regions(run, plane=None):
    return None if run.wide else decision_regions(run.ensemble, plane or run.plane)


def still(value):
    return value.at(0) if isinstance(value, Track | Steps) else value


def hatched_sum(chart):
    bars = [trace for trace in chart.data if "pattern" in trace.get("marker", {})]
    return sum(np.abs(still(trace["y"])).sum() for trace in bars)


def rows_in(chart):
    (trace,) = (trace for trace in chart.data if "rows" in trace.get("meta", ()))
    return trace


def with_outliers(features):
    X = np.random.default_rng(0).normal(size=(200, features))
    y = X[:, 0] + 0.3 * X[:, 1] > 0
    X[:3, 0] = 1e5, 3e4, -2e4
    return run_experiment(Settings.of("upload", rounds=5), own(X, y))


def check(scene, *texts):
    pack(scene)  # refuses NaN and infinity outside arrays
    for chart in scene.charts:
        for axis in ("xaxis", "yaxis"):
            low, high = still(chart.layout[axis])["range"]
            assert low != high
    assert not re.search(r"\b(nan|inf|None)\b", str(texts))


def step_lines(run, t, feature):
    """Each step line of a feature's search chart, as a function of the threshold."""
    chart = search_chart(run, search_of(run, t), feature)
    lines = [trace for trace in chart.data if trace.get("line", {}).get("shape") == "hv"]
    return [lambda x, s=s: s["y"][np.searchsorted(s["x"], x, "right") - 1] for s in lines], chart


@pytest.mark.parametrize("thresholds", ["midpoint", "observed", "grid"])
@pytest.mark.parametrize("dataset", ["toy", "moons", "wine"])
def test_the_error_curve_is_right_at_every_threshold(dataset, thresholds):
    run = run_experiment(Settings.of(dataset, thresholds=thresholds, rounds=3))
    values, y = run.data.X[:, 0], run.data.codes
    if dataset == "toy":
        assert min(line(1.5) for line in step_lines(run, 1, 0)[0]) == pytest.approx(0.2)
    weights, (lines, chart) = run.history.weights(1), step_lines(run, 2, 0)
    for x in [*np.linspace(*chart.layout["xaxis"]["range"], 60), *values]:
        below = values <= x
        if dataset == "wine":
            right = [np.bincount(y[side], weights[side], 3).max() for side in (below, ~below)]
            expected = [1 - sum(right)]
        else:
            expected = [weights[below == y].sum(), weights[below != y].sum()]
        assert [line(x) for line in lines] == pytest.approx(expected)


@pytest.mark.parametrize("case", ["missing", "missing and wide", "gini", "real stumps"])
def test_the_cuts_tried_lie_on_the_steps(case):
    search = search_of(run_for(case), 2)
    for feature, curve in enumerate(search.curves):
        steps = search.steps(feature)
        places = steps.threshold.searchsorted(curve.threshold, "right") - 1
        assert steps.score[places] == pytest.approx(curve.score)


@pytest.mark.parametrize("case", EVERY)
def test_every_move(case):
    run = run_for(case)
    drawn, behind, played = drawn_rows(run), regions(run), len(run.history)
    for t in {1, max(played, 1)}:
        search = search_of(run, t)
        listing = results.candidate_columns(run, t, search, search.ranking[:5])
        check(search_scene(run, search, 0), listing)
        if not played:
            continue
        details, listed = details_of(run, t), search.listed
        if len(listed):
            winner = listed.feature[listed.winner], listed.threshold[listed.winner]
            assert winner == (run.history.features[t - 1], run.history.thresholds[t - 1])
        charts = [
            *moves.error_charts(run, details, drawn),
            *moves.alpha_charts(details),
            *moves.reweight_charts(run, details, drawn),
            *moves.vote_charts(run, t, drawn, behind),
        ]
        lines = results.ledger_columns(run, details, np.arange(2))
        check(Scene(charts), moves_told(run, t), explain_new_error(details), lines)


@pytest.mark.parametrize("case", EVERY)
def test_the_race(case):
    run = run_for(case)
    race = run_race(run.history, [], 1.0, "midpoint")
    choice = race.best or Choice(0, 0.0, 1, 1)
    for state in (race, run_race(run.history, [choice], 1.0, "midpoint")):
        rounds = results.race_columns(run, state, np.arange(len(state.yours)))
        sentence = results.explain_trial(state, state.trial(choice))
        check(race_scene(run, drawn_rows(run), state, choice, hint=True), sentence, rounds)


@pytest.mark.parametrize("case", EVERY)
def test_classifying_a_point(case):
    run = run_for(case)
    drawn, behind, row = drawn_rows(run), regions(run), run.data.X[0]
    for point in (row, row * np.nan, np.full(len(row), -1e300)):
        votes = tally(run.ensemble, point)
        scene, sentence = (
            point_scene(run, drawn, point, votes, behind),
            results.explain_prediction(run, votes),
        )
        check(scene, sentence, results.vote_columns(run, votes, np.arange(len(votes.running))))
        assert f"predicts {run.data.class_names[run.ensemble.predict(point[None])[0]]}" in sentence
        columns = [[feature] for feature in range(len(point))]
        breakdown = break_down(run.ensemble, point, columns)
        values = [(name, "1") for name in run.data.feature_names]
        check(scene := column_scene(run, drawn, point, breakdown, 0, values, behind))
        score = run.ensemble.scores(point[None]).flat[0]
        assert scene.charts[-1].data[-1]["x"][-1] == pytest.approx(score)


WIDE = {
    "cancer": {"dataset": "cancer"},
    "trees": {"dataset": "cancer", "depth": 2},
    "validation": {"dataset": "cancer", "early_stopping": True},
    "wine": {"dataset": "wine"},
    "one-vs-rest": {"dataset": "wine", "multiclass": "ovr", "focus": 1},
}


@pytest.fixture(params=[*WIDE, "missing and wide", "outliers"], scope="module")
def wide(request):
    if request.param in WIDE:
        return run_experiment(Settings.of(**WIDE[request.param], rounds=5))
    return with_outliers(4) if request.param == "outliers" else run_for(request.param)


def test_hatched_bars_add_up_to_the_error_and_then_to_chance(wide):
    drawn, classes = drawn_rows(wide), wide.history.n_classes
    for t in (1, 3):
        details, error = details_of(wide, t), wide.history.errors[t - 1]
        before, after = moves.reweight_charts(wide, details, drawn)
        for chart in (before, *moves.error_charts(wide, details, drawn)):
            assert hatched_sum(chart) == pytest.approx(error)
        assert hatched_sum(after) == pytest.approx(1 - 1 / classes)
        assert f"{error:.4f}" in before.note
        assert still(before.layout["yaxis"]) == still(after.layout["yaxis"])


def test_hatched_bars_add_up_to_the_error_of_any_stump(wide):
    race = run_race(wide.history, [], 1.0, "midpoint")
    column, start = wide.data.X[:, 1], wide.history.start
    for threshold in (-1e9, *np.nanquantile(column, [0.2, 0.7]), 1e9):
        choice = Choice(1, threshold, 1, 0, False)
        board = race_scene(wide, drawn_rows(wide), race, choice, hint=False).charts[0]
        wrong = (column <= threshold) != wide.history.y
        if wide.history.n_classes > 2:
            wrong |= wide.history.y == 2
        assert hatched_sum(board) == pytest.approx(start[wrong].sum())


def test_every_point_in_the_lanes_is_on_the_side_of_its_prediction(wide):
    drawn = drawn_rows(wide)
    X, codes = wide.data.X[drawn.rows], wide.data.codes[drawn.rows]
    for t, chart in zip((2, 3), moves.vote_charts(wide, 3, drawn, None), strict=True):
        predicted, points = wide.ensemble.predict(X, t), rows_in(chart)
        on_the_right = predicted == (1 if wide.ensemble.n_classes == 2 else codes)
        assert np.array_equal(points["x"] > 0, on_the_right)
        assert np.array_equal(points["y"].round(), codes)
        assert np.array_equal(points["marker"]["line"]["width"] > 0, predicted != codes)


def test_a_copied_row_is_marked_where_the_lanes_draw_it(wide):
    drawn = drawn_rows(wide)
    X, codes = wide.data.X[drawn.rows], wide.data.codes[drawn.rows]
    for i in np.flatnonzero(wide.ensemble.predict(X) == codes)[::25]:
        chart = point_scene(wide, drawn, X[i], tally(wide.ensemble, X[i]), None).charts[0]
        assert chart.data[-1]["x"][0] == rows_in(chart)["x"][i]


def test_every_point_on_a_squeezed_map_is_on_the_colour_of_its_prediction():
    run = with_outliers(2)
    behind, X = regions(run), run.data.X
    shaded, points = moves.vote_charts(run, 3, drawn_rows(run), behind)[0].data[:2]
    column, line = (shaded[axis].searchsorted(points[axis]) - 1 for axis in "xy")
    colours = still(shaded["z"])[line, column] // behind.shades
    assert run.plane.x.tails
    assert np.array_equal(colours, run.ensemble.predict(X, 3))
    behind = regions(run, plane_through(run, X[0]))
    chart = point_scene(run, drawn_rows(run), X[0], tally(run.ensemble, X[0]), behind).charts[0]
    assert chart.data[-1]["x"] == [points["x"][0]]


def test_the_error_curve_follows_a_squeezed_axis():
    run = with_outliers(2)
    (lines, chart), values = step_lines(run, 1, 0), run.data.X[:, 0]
    assert np.ptp(chart.layout["xaxis"]["range"]) < 20
    for value, place in zip(values, run.space.axis(0).position(values), strict=True):
        assert lines[0](place) == pytest.approx(np.mean((values <= value) == run.data.codes))

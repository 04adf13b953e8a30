"""The Step by step page's pictures, and the text beside them, on every kind of run."""

import re

import numpy as np
import pytest

from boostviz.analysis.ledger import DrawnRows
from boostviz.analysis.race import Choice, run_race
from boostviz.analysis.regions import decision_regions
from boostviz.analysis.votes import tally
from boostviz.experiment import run_experiment
from boostviz.explain import step_results as results
from boostviz.explain.steps import explain_new_error
from boostviz.figures.chart import Scene
from boostviz.figures.steps import moves
from boostviz.figures.steps.point import point_scene
from boostviz.figures.steps.search import race_scene, search_chart, search_scene
from boostviz.player.pack import pack
from boostviz.settings import Settings
from tests.explain.test_steps import EVERY, details_of, moves_told, run_for, search_of


def drawn_rows(run):
    return DrawnRows.of(run.history, run.data.codes)


def regions(run):
    return moves.PlaneRegions(run.plane, decision_regions(run.ensemble, run.plane))


def check(scene, *texts):
    pack(scene)  # refuses NaN and infinity outside arrays
    for chart in scene.charts:
        for axis in ("xaxis", "yaxis"):
            low, high = chart.layout[axis]["range"]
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
            *moves.weight_charts(run, details, drawn, after=False),
            *moves.weight_charts(run, details, drawn, after=True),
            *moves.alpha_charts(details),
            moves.ensemble_map(run, behind, drawn, t),
            moves.score_chart(run, details, drawn),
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
            point_scene(run, behind, drawn, point, votes),
            results.explain_prediction(run, votes),
        )
        check(scene, sentence, results.vote_columns(run, votes, np.arange(len(votes.running))))
        assert f"predicts {run.data.class_names[run.ensemble.predict(point[None])[0]]}" in sentence
        assert len(scene.sentence.values) == run.frames

"""Everything that the Step by step page shows, on every kind of run."""

import re
from functools import cache

import numpy as np
import pytest

from boostviz.analysis.race import Choice, run_race
from boostviz.analysis.votes import tally
from boostviz.experiment import run_experiment
from boostviz.figures.chart import Scene
from boostviz.figures.steps import choosing, tables, updating
from boostviz.figures.steps.alpha import alpha_charts
from boostviz.figures.steps.balance import balance_chart
from boostviz.figures.steps.ensemble import Backdrop, ensemble_map, score_chart
from boostviz.figures.steps.moment import Moment, score_name, search_of
from boostviz.figures.steps.race import race_scene, trial_sentence
from boostviz.figures.steps.search import search_chart, search_charts
from boostviz.figures.steps.waterfall import point_scene, verdict_sentence
from boostviz.figures.steps.weight_map import Drawn, weight_map
from boostviz.player.pack import pack
from boostviz.settings import Settings
from tests.runs import CASES, own, run_of

RNG = np.random.default_rng(0)
WIDE = RNG.normal(size=(30_000, 2)).round(2)
FURTHER = {
    "gini": ({"dataset": "moons", "criterion": "gini", "rate": 0.5}, None),
    "real stumps": ({"dataset": "line", "algorithm": "real"}, None),
    "collapsing": ({"dataset": "toy", "rate": 2.0, "rounds": 200}, None),
    "tiny class": ({}, own(RNG.normal(size=(40, 2)), [0] * 20 + [1] * 19 + [2])),
    "many rows": ({}, own(WIDE, WIDE.sum(axis=1) > 0)),
}
EVERY = [*CASES, *FURTHER]


@cache
def run_for(case):
    if case in CASES:
        return run_of(case)
    values, data = FURTHER[case]
    return run_experiment(Settings.of(**{"dataset": "upload", "rounds": 4, **values}), data)


def accounts(moment):
    return [
        choosing.search_account(moment, search_of(moment.run, moment.t)),
        choosing.error_account(moment),
        choosing.alpha_account(moment),
        updating.reweight_account(moment),
        updating.vote_account(moment),
    ]


def check(scene, *texts):
    pack(scene)  # refuses NaN and infinity outside arrays
    for chart in scene.charts:
        for axis in ("xaxis", "yaxis"):
            low, high = chart.layout[axis]["range"]
            assert low != high
    assert not re.search(r"\b(nan|inf|None)\b", str(texts))


def test_the_ten_points_second_round_in_fractions():
    search, error, alpha, reweight, vote = map(
        " ".join, accounts(Moment.of(run_for("one feature"), 2))
    )
    assert "The winner: if x ≤ 8.5, vote +1, otherwise −1." in search
    assert r"3 \times \tfrac{1}{14}" in error
    assert r"\tfrac{3}{14} = 0.2143" in error
    assert r"\ln \tfrac{11}{3} = 0.6496" in alpha
    assert r"\tfrac{1}{14} \cdot 1.9149 / Z = \tfrac{1}{6}" in reweight
    assert r"\tfrac{1}{6} \cdot 0.5222 / Z = \tfrac{7}{66}" in reweight
    assert r"0.4236\,h_{1} + 0.6496\,h_{2}" in vote
    assert "3 of 10 training rows wrong" in vote


def test_the_grid_counts_its_thresholds_and_its_merged_cuts():
    told = accounts(Moment.of(run_for("toy on a grid"), 1))[0][0]
    assert "24 in all" in told
    assert "merged into the lowest, which leaves 8 cuts" in told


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


def test_the_ten_points_ledger():
    moment = Moment.of(run_for("one feature"), 2)
    line = [cells[0] for cells in tables.ledger_columns(moment, np.array([3])).values()]
    assert line[:6] == [4, "3", "−1", "1/14 = 0.0714", "+1", tables.WRONG]
    assert line[6:] == ["1.9149", "1/6 = 0.1667", "+0.2260", tables.WRONG]
    assert tables.ledger_totals(moment)["Weight after"] == "together 1/2"


@pytest.mark.parametrize(
    ("case", "claim", "error"),
    [
        ("moons", "exactly 50%", 1 / 2),
        ("deep", "exactly 50%", 1 / 2),
        ("early", "exactly 50%", 1 / 2),
        ("samme", "exactly 2/3", 2 / 3),
        ("gini", "rate of 0.5 stops short", None),
        ("huber", "Huber loss caps", None),
        ("one round", "perfect", None),
    ],
)
def test_chance_is_claimed_only_where_it_holds(case, claim, error):
    moment = Moment.of(run_for(case), min(run_for(case).rounds, 2))
    holds, sentence = updating.halfway_check(moment)
    assert claim in sentence
    assert holds == (error is not None)
    assert (moment.ledger.error_after == pytest.approx(error or 0.5)) == holds


@pytest.mark.parametrize("case", EVERY)
def test_every_move(case):
    run = run_for(case)
    drawn, backdrop, played = Drawn.of(run), Backdrop.of(run, run.plane), len(run.history)
    for t in {1, max(played, 1)}:
        search = search_of(run, t)
        listing = tables.candidate_columns(run, t, search, search.ranking[:5])
        check(Scene(search_charts(run, search, 0, score_name(run))), listing)
        if not played:
            continue
        moment, listed = Moment.of(run, t), search.listed
        if len(listed):
            winner = listed.feature[listed.winner], listed.threshold[listed.winner]
            assert winner == (run.history.features[t - 1], run.history.thresholds[t - 1])
        ledger = moment.ledger
        charts = [
            weight_map(run, drawn, moment.tree, ledger.after, ledger.wrong, "After"),
            balance_chart(moment, reweighted=True),
            *alpha_charts(moment),
            ensemble_map(run, backdrop, drawn, t),
            score_chart(moment, drawn),
        ]
        lines = tables.ledger_columns(moment, np.arange(2))
        check(Scene(charts), accounts(moment), updating.halfway_check(moment), lines)


@pytest.mark.parametrize("case", EVERY)
def test_the_race(case):
    run = run_for(case)
    race = run_race(run.history, [], 1.0, "midpoint")
    choice = race.best or Choice(0, 0.0, 1, 1)
    for state in (race, run_race(run.history, [choice], 1.0, "midpoint")):
        rounds = tables.race_columns(run, state, np.arange(len(state.yours)))
        sentence = trial_sentence(state, state.trial(choice))
        check(race_scene(run, Drawn.of(run), state, choice, hint=True), sentence, rounds)


@pytest.mark.parametrize("case", EVERY)
def test_classifying_a_point(case):
    run = run_for(case)
    drawn, backdrop, row = Drawn.of(run), Backdrop.of(run, run.plane), run.data.X[0]
    for point in (row, row * np.nan, np.full(len(row), -1e300)):
        votes = tally(run.model, point)
        scene, sentence = (
            point_scene(run, backdrop, drawn, point, votes),
            verdict_sentence(run, votes),
        )
        check(scene, sentence, tables.vote_columns(run, votes, np.arange(len(votes.running))))
        assert f"says {run.data.class_names[run.ensemble.predict(point[None])[0]]}" in sentence
        assert len(scene.sentence.values) == run.frames

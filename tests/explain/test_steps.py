"""What the Step by step page says is true of the run."""

from functools import cache

import numpy as np
import pytest

from boostviz.analysis.candidates import survey
from boostviz.analysis.ledger import RoundDetails
from boostviz.experiment import run_experiment
from boostviz.explain import steps
from boostviz.explain.step_results import ledger_columns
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


def search_of(run, t):
    settings = run.settings
    options = {name: getattr(settings, name) for name in ("thresholds", "criterion", "algorithm")}
    return survey(run.history, t - 1, **options)


def details_of(run, t):
    return RoundDetails.of(run.history, t, run.settings.rate)


def moves_told(run, t):
    details = details_of(run, t)
    return [
        steps.explain_search(run, details, search_of(run, t)),
        steps.explain_error(details),
        steps.explain_alpha(run, details),
        steps.explain_reweight(run, details),
        steps.explain_vote(run, details),
    ]


def test_the_ten_points_second_round_in_fractions():
    search, error, alpha, reweight, vote = map(" ".join, moves_told(run_for("one feature"), 2))
    assert "The winner: if x ≤ 8.5, vote +1, otherwise −1." in search
    assert r"3 \times \tfrac{1}{14}" in error
    assert r"\tfrac{3}{14} = 0.2143" in error
    assert r"\ln \tfrac{11}{3} = 0.6496" in alpha
    assert r"\tfrac{1}{14} \cdot 1.9149 / Z = \tfrac{1}{6}" in reweight
    assert r"\tfrac{1}{6} \cdot 0.5222 / Z = \tfrac{7}{66}" in reweight
    assert r"0.4236\,h_{1} + 0.6496\,h_{2}" in vote
    assert "3 of 10 training rows wrong" in vote


def test_the_grid_counts_its_thresholds_and_its_merged_cuts():
    told = moves_told(run_for("toy on a grid"), 1)[0][0]
    assert "24 in all" in told
    assert "merged into the lowest, which leaves 8 cuts" in told


def test_the_ten_points_ledger():
    run = run_for("one feature")
    columns = ledger_columns(run, details_of(run, 2), np.array([3]))
    line = [column.cells[0] for column in columns]
    assert line[:6] == [4, "3", "−1", "1/14 = 0.0714", "+1", "✗ wrong"]
    assert line[6:] == ["1.9149", "1/6 = 0.1667", "+0.2260", "✗ wrong"]
    assert (columns[7].heading, columns[7].total) == ("Weight after", "together 1/2")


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
    details = details_of(run_for(case), min(run_for(case).rounds, 2))
    holds, sentence = steps.explain_new_error(details)
    assert claim in sentence
    assert holds == (error is not None)
    assert (details.ledger.error_after == pytest.approx(error or 0.5)) == holds


@pytest.mark.parametrize("rate", [1.0, 1.5])
def test_a_perfect_learners_alpha_is_explained(rate):
    run = run_experiment(Settings.of("moons", depth=6, rate=rate))
    told = steps.explain_alpha(run, details_of(run, run.rounds))[-1]
    assert f"{rate * 0.5 * np.log(999_999):.4f}" in told
    assert f"{run.history.alphas[:-1].sum():.4f}" in told


def test_nothing_is_promised_after_the_last_round():
    run = run_experiment(Settings.of("moons", rounds=2))
    for t, follows in ((1, True), (2, False)):
        assert ("next round" in steps.explain_new_error(details_of(run, t))[1]) == follows


def test_rounds_that_early_stopping_leaves_out_say_so():
    run = run_for("early")
    for t in range(1, run.rounds + 1):
        told = " ".join(steps.explain_vote(run, details_of(run, t)))
        assert ("leaves this round out" in told) == (t > run.best_round)


@pytest.mark.parametrize("case", ["moons", "samme", "real", "huber", "one-vs-rest"])
def test_each_algorithm_is_told_as_it_is(case):
    _, _, alpha, _, vote = moves_told(run := run_for(case), 1)
    assert ("sign of the score" in vote[0]) == (run.ensemble.n_classes == 2)
    assert ("predictions are the same" in " ".join(alpha)) == (case not in ("real", "huber"))

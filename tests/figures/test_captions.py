"""Captions and sentences hold for the option in force."""

import pytest

from boostviz.experiment import run_experiment
from boostviz.figures.diagnose.margins import margins_scene
from boostviz.figures.explore import explore_scene
from boostviz.settings import Settings
from tests.runs import CASES, run_of


def charts(scene):
    return {chart.key: chart for chart in scene.charts}


@pytest.mark.parametrize("case", CASES)
def test_wrong_rows_are_said_to_grow_only_where_each_one_does(case):
    run = run_of(case)
    history, note = run.history, charts(explore_scene(run))["stump"].note
    weights = list(history.staged_weights())
    for t in range(run.frames):
        claimed = "grow for the next round" in note.at(t)
        assert claimed == (t + 1 < len(history) and case != "huber")
        if claimed:
            wrong = (history.learners[t].predict(run.data.X) != history.y) & run.trained_rows
            assert (weights[t + 1][wrong] > weights[t][wrong]).all()


def test_hard_regions_have_no_deeper_colour():
    boundary = charts(explore_scene(run_of("moons")))["boundary"]
    assert "Deeper colour" in boundary.figure().layout.title.subtitle.text
    assert "Deeper colour" not in boundary.figure(hard=True).layout.title.subtitle.text


@pytest.mark.parametrize("rate", [1.0, 1.5])
def test_a_perfect_learners_alpha_is_explained(rate):
    run = run_experiment(Settings.of("moons", depth=6, rate=rate))
    scene, last = explore_scene(run), run.rounds - 1
    assert run.history.errors[last] == 0
    assert "outvote" in scene.sentence.at(last)
    assert "outvote" in charts(scene)["alpha"].note.at(last)
    assert "outvote" not in scene.sentence.at(last - 1)


def test_rounds_that_early_stopping_leaves_out_say_so():
    run = run_of("early")
    told = explore_scene(run).sentence
    for t in range(1, run.rounds + 1):
        assert ("leaves this round out" in told.at(t - 1)) == (t > run.best_round)


@pytest.mark.parametrize("case", ["moons", "samme", "real", "huber", "one-vs-rest"])
def test_each_algorithm_is_told_as_it_is(case):
    run = run_of(case)
    margins = margins_scene(run).sentence
    assert ("every learner agrees" in margins) == (case in ("moons", "samme", "huber"))
    assert ("works on the lowest" in margins) == (case != "huber")

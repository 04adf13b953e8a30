import pytest

from boostviz.analysis.race import Choice, run_race
from tests.runs import run_of

TEXTBOOK = [Choice(0, 2.5, 1, 0), Choice(0, 8.5, 1, 0), Choice(0, 5.5, 0, 1)]


def race(choices, case="one feature", rate=1.0):
    return run_race(run_of(case).history, choices, rate, "midpoint")


def test_the_textbooks_stumps_draw_with_the_algorithm():
    played = race(TEXTBOOK)
    assert played.yours.errors == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert played.yours.alphas == pytest.approx([0.4236, 0.6496, 0.7520], abs=1e-4)
    assert [wrong.tolist() for wrong in played.standings] == [[3, 3, 0]] * 2


def test_a_stump_is_tried_under_the_weights_that_yours_left():
    played = race([Choice(0, 5.5, 0, 1)])  # wrong on x = 0, 1, 2 and 9, which then weigh 1/8 each
    trial = played.trial(Choice(0, 8.5, 1, 0))
    assert (played.denominator, trial.error) == (24, pytest.approx(3 / 12))
    assert trial.alpha == pytest.approx(0.5493, abs=1e-4)
    assert trial.is_best
    assert [wrong.tolist() for wrong in played.standings] == [[4], [3]]
    assert not played.trial(Choice(0, 4.5, 1, 0)).is_best


def test_the_stump_just_used_cannot_be_added_again():
    played = race(TEXTBOOK[:1])
    trial = played.trial(TEXTBOOK[0])
    assert played.just_played(trial)
    assert not played.just_played(played.trial(TEXTBOOK[1]))
    assert (trial.error, trial.beats_chance, trial.alpha) == (pytest.approx(0.5), False, None)


def test_a_perfect_stump_ends_the_race():
    assert race([Choice(0, 0.5, 0, 1)], "one round").over
    assert not race([], "one round").over


@pytest.mark.parametrize("case", ["moons", "samme", "early"])
def test_taking_the_best_each_time_is_the_algorithm(case):
    history, choices = run_of(case).history, []
    for _ in range(3):
        choices.append(run_race(history, choices, 1.0, "midpoint").best)
    played = run_race(history, choices, 1.0, "midpoint")
    assert played.yours.alphas == pytest.approx(history.alphas[:3])
    assert played.algorithm.alphas == pytest.approx(history.alphas[:3])

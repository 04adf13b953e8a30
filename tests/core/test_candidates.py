import numpy as np
import pytest

from boostviz import AdaBoost
from boostviz.core import Tree, candidate_stumps, replay
from tests.core.twin import Twin, awkward_table


@pytest.mark.parametrize("seed", range(18))
@pytest.mark.parametrize("criterion", ["error", "gini"])
def test_candidates_are_the_twins_and_the_winner_is_the_fits(seed, criterion):
    kind, n_classes = ("midpoint", "observed", "grid")[seed % 3], 2 + seed % 2
    X, y, weights = awkward_table(np.random.default_rng(seed), 30, n_classes)
    found = candidate_stumps(X, y, weights, n_classes, kind, criterion)
    twin = Twin(X, y, n_classes, kind, criterion)
    if not twin.questions:
        assert (len(found), found.winner) == (0, -1)
        return
    expected = {}  # grid thresholds that make the same cut count once
    for question, left, score in zip(twin.questions, twin.lefts, twin.scores(weights), strict=True):
        expected.setdefault((question[0], question[2], left.tobytes()), (*question[:2], score))
    listed = np.column_stack([found.feature, found.threshold, found.score])
    assert np.allclose(listed, list(expected.values()))
    errors = [weights @ (found.stump(i).predict(X) != y) for i in range(len(found))]
    assert found.error == pytest.approx(errors)
    fitted = AdaBoost(1, thresholds=kind, criterion=criterion).fit(X, y, weights).history_
    for stump in fitted.learners:
        winner = found.stump(found.winner)
        assert (stump.feature[0], stump.threshold[0]) == (winner.feature[0], winner.threshold[0])
        assert stump.vote.tolist() == winner.vote.tolist()


def test_replaying_a_runs_own_stumps_repeats_it():
    X, y, weights = awkward_table(np.random.default_rng(4), 50, 3)
    fitted = AdaBoost(8, 0.5).fit(X, y, weights).history_
    again = replay(X, y, fitted.learners, 3, 0.5, weights)
    assert again.alphas == pytest.approx(fitted.alphas)
    assert again.weights(8) == pytest.approx(fitted.weights(8))


def test_a_chosen_stump_no_better_than_chance_is_not_added():
    stumps = [Tree.stump(0, 0.5, 1, 0)] * 2
    history = replay([[0], [1], [2], [3]], [1, 0, 1, 0], stumps, 2, 1.0)
    assert history.errors.tolist() == [0.25]
    assert history.stop_reason == "chance"

import numpy as np
import pytest

from boostviz.analysis.votes import tally
from boostviz.experiment import run_experiment
from boostviz.settings import Settings
from tests.runs import CASES, run_of


@pytest.mark.parametrize(("point", "sign"), [((0, 0), -1), ((5, 5), 1)])
def test_the_toy_matrix(point, sign):
    votes = tally(
        run_experiment(Settings.of("toy", thresholds="grid")).ensemble, np.array(point, float)
    )
    assert votes.steps == pytest.approx(sign * np.array([0.6931, 0.9730, 0.8959]), abs=1e-4)
    assert votes.total == pytest.approx(sign * 2.5620, abs=1e-4)
    assert votes.prediction == (sign > 0)


@pytest.mark.parametrize("case", CASES)
def test_the_votes_end_at_the_models_answer(case):
    run = run_of(case)
    model, point = run.settings.estimator().fit(run.data.X, run.data.codes), run.data.X[-1]
    votes, scores = tally(model, point), model.decision_function(point[None])[0]
    assert votes.prediction == model.predict(point[None])[0]
    assert votes.probability == pytest.approx(model.predict_proba(point[None]).max())
    assert len(votes.steps) == model.best_round_
    if model.best_round_:
        lead = np.diff(np.sort(scores)[-2:])[0] if scores.ndim else scores
        assert votes.steps.sum() == pytest.approx(lead)


def test_a_point_with_too_many_values_is_refused():
    with pytest.raises(ValueError, match="shape"):
        tally(run_of("toy").ensemble, np.zeros(3))

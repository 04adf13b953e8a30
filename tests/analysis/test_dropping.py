import numpy as np
import pytest
from scipy.stats import binomtest

from boostviz import AdaBoost, DataError
from boostviz.analysis.dropping import compare_without
from boostviz.analysis.hardest import hardest_rows
from boostviz.experiment import run_experiment
from boostviz.settings import Settings
from tests.runs import own


@pytest.mark.parametrize(
    "values",
    [
        {"flip": 0.15},
        {"flip": 0.15, "algorithm": "real", "balanced": True, "balance": 0.3},
        {"dataset": "wine", "multiclass": "ovr"},
    ],
)
def test_it_matches_a_fit_to_the_other_rows(values):
    settings = Settings.of(rounds=30, **values)
    run = run_experiment(settings)
    data, rows = run.data, hardest_rows(run.model, run.data).rows[:40]
    kept = np.delete(data.X, rows, axis=0), np.delete(data.codes, rows)
    again = AdaBoost(**settings.model_parameters()).fit(*kept)
    was, now = (model.predict(data.X_test) != data.test_codes for model in (run.model, again))
    found = compare_without(run.model, data, rows)
    assert (found.before.wrong, found.after.wrong) == (was.sum(), now.sum())
    assert (found.fixed, found.broken) == ((was & ~now).sum(), (now & ~was).sum())
    assert found.p_value == pytest.approx(binomtest(found.fixed, (was != now).sum()).pvalue)


def test_a_class_that_loses_all_its_rows_is_named():
    data = own([0, 5, 9, 0, 1, 4, 5, 9], [0, 1, 2, 0, 0, 1, 1, 2], test=3)
    found = compare_without(AdaBoost(9).fit(data.X, data.codes), data, np.array([4]))
    assert (found.lost_classes, found.before.wrong, found.after.wrong) == ([2], 0, 1)


def test_one_class_left_is_refused():
    data = own([0, 0, 1, 2], [0, 0, 0, 1], test=1)
    with pytest.raises(DataError, match="only one class is left"):
        compare_without(AdaBoost().fit(data.X, data.codes), data, np.array([2]))

from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.decomposition import PCA
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from boostviz import AdaBoost, load_dataset
from boostviz.analysis.tuning import Tuning, affordable_rounds, cross_validate, tuning_seconds
from boostviz.data.split import assign_folds
from boostviz.experiment import prepare
from boostviz.settings import ModelSettings, Settings
from tests.runs import messy, own

RATES = (0.2, 1.0)
CASES = {
    "moons": (load_dataset("moons"), {}, "accuracy"),
    "ends early": (load_dataset("iris", features=()), {}, "accuracy"),
    "real": (load_dataset("wine"), {"algorithm": "real"}, "accuracy"),
    "missing": (messy(3, 3), {"max_depth": 2}, "accuracy"),
    "lone row": (own(np.arange(21), [0] + [1, 1, 2, 2] * 5), {}, "accuracy"),
    "balanced": (
        load_dataset("moons", balance=0.15),
        {"class_weight": "balanced"},
        "balanced_accuracy",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_map_is_cross_val_score(case):
    data, parameters, scoring = CASES[case]
    template = AdaBoost(12, **parameters)
    tuning = cross_validate(template, data, rates=RATES)
    folds = PredefinedSplit(assign_folds(data.codes))
    for place, rounds in ((0, 12), (1, 1), (1, 7)):
        model = clone(template).set_params(learning_rate=RATES[place], n_estimators=rounds)
        errors = 1 - cross_val_score(model, data.X, data.codes, cv=folds, scoring=scoring)
        assert tuning.errors[place, :, rounds - 1] == pytest.approx(errors)
        assert tuning.mean[place, rounds - 1] == pytest.approx(errors.mean())
        assert tuning.spread[place, rounds - 1] == pytest.approx(errors.std())


def test_features_are_reduced_within_each_fold():
    data = load_dataset("cancer")
    reduce = partial(prepare, Settings.of("cancer", reduce="pca2"))
    tuning = cross_validate(AdaBoost(8), data, reduce, rates=(1.0,))
    pipeline = make_pipeline(StandardScaler(), PCA(2), AdaBoost(8))
    folds = PredefinedSplit(assign_folds(data.codes))
    expected = 1 - cross_val_score(pipeline, data.X, data.codes, cv=folds)
    assert tuning.errors[0, :, -1] == pytest.approx(expected)


def test_one_fit_per_rate_and_fold_and_no_use_of_test_rows():
    fits = []

    class Counted(AdaBoost):
        def fit(self, X, y, **options):
            fits.append(len(X))
            return super().fit(X, y, **options)

    data = load_dataset("moons")
    tuning = cross_validate(Counted(10), data, rates=RATES)
    assert fits == [len(data.X) * 4 // 5] * 10
    spoiled = replace(data, X_test=-data.X_test, y_test=data.y_test[::-1])
    assert (cross_validate(AdaBoost(10), spoiled, rates=RATES).errors == tuning.errors).all()


def test_the_estimate_counts_the_fixed_cost_of_trees_on_few_rows():
    data, deep = load_dataset("moons", size=100), ModelSettings(1500, depth=6)
    trees = 8 * 5 * 1500  # each was measured at 0.3 to 0.5 ms, to fit and to score
    assert 2e-4 < tuning_seconds(deep, data) / trees < 1e-3
    reach = affordable_rounds(deep, data, 5.0)
    within, beyond = (tuning_seconds(replace(deep, rounds=reach + more), data) for more in (0, 1))
    assert within <= 5.0 < beyond
    assert affordable_rounds(deep, data, np.inf) == 1500


def test_a_tie_goes_to_fewer_rounds_then_the_lower_rate():
    errors = np.array([[0.4, 0.3, 0.1], [0.4, 0.1, 0.1], [0.4, 0.1, 0.2]])[:, None]
    assert Tuning((0.1, 0.5, 1.0), errors, False).best_settings == (0.5, 2)

import numpy as np
import pytest
from scipy.stats import binomtest

from boostviz import AdaBoost, DataError, load_dataset
from boostviz.analysis.dropping import RANDOM_REFITS, Dropping, compare_without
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
    data, rows = run.data, hardest_rows(run.ensemble, run.data).rows[:40]
    kept = np.delete(data.X, rows, axis=0), np.delete(data.codes, rows)
    again = settings.estimator().fit(*kept)
    was, now = (model.predict(data.X_test) != data.test_codes for model in (run.ensemble, again))
    found = Dropping(run.ensemble, settings.estimator(), data, rows).compare()
    assert (found.before.wrong, found.after.wrong) == (was.sum(), now.sum())
    assert (found.fixed, found.broken) == ((was & ~now).sum(), (now & ~was).sum())
    assert found.p_value == pytest.approx(binomtest(found.fixed, (was != now).sum()).pvalue)


def test_a_class_that_loses_all_its_rows_is_named():
    data = own([0, 5, 9, 0, 1, 4, 5, 9], [0, 1, 2, 0, 0, 1, 1, 2], test=3)
    found = compare_without(AdaBoost(9).fit(data.X, data.codes), data, np.array([4]))
    assert (found.lost_classes, found.before.wrong, found.after.wrong) == ([2], 0, 1)


@pytest.mark.parametrize(
    "values",
    [
        {"flip": 0.15, "patience": 5},
        {"flip": 0.15, "balanced": True, "balance": 0.3, "algorithm": "huber"},
        {"dataset": "wine", "multiclass": "ovr", "stop_at_zero": True},
        {"dataset": "spirals", "rounds": 12},
    ],
)
@pytest.mark.parametrize("seed", range(5))
def test_dropping_rows_that_were_never_trained_on_changes_nothing(values, seed):
    run = run_experiment(Settings.of(early_stopping=True, seed=seed, **values))
    rows = np.flatnonzero(~run.trained_rows)[: 1 + seed]
    found = Dropping(run.ensemble, run.settings.estimator(), run.data, rows).compare()
    assert (found.fixed, found.broken, found.validation_rows) == (0, 0, 1 + seed)
    assert (len(found.after.metrics.wrong), found.after.frame) == (run.rounds, run.best_round - 1)
    assert (found.after.metrics.wrong == found.before.metrics.wrong).all()


@pytest.mark.parametrize("seed", range(8))
def test_the_round_is_chosen_on_the_same_validation_rows(seed):
    data = load_dataset("spirals", flip=0.15, seed=seed)
    model = AdaBoost(200, early_stopping=True, patience=10).fit(data.X, data.codes)
    held, rows = model.validation_rows_, hardest_rows(model, data).rows[:60]
    kept = np.setdiff1d(np.flatnonzero(~held), rows)
    plain = AdaBoost(200).fit(data.X[kept], data.codes[kept])
    wrong = [(p != data.codes[held]).sum() for p in plain.staged_predict(data.X[held])]
    stop = next((t for t in range(1, 200) if t - np.argmin(wrong[:t]) > 10), 200)
    best = np.argmin(wrong[:stop])
    expected = list(plain.staged_predict(data.X_test))[best]
    refit = Dropping(model.ensemble_, model, data, rows).refit(rows)
    assert refit.best_round == best + 1
    assert (refit.predict(data.X_test) == expected).all()


@pytest.mark.parametrize("suspects", ["five random rows", "the hardest row"])
def test_refitting_alone_earns_a_verdict_one_time_in_twenty(suspects):
    seeds, mcnemar, verdicts = 80, 0, 0
    for seed in range(seeds):
        data = load_dataset("spheres", size=6000, test_share=0.9, seed=seed)
        model = AdaBoost(40).fit(data.X, data.codes)
        rows = np.random.default_rng(seed + 1).choice(len(data.X), 5, replace=False)
        if suspects == "the hardest row":
            rows = hardest_rows(model, data).rows[:1]
        found = compare_without(model, data, rows)
        mcnemar += found.p_value < 0.05
        verdicts += found.significant
    too_many = [binomtest(n, seeds, 0.05, "greater").pvalue < 0.05 for n in (mcnemar, verdicts)]
    assert too_many == [True, False]  # McNemar's test alone is fooled


def test_a_real_gain_earns_a_verdict_only_after_every_random_refit():
    data = load_dataset("long-servedio", flip=0.1, size=1000)
    model, rows = AdaBoost(60).fit(data.X, data.codes), np.flatnonzero(data.flipped)
    shares = []
    found = compare_without(model, data, rows, lambda done, total: shares.append(done / total))
    assert found.significant
    assert len(found.random_wrong) == RANDOM_REFITS
    assert found.after.wrong < min(found.random_wrong)
    assert shares == sorted(shares)
    assert shares[-1] == 1
    alone = Dropping(model.ensemble_, model, data, rows).compare()
    assert alone.undecided
    assert not alone.significant


def test_one_class_left_is_refused():
    data = own([0, 0, 1, 2], [0, 0, 0, 1], test=1)
    with pytest.raises(DataError, match="only one class is left"):
        compare_without(AdaBoost().fit(data.X, data.codes), data, np.array([2]))

from dataclasses import replace

import numpy as np
import pytest
from sklearn import ensemble
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from boostviz import AdaBoost, DataError, load_dataset, load_file
from boostviz.analysis import baselines
from boostviz.analysis.baselines import BASELINES, Problem, affordable_baselines, follow_draws
from boostviz.analysis.plane import Space
from boostviz.analysis.regions import decision_regions
from boostviz.comparison import Standing
from boostviz.settings import ModelSettings
from boostviz.ui.host import BUDGET_PER_SECOND, DEFAULT_BUDGET
from tests.runs import messy

RATE, DEPTH = 0.5, 2
DATA = {
    "moons": load_dataset("moons", noise=0.35),
    "wine": load_dataset("wine"),
    "missing": messy(3),
}


def plain_model(name):
    """Each baseline as a user of scikit-learn would write it."""
    return {
        "commonest": DummyClassifier(),
        "logistic": make_pipeline(
            SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression()
        ),
        "deep-tree": DecisionTreeClassifier(random_state=0),
        "forest": ensemble.RandomForestClassifier(random_state=0),
        "gradient": ensemble.HistGradientBoostingClassifier(random_state=0),
        "boosted-forests": AdaBoost(
            50, estimator=ensemble.RandomForestClassifier(5, max_depth=2), random_state=0
        ),
    }[name]


def problem_for(data, rounds=12):
    return Problem(data.X, data.codes, ModelSettings(rounds, RATE, depth=DEPTH))


@pytest.mark.parametrize("dataset", DATA)
@pytest.mark.parametrize("name", BASELINES)
def test_results_are_those_of_a_plain_fit_whatever_the_runs_settings(name, dataset):
    data = DATA[dataset]
    result = BASELINES[name].fit(problem_for(data), data.X_test)
    standing = Standing.of(name, result, data, result.seconds)
    with threadpool_limits(1):
        model = plain_model(name).fit(data.X, data.codes)
        predicted, proba = model.predict(data.X_test), model.predict_proba(data.X_test)
    assert (standing.missed == (predicted != data.test_codes)).all()
    assert result.probabilities(result.scores(data.X_test)) == pytest.approx(proba)
    ranking = proba if dataset == "wine" else proba[:, 1]
    assert standing.auc == pytest.approx(roc_auc_score(data.test_codes, ranking, multi_class="ovr"))
    assert standing.log_loss == pytest.approx(log_loss(data.test_codes, proba))


@pytest.mark.parametrize("name", BASELINES)
def test_every_row_is_drawn_in_the_region_of_its_prediction(name):
    data = messy(2, 3)  # two rounds, so that a forest's edges are few enough to draw unmerged
    result = replace(BASELINES[name], rounds=2).fit(problem_for(data), data.X_test)
    plane = Space(data).plane(0, 1)
    regions = decision_regions(result, plane)
    assert (regions.rounding == 0) == (name != "logistic")
    assert regions.rounding < 0.005
    rows, predicted = np.arange(len(data.X)), result.model.predict(data.X)
    x = np.searchsorted(regions.x_edges, plane.x.place(data.X, rows)) - 1
    # Where edges were merged, a row may be off by as much as the page says.
    slack = np.linspace(-1, 1, 9)[:, None] * regions.rounding * np.ptp(regions.y_edges)
    y = np.searchsorted(regions.y_edges, plane.y.place(data.X, rows) + slack) - 1
    assert (regions.cells[0, y, x] // regions.shades == predicted).any(axis=0).all()


@pytest.mark.parametrize("balanced", [False, True])
def test_gradient_boostings_score_changes_only_at_the_edges_that_it_names(balanced):
    data = load_dataset("moons", noise=0.35, balance=0.3)
    problem = Problem(data.X, data.codes, ModelSettings(balanced=balanced))
    result = BASELINES["gradient"].fit(problem, data.X_test)
    line = np.linspace(data.X[:, 0].min(), data.X[:, 0].max(), 5000)
    changes = np.diff(result.scores(np.column_stack([line, np.full(5000, 0.25)]))) != 0
    crosses = np.diff(np.searchsorted(np.hstack(list(result.thresholds(0))), line)) > 0
    assert changes.sum() > 10
    assert crosses[changes].all()


def test_a_logistic_map_is_within_a_cell_of_its_line():
    data = DATA["moons"]
    result = BASELINES["logistic"].fit(problem_for(data), data.X_test)
    regions = decision_regions(result, Space(data).plane(0, 1))
    for edges in (regions.x_edges, regions.y_edges):
        assert np.diff(edges).max() < 0.01 * np.ptp(edges)
    x, y = np.meshgrid(*((e[1:] + e[:-1]) / 2 for e in (regions.x_edges, regions.y_edges)))
    predicted = result.model.predict(np.column_stack([x.ravel(), y.ravel()]))
    assert (regions.cells.ravel() // regions.shades == predicted).all()


@pytest.mark.parametrize("name", ["forest", "boosted-forests", "bagging"])
def test_an_ensemble_can_be_stopped_part_of_the_way(name):
    class Superseded(BaseException):
        pass

    def progress(done, total):
        if done:
            raise Superseded(done / total)

    data = DATA["moons"]
    problem = problem_for(data, 100)
    with pytest.raises(Superseded) as stop:
        BASELINES.get(name, baselines.shallow_bagging(problem)).fit(problem, data.X_test, progress)
    assert stop.value.args[0] <= 0.1


@pytest.mark.parametrize("limit", [1e-4, 0.01, 0.1, 0.3, 1e3])
def test_the_time_goes_to_the_quickest_baselines_in_full(limit):
    problem = problem_for(DATA["wine"])
    costs = {name: baseline.seconds(problem) for name, baseline in BASELINES.items()}
    allowed = affordable_baselines(problem, limit)
    spent = sum(costs[name] for name in allowed)
    assert spent <= limit
    for name in BASELINES.keys() - allowed:
        assert spent + costs[name] > limit
        assert all(costs[name] >= costs[cheaper] for cheaper in allowed)


def test_a_host_has_time_for_every_baseline_on_the_census(real_files):
    problem = problem_for(load_file(real_files / "adult.data"))
    allowed = affordable_baselines(problem, DEFAULT_BUDGET / BUDGET_PER_SECOND)
    assert allowed.keys() == BASELINES.keys()


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_logistic_regression_that_has_not_converged_is_refused(monkeypatch):
    monkeypatch.setattr(baselines, "LOGISTIC_STEPS", 2)
    with pytest.raises(DataError, match="not converged"):
        BASELINES["logistic"].fit(problem_for(DATA["wine"]), DATA["wine"].X_test)


def test_a_slow_forest_reports_after_every_tree(monkeypatch):
    monkeypatch.setattr(baselines, "BATCH_SECONDS", 1e-6)
    reports = []
    baselines.random_forest(problem_for(DATA["moons"], 4), lambda done, _: reports.append(done))
    assert reports == [1, 2, 3, 4]


def test_refusals_name_their_cause():
    problem = problem_for(DATA["moons"])
    with pytest.raises(DataError, match="32-bit"):
        BASELINES["forest"].fit(problem, problem.X * 1e40)


@pytest.mark.parametrize("name", ["logistic", "gradient", "commonest"])
def test_balanced_weights_reach_all_but_the_commonest_class(name):
    data = load_dataset("moons", balance=0.1, noise=0.4)
    problem = Problem(data.X, data.codes, ModelSettings(balanced=True))
    model, expected = BASELINES[name].fit(problem, data.X_test).model, plain_model(name)
    weights = {key: "balanced" for key in expected.get_params() if key.endswith("class_weight")}
    with threadpool_limits(1):
        expected.set_params(**weights).fit(data.X, data.codes)
        assert model.predict_proba(data.X) == pytest.approx(expected.predict_proba(data.X))


@pytest.mark.parametrize("balanced", [False, True])
def test_the_draws_and_trees_shown_are_scikit_learns(balanced):
    data = DATA["missing"]
    problem = Problem(data.X, data.codes, ModelSettings(6, depth=3, balanced=balanced))
    watched = np.arange(0, len(data.X), 3)
    result, bag = follow_draws(problem, data.X_test, watched)
    model = result.model
    for t, sample in enumerate(model.estimators_samples_):
        assert (bag.counts[t] == np.bincount(sample, minlength=len(data.X))[watched]).all()
        assert bag.left_out[t] == len(data.X) - len(set(sample))
        predicted = model.estimators_[t].predict(data.X)
        assert (bag.trees[t].predict(data.X) == predicted).all()
        assert (bag.missed[t] == (predicted != data.codes)[watched]).all()

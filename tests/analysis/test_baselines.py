import numpy as np
import pytest
from sklearn import ensemble
from sklearn.impute import SimpleImputer
from sklearn.metrics import roc_auc_score
from sklearn.tree import DecisionTreeClassifier

from boostviz import AdaBoost, DataError, load_dataset, load_file
from boostviz.analysis import baselines
from boostviz.analysis.baselines import BASELINES, Problem, affordable_baselines, follow_draws
from boostviz.analysis.metrics import staged_metrics
from boostviz.analysis.plane import Space
from boostviz.analysis.regions import decision_regions
from boostviz.settings import ModelSettings
from boostviz.ui.host import BUDGET_PER_SECOND, DEFAULT_BUDGET
from tests.runs import messy

RATE, DEPTH = 0.5, 2
DATA = {
    "moons": load_dataset("moons", noise=0.35),
    "wine": load_dataset("wine"),
    "missing": messy(3),
}


def plain_model(name, rounds):
    """Each baseline as a user of scikit-learn would write it."""
    boosting = {"n_estimators": rounds, "learning_rate": RATE, "random_state": 0}
    return {
        "stump": DecisionTreeClassifier(max_depth=1, random_state=0),
        "deep-tree": DecisionTreeClassifier(random_state=0),
        "bagging": ensemble.BaggingClassifier(DecisionTreeClassifier(), rounds, random_state=0),
        "forest": ensemble.RandomForestClassifier(rounds, random_state=0),
        "gradient": ensemble.GradientBoostingClassifier(max_depth=DEPTH, **boosting),
        "sklearn-adaboost": ensemble.AdaBoostClassifier(
            DecisionTreeClassifier(max_depth=DEPTH), **boosting
        ),
        "boosted-forests": AdaBoost(
            estimator=ensemble.RandomForestClassifier(5, max_depth=2), **boosting
        ),
    }[name]


def problem_for(data, rounds=12):
    return Problem(data.X, data.codes, ModelSettings(rounds, RATE, depth=DEPTH))


def on_test_rows(result, data):
    return staged_metrics(result, data.X_test, data.test_codes, np.arange(0))


@pytest.mark.parametrize("dataset", DATA)
@pytest.mark.parametrize("name", BASELINES)
def test_error_and_auc_by_round_are_those_of_a_plain_fit(name, dataset):
    data = DATA[dataset]
    result = BASELINES[name].fit(problem_for(data), data.X_test)
    record = on_test_rows(result, data)
    X, X_test = data.X, data.X_test
    filled = dataset == "missing" and name in ("gradient", "sklearn-adaboost")
    assert bool(result.fill) == filled
    if filled:
        X, X_test = map(SimpleImputer(strategy="median").fit(X).transform, (X, X_test))
    for rounds in (3, 12):
        model = plain_model(name, rounds).fit(X, data.codes)
        frame = min(rounds, result.n_rounds) - 1
        assert record.error[frame] == pytest.approx(1 - model.score(X_test, data.test_codes))
        proba = model.predict_proba(X_test)
        ranking = proba if dataset == "wine" else proba[:, 1]
        assert frame + 1 < result.n_rounds or result.probabilities(
            result.scores(data.X_test)
        ) == pytest.approx(proba)
        auc = roc_auc_score(data.test_codes, ranking, multi_class="ovr")
        assert record.auc[frame] == pytest.approx(auc)


@pytest.mark.parametrize(
    ("name", "dataset", "right"),
    [("sklearn-adaboost", "blobs", 163), ("stump", "iris", 28)],
)
def test_known_results(name, dataset, right):
    data = load_dataset(dataset)
    result = BASELINES[name].fit(Problem(data.X, data.codes, ModelSettings(20)), data.X_test)
    record = on_test_rows(result, data)
    assert record.rows - record.wrong[-1] == right


@pytest.mark.parametrize("name", BASELINES)
def test_every_row_is_drawn_in_the_region_of_its_prediction(name):
    data = messy(2, 3)
    result = BASELINES[name].fit(problem_for(data, 2), data.X_test)
    plane = Space(data).plane(0, 1)
    regions = decision_regions(result, plane, last_only=True)
    assert regions.rounding == 0
    rows = np.arange(len(data.X))
    x = np.searchsorted(regions.x_edges, plane.x.place(data.X, rows)) - 1
    y = np.searchsorted(regions.y_edges, plane.y.place(data.X, rows)) - 1
    X = result.fill(data.X) if result.fill else data.X
    assert (regions.cells[0, y, x] // regions.shades == result.model.predict(X)).all()


@pytest.mark.parametrize(
    "name", [name for name, baseline in BASELINES.items() if not baseline.single]
)
def test_an_ensemble_can_be_stopped_part_of_the_way(name):
    class Superseded(BaseException):
        pass

    def progress(done, total):
        if done:
            raise Superseded(done / total)

    data = DATA["moons"]
    with pytest.raises(Superseded) as stop:
        BASELINES[name].fit(problem_for(data, 100), data.X_test, progress)
    assert stop.value.args[0] <= 0.1


@pytest.mark.parametrize("limit", [1e-3, 0.1, 1.0, 3.0, 1e3])
def test_the_time_goes_to_the_quickest_baselines_in_full(limit):
    problem = problem_for(DATA["wine"], 500)
    costs = {name: baseline.seconds(problem, 1000) for name, baseline in BASELINES.items()}
    allowed = affordable_baselines(problem, 1000, limit)
    spent = sum(costs[name] for name in allowed)
    assert spent <= limit
    for name in BASELINES.keys() - allowed:
        assert spent + costs[name] > limit
        assert all(costs[name] >= costs[cheaper] for cheaper in allowed)


def test_gradient_boosting_runs_in_full_on_the_census(real_files):
    data = load_file(real_files / "adult.data")
    problem = Problem(data.X, data.codes, ModelSettings(100))
    allowed = affordable_baselines(problem, len(data.X_test), DEFAULT_BUDGET / BUDGET_PER_SECOND)
    assert BASELINES.keys() - allowed == {"bagging"}
    result = BASELINES["gradient"].fit(problem, data.X_test)
    record = on_test_rows(result, data)
    ours = AdaBoost(100).fit(data.X, data.codes).predict(data.X_test)
    assert len(record.wrong) == 100
    assert record.wrong[-1] < (ours != data.test_codes).sum()


def test_a_slow_forest_reports_after_every_tree(monkeypatch):
    monkeypatch.setattr(baselines, "BATCH_SECONDS", 1e-6)
    reports = []
    baselines.random_forest(problem_for(DATA["moons"], 4), lambda done, _: reports.append(done))
    assert reports == [1, 2, 3, 4]


def test_refusals_name_their_cause():
    problem = problem_for(DATA["moons"])
    with pytest.raises(DataError, match="32-bit"):
        BASELINES["bagging"].fit(problem, problem.X * 1e40)


def test_balanced_weights_reach_the_baselines():
    data = load_dataset("moons", balance=0.1, noise=0.4)
    problem = Problem(data.X, data.codes, ModelSettings(balanced=True))
    stump = BASELINES["stump"].fit(problem, data.X_test).model
    expected = DecisionTreeClassifier(max_depth=1, class_weight="balanced").fit(data.X, data.codes)
    assert stump.predict_proba(data.X) == pytest.approx(expected.predict_proba(data.X))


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

import numpy as np
import pytest
from sklearn import ensemble
from sklearn.impute import SimpleImputer
from sklearn.metrics import roc_auc_score
from sklearn.tree import DecisionTreeClassifier

from boostviz import AdaBoost, DataError, load_dataset, load_file
from boostviz.analysis.contest import contend, task_like
from boostviz.analysis.plane import Space
from boostviz.analysis.resampling import resample
from boostviz.analysis.rival_regions import rival_regions
from boostviz.analysis.rivals import RIVALS, Task, affordable_rivals, rival_costs
from boostviz.experiment import DEFAULT_BUDGET
from boostviz.progress import no_progress
from tests.runs import messy

RATE, DEPTH = 0.5, 2
DATA = {
    "moons": load_dataset("moons", noise=0.35),
    "wine": load_dataset("wine"),
    "missing": messy(3),
}


def plain_model(name, rounds):
    """Each rival as a user of scikit-learn would write it."""
    boosting = {"n_estimators": rounds, "learning_rate": RATE, "random_state": 0}
    return {
        "One stump": DecisionTreeClassifier(max_depth=1, random_state=0),
        "One deep tree": DecisionTreeClassifier(random_state=0),
        "Bagging": ensemble.BaggingClassifier(DecisionTreeClassifier(), rounds, random_state=0),
        "Random forest": ensemble.RandomForestClassifier(rounds, random_state=0),
        "Gradient boosting": ensemble.GradientBoostingClassifier(max_depth=DEPTH, **boosting),
        "scikit-learn's AdaBoost": ensemble.AdaBoostClassifier(
            DecisionTreeClassifier(max_depth=DEPTH), **boosting
        ),
        "AdaBoost over forests": AdaBoost(
            estimator=ensemble.RandomForestClassifier(5, max_depth=2), **boosting
        ),
    }[name]


def task_for(data, rounds=12):
    return Task(data.X, data.codes, rounds, RATE, DEPTH)


@pytest.mark.parametrize("dataset", DATA)
@pytest.mark.parametrize("name", RIVALS)
def test_error_and_auc_by_round_are_those_of_a_plain_fit(name, dataset):
    data = DATA[dataset]
    contender = contend(RIVALS[name], task_for(data), data.X_test)
    record = contender.record(data.X_test, data.test_codes, np.arange(0), no_progress)
    X, X_test = data.X, data.X_test
    filled = dataset == "missing" and name in ("Gradient boosting", "scikit-learn's AdaBoost")
    assert bool(contender.fill) == filled
    if filled:
        X, X_test = map(SimpleImputer(strategy="median").fit(X).transform, (X, X_test))
    for rounds in (3, 12):
        model = plain_model(name, rounds).fit(X, data.codes)
        frame = min(rounds, contender.n_rounds_) - 1
        assert record.error[frame] == pytest.approx(1 - model.score(X_test, data.test_codes))
        proba = model.predict_proba(X_test)
        ranking = proba if dataset == "wine" else proba[:, 1]
        auc = roc_auc_score(data.test_codes, ranking, multi_class="ovr")
        assert record.auc[frame] == pytest.approx(auc)


@pytest.mark.parametrize(
    ("name", "dataset", "right"),
    [("scikit-learn's AdaBoost", "blobs", 163), ("One stump", "iris", 28)],
)
def test_known_results(name, dataset, right):
    data = load_dataset(dataset)
    contender = contend(RIVALS[name], Task(data.X, data.codes, 20), data.X_test)
    record = contender.record(data.X_test, data.test_codes, np.arange(0), no_progress)
    assert record.rows - record.wrong[-1] == right


@pytest.mark.parametrize("name", RIVALS)
def test_every_row_is_drawn_in_the_region_of_its_prediction(name):
    data = messy(2, 3)
    contender = contend(RIVALS[name], task_for(data, 2), data.X_test)
    plane = Space(data).plane(0, 1)
    regions = rival_regions(contender, plane, every_round=False)
    assert regions.rounding == 0
    rows = np.arange(len(data.X))
    x = np.searchsorted(regions.x_edges, plane.x.place(data.X, rows)) - 1
    y = np.searchsorted(regions.y_edges, plane.y.place(data.X, rows)) - 1
    X = contender.fill(data.X) if contender.fill else data.X
    assert (regions.cells[0, y, x] // regions.shades == contender.fitted.model.predict(X)).all()


@pytest.mark.parametrize("name", [name for name, rival in RIVALS.items() if not rival.single])
def test_an_ensemble_can_be_stopped_part_of_the_way(name):
    class Superseded(BaseException):
        pass

    def progress(done, total):
        if done:
            raise Superseded(done / total)

    data = DATA["moons"]
    with pytest.raises(Superseded) as stop:
        contend(RIVALS[name], task_for(data, 100), data.X_test, progress)
    assert stop.value.args[0] <= 0.1


@pytest.mark.parametrize("budget", [1e5, 1e7, 3e8, 1e9, 1e12])
def test_the_budget_goes_to_the_cheapest_rivals_in_full(budget):
    task = task_for(DATA["wine"], 500)
    costs, allowed = rival_costs(task, 1000), affordable_rivals(task, budget, 1000)
    spent = sum(costs[name] for name in allowed)
    assert spent <= budget
    for name in RIVALS.keys() - allowed:
        assert spent + costs[name] > budget
        assert all(costs[name] >= costs[cheaper] for cheaper in allowed)


def test_gradient_boosting_runs_in_full_on_the_census(real_files):
    data = load_file(real_files / "adult.data")
    task = Task(data.X, data.codes, 100)
    allowed = affordable_rivals(task, DEFAULT_BUDGET, len(data.X_test))
    assert RIVALS.keys() - allowed == {"Bagging"}
    contender = contend(RIVALS["Gradient boosting"], task, data.X_test)
    record = contender.record(data.X_test, data.test_codes, np.arange(0), no_progress)
    ours = AdaBoost(100).fit(data.X, data.codes).predict(data.X_test)
    assert len(record.wrong) == 100
    assert record.wrong[-1] < (ours != data.test_codes).sum()


def test_refusals_name_their_cause():
    task = task_for(DATA["moons"])
    with pytest.raises(DataError, match="32-bit"):
        contend(RIVALS["Bagging"], task, task.X * 1e40)


def test_balanced_weights_reach_the_rivals():
    data = load_dataset("moons", balance=0.1, noise=0.4)
    task = task_like(AdaBoost(class_weight="balanced"), data.X, data.codes)
    stump = contend(RIVALS["One stump"], task, data.X_test).fitted.model
    expected = DecisionTreeClassifier(max_depth=1, class_weight="balanced").fit(data.X, data.codes)
    assert stump.predict_proba(data.X) == pytest.approx(expected.predict_proba(data.X))


@pytest.mark.parametrize("class_weight", [None, "balanced"])
def test_the_draws_and_trees_shown_are_scikit_learns(class_weight):
    data = DATA["missing"]
    task = task_like(AdaBoost(6, max_depth=3, class_weight=class_weight), data.X, data.codes)
    watched = np.arange(0, len(data.X), 3)
    bag = resample(task, data.X_test, watched)
    model = bag.contender.fitted.model
    for t, sample in enumerate(model.estimators_samples_):
        assert (bag.draws[t] == np.bincount(sample, minlength=len(data.X))[watched]).all()
        assert bag.left_out[t] == len(data.X) - len(set(sample))
        predicted = model.estimators_[t].predict(data.X)
        assert (bag.trees[t].predict(data.X) == predicted).all()
        assert (bag.missed[t] == (predicted != data.codes)[watched]).all()

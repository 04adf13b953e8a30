"""Every section of Compare, on every kind of run."""

from dataclasses import replace
from functools import cache, partial

import numpy as np
import pytest
from sklearn.ensemble import BaggingClassifier
from sklearn.metrics import roc_auc_score
from sklearn.tree import DecisionTreeClassifier

from boostviz.analysis import label_noise
from boostviz.analysis.tuning import cross_validate
from boostviz.comparison import Bagged, ComparedModel, Rivals, TimedFit, problem_of
from boostviz.data.dataset import DataError
from boostviz.experiment import run_experiment
from boostviz.explain.compare import standings_table, verdict
from boostviz.figures.chart import Steps, Track
from boostviz.figures.compare.side_by_side import bagging_scene, rivals_scene, side_by_side
from boostviz.figures.compare.sweeps import noise_scene, tuning_scene
from boostviz.player.pack import pack
from boostviz.settings import Settings
from boostviz.text.charts import EDGES_ROUNDED
from tests import runs
from tests.pictures import assert_on_predictions

CASES = runs.CASES | {
    "tiny class": ({}, runs.own(np.arange(60), [0, 1] * 29 + [2, 0], test=10)),
    "class only in test": ({}, runs.own(np.arange(60), [0] + [1, 2] * 29 + [1], test=10)),
    "one class in test": ({}, runs.own(np.arange(60), [0] * 10 + [0, 1] * 25, test=10)),
    "empty feature": ({}, runs.own([[i, np.nan] for i in range(60)], [0, 0, 1] * 20, test=10)),
}
CASES |= {
    "wide stumps": ({"dataset": "cancer", "early_stopping": True, "balanced": True}, None),
    "wide one-vs-rest": ({"multiclass": "ovr", "algorithm": "real"}, runs.messy(4, 3)),
    "sliced": ({"dataset": "wine", "x": 0, "y": 6}, None),
}
TRUE_PICTURES = ["moons", "samme", "missing", "wide", "wide stumps", "wide one-vs-rest"]
TRUE_PICTURES += ["missing and wide", "one-vs-rest"]
TOO_SMALL = {"one round", "timestamps", "huge", "constant"}
every_case = pytest.mark.parametrize("case", CASES)


@cache
def compared(case):
    values, data = CASES[case]
    return ComparedModel.of(
        run_experiment(Settings.of(**{"dataset": "upload", "rounds": 4, **values}), data)
    )


@cache
def rivals_of(case):
    return Rivals.of(compared(case).run)


def varying(value):
    if isinstance(value, Track | Steps):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from varying(item)


def check(scene):
    """It can be sent, and everything in it has a value in the last frame."""
    pack(scene)
    assert len({chart.key for chart in scene.charts}) == len(scene.charts)
    parts = [scene.sentence, *([c.title, c.note, c.data, c.layout] for c in scene.charts)]
    for value in varying(parts):
        value.at(max(scene.rounds or 0, 1) - 1)
    return {chart.key: chart for chart in scene.charts}


@every_case
def test_side_by_side(case):
    model, longer = compared(case), ComparedModel.of(runs.run_of("moons"))
    scene = side_by_side({"this": model, "longer": longer, "again": model})
    check(scene)
    assert scene.rounds == 25
    check(side_by_side({"alone": model}))


def test_a_short_run_rests_on_its_last_round_and_numbers_are_scikit_learns():
    short, long = (run_experiment(Settings.of("moons", rounds=r)) for r in (5, 30))
    charts = check(side_by_side({"short": ComparedModel.of(short), "long": ComparedModel.of(long)}))
    rested, passing = charts["map-1"].figure(30).data[0], charts["map-1"].figure(5).data[0]
    assert np.array_equal(rested.z, passing.z)
    assert not np.array_equal(rested.z, charts["map-1"].figure(4).data[0].z)
    data = short.data
    model = short.settings.estimator().fit(data.X, data.codes)
    error = 1 - model.score(data.X_test, data.test_codes)
    auc = roc_auc_score(data.test_codes, model.decision_function(data.X_test))
    assert f"{error:.1%} test · AUC {auc:.4f} · ends after 5" in charts["map-1"].note.at(29)
    assert f"{error:.1%} test · AUC {auc:.4f}" in charts["map-2"].note.at(4)


@every_case
def test_rivals(case):
    ours, rivals = compared(case), rivals_of(case)
    standings = rivals.against(ours.run, 0.1)
    table = standings_table(standings)
    assert len(table) == 7
    assert not table.map(lambda cell: "nan" in cell or "inf" in cell).any(axis=None)
    refused = {"huge": "32-bit", "no rounds": "no better than chance"}
    if rivals.not_run:
        assert case == "timestamps" or refused[case] in verdict(standings)
    if ours.run.data.X.shape[1] > 2:
        assert not rivals.models
    elif case != "huge":
        assert len(check(rivals_scene(ours, rivals))) == 6 - len(rivals.not_run)


def test_bagging_promises_nothing_after_boostings_last_round():
    ours = ComparedModel.of(run_experiment(Settings.of("moons", rounds=2)))
    scene = bagging_scene(ours, Bagged.beside(ours))
    for frame, follows in ((0, True), (1, False)):
        assert ("next stump" in scene.sentence.at(frame)) == follows
        assert ("grow" in check(scene)["boosting-learner"].note.at(frame)) == follows


def test_a_map_that_stops_short_of_the_run_names_no_best():
    run = compared("moons").run
    scene = tuning_scene(
        cross_validate(run.settings.estimator(), run.data, rates=(0.5, 1.0)), 1.0, 100
    )
    assert "up to round 4, short of your 100, so no best" in scene.sentence
    assert not [t for chart in scene.charts for t in chart.data if "best" in t.get("name", "")]


def test_the_sweep_leaves_out_a_forest_that_it_cannot_grow_in_full():
    run = compared("moons").run
    assert label_noise.affordable_sweep(run.settings, run.data, np.inf)[0] == (3, True)
    assert label_noise.affordable_sweep(run.settings, run.data, 0.1)[0] == (3, False)
    sweep = label_noise.sweep_noise(run.settings, run.data, 1, shares=(0.0, 0.2), forest=False)
    assert list(sweep.errors) == ["discrete", "huber"]
    assert "Not run: Random forest" in noise_scene(sweep).sentence


@every_case
def test_bagging(case):
    ours = compared(case)
    if case == "huge":
        with pytest.raises(DataError, match="32-bit"):
            Bagged.beside(ours)
        return
    scene = bagging_scene(ours, Bagged.beside(ours))
    assert {"boosting-learner", "bagging-learner", "map-1", "map-2"} <= check(scene).keys()
    assert scene.rounds == 4


@every_case
def test_tuning(case):
    run = compared(case).run
    if case in TOO_SMALL:
        with pytest.raises(DataError, match="Cross-validation needs"):
            cross_validate(run.settings.estimator(), run.data)
        return
    tuning = cross_validate(run.settings.estimator(), run.data, rates=(0.5, 1.0))
    scene = tuning_scene(tuning, 1.0, 4)
    assert np.array(check(scene)["tuning-map"].figure().data[0].z) == pytest.approx(tuning.mean)
    assert f"{tuning.mean.min():.1%}" in scene.sentence


@every_case
def test_noise(case, monkeypatch):
    monkeypatch.setattr(label_noise, "FOREST_TREES", 2)
    run = compared(case).run
    if not len(run.data.X_test):
        with pytest.raises(DataError, match="test rows"):
            label_noise.sweep_noise(run.settings, run.data)
        return
    sweep = label_noise.sweep_noise(run.settings, run.data, 1, shares=(0.0, 0.2))
    assert sum(t["showlegend"] for t in check(noise_scene(sweep))["noise"].data) == 3


def test_many_rows_are_all_counted_though_a_sample_is_drawn():
    X = np.random.default_rng(0).normal(size=(32_000, 2))
    data = runs.own(X, X.sum(axis=1) > 0, test=2000)
    ours = ComparedModel.of(
        run_experiment(Settings.of("upload", rounds=2, early_stopping=True), data)
    )
    bagged = Bagged.beside(ours)
    assert bagged.model.results.train.rows == 24_000
    assert bagged.draws.left_out / 24_000 == pytest.approx(1 / np.e, abs=0.01)
    for scene in (
        bagging_scene(ours, bagged),
        rivals_scene(ours, Rivals.of(ours.run, ["logistic"])),
    ):
        check(scene)
        assert "1,000 of 24,000 rows" in scene.summary


def model_charts(scene):
    return [chart for chart in scene.charts if chart.key.startswith("map")]


def assert_one_pair_of_axes(scene):
    first, *others = model_charts(scene)
    assert others
    assert all(chart.layout == first.layout for chart in others)


@pytest.mark.parametrize("case", TRUE_PICTURES)
def test_each_pins_points_lie_on_its_predictions(case):
    run = compared(case).run
    pins = run.settings, replace(run.settings, depth=3, rounds=9, rate=0.3)
    scene = side_by_side(
        {str(i): ComparedModel.on_plane(TimedFit.of(pin, run), run) for i, pin in enumerate(pins)}
    )
    assert_one_pair_of_axes(scene)
    for pin, chart in zip(pins, model_charts(scene), strict=True):
        ensemble = pin.estimator().fit(run.data.X, run.data.codes).ensemble_
        for t in (1, 3, 9):
            predict = partial(ensemble.predict, rounds=min(t, ensemble.n_rounds))
            assert_on_predictions(chart.figure(t, test=True), run, predict)


@pytest.mark.parametrize("case", ["moons", "samme", "missing"])
def test_each_rivals_points_lie_on_its_predictions(case):
    run, rivals = compared(case).run, rivals_of(case)
    scene = rivals_scene(compared(case), rivals)
    assert_one_pair_of_axes(scene)
    ours, *charts = model_charts(scene)
    assert_on_predictions(ours.figure(test=True), run, run.ensemble.predict)
    for fitted, chart in zip(list(rivals.models.values())[1:], charts, strict=True):
        assert_on_predictions(chart.figure(test=True), run, fitted.model.predict)
    assert EDGES_ROUNDED.template.split("{")[0] in scene.summary


@pytest.mark.parametrize("case", TRUE_PICTURES)
def test_baggings_points_lie_on_its_predictions_and_its_bars_count_its_draws(case):
    ours = compared(case)
    run, problem = ours.run, problem_of(ours.run)
    scene = bagging_scene(ours, Bagged.beside(ours))
    assert_one_pair_of_axes(scene)
    charts = check(scene)
    for t in (1, 4):
        tree = DecisionTreeClassifier(max_depth=run.settings.depth)
        bag = BaggingClassifier(tree, t, random_state=0)
        bag.fit(problem.X, problem.y, sample_weight=problem.weights)
        boosted = partial(run.ensemble.predict, rounds=min(t, run.rounds))
        assert_on_predictions(charts["map-1"].figure(t, test=True), run, boosted)
        assert_on_predictions(charts["map-2"].figure(t, test=True), run, bag.predict)
        if run.wide:
            drawn, figure = bag.estimators_samples_[-1], charts["bagging-learner"].figure(t)
            missed = bag.estimators_[-1].predict(problem.X[drawn]) != problem.y[drawn]
            bars = [trace for trace in figure.data if trace.type == "bar"]
            hatched = sum(np.abs(bar.y).sum() for bar in bars if bar.marker.pattern.shape)
            assert hatched == pytest.approx(missed.mean())
            assert sum(np.abs(bar.y).sum() for bar in bars) == pytest.approx(1)


def test_bars_along_the_same_feature_share_a_scale():
    X = np.random.default_rng(0).normal(size=(200, 3))
    data = runs.own(X, X[:, 1] + 0.2 * X[:, 0] > 0)
    ours = ComparedModel.of(run_experiment(Settings.of("upload", rounds=8), data))
    charts = check(bagging_scene(ours, Bagged.beside(ours)))
    boosting, bagging = (charts[f"{k}-learner"].figure(1).layout for k in ("boosting", "bagging"))
    assert (boosting.xaxis, boosting.yaxis) == (bagging.xaxis, bagging.yaxis)


def test_a_scaled_score_is_a_share_of_all_alpha():
    ours = compared("wide stumps")
    run, figure = ours.run, model_charts(side_by_side({"alone": ours}))[0].figure()
    assert "Scaled" not in figure.layout.xaxis.title.text  # alone, it has its own scores
    figure = model_charts(bagging_scene(ours, Bagged.beside(ours)))[0].figure(run.best_round)
    points, axis = next(t for t in figure.data if t.meta), figure.layout.xaxis
    scores = run.ensemble.scores(run.data.X[run.trained_rows])
    one = axis.tickvals[axis.ticktext.index("1")]
    shares = scores / run.history.alphas[: run.best_round].sum()
    assert np.array(points.x) / one == pytest.approx(shares, abs=0.003)


@pytest.mark.parametrize(("case", "mapped"), [("wide stumps", False), ("sliced", True)])
def test_wide_data_has_regions_only_where_a_slice_is_asked_for(case, mapped):
    ours = compared(case)
    pinned = ComparedModel.on_plane(TimedFit.of(ours.run.settings, ours.run), ours.run)
    bagged = Bagged.beside(ours).model
    models = [ours, pinned, bagged]
    assert {(model.regions is not None, not model.run.wide) for model in models} == {(mapped,) * 2}

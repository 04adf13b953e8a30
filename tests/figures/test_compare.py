"""Every section of Compare, on every kind of run."""

from functools import cache

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from boostviz.analysis import label_noise
from boostviz.analysis.tuning import cross_validate
from boostviz.data.dataset import DataError
from boostviz.experiment import run_experiment
from boostviz.figures.chart import Steps, Track
from boostviz.figures.entrant import Entrant
from boostviz.figures.label_noise import noise_scene
from boostviz.figures.resampling import Bagged, resampling_scene
from boostviz.figures.rivals import rivals_scene
from boostviz.figures.side_by_side import side_by_side
from boostviz.figures.tuning import tuning_scene
from boostviz.player.pack import pack
from boostviz.settings import Settings
from tests import runs

AMPLE = 1e12
CASES = runs.CASES | {
    "tiny class": ({}, runs.own(np.arange(60), [0, 1] * 29 + [2, 0], test=10)),
    "class only in test": ({}, runs.own(np.arange(60), [0] + [1, 2] * 29 + [1], test=10)),
    "one class in test": ({}, runs.own(np.arange(60), [0] * 10 + [0, 1] * 25, test=10)),
    "empty feature": ({}, runs.own([[i, np.nan] for i in range(60)], [0, 0, 1] * 20, test=10)),
}
TOO_SMALL = {"one round", "timestamps", "huge", "constant"}
every_case = pytest.mark.parametrize("case", CASES)


@cache
def entrant(case):
    values, data = CASES[case]
    return Entrant.of(
        run_experiment(Settings.of(**{"dataset": "upload", "rounds": 4, **values}), data)
    )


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
    run = entrant(case).run
    scene = side_by_side({"this": run, "longer": runs.run_of("moons"), "again": run})
    check(scene)
    assert scene.rounds == 25
    check(side_by_side({"alone": run}))


def test_a_short_run_rests_on_its_last_round_and_numbers_are_scikit_learns():
    short, long = (run_experiment(Settings.of("moons", rounds=r)) for r in (5, 30))
    charts = check(side_by_side({"short": short, "long": long}))
    rested, passing = charts["map-1"].figure(30).data[0], charts["map-1"].figure(5).data[0]
    assert np.array_equal(rested.z, passing.z)
    assert not np.array_equal(rested.z, charts["map-1"].figure(4).data[0].z)
    data = short.data
    error = 1 - short.model.score(data.X_test, data.test_codes)
    auc = roc_auc_score(data.test_codes, short.model.decision_function(data.X_test))
    assert f"{error:.1%} test · AUC {auc:.4f} · ends after 5" in charts["map-1"].note.at(29)
    assert f"{error:.1%} test · AUC {auc:.4f}" in charts["map-2"].note.at(4)


@every_case
def test_rivals(case):
    scene = rivals_scene(entrant(case), AMPLE)
    shown = sum(key.startswith("map") for key in check(scene))
    refused = {"huge": (1, "32-bit"), "no rounds": (7, "worse than random")}
    if case in refused:
        assert shown <= refused[case][0]
        assert refused[case][1] in scene.sentence
    elif case != "timestamps":
        assert shown == 8, scene.sentence
    assert ("training medians" in scene.sentence) == np.isnan(entrant(case).run.data.X).any()


@pytest.mark.parametrize("budget", [1000, 6e5, 4e6, 8e6])
def test_a_rival_runs_in_full_or_is_named_as_not_run(budget):
    def maps(scene):
        return {c.title: c.note.split(" · fit")[0] for c in scene.charts if "map" in c.key}

    scene = rivals_scene(entrant("moons"), budget)
    ran, in_full = maps(scene), maps(rivals_scene(entrant("moons"), AMPLE))
    assert ran.items() < in_full.items()
    verdict, not_run = scene.sentence.split("Not run: ")
    assert set(not_run.split(". ")[0].split(", ")) == in_full.keys() - ran.keys()
    assert "that ran" in verdict if len(ran) > 1 else "No rival ran" in verdict


def test_bagging_is_not_cut_short():
    with pytest.raises(DataError, match="Bagging was not run: 4 rounds"):
        Bagged.beside(entrant("moons"), 1e6)


def test_a_map_that_stops_short_of_the_run_names_no_best():
    run = entrant("moons").run
    scene = tuning_scene(cross_validate(run.model, run.data, rates=(0.5, 1.0)), 1.0, 100)
    assert "up to round 4, short of your 100, so no best" in scene.sentence
    assert not [t for chart in scene.charts for t in chart.data if "best" in t.get("name", "")]


def test_the_sweep_leaves_out_a_forest_that_it_cannot_grow_in_full():
    run = entrant("moons").run
    assert label_noise.affordable_sweep(run.data, 1e5, AMPLE) == (3, True)
    assert label_noise.affordable_sweep(run.data, 1e5, 1e7) == (3, False)
    sweep = label_noise.sweep_noise(run.model, run.data, 1, shares=(0.0, 0.2), forest=False)
    assert list(sweep.errors) == ["AdaBoost", "Huber loss"]
    assert "Not run: Random forest" in noise_scene(sweep).sentence


@every_case
def test_resampling(case):
    ours = entrant(case)
    if case == "huge":
        with pytest.raises(DataError, match="32-bit"):
            Bagged.beside(ours, AMPLE)
        return
    scene = resampling_scene(ours, Bagged.beside(ours, AMPLE))
    assert {"boosting-learner", "bagging-learner", "map-1", "map-2"} <= check(scene).keys()
    assert scene.rounds == 4


@every_case
def test_tuning(case):
    run = entrant(case).run
    if case in TOO_SMALL:
        with pytest.raises(DataError, match="Cross-validation needs"):
            cross_validate(run.model, run.data)
        return
    tuning = cross_validate(run.model, run.data, rates=(0.5, 1.0))
    scene = tuning_scene(tuning, 1.0, 4)
    assert np.array(check(scene)["tuning-map"].figure().data[0].z) == pytest.approx(tuning.mean)
    assert f"{tuning.mean.min():.1%}" in scene.sentence


@every_case
def test_noise(case, monkeypatch):
    monkeypatch.setattr(label_noise, "FOREST_TREES", 2)
    run = entrant(case).run
    if not len(run.data.X_test):
        with pytest.raises(DataError, match="test rows"):
            label_noise.sweep_noise(run.model, run.data)
        return
    sweep = label_noise.sweep_noise(run.model, run.data, 1, shares=(0.0, 0.2))
    assert sum(t["showlegend"] for t in check(noise_scene(sweep))["noise"].data) == 3


def test_many_rows_are_all_counted_though_a_sample_is_drawn():
    X = np.random.default_rng(0).normal(size=(32_000, 2))
    data = runs.own(X, X.sum(axis=1) > 0, test=2000)
    ours = Entrant.of(run_experiment(Settings.of("upload", rounds=2, early_stopping=True), data))
    bagged = Bagged.beside(ours, AMPLE)
    assert bagged.entrant.results.train.rows == 24_000
    assert bagged.left_out / 24_000 == pytest.approx(1 / np.e, abs=0.01)
    for scene in (resampling_scene(ours, bagged), rivals_scene(ours, AMPLE)):
        check(scene)
        assert "5,000 of 24,000 rows" in scene.summary

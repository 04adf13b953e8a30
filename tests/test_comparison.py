from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import ttest_rel
from sklearn.metrics import log_loss, roc_auc_score

from boostviz import load_file
from boostviz.comparison import (
    OURS,
    ComparedModel,
    Rivals,
    Standing,
    TimedFit,
    example_for,
    read_pins,
    spell_pins,
    standings,
)
from boostviz.experiment import run_experiment
from boostviz.explain.compare import differences, pin_titles, standings_table, verdict
from boostviz.settings import ModelSettings, Settings
from tests.runs import run_of


def test_a_pin_keeps_the_boosting_and_nothing_of_the_data():
    pinned = Settings.of("moons", noise=0.5, rate=0.25, algorithm="real", balanced=True)
    spelled = spell_pins([pinned.only(ModelSettings)])
    assert spelled == "rounds:100,rate:0.25,algorithm:real,balanced:1"
    assert read_pins(spelled) == [ModelSettings(100, 0.25, "real", balanced=True)]


@pytest.mark.parametrize(
    ("text", "pins"),
    [
        ("", []),
        ("rate:0.1;rate:0.10", ["rounds:100,rate:0.1"]),
        ("rounds:99999,depth:2,dataset:toy,seed:3,::,rate:nan", ["rounds:100,depth:2"]),
        ("rounds:1;rounds:2;rounds:3;rounds:4", ["rounds:1", "rounds:2", "rounds:3"]),
    ],
)
def test_pins_from_a_link(text, pins):
    assert spell_pins(read_pins(text)) == ";".join(pins)


def test_names_hold_only_what_differs():
    one = ModelSettings(rounds=7, rate=0.1)
    other = replace(one, rate=1.0, algorithm="huber", early_stopping=True, patience=5)
    assert differences(one, other) == "rate 0.1, Discrete AdaBoost, no early stopping"
    assert differences(other, one) == "rate 1, Huber loss, early stopping, patience 5"
    lineup = [("Now", one), ("A", replace(one, depth=2)), ("B", replace(one, rounds=9))]
    assert pin_titles(lineup) == ["Now", "A: depth 2", "B: rounds 9"]
    assert pin_titles(lineup[:2]) == ["Now: depth 1", "A: depth 2"]


def test_a_pin_is_drawn_on_the_current_runs_slice():
    run, pin = replace(run_of("wide"), sliced=True), ModelSettings(10, algorithm="real")
    model = ComparedModel.on_plane(TimedFit.of(pin, run), run)
    plane, data, rows = run.plane, run.data, np.arange(len(run.data.X))
    on_slice = np.tile(plane.held, (len(rows), 1))
    on_slice[:, run.shown] = data.X[:, run.shown]
    x = np.searchsorted(model.regions.x_edges, plane.x.place(data.X, rows)) - 1
    y = np.searchsorted(model.regions.y_edges, plane.y.place(data.X, rows)) - 1
    expected = pin.estimator().fit(data.X, data.codes).predict(on_slice)
    assert (model.regions.cells[-1, y, x] // model.regions.shades == expected).all()
    assert model.run.plane.held is plane.held


@pytest.mark.parametrize("depth", [1, 2, 6])
def test_the_example_differs_from_the_run_and_ignores_its_rate(depth):
    settings = ModelSettings(depth=depth)
    assert settings != example_for(settings) == example_for(replace(settings, rate=0.3))


@pytest.fixture(scope="module")
def moons():
    return standings(run_experiment(Settings.of("moons")))


def test_gradient_boosting_is_clearly_better_on_the_census(real_files):
    run = run_experiment(Settings.of("upload"), load_file(real_files / "adult.data"))
    found = standings(run)
    best = found.ranked[0]
    assert (best.name, best.wrong, found.ours.wrong, found.test_rows) == (
        "gradient",
        1016,
        1172,
        8140,
    )
    assert verdict(found).startswith(
        "Histogram gradient boosting is clearly better: it gets 1,016 of 8,140"
    )
    paired = ttest_rel(best.missed * 1.0, found.ours.missed * 1.0).confidence_interval()
    assert best.difference.interval == pytest.approx(paired, abs=1e-4)
    line = standings_table(found).iloc[0].tolist()
    assert line[1:4] == ["12.5%", "clearly better", "−1.9 (−2.4 to −1.4)"]


def test_there_is_no_clear_difference_on_moons(moons):
    assert verdict(moons).startswith("No rival is clearly better. There is no clear difference")
    wrong = [standing.wrong for standing in moons.ranked]
    assert wrong == sorted(wrong)
    assert [standing.name for standing in moons.ranked if standing.clear] == ["commonest"]
    assert all(standing.seconds > 0 for standing in moons.ranked)


@pytest.mark.parametrize("dataset", ["cancer", "wine"])
def test_the_runs_figures_are_its_estimators_at_the_round_that_it_chose(dataset):
    run = run_experiment(Settings.of(dataset, early_stopping=True))
    data, ours = run.data, standings(run, 0).ours
    model = run.settings.estimator().fit(data.X, data.codes)
    proba = model.predict_proba(data.X_test)
    ranking = proba if dataset == "wine" else proba[:, 1]
    assert run.best_round < run.rounds
    assert (ours.missed == (model.predict(data.X_test) != data.test_codes)).all()
    assert ours.auc == pytest.approx(roc_auc_score(data.test_codes, ranking, multi_class="ovr"))
    assert ours.log_loss == pytest.approx(log_loss(data.test_codes, proba))


@pytest.mark.parametrize("limit", [0, 0.02, 0.1])
def test_a_rival_runs_in_full_or_is_named_as_not_run(moons, limit):
    found = standings(run_experiment(Settings.of("moons")), limit)
    ran, in_full = ({s.name: s.log_loss for s in own.ranked} for own in (found, moons))
    assert ran.items() < in_full.items()
    assert found.not_run.keys() == in_full.keys() - ran.keys()
    table = standings_table(found)
    skipped = table["Model"][table["Test error"] == "not run"]
    judgement, named = verdict(found).split("Not run: ")
    assert named.split(". ")[0].split(", ") == skipped.tolist()
    assert "that ran" in judgement if limit else "No rival ran" in judgement


@pytest.mark.parametrize(
    ("wrong", "said", "unsaid"),
    [
        ({"forest": 5, "commonest": 60}, "no clear difference from", "guessing"),
        ({"forest": 20, "commonest": 60}, "clearly better than every rival", "guessing"),
        ({"forest": 5, "commonest": 7}, "beats always guessing", "better than every"),
    ],
)
def test_the_verdict_follows_the_evidence(moons, wrong, said, unsaid):
    run, order = run_experiment(Settings.of("moons")), np.argsort(~moons.ours.missed)
    results = [Standing(name, 1, np.isin(np.arange(120), order[:n])) for name, n in wrong.items()]
    told = verdict(Rivals(results, {}, {}).against(run, None))
    assert said in told
    assert unsaid not in told


def test_without_test_rows_there_is_no_verdict():
    found = standings(run_experiment(Settings.of("toy")))
    assert "no test rows" in verdict(found)
    assert "clear" not in verdict(found)
    assert found.ranked[0].name == OURS
    assert standings_table(found).columns.tolist() == ["Model", "Fit time"]

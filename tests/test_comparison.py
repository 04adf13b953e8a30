from dataclasses import replace

import numpy as np
import pytest

from boostviz.comparison import ComparedModel, TimedFit, example_for, read_pins, spell_pins
from boostviz.explain.compare import differences, pin_titles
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

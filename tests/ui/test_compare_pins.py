import pytest

from boostviz.settings import Settings
from boostviz.ui.compare.pins import describe, example_for, pin_of, pins_in, titles, with_pin


def test_a_pin_keeps_the_boosting_and_follows_the_data():
    pinned = Settings.of("moons", noise=0.5, rate=0.25, algorithm="real", balanced=True)
    moved = with_pin(Settings.of("blobs", seed=7, depth=3), pin_of(pinned))
    boosting = {"rounds": 100, "rate": 0.25, "algorithm": "real", "balanced": True}
    assert moved == Settings.of("blobs", seed=7, **boosting)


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
    assert pins_in(text) == pins


def test_names_hold_only_what_differs():
    one = Settings.of("moons", rounds=7, rate=0.1)
    other = one.change(rate=1.0, algorithm="huber", early_stopping=True, patience=5)
    assert describe(one, other) == "rate 0.1, Discrete AdaBoost, no early stopping"
    assert describe(other, one) == "rate 1, Huber loss, early stopping, patience 5"
    lineup = [("Now", one), ("A", one.change(depth=2)), ("B", one.change(rounds=9))]
    assert titles(lineup) == ["Now", "A: depth 2", "B: rounds 9"]
    assert titles(lineup[:2]) == ["Now: depth 1", "A: depth 2"]


@pytest.mark.parametrize("depth", [1, 2, 6])
def test_the_example_differs_from_the_run_and_ignores_its_rate(depth):
    settings = Settings.of("moons", depth=depth)
    assert settings != example_for(settings) == example_for(settings.change(rate=0.3))

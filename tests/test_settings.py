import random

import pytest

from boostviz.settings import OPTIONS, Settings


def any_value(option, rng):
    if option.choices:
        return rng.choice(list(option.choices))
    if isinstance(option.default, bool):
        return rng.random() < 0.5
    if isinstance(option.default, tuple):
        return tuple(sorted(rng.sample(range(6), rng.randint(0, 3))))
    return (rng.randint if isinstance(option.default, int) else rng.uniform)(*option.limits)


@pytest.mark.parametrize("seed", range(50))
def test_every_setting_survives_a_link(seed):
    rng = random.Random(seed)
    settings = Settings(**{name: any_value(option, rng) for name, option in OPTIONS.items()})
    assert Settings.from_link(settings.link()) == settings


def test_the_documented_link():
    settings = Settings.from_link({"dataset": "moons", "rounds": "200", "rate": "0.5"})
    assert (settings.dataset, settings.rounds, settings.rate) == ("moons", 200, 0.5)


@pytest.mark.parametrize("bad", ["", "nan", "inf", "-5", "1e99", "abc", "1,,2", "9" * 5000])
def test_a_bad_value_falls_back_alone(bad):
    link = dict.fromkeys(OPTIONS, bad) | {"dataset": "blobs", "depth": "3", "unknown": "1"}
    assert Settings.from_link(link) == Settings.of("blobs", depth=3)


def test_invalid_settings_are_named():
    with pytest.raises(ValueError, match="rounds must be from 1 to 2000"):
        Settings(rounds=0)
    with pytest.raises(ValueError, match="dataset must be one of"):
        Settings.of("nothing")


def test_a_new_dataset_keeps_choices_about_boosting_only():
    changed = Settings.of("moons", rounds=7, depth=2, noise=0.9, x=1).change(dataset="blobs")
    assert changed == Settings.of("blobs", rounds=7, depth=2)
    assert Settings.of("toy").change(dataset="moons").rounds == 100


def test_a_setting_that_a_dataset_lacks_has_no_effect():
    assert Settings.of("wine", flip=0.3).recipe == Settings.of("wine").recipe

"""The pictures of a lesson's screens."""

from functools import partial

import pytest

from boostviz.lessons import screens
from boostviz.lessons.lesson import catalogue
from boostviz.lessons.runs import RunCache
from tests.pictures import assert_on_predictions

WIDE = """+++
title = "Wide"
[runs.one]
dataset = "wine"
rounds = 6
{view}
[runs.two]
dataset = "wine"
rounds = 6
depth = 2
{view}
+++
## Alone
+++
show = {{ runs = ["one"], charts = ["stump", "boundary", "rows"] }}
+++
## Together
+++
show = {{ runs = ["one", "two"], charts = ["boundary"] }}
+++
"""


@pytest.fixture
def scenes(monkeypatch):
    """A lesson's runs, and each of its parts' `show` with the scene that it became."""
    monkeypatch.setattr(screens, "pack", lambda scene: scene)

    def of(number):
        runs = RunCache(catalogue()[0][number])
        pairs = zip(runs.lesson.parts, screens.lesson_screens(runs), strict=True)
        return runs, [(part.show, screen.show) for part, screen in pairs if part.show]

    return of


@pytest.fixture
def own_lesson(tmp_path, monkeypatch):
    monkeypatch.setenv("BOOSTVIZ_LESSONS", str(tmp_path))
    return tmp_path / "mine.md"


def assert_true_boundaries(runs, shown):
    checked = 0
    for picture, scene in shown:
        charts = [c for c in scene.charts if c.key == "boundary" or c.key.startswith("map")]
        for name, chart in zip(picture.runs, charts, strict=False):
            run = runs(name).run
            for t in {1, min(3, run.rounds), run.rounds}:
                predict = partial(run.ensemble.predict, rounds=t)
                assert_on_predictions(chart.figure(t, test=True), run, predict)
            checked += 1
    assert checked


@pytest.mark.parametrize("number", [1, 2, 3, 4, 6, 7, 8])  # lesson 5 draws no boundary
def test_every_point_lies_on_its_models_prediction(scenes, number):
    assert_true_boundaries(*scenes(number))


def test_wide_data_is_drawn_as_bars_and_lanes(scenes, own_lesson):
    own_lesson.write_text(WIDE.format(view=""), encoding="utf-8")
    runs, shown = scenes(9)
    assert_true_boundaries(runs, shown)
    (_, alone), (_, together) = shown
    assert "bar" in {trace["type"] for trace in alone.charts[0].data}
    assert runs("one").model.regions is runs("two").model.regions is None
    assert together.charts[0].layout == together.charts[1].layout


def test_a_run_that_names_an_axis_keeps_its_slice(scenes, own_lesson):
    own_lesson.write_text(WIDE.format(view="x = 4"), encoding="utf-8")
    (_, alone), (_, together) = scenes(9)[1]
    for chart in (alone.charts[1], *together.charts):
        assert chart.data[0]["type"] == "heatmap"
        assert chart.layout["xaxis"]["title"]["text"] == "magnesium"


def test_a_rounds_error_and_alpha_stand_beside_its_sentence(scenes):
    _, shown = scenes(2)
    error, alpha, *_ = shown[1][1].readouts.values()
    assert (error.at(0), alpha.at(0)) == ("0.3000", "0.4236")  # Li Hang's example 8.1


def test_the_outliers_answer_opens_on_the_last_round_and_one_scale(scenes):
    scene = scenes(11)[1][0][1]
    clean, thrown, _ = scene.charts
    assert scene.opens_on == scene.rounds == 100
    assert clean.layout["yaxis"] == thrown.layout["yaxis"]

"""The Step by step page's widgets, without a browser."""

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from boostviz import load_file
from boostviz.settings import Settings
from boostviz.ui.steps.moves import MOVES
from tests.runs import CASES, own

AWKWARD = ["one-vs-rest", "early", "missing and wide", "no rounds", "one round", "huge", "constant"]


def page():
    import streamlit as st

    from boostviz.ui.current import Current
    from boostviz.ui.jobs import reserve_progress_bar
    from boostviz.ui.steps.page import step_by_step

    reserve_progress_bar()
    step_by_step(Current.of(st.session_state.settings, st.session_state.rows))


def opened(values, rows=None, **link):
    app = AppTest.from_function(page, default_timeout=60)
    app.session_state.settings = Settings.of(**{"dataset": "upload", "rounds": 6, **values})
    app.session_state.rows = rows
    app.query_params.update(link)
    return shown(app)


def shown(app):
    app.run()
    assert not app.exception
    return app


def press(app, label):
    next(button for button in app.button if button.label == label).click()
    return shown(app)


def words(app):
    return " ".join(part.value for part in (*app.markdown, *app.info)).replace("\\", "")


@pytest.fixture(autouse=True)
def without_the_player(monkeypatch):
    monkeypatch.setattr("boostviz.ui.browser.play", lambda *_: None)


@pytest.mark.parametrize("case", AWKWARD)
def test_every_section_answers(case):
    app = opened(*CASES[case])
    for move in MOVES:
        app.session_state["move"] = move
        told = [heading.value for heading in shown(app).subheader]
        assert told[0].startswith("Round 1") if told else "No round was added" in words(app)
    app.session_state["section"] = "Be the weak learner"
    assert "Your ε" in words(shown(app))
    app.session_state["section"] = "Classify a point"
    assert "the ensemble says" in words(shown(app))


def test_next_move_runs_on_into_the_next_round_and_back():
    app = press(opened({"dataset": "line"}, move="Vote"), "Next move")
    assert app.subheader[0].value == "Round 2: search for the best stump"
    assert press(app, "Back").subheader[0].value.startswith("Round 1: add its vote")


def test_a_race_outlasts_a_change_of_settings():
    app = opened({"dataset": "line"}, section="Be the weak learner")
    press(press(app, "Show me the best"), "Add my stump")
    app.session_state.settings = Settings.of("toy")
    assert "= 0.2143" not in words(shown(app))
    app.session_state.settings = Settings.of("line", rounds=50, algorithm="real")
    assert "The best stump has ε = 3/14" in words(shown(app))


def test_an_empty_field_is_a_missing_value():
    rows = own([0, 1, 2, 3, np.nan, np.nan], ["a", "a", "a", "a", "b", "b"])
    app = opened({}, rows, section="Classify a point")
    assert "says a" in words(app)
    app.number_input(key="point-0").set_value(None)
    assert "says b" in words(shown(app))


def test_a_training_row_can_be_copied_into_the_point():
    rows = own(np.eye(4), ["a", "a", "a", "b"])
    app = opened({"x": 0, "y": 1}, rows, section="Classify a point")
    assert "says a" in words(app)
    app.number_input(key="point-row").set_value(4)
    assert "says b" in words(shown(app))


def test_a_row_is_copied_by_its_number_in_the_file():
    lines = [f"{row * 1.5},{row % 7 + 0.5},{'ab'[row % 3 == 0]}" for row in range(1, 41)]
    data = load_file("\n".join(["size,mass,class", *lines]).encode(), test_share=0.3)
    app = opened({}, data, section="Classify a point")
    training, test = int(data.row_numbers[-1]), int(data.test_row_numbers[0])
    for typed, row, remark in [(training, training, ""), (test, test, "test"), (41, test, "no")]:
        app.number_input(key="point-row").set_value(typed)
        assert shown(app).number_input(key="point-0").value == row * 1.5
        assert [f"{remark} row" in c.value for c in app.caption] == [True] * bool(remark)


def test_a_long_search_waits_to_be_asked_for(monkeypatch):
    monkeypatch.setattr("boostviz.ui.steps.search.MOST_CELLS_UNASKED", 5)
    app = opened({"dataset": "line"})
    assert "x ≤ 2.5" in words(app)
    assert not app.latex
    app.toggle(key="long-search").set_value(True)
    assert shown(app).latex

"""The Step by step page's widgets, without a browser."""

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from boostviz.analysis.plane import Axis
from boostviz.settings import Settings
from boostviz.ui.browser import Pick
from boostviz.ui.steps.page import MOVES
from tests.runs import CASES, own

AWKWARD = ["one-vs-rest", "early", "missing and wide", "no rounds", "one round", "huge", "constant"]


def page():
    import streamlit as st

    from boostviz.ui import state
    from boostviz.ui.current import Current, Own, Rows
    from boostviz.ui.steps.page import step_by_step

    data = st.session_state.rows
    step_by_step(Current.fitted(Rows.of(state.settings(), data and Own(data, "rows", {}))))
    st.session_state.address = state.for_browser(True)


def opened(values, rows=None, **link):
    app = AppTest.from_function(page, default_timeout=60)
    app.session_state.rows = rows
    app.query_params.update(
        Settings.of(**{"dataset": "upload", "rounds": 6, **values}).link() | link
    )
    return shown(app)


def parameters(app):
    return app.session_state.address["parameters"]


def shown(app):
    app.run()
    assert not app.exception
    assert not app.error
    return app


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click()
    return shown(app)


def words(app):
    return " ".join(part.value for part in (*app.markdown, *app.info)).replace("\\", "")


@pytest.fixture(autouse=True)
def without_the_player(monkeypatch):
    monkeypatch.setattr("boostviz.ui.browser.play", lambda *_: None)


@pytest.mark.parametrize("case", AWKWARD)
def test_every_section_answers(case):
    for move in MOVES:
        app = opened(*CASES[case], move=move)
        told = [heading.value for heading in app.subheader]
        assert told[0].startswith("Round 1") if told else "No round was added" in words(app)
    assert "Your ε" in words(opened(*CASES[case], section="be-the-weak-learner"))
    assert "The ensemble predicts" in words(opened(*CASES[case], section="why-this-row"))


def test_next_move_runs_on_into_the_next_round_and_back():
    app = press(opened({"dataset": "line"}, move="Vote"), "Next move")
    assert app.subheader[0].value == "Round 2: find the best stump"
    assert press(app, "Back").subheader[0].value.startswith("Round 1: add its vote")


def test_next_move_fixes_no_round_that_it_need_not():
    def round_after_next_move(**link):
        app = press(opened({"dataset": "line", "rounds": 3}, **link), "Next move")
        return app.session_state.address["knownView"].get("round")

    assert round_after_next_move() is None
    assert round_after_next_move(move="vote") == "2"
    assert round_after_next_move(move="vote", round="2") == "last"
    assert round_after_next_move(move="alpha", round="last") == "last"


def test_choosing_a_round_keeps_the_move():
    app = opened({"dataset": "line", "rounds": 3}, move="alpha")
    for chosen, linked in ((2, "2"), (3, "last")):
        app.selectbox(key="round").set_value(chosen)
        assert shown(app).subheader[0].value == f"Round {chosen}: work out its α"
        assert app.session_state.address["knownView"]["round"] == linked


@pytest.mark.parametrize("features", [2, 3])
def test_a_click_on_a_squeezed_axis_places_the_cut_at_its_value(monkeypatch, features):
    X = np.random.default_rng(0).normal(size=(100, features))
    X[0, 0] = 1e6
    rows = own(X, X[:, 0] > 0)
    place = float(Axis.of(rows, 0).position(5000.0))

    def click(_, key, on_pick, apart):
        on_pick(Pick("learner", place, 0.0, 0))

    monkeypatch.setattr("boostviz.ui.browser.play", click)
    app = opened({}, rows, section="be-the-weak-learner")
    assert shown(app).number_input(key="race-cut").value == pytest.approx(5000)


def test_a_race_outlasts_a_change_of_settings():
    app = opened({"dataset": "line"}, section="Be the weak learner")
    link = parameters(press(press(app, "Show me the best"), "Add my stump"))
    assert link["stumps"] == "0_2.5_1_0_0"
    app = opened({}, **link | {"rounds": "50", "algorithm": "real"})
    assert "The best stump has ε = 3/14" in words(app)


@pytest.mark.parametrize("spelled", ["x", "9_1_0_1_1", "0_nan_0_1_1", "0_inf", "0_1_0_7_1", ",_,"])
def test_an_unreadable_link_opens_as_if_it_said_nothing(spelled):
    names = ("stump", "stumps", "row", "of", "explain", "feature", "best_page", "order")
    link = dict.fromkeys(names, spelled) | {"point": "0_inf,7_1,x", "feature_round": "1"}
    for section in ("one-round", "be-the-weak-learner", "why-this-row", "Classify a point"):
        usual = words(opened({"dataset": "iris"}, section=section))
        assert words(opened({"dataset": "iris"}, section=section, **link)) == usual


def test_a_long_search_waits_to_be_asked_for(monkeypatch):
    monkeypatch.setattr("boostviz.ui.steps.page.survey_seconds", lambda *_: 10)
    app = opened({}, own(range(10), list("aaabbbaaab")))
    assert "f0 ≤ 2.5" in words(app)
    assert not app.latex
    assert press(app, "Show every cut").latex


def test_a_long_race_is_asked_for_once(monkeypatch):
    monkeypatch.setattr("boostviz.ui.steps.race.survey_seconds", lambda *_: 10)
    app = opened({}, own(range(10), list("aaabbbaaab")), section="be-the-weak-learner")
    assert "Your ε" not in words(app)
    for label in ("Open the race", "Show me the best", "Add my stump"):
        press(app, label)
    assert "The best stump has ε = 3/14" in words(app)

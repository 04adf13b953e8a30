"""Each section either draws or says why not, as one visitor goes from run to run."""

import pytest
from streamlit.testing.v1 import AppTest

from boostviz.settings import Settings
from boostviz.ui import browser
from boostviz.ui.diagnose import suspects
from boostviz.ui.diagnose.page import SECTIONS
from tests.runs import CASES


def page():
    import streamlit as st

    from boostviz.ui import jobs
    from boostviz.ui.current import Current
    from boostviz.ui.diagnose.page import diagnose

    jobs.reserve_progress_bar()
    diagnose(Current.of(*st.session_state.case))


@pytest.fixture
def played(monkeypatch):
    scenes = []
    monkeypatch.setattr(browser, "play", lambda packed, *_: scenes.append(packed))
    return scenes


def opened(section):
    app = AppTest.from_function(page, default_timeout=60)
    app.query_params["section"] = section
    return app


def show(app, case):
    values, data = CASES[case]
    app.session_state.case = Settings.of(**{"dataset": "upload", "rounds": 25, **values}), data
    app.run()
    assert not app.exception, case


@pytest.mark.parametrize("section", SECTIONS)
def test_a_section_draws_or_explains(section, played):
    app = opened(section)
    for case in CASES:
        played.clear()
        show(app, case)
        if (section, case) == ("Drop suspects", "fifty classes"):  # 40 refits are long work
            app.button[0].click().run()
        assert app.session_state["section"] == section
        assert len(played) + len(app.info) == 1, case
        if case in ("moons", "samme", "early", "missing and wide"):
            assert played, case


def test_a_long_refit_waits_for_its_button(played, monkeypatch):
    monkeypatch.setattr(suspects, "HEAVY_WORK", 0)
    app = opened("Drop suspects")
    show(app, "moons")
    assert not played
    app.button[0].click().run()
    assert played.pop()
    app.number_input[0].increment().run()
    assert not played

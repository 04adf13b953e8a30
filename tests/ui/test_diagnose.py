"""Each section either draws or says why not, and long refits wait to be asked for."""

import pytest
from streamlit.testing.v1 import AppTest

from boostviz.settings import Settings
from boostviz.ui import browser, diagnose, host
from tests.runs import CASES, own

# Dropping the suspects helps here, so the random refits are needed.
NOISY = {"dataset": "long-servedio", "flip": 0.1, "size": 1000, "rounds": 60}


def page():
    import streamlit as st

    from boostviz.ui.current import Current, Own, Rows
    from boostviz.ui.diagnose import diagnose

    settings, data = st.session_state.case
    diagnose(Current.fitted(Rows.of(settings, data and Own(data, "rows", {}))))


@pytest.fixture(autouse=True)
def why_links(monkeypatch):
    """The row of each link to "Why this row?". There is no such page here."""
    rows = []
    monkeypatch.setattr(diagnose, "why_link", lambda number=None: rows.append(number))
    return rows


@pytest.fixture
def played(monkeypatch):
    scenes = []
    monkeypatch.setattr(browser, "play", lambda packed, *_: scenes.append(packed))
    return scenes


@pytest.fixture
def verdicts(monkeypatch):
    """The sentence of each comparison that is drawn."""
    told = []
    monkeypatch.setattr(
        diagnose.Current, "show", lambda _, name, build, *key: told.append(build(None).sentence)
    )
    return told


def opened(**link):
    app = AppTest.from_function(page, default_timeout=60)
    app.query_params.update(link)
    return app


def show(app, values, data=None):
    app.session_state.case = Settings.of(**{"dataset": "upload", "rounds": 25, **values}), data
    app.run()
    assert not app.exception, values
    return app


@pytest.mark.parametrize(
    ("section", "drop"), [*((s, "") for s in diagnose.SECTIONS), ("labels", "1")]
)
def test_a_section_draws_or_explains(section, drop, played, monkeypatch):
    monkeypatch.setattr(diagnose, "UNASKED_SECONDS", 60)
    app = opened(section=section, drop=drop)
    for case in CASES:
        played.clear()
        show(app, *CASES[case])
        assert app.session_state["section"] == section
        assert not app.error, case
        assert len(played) + len(app.info) == 1, case
        if case in ("moons", "samme", "early", "missing and wide"):
            assert played, case


@pytest.mark.parametrize("value", ["nan", "-1", "1e400", "9" * 30, "x"])
@pytest.mark.parametrize("section", diagnose.SECTIONS)
def test_a_bad_value_in_a_link_gives_the_usual_picture(section, value, played):
    names = ("probability", "class", "rows", "suspects", "row", "feature", "all", "drop")
    for link in ({}, dict.fromkeys(names, value)):
        show(opened(section=section, **link), {"dataset": "wine"})
    usual, other = played
    assert usual == other


@pytest.mark.parametrize(("old", "dropped"), [("Hardest rows", False), ("Drop suspects", True)])
def test_older_links_land_on_the_labels(old, dropped, played, why_links):
    app = show(opened(section=old), {"dataset": "moons"})
    assert app.session_state["section"] == "labels"
    assert app.toggle[0].value == dropped
    assert why_links == [app.dataframe[0].value["Row"][0]]


def test_a_column_that_gives_the_label_away_is_named_as_text(played):
    data = own(range(200), [0] * 100 + [1] * 100, feature_names=("*paid*",))
    assert "\\*paid\\*” gives the label away" in show(opened(), {}, data).warning[0].value
    assert not show(opened(), {"dataset": "moons"}).warning


def test_long_refits_wait_for_their_buttons(verdicts, monkeypatch):
    monkeypatch.setattr(diagnose, "UNASKED_SECONDS", 0)
    app = show(opened(section="drop-suspects"), NOISY)
    for label in ("Check the labels (about", "Train without"):
        assert not verdicts
        assert label in app.button[-1].label
        app.button[-1].click().run()
    assert "no verdict" in verdicts.pop()
    assert "39 random refits (about" in app.button[-1].label
    app.button[-1].click().run()
    assert "Dropping them helps." in verdicts.pop()
    assert [button.label for button in app.button] == ["Download these rows"]
    app.number_input[0].increment().run()
    assert not verdicts


def test_the_figures_stay_when_the_host_refuses_the_random_refits(verdicts, monkeypatch):
    monkeypatch.setattr(host, "time_limit", lambda: 0.1)
    app = show(opened(section="drop-suspects"), NOISY | {"rounds": 61})
    assert "no verdict" in verdicts.pop()
    assert "this server allows" in app.error[0].value


@pytest.mark.parametrize("section", diagnose.REGRESSION_SECTIONS)
@pytest.mark.parametrize("dataset", ["ten-values", "diabetes"])
def test_a_regression_is_offered_only_what_applies(dataset, section, played, why_links):
    app = show(opened(section=section, drop="1"), {"dataset": dataset})
    assert app.session_state["section"] == section
    assert len(played) == 1
    assert "Train without them" not in [toggle.label for toggle in app.toggle]
    if section == "labels":
        assert why_links == [app.dataframe[0].value["Row"][0]]


@pytest.mark.parametrize("section", diagnose.SECTIONS)
@pytest.mark.parametrize("dataset", ["moons", "wine"])
def test_gradient_boosting_has_every_section(dataset, section, played):
    values = {"dataset": dataset, "algorithm": "gradient", "early_stopping": True}
    for drop in ["", "1"][: 1 + (section == "labels")]:
        played.clear()
        assert not show(opened(section=section, drop=drop), values).error
        assert len(played) == 1


def test_the_class_under_features_leaves_the_thresholds_class_alone(played):
    app = show(opened(section="features", **{"class": "2"}), {"dataset": "wine"})
    next(box for box in app.selectbox if box.label == "Class").set_value(0).run()
    assert played[0] != played[1]
    assert app.session_state.link.parameters["class"] == "2"


def test_the_slider_reaches_a_linked_score_that_no_row_does(played):
    slider = show(opened(score="-250.5"), {"dataset": "moons"}).slider[0]
    assert (slider.min, slider.value) == (-251, -250.5)

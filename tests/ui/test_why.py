"""Why this row?, without a browser."""

import numpy as np
import pytest

from boostviz import AdaBoost, load_file
from boostviz.analysis.row_form import Row, find_id
from boostviz.experiment import run_experiment
from boostviz.settings import Settings
from boostviz.ui.browser import Pick
from boostviz.ui.steps import why
from tests.runs import own
from tests.ui import test_steps
from tests.ui.test_steps import parameters, press, shown, words

HEADER = "customerID,age,plan,paper,spend,class"
PLANS = ("basic", "family", "gold")


def opened(values, rows=None, **link):
    return test_steps.opened(values, rows, **{"section": "why-this-row", **link})


def caption(app):
    return app.caption[0].value.replace("\\", "")


def customers(seed=0, classes=2):
    rng, lines = np.random.default_rng(seed), [HEADER]
    for row in range(1, 121):
        age, plan, paper, spend = *rng.integers([18, 0, 0], [80, 3, 2]), rng.uniform(5, 99)
        risk = age / 80 + plan / 3 + paper / 4 - spend / 150 + rng.normal(0, 0.1)
        cells = f"C{seed}-{row:03}", age if row % 9 else "", PLANS[plan], ("no", "yes")[paper]
        lines.append(",".join(map(str, [*cells, f"{spend:.2f}", "abc"[int(risk * 3) % classes]])))
    return "\n".join(lines).encode()


@pytest.fixture(autouse=True)
def charts(monkeypatch):
    """The charts last shown, by key. A `pick` among them is a click on the next picture."""
    seen = {}

    def show(_, name, build, *key, on_pick):
        seen.update({chart.key: chart for chart in build(None).charts})
        if "pick" in seen:
            on_pick(seen.pop("pick"))

    monkeypatch.setattr(why.Current, "show", show)
    return seen


def bars(charts):
    """Each bar's label and length from the top down, once they are seen to join up."""
    chart = charts["columns"]
    drawn = [zip(t["y"], t["base"], t["x"], strict=True) for t in chart.data if t["type"] == "bar"]
    _, starts, lengths = np.array(sorted(bar for trace in drawn for bar in trace)).T
    base, score = chart.data[-1]["x"]
    assert np.allclose([*starts, score], np.cumsum([base, *lengths]))
    return dict(zip(chart.layout["yaxis"]["ticktext"], [base, *lengths, score], strict=True))


@pytest.mark.parametrize("depth", [1, 3])
@pytest.mark.parametrize("classes", [2, 3])
def test_the_bars_of_a_typed_row_add_up_to_the_models_score(charts, depth, classes):
    data = load_file(customers(classes=classes))
    app = opened({"depth": depth, "rounds": 20}, data)
    app.number_input(key="point-0").set_value(None)
    shown(app).selectbox(key="point-1").select_index(3)
    shown(app).selectbox(key="point-2").select_index(0)
    shown(app).number_input(key="point-3").set_value(12.5)
    shown(app)
    _, X = data.reading.encode(b"age,plan,paper,spend\n,platinum,no,12.5")
    model = AdaBoost(20, max_depth=depth).fit(data.X, data.codes)
    score = model.ensemble_.scores(X)[0]
    assert bars(charts)["Score"] == pytest.approx(score.max())
    assert {"age = missing", "plan = (any other)", "spend = 12.5"} <= set(bars(charts))
    assert f"{model.predict_proba(X).max():.1%}" in words(app)
    if classes > 2:
        shown(app.selectbox(key="explain").set_value(int(score.argmin())).root)
        assert bars(charts)["Score"] == pytest.approx(score.min())


def test_the_largest_bars_come_first_and_the_rest_share_one(charts):
    values = {"dataset": "wine", "rounds": 40, "depth": 2}
    app = opened(values, row="7")
    labels, lengths = zip(*bars(charts).items(), strict=True)
    assert labels[-2] == "4 other columns"
    assert (np.diff(np.abs(lengths[1:-2])) <= 0).all()
    assert labels[1].startswith(app.number_input[1].label)
    assert [more.label for more in app.expander] == ["3 more columns"]


def test_a_row_is_found_by_its_id_and_the_link_holds_no_cell(charts):
    data = load_file(customers())
    app, number = opened({}, data), int(data.test_row_numbers[3])
    app.text_input(key="id-0").set_value(f" c0-{number:03}")
    assert f"Row {number} is a test row" in caption(shown(app))
    app.selectbox(key="point-1").select_index(3)
    app.run().text_input(key="id-0").set_value("C9-999")
    assert "No row has “C9-999”" in caption(shown(app))
    own = {name: value for name, value in parameters(app).items() if name not in Settings().link()}
    assert own.items() - {("rounds", "6"), ("dataset", "upload")} == {
        ("section", "why-this-row"),
        ("row", str(number)),
        ("of", "test"),
        ("point", "1_-1.0"),
    }
    assert "point" not in parameters(press(app, "Undo changes"))


def test_a_numeric_id_is_found_beside_a_missing_one():
    lines = [f"{1000 + row if row != 2 else ''},{row % 7},{'ab'[row % 2]}" for row in range(1, 31)]
    data = load_file("\n".join(["id,size,class", *lines]).encode(), test_share=0)
    assert find_id(data, "id", "1005") == Row(5, False, 4)
    assert find_id(data, "id", "") is None


def test_a_test_files_row_is_told_from_the_training_files(charts):
    data = load_file(customers(), test=customers(1).replace(b"gold", b"silver"))
    number = int(data.test_table.index[data.test_table["plan"] == "silver"][0])
    app = opened({"rounds": 30}, data, row=str(number))
    assert app.text_input(key="id-0").value == f"C0-{number:03}"
    app.selectbox(key="point-file").select_index(1)
    assert shown(app).text_input(key="id-0").value == f"C1-{number:03}"
    assert "plan = silver" in bars(charts)


@pytest.mark.parametrize(
    "values",
    [{"reduce": "pca2"}, {"reduce": "top", "top_k": 3}, {"features": (0, 3), "depth": 2}],
    ids=["projected", "top", "chosen"],
)
def test_the_files_columns_are_edited_under_fewer_features(charts, values):
    data = load_file(customers())
    run = run_experiment(Settings.of("upload", rounds=6, **values), data)
    opened(values, data, row="1", point="0_70,1_2,2_1,3_8")
    _, X = run.data.reading.encode(b"age,plan,paper,spend\n70,gold,yes,8")
    assert bars(charts)["Score"] == pytest.approx(run.ensemble.scores(X)[0])
    assert ("principal component" in charts["columns"].note) == ("pca2" in values.values())


def test_a_click_among_the_components_sets_them(charts):
    charts["pick"] = Pick("map", 1.5, 1.5, 0)
    app = shown(opened({"dataset": "wine", "reduce": "pca2"}, row="1"))
    assert {field.label: field.value for field in app.number_input[1:]} == {"PC1": 1.5, "PC2": 1.5}


def test_a_click_on_a_categorys_band_chooses_it(charts):
    app = opened({"x": 3, "y": 0}, load_file(customers()), point="1_0")
    for band, plan in ((1.0, "gold"), (0.0, "(any other)")):
        charts["pick"] = Pick("map", band, 40.0, 0)
        chosen = shown(shown(app)).selectbox(key="point-1")
        assert chosen.options[chosen.index] == plan


def test_a_click_on_a_band_of_one_number_keeps_it_out_of_the_link(charts):
    rows = own([(1234 + 4444 * (i % 2), i) for i in range(40)], ["a", "b"] * 20)
    charts["pick"] = Pick("map", 1.0, 20.5, 0)
    app = shown(opened({"x": 0, "y": 1}, rows))
    assert app.number_input(key="point-0").value == 5678
    assert parameters(app)["point"] == "0_high,1_20.5"


def test_the_followed_row_opens_unless_another_is_named():
    app = opened({"dataset": "line"}, follow="4")
    assert "Row 4 is" in caption(app)
    app.number_input(key="point-row").set_value(None)
    assert "typical row" in caption(shown(app))
    assert "Row 6 is" in caption(opened({"dataset": "line"}, follow="4", row="6"))


def test_a_feature_keeps_its_value_when_only_two_are_trained_on():
    values = {"dataset": "wine", "x": 4, "y": 10, "shown_only": True}
    app = opened(values, point="0_13.0,10_0.75")
    assert app.number_input(key="point-4").value != 13
    assert app.number_input(key="point-10").value == 0.75


def test_an_empty_field_is_a_missing_value():
    app = opened({}, own([0, 1, 2, 3, np.nan, np.nan], ["a", "a", "a", "a", "b", "b"]))
    assert "predicts a" in words(app)
    app.number_input(key="point-0").set_value(None)
    assert "predicts b" in words(shown(app))


def test_a_row_is_found_by_its_number_in_the_file():
    lines = [f"{row * 1.5},{row % 7 + 0.5},{'ab'[row % 3 == 0]}" for row in range(1, 41)]
    data = load_file("\n".join(["size,mass,class", *lines]).encode(), test_share=0.3)
    app = opened({}, data)
    training, test = int(data.row_numbers[-1]), int(data.test_row_numbers[0])
    for typed, row, kind in [
        (training, training, "training"),
        (test, test, "test"),
        (41, test, "no"),
    ]:
        app.number_input(key="point-row").set_value(typed)
        assert shown(app).number_input(key="point-0").value == row * 1.5
        assert f"{kind} row" in caption(app)


def test_an_edited_row_says_what_was_predicted_before():
    app = opened({}, own(np.eye(4), ["a", "a", "a", "b"]), row="4")
    assert "predicts b" in words(app)
    app.number_input(key="point-3").set_value(0.0)
    assert "predicts a" in words(shown(app))
    assert "Before you changed “f3”, the prediction was b" in caption(app)
    assert "predicts b" in words(press(app, "Undo changes"))

"""Types, missing cells and which columns become features."""

from datetime import datetime

import numpy as np
import pytest

from boostviz import load_file
from boostviz.data.load import Question

NAN = float("nan")


def load(values, name="v", **options):
    """The values as the second column of a tab-separated table."""
    rows = [f"{at * 7 % 5}\t{value}\t{'pq'[at % 2]}" for at, value in enumerate(values)]
    return load_file("\n".join([f"a\t{name}\ty", *rows]).encode(), test_share=0, **options)


def said(data, *parts):
    return any(all(part in note for part in parts) for note in data.notes)


@pytest.mark.parametrize(
    ("values", "numbers"),
    [
        (["1e3", "+2", ".5", "−4"], [1000, 2, 0.5, -4]),
        (["$1,200.50", "($30.00)", "$7"], [1200.5, -30, 7]),
        (["1.200,5 €", "3,25 €"], [1200.5, 3.25]),
        (["12%", "5.5 %"], [12, 5.5]),
        (["70 kg", "81.5kg"], [70, 81.5]),
        (["１２", "３.５"], [12, 3.5]),
        (["08:30", "11:15 pm", "12:00 AM"], [8.5, 23.25, 0]),
        (["1", "2", "oops", "4"], [1, 2, NAN, 4]),
        (["1.5", "tbd", "2.5", "tbd", "inf", "3.5", "4"], [1.5, NAN, 2.5, NAN, NAN, 3.5, 4]),
    ],
)
def test_numbers(values, numbers):
    np.testing.assert_array_equal(load(values).X[:, 1], numbers)


def test_a_stray_word_is_named_with_its_row():
    assert said(load([*range(30), "ten"]), "“v”", "“ten”", "row 31")


def test_a_word_in_most_rows_leaves_measurements_numeric():
    data = load([*np.arange(12) / 4, *["not measured"] * 20])
    assert np.isnan(data.X[:, 1]).sum() == 20
    assert said(data, "20 cells", "not measured")


@pytest.mark.parametrize(
    "values",
    [
        ["None", "Mild", "Severe"],
        ["NA", "EU", "AS"],
        ["Na", "K", "Cl"],
        ["+", "-", "++"],
        ["unknown", "missing", "Null"],
        ["0", "1", "2", "3+"],
        ["1-5", "6-10", "11-15"],
        ["1 kg", "500 g", "2 kg"],
    ],
)
def test_real_categories_are_kept(values):
    data = load(values * 4)
    assert set(data.feature_names[1:]) == {f"v is {value}" for value in values}
    assert data.X[:, 1:].sum(axis=1).tolist() == [1] * len(data.X)


def test_a_few_thousands_are_not_taken_for_a_unit():
    assert load([f"{at}K" for at in range(1, 20)] + ["500"]).reading.columns[1].unit == ""


def test_two_categories_make_one_feature_and_missing_stays_missing():
    data = load(["no", "Yes", "NA", "yes ", "yes", "?"])
    assert data.feature_names[1:] == ("v is yes",)
    np.testing.assert_array_equal(data.X[:, 1], [0, 1, NAN, 1, 1, NAN])
    assert said(data, "“NA” is read as missing")


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y", "%A, %B %d, %Y", "%FT%TZ"]
)
def test_dates_become_years(form):
    rng = np.random.default_rng(0)
    days = [datetime(*map(int, rng.integers((1990, 1, 1), (2030, 13, 29)))) for _ in range(30)]
    lengths = [datetime(day.year, 12, 31).timetuple().tm_yday for day in days]
    years = [d.year + (d.timetuple().tm_yday - 1) / n for d, n in zip(days, lengths, strict=True)]
    data = load([day.strftime(form) for day in days])
    assert data.feature_names[1] == "v (year)"
    np.testing.assert_allclose(data.X[:, 1], years, rtol=0, atol=1e-9)


@pytest.mark.parametrize("more", [[], ["13/02/2021", "14/02/2021", "02/13/2021"]])
def test_ambiguous_dates_get_a_question(more):
    dates = ["01/02/2021", "03/01/2021", *more]
    with pytest.raises(Question, match="01/02/2021") as asked:
        load(dates)
    assert asked.value.option == "day_first"
    assert load(dates, day_first=True).X[0, 1] == pytest.approx(2021 + 31 / 365, abs=1e-9)
    assert load(dates, day_first=False).X[0, 1] == pytest.approx(2021 + 1 / 365, abs=1e-9)
    assert load(dates, use={"v": False}).feature_names == ("a",)


def test_an_ambiguous_mark_gets_a_question():
    with pytest.raises(Question, match="1,234") as asked:
        load(["1,234", "2,500"])
    assert asked.value.option == "decimal"
    assert load(["1,234", "2,500"], decimal=",").X[:, 1].tolist() == [1.234, 2.5]
    assert load(["1,234", "2,500"], decimal=".").X[:, 1].tolist() == [1234, 2500]


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("PassengerId", range(100, 112), "row id"),
        ("customer_number", range(100, 112), "row id"),
        ("ticket", [f"T-{at}x" for at in range(12)], "free text"),
        ("review", [f"I liked it {'very ' * at}much" for at in range(5)], "free text"),
        ("site", ["Oslo"] * 6, "same value"),
    ],
)
def test_columns_left_out_say_why_and_can_come_back(name, values, reason):
    data = load(values, name)
    assert data.feature_names == ("a",)
    assert said(data, name, reason)
    assert load(values, name, use={name: True}).feature_names[1].startswith(name)


@pytest.mark.parametrize(("name", "values"), [("paid", range(12)), ("store_id", [1, 2, 3] * 4)])
def test_what_only_resembles_an_id_is_kept(name, values):
    assert load(values, name).feature_names == ("a", name)


def test_a_type_can_be_changed():
    data = load([1, 2, 3, "1.0", 1], types={"v": "category"})
    assert data.feature_names[1:] == ("v is 1", "v is 2", "v is 3")
    assert data.X[:, 1].tolist() == [1, 0, 0, 1, 1]


def test_original_values_keep_their_row_numbers():
    data = load_file(b"id,x,kind,y\n007,1.5,u,a\n008,2,v,\n009,oops,w,b\n010,4,u,a\n", test_share=0)
    assert data.table.index.tolist() == [1, 3, 4]
    assert data.table.loc[3].tolist() == ["009", "oops", "w", "b"]

"""A number to predict, from the file to the predictions."""

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.feature_selection import mutual_info_regression

from boostviz import DataError, load_dataset, load_file
from boostviz.data.load import Question, UnlabelledRows, summary
from boostviz.data.reduce import mutual_information, principal_components, top_features
from boostviz.data.split import assign_folds
from boostviz.experiment import run_experiment
from boostviz.export.predictions import predict_file
from boostviz.figures.data import overview_scene
from boostviz.settings import Settings
from boostviz.ui.upload.uploads import File, Uploads


def houses(rows=80, seed=0):
    rng = np.random.default_rng(seed)
    area, age, city = rng.uniform(30, 200, rows), rng.uniform(0, 90, rows), rng.choice(2, rows)
    price = (3 * area - age + 40 * city + rng.normal(0, 5, rows)).round(2)
    cities = np.array(["Ayr", "Ely"])[city]
    return pd.DataFrame(
        {"id": range(rows), "area": area, "age": age, "city": cities, "price": price}
    )


def csv(frame, **options):
    return frame.to_csv(index=False, **options).encode()


def test_the_switch_goes_both_ways():
    rooms = csv(houses().assign(price=np.arange(80) % 4))
    assert load_file(rooms).classes == (0, 1, 2, 3)
    number = load_file(rooms, task="regression", test_share=0)
    assert (number.classes, number.y.tolist()) == ((), [0, 1, 2, 3] * 20)
    assert summary(number).startswith("Predicting “price” (a number, 0 to 3) from 80 rows")
    eight = csv(houses(8).assign(price=np.arange(8) * 37 + 100))
    assert load_file(eight).classes == ()
    assert len(load_file(eight, task="classification").classes) == 8


@pytest.mark.parametrize(
    ("label", "task"), [("city", "regression"), ("price", "classification"), ("price", "other")]
)
def test_a_task_that_the_label_cannot_serve(label, task):
    with pytest.raises(Question) as asked:
        load_file(csv(houses()), label, task=task)
    assert asked.value.option == "task"


@pytest.mark.parametrize("options", [{}, {"header": False}, {"sep": ";", "decimal": ","}])
def test_a_test_file_keeps_its_targets(options):
    test = houses(20, seed=1)
    test.loc[3, "price"] = np.nan
    data = load_file(csv(houses()), test=csv(test, **options))
    assert data.y_test.tolist() == test["price"].dropna().tolist()
    assert "Test file: Dropped 1 row with no label." in data.notes
    with pytest.raises(UnlabelledRows):
        load_file(csv(houses()), test=csv(test.assign(price=np.nan)))
    with pytest.raises(DataError, match="no number"):
        load_file(csv(houses()), test=csv(test.assign(price="dear")))


def test_a_new_label_drops_the_task_and_the_arguments_give_the_same_rows():
    def told(uploads, option, value):
        return uploads.trying(uploads.latest.told(option, value)).settled(test_share=0.25, seed=0)

    content = csv(houses(30).assign(price=np.arange(30) % 25 * 10))
    first = told(Uploads().with_source(File("a.csv", content)), "use", {})
    again = load_file(**first.loaded.arguments | {"source": content})
    assert (again.classes, again.digest) == ((), first.loaded.data.digest)
    cities = told(told(first, "task", "regression"), "label", "city")
    assert set(cities.loaded.data.classes) == {"Ayr", "Ely"}


def test_fewer_features_and_folds():
    data = load_dataset("diabetes")
    expected = mutual_info_regression(data.X, data.y, discrete_features=[1], random_state=0)
    np.testing.assert_allclose(mutual_information(data), expected, atol=0.04)
    homes = load_file(csv(houses()))
    assert top_features(homes, 1).feature_names == ("area",)
    assert principal_components(homes, 2).y is homes.y
    assert np.bincount(assign_folds(homes.codes)).tolist() == [12] * 5
    with pytest.raises(DataError, match="at least 5"):
        assign_folds(homes.codes[:4])


def test_predictions_are_scikit_learns_with_the_largest_push_first():
    data, settings = load_file(csv(houses())), Settings.of("upload", rate=0.1, rounds=60)
    run, new = run_experiment(settings, data), houses(10, seed=2).drop(columns="price")
    found = predict_file(settings, data, run, csv(new) + b"10,,,\n")
    theirs = GradientBoostingRegressor(n_estimators=60, max_depth=1).fit(data.X, data.y)
    expected = theirs.predict(np.column_stack([new["area"], new["age"], new["city"] == "Ely"]))
    np.testing.assert_allclose(found.table["prediction"], [*expected, np.nan])
    assert found.answers[:3] == ["id", "prediction", "reason 1"]
    assert not found.table.columns.str.contains("probability|score").any()
    pushes = found.table[["push 1", "push 2", "push 3"]][:10].fillna(0).to_numpy()
    np.testing.assert_allclose(pushes.sum(axis=1), expected - data.y.mean())
    assert (np.diff(np.abs(pushes)) <= 0).all()


def test_the_histogram_counts_every_row():
    run = run_experiment(Settings.of("diabetes", rounds=1))
    data = run.data
    training, test = overview_scene(data, run.plane, data).charts[1].data
    edges = np.histogram_bin_edges(np.append(data.y, data.y_test), len(training["y"]))
    assert training["y"] == np.histogram(data.y, edges)[0].tolist()
    assert test["y"] == np.histogram(data.y_test, edges)[0].tolist()

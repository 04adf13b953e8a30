import csv
import io

import numpy as np
import pandas as pd
import pytest

from boostviz import DataError, load_file
from boostviz.data.load import read_table
from boostviz.data.save import to_csv
from boostviz.experiment import run_experiment, source_data
from boostviz.export import predictions as module
from boostviz.export.predictions import Threshold, predict_file, predict_test_rows
from boostviz.settings import Settings

CHOICES = [{}, {"reduce": "pca2"}, {"features": (0, 2, 3), "shown_only": True, "x": 2, "y": 0}]


def own_predictions(run):
    return [run.data.class_names[code] for code in run.ensemble.predict(run.data.X)]


@pytest.mark.parametrize("choices", [*CHOICES, {"algorithm": "real"}])
def test_built_in_rows_in_any_column_order(choices):
    settings = Settings.of("wine", rounds=10, **choices)
    source, run = source_data(settings), run_experiment(settings)
    rows = pd.DataFrame(source.X, columns=source.feature_names).iloc[:, ::-1]
    table = predict_file(settings, source, run, to_csv(rows)).table
    assert table["prediction"].tolist() == own_predictions(run)
    assert np.allclose(table.iloc[:, 1:4], run.ensemble.scores(run.data.X))


@pytest.mark.parametrize("choices", CHOICES)
def test_an_uploads_rows_are_encoded_as_in_training(choices):
    random = np.random.default_rng(0)
    rows = pd.DataFrame(
        {"prediction": random.normal(size=80), "town": random.choice([*"uvw", None], 80)}
    )
    labels = np.where((rows["prediction"] > 0) ^ (rows["town"] == "v"), "=yes", "no")
    settings = Settings.of("upload", rounds=10, depth=2, **choices)
    source = load_file(to_csv(rows.assign(kind=labels)), test_share=0)
    run = run_experiment(settings, source)
    predictions = predict_file(settings, source, run, to_csv(rows))
    table = predictions.table
    assert table["prediction (2)"].tolist() == own_predictions(run)
    assert list(table.columns[2:4]) == ["prediction", "town"]
    assert ((table.iloc[:, 1] > 0) == (table["prediction (2)"] == source.classes[1])).all()
    assert predictions.counts == table["prediction (2)"].value_counts().to_dict()
    with pytest.raises(DataError, match="town"):
        predict_file(settings, source, run, to_csv(rows.rename(columns={"town": "city"})))


def predicted(train, rows):
    """The downloaded file's rows, and the predictions."""
    settings, source = Settings.of("upload", rounds=5), load_file(train, test_share=0)
    predictions = predict_file(settings, source, run_experiment(settings, source), rows)
    return list(csv.reader(io.StringIO(to_csv(predictions.table).decode("utf-8-sig")))), predictions


@pytest.mark.parametrize(
    "typed",
    [
        ["01234", "$45,000", "12%", "8:30", "1234567890123456789"],
        [" 7 ", "-$1,200.50", "-3.50%", "-0:05", "+4.0e3"],
        ["NA", "(30)", "-", "11:15 pm", "-1,5"],
    ],
)
def test_cells_come_back_as_typed(typed):
    train = "zip,pay,rate,start,card,y\n" + "".join(
        f'0{at}00,"${at},000",{at}%,{at}:15,{at * 7},{"ab"[at > 4]}\n' for at in range(1, 9)
    )
    names, file = ["zip", "pay", "rate", "start", "card"], io.StringIO()
    csv.writer(file).writerows([names, typed, typed])
    rows, _ = predicted(train.encode(), file.getvalue().encode())
    assert [row[2:7] for row in rows] == [names, typed, typed]


@pytest.mark.parametrize(
    "rows",
    [
        ["Al,1,1", "", "Bo Li,,", ",,", "Cy,9,1"],
        ["Bo,,", "Al,1,1", "Cy,9,1", "Di Wu,,", ",,"],
        ["Al,1,1", "Ed,2,1", "# later,,", "Cy,9,1", "", "Source: the office,,"],
    ],
)
def test_every_row_comes_back_in_its_place(rows):
    train = "name,x,z,y\n" + "".join(f"n{at},{at},{at % 2},{'ab'[at > 5]}\n" for at in range(12))
    back, predictions = predicted(train.encode(), "\n".join(["name,x,z", *rows]).encode())
    assert [",".join(row[2:5]) for row in back[1:]] == [row or ",," for row in rows]
    expected = [{"Al": "a", "Ed": "a", "Cy": "b"}.get(row[:2], "") for row in rows]
    assert [row[0] for row in back[1:]] == expected
    assert all(any(row[5:]) == bool(row[0]) for row in back[1:])
    assert any(f"{expected.count('')} rows have no usable" in note for note in predictions.notes)


def test_an_empty_first_row_comes_back_without_a_header_too():
    back, _ = predicted(b"x,z,y\n1,0,a\n2,1,a\n8,0,b\n9,1,b\n", b",\n1,0\n9,0\n")
    assert [row[0] for row in back[1:]] == ["", "a", "b"]


def fitted(settings, source=None):
    """What predicting takes, and an estimator fitted apart from it."""
    source = source or source_data(settings)
    run = run_experiment(settings, source)
    return (settings, source, run), settings.estimator().fit(run.data.X, run.data.codes)


@pytest.mark.parametrize("choices", [{}, {"algorithm": "real"}, {"early_stopping": True}])
def test_two_classes_have_the_estimators_probability_and_follow_the_threshold(choices):
    given, model = fitted(Settings.of("moons", rounds=30, **choices))
    data = given[1]
    scores, names = model.decision_function(data.X_test), np.array(data.class_names)
    usual = predict_test_rows(*given).table
    assert usual["row"].tolist() == data.test_row_numbers.tolist()
    assert usual["prediction"].tolist() == names[model.predict(data.X_test)].tolist()
    assert np.allclose(usual[f"probability of {names[1]}"], model.predict_proba(data.X_test)[:, 1])
    cut = float(np.sort(scores)[20])  # a row on the threshold is not above it
    moved = predict_test_rows(*given, threshold=Threshold(1, cut)).table
    assert moved["prediction"].tolist() == names[(scores > cut) * 1].tolist()
    assert (moved["prediction"] != usual["prediction"]).any()
    assert set(moved[f"threshold on score for {names[1]}"]) == {cut}


@pytest.mark.parametrize("multiclass", ["samme", "ovr"])
@pytest.mark.parametrize("cut", [0.001, 0.999])
def test_one_of_three_classes_follows_the_threshold(multiclass, cut):
    given, model = fitted(Settings.of("wine", rounds=6, multiclass=multiclass))
    data = given[1]
    chances, names = model.predict_proba(data.X_test), np.array(data.class_names)
    table = predict_test_rows(*given, threshold=Threshold(2, cut)).table
    assert np.allclose(table[[f"probability of {name}" for name in names]], chances)
    expected = np.where(chances[:, 2] > cut, 2, chances[:, :2].argmax(axis=1))
    assert table["prediction"].tolist() == names[expected].tolist()
    assert (expected != model.predict(data.X_test)).any()


def customers(classes):
    random = np.random.default_rng(1)
    pay, year, noise = (
        random.integers(1, 99, 200),
        random.integers(1990, 2020, 200),
        random.random(200),
    )
    town = random.choice(["=1+1", "Ayr", "Bath"], 200)
    risk = pay / 50 + (town == "=1+1") + (year > 2005) + noise
    return pd.DataFrame(
        {
            "id": [f"{at:05}" for at in range(200)],
            "pay": [f"${n},000" for n in pay],
            "town": town,
            "since": [f"{n}-03-25" for n in year],
            "noise": [f"{n:.3f}" for n in noise],
            "class": pd.qcut(risk, classes, labels=[*"abc"][:classes]).astype(str),
        }
    )


@pytest.mark.parametrize(("classes", "depth"), [(2, 1), (2, 3), (3, 2)])
def test_reasons_are_the_columns_that_push_most_towards_the_prediction(classes, depth, monkeypatch):
    monkeypatch.setattr(module, "BLOCK_ROWS", 16)
    rows = customers(classes)
    file = read_table(rows.to_csv(index=False).encode())
    source = load_file(file, rename={"pay": "income"})
    given, model = fitted(Settings.of("upload", rounds=20, depth=depth), source)
    found = predict_test_rows(*given, file)
    typed = rows.rename(columns={"pay": "income"}).iloc[source.test_row_numbers - 1]
    table = pd.read_csv(io.BytesIO(to_csv(found.table)), dtype=str)
    typed = typed.replace("=1+1", "'=1+1")
    assert table[typed.columns].to_numpy().tolist() == typed.to_numpy().tolist()
    assert list(found.answers_first.columns[:2]) == ["id", "prediction"]
    owners = [name.split()[0] for name in source.feature_names]
    every = zip(
        table.iterrows(),
        model.contributions(source.X_test),
        model.predict(source.X_test),
        strict=True,
    )
    for (_, row), parts, code in every:
        pushes = pd.Series((parts[code] if classes > 2 else parts)[:-1]).groupby(owners).sum()
        towards = pushes * (-1 if (classes, code) == (2, 0) else 1)
        expected = list(towards[towards > 1e-9].nlargest(3).index)
        assert row[["reason 1", "reason 2", "reason 3"]].dropna().tolist() == expected
        for n, name in enumerate(expected, 1):
            assert row[f"value {n}"] == row[name]
            assert float(row[f"push {n}"]) == pytest.approx(pushes[name])


@pytest.mark.parametrize("reduce", ["top", "pca2"])
def test_a_preview_is_the_top_of_the_download_and_counts_every_row(reduce):
    file = to_csv(customers(2))
    given, _ = fitted(Settings.of("upload", rounds=9, reduce=reduce, top_k=2), load_file(file))
    whole, top = predict_file(*given, file), predict_file(*given, file, most_rows=7)
    assert to_csv(top.table) == to_csv(whole.table.head(7))
    assert (top.rows, top.counts) == (200, whole.table["prediction"].value_counts().to_dict())
    columns = {"PC1", "PC2"} if reduce == "pca2" else {"pay", "town", "since"}
    assert set() < set(whole.table["reason 1"].dropna()) <= columns


def test_a_test_files_rows_keep_their_numbers_past_skipped_ones():
    test = b"x,y\n1.0,a\n\n2.0,\n09,b\n"
    source = load_file(b"x,y\n1,a\n2,a\n8,b\n9,b\n", test=test)
    table = predict_test_rows(*fitted(Settings.of("upload", rounds=2), source)[0], test).table
    assert table[["prediction", "x", "y"]].to_numpy().tolist() == [
        ["a", "1.0", "a"],
        ["b", "09", "b"],
    ]
    assert table["row"].tolist() == source.test_row_numbers.tolist()

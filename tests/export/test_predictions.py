import csv
import io

import numpy as np
import pandas as pd
import pytest

from boostviz import DataError, load_file
from boostviz.data.save import to_csv
from boostviz.experiment import run_experiment, source_data
from boostviz.export.predictions import predict_file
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
    assert list(table.columns[2:]) == ["prediction", "town"]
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
    assert [row[2:] for row in rows] == [names, typed, typed]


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
    assert [",".join(row[2:]) for row in back[1:]] == [row or ",," for row in rows]
    expected = [{"Al": "a", "Ed": "a", "Cy": "b"}.get(row[:2], "") for row in rows]
    assert [row[0] for row in back[1:]] == expected
    assert any(f"{expected.count('')} rows have no usable" in note for note in predictions.notes)


def test_an_empty_first_row_comes_back_without_a_header_too():
    back, _ = predicted(b"x,z,y\n1,0,a\n2,1,a\n8,0,b\n9,1,b\n", b",\n1,0\n9,0\n")
    assert [row[0] for row in back[1:]] == ["", "a", "b"]

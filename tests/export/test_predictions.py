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
    return [run.data.class_names[code] for code in run.model.predict(run.data.X)]


@pytest.mark.parametrize("choices", [*CHOICES, {"algorithm": "real"}])
def test_built_in_rows_in_any_column_order(choices):
    settings = Settings.of("wine", rounds=10, **choices)
    source, run = source_data(settings), run_experiment(settings)
    rows = pd.DataFrame(source.X, columns=source.feature_names).iloc[:, ::-1]
    table = predict_file(settings, source, run, to_csv(rows)).table
    assert table["prediction"].tolist() == own_predictions(run)
    assert np.allclose(table.iloc[:, 1:4], run.model.decision_function(run.data.X))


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

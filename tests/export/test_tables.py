import numpy as np
import pytest

from boostviz import load_file
from boostviz.experiment import measure, run_experiment
from boostviz.export.tables import round_table, row_table
from boostviz.settings import Settings
from tests.runs import CASES, run_of


def test_the_ten_points():
    run = run_experiment(Settings.of("line"))
    rounds, rows = round_table(run, measure(run)), row_table(run)
    assert rounds["threshold"].tolist() == [2.5, 8.5, 5.5]
    assert rounds["weighted error"].tolist() == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert rounds["training rows wrong"].tolist() == [3, 3, 0]
    published = [0.125] * 3 + [0.102] * 3 + [0.065] * 3 + [0.125]
    assert rows["weight"].tolist() == pytest.approx(published, abs=1e-3)
    assert rows["margin"][0] == pytest.approx((0.4236 + 0.6496 - 0.7520) / 1.8252, abs=1e-3)


def test_the_columns_keep_their_names():
    run = run_experiment(Settings.of("iris", species="all", multiclass="ovr", early_stopping=True))
    learner = ["round", "class", "rule", "feature", "threshold", "weighted error", "alpha"]
    sets, figures = ("training", "validation", "test"), ("rows wrong", "error", "AUC")
    by_set = [f"{name} {figure}" for name in sets for figure in figures]
    assert list(round_table(run, measure(run))) == learner + by_set
    weights = [f"weight for {name}" for name in ("setosa", "versicolor", "virginica")]
    ours = ["row", "set", "class", "prediction", "margin", *weights]
    assert list(row_table(run)) == [*ours, *run.data.feature_names]


def test_every_row_has_its_number_in_the_file():
    lines = [f"{row * 1.5},{'ab'[row % 3 == 0]}" for row in range(1, 41)]
    data = load_file("\n".join(["size,class", *lines]).encode(), test_share=0.3)
    rows = row_table(run_experiment(Settings.of("upload", rounds=3), data))
    assert set(rows["set"]) == {"training", "test"}
    assert (rows["size"] == rows["row"] * 1.5).all()


@pytest.mark.parametrize("case", CASES)
def test_every_run_has_a_line_per_learner_and_per_row(case):
    run = run_of(case)
    assert len(round_table(run, measure(run))) == sum(map(len, run.ensemble.histories))
    rows = row_table(run)
    assert len(rows) == len(run.data.X) + len(run.data.X_test)
    np.testing.assert_allclose(rows.filter(like="weight").sum(), 1)
    assert (rows["class"] == rows["prediction"])[rows["margin"] > 1e-9].all()

import numpy as np
import pandas as pd
import pytest

from boostviz import AdaBoost, load_file
from boostviz.analysis.hardest import hardest_rows, row_history, suspect_table, usual_suspects
from boostviz.experiment import run_experiment, source_data
from boostviz.settings import Settings
from tests.runs import own, run_of


def test_most_of_the_lowest_margins_are_flipped_labels():
    shares = []
    for seed in range(10):
        settings = Settings.of(size=300, noise=0.15, flip=0.15, test_share=0.0, seed=seed)
        run = run_experiment(settings)
        assert usual_suspects(run.data) == 45
        shares.append(run.data.flipped[hardest_rows(run.ensemble, run.data).rows[:45]].mean())
    assert np.mean(shares) == pytest.approx(0.86, abs=0.05)


def test_with_two_classes_the_hardest_rows_are_the_heaviest():
    run = run_of("moons")
    weights = run.history.weights(run.rounds)
    ranked = weights[hardest_rows(run.ensemble, run.data).rows]
    assert ranked == pytest.approx(np.sort(weights)[::-1])


def test_suspects_can_be_found_in_their_file(real_files):
    path = real_files / "Telco-Customer-Churn.csv"
    data, file = load_file(path), pd.read_csv(path)
    model = AdaBoost(30).fit(data.X, data.codes)
    table = suspect_table(data, hardest_rows(model, data), 20, data.class_names)
    there = file.iloc[table["Row"] - 1]
    for column in ("customerID", "Contract", "tenure", "MonthlyCharges"):
        assert table[column].tolist() == there[column].tolist()
    assert table["Labelled"].tolist() == there["Churn"].tolist()
    assert (table["Labelled"] != table["Predicted"]).all()


def test_suspects_show_their_values_from_before_a_projection():
    settings = Settings.of("cancer", reduce="pca2", rounds=5)
    run, source = run_experiment(settings), source_data(settings)
    table = suspect_table(source, hardest_rows(run.ensemble, run.data), 3, run.data.class_names)
    assert table["mean radius"].tolist() == source.X[table["Row"] - 1, 0].tolist()


def test_a_column_called_margin_keeps_its_name():
    data = own([7, 8, 9, 10], [0, 1, 0, 1], feature_names=("Margin",))
    model = AdaBoost(2).fit(data.X, data.codes)
    table = suspect_table(data, hardest_rows(model, data), 4, data.class_names)
    assert table.columns.is_unique
    assert sorted(table["Margin"]) == [7, 8, 9, 10]


def test_the_history_of_one_of_the_ten_points():
    run = run_experiment(Settings.of("line"))
    followed = row_history(run.ensemble, run.data, 6)
    assert followed.gains == pytest.approx([-0.4236, 0.6496, 0.7520], abs=1e-4)
    assert followed.weights[0] == pytest.approx([10 / 6, 10 * 7 / 66, 10 * 7 / 108])


@pytest.mark.parametrize("case", ["samme", "one-vs-rest", "missing and wide"])
def test_a_rows_history_ends_on_the_lead_over_the_best_other_class(case):
    run = run_of(case)
    row = hardest_rows(run.ensemble, run.data).rows[0]
    followed = row_history(run.ensemble, run.data, row)
    scores = run.ensemble.scores(run.data.X[[row]])[0]
    assert followed.lead[-1] == pytest.approx(
        scores[followed.own] - np.delete(scores, followed.own).max()
    )
    final = [history.weights(len(history))[row] for history in run.ensemble.histories]
    assert len(followed.weights) == 1 + run.one_vs_rest
    for booster, weights in followed.weights.items():
        assert weights[-1] == pytest.approx(final[booster] * len(run.data.X))

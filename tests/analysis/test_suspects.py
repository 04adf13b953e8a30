from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from boostviz import AdaBoost, load_dataset, load_file
from boostviz.analysis.hardest import hardest_rows, usual_suspects
from boostviz.analysis.suspects import find_giveaway, find_suspects, suspect_order
from boostviz.data.split import assign_folds
from tests.runs import own


def test_each_row_is_judged_by_a_model_that_never_saw_it():
    data = load_dataset("wine")
    judge, folds = AdaBoost(100, 0.2, algorithm="huber"), PredefinedSplit(assign_folds(data.codes))
    theirs = cross_val_predict(judge, data.X, data.codes, cv=folds, method="predict_proba")
    found = find_suspects(data)
    assert sorted(found.rows) == list(range(len(data.X)))
    assert found.probabilities == pytest.approx(theirs[found.rows, data.codes[found.rows]])
    assert found.predictions.tolist() == theirs.argmax(axis=1)[found.rows].tolist()


def test_a_memorised_row_cannot_hide():
    data = load_dataset("cancer")
    flips = np.random.default_rng(20).choice(len(data.X), 30, replace=False)
    codes = data.codes ^ np.isin(np.arange(len(data.X)), flips)
    data = replace(data, y=np.array(data.classes)[codes])
    model = AdaBoost(50, max_depth=3).fit(data.X, codes)
    assert model.score(data.X, codes) == 1
    by_margin, held_out = hardest_rows(model, data), find_suspects(data, depth=3)
    assert np.isin(by_margin.rows[:30], flips).sum() < 15
    assert np.isin(held_out.rows[:30], flips).sum() > 20


def test_a_rare_class_is_suspected_only_when_its_labels_are_noisy():
    rng = np.random.default_rng(0)
    x = rng.normal(size=20_000) + 1.5 * (codes := (rng.random(20_000) < 0.1).astype(int))
    exact = 1 / (1 + 9 * np.exp(1.125 - 1.5 * x))  # Bayes' rule
    probabilities = np.c_[1 - exact, exact]
    assert codes[probabilities[np.arange(len(x)), codes].argsort()[:400]].mean() > 0.9
    assert codes[suspect_order(probabilities, codes)[:400]].mean() < 0.2
    flipped = rng.random(len(x)) < 0.05
    assert flipped[suspect_order(probabilities, codes ^ flipped)[:400]].mean() > 0.8


def test_churners_do_not_fill_the_list(real_files):
    data = load_file(real_files / "Telco-Customer-Churn.csv")
    rows = find_suspects(data).rows[: usual_suspects(data)]
    assert 0.2 < np.mean(data.y[rows] == "Yes") < 0.6
    assert find_giveaway(AdaBoost(20).fit(data.X, data.codes).ensemble_, data) is None


def test_the_only_row_of_a_class_comes_last():
    assert find_suspects(own(range(41), [0] * 20 + [1] + [2] * 20)).rows[-1] == 20


@pytest.mark.parametrize("leak", ["refund", "reason", "left_on", None])
def test_a_column_that_gives_the_label_away_is_named(leak, tmp_path):
    rng = np.random.default_rng(0)
    left = rng.random(800) < 0.2
    columns = {
        "refund": (left ^ (np.arange(800) < 3)) * rng.uniform(5, 90, 800),
        "reason": np.where(left, rng.choice(list("ace"), 800), rng.choice(list("bdf"), 800)),
        "left_on": np.where(left, rng.uniform(1, 30, 800), np.nan),
    }
    table = pd.DataFrame({"age": rng.normal(size=800) + 2 * left, "height": rng.random(800)})
    if leak:
        table[leak] = columns[leak]
    table.assign(label=np.where(left, "left", "stayed")).to_csv(tmp_path / "a.csv", index=False)
    data = load_file(tmp_path / "a.csv")
    found = find_giveaway(AdaBoost(30).fit(data.X, data.codes).ensemble_, data)
    assert (found and found.column) == leak

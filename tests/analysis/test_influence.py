import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier

from boostviz import AdaBoost, load_file
from boostviz.analysis.influence import influences
from tests.runs import run_of


@pytest.fixture(scope="module")
def churn(real_files):
    data = load_file(real_files / "Telco-Customer-Churn.csv")
    model = AdaBoost(100).fit(data.X, data.codes)
    return data, model, influences(model, data)


def test_one_hot_features_add_up_to_their_column(churn):
    data, model, found = churn
    columns = {column.name: column for column in found.columns}
    assert {*columns, *found.unused} == set(data.table) - {"customerID", "Churn"}
    contract = [name.startswith("Contract is ") for name in data.feature_names]
    assert columns["Contract"].votes == pytest.approx(model.feature_importances_[contract].sum())
    assert sum(column.votes for column in found.columns) == pytest.approx(1)
    assert set(list(columns)[:3]) == {"tenure", "Contract", "InternetService"}


def test_the_files_own_values_give_back_the_score(churn):
    data, model, found = churn
    scores = np.full(len(data.X), found.base[0])
    for column in found.columns:
        values, shape = data.table[column.name], column.shape
        if callable(shape):
            added = shape(values.to_numpy(float))[:, 0]
        else:
            added = values.map(dict(zip(shape.names, shape.levels[:, 0], strict=True))).to_numpy()
            assert dict(zip(shape.names, shape.rows, strict=True)) == dict(values.value_counts())
        assert column.effect == pytest.approx(np.abs(added).mean())
        scores += added
    assert scores == pytest.approx(model.decision_function(data.X))


def test_missing_and_unnamed_categories_get_their_own_level():
    run = run_of("missing and wide")
    model = AdaBoost(200).fit(run.data.X, run.data.codes)
    island = next(c for c in influences(model, run.data).columns if c.name == "island")
    values = run.data.X[:, 0]
    assert dict(zip(island.shape.names, island.shape.rows, strict=True)) == {
        "Biscoe": (values == 1).sum(),
        "(any other)": (values == 0).sum(),
        "(missing)": np.isnan(values).sum(),
    }


def test_the_share_of_votes_is_scikit_learns_importance():
    data = run_of("wide").data
    model = AdaBoost(3, criterion="gini").fit(data.X, data.codes)
    theirs = AdaBoostClassifier(n_estimators=3).fit(data.X, data.codes).feature_importances_
    for column in influences(model, data).columns:
        assert column.votes == pytest.approx(theirs[column.features].sum())

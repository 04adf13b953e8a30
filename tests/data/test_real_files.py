from collections import Counter

import numpy as np
import pandas as pd
import pytest

from boostviz import load_file

# file: label to give, rows, class sizes, numeric features, categorical columns, left out
FILES = {
    "horseColicTraining2.txt": (None, 299, [178, 121], 21, 0, []),
    "horseColicTest2.txt": (None, 67, [47, 20], 21, 0, []),
    "horseColicTraining.txt": (None, 299, [178, 121], 21, 0, []),
    "horseColicTest.txt": (None, 67, [47, 20], 21, 0, []),
    "Iris.csv": (None, 150, [50, 50, 50], 4, 0, ["Id"]),
    "penguins.csv": ("species", 344, [152, 124, 68], 5, 2, []),
    "winequality-red.csv": (None, 1599, [681, 638, 199, 53, 18, 10], 11, 0, []),
    "adult.data": (None, 32561, [24720, 7841], 6, 8, []),
    "Telco-Customer-Churn.csv": (None, 7043, [5174, 1869], 4, 15, ["customerID"]),
    "wdbc_kaggle_data.csv": ("diagnosis", 569, [357, 212], 30, 0, ["id"]),
    "sonar.csv": (None, 208, [111, 97], 60, 0, []),
    "watermelon3.0_gbk.csv": (None, 17, [9, 8], 2, 6, ["编号"]),
    "Raisin_Dataset.xlsx": (None, 900, [450, 450], 7, 0, []),
}


@pytest.mark.parametrize("name", FILES)
def test_rows_classes_and_column_types(real_files, name):
    label, rows, sizes, numbers, categories, left_out = FILES[name]
    data = load_file(real_files / name, label)
    columns = data.reading.columns
    assert len(data.X) + len(data.X_test) == rows
    assert sorted(Counter([*data.y, *data.y_test]).values(), reverse=True) == sizes
    assert set(data.y) == set(data.y_test) == set(data.classes)
    types = Counter(column.type for column in columns if column.used)
    assert types == Counter(number=numbers, category=categories)
    assert [c.name for c in columns if not c.used and c.name != data.reading.label] == left_out


@pytest.mark.parametrize("suffix", ["", "2"])
def test_horse_colic_matches_its_test_file_by_position(real_files, suffix):
    train, test = (real_files / f"horseColic{part}{suffix}.txt" for part in ("Training", "Test"))
    data = load_file(train, test=test)
    assert np.array_equal(np.column_stack([data.X, data.y]), np.loadtxt(train))
    assert np.array_equal(np.column_stack([data.X_test, data.y_test]), np.loadtxt(test))


def test_adult_agrees_with_pandas_in_every_cell(real_files):
    path = real_files / "adult.data"
    frame = pd.read_csv(path, header=None, skipinitialspace=True, na_values="?")
    frame.columns = [f"column {at + 1}" for at in frame.columns]
    data = load_file(path, test_share=0)
    for name, values in zip(data.feature_names, data.X.T, strict=True):
        column, category = data.categories.get(name, (name, None))
        cells = frame[column]
        expected = cells if category is None else (cells == category).where(cells.notna())
        assert np.array_equal(values, expected.astype(float), equal_nan=True), name


def test_single_spaces_in_a_numeric_column_are_missing(real_files):
    data = load_file(real_files / "Telco-Customer-Churn.csv", test_share=0)
    assert np.isnan(data.X[:, data.feature_names.index("TotalCharges")]).sum() == 11


def test_a_stump_can_read_island_is_biscoe(real_files):
    data = load_file(real_files / "penguins.csv", "species", test_share=0)
    assert data.X[:, data.feature_names.index("island is Biscoe")].sum() == 168

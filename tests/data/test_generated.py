"""Whatever a table holds and however it is saved, it gives a Dataset or a DataError."""

import io

import numpy as np
import pandas as pd
import pytest

from boostviz import DataError, load_file
from boostviz.data.load import TYPES, label_question, read_table, summary

NAMES = ["id", "class", "x", "y", "Comments", "Total", "", "größe", "2024", "a b", "=1", "price"]
ODD = ["", "NA", "?", "-", "n/a", "oops", "1,5", "01/02/20", "8:30", "1e999", "a;b", '"', "\n", "#"]
COLUMNS = [
    lambda rng, n: [f"C-{at}x" for at in rng.permutation(n)],
    lambda rng, n: np.arange(n) + 1,
    lambda rng, n: rng.normal(0, 10.0 ** rng.integers(-3, 9), n).round(3),
    lambda rng, n: rng.integers(0, rng.integers(1, 70), n),
    lambda rng, n: rng.choice(["yes", "no", "Yes", "no "], n),
    lambda rng, n: rng.choice(["AA", "Aa", "aa", "New York", "青绿"], n),
    lambda rng, n: [f"town {at}" for at in rng.integers(0, 1500, n)],
    lambda rng, n: [f"{at}%" for at in rng.integers(0, 100, n)],
    lambda rng, n: [f"{d}/{m}/{y}" for d, m, y in rng.integers((1, 1, 10), (32, 13, 99), (n, 3))],
    lambda rng, n: [f"{h}:{m}" for h, m in rng.integers((0, 10), (40, 60), (n, 2))],
    lambda rng, n: [10**19 + at for at in range(n)],
    lambda rng, n: [""] * n,
]


def generated(rng, rows):
    columns = [COLUMNS[at](rng, rows) for at in rng.integers(len(COLUMNS), size=rng.integers(1, 7))]
    if rng.random() < 0.7:
        columns.append(rng.choice(["kept", "lost"], rows))
    cells = np.array([list(map(str, column)) for column in columns], dtype=object).T
    spoiled = rng.random(cells.shape) < rng.choice([0, 0.002, 0.05, 0.6], len(columns))
    cells[spoiled] = rng.choice(rng.choice(ODD, 3), spoiled.sum())
    return pd.DataFrame(cells, columns=rng.choice(NAMES, len(columns), replace=False), dtype=str)


def saved(frame, form):
    if form == "parquet":
        return frame.to_parquet()
    if form == "xlsx":
        frame.head(300).to_excel(file := io.BytesIO(), index=False)
        return file.getvalue()
    if form == "arff":
        attributes = "".join(f"@attribute 'a {name}' string\n" for name in frame)
        rows = frame.replace("", "?").to_csv(index=False, header=False)
        return f"@relation made\n{attributes}@data\n{rows}".encode()
    if form == "aligned":
        return frame.head(300).to_string(index=False).encode()
    if form == "no header":
        return frame.to_csv(index=False, header=False).encode("utf-16")
    return frame.to_csv(index=False, sep=form).encode()


def try_everything(rng, form):
    """Whether a dataset came of it."""
    frame = generated(rng, int(rng.choice([1, 3, 12, 80, 2500])))
    content = saved(frame, form)
    try:
        table = read_table(content)
        question = label_question(table)
        name = str(rng.choice(table.names))
        options = [
            {},
            {"label": name},
            {"use": {name: True}},
            {"types": {name: str(rng.choice(TYPES))}},
            {"merge": {name: bool(rng.integers(2))}},
            {"test": saved(frame.sample(frac=0.6, random_state=0), ",")},
        ][rng.integers(6)]
        likely = {"label": question.choices[0]} if question and question.choices else {}
        data = load_file(table, **likely | options)
        assert data.X.shape == (len(data.y), len(data.feature_names))
        assert data.X_test.shape == (len(data.y_test), len(data.feature_names))
        assert not np.isinf(data.X).any()
        if data.classes:
            assert {*data.y, *data.y_test} == set(data.classes)
        else:
            assert np.isfinite([*data.y, *data.y_test]).all()
        assert summary(data).startswith("Predicting")
        rows, X = data.reading.encode(content)
    except DataError as refusal:
        assert str(refusal).endswith(".")
        return False
    assert X.shape == (len(rows), len(data.feature_names))
    return True


@pytest.mark.parametrize(
    "form", [",", ";", "\t", "no header", "aligned", "xlsx", "parquet", "arff"]
)
def test_a_generated_table_loads_or_is_refused(form):
    loaded = [
        try_everything(np.random.default_rng([seed, *form.encode()]), form) for seed in range(20)
    ]
    assert any(loaded)

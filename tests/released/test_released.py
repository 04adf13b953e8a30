"""What worked in release 0.1.0 still works, and gives the numbers that it gave.

The fixtures were written by that release (commit a3b7358). Never record them again.
"""

import pickle
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from boostviz import show
from tests.released import observe
from tests.released.observe import FIXTURES, plain, recorded


@pytest.fixture(autouse=True)
def folder_of_files(tmp_path, monkeypatch):
    for path in [*FIXTURES.glob("*.csv"), FIXTURES / "fruit.xlsx"]:
        shutil.copy(path, tmp_path)
    monkeypatch.chdir(tmp_path)


def cases(kind):
    found = recorded(kind)
    return pytest.mark.parametrize(("name", "expected"), found.items(), ids=list(found))


def approximately(value):
    if isinstance(value, dict):
        return {key: approximately(item) for key, item in value.items()}
    if isinstance(value, list):
        return [approximately(item) for item in value]
    if isinstance(value, float):
        return pytest.approx(value, rel=1e-7, abs=1e-10, nan_ok=True)
    return value


def assert_same(found, expected):
    assert plain(found) == approximately(expected)


@cases("examples")
def test_python_examples_of_the_docs(name, expected):
    assert_same(observe.example_values(name, expected), expected)


@cases("links")
def test_links(name, expected):
    assert_same(observe.link_numbers(name), expected)


@cases("exports")
def test_export_flags(name, expected):
    assert observe.export_counts(name) == expected
    assert "<html" in Path(name.split()[-1]).read_text(encoding="utf-8")


@cases("scripts")
def test_downloaded_scripts(name, expected):
    assert_same(observe.script_numbers(name), expected)


@cases("lessons")
def test_lesson_text(name, expected):
    assert observe.lesson_text(FIXTURES / "lessons" / name) == expected


def test_a_teachers_lesson_is_exported_after_the_built_in_ones(monkeypatch):
    monkeypatch.setenv("BOOSTVIZ_LESSONS", str(FIXTURES / "lessons"))
    observe.export_counts("--lessons --out site/")
    index = Path("site/index.html").read_text(encoding="utf-8")
    assert "Every key" in index
    assert "Can straight cuts draw a circle?" in index


def test_a_saved_drawing():
    assert_same(observe.drawing_numbers(), recorded("drawing"))


def opened(name):
    return pickle.loads((FIXTURES / "pickles" / f"{name}.pickle").read_bytes())


@cases("pickles")
def test_pickled_models(name, expected):
    model, X = opened(name), np.array(expected["X"])
    if names := expected["numbers"]["names"]:
        X = pd.DataFrame(X, columns=names)
    assert_same(observe.model_numbers(model, X), expected["numbers"])


def draws(figure, values):
    lines = [np.array(t.y, dtype=float) for t in figure.data if getattr(t, "y", None) is not None]
    return any(len(y) == len(values) and np.allclose(y, values, atol=1e-3) for y in lines)


@pytest.mark.parametrize("name", [name for name in recorded("pickles") if name != "estimator"])
def test_a_pickled_model_is_shown_with_its_own_rows(name):
    expected = recorded("pickles")[name]
    shown = show(opened(name))
    shown.save("run.html")
    assert "<html" in Path("run.html").read_text(encoding="utf-8")
    figures = shown.figures()
    assert {"stump", "boundary", "roc"} <= figures.keys()
    if alphas := expected["numbers"]["alphas"]:
        assert draws(figures["alpha"], np.reshape(alphas, (len(alphas), -1))[:, 0])
        assert draws(figures["error"], expected["training_errors"])

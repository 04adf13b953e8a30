import pickle
import subprocess
import sys

import plotly.graph_objects as go
import pytest
from sklearn.datasets import load_iris
from sklearn.tree import DecisionTreeClassifier

from boostviz import AdaBoost, show
from tests.test_files import full_disk


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("multiclass", ["samme", "ovr"])
def test_each_chart_is_a_plotly_figure_with_the_frames_names(multiclass):
    X, y = load_iris(return_X_y=True, as_frame=True)
    y = y.map({0: "a", 1: "b", 2: "c"})
    model = AdaBoost(8, multiclass=multiclass).fit(X[::2], y[::2])
    shown = show(model, X[1::2], y[1::2])
    figures = shown.figures(round=3)
    assert list(figures) == ["stump", "boundary", "roc", "alpha", "error"]
    assert all(isinstance(figure, go.Figure) for figure in figures.values())
    assert figures["stump"].layout.xaxis.title.text in X.columns
    assert f"{(model.predict(X[1::2]) != y[1::2]).sum()} of 75 test rows" in shown.scene.summary
    with pytest.raises(ValueError, match="round must be from 1 to 8"):
        shown.figures(round=9)


@pytest.mark.filterwarnings("error")
def test_a_pickled_model_is_shown_once_it_is_given_its_rows():
    X, y = load_iris(return_X_y=True, as_frame=True)
    weights = 1 + y.index % 3
    model = AdaBoost(5, multiclass="ovr").fit(X, y, weights)
    opened = pickle.loads(pickle.dumps(model))
    shown = show(opened, X, y, X_train=X, y_train=y, sample_weight=weights)
    assert shown.figures() == show(model, X, y).figures()
    with pytest.raises(ValueError, match=r"show\(model, X_train=X, y_train=y\)"):
        show(opened, X, y)
    with pytest.raises(ValueError, match="both X_train and y_train"):
        show(opened, X_train=X)
    with pytest.raises(ValueError, match="sample_weight that the model was fitted on"):
        show(opened, X_train=X, y_train=y)


def test_a_failed_save_keeps_the_previous_page(tmp_path):
    page = tmp_path / "run.html"
    page.write_text("before")
    with full_disk(), pytest.raises(OSError, match=r"run\.html"):
        show(AdaBoost(2).fit(*load_iris(return_X_y=True))).save(page)
    assert page.read_text() == "before"


def test_a_borrowed_learner_is_refused_in_words():
    model = AdaBoost(2, estimator=DecisionTreeClassifier(max_depth=1))
    with pytest.raises(ValueError, match="own stumps and trees"):
        show(model.fit(*load_iris(return_X_y=True)))


def test_importing_boostviz_loads_no_interface():
    code = "import sys; from boostviz import *; print({'streamlit', 'plotly'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"

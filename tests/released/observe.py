"""What a user of release 0.1.0 can observe, as plain values.

Only `link_numbers` and `lesson_text` use names that the release's user docs do not show.
"""

import io
import json
import re
import sys
from contextlib import redirect_stdout
from html import unescape
from pathlib import Path
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import roc_auc_score

from boostviz import AdaBoost, cli, load_file

FIXTURES = Path(__file__).with_name("fixtures")


def link_numbers(link):
    """Adapter: the run that a link opens."""
    from boostviz.experiment import run_experiment
    from boostviz.settings import Settings

    settings = Settings.from_link(dict(parse_qsl(urlsplit(link).query)))
    own = {"upload": "fruit.csv", "drawn": "drawing.csv"}.get(settings.dataset)
    share = settings.test_share if settings.dataset == "upload" else 0
    data = own and load_file(FIXTURES / own, test_share=share, seed=settings.seed)
    run = run_experiment(settings, data)
    axes = [run.data.feature_names[feature] for feature in run.shown]
    model = run.settings.estimator().fit(run.data.X, run.data.codes)
    assert (model.decision_function(run.data.X) == run.ensemble.scores(run.data.X)).all()
    return {**run_numbers(model, run.data), "axes": axes, "focus": run.focus}


def lesson_text(path):
    """Adapter: for each part, its heading, text, question, choices, right choice and answer."""
    from boostviz.lessons.lesson import read_lesson
    from boostviz.lessons.runs import RunCache
    from boostviz.lessons.screens import lesson_screens

    screens = lesson_screens(RunCache(read_lesson(path.name, path.read_text(encoding="utf-8"))))
    return [
        [s.heading, words(s.text), s.ask, s.choices, s.right, words(s.explanation)] for s in screens
    ]


def words(html):
    return " ".join(unescape(re.sub("<[^>]+>", "", html)).split())


def run_numbers(model, data):
    """Of a model fitted to `data.codes`."""
    alphas = model.history_.alphas
    found = {
        "rounds": [model.n_rounds_, model.best_round_],
        "alphas": [alphas[:3], alphas[-1:], alphas.sum()],
        "wrong": [(model.predict(data.X) != data.codes).sum(), len(data.X)],
    }
    if len(data.X_test):
        found["test_wrong"] = [(model.predict(data.X_test) != data.test_codes).sum()]
        found["test_wrong"].append(len(data.X_test))
        # Rounded, so that the last bit of a sum cannot break a tie.
        scores = model.decision_function(data.X_test).round(9).reshape(len(data.X_test), -1)
        classes = range(len(model.classes_))[-scores.shape[1] :]
        found["test_auc"] = [
            roc_auc_score(data.test_codes == k, column)
            for k, column in zip(classes, scores.T, strict=True)
        ]
    return found


def example_values(page, expressions):
    """Run a page's examples in order, and evaluate the expressions listed for each."""
    source = (FIXTURES / "examples" / f"{page}.txt").read_text(encoding="utf-8")
    names, values = {}, []
    for block, wanted in zip(source.split("# %%\n")[1:], expressions, strict=True):
        exec(block, names)
        values.append({expression: plain(eval(expression, names)) for expression in wanted})
    return values


def script_numbers(name):
    """The numbers that a downloaded script prints. Run it in a folder that holds its files."""
    with redirect_stdout(io.StringIO()) as printed:
        exec((FIXTURES / "scripts" / f"{name}.txt").read_text(encoding="utf-8"), {})
    return [float(number) for number in re.findall(r"-?\d[\d.e-]*", printed.getvalue())]


def export_counts(flags):
    """Each "3 of 120" that `boostviz export` prints."""
    arguments = ["boostviz", "export", *flags.split()]
    with patch.object(sys, "argv", arguments), redirect_stdout(io.StringIO()) as printed:
        cli.main()
    return re.findall(r"(\d[\d,]* of \d[\d,]*) (?:training|test)", printed.getvalue())


def drawing_numbers():
    data = load_file(FIXTURES / "drawing.csv", test_share=0)
    model = AdaBoost(10).fit(data.X, data.codes)
    return {"names": data.feature_names, "X": data.X, "y": data.y, **run_numbers(model, data)}


def model_numbers(model, X):
    history = model.history_
    return {
        "classes": model.classes_,
        "names": getattr(model, "feature_names_in_", []),
        "rounds": [model.n_rounds_, model.best_round_],
        "validation": [np.flatnonzero(model.validation_rows_), model.validation_errors_],
        "predict": model.predict(X),
        "proba": model.predict_proba(X),
        "scores": model.decision_function(X),
        "staged_scores": list(model.staged_decision_function(X)),
        "staged_predict": list(model.staged_predict(X)),
        "staged_proba": list(model.staged_predict_proba(X))[-1:],
        "alphas": history.alphas,
        "errors": history.errors,
        "normalisers": history.normalisers,
        "features": history.features,
        "thresholds": history.thresholds,
        "learners": [[t.predict(np.asarray(X)) for t in h.learners] for h in model.histories_],
        "stop_reason": str(history.stop_reason),
        "weights": [history.weights(t) for t in sorted({0, model.n_rounds_})],
        "heaviest": [weights.max() for weights in history.staged_weights()],
        "importances": model.feature_importances_,
    }


class NearestMean(ClassifierMixin, BaseEstimator):
    """A weak learner whose pickle names no class of scikit-learn's."""

    def fit(self, X, y, sample_weight):
        self.classes_ = np.unique(y)
        self.means_ = np.array([np.average(X[y == k], 0, sample_weight[y == k]) for k in (0, 1)])
        gaps = np.abs(self.means_[0] - self.means_[1])
        self.feature_importances_ = gaps / gaps.sum()
        return self

    def predict(self, X):
        return np.linalg.norm(np.asarray(X)[:, None] - self.means_, axis=2).argmin(axis=1)


def plain(value):
    """As JSON would return it, with twelve significant digits."""
    text = json.dumps(value, default=lambda array: array.tolist())
    return json.loads(text, parse_float=lambda digits: float(f"{float(digits):.12g}"))


def recorded(kind):
    return json.loads((FIXTURES / f"{kind}.json").read_text(encoding="utf-8"))

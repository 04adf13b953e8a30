"""The player, and its charts, for a model fitted in Python."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import check_array, check_consistent_length, check_is_fitted

from boostviz.analysis.influence import influences
from boostviz.analysis.plane import shown_features
from boostviz.core import Ensemble, foreign, inputs
from boostviz.core.base import TABLE, Boosting
from boostviz.core.gradient import GradientHistory
from boostviz.data.dataset import Dataset
from boostviz.experiment import Run
from boostviz.figures.chart import Scene
from boostviz.figures.diagnose.features import features_scene
from boostviz.figures.explore import explore_scene
from boostviz.files import write_files
from boostviz.player.pack import pack
from boostviz.player.standalone import standalone_page
from boostviz.settings import ModelSettings
from boostviz.text import model as text
from boostviz.text.formats import quoted

if TYPE_CHECKING:
    import plotly.graph_objects as go

SMALL_CHARTS = 4


@dataclass(frozen=True)
class Shown:
    """Displays as the player when it is the last value of a notebook cell."""

    scene: Scene = field(repr=False)
    run: Run = field(repr=False)

    @property
    def _title(self) -> str:
        return text.TITLES["gradient" if self.run.settings.gradient else "adaboost"]()

    def features(self, label: Any = None) -> Shown:
        """What each feature adds to the score: beyond two classes, to that of `label`."""
        run, classes = self.run, self.run.data.classes[: self.run.ensemble.n_classes]
        if label is not None and not classes:
            raise ValueError("A regression has no classes, so it takes no label.")
        if label is not None and label not in classes:
            raise ValueError(f"label must be one of {classes}, not {label!r}.")
        found = influences(run.ensemble, run.data)
        if not found.columns:
            raise ValueError("The model uses no feature.")
        code = 0 if label is None else classes.index(label)
        others = list(range(1, len(found.columns)))[:SMALL_CHARTS]
        return replace(self, scene=features_scene(run, found, 0, code, others))

    def figures(self, round: int | None = None, **switches: bool) -> dict[str, go.Figure]:
        """Each chart as a plain plotly figure of one round, the last by default."""
        last = self.scene.rounds or 0
        if round is not None and not min(1, last) <= round <= last:
            raise ValueError(f"round must be from 1 to {last}, the rounds that ran, not {round}.")
        return {chart.key: chart.figure(round or last, **switches) for chart in self.scene.charts}

    def html(self) -> str:
        return standalone_page(self._title, pack(self.scene))

    def save(self, path: str | Path) -> None:
        write_files({Path(path): self.html()})

    def _repr_html_(self) -> str:
        style = "width:100%;height:760px;border:0"
        title, page = self._title, escape(self.html())
        return f'<iframe title="{title}" style="{style}" srcdoc="{page}"></iframe>'


def show(
    model: Any,
    X_test: Any = None,
    y_test: Any = None,
    feature_names: Sequence[str] | None = None,
    *,
    X_train: Any = None,
    y_train: Any = None,
    sample_weight: Any = None,
) -> Shown:
    """The Explore player for a fitted model. One that holds no training rows needs them given."""
    if (X_test is None) != (y_test is None):
        raise ValueError(text.NEEDS_BOTH_TEST())
    if (X_train is None) != (y_train is None) or (X_train is None and sample_weight is not None):
        raise ValueError(text.SHOW_NEEDS_BOTH())
    names = getattr(X_train, "columns", None)
    while isinstance(model, Pipeline):
        steps, model = model[:-1], model[-1]
        if len(steps):
            X_train, X_test = (X if X is None else steps.transform(X) for X in (X_train, X_test))
            named = all(hasattr(step, "get_feature_names_out") for step in steps)
            names = steps.get_feature_names_out() if named else None
    read = _own if isinstance(model, Boosting) else _foreign
    ensemble, y, classes = read(model, X_train, y_train, sample_weight)
    X = ensemble.histories[0].X
    if names is None:
        names = getattr(model, "feature_names_in_", [f"x{i}" for i in range(X.shape[1])])
    if X_test is None:
        X_test, y_test = X[:0], y[:0]
    else:
        given = list(getattr(X_test, "columns", names))
        if given != list(names) and {*given} & {*names}:
            raise ValueError(f"X_test must have the columns {list(names)}, in that order.")
        check_consistent_length(X_test, y_test)
        X_test, y_test = check_array(foreign.as_array(model, X_test), **TABLE), np.ravel(y_test)
    names = tuple(map(str, names if feature_names is None else feature_names))
    for name, count in ("feature_names", len(names)), ("X_test", X_test.shape[1]):
        if count != X.shape[1]:
            raise ValueError(f"{name} has {count} for a model of {X.shape[1]} features.")
    every = tuple(dict.fromkeys([*classes, *y_test.tolist()])) if classes else ()
    data = Dataset(X, y, X_test, y_test if classes else y_test.astype(float), names, every)
    run = Run(data, _settings(model, ensemble), ensemble, shown_features(ensemble))
    return Shown(explore_scene(run), run)


def _own(model: Any, X: Any, y: Any, weights: Any) -> tuple[Ensemble, np.ndarray, list[Any]]:
    """The ensemble, the training rows' labels and the classes."""
    check_is_fitted(model)
    if getattr(model, "estimator", None) is not None:
        raise ValueError(text.ONLY_TREES())
    if X is not None:
        model = model.with_training_rows(X, y, weights)
    elif not model.histories_[0].has_rows:
        raise ValueError(text.SHOW_NEEDS_ROWS())
    own = [history.y for history in model.histories_]
    if not hasattr(model, "classes_"):
        return model.ensemble_, own[0], []
    codes = np.argmax(own, axis=0) if own[1:] else own[0]
    return model.ensemble_, model.classes_[codes], model.classes_.tolist()


def _foreign(model: Any, X: Any, y: Any, weights: Any) -> tuple[Ensemble, np.ndarray, list[Any]]:
    if not foreign.library_of(model):
        raise ValueError(text.SUPPORTED(kind=type(model).__name__))
    if hasattr(model, "fit"):
        check_is_fitted(model)
    if X is None:
        raise ValueError(text.FOREIGN_NEEDS_ROWS(kind=type(model).__name__))
    check_consistent_length(X, y)
    y, weights = np.ravel(y), inputs.checked_weights(weights, len(y))
    if not foreign.is_classifier(model):
        y = inputs.checked_target(y)
        return foreign.foreign_ensemble(model, X, y, weights), y, []
    classes = np.asarray(getattr(model, "classes_", np.unique(y)))
    if len(unknown := np.setdiff1d(y, classes)):
        raise ValueError(text.UNKNOWN_LABELS(labels=quoted(unknown)))
    return foreign.foreign_ensemble(model, X, classes.searchsorted(y), weights), y, classes.tolist()


def _settings(model: Any, ensemble: Ensemble) -> ModelSettings:
    """As much as the pictures need to know."""
    gradient = isinstance(ensemble.histories[0], GradientHistory)
    depths = (int(term.tree.levels.max()) for terms in ensemble.rounds for term in terms)
    own = getattr(model, "algorithm", "") if isinstance(model, Boosting) else "discrete"
    return ModelSettings(
        algorithm="gradient" if gradient else own,
        depth=max(depths, default=1),
        early_stopping=bool(ensemble.validation_rows.any())
        or ensemble.best_round < ensemble.n_rounds,
    )

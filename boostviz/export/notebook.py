"""The player, and its charts, for a model fitted in Python."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from sklearn.utils.validation import check_is_fitted, validate_data

from boostviz.analysis.plane import shown_features
from boostviz.core.estimator import AdaBoost
from boostviz.data.dataset import Dataset
from boostviz.experiment import Run
from boostviz.figures.chart import Scene
from boostviz.figures.explore import explore_scene
from boostviz.files import write_files
from boostviz.player.pack import pack
from boostviz.player.standalone import standalone_page
from boostviz.settings import ModelSettings
from boostviz.text.model import ONLY_TREES, SHOW_NEEDS_BOTH, SHOW_NEEDS_ROWS

if TYPE_CHECKING:
    import plotly.graph_objects as go


@dataclass(frozen=True)
class Shown:
    """Displays as the player when it is the last value of a notebook cell."""

    scene: Scene = field(repr=False)

    def figures(self, round: int | None = None, **switches: bool) -> dict[str, go.Figure]:
        """Each chart as a plain plotly figure of one round, the last by default."""
        last = self.scene.rounds or 0
        if round is not None and not min(1, last) <= round <= last:
            raise ValueError(f"round must be from 1 to {last}, the rounds that ran, not {round}.")
        return {chart.key: chart.figure(round or last, **switches) for chart in self.scene.charts}

    def html(self) -> str:
        return standalone_page("AdaBoost", pack(self.scene))

    def save(self, path: str | Path) -> None:
        write_files({Path(path): self.html()})

    def _repr_html_(self) -> str:
        style = "width:100%;height:760px;border:0"
        return f'<iframe title="AdaBoost" style="{style}" srcdoc="{escape(self.html())}"></iframe>'


def show(
    model: AdaBoost,
    X_test: Any = None,
    y_test: Any = None,
    feature_names: Sequence[str] | None = None,
    *,
    X_train: Any = None,
    y_train: Any = None,
    sample_weight: Any = None,
) -> Shown:
    """The Explore player for a fitted model. One that was pickled needs its training rows."""
    check_is_fitted(model)
    if model.estimator is not None:
        raise ValueError(ONLY_TREES())
    if X_train is not None and y_train is not None:
        model = model.with_training_rows(X_train, y_train, sample_weight)
    elif any(given is not None for given in (X_train, y_train, sample_weight)):
        raise ValueError(SHOW_NEEDS_BOTH())
    elif not model.histories_[0].has_rows:
        raise ValueError(SHOW_NEEDS_ROWS())
    chains = model.histories_
    X = chains[0].X
    codes = np.argmax([chain.y for chain in chains], axis=0) if len(chains) > 1 else chains[0].y
    y = model.classes_[codes]
    if (X_test is None) != (y_test is None):
        raise ValueError("Give both X_test and y_test, or neither.")
    if X_test is None:
        X_test, y_test = X[:0], y[:0]
    else:
        X_test, y_test = validate_data(
            model, X_test, y_test, reset=False, dtype=float, ensure_all_finite="allow-nan"
        )
    if feature_names is None:
        feature_names = getattr(model, "feature_names_in_", [f"x{i}" for i in range(X.shape[1])])
    names = tuple(map(str, feature_names))
    if len(names) != X.shape[1]:
        raise ValueError(f"feature_names has {len(names)} names for {X.shape[1]} features.")
    classes = tuple(dict.fromkeys([*model.classes_.tolist(), *y_test.tolist()]))
    data = Dataset(X, y, X_test, y_test, names, classes)
    ensemble = model.ensemble_
    run = Run(data, ModelSettings.of_estimator(model), ensemble, shown_features(ensemble))
    return Shown(explore_scene(run))

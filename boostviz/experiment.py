"""Settings + data -> a fitted run."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from boostviz.analysis.metrics import StagedMetrics, frame_count, staged_metrics
from boostviz.analysis.plane import Plane, Space, shown_features, slice_anchor
from boostviz.analysis.weights import WeightHistory, follow_weights, rows_to_draw
from boostviz.core import Ensemble, History, Tree
from boostviz.data.dataset import DataError, Dataset
from boostviz.data.reduce import keep_features, principal_components, top_features
from boostviz.progress import Progress, no_progress, share_of
from boostviz.settings import AUTOMATIC, DataSettings, ModelSettings, Settings
from boostviz.text import settings as text


@dataclass(frozen=True, eq=False)
class Run:
    """An ensemble fitted to `data.codes`, so its class k is `data.classes[k]`, and a view of it."""

    data: Dataset
    settings: ModelSettings
    ensemble: Ensemble
    shown: tuple[int, int]  # the features on the maps' axes
    focus: int = 0  # under one-vs-rest, the class whose learners are on show
    sliced: bool = False  # whether more than two features are drawn as a map all the same

    @property
    def rounds(self) -> int:
        return self.ensemble.n_rounds

    @property
    def wide(self) -> bool:
        """Whether it is drawn without maps."""
        return self.ensemble.n_features > 2 and not self.sliced

    @property
    def best_round(self) -> int:
        return self.ensemble.best_round

    @property
    def frames(self) -> int:
        return frame_count(self.ensemble)

    @property
    def one_vs_rest(self) -> bool:
        return self.ensemble.one_vs_rest

    @property
    def history(self) -> History:
        """The statistics of the learners on show."""
        return self.ensemble.histories[self.focus]

    @cached_property
    def trees(self) -> list[Tree]:
        """The learners on show."""
        return [learner for learner in self.history.learners if isinstance(learner, Tree)]

    @cached_property
    def leaf_values(self) -> dict[Tree, np.ndarray]:
        """What each node of each tree adds to the score."""
        return {term.tree: term.values for terms in self.ensemble.rounds for term in terms}

    @property
    def trained_rows(self) -> np.ndarray:
        """A mask of the training rows that early stopping did not set aside."""
        return ~self.ensemble.validation_rows

    @cached_property
    def space(self) -> Space:
        anchor = None if self.wide else slice_anchor(self.ensemble, self.data, self.shown)
        return Space(self.data, anchor)

    @property
    def plane(self) -> Plane:
        return self.space.plane(*self.shown)

    @property
    def nbytes(self) -> int:
        return self.data.nbytes + self.ensemble.nbytes

    def row_sets(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """X and targets of the "training" rows, then of any "validation" and "test" rows."""
        data, trained = self.data, self.trained_rows
        kept = slice(None) if trained.all() else trained
        y, y_test = data.targets, data.test_targets
        sets = {
            "training": (data.X[kept], y[kept]),
            "validation": (data.X[~trained], y[~trained]),
            "test": (data.X_test, y_test),
        }
        return {name: rows for name, rows in sets.items() if len(rows[0])}

    def voted_class(self, vote: int) -> int | None:
        """The class that a vote in `history` is for. None is one-vs-rest's "the rest"."""
        if not self.one_vs_rest:
            return int(vote)
        return self.focus if vote else None


@dataclass(frozen=True, eq=False)
class Results:
    """A run's numbers for every frame. Counts and curves use all rows, drawn or not."""

    drawn: np.ndarray  # positions in data.X
    drawn_test: np.ndarray  # positions in data.X_test
    weights: WeightHistory
    metrics: dict[str, StagedMetrics]  # for each of the run's row sets

    @property
    def train(self) -> StagedMetrics:
        return self.metrics["training"]

    @property
    def test(self) -> StagedMetrics | None:
        return self.metrics.get("test")

    @property
    def nbytes(self) -> int:
        return 2 * self.weights.weights.nbytes + sum(m.nbytes for m in self.metrics.values())


def source_data(settings: DataSettings) -> Dataset:
    if settings.source.make is None:
        raise DataError(text.NEEDS_OWN_ROWS(name=settings.dataset))
    return settings.source.make(settings.recipe)


def prepare(settings: DataSettings, data: Dataset) -> Dataset:
    """The chosen features, reduced as asked."""
    data = _trained_classes_first(data) if data.classes else data
    if chosen := [f for f in settings.features if f < data.X.shape[1]]:
        data = keep_features(data, chosen)
    if settings.reduce == "top":
        return top_features(data, min(settings.top_k, data.X.shape[1]))
    if settings.reduce != "none":
        return principal_components(data, 2 if settings.reduce == "pca2" else 0.95)
    return data


def load_dataset(name: str, **options: Any) -> Dataset:
    """A built-in dataset as the app opens it. `options` are settings, such as `noise=0.3`."""
    settings = Settings.of(name, **options)
    return prepare(settings, source_data(settings))


def fit(settings: ModelSettings, data: Dataset, progress: Progress = no_progress) -> Ensemble:
    """Fit to data that `prepare` returned."""
    try:
        model = settings.suited_to(len(data.classes)).estimator()
        return model.fit(data.X, data.targets, progress=progress).ensemble_
    except ValueError as refusal:
        raise DataError(str(refusal)) from refusal


def fit_run(
    settings: Settings,
    data: Dataset,
    progress: Progress = no_progress,
    fit: Callable[[ModelSettings, Dataset, Progress], Ensemble] = fit,
) -> Run:
    """An ensemble, and the view of it. The app passes a `fit` that is cached."""
    model = settings.only(ModelSettings).suited_to(len(data.classes))
    ensemble = fit(model, data, progress)
    shown = shown_features(ensemble, settings.x, settings.y)
    if settings.shown_only and data.X.shape[1] > 2:
        in_order = settings.change(x=AUTOMATIC, y=AUTOMATIC)
        return fit_run(in_order, keep_features(data, list(shown)), progress, fit)
    focus = settings.focus if settings.focus < len(ensemble.histories) else 0
    return Run(data, model, ensemble, shown, focus, settings.sliced and bool(data.classes))


def run_experiment(
    settings: Settings, data: Dataset | None = None, progress: Progress = no_progress
) -> Run:
    """From settings, and the rows if they are not built in, to a run."""
    return fit_run(settings, prepare(settings, data or source_data(settings)), progress)


def measure(run: Run, progress: Progress = no_progress) -> Results:
    data, trained = run.data, run.trained_rows
    drawn = rows_to_draw(data.codes, trained, run.history)
    drawn_test = rows_to_draw(data.test_codes)
    watching = np.isin(np.flatnonzero(trained), drawn)
    watched = {"training": np.flatnonzero(watching), "validation": np.arange(0), "test": drawn_test}
    metrics = {
        name: staged_metrics(run.ensemble, X, codes, watched[name], share_of(progress, stage, 4))
        for stage, (name, (X, codes)) in enumerate(run.row_sets().items())
    }
    last_stage = share_of(progress, 3, 4)
    weights = follow_weights(run.history, data.X, trained, drawn, run.frames, last_stage)
    return Results(drawn, drawn_test, weights, metrics)


def _trained_classes_first(data: Dataset) -> Dataset:
    """A model knows only the classes it trained on, so those must hold the first codes."""
    trained = np.bincount(data.codes, minlength=len(data.classes)) > 0
    if trained.sum() < 2:
        raise DataError(text.ONE_CLASS())
    if trained.all():
        return data
    order = np.argsort(~trained, kind="stable")
    return replace(data, classes=tuple(data.classes[code] for code in order))

"""Settings + data -> a fitted run."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from boostviz.analysis.plane import Plane, Space, shown_features, trees_of
from boostviz.analysis.rows import Attention, follow_weights, rows_to_draw
from boostviz.analysis.slicing import telling_row
from boostviz.analysis.staged import (
    Progress,
    Record,
    frame_count,
    keep_record,
    no_progress,
    share_of,
)
from boostviz.core import AdaBoost, History, Tree
from boostviz.data.dataset import DataError, Dataset
from boostviz.data.reduce import keep_features, principal_components, top_features
from boostviz.settings import AUTOMATIC, Settings

DEFAULT_BUDGET = 5e9
# Scoring and ranking the rows each round costs about as much as searching this many features.
FEWEST_FEATURES_CHARGED = 20


@dataclass(frozen=True, eq=False)
class Run:
    """A model fitted to `data.codes`, so its class k is `data.classes[k]`."""

    data: Dataset
    model: AdaBoost
    shown: tuple[int, int]  # the features on the maps' axes
    through: int | None = None  # the training row that a slice passes through, if not the medians
    focus: int = 0  # which one-vs-rest chain is on show

    @property
    def rounds(self) -> int:
        return int(self.model.n_rounds_)

    @property
    def frames(self) -> int:
        return frame_count(self.model)

    @property
    def one_vs_rest(self) -> bool:
        return len(self.model.histories_) > 1

    @property
    def history(self) -> History:
        """The chain on show."""
        return self.model.histories_[self.focus]

    @cached_property
    def trees(self) -> list[Tree]:
        """The learners of the chain on show."""
        return trees_of(self.history)

    @property
    def trained_rows(self) -> np.ndarray:
        """A mask of the training rows that early stopping did not set aside."""
        return ~self.model.validation_rows_

    @cached_property
    def space(self) -> Space:
        return Space(self.data, self.through)

    @property
    def plane(self) -> Plane:
        return self.space.plane(*self.shown)

    @property
    def nbytes(self) -> int:
        """A generous estimate of the memory held, for caches."""
        trees = self.rounds * len(self.model.histories_) * (1000 + 100 * 2**self.model.max_depth)
        return 3 * self.data.nbytes + trees

    def row_sets(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """X and codes of the "Training" rows, then of any "Validation" and "Test" rows."""
        data, trained = self.data, self.trained_rows
        kept = slice(None) if trained.all() else trained
        sets = {
            "Training": (data.X[kept], data.codes[kept]),
            "Validation": (data.X[~trained], data.codes[~trained]),
            "Test": (data.X_test, data.test_codes),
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
    attention: Attention
    records: dict[str, Record]  # "Training", then "Validation" and "Test" where they exist

    @property
    def train(self) -> Record:
        return self.records["Training"]

    @property
    def test(self) -> Record | None:
        return self.records.get("Test")


def source_data(settings: Settings) -> Dataset:
    if settings.source.make is None:
        raise DataError(f"The dataset {settings.dataset!r} needs rows of your own.")
    return settings.source.make(settings.recipe)


def prepare(settings: Settings, data: Dataset) -> Dataset:
    """The chosen features, reduced as asked."""
    data = _trained_classes_first(data)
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


def work(settings: Settings, data: Dataset) -> int:
    """Rows × features × rounds, with deeper trees and further classes counted in."""
    rows = len(data.X) + len(data.X_test)
    features = max(data.X.shape[1], FEWEST_FEATURES_CHARGED)
    return rows * features * settings.rounds * settings.depth * max(len(data.classes) - 1, 1)


def budget() -> float:
    return float(os.environ.get("BOOSTVIZ_BUDGET", DEFAULT_BUDGET))


def check_budget(settings: Settings, data: Dataset) -> None:
    needed = work(settings, data)
    if needed > budget():
        affordable = int(budget() * settings.rounds / needed)
        fewer_rounds = f"at most {affordable:,} rounds, or " if affordable else ""
        raise DataError(
            f"{len(data.X) + len(data.X_test):,} rows × {data.X.shape[1]:,} features × "
            f"{settings.rounds:,} rounds is past the budget of work set here. Use {fewer_rounds}"
            "fewer rows, fewer features or shallower trees."
        )


def fit_run(settings: Settings, data: Dataset, progress: Progress = no_progress) -> Run:
    """Fit to data that `prepare` returned."""
    check_budget(settings, data)
    model = AdaBoost(**settings.model_parameters()).fit(data.X, data.codes, progress=progress)
    shown = shown_features(model, settings.x, settings.y)
    if settings.shown_only and data.X.shape[1] > 2:
        in_order = settings.change(x=AUTOMATIC, y=AUTOMATIC)
        return fit_run(in_order, keep_features(data, list(shown)), progress)
    focus = settings.focus if settings.focus < len(model.histories_) else 0
    return Run(data, model, shown, telling_row(model, data, shown), focus)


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
    watched = {"Training": np.flatnonzero(watching), "Validation": np.arange(0), "Test": drawn_test}
    records = {
        name: keep_record(run.model, X, codes, watched[name], share_of(progress, stage, 4))
        for stage, (name, (X, codes)) in enumerate(run.row_sets().items())
    }
    last_stage = share_of(progress, 3, 4)
    attention = follow_weights(run.history, data.X, trained, drawn, run.frames, last_stage)
    return Results(drawn, drawn_test, attention, records)


def _trained_classes_first(data: Dataset) -> Dataset:
    """A model knows only the classes it trained on, so those must hold the first codes."""
    trained = np.bincount(data.codes, minlength=len(data.classes)) > 0
    if trained.sum() < 2:
        raise DataError(
            "The training rows hold only one class, and boosting needs two. Add rows of "
            "another class, or lower the test share."
        )
    if trained.all():
        return data
    order = np.argsort(~trained, kind="stable")
    return replace(data, classes=tuple(data.classes[code] for code in order))

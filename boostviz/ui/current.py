"""The rows and the run that a page is about."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, TypeVar

from boostviz.analysis.cost import run_seconds
from boostviz.core import Ensemble
from boostviz.data.dataset import DataError, Dataset
from boostviz.experiment import Run, fit, fit_run, prepare, source_data
from boostviz.figures.chart import Scene
from boostviz.player.pack import pack
from boostviz.progress import Progress
from boostviz.settings import DataSettings, ModelSettings, Settings
from boostviz.text import Message
from boostviz.text import app as text
from boostviz.text.formats import rough_duration
from boostviz.ui import browser, host
from boostviz.ui.cache import Task, cached, on_request

Value = TypeVar("Value")
UNASKED_FIT_SECONDS = 15.0


@dataclass(frozen=True, eq=False)
class Own:
    """Rows that a visitor uploaded or drew."""

    data: Dataset
    name: str
    load_arguments: dict[str, Any]  # with which `load_file` gives `data` again, from files on disk


@dataclass(frozen=True, eq=False)
class Rows:
    """The data that the settings ask for, whether or not a model could be fitted to it."""

    settings: Settings
    own: Own | None
    source: Dataset  # before features were chosen or reduced
    data: Dataset  # after that, though a run may keep to the two on show

    @classmethod
    def of(cls, settings: Settings, own: Own | None = None) -> Rows:
        source = own.data if own else None
        if source is None:
            made = settings.dataset, settings.recipe
            source = cached(Task("source", made, lambda _: source_data(settings), private=False))
        key = settings.only(DataSettings), own and own.data
        data = cached(Task("prepared", key, lambda _: prepare(settings, source), bool(own)))
        return cls(settings.suited_to(len(data.classes)), own, source, data)

    @property
    def name(self) -> str:
        return self.own.name if self.own else self.settings.source.label

    def task(
        self,
        name: str,
        compute: Callable[[Progress], Any],
        *key: Hashable,
        depends_on: Literal["data", "settings"] = "settings",
        label: Message = text.WORKING,
    ) -> Task:
        """Work that depends on `key` and on these rows: under all the settings, or the data's."""
        settings = self.settings.only(DataSettings) if depends_on == "data" else self.settings
        return Task(
            name, (settings, self.own and self.own.data, *key), compute, bool(self.own), label
        )

    def cached(
        self, name: str, compute: Callable[[Progress], Value], *key: Hashable, **details: Any
    ) -> Value:
        return cached(self.task(name, compute, *key, **details))

    def scene(self, name: str, build: Callable[[Progress], Scene], *key: Hashable) -> bytes:
        return self.cached(f"{name} scene", lambda p: pack(build(p)), *key, label=text.DRAWING)

    def show(
        self,
        name: str,
        build: Callable[[Progress], Scene],
        *key: Hashable,
        on_pick: browser.OnPick | None = None,
        apart: bool = False,
    ) -> None:
        browser.play(self.scene(name, build, *key), name, on_pick, apart)

    def fit_task(self, model: ModelSettings, data: Dataset) -> Task:
        """A fit does not depend on the view, so a change of axis finds it done."""
        narrowed = data.feature_names != self.data.feature_names
        name, key = "narrowed-fit" if narrowed else "fit", (model, data.feature_names)
        return self.task(
            name, partial(fit, model, data), *key, depends_on="data", label=text.BOOSTING
        )

    def fit(self, model: ModelSettings, data: Dataset, _: Progress) -> Ensemble:
        return cached(self.fit_task(model, data))


@dataclass(frozen=True, eq=False)
class Current(Rows):
    run: Run

    @classmethod
    def fitted(cls, rows: Rows) -> Current | None:
        """None, and a button, while a long fit waits to be asked for."""
        settings, data = rows.settings, rows.data
        seconds = run_seconds(settings, data)
        _check_time(settings, data, seconds)
        fitting = rows.fit_task(settings.only(ModelSettings), data)
        if on_request(fitting, text.FIT(), seconds, unasked=UNASKED_FIT_SECONDS) is None:
            return None
        run = rows.cached(
            "run", partial(fit_run, settings, data, fit=rows.fit), label=text.BOOSTING
        )
        return cls(settings, rows.own, rows.source, data, run)


def _check_time(settings: Settings, data: Dataset, seconds: float) -> None:
    if seconds > (limit := host.time_limit()):
        fixed = run_seconds(replace(settings.only(ModelSettings), rounds=0), data)
        affordable = max(int(settings.rounds * (limit - fixed) / (seconds - fixed)), 0)
        raise DataError(
            (text.FIT_TOO_LONG_USE_ROUNDS if affordable else text.FIT_TOO_LONG)(
                rows=len(data.X) + len(data.X_test),
                features=data.X.shape[1],
                time=rough_duration(seconds),
                limit=rough_duration(limit),
                affordable=affordable,
            )
        )

"""The run that a page is about."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from boostviz.analysis.staged import Progress
from boostviz.data.dataset import Dataset
from boostviz.experiment import Run, check_budget, fit_run, prepare, source_data, work
from boostviz.figures.chart import Scene
from boostviz.player.pack import pack
from boostviz.settings import Settings
from boostviz.ui import browser, cache
from boostviz.ui.jobs import remembered

Value = TypeVar("Value")

HEAVY_WORK = 2e8  # about half a second; heavier jobs take turns


@dataclass(frozen=True, eq=False)
class Current:
    settings: Settings
    source: Dataset  # before features were chosen or reduced
    offered_features: tuple[str, ...]  # after that, though the run may keep to the two on show
    run: Run

    @classmethod
    def of(cls, settings: Settings, own: Dataset | None = None) -> Current:
        """Fit, or recall, the run for these settings on built-in data or a visitor's `own`."""
        private = own is not None
        made = (settings.dataset, settings.recipe)
        source = own or cache.remember("source", made, partial(source_data, settings), private)
        chosen = (own or made, settings.features, settings.reduce, settings.top_k)
        data = cache.remember("prepared", chosen, partial(prepare, settings, source), private)
        check_budget(settings, data)  # before any wait in the queue
        heavy = work(settings, data) > HEAVY_WORK
        fit = partial(fit_run, settings, data)
        run = remembered(
            "run", (settings, own), fit, private=private, label="Boosting", heavy=heavy
        )
        return cls(settings, source, data.feature_names, run)

    @property
    def own(self) -> Dataset | None:
        """The visitor's own rows, if the run is on them."""
        return self.source if self.settings.source.make is None else None

    def remember(
        self,
        name: str,
        compute: Callable[[Progress], Value],
        *extra: Hashable,
        label: str = "Working",
        heavy: bool = False,
    ) -> Value:
        """Something worked out from this run and `extra`. One call site, one `name`."""
        heavy = heavy or work(self.settings, self.run.data) > HEAVY_WORK
        key = (self.settings, self.own, *extra)
        private = self.own is not None
        return remembered(name, key, compute, private=private, label=label, heavy=heavy)

    def show(
        self,
        name: str,
        build: Callable[[Progress], Scene],
        *extra: Hashable,
        on_pick: browser.OnPick | None = None,
        apart: bool = False,
    ) -> None:
        """Play a scene built from this run and `extra`."""
        packed = self.remember(f"{name} scene", lambda p: pack(build(p)), *extra, label="Drawing")
        browser.play(packed, name, on_pick, apart)

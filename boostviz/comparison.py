"""Models measured on one run's rows and drawn as it is: pinned settings, and baselines."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from boostviz.analysis.baselines import BASELINES, BaselineResult, Draws, Problem, follow_draws
from boostviz.analysis.margins import largest_leads
from boostviz.analysis.metrics import StagedMetrics, staged_metrics
from boostviz.analysis.plane import Space
from boostviz.analysis.regions import Regions, decision_regions
from boostviz.analysis.split_weights import Weigher, WeightBars
from boostviz.core import Ensemble, Tree
from boostviz.data.dataset import DataError
from boostviz.experiment import Results, Run, fit, measure
from boostviz.progress import Progress, no_progress, share_of
from boostviz.settings import OPTIONS, ModelSettings, Settings, names_in

OURS = "adaboost"  # its id among the baselines
MOST_PINS = 3
PINNED = names_in(ModelSettings)


def read_pins(spelled: str) -> list[ModelSettings]:
    """From `rounds:300,rate:0.1;algorithm:real`. A bad value falls back to its default."""
    pins = []
    for pin in filter(None, spelled.split(";", MOST_PINS)[:MOST_PINS]):
        parts = dict(part.partition(":")[::2] for part in pin.split(","))
        pinned = Settings.from_link({name: parts[name] for name in PINNED if name in parts})
        pins.append(pinned.only(ModelSettings))
    return list(dict.fromkeys(pins))


def spell_pins(pins: Sequence[ModelSettings]) -> str:
    """Each pin's rounds, and whatever else differs from the plain algorithm."""
    links = ({"rounds": pin.rounds} | Settings(**vars(pin)).link() for pin in pins)
    return ";".join(",".join(f"{k}:{v}" for k, v in link.items() if k in PINNED) for link in links)


def example_for(settings: ModelSettings) -> ModelSettings:
    """Something to compare with before anything is pinned. It stays put as the rate moves."""
    return replace(settings, depth=2 if settings.depth == 1 else 1, rate=OPTIONS["rate"].default)


@dataclass(frozen=True, eq=False)
class TimedFit:
    """All of a compared ensemble that does not depend on the plane."""

    settings: ModelSettings
    ensemble: Ensemble
    focus: int
    results: Results
    seconds: float  # of processor time

    @classmethod
    def of(cls, settings: ModelSettings, run: Run, progress: Progress = no_progress) -> TimedFit:
        """These settings, fitted to that run's rows."""
        start = time.thread_time()
        ensemble = fit(settings, run.data, share_of(progress, 0, 2))
        seconds = time.thread_time() - start
        focus = run.focus if ensemble.one_vs_rest else 0
        own = replace(run, settings=settings, ensemble=ensemble, focus=focus)
        return cls(settings, ensemble, focus, measure(own, share_of(progress, 1, 2)), seconds)

    @property
    def nbytes(self) -> int:
        return self.ensemble.nbytes + self.results.nbytes


@dataclass(frozen=True, eq=False, kw_only=True)
class _RunInSpace(Run):
    """A run drawn on another's slice of the features."""

    shared_space: Space

    @property
    def space(self) -> Space:
        return self.shared_space


@dataclass(frozen=True, eq=False, kw_only=True)
class _BaggedRun(_RunInSpace):
    """A run's rows and plane with bagging's trees, so that one chart draws both."""

    bagged: list[Tree]

    @property
    def trees(self) -> list[Tree]:
        return self.bagged

    @property
    def frames(self) -> int:
        return len(self.bagged)

    @property
    def one_vs_rest(self) -> bool:
        return False


@dataclass(frozen=True, eq=False)
class ComparedModel:
    run: Run  # for a baseline, the run whose rows and plane it shares
    results: Results
    regions: Regions | None  # None where the run is wide
    rounds: int
    best_round: int  # the rounds that its predictions use; fewer only with early stopping
    seconds: float | None = None  # to fit, where that was timed
    is_baseline: bool = False

    @classmethod
    def of(cls, run: Run, progress: Progress = no_progress) -> ComparedModel:
        results = measure(run, share_of(progress, 0, 2))
        regions = _regions(run.ensemble, run, share_of(progress, 1, 2))
        return cls(run, results, regions, run.rounds, run.best_round)

    @classmethod
    def on_plane(cls, timed: TimedFit, run: Run, progress: Progress = no_progress) -> ComparedModel:
        """That fit, drawn on that run's plane."""
        own = _RunInSpace(
            run.data,
            timed.settings,
            timed.ensemble,
            run.shown,
            timed.focus,
            run.sliced,
            shared_space=run.space,
        )
        regions = _regions(own.ensemble, own, progress)
        return cls(own, timed.results, regions, own.rounds, own.best_round, timed.seconds)

    def beside(self, other: BaselineResult, progress: Progress, last_only: bool) -> ComparedModel:
        """A baseline, measured on this model's rows and drawn on its plane."""
        watched = {"training": self.watched, "test": self.results.drawn_test}
        metrics = {
            name: staged_metrics(other, *rows, watched[name], share_of(progress, name == "test", 3))
            for name, rows in self.run.row_sets().items()
            if name in watched
        }
        regions = _regions(other, self.run, share_of(progress, 2, 3), last_only)
        results, rounds = replace(self.results, metrics=metrics), other.n_rounds
        return ComparedModel(self.run, results, regions, rounds, rounds, other.seconds, True)

    @property
    def watched(self) -> np.ndarray:
        """Where the drawn rows are among those trained on."""
        return np.searchsorted(np.flatnonzero(self.run.trained_rows), self.results.drawn)

    @property
    def judged_on(self) -> str:
        return "test" if self.results.test else "training"

    @property
    def judged(self) -> StagedMetrics:
        return self.results.metrics[self.judged_on]

    @property
    def last(self) -> int:
        """The frame of the finished model."""
        return max(self.best_round - 1, 0)

    @property
    def largest_leads(self) -> np.ndarray:
        """(frames,) the most that a row's lead could be. A baseline's are of probabilities."""
        if self.is_baseline or not self.rounds:
            return np.ones(max(self.rounds, 1))
        return largest_leads(self.run.ensemble)

    @property
    def nbytes(self) -> int:
        cells = self.regions.cells.nbytes if self.regions else 0
        return self.run.nbytes + cells + self.results.nbytes


def _regions(
    model: Ensemble | BaselineResult, run: Run, progress: Progress, last_only: bool = False
) -> Regions | None:
    return None if run.wide else decision_regions(model, run.plane, progress, last_only=last_only)


def problem_of(run: Run) -> Problem:
    return Problem(*run.row_sets()["training"], run.settings)


@dataclass(frozen=True, eq=False)
class BaselineComparison:
    """By id. A baseline that is in neither `models` nor `refused` was not tried."""

    models: dict[str, ComparedModel]  # OURS first
    refused: dict[str, str] = field(default_factory=dict)  # with the reason
    filled: list[str] = field(default_factory=list)  # given medians for missing values


def compare_baselines(
    ours: ComparedModel, names: Collection[str] = BASELINES, progress: Progress = no_progress
) -> BaselineComparison:
    """Fit those baselines, each in full."""
    problem, comparison = problem_of(ours.run), BaselineComparison({OURS: ours})
    for stage, name in enumerate(name for name in BASELINES if name in names):
        fitting, measuring = (share_of(progress, 2 * stage + i, 2 * len(names)) for i in (0, 1))
        try:
            result = BASELINES[name].fit(problem, ours.run.data.X_test, fitting)
        except DataError as refusal:
            comparison.refused[name] = str(refusal)
            continue
        comparison.models[name] = ours.beside(result, measuring, last_only=True)
        if result.fill:
            comparison.filled.append(name)
    return comparison


@dataclass(frozen=True, eq=False)
class Bagged:
    """Bagging round by round. It does not depend on the learning rate."""

    model: ComparedModel  # whose run shows bagging's trees
    draws: Draws

    @classmethod
    def beside(cls, ours: ComparedModel, progress: Progress = no_progress) -> Bagged:
        run, fitting = ours.run, share_of(progress, 0, 2)
        problem = problem_of(run)
        weigh = _draw_weigher(run, problem) if run.wide else None
        result, draws = follow_draws(problem, run.data.X_test, ours.watched, fitting, weigh)
        model = ours.beside(result, share_of(progress, 1, 2), last_only=False)
        shown = _BaggedRun(
            run.data,
            run.settings,
            run.ensemble,
            run.shown,
            sliced=run.sliced,
            shared_space=run.space,
            bagged=draws.trees,
        )
        return cls(replace(model, run=shown), draws)

    @property
    def nbytes(self) -> int:
        bars = sum(2 * own.weights.nbytes for own in self.draws.bars)
        return self.model.nbytes + self.draws.counts.nbytes + self.draws.missed.nbytes + bars


def _draw_weigher(run: Run, problem: Problem) -> Callable[[Tree, np.ndarray], WeightBars]:
    """Turns a draw's shares into bars. Rows that early stopping set aside have no share."""
    trained = run.trained_rows

    def of_all_rows(shares: np.ndarray) -> np.ndarray:
        weights = np.zeros(len(trained))
        weights[trained] = shares / shares.sum()
        return weights

    chances = np.ones(len(problem.X)) if problem.weights is None else problem.weights
    weigher = Weigher(run.space, run.data.codes, run.ensemble.n_classes, of_all_rows(chances))
    weigh = weigher.along_feature if run.settings.depth == 1 else weigher.in_leaves
    return lambda tree, shares: weigh(tree, of_all_rows(shares))

"""Models measured on one run's rows and drawn as it is: pinned settings, and baselines."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np
from sklearn.metrics import r2_score, roc_auc_score

from boostviz.analysis.baselines import (
    BaselineResult,
    Draws,
    Problem,
    affordable_baselines,
    follow_draws,
)
from boostviz.analysis.cost import fit_seconds
from boostviz.analysis.margins import largest_leads
from boostviz.analysis.metrics import StagedMetrics, class_scores, staged_metrics
from boostviz.analysis.paired import Difference, RmsDifference, clear_differences
from boostviz.analysis.plane import Space
from boostviz.analysis.regions import Regions, decision_regions
from boostviz.analysis.residuals import StagedErrors, staged_errors
from boostviz.analysis.split_weights import Weigher, WeightBars
from boostviz.core import Ensemble, Tree
from boostviz.data.dataset import DataError, Dataset
from boostviz.experiment import Results, Run, fit, measure
from boostviz.progress import Progress, no_progress, share_of
from boostviz.settings import NUMBER_LOSSES, OPTIONS, ModelSettings, Settings, names_in
from boostviz.text import compare as text

OURS = "current"  # the run's id among its rivals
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
    """Something to compare with before anything is pinned.

    For a number it is another loss. For classes it is AdaBoost, and stays put as the rate moves.
    """
    if settings.loss in NUMBER_LOSSES:
        squared, absolute, _ = NUMBER_LOSSES
        return replace(settings, loss=absolute if settings.loss == squared else squared)
    if settings.gradient:
        return replace(settings, algorithm="discrete", rate=OPTIONS["rate"].default)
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
        ensemble, seconds = timed_fit(settings, run.data, share_of(progress, 0, 2))
        focus = run.focus if ensemble.one_vs_rest else 0
        own = replace(run, settings=settings, ensemble=ensemble, focus=focus)
        return cls(settings, ensemble, focus, measure(own, share_of(progress, 1, 2)), seconds)

    @property
    def nbytes(self) -> int:
        return self.ensemble.nbytes + self.results.nbytes


@dataclass(frozen=True, eq=False)
class RegressionFit:
    """The same in regression."""

    settings: ModelSettings
    ensemble: Ensemble
    errors: dict[str, StagedErrors]
    seconds: float | None = None

    @classmethod
    def of(
        cls, settings: ModelSettings, run: Run, progress: Progress = no_progress
    ) -> RegressionFit:
        ensemble, seconds = timed_fit(settings, run.data, share_of(progress, 0, 2))
        errors = regression_errors(replace(run, ensemble=ensemble), share_of(progress, 1, 2))
        return cls(settings, ensemble, errors, seconds)

    @property
    def nbytes(self) -> int:
        return self.ensemble.nbytes


def regression_errors(run: Run, progress: Progress = no_progress) -> dict[str, StagedErrors]:
    """For each of the run's row sets."""
    sets = run.row_sets()
    return {
        name: staged_errors(run.ensemble, X, y, np.arange(0), share_of(progress, stage, len(sets)))
        for stage, (name, (X, y)) in enumerate(sets.items())
    }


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

    def beside(self, other: BaselineResult, progress: Progress = no_progress) -> ComparedModel:
        """A baseline, measured on this model's rows and drawn on its plane."""
        watched = {"training": self.watched, "test": self.results.drawn_test}
        metrics = {
            name: staged_metrics(other, *rows, watched[name], share_of(progress, name == "test", 3))
            for name, rows in self.run.row_sets().items()
            if name in watched
        }
        regions = _regions(other, self.run, share_of(progress, 2, 3))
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


def _regions(model: Ensemble | BaselineResult, run: Run, progress: Progress) -> Regions | None:
    rows = run.data.X_test, run.data.X
    return None if run.wide else decision_regions(model, run.plane, progress, rows)


def problem_of(run: Run) -> Problem:
    return Problem(*run.row_sets()["training"], run.settings)


@dataclass(frozen=True, eq=False)
class Standing:
    """A finished model's results on the test rows. A figure that those cannot give is None."""

    name: str  # OURS, or a baseline's id
    seconds: float | None  # to fit, where that was timed
    missed: np.ndarray  # (test rows,) which it gets wrong
    auc: float | None = None
    log_loss: float | None = None
    difference: Difference | RmsDifference | None = None  # a rival's, from the run
    clear: bool = False  # whether that is more than chance, given how many rivals ran

    @classmethod
    def of(
        cls, name: str, model: Ensemble | BaselineResult, data: Dataset, seconds: float | None
    ) -> Standing:
        codes = data.test_codes
        if not len(codes):
            return cls(name, seconds, np.zeros(0, dtype=bool))
        if not data.classes:
            y, predicted = data.y_test, model.predict(data.X_test)
            return RegressionStanding(name, seconds, y - predicted, r2=r_squared(y, predicted))
        scores = model.scores(data.X_test)
        areas = [
            roc_auc_score(codes == code, ranking)
            for code, ranking in class_scores(model, scores).items()
            if 0 < np.count_nonzero(codes == code) < len(codes)
        ]
        # A class that the model never saw has no probability. Zero is clipped as in scikit-learn.
        is_own = codes[:, None] == np.arange(model.n_classes)
        own = (model.probabilities(scores) * is_own).sum(axis=1).clip(np.finfo(float).eps)
        auc = float(np.mean(areas)) if areas else None
        return cls(name, seconds, model.decide(scores) != codes, auc, float(-np.log(own).mean()))

    @property
    def wrong(self) -> int:
        return int(self.missed.sum())

    @property
    def rank(self) -> tuple[float, float]:
        return self.wrong, self.log_loss or 0

    def less(self, other: Standing) -> Difference | RmsDifference:
        return Difference.of(self.missed, other.missed)


@dataclass(frozen=True, eq=False)
class RegressionStanding(Standing):
    """Its `missed` is by how much: each test row's residual."""

    r2: float | None = None

    @property
    def rms(self) -> float:
        return float(np.mean(self.missed**2) ** 0.5)

    @property
    def mean_absolute(self) -> float:
        return float(np.abs(self.missed).mean())

    @property
    def rank(self) -> tuple[float, float]:
        return self.rms, self.mean_absolute

    def less(self, other: Standing) -> RmsDifference:
        return RmsDifference.of(self.missed, other.missed)


def r_squared(y: np.ndarray, predicted: np.ndarray) -> float | None:
    """None where the targets do not vary."""
    return float(r2_score(y, predicted)) if np.ptp(y) else None


@dataclass(frozen=True, eq=False)
class Standings:
    ranked: list[Standing]  # by test error, then log loss; with no test rows, the run is first
    not_run: dict[str, str]  # each other baseline, with the reason
    balanced: bool  # whether the models weigh every class equally

    @property
    def ours(self) -> Standing:
        return next(standing for standing in self.ranked if standing.name == OURS)

    @property
    def test_rows(self) -> int:
        return len(self.ours.missed)


@dataclass(frozen=True, eq=False)
class Rivals:
    """The baselines, fitted. Of a run's settings they depend on its class weights alone."""

    results: list[Standing]
    not_run: dict[str, str]
    models: dict[str, BaselineResult]  # kept only for maps

    @classmethod
    def of(
        cls, run: Run, names: Collection[str] | None = None, progress: Progress = no_progress
    ) -> Rivals:
        """Fit those baselines in full, to all the training rows. The rest are past the limit."""
        problem, rivals = _rivals_problem(run), cls([], {}, {})
        fitted = [name for name in problem.baselines if names is None or name in names]
        for name, baseline in problem.baselines.items():
            if name not in fitted:
                rivals.not_run[name] = text.PAST_RIVALS_LIMIT()
                continue
            stage = share_of(progress, fitted.index(name), len(fitted))
            try:
                model = baseline.fit(problem, run.data.X_test, stage)
            except DataError as refusal:
                rivals.not_run[name] = str(refusal)
                continue
            rivals.results.append(Standing.of(name, model, run.data, model.seconds))
            if run.ensemble.n_features <= 2 and not problem.regression:
                rivals.models[name] = model
        return rivals

    def against(self, run: Run, seconds: float | None) -> Standings:
        """Ranked with that run, which took that long to fit."""
        ours = Standing.of(OURS, run.ensemble, run.data, seconds)
        gaps = {r.name: r.less(ours) for r in self.results if len(r.missed)}
        clear = clear_differences(gaps)
        rest = (
            replace(r, difference=gaps.get(r.name), clear=r.name in clear) for r in self.results
        )
        ranked = sorted([ours, *rest], key=lambda standing: standing.rank)
        return Standings(ranked, self.not_run, run.settings.balanced)

    @property
    def nbytes(self) -> int:
        masks = sum(result.missed.nbytes for result in self.results)
        return masks + sum(model.nbytes for model in self.models.values())


def _rivals_problem(run: Run) -> Problem:
    settings = ModelSettings(balanced=run.settings.balanced).suited_to(len(run.data.classes))
    return Problem(run.data.X, run.data.targets, settings)


def affordable_rivals(run: Run, time_limit: float) -> dict[str, float]:
    """The estimated seconds of each rival that there is time for."""
    return affordable_baselines(_rivals_problem(run), time_limit)


def timed_fit(
    settings: ModelSettings, data: Dataset, progress: Progress = no_progress
) -> tuple[Ensemble, float]:
    """An ensemble, and the processor seconds that it took."""
    start = time.thread_time()
    return fit(settings, data, progress), time.thread_time() - start


def standings(
    run: Run, time_limit: float = math.inf, progress: Progress = no_progress
) -> Standings:
    """The run and its rivals, ranked. The run is fitted again to time it, if time is left."""
    allowed = affordable_rivals(run, time_limit)
    rivals, seconds = Rivals.of(run, allowed, share_of(progress, 0, 2)), None
    if sum(allowed.values()) + fit_seconds(run.settings, run.data) <= time_limit:
        _, seconds = timed_fit(run.settings, run.data, share_of(progress, 1, 2))
    return rivals.against(run, seconds)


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
        model = ours.beside(result, share_of(progress, 1, 2))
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

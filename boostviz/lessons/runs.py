"""A lesson's runs, and the facts about them that a lesson file can ask for."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from boostviz.analysis.ledger import exact_round, round_ledger
from boostviz.analysis.margins import margins
from boostviz.analysis.metrics import StagedMetrics
from boostviz.analysis.residuals import StagedErrors, staged_errors
from boostviz.comparison import ComparedModel
from boostviz.data.dataset import DataError
from boostviz.experiment import Results, Run, run_experiment
from boostviz.explain.rules import rule
from boostviz.figures.losses import loss_margins, own_curve
from boostviz.lessons.lesson import Lesson, check_run
from boostviz.progress import Progress, no_progress, share_of
from boostviz.settings import OPTIONS, Settings
from boostviz.text import lessons as text
from boostviz.text.formats import significant

Fact = TypeVar("Fact", bound=Callable[..., Any])

FACTS: dict[str, Callable[..., Any]] = {}


class Share(float):
    """A number that is written as a percentage."""


def fact(method: Fact) -> Fact:
    FACTS[method.__name__] = method
    return method


@dataclass(frozen=True, eq=False)
class LessonRun:
    """Rounds and rows count from 1, and a round left out means the last."""

    settings: Settings
    run: Run
    measured: ComparedModel | dict[str, StagedErrors]  # in regression, each row set's errors

    @classmethod
    def of(cls, settings: Settings, progress: Progress = no_progress) -> LessonRun:
        run = run_experiment(settings, progress=share_of(progress, 0, 2))
        if run.data.classes:
            return cls(settings, run, ComparedModel.of(run, share_of(progress, 1, 2)))
        errors = {
            name: staged_errors(run.ensemble, X, y, np.arange(0), share_of(progress, stage, 6))
            for stage, (name, (X, y)) in enumerate(run.row_sets().items(), 3)
        }
        return cls(settings, run, errors)

    @property
    def regression(self) -> bool:
        return not self.run.data.classes

    @property
    def model(self) -> ComparedModel:
        if isinstance(self.measured, dict):
            raise DataError(text.NEEDS_CLASSES())
        return self.measured

    @property
    def errors(self) -> dict[str, StagedErrors]:
        if not isinstance(self.measured, dict):
            raise DataError(text.NEEDS_NUMBERS())
        return self.measured

    @cached_property
    def mean_losses(self) -> list[float]:
        """On the scale of the chart of loss against margin, before any round and after each."""
        self.check_two_classes()
        run, (X, codes) = self.run, self.run.row_sets()["training"]
        loss, weights = own_curve(run).loss, run.history.start[run.trained_rows]
        with np.errstate(over="ignore"):
            return [
                float(np.average(loss(loss_margins(run, scores, codes)), weights=weights))
                for scores in run.ensemble.running_scores(X)
            ]

    def check_two_classes(self) -> None:
        if self.run.ensemble.n_classes != 2:
            raise DataError(text.NEEDS_TWO_CLASSES())

    @property
    def results(self) -> Results:
        return self.model.results

    @property
    def nbytes(self) -> int:
        return self.run.nbytes if self.regression else self.model.nbytes

    @fact
    def setting(self, name: str) -> str:
        if name not in OPTIONS:
            raise DataError(text.UNKNOWN_SETTING(name=name))
        value = getattr(self.settings.suited_to(len(self.run.data.classes)), name)
        return significant(value, 6) if isinstance(value, float) else str(value)

    @fact
    def rounds(self, of: str | None = None) -> int:
        if of is None:
            return self.run.rounds
        if not self.run.one_vs_rest:
            raise DataError(text.NOT_ONE_VS_REST())
        return len(self.run.ensemble.histories[self._code(of)])

    @fact
    def features(self) -> int:
        return self.run.data.X.shape[1]

    @fact
    def rows(self) -> int:
        return int(self.run.trained_rows.sum())

    @fact
    def test_rows(self, of: str | None = None) -> int:
        if self.regression and of is None:
            return self._test_errors.rows
        return self._test.rows if of is None else int(self._test_rows_of(of).sum())

    @fact
    def wrong(self, round: int | None = None) -> int:
        return int(self.results.train.wrong[self._frame(round)])

    @fact
    def test_wrong(self, round: int | None = None, of: str | None = None) -> int:
        frame = self._frame(round)
        if of is None:
            return int(self._test.wrong[frame])
        X = self.run.data.X_test[self._test_rows_of(of)]
        predicted = self.run.ensemble.predict(X, min(frame + 1, self.run.rounds))
        return int((predicted != self._code(of)).sum())

    @fact
    def error(self, round: int | None = None) -> Share:
        return Share(self.wrong(round) / self.rows())

    @fact
    def test_error(self, round: int | None = None) -> Share:
        return Share(self.test_wrong(round) / self.test_rows())

    @fact
    def test_auc(self, round: int | None = None) -> float:
        if (areas := self._test.auc) is None:
            raise DataError(text.ONE_TEST_CLASS())
        return float(areas[self._frame(round)])

    @fact
    def reaches(self, error: float) -> int | float:
        reached = np.flatnonzero(self.results.train.error <= error)
        return int(reached[0]) + 1 if len(reached) else np.inf

    @fact
    def best_round(self) -> int:
        return int((self._test_errors.rms if self.regression else self._test.wrong).argmin()) + 1

    @fact
    def typical_error(self, round: int | None = None) -> float:
        return float(self.errors["training"].rms[self._frame(round)])

    @fact
    def test_typical_error(self, round: int | None = None) -> float:
        return float(self._test_errors.rms[self._frame(round)])

    @fact
    def start(self) -> float:
        if not self.regression:
            raise DataError(text.NEEDS_NUMBERS())
        return float(self.run.ensemble.start)

    @fact
    def mean_loss(self, round: int | None = None) -> float:
        return self.mean_losses[min(self._frame(round) + 1, self.run.rounds)]

    @fact
    def heaviest_margin(self, round: int | None = None) -> float:
        self.check_two_classes()
        run, t = self.run, min(self._frame(round) + 1, self.run.rounds)
        row = [run.history.weights(t).argmax()]
        return loss_margins(
            run, run.ensemble.scores(run.data.X[row], t), run.data.codes[row]
        ).item()

    @fact
    def threshold(self, round: int) -> float:
        return float(self.run.history.thresholds[self._learner(round)])

    @fact
    def rule(self, round: int) -> str:
        return rule(self.run, self.run.trees[self._learner(round)])

    @fact
    def missed(self, round: int) -> int:
        self._check_adaboost()
        return int(self.results.weights.missed_count[self._learner(round)])

    @fact
    def alpha(self, round: int) -> float:
        return float(self.run.history.alphas[self._learner(round)])

    @fact
    def epsilon(self, round: int) -> Fraction | float:
        self._check_adaboost()
        error = float(self.run.history.errors[self._learner(round)])
        exact = exact_round(self.run.history, round, self.settings.rate)
        return exact.error if exact else error

    @fact
    def missed_weight(self, round: int) -> Fraction | float:
        self._check_adaboost()
        ledger = round_ledger(self.run.history, self._learner(round) + 1)
        exact = exact_round(self.run.history, round, self.settings.rate)
        return exact.error_after if exact else ledger.error_after

    @fact
    def lowest_margin(self, round: int | None = None) -> float:
        return float(self._margins(round).min())

    @fact
    def flipped(self) -> int:
        return int(self._flipped.sum())

    @fact
    def flipped_found(self, round: int | None = None) -> int:
        return int(self._flipped[self._margins(round).argsort()[: self.flipped()]].sum())

    @property
    def _test(self) -> StagedMetrics:
        if self.results.test is None:
            raise DataError(text.NO_TEST_ROWS())
        return self.results.test

    @property
    def _test_errors(self) -> StagedErrors:
        if "test" not in self.errors:
            raise DataError(text.NO_TEST_ROWS())
        return self.errors["test"]

    def _check_adaboost(self) -> None:
        if self.run.settings.gradient:
            raise DataError(text.NEEDS_ADABOOST())

    @property
    def _flipped(self) -> np.ndarray:
        if self.run.data.flipped is None:
            raise DataError(text.NO_FLIPPED())
        return self.run.data.flipped[self.run.trained_rows]

    def _test_rows_of(self, name: str) -> np.ndarray:
        rows = self.run.data.test_codes == self._code(name)
        if not rows.any():
            raise DataError(text.NO_TEST_ROWS_OF(name=name))
        return rows

    def _margins(self, round: int | None) -> np.ndarray:
        run = self.model.run
        return margins(run.ensemble, *run.row_sets()["training"], self._frame(round) + 1)

    def _code(self, name: str) -> int:
        names = self.model.run.data.class_names
        if name not in names:
            raise DataError(text.UNKNOWN_CLASS(names=", ".join(names), name=name))
        return names.index(name)

    def _frame(self, round: int | None) -> int:
        """A run that ended early stays as it was for the rounds that it did not need."""
        if round is None:
            return self.run.frames - 1
        return min(_position(round, self.settings.rounds), self.run.frames - 1)

    def _learner(self, round: int) -> int:
        return _position(round, len(self.run.history))


def _position(round: int, rounds: int) -> int:
    if not isinstance(round, int) or not 1 <= round <= rounds:
        raise DataError(text.UNKNOWN_ROUND(rounds, t=round))
    return round - 1


class RunCache:
    """A lesson's runs by name, each fitted when it is first asked for."""

    def __init__(
        self,
        lesson: Lesson,
        progress: Progress = no_progress,
        fit: Callable[[Settings, Progress], LessonRun] = LessonRun.of,
    ) -> None:
        self.lesson, self._progress, self._fit = lesson, progress, fit
        self._fitted: dict[str, LessonRun] = {}

    def __call__(self, name: str) -> LessonRun:
        runs = self.lesson.runs
        check_run(name, runs)
        if name not in self._fitted:
            stage = share_of(self._progress, len(self._fitted), len(runs))
            self._fitted[name] = self._fit(runs[name], stage)
        return self._fitted[name]

    def still_working(self, done: int, total: int) -> None:
        """The Progress of work between fits. It moves no bar, but lets a job give way."""
        self._progress(len(self._fitted), len(self.lesson.runs))

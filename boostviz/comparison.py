"""Models measured on the same rows and drawn on the same plane."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from boostviz.analysis.contest import Contender
from boostviz.analysis.metrics import StagedMetrics
from boostviz.analysis.regions import Regions, decision_regions
from boostviz.analysis.rival_regions import rival_regions
from boostviz.experiment import Results, Run, measure
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text.formats import duration, number, percent


@dataclass(frozen=True, eq=False)
class ComparedModel:
    run: Run  # for a rival, the AdaBoost run whose rows and plane it shares
    results: Results
    regions: Regions
    rounds: int
    kept: int  # the rounds that its predictions use; fewer only with early stopping
    seconds: float | None = None  # to fit, where that was timed

    @classmethod
    def of(
        cls, run: Run, progress: Progress = no_progress, seconds: float | None = None
    ) -> ComparedModel:
        results = measure(run, share_of(progress, 0, 2))
        regions = decision_regions(run.ensemble, run.plane, share_of(progress, 1, 2))
        return cls(run, results, regions, run.rounds, run.best_round, seconds)

    def rival(self, contender: Contender, every_round: bool, progress: Progress) -> ComparedModel:
        """Another model, measured on this one's rows and drawn on its plane."""
        watched = {"Training": self.watched, "Test": self.results.drawn_test}
        records = {
            name: contender.record(X, codes, watched[name], share_of(progress, name == "Test", 3))
            for name, (X, codes) in self.run.row_sets().items()
            if name in watched
        }
        regions = rival_regions(contender, self.run.plane, every_round, share_of(progress, 2, 3))
        results, rounds = replace(self.results, records=records), contender.n_rounds_
        return ComparedModel(self.run, results, regions, rounds, rounds, contender.seconds)

    @property
    def watched(self) -> np.ndarray:
        """Where the drawn rows are among those trained on."""
        return np.searchsorted(np.flatnonzero(self.run.trained_rows), self.results.drawn)

    @property
    def judged(self) -> StagedMetrics:
        """The results on the test rows or, without any, on the training rows."""
        return self.results.test or self.results.train

    @property
    def judged_on(self) -> str:
        return "test" if self.results.test else "training"

    @property
    def last(self) -> int:
        """The frame of the finished model."""
        return max(self.kept - 1, 0)

    @property
    def timing(self) -> str:
        """The fit time as the end of a note, in one piece where the note wraps."""
        if self.seconds is None:
            return ""
        return " · " + f"fit in {duration(self.seconds)}".replace(" ", "\N{NO-BREAK SPACE}")

    @property
    def nbytes(self) -> int:
        # A drawn row has a weight and three flags in each frame.
        drawn = 7 * self.results.weights.weights.size
        return self.run.nbytes + self.regions.cells.nbytes + drawn

    def standings(self) -> list[str]:
        """Error and AUC in words, for each frame."""
        sets = {"training": self.results.train, self.judged_on: self.judged}
        errors = [[f"{percent(e)} {name}" for e in r.error.tolist()] for name, r in sets.items()]
        told = [f"Error {', '.join(parts)}" for parts in zip(*errors, strict=True)]
        if (areas := self.judged.auc) is None:
            return told
        return [f"{text} · AUC {number(a)}" for text, a in zip(told, areas.tolist(), strict=True)]

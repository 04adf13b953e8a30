"""One model in a comparison, and its map."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from boostviz.analysis.contest import Contender
from boostviz.analysis.metrics import StagedMetrics
from boostviz.analysis.regions import Regions, decision_regions
from boostviz.analysis.rival_regions import rival_regions
from boostviz.experiment import Results, Run, measure
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart, Steps, Track
from boostviz.figures.explore import boundary_chart
from boostviz.figures.words import count
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text.formats import number, percent

# The first two class colours are left to the maps.
COLOURS = (theme.INK, theme.ACCENT, *theme.CLASS_COLOURS[2:])


@dataclass(frozen=True, eq=False)
class Entrant:
    run: Run  # for a rival, the AdaBoost run whose rows and plane it shares
    results: Results
    regions: Regions
    rounds: int
    kept: int  # the rounds that its predictions use; fewer only with early stopping
    seconds: float | None = None  # to fit, where that was timed

    @classmethod
    def of(
        cls, run: Run, progress: Progress = no_progress, seconds: float | None = None
    ) -> Entrant:
        results = measure(run, share_of(progress, 0, 2))
        regions = decision_regions(run.ensemble, run.plane, share_of(progress, 1, 2))
        return cls(run, results, regions, run.rounds, run.best_round, seconds)

    def rival(self, contender: Contender, every_round: bool, progress: Progress) -> Entrant:
        """Another model, measured on this one's rows and drawn on its plane."""
        watched = {"Training": self.watched, "Test": self.results.drawn_test}
        records = {
            name: contender.record(X, codes, watched[name], share_of(progress, name == "Test", 3))
            for name, (X, codes) in self.run.row_sets().items()
            if name in watched
        }
        regions = rival_regions(contender, self.run.plane, every_round, share_of(progress, 2, 3))
        results, rounds = replace(self.results, records=records), contender.n_rounds_
        return Entrant(self.run, results, regions, rounds, rounds, contender.seconds)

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


def colour(place: int) -> str:
    return COLOURS[place % len(COLOURS)]


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{max(seconds * 1000, 1):.0f} ms"


def entrant_map(entrant: Entrant, name: str, place: int, span: int, frames: np.ndarray) -> Chart:
    """Its boundary and standing at each of `frames`."""
    remarks = [entrant.timing]
    if entrant.rounds <= frames.max() or not entrant.rounds:
        remarks.append(f" · ends after {count(entrant.rounds, 'round')}")
    if entrant.kept < entrant.rounds:
        remarks.append(f" · early stopping keeps round {entrant.kept}")
    notes = [standing + "".join(remarks) for standing in entrant.standings()]
    chart = boundary_chart(entrant.run, entrant.results, entrant.regions)
    # A switch acts on every map, so one of them is enough.
    switches = {k: label for k, label in chart.switches.items() if k == "test" and not place}
    return replace(
        chart,
        key=f"map-{place + 1}",
        title=name,
        data=retimed(chart.data, frames),
        note=retimed(Steps(notes), frames),
        span=span,
        switches=switches,
    )


def map_remarks(entrants: list[Entrant]) -> str:
    """What a reader should know of all these maps."""
    first = entrants[0]
    rounding = max(entrant.regions.rounding for entrant in entrants)
    remarks = [
        f"AUC is on the {first.judged_on} rows." if first.judged.roc else "",
        maps.slice_note(first.run.plane),
        "Rings follow the full model." if first.run.plane.hidden else "",
        maps.sample_note(len(first.results.drawn), first.results.train.rows),
        f"Edges are rounded by up to {rounding:.2%} of an axis." if rounding else "",
    ]
    return " ".join(filter(None, remarks))


def retimed(value: Any, frames: np.ndarray) -> Any:
    """Part of a chart, on a timeline that shows its `frames`, or its last once they run out."""
    if isinstance(value, Track):
        own = np.minimum(frames, len(value.starts) - 1)
        starts, stops = value.starts[own], value.stops[own]
        first = starts.min()
        shown = value.values[first : stops.max()]
        return replace(value, values=shown, starts=starts - first, stops=stops - first)
    if isinstance(value, Steps):
        index = np.arange(len(value.values)) if value.index is None else value.index
        return Steps(value.values, index[np.minimum(frames, len(index) - 1)])
    if isinstance(value, dict):
        return {key: retimed(item, frames) for key, item in value.items()}
    return [retimed(item, frames) for item in value] if isinstance(value, list) else value

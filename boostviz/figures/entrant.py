"""One model in a comparison, and its map."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from boostviz.analysis.regions import Regions, decision_regions
from boostviz.analysis.staged import Progress, Record, no_progress, share_of
from boostviz.experiment import Results, Run, measure
from boostviz.figures import maps, theme
from boostviz.figures.boundary import boundary_chart
from boostviz.figures.chart import Chart, Steps, Track
from boostviz.figures.words import count, number, percent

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
        regions = decision_regions(run.model, run.plane, share_of(progress, 1, 2))
        return cls(run, results, regions, run.rounds, run.model.best_round_, seconds)

    @property
    def judged(self) -> Record:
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
    def nbytes(self) -> int:
        # A drawn row has a weight and three flags in each frame.
        drawn = 7 * self.results.attention.weights.size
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
    """Its boundary on a timeline that shows its own `frames`, or its last once they run out."""
    remarks = ["" if entrant.seconds is None else f" · fit in {duration(entrant.seconds)}"]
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
        data=_retimed(chart.data, frames),
        note=Steps(notes, np.minimum(frames, len(notes) - 1)),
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


def _retimed(value: Any, frames: np.ndarray) -> Any:
    if isinstance(value, Track):
        own = np.minimum(frames, len(value.starts) - 1)
        starts, stops = value.starts[own], value.stops[own]
        first = starts.min()
        shown = value.values[first : stops.max()]
        return replace(value, values=shown, starts=starts - first, stops=stops - first)
    if isinstance(value, dict):
        return {key: _retimed(item, frames) for key, item in value.items()}
    return [_retimed(item, frames) for item in value] if isinstance(value, list) else value

"""Boosting beside bagging: weights that follow the mistakes, against draws that follow chance."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np

from boostviz.analysis.resampling import Resampling, resample, round_cost
from boostviz.analysis.weights import WeightHistory
from boostviz.core import Tree
from boostviz.data.dataset import DataError
from boostviz.experiment import Run
from boostviz.figures.chart import Chart, Scene, Steps
from boostviz.figures.entrant import ComparedModel, entrant_map, map_remarks, retimed
from boostviz.figures.explore import stump_chart
from boostviz.figures.maps import weight_caption
from boostviz.figures.rivals import task_of
from boostviz.figures.side_by_side import curve_charts
from boostviz.figures.words import learner_kind
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text import compare
from boostviz.text.formats import percent, sentences

UNDRAWN = 0.05  # the weight that shows a row left out as a speck


@dataclass(frozen=True, eq=False)
class Bagged:
    """Everything drawn of bagging. It does not depend on the learning rate."""

    entrant: ComparedModel
    learners: Chart
    left_out: np.ndarray

    @classmethod
    def beside(cls, ours: ComparedModel, budget: float, progress: Progress = no_progress) -> Bagged:
        run, task = ours.run, task_of(ours.run)
        if task.rounds * round_cost(task) > budget:
            raise DataError(compare.BAGGING_PAST_BUDGET(task.rounds))
        bag = resample(task, run.data.X_test, ours.watched, share_of(progress, 0, 2))
        entrant = ours.rival(bag.contender, True, share_of(progress, 1, 2))
        return cls(entrant, _learner_chart(entrant, bag), bag.left_out)

    @property
    def nbytes(self) -> int:
        return self.entrant.nbytes


@dataclass(frozen=True, eq=False)
class _BaggedRun(Run):
    """A run's rows and plane with bagging's trees, so that one chart draws both."""

    bagged: list[Tree] = field(default_factory=list)

    @property
    def trees(self) -> list[Tree]:
        return self.bagged

    @property
    def frames(self) -> int:
        return len(self.bagged)

    @property
    def one_vs_rest(self) -> bool:
        return False


def resampling_scene(ours: ComparedModel, bagged: Bagged) -> Scene:
    entrants = {"Boosting": ours, "Bagging": bagged.entrant}
    rounds = max(entrant.rounds for entrant in entrants.values())
    frames = np.arange(rounds)
    weighing = stump_chart(ours.run, ours.results)
    whose = f" for {ours.run.data.class_names[ours.run.focus]}" if ours.run.one_vs_rest else ""
    learners: list[tuple[Chart, str, str | Steps]] = [
        (weighing, f"Boosting reweights{whose}", retimed(weight_caption(ours.run), frames)),
        (bagged.learners, "Bagging resamples", "Area is times drawn; specks were left out."),
    ]
    charts = []
    for place, (name, entrant) in enumerate(entrants.items()):
        chart, title, note = learners[place]
        data, layout = retimed([chart.data, chart.layout], frames)
        charts += [
            Chart(f"{name.lower()}-learner", title, data, layout, note, span=3),
            entrant_map(entrant, f"{name} so far", place, 3, frames),
        ]
    charts += curve_charts(entrants, rounds)
    remarks = map_remarks([ours, bagged.entrant])
    return Scene(charts, rounds, Steps(_sentences(ours, bagged, rounds)), remarks)


def _learner_chart(entrant: ComparedModel, bag: Resampling) -> Chart:
    run = entrant.run
    attention = WeightHistory(np.maximum(bag.draws, UNDRAWN), bag.missed, bag.missed.sum(axis=1))
    shown = _BaggedRun(run.data, run.model, run.shown, run.through, bagged=bag.trees)
    return stump_chart(shown, replace(entrant.results, attention=attention))


def _sentences(ours: ComparedModel, bagged: Bagged, rounds: int) -> list[str]:
    rows, missed = ours.results.train.rows, ours.results.weights.missed_count
    kind = learner_kind(ours.run)
    capped = ours.run.settings.algorithm == "huber"
    reweighting = (
        compare.BOOSTING_CAPS_THEM() if capped else compare.BOOSTING_FAVOURS_THEM(kind=kind)
    )
    told = []
    for t in range(rounds):
        boosting, bagging = "Boosting has ended.", "Bagging has ended."
        if t < len(ours.run.history):
            misses = compare.BOOSTING_MISSES(kind=kind, wrong=missed[t], rows=rows)
            last = t + 1 == len(ours.run.history)
            boosting = sentences(misses, compare.BOOSTING_LAST() if last else reweighting)
        if t < len(bagged.left_out):
            bagging = (
                f"Bagging draws {rows:,} rows with replacement, leaves out "
                f"{bagged.left_out[t]:,} ({percent(bagged.left_out[t] / rows)}), and takes no "
                "notice of earlier mistakes."
            )
        told.append(f"Round {t + 1}: {boosting} {bagging}")
    return told

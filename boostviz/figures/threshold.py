"""One threshold on a ROC curve, a precision-recall curve and a confusion matrix."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from boostviz.analysis.ranking import (
    Ranking,
    confusion_matrices,
    every_threshold,
    outcomes_at,
    rank,
)
from boostviz.experiment import Run
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Scene, Steps
from boostviz.figures.confusion import confusion_chart
from boostviz.figures.curves import chosen_round, growing_line
from boostviz.figures.tradeoff import precision_recall_with_dot, roc_with_dot
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text.formats import number, percent


@dataclass(frozen=True, eq=False)
class Rankings:
    """How class `code` is ranked in each set of rows that holds it and another class."""

    run: Run
    code: int
    sets: dict[str, Ranking]

    @classmethod
    def of(cls, run: Run, code: int, progress: Progress = no_progress) -> Rankings:
        rows = run.row_sets()
        found = {
            name: rank(run.model, X, codes, code, share_of(progress, stage, len(rows)))
            for stage, (name, (X, codes)) in enumerate(rows.items())
        }
        return cls(run, code, {name: ranking for name, ranking in found.items() if ranking})

    @property
    def nbytes(self) -> int:
        return self.run.nbytes + sum(ranking.nbytes for ranking in self.sets.values())

    @property
    def names(self) -> tuple[str, str]:
        """The negative class, then the positive one."""
        names = self.run.data.class_names
        return names[0] if len(names) == 2 else "the rest", names[self.code]


def threshold_scene(
    rankings: Rankings, rows: str, threshold: float, progress: Progress = no_progress
) -> Scene:
    run, code, ranking = rankings.run, rankings.code, rankings.sets[rows]
    X, codes = run.row_sets()[rows]
    many = run.ensemble.n_classes > 2
    at = outcomes_at(run.model, X, codes, code, threshold, share_of(progress, 0, 1 + many))
    rates = [
        f"Accuracy {percent(accuracy)} · precision {'none' if math.isnan(p) else percent(p)} · "
        f"recall {percent(r)} · F1 {number(f1)}"
        for accuracy, p, r, f1 in np.c_[at.accuracy, at.precision, at.recall, at.f1].tolist()
    ]
    title = "Confusion matrix at the dot"
    charts = [
        roc_with_dot(ranking, at, rows, code),
        precision_recall_with_dot(ranking, at, rows, code),
        confusion_chart("confusion", title, at.counts, rankings.names, Steps(rates), span=4),
    ]
    if many:
        every_class = _every_class(run, rows, share_of(progress, 1, 2))
        charts += [replace(auc_chart(rankings), span=6, height="tall"), every_class]
    else:
        charts.append(auc_chart(rankings))
    told = Steps(_sentences(rankings, rows, threshold, at.counts))
    return Scene(charts, run.rounds, told, opens_on=run.best_round)


def threshold_near(
    rankings: Rankings, rows: str, round: int, chart: str, x: float, y: float
) -> float | None:
    """The threshold whose dot is nearest a click on a curve; None if all rows score alike."""
    run = rankings.run
    thresholds, at = every_threshold(run.model, *run.row_sets()[rows], rankings.code, round)
    across, up = (at.false_rate, at.recall) if chart == "roc" else (at.recall, at.precision)
    distances = np.nan_to_num(np.hypot(across - x, up - y), nan=np.inf)
    return float(thresholds[distances.argmin()]) if len(thresholds) else None


def auc_chart(rankings: Rankings) -> Chart:
    run = rankings.run
    areas = {name: ranking.curves.auc for name, ranking in rankings.sets.items()}
    traces = chosen_round(run, 2)
    for name, auc in areas.items():
        traces += growing_line(auc[: run.rounds], run.frames, theme.ROW_SETS[name], name)
    notes = [
        " · ".join(f"{name} {number(auc[t])}" for name, auc in areas.items())
        for t in range(run.frames)
    ]
    axis = theme.snug_axis("AUC", *areas.values())
    layout = theme.layout(theme.round_axis(run.rounds), axis)
    previews = ("auc", "roc", "precision-recall")
    return Chart(
        "auc", "AUC by round", traces, layout, Steps(notes), 12, "short", previews=previews
    )


def _every_class(run: Run, rows: str, progress: Progress) -> Chart:
    names = run.data.class_names
    counts = confusion_matrices(run.model, *run.row_sets()[rows], len(names), progress)
    notes = []
    for frame in counts:
        mistakes = frame * ~np.eye(len(names), dtype=bool)
        true, called = divmod(int(mistakes.argmax()), len(names))
        commonest = f" Most often {names[true]} is taken for {names[called]} ({mistakes.max():,})."
        notes.append(
            f"The highest score wins, whatever the threshold: {mistakes.sum():,} of "
            f"{frame.sum():,} {rows.lower()} rows wrong.{commonest if mistakes.any() else ''}"
        )
    return confusion_chart("classes", "Every class", counts, names, Steps(notes), span=6)


def _sentences(rankings: Rankings, rows: str, threshold: float, counts: np.ndarray) -> list[str]:
    run, ranking, positive = rankings.run, rankings.sets[rows], rankings.names[1]
    scale = "score" if run.ensemble.n_classes == 2 else "probability"
    cut = f"{threshold + 0.0:.4g}".replace("-", "−")
    return [
        f"{f'Round {t}' if run.rounds else 'No round was added'}: predicting {positive} when the "
        f"{scale} is above {cut} finds {found:,} of the {ranking.positives:,} {rows.lower()} rows "
        f"of that class, and wrongly flags {alarms:,} of the other {ranking.negatives:,}."
        for t, (alarms, found) in enumerate(counts[:, :, 1].tolist(), 1)
    ]

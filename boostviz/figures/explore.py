"""The Explore scene: five charts and a sentence on one timeline."""

from __future__ import annotations

from boostviz.analysis.regions import decision_regions
from boostviz.analysis.staged import Progress, no_progress, share_of
from boostviz.experiment import Run, measure
from boostviz.figures.alphas import alpha_chart
from boostviz.figures.boundary import boundary_chart
from boostviz.figures.chart import Scene, Steps
from boostviz.figures.errors import error_chart
from boostviz.figures.narration import sentences, summary
from boostviz.figures.roc import roc_chart
from boostviz.figures.stump import stump_chart


def explore_scene(run: Run, progress: Progress = no_progress) -> Scene:
    results = measure(run, share_of(progress, 0, 2))
    regions = decision_regions(run.model, run.plane, share_of(progress, 1, 2))
    charts = [
        stump_chart(run, results),
        boundary_chart(run, results, regions),
        roc_chart(run, results),
        alpha_chart(run),
        error_chart(run, results),
    ]
    return Scene(charts, run.rounds, Steps(sentences(run, results)), summary(run, results))

"""The plane that a visitor draws on, over the regions of the finished ensemble."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from boostviz.analysis.plane import Axis, Plane
from boostviz.analysis.regions import decision_regions
from boostviz.analysis.staged import Progress, no_progress
from boostviz.data.drawing import Drawing
from boostviz.experiment import Run
from boostviz.figures import maps, theme
from boostviz.figures.boundary import region_trace
from boostviz.figures.chart import Chart, Scene
from boostviz.figures.words import count


def drawing_scene(drawing: Drawing, run: Run | None, progress: Progress = no_progress) -> Scene:
    """Its axes belong to the drawing, so they stand still while points come and go."""
    across, up = (Axis(f, drawing.names[f], *drawing.corners[:, f]) for f in (0, 1))
    plane = Plane(across, up, np.zeros(2))
    size = min(maps.point_size(max(len(drawing.X), 1)), 11)
    x, y = drawing.X.T
    traces = []
    for label in drawing.present:
        marker = theme.class_marker(drawing.codes[label], size=size, line={"width": 0})
        members = drawing.y == label
        traces.append(theme.points(x[members], y[members], marker))
    note = "" if drawing.data else "Brush points of two classes to start a run."
    if run:
        rounds = run.model.best_round_
        wrong = run.model.predict(run.data.X) != run.data.codes
        note = f"After {count(rounds, 'round')} the ensemble gets {wrong.sum():,} wrong."
        traces.append(theme.points(x[wrong], y[wrong], maps.ring_marker(size)))
        if run.data.feature_names == drawing.names:  # not after a choice of features, or PCA
            regions = decision_regions(run.model, plane, progress)
            last = replace(regions, cells=regions.cells[max(rounds - 1, 0)][None])
            traces.insert(0, region_trace(last, len(run.model.classes_)))
    title = f"Your drawing: {count(len(drawing.X), 'point')}"
    return Scene([Chart("drawing", title, traces, maps.map_layout(plane), note, span=12)])

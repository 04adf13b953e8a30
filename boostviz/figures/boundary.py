"""The ensemble's decision boundary so far."""

from __future__ import annotations

from typing import Any

import numpy as np

from boostviz.analysis.plane import Plane
from boostviz.analysis.regions import Regions
from boostviz.experiment import Results, Run
from boostviz.figures import maps, theme
from boostviz.figures.captions import region_caption
from boostviz.figures.chart import Chart, Spec, Switch, Track

PALEST, DEEPEST, HARD = 0.1, 0.48, 0.3  # opacities


def region_trace(regions: Regions, classes: int) -> Spec:
    shaded = np.linspace(PALEST, DEEPEST, regions.shades)
    hard = np.full(regions.shades, HARD)
    return {
        "type": "heatmap",
        "x": regions.x_edges,
        "y": regions.y_edges,
        "z": Track.of(regions.cells),
        "zmin": 0,
        "zmax": classes * regions.shades - 1,
        "colorscale": Switch("hard", _palette(classes, shaded), _palette(classes, hard)),
        "showscale": False,
        "hoverinfo": "skip",
    }


def boundary_chart(run: Run, results: Results, regions: Regions) -> Chart:
    data, plane, drawn = run.data, run.plane, results.drawn
    size = maps.point_size(len(drawn))
    traces = [
        region_trace(regions, len(run.model.classes_)),
        *maps.class_points(plane, data.X, data.codes, drawn, data.class_names, size),
        _rings(plane, data.X, drawn, results.train.watched_wrong, size),
        maps.legend_entry("wrong", symbol="circle-open"),
    ]
    switches = {"hard": "Hard regions"}
    if results.test:
        switches["test"] = "Test points"
        rows = results.drawn_test
        names = tuple(f"{name} (test)" for name in data.class_names)
        tests = [
            *maps.class_points(plane, data.X_test, data.test_codes, rows, names, size, hollow=True),
            _rings(plane, data.X_test, rows, results.test.watched_wrong, size),
        ]
        shown = {"visible": Switch("test", False, True)}
        traces += [trace | shown | {"showlegend": False} for trace in tests]
        traces.append(
            maps.legend_entry("test (hollow)", symbol="square-open", color=theme.MUTED) | shown
        )

    notes = [
        f"{maps.slice_note(plane)} Rings follow the full model." if plane.hidden else "",
        maps.sample_note(len(drawn), results.train.rows),
        f"Edges are rounded by up to {regions.rounding:.2%} of an axis."
        if regions.rounding
        else "",
    ]
    note = " ".join(filter(None, notes)) or region_caption()
    layout = maps.map_layout(plane)
    return Chart("boundary", "Ensemble so far", traces, layout, note, span=5, switches=switches)


def _rings(plane: Plane, X: np.ndarray, rows: np.ndarray, wrong: np.ndarray, size: float) -> Spec:
    ring = maps.ring_marker(size)
    marker = ring | {
        "size": Track.of(wrong, scale=ring["size"]),
        "opacity": 1 if size > 4 else 0.45,  # in a crowd, solid rings would hide the classes
        "line": {"width": 1.2 if size > 5 else 0.6},
    }
    return theme.points(plane.x.place(X, rows), plane.y.place(X, rows), marker)


def _palette(classes: int, opacities: np.ndarray) -> list[list[Any]]:
    colours = [theme.tint(theme.class_colour(k), o) for k in range(classes) for o in opacities]
    return theme.colour_scale(colours)

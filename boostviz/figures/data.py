"""Pictures of the rows themselves: the Data page's overview, and the drawing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from boostviz.analysis.plane import Axis, Plane
from boostviz.analysis.regions import decision_regions
from boostviz.analysis.weights import rows_to_draw
from boostviz.data.dataset import Dataset
from boostviz.data.drawing import Drawing
from boostviz.experiment import Run
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart, Scene
from boostviz.figures.points import RING_WIDTH, Points, point_size
from boostviz.figures.regression import SHADES
from boostviz.figures.theme import Spec
from boostviz.progress import Progress, no_progress
from boostviz.text import charts as text
from boostviz.text.formats import (
    CELLS,
    COLUMNS,
    POINTS,
    ROUNDS,
    ROWS,
    amount,
    clipped,
    percent,
    sentences,
    significant,
)

MOST_BARS = 12
MOST_BINS = 24
LONGEST_NAME = 16


def overview_scene(data: Dataset, plane: Plane, source: Dataset) -> Scene:
    """`source` is the data before features were chosen or reduced."""
    missing = missing_cells(source)
    charts = [
        _scatter(data, plane, span=6 if missing else 8),
        (_balance if data.classes else _histogram)(data, span=3 if missing else 4),
    ]
    return Scene(charts + ([_missing(missing, source)] if missing else []))


def missing_cells(data: Dataset) -> dict[str, int]:
    """Training and test rows' missing cells in each column that has any, the most first."""
    counts = np.isnan(data.X).sum(axis=0) + np.isnan(data.X_test).sum(axis=0)
    columns = {name: column for name, (column, _) in (data.categories or {}).items()}
    names = [columns.get(name, name) for name in data.feature_names]
    return {names[f]: int(counts[f]) for f in np.argsort(-counts, kind="stable") if counts[f]}


def _scatter(data: Dataset, plane: Plane, span: int) -> Chart:
    drawn = rows_to_draw(data.codes)
    points = Points(data, drawn)
    features, layout = data.X.shape[1], maps.map_layout(plane)
    note = text.TWO_OF_FEATURES(n=features) if features > 2 else ""
    if data.classes:
        traces = [maps.map_points(plane, points), *points.legend(rings=False)]
    elif features == 1:
        up = _target_axis(data)
        traces = [
            points.trace(plane.x.place(data.X, drawn), up.position(data.y[drawn]), features=[0])
        ]
        layout = maps.map_layout(replace(plane, y=up))
    else:
        traces, note = _shaded_points(plane, points), sentences(text.COLOUR_IS_TARGET(), note)
    note = sentences(note, maps.sample_note(len(drawn), len(data.X)))
    return Chart("rows", text.TRAINING_ROWS(), traces, layout, note, span)


def _target_axis(data: Dataset) -> Axis:
    name = data.reading.label if data.reading else text.TARGET_AXIS()
    alone = Dataset(data.y[:, None], data.y, data.y_test[:, None], data.y_test, (name,), ())
    axis = Axis.of(alone, 0)
    return (
        Axis(0, name, *(axis.pair + np.ptp(axis.pair) * np.array([-0.1, 0.1])))
        if axis.pair
        else axis
    )


def _shaded_points(plane: Plane, points: Points) -> list[Spec]:
    y = points.data.y[points.rows]
    levels = np.linspace(np.quantile(y, 0.02), np.quantile(y, 0.98), SHADES - 1)
    colours = [theme.low_to_high(shade / (SHADES - 1)) for shade in range(SHADES)]
    trace = maps.map_points(plane, points)
    trace["marker"] |= {
        "color": [colours[shade] for shade in levels.searchsorted(y).tolist()],
        "line": {"color": theme.MUTED, "width": 0.6},
    }
    return [trace, *(theme.legend_entry(amount(levels[i]), color=colours[i]) for i in (0, -1))]


def _histogram(data: Dataset, span: int) -> Chart:
    """Bins are equally wide as drawn, so those among squeezed far values cover more."""
    axis = _target_axis(data)
    train, test = axis.position(data.y), axis.position(data.y_test)
    every = np.concatenate([train, test])
    low, high = (every.min(), every.max()) if np.ptp(every) else (axis.low, axis.high)
    bins = int(np.clip(len(every) ** 0.5, 4, MOST_BINS))
    edges, width = np.linspace(low, high, bins + 1, retstep=True)
    ends = [amount(axis.value_at(edge)) for edge in edges.tolist()]
    counts = [
        np.bincount(edges[1:-1].searchsorted(v, "right"), minlength=bins) for v in (train, test)
    ]
    middles, traces = (edges[:-1] + width / 2).tolist(), []
    for own, opacity in list(zip(counts, (1, 0.35), strict=True))[: 1 + bool(len(test))]:
        told = [text.BIN(low=ends[at], high=ends[at + 1], rows=ROWS(n)) for at, n in enumerate(own)]
        bars = theme.bars(
            middles, own.tolist(), theme.tint(theme.class_colour(0), opacity), width=0.92 * width
        )
        traces.append(bars | {"hovertext": told, "hoverinfo": "text"})
    note = sentences(
        text.TARGET_NOTE(mean=amount(data.y.mean()), median=amount(np.median(data.y))),
        text.FAINT_BARS() if len(test) else "",
    )
    across = maps.feature_axis(replace(axis, low=low - width / 2, high=high + width / 2))
    up = theme.axis(text.ROWS_AXIS(), 0, 1.08 * np.add(*counts).max(), fixedrange=True)
    layout = theme.layout(across, up, barmode="stack")
    return Chart("target", text.TARGET_TITLE(), traces, layout, note, span, painted=False)


def _balance(data: Dataset, span: int) -> Chart:
    train, test = (
        np.bincount(c, minlength=len(data.classes)) for c in (data.codes, data.test_codes)
    )
    colours = [theme.class_colour(code) for code in range(len(train))]
    traces = [_bars(train, colours, text.ROW_SETS["training"]())]
    note = text.LARGEST_CLASS(share=percent(train.max() / train.sum()))
    if test.any():
        traces.append(
            _bars(test, [theme.tint(colour, 0.35) for colour in colours], text.ROW_SETS["test"]())
        )
        note = sentences(note, text.FAINT_BARS())
    layout = _bar_layout(text.ROWS_AXIS(), data.class_names, train + test)
    return Chart("balance", text.BALANCE_TITLE(), traces, layout, note, span, painted=False)


def _missing(missing: dict[str, int], data: Dataset) -> Chart:
    names = list(missing)[:MOST_BARS]
    counts = np.array([missing[name] for name in names])
    share = percent(counts[0] / (len(data.X) + len(data.X_test)))
    cells, columns = CELLS(sum(missing.values())), COLUMNS(len(missing))
    note = sentences(
        text.MISSING_NOTE(cells=cells, columns=columns, share=share),
        text.WORST_SHOWN(n=MOST_BARS) if len(missing) > MOST_BARS else "",
    )
    traces = [_bars(counts, [theme.MUTED] * len(names), text.MISSING_TITLE())]
    layout = _bar_layout(text.CELLS_AXIS(), names, counts)
    return Chart("missing", text.MISSING_TITLE(), traces, layout, note, span=3, painted=False)


def _bars(counts: np.ndarray, colours: list[str], kind: str) -> Spec:
    return {
        "type": "bar",
        "orientation": "h",
        "x": counts.tolist(),
        "y": list(range(len(counts))),
        "width": 0.7,
        "marker": {"color": colours},
        "hovertemplate": f"%{{x:,}} {kind}<extra></extra>",
    }


def _bar_layout(unit: str, names: Sequence[str], totals: np.ndarray) -> Spec:
    """Named bars from the top down, each with its total at its end."""
    shown = range(0, len(names), len(names) // (2 * MOST_BARS) + 1)
    short = [clipped(name, LONGEST_NAME) for name in names]
    ticks = {"tickvals": list(shown), "ticktext": [theme.literal(short[at]) for at in shown]}
    spare = max(4 - len(names), 0) / 2  # so that a few bars do not grow fat
    up = theme.axis("", len(names) - 0.5 + spare, -0.5 - spare, showgrid=False, **ticks)
    across = theme.axis(unit, 0, 1.3 * totals.max(), fixedrange=True, nticks=4, tickformat=",")
    beside = {"showarrow": False, "xanchor": "left"}
    labels = [{"x": totals[at], "y": at, "text": f"{totals[at]:,}", **beside} for at in shown]
    up |= {"automargin": True, "fixedrange": True, "ticklabelstandoff": 4}
    return theme.layout(across, up, barmode="stack", annotations=labels)


def drawing_scene(drawing: Drawing, run: Run | None, progress: Progress = no_progress) -> Scene:
    """Its axes belong to the drawing, so they stand still while points come and go."""
    across, up = (Axis(f, drawing.names[f], *drawing.corners[:, f]) for f in (0, 1))
    plane = Plane(across, up, np.zeros(2))
    traces, note = (
        _drawn_curve(drawing, run)
        if drawing.is_curve
        else _drawn_classes(drawing, run, plane, progress)
    )
    title = text.DRAWING_TITLE(points=POINTS(len(drawing.X)))
    return Scene([Chart("drawing", title, traces, maps.map_layout(plane), note, span=12)])


def _drawn_curve(drawing: Drawing, run: Run | None) -> tuple[list[Spec], str]:
    x, y = drawing.X.T
    marker = theme.class_marker(0, size=min(point_size(len(x)), 11), opacity=0.85)
    traces = [theme.points(x, y, marker)]
    if run is None:
        return traces, "" if drawing.data else text.CURVE_HINT()
    if run.data.feature_names == drawing.names[:1]:  # not after PCA
        cuts = [cut for tree in run.trees for cut in tree.threshold[tree.left >= 0].tolist()]
        low, high = drawing.corners[:, 0]
        edges = np.unique(np.clip([low, *cuts, high], low, high))
        heights = run.ensemble.predict((edges[:-1] / 2 + edges[1:] / 2)[:, None])
        traces.insert(0, theme.line(edges.repeat(2)[1:-1], heights.repeat(2), theme.INK, width=2.5))
    error = np.mean((run.ensemble.predict(run.data.X) - y) ** 2) ** 0.5
    return traces, text.CURVE_RESULT(rounds=ROUNDS(run.best_round), error=significant(error, 3))


def _drawn_classes(
    drawing: Drawing, run: Run | None, plane: Plane, progress: Progress
) -> tuple[list[Spec], str]:
    size = min(point_size(len(drawing.X)), 11)
    x, y = drawing.X.T
    wrong = run.ensemble.predict(run.data.X) != run.data.codes if run else np.zeros(len(x), bool)
    traces = []
    for label in drawing.present:
        members = drawing.y == label
        ring = {"color": theme.INK, "width": RING_WIDTH * wrong[members]}
        marker = theme.class_marker(drawing.codes[label], size=size, line=ring)
        traces.append(theme.points(x[members], y[members], marker))
    note = "" if drawing.data else text.DRAWING_HINT()
    if run:
        rounds = run.best_round
        note = text.DRAWING_RESULT(rounds=ROUNDS(rounds), wrong=wrong.sum())
        if run.data.feature_names == drawing.names:  # not after a choice of features, or PCA
            regions = decision_regions(run.ensemble, plane, progress)
            last = replace(regions, cells=regions.cells[max(rounds - 1, 0)][None])
            traces.insert(0, maps.region_trace(last, run.ensemble.n_classes))
    return traces, note

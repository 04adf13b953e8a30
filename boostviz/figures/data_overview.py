"""What a dataset looks like before any boosting: its rows, its classes and its gaps."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from boostviz.analysis.rows import rows_to_draw
from boostviz.data.dataset import Dataset
from boostviz.experiment import Run
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart, Scene, Spec
from boostviz.figures.labelled import clipped
from boostviz.figures.words import count, percent

MOST_BARS = 12
LONGEST_NAME = 16


def overview_scene(run: Run, source: Dataset) -> Scene:
    """`source` is the run's data before features were chosen or reduced."""
    missing = missing_cells(source)
    charts = [_scatter(run, span=6 if missing else 8), _balance(run.data, span=3 if missing else 4)]
    return Scene(charts + ([_missing(missing, source)] if missing else []))


def missing_cells(data: Dataset) -> dict[str, int]:
    """Training and test rows' missing cells in each column that has any, the most first."""
    counts = np.isnan(data.X).sum(axis=0) + np.isnan(data.X_test).sum(axis=0)
    columns = {name: column for name, (column, _) in (data.categories or {}).items()}
    names = [columns.get(name, name) for name in data.feature_names]
    return {names[f]: int(counts[f]) for f in np.argsort(-counts, kind="stable") if counts[f]}


def _scatter(run: Run, span: int) -> Chart:
    data, drawn = run.data, rows_to_draw(run.data.codes)
    size = maps.point_size(len(drawn))
    traces = maps.class_points(run.plane, data.X, data.codes, drawn, data.class_names, size)
    features = data.X.shape[1]
    notes = [
        f"Two of {features:,} features; choose them under Across and Up." * (features > 2),
        maps.sample_note(len(drawn), len(data.X)),
    ]
    layout = maps.map_layout(run.plane)
    return Chart("rows", "Training rows", traces, layout, " ".join(notes).strip(), span)


def _balance(data: Dataset, span: int) -> Chart:
    train, test = (
        np.bincount(c, minlength=len(data.classes)) for c in (data.codes, data.test_codes)
    )
    colours = [theme.class_colour(code) for code in range(len(train))]
    traces = [_bars(train, colours, "training")]
    note = f"The largest class has {percent(train.max() / train.sum())} of the training rows."
    if test.any():
        traces.append(_bars(test, [theme.tint(colour, 0.35) for colour in colours], "test"))
        note += " Faint bars are test rows."
    layout = _bar_layout("Rows", data.class_names, train + test)
    return Chart("balance", "Class balance", traces, layout, note, span, painted=False)


def _missing(missing: dict[str, int], data: Dataset) -> Chart:
    names = list(missing)[:MOST_BARS]
    counts = np.array([missing[name] for name in names])
    note = f"{count(sum(missing.values()), 'cell')} in {count(len(missing), 'column')}"
    note += f"; the worst {MOST_BARS} are shown." if len(missing) > MOST_BARS else "."
    note += f" The most in one is {percent(counts[0] / (len(data.X) + len(data.X_test)))} of rows."
    traces = [_bars(counts, [theme.MUTED] * len(names), "missing")]
    layout = _bar_layout("Cells", names, counts)
    return Chart("missing", "Missing cells", traces, layout, note, span=3, painted=False)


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

"""The ensemble after one round: its map, and every row's running score."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from boostviz.analysis.plane import Plane
from boostviz.analysis.regions import Regions, decision_regions
from boostviz.experiment import Run
from boostviz.explain.rules import class_name
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart, Track
from boostviz.figures.maps import region_caption, region_trace
from boostviz.figures.steps.moment import Moment
from boostviz.figures.steps.weight_map import Drawn
from boostviz.figures.theme import Spec
from boostviz.figures.words import count
from boostviz.progress import Progress, no_progress
from boostviz.text import steps

MOST_NUMBERED = 20


@dataclass(frozen=True, eq=False)
class Backdrop:
    """A plane, and the ensemble's regions on it after every round."""

    plane: Plane
    regions: Regions

    @classmethod
    def of(cls, run: Run, plane: Plane, progress: Progress = no_progress) -> Backdrop:
        return cls(plane, decision_regions(run.ensemble, plane, progress))

    @property
    def nbytes(self) -> int:
        return self.regions.cells.nbytes


def ensemble_map(run: Run, backdrop: Backdrop, drawn: Drawn, t: int, ringed: bool = True) -> Chart:
    """The map after t rounds, the same in every frame."""
    data, plane, rows = run.data, backdrop.plane, drawn.rows
    cells = backdrop.regions.cells[max(t - 1, 0)][None]
    still = {"z": Track.of(cells, np.zeros(run.frames, dtype=int))}
    size = maps.point_size(len(rows))
    traces = [
        region_trace(replace(backdrop.regions, cells=cells), run.ensemble.n_classes) | still,
        *maps.class_points(plane, data.X, data.codes, rows, data.class_names, size),
    ]
    if ringed:
        missed = rows[run.ensemble.decide(run.ensemble.scores(data.X[rows], t)) != data.codes[rows]]
        x, y = plane.x.place(data.X, missed), plane.y.place(data.X, missed)
        traces.append(theme.points(x, y, maps.ring_marker(size), "wrong", hoverinfo="skip"))
    notes = [
        f"{maps.slice_note(plane)} Rings follow the full model." if plane.hidden else "",
        maps.sample_note(len(rows), int(run.trained_rows.sum())),
    ]
    note = " ".join(filter(None, notes)) or region_caption()
    title = f"The ensemble after {count(t, 'round')}"
    return Chart("map", title, traces, maps.map_layout(plane), note)


def score_chart(moment: Moment, drawn: Drawn) -> Chart:
    run, ledger, lines = moment.run, moment.ledger, drawn.lines
    two_class = ledger.score.ndim == 1
    before, after = (
        (ledger.score_before, ledger.score) if two_class else (ledger.lead_before, ledger.lead)
    )
    ticks: Spec
    if len(lines) <= MOST_NUMBERED:
        numbers = [str(row) for row in run.data.row_numbers[drawn.rows]]
        across, ticks = "Row", {"tickvals": list(range(len(lines))), "ticktext": numbers}
    else:
        lines = lines[np.argsort(after[lines], kind="stable")]
        across, ticks = "Rows, lowest first", {"tickvals": []}
    before, after, places = before[lines], after[lines], np.arange(len(lines), dtype=float)
    ends = [-0.5 - 0.02 * len(lines), 1.02 * len(lines) - 0.5]
    stems = np.column_stack([before, after, np.full(len(lines), np.nan)]).ravel()
    size = min(maps.point_size(len(lines)), 12)
    faint = theme.tint(theme.MUTED, 0.9 if len(lines) <= MOST_NUMBERED else 0.3)
    traces = [
        theme.line(ends, [0, 0], theme.INK, width=1),
        theme.line(places.repeat(3), stems, faint, "this round's vote") | {"hoverinfo": "skip"},
    ]
    for code, members in maps.by_class(run.data.codes[ledger.rows[lines]]):
        ring = {"color": theme.INK, "width": ledger.ensemble_wrong[lines[members]] * 1.8}
        marker = theme.class_marker(code, size=size, line=ring)
        traces.append(theme.points(places[members], after[members], marker))
    traces.append(maps.legend_entry("wrong", symbol="circle-open"))
    top = 1.05 * theme.headroom(np.abs(before), np.abs(after))
    height = "Running score F" if two_class else "Own class's lead"
    layout = theme.layout(
        theme.axis(across, *ends, showgrid=False, **ticks), theme.axis(height, -top, top)
    )
    side = f"Above 0 the answer is {class_name(run, 1)}." if two_class else "Above 0 is right."
    if run.one_vs_rest:
        side = steps.CLASS_SCORE(name=class_name(run, 1))
    note = f"Each line runs from the score before this round to the score after it. {side}"
    return Chart("scores", "Each row's score", traces, layout, note)

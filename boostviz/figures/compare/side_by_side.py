"""Several models on one timeline: a boundary each, and shared error and AUC curves."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from textwrap import shorten
from typing import Any

import numpy as np

from boostviz.comparison import ComparedModel
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart, Scene, Steps, Track
from boostviz.figures.curves import growing_line
from boostviz.figures.explore import boundary_chart
from boostviz.figures.theme import Spec
from boostviz.text.formats import ROUNDS

COLOURS = (theme.INK, theme.ACCENT, *theme.CLASS_COLOURS[2:])
MOST_ACROSS = 4
LEGEND_LETTERS = 60  # for all the names together


def side_by_side(entrants: Mapping[str, ComparedModel]) -> Scene:
    rounds = max(entrant.rounds for entrant in entrants.values())
    frames = np.arange(max(rounds, 1))
    span = 12 // min(len(entrants), MOST_ACROSS)
    charts = [
        entrant_map(entrant, name, place, span, frames)
        for place, (name, entrant) in enumerate(entrants.items())
    ]
    charts += curve_charts(entrants, rounds)
    return Scene(charts, rounds, summary=map_remarks(list(entrants.values())), opens_on=rounds)


def curve_charts(entrants: Mapping[str, ComparedModel], rounds: int) -> list[Chart]:
    """Error and AUC by round, on the test rows where there are any."""
    frames, errors, areas = max(rounds, 1), [], []
    for place, (name, entrant) in enumerate(entrants.items()):
        label = _legend_name(name, max(LEGEND_LETTERS // len(entrants), 15))
        if entrant.results.test:
            training = entrant.results.train.error
            errors += growing_line(training, frames, colour(place), "", dash="dot")[:2]
        errors += growing_line(entrant.judged.error, frames, colour(place), label)
        if (auc := entrant.judged.auc) is not None:
            areas += growing_line(auc, frames, colour(place), label)

    everyone = list(entrants.values())
    judged_on = everyone[0].judged_on.capitalize()
    top = theme.headroom(*(r.error for e in everyone for r in (e.judged, e.results.train)))
    note = "Training is dotted." if everyone[0].results.test else ""
    charts = [_by_round("error", f"{judged_on} error", errors, rounds, theme.error_axis(top), note)]
    if areas:
        charts.append(_by_round("auc", f"{judged_on} AUC", areas, rounds, auc_axis(everyone), ""))
    return charts


def auc_axis(entrants: list[ComparedModel]) -> Spec:
    lowest = min(float(auc.min()) for e in entrants if (auc := e.judged.auc) is not None)
    room = 0.06 * (1 - lowest) or 0.01
    two_classes = entrants[0].run.ensemble.n_classes == 2
    return theme.axis("AUC" if two_classes else "Mean AUC", lowest - room, 1 + room)


def _legend_name(name: str, letters: int) -> str:
    """The map's title or, where that is too long, its part before a colon."""
    return name if len(name) <= letters else shorten(name.split(":")[0], letters, placeholder="…")


def _by_round(key: str, title: str, traces: list[Spec], rounds: int, up: Spec, note: str) -> Chart:
    layout = theme.layout(theme.round_axis(rounds), up)
    return Chart(key, title, traces, layout, note, height="short", previews=("error", "auc"))


def colour(place: int) -> str:
    return COLOURS[place % len(COLOURS)]


def entrant_map(
    entrant: ComparedModel, name: str, place: int, span: int, frames: np.ndarray
) -> Chart:
    """Its boundary and standing at each of `frames`."""
    remarks = [entrant.timing]
    if entrant.rounds <= frames.max() or not entrant.rounds:
        remarks.append(f" · ends after {ROUNDS(entrant.rounds)}")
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


def map_remarks(entrants: list[ComparedModel]) -> str:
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

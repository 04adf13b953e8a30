"""Several models on one timeline: a boundary each, and shared error and AUC curves."""

from __future__ import annotations

from collections.abc import Mapping
from textwrap import shorten

import numpy as np

from boostviz.experiment import Run
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Scene
from boostviz.figures.curves import growing_line
from boostviz.figures.entrant import Entrant, colour, entrant_map, map_remarks
from boostviz.figures.theme import Spec
from boostviz.progress import Progress, no_progress, share_of

MOST_ACROSS = 4
LEGEND_LETTERS = 60  # for all the names together


def side_by_side(runs: Mapping[str, Run], progress: Progress = no_progress) -> Scene:
    """Named runs on the timeline of the longest. A shorter one rests on its last round."""
    stages = enumerate(runs.items())
    return entrants_scene(
        {name: Entrant.of(run, share_of(progress, i, len(runs))) for i, (name, run) in stages}
    )


def entrants_scene(entrants: Mapping[str, Entrant]) -> Scene:
    rounds = max(entrant.rounds for entrant in entrants.values())
    frames = np.arange(max(rounds, 1))
    span = 12 // min(len(entrants), MOST_ACROSS)
    charts = [
        entrant_map(entrant, name, place, span, frames)
        for place, (name, entrant) in enumerate(entrants.items())
    ]
    charts += curve_charts(entrants, rounds)
    return Scene(charts, rounds, summary=map_remarks(list(entrants.values())), opens_on=rounds)


def curve_charts(entrants: Mapping[str, Entrant], rounds: int) -> list[Chart]:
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


def auc_axis(entrants: list[Entrant]) -> Spec:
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

"""AdaBoost and its rivals, finished: a boundary each, a scoreboard, and curves by round."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from boostviz.analysis.contest import contend, task_like
from boostviz.analysis.rivals import RIVALS, Task, affordable_rounds
from boostviz.analysis.staged import Progress, no_progress, share_of
from boostviz.data.dataset import DataError
from boostviz.experiment import Run
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Scene, Spec
from boostviz.figures.entrant import Entrant, colour, duration, entrant_map, map_remarks
from boostviz.figures.side_by_side import auc_axis
from boostviz.figures.words import count, number, percent

OURS = "AdaBoost"
NAME_MARGIN = 140  # pixels for the scoreboard's names


def task_of(run: Run) -> Task:
    return task_like(run.model, *run.row_sets()["Training"])


def rivals_scene(ours: Entrant, budget: float, progress: Progress = no_progress) -> Scene:
    task = task_of(ours.run)
    entrants, remarks, filled = {OURS: ours}, [], []
    allowed = affordable_rounds(task, budget, len(ours.run.data.X_test))
    for stage, (name, rounds) in enumerate(allowed.items()):
        fitting, measuring = (share_of(progress, 2 * stage + i, 2 * len(RIVALS)) for i in (0, 1))
        rival = RIVALS[name]
        try:
            contender = contend(rival, replace(task, rounds=rounds), ours.run.data.X_test, fitting)
        except DataError as refusal:
            remarks.append((name, str(refusal)))
            continue
        entrants[name] = ours.rival(contender, False, measuring)
        if contender.fill:
            filled.append(name)
        if rounds < task.rounds and not rival.single:
            remarks.append((name, f"The budget of work set here allows {count(rounds, 'round')}."))

    by_reason: dict[str, list[str]] = {}
    no_missing = "Missing values are not accepted, so they were filled with training medians."
    for name, reason in [*remarks, *((name, no_missing) for name in filled)]:
        by_reason.setdefault(reason, []).append(name)
    told = [f"{', '.join(names)}: {reason}" for reason, names in by_reason.items()]
    charts = [_map(e, name, place) for place, (name, e) in enumerate(entrants.items())]
    charts += _scoreboard(entrants) + _curves(entrants)
    sentence = " ".join([_verdict(entrants), *told])
    shades = "Deeper colour is a more confident vote, on each model's own scale."
    return Scene(charts, None, sentence, f"{shades} {map_remarks(list(entrants.values()))}")


def _verdict(entrants: Mapping[str, Entrant]) -> str:
    wrong = {name: int(e.judged.wrong[e.last]) for name, e in entrants.items()}
    ours, least = entrants[OURS], min(wrong.values())
    told = f"{OURS} gets {wrong[OURS]:,} of {ours.judged.rows:,} {ours.judged_on} rows wrong"
    if wrong[OURS] == least:
        return f"{told}; no rival does better."
    leaders = ", ".join(name for name in wrong if wrong[name] == least)
    return f"{told}. The fewest is {least:,}: {leaders}."


def _is_single(name: str) -> bool:
    return name in RIVALS and RIVALS[name].single


def _map(entrant: Entrant, name: str, place: int) -> Chart:
    chart = entrant_map(entrant, name, place, 3, np.array([entrant.last]))
    size = "" if _is_single(name) else f" · {count(entrant.kept, 'round')}"
    return replace(chart, note=entrant.standings()[entrant.last] + size + entrant.timing)


def _scoreboard(entrants: Mapping[str, Entrant]) -> list[Chart]:
    names, everyone = list(entrants), list(entrants.values())
    rows = everyone[0].judged_on.capitalize()
    errors = [float(e.judged.error[e.last]) for e in everyone]
    areas = [float(auc[e.last]) for e in everyone if (auc := e.judged.auc) is not None]
    seconds = [e.seconds or 0.0 for e in everyone]
    span = 4 if areas else 6
    boards = [
        ("score-error", f"{rows} error", "Shorter is better.", errors, percent, ".1~%"),
        ("score-auc", f"{rows} AUC", "Longer is better.", areas, number, ""),
        ("score-time", "Fit time in seconds", "Processor time for one fit.", seconds, duration, ""),
    ]
    return [
        Chart(key, title, *_bars(names, values, spell, ticks), note, span=span)
        for key, title, note, values, spell, ticks in boards
        if values
    ]


def _bars(
    names: list[str], values: list[float], spell: Callable[[float], str], ticks: str
) -> tuple[list[Spec], Spec]:
    places = list(range(len(names)))
    bars = theme.bars(values, places, "", width=0.65) | {"orientation": "h"}
    traces = [
        bars | {"x": [values[i]], "y": [i], "marker": {"color": colour(i)}, "opacity": 0.85}
        for i in places
    ]
    labels = [
        {"x": v, "y": i, "text": theme.literal(spell(v)), "xanchor": "left", "showarrow": False}
        for i, v in enumerate(values)
    ]
    across = theme.axis("", 0, 1.2 * theme.headroom(values), tickformat=ticks, nticks=5)
    up = theme.axis("", len(names) - 0.5, -0.5, tickvals=places, ticktext=names, showgrid=False)
    margin = {"l": NAME_MARGIN, "r": 10, "t": 2, "b": 22}
    return traces, theme.layout(across, up, annotations=labels, margin=margin, barmode="overlay")


def _curves(entrants: Mapping[str, Entrant]) -> list[Chart]:
    """By round, with a single tree as a level line."""
    everyone = list(entrants.values())
    rounds = max(entrant.rounds for entrant in everyone)

    def chart(key: str, title: str, series: list[np.ndarray], up: Spec) -> Chart:
        traces = []
        for place, (name, values) in enumerate(zip(entrants, series, strict=True)):
            if len(values) == 1:
                x, y, dash = np.array([0.5, max(rounds, 1) + 0.5]), values.repeat(2), "dash"
            else:
                x, y, dash = np.arange(1, len(values) + 1), values, "solid"
            width = 2.5 if name == OURS else 1.5
            traces.append(theme.line(x, y, colour(place), name, dash=dash, width=width))
        return Chart(key, f"{title} by round", traces, theme.layout(theme.round_axis(rounds), up))

    training = [e.results.train.error for e in everyone]
    judged = [e.judged.error for e in everyone]
    up = theme.error_axis(theme.headroom(*training, *judged))
    charts = [chart("training-error", "Training error", training, up)]
    if everyone[0].results.test:
        charts.append(chart("error", "Test error", judged, up))
    if areas := [auc for e in everyone if (auc := e.judged.auc) is not None]:
        title = f"{everyone[0].judged_on.capitalize()} AUC"
        charts.append(chart("auc", title, areas, auc_axis(everyone)))
    return [replace(chart, span=12 // len(charts)) for chart in charts]

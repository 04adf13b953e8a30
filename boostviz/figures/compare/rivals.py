"""AdaBoost and its rivals, finished: a boundary each, a scoreboard, and curves by round."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from boostviz.analysis.contest import contend, task_like
from boostviz.analysis.rivals import RIVALS, Task, affordable_rivals
from boostviz.data.dataset import DataError
from boostviz.experiment import Run
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Scene
from boostviz.figures.entrant import ComparedModel, colour, duration, entrant_map, map_remarks
from boostviz.figures.side_by_side import auc_axis
from boostviz.figures.theme import Spec
from boostviz.figures.words import count
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text import compare
from boostviz.text.formats import number, percent, sentences

OURS = "AdaBoost"
NAME_MARGIN = 140  # pixels for the scoreboard's names


def task_of(run: Run) -> Task:
    return task_like(run.model, *run.row_sets()["Training"])


def rivals_scene(ours: ComparedModel, budget: float, progress: Progress = no_progress) -> Scene:
    task = task_of(ours.run)
    entrants, filled = {OURS: ours}, []
    not_run: dict[str, list[str]] = {}  # by reason
    X_test = ours.run.data.X_test
    affordable = affordable_rivals(task, budget, len(X_test))
    for stage, (name, rival) in enumerate(RIVALS.items()):
        if name not in affordable:
            not_run.setdefault(compare.PAST_BUDGET(), []).append(name)
            continue
        fitting, measuring = (share_of(progress, 2 * stage + i, 2 * len(RIVALS)) for i in (0, 1))
        try:
            contender = contend(rival, task, X_test, fitting)
        except DataError as refusal:
            not_run.setdefault(str(refusal), []).append(name)
            continue
        entrants[name] = ours.rival(contender, False, measuring)
        if contender.fill:
            filled.append(name)

    charts = [_map(e, name, place) for place, (name, e) in enumerate(entrants.items())]
    charts += _scoreboard(entrants) + _curves(entrants)
    sentence = sentences(
        _verdict(entrants),
        *(compare.NOT_RUN(names=", ".join(n), reason=reason) for reason, n in not_run.items()),
        compare.MISSING_FILLED(names=", ".join(filled)) if filled else "",
    )
    summary = sentences(
        compare.RIVALS_NOT_STOPPED() if ours.run.settings.early_stopping else "",
        compare.RIVAL_SHADES(),
        map_remarks(list(entrants.values())),
    )
    return Scene(charts, None, sentence, summary)


def _verdict(entrants: Mapping[str, ComparedModel]) -> str:
    """About the rivals that ran, and no others."""
    wrong = {name: int(e.judged.wrong[e.last]) for name, e in entrants.items()}
    ours, least, ran = entrants[OURS], min(wrong.values()), len(entrants) - 1
    standing = compare.OURS_WRONG_ON_TEST if ours.results.test else compare.OURS_WRONG_ON_TRAINING
    all_ran = ran == len(RIVALS)
    if not ran:
        verdict = compare.NO_RIVAL_RAN()
    elif wrong[OURS] == least:
        verdict = compare.NO_RIVAL_BETTER() if all_ran else compare.NO_RIVAL_THAT_RAN_BETTER(ran)
    else:
        fewest = compare.FEWEST_WRONG if all_ran else compare.FEWEST_WRONG_OF_THOSE_RUN
        verdict = fewest(wrong=least, names=", ".join(n for n in wrong if wrong[n] == least))
    return sentences(standing(wrong=wrong[OURS], rows=ours.judged.rows), verdict)


def _is_single(name: str) -> bool:
    return name in RIVALS and RIVALS[name].single


def _map(entrant: ComparedModel, name: str, place: int) -> Chart:
    chart = entrant_map(entrant, name, place, 3, np.array([entrant.last]))
    size = "" if _is_single(name) else f" · {count(entrant.kept, 'round')}"
    return replace(chart, note=entrant.standings()[entrant.last] + size + entrant.timing)


def _scoreboard(entrants: Mapping[str, ComparedModel]) -> list[Chart]:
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


def _curves(entrants: Mapping[str, ComparedModel]) -> list[Chart]:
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

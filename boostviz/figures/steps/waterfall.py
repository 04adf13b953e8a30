"""Classifying one point: where it lies, and the votes adding up."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from boostviz.analysis.plane import NO_FEATURE, Axis
from boostviz.analysis.votes import Tally
from boostviz.experiment import Run
from boostviz.explain.rules import rule
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart, Scene, Steps, Track
from boostviz.figures.steps.ensemble import Backdrop, ensemble_map
from boostviz.figures.steps.marks import words
from boostviz.figures.steps.moment import signed
from boostviz.figures.steps.weight_map import Drawn
from boostviz.figures.theme import Spec
from boostviz.figures.words import count
from boostviz.text.formats import number, percent

MOST_LABELLED = 8
MOST_CLASSES_LISTED = 5
INSET = 0.025  # of an axis, for a point that lies off the map


def point_scene(
    run: Run, backdrop: Backdrop, drawn: Drawn, point: np.ndarray, votes: Tally
) -> Scene:
    charts = [_map(run, backdrop, drawn, point), waterfall_chart(run, votes)]
    return Scene(charts, run.rounds, Steps(_sentences(run, votes)))


def verdict_sentence(run: Run, votes: Tally) -> str:
    names, rounds = run.data.class_names, len(votes.running)
    answer = f"the ensemble says {names[votes.verdict]} (probability {percent(votes.probability)})"
    if not rounds:
        return f"No round was added, so there are no votes. From the classes' weights, {answer}."
    after = f"After {count(rounds, 'round')}"
    after += ", where early stopping keeps the model," if rounds < run.rounds else ""
    if not votes.scores.ndim:
        return f"{after} the votes sum to {signed(votes.total)}, so {answer}."
    leading = np.argsort(-votes.scores, kind="stable")[:MOST_CLASSES_LISTED]
    scores = "; ".join(f"{names[k]}: {number(votes.scores[k])}" for k in leading)
    return f"{after} {answer}. The highest scores are {scores}."


def waterfall_chart(run: Run, votes: Tally) -> Chart:
    names, steps, running = run.data.class_names, votes.steps, votes.running
    rounds, feet = np.arange(1.0, len(running) + 1), running - steps
    last = len(running) + max(1.0, 0.09 * len(running))  # where the total stands
    width = max(0.8, 0.04 * len(running))
    low, high = running.min(initial=0), running.max(initial=0)
    room = 0.14 * (high - low) or 1.0
    low, high, end = low - room, high + room, last + max(0.6, 0.06 * len(running))
    now = Track.current(rounds, run.frames)
    band = theme.bars(now, [high - low], theme.tint(theme.ACCENT, 0.18), width=max(1, width / 3))
    traces = [
        band | {"base": low},
        theme.line([0.4, end], [0, 0], theme.INK, width=1),
        theme.line([*rounds, last], [*running, votes.total], theme.MUTED, width=1, shape="hv"),
    ]
    for code, rows in ((votes.up, steps > 0), (votes.down, steps < 0)):
        bars = theme.bars(rounds[rows], steps[rows], theme.class_colour(code), f"for {names[code]}")
        traces.append(bars | {"base": feet[rows]})
    traces.append(theme.bars([last], [votes.total], theme.ACCENT, "total", width))
    labels = [_figure(last, votes.total, votes.total)]
    if len(running) <= MOST_LABELLED:
        labels += map(_figure, rounds, running, steps)
    xaxis = theme.round_axis(len(running)) | {"range": [0.4, end]}
    if len(running) <= MOST_LABELLED:
        ticks = [*(f"{t:.0f}" for t in rounds), "total"]
        xaxis |= {"tickmode": "array", "tickvals": [*rounds, last], "ticktext": ticks}
    height = "Lead" if votes.scores.ndim else "Score F"
    layout = theme.layout(
        xaxis, theme.axis(height, low, high), barmode="overlay", annotations=labels
    )
    note = f"Votes for {names[votes.up]} go up and votes for {names[votes.down]} go down."
    note += " These two finish first and second." if votes.scores.ndim else ""
    return Chart(
        "waterfall", "The votes add up", traces, layout, note, span=7, previews=("waterfall",)
    )


def _figure(x: float, y: float, value: float) -> Spec:
    return words(x, y, signed(value), yshift=10 if value >= 0 else -10)


def _map(run: Run, backdrop: Backdrop, drawn: Drawn, point: np.ndarray) -> Chart:
    chart = ensemble_map(run, backdrop, drawn, run.best_round, ringed=False)
    plane = backdrop.plane
    (x, x_off), (y, y_off) = (_position(axis, point) for axis in (plane.x, plane.y))
    marker = {"symbol": "x", "size": 17, "color": theme.INK}
    notes = [
        "Click to move the point.",
        "It lies off the map, and is drawn at the nearest edge." if x_off or y_off else "",
        "A slice: the other features are held at the point's values." if plane.hidden else "",
        maps.sample_note(len(drawn.rows), int(run.trained_rows.sum())),
    ]
    data = [*chart.data, theme.points([x], [y], marker, "your point", hoverinfo="skip")]
    return replace(chart, data=data, note=" ".join(filter(None, notes)), span=5, pickable=True)


def _position(axis: Axis, point: np.ndarray) -> tuple[float, bool]:
    """Where a point is drawn along an axis, and whether it really lies beyond that axis."""
    if axis.feature == NO_FEATURE:
        return 0.0, False
    value = point[axis.feature]
    if np.isnan(value):
        place = (axis.start + axis.low) / 2 if axis.has_missing else -np.inf
    elif axis.pair:
        place = float(value > axis.pair[0] / 2 + axis.pair[1] / 2)
    else:
        place = value if value >= axis.low else -np.inf
    if axis.start <= place <= axis.high:
        return float(place), False
    inset = INSET * axis.high - INSET * axis.low
    return (axis.high - inset if place > axis.high else axis.low + inset), True


def _sentences(run: Run, votes: Tally) -> list[str]:
    names, told = run.data.class_names, []
    for t, (step, total) in enumerate(zip(votes.steps, votes.running, strict=True)):
        learner = "each class's learner votes" if run.one_vs_rest else rule(run, run.trees[t])
        favoured = names[votes.up if step > 0 else votes.down] if step else "neither class"
        told.append(
            f"Round {t + 1}: {learner}. For this point that favours {favoured} and adds "
            f"{signed(step)}, which makes {signed(total)} so far."
        )
    unused = "Early stopping leaves this round out." if run.rounds else ""
    return told + [unused] * (run.frames - len(told))

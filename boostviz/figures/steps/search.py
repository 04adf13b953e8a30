"""Choosing a stump: error against threshold, each feature's best, and a visitor's own try."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from boostviz.analysis.candidates import Cuts, Survey
from boostviz.analysis.ledger import DrawnRows
from boostviz.analysis.plane import Axis
from boostviz.analysis.race import Choice, Race
from boostviz.experiment import Run
from boostviz.explain.rules import class_name
from boostviz.explain.step_results import cell_value, explain_standings
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart, Scene
from boostviz.figures.steps.moves import label, spot
from boostviz.figures.steps.stills import learner_chart
from boostviz.figures.theme import Spec
from boostviz.text import steps as text
from boostviz.text.formats import number, sentences, significant

MOST_BARS = 15
MOST_DIRECTIONS = 4
MOST_LARGE_DOTS = 30
SAME_VOTE = -1  # in place of a class, for a stump whose sides agree
FEWEST_ROUNDS_SHOWN = 5


def search_scene(run: Run, search: Survey, feature: int) -> Scene:
    """Every feature where there are at most two; otherwise this one, beside the best of each."""
    if (features := len(search.curves)) <= 2:
        return Scene(
            [replace(search_chart(run, search, f), key=f"search-{f}") for f in range(features)]
        )
    return Scene([search_chart(run, search, feature), _features_chart(run, search, feature)])


def race_scene(run: Run, drawn: DrawnRows, race: Race, choice: Choice, hint: bool) -> Scene:
    title = text.YOUR_STUMP_TITLE(t=len(race.yours) + (not race.over))
    stumps = replace(run, settings=replace(run.settings, depth=1)) if run.wide else run
    board = learner_chart(stumps, drawn, choice.tree, [race.weights], title)
    note = sentences(text.CLICK_THRESHOLD(), str(board.note))
    charts = [replace(board, note=note, pickable=True)]
    if hint:
        yours = choice.threshold, race.trial(choice).error
        charts.append(search_chart(run, race.search, choice.feature, yours))
    charts.append(_standings_chart(race))
    return Scene([replace(chart, span=12 // len(charts)) for chart in charts])


def search_chart(
    run: Run, search: Survey, feature: int, yours: tuple[float, float] | None = None
) -> Chart:
    """One feature's candidates. `yours` is the threshold and error of a person's stump."""
    curve, listed = search.curves[feature], search.listed
    two_class = run.history.n_classes == 2
    side_by_side = range(len(search.curves)) if len(search.curves) <= 2 else [feature]
    exact = {shown: search.steps(shown) for shown in side_by_side}
    drawn = [*search.curves, *exact.values()]
    bottom, top = _heights(drawn, two_class, [yours[1]] if yours else [])
    axis, stairs = _threshold_axis(run, feature, curve), exact[feature]
    xaxis = maps.feature_axis(axis)
    dots = partial(_dots, run, axis, curve)
    line = partial(_step_line, axis.position(stairs.threshold), xaxis["range"])
    if two_class:
        traces = [
            line(errors, theme.class_colour(run.voted_class(vote)), width=1)
            for vote, errors in enumerate(stairs.directed)
        ] + _both_directions(dots, curve)
    else:
        traces = [line(stairs.error, theme.MUTED, width=1), *_best_votes(dots, curve)]
    if search.objective != "error":
        traces.append(line(stairs.score, theme.ACCENT, text.OBJECTIVES[search.objective]()))
    labels, note = [], text.CANNOT_CUT()
    if len(curve):
        least = listed.score[listed.winner]
        traces.append(theme.line(xaxis["range"], [least] * 2, theme.MUTED, width=1, dash="dot"))
        best, wins = curve.winner, listed.feature[listed.winner] == feature
        cut, y = curve.threshold[best], curve.score[best]
        x = axis.position(cut)
        note = text.BEST_CUT(score=number(y), threshold=cell_value(run, feature, cut))
        if wins:
            traces.append(spot(x, y, hollow=True))
            labels.append(label(x, y, text.WINNER(), xaxis, below=True))
    if yours:
        x = float(np.clip(axis.position(yours[0]), *xaxis["range"]))
        traces.append(spot(x, yours[1]))
        labels.append(label(x, yours[1], text.YOURS(), xaxis))
    yaxis = theme.axis(text.ERROR_AND[search.objective](), bottom, top)
    layout = theme.layout(xaxis, yaxis, annotations=labels)
    title = text.STUMPS_ON(feature=run.data.feature_names[feature])
    return Chart("search", title, traces, layout, note, pickable=yours is not None)


def _features_chart(run: Run, search: Survey, shown: int) -> Chart:
    features, total = search.ranked_features()[:MOST_BARS], len(search.curves)
    scores, places = search.best_scores[features], np.arange(len(features))
    traces = [
        theme.horizontal_bars(
            places[bars], scores[bars], colour, name, [*map(number, scores[bars])]
        )
        for bars, colour, name in (
            (places[:1], theme.ACCENT, text.WINNER()),
            (places[1:], theme.tint(theme.MUTED, 0.55), ""),
        )
    ]
    names = [("▸ " if f == shown else "") + run.data.feature_names[f] for f in features]
    xaxis = theme.axis(text.OBJECTIVES[search.objective](), 0, theme.headroom(scores))
    some = text.BEST_FEATURES(shown=len(features), total=total) if len(features) < total else ""
    layout, note = theme.horizontal_layout(xaxis, names), sentences(some, text.CLICK_A_BAR())
    return Chart("features", text.FEATURES_TITLE(), traces, layout, note, pickable=True)


def _standings_chart(race: Race) -> Chart:
    sides = (
        (text.YOU(), theme.ACCENT, "solid", {"symbol": "circle", "size": 9}),
        (text.THE_ALGORITHM(), theme.INK, "dash", {"symbol": "circle-open", "size": 16}),
    )
    traces = []
    for wrong, (name, colour, dash, marker) in zip(race.standings, sides, strict=True):
        rounds = np.arange(1, len(wrong) + 1)
        traces.append(theme.line(rounds, wrong, colour, name, dash=dash))
        traces.append(theme.points(rounds, wrong, {"color": colour, **marker}))
    top = 1.05 * theme.headroom(*race.standings)
    layout = theme.layout(
        theme.round_axis(max(len(race.yours), FEWEST_ROUNDS_SHOWN)),
        theme.axis(text.ROWS_WRONG(), -0.06 * top, top, **({"dtick": 1} if top < 8 else {})),
    )
    return Chart("race", text.RACE_TITLE(), traces, layout, explain_standings(race))


def _heights(curves: list[Cuts], two_class: bool, others: list[float]) -> tuple[float, float]:
    """One range for every feature's chart, with room for labels."""
    errors = [c.directed.ravel() if two_class else c.error for c in curves]
    drawn = np.concatenate([*errors, *(c.score for c in curves), others, [0.5]])
    room = 0.15 * max(float(np.ptp(drawn)), 0.05)
    return drawn.min() - room, drawn.max() + room


def _step_line(
    thresholds: np.ndarray, ends: list[float], values: np.ndarray, *look: str, **style: Any
) -> Spec:
    """Each value holds from its threshold up to the next, and the last to the axis's end."""
    x, y = np.append(thresholds, ends[1]).clip(ends[0], ends[1]), np.append(values, values[-1])
    return theme.line(x, y, *look, shape="hv", **style)


def _both_directions(dots: Callable[..., Spec], curve: Cuts) -> list[Spec]:
    traces = [dots(vote, e, slice(None)) for vote, e in enumerate(curve.directed)]
    same = curve.left_vote == curve.right_vote
    return [*traces, dots(SAME_VOTE, curve.error, same)] if same.any() else traces


def _best_votes(dots: Callable[..., Spec], curve: Cuts) -> list[Spec]:
    votes = np.where(curve.left_vote == curve.right_vote, SAME_VOTE, curve.left_vote)
    traces = [dots(vote, curve.error, votes == vote) for vote in np.unique(votes).tolist()]
    return [trace | {"showlegend": len(traces) <= MOST_DIRECTIONS} for trace in traces]


def _dots(
    run: Run, axis: Axis, curve: Cuts, vote: int, errors: np.ndarray, cuts: np.ndarray | slice
) -> Spec:
    """Stumps that give this vote at or below the threshold."""
    marker: Spec = {"color": theme.MUTED, "symbol": "circle-open"}
    name = text.ONE_VOTE()
    if vote != SAME_VOTE:
        code, name = run.voted_class(vote), text.VOTE_BELOW(name=class_name(run, vote))
        marker = {"color": theme.MUTED} if code is None else theme.class_marker(code)
    marker["size"] = 9 if len(curve) <= MOST_LARGE_DOTS else 3
    x, y = curve.threshold[cuts], errors[cuts]
    told = [
        text.CUT_HOVER(threshold=significant(threshold, 6), error=number(error))
        for threshold, error in zip(x.tolist(), y.tolist(), strict=True)
    ]
    return theme.points(axis.position(x), y, marker, name, hovertext=told, hoverinfo="text")


def _threshold_axis(run: Run, feature: int, curve: Cuts) -> Axis:
    """The feature's axis, without bands or a strip for missing values, and with every cut on it."""
    axis = run.space.axis(feature)
    low, high = axis.pair or (axis.low, axis.high)
    axis = Axis(feature, text.THRESHOLD(), low, high, tails=axis.tails)
    cuts = axis.position(curve.threshold)
    low, high = cuts.min(initial=low), cuts.max(initial=high)
    touches = len(curve) and (low == cuts[0] or high == cuts[-1])
    room = 0.05 * high - 0.05 * low if touches else 0
    return replace(axis, low=low - room, high=high + room)

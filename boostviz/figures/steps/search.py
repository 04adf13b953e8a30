"""The search: weighted error against threshold, and each feature's best."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from boostviz.analysis.candidates import Cuts, Survey
from boostviz.experiment import Run
from boostviz.explain.rules import class_name
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart
from boostviz.figures.steps.marks import label, spot
from boostviz.figures.steps.moment import cell_value
from boostviz.figures.theme import Spec
from boostviz.figures.words import count
from boostviz.text import steps
from boostviz.text.formats import clipped, number, sentences

MOST_BARS = 15
MOST_DIRECTIONS = 4
MOST_LARGE_DOTS = 30
SAME_VOTE = -1  # in place of a class, for a stump whose sides agree
LONGEST_LABEL = 20
HOVER = "threshold %{x:.5~g}<br>ε = %{y:.4f}<extra></extra>"


def search_charts(run: Run, search: Survey, feature: int, score_name: str | None) -> list[Chart]:
    """Every feature where there are at most two; otherwise this one, beside the best of each."""
    if len(search.curves) <= 2:
        return [
            search_chart(run, search, shown, score_name, key=f"search {shown + 1}")
            for shown in range(len(search.curves))
        ]
    return [
        search_chart(run, search, feature, score_name),
        features_chart(run, search, feature, score_name),
    ]


def search_chart(
    run: Run,
    search: Survey,
    feature: int,
    score_name: str | None = None,
    yours: tuple[float, float] | None = None,
    key: str = "search",
) -> Chart:
    """One feature's candidates. `yours` is the threshold and error of a person's stump."""
    curve, listed = search.curves[feature], search.listed
    two_class = run.history.n_classes == 2
    side_by_side = range(len(search.curves)) if len(search.curves) <= 2 else [feature]
    exact = {shown: search.steps(shown) for shown in side_by_side}
    drawn = [*search.curves, *exact.values()]
    bottom, top = _heights(drawn, two_class, [yours[1]] if yours else [])
    xaxis = _threshold_axis(run, feature, curve)
    stairs = exact[feature]
    line = partial(_step_line, stairs.threshold, xaxis["range"])
    if two_class:
        traces = [
            line(errors, theme.class_colour(run.voted_class(vote)), width=1)
            for vote, errors in enumerate(stairs.directed)
        ] + _both_directions(run, curve)
    else:
        traces = [line(stairs.error, theme.MUTED, width=1), *_best_votes(run, curve)]
    if score_name:
        traces.append(line(stairs.score, theme.ACCENT, score_name))
    labels, note = [], "This feature has no two values to cut between."
    if len(curve):
        least = listed.score[listed.winner]
        traces.append(theme.line(xaxis["range"], [least] * 2, theme.MUTED, width=1, dash="dot"))
        best, wins = curve.winner, listed.feature[listed.winner] == feature
        x, y = curve.threshold[best], curve.score[best]
        note = f"Its best is {number(y)}, at {cell_value(run, feature, x)}. " + (
            "The two directions' errors sum to 1."
            if two_class
            else "A stump's colour is its vote at or below the threshold."
        )
        note = sentences(note, steps.DOTS_ARE_TRIED())
        if wins:
            traces.append(spot(x, y, hollow=True))
            labels.append(label(x, y, "winner", xaxis, below=True))
    if yours:
        x = float(np.clip(yours[0], *xaxis["range"]))
        traces.append(spot(x, yours[1]))
        labels.append(label(x, yours[1], "yours", xaxis))
    height = "Weighted error ε" + (f" and {score_name}" if score_name else "")
    layout = theme.layout(xaxis, theme.axis(height, bottom, top), annotations=labels)
    title = f"Stumps on {run.data.feature_names[feature]}"
    return Chart(key, title, traces, layout, note, pickable=yours is not None)


def ranked_features(search: Survey) -> list[int]:
    """The features that get a bar, from the top down: the winner's, then the next best."""
    scores = search.best_scores
    if len(search.listed):
        scores[search.listed.feature[search.listed.winner]] = -1
    return np.argsort(scores, kind="stable")[: min(np.isfinite(scores).sum(), MOST_BARS)].tolist()


def features_chart(run: Run, search: Survey, shown: int, score_name: str | None) -> Chart:
    features = ranked_features(search)
    scores, places = search.best_scores[features], np.arange(len(features))
    quiet = theme.tint(theme.MUTED, 0.55)
    traces = [
        theme.bars(scores[rows], places[rows], colour, name) | {"orientation": "h"}
        for rows, colour, name in ((places[:1], theme.ACCENT, "winner"), (places[1:], quiet, ""))
    ]
    names = [theme.literal(clipped(run.data.feature_names[f], LONGEST_LABEL)) for f in features]
    names = [f"<b>▸ {n}</b>" if f == shown else n for f, n in zip(features, names, strict=True)]
    ticks = {"tickvals": places.tolist(), "ticktext": names, "showgrid": False}
    layout = theme.layout(
        theme.axis(f"Least {score_name or 'weighted error ε'}", 0, theme.headroom(scores)),
        theme.axis("", max(len(features), 1) - 0.4, -0.6, **ticks),
        barmode="overlay",
    )
    layout["margin"] |= {"l": 128}
    total = len(search.curves)
    some = f"The best {len(features)} of {count(total, 'feature')}. " * (len(features) < total)
    note = f"{some}Click a bar to see that feature's stumps."
    return Chart("features", "Each feature's best stump", traces, layout, note, pickable=True)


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


def _both_directions(run: Run, curve: Cuts) -> list[Spec]:
    traces = [_dots(run, curve, vote, e, slice(None)) for vote, e in enumerate(curve.directed)]
    same = curve.left_vote == curve.right_vote
    return [*traces, _dots(run, curve, SAME_VOTE, curve.error, same)] if same.any() else traces


def _best_votes(run: Run, curve: Cuts) -> list[Spec]:
    votes = np.where(curve.left_vote == curve.right_vote, SAME_VOTE, curve.left_vote)
    dots = [_dots(run, curve, vote, curve.error, cuts) for vote, cuts in maps.by_class(votes)]
    legend = {"showlegend": len(dots) <= MOST_DIRECTIONS}
    return [trace | legend for trace in dots]


def _dots(run: Run, curve: Cuts, vote: int, errors: np.ndarray, cuts: np.ndarray | slice) -> Spec:
    """Stumps that give this vote at or below the threshold."""
    marker: Spec = {"color": theme.MUTED, "symbol": "circle-open"}
    name = "one vote for all"
    if vote != SAME_VOTE:
        code, name = run.voted_class(vote), f"{class_name(run, vote)} below"
        marker = {"color": theme.MUTED} if code is None else theme.class_marker(code)
    marker["size"] = 9 if len(curve) <= MOST_LARGE_DOTS else 3
    return theme.points(curve.threshold[cuts], errors[cuts], marker, name, hovertemplate=HOVER)


def _threshold_axis(run: Run, feature: int, curve: Cuts) -> Spec:
    axis = run.space.axis(feature)
    low, high = axis.pair or (axis.low, axis.high)
    low, high = curve.threshold.min(initial=low), curve.threshold.max(initial=high)
    touches = len(curve) and (low == curve.threshold[0] or high == curve.threshold[-1])
    room = 0.05 * high - 0.05 * low if touches else 0
    return theme.axis(f"Threshold on {clipped(axis.name, 30)}", low - room, high + room)

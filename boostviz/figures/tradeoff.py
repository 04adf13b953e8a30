"""The ROC and precision-recall curves of one class, each with a dot at the threshold."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from boostviz.analysis.ranking import Outcomes, Ranking
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Steps, Track
from boostviz.figures.curves import chance_line, rate_track, roc_tracks
from boostviz.figures.theme import Spec
from boostviz.text.formats import number

CLICK = "Click to move the threshold."


def roc_with_dot(ranking: Ranking, at: Outcomes, rows: str, code: int) -> Chart:
    curves = ranking.curves
    x, y = roc_tracks(curves)
    traces = [
        chance_line(),
        theme.line(x, y, theme.ROW_SETS[rows]),
        _dot(at.false_rate, at.recall, code),
    ]
    notes = [f"AUC {number(auc)}; the dashes are chance. {CLICK}" for auc in curves.auc.tolist()]
    layout = _unit_square("False positive rate", "True positive rate")
    title = f"ROC, {rows.lower()} rows"
    return Chart("roc", title, traces, layout, Steps(notes), span=4, pickable=True)


def precision_recall_with_dot(ranking: Ranking, at: Outcomes, rows: str, code: int) -> Chart:
    # Backwards, so that each precision spans the recall it gained, as in average precision.
    curves = ranking.curves
    x, y = (_backwards(rate_track(r, curves)) for r in (curves.true_rate, ranking.precision))
    chance = ranking.positives / (ranking.positives + ranking.negatives)
    traces = [
        theme.line([0, 1], [chance, chance], theme.MUTED, width=1, dash="dash"),
        theme.line(x, y, theme.ROW_SETS[rows], shape="hv"),
        _dot(at.recall, at.precision, code),
    ]
    notes = [
        f"Average precision {number(average)}; chance is {number(chance)}. {CLICK}"
        for average in ranking.average_precision.tolist()
    ]
    layout, title = _unit_square("Recall", "Precision"), "Precision and recall"
    return Chart("precision-recall", title, traces, layout, Steps(notes), span=4, pickable=True)


def _unit_square(*titles: str) -> Spec:
    """With room for the dot in a corner."""
    return theme.layout(*(theme.axis(title, -0.04, 1.04) for title in titles))


def _backwards(track: Track) -> Track:
    values, end = track.values[::-1], len(track.values)
    return replace(track, values=values, starts=end - track.stops, stops=end - track.starts)


def _dot(x: np.ndarray, y: np.ndarray, code: int) -> Spec:
    """In each frame that has a value for it."""
    known = ~np.isnan(y)
    across, up = (Track.ragged(values[known], known.astype(int)) for values in (x, y))
    ring = {"width": 2, "color": theme.INK}
    return theme.points(across, up, {"color": theme.class_colour(code), "size": 13, "line": ring})

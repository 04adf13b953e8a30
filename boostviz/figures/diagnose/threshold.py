"""One threshold on a ROC curve, a precision-recall curve and a confusion matrix; calibration."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

import numpy as np

from boostviz.analysis.ranking import (
    Calibration,
    Outcomes,
    Ranking,
    Rankings,
    confusion_matrices,
    every_threshold,
    outcomes_at,
)
from boostviz.experiment import Run
from boostviz.explain import diagnose as explain
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Scene, Steps, Track
from boostviz.figures.curves import chance_line, rate_track, roc_tracks, row_set_lines
from boostviz.figures.theme import Spec, label_margin, named_axis
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text import Message, charts
from boostviz.text import diagnose as text
from boostviz.text.formats import number, percent

SHADES = 16
MOST_WRITTEN = 6  # classes; with more, the counts would not fit their cells
MOST_NAMED = 12
Classes = dict[int | None, str]  # names by code; None is "the rest"


def threshold_scene(
    run: Run,
    rankings: Rankings,
    code: int,
    rows: str,
    threshold: float,
    progress: Progress = no_progress,
) -> Scene:
    """Class `code` against the rest, measured on the set of rows called `rows`."""
    (X, codes), names, many = run.row_sets()[rows], run.data.class_names, run.ensemble.n_classes > 2
    at = outcomes_at(run.ensemble, X, codes, code, threshold, share_of(progress, 0, 1 + many))
    sides: Classes = {0: names[0]} if len(names) == 2 else {None: charts.THE_REST()}
    sides[code] = names[code]
    shown = [
        _roc_chart(rankings[rows], at, rows),
        _precision_recall_chart(rankings[rows], at, rows),
        _confusion_chart("confusion", text.AT_THE_DOT(), at.counts, sides, explain.rates(at), 3),
        _calibration_chart(rankings[rows].calibration, rows),
        _auc_chart(run, rankings, 6 if many else 12),
    ]
    if many:
        counts = confusion_matrices(run.ensemble, X, codes, len(names), share_of(progress, 1, 2))
        notes = explain.confusions(run, rows, counts)
        every: Classes = dict(enumerate(names))
        shown.append(_confusion_chart("classes", text.EVERY_CLASS(), counts, every, notes, 6))
    told = Steps(explain.threshold(run, code, rows, threshold, at))
    summary = text.CALIBRATION_SHOWS(name=names[code])
    return Scene(shown, run.rounds, told, summary, opens_on=run.best_round)


def threshold_near(
    run: Run, code: int, rows: str, chart: str, x: float, y: float, round: int
) -> float | None:
    """The threshold whose dot is nearest a click on a curve; None if all rows score alike."""
    X, codes = run.row_sets()[rows]
    thresholds, at = every_threshold(run.ensemble, X, codes, code, min(round, run.rounds))
    across, up = (at.false_rate, at.recall) if chart == "roc" else (at.recall, at.precision)
    distances = np.nan_to_num(np.hypot(across - x, up - y), nan=np.inf)
    return float(thresholds[distances.argmin()]) if len(thresholds) else None


def _roc_chart(ranking: Ranking, at: Outcomes, rows: str) -> Chart:
    curve = theme.line(*roc_tracks(ranking.curves), theme.ROW_SETS[rows])
    traces = [chance_line(), curve, _dot(at.false_rate, at.recall, rows)]
    notes = [text.ROC_NOTE(auc=number(auc)) for auc in ranking.curves.auc.tolist()]
    layout = _unit_square(charts.FALSE_POSITIVE_RATE, charts.TRUE_POSITIVE_RATE)
    return Chart(
        "roc", text.ROC_TITLE[rows](), traces, layout, Steps(notes), 3, pickable=True, square=True
    )


def _precision_recall_chart(ranking: Ranking, at: Outcomes, rows: str) -> Chart:
    # Backwards, so that each precision spans the recall it gained, as in average precision.
    curves = ranking.curves
    x, y = (_backwards(rate_track(r, curves)) for r in (curves.true_rate, ranking.precision))
    chance = ranking.positives / (ranking.positives + ranking.negatives)
    traces = [
        theme.line([0, 1], [chance, chance], theme.MUTED, width=1, dash="dash"),
        theme.line(x, y, theme.ROW_SETS[rows], shape="hv"),
        _dot(at.recall, at.precision, rows),
    ]
    notes = [
        text.PRECISION_NOTE(average=number(average), chance=number(chance))
        for average in ranking.average_precision.tolist()
    ]
    layout, title = _unit_square(text.RECALL, text.PRECISION), text.PRECISION_TITLE()
    key = "precision-recall"
    return Chart(key, title, traces, layout, Steps(notes), 3, pickable=True, square=True)


def _calibration_chart(found: Calibration, rows: str) -> Chart:
    filled = found.rows > 0
    sizes = 5 + 13 * np.sqrt(found.rows / found.rows.sum(axis=1, keepdims=True))
    x, y, size = (
        Track.ragged(values[filled], filled.sum(axis=1))
        for values in (found.predicted, found.observed, sizes)
    )
    colour = theme.ROW_SETS[rows]
    traces = [
        chance_line(),
        theme.line(x, y, colour, width=1),
        theme.points(x, y, {"color": colour, "size": size}),
    ]
    notes = Steps([text.CALIBRATION_NOTE(gap=percent(gap)) for gap in found.gap.tolist()])
    layout = _unit_square(text.PREDICTED_PROBABILITY, text.OBSERVED_SHARE)
    return Chart("calibration", text.CALIBRATION_TITLE(), traces, layout, notes, 3, square=True)


def _unit_square(*titles: Message) -> Spec:
    """With room for the dot in a corner."""
    return theme.layout(*(theme.axis(title(), -0.04, 1.04) for title in titles))


def _backwards(track: Track) -> Track:
    values, end = track.values[::-1], len(track.values)
    return replace(track, values=values, starts=end - track.stops, stops=end - track.starts)


def _dot(x: np.ndarray, y: np.ndarray, rows: str) -> Spec:
    """In each frame that has a value for it."""
    known = ~np.isnan(y)
    across, up = (Track.ragged(values[known], known.astype(int)) for values in (x, y))
    return theme.points(across, up, {"color": theme.ROW_SETS[rows], "size": 14})


def _auc_chart(run: Run, rankings: Rankings, span: int) -> Chart:
    areas = {name: ranking.curves.auc for name, ranking in rankings.items()}
    traces = row_set_lines(run, {name: auc[: run.rounds] for name, auc in areas.items()}, 2)
    notes = [
        " · ".join(f"{charts.ROW_SETS[name]()} {number(auc[t])}" for name, auc in areas.items())
        for t in range(run.frames)
    ]
    layout = theme.layout(theme.round_axis(run.rounds), theme.snug_axis("AUC", *areas.values()))
    title, previews = text.AUC_TITLE(), ("auc", "roc", "precision-recall", "calibration")
    height: Literal["tall", "short"] = "short" if span == 12 else "tall"
    return Chart("auc", title, traces, layout, Steps(notes), span, height, previews=previews)


def _confusion_chart(
    key: str, title: str, counts: np.ndarray, classes: Classes, notes: list[str], span: int
) -> Chart:
    """`counts` is (frames, true class, predicted class). Of two, the second is the positive one.

    A cell has its true class's colour, and is hatched if it holds mistakes.
    """
    names, size = list(classes.values()), len(classes)
    per_row = (SHADES - 1) / counts[0].sum(axis=1, keepdims=True).clip(1)
    hue = SHADES * np.arange(size, dtype=np.uint16)[:, None]
    shades = np.stack([np.ceil(frame * per_row - 1e-9).astype(np.uint8) + hue for frame in counts])
    opacities = np.r_[0, np.linspace(0.08, 0.55, SHADES - 1)]
    colours = [theme.tint(theme.class_colour(k), own) for k in classes for own in opacities]
    edges = np.arange(size + 1) - 0.5
    cells = {
        "type": "heatmap",
        "x": edges,
        "y": edges,
        "z": Track.of(shades),
        "zmin": 0,
        "zmax": len(colours) - 1,
        "colorscale": theme.colour_scale(colours),
        "showscale": False,
        "hoverinfo": "skip",
    }
    every = -(-size // MOST_NAMED)
    ticks = {place: names[place] for place in range(0, size, every)}
    longest = 14 if size < 4 else 8
    layout = theme.layout(
        named_axis(
            text.PREDICTED(), ticks, -0.5, size - 0.5, longest, fixedrange=True, tickangle=0
        ),
        named_axis(text.ACTUAL(), ticks, size - 0.5, -0.5, longest, fixedrange=True),
        annotations=_written(counts) if size <= MOST_WRITTEN else [],
    )
    layout["margin"]["l"] = label_margin(ticks.values(), longest) + 20
    return Chart(key, title, [cells, _hatching(counts)], layout, Steps(notes), span=span)


def _hatching(counts: np.ndarray) -> Spec:
    """Faint, since the counts are written over it."""
    true, predicted = np.nonzero(~np.eye(counts.shape[1], dtype=bool))
    heights = Track.of((counts > 0)[:, true, predicted])
    bars = theme.bars(predicted, heights, theme.tint(theme.MUTED, 0), width=1, hatched=True)
    bars["marker"]["pattern"] |= {"fgcolor": theme.tint(theme.MUTED, 0.45), "size": 8}
    return bars | {"base": true - 0.5}


def _written(counts: np.ndarray) -> list[Spec]:
    size = counts.shape[1]
    labels = []
    for true, predicted in np.ndindex(size, size):
        values, index = np.unique(counts[:, true, predicted], return_inverse=True)
        meaning = f"<br>{text.TWO_BY_TWO[true][predicted]()}" if size == 2 else ""
        style = f"font-size:{20 if size == 2 else 13}px"
        texts = [f'<span style="{style}"><b>{n:,}</b></span>{meaning}' for n in values.tolist()]
        labels.append({"x": predicted, "y": true, "text": Steps(texts, index), "showarrow": False})
    return labels

"""Margins, the training error's bound or the loss, and the effective number of rows, by round."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from boostviz.analysis.margins import (
    Distribution,
    effective_rows,
    error_bound,
    margin_distribution,
    training_error,
)
from boostviz.core.gradient import GradientHistory
from boostviz.experiment import Run, measure
from boostviz.explain import diagnose as explain
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Scene, Steps, Track
from boostviz.figures.curves import growing_line
from boostviz.figures.losses import loss_chart
from boostviz.figures.theme import Spec
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text import charts
from boostviz.text import diagnose as text
from boostviz.text.formats import ROWS, number, percent

RESOLUTION = 2**15 - 1  # margins travel as 16-bit integers
EDGE = 1.04
PREVIEWS = ("bound", "mean-loss", "effective", "margins", "loss")


def margins_scene(run: Run, progress: Progress = no_progress) -> Scene:
    shown = [margin_chart(run, share_of(progress, 0, 4))]
    if run.ensemble.n_classes == 2 and run.rounds:
        shown.append(loss_chart(run, measure(run, share_of(progress, 1, 4))))
    else:
        shown[0] = replace(shown[0], span=12)
    if isinstance(run.history, GradientHistory):
        shown.append(_mean_loss_chart(run, run.history.losses))
        summary = text.WEIGHT_IS_SLOPE()
    else:
        shown.append(_bound_chart(run, share_of(progress, 2, 4)))
        summary = explain.bound(run)
    shown.append(_effective_chart(run, share_of(progress, 3, 4)))
    return Scene(shown, run.rounds, explain.margins(run), summary, run.best_round)


def margin_chart(run: Run, progress: Progress = no_progress) -> Chart:
    row_sets = run.row_sets()
    row_sets.pop("validation", None)
    spreads = {
        name: margin_distribution(run.ensemble, *rows, share_of(progress, stage, len(row_sets)))
        for stage, (name, rows) in enumerate(row_sets.items())
    }
    shade = {"fill": "toself", "fillcolor": theme.tint(theme.MUTED, 0.14)}
    wrong_side = theme.line([-EDGE, 0, 0, -EDGE], [-1, -1, 2, 2], theme.MUTED, width=1) | shade
    traces = [wrong_side, *(_curve(name, spread) for name, spread in spreads.items())]
    sides = [
        {"x": x, "y": y, "text": side(), "showarrow": False, "xanchor": "right"}
        for x, y, side in ((-0.02, 0.95, text.WRONG_SIDE), (1, 0.05, text.SURE_SIDE))
    ]
    layout = theme.layout(
        theme.axis(text.MARGIN_AXIS(), -EDGE, EDGE),
        theme.axis(text.AT_OR_BELOW(), -0.02, 1.02, tickformat=".0%"),
        annotations=sides,
    )
    note = Steps(explain.margin_spread(run, spreads))
    return Chart("margins", text.MARGIN_TITLE(), traces, layout, note)


def _curve(name: str, spread: Distribution) -> Spec:
    quantiles = np.pad(spread.quantiles, ((0, 0), (1, 1)), constant_values=(-1, 1))
    steps = np.rint(quantiles * RESOLUTION).astype(np.int16)
    x = Track.of(steps, scale=1 / RESOLUTION, smooth=True)
    return theme.line(
        x, np.r_[0, spread.shares, 1], theme.ROW_SETS[name], charts.ROW_SETS[name](), shape="hv"
    )


def _bound_chart(run: Run, progress: Progress) -> Chart:
    bound, error = error_bound(run.ensemble), training_error(run.ensemble, run.data.codes, progress)
    name = "Σ∏Z" if run.one_vs_rest else "∏Z"
    kind = text.WEIGHTED_ERROR() if run.settings.balanced else text.TRAINING_ERROR()
    top = theme.headroom(bound.clip(max=1), error)
    traces = [
        # Far above the axis a line's exact course cannot be seen, and would overflow the canvas.
        *growing_line(bound.clip(max=100), run.frames, theme.ACCENT, name, dash="dash"),
        *growing_line(error, run.frames, theme.ROW_SETS["training"], kind),
    ]
    axis = theme.axis(charts.ERROR(), -0.04 * top, top)
    layout, title = theme.layout(theme.round_axis(run.rounds), axis), text.BOUND_TITLE()
    notes = Steps(explain.under_bound(name, error, bound))
    return Chart("bound", title, traces, layout, notes, height="short", previews=PREVIEWS)


def _mean_loss_chart(run: Run, losses: np.ndarray) -> Chart:
    traces = growing_line(losses, run.frames, theme.ROW_SETS["training"], "")
    layout = theme.layout(theme.round_axis(run.rounds), theme.axis("", 0, theme.headroom(losses)))
    notes = Steps([text.MEAN_LOSS(loss=number(loss)) for loss in losses.tolist()])
    title = text.MEAN_LOSS_TITLE()
    return Chart("mean-loss", title, traces, layout, notes, height="short", previews=PREVIEWS)


def _effective_chart(run: Run, progress: Progress) -> Chart:
    sizes, rows = effective_rows(run.history, progress), int(run.trained_rows.sum())
    after = np.pad(sizes, (0, run.rounds - len(run.history)), mode="edge")[1:]
    traces = [
        theme.line([0, run.frames + 1], [rows, rows], theme.MUTED, width=1, dash="dash"),
        *growing_line(after, run.frames, theme.ROW_SETS["training"], ""),
    ]
    notes = Steps(
        [text.EFFECTIVE_NOTE(size=n, rows=ROWS(rows), share=percent(n / rows)) for n in after]
    )
    axis = theme.axis(charts.ROWS_AXIS(), 0, theme.headroom(rows))
    layout, name = theme.layout(theme.round_axis(run.rounds), axis), run.data.class_names[run.focus]
    title = text.EFFECTIVE_FOR_CLASS(name=name) if run.one_vs_rest else text.EFFECTIVE_TITLE()
    return Chart("effective", title, traces, layout, notes, height="short", previews=PREVIEWS)

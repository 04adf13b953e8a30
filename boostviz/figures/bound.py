"""The training error under its bound, the effective number of rows, and their scene."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from boostviz.analysis.bound import effective_rows, error_bound, starting_weight_wrong
from boostviz.experiment import Run
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Scene, Steps
from boostviz.figures.curves import growing_line
from boostviz.figures.diagnose.margins import margin_chart
from boostviz.figures.words import count
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text import diagnose
from boostviz.text.formats import number, percent, sentences

PREVIEWS = ("bound", "effective", "margins")


def margins_scene(run: Run, progress: Progress = no_progress) -> Scene:
    charts = [
        replace(margin_chart(run, share_of(progress, 0, 2)), span=12),
        bound_chart(run),
        effective_chart(run, share_of(progress, 1, 2)),
    ]
    equal_votes = run.settings.algorithm != "real" and not run.one_vs_rest
    sentence = sentences(
        diagnose.MARGIN(),
        diagnose.MARGIN_ONE() if equal_votes else diagnose.MARGIN_ONE_STRONGEST(),
        diagnose.MARGIN_WATCH_HUBER()
        if run.settings.algorithm == "huber"
        else diagnose.MARGIN_WATCH(),
    )
    return Scene(charts, run.rounds, sentence, _about_the_bound(run), run.best_round)


def bound_chart(run: Run) -> Chart:
    bound, error = error_bound(run.model), starting_weight_wrong(run.model, run.data.codes)
    name = "Σ∏Z" if run.one_vs_rest else "∏Z"
    kind = "Training error, weighted" if run.settings.balanced else "Training error"
    top = theme.headroom(bound.clip(max=1), error)
    traces = [
        # Far above the axis a line's exact course cannot be seen, and would overflow the canvas.
        *growing_line(bound.clip(max=100), run.frames, theme.ACCENT, name, dash="dash"),
        *growing_line(error, run.frames, theme.ROW_SETS["Training"], kind),
    ]
    notes = [
        f"Error {number(e)} ≤ {name} " + (f"= {number(b)}" if b <= 1 else "(above 1, so no use)")
        for e, b in zip(error.tolist(), bound.tolist(), strict=True)
    ]
    layout = theme.layout(theme.round_axis(run.rounds), theme.axis("Error", -0.04 * top, top))
    title = "Training error under its bound"
    return Chart("bound", title, traces, layout, Steps(notes), height="short", previews=PREVIEWS)


def effective_chart(run: Run, progress: Progress = no_progress) -> Chart:
    sizes, rows = effective_rows(run.history, progress), int(run.trained_rows.sum())
    after = np.pad(sizes, (0, run.rounds - len(run.history)), mode="edge")[1:]
    traces = [
        theme.line([0, run.frames + 1], [rows, rows], theme.MUTED, width=1, dash="dash"),
        *growing_line(after, run.frames, theme.ROW_SETS["Training"], ""),
    ]
    notes = [
        f"The weights amount to {size:,.1f} of {count(rows, 'row')} ({percent(size / rows)}), "
        "by 1 / Σw²."
        for size in after.tolist()
    ]
    chain = f": {run.data.class_names[run.focus]} against the rest" if run.one_vs_rest else ""
    layout = theme.layout(theme.round_axis(run.rounds), theme.axis("Rows", 0, theme.headroom(rows)))
    title = f"Effective number of rows{chain}"
    return Chart(
        "effective", title, traces, layout, Steps(notes), height="short", previews=PREVIEWS
    )


def _about_the_bound(run: Run) -> str:
    told = "Z is what a round's new weights sum to before they are normalised."
    if run.one_vs_rest:
        return f"{told} One-vs-rest errs only where a chain does, so the chains' bounds add up."
    if run.ensemble.n_classes > 2:
        return (
            f"{told} SAMME accepts learners with ε above ½, which make Z exceed 1; a bound above 1 "
            "is true but says nothing, and runs off the chart."
        )
    if run.settings.algorithm == "huber":
        return sentences(told, diagnose.HUBER_BOUND())
    return f"{told} ∏Z is the mean exponential loss, to which every wrong row adds at least 1."

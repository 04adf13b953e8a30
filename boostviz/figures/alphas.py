"""α per round."""

from __future__ import annotations

import numpy as np

from boostviz.experiment import Run
from boostviz.figures import theme
from boostviz.figures.by_round import chosen_round
from boostviz.figures.chart import Chart, Steps, Track
from boostviz.figures.words import number
from boostviz.text import charts


def alpha_chart(run: Run) -> Chart:
    alphas, frames = np.asarray(run.history.alphas), run.frames
    rounds = np.arange(1, len(alphas) + 1, dtype=np.int32)
    now = Track.current(rounds, frames), Track.current(alphas, frames)
    top = theme.headroom(alphas)
    traces = [
        theme.bars(rounds, alphas, theme.tint(theme.MUTED, 0.3)),
        theme.bars(Track.growing(rounds, frames), Track.growing(alphas, frames), theme.MUTED),
        theme.bars(*now, theme.ACCENT),
        theme.points(*now, {"color": theme.ACCENT, "size": 8}),
        *chosen_round(run, top),
    ]
    size = "mean size of its leaves' votes, α" if run.model.algorithm == "real" else "α"
    notes = [
        f"Round {t}: {size} = {number(alpha)}. Point to preview, click to go."
        if error
        else charts.PERFECT_ALPHA_NOTE(t=t, alpha=number(alpha))
        for t, (alpha, error) in enumerate(zip(alphas, run.history.errors, strict=True), 1)
    ]
    notes += ["No learner was added."] * (frames - len(notes))
    layout = theme.layout(theme.round_axis(run.rounds), theme.axis("α", 0, top), barmode="overlay")
    followed = run.data.class_names[run.focus]
    return Chart(
        "alpha",
        charts.ALPHA_FOR_CLASS(name=followed) if run.one_vs_rest else "Vote α per round",
        traces,
        layout,
        Steps(notes),
        height="short",
        previews=("stump", "alpha"),
    )

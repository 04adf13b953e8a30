"""The cumulative distribution of margins, round by round."""

from __future__ import annotations

import numpy as np

from boostviz.analysis.margins import Distribution, margin_distribution
from boostviz.experiment import Run
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Steps, Track
from boostviz.figures.theme import Spec
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text.formats import number

RESOLUTION = 2**15 - 1  # margins travel as 16-bit integers
EDGE = 1.04


def margin_chart(run: Run, progress: Progress = no_progress) -> Chart:
    row_sets = run.row_sets()
    row_sets.pop("Validation", None)
    spreads = {
        name: margin_distribution(run.model, *rows, share_of(progress, stage, len(row_sets)))
        for stage, (name, rows) in enumerate(row_sets.items())
    }
    shade = {"fill": "toself", "fillcolor": theme.tint(theme.MUTED, 0.14)}
    wrong_side = theme.line([-EDGE, 0, 0, -EDGE], [-1, -1, 2, 2], theme.MUTED, width=1) | shade
    traces = [wrong_side, *(_curve(name, spread) for name, spread in spreads.items())]
    train = spreads["Training"]
    notes = [
        "Below 0: "
        + ", ".join(
            f"{s.negative[t]:,} of {s.rows:,} {name.lower()}" for name, s in spreads.items()
        )
        + f" rows. Lowest training margin {number(train.quantiles[t, 0])}, "
        f"median {number(train.median[t])}."
        for t in range(run.frames)
    ]
    sides = [
        {"x": x, "y": y, "text": text, "showarrow": False, "xanchor": side}
        for x, y, text, side in ((-0.02, 0.95, "← wrong", "right"), (1, 0.05, "surer →", "right"))
    ]
    layout = theme.layout(
        theme.axis("Margin: the own class's lead, as a share of all votes", -EDGE, EDGE),
        theme.axis("Rows at or below", -0.02, 1.02, tickformat=".0%"),
        annotations=sides,
    )
    note = Steps(notes) if run.rounds else "No round was added, so every margin is 0."
    return Chart("margins", "Margin distribution", traces, layout, note)


def _curve(name: str, spread: Distribution) -> Spec:
    quantiles = np.pad(spread.quantiles, ((0, 0), (1, 1)), constant_values=(-1, 1))
    steps = np.rint(quantiles * RESOLUTION).astype(np.int16)
    x = Track.of(steps, scale=1 / RESOLUTION, smooth=True)
    return theme.line(x, np.r_[0, spread.shares, 1], theme.ROW_SETS[name], name, shape="hv")

"""The cumulative distribution of margins, round by round."""

from __future__ import annotations

import numpy as np

from boostviz.analysis.margins import Distribution, margin_distribution
from boostviz.experiment import Run
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Steps, Track
from boostviz.figures.theme import Spec
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text import charts
from boostviz.text import diagnose as text
from boostviz.text.formats import listed, number

RESOLUTION = 2**15 - 1  # margins travel as 16-bit integers
EDGE = 1.04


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
    train = spreads["training"]
    notes = [
        text.MARGIN_NOTE(
            counts=listed(
                text.ROWS_OF[name](part=s.negative[t], rows=s.rows) for name, s in spreads.items()
            ),
            lowest=number(train.quantiles[t, 0]),
            median=number(train.median[t]),
        )
        for t in range(run.frames)
    ]
    sides = [
        {"x": x, "y": y, "text": side(), "showarrow": False, "xanchor": "right"}
        for x, y, side in ((-0.02, 0.95, text.WRONG_SIDE), (1, 0.05, text.SURE_SIDE))
    ]
    layout = theme.layout(
        theme.axis(text.MARGIN_AXIS(), -EDGE, EDGE),
        theme.axis(text.AT_OR_BELOW(), -0.02, 1.02, tickformat=".0%"),
        annotations=sides,
    )
    note = Steps(notes) if run.rounds else text.NO_MARGINS()
    return Chart("margins", text.MARGIN_TITLE(), traces, layout, note)


def _curve(name: str, spread: Distribution) -> Spec:
    quantiles = np.pad(spread.quantiles, ((0, 0), (1, 1)), constant_values=(-1, 1))
    steps = np.rint(quantiles * RESOLUTION).astype(np.int16)
    x = Track.of(steps, scale=1 / RESOLUTION, smooth=True)
    return theme.line(
        x, np.r_[0, spread.shares, 1], theme.ROW_SETS[name], charts.ROW_SETS[name](), shape="hv"
    )

"""Training and test error by round."""

from __future__ import annotations

from boostviz.experiment import Results, Run
from boostviz.figures import theme
from boostviz.figures.by_round import chosen_round, growing_line
from boostviz.figures.chart import Chart, Steps
from boostviz.figures.words import percent


def error_chart(run: Run, results: Results) -> Chart:
    records = results.records
    top = theme.headroom(*(record.error for record in records.values()))
    traces = chosen_round(run, top)
    for name, record in records.items():
        traces += growing_line(record.error[: run.rounds], run.frames, theme.ROW_SETS[name], name)
    notes = [
        " · ".join(
            f"{name} {r.wrong[t]:,} of {r.rows:,} ({percent(r.wrong[t] / r.rows)})"
            for name, r in records.items()
        )
        for t in range(run.frames)
    ]
    layout = theme.layout(theme.round_axis(run.rounds), theme.error_axis(top))
    return Chart(
        "error", "Error by round", traces, layout, Steps(notes), height="short", previews=("error",)
    )

"""Curves that move with the round: α, error and ROC."""

from __future__ import annotations

import numpy as np

from boostviz.analysis.metrics import Curves
from boostviz.experiment import Results, Run
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Steps, Track
from boostviz.figures.theme import Spec
from boostviz.text import charts as text
from boostviz.text.formats import number

RESOLUTION = 2**16 - 1  # rates travel as 16-bit integers


def growing_line(
    values: np.ndarray, frames: int, colour: str, name: str, **style: str
) -> list[Spec]:
    """One value per round: faint for the whole run, solid up to a dot on the current round."""
    rounds = np.arange(1, len(values) + 1, dtype=np.int32)
    so_far = Track.growing(rounds, frames), Track.growing(values, frames)
    now = Track.current(rounds, frames), Track.current(values, frames)
    return [
        theme.line(rounds, values, colour, width=1, **style) | {"opacity": 0.3},
        theme.line(*so_far, colour, name, **style),
        theme.points(*now, {"color": colour, "size": 7}),
    ]


def chosen_round(run: Run, top: float) -> list[Spec]:
    """The round that early stopping chose, if it is on."""
    if not run.settings.early_stopping or not run.rounds:
        return []
    best = run.best_round
    colour = theme.ROW_SETS["validation"]
    return [theme.line([best, best], [0, top], colour, text.CHOSEN_ROUND(t=best), dash="dash")]


def row_set_lines(run: Run, values: dict[str, np.ndarray], top: float) -> list[Spec]:
    """A growing line for each set of rows, over the round that early stopping chose."""
    traces = chosen_round(run, top)
    for name, own in values.items():
        traces += growing_line(own, run.frames, theme.ROW_SETS[name], text.ROW_SETS[name]())
    return traces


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
    note = text.MEAN_ALPHA_NOTE() if run.settings.leaf_alphas else ""
    layout = theme.small_layout(
        theme.round_axis(run.rounds), theme.axis("α", 0, top), barmode="overlay"
    )
    title = text.STEP_TITLE() if run.settings.gradient else text.ALPHA_TITLE()
    if run.one_vs_rest:
        title = text.TITLE_FOR_CLASS(title=title, name=run.data.class_names[run.focus])
    return Chart(
        "alpha",
        title,
        traces,
        layout,
        note,
        height="short",
        previews=("stump", "alpha"),
    )


def error_chart(run: Run, results: Results) -> Chart:
    records = results.metrics
    top = theme.headroom(*(record.error for record in records.values()))
    errors = {name: record.error[: run.rounds] for name, record in records.items()}
    traces = row_set_lines(run, errors, top)
    layout = theme.small_layout(theme.round_axis(run.rounds), theme.error_axis(top))
    return Chart("error", text.ERROR_TITLE(), traces, layout, height="short", previews=("error",))


def roc_layout(**details: object) -> Spec:
    return theme.layout(
        theme.axis(text.FALSE_POSITIVE_RATE(), -0.02, 1.02),
        theme.axis(text.TRUE_POSITIVE_RATE(), -0.02, 1.02),
        **details,
    )


def chance_line() -> Spec:
    return theme.line([0, 1], [0, 1], theme.MUTED, width=1, dash="dash")


def roc_chart(run: Run, results: Results) -> Chart:
    names = run.data.class_names
    two_classes = run.ensemble.n_classes == 2
    records = {name: r for name, r in results.metrics.items() if r.roc and name != "validation"}
    traces = [chance_line()]
    for name, record in records.items():
        leading = name == list(records)[-1]
        for code, curves in record.roc.items():
            if two_classes:
                traces.append(
                    theme.line(*roc_tracks(curves), theme.ROW_SETS[name], text.ROW_SETS[name]())
                )
                continue
            dash = "solid" if leading else "dot"
            trace = theme.line(
                *roc_tracks(curves), theme.class_colour(code), names[code], dash=dash
            )
            # A rare class may have no test rows, and still needs its name.
            traces.append(trace | {"showlegend": leading or code not in records["test"].roc})

    note = text.AUC_NOTE if two_classes else text.MEAN_AUC_NOTE
    title = text.ROC_FOR_CLASS if two_classes else text.ROC_TITLE
    if len(records) > 1 and not two_classes:
        title = text.DOTTED_ROC_TITLE
    areas = [
        [text.AREAS[name](auc=number(auc)) for auc in r.auc.tolist()]
        for name, r in records.items()
        if r.auc is not None
    ]
    notes = [note(areas=", ".join(own)) for own in zip(*areas, strict=True)]
    layout = roc_layout()
    for name in ("xaxis", "yaxis"):
        layout[name]["tickvals"] = [0, 1]
        layout[name]["title"]["standoff"] = 0
    layout["margin"] |= {"l": 40, "b": 34}
    return Chart("roc", title(name=names[1]), traces, layout, Steps(notes), span=3, square=True)


def rate_track(rates: np.ndarray, curves: Curves) -> Track:
    """A rate at each vertex of `curves`."""
    steps = np.rint(rates * RESOLUTION).astype(np.uint16)
    return Track.ragged(steps, curves.lengths, scale=1 / RESOLUTION)


def roc_tracks(curves: Curves) -> tuple[Track, Track]:
    return rate_track(curves.false_rate, curves), rate_track(curves.true_rate, curves)

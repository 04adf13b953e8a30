"""ROC curves with their areas."""

from __future__ import annotations

import numpy as np

from boostviz.analysis.roc import Curves
from boostviz.experiment import Results, Run
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Spec, Steps, Track
from boostviz.figures.words import number

RESOLUTION = 2**16 - 1  # rates travel as 16-bit integers


def roc_layout(**details: object) -> Spec:
    return theme.layout(
        theme.axis("False positive rate", -0.02, 1.02),
        theme.axis("True positive rate", -0.02, 1.02),
        **details,
    )


def chance_line() -> Spec:
    return theme.line([0, 1], [0, 1], theme.MUTED, width=1, dash="dash")


def roc_chart(run: Run, results: Results) -> Chart:
    names = run.data.class_names
    two_classes = len(run.model.classes_) == 2
    records = {name: r for name, r in results.records.items() if r.roc and name != "Validation"}
    traces = [chance_line()]
    for name, record in records.items():
        leading = name == list(records)[-1]
        for code, curves in record.roc.items():
            if two_classes:
                traces.append(theme.line(*roc_tracks(curves), theme.ROW_SETS[name], name))
                continue
            dash = "solid" if leading else "dot"
            trace = theme.line(
                *roc_tracks(curves), theme.class_colour(code), names[code], dash=dash
            )
            # A rare class may have no test rows, and still needs its name.
            traces.append(trace | {"showlegend": leading or code not in records["Test"].roc})

    if two_classes:
        area, remark = "AUC", f"Positive class: {names[1]}."
    else:
        area, remark = "Mean AUC", "Training is dotted." if len(records) > 1 else ""
    areas = {name.lower(): r.auc.tolist() for name, r in records.items() if r.auc is not None}
    notes = [
        f"{area}: {', '.join(f'{name} {number(auc[t])}' for name, auc in areas.items())}. {remark}"
        for t in range(run.frames)
    ]
    return Chart("roc", "ROC", traces, roc_layout(), Steps(notes), span=3)


def rate_track(rates: np.ndarray, curves: Curves) -> Track:
    """A rate at each vertex of `curves`."""
    steps = np.rint(rates * RESOLUTION).astype(np.uint16)
    return Track.ragged(steps, curves.lengths, scale=1 / RESOLUTION)


def roc_tracks(curves: Curves) -> tuple[Track, Track]:
    return rate_track(curves.false_rate, curves), rate_track(curves.true_rate, curves)

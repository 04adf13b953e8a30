"""Captions that depend on the algorithm, the round or a switch."""

from __future__ import annotations

import numpy as np

from boostviz.experiment import Run
from boostviz.figures.chart import Steps, Switch
from boostviz.text import charts
from boostviz.text.formats import sentences


def weight_caption(run: Run, *more: str) -> Steps:
    """For each frame, what becomes of the rows that its learner gets wrong."""
    history = run.history
    perfect = bool((history.errors == 0).any())
    fates = [
        charts.WRONG_ROWS_CAPPED() if run.model.algorithm == "huber" else charts.WRONG_ROWS_GROW(),
        charts.NO_WRONG_ROWS() if perfect else charts.WRONG_ROWS_LAST(),
        "",
    ]
    # Before the last round, at it, or past it.
    index = np.sign(np.arange(1, run.frames + 1) - len(history)) + 1
    return Steps([sentences(charts.AREA_IS_WEIGHT(), fate, *more) for fate in fates], index)


def region_caption() -> Switch:
    return Switch("hard", charts.SHADED_REGIONS(), charts.HARD_REGIONS())

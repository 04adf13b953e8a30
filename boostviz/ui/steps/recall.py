"""What more than one section draws from, worked out once for a run."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from boostviz.figures.steps.ensemble import Backdrop
from boostviz.figures.steps.weight_map import Drawn
from boostviz.ui.current import Current


def drawn_rows(current: Current) -> Drawn:
    return current.remember("steps rows", lambda _: Drawn.of(current.run))


def backdrop(current: Current, through: np.ndarray | None = None) -> Backdrop:
    """The ensemble's regions on the run's plane, or on the one parallel to it through a point."""
    run = current.run
    held = run.plane.held.copy()
    if through is not None:
        hidden = ~np.isin(np.arange(len(held)), run.shown)
        held[hidden] = through[hidden]
    plane = replace(run.plane, held=held)
    return current.remember(
        "steps regions", lambda p: Backdrop.of(run, plane, p), held.tobytes(), label="Drawing"
    )

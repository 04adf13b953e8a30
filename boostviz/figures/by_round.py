"""What charts with the round on their x axis share."""

from __future__ import annotations

import numpy as np

from boostviz.experiment import Run
from boostviz.figures import theme
from boostviz.figures.chart import Spec, Track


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
    if not run.model.early_stopping or not run.rounds:
        return []
    best = run.model.best_round_
    colour = theme.ROW_SETS["Validation"]
    return [theme.line([best, best], [0, top], colour, f"chosen: round {best}", dash="dash")]

"""Which rows to draw, and what each round does to them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce
from itertools import islice

import numpy as np

from boostviz.core import History
from boostviz.progress import Progress, no_progress

MOST_DRAWN = 1000
HEAVIEST_DRAWN = 10
DRAWN_PER_CLASS = 8


def rows_to_draw(
    codes: np.ndarray, eligible: np.ndarray | None = None, history: History | None = None
) -> np.ndarray:
    """Every eligible row, or a sample that keeps each class and the rows that ever weigh most."""
    rows = np.arange(len(codes)) if eligible is None else np.flatnonzero(eligible)
    if len(rows) <= MOST_DRAWN:
        return rows
    priority = np.random.default_rng([0, 1]).random(len(rows))  # no feature's jitter has this seed
    for code in np.unique(codes[rows]):
        members = np.flatnonzero(codes[rows] == code)
        priority[members[np.argsort(priority[members])[:DRAWN_PER_CLASS]]] = -1
    if history is not None:
        peak = reduce(np.maximum, history.staged_weights())[rows]
        priority[np.argpartition(peak, -HEAVIEST_DRAWN)[-HEAVIEST_DRAWN:]] = -1
    return rows[np.sort(np.argpartition(priority, MOST_DRAWN)[:MOST_DRAWN])]


@dataclass(frozen=True)
class WeightHistory:
    """Per frame: the weights a learner was fitted to, and its mistakes."""

    weights: np.ndarray  # (frames + 1, drawn rows); the last is what the last round leaves
    missed: np.ndarray  # (frames, drawn rows)
    missed_count: np.ndarray  # (frames,) over all counted rows, drawn or not


def follow_weights(
    history: History,
    X: np.ndarray,
    counted: np.ndarray,
    drawn: np.ndarray,
    frames: int,
    progress: Progress = no_progress,
) -> WeightHistory:
    """Frames after the history's last round keep its final weights and have no mistakes."""
    weights = np.empty((frames + 1, len(drawn)), dtype=np.float32)
    missed = np.zeros((frames, len(drawn)), dtype=bool)
    missed_count = np.zeros(frames, dtype=int)
    for t, before in enumerate(islice(history.staged_weights(), frames + 1)):
        weights[t] = before[drawn]
        if t < len(history):
            wrong = history.learners[t].predict(X) != history.y
            missed[t] = wrong[drawn]
            missed_count[t] = np.count_nonzero(wrong & counted)
        progress(t, frames)
    weights[len(history) + 1 :] = weights[len(history)]
    return WeightHistory(weights, missed, missed_count)

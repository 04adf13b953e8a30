"""The training rows that the finished model believes least, and what the rounds did to one."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from boostviz.analysis.margins import margins
from boostviz.analysis.metrics import score_blocks
from boostviz.core import History
from boostviz.core.estimator import AdaBoost
from boostviz.data.dataset import Dataset, unique_names
from boostviz.progress import Progress, no_progress, share_of

MOST_SUSPECTS = 5000
USUAL_SHARE, USUAL_FEWEST = 0.02, 10


@dataclass(frozen=True)
class Hardest:
    """Training rows from the lowest margin up. Rows with equal margins keep their order."""

    rows: np.ndarray  # positions in X
    margins: np.ndarray
    verdicts: np.ndarray  # the class that the model predicts


def hardest_rows(model: AdaBoost, data: Dataset) -> Hardest:
    every = margins(model, data.X, data.codes)
    rows = np.argsort(every, kind="stable")[:MOST_SUSPECTS]
    return Hardest(rows, every[rows], model.predict(data.X[rows]))


def most_suspects(data: Dataset) -> int:
    return min(len(data.X) // 2, MOST_SUSPECTS)


def usual_suspects(data: Dataset) -> int:
    """How many rows to suspect unless told: as many as were flipped, where that is known."""
    if data.flipped is not None and data.flipped.any():
        return min(int(data.flipped.sum()), most_suspects(data))
    rows = len(data.X)
    wanted = max(round(rows * USUAL_SHARE), min(USUAL_FEWEST, rows // 5), 1)
    return min(wanted, most_suspects(data))


def suspect_table(
    source: Dataset, hardest: Hardest, count: int, names: tuple[str, ...]
) -> pd.DataFrame:
    """The first `count` rows: the model's view of each, then its values as `source` has them.

    `names` are those of the model's classes.
    """
    rows = hardest.rows[:count]
    found = {
        "Row": source.row_numbers[rows],
        "Labelled": np.take(source.class_names, source.codes[rows]),
        "Model says": np.take(names, hardest.verdicts[:count]),
        "Margin": hardest.margins[:count],
    }
    if source.flipped is not None:
        found["Flipped"] = source.flipped[rows]
    if source.table is None:
        values = pd.DataFrame(source.X[rows], columns=list(source.feature_names))
    else:
        values = source.table.iloc[rows].reset_index(drop=True)
    table = pd.concat([pd.DataFrame(found), values], axis=1)
    # The source's columns keep their names, whatever they are.
    unique = unique_names([*map(str, values.columns), *found])
    return table.set_axis([*unique[-len(found) :], *unique[: -len(found)]], axis=1)


@dataclass(frozen=True)
class Story:
    """One training row through the rounds, set against the rival it ends up with."""

    own: int
    rival: int  # the best-scoring other class in the finished model
    votes: np.ndarray  # (rounds,) what each round gave its own class, less what it gave the rival
    # (rounds,) after each round, per chain followed, as multiples of an equal share.
    weights: dict[int, np.ndarray]

    @property
    def lead(self) -> np.ndarray:
        return self.votes.cumsum()


def row_story(model: AdaBoost, data: Dataset, row: int, progress: Progress = no_progress) -> Story:
    """One-vs-rest weighs a row once per class; the chains of its own and its rival are followed."""
    x, own = data.X[[row]], int(data.codes[row])
    scores = np.concatenate(list(score_blocks(model, x)))[:, 0]
    if scores.ndim == 1:
        scores = np.column_stack([np.zeros_like(scores), scores])
    final = scores[max(model.best_round_ - 1, 0)]
    rival = int(np.where(np.arange(len(final)) == own, -np.inf, final).argmax())
    lead = (scores[:, own] - scores[:, rival])[: model.n_rounds_]
    chains = [own, rival] if len(model.histories_) > 1 else [0]
    weights = {
        chain: _weights(model.histories_[chain], row, len(lead), share_of(progress, i, len(chains)))
        for i, chain in enumerate(chains)
    }
    return Story(own, rival, np.diff(lead, prepend=0), weights)


def _weights(history: History, row: int, rounds: int, progress: Progress) -> np.ndarray:
    path = []
    for weights in history.staged_weights():
        path.append(weights[row])
        progress(len(path), len(history) + 1)
    padded = np.pad(path, (0, rounds - len(history)), mode="edge")
    return padded[1:] * np.count_nonzero(history.start)

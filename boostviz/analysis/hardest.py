"""Hard training rows: the lowest margins, a table of rows, and one row round by round."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from boostviz.analysis.margins import margins
from boostviz.analysis.suspects import Misses, Suspects
from boostviz.core import Ensemble, History
from boostviz.data.dataset import Dataset, unique_names
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text import diagnose as text

MOST_SUSPECTS = 5000
USUAL_SHARE, USUAL_FEWEST = 0.02, 10


@dataclass(frozen=True)
class Hardest:
    """Training rows from the lowest margin up. Rows with equal margins keep their order."""

    rows: np.ndarray  # positions in X
    margins: np.ndarray
    predictions: np.ndarray


def hardest_rows(
    model: Ensemble | BaseEstimator, data: Dataset, progress: Progress = no_progress
) -> Hardest:
    """Of a model that was fitted to `data.codes`."""
    ensemble = model if isinstance(model, Ensemble) else model.ensemble_
    every = margins(ensemble, data.X, data.codes, progress=progress)
    rows = np.argsort(every, kind="stable")[:MOST_SUSPECTS]
    return Hardest(rows, every[rows], ensemble.predict(data.X[rows]))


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
    source: Dataset, hardest: Hardest | Suspects | Misses, count: int, names: tuple[str, ...]
) -> pd.DataFrame:
    """The first `count` rows: the model's view of each, then its values as `source` has them.

    `names` are those of the model's classes.
    """
    rows = hardest.rows[:count]
    labels, predicted = source.y[rows], hardest.predictions[:count]
    if source.classes:
        labels = np.take(source.class_names, source.codes[rows])
        predicted = np.take(names, predicted)
    found = {text.ROW_COLUMN(): source.row_numbers[rows], text.LABEL_COLUMN(): labels}
    if isinstance(hardest, Misses):
        found[text.PREDICTION_COLUMN()] = predicted
        found[text.RESIDUAL_COLUMN()] = labels - predicted
    elif isinstance(hardest, Suspects):
        found[text.LOOKS_LIKE_COLUMN()] = predicted
        found[text.PROBABILITY_COLUMN()] = hardest.probabilities[:count]
    else:
        found[text.PREDICTION_COLUMN()] = predicted
        found[text.MARGIN_COLUMN()] = hardest.margins[:count]
    if source.flipped is not None:
        found[text.FLIPPED_COLUMN()] = source.flipped[rows]
    if source.table is None:
        values = pd.DataFrame(source.X[rows], columns=list(source.feature_names))
    else:
        values = source.table.iloc[rows].reset_index(drop=True)
    table = pd.concat([pd.DataFrame(found), values], axis=1)
    # The source's columns keep their names, whatever they are.
    unique = unique_names([*map(str, values.columns), *found])
    return table.set_axis([*unique[-len(found) :], *unique[: -len(found)]], axis=1)


@dataclass(frozen=True)
class RowHistory:
    """One training row by round: its own class against the best other class in the end."""

    own: int
    other: int
    gains: np.ndarray  # (rounds,) what each round adds to the lead of its own class
    # For each booster followed, (rounds,) its weight after the round, as a multiple of the mean.
    weights: dict[int, np.ndarray]
    start: float  # the lead before any round

    @property
    def lead(self) -> np.ndarray:
        return self.start + self.gains.cumsum()


def row_history(
    ensemble: Ensemble, data: Dataset, row: int, progress: Progress = no_progress
) -> RowHistory:
    """One-vs-rest weighs a row once for each class; the weights of those two are followed."""
    own = int(data.codes[row])
    scores = np.array([now[0].copy() for now in ensemble.running_scores(data.X[[row]])])
    if scores.ndim == 1:
        scores = np.column_stack([np.zeros_like(scores), scores])
    final = scores[ensemble.best_round]
    other = int(np.where(np.arange(len(final)) == own, -np.inf, final).argmax())
    lead, rounds = scores[:, own] - scores[:, other], ensemble.n_rounds
    boosters = [own, other] if ensemble.one_vs_rest else [0]
    weights = {
        k: _weights(ensemble.histories[k], row, rounds, share_of(progress, i, len(boosters)))
        for i, k in enumerate(boosters)
    }
    return RowHistory(own, other, np.diff(lead), weights, float(lead[0]))


def _weights(history: History, row: int, rounds: int, progress: Progress) -> np.ndarray:
    path = []
    for weights in history.staged_weights():
        path.append(weights[row])
        progress(len(path), len(history) + 1)
    padded = np.pad(path, (0, rounds - len(history)), mode="edge")
    return padded[1:] * np.count_nonzero(history.start)

"""A run's predictions for rows that have no label."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from boostviz.data.dataset import Dataset, unique_names
from boostviz.data.load import Column, Note, Reading
from boostviz.experiment import Run, prepare
from boostviz.progress import Progress, no_progress
from boostviz.settings import Settings
from boostviz.text import data as messages

BLOCK_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class Predictions:
    table: pd.DataFrame  # the prediction and its scores, then the file's own columns as typed
    counts: dict[str, int]  # rows predicted to be of each class
    notes: tuple[Note, ...]

    @property
    def nbytes(self) -> int:
        return int(self.table.memory_usage(deep=True).sum())


def predict_file(
    settings: Settings, source: Dataset, run: Run, content: bytes, progress: Progress = no_progress
) -> Predictions:
    """The file has the columns of `source`, the data that the run's features were made from.

    Every row comes back in its place. One with no usable cell gets an empty prediction.
    """
    if run.data.reading:
        rows, X = run.data.reading.encode(content)
    else:
        data = prepare(settings, replace(source, reading=_plain_numbers(source)))
        assert data.reading
        rows, X = data.reading.encode(content)
        X = X[:, [data.feature_names.index(name) for name in run.data.feature_names]]
    blocks = []
    for start in range(0, len(X), BLOCK_ROWS):
        blocks.append(run.ensemble.scores(X[start : start + BLOCK_ROWS]))
        progress(start, len(X))
    scores = np.concatenate(blocks)
    names, winners = run.data.class_names, run.ensemble.decide(scores)
    empty = np.isnan(X).all(axis=1)
    scores[empty] = np.nan
    scored = names[1:2] if scores.ndim == 1 else names[: scores.shape[1]]
    ours = pd.DataFrame(scores, rows.index)
    ours.insert(0, "", np.where(empty, "", np.array(names, dtype=object)[winners]))
    # Where a name is taken, ours gives way.
    headings = [messages.PREDICTION(), *(messages.SCORE(name=name) for name in scored)]
    ours.columns = pd.Index(unique_names([*rows.columns, *headings])[-len(headings) :])
    table = pd.concat([ours, rows], axis=1)
    table.attrs = {"headings": rows.attrs["headings"]}
    counts = {names[code]: int(n) for code, n in enumerate(np.bincount(winners[~empty])) if n}
    notes = rows.attrs["notes"]
    if n := int(empty.sum()):
        notes += (Note(messages.NO_PREDICTION(n), "skipped", messages.NO_PREDICTION_BRIEF(n)),)
    return Predictions(table, counts, notes)


def _plain_numbers(data: Dataset) -> Reading:
    """How a file of these features would have been read, for data that came from no file."""
    *features, label = unique_names([*data.feature_names, "class"])
    columns = (*(Column(name, "number") for name in features), Column(label, "category", False))
    return Reading("text", separator=",", label=label, classes=data.classes, columns=columns)

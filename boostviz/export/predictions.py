"""A run's predictions for rows that have no label."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from boostviz.analysis.staged import Progress, no_progress
from boostviz.data.dataset import Dataset
from boostviz.data.header import unique_names
from boostviz.data.load import Reading, load_file
from boostviz.data.save import to_csv
from boostviz.experiment import Run, prepare
from boostviz.settings import Settings

BLOCK_ROWS = 20_000


@dataclass(frozen=True, eq=False)
class Predictions:
    table: pd.DataFrame  # the prediction and its scores, then the file's own columns
    counts: dict[str, int]  # rows predicted to be of each class
    notes: tuple[str, ...]

    @property
    def nbytes(self) -> int:
        return int(self.table.memory_usage(deep=True).sum())


def predict_file(
    settings: Settings, source: Dataset, run: Run, content: bytes, progress: Progress = no_progress
) -> Predictions:
    """The file has the columns of `source`, the data that the run's features were made from."""
    if run.data.reading:
        rows, X = run.data.reading.encode(content)
    else:
        data = prepare(settings, replace(source, reading=_plain_numbers(source.feature_names)))
        assert data.reading
        rows, X = data.reading.encode(content)
        X = X[:, [data.feature_names.index(name) for name in run.data.feature_names]]
    blocks = []
    for start in range(0, len(X), BLOCK_ROWS):
        blocks.append(run.model.decision_function(X[start : start + BLOCK_ROWS]))
        progress(start, len(X))
    scores = np.concatenate(blocks)
    names, winners = run.data.class_names, run.model.decide(scores)
    scored = names[1:2] if scores.ndim == 1 else names[: scores.shape[1]]
    ours = pd.DataFrame(scores, rows.index, [f"score for {name}" for name in scored])
    ours.insert(0, "prediction", np.array(names, dtype=object)[winners])
    table = pd.concat([ours, rows], axis=1).rename_axis(None)
    table.columns = pd.Index(unique_names(list(table.columns)))
    counts = {names[code]: int(n) for code, n in enumerate(np.bincount(winners)) if n}
    return Predictions(table, counts, tuple(rows.attrs["notes"]))


def _plain_numbers(features: tuple[str, ...]) -> Reading | None:
    """How a file of these features would have been read, for data that came from no file."""
    *columns, label = unique_names([*features, "class"])
    sample = pd.DataFrame({**dict.fromkeys(columns, (0.5, 1.5)), label: (0, 1)})
    return load_file(to_csv(sample), label, header=True, test_share=0).reading

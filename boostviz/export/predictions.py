"""A run's predictions for new rows or for its test rows, with probabilities and reasons."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from boostviz.analysis.influence import source_columns
from boostviz.analysis.metrics import class_scores
from boostviz.core import Ensemble
from boostviz.data.dataset import Dataset, unique_names
from boostviz.data.load import Column, Note, Reading, Table
from boostviz.data.save import column_names, row_frame
from boostviz.experiment import Run, prepare
from boostviz.progress import Progress, no_progress, share_of
from boostviz.settings import Settings
from boostviz.text import data as messages

BLOCK_ROWS = 20_000
BLOCK_CELLS = 8_000_000  # contributions held at once
MOST_REASONS = 3
SMALLEST_PUSH = 1e-9  # anything less is rounding error

Cells = list[tuple[str, pd.Series]]  # training columns, with their values in the rows to predict


class Threshold(NamedTuple):
    """Rows above it get class `code`. It is on the score of two classes, else on a probability."""

    code: int
    value: float


@dataclass(frozen=True, eq=False)
class Predictions:
    # The prediction and its scores, the file's own columns as typed, probabilities and reasons.
    table: pd.DataFrame
    answers: list[str]  # the columns to read first
    rows: int  # all that were predicted, of which `table` may hold only the first
    counts: dict[str, int]  # rows predicted to be of each class
    notes: tuple[Note, ...] = ()
    span: tuple[float, float] | None = None  # in regression, the lowest and highest prediction

    @property
    def answers_first(self) -> pd.DataFrame:
        return self.table[list(dict.fromkeys([*self.answers, *self.table.columns]))]

    @property
    def nbytes(self) -> int:
        return int(self.table.memory_usage(deep=True).sum())


def predict_file(
    settings: Settings,
    source: Dataset,
    run: Run,
    content: bytes,
    progress: Progress = no_progress,
    threshold: Threshold | None = None,
    most_rows: int | None = None,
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
    empty, notes = np.isnan(X).all(axis=1), rows.attrs["notes"]
    if n := int(empty.sum()):
        notes += (Note(messages.NO_PREDICTION(n), "skipped", messages.NO_PREDICTION_BRIEF(n)),)
    found = _predict(settings, source, run, rows[:most_rows], X, empty, threshold, progress)
    return replace(found, notes=notes)


def predict_test_rows(
    settings: Settings,
    source: Dataset,
    run: Run,
    file: bytes | Table | None = None,
    progress: Progress = no_progress,
    threshold: Threshold | None = None,
    most_rows: int | None = None,
) -> Predictions:
    """Each with its number and its label. `file` is the one that they came from, if any."""
    numbers, X = source.test_row_numbers[:most_rows], run.data.X_test
    if file is None:
        rows = row_frame(source, test=True)[:most_rows]
        rows.attrs["columns"] = {name: name for name in rows.columns}
    else:
        rows = source.reading.typed_rows(file, numbers)
    rows.insert(0, _free([messages.ROW()], rows)[0], numbers)
    return _predict(settings, source, run, rows, X, np.zeros(len(X), bool), threshold, progress)


def _predict(
    settings: Settings,
    source: Dataset,
    run: Run,
    rows: pd.DataFrame,
    X: np.ndarray,
    empty: np.ndarray,
    threshold: Threshold | None,
    progress: Progress,
) -> Predictions:
    """`rows` are the first rows of X, as their file has them."""
    ensemble, names, n, blocks = run.ensemble, run.data.class_names, len(rows), []
    for start in range(0, len(X), BLOCK_ROWS):
        blocks.append(ensemble.scores(X[start : start + BLOCK_ROWS]))
        share_of(progress, 0, 2)(start, len(X))
    scores = np.concatenate(blocks)
    winners, counts, span = None, {}, None
    if names:
        winners = _decide(ensemble, scores, threshold)
        counts = {names[code]: int(k) for code, k in enumerate(np.bincount(winners[~empty])) if k}
        winners = winners[:n]
    elif not empty.all():
        span = float(scores[~empty].min()), float(scores[~empty].max())

    scores, X, empty = scores[:n], X[:n], empty[:n]
    after: list[tuple[str, Any]]
    if winners is None:
        before, after = [(messages.PREDICTION(), np.where(empty, np.nan, scores))], []
    else:
        before, after = _class_columns(run, scores, winners, empty)
    groups = source_columns(run.data)
    top, pushes = _top_pushes(ensemble, list(groups.values()), X, winners, share_of(progress, 1, 2))
    top[:, empty], pushes[:, empty] = -1, np.nan
    after += _reasons(_cells(settings, source, run, rows, X), top, pushes)
    answers = len(after)
    if threshold:
        on = (messages.SCORE if scores.ndim == 1 else messages.PROBABILITY)(
            name=names[threshold.code]
        )
        after.append((messages.THRESHOLD(heading=on), np.full(n, threshold.value)))

    headings, values = zip(*before, *after, strict=True)
    ours = pd.DataFrame(dict(zip(_free(list(headings), rows), values, strict=True)), rows.index)
    first, last = ours.iloc[:, : len(before)], ours.iloc[:, len(before) :]
    table = pd.concat([first, rows, last], axis=1)
    table.attrs = {"headings": rows.attrs.get("headings", {})}
    leading = [*_ids(source, rows), first.columns[0], *last.columns[:answers]]
    return Predictions(table, leading, sum(map(len, blocks)), counts, span=span)


def _class_columns(
    run: Run, scores: np.ndarray, winners: np.ndarray, empty: np.ndarray
) -> tuple[list[tuple[str, Any]], list[tuple[str, Any]]]:
    """The class and its scores, which go before the file's columns, and the probabilities."""
    names, probabilities = run.data.class_names, run.ensemble.probabilities(scores)
    scores[empty] = probabilities[empty] = np.nan
    scored = {1: scores} if scores.ndim == 1 else dict(enumerate(scores.T))
    before = [(messages.PREDICTION(), np.where(empty, "", np.array(names, dtype=object)[winners]))]
    before += [(messages.SCORE(name=names[k]), scored[k]) for k in scored]
    return before, [(messages.PROBABILITY(name=names[k]), probabilities[:, k]) for k in scored]


def _decide(ensemble: Ensemble, scores: np.ndarray, threshold: Threshold | None) -> np.ndarray:
    """Rows that are not above a threshold get the best of the other classes."""
    if threshold is None:
        return ensemble.decide(scores)
    above = class_scores(ensemble, scores)[threshold.code] > threshold.value
    if scores.ndim == 1:
        return above.astype(np.intp)
    others = np.where(np.arange(scores.shape[1]) == threshold.code, -np.inf, scores)
    return np.where(above, threshold.code, ensemble.decide(others))


def _top_pushes(
    ensemble: Ensemble,
    groups: list[list[int]],
    X: np.ndarray,
    winners: np.ndarray | None,
    progress: Progress,
) -> tuple[np.ndarray, np.ndarray]:
    """(reasons, rows) the groups of features that push most towards each row's winning class,
    and their contributions to the score. Where fewer push that way, -1 and NaN.

    In regression there are no `winners`, and the largest pushes either way count."""
    shape = min(MOST_REASONS, len(groups)), len(X)
    top, pushes = np.full(shape, -1), np.full(shape, np.nan)
    size = min(BLOCK_ROWS, BLOCK_CELLS // (ensemble.start.size * (X.shape[1] + 1)))
    starts = range(0, len(X), size)
    for stage, start in enumerate(starts):
        block = slice(start, start + size)
        parts = ensemble.contributions(X[block], share_of(progress, stage, len(starts)))
        rows = np.arange(len(parts))
        if winners is not None and parts.ndim == 3:
            parts = parts[rows, winners[block]]
        sums = np.column_stack([parts[:, group].sum(axis=1) for group in groups])
        if winners is None:
            towards = np.abs(sums)
        else:
            negative = (winners[block] == 0) & (ensemble.n_classes == 2)
            towards = np.where(negative[:, None], -sums, sums)
        for rank in range(len(top)):
            best = towards.argmax(axis=1)
            counts = towards[rows, best] > SMALLEST_PUSH
            top[rank, block] = np.where(counts, best, -1)
            pushes[rank, block] = np.where(counts, sums[rows, best], np.nan)
            towards[rows, best] = 0
    return top, pushes


def _cells(
    settings: Settings,
    source: Dataset,
    run: Run,
    rows: pd.DataFrame,
    X: np.ndarray,
) -> Cells:
    """The column behind each group of features. A principal component stands for itself."""
    firsts = {run.data.feature_names[f[0]]: f[0] for f in source_columns(run.data).values()}
    if settings.reduce in ("pca2", "pca95"):
        return [(name, pd.Series(X[:, feature])) for name, feature in firsts.items()]
    columns = (source.reading or _plain_numbers(source)).columns
    names = [column.name for column in columns if column.used for _ in column.feature_names]
    owners = dict(zip(source.feature_names, names, strict=True))
    return [(owners[name], rows[rows.attrs["columns"][owners[name]]]) for name in firsts]


def _reasons(cells: Cells, top: np.ndarray, pushes: np.ndarray) -> list[tuple[str, Any]]:
    """Three columns for each reason: the column's name, the row's value in it, and its push."""
    names = np.array([*(name for name, _ in cells), None], dtype=object)
    found: list[tuple[str, Any]] = []
    for rank, chosen in enumerate(top):
        values = np.full(len(chosen), None, dtype=object)
        for at, (_, column) in enumerate(cells):
            rows = np.flatnonzero(chosen == at)
            values[rows] = column.take(rows).to_numpy(dtype=object)
        headings = (heading(n=rank + 1) for heading in messages.REASON)
        found += zip(headings, (names[chosen], values, pushes[rank]), strict=True)
    return found


def _ids(source: Dataset, rows: pd.DataFrame) -> list[str]:
    """The columns of `rows` that training left out as ids."""
    columns, theirs = source.reading.columns if source.reading else (), rows.attrs["columns"]
    return [theirs[c.name] for c in columns if c.reason == messages.IS_ID() and c.name in theirs]


def _free(headings: list[str], rows: pd.DataFrame) -> list[str]:
    """Where the file has one of our names, ours gives way."""
    return unique_names([*rows.columns, *headings])[-len(headings) :]


def _plain_numbers(data: Dataset) -> Reading:
    """How a file of these features would have been read, for data that came from no file."""
    *features, label = column_names(data)
    kind = "category" if data.classes else "number"
    columns = (*(Column(name, "number") for name in features), Column(label, kind, False))
    return Reading("text", separator=",", label=label, classes=data.classes, columns=columns)

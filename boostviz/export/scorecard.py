"""A model of stumps as a table of points, which add up to a row's exact score."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from boostviz.analysis.influence import source_columns
from boostviz.core.scores import Term, zero_scores
from boostviz.data import values
from boostviz.data.load import Column
from boostviz.experiment import Run
from boostviz.settings import Settings
from boostviz.text import report as text

# A spreadsheet has no infinity, so the outer ranges end at the largest round value that it holds.
ENDS = (-1e307, 1e307)
DATE_ENDS = ("1900-01-01 00:00:00", "9999-12-31 23:59:59")
FIELDS = ["column", "kind", "category", "above", "up_to", "unit"]

_Line = tuple[dict[str, Any], Any]  # its fields, and the column's features in a row that it covers


def has_scorecard(settings: Settings) -> bool:
    """Whether each learner asks about one of the data's own columns."""
    return settings.depth == 1 and settings.reduce in ("none", "top")


def scorecard(run: Run) -> pd.DataFrame:
    """For a run that `has_scorecard`. A row takes the base line, and one line of each column.

    A column's points average 0 over the rows that were trained on, as in the Features charts.
    """
    data, ensemble = run.data, run.ensemble
    terms = [term for own in ensemble.rounds[: ensemble.best_round] for term in own]
    read = {column.name: column for column in data.reading.columns} if data.reading else {}
    read |= {c.feature_names[0]: c for c in read.values() if c.type == "date"}
    trained = np.asfortranarray(run.row_sets()["training"][0])

    def added(own: list[Term], X: np.ndarray) -> np.ndarray:
        scores = zero_scores(len(X), ensemble.n_classes or 2)
        for term in own:
            term.add_to(scores, X)
        return scores.reshape(len(X), -1)

    fields, points = [{"kind": "base"}], [ensemble.start.reshape(1, -1).astype(float)]
    for name, features in source_columns(data).items():
        if not (own := [term for term in terms if term.tree.feature[0] in features]):
            continue
        column = read.get(name, Column(name, "number"))
        meanings = [(data.categories or {}).get(data.feature_names[f]) for f in features]
        if encoded := [meaning[1] for meaning in meanings if meaning]:
            lines = list(_categories(column, encoded))
        else:
            lines = list(_ranges(column, np.unique([term.tree.threshold[0] for term in own])))
        lines.append(({"kind": "missing"}, np.nan))
        X = np.zeros((len(lines), ensemble.n_features))
        for row, (line, cells) in zip(X, lines, strict=True):
            row[features] = cells
            fields.append({"column": column.name, **line})
        mean = added(own, trained).mean(axis=0)
        points[0] += mean
        points.append(added(own, X) - mean)

    names = data.class_names[1:2] if ensemble.n_classes == 2 else data.class_names
    headings = [f"points_{name}" for name in names[: ensemble.n_classes]] or ["points"]
    table = pd.DataFrame(fields, columns=FIELDS, dtype=object)
    if table["unit"].isna().all():
        del table["unit"]
    return table.join(pd.DataFrame(np.vstack(points), columns=headings))


def _categories(column: Column, encoded: list[str]) -> Iterator[_Line]:
    """Each spelling that training saw, then every other value."""
    counts_as = {name: name for name in column.categories or encoded} | dict(column.spellings)
    for spelling, name in counts_as.items():
        yield {"kind": "category", "category": spelling}, [name == other for other in encoded]
    yield {"kind": "other"}, 0


def _ranges(column: Column, thresholds: np.ndarray) -> Iterator[_Line]:
    """A value on a threshold belongs to the range below it, as in the stump."""
    bounds: list[Any] = [ENDS[0], *thresholds.tolist(), ENDS[1]]
    if column.type == "date":
        bounds = [DATE_ENDS[0], *map(_last_second, thresholds.tolist()), DATE_ENDS[1]]
    unit = text.HOURS() if column.unit == values.CLOCK else column.unit or None
    for (above, up_to), inside in zip(pairwise(bounds), [*thresholds, np.inf], strict=True):
        yield {"kind": "range", "above": above, "up_to": up_to, "unit": unit}, inside


def _last_second(years: float) -> str:
    """The last moment that the reader turns into no more than this year with a fraction."""
    start, end = (np.datetime64(int(years) - 1970 + n, "Y").astype("M8[s]") for n in (0, 1))
    near = (start + (end - start) * (years % 1) + np.arange(-2, 3)).astype(str)
    within = values.parse_dates(pa.array(near), day_first=False) <= years
    return str(near[within][-1]).replace("T", " ")

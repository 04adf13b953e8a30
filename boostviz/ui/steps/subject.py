"""The row that "Why this row?" is about, read from the link and written to it.

The link holds the `row`'s number, `of=test` for a test file's, and in `point` the values set since,
as column_value pairs: `0_1.5,3_nan`. No cell is in the link: a category is its place in a list,
and a column of just two numbers is `low` or `high`.
"""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import numpy as np

from boostviz.analysis.influence import source_columns
from boostviz.analysis.plane import NO_FEATURE
from boostviz.analysis.row_form import Field, Row, fields_of, find_row
from boostviz.data.dataset import Dataset
from boostviz.data.reduce import mutual_information
from boostviz.experiment import prepare
from boostviz.ui import state
from boostviz.ui.browser import Pick
from boostviz.ui.current import Current
from boostviz.ui.rows import row_parameters
from boostviz.ui.steps import parts

LAST_ROW = 10**12
Fields = dict[str, Field]  # by their ids in the link


class Subject:
    """The row that is named, or else the one followed on Explore, or else a typical one."""

    def __init__(self, current: Current) -> None:
        self.current, self.run = current, current.run
        self.projected = current.settings.reduce not in ("none", "top")
        followed = state.for_browser(follows_round=True)["knownView"].get("follow", "")
        self.followed = int(followed[:12]) if followed.isdecimal() else 0
        self.number = state.get_number("row", self.followed, 0, LAST_ROW)
        self.row = find_row(self.run.data, self.number, state.get("of") == "test")
        # The model's columns, which have the bars, and the file's. Only a projection parts them.
        self.inputs = self.columns = current.cached("fields", lambda _: self._fields(self.run.data))
        if self.projected:
            self.columns = current.cached("source-fields", lambda _: self._source_fields())
        self.every = self.columns | self.inputs
        self.edits = self._edits_in_link()

    def _edits_in_link(self) -> dict[str, float]:
        edits = {}
        for pair in state.get("point").split(","):
            with suppress(ValueError, KeyError):
                name, spelled = pair.split("_")
                value = float(_bands(self.every[name]).get(spelled, spelled))
                if self.every[name].allows(value):
                    edits[name] = value
        return edits

    @property
    def through_projection(self) -> bool:
        """False once the map is clicked: a point among the components has no columns."""
        return self.projected and self.edits.keys().isdisjoint(self.inputs)

    @property
    def fields(self) -> Fields:
        """Those that the visitor can edit."""
        return self.columns if self.through_projection else self.inputs

    def value(self, name: str) -> float:
        if self.projected and name in self.inputs:
            return float(self.point[self.inputs[name].features[0]])
        data, field = self.current.source if self.projected else self.run.data, self.columns[name]
        return self.edits.get(name, field.read(data, self.row) if self.row else field.typical)

    @cached_property
    def point(self) -> np.ndarray:
        """The model's features."""
        return self._features(self.edits)

    @cached_property
    def unedited(self) -> np.ndarray:
        return self._features({})

    def open(self, row: Row | None) -> None:
        # Row 0 is no row, whichever is followed.
        number = row.number if row else 0 if self.followed else None
        state.update(click=True, **row_parameters(number, bool(row and row.test)))

    def edit(self, values: dict[str, float]) -> None:
        pairs = []
        # The next value is often typed before the page has caught up with the last.
        for name, value in (self._edits_in_link() | values).items():
            words = {band: word for word, band in _bands(self.every[name]).items()}
            pairs.append(f"{name}_{words.get(value, float(value))}")
        state.update(point=",".join(pairs), row=self.number or state.get("row"))

    def pick(self, pick: Pick) -> None:
        run, values = self.run, dict[str, float]()
        for axis, position in ((run.plane.x, pick.x), (run.plane.y, pick.y)):
            if axis.feature != NO_FEATURE:
                name = next(n for n, field in self.inputs.items() if axis.feature in field.features)
                wanted = parts.clicked_value(run, axis, position)
                before = values.get(name, self.value(name))
                values[name] = self.inputs[name].value_with(axis.feature, wanted, before)
        self.edit(values)

    def _features(self, edits: dict[str, float]) -> np.ndarray:
        if self.projected and not (self.row and edits.keys().isdisjoint(self.columns)):
            source = self._written(self.current.source, self.columns, edits)
            point = self.current.cached(
                "projected", lambda _: self._project(source), source.tobytes()
            )
            return _with_values(point, self.inputs, edits)
        return self._written(self.run.data, self.inputs, edits)

    def _written(self, data: Dataset, fields: Fields, edits: dict[str, float]) -> np.ndarray:
        if self.row:
            return _with_values(self.row.features(data), fields, edits)
        typical = {name: field.typical for name, field in fields.items()}
        return _with_values(np.full(data.X.shape[1], math.nan), fields, typical | edits)

    def _project(self, features: np.ndarray) -> np.ndarray:
        """The row goes the way of a test row."""
        data = prepare(self.current.settings, replace(self.current.source, X_test=features[None]))
        return data.X_test[0, list(map(data.feature_names.index, self.run.data.feature_names))]

    def _fields(self, data: Dataset) -> Fields:
        places = {name: str(at) for at, name in enumerate(source_columns(self.current.source))}
        components = self.projected and data is self.run.data
        return {f.name.lower() if components else places[f.name]: f for f in fields_of(data)}

    def _source_fields(self) -> Fields:
        """The columns that were projected, those that say most about the class first."""
        source = self.current.source
        every, information = range(source.X.shape[1]), mutual_information(source)
        chosen = set(self.current.settings.features).intersection(every) or set(every)
        used = [(n, f) for n, f in self._fields(source).items() if chosen.intersection(f.features)]
        return dict(sorted(used, key=lambda item: -information[item[1].features].max()))


def _bands(field: Field) -> dict[str, float]:
    """A click on the map gives one of these exactly, and they are cells of the visitor's file."""
    pair = None if field.categories else field.axis.pair
    return {"low": pair[0], "high": pair[1]} if pair else {}


def _with_values(features: np.ndarray, fields: Fields, values: dict[str, float]) -> np.ndarray:
    point = features.copy()
    for name in values.keys() & fields.keys():
        fields[name].write(point, values[name])
    return point

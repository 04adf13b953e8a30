"""A visitor's files: those in use, and those being tried. A refused one replaces nothing."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from boostviz.data.dataset import DataError, Dataset
from boostviz.data.load import Table, load_file, read_table

PARSING = ("encoding", "separator", "header", "sheet")  # the options of `read_table`
PER_COLUMN = ("types", "use")


@dataclass(frozen=True, eq=False)
class File:
    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True, eq=False)
class Request:
    """Files, and the options of `load_file` that overrule its guesses."""

    source: File
    test: File | None = None
    options: Mapping[str, Any] = field(default_factory=dict)

    def told(self, option: str, value: Any) -> Request:
        options = dict(self.options)
        if option == "label" or option in PARSING:
            options.pop("positive", None)  # the classes may be others now
        options[option] = options.get(option, {}) | value if option in PER_COLUMN else value
        return replace(self, options=options)

    @property
    def parsing(self) -> dict[str, Any]:
        return {name: self.options[name] for name in PARSING if name in self.options}

    def within(self, table: Table) -> Request:
        """Without the options about columns that this parsing of the file does not have."""
        options = dict(self.options)
        if options.get("label") not in table.names:
            options.pop("label", None)
        for option in options.keys() & PER_COLUMN:
            options[option] = {n: v for n, v in options[option].items() if n in table.names}
        return replace(self, options=options)


@dataclass(frozen=True, eq=False)
class Loaded:
    request: Request
    table: Table
    data: Dataset
    arguments: dict[str, Any]  # with which `load_file` gives `data` again, from files on disk


@dataclass(frozen=True, eq=False)
class Uploads:
    loaded: Loaded | None = None
    attempt: Request | None = None
    refusal: DataError | None = None  # why the attempt is not in use
    early_test: File | None = None  # a test file that came before its training file was in use
    split: Mapping[str, Any] = field(default_factory=dict)  # test_share and seed

    @property
    def awaits_source(self) -> bool:
        if self.loaded is None:
            return True
        return self.attempt is not None and self.attempt.source is not self.loaded.request.source

    def trying(self, attempt: Request | None) -> Uploads:
        return replace(self, attempt=attempt, refusal=None)

    def with_source(self, source: File) -> Uploads:
        """Neither the test file nor the options of an earlier file carry over."""
        return self.trying(Request(source))

    def with_test(self, test: File | None) -> Uploads:
        asking = self.refusal is None or bool(getattr(self.refusal, "option", ""))
        if self.loaded is None or (test and self.awaits_source and asking):
            return replace(self, early_test=test)
        return replace(self.trying(replace(self.loaded.request, test=test)), early_test=None)

    def settled(self, **split: Any) -> Uploads:
        """After reading whatever is new. With nothing new it is this same object."""
        state = self
        if split != state.split:
            state = replace(state, split=split, refusal=None)
            if state.loaded:
                again = state._read(state.loaded.request)
                state = replace(state, loaded=again.loaded) if state.attempt else again
        if state.attempt and not state.refusal:
            state = state._read(state.attempt)
        if state.early_test and not state.awaits_source:
            state = state.with_test(state.early_test).settled(**split)
        return state

    def _read(self, request: Request) -> Uploads:
        test = request.test.content if request.test else None
        try:
            table = self._table(request)
            request = request.within(table)
            data = load_file(table, test=test, **self.split, **request.options)
        except DataError as refusal:
            # Its frames would keep the whole parsed file alive.
            refusal.__traceback__ = refusal.__cause__ = refusal.__context__ = None
            return replace(self, attempt=request, refusal=refusal)
        arguments = _file_names(request) | {"label": data.reading and data.reading.label}
        loaded = Loaded(request, table, data, {**arguments, **self.split, **request.options})
        return replace(self, loaded=loaded, attempt=None, refusal=None)

    def _table(self, request: Request) -> Table:
        if self.loaded:
            before = self.loaded.request
            if before.source is request.source and before.parsing == request.parsing:
                return self.loaded.table
        return read_table(request.source.content, **request.parsing)


def _file_names(request: Request) -> dict[str, Any]:
    names = {"source": request.source.name}
    if request.test:
        # Two files of one name cannot lie in one folder.
        names["test"] = "test-" * (request.test.name == request.source.name) + request.test.name
    return names

"""A visitor's files: those in use, and those being tried. A refused one replaces nothing."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakSet

from boostviz.data.dataset import DataError, Dataset
from boostviz.data.load import Table, UnlabelledRows, label_question, load_file, read_table
from boostviz.text import app as text

PARSING = ("encoding", "separator", "header", "sheet")  # the options of `read_table`
PER_COLUMN = ("types", "use", "merge", "rename")
BYTES_PER_FILE_BYTE = 5  # the file itself and its parsed cells
COPIES_OF_FEATURES = 3  # the dataset's, the fit's, and the sorted columns


class ServerFull(DataError):
    """Other visitors' uploads leave no room for this one just now."""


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
        """Options hold the file's own names for columns, so that they outlast a new name."""
        options = dict(self.options)
        old_names = {new: old for old, new in options.get("rename", {}).items()}
        if option == "label":
            value = old_names.get(value, value)
        elif option in PER_COLUMN:
            value = {old_names.get(name, name): chosen for name, chosen in value.items()}
        if option in ("label", "task", *PARSING):
            options.pop("positive", None)  # the classes may be others now
        if option == "label" or option in PARSING:
            options.pop("task", None)
        options[option] = options.get(option, {}) | value if option in PER_COLUMN else value
        return replace(self, options=options)

    @property
    def guesses(self) -> dict[str, Any]:
        """The options that overrule a guess, which a new name does not."""
        return {name: value for name, value in self.options.items() if name != "rename"}

    def with_guesses(self, guesses: Mapping[str, Any]) -> Request:
        names = {name: value for name, value in self.options.items() if name == "rename"}
        return replace(self, options={**guesses, **names})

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
    table: Table  # under the file's own names
    data: Dataset
    arguments: dict[str, Any]  # with which `load_file` gives `data` again, from files on disk

    @property
    def test_source(self) -> bytes | Table:
        """The file that the test rows come from."""
        return self.request.test.content if self.request.test else self.table


_in_use: WeakSet[Loaded] = WeakSet()  # every visitor's


def _footprint(request: Request, data: Dataset | None = None) -> int:
    files = len(request.source.content) + len(request.test.content if request.test else b"")
    return BYTES_PER_FILE_BYTE * files + COPIES_OF_FEATURES * (data.nbytes if data else 0)


@dataclass(frozen=True, eq=False)
class Uploads:
    loaded: Loaded | None = None
    attempt: Request | None = None
    refusal: DataError | None = None  # why the attempt is not in use
    early_test: File | None = None  # a test file that came before its training file was in use
    split: Mapping[str, Any] = field(default_factory=dict)  # test_share and seed
    memory_limit: float = math.inf  # bytes, for all visitors' uploads together

    @property
    def awaits_source(self) -> bool:
        if self.loaded is None:
            return True
        return self.attempt is not None and self.attempt.source is not self.loaded.request.source

    @property
    def latest(self) -> Request | None:
        """What is being read, or else what is in use."""
        if self.attempt and not self.refusal:
            return self.attempt
        return self.loaded.request if self.loaded else None

    def trying(self, attempt: Request | None) -> Uploads:
        return replace(self, attempt=attempt, refusal=None)

    def with_source(self, source: File, options: Mapping[str, Any] | None = None) -> Uploads:
        """Neither the test file nor the options of an earlier file carry over."""
        return self.trying(Request(source, options=options or {}))

    @property
    def rows_to_predict(self) -> File | None:
        """A test file that was refused for having no label."""
        unlabelled = self.attempt and isinstance(self.refusal, UnlabelledRows)
        return self.attempt.test if self.attempt and unlabelled else None

    def differs_only_in_names(self, other: Uploads) -> bool:
        """Whether the two hold the same rows and features, whatever their columns are called."""
        first, second = (
            u.loaded
            and (u.split, u.loaded.request.source, u.loaded.request.test, u.loaded.request.guesses)
            for u in (self, other)
        )
        return first == second

    def is_settled(self, **split: Any) -> bool:
        unread = (self.attempt and not self.refusal) or (self.early_test and not self.awaits_source)
        return split == self.split and not unread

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
            self._check_room(_footprint(request))
            table = self._table(request)
            request = request.within(table)
            named = table.renamed(request.options.get("rename", {}))
            task = request.options.get("task")
            if "label" not in request.options and (question := label_question(named, task)):
                raise question
            data = load_file(named, test=test, **self.split, **request.guesses)
            self._check_room(_footprint(request, data))
        except DataError as refusal:
            # Its frames would keep the whole parsed file alive.
            refusal.__traceback__ = refusal.__cause__ = refusal.__context__ = None
            return replace(self, attempt=request, refusal=refusal)
        rename = {"rename": data.reading.rename} if data.reading.rename else {}
        request = replace(request, options=request.guesses | rename)
        label = {"label": data.reading.label} | ({} if data.classes else {"task": "regression"})
        arguments = _file_names(request) | label | {**self.split, **request.options} | label
        loaded = Loaded(request, table, data, arguments)
        _in_use.add(loaded)
        return replace(self, loaded=loaded, attempt=None, refusal=None)

    def _check_room(self, needed: int) -> None:
        if needed > self.memory_limit:
            megabytes = {"needed": needed / 1e6, "limit": self.memory_limit / 1e6}
            raise DataError(text.TOO_MUCH_MEMORY(**megabytes))
        others = [loaded for loaded in _in_use.copy() if loaded is not self.loaded]
        if needed + sum(_footprint(o.request, o.data) for o in others) > self.memory_limit:
            raise ServerFull(text.SERVER_FULL())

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

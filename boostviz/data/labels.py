"""Which column is the label, whether it holds classes or a quantity, and each row's class."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any, NamedTuple

import numpy as np

from boostviz.data import limits, values
from boostviz.data.cells import Cells
from boostviz.data.columns import ID_NAME, TypedColumn, holds_remarks, stray_note
from boostviz.data.errors import Note, Question
from boostviz.data.table import Table
from boostviz.text import data as messages
from boostviz.text.formats import quoted, sentences

_LABEL_NAME = re.compile(
    r"(.*[\W_])?(label|target)s?|(label|target)[\W_].*|class(es|e|ification)?|class[\W_]?name|y"
    r"|outcome|result|response|type|kind|category|species|variety|survived|churn(ed)?|exited"
    r"|attrition|diagnosis|quality|(is[\W_]?)?(fraud|spam)|klasse|clase|класс|类别|标签|分类",
    re.I,
)
_QUANTITY_NAME = re.compile(
    r"(.*[\W_])?(\w*price|cost|rent|salary|wage|sales|revenue|profit|yield|strength)s?([\W_].*)?"
    r"|(.*[\W_])?(value|score)|charges|medv|mpg|preis|prix|precio|цена|价格|房价",
    re.I,
)
TASKS = CLASSIFICATION, REGRESSION = "classification", "regression"
_UNNAMED = re.compile(r"(column|Unnamed:) \d+")
_MARKED, _YES_OR_NO, _WORDS, _NUMBERS, _MOSTLY_MISSING = range(5)  # the likeliest label first


def label_task(
    table: Table, name: str, decimal: str, merge: bool | None, task: str | None, named: bool
) -> str:
    """The `task` asked for, or else the one that the column suits. Refuses one it cannot serve.

    A column that the user `named` may have rarer classes than one that was guessed.
    """
    if task not in (None, *TASKS):
        raise Question(messages.NO_SUCH_TASK(name=quoted([task])), "task", TASKS)
    cells, shown = table.columns[name], quoted([name])
    tally, numbers = _tally(cells, decimal, merge), _distinct_numbers(cells, decimal)
    declared = table.schema.types.get(table.names.index(name)) == "category"
    if task is None and numbers > 1 and not declared and tally.is_continuous(named):
        return REGRESSION
    if task == REGRESSION:
        if numbers < 2:
            raise Question(messages.LABEL_NO_NUMBERS(name=shown), "task", [CLASSIFICATION])
        return task
    if tally.classes > limits.MAX_CLASSES and numbers > 1:
        message = messages.TOO_MANY_CLASSES(name=shown, n=tally.classes, limit=limits.MAX_CLASSES)
        raise Question(message, "task", [REGRESSION])
    if fault := _fault(name, tally, named or bool(task) or numbers > 1):
        choices = list(_ranks(table, decimal))
        raise _refusal(fault, choices, [name] * (not _fault(name, tally, named=True)))
    return CLASSIFICATION


def default_label(
    table: Table, decimal: str, merge: dict[str, bool], task: str | None, strict: bool = False
) -> tuple[str, str, Note]:
    """The column that the file declares as the label, or else the last, and its task.

    Raises a Question if it cannot be predicted, is mostly missing, or another has a label's name.
    `strict` also asks where another column's values make it as plausible a label.
    """
    if len(table.schema.labels) == 1:
        name = table.names[table.schema.labels[0]]
        task = label_task(table, name, decimal, merge.get(name), task, named=True)
        return name, task, Note(messages.DECLARED_LABEL(name=quoted([name])))
    name, marked = _candidates(table)[-1], _marked(table)
    cells, in_file = table.columns[name], table.name_in_file(name)
    found = label_task(table, name, decimal, merge.get(name), task, named=False)
    guessed_number = found == REGRESSION and task is None
    unsure = bool(marked) or _rank(cells) == _MOSTLY_MISSING
    evident = name in marked or (found == REGRESSION and not unsure and _is_quantity(in_file))
    if not evident and (unsure or guessed_number or (strict and table.layout.header and not task)):
        ranks = _ranks(table, decimal)
        ranks.setdefault(name, _rank(cells))
        rivals = [rank for other, rank in ranks.items() if other != name and rank <= ranks[name]]
        ask = bool(marked or rivals)
        if guessed_number and not (strict or unsure):
            ask = len(rivals) == 1 and rivals[0] < _NUMBERS  # one column of words among numbers
        if ask or (guessed_number and ID_NAME.fullmatch(in_file)):
            message = messages.WHICH_LABEL(name=quoted([name]), likely=quoted(list(ranks)[:3]))
            raise Question(message, "label", ranks)
    others = [messages.OTHER_LABEL(name=quoted([other])) for other in marked if other != name]
    return name, found, Note(sentences(messages.LAST_IS_LABEL(name=quoted([name])), *others[:1]))


def _is_quantity(name: str) -> bool:
    return bool(_QUANTITY_NAME.fullmatch(name)) and not ID_NAME.fullmatch(name)


def _candidates(table: Table) -> list[str]:
    """Every column but remarks, strays beside the table, and those that the file marks as such."""
    return [
        name
        for at, (name, cells) in enumerate(table.columns.items())
        if (not _UNNAMED.fullmatch(table.name_in_file(name)) or 4 * cells.filled.sum() > len(table))
        and not holds_remarks(table.name_in_file(name), cells)
        and at not in table.schema.ignored
    ] or list(table.names)


def _marked(table: Table) -> list[str]:
    """The columns that the file itself, or else a usual name, marks as a label."""
    candidates = {table.name_in_file(name): name for name in _candidates(table)}
    names = list(candidates)
    return [table.names[at] for at in table.schema.labels] or [
        candidates[name]
        for before, name in zip(["", *names], names, strict=False)
        # A y between an x and another column is a coordinate.
        if _LABEL_NAME.fullmatch(name) and (name == names[-1] or (before + name).lower() != "xy")
    ]


def _ranks(table: Table, decimal: str) -> dict[str, int]:
    """The columns that can hold classes, the most plausible first, and of equals the last."""
    names, marked = _candidates(table), _marked(table)
    ranks = {
        name: _MARKED if name in marked else _rank(table.columns[name])
        for name in (names[-1], *names[:-1])
        if not _fault(name, tally := _tally(table.columns[name], decimal, None), named=False)
        and not tally.may_be_continuous
    }
    return dict(sorted(ranks.items(), key=lambda item: item[1]))


def _rank(cells: Cells) -> int:
    present = ~values.missing_categories(cells.values)
    if 2 * cells.counts[present].sum() < len(cells.codes):
        return _MOSTLY_MISSING
    texts = cells.values.filter(present)
    keys = list({values.spelling_key(text) for text in texts.to_pylist()})
    if len(keys) == 2 and values.is_yes_and_no(keys):
        return _YES_OR_NO
    words = len(keys) < len(cells.codes) and np.isnan(values.parse_numbers(texts)).all()
    return _WORDS if words else _NUMBERS


def _refusal(fault: str, likely: list[str], possible: list[str] | None = None) -> Question:
    remedy = messages.CHOOSE_LABEL_FROM if likely else messages.CHOOSE_LABEL
    message = sentences(fault, remedy(limit=limits.MAX_CLASSES, likely=quoted(likely, 3)))
    return Question(message, "label", likely + (possible or []))


class _Tally(NamedTuple):
    """A column taken as classes."""

    classes: int
    rows: int
    sizes: Counter[Any]  # empty where there are too many values to be worth merging

    @property
    def sparse(self) -> bool:
        return 2 * self.classes > self.rows and self.classes > 2

    @property
    def fractions(self) -> bool:
        return any(isinstance(label, float) for label in self.sizes)

    def is_continuous(self, named: bool) -> bool:
        """Of a column of numbers."""
        if self.classes > limits.MAX_CLASSES or self.classes == self.rows > 4:
            return True
        if self.fractions:
            return self.classes > 10 or self.sparse
        return self.sparse and self.classes > 10 and not named

    @property
    def may_be_continuous(self) -> bool:
        lone = 2 * list(self.sizes.values()).count(1) > self.classes > 2
        numeric = all(re.match(r"\W*\d", str(label)) for label in self.sizes)  # 70 kg is one too
        return (numeric and self.sparse) or (self.fractions and (lone or self.classes > 10))


def _tally(cells: Cells, decimal: str, merge: bool | None) -> _Tally:
    sizes = Counter[Any]()
    if len(cells.values) > (4 if cells.plain else 20) * limits.MAX_CLASSES:
        return _Tally(len(cells.values), len(cells.codes), sizes)
    for label, size in zip(read_labels(cells, decimal, merge), cells.counts, strict=True):
        sizes[label] += size
    del sizes[None]
    return _Tally(len(sizes), sizes.total(), sizes)


def _distinct_numbers(cells: Cells, decimal: str) -> int:
    """0 unless nearly every cell that is not missing holds a number."""
    numbers = values.parse_numbers(cells.values, decimal, values.find_unit(cells.values))
    read = ~np.isnan(numbers)
    strays = cells.counts[~read][~values.missing_numbers(cells.values.filter(~read))].sum()
    return len(np.unique(numbers[read])) if 9 * strays <= cells.counts[read].sum() else 0


def _fault(name: str, tally: _Tally, named: bool) -> str:
    """Why a column cannot hold classes, or "". One that the user `named` may have rare classes."""
    if tally.classes > limits.MAX_CLASSES or (tally.sparse and tally.classes > 10 and not named):
        return messages.LABEL_TOO_VARIED(name=quoted([name]), n=tally.classes)
    if tally.classes < 2:
        message = messages.LABEL_ONE_CLASS if tally.classes else messages.LABEL_EMPTY
        return message(name=quoted([name]), value=quoted(tally.sizes))
    return ""


def read_labels(cells: Cells, decimal: str, merge: bool | None) -> list[Any]:
    """Each distinct value's class, None if missing.

    Classes are numbers if all are, unless that would join two that are kept apart: 1.1 and 1.10.
    """
    numbers, present = label_numbers(cells, decimal)
    texts = cells.values.to_pylist()
    counts = {texts[at]: int(cells.counts[at]) for at in np.flatnonzero(present)}
    names = values.merge_spellings(counts, merge)
    distinct = merge or len(set(numbers[present])) >= len(set(names.values()))
    if distinct and (np.abs(numbers[present]) < 2**53).all():
        kind = float if (numbers[present] % 1).any() else int
        return [kind(n) if there else None for n, there in zip(numbers, present, strict=True)]
    return [names.get(text) for text in texts]


def label_numbers(
    cells: Cells, decimal: str, known: tuple[str, ...] = ()
) -> tuple[np.ndarray, np.ndarray]:
    """Each distinct value as a number, and whether it is a class at all."""
    numbers = values.parse_numbers(cells.values, decimal)
    numeric = ~np.isnan(numbers)
    present = ~values.missing_categories(cells.values, known)
    words = present & ~numeric  # beside numbers, "none" is a class unless it is rare
    rare = 10 * cells.counts[words].sum() <= cells.counts[numeric].sum()
    if rare and words.any() and values.missing_numbers(cells.values.filter(words)).all():
        present = numeric
    return numbers, present


def label_codes(
    cells: Cells, labels: list[Any], classes: list[Any]
) -> tuple[np.ndarray, np.ndarray, list[Note]]:
    """The rows that have a label, their positions in `classes`, and a note on the others."""
    codes = np.array([-1 if name is None else classes.index(name) for name in labels])[cells.codes]
    rows = np.flatnonzero(codes >= 0)
    return rows, codes[rows], _unlabelled_notes(len(codes) - len(rows))


def label_targets(typed: TypedColumn) -> tuple[np.ndarray, np.ndarray, list[Note]]:
    """The rows that have a number to predict, those numbers, and notes on the others."""
    targets = typed.numbers[typed.cells.codes]
    rows = np.flatnonzero(~np.isnan(targets))
    if np.abs(targets[rows]).max(initial=0) > limits.MAX_TARGET:
        name = quoted([typed.column.name])
        raise Question(messages.TARGET_TOO_LARGE(name=name, limit=limits.MAX_TARGET), "label")
    strays = [stray_note(typed, np.arange(len(targets)) + 1)] if len(typed.strays) else []
    return rows, targets[rows], strays + _unlabelled_notes(len(targets) - len(rows))


def _unlabelled_notes(count: int) -> list[Note]:
    note = Note(messages.UNLABELLED(count), "skipped", messages.UNLABELLED_BRIEF(count))
    return [note] if count else []


def task_notes(name: str, classes: list[Any], codes: np.ndarray) -> list[Note]:
    """Where numbers that were guessed to be classes could as well be a quantity."""
    sizes = Counter(dict(zip(classes, np.bincount(codes).tolist(), strict=True)))
    if not _Tally(len(classes), len(codes), sizes).may_be_continuous:
        return []
    blanks = {"name": quoted([name]), "n": len(classes)}
    return [
        Note(messages.MAYBE_NUMBER(**blanks), "doubtful", messages.MAYBE_NUMBER_BRIEF(**blanks))
    ]


def rare_class_notes(classes: list[Any], codes: np.ndarray) -> list[Note]:
    """A class of one row is often a slip of the hand."""
    lone = [classes[code] for code in np.flatnonzero(np.bincount(codes) == 1)]
    if not lone:
        return []
    brief = messages.RARE_CLASSES_BRIEF(classes=quoted(lone, 3))
    return [Note(messages.RARE_CLASSES(classes=quoted(lone)), "doubtful", brief)]


def positive_class(classes: list[Any], counts: np.ndarray, told: Any) -> Any:
    """Of two sorted classes: the one asked for, the larger number, the yes, or the rarer."""
    if told is not None:
        for key in (str, values.spelling_key):
            for name in classes:
                if key(str(name)) == key(str(told)):
                    return name
        message = messages.NO_SUCH_CLASS(name=quoted([told]), classes=quoted(classes))
        raise Question(message, "positive", classes)
    if not isinstance(classes[0], str):
        return classes[1]
    natural = values.natural_positive(classes)
    return classes[int(counts[1] <= counts[0]) if natural is None else natural]

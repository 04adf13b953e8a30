"""Which column is the label, and each row's class."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any

import numpy as np

from boostviz.data import limits, values
from boostviz.data.cells import Cells
from boostviz.data.columns import holds_remarks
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
_UNNAMED = re.compile(r"(column|Unnamed:) \d+")
_MARKED, _YES_OR_NO, _WORDS, _NUMBERS, _MOSTLY_MISSING = range(5)  # the likeliest label first


def check_label(table: Table, name: str, decimal: str, merge: bool | None) -> None:
    """Refuse a column that the user named if it cannot hold classes."""
    if fault := _fault(name, table.columns[name], decimal, merge, named=True):
        raise _refusal(fault, list(_ranks(table, decimal)))


def default_label(
    table: Table, decimal: str, merge: dict[str, bool], strict: bool = False
) -> tuple[str, Note]:
    """The column that the file declares as the label, or else the last.

    Raises a Question if it cannot hold classes, is mostly missing, or another has a label's name.
    `strict` also asks where another column's values make it as plausible a label.
    """
    if len(table.schema.labels) == 1:
        name = table.names[table.schema.labels[0]]
        check_label(table, name, decimal, merge.get(name))
        return name, Note(messages.DECLARED_LABEL(name=quoted([name])))
    name, marked = _candidates(table)[-1], _marked(table)
    cells = table.columns[name]
    if fault := _fault(name, cells, decimal, merge.get(name)):
        choices = list(_ranks(table, decimal))
        possible = not _fault(name, cells, decimal, None, named=True) and name not in choices
        raise _refusal(fault, choices, [name] * possible)
    unsure = name not in marked and (bool(marked) or _rank(cells) == _MOSTLY_MISSING)
    if unsure or (strict and table.layout.header and name not in marked):
        ranks = _ranks(table, decimal)
        ranks.setdefault(name, _rank(cells))
        if marked or sum(rank <= ranks[name] for rank in ranks.values()) > 1:
            message = messages.WHICH_LABEL(name=quoted([name]), likely=quoted(list(ranks)[:3]))
            raise Question(message, "label", ranks)
    others = [messages.OTHER_LABEL(name=quoted([other])) for other in marked if other != name]
    return name, Note(sentences(messages.LAST_IS_LABEL(name=quoted([name])), *others[:1]))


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
        if not _fault(name, table.columns[name], decimal, None)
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


def _fault(name: str, cells: Cells, decimal: str, merge: bool | None, named: bool = False) -> str:
    """Why a column cannot hold classes, or "". One that the user `named` may have rare classes."""
    sizes = Counter[Any]()
    count, rows = len(cells.values), len(cells.codes)
    if count > (4 if cells.plain else 20) * limits.MAX_CLASSES:  # too many to be worth merging
        numbers = values.parse_numbers(cells.values[:50], decimal)
        numeric = bool(np.isfinite(numbers).mean() > 0.9)
        fractions = numeric and bool((numbers % 1 > 0).any())
    else:
        for label, size in zip(read_labels(cells, decimal, merge), cells.counts, strict=True):
            sizes[label] += size
        del sizes[None]
        count, rows = len(sizes), sizes.total()
        fractions = any(isinstance(label, float) for label in sizes)
        numeric = all(re.match(r"\W*\d", str(label)) for label in sizes)  # 70 kg is one too
    sparse = 2 * count > rows and count > 2
    lone = 2 * list(sizes.values()).count(1) > count > 2
    if fractions and (count > 10 or sparse or (lone and not named)):
        return messages.LABEL_CONTINUOUS(name=quoted([name]), n=count)
    unlikely = (numeric and count == rows > 4) if named else (sparse and (count > 10 or numeric))
    if count > limits.MAX_CLASSES or unlikely:
        message = messages.LABEL_LOOKS_CONTINUOUS if numeric else messages.LABEL_TOO_VARIED
        return message(name=quoted([name]), n=count)
    if count < 2:
        message = messages.LABEL_ONE_CLASS if count else messages.LABEL_EMPTY
        return message(name=quoted([name]), value=quoted(sizes))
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
    count = len(codes) - len(rows)
    note = Note(messages.UNLABELLED(count), "skipped", messages.UNLABELLED_BRIEF(count))
    return rows, codes[rows], [note] if count else []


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

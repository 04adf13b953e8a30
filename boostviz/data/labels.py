"""Choose the label column, name its classes and split the rows."""

from __future__ import annotations

import re
from typing import Any

import numpy as np

from boostviz.data import limits
from boostviz.data.grid import Cells
from boostviz.data.numbers import parse_numbers
from boostviz.data.question import Question, quoted
from boostviz.data.table import Table
from boostviz.data.words import (
    holds_remarks,
    missing_categories,
    missing_numbers,
    natural_positive,
    spelling_key,
)
from boostviz.text import data as text

_LABEL_NAME = re.compile(
    r"(.*[\W_])?(label|target)s?|(label|target)[\W_].*|class(es|e|ification)?|class[\W_]?name|y"
    r"|outcome|result|response|type|kind|category|species|variety|survived|churn(ed)?|exited"
    r"|attrition|diagnosis|quality|(is[\W_]?)?(fraud|spam)|klasse|clase|класс|类别|标签|分类",
    re.I,
)
_UNNAMED = re.compile(r"(column|Unnamed:) \d+")
_SPELLINGS = 20 * limits.MAX_CLASSES


def find_column(table: Table, wanted: str | int, option: str) -> str:
    names = table.names
    if isinstance(wanted, int | np.integer) and -len(names) <= wanted < len(names):
        return names[wanted]
    if wanted in names:
        return str(wanted)
    alike = [name for name in names if spelling_key(name) == spelling_key(str(wanted))]
    if len(alike) != 1:
        message = f"There is no column {quoted([wanted])}. Choose one of {quoted(names, 20)}."
        raise Question(message, option, names)
    return alike[0]


def choose_label(table: Table, label: str | int | None, decimal: str, strict: bool = False) -> str:
    """The column asked for, or the last. `strict` also asks if another is as plausible."""
    # A stray remark beside the table, or a separator that ends each line, makes no column.
    real = [
        name
        for name, cells in table.columns.items()
        if (not _UNNAMED.fullmatch(name) or 4 * cells.filled.sum() > len(table))
        and not holds_remarks(name, cells)
    ] or list(table.names)
    name = real[-1] if label is None else find_column(table, label, "label")
    fault = _fault(table.columns[name], decimal, guessed=label is None)
    # A y that follows an x is a coordinate.
    usual = [
        n
        for before, n in zip(["", *real], real, strict=False)
        if _LABEL_NAME.fullmatch(n) and (n == name or (before + n).lower() != "xy")
    ]
    doubted = usual or (strict and table.layout.header)
    if not fault and (label is not None or name in usual or not doubted):
        return name
    ranks = {
        n: 3 if n in usual else _plausibility(table.columns[n])
        for n in dict.fromkeys([name, *real])
        if not _fault(table.columns[n], decimal, guessed=True)
    }
    choices = sorted(ranks, key=lambda n: -ranks[n])
    if fault:
        hint = f", such as {quoted(choices, 3)}" if choices else ""
        raise Question(
            f"The label {quoted([name])} {fault}. Choose a column with 2 to {limits.MAX_CLASSES} "
            f"classes{hint}.",
            "label",
            choices,
        )
    if usual or any(ranks[n] >= ranks[name] for n in ranks if n != name):
        message = text.WHICH_LABEL(last=quoted([name]), likely=quoted(choices, 3))
        raise Question(message, "label", choices)
    return name


def _plausibility(cells: Cells) -> int:
    """As a label: 2 for yes and no, 1 for words that repeat, otherwise 0."""
    values = cells.values.filter(~missing_categories(cells.values))
    keys = list({spelling_key(value) for value in values.to_pylist()})
    if len(keys) == 2 and natural_positive(keys) is not None:
        return 2
    return int(len(keys) < len(cells.codes) and np.isnan(parse_numbers(values)).all())


def _fault(cells: Cells, decimal: str, guessed: bool) -> str | None:
    names: list[Any] = []
    if len(cells.values) > _SPELLINGS:  # too many to be worth merging
        count = len(cells.values)
        numeric = fractions = bool(
            np.isfinite(parse_numbers(cells.values[:50], decimal)).mean() > 0.9
        )
    else:
        names = list(dict.fromkeys(n for n in read_labels(cells, decimal) if n is not None))
        count, fractions = len(names), any(isinstance(name, float) for name in names)
        numeric = not any(isinstance(name, str) for name in names)
    sparse = 2 * count > len(cells.codes) and count > 2
    if fractions and (count > 10 or sparse):
        return f"is continuous, with {count:,} different numbers"
    if count > limits.MAX_CLASSES or (guessed and sparse and (count > 10 or numeric)):
        return f"{'looks continuous: it ' * numeric}has {count:,} different values"
    if count < 2:
        return f"has only one class, {quoted(names)}" if count else "is empty"
    return None


def read_labels(cells: Cells, decimal: str, known: tuple[Any, ...] = ()) -> list[Any]:
    """Each distinct value's class, None if missing. Spellings of a `known` class become it."""
    texts = cells.values.to_pylist()
    numbers = parse_numbers(cells.values, decimal)
    numeric = ~np.isnan(numbers)
    present = ~missing_categories(cells.values, tuple(map(str, known)))
    words = present & ~numeric  # beside numbers, "none" is a class unless it is rare
    rare = 10 * cells.counts[words].sum() <= cells.counts[numeric].sum()
    if rare and words.any() and missing_numbers(cells.values.filter(words)).all():
        present = numeric
    keys = [spelling_key(value) for value in texts]
    as_numbers = numeric[present].all() and np.abs(numbers[present]).max(initial=0) < 2**53
    if as_numbers and not any(isinstance(name, str) for name in known):
        kind = float if (numbers[present] % 1).any() else int
        return [kind(n) if there else None for n, there in zip(numbers, present, strict=True)]
    names = {spelling_key(str(name)): name for name in known}
    return [
        (value if value in known else names.get(key, value)) if there else None
        for value, key, there in zip(texts, keys, present, strict=True)
    ]


def label_codes(cells: Cells, labels: list[Any], classes: list[Any]) -> np.ndarray:
    """Each row's position in `classes`, or -1 without a label."""
    return np.array([-1 if name is None else classes.index(name) for name in labels])[cells.codes]


def rare_class_notes(classes: list[Any], codes: np.ndarray) -> list[str]:
    """A class of one row is often a slip of the hand."""
    lone = [classes[code] for code in np.flatnonzero(np.bincount(codes) == 1)]
    if not lone or 2 * len(lone) > len(codes):
        return []
    return [f"Classes with a single row, which is kept for training: {quoted(lone)}."]


def positive_class(classes: list[Any], counts: np.ndarray, told: Any) -> Any:
    """Of two sorted classes: the one asked for, the larger number, the yes, or the rarer."""
    if told is not None:
        for name in classes:
            if spelling_key(str(name)) == spelling_key(str(told)):
                return name
        message = f"There is no class {quoted([told])}. Choose one of {quoted(classes)}."
        raise Question(message, "positive", classes)
    if not isinstance(classes[0], str):
        return classes[1]
    natural = natural_positive(classes)
    return classes[int(counts[1] <= counts[0]) if natural is None else natural]


def stratified_split(codes: np.ndarray, share: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Training and test rows in file order. Every class keeps a training row."""
    if not 0 <= share < 1:
        raise Question(
            "The test share is out of range. Give at least 0 and less than 1.", "test_share"
        )
    counts = np.bincount(codes)
    exact = counts * share
    taken = np.floor(exact).astype(int)
    # Rows left over by rounding go to the classes that lost most by it.
    spare = [
        code for code in np.argsort(taken - exact, kind="stable") if counts[code] - taken[code] > 1
    ]
    taken[spare[: round(exact.sum()) - taken.sum()]] += 1
    order = np.random.default_rng(seed).permutation(len(codes))
    shuffled, test = codes[order], np.zeros(len(codes), dtype=bool)
    for code, count in enumerate(taken):
        test[order[shuffled == code][:count]] = True
    return np.flatnonzero(~test), np.flatnonzero(test)

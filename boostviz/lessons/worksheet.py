"""A printable worksheet, and its answer key, for the first rounds of a small run."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from boostviz.analysis.ledger import Ledger, exact_round, round_ledger
from boostviz.analysis.plane import split_features
from boostviz.data.dataset import DataError
from boostviz.experiment import Run
from boostviz.explain.rules import class_name, feature_value, rule
from boostviz.lessons.templates import macros, styles
from boostviz.player.standalone import html_page
from boostviz.templating import rich
from boostviz.text import lessons as text
from boostviz.text.charts import NO, YES
from boostviz.text.formats import number, significant

MOST_ROWS = 20
MOST_ROUNDS = 3


class _Column(NamedTuple):
    heading: str
    cells: list[str]
    given: bool = False  # else it is the learner's to fill in


class _Round(NamedTuple):
    heading: str
    columns: list[_Column]
    totals: dict[str, str]
    note: str


def fits_worksheet(run: Run) -> bool:
    """Whether it is AdaBoost, with a round to work through and few enough rows to do by hand."""
    small = int(run.trained_rows.sum()) <= MOST_ROWS
    return small and len(run.history) > 0 and not run.settings.gradient


def worksheet_page(run: Run, answers: bool = False) -> str:
    """A whole HTML page: the worksheet, or with `answers` its key."""
    if not fits_worksheet(run):
        raise DataError(text.NO_WORKSHEET(rows=MOST_ROWS))
    title = text.ANSWER_KEY_TITLE() if answers else text.WORKSHEET_TITLE()
    rounds = [_round(run, t + 1) for t in range(min(len(run.history), MOST_ROUNDS))]
    body = macros("worksheet.html").sheet(title, _steps(run), rounds, answers)
    return html_page(title, styles("worksheet.css"), body)


def _is_discrete(run: Run) -> bool:
    """Only discrete AdaBoost has an α and factors that follow from ε alone."""
    return run.settings.algorithm == "discrete"


def _steps(run: Run) -> list[str]:
    rate = "" if run.settings.rate == 1 else f"{significant(run.settings.rate, 6)} × "
    odds = "ln((1 − ε) / ε)"
    if (classes := run.history.n_classes) == 2:
        score = rich(text.ONE_SCORE, negative=class_name(run, 0), positive=class_name(run, 1))
    else:
        odds, score = f"({odds} + ln {classes - 1})", rich(text.CLASS_SCORES)
    alpha = text.WORK_OUT_ALPHA if _is_discrete(run) else text.ALPHA_GIVEN
    return [
        text.STUMP_VOTES() if run.settings.depth == 1 else text.TREE_VOTES(),
        rich(text.ADD_UP_ERROR),
        rich(alpha, formula=f"{rate}½ {odds}"),
        rich(text.NORMALISE),
        score,
    ]


def _round(run: Run, t: int) -> _Round:
    ledger = round_ledger(run.history, t)
    exact = exact_round(run.history, t, run.settings.rate)
    weights = exact or ledger
    totals, note = {"ε": _weight(weights.error)}, ""
    if _is_discrete(run) and not ledger.error:
        note = text.PERFECT_ALPHA(alpha=number(ledger.alpha))
    elif _is_discrete(run):
        totals["α"] = number(ledger.alpha)
    totals["Z"] = number(ledger.normaliser)
    totals[text.ENSEMBLE_WRONG()] = str(ledger.ensemble_wrong.sum())
    heading = text.ROUND_HEADING(t=t, rule=rule(run, run.trees[t - 1]))
    return _Round(heading, [*_columns(run, t, ledger, weights.before, weights.after)], totals, note)


def _columns(
    run: Run, t: int, ledger: Ledger, before: Iterable, after: Iterable
) -> Iterator[_Column]:
    def classes(votes: np.ndarray) -> list[str]:
        return [class_name(run, vote) for vote in votes]

    tree = run.trees[t - 1]
    stump = int((tree.left < 0).sum()) <= 2  # the rule of a larger tree is not spelt out
    yield _Column(text.ROW(), [*map(str, run.data.row_numbers[ledger.rows])], given=True)
    if stump:
        feature = split_features(tree)[0]
        values = [_value(run, feature, value) for value in run.data.X[ledger.rows, feature]]
        yield _Column(run.data.feature_names[feature], values, given=True)
    yield _Column(text.CLASS(), classes(ledger.y), given=True)
    yield _Column(text.WEIGHT(), [*map(_weight, before)], given=t == 1)
    yield _Column(text.VOTE(), classes(ledger.vote), given=not stump)
    yield _Column(text.IS_WRONG(), ["✗" if wrong else "" for wrong in ledger.wrong])
    if not _is_discrete(run):
        each = run.history.rounds[t - 1].node_alphas
        alphas = np.full(len(ledger.rows), ledger.alpha) if each is None else each[ledger.leaf]
        yield _Column("α", [*map(number, alphas)], given=True)
        yield _Column(text.FACTOR(), [*map(number, ledger.factor)], given=True)
    yield _Column(text.PRODUCT(), [*map(number, ledger.multiplied)])
    yield _Column(text.NEW_WEIGHT(), [*map(_weight, after)])
    if ledger.score.ndim == 1:
        yield _Column(text.SCORE(), [*map(number, ledger.score)])
    else:
        for code, scores in enumerate(ledger.score.T):
            yield _Column(text.CLASS_SCORE(name=class_name(run, code)), [*map(number, scores)])
    yield _Column(text.PREDICTION(), classes(ledger.verdict))


def _value(run: Run, feature: int, value: float) -> str:
    if np.isnan(value):
        return text.MISSING()
    if run.space.axis(feature).is_category:
        return YES() if value else NO()
    return feature_value(run, feature, value)


def _weight(value: Fraction | float) -> str:
    decimal = number(float(value))
    return f"{value} = {decimal}" if isinstance(value, Fraction) and value else decimal

"""The Step by step page's results as text: its four tables, and who wins a race or a point.

A table is written out only for the `lines` on show.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from boostviz.analysis.candidates import Survey
from boostviz.analysis.ledger import RoundDetails, as_fraction, common_denominator
from boostviz.analysis.race import Race, Trial
from boostviz.analysis.row_form import Row
from boostviz.analysis.votes import Tally
from boostviz.experiment import Run
from boostviz.explain.rules import class_name, feature_value, rule
from boostviz.text import charts
from boostviz.text import steps as text
from boostviz.text.formats import (
    amount,
    number,
    percent,
    precise,
    quoted,
    sentences,
    signed,
    significant,
)


class Column(NamedTuple):
    heading: str
    cells: Sequence[Any]
    total: str = ""  # over every line, on show or not
    move: str = ""  # the move that works this column out


def ledger_columns(
    run: Run, details: RoundDetails, lines: np.ndarray, numeric: bool = False
) -> list[Column]:
    """With `numeric`, numbers stay numbers, for a download."""
    ledger, exact = details.ledger, details.exact
    feature = int(run.history.features[details.t - 1])
    names = np.array([class_name(run, vote) for vote in range(run.history.n_classes)])

    def written(values: np.ndarray, write: Callable[[float], str]) -> list[Any]:
        return values[lines].tolist() if numeric else list(map(write, values[lines].tolist()))

    def weights(values: np.ndarray, fractions: Sequence[Fraction] | None) -> list[Any]:
        if numeric or not fractions:
            return written(values, precise)
        return [f"{fractions[i]} = {number(values[i])}" for i in lines]

    def marks(wrong: np.ndarray) -> tuple[list[str], str]:
        cells = np.where(wrong[lines], text.IS_WRONG(), text.IS_RIGHT()).tolist()
        return cells, text.SOME_OF(some=wrong.sum(), rows=len(wrong))

    _, vote, vote_is = text.STUMP_COLUMNS if run.settings.depth == 1 else text.TREE_COLUMNS
    two_class = ledger.score.ndim == 1
    values = written(run.data.X[ledger.rows, feature], partial(cell_value, run, feature))
    before = weights(ledger.before, exact.before if exact else None)
    after = weights(ledger.after, exact.after if exact else None)
    error = exact.error if exact else number(ledger.error)
    error_after = exact.error_after if exact else number(ledger.error_after)
    scores = written(ledger.score if two_class else ledger.lead, signed)
    return [
        Column(text.ROW(), run.data.row_numbers[ledger.rows[lines]].tolist(), text.TOTALS()),
        Column(text.VALUE_OF(feature=run.data.feature_names[feature]), values),
        Column(text.CLASS(), names[ledger.y[lines]].tolist()),
        Column(text.WEIGHT_BEFORE(), before, f"ε = {error}", move="error"),
        Column(vote(), names[ledger.vote[lines]].tolist()),
        Column(vote_is(), *marks(ledger.wrong), move="error"),
        Column(text.FACTOR(), written(ledger.factor, number), move="reweight"),
        Column(text.WEIGHT_AFTER(), after, text.TOGETHER(weight=error_after), move="reweight"),
        Column(text.RUNNING_SCORE() if two_class else text.RUNNING_LEAD(), scores, move="vote"),
        Column(text.ENSEMBLE_IS(), *marks(ledger.ensemble_wrong), move="vote"),
    ]


def candidate_columns(run: Run, t: int, search: Survey, lines: np.ndarray) -> list[Column]:
    listed, features = search.listed, search.listed.feature[lines].tolist()
    denominator = common_denominator(run.history, t - 1, run.settings.rate)

    def errors(values: np.ndarray) -> list[str]:
        return [_weight(error, denominator) for error in values[lines]]

    def direction(i: int) -> str:
        left, right = listed.left_vote[i], listed.right_vote[i]
        message = text.BOTH_SIDES if left == right else text.EACH_SIDE
        return message(below=class_name(run, left), above=class_name(run, right))

    thresholds = [cell_value(run, listed.feature[i], listed.threshold[i]) for i in lines]
    columns = [
        Column(text.RANK(), (np.argsort(search.ranking)[lines] + 1).tolist()),
        Column(text.FEATURE(), [run.data.feature_names[feature] for feature in features]),
        Column(text.THRESHOLD(), thresholds),
    ]
    if run.history.n_classes == 2:
        for vote, directed in enumerate(listed.directed):
            columns.append(Column(text.ERROR_WITH(name=class_name(run, vote)), errors(directed)))
    columns.append(Column(text.BEST_DIRECTION(), list(map(direction, lines))))
    if any(gaps := [run.space.axis(feature).has_missing for feature in features]):
        sides = np.where(listed.missing_left[lines], text.BELOW(), text.ABOVE())
        columns.append(Column(text.MISSING_GO(), np.where(gaps, sides, "").tolist()))
    columns.append(Column(text.OBJECTIVES["error"](), errors(listed.error)))
    if search.objective != "error":
        scores = list(map(number, listed.score[lines]))
        columns.append(Column(text.OBJECTIVES[search.objective](), scores))
    return columns


def race_columns(run: Run, race: Race, lines: np.ndarray) -> list[Column]:
    columns = [Column(charts.ROUND(), (lines + 1).tolist())]
    sides = zip(text.RACE_COLUMNS, (race.yours, race.algorithm), race.standings, strict=True)
    for headings, history, wrong in sides:
        trees, played = list(history.learners), lines[lines < len(history)].tolist()
        cells = (
            [rule(run, trees[t]) for t in played],
            [_weight(history.errors[t], common_denominator(history, t, race.rate)) for t in played],
            [number(history.alphas[t]) for t in played],
            [f"{wrong[t]:,}" for t in played],
        )
        ended = [""] * (len(lines) - len(played))
        columns += [Column(head(), own + ended) for head, own in zip(headings, cells, strict=True)]
    return columns


def explain_trial(race: Race, trial: Trial) -> str:
    if race.over:
        return text.RACE_OVER()
    if race.best is None:
        best = text.NO_CUTS()
    elif trial.is_best:
        best = text.NONE_BETTER()
    else:
        best = text.BEST_ERROR(error=_weight(race.best_error, race.denominator))
    if trial.beats_chance:
        fate = (
            text.WOULD_WIN() if trial.alpha is None else text.WOULD_GET(alpha=number(trial.alpha))
        )
    elif race.just_played(trial):
        fate = text.JUST_PLAYED()
    else:
        swap = round(trial.error, 4) > race.chance and race.yours.n_classes == 2
        fate = text.NOT_ADDED(chance=percent(race.chance))
        fate = sentences(fate, text.TRY_SWAPPING() if swap else "")
    return sentences(text.YOUR_ERROR(error=_weight(trial.error, race.denominator)), best, fate)


def explain_standings(race: Race) -> str:
    yours, other = race.standings
    if not len(yours):
        return text.RACE_START()
    if not len(other):
        return text.RACE_ALONE(yours[-1])
    leader = text.LEADER[np.sign(other[-1] - yours[-1])]
    return sentences(text.STANDINGS(yours[-1], other=other[-1]), leader())


def vote_columns(run: Run, votes: Tally, lines: np.ndarray) -> list[Column]:
    names, steps = run.data.class_names, votes.steps[lines]
    columns = [Column(charts.ROUND(), (lines + 1).tolist())]
    if not run.one_vs_rest:
        learner = (text.STUMP_COLUMNS if run.settings.depth == 1 else text.TREE_COLUMNS)[0]
        columns.append(Column(learner(), [rule(run, run.trees[t]) for t in lines]))
    if names:
        favoured = np.where(steps > 0, names[votes.up], names[votes.down])
        columns.append(
            Column(text.FAVOURS(), np.where(steps == 0, text.NEITHER(), favoured).tolist())
        )
    write_step, write_total = score_formats(run)
    return [
        *columns,
        Column(text.ADDS(), list(map(write_step, steps))),
        Column(text.RUNNING_TOTAL(), list(map(write_total, votes.running[lines]))),
    ]


def score_formats(run: Run) -> tuple[Callable[[float], str], Callable[[float], str]]:
    """How to write what is added to a score, and the score. A predicted number has no plus."""
    return (signed, signed) if run.data.classes else (partial(signed, write=amount), amount)


def explain_prediction(run: Run, votes: Tally) -> str:
    names, rounds = run.data.class_names, len(votes.running)
    stopped = text.STOPPED_EARLY() if rounds < run.rounds else ""
    if not names:
        return sentences(text.PREDICTS_NUMBER(rounds, value=amount(votes.total)), stopped)
    if not rounds:
        reason = text.NO_VOTES()
    elif votes.scores.ndim:
        reason = text.FINAL_LEAD(rounds, second=names[votes.down], lead=number(votes.total))
    else:
        reason = text.FINAL_SCORE(rounds, score=signed(votes.total))
    predicts = text.PREDICTS(name=names[votes.prediction], probability=percent(votes.probability))
    return sentences(predicts, reason, stopped)


def explain_row(run: Run, row: Row | None, changed: Sequence[str], before: Tally) -> str:
    """Which row this is, and what was predicted `before` these columns were changed."""
    if row is None:
        return text.TYPED_ROW() if changed else text.TYPICAL_ROW()
    names = run.data.class_names
    kind = "test" if row.test else "training" if run.trained_rows[row.position] else "validation"
    if not names:
        actual = (run.data.y_test if row.test else run.data.y)[row.position]
        about = text.NUMBER_ROW_KINDS[kind](row=row.number, value=amount(actual))
        edited = text.NUMBER_EDITED(columns=quoted(changed, 3), value=amount(before.total))
        return sentences(about, edited if changed else "")
    about = text.ROW_KINDS[kind](row=row.number, name=names[row.code(run.data)])
    was = {"name": names[before.prediction], "probability": percent(before.probability)}
    return sentences(about, text.EDITED(columns=quoted(changed, 3), **was) if changed else "")


def cell_value(run: Run, feature: int, value: float) -> str:
    """A value or threshold in a table, where close neighbours must not look alike."""
    if math.isnan(value):
        return text.MISSING()
    return max(significant(value, 6), feature_value(run, feature, value), key=_digits)


def _digits(written: str) -> int:
    return sum(map(str.isdigit, written.partition("e")[0]))


def _weight(weight: float, denominator: int | None) -> str:
    """A weight or a sum of weights: as a fraction too, where there is an exact one."""
    if denominator is None:
        return number(weight)
    return f"{as_fraction(weight, denominator)} = {number(weight)}"

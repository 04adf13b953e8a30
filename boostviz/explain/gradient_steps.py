"""A round of gradient boosting in sentences and formulas, with its numbers put in."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from boostviz.analysis.gradient_ledger import GradientLedger
from boostviz.core.losses import AbsoluteError, Huber
from boostviz.experiment import Run
from boostviz.explain.rules import class_name, question, rule
from boostviz.explain.step_results import Column, cell_value
from boostviz.explain.steps import formula, tex, tex_word
from boostviz.text import explore
from boostviz.text import steps as text
from boostviz.text.formats import percent, precise, sentences, signed


def explain_move(run: Run, ledger: GradientLedger, move: str) -> list[str]:
    return {"residuals": _residuals, "fit": _fit, "step": _step, "add": _add}[move](run, ledger)


def _residuals(run: Run, ledger: GradientLedger) -> list[str]:
    loss, i = run.settings.loss, ledger.worked_row
    y, score, residual = ledger.y[i], ledger.before[i], ledger.residuals[i]
    gap, result = f"{tex(y)} - {_term(score)}", tex(residual)
    if loss == "log_loss":
        odds = r"\frac{e^F}{\sum_k e^{F_k}}" if run.one_vs_rest else r"\frac{1}{1 + e^{-F}}"
        chance = tex(y - residual)
        lines = [f"p &= {odds} = {chance}", "r &= y - p", f"&= {y:.0f} - {chance} = {result}"]
    elif loss == "exponential":
        sign, against = ("", "-") if y else ("-", "")
        lines = [r"r &= y\,e^{-yF}", f"&= {sign}e^{{{against}{_term(score)}}} = {result}"]
    elif loss == "squared_error":
        lines = ["r &= y - F", f"&= {gap}", f"&= {result}"]
    elif loss == "absolute_error":
        sign = tex_word(text.SIGN)
        lines = [f"r &= {sign}(y - F)", f"&= {sign}({gap})", f"&= {residual:+.0f}"]
    else:
        clip, delta = tex_word(text.CLIP), tex(ledger.delta)
        lines = [rf"r &= {clip}(y - F,\ \pm\delta)"]
        lines += [rf"&= {clip}({tex(y - score)},\ \pm {delta})", f"&= {result}"]
    name = class_name(run, 1) if run.data.classes else ""
    start = text.STARTS_AT[loss](start=precise(score)) if ledger.t == 1 else ""
    return [
        sentences(text.RESIDUAL_IS_SLOPE(), text.RESIDUALS[loss](name=name)),
        sentences(start, text.WORST_ROW(row=_row_number(run, ledger), score=precise(score))),
        formula(*lines),
        *[text.DELTA_FROM_DRAW()] * (loss == "huber" and _subsampled(run)),
    ]


def _fit(run: Run, ledger: GradientLedger) -> list[str]:
    leaf, (whole, split) = ledger.worked_leaf, ledger.squared_errors
    chosen = text.THE_WINNER(rule=_cut(run, ledger))
    if _subsampled(run):
        return [text.FIT_RESIDUALS(), _draw(run), sentences(chosen, _leaf_of_row(run, ledger))]
    w, mean = "w" * ledger.weighted, precise(ledger.mean_residuals[leaf])
    return [
        sentences(text.FIT_RESIDUALS(), text.SQUARES_FALL(), _weights(ledger)),
        formula(
            rf"\textstyle\sum {w}(r - \bar r)^2 &= {tex(whole)}",
            rf"\textstyle\sum {w}(r - \bar r_{{{tex_word(text.LEAF)}}})^2 &= {tex(split)}",
        ),
        sentences(chosen, _leaf_of_row(run, ledger), text.MEAN_RESIDUAL(mean=mean)),
    ]


def _step(run: Run, ledger: GradientLedger) -> list[str]:
    leaf, classes = ledger.worked_leaf, run.ensemble.n_classes
    general, filled = _step_formula(run, ledger)
    step = tex(ledger.steps[leaf])
    worked = f"&= {step}" if _subsampled(run) or not filled else f"&= {filled} = {step}"
    return [
        sentences(
            text.STEPS[run.settings.loss](),
            text.CLASSES_SHARE(classes=classes) if run.one_vs_rest else "",
            _weights(ledger),
        ),
        sentences(_draw(run), _leaf_of_row(run, ledger)),
        formula(rf"\gamma &= {general}", worked),
        text.TIMES_RATE(),
        formula(
            rf"\nu\gamma &= {ledger.rate:g} \times {_term(ledger.steps[leaf])}"
            f" = {tex(ledger.added[leaf])}"
        ),
    ]


def _step_formula(run: Run, ledger: GradientLedger) -> tuple[str, str]:
    """A leaf's step in symbols, and with the worked leaf's sums where it has any."""
    leaf, loss, size = ledger.worked_leaf, ledger.loss, np.abs(ledger.residuals)
    total = r"\sum w\," if ledger.weighted else r"\sum "
    count, median = r"\sum w" if ledger.weighted else "n", rf"{tex_word(text.MEDIAN)}(y - F)"
    rows = ledger.leaf_sums(1.0)[leaf]
    counted = tex(rows) if ledger.weighted else f"{rows:.0f}"
    if isinstance(loss, Huber):
        gaps = ledger.y - ledger.before
        middle = AbsoluteError().leaf_values(ledger.leaf, gaps, size, ledger.weights)[leaf]
        pull = ledger.leaf_sums((gaps - middle).clip(-ledger.delta, ledger.delta))[leaf]
        return (
            rf"m + \frac{{{total}{tex_word(text.CLIP)}(y - F - m,\ \pm\delta)}}{{{count}}}",
            rf"{tex(middle)} + \frac{{{tex(pull)}}}{{{counted}}}",
        )
    if isinstance(loss, AbsoluteError):
        return median, ""
    above = tex(ledger.leaf_sums(ledger.residuals)[leaf])
    if loss.regression:
        return rf"\frac{{{total}r}}{{{count}}}", rf"\frac{{{above}}}{{{counted}}}"
    symbols, bends = ("p(1 - p)", size * (1 - size))
    if run.settings.loss == "exponential":
        symbols, bends = "|r|", size
    below, classes = ledger.leaf_sums(bends)[leaf], run.ensemble.n_classes
    general, filled = (
        rf"\frac{{{total}r}}{{{total}{symbols}}}",
        rf"\frac{{{above}}}{{{tex(below)}}}",
    )
    if run.one_vs_rest:
        general = rf"\frac{{K - 1}}{{K}} \cdot {general}"
        filled = rf"\frac{{{classes - 1}}}{{{classes}}} \cdot {filled}"
    return general, filled if ledger.steps[leaf] else ""  # with nothing to divide by, it is 0


def _add(run: Run, ledger: GradientLedger) -> list[str]:
    i, t, (before, after) = ledger.worked_row, ledger.t, ledger.mean_losses
    added, was, now = ledger.added[ledger.worked_leaf], precise(before), precise(after)
    change = text.LOSS_CHANGES[0 if was == now else 1 if after > before else -1]
    return [
        text.ADD_STEP(row=_row_number(run, ledger), leaf=ledger.worked_leaf + 1),
        formula(
            rf"F_{{{t}}} &= F_{{{t - 1}}} + \nu\gamma",
            f"&= {tex(ledger.before[i])} + {_term(added)}",
            f"&= {tex(ledger.after[i])}",
        ),
        sentences(
            text.EVERY_CLASS_ADDS() if run.one_vs_rest else "",
            text.ROW_LOSS[run.settings.loss](),
            change(before=was, after=now),
        ),
    ]


def gradient_columns(
    run: Run, ledger: GradientLedger, lines: np.ndarray, numeric: bool = False
) -> list[Column]:
    """With `numeric`, numbers stay numbers, for a download."""
    data, feature = run.data, int(run.history.features[ledger.t - 1])

    def written(values: np.ndarray, write: Callable[[float], str] = precise) -> list[Any]:
        return values[lines].tolist() if numeric else list(map(write, values[lines].tolist()))

    if data.classes:
        names = [data.class_names[code] for code in data.codes[ledger.rows[lines]]]
        actual, (before, after) = Column(text.CLASS(), names), text.SCORE_COLUMNS
    else:
        actual, (before, after) = Column(explore.ACTUAL(), written(ledger.y)), text.NUMBER_COLUMNS
    values = written(data.X[ledger.rows, feature], partial(cell_value, run, feature))
    chance = Column(text.CHANCE_P(), written(ledger.y - ledger.residuals), move="residuals")
    was, now = map(precise, ledger.mean_losses)
    with_sign = partial(signed, write=precise)
    return [
        Column(text.ROW(), data.row_numbers[ledger.rows[lines]].tolist(), text.MEAN()),
        Column(text.VALUE_OF(feature=data.feature_names[feature]), values),
        actual,
        *[Column(text.ROW_WEIGHT(), written(ledger.weights))] * ledger.weighted,
        Column(before(), written(ledger.before)),
        *[chance] * (run.settings.loss == "log_loss"),
        Column(text.RESIDUAL(), written(ledger.residuals, with_sign), move="residuals"),
        Column(text.LEAF_COLUMN(), (ledger.leaf[lines] + 1).tolist(), move="fit"),
        Column(text.ADDS(), written(ledger.added[ledger.leaf], with_sign), move="step"),
        Column(after(), written(ledger.after), move="add"),
        Column(text.LOSS_BEFORE(), written(ledger.loss_before), was, move="add"),
        Column(text.LOSS_AFTER(), written(ledger.loss_after), now, move="add"),
    ]


def _cut(run: Run, ledger: GradientLedger) -> str:
    """The tree without its steps, which the next move works out."""
    tree = run.trees[ledger.t - 1]
    if len(ledger.added) > 2:
        return rule(run, tree)
    condition, _ = question(run, int(tree.feature[0]), float(tree.threshold[0]))
    return text.ASKS(condition=condition) if len(ledger.added) == 2 else text.ONE_LEAF()


def _subsampled(run: Run) -> bool:
    return run.settings.subsample < 1


def _draw(run: Run) -> str:
    return text.FROM_A_DRAW(share=percent(run.settings.subsample)) if _subsampled(run) else ""


def _weights(ledger: GradientLedger) -> str:
    return text.ROWS_ARE_WEIGHTED() if ledger.weighted else ""


def _leaf_of_row(run: Run, ledger: GradientLedger) -> str:
    rows = int(np.count_nonzero(ledger.leaf == ledger.worked_leaf))
    return text.LEAF_OF_ROW(rows, row=_row_number(run, ledger), leaf=ledger.worked_leaf + 1)


def _row_number(run: Run, ledger: GradientLedger) -> int:
    return int(run.data.row_numbers[ledger.rows[ledger.worked_row]])


def _term(value: float) -> str:
    """A number that follows an operator."""
    return f"({tex(value)})" if value < 0 else tex(value)

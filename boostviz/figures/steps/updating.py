"""The last two moves in words and formulas: reweight and vote."""

from __future__ import annotations

import numpy as np

from boostviz.explain.rules import class_name
from boostviz.figures.steps.formulas import Account, added, both, formula, tex
from boostviz.figures.steps.moment import Moment
from boostviz.figures.words import count
from boostviz.text import charts, steps
from boostviz.text.formats import percent, sentences

MOST_TERMS = 3


def reweight_account(moment: Moment) -> Account:
    ledger, kind = moment.ledger, moment.kind
    if moment.perfect:
        return [
            f"The {kind} gets no row wrong, so no row needs more attention, and no round follows.",
            formula(r"\varepsilon' &= 0"),
        ]
    if moment.run.history.capped:
        opening = (
            "Under the Huber loss a weight follows the row's running score F, signed by its "
            "class y = ±1, but stops growing once the ensemble has the row wrong."
        )
        update = r"w' &= \frac{w}{Z} \cdot \frac{\min(1, e^{-yF})}{\min(1, e^{-yF_{\text{old}}})}"
    else:
        whose = ", with the α of the row's leaf" if moment.leaves else ""
        opening = f"Multiply wrong rows' weights by exp(α), and the others' by exp(−α){whose}."
        update = r"w' &= w \cdot e^{\pm\alpha} / Z"
    examples = [_heaviest(moment, ledger.wrong), _heaviest(moment, ~ledger.wrong)]
    wrong, right = moment.run.data.row_numbers[ledger.rows[examples]]
    return [
        f"{opening} Divide by the new total Z, so that they sum to 1 again. Row {wrong} was "
        f"wrong and row {right} right:",
        formula(update, _normaliser(moment), *map(_worked, [moment] * 2, examples)),
    ]


def halfway_check(moment: Moment) -> tuple[bool, str]:
    """Whether the learner is left at exactly chance by its own update, and a sentence on it."""
    kind, after = moment.kind, moment.ledger.error_after
    if moment.plain_update and moment.rate == 1:
        chance = "50%" if moment.rivals == 1 else f"{moment.rivals}/{moment.rivals + 1}"
        last = moment.t == len(moment.run.history)
        sequel = steps.NO_ROUND_FOLLOWS() if last else steps.NEXT_MUST_DIFFER()
        return True, sentences(steps.AT_CHANCE(kind=kind, chance=chance), sequel)
    if moment.perfect:
        reason = "A perfect learner is the one case in which it cannot be brought to chance."
    elif moment.run.history.capped:
        reason = "Exactly 50% needs weights that may grow freely, and the Huber loss caps them."
    elif moment.rate != 1 and moment.leaves:
        reason = steps.REAL_RATE_MISSES(rate=moment.rate)
    elif moment.rate != 1:
        miss = "stops short of" if moment.rate < 1 else "overshoots"
        reason = f"A learning rate of {moment.rate:g} {miss} chance; a rate of 1 lands on it."
    else:
        reason = "Each leaf is brought to 50%, but for the s that keeps its vote finite."
    return False, f"Under the new weights this {kind}'s error is {after:.2%}. {reason}"


def vote_account(moment: Moment) -> Account:
    run, ledger, t = moment.run, moment.ledger, moment.t
    two_class = ledger.score.ndim == 1
    if not two_class:
        meaning = "Each class k keeps its own score, and the highest wins."
        total = rf"F_{{{t}}}(x, k) &= \sum_s \alpha_s\,[\,h_s(x) = k\,]"
    else:
        negative, positive = (class_name(run, vote) for vote in (0, 1))
        signs = (negative, positive) == ("−1", "+1")
        meaning = "The sign of the score F is the ensemble's answer."
        if run.one_vs_rest:
            meaning = steps.CLASS_SCORE(name=positive)
        if not signs:
            meaning += f" A vote h is +1 for {positive} and −1 for {negative}."
        total = _sum_of_votes(moment)
    # A row that this round put right tells most; failing that, the heaviest.
    rescued = (ledger.lead_before <= 0) & ~ledger.ensemble_wrong
    i = _heaviest(moment, rescued if rescued.any() else ledger.before > 0)
    place = i if two_class else (i, ledger.y[i])
    before, after = ledger.score_before[place], ledger.score[place]
    row = run.data.row_numbers[ledger.rows[i]]
    step = f"{'-' if after < before else '+'} {tex(abs(after - before))}"
    wrong, rows = int(ledger.ensemble_wrong.sum()), len(ledger.rows)
    whose = f"The ensemble for {class_name(run, 1)}" if run.one_vs_rest else "The ensemble"
    return [
        f"Add the {moment.kind}'s vote to those of the earlier rounds. {meaning}",
        formula(total),
        f"Row {row}, of class {class_name(run, ledger.y[i])}, gets a vote for "
        f"{class_name(run, ledger.vote[i])}{'' if two_class else '. Its own class scores'}:",
        formula(f"F &= {tex(before)} {step} = {tex(after)}"),
        f"{whose} now gets {wrong:,} of {count(rows, 'training row')} wrong "
        f"({percent(wrong / rows)}).",
        *([charts.ROUND_LEFT_OUT()] if t > run.best_round else []),
    ]


def _sum_of_votes(moment: Moment) -> str:
    t, alphas = moment.t, moment.run.history.alphas
    if moment.run.settings.algorithm == "real":
        return rf"F_{{{t}}}(x) &= \sum_s \alpha_{{s,\,\text{{leaf}}(x)}}\, h_s(x)"
    shown = range(1, t + 1) if t <= MOST_TERMS else (1, t)
    terms = [rf"{tex(alphas[s - 1])}\,h_{{{s}}}" for s in shown]
    return rf"F_{{{t}}} &= {added(terms, t)}"


def _heaviest(moment: Moment, among: np.ndarray) -> int:
    return int(np.where(among, moment.ledger.before, -1).argmax())


def _normaliser(moment: Moment) -> str:
    if moment.plain_update:
        textbook = moment.rate == 1 and moment.rivals == 1
        closed = (
            r"2\sqrt{\varepsilon(1 - \varepsilon)}"
            if textbook
            else r"\varepsilon e^{\alpha} + (1 - \varepsilon) e^{-\alpha}"
        )
        return f"Z &= {closed} = {tex(moment.ledger.normaliser)}"
    return f"Z &= {tex(moment.ledger.normaliser)}"


def _worked(moment: Moment, i: int) -> str:
    ledger, exact = moment.ledger, moment.exact
    label = "wrong" if ledger.wrong[i] else "right"
    before = tex(exact.before[i] if exact else ledger.before[i])
    after = both(exact.after[i] if exact else None, ledger.after[i])
    return rf"w'_{{\text{{{label}}}}} &= {before} \cdot {tex(ledger.factor[i])} / Z = {after}"

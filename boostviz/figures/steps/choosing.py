"""The first three moves in words and formulas: search, error and α."""

from __future__ import annotations

from collections import Counter

import numpy as np

from boostviz.analysis.candidates import Survey
from boostviz.analysis.say import chance_error
from boostviz.core.adaboost import PERFECT_ERROR, alpha_for
from boostviz.core.columns import GRID_STEPS
from boostviz.core.criteria import SMOOTHING
from boostviz.explain.rules import class_name, rule
from boostviz.figures.steps.formulas import Account, added, both, formula, tex
from boostviz.figures.steps.moment import Moment, score_name
from boostviz.figures.words import count
from boostviz.text import steps
from boostviz.text.formats import number, percent, sentences

MOST_TERMS = 3
MOST_LEAVES = 2
THRESHOLDS = {
    "midpoint": "halfway between neighbouring values",
    "observed": "at each value that occurs",
}
OBJECTIVES = {
    None: r"\sum_i w_i\,[\,h(x_i) \ne y_i\,]",
    "Gini impurity": r"\sum_{\text{sides}} W \Big(1 - \sum_k p_k^2\Big)",
    "Z": r"\sum_{\text{sides}} 2\sqrt{W_+ W_-}",
}
LEAST = {None: r"\varepsilon_{\min}", "Gini impurity": r"G_{\min}", "Z": r"Z_{\min}"}
SYMBOLS = {
    None: "wᵢ is row i's weight, and [ ] is 1 where the stump h gets that row wrong, else 0.",
    "Gini impurity": "W is a side's weight, and pₖ the share of it that class k holds.",
    "Z": f"W₊ and W₋ are the two classes' weights on a side, each plus {SMOOTHING:g}.",
}


def search_account(moment: Moment, search: Survey) -> Account:
    run, t, listed = moment.run, moment.t, search.listed
    if not len(listed):
        return [f"No feature has two values to cut between, so: {rule(run, moment.tree)}."]
    name = score_name(run)
    exact = moment.exact.error if moment.exact and not name and moment.kind == "stump" else None
    ties = (
        f" It ties with {count(search.tied - 1, 'other')}; the lowest feature, then the lowest "
        "threshold, wins a tie."
    )
    tries = (
        "Try each in both directions, and with one vote for all rows."
        if run.history.n_classes == 2 and not name
        else "At each, let both sides vote for their heaviest class."
    )
    learner = rf"h_{{{t}}}" if moment.kind == "stump" else r"\text{root}"
    account = [
        f"{_cuts_tried(run.settings.thresholds, search)} {tries} "
        f"Keep the stump with the least {name or 'weighted error'}.",
        formula(
            rf"{learner} &= \arg\min_h {OBJECTIVES[name]}",
            rf"{LEAST[name]} &= {both(exact, listed.score[listed.winner])}",
        ),
        SYMBOLS[name],
        f"The winner: {rule(run, listed.stump(listed.winner))}.{ties if search.tied > 1 else ''}",
    ]
    winner = listed.feature[listed.winner], listed.threshold[listed.winner]
    if moment.kind == "tree" and winner != (moment.tree.feature[0], moment.tree.threshold[0]):
        account.append(steps.ROOT_IS_NOT_WINNER(depth=run.settings.depth))
    elif moment.kind == "tree":
        account.append(
            "That is the tree's first question. The same search then runs within each side, to "
            f"a depth of {run.settings.depth}."
        )
    return account


def _cuts_tried(kind: str, search: Survey) -> str:
    if kind == "grid":
        each = len(GRID_STEPS)
        thresholds = each * sum(len(curve) > 0 for curve in search.curves)
        told = steps.GRID_CUTS(search.tried, each=each, thresholds=thresholds)
    else:
        features = "each feature" if len(search.curves) > 1 else "the feature"
        told = f"Cut {features} {THRESHOLDS[kind]}: {count(search.tried, 'cut')}."
    return sentences(told, steps.MISSING_CUTS() if search.has_missing else "")


def error_account(moment: Moment) -> Account:
    ledger, exact, t = moment.ledger, moment.exact, moment.t
    missed, rows = np.flatnonzero(ledger.wrong), len(ledger.rows)
    weights = [exact.before[i] for i in missed] if exact else ledger.before[missed].tolist()
    groups = Counter(map(tex, sorted(weights, reverse=True)))
    terms = [rf"{n} \times {weight}" if n > 1 else weight for weight, n in groups.items()]
    if len(terms) > MOST_TERMS:
        terms = [terms[0], terms[-1]]
    lines = [rf"\varepsilon_{{{t}}} &= \sum_{{i\ \text{{wrong}}}} w_i"]
    if len(missed) > 1:
        lines.append(f"&= {added(terms, len(groups))}")
    lines.append(f"&= {both(exact.error if exact else None, ledger.error)}")
    equal = np.ptp(ledger.before) == 0
    return [
        f"Add up the weights of the rows that the {moment.kind} gets wrong: {len(missed):,} of "
        f"{count(rows, 'row')}. All the weights together sum to 1.",
        formula(*lines),
        steps.NO_ROW_WRONG()
        if moment.perfect
        else "Every row weighs the same, so ε is simply the share of rows that are wrong."
        if equal
        else f"Those are {percent(len(missed) / rows)} of the rows but {percent(ledger.error)} of "
        "the weight, and only the weight counts.",
        f"A blind guess would have an error of {percent(chance_error(moment.rivals))}. A "
        f"{moment.kind} must do better to be added.",
    ]


def alpha_account(moment: Moment) -> Account:
    if moment.perfect:
        return _perfect_alpha(moment)
    if moment.leaves:
        return _leaf_alphas(moment)
    ledger, exact, rivals = moment.ledger, moment.exact, moment.rivals
    half, scaled = _half(moment)
    odds = r"\ln\frac{1 - \varepsilon}{\varepsilon}"
    if exact:
        filled = rf"\ln\frac{{{1 - exact.error}}}{{{exact.error}}}"
    else:
        filled = rf"\ln\frac{{{tex(1 - ledger.error)}}}{{{tex(ledger.error)}}}"
    if rivals > 1:
        odds, filled = rf"\Big({odds} + \ln(K-1)\Big)", rf"\Big({filled} + \ln {rivals}\Big)"
    reduced = rf"\tfrac12 \ln {tex(rivals * (1 - exact.error) / exact.error)} = " if exact else ""
    notes = [
        f"With K = {rivals + 1} classes, ln(K − 1) keeps α positive for any {moment.kind} that "
        "beats a blind guess."
        if rivals > 1
        else "",
        "ν is the learning rate." if moment.rate != 1 else "",
        ""
        if moment.run.settings.algorithm == "huber"
        else steps.WITHOUT_THE_HALF(twice=number(2 * ledger.alpha)),
    ]
    return [
        f"Turn the error into the size of the {moment.kind}'s vote. The smaller the error, the "
        "louder the vote; at chance it is silent.",
        formula(
            rf"\alpha_{{{moment.t}}} &= {half} {odds}",
            f"&= {scaled} {filled}",
            f"&= {reduced}{tex(ledger.alpha)}",
        ),
        " ".join(filter(None, notes)),
    ]


def _half(moment: Moment) -> tuple[str, str]:
    """What multiplies the logarithm: in symbols, and in numbers."""
    if moment.rate == 1:
        return r"\tfrac12", r"\tfrac12"
    return r"\nu \cdot \tfrac12", rf"{moment.rate:g} \cdot \tfrac12"


def _perfect_alpha(moment: Moment) -> Account:
    own = moment.rate * alpha_for(PERFECT_ERROR, moment.rivals + 1)
    earlier = max(moment.ledger.alpha - own, 0)
    return [
        f"This {moment.kind} gets every row right. With ε = 0 the formula would give it an "
        "infinite vote.",
        formula(rf"\alpha_{{{moment.t}}} &= {tex(moment.ledger.alpha)}"),
        steps.PERFECT_VOTE(error=PERFECT_ERROR, own=number(own), earlier=number(earlier)),
    ]


def _leaf_alphas(moment: Moment) -> Account:
    half, scaled = _half(moment)
    shown = moment.leaves[:MOST_LEAVES]
    lines = [
        rf"\alpha_{name} &= {scaled} \ln\frac{{{tex(leaf.right)} + s}}{{{tex(leaf.wrong)} + s}}"
        f" = {tex(leaf.alpha)}"
        for name, leaf in zip("AB", shown, strict=False)
    ]
    votes = "; ".join(
        f"leaf {name} votes {class_name(moment.run, leaf.vote)}"
        for name, leaf in zip("AB", shown, strict=False)
    )
    which = f"The heaviest of {len(moment.leaves)}" if len(moment.leaves) > len(shown) else "Here"
    odds = r"\ln\frac{W_{\text{right}} + s}{W_{\text{wrong}} + s}"
    return [
        "Real AdaBoost gives each leaf a vote of its own, from the weight W that it gets right "
        "and wrong.",
        formula(rf"\alpha_{{\text{{leaf}}}} &= {half} {odds}", *lines),
        f"{which}: {votes}. s = {SMOOTHING:g} keeps a pure leaf's vote finite. Averaged over the "
        f"weights, α = {number(moment.ledger.alpha)}."
        + (" ν is the learning rate." if moment.rate != 1 else ""),
    ]

"""A round's five moves in sentences and formulas, with its numbers put in.

Formulas hold numbers only. Names from the data stay in the sentences, which are plain text.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from boostviz.analysis.candidates import Survey
from boostviz.analysis.ledger import RoundDetails
from boostviz.core.adaboost import PERFECT_ERROR, alpha_for, chance_error
from boostviz.core.columns import GRID_STEPS
from boostviz.core.criteria import SMOOTHING
from boostviz.experiment import Run
from boostviz.explain.rules import class_name, rule
from boostviz.text import Message, charts
from boostviz.text import steps as text
from boostviz.text.formats import number, percent, precise, sentences

MOST_TERMS = 3
LEAF_NAMES = "AB"  # of the leaves that are worked through


class Formula(str):
    """LaTeX, among strings that are plain text."""


def explain_search(run: Run, details: RoundDetails, search: Survey) -> list[str]:
    tree, listed, objective = run.trees[details.t - 1], search.listed, search.objective
    if not len(listed):
        return [text.NOTHING_TO_CUT(rule=rule(run, tree))]
    is_stump, by_error = run.settings.depth == 1, objective == "error"
    sides = rf"\sum_{{{tex_word(text.SIDES)}}}"
    least, total = {
        "error": (r"\varepsilon", r"\sum_i w_i\,[\,h(x_i) \ne y_i\,]"),
        "gini": ("G", rf"{sides} W \Big(1 - \sum_k p_k^2\Big)"),
        "z": ("Z", rf"{sides} 2\sqrt{{W_+ W_-}}"),
    }[objective]
    learner = f"h_{{{details.t}}}" if is_stump else tex_word(text.ROOT)
    exact = details.exact.error if details.exact and by_error and is_stump else None
    grid = len(GRID_STEPS) * sum(len(curve) > 0 for curve in search.curves)
    directions = by_error and run.history.n_classes == 2
    told = [
        sentences(
            text.CUTS[run.settings.thresholds](search.tried, each=len(GRID_STEPS), thresholds=grid),
            text.MISSING_CUTS() if search.has_missing else "",
            text.TRY_DIRECTIONS() if directions else text.TRY_HEAVIEST(),
            text.KEEP_LEAST[objective](),
        ),
        formula(
            rf"{learner} &= \arg\min_h {total}",
            rf"{least}_{{\min}} &= {_both(exact, listed.score[listed.winner])}",
        ),
        text.SYMBOLS[objective](smoothing=SMOOTHING),
        sentences(
            text.THE_WINNER(rule=rule(run, listed.stump(listed.winner))),
            text.TIES(search.tied - 1) if search.tied > 1 else "",
        ),
    ]
    if is_stump:
        return told
    winner = listed.feature[listed.winner], listed.threshold[listed.winner]
    is_root = winner == (tree.feature[0], tree.threshold[0])
    root = text.ROOT_IS_WINNER() if is_root else text.ROOT_IS_NOT_WINNER()
    return [*told, sentences(root, text.SEARCH_REPEATS(depth=run.settings.depth))]


def explain_error(details: RoundDetails) -> list[str]:
    ledger, exact = details.ledger, details.exact
    missed, rows = np.flatnonzero(ledger.wrong), len(ledger.rows)
    weights = [exact.before[i] for i in missed] if exact else ledger.before[missed].tolist()
    groups = Counter(map(tex, sorted(weights, reverse=True)))
    terms = [rf"{n} \times {weight}" if n > 1 else weight for weight, n in groups.items()]
    lines = [rf"\varepsilon_{{{details.t}}} &= \sum_{{i\ {tex_word(text.WRONG)}}} w_i"]
    if len(missed) > 1:
        lines.append(f"&= {_sum(terms)}")
    shares = text.UNEQUAL_WEIGHTS(rows=percent(len(missed) / rows), weight=percent(ledger.error))
    return [
        text.ADD_WRONG_WEIGHTS(rows, wrong=len(missed)),
        formula(*lines, f"&= {_both(exact.error if exact else None, ledger.error)}"),
        sentences(
            shares if np.ptp(ledger.before) and not details.perfect else "",
            text.MUST_BEAT_CHANCE(chance=percent(chance_error(details.n_classes))),
        ),
    ]


def explain_alpha(run: Run, details: RoundDetails) -> list[str]:
    if details.perfect:
        return _perfect_alpha(details)
    if details.leaves:
        return _leaf_alphas(run, details)
    ledger, exact, others = details.ledger, details.exact, details.n_classes - 1
    half, scaled = _half(details.rate)
    odds = r"\ln\frac{1 - \varepsilon}{\varepsilon}"
    filled = rf"\ln\frac{{{tex(1 - ledger.error)}}}{{{tex(ledger.error)}}}"
    reduced = ""
    if exact:
        filled = rf"\ln\frac{{{1 - exact.error}}}{{{exact.error}}}"
        reduced = rf"\tfrac12 \ln {tex(others * (1 - exact.error) / exact.error)} = "
    if others > 1:
        odds, filled = rf"\Big({odds} + \ln(K-1)\Big)", rf"\Big({filled} + \ln {others}\Big)"
    return [
        text.ALPHA_FROM_ERROR(),
        formula(
            rf"\alpha_{{{details.t}}} &= {half} {odds}",
            f"&= {scaled} {filled}",
            f"&= {reduced}{tex(ledger.alpha)}",
        ),
        sentences(
            text.SAMME_TERM(classes=details.n_classes) if others > 1 else "",
            text.RATE_SYMBOL() if details.rate != 1 else "",
            "" if run.history.capped else text.WITHOUT_THE_HALF(twice=number(2 * ledger.alpha)),
        ),
    ]


def _half(rate: float) -> tuple[str, str]:
    """What multiplies the logarithm: in symbols, and in numbers."""
    if rate == 1:
        return r"\tfrac12", r"\tfrac12"
    return r"\nu \cdot \tfrac12", rf"{rate:g} \cdot \tfrac12"


def _perfect_alpha(details: RoundDetails) -> list[str]:
    alpha, own = details.ledger.alpha, details.rate * alpha_for(PERFECT_ERROR, details.n_classes)
    earlier = number(max(alpha - own, 0))
    return [
        text.INFINITE_ALPHA(),
        formula(rf"\alpha_{{{details.t}}} &= {tex(alpha)}"),
        text.PERFECT_ALPHA(error=PERFECT_ERROR, own=number(own), earlier=earlier),
    ]


def _leaf_alphas(run: Run, details: RoundDetails) -> list[str]:
    half, scaled = _half(details.rate)
    leaves, shown = len(details.leaves), list(zip(LEAF_NAMES, details.leaves, strict=False))
    odds = rf"\ln\frac{{W_{{{tex_word(text.RIGHT)}}} + s}}{{W_{{{tex_word(text.WRONG)}}} + s}}"
    lines = [
        rf"\alpha_{name} &= {scaled} \ln\frac{{{tex(leaf.right)} + s}}{{{tex(leaf.wrong)} + s}}"
        f" = {tex(leaf.alpha)}"
        for name, leaf in shown
    ]
    return [
        text.LEAF_ALPHAS(),
        formula(rf"\alpha_{{{tex_word(text.LEAF)}}} &= {half} {odds}", *lines),
        sentences(
            text.HEAVIEST_LEAVES(leaves=leaves) if leaves > len(shown) else "",
            *(text.LEAF_VOTES(leaf=name, name=class_name(run, leaf.vote)) for name, leaf in shown),
            text.SMOOTHED(smoothing=SMOOTHING, alpha=number(details.ledger.alpha)),
            text.RATE_SYMBOL() if details.rate != 1 else "",
        ),
    ]


def explain_reweight(run: Run, details: RoundDetails) -> list[str]:
    ledger, exact = details.ledger, details.exact
    if details.perfect:
        return [text.NOTHING_TO_REWEIGHT(), formula(r"\varepsilon' &= 0")]
    opening = sentences(text.MULTIPLY(), text.OWN_LEAF() if details.leaves else "")
    update, closed = r"w \cdot e^{\pm\alpha} / Z", ""
    if run.history.capped:
        opening, old = text.HUBER_UPDATE(), rf"\min(1, e^{{-yF_{{{tex_word(text.OLD)}}}}})"
        update = rf"\frac{{w}}{{Z}} \cdot \frac{{\min(1, e^{{-yF}})}}{{{old}}}"
    elif details.plain_update and details.rate == 1 and details.n_classes == 2:
        closed = r"2\sqrt{\varepsilon(1 - \varepsilon)} = "
    elif details.plain_update:
        closed = r"\varepsilon e^{\alpha} + (1 - \varepsilon) e^{-\alpha} = "
    lines = [f"w' &= {update}", f"Z &= {closed}{tex(ledger.normaliser)}"]
    examples = [_heaviest(details, ledger.wrong), _heaviest(details, ~ledger.wrong)]
    for word, i in zip((text.WRONG, text.RIGHT), examples, strict=True):
        before, factor = tex(exact.before[i] if exact else ledger.before[i]), ledger.factor[i]
        after = _both(exact.after[i] if exact else None, ledger.after[i])
        lines.append(rf"w'_{{{tex_word(word)}}} &= {before} \cdot {tex(factor)} / Z = {after}")
    wrong, right = run.data.row_numbers[ledger.rows[examples]]
    return [sentences(opening, text.NORMALISE(wrong=wrong, right=right)), formula(*lines)]


def explain_new_error(details: RoundDetails) -> tuple[bool, str]:
    """Whether its own update leaves the learner at exactly chance, and a sentence on that."""
    rate, classes = details.rate, details.n_classes
    if details.plain_update and rate == 1:
        chance = "50%" if classes == 2 else Fraction(classes - 1, classes)
        last = details.t == len(details.history)
        sequel = text.NO_ROUND_FOLLOWS() if last else text.NEXT_MUST_DIFFER()
        return True, sentences(text.AT_CHANCE(chance=chance), sequel)
    if details.perfect:
        reason = text.PERFECT_STAYS
    elif details.history.capped:
        reason = text.HUBER_CAPS
    elif details.leaves:
        reason = text.LEAVES_NEAR_CHANCE if rate == 1 else text.REAL_RATE_MISSES
    else:
        reason = text.RATE_TOO_LOW if rate < 1 else text.RATE_TOO_HIGH
    return False, sentences(text.ERROR_AFTER(error=details.ledger.error_after), reason(rate=rate))


def explain_vote(run: Run, details: RoundDetails) -> list[str]:
    ledger, t = details.ledger, details.t
    two_class = ledger.score.ndim == 1
    negative, positive = (class_name(run, vote) for vote in (0, 1))
    meaning = text.HIGHEST_WINS()
    total = rf"F_{{{t}}}(x, k) &= \sum_s \alpha_s\,[\,h_s(x) = k\,]"
    if two_class:
        meaning = text.CLASS_SCORE(name=positive) if run.one_vs_rest else text.SIGN_DECIDES()
        if (negative, positive) != ("−1", "+1"):
            meaning = sentences(meaning, text.VOTE_SIGNS(positive=positive, negative=negative))
        terms = [rf"{tex(a)}\,h_{{{s}}}" for s, a in enumerate(run.history.alphas[:t], 1)]
        total = f"F_{{{t}}} &= {_sum(terms)}"
    if run.settings.algorithm == "real":
        total = rf"F_{{{t}}}(x) &= \sum_s \alpha_{{s,\,{tex_word(text.LEAF)}(x)}}\, h_s(x)"
    # The example is a row that this round put right, if there is one.
    corrected = (ledger.lead_before <= 0) & ~ledger.ensemble_wrong
    i = _heaviest(details, corrected if corrected.any() else ledger.before > 0)
    place = i if two_class else (i, ledger.y[i])
    before, after = ledger.score_before[place], ledger.score[place]
    step = f"{'-' if after < before else '+'} {tex(abs(after - before))}"
    wrong, rows = int(ledger.ensemble_wrong.sum()), len(ledger.rows)
    return [
        sentences(text.ADD_VOTE(), meaning),
        formula(total),
        (text.ROW_GETS_VOTE if two_class else text.ROW_GETS_CLASS_VOTE)(
            row=run.data.row_numbers[ledger.rows[i]],
            name=class_name(run, ledger.y[i]),
            vote=class_name(run, ledger.vote[i]),
        ),
        formula(f"F &= {tex(before)} {step} = {tex(after)}"),
        (text.CLASS_NOW_WRONG if run.one_vs_rest else text.NOW_WRONG)(
            name=positive, wrong=wrong, rows=rows, share=percent(wrong / rows)
        ),
        *([charts.ROUND_LEFT_OUT()] if t > run.best_round else []),
    ]


def explain_no_round(run: Run) -> str:
    """Why the learners on show have no such round."""
    ended = text.CLASS_ENDED(len(run.history), name=class_name(run, 1))
    return sentences(
        ended if run.one_vs_rest else text.NO_ROUND(), run.history.stop_reason.explanation
    )


def _heaviest(details: RoundDetails, among: np.ndarray) -> int:
    return int(np.where(among, details.ledger.before, -1).argmax())


def formula(*lines: str) -> Formula:
    """Lines that line up at their `&`."""
    return Formula(r"\begin{aligned}" + r"\\[4pt]".join(lines) + r"\end{aligned}")


def tex_word(word: Message) -> str:
    return rf"\text{{{word()}}}"


def tex(value: float | Fraction) -> str:
    if isinstance(value, Fraction):
        whole = value.denominator == 1
        return str(value) if whole else rf"\tfrac{{{value.numerator}}}{{{value.denominator}}}"
    digits, _, power = precise(value).replace("−", "-").partition("e")
    return rf"{digits}\cdot 10^{{{int(power)}}}" if power else digits


def _both(exact: Fraction | None, value: float) -> str:
    return tex(value) if exact is None else f"{tex(exact)} = {tex(value)}"


def _sum(terms: Sequence[str]) -> str:
    return " + ".join(terms if len(terms) <= MOST_TERMS else (terms[0], r"\dots", terms[-1]))

"""The Diagnose page's sentences. A list holds one for each frame."""

from __future__ import annotations

import math

import numpy as np

from boostviz.analysis.dropping import RANDOM_REFITS, SIGNIFICANT, Comparison
from boostviz.analysis.errors import Errors
from boostviz.analysis.hardest import RowHistory
from boostviz.analysis.influence import Influences
from boostviz.analysis.margins import Distribution
from boostviz.analysis.ranking import Outcomes
from boostviz.analysis.suspects import Giveaway, Misses, Suspects
from boostviz.experiment import Run
from boostviz.explain.rules import rule
from boostviz.text import diagnose as text
from boostviz.text.formats import (
    ROUNDS,
    amount,
    listed,
    number,
    percent,
    quoted,
    sentences,
    significant,
)

MOST_NAMED = 12


def threshold_scale(run: Run) -> str:
    """What a threshold is set on, which is also its name in a link."""
    return "score" if run.ensemble.n_classes == 2 else "probability"


def threshold(run: Run, code: int, rows: str, value: float, at: Outcomes) -> list[str]:
    told = [
        text.ABOVE_THRESHOLD[threshold_scale(run)](
            t=min(t, run.rounds),
            name=run.data.class_names[code],
            threshold=significant(value, 4),
            found=text.ROWS_OF[rows](part=found, rows=missed + found),
            alarms=alarms,
            others=cleared + alarms,
        )
        for t, ((cleared, alarms), (missed, found)) in enumerate(at.counts.tolist(), 1)
    ]
    return told if run.rounds else [sentences(text.NO_ROUND(), *told)]


def rates(at: Outcomes) -> list[str]:
    return [
        text.RATES(
            accuracy=percent(accuracy),
            precision=text.NO_PRECISION() if math.isnan(precision) else percent(precision),
            recall=percent(recall),
            f1=number(f1),
        )
        for accuracy, precision, recall, f1 in np.c_[at.accuracy, at.precision, at.recall, at.f1]
    ]


def confusions(run: Run, rows: str, counts: np.ndarray) -> list[str]:
    names, told = run.data.class_names, []
    for frame in counts:
        mistakes = frame * ~np.eye(len(names), dtype=bool)
        true, predicted = divmod(int(mistakes.argmax()), len(names))
        wrong = text.HIGHEST_WINS(wrong=text.ROWS_OF[rows](part=mistakes.sum(), rows=frame.sum()))
        most = text.COMMONEST_MISTAKE(true=names[true], other=names[predicted], n=mistakes.max())
        told.append(sentences(wrong, most if mistakes.any() else ""))
    return told


def errors(rows: str, found: Errors) -> list[str]:
    return [
        sentences(
            text.ERRORS_ON[rows](found.rows, t=t, rms=amount(rms), absolute=amount(absolute)),
            "" if math.isnan(r2) else text.R_SQUARED(r2=number(r2)),
        )
        for t, (rms, absolute, r2) in enumerate(np.c_[found.rms, found.absolute, found.r2], 1)
    ]


def margins(run: Run) -> str:
    if run.settings.gradient:
        watch = text.MARGIN_WATCH_LOG if run.settings.loss == "log_loss" else text.MARGIN_WATCH
        return sentences(text.MARGIN(), text.MARGIN_WITH_START(), watch())
    one_alpha = run.settings.algorithm != "real" and not run.one_vs_rest
    return sentences(
        text.MARGIN(),
        text.MARGIN_ONE() if one_alpha else text.MARGIN_ONE_LARGEST(),
        text.MARGIN_WATCH_HUBER() if run.settings.algorithm == "huber" else text.MARGIN_WATCH(),
    )


def margin_spread(run: Run, spreads: dict[str, Distribution]) -> list[str]:
    if not run.rounds:
        return [text.NO_MARGINS()]
    return [
        text.MARGIN_NOTE(
            counts=listed(
                text.ROWS_OF[name](part=s.negative[t], rows=s.rows) for name, s in spreads.items()
            ),
            lowest=number(spreads["training"].quantiles[t, 0]),
            median=number(spreads["training"].median[t]),
        )
        for t in range(run.rounds)
    ]


def bound(run: Run) -> str:
    if run.one_vs_rest:
        kind = text.ONE_VS_REST_BOUND
    elif run.ensemble.n_classes > 2:
        kind = text.SAMME_BOUND
    else:
        kind = text.HUBER_BOUND if run.settings.algorithm == "huber" else text.EXPONENTIAL_BOUND
    return sentences(text.NORMALISER(), kind())


def under_bound(name: str, errors: np.ndarray, bounds: np.ndarray) -> list[str]:
    return [
        (text.UNDER_BOUND if b <= 1 else text.BOUND_ABOVE_ONE)(
            error=number(error), name=name, bound=number(b)
        )
        for error, b in zip(errors.tolist(), bounds.tolist(), strict=True)
    ]


def suspects(run: Run, found: Suspects | Misses, count: int) -> str:
    """Markdown."""
    rows = found.rows[:count]
    if isinstance(found, Misses):
        unusual = flips_found(run, rows) or text.MISLABELLED_OR_UNUSUAL()
        return sentences(text.LARGEST_MISSES(count), unusual)
    differ = np.count_nonzero(found.predictions[:count] != run.data.codes[rows])
    return sentences(
        text.MOST_SUSPECT(count, differ=differ),
        flips_found(run, rows) or text.MISLABELLED_OR_UNUSUAL(),
    )


def giveaway(found: Giveaway) -> str:
    share = percent(found.right / found.rows)
    return text.GIVES_AWAY(column=quoted([found.column]), share=share, rows=found.rows)


def flips_found(run: Run, rows: np.ndarray) -> str:
    """Markdown, or nothing unless labels are known to have been flipped."""
    flipped = run.data.flipped
    if flipped is None or not flipped.any():
        return ""
    found, total, blind = int(flipped[rows].sum()), int(flipped.sum()), len(rows) * flipped.mean()
    return text.FLIPS_FOUND(total, found=found, share=percent(found / total), blind=blind)


def row_weights(run: Run, history: RowHistory, row: int) -> list[str]:
    if not run.trained_rows[row]:
        return [text.HAS_NO_WEIGHT()] * run.rounds
    message = text.TWO_WEIGHTS if run.one_vs_rest else text.ONE_WEIGHT
    frames = zip(*history.weights.values(), strict=True)
    return [message(weight=weights[0], other=weights[-1]) for weights in frames]


def row_by_round(run: Run, history: RowHistory, row: int) -> list[str]:
    names, told = run.data.class_names, []
    sides = {"own": names[history.own], "other": names[history.other]}
    row_number = run.data.row_numbers[row]
    for t, (gain, lead) in enumerate(zip(history.gains, history.lead, strict=True), 1):
        learner = text.ROUND(t=t)
        if not run.one_vs_rest:
            learner = text.ROUND_WITH_RULE(t=t, rule=rule(run, run.trees[t - 1]))
        added = text.ADDS(amount=number(abs(gain)), name=sides["own" if gain > 0 else "other"])
        standing = text.LEADS if lead >= 0 else text.TRAILS
        now = standing(row=row_number, amount=number(abs(lead)), **sides)
        told.append(sentences(learner, added if gain else text.FAVOURS_NEITHER(**sides), now))
    return told


def dropping(run: Run, comparison: Comparison, dropped: int) -> str:
    held = comparison.validation_rows
    lost = [run.data.class_names[code] for code in comparison.lost_classes]
    return sentences(
        text.TRAINED_WITHOUT(
            dropped,
            after=text.ROWS_OF["test"](part=comparison.after.wrong, rows=len(run.data.X_test)),
            before=comparison.before.wrong,
            fixed=comparison.fixed,
            broken=comparison.broken,
        ),
        _evidence(comparison),
        text.NEVER_TRAINED_ON(held) if held else "",
        text.CLASSES_LOST(names=listed(lost)) if lost else "",
    )


def _evidence(comparison: Comparison) -> str:
    change, p = comparison.after.wrong - comparison.before.wrong, number(comparison.p_value)
    random = comparison.random_wrong
    if comparison.significant:
        effect = text.DROPPING_HELPS if change < 0 else text.DROPPING_HURTS
        checks = text.BOTH_CHECKS(p=p, refits=len(random), low=min(random), high=max(random))
        return sentences(effect(), checks)
    if comparison.p_value >= SIGNIFICANT:
        return text.COULD_BE_CHANCE(p=p) if change else ""
    if comparison.matched:
        return text.RANDOM_ROWS_DO_AS_MUCH(refit=len(random), most=RANDOM_REFITS, wrong=random[-1])
    return text.RANDOM_ROWS_NOT_TRIED(most=RANDOM_REFITS)


def total(run: Run) -> str:
    """What the trees add up to."""
    return "score" if run.data.classes else "prediction"


def importance_note(run: Run, found: Influences) -> str:
    if run.settings.gradient:
        return text.EFFECT_IS[total(run)]()
    return text.TREE_IMPORTANCE() if found.sampled else text.STUMP_IMPORTANCE()


def importance(run: Run, found: Influences) -> str:
    effects = found.base is not None or found.sampled
    shares = found.effect_shares if effects else [column.votes for column in found.columns]
    leaders = [f"{c.name} ({percent(s)})" for c, s in zip(found.columns[:3], shares, strict=False)]
    return sentences(
        text.USES_MOST(rounds=ROUNDS(run.best_round), columns=listed(leaders)),
        text.CATEGORIES_COUNT_ONCE() if any(len(c.features) > 1 for c in found.columns) else "",
    )


def score_parts(run: Run, found: Influences, code: int) -> str:
    unused = text.NEVER_USED(names=listed(found.unused, MOST_NAMED)) if found.unused else ""
    if found.base is None:
        if not found.sampled:
            return unused
        parts = text.SHAPLEY_VALUES(found.sampled)
    elif not run.data.classes:
        parts = text.PREDICTION_IS(base=amount(found.base[0]))
    elif run.ensemble.n_classes == 2:
        parts = text.SCORE_IS(base=number(found.base[0]))
    else:
        message = text.CLASS_SCORE_IS if run.one_vs_rest else text.RELATIVE_SCORE_IS
        parts = message(name=run.data.class_names[code], base=number(found.base[code]))
    return sentences(parts, text.NOT_CAUSES(), unused)


def direction(run: Run, code: int) -> str:
    if not run.data.classes:
        return text.RAISES_OR_LOWERS()
    message = text.TOWARDS_EITHER if run.ensemble.n_classes == 2 else text.TOWARDS_OR_AWAY
    return message(name=run.data.class_names[code], other=run.data.class_names[0])

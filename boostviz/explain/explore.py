"""What the Explore scene says of each round, and of the whole run."""

from __future__ import annotations

from boostviz.analysis.metrics import StagedMetrics
from boostviz.analysis.residuals import StagedErrors
from boostviz.core import StopReason
from boostviz.experiment import Results, Run
from boostviz.explain.rules import rule
from boostviz.text import charts
from boostviz.text import explore as text
from boostviz.text.formats import (
    ROUNDS,
    clipped,
    number,
    percent,
    sentences,
    significant,
    subscript,
)


def explain_rounds(run: Run, results: Results) -> list[str]:
    """One text for each frame."""
    if not run.rounds:
        name = run.data.class_names[run.ensemble.predict(run.data.X[:1])[0]]
        return [text.NO_ROUND(reason=explain_stop(run), name=name)]
    told = [[_change(run, results.train, t), _rule(run, t)] for t in range(run.rounds)]
    if test := results.test:
        last = run.best_round - 1
        told[last][0] = text.FINISHED(t=last + 1, wrong=test.wrong[last], rows=test.rows)
    if run.history.stop_reason is StopReason.PERFECT:
        told[len(run.history) - 1].append(charts.PERFECT_ALPHA())
    for t in range(run.best_round, run.rounds):
        told[t].append(charts.ROUND_LEFT_OUT())
    if run.settings.early_stopping:
        told[run.best_round - 1].append(text.CHOSEN())
    told[-1].append(explain_stop(run))
    return [sentences(*parts) for parts in told]


def summary(run: Run, results: Results) -> str:
    frame = max(run.best_round - 1, 0)
    parts = [_result(name, metrics, frame) for name, metrics in results.metrics.items()]
    message = text.EARLY_SUMMARY if run.settings.early_stopping else text.SUMMARY
    told = message(rounds=ROUNDS(run.best_round), results="; ".join(parts))
    return sentences(told, explain_stop(run))


def explain_stop(run: Run) -> str:
    """Why the run ended early, if it did."""
    histories = run.ensemble.histories
    longest = max(range(len(histories)), key=lambda k: len(histories[k]))
    reason = histories[longest].stop_reason
    if reason is StopReason.COMPLETED:
        return ""
    if run.one_vs_rest and reason not in (StopReason.EARLY, StopReason.ZERO_ERROR):
        ended = charts.LAST_CLASS_ENDED(name=run.data.class_names[longest])
        return sentences(ended, reason.explanation)
    return reason.explanation


def _result(name: str, metrics: StagedMetrics, frame: int) -> str:
    wrong, share = metrics.wrong[frame], percent(metrics.error[frame])
    result = text.RESULTS[name](wrong=wrong, rows=metrics.rows, share=share)
    if metrics.auc is None:
        return result
    return text.WITH_AUC(result=result, auc=number(metrics.auc[frame]))


def _change(run: Run, train: StagedMetrics, t: int) -> str:
    wrong, before = int(train.wrong[t]), int(train.wrong[t - 1])
    if not t:
        message = text.FIRST_ROUND_PER_CLASS if run.one_vs_rest else text.FIRST_ROUND
    else:
        message = text.AS_MANY if wrong == before else text.FEWER if wrong < before else text.MORE
    return message(t=t + 1, before=before, wrong=wrong, rows=train.rows)


def _rule(run: Run, t: int) -> str:
    if t >= len(run.trees):
        name = run.data.class_names[run.focus]
        return text.CLASS_ENDED(name=name, rounds=ROUNDS(len(run.trees)))
    return (text.NEW_RULE if t else text.FIRST_RULE)(rule=rule(run, run.trees[t]))


def readouts(run: Run, results: Results) -> dict[str, list[str]]:
    """Each number's name, and its value in every frame."""
    history, real = run.history, run.settings.algorithm == "real"
    size = text.MEAN_STEP if run.settings.gradient else text.MEAN_ALPHA if real else text.ALPHA
    ended = [text.NOT_ANY()] * (run.frames - len(history))
    return {
        text.ERROR(): [*map(number, history.errors.tolist()), *ended],
        size(): [
            *map(number, history.alphas.tolist()),
            *ended,
        ],
        **{
            text.WRONG_IN[name](): [*map(percent, metrics.error.tolist())]
            for name, metrics in results.metrics.items()
        },
    }


def learner_titles(run: Run) -> list[str]:
    title = text.STUMP_TITLE if run.settings.depth == 1 else text.TREE_TITLE
    titles = [title(t=t + 1) for t in range(len(run.trees))]
    titles += [text.NO_LEARNER()] * (run.frames - len(titles))
    if run.one_vs_rest:
        return [
            charts.TITLE_FOR_CLASS(title=own, name=run.data.class_names[run.focus])
            for own in titles
        ]
    return titles


def learner_notes(run: Run) -> list[str]:
    """For each frame, what marks the learner's mistakes and what becomes of them."""
    history = run.history
    if run.wide:
        notes = [text.HATCHED(error=number(error)) for error in history.errors.tolist()]
    elif run.settings.gradient:
        notes = [text.WRONG_WAY()] * len(history)
    else:
        fate = text.WRONG_CAPPED() if run.settings.algorithm == "huber" else text.WRONG_GROW()
        notes = [*[fate] * (len(history) - 1), text.WRONG_RINGED()]
    return notes + [""] * (run.frames - len(notes))


def terms(run: Run) -> tuple[list[str], list[str], list[str], str]:
    """For the sum: each learner's symbol, α and caption, and the total's caption."""
    alphas, rounds = run.history.alphas.tolist(), range(1, len(run.trees) + 1)
    symbols, factors = [f"α{subscript(t)}" for t in rounds], [_factor(alpha) for alpha in alphas]
    if run.settings.leaf_alphas:  # each leaf has its own α, so none stands before the tree
        symbols = factors = [""] * len(alphas)
    if run.wide:
        captions = [clipped(run.data.feature_names[tree.feature[0]], 30) for tree in run.trees]
    else:
        captions = [text.TERM_ROUND(t=t) for t in rounds]
    total = text.TOTAL_WITH_START if run.settings.gradient else text.TOTAL
    return symbols, factors, captions, (text.TOTAL_WITH_OTHERS if run.one_vs_rest else total)()


def _factor(alpha: float) -> str:
    return f"{alpha:.2f}" if alpha >= 0.095 else significant(alpha, 2)


def explain_regression(run: Run, errors: dict[str, StagedErrors]) -> list[str]:
    sizes, told = errors["training"].rms.tolist(), []
    for t, size in enumerate(sizes):
        now, before = significant(size, 4), significant(sizes[t - 1], 4)
        change = text.RMS_FALLS if size < sizes[t - 1] else text.RMS_RISES
        message = text.RMS_STARTS if not t else text.RMS_STAYS if now == before else change
        left_out = charts.ROUND_LEFT_OUT() if t >= run.best_round else ""
        told.append(sentences(message(t=t + 1, before=before, now=now), _rule(run, t), left_out))
    return told


def regression_summary(run: Run, errors: dict[str, StagedErrors]) -> str:
    parts = [
        text.RMS_RESULTS[name](error=significant(own.rms[run.best_round - 1], 4), rows=own.rows)
        for name, own in errors.items()
    ]
    told = text.RMS_SUMMARY(rounds=ROUNDS(run.best_round), results="; ".join(parts))
    return sentences(told, explain_stop(run))


def regression_readouts(errors: dict[str, StagedErrors]) -> dict[str, list[str]]:
    return {
        text.WRONG_IN[name](): [significant(size, 4) for size in own.rms.tolist()]
        for name, own in errors.items()
    }

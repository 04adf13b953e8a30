"""The sentence for each round, and the summary of a run."""

from __future__ import annotations

from boostviz.analysis.metrics import StagedMetrics
from boostviz.core import StopReason
from boostviz.experiment import Results, Run
from boostviz.explain.rules import rule
from boostviz.text import charts
from boostviz.text import explore as text
from boostviz.text.formats import ROUNDS, ROWS, number, percent, sentences


def explain_rounds(run: Run, results: Results) -> list[str]:
    """One text for each frame."""
    if not run.rounds:
        name = run.data.class_names[run.ensemble.predict(run.data.X[:1])[0]]
        return [text.NO_ROUND(reason=explain_stop(run), name=name)]
    told = [[_learner(run, results, t), _ensemble(results.train, t)] for t in range(run.rounds)]
    if (run.history.errors == 0).any():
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


def _learner(run: Run, results: Results, t: int) -> str:
    history = run.history
    if t >= len(history):
        name = run.data.class_names[run.focus]
        return text.CLASS_ENDED(t=t + 1, name=name, rounds=ROUNDS(len(history)))
    return (text.REAL_LEARNER if run.settings.algorithm == "real" else text.LEARNER)(
        t=t + 1,
        rule=rule(run, run.trees[t]),
        wrong=results.weights.missed_count[t],
        rows=results.train.rows,
        error=number(history.errors[t]),
        alpha=number(history.alphas[t]),
    )


def _ensemble(train: StagedMetrics, t: int) -> str:
    now = int(train.wrong[t])
    before = int(train.wrong[t - 1]) if t else now
    if now == before:
        message = text.ERROR_STAYS if t else text.ERROR_STARTS
    else:
        message = text.ERROR_FALLS if now < before else text.ERROR_RISES
    return message(before=before, rows=ROWS(now), share=percent(now / train.rows))

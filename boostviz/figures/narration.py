"""The sentence for each round, and the summary of a run."""

from __future__ import annotations

from boostviz.analysis.staged import Record
from boostviz.core import StopReason
from boostviz.experiment import Results, Run
from boostviz.figures.words import count, number, percent, rule
from boostviz.text import charts


def sentences(run: Run, results: Results) -> list[str]:
    if not run.rounds:
        prior = run.model.decision_function(run.data.X[:1])
        verdict = run.data.class_names[run.model.decide(prior)[0]]
        return [f"No round was added. {_stop(run)} The model says {verdict} for every row."]
    told = [
        f"Round {t + 1}: {_learner(run, results, t)}; {_ensemble(results.train, t)}."
        for t in range(run.rounds)
    ]
    if (run.history.errors == 0).any():
        told[len(run.history) - 1] += f" {charts.PERFECT_ALPHA()}"
    for t in range(run.model.best_round_, run.rounds):
        told[t] += f" {charts.ROUND_LEFT_OUT()}"
    if run.model.early_stopping and run.model.best_round_:
        told[run.model.best_round_ - 1] += " Early stopping chose this round."
    told[-1] = f"{told[-1]} {_stop(run)}".strip()
    return told


def summary(run: Run, results: Results) -> str:
    used = run.model.best_round_
    frame = max(used - 1, 0)
    records = results.records.items()
    parts = [_standing(name.lower(), record, frame) for name, record in records]
    chosen = ", where early stopping keeps the model" if run.model.early_stopping else ""
    return f"After {count(used, 'round')}{chosen}: {'; '.join(parts)}. {_stop(run)}".strip()


def _standing(name: str, record: Record, frame: int) -> str:
    wrong = f"{record.wrong[frame]:,} of {record.rows:,} {name} rows wrong"
    area = "" if record.auc is None else f", AUC {number(record.auc[frame])}"
    return f"{wrong} ({percent(record.error[frame])}){area}"


def _learner(run: Run, results: Results, t: int) -> str:
    history = run.history
    if t >= len(history):
        name = run.data.class_names[run.focus]
        return f"{name} against the rest ended after {count(len(history), 'round')}"
    vote = "votes with mean strength" if run.model.algorithm == "real" else "earns a vote of"
    return (
        f"{rule(run, run.trees[t])}. It gets {results.attention.missed_count[t]:,} of "
        f"{results.train.rows:,} rows wrong, a weighted error of ε = {number(history.errors[t])}, "
        f"and {vote} α = {number(history.alphas[t])}"
    )


def _ensemble(train: Record, t: int) -> str:
    now = int(train.wrong[t])
    before = int(train.wrong[t - 1]) if t else now
    if now == before:
        change = "stays at" if t else "starts at"
    else:
        change = f"{'falls' if now < before else 'rises'} from {before:,} to"
    return (
        f"the ensemble's training error {change} {count(now, 'row')} ({percent(now / train.rows)})"
    )


def _stop(run: Run) -> str:
    """Why the run ended early, if it did."""
    histories = run.model.histories_
    longest = max(range(len(histories)), key=lambda k: len(histories[k]))
    reason = histories[longest].stop_reason
    if reason is StopReason.COMPLETED:
        return ""
    if run.one_vs_rest and reason not in (StopReason.EARLY, StopReason.ZERO_ERROR):
        return f"{charts.LAST_CLASS_ENDED(name=run.data.class_names[longest])} {reason.explanation}"
    return reason.explanation

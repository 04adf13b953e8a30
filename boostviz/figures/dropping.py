"""The test rows' verdict on training without the suspects."""

from __future__ import annotations

import numpy as np

from boostviz.analysis.dropping import RANDOM_REFITS, SIGNIFICANT, Comparison, Side
from boostviz.experiment import Run
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Scene
from boostviz.figures.theme import Spec
from boostviz.figures.words import count
from boostviz.text import diagnose
from boostviz.text.formats import number, percent, sentences

COLOURS = (theme.MUTED, theme.ROW_SETS["Test"])


def dropping_scene(run: Run, comparison: Comparison, dropped: int) -> Scene:
    sides = {
        "All training rows": comparison.before,
        f"Without {count(dropped, 'suspect')}": comparison.after,
    }
    errors = {name: side.record.error for name, side in sides.items()}
    areas = {name: side.record.auc for name, side in sides.items() if side.record.auc is not None}
    before, after = (percent(errors[name][side.frame]) for name, side in sides.items())
    note = f"{before} with all training rows, {after} without the suspects."
    charts = [_chart("dropped-error", "Test error", errors, sides, note, ".1~%")]
    if areas:
        before, after = (number(areas[name][side.frame]) for name, side in sides.items())
        note = f"{before} with all training rows, {after} without the suspects."
        title = "Test AUC" if run.ensemble.n_classes == 2 else "Mean test AUC"
        charts.append(_chart("dropped-auc", title, areas, sides, note, ""))
    summary = (
        "The dots are the finished models. The suspects were chosen from the training rows alone, "
        "and no test row was dropped or changed."
    )
    return Scene(charts, None, _verdict(run, comparison, dropped), summary)


def _chart(
    key: str,
    title: str,
    series: dict[str, np.ndarray],
    sides: dict[str, Side],
    note: str,
    ticks: str,
) -> Chart:
    traces: list[Spec] = []
    for (name, values), colour in zip(series.items(), COLOURS, strict=True):
        rounds = np.arange(1, max(sides[name].rounds, 1) + 1, dtype=np.int32)
        end = [sides[name].frame]
        traces += [
            theme.line(rounds, values[: len(rounds)], colour, name),
            theme.points(rounds[end], values[end], {"color": colour, "size": 10}),
        ]
    axis = theme.snug_axis(title, *series.values(), tickformat=ticks)
    layout = theme.layout(theme.round_axis(max(side.rounds for side in sides.values())), axis)
    return Chart(key, f"{title} by round", traces, layout, note)


def _verdict(run: Run, comparison: Comparison, dropped: int) -> str:
    before, after = comparison.before, comparison.after
    told = (
        f"Trained without the {count(dropped, 'hardest row')}, the model gets {after.wrong:,} of "
        f"{count(after.record.rows, 'test row')} wrong, against {before.wrong:,} before: "
        f"{comparison.fixed:,} put right and {comparison.broken:,} newly wrong."
    )
    held = comparison.validation_rows
    lost = [run.data.class_names[code] for code in comparison.lost_classes]
    return sentences(
        told,
        _evidence(comparison),
        diagnose.NEVER_TRAINED_ON(held) if held else "",
        f"No training row is left for {', '.join(lost)}." if lost else "",
    )


def _evidence(comparison: Comparison) -> str:
    change, p = comparison.after.wrong - comparison.before.wrong, number(comparison.p_value)
    random = comparison.random_wrong
    if comparison.significant:
        effect = diagnose.DROPPING_HELPS if change < 0 else diagnose.DROPPING_HURTS
        return effect(p=p, refits=len(random), low=min(random), high=max(random))
    if comparison.p_value >= SIGNIFICANT:
        return diagnose.COULD_BE_CHANCE(p=p) if change else ""
    if comparison.matched:
        return diagnose.RANDOM_ROWS_DO_AS_MUCH(
            refit=len(random), most=RANDOM_REFITS, wrong=random[-1]
        )
    return diagnose.RANDOM_ROWS_NOT_TRIED(most=RANDOM_REFITS)

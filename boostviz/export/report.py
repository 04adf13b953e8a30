"""One offline page about a run, for someone who did not make it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.metrics import mean_absolute_error, root_mean_squared_error

from boostviz.analysis.cost import scoring_seconds
from boostviz.analysis.influence import Influences, influences, source_columns
from boostviz.comparison import r_squared, standings
from boostviz.data.load import Column
from boostviz.experiment import Results, Run, measure
from boostviz.explain.compare import ranking_note, standings_table, verdict
from boostviz.explain.diagnose import importance
from boostviz.export import aggregates
from boostviz.figures.chart import Scene
from boostviz.figures.diagnose.features import features_scene
from boostviz.figures.explore import explore_scene
from boostviz.player.pack import pack
from boostviz.player.standalone import document
from boostviz.progress import Progress, no_progress, share_of
from boostviz.settings import OPTIONS, DataSettings, ModelSettings, Settings, names_in
from boostviz.templating import templates
from boostviz.text import charts
from boostviz.text import report as text
from boostviz.text.app import COLUMN_TYPES
from boostviz.text.compare import COLUMNS as HEADINGS
from boostviz.text.formats import (
    COLUMNS,
    ROWS,
    count,
    listed,
    number,
    percent,
    quoted,
    rough_amount,
    sentences,
)

HERE = Path(__file__).parent
SMALL_CHARTS = 4
MOST_NAMED = 60
# Any other setting is listed only where it is not the default.
MAIN_SETTINGS = ("algorithm", "loss", "rounds", "rate", "depth", "early_stopping", "seed")


class Table(NamedTuple):
    headings: Sequence[str]
    lines: Sequence[Sequence[str]]
    words: Sequence[int] = ()  # the columns that hold no numbers, besides the first
    caption: str = ""


def report_page(
    run: Run,
    settings: Settings,
    name: str,
    with_rows: bool = False,
    time_limit: float = math.inf,
    progress: Progress = no_progress,
    results: Results | None = None,
) -> str:
    """`name` is the data's. A baseline that would pass `time_limit` is marked as not run."""
    rows = "test" if len(run.data.X_test) else "training"
    if run.data.classes:
        results = results or measure(run, share_of(progress, 0, 4))
        counts, untitled, meaning = (
            _confusion_counts(run, rows),
            text.TITLE_NO_LABEL,
            text.AUC_MEANS,
        )
        answer, about = _answer(run, rows, counts), [_classes(run)]
        tables = [_results(run, results), _confusion(run, rows, counts)]
    else:
        untitled, meaning = text.TITLE_NO_TARGET, text.RMS_MEANS
        answer, about, tables = [_regression_answer(run, rows)], [], [_regression_results(run)]
    shown = run if with_rows else aggregates.aggregate_run(run)
    found = influences(run.ensemble, shown.data, share_of(progress, 1, 4))
    scene = explore_scene(shown, share_of(progress, 2, 4), results)
    scene = scene if with_rows else aggregates.aggregate_player(shown, scene)

    baselines, judged, note = None, "", ""
    if rows == "test":
        left = time_limit - scoring_seconds(run.settings, run.data)
        ranked = standings(run, left, share_of(progress, 3, 4))
        table, judged, note = standings_table(ranked), verdict(ranked), ranking_note(ranked)
        baselines = Table(list(table), table.to_numpy().tolist())

    reading = run.data.reading
    title = (text.TITLE if reading else untitled)(
        label=quoted([reading and reading.label]), name=name
    )
    body = (
        templates(HERE, text)
        .get_template("report.html")
        .render(
            title=title,
            kind=text.GRADIENT() if run.settings.gradient else text.ADABOOST(),
            with_rows=with_rows,
            answer=[
                *answer,
                judged,
                importance(shown, found) if found.columns else "",
            ],
            about_data=_about_data(shown),
            data_tables=[_columns(run, settings), *about] if reading else about,
            notes=_notes(run, with_rows),
            settings=_settings(settings.suited_to(len(run.data.classes)), run),
            results=tables,
            results_note=meaning(),
            baselines=baselines,
            baselines_note=note,
            drivers=found.columns and pack(_drivers(shown, found, with_rows)),
            rounds=pack(replace(scene, opens_on=run.best_round)),
        )
    )
    css = (HERE / "report.css").read_text(encoding="utf-8")
    return document(title, f"<style>{css}</style>{body}")


def _confusion_counts(run: Run, rows: str) -> np.ndarray:
    """(true class, predicted class)"""
    (X, codes), n = run.row_sets()[rows], len(run.data.classes)
    return np.bincount(codes * n + run.ensemble.predict(X), minlength=n * n).reshape(n, n)


def _answer(run: Run, rows: str, counts: np.ndarray) -> list[str]:
    message = text.TESTED if rows == "test" else text.UNTESTED
    told = [message(share=percent(counts.trace() / counts.sum()), rows=counts.sum())]
    if len(counts) == 2 and counts.sum(axis=1).all():
        (cleared, alarms), (missed, found) = counts.tolist()
        blanks = {"found": found, "alarms": alarms, "others": cleared + alarms}
        name, share = quoted(run.data.class_names[1:]), percent(found / (found + missed))
        told.append(text.FINDS(rows=found + missed, name=name, share=share, **blanks))
    return told


def _regression_answer(run: Run, rows: str) -> str:
    X, y = run.row_sets()[rows]
    mean = (y if rows == "training" else run.data.y).mean()
    error, guess = (
        root_mean_squared_error(y, own) for own in (run.ensemble.predict(X), np.full(len(y), mean))
    )
    return text.TYPICAL_ERROR[rows](
        error=rough_amount(error), guess=rough_amount(guess), rows=len(y)
    )


def _regression_results(run: Run) -> Table:
    lines = []
    for name, (X, y) in reversed(run.row_sets().items()):
        predicted = run.ensemble.predict(X)
        errors = root_mean_squared_error(y, predicted), mean_absolute_error(y, predicted)
        r2 = text.NOT_ANY() if (share := r_squared(y, predicted)) is None else number(share)
        lines.append([charts.ROW_SETS[name](), count(len(y)), *map(rough_amount, errors), r2])
    headings = *text.RESULT_HEADINGS[:2], *(HEADINGS[name] for name in ("rms", "absolute", "r2"))
    return Table([heading() for heading in headings], lines)


def _about_data(run: Run) -> str:
    data, names = run.data, source_columns(run.data)
    in_table = data.reading and not data.reading.steps
    return sentences(
        text.SPLIT(rows=ROWS(len(data.X) + len(data.X_test)), columns=COLUMNS(len(names))),
        "" if in_table else text.FEATURE_NAMES(names=listed(names, MOST_NAMED)),
    )


def _columns(run: Run, settings: Settings) -> Table:
    reading, kept = run.data.reading, source_columns(run.data)

    def line(column: Column) -> list[str]:
        kind = COLUMN_TYPES[column.type]()
        if column.type == "category" and column.categories:
            kind = text.CATEGORIES(len(column.categories))
        if not column.used:
            is_label = column.name == reading.label
            use = text.LABEL() if is_label else text.LEFT_OUT(reason=column.reason)
        elif settings.reduce.startswith("pca"):
            use = text.BEFORE_PCA()
        else:
            chosen = kept.keys() & {column.name, *column.feature_names}
            use = text.FEATURE() if chosen else text.NOT_CHOSEN()
        return [column.name, kind, count(column.missing), use]

    headings = [heading() for heading in text.COLUMN_HEADINGS]
    return Table(headings, [line(column) for column in reading.columns], words=(1, 3))


def _classes(run: Run) -> Table:
    names, sets = run.data.class_names, run.row_sets()
    counts = np.array([np.bincount(codes, minlength=len(names)) for _, codes in sets.values()])
    lines = [[name, *map(count, own)] for name, own in zip(names, counts.T, strict=True)]
    return Table([text.CLASS(), *(charts.ROW_SETS[name]() for name in sets)], lines)


def _notes(run: Run, with_rows: bool) -> list[str]:
    """The reader's notes quote cells and number rows, so they go only where rows may."""
    notes = [note for note in run.data.notes if note.kind != "left_out"]  # the table has those
    if with_rows or not run.data.reading:
        return [*notes]
    withheld = sum(note.kind != "read" for note in notes)
    return [text.NOTES_WITHHELD(withheld)] if withheld else []


def _settings(settings: Settings, run: Run) -> dict[str, str]:
    """The test share is left to the counts of rows, since a test file overrules it."""
    names = [*MAIN_SETTINGS, *names_in(ModelSettings), *names_in(DataSettings), "shown_only"]
    shown = {}
    for name in names:
        option, value = OPTIONS[name], getattr(settings, name)
        wanted = name in MAIN_SETTINGS or value != option.default
        if name in ("dataset", "test_share") or not (wanted and settings.applies(name)):
            continue
        if name == "features":
            value = count(len(value))
        elif isinstance(value, bool):
            value = text.ON() if value else text.OFF()
        shown[option.label] = option.choice_labels[value] if option.choices else str(value)
    if run.best_round != settings.rounds:
        shown[text.ROUNDS_USED()] = count(run.best_round)
    return shown


def _results(run: Run, results: Results) -> Table:
    frame = max(run.best_round - 1, 0)
    lines = [
        [
            charts.ROW_SETS[name](),
            count(own.rows),
            count(own.wrong[frame]),
            percent(own.error[frame]),
            text.NOT_ANY() if own.auc is None else number(own.auc[frame]),
        ]
        for name, own in reversed(results.metrics.items())
    ]
    return Table([*(heading() for heading in text.RESULT_HEADINGS), text.AUC()], lines)


def _confusion(run: Run, rows: str, counts: np.ndarray) -> Table:
    names = run.data.class_names
    lines = [
        [name, *map(count, own), percent(own[code] / own.sum()) if own.any() else text.NOT_ANY()]
        for code, (name, own) in enumerate(zip(names, counts, strict=True))
    ]
    headings = [text.TRUE_CLASS(), *(text.PREDICTED(name=name) for name in names), text.FOUND()]
    return Table(headings, lines, caption=text.CONFUSION[rows]())


def _drivers(run: Run, found: Influences, with_rows: bool) -> Scene:
    """The strongest columns, as they add to the positive class or else the commonest."""
    code = 1 if run.ensemble.n_classes == 2 else int(np.bincount(run.data.codes).argmax())
    others = list(range(1, len(found.columns)))[:SMALL_CHARTS]
    found = found if with_rows else aggregates.without_rare_categories(found)
    scene = features_scene(run, found, 0, code, others)
    scene = scene if with_rows else aggregates.aggregate_features(scene)
    bars, *shapes = scene.charts
    if bars.pickable:  # a click needs the app
        note = text.GRADIENT_EFFECT if run.data.classes else text.REGRESSION_EFFECT
        bars = replace(
            bars, pickable=False, note=note() if run.settings.gradient else text.EFFECT()
        )
    return replace(scene, charts=[bars, *shapes], sentence="")  # the answer holds its sentence

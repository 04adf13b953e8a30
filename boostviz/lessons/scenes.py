"""The pictures that a lesson file can ask for."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from boostviz.comparison import ComparedModel
from boostviz.explain.explore import sentences
from boostviz.figures import maps
from boostviz.figures.chart import Chart, Scene, Steps
from boostviz.figures.compare.side_by_side import side_by_side
from boostviz.figures.curves import alpha_chart, error_chart, roc_chart
from boostviz.figures.diagnose.margins import margin_chart
from boostviz.figures.explore import boundary_chart, stump_chart
from boostviz.lessons.trial import Trial


@dataclass(frozen=True)
class Picture:
    runs: tuple[str, ...]
    charts: tuple[str, ...]


def rows_chart(trial: Trial) -> Chart:
    """The training rows alone, which give no answer away."""
    data, plane, drawn = trial.run.data, trial.run.plane, trial.results.drawn
    size = 1.3 * maps.point_size(len(drawn))
    traces = maps.class_points(plane, data.X, data.codes, drawn, data.class_names, size)
    notes = [
        "Colour and shape show each row's class.",
        f"These are two of {trial.features()} features." if plane.hidden else "",
        maps.sample_note(len(drawn), trial.rows()),
    ]
    note = " ".join(filter(None, notes))
    return Chart("rows", "Training rows", traces, maps.map_layout(plane), note)


CHARTS: dict[str, Callable[[Trial], Chart]] = {
    "rows": rows_chart,
    "stump": lambda trial: stump_chart(trial.run, trial.results),
    "boundary": lambda trial: boundary_chart(trial.run, trial.results, trial.regions),
    "error": lambda trial: error_chart(trial.run, trial.results),
    "alpha": lambda trial: alpha_chart(trial.run),
    "roc": lambda trial: roc_chart(trial.run, trial.results),
    "margins": lambda trial: margin_chart(trial.run),
}
SHARED_CHARTS = ("boundary", "error", "auc")


def lesson_scene(trials: Mapping[str, Trial], charts: tuple[str, ...]) -> Scene:
    """The named charts of one run, or of several side by side under their labels."""
    first, *others = trials.values()
    scene = _together(trials, charts) if others else _alone(first, charts)
    return replace(scene, charts=_arranged(scene.charts), opens_on=1)


def _alone(trial: Trial, charts: tuple[str, ...]) -> Scene:
    drawn = [CHARTS[name](trial) for name in charts]
    if trial.run.rounds <= 1 or charts == ("rows",):
        return Scene(drawn)
    told = Steps(sentences(trial.run, trial.results)) if "stump" in charts else ""
    return Scene(drawn, trial.run.rounds, told)


def _together(trials: Mapping[str, Trial], charts: tuple[str, ...]) -> Scene:
    scene = side_by_side(
        {
            label: ComparedModel(t.run, t.results, t.regions, t.run.rounds, t.run.best_round)
            for label, t in trials.items()
        }
    )
    maps_wanted = "boundary" in charts
    kept = [c for c in scene.charts if (c.key in charts if c.key in SHARED_CHARTS else maps_wanted)]
    return replace(scene, charts=kept, summary=scene.summary if maps_wanted else "")


def _arranged(charts: list[Chart]) -> list[Chart]:
    """Two to a line. An odd last one has a line to itself, and is tall if it is the only one."""
    arranged = [replace(chart, span=6, height="tall") for chart in charts]
    if len(charts) % 2:
        arranged[-1] = replace(
            charts[-1], span=12, height=charts[-1].height if charts[1:] else "tall"
        )
    return arranged

"""The Explore scene: the two main pictures, their sum, and the curves by round."""

from __future__ import annotations

import numpy as np

from boostviz.analysis.regions import decision_regions
from boostviz.experiment import Results, Run, measure
from boostviz.explain import explore as explain
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Scene, Steps, Sum, Track, Trail
from boostviz.figures.curves import alpha_chart, error_chart, roc_chart
from boostviz.figures.lanes import ScoreAxis
from boostviz.figures.pictures import boundary_chart, stump_chart
from boostviz.figures.points import Points, bubble_sizes
from boostviz.figures.regression import regression_scene
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text import charts
from boostviz.text import explore as text
from boostviz.text.formats import significant


def explore_scene(
    run: Run, progress: Progress = no_progress, results: Results | None = None
) -> Scene:
    if not run.ensemble.n_classes:
        return regression_scene(run, progress)
    results, drawing = results or measure(run, share_of(progress, 0, 2)), share_of(progress, 1, 2)
    regions = None if run.wide else decision_regions(run.ensemble, run.plane, drawing)
    shown = [
        stump_chart(run, results, drawing),
        boundary_chart(run, results, regions),
        roc_chart(run, results),
        alpha_chart(run),
        error_chart(run, results),
    ]
    return Scene(
        shown,
        run.rounds,
        Steps(explain.explain_rounds(run, results)),
        explain.summary(run, results),
        readouts={name: Steps(values) for name, values in explain.readouts(run, results).items()},
        sum=Sum("stump", "boundary", *explain.terms(run)),
        trails=_trails(run, results) if run.rounds else [],
    )


def _trails(run: Run, results: Results) -> list[Chart]:
    """The weight and the score of whichever row is followed."""
    points, train, weights = Points(run.data, results.drawn), results.train, results.weights.weights
    rounds, two_classes = np.arange(1, run.rounds + 1, dtype=np.int32), run.ensemble.n_classes == 2

    def chart(key: str, title: str, values: np.ndarray, up: theme.Spec, usual: float) -> Chart:
        trail = Trail(
            Track.of(values, np.arange(len(values) - run.rounds, len(values))), points.numbers
        )
        now = Track.current(rounds, run.frames), Trail(trail.track, trail.rows, current=True)
        traces = [
            theme.line([0, run.rounds + 1], [usual] * 2, theme.MUTED, width=1, dash="dot"),
            theme.line(rounds, trail, theme.ACCENT),
            theme.points(*now, {"color": theme.ACCENT, "size": 7}),
        ]
        layout = theme.small_layout(theme.round_axis(run.rounds), up)
        return Chart(key, title, traces, layout, previews=(key,))

    sizes, _ = bubble_sizes(weights)
    average = 255 / (train.rows * float(weights.max())) ** 0.5
    times = sorted({0, 1, float(f"{(0.9 * 255 / average) ** 2:.1g}")})
    ticks = {average * n**0.5: text.TIMES(n=significant(n, 6)) for n in times[average < 50 :]}
    weight_axis = theme.axis("", 0, 280, tickvals=list(ticks), ticktext=list(ticks.values()))
    axis = ScoreAxis.of(train.watched_lead, two_classes, 500 if run.wide else 127)
    scores = axis.place(train.watched_lead, train.watched_wrong, points.codes)
    lead = charts.SCORE() if two_classes else charts.MARGIN()
    return [
        chart("row-weight", text.WEIGHT_TRAIL(), sizes, weight_axis, average),
        chart("row-score", lead, scores, axis.spec("", gap=0.7), 0),
    ]

"""The Explore scene of a regression: this round's tree on the residuals, and the model so far."""

from __future__ import annotations

import numpy as np

from boostviz.analysis.plane import NO_FEATURE, Axis
from boostviz.analysis.regions import surface_regions
from boostviz.analysis.residuals import StagedErrors, staged_errors
from boostviz.analysis.weights import rows_to_draw
from boostviz.core import Term
from boostviz.experiment import Run
from boostviz.explain import explore as explain
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart, Scene, Steps, Sum, Track
from boostviz.figures.curves import alpha_chart, row_set_lines
from boostviz.figures.points import Points, bubble_sizes
from boostviz.figures.theme import Spec
from boostviz.progress import Progress, no_progress
from boostviz.text import charts
from boostviz.text import explore as text
from boostviz.text.formats import sentences, significant

CURVE_STEPS = 600  # a curve with more is drawn through this many places
SHADES = 48
THUMBNAIL = {"meta": ["thumbnail"]}


def regression_scene(run: Run, progress: Progress = no_progress) -> Scene:
    data, trained = run.data, run.trained_rows
    points = Points(data, rows_to_draw(data.codes, trained))
    watched = np.searchsorted(np.flatnonzero(trained), points.rows)
    errors = {
        name: staged_errors(
            run.ensemble, X, y, watched[: len(watched) * (name == "training")], progress
        )
        for name, (X, y) in run.row_sets().items()
    }
    predictions = errors["training"].watched
    residuals = data.y[points.rows] - np.vstack(
        [run.ensemble.scores(data.X[points.rows], 0), predictions[:-1]]
    )
    if data.X.shape[1] == 2:
        shown = [_residual_map(run, points, residuals), _surface(run, points, progress)]
    else:
        model = _curve if data.X.shape[1] == 1 else _predicted_against_actual
        shown = [_residual_chart(run, points, residuals), model(run, points, predictions)]
    shown += [alpha_chart(run), _loss_chart(run, errors)]
    return Scene(
        shown,
        run.rounds,
        Steps(explain.explain_regression(run, errors)),
        explain.regression_summary(run, errors),
        readouts={name: Steps(own) for name, own in explain.regression_readouts(errors).items()},
        sum=Sum("stump", "boundary", *explain.terms(run)),
    )


def _residual_chart(run: Run, points: Points, residuals: np.ndarray) -> Chart:
    """Each row's error before the round, along the feature that its tree splits first."""
    X, terms = points.X[points.rows], [term for (term,) in run.ensemble.rounds]
    used, index = np.unique(run.history.features, return_inverse=True)
    axes = [run.space.axis(feature) for feature in used.tolist()]
    x = Track.of(np.array([axis.place(points.X, points.rows) for axis in axes]), index)
    if run.data.X.shape[1] == 1 or run.settings.depth == 1:
        lines = [_steps(run, axes[i], term) for i, term in zip(index, terms, strict=True)]
        across, up = (Track.each([own[side] for own in lines], run.frames) for side in (0, 1))
        tree = theme.line(across, up, theme.INK, text.TREE_ADDS(), width=2.5)
    else:  # it depends on other features too, so it is shown at each row
        added = np.array([term.values[term.tree.leaves(X)] for term in terms], dtype=np.float32)
        tree = theme.points(x, Track.of(added), {"color": theme.INK, "size": 3}, text.TREE_ADDS())
    reach = theme.headroom(np.abs(residuals))
    traces = [
        points.trace(x, Track.of(residuals.astype(np.float32))),
        tree | THUMBNAIL | {"hoverinfo": "skip"},
    ]
    across_axis = Steps([maps.feature_axis(axis, every_tick=True) for axis in axes], index)
    layout = theme.layout(across_axis, _value_axis(text.RESIDUAL(), -reach, reach))
    titles = Steps(explain.learner_titles(run))
    return Chart("stump", titles, traces, layout, text.RESIDUAL_NOTE(), ticked=True)


def _residual_map(run: Run, points: Points, residuals: np.ndarray) -> Chart:
    """Colour is the sign of each residual, and of each leaf's step. Area is a residual's size."""
    traces = maps.learner_regions(run, run.trees, [run.plane] * run.frames, run.frames)
    sizes, step = bubble_sizes(np.abs(residuals).clip(1e-30).astype(np.float32))
    for code, name in enumerate((text.TOO_HIGH(), text.TOO_LOW())):
        own = Track.of(sizes * ((residuals > 0) == code), scale=0.8 * step)
        trace = maps.map_points(run.plane, points, own)
        trace["marker"] |= {"color": theme.class_colour(code), "symbol": "circle"}
        traces += [trace, theme.legend_entry(name, color=theme.class_colour(code))]
    titles, layout = Steps(explain.learner_titles(run)), maps.map_layout(run.plane)
    return Chart("stump", titles, traces, layout, text.RESIDUAL_MAP_NOTE())


def _surface(run: Run, points: Points, progress: Progress) -> Chart:
    """Rows and predictions share one scale of colour, so a row fades into a good prediction."""
    y = run.data.y[points.rows]
    levels = np.linspace(np.quantile(y, 0.02), np.quantile(y, 0.98), SHADES - 1)
    regions = surface_regions(run.ensemble, run.plane, levels, progress)
    colours = [theme.low_to_high(shade / (SHADES - 1)) for shade in range(SHADES)]
    surface = maps.region_trace(regions, 1) | {"colorscale": theme.colour_scale(colours)}
    del surface["outline"]
    rows = maps.map_points(run.plane, points)
    rows["marker"] |= {
        "color": [colours[shade] for shade in levels.searchsorted(y).tolist()],
        "opacity": 1,
        "line": {"color": theme.MUTED, "width": 0.6},
    }
    ends = [theme.legend_entry(significant(levels[i], 3), color=colours[i]) for i in (0, -1)]
    note, layout = sentences(text.SURFACE_NOTE(), _sample(run, points)), maps.map_layout(run.plane)
    return Chart("boundary", charts.ENSEMBLE_TITLE(), [surface, rows, *ends], layout, note)


def _steps(run: Run, axis: Axis, term: Term) -> np.ndarray:
    """x and y of what a tree adds along that axis."""
    boxes = sorted(run.space.plane(axis.feature, NO_FEATURE).boxes(term.tree), key=lambda b: b.x)
    return np.array([(x, term.values[box.node]) for box in boxes for x in box.x]).T


def _curve(run: Run, points: Points, predictions: np.ndarray) -> Chart:
    axis, y = run.space.axis(0), run.data.y[points.rows]
    cuts = [axis.edge(cut) for tree in run.trees for cut in tree.threshold[tree.left >= 0].tolist()]
    edges = np.unique([axis.low, *cuts, axis.high])
    edges = edges[np.unique(np.linspace(0, len(edges) - 1, CURVE_STEPS).astype(int))]
    places = [axis.value_at(middle) for middle in (edges[:-1] / 2 + edges[1:] / 2).tolist()]
    heights = np.array(list(run.ensemble.staged_scores(np.array(places)[:, None])))
    curve = Track.of(heights.repeat(2, axis=1), smooth=True)
    traces = [
        points.trace(axis.place(points.X, points.rows), y, features=[0]),
        theme.line(edges.repeat(2)[1:-1], curve, theme.INK, text.MODEL(), width=2.5)
        | THUMBNAIL
        | {"hoverinfo": "skip"},
    ]
    layout = theme.layout(maps.feature_axis(axis), _value_axis(text.TARGET(), *_span(y, heights)))
    note = sentences(text.CURVE_NOTE(), _sample(run, points))
    return Chart("boundary", charts.ENSEMBLE_TITLE(), traces, layout, note)


def _predicted_against_actual(run: Run, points: Points, predictions: np.ndarray) -> Chart:
    y = run.data.y[points.rows]
    ends = _span(y, predictions)
    traces = [
        theme.line(list(ends), list(ends), theme.INK, width=theme.BOUNDARY_WIDTH) | THUMBNAIL,
        points.trace(y, Track.of(predictions, smooth=True)) | {"meta": ["rows", "thumbnail"]},
    ]
    layout = theme.layout(_value_axis(text.ACTUAL(), *ends), _value_axis(text.PREDICTED(), *ends))
    note = sentences(text.DIAGONAL_NOTE(), _sample(run, points))
    return Chart("boundary", charts.ENSEMBLE_TITLE(), traces, layout, note)


def _loss_chart(run: Run, errors: dict[str, StagedErrors]) -> Chart:
    top = theme.headroom(*(own.loss for own in errors.values()))
    traces = row_set_lines(run, {name: own.loss for name, own in errors.items()}, top)
    layout = theme.small_layout(theme.round_axis(run.rounds), theme.axis("", 0, top))
    return Chart("error", text.LOSS_TITLE(), traces, layout, height="short", previews=("error",))


def _sample(run: Run, points: Points) -> str:
    return maps.sample_note(len(points.rows), int(run.trained_rows.sum()))


def _span(*values: np.ndarray) -> tuple[float, float]:
    low, high = min(own.min() for own in values), max(own.max() for own in values)
    room = 0.06 * (high - low) or 1.0
    return float(low - room), float(high + room)


def _value_axis(title: str, low: float, high: float) -> Spec:
    return maps.feature_axis(Axis(0, title, low, high), every_tick=True)

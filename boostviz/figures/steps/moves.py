"""The pictures of a round after its search: the weights, α, and the ensemble's scores."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from boostviz.analysis.ledger import (
    MOST_EXACT_ROWS,
    DrawnRows,
    RoundDetails,
    alpha_curve,
    normaliser_curve,
)
from boostviz.analysis.plane import Plane, split_features
from boostviz.analysis.regions import Regions
from boostviz.core import Tree
from boostviz.core.adaboost import chance_error
from boostviz.experiment import Run
from boostviz.explain.rules import class_name
from boostviz.explain.steps import LEAF_NAMES
from boostviz.figures import maps, theme
from boostviz.figures.chart import Chart, Track
from boostviz.figures.theme import Spec
from boostviz.text import charts
from boostviz.text import steps as text
from boostviz.text.formats import number, sentences

NEAR_EDGE = 0.2  # of an axis
BAR_WIDTH = 0.72
THINNEST_LABELLED = 0.06
SHADES = (0.62, 0.42)  # neighbouring rows alternate
MOST_NUMBERED = 20


def weight_charts(run: Run, details: RoundDetails, drawn: DrawnRows, after: bool) -> list[Chart]:
    """The weights before the round or `after` it, on the map and stacked up."""
    ledger, t = details.ledger, details.t
    weights = ledger.after if after else ledger.before
    title = text.WEIGHTS_AFTER(t=t) if after else text.WEIGHTS_BEFORE(t=t)
    board = weight_map(run, drawn, run.trees[t - 1], weights, ledger.wrong, title)
    return [board, _stacks(details, after)]


def plane_for(run: Run, tree: Tree) -> Plane:
    """The run's own plane, unless the tree's first question would be invisible on it."""
    feature = int(tree.feature[0])
    return run.plane if feature in run.shown else run.space.plane(feature, run.shown[1])


def weight_map(
    run: Run, drawn: DrawnRows, tree: Tree, weights: np.ndarray, wrong: np.ndarray, title: str
) -> Chart:
    """One learner over the rows. `weights` and `wrong` have an entry for each line of a ledger."""
    data, plane, rows = run.data, plane_for(run, tree), drawn.rows
    scale = [run.history.start[rows], np.full(len(rows), drawn.heaviest)]
    sizes, step = maps.bubble_sizes(np.stack([*scale, weights[drawn.lines]]))
    x, y = plane.x.place(data.X, rows), plane.y.place(data.X, rows)
    traces = []
    for node, (x0, x1), (y0, y1) in plane.boxes(tree):
        colour = theme.class_colour(run.voted_class(tree.vote[node]))
        outline = theme.line([x0, x1, x1, x0, x0], [y0, y0, y1, y1, y0], theme.MUTED, width=1.5)
        traces.append(outline | {"fill": "toself", "fillcolor": theme.tint(colour, 0.2)})
    for code, members in maps.by_class(data.codes[rows]):
        ring = {"color": theme.INK, "width": wrong[drawn.lines[members]] * 1.4 * maps.RING_WIDTH}
        marker = theme.class_marker(code, size=sizes[-1, members] * step, opacity=0.85, line=ring)
        name = data.class_names[code]
        traces.append(theme.points(x[members], y[members], marker, name, hovertemplate=maps.HOVER))
    traces.append(maps.legend_entry(charts.WRONG(), symbol="circle-open"))
    sliced = not {*split_features(tree)} <= {plane.x.feature, plane.y.feature}
    note = sentences(
        charts.AREA_IS_WEIGHT(),
        text.RINGS_ARE_WRONG(),
        maps.slice_note(plane) if sliced else "",
        maps.sample_note(len(rows), len(weights)),
    )
    return Chart("map", title, traces, maps.map_layout(plane), note)


def _stacks(details: RoundDetails, after: bool) -> Chart:
    ledger, exact = details.ledger, details.exact
    # Each stack: its weights, and the wrong rows' total as a fraction where there is one.
    stacks = [
        (ledger.before, exact.error if exact else None),
        (ledger.multiplied, None),
        (ledger.after, exact.error_after if exact else None),
    ][: 3 if after else 1]
    top = theme.headroom([weights.sum() for weights, _ in stacks])
    row_by_row = len(ledger.rows) <= MOST_EXACT_ROWS
    traces, labels = [], []
    for place, (weights, fraction) in enumerate(stacks):
        base = 0.0
        for wrong, name, colour in (
            (True, text.WRONG_ROWS(), theme.ACCENT),
            (False, text.RIGHT_ROWS(), theme.MUTED),
        ):
            own = weights[ledger.wrong == wrong]
            total = float(own.sum())
            blocks = own if row_by_row else np.array([total])
            bases = base + blocks.cumsum() - blocks
            for i, shade in enumerate(SHADES):
                x, legend = np.full(len(blocks[i::2]), place), "" if place or i else name
                bars = theme.bars(x, blocks[i::2], theme.tint(colour, shade), legend, BAR_WIDTH)
                traces.append(bars | {"base": bases[i::2]})
            if wrong or total > THINNEST_LABELLED * top:
                share = number(total) if fraction is None else fraction if wrong else 1 - fraction
                labels.append(annotation(place, base + max(total / 2, 0.03 * top), str(share)))
            base += total
    ends, chance = [-0.55, len(stacks) - 0.45], chance_error(details.n_classes)
    traces.append(theme.line(ends, [chance] * 2, theme.INK, text.CHANCE(), width=1.5, dash="dash"))
    ticks = {place: name() for place, name in enumerate(text.STACKS) if after}
    xaxis = theme.named_axis("", ticks, ends[0], ends[1], theme.LONGEST_LABEL)
    yaxis = theme.axis(text.WEIGHT(), 0, top)
    layout = theme.layout(xaxis, yaxis, barmode="overlay", annotations=labels)
    note = sentences(text.STACK_NOTE(), text.BLOCK_IS_ROW() if row_by_row else "")
    title = text.STACKS_TITLE() if after else text.STACK_TITLE()
    return Chart("stacks", title, traces, layout, note)


def alpha_charts(details: RoundDetails) -> list[Chart]:
    if details.plain_update and details.n_classes == 2:
        return [_alpha_by_error(details), _normaliser_by_alpha(details)]
    return [_alpha_by_error(details)]


def _alpha_by_error(details: RoundDetails) -> Chart:
    ledger, leaves = details.ledger, details.leaves
    errors, alphas = alpha_curve(details.n_classes, details.rate)
    marked = [(leaf.error, leaf.alpha) for leaf in leaves] or [(ledger.error, ledger.alpha)]
    top = 1.1 * theme.headroom(alphas, [alpha for _, alpha in marked])
    across = text.LEAF_ERROR() if leaves else text.OBJECTIVES["error"]()
    xaxis = theme.axis(across, -0.02 * errors[-1], 1.04 * errors[-1])
    traces = [theme.line(errors, alphas, theme.INK)]
    for error, alpha in marked:
        guide = theme.line([error, error, -1], [-1, alpha, alpha], theme.MUTED, width=1, dash="dot")
        traces += [guide, spot(error, alpha)]
    names = [f"{name}: α" for name in LEAF_NAMES] if leaves else ["α"]
    labels = [
        label(error, alpha, f"{name} = {number(alpha)}", xaxis)
        for name, (error, alpha) in zip(names, marked, strict=False)
    ]
    layout = theme.layout(xaxis, theme.axis("α", -0.04 * top, top), annotations=labels)
    note = text.PERFECT_OFF_CURVE() if details.perfect else text.ALPHA_CURVE_NOTE()
    return Chart("alpha-by-error", text.ALPHA_CURVE_TITLE(), traces, layout, note)


def _normaliser_by_alpha(details: RoundDetails) -> Chart:
    alpha, normaliser = details.ledger.alpha, details.ledger.normaliser
    alphas, totals = normaliser_curve(details.ledger.error, alpha)
    room = 0.15 * np.ptp(totals) + 1e-9
    xaxis = theme.axis("α", 0, alphas[-1])
    yaxis = theme.axis(text.NORMALISER(), totals.min() - room, totals.max() + room)
    labels = [label(alpha, normaliser, f"Z = {number(normaliser)}", xaxis)]
    traces = [theme.line(alphas, totals, theme.INK), spot(alpha, normaliser)]
    least = text.ALPHA_IS_LEAST() if details.rate == 1 else text.RATE_ONE_IS_LEAST()
    layout = theme.layout(xaxis, yaxis, annotations=labels)
    return Chart("loss", text.LOSS_TITLE(), traces, layout, sentences(text.LOSS_NOTE(), least))


@dataclass(frozen=True, eq=False)
class PlaneRegions:
    """A plane, and the ensemble's regions on it after every round."""

    plane: Plane
    regions: Regions

    @property
    def nbytes(self) -> int:
        return self.regions.cells.nbytes


def ensemble_map(
    run: Run, behind: PlaneRegions, drawn: DrawnRows, t: int, ringed: bool = True
) -> Chart:
    """The map after t rounds, the same in every frame."""
    data, plane, rows = run.data, behind.plane, drawn.rows
    cells = behind.regions.cells[max(t - 1, 0)][None]
    still = {"z": Track.of(cells, np.zeros(run.frames, dtype=int))}
    size = maps.point_size(len(rows))
    traces = [
        maps.region_trace(replace(behind.regions, cells=cells), run.ensemble.n_classes) | still,
        *maps.class_points(plane, data.X, data.codes, rows, data.class_names, size),
    ]
    if ringed:
        missed = rows[run.ensemble.predict(data.X[rows], t) != data.codes[rows]]
        x, y = plane.x.place(data.X, missed), plane.y.place(data.X, missed)
        traces.append(theme.points(x, y, maps.ring_marker(size), charts.WRONG(), hoverinfo="skip"))
    note = sentences(
        maps.slice_note(plane),
        charts.RINGS_USE_ALL_FEATURES() if plane.hidden else "",
        maps.sample_note(len(rows), int(run.trained_rows.sum())),
    )
    title = text.ENSEMBLE_TITLE(t)
    return Chart("map", title, traces, maps.map_layout(plane), note or maps.region_caption())


def score_chart(run: Run, details: RoundDetails, drawn: DrawnRows) -> Chart:
    ledger, lines = details.ledger, drawn.lines
    if ledger.score.ndim == 1:
        before, after, height = ledger.score_before, ledger.score, text.SCORE()
        side = text.CLASS_SCORE if run.one_vs_rest else text.ABOVE_PREDICTS
    else:
        before, after, height = ledger.lead_before, ledger.lead, text.OWN_LEAD()
        side = text.ABOVE_IS_RIGHT
    numbered = len(lines) <= MOST_NUMBERED
    if not numbered:
        lines = lines[np.argsort(after[lines], kind="stable")]
    before, after, places = before[lines], after[lines], np.arange(len(lines), dtype=float)
    low, high = -0.5 - 0.02 * len(lines), 1.02 * len(lines) - 0.5
    stems = np.column_stack([before, after, np.full(len(lines), np.nan)]).ravel()
    faint = theme.tint(theme.MUTED, 0.9 if numbered else 0.3)
    traces = [
        theme.line([low, high], [0, 0], theme.INK, width=1),
        theme.line(places.repeat(3), stems, faint, text.THIS_ROUND()) | {"hoverinfo": "skip"},
    ]
    for code, members in maps.by_class(run.data.codes[ledger.rows[lines]]):
        ring = {"color": theme.INK, "width": ledger.ensemble_wrong[lines[members]] * 1.8}
        marker = theme.class_marker(code, size=min(maps.point_size(len(lines)), 12), line=ring)
        traces.append(theme.points(places[members], after[members], marker))
    traces.append(maps.legend_entry(charts.WRONG(), symbol="circle-open"))
    ticks = dict(enumerate(map(str, run.data.row_numbers[drawn.rows]))) if numbered else {}
    across = text.ROW() if numbered else text.SORTED_ROWS()
    xaxis = theme.named_axis(across, ticks, low, high, theme.LONGEST_LABEL)
    top = 1.05 * theme.headroom(np.abs(before), np.abs(after))
    layout = theme.layout(xaxis, theme.axis(height, -top, top))
    note = sentences(text.SCORES_NOTE(), side(name=class_name(run, 1)))
    return Chart("scores", text.SCORES_TITLE(), traces, layout, note)


def spot(x: float, y: float, hollow: bool = False) -> Spec:
    if hollow:
        marker = {"symbol": "circle-open", "size": 19, "color": theme.INK, "line": {"width": 2}}
    else:
        marker = {"size": 12, "color": theme.ACCENT, "line": {"color": theme.INK, "width": 1}}
    return theme.points([float(x)], [float(y)], marker)


def label(x: float, y: float, words: str, xaxis: Spec, below: bool = False) -> Spec:
    """Words above or below a spot, kept inside the axes."""
    low, high = xaxis["range"]
    share = (x / 2 - low / 2) / (high / 2 - low / 2)
    anchor = "left" if share < NEAR_EDGE else "right" if share > 1 - NEAR_EDGE else "center"
    return annotation(x, y, words, xanchor=anchor, yshift=-20 if below else 20)


def annotation(x: float, y: float, words: str, **placing: object) -> Spec:
    bold, font = f"<b>{theme.literal(words)}</b>", {"size": 12, "color": theme.INK}
    return {"x": float(x), "y": float(y), "text": bold, "showarrow": False, "font": font, **placing}

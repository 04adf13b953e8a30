"""The pictures of a round after its search: the weights, α, and the ensemble's scores."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from boostviz.analysis.ledger import (
    MOST_EXACT_ROWS,
    DrawnRows,
    RoundDetails,
    alpha_curve,
    normaliser_curve,
)
from boostviz.analysis.regions import Regions
from boostviz.core.adaboost import chance_error
from boostviz.experiment import Run
from boostviz.explain.steps import LEAF_NAMES
from boostviz.figures import theme
from boostviz.figures.chart import Chart
from boostviz.figures.steps import stills
from boostviz.figures.theme import Spec
from boostviz.text import charts
from boostviz.text import steps as text
from boostviz.text.formats import number, sentences

NEAR_EDGE = 0.2  # of an axis
BAR_WIDTH = 0.72
SHADES = (0.62, 0.42)  # neighbouring rows alternate
MOST_TRAILED = 50


def error_charts(run: Run, details: RoundDetails, drawn: DrawnRows) -> list[Chart]:
    tree, title = run.trees[details.t - 1], text.WEIGHTS_BEFORE(t=details.t)
    learner = stills.learner_chart(run, drawn, tree, [details.ledger.before], title)
    return [replace(learner, span=8), replace(_stacks(details, after=False), span=4)]


def reweight_charts(run: Run, details: RoundDetails, drawn: DrawnRows) -> list[Chart]:
    """Bars show their own sum, so they stand before and after. A map needs the stacks for that."""
    t, tree, both = (
        details.t,
        run.trees[details.t - 1],
        [details.ledger.before, details.ledger.after],
    )
    after = stills.learner_chart(run, drawn, tree, both[::-1], text.WEIGHTS_AFTER(t=t))
    if not run.wide:
        return [replace(after, span=8), replace(_stacks(details, after=True), span=4)]
    before = stills.learner_chart(run, drawn, tree, both, text.WEIGHTS_BEFORE(t=t))
    return [before, replace(after, key="reweighted")]


def vote_charts(run: Run, t: int, drawn: DrawnRows, regions: Regions | None) -> list[Chart]:
    """The lanes after round t, beside a map of `regions` or else the lanes before it."""
    (before, after), _ = stills.ensemble_lanes(run, drawn, [t - 1, t])
    if len(drawn.rows) <= MOST_TRAILED:
        old, new = before.data[-2], after.data[-2]
        x = np.column_stack([old["x"], new["x"], np.full(len(drawn.rows), np.nan)]).ravel()
        trails = theme.line(x, new["y"].repeat(3), theme.MUTED, text.THIS_ROUND(), width=1)
        after.data.insert(-2, trails | {"hoverinfo": "skip"})
    if regions is None:
        return [replace(before, key="before", title=text.BEFORE_ROUND(t=t)), after]
    shown = stills.ensemble_map(run, drawn, t, regions)
    return [shown, replace(after, title=text.SCORES_TITLE())]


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
        for wrong, name in (True, charts.WRONG()), (False, text.RIGHT()):
            own = weights[ledger.wrong == wrong]
            total = float(own.sum())
            blocks = own if row_by_row else np.array([total])
            bases = base + blocks.cumsum() - blocks
            for i, shade in enumerate(SHADES):
                x, legend = np.full(len(blocks[i::2]), place), "" if place or i else name
                colour = theme.tint(theme.MUTED, shade)
                bars = theme.bars(x, blocks[i::2], colour, legend, BAR_WIDTH, hatched=wrong)
                traces.append(bars | {"base": bases[i::2]})
            if wrong:
                share = number(total) if fraction is None else str(fraction)
                labels.append(annotation(place, total, share, yshift=9))
            base += total
    ends, chance = [-0.55, len(stacks) - 0.45], chance_error(details.n_classes)
    traces.append(theme.line(ends, [chance] * 2, theme.INK, text.CHANCE(), width=1.5, dash="dash"))
    ticks = {place: name() for place, name in enumerate(text.STACKS) if after}
    xaxis = theme.named_axis("", ticks, ends[0], ends[1], theme.LONGEST_LABEL)
    yaxis = theme.axis(charts.WEIGHT(), 0, top)
    layout = theme.layout(xaxis, yaxis, barmode="overlay", annotations=labels)
    note = text.BLOCK_IS_ROW() if row_by_row else text.STACK_NOTE()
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

"""How much each column matters, and for stumps exactly what it adds to the score."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from boostviz.analysis.influence import Influences
from boostviz.experiment import Run
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Scene
from boostviz.figures.shapes import Shapes
from boostviz.figures.theme import horizontal_bars, horizontal_layout
from boostviz.figures.words import count
from boostviz.text.formats import number, percent

MOST_BARS = 16
MOST_NAMED = 12


def influence_scene(
    run: Run, found: Influences, chosen: int, code: int, others: list[int]
) -> Scene:
    """The column at `chosen` is drawn large and `others` small, as they add to class `code`."""
    charts = [importance_chart(found, chosen)]
    if found.base is None:
        return Scene([replace(charts[0], span=12)], None, _sentence(run, found), _unused(found))
    shapes = Shapes(run, found, code)
    charts.append(shapes.chart("shape", found.columns[chosen], large=True))
    charts += [shapes.chart(f"shape-{i}", found.columns[at]) for i, at in enumerate(others)]
    score = "The score" if len(found.base) == 1 else f"The score of {run.data.class_names[code]}"
    relative = "" if run.one_vs_rest or len(found.base) == 1 else ", less the mean over classes,"
    summary = (
        f"{score}{relative} is {number(found.base[shapes.score])} plus what each column adds. The "
        "small charts share one scale. They show what the model does, not what causes the "
        f"class, and columns that carry the same information split the credit. {_unused(found)}"
    )
    return Scene(charts, None, _sentence(run, found), summary.strip())


def importance_chart(found: Influences, chosen: int | None = None) -> Chart:
    shown, stumps = found.columns[:MOST_BARS], found.base is not None
    names, places = [column.name for column in shown], np.arange(len(shown), dtype=float)
    measures = {"Share of the votes α": np.array([column.votes for column in shown])}
    styles = [(0.0, 0.7, theme.ACCENT)]
    note = "Each tree's α is shared among its splits by how far they lower the Gini impurity."
    if stumps:
        measures = {"Share of the effect on the score": found.effect_shares[:MOST_BARS]} | measures
        styles = [(-0.14, 0.48, theme.ACCENT), (0.24, 0.24, theme.MUTED)]
        note = (
            "Effect is how far a column moves a row's score, on average. α counts even stumps that "
            "cancel out. Click a bar."
        )
    top = theme.headroom(*measures.values())
    traces = []
    if stumps and chosen is not None:
        band = theme.tint(theme.ACCENT, 0.14)
        traces.append(theme.bars([top], [chosen], band, width=1) | {"orientation": "h"})
    for (measure, shares), (shift, width, colour) in zip(measures.items(), styles, strict=True):
        hovers = [f"{name}: {percent(share)}" for name, share in zip(names, shares, strict=True)]
        traces.append(horizontal_bars(places + shift, shares, colour, measure, hovers, width))
    layout = horizontal_layout(theme.axis("", 0, top, tickformat=".0%"), names)
    layout["margin"]["b"] = 22
    layout["yaxis"]["tickfont"] = {"size": 10 if len(shown) > 12 else 11}
    part = f": the top {MOST_BARS} of {len(found.columns):,}" * (len(found.columns) > MOST_BARS)
    return Chart("importance", f"Feature importance{part}", traces, layout, note, pickable=stumps)


def _sentence(run: Run, found: Influences) -> str:
    stumps = found.base is not None
    shares = found.effect_shares if stumps else [column.votes for column in found.columns]
    leaders = [f"{c.name} ({percent(s)})" for c, s in zip(found.columns[:3], shares, strict=False)]
    told = (
        f"The finished model, after {count(run.best_round, 'round')}, leans most on "
        f"{', then '.join(leaders)}."
    )
    if any(len(column.features) > 1 for column in found.columns):
        told += " A column of categories counts once, with its one-hot features added up."
    if not stumps:
        told += (
            " Deeper trees let one feature's effect depend on another, so there are no step "
            "functions: set the tree depth to 1 to see them."
        )
    return told


def _unused(found: Influences) -> str:
    if not found.unused:
        return ""
    more = len(found.unused) - MOST_NAMED
    return (
        f"Never used: {', '.join(found.unused[:MOST_NAMED])}{f' and {more:,} more' * (more > 0)}."
    )

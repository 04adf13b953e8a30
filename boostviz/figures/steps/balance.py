"""The weights stacked up, wrong rows at the bottom, before and after a round."""

from __future__ import annotations

import numpy as np

from boostviz.analysis.ledger import MOST_EXACT_ROWS
from boostviz.analysis.say import chance_error
from boostviz.figures import theme
from boostviz.figures.chart import Chart
from boostviz.figures.steps.marks import words
from boostviz.figures.steps.moment import Moment
from boostviz.figures.theme import Spec
from boostviz.text.formats import number

BAR_WIDTH = 0.72
THINNEST_LABELLED = 0.06
SHADES = (0.62, 0.42)  # neighbouring rows alternate


def balance_chart(moment: Moment, reweighted: bool) -> Chart:
    ledger, exact = moment.ledger, moment.exact
    # Each stack: its weights, and the wrong rows' total as a fraction where there is one.
    stacks = {"Before": (ledger.before, exact.error if exact else None)}
    if reweighted:
        stacks["× factor"] = ledger.multiplied, None
        stacks["÷ Z: after"] = ledger.after, exact.error_after if exact else None
    top = theme.headroom([weights.sum() for weights, _ in stacks.values()])
    traces, labels = [], []
    for place, (weights, fraction) in enumerate(stacks.values()):
        foot = 0.0
        for name, rows, colour in (
            ("wrong", ledger.wrong, theme.ACCENT),
            ("right", ~ledger.wrong, theme.MUTED),
        ):
            total = float(weights[rows].sum())
            blocks = weights[rows] if len(weights) <= MOST_EXACT_ROWS else np.array([total])
            traces += _stack(place, foot, blocks, colour, "" if place else f"{name} rows")
            if total > THINNEST_LABELLED * top or name == "wrong":
                share = None if fraction is None else fraction if name == "wrong" else 1 - fraction
                text = number(total) if share is None else str(share)
                labels.append(words(place, foot + max(total / 2, 0.03 * top), text))
            foot += total
    ends, chance = [-0.55, len(stacks) - 0.45], chance_error(moment.rivals)
    traces.append(theme.line(ends, [chance] * 2, theme.INK, "chance", width=1.5, dash="dash"))
    ticks: Spec = {
        "tickvals": list(range(len(stacks))),
        "ticktext": list(stacks),
        "showgrid": False,
    }
    layout = theme.layout(
        theme.axis("", *ends, showticklabels=reweighted, **ticks),
        theme.axis("Weight", 0, top),
        barmode="overlay",
        annotations=labels,
    )
    note = f"The {moment.kind}'s error is the height of the wrong rows."
    note += " Each block is one row." if len(ledger.rows) <= MOST_EXACT_ROWS else ""
    title = "Where the weight goes" if reweighted else "The weights stacked up"
    return Chart("balance", title, traces, layout, note)


def _stack(place: int, foot: float, blocks: np.ndarray, colour: str, name: str) -> list[Spec]:
    feet = foot + blocks.cumsum() - blocks
    return [
        theme.bars(
            np.full(len(blocks[i::2]), place),
            blocks[i::2],
            theme.tint(colour, shade),
            "" if i else name,
            BAR_WIDTH,
        )
        | {"base": feet[i::2]}
        for i, shade in enumerate(SHADES)
    ]

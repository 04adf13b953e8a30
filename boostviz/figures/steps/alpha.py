"""The vote α: the curve it is read from, and the loss that it minimises."""

from __future__ import annotations

from boostviz.analysis.say import alpha_curve, normaliser_curve
from boostviz.figures import theme
from boostviz.figures.chart import Chart
from boostviz.figures.steps.marks import label, spot
from boostviz.figures.steps.moment import Moment
from boostviz.text import steps
from boostviz.text.formats import number


def alpha_charts(moment: Moment) -> list[Chart]:
    two_class_loss = moment.plain_update and moment.rivals == 1
    return [_earned(moment), _loss(moment)] if two_class_loss else [_earned(moment)]


def _earned(moment: Moment) -> Chart:
    ledger = moment.ledger
    errors, alphas = alpha_curve(moment.rivals, moment.rate)
    marked = [(leaf.error, leaf.alpha) for leaf in moment.leaves] or [(ledger.error, ledger.alpha)]
    top = 1.1 * theme.headroom(alphas, [alpha for _, alpha in marked])
    within = " within a leaf" if moment.leaves else " ε"
    xaxis = theme.axis(f"Weighted error{within}", -0.02 * errors[-1], 1.04 * errors[-1])
    traces = [theme.line(errors, alphas, theme.INK)]
    for error, alpha in marked:
        guide = theme.line([error, error, -1], [-1, alpha, alpha], theme.MUTED, width=1, dash="dot")
        traces += [guide, spot(error, alpha)]
    names = ("A: α", "B: α") if moment.leaves else ("α",)
    labels = [
        label(error, alpha, f"{name} = {number(alpha)}", xaxis)
        for name, (error, alpha) in zip(names, marked, strict=False)
    ]
    layout = theme.layout(xaxis, theme.axis("Vote α", -0.04 * top, top), annotations=labels)
    note = "α grows without end as the error nears 0, and reaches 0 at chance."
    if moment.perfect:
        note = steps.PERFECT_OFF_CURVE()
    return Chart("earned", "The vote that each error earns", traces, layout, note)


def _loss(moment: Moment) -> Chart:
    ledger = moment.ledger
    alphas, totals = normaliser_curve(ledger.error, ledger.alpha)
    xaxis = theme.axis("Vote α", 0, alphas[-1])
    room = 0.15 * (totals.max() - totals.min()) + 1e-9
    layout = theme.layout(
        xaxis,
        theme.axis("Z, the new total weight", totals.min() - room, totals.max() + room),
        annotations=[
            label(ledger.alpha, ledger.normaliser, f"Z = {number(ledger.normaliser)}", xaxis)
        ],
    )
    traces = [theme.line(alphas, totals, theme.INK), spot(ledger.alpha, ledger.normaliser)]
    where = "This α makes it least." if moment.rate == 1 else "A rate of 1 would make it least."
    note = f"A round multiplies the exponential loss by Z, which depends on the vote. {where}"
    return Chart("loss", "Why this α", traces, layout, note)

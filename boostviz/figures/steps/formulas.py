"""What a move is told in: plain sentences, and formulas in LaTeX.

Formulas hold numbers only. Names from the data stay in the sentences.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from boostviz.figures.steps.moment import precise


class Formula(str):
    """LaTeX, among strings that are plain text."""


Account = list[str]


def formula(*lines: str) -> Formula:
    """Lines that line up at their `&`."""
    return Formula(r"\begin{aligned}" + r"\\[4pt]".join(lines) + r"\end{aligned}")


def tex(value: float | Fraction) -> str:
    """A number as the rest of the page writes it."""
    if isinstance(value, Fraction):
        whole = value.denominator == 1
        return str(value) if whole else rf"\tfrac{{{value.numerator}}}{{{value.denominator}}}"
    digits, _, power = precise(value).replace("−", "-").partition("e")
    return rf"{digits}\cdot 10^{{{int(power)}}}" if power else digits


def both(exact: Fraction | None, value: float) -> str:
    return tex(value) if exact is None else f"{tex(exact)} = {tex(value)}"


def added(terms: Sequence[str], total: int) -> str:
    """The sum of `total` terms, of which these are written out."""
    shown = list(terms)
    if total > len(shown):
        shown.insert(len(shown) - 1, r"\dots")
    return " + ".join(shown)

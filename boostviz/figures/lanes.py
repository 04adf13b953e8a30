"""The ensemble on any number of features: one lane for each class, and each row at its score."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from boostviz.figures import theme
from boostviz.figures.points import Points
from boostviz.figures.theme import Spec
from boostviz.text import charts as text
from boostviz.text.formats import significant

GOLDEN_RATIO = (1 + 5**0.5) / 2
LANE_WIDTH = 0.78
MOST_NAMED = 20
LONGEST_NAME = 14
MOST_STRETCH = 20  # the largest score, in units of the axis's even part
TICK_GAP = 0.2  # of half the axis


@dataclass(frozen=True)
class ScoreAxis:
    """Scores grow through a run, so it is even near 0 and logarithmic beyond, and can hold still.

    A score is drawn at asinh(score / unit), as a whole number of steps from −`steps` to `steps`.
    """

    unit: float
    largest: float
    two_classes: bool
    steps: int = 500
    least: float = -1.0  # where the axis starts, as a share of where it ends

    @classmethod
    def of(cls, leads: np.ndarray, two_classes: bool, steps: int = 500) -> ScoreAxis:
        """For `leads` (frames, rows): the scores of two classes, or else the margins."""
        largest = float(np.abs(leads).max(initial=0)) or 1.0
        unit = max(float(np.median(np.abs(leads[0]))), largest / MOST_STRETCH)
        # Margins are seldom as far below 0 as above.
        lowest = np.arcsinh(float(leads.min(initial=0)) / unit) / np.arcsinh(largest / unit)
        return cls(unit, largest, two_classes, steps, -1.0 if two_classes else min(lowest, -0.3))

    def _position(self, leads: np.ndarray) -> np.ndarray:
        reach = np.float32(self.steps / np.arcsinh(self.largest / self.unit))
        return np.arcsinh(leads / np.float32(self.unit)) * reach

    def place(self, leads: np.ndarray, wrong: np.ndarray, codes: np.ndarray) -> np.ndarray:
        """No row lands on 0: a tie or a tiny score goes to the side of its prediction."""
        positive = wrong != (codes == 1) if self.two_classes else ~wrong
        distance = np.abs(self._position(leads))
        distance = distance.clip(
            1, np.where(positive, self.steps, -self.least * self.steps)
        ).round()
        return np.where(positive, distance, -distance).astype(np.min_scalar_type(-self.steps))

    @property
    def end(self) -> float:
        return 1.1 * self.steps

    def spec(self, title: str, gap: float = TICK_GAP) -> Spec:
        power = 10.0 ** np.floor(np.log10(self.unit))
        ticks, last = {0.0: "0"}, 0.0
        for value in (m * power * 10**k for k in range(4) for m in (1, 2, 5)):
            place = float(self._position(np.array(value)))
            if last + gap * self.steps <= place <= self.end:
                ticks |= {sign * place: significant(sign * value, 6) for sign in (1, -1)}
                last = place
        named = {"tickvals": list(ticks), "ticktext": list(ticks.values())}
        return theme.axis(title, self.least * self.end, self.end, showgrid=False, **named)


def lane_heights(points: Points) -> np.ndarray:
    """Evenly spread, however few the rows are. A row keeps its height on every chart."""
    spread = (np.argsort(np.argsort(points.codes, kind="stable")) * GOLDEN_RATIO + 0.5) % 1 - 0.5
    return (points.codes + LANE_WIDTH * spread).astype(np.float32)


def lane_backdrop(axis: ScoreAxis, classes: int) -> list[Spec]:
    """Each side in the colour that is predicted there, and the boundary between them."""
    low, high = -0.5, classes - 0.5
    if axis.two_classes:
        areas = [(0, -axis.end, low, high), (1, axis.end, low, high)]
    else:  # left of the line it is some other class
        areas = [(k, axis.end, k - 0.5, k + 0.5) for k in range(classes)]
    traces = [
        theme.area([0, end, end, 0, 0], [y0, y0, y1, y1, y0], theme.region_colour(code))
        for code, end, y0, y1 in areas
    ]
    return [*traces, theme.line([0, 0], [low, high], theme.INK, width=theme.BOUNDARY_WIDTH)]


def lane_layout(axis: ScoreAxis, names: tuple[str, ...]) -> Spec:
    ticks = dict(list(enumerate(names))[:: -(-len(names) // MOST_NAMED)])
    up = theme.named_axis("", ticks, -0.5, len(names) - 0.5, LONGEST_NAME, fixedrange=True)
    title = text.STRETCHED(name=text.SCORE() if axis.two_classes else text.MARGIN())
    layout = theme.layout(axis.spec(title), up)
    layout["margin"]["l"] = theme.label_margin(names, LONGEST_NAME)
    return layout

"""Plotly figures in which any value may change from frame to frame.

Traces and layouts are plain dicts, because building graph objects takes longer than the fit.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from boostviz.figures.theme import INK, Spec, line, titled

if TYPE_CHECKING:
    import plotly.graph_objects as go


@dataclass(frozen=True, eq=False)
class Track:
    """An array that varies: frame f shows `values[starts[f]:stops[f]] * scale`."""

    values: np.ndarray
    starts: np.ndarray
    stops: np.ndarray
    scale: float = 1.0
    columns: int = 0  # for a heatmap's z, the length of one line
    smooth: bool = False  # whether the player eases between frames

    @classmethod
    def of(cls, rows: np.ndarray, index: np.ndarray | None = None, **details: Any) -> Track:
        """Frame f shows `rows[f]`, or `rows[index[f]]`."""
        width = rows[0].size
        starts = (np.arange(len(rows)) if index is None else index) * width
        columns = rows.shape[2] if rows.ndim == 3 else 0
        return cls(rows.ravel(), starts, starts + width, columns=columns, **details)

    @classmethod
    def ragged(cls, values: np.ndarray, lengths: Any, **details: Any) -> Track:
        """Frame f shows the next `lengths[f]` values."""
        stops = np.cumsum(lengths)
        return cls(values, stops - lengths, stops, **details)

    @classmethod
    def each(cls, arrays: Sequence[Any], frames: int) -> Track:
        """Frame f shows `arrays[f]`, or nothing once they run out."""
        lengths = [*map(len, arrays), *[0] * (frames - len(arrays))]
        return cls.ragged(np.concatenate([[], *arrays]), lengths)

    @classmethod
    def growing(cls, values: np.ndarray, frames: int) -> Track:
        """Frame f shows the first f + 1 values."""
        return cls(values, np.zeros(frames, int), np.minimum(np.arange(frames) + 1, len(values)))

    @classmethod
    def current(cls, values: np.ndarray, frames: int) -> Track:
        """Frame f shows value f alone, or nothing once the values run out."""
        edges = np.minimum(np.arange(frames + 1), len(values))
        return cls(values, edges[:-1], edges[1:])

    def at(self, frame: int) -> np.ndarray:
        values = self.values[self.starts[frame] : self.stops[frame]] * self.scale
        return values.reshape(-1, self.columns) if self.columns else values


@dataclass(frozen=True, eq=False)
class Steps:
    """Any other value that varies: frame f shows `values[f]`, or `values[index[f]]`."""

    values: Sequence[Any]
    index: np.ndarray | None = None

    def at(self, frame: int) -> Any:
        return self.values[frame if self.index is None else self.index[frame]]


@dataclass(frozen=True, eq=False)
class Switch:
    """A value that the viewer picks with a checkbox. Its name is its link parameter."""

    name: str
    off: Any
    on: Any


@dataclass(frozen=True, eq=False)
class Trail:
    """The followed row's entry of a track, in every frame or the `current` one alone."""

    track: Track
    rows: np.ndarray  # the number of the row at each entry
    current: bool = False


@dataclass(frozen=True, eq=False)
class Chart:
    """A trace's `meta` may list "rows" (its `customdata` numbers the rows, which the player marks
    in every chart) and "thumbnail" (it is part of the chart's small picture in a Sum). A heatmap's
    `outline` asks for a line between cells whose z // `every` differs."""

    key: str
    title: str | Steps  # plain text, like the note; text inside data and layout is plotly markup
    data: list[Spec]
    layout: Spec
    note: str | Steps | Switch = ""
    span: int = 6  # of twelve columns
    height: Literal["tall", "short"] = "tall"
    switches: dict[str, str] = field(default_factory=dict)  # name -> label
    # For a chart whose x is the round: a click goes there, and hovering shows it on these charts.
    previews: tuple[str, ...] = ()
    pickable: bool = False  # whether a click reports its position to the app
    # The player paints markers, lines, filled shapes, bars and heatmaps on linear axes with
    # stated ranges. For anything else, say False and plotly draws it, more slowly.
    painted: bool = True
    # Its axes state every tick, and the player writes them, as plotly would take over a frame.
    ticked: bool = False
    square: bool = False

    def figure(self, round: int = 1, **switches: bool) -> go.Figure:
        """A plain plotly figure of one round."""
        import plotly.graph_objects as go

        frame = max(round - 1, 0)
        title, note, data, layout = _resolve(
            [self.title, self.note, self.data, self.layout], frame, switches
        )
        data = [part for trace in data for part in _outlined(trace)]
        return go.Figure(data, titled(layout, title, note))


@dataclass(frozen=True, eq=False)
class Sum:
    """Small pictures in which one chart's frames, each times a number, add up to another chart."""

    terms: str  # the two charts' keys
    total: str
    symbols: list[str]  # one for each frame that has a term, like the next two
    factors: list[str]
    captions: list[str]
    total_caption: str


@dataclass(frozen=True, eq=False)
class Scene:
    """Charts on one timeline. Every Track and Steps in it has max(rounds, 1) frames."""

    charts: list[Chart]
    rounds: int | None = None  # None for a still picture, with no transport
    sentence: str | Steps = ""
    summary: str = ""
    opens_on: int = 1  # the round on show until the viewer has chosen one
    readouts: dict[str, Steps] = field(default_factory=dict)  # numbers beside the sentence
    # With a sum, the scene fills the window: tall charts above the sum, and the others beside them.
    sum: Sum | None = None
    trails: list[Chart] = field(default_factory=list)  # in the sum's place while a row is followed

    def __post_init__(self) -> None:
        if self.rounds == 0:  # charts by round, the ones that preview, would be empty
            self.charts[:] = [chart for chart in self.charts if not chart.previews]


def _outlined(trace: Spec) -> list[Spec]:
    """Plotly has no outline for a heatmap, so it becomes a trace of its own."""
    if not (outline := trace.pop("outline", None)):
        return [trace]
    x, y, groups = trace["x"], trace["y"], trace["z"] // outline["every"]
    i, j = np.nonzero(np.diff(groups, axis=1))
    k, m = np.nonzero(np.diff(groups, axis=0))
    ends = [[x[j + 1], x[m]], [x[j + 1], x[m + 1]]], [[y[i], y[k + 1]], [y[i + 1], y[k + 1]]]
    gap = np.full(len(i) + len(k), np.nan)
    across, up = (np.column_stack([*map(np.concatenate, own), gap]).ravel() for own in ends)
    return [trace, line(across, up, INK) | {"line": outline["line"]}]


def _resolve(value: Any, frame: int, switches: dict[str, bool]) -> Any:
    if isinstance(value, Track | Steps):
        return value.at(frame)
    if isinstance(value, Switch):
        return _resolve(value.on if switches.get(value.name) else value.off, frame, switches)
    if isinstance(value, dict):
        return {key: _resolve(item, frame, switches) for key, item in value.items()}
    if isinstance(value, list):
        return [_resolve(item, frame, switches) for item in value]
    return value

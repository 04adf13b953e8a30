"""The Explore page."""

from __future__ import annotations

from functools import partial

from boostviz.experiment import Results, measure
from boostviz.figures.explore import explore_scene
from boostviz.ui import browser
from boostviz.ui.current import Current


def results_of(current: Current) -> Results:
    return current.cached("results", partial(measure, current.run))


def packed_scene(current: Current) -> bytes:
    return current.scene("explore", lambda p: explore_scene(current.run, p, results_of(current)))


def explore(current: Current) -> None:
    browser.play(packed_scene(current), "explore")

"""The Explore page."""

from __future__ import annotations

from functools import partial

from boostviz.figures.explore import explore_scene
from boostviz.ui.current import Current


def explore(current: Current) -> None:
    current.show("explore", partial(explore_scene, current.run))

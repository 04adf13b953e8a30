"""The current run against pinned settings, on one timeline."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from boostviz.data.dataset import DataError
from boostviz.experiment import budget, work
from boostviz.figures.side_by_side import entrants_scene, side_by_side
from boostviz.player.pack import pack
from boostviz.progress import Progress, share_of
from boostviz.settings import Settings
from boostviz.ui import browser, state
from boostviz.ui.compare.pins import MOST_PINS, example_for, pin_of, pins_in, titles, with_pin
from boostviz.ui.compare.work import ask, entrant_for, was_asked
from boostviz.ui.current import HEAVY_WORK, Current

FIT_PINS = "Fit the pinned runs"


def show(current: Current, bar: DeltaGenerator) -> None:
    settings, data = current.settings, current.run.data
    pins = _pins()
    _buttons(current, bar, pins)
    others = {f"Pin {i}": with_pin(settings, pin) for i, pin in enumerate(pins, 1)}
    if not pins and work(example_for(settings), data) <= HEAVY_WORK:
        others = {"Example": example_for(settings)}
    lineup = {"Current": settings} | others
    if list(others.values()) == [settings]:
        bar.caption("Pinned. Now change a setting to compare with it.")
    elif not pins:
        bar.caption("Pin this run, then change a setting to compare the two.")

    # Pins can arrive by link, and are refitted when the data changes. Neither is a request.
    heavy = sum(work(other, data) for other in others.values() if other != settings) > HEAVY_WORK
    if heavy and not was_asked(current, bar, FIT_PINS, _without_boosting(settings)):
        lineup, heavy = {"Current": settings}, False
    build = partial(_packed, current, lineup)
    packed = current.remember(
        "pinned scene", build, *lineup.items(), label="Comparing", heavy=heavy
    )
    browser.play(packed, "pinned")


def _packed(current: Current, lineup: dict[str, Settings], progress: Progress) -> bytes:
    if len(lineup) == 1:  # with nothing to compare it to, a fit time is not worth a second fit
        return pack(side_by_side({"Current": current.run}, progress))
    entrants, refusals = {}, []
    left, names = budget(), titles(list(lineup.items()))
    for stage, (role, settings) in enumerate(lineup.items()):
        step = share_of(progress, stage, len(lineup))
        try:
            if settings != current.settings:
                left = _spend(left, work(settings, current.run.data))
            entrants[names[stage]] = entrant_for(current, settings, step)
        except DataError as reason:
            refusals.append(f"{role} is left out. {reason}")
    return pack(replace(entrants_scene(entrants), sentence=" ".join(refusals)))


def _spend(left: float, needed: float) -> float:
    if needed > left:
        raise DataError("It would take the pins past the budget of work set here.")
    return left - needed


def _without_boosting(settings: Settings) -> Settings:
    return with_pin(settings, "")


def _pins() -> list[str]:
    """The visitor's pins. They start as the link says, and the link follows them."""
    if "pins" not in st.session_state:
        st.session_state.pins = pins_in(st.query_params.get("pins", ""))
    state.keep_parameter("pins", ";".join(st.session_state.pins))
    return st.session_state.pins


def _buttons(current: Current, bar: DeltaGenerator, pins: list[str]) -> None:
    pin = pin_of(current.settings)

    def add() -> None:
        if pin not in pins and len(pins) < MOST_PINS:
            pins.append(pin)
        ask(current, FIT_PINS, _without_boosting(current.settings))

    def remove(old: str) -> None:
        if old in pins:
            pins.remove(old)

    full = len(pins) >= MOST_PINS
    bar.button(
        "Pin this run",
        key="pin",
        type="primary",
        on_click=add,
        disabled=full or pin in pins,
        help=f"{MOST_PINS} pins is the most. Remove one first." if full else None,
    )
    for place, old in enumerate(pins, 1):
        bar.button(f"Remove pin {place}", type="tertiary", on_click=remove, args=(old,))

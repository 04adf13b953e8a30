"""A widget for each setting, made from the table in `boostviz.settings`."""

from __future__ import annotations

from typing import Any

import streamlit as st

from boostviz.settings import AUTOMATIC, OPTIONS, Option
from boostviz.ui import state
from boostviz.ui.current import Current
from boostviz.ui.text import plain

MOST_RADIO_CHOICES = 3


def control(
    name: str, choices: dict[Any, str] | None = None, place: str = "", **layout: Any
) -> None:
    """The widget for one setting. `place` tells apart two widgets for it on one page."""
    option = OPTIONS[name]
    choices = choices or option.choices
    key = f"setting-{place}{name}"
    kind = type(option.default)
    value = kind(getattr(state.settings(), name))
    if choices and kind is tuple:
        value = [item for item in value if item in choices]
    elif choices and value not in choices:
        value = option.default
    # Writing an unchanged value would overrule an edit that is still on its way.
    if st.session_state.get(key, value) != value:
        st.session_state[key] = value

    def changed() -> None:
        new = st.session_state[key]
        if new is not None:
            state.change(**{name: tuple(sorted(new)) if kind is tuple else kind(new)})

    shared = {"key": key, "help": option.help, "on_change": changed, **layout}
    # A tab that outlived its session sends its first edit before any callback exists.
    if _widget(option, choices, value, shared) not in (value, None):
        changed()
        st.rerun()


def _widget(option: Option, choices: dict[Any, str] | None, value: Any, shared: Any) -> Any:
    if choices:
        shared["format_func"] = choices.__getitem__
        if isinstance(option.default, tuple):
            return st.multiselect(option.label, choices, value, placeholder="All", **shared)
        index = list(choices).index(value)
        if isinstance(value, str) and len(choices) <= MOST_RADIO_CHOICES:
            return st.radio(option.label, choices, index, horizontal=True, **shared)
        return st.selectbox(option.label, choices, index, **shared)
    if not option.limits:
        return st.toggle(option.label, value, **shared)
    if option.step:
        return st.slider(option.label, *option.limits, value, option.step, **shared)
    return st.number_input(option.label, *option.limits, value, **shared)


def main_controls() -> None:
    control("dataset", width=210)
    control("rounds", width=130)
    control("rate")


def group_controls(group: str, skip: tuple[str, ...] = ()) -> None:
    for name, option in OPTIONS.items():
        if option.group == group and name not in skip and state.settings().applies(name):
            control(name)


def feature_controls(feature_names: tuple[str, ...], place: str = "") -> None:
    if len(feature_names) > 1:
        control("features", dict(enumerate(feature_names)), place)
        control("reduce", place=place)
        if state.settings().applies("top_k"):
            control("top_k", place=place)


def axis_controls(current: Current, place: str = "") -> None:
    for axis in ("x", "y"):
        control(axis, {AUTOMATIC: "Most used", **dict(enumerate(current.offered_features))}, place)


def data_controls(current: Current | None) -> None:
    st.caption(plain(state.settings().source.about))
    group_controls("data")
    if current and current.settings.dataset == state.settings().dataset:
        feature_controls(current.source.feature_names)


def algorithm_controls(current: Current | None) -> None:
    two_classes = current is not None and len(current.run.model.classes_) == 2
    group_controls("algorithm", skip=("multiclass",) if two_classes else ())


def view_controls(current: Current | None) -> None:
    if current is None or len(current.offered_features) < 2:
        st.caption("With one feature there is only one way to draw the map.")
    else:
        axis_controls(current)
        if len(current.offered_features) > 2:
            control("shown_only")
    if current and current.run.one_vs_rest:
        trained = current.run.data.class_names[: len(current.run.model.classes_)]
        control("focus", dict(enumerate(trained)))

"""A widget for each setting, made from the table in `boostviz.settings`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import streamlit as st

from boostviz.settings import (
    AUTOMATIC,
    OPTIONS,
    RECIPE_FIELDS,
    ModelSettings,
    Settings,
    losses_for,
    names_in,
)
from boostviz.text import app as text
from boostviz.text.settings import EXPONENTIAL_LOSS
from boostviz.ui import state
from boostviz.ui.current import Rows
from boostviz.ui.picker import dataset_picker
from boostviz.ui.widgets import bound, plain, with_default

MOST_RADIO_CHOICES = 3


def control(
    name: str,
    choices: dict[Any, str] | None = None,
    place: str = "",
    then: Callable[[], object] | None = None,
    **layout: Any,
) -> None:
    """The widget for one setting. `place` tells apart two widgets for it on one page."""
    option = OPTIONS[name]
    choices, kind = choices or option.choice_labels, type(option.default)
    key, value = f"setting-{place}{name}", kind(getattr(state.settings(), name))
    label, layout["help"] = option.label, option.help

    def changed(new: Any) -> None:
        if new is not None:
            state.use(_same_picture(**{name: tuple(sorted(new)) if kind is tuple else kind(new)}))
            if then:
                then()

    if choices:
        layout["format_func"] = choices.__getitem__
        if kind is tuple:
            binding = with_default(bound(key, [v for v in value if v in choices], changed))
            st.multiselect(label, choices, placeholder=text.ALL(), **binding, **layout)
            return
        layout |= bound(
            key, value if value in choices else next(iter(choices)), changed, [*choices]
        )
        if name == "algorithm" or (kind is str and len(choices) <= MOST_RADIO_CHOICES):
            st.radio(label, horizontal=True, **layout)
        else:
            st.selectbox(label, **layout)
        return
    layout |= bound(key, value, changed)
    if not option.limits:
        st.toggle(label, **layout)
    elif option.step:
        st.slider(label, *option.limits, step=option.step, **layout)
    else:
        st.number_input(label, *option.limits, **layout)


def _same_picture(**values: Any) -> Settings:
    """The settings with these values. A link that names an axis asks for a slice; a control must
    neither open one nor close one."""
    old = state.settings()
    new = old.change(**values)
    return new if new.sliced == old.sliced else new.change(picture=_picture(old))


def _picture(settings: Settings) -> str:
    return "slice" if settings.sliced else "scores"


def main_controls() -> None:
    dataset_picker()
    control("rounds")
    control("rate")


def data_controls(rows: Rows | None) -> None:
    settings = state.settings()
    st.caption(plain(settings.source.about))
    if rows and rows.own and "test" in rows.own.load_arguments:
        st.caption(text.TEST_FILE_IN_USE())
    else:
        for name in filter(settings.applies, OPTIONS):
            if name in RECIPE_FIELDS:
                control(name)
    if rows:
        feature_controls(rows)


def feature_controls(rows: Rows, place: str = "") -> None:
    def keep_axes() -> None:
        # Features are ticked one at a time, so an axis that is absent for a while is still wanted.
        names, settings = dict(enumerate(rows.data.feature_names)), rows.settings
        across, up = st.session_state.get("wanted_axes", (None, None))
        st.session_state.wanted_axes = names.get(settings.x, across), names.get(settings.y, up)
        st.session_state.axes_moved = True

    if len(rows.source.feature_names) > 1:
        control("features", dict(enumerate(rows.source.feature_names)), place, keep_axes)
        control("reduce", place=place, then=keep_axes)
        if state.settings().applies("top_k"):
            control("top_k", place=place, then=keep_axes)


def follow_axes(rows: Rows) -> None:
    """Axes are positions, so after another choice of features they are found again by name."""
    if st.session_state.pop("axes_moved", False):
        places = {name: place for place, name in enumerate(rows.data.feature_names)}
        x, y = (places.get(name, AUTOMATIC) for name in st.session_state.wanted_axes)
        state.use(_same_picture(x=x, y=y), click=False)


def algorithm_controls(rows: Rows | None) -> None:
    classes = len(rows.data.classes) if rows else 2
    settings = state.settings().suited_to(classes)
    for name in filter(settings.applies, names_in(ModelSettings)[2:]):
        choices = OPTIONS[name].choice_labels
        if (name, classes) in (("multiclass", 2), ("algorithm", 0), ("balanced", 0)):
            continue
        if name == "loss":
            choices = {loss: choices[loss] for loss in losses_for(classes)}
        if name == "multiclass" and settings.algorithm != "discrete":
            del choices["samme"]
        if name == "criterion" and settings.algorithm == "real":
            choices["error"] = EXPONENTIAL_LOSS()
        control(name, choices)


def axis_controls(rows: Rows, place: str = "") -> None:
    features = {AUTOMATIC: text.MOST_USED(), **dict(enumerate(rows.data.feature_names))}
    across = state.settings().x
    others = {f: name for f, name in features.items() if f != across or f == AUTOMATIC}
    for name, choices in ("x", features), ("y", others):
        control(name, choices, place, lambda: st.session_state.pop("wanted_axes", None))


def _picture_control(settings: Settings) -> None:
    def changed(picture: str) -> None:
        # Its switch is hidden with the slice, so it must not stay in force.
        state.change(picture=picture, shown_only=state.settings().shown_only and picture == "slice")

    option = OPTIONS["picture"]
    st.radio(
        option.label,
        format_func=option.choice_labels.__getitem__,
        horizontal=True,
        help=option.help,
        **bound("setting-picture", _picture(settings), changed, ["scores", "slice"]),
    )


def view_controls(rows: Rows | None) -> None:
    if rows is None:
        st.caption(text.NO_ROWS_YET())
        return
    data, settings = rows.data, state.settings()
    features = len(data.feature_names)
    if features < 2:
        st.caption(text.ONE_FEATURE_ONE_MAP())
    elif features == 2:
        axis_controls(rows)
    elif not data.classes:
        st.caption(text.REGRESSION_HAS_NO_SLICE())
    else:
        _picture_control(settings)
        if settings.sliced or settings.shown_only:
            axis_controls(rows)
            control("shown_only")
    trained = data.class_names[: data.codes.max() + 1]
    if settings.one_vs_rest(len(trained)):
        control("focus", dict(enumerate(trained)))

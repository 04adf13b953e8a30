"""Why this row? Find a row or type one, and see its score add up by column or by round."""

from __future__ import annotations

import math
from functools import partial

import numpy as np
import streamlit as st

from boostviz.analysis.row_form import OTHER, Row, find_id, find_row, id_columns
from boostviz.analysis.votes import Breakdown, Tally, break_down, tally
from boostviz.explain import step_results as explain
from boostviz.figures.chart import Scene
from boostviz.figures.steps.point import (
    column_bars,
    column_scene,
    plane_through,
    point_scene,
    regression_point_scene,
    waterfall,
)
from boostviz.progress import Progress
from boostviz.text import steps as text
from boostviz.text.formats import quoted, sentences
from boostviz.ui import state
from boostviz.ui.current import Current
from boostviz.ui.steps import parts
from boostviz.ui.steps.subject import LAST_ROW, Subject
from boostviz.ui.widgets import as_label, bound, linked, linked_page, plain

FIELDS_IN_LINE, FIELDS_BESIDE, FIELDS_A_PAGE = 2, 10, 100
MOST_ID_FIELDS = 2
MISSING = -2  # among a column's choices


def why_this_row(current: Current) -> None:
    run, subject = current.run, Subject(current)
    votes, names = _votes(current, subject.point), _strongest_first(subject)
    few = len(names) <= FIELDS_IN_LINE
    with st.container(horizontal=True, vertical_alignment="bottom", key="why-line"):
        _finders(subject)
        for name in names if few else ():
            _value_field(subject, name)
        with st.container(key="outcome", gap=None):
            st.markdown(f"**{plain(explain.explain_prediction(run, votes))}**")
            st.caption(plain(sentences(_not_found(subject), _about(subject))))
        if subject.edits:
            st.button(text.UNDO_EDITS(), on_click=subject.open, args=(subject.row,))
    pictures = st.container(key="why-bars")
    if not few:
        pictures, beside = pictures.columns([66, 34])
        with beside, st.container(horizontal=True, gap="xsmall", key="why-fields"):
            for name in names[:FIELDS_BESIDE]:
                _value_field(subject, name)
    with pictures:
        _show_bars(subject, votes)
    if rest := names[FIELDS_BESIDE:]:
        more = st.expander(text.MORE_COLUMNS(len(rest)), key="more-columns", on_change="rerun")
        if more.open:
            with more, st.container(horizontal=True, gap="xsmall", key="why-more-fields"):
                page = linked_page("columns_page", math.ceil(len(rest) / FIELDS_A_PAGE))
                for name in rest[page * FIELDS_A_PAGE :][:FIELDS_A_PAGE]:
                    _value_field(subject, name)
    if _by_round() and (rounds := len(votes.running)):
        gradient = run.settings.gradient
        with parts.table_bar(text.ROUNDS_HEADING() if gradient else text.VOTES_HEADING()):
            lines = parts.page_of(np.arange(rounds), "votes")
        name = text.ROUNDS_TABLE() if gradient else text.VOTES_TABLE()
        parts.show_table(name, explain.vote_columns(run, votes, lines))


def bar_controls(current: Current) -> None:
    """What the bars stand for. These share the line of the page's sections."""
    run = current.run
    st.space("stretch")
    if run.ensemble.n_classes > 2 and not _by_round():
        codes = range(-1, run.ensemble.n_classes)
        names = [text.SCORE_OF(name=name) for name in run.data.class_names]
        st.selectbox(
            text.CLASS_TO_EXPLAIN(),
            format_func=[*names, text.PREDICTED_CLASS()].__getitem__,
            label_visibility="collapsed",
            width=240,
            **linked("explain", _chosen_class(current, -1), -1, codes),
        )
    parts.choice("bars", text.BARS, text.BAR_KINDS)


def _by_round() -> bool:
    return state.get_choice("bars", text.BAR_KINDS) == "rounds"


def _chosen_class(current: Current, default: int) -> int:
    return state.get_number("explain", default, 0, current.run.ensemble.n_classes - 1)


def _votes(current: Current, point: np.ndarray) -> Tally:
    return current.cached("votes", lambda _: tally(current.run.ensemble, point), point.tobytes())


def _breakdown(subject: Subject, point: np.ndarray) -> Breakdown:
    columns = [field.features for field in subject.inputs.values()]
    work = partial(break_down, subject.run.ensemble, point, columns)
    return subject.current.cached("breakdown", work, point.tobytes())


def _strongest_first(subject: Subject) -> list[str]:
    """By the row as it was found, so that no field moves while it is edited."""
    names = list(subject.fields)
    if subject.through_projection or len(names) <= FIELDS_IN_LINE:
        return names
    predicted = _votes(subject.current, subject.unedited).prediction
    return [names[at] for at in _breakdown(subject, subject.unedited).ranked(predicted)]


def _show_bars(subject: Subject, votes: Tally) -> None:
    current, run, point = subject.current, subject.run, subject.point
    code = None if _by_round() else _chosen_class(current, votes.prediction)
    inputs = subject.inputs.items()
    values = () if code is None else tuple((f.name, _written(subject, n)) for n, f in inputs)

    def scene(_: Progress) -> Scene:
        regions = parts.regions_on(current, plane_through(run, point))
        drawn = parts.drawn_rows(current)
        if code is None:
            return point_scene(run, drawn, point, votes, regions)
        bars = _breakdown(subject, point)
        return column_scene(run, drawn, point, bars, code, values, regions, subject.projected)

    def regression_scene(_: Progress) -> Scene:
        if code is None:
            bars = waterfall(run, votes)
        else:
            bars = column_bars(run, _breakdown(subject, point), code, values, subject.projected)
        model = parts.regression_picture(current) if len(point) <= 2 else None
        return regression_point_scene(run, point, votes.total, bars, model)

    build = scene if run.data.classes else regression_scene
    current.show("point", build, point.tobytes(), code, values, on_pick=subject.pick)


def _written(subject: Subject, name: str) -> str:
    field, value, row = subject.inputs[name], subject.value(name), subject.row
    if not field.categories or math.isnan(value):
        return explain.cell_value(subject.run, field.features[0], value)
    if value != OTHER:
        return field.categories[int(value)]
    as_found = row.cell(subject.run.data, field.name) if row and name not in subject.edits else ""
    return as_found or text.OTHER_CATEGORY()


def _value_field(subject: Subject, name: str) -> None:
    field, value, key = subject.fields[name], subject.value(name), f"point-{name}"
    label = as_label(field.name)

    def changed(new: float) -> None:
        subject.edit({name: math.nan if field.categories and new == MISSING else new})

    if not field.categories:
        parts.value_field(field.axis, label, value, key, changed, may_be_missing=True)
        return
    words = dict(enumerate(field.categories))
    words |= {OTHER: text.OTHER_CATEGORY(), MISSING: text.NO_CATEGORY()}
    chosen = bound(key, MISSING if math.isnan(value) else int(value), changed, list(words))
    st.selectbox(label, format_func=words.__getitem__, width=150, **chosen)


def _finders(subject: Subject) -> None:
    """A field for the row's number, and one for its id."""
    data, row = subject.run.data, subject.row

    def go_to(found: Row | None, otherwise: str) -> None:
        st.session_state.not_found = None if found else (state.link_to("steps"), otherwise)
        if found or not otherwise:
            subject.open(found)

    def by_number(number: int | None, test: bool = False) -> None:
        found = find_row(data, number or 0, test)
        go_to(found, text.NO_SUCH_ROW(row=number) if number else "")

    def by_id(column: str, typed: str) -> None:
        unknown = text.NO_SUCH_ID(column=quoted([column]), id=quoted([typed]))
        go_to(find_id(data, column, typed), unknown if typed.strip() else "")

    twice = row and find_row(data, row.number, not row.test) != row
    in_test_file = bool(row and twice and row.test)
    field = bound("point-row", row and row.number, partial(by_number, test=in_test_file))
    field["value"] = None  # only a field with no default can be emptied
    st.number_input(text.ROW(), 1, LAST_ROW, help=text.ROW_HELP(), width=160, **field)
    if row and twice:
        field = bound("point-file", row.test, partial(by_number, row.number), (False, True))
        st.selectbox(text.FILE(), format_func=lambda test: text.FILES[test](), width=120, **field)
    for at, column in enumerate(id_columns(data)[:MOST_ID_FIELDS]):
        field = bound(f"id-{at}", row.cell(data, column) if row else "", partial(by_id, column))
        st.text_input(as_label(column), width=150, autocomplete="off", **field)


def _not_found(subject: Subject) -> str:
    """Kept out of the link, as it may hold an id, and shown until anything else is chosen."""
    link, sentence = st.session_state.get("not_found") or (None, "")
    if link == state.link_to("steps"):
        return sentence
    st.session_state.not_found = None
    return text.NO_SUCH_ROW(row=subject.number) if subject.number and not subject.row else ""


def _about(subject: Subject) -> str:
    changed = [subject.every[name].name for name in subject.edits]
    before = _votes(subject.current, subject.unedited)
    return explain.explain_row(subject.run, subject.row, changed, before)

"""The page's sections, and the first of them: one round, move by move."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from pathlib import Path

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from boostviz.analysis.candidates import Survey, survey, survey_seconds
from boostviz.analysis.gradient_ledger import GradientLedger
from boostviz.analysis.ledger import RoundDetails
from boostviz.core import StopReason
from boostviz.core.gradient import GradientHistory
from boostviz.data.save import to_csv
from boostviz.experiment import Run
from boostviz.explain import steps as explain
from boostviz.explain.gradient_steps import explain_move, gradient_columns
from boostviz.explain.rules import class_name, rule
from boostviz.explain.step_results import Column, candidate_columns, ledger_columns
from boostviz.figures.chart import Scene
from boostviz.figures.steps import gradient, moves
from boostviz.figures.steps.search import MOST_BARS, search_scene
from boostviz.progress import Progress
from boostviz.text import Message, charts
from boostviz.text import steps as text
from boostviz.ui import browser, state
from boostviz.ui.cache import on_request
from boostviz.ui.current import Current
from boostviz.ui.rows import WHY
from boostviz.ui.steps import parts
from boostviz.ui.steps.race import UNASKED_SEARCH_SECONDS, be_the_weak_learner
from boostviz.ui.steps.why import bar_controls, why_this_row
from boostviz.ui.widgets import bound, explained, plain

MOVES = list(text.MOVES)
RACE = "be-the-weak-learner"


def step_by_step(current: Current) -> None:
    st.html(Path(__file__).with_name("steps.css"))
    if state.get_choice("section", ("", "classify-a-point")):  # its name in released links
        state.update(click=False, section=WHY, bars="rounds")
    with st.container(key="steps", gap="xsmall"):
        with st.container(key="steps-bar", horizontal=True, vertical_alignment="center"):
            offered = {k: v for k, v in text.SECTIONS.items() if k != RACE or current.data.classes}
            section = parts.choice("section", text.SECTION, offered)
            if section == "one-round" and current.run.rounds:
                _move_controls(current.run)
            elif section == WHY:
                bar_controls(current)
        {
            "one-round": _gradient_round if current.run.settings.gradient else _one_round,
            RACE: be_the_weak_learner,
            WHY: why_this_row,
        }[section](current)


def _move_controls(run: Run) -> None:
    """The round, where it stands among its moves, and the buttons that walk on and back."""
    names = text.GRADIENT_MOVES if run.settings.gradient else text.MOVES
    order = list(names)
    last = len(run.history) * len(order) - 1

    def place() -> int:
        """How many moves come before this one, over all rounds."""
        move = state.get_choice("move", order)
        return (state.current_round(run.rounds) - 1) * len(order) + order.index(move)

    def go_to(t: int) -> None:
        state.go_to_round(state.LAST if t == run.rounds else t)

    def walk(by: int) -> None:
        done, move = divmod(min(max(place() + by, 0), last), len(order))
        state.update(move=order[move] if move else None)
        if done + 1 != state.current_round(run.rounds):
            go_to(done + 1)

    here = state.get_choice("move", order)
    trail = "".join(
        f"<li{' aria-current=step' * (move == here)}>{escape(name())}</li>"
        for move, name in names.items()
    )
    st.html(f'<ol class="steps-trail">{trail}</ol>')
    with st.container(horizontal=True, width="content", gap="xsmall"):
        st.selectbox(
            charts.ROUND(),
            format_func=lambda t: text.ROUND_NUMBER(t=t),
            label_visibility="collapsed",
            width=140,
            **bound("round", state.current_round(run.rounds), go_to, range(1, run.rounds + 1)),
        )
        st.button(text.BACK(), on_click=walk, args=(-1,), disabled=last < 0 or place() <= 0)
        st.button(
            text.NEXT_MOVE(), on_click=walk, args=(1,), disabled=place() >= last, type="primary"
        )


def _one_round(current: Current) -> None:
    run, move = current.run, state.get_choice("move", MOVES)
    t, played = state.current_round(run.rounds), len(run.history)
    if not 1 <= t <= played:
        st.info(plain(explain.explain_no_round(run)))
        if run.history.stop_reason is StopReason.CHANCE and (last := _search(current, played + 1)):
            _show_search(current, played + 1, last, st.container())
            _show_candidates(run, played + 1, last)
        return
    search = _search(current, t) if move == "search" else None
    if move == "search" and not search:
        st.markdown(plain(text.SEARCH_CHOSE(t=t, rule=rule(run, run.trees[t - 1]))))
        return
    details_of = partial(RoundDetails.of, run.history, t, run.settings.rate)
    details = current.cached("round-details", details_of, t)
    words, pictures = st.columns([30, 70])
    with words, st.container(key="account", gap="xsmall"):
        _tell(run, details, move, search)
    with pictures:
        if search:
            _show_search(current, t, search, words)
        else:
            current.show("move", lambda _: _move_scene(current, details, move), t, move)
    if search:
        _show_candidates(run, t, search)
    else:
        columns = partial(ledger_columns, run, details)
        _show_ledger(t, move, columns, details.ledger.before, text.LEDGER_ORDERS)


def _gradient_round(current: Current) -> None:
    run, move = current.run, state.get_choice("move", text.GRADIENT_MOVES)
    t = state.current_round(run.rounds)
    ledger_of = partial(GradientLedger.of, run.ensemble, run.focus, t, run.settings.rate)
    ledger = current.cached("gradient-ledger", ledger_of, t)
    words, pictures = st.columns([30, 70])
    with words, st.container(key="account", gap="xsmall"):
        _heading(run, t, move)
        _write(explain_move(run, ledger, move))
    with pictures:
        current.show("move", lambda _: _gradient_scene(current, ledger, move), t, move)
    columns = partial(gradient_columns, run, ledger)
    _show_ledger(t, move, columns, ledger.weights * ledger.loss_before, text.GRADIENT_ORDERS)


def _gradient_scene(current: Current, ledger: GradientLedger, move: str) -> Scene:
    run, t = current.run, ledger.t
    if move == "step":
        return Scene(gradient.step_charts(run, ledger))
    if move != "add":
        draw = gradient.fit_charts if move == "fit" else gradient.residual_charts
        return Scene(draw(run, ledger, parts.drawn_rows(current)))
    if not run.data.classes:
        model = parts.regression_picture(current).after(t)
    else:
        regions = parts.regions_on(current, run.plane)
        first, lanes = moves.vote_charts(run, t, parts.drawn_rows(current), regions)
        model = lanes if regions is None else first
    assert isinstance(run.history, GradientHistory)
    return Scene([model, gradient.loss_chart(ledger, run.history.descent.losses)])


def _heading(run: Run, t: int, move: str) -> None:
    st.subheader(text.HEADINGS[move](t=t), anchor=False)
    if run.one_vs_rest:
        st.caption(plain(text.AGAINST_THE_REST(name=class_name(run, 1))))


def _write(told: Sequence[str]) -> None:
    for part in told:
        if isinstance(part, explain.Formula):
            st.latex(part)
        else:
            st.markdown(plain(part))


def _tell(run: Run, details: RoundDetails, move: str, search: Survey | None) -> None:
    _heading(run, details.t, move)
    if search:
        told = explain.explain_search(run, details, search)
    else:
        st.caption(plain(text.THE_LEARNER(rule=rule(run, run.trees[details.t - 1]))))
        told = {
            "error": partial(explain.explain_error, details),
            "alpha": partial(explain.explain_alpha, run, details),
            "reweight": partial(explain.explain_reweight, run, details),
            "vote": partial(explain.explain_vote, run, details),
        }[move]()
    _write(told)
    if move == "reweight":
        at_chance, sentence = explain.explain_new_error(details)
        (st.success if at_chance else st.info)(plain(sentence))


def _move_scene(current: Current, details: RoundDetails, move: str) -> Scene:
    if move == "alpha":
        return Scene(moves.alpha_charts(details))
    run, drawn = current.run, parts.drawn_rows(current)
    if move == "vote":
        return Scene(moves.vote_charts(run, details.t, drawn, parts.regions_on(current, run.plane)))
    draw = moves.error_charts if move == "error" else moves.reweight_charts
    return Scene(draw(run, details, drawn))


def _search(current: Current, t: int) -> Survey | None:
    """Round t's search; for a tree, that for its first question. A long one waits to be asked."""
    history, settings = current.run.history, current.run.settings
    options = {name: getattr(settings, name) for name in ("thresholds", "criterion", "algorithm")}
    task = current.task(
        "search", partial(survey, history, t - 1, **options), t, label=text.SEARCHING
    )
    seconds = survey_seconds(history, settings.thresholds)
    with explained():
        return on_request(task, text.LIST_CUTS(), seconds, unasked=UNASKED_SEARCH_SECONDS)
    return None


def _show_search(current: Current, t: int, search: Survey, beside: DeltaGenerator) -> None:
    run, ids, bars = current.run, parts.feature_ids(current), search.ranked_features()[:MOST_BARS]
    # A feature is chosen for one round; every other round opens on its own winner.
    chosen = state.get("feature") if state.get("feature_round") == str(t) else ""
    feature = ids.index(chosen) if chosen in ids else next(iter(bars), 0)

    def choose(new: int) -> None:
        state.update(feature=ids[new], feature_round=t)

    def picked(pick: browser.Pick) -> None:
        if 0 <= round(pick.y) < len(bars):
            choose(bars[round(pick.y)])

    current.show("move", lambda _: search_scene(run, search, feature), t, feature, on_pick=picked)
    if len(ids) > 2:
        field, names = bound("searched", feature, choose, range(len(ids))), run.data.feature_names
        beside.selectbox(text.SHOW_FEATURE(), format_func=names.__getitem__, width=300, **field)


def _show_candidates(run: Run, t: int, search: Survey) -> None:
    if not (listed := len(search.listed)):
        return
    heading = text.BEST_CANDIDATES if listed < search.tried else text.ALL_CANDIDATES
    with parts.table_bar(heading(listed=listed, tried=search.tried)):
        lines = parts.page_of(search.ranking, "best")
    winner = np.flatnonzero(lines == search.listed.winner).tolist()
    parts.show_table(text.CANDIDATES(), candidate_columns(run, t, search, lines), lit_lines=winner)


def _show_ledger(
    t: int,
    move: str,
    columns_of: Callable[..., list[Column]],
    sizes: np.ndarray,
    orders: Mapping[str, Message],
) -> None:
    """The lines come in the rows' order, or from the largest of `sizes`."""
    every = np.arange(len(sizes))

    def as_csv(_: Progress) -> bytes:
        columns = columns_of(every, numeric=True)
        return to_csv(pd.DataFrame({column.heading: column.cells for column in columns}))

    with parts.table_bar(text.LEDGER_HEADING(t=t, rows=len(every))):
        order = parts.choice("order", text.ORDER, orders)
        ordered = every if order == "rows" else np.argsort(-sizes, kind="stable")
        lines = parts.page_of(ordered, order)
        browser.download_button(text.LEDGER_CSV(), f"ledger-round-{t}.csv", as_csv)
    parts.show_table(text.LEDGER(), columns_of(lines), move, of_rows=True)

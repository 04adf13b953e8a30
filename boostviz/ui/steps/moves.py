"""One round in five moves: each has its account on the left and its pictures on the right."""

from __future__ import annotations

import streamlit as st

from boostviz.core import StopReason
from boostviz.explain.rules import class_name, rule
from boostviz.figures.chart import Chart, Scene
from boostviz.figures.steps.alpha import alpha_charts
from boostviz.figures.steps.balance import balance_chart
from boostviz.figures.steps.choosing import alpha_account, error_account, search_account
from boostviz.figures.steps.ensemble import ensemble_map, score_chart
from boostviz.figures.steps.formulas import Formula
from boostviz.figures.steps.moment import Moment
from boostviz.figures.steps.updating import halfway_check, reweight_account, vote_account
from boostviz.figures.steps.weight_map import weight_map
from boostviz.figures.words import count
from boostviz.ui import state
from boostviz.ui.current import Current
from boostviz.ui.steps import recall
from boostviz.ui.steps.ledger import show_ledger
from boostviz.ui.steps.search import recall_search, search_is_wanted, show_candidates, show_search
from boostviz.ui.widgets import plain

TITLES = {
    "Search": "Search for the best stump",
    "Error": "Weigh its mistakes",
    "Alpha": "Give it a vote α",
    "Reweight": "Reweight the rows",
    "Vote": "Add its vote to the ensemble",
}
MOVES = list(TITLES)
ACCOUNTS = {
    "Error": error_account,
    "Alpha": alpha_account,
    "Reweight": reweight_account,
    "Vote": vote_account,
}


def choose_move(current: Current) -> None:
    """The five moves, and buttons that walk through them from round to round."""
    st.space("stretch")
    move = state.choose("move", MOVES)
    rounds = len(current.run.history)
    place = _place(move, current.run.rounds)
    with st.container(horizontal=True, width="content", gap="xsmall"):
        st.button("Back", on_click=_walk, args=(-1, rounds), disabled=place <= 0)
        ended = not rounds or place >= rounds * len(MOVES) - 1
        st.button("Next move", on_click=_walk, args=(1, rounds), disabled=ended, type="primary")


def one_round(current: Current) -> None:
    run, move = current.run, st.session_state.move
    t = state.current_round(run.rounds)
    current.show("rounds", lambda _: Scene([], run.rounds))
    if not 1 <= t <= len(run.history):
        _no_round(current)
        return
    if move == "Search" and not search_is_wanted(current):
        st.markdown(plain(f"Round {t}'s search chose this: {rule(run, run.trees[t - 1])}."))
        return
    moment = current.remember("steps moment", lambda _: Moment.of(run, t), t)
    words, pictures = st.columns([35, 65])
    with pictures:
        if move == "Search":
            show_search(current, t)
        else:
            current.show("move", lambda _: Scene(_charts(current, moment, move)), t, move)
    with words, st.container(key="account", gap="xsmall"):
        _tell(current, moment, move)
    if move == "Search":
        show_candidates(current, t)
    else:
        show_ledger(moment, move)


def _place(move: str, rounds: int) -> int:
    """How many moves come before this one, over all rounds."""
    return (state.current_round(rounds) - 1) * len(MOVES) + MOVES.index(move)


def _walk(by: int, rounds: int) -> None:
    place = _place(st.session_state.move, rounds) + by
    done, move = divmod(min(max(place, 0), rounds * len(MOVES) - 1), len(MOVES))
    st.session_state.move = MOVES[move]
    state.go_to_round(done + 1)


def _tell(current: Current, moment: Moment, move: str) -> None:
    run = current.run
    st.subheader(f"Round {moment.t}: {TITLES[move].lower()}", anchor=False)
    if run.one_vs_rest:
        st.caption(f"{plain(class_name(run, 1))} against the rest. View chooses another class.")
    if move == "Search":
        account = search_account(moment, recall_search(current, moment.t))
    else:
        st.caption(f"The {moment.kind}: {plain(rule(run, moment.tree))}.")
        account = ACCOUNTS[move](moment)
    for part in account:
        if isinstance(part, Formula):
            st.latex(part)
        else:
            st.markdown(plain(part))
    if move == "Reweight":
        holds, sentence = halfway_check(moment)
        (st.success if holds else st.info)(plain(sentence))


def _charts(current: Current, moment: Moment, move: str) -> list[Chart]:
    if move == "Alpha":
        return alpha_charts(moment)
    run, ledger, drawn = moment.run, moment.ledger, recall.drawn_rows(current)
    if move == "Vote":
        ensemble = ensemble_map(run, recall.backdrop(current), drawn, moment.t)
        return [ensemble, score_chart(moment, drawn)]
    after = move == "Reweight"
    weights, when = (ledger.after, "after") if after else (ledger.before, "before")
    title = f"The weights {when} round {moment.t}"
    board = weight_map(run, drawn, moment.tree, weights, ledger.wrong, title)
    return [board, balance_chart(moment, reweighted=after)]


def _no_round(current: Current) -> None:
    """Say why there is no such round, and show the search that would have begun it."""
    run, done = current.run, len(current.run.history)
    if run.one_vs_rest:
        what = f"{class_name(run, 1)} against the rest ended after {count(done, 'round')}."
    else:
        what = "No round was added."
    st.info(plain(f"{what} {run.history.stop_reason.explanation}"))
    if run.history.stop_reason is StopReason.CHANCE and search_is_wanted(current):
        show_search(current, done + 1)
        show_candidates(current, done + 1)

"""Why a file or an option was refused, and the question that would settle it."""

from __future__ import annotations

from dataclasses import replace

import streamlit as st

from boostviz.data.dataset import DataError
from boostviz.data.load import Question
from boostviz.ui.data import guesses, session
from boostviz.ui.data.uploads import Request, Uploads
from boostviz.ui.text import plain

WIDTH = 175


def show_refusal(uploads: Uploads, attempt: Request, refusal: DataError) -> None:
    in_use = uploads.loaded.request if uploads.loaded else None
    new_test = attempt.test if in_use and attempt.test is not in_use.test else None
    question = refusal if isinstance(refusal, Question) and refusal.option else None
    if question and new_test and question.option not in ("day_first", "decimal"):
        question = None  # the answer would be applied to the training file
    stays = f" Still using {in_use.source.name} as it was." if in_use else ""
    say = st.warning if question else st.error
    say(f"**{plain((new_test or attempt.source).name)}**: {plain(f'{refusal}{stays}')}")
    with st.container(key="question", horizontal=True, vertical_alignment="bottom"):
        if question:
            _ask(attempt, question)
            if question.layout and not new_test:
                layout = question.layout
                guesses.parsing_guesses(attempt, layout, "asked", question.option, width=WIDTH)
        st.button("Cancel" if question else "Dismiss", on_click=_dismiss)


def _ask(attempt: Request, question: Question) -> None:
    if question.option == "use":
        _ask_which_columns(attempt, question)
    elif question.option in guesses.LABELS and (question.choices or question.option == "label"):
        choices = question.choices or question.columns
        guesses.guess(attempt, question.option, None, choices, "asked", width=WIDTH)


def _ask_which_columns(attempt: Request, question: Question) -> None:
    def answered(key: str, used: bool) -> None:
        if (column := st.session_state[key]) is not None:
            guesses.tell(attempt, "use", {column: used})
        st.session_state[key] = None

    for label, used in (("Leave out a column", False), ("Bring back a column", True)):
        key = f"asked-use-{used}"
        st.selectbox(
            label,
            question.choices,
            index=None,
            key=key,
            on_change=answered,
            args=(key, used),
            width=WIDTH,
        )


def _dismiss() -> None:
    session.keep(replace(session.uploads().trying(None), early_test=None))

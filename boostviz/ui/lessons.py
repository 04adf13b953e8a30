"""The Lessons page. The link holds the lesson and its part; predictions stay in the session."""

from __future__ import annotations

from functools import lru_cache, partial
from html import escape
from importlib.resources import files
from urllib.parse import urlencode

import streamlit as st

from boostviz.data.dataset import DataError
from boostviz.experiment import source_data, work
from boostviz.lessons.catalogue import catalogue
from boostviz.lessons.lesson import Lesson
from boostviz.lessons.screens import STYLES, Prepared, Screen, lettered, prepare_lesson
from boostviz.ui import browser
from boostviz.ui.current import HEAVY_WORK
from boostviz.ui.jobs import remembered
from boostviz.ui.widgets import plain

APP_STYLES = (files("boostviz.lessons") / "app.css").read_text(encoding="utf-8")
PRESENTER_STYLES = """
:root { --lesson-type: clamp(17px, 1.5vw, 30px); }
.st-key-lesson-picture .bv-player { --bv-type: clamp(15px, 1.25vw, 25px); }
"""

Place = tuple[int, int]  # a lesson's number, then its part's


def lessons() -> None:
    presenting = st.query_params.get("present") == "1"
    st.html(f"<style>{STYLES}{APP_STYLES}{PRESENTER_STYLES if presenting else ''}</style>")
    found = catalogue()
    titles = {n: f"{n}. {lesson.title}" for n, lesson in found.lessons.items()}
    number = _asked_for("lesson", list(titles))
    lesson = found.lessons[number]
    headings = {n: plain(part.heading) for n, part in enumerate(lesson.parts, 1)}
    part = _asked_for("part", list(headings))

    with st.container(key="lesson-bar", horizontal=True, vertical_alignment="center"):
        _pickers(titles, headings, (number, part))
        if presenting:
            address = f"{st.context.url}?lesson={number}&part={part}".partition("//")[2]
            st.html(
                f'<p class="lesson-ask">{escape(address.removesuffix("&part=1"))}</p>',
                width="content",
            )
    with st.container(key="lesson-faults"):
        for fault in found.faults:
            st.warning(plain(fault))
    try:
        screen = _prepared(lesson).screens[part - 1]
    except DataError as error:
        st.error(plain(error))
        return
    later = [(n, 1) for n in titles if n > number]
    onward = (number, part + 1) if part + 1 in headings else next(iter(later), None)
    with st.container(key="lesson-screen"):
        _show(screen, (number, part), onward)


def _asked_for(parameter: str, offered: list[int]) -> int:
    return {str(n): n for n in offered}.get(st.query_params.get(parameter, ""), offered[0])


def _go(number: int, part: int = 1) -> None:
    st.query_params.update(lesson=str(number), part=str(part))


def _pickers(titles: dict[int, str], headings: dict[int, str], place: Place) -> None:
    # The link leads, so that the Back button and the Next button move these too.
    st.session_state["lesson-number"], st.session_state["lesson-part"] = place
    st.selectbox(
        "Lesson",
        titles,
        format_func=titles.__getitem__,
        key="lesson-number",
        on_change=lambda: _go(st.session_state["lesson-number"]),
        label_visibility="collapsed",
        width=370,
    )
    st.segmented_control(
        "Part",
        headings,
        format_func=headings.__getitem__,
        required=True,
        key="lesson-part",
        on_change=lambda: _go(place[0], st.session_state["lesson-part"]),
        label_visibility="collapsed",
    )


def _prepared(lesson: Lesson) -> Prepared:
    prepare, label = partial(prepare_lesson, lesson), "Preparing the lesson"
    return remembered(
        "lesson", lesson, prepare, private=False, label=label, heavy=_is_heavy(lesson)
    )


@lru_cache(maxsize=64)
def _is_heavy(lesson: Lesson) -> bool:
    return sum(work(run, source_data(run)) for run in lesson.runs.values()) > HEAVY_WORK


def _show(screen: Screen, place: Place, onward: Place | None) -> None:
    predictions = st.session_state.setdefault("predictions", {})
    question = (place, screen.ask, *screen.choices)  # an edited question is asked afresh
    choice = predictions.get(question)
    waiting = bool(screen.ask) and choice is None
    picture = screen.before if waiting else screen.show
    words, charts = st.columns([36, 64], gap="medium") if picture else (st.container(), None)
    with words:
        if choice is None:
            _text(screen.text)
        if waiting:
            with st.container(key="lesson-choices", gap="xsmall"):
                _question(screen)
                for index, wording in enumerate(lettered(screen.choices)):
                    predict = partial(predictions.update, {question: index})
                    st.button(plain(wording), on_click=predict, width="stretch")
                _download("Worksheet", screen.worksheet, "worksheet.html")
        else:
            if choice is not None:
                _question(screen)
                st.html(screen.verdict(choice))
            _text(screen.explanation)
            with st.container(horizontal=True, gap="xsmall"):
                _actions(screen, place, onward)
                if choice is not None:
                    st.button("Predict again", on_click=predictions.pop, args=(question, None))
    if charts and picture:
        with charts, st.container(key="lesson-picture"):
            # A new key is a new player, so each picture starts from its first round.
            browser.play(picture, "lesson-{}-{}-{}".format(*place, waiting), apart=True)


def _text(html: str) -> None:
    if html:
        st.html(f'<div class="lesson-text">{html}</div>')


def _question(screen: Screen) -> None:
    st.html(f'<p class="lesson-ask">{escape(screen.ask)}</p>')


def _actions(screen: Screen, place: Place, onward: Place | None) -> None:
    if screen.explore:
        # A new tab leaves the task on screen, and the visitor's own settings as they were.
        link = f"./?{urlencode(screen.explore.link())}"
        st.link_button("Open in Explore", link, type="primary")
    if onward:
        st.button(
            "Next" if onward[0] == place[0] else "Next lesson",
            on_click=_go,
            args=onward,
            type="secondary" if screen.explore else "primary",
        )
    _download("Answer key", screen.answer_key, "answer-key.html")
    _download("Worksheet", screen.worksheet, "worksheet.html")


def _download(label: str, page: str, name: str) -> None:
    if page:
        st.download_button(label, page, name, on_click="ignore", icon=":material/print:")

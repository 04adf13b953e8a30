"""The Lessons page. The link holds the lesson, its part and the answer given, each from 1."""

from __future__ import annotations

from functools import partial
from urllib.parse import urlencode

import streamlit as st

from boostviz.lessons.lesson import Lesson, catalogue
from boostviz.lessons.runs import LessonRun, RunCache
from boostviz.lessons.screens import Screen, Screens, lesson_screens
from boostviz.lessons.templates import macros, styles
from boostviz.progress import Progress
from boostviz.settings import Settings
from boostviz.text import lessons as text
from boostviz.ui import browser, state
from boostviz.ui.cache import Task, cached
from boostviz.ui.widgets import bound, plain, with_default

Place = tuple[int, int]  # a lesson's number, then its part's


def lessons() -> None:
    presenting = state.presenting()
    sheets = ["lesson.css", "app.css", *(["presenter.css"] if presenting else [])]
    st.html(f"<style>{styles(*sheets)}</style>")
    offered, faults = catalogue()
    number = int(state.get_choice("lesson", [*map(str, offered)]))
    lesson = offered[number]
    part = state.get_number("part", 1, 1, len(lesson.parts))

    with st.container(key="lesson-bar", horizontal=True, vertical_alignment="center"):
        _pickers(offered, number, part)
        if presenting:
            address = f"{st.context.url}?lesson={number}&part={part}".partition("//")[2]
            st.html(
                macros("screen.html").question(address.removesuffix("&part=1")), width="content"
            )
    with st.container(key="lesson-faults"):
        for fault in faults:
            st.warning(plain(fault))
    task = Task("lesson", lesson, partial(_screens, lesson), private=False, label=text.PREPARING)
    screen = cached(task)[part - 1]
    later = ((n, 1) for n in offered if n > number)
    onward = (number, part + 1) if part < len(lesson.parts) else next(later, None)
    with st.container(key="lesson-screen"):
        _show(screen, (number, part), onward)


def _screens(lesson: Lesson, progress: Progress) -> Screens:
    return lesson_screens(RunCache(lesson, progress, _cached_run))


def _cached_run(settings: Settings, progress: Progress) -> LessonRun:
    """Kept apart from the lesson, so that an edit to its text fits nothing again."""
    fit = Task("lesson-run", settings, lambda _: LessonRun.of(settings, progress), private=False)
    return cached(fit)


def _go(number: int, part: int = 1) -> None:
    state.update(lesson=number, part=part, answer=None)


def _pickers(offered: dict[int, Lesson], number: int, part: int) -> None:
    st.selectbox(
        text.LESSON(),
        format_func=lambda n: text.NUMBERED(number=n, title=offered[n].title),
        label_visibility="collapsed",
        width=370,
        **bound("lesson", number, _go, list(offered)),
    )
    headings = {n: plain(each.heading) for n, each in enumerate(offered[number].parts, 1)}
    st.segmented_control(
        text.PART(),
        list(headings),
        format_func=headings.__getitem__,
        required=True,
        label_visibility="collapsed",
        **with_default(bound(f"part-{number}", part, partial(_go, number))),
    )


def _show(screen: Screen, place: Place, onward: Place | None) -> None:
    html = macros("screen.html")
    answer = state.get_number("answer", 0, 1, len(screen.choices))
    waiting = bool(screen.ask) and not answer
    picture = screen.before if waiting else screen.show
    words, charts = st.columns([36, 64], gap="medium") if picture else (st.container(), None)
    with words:
        if screen.text and not answer:
            st.html(html.prose(screen.text))
        if waiting:
            with st.container(key="lesson-choices", gap="xsmall"):
                st.html(html.question(screen.ask))
                for n, choice in enumerate(screen.lettered_choices, 1):
                    predict = partial(state.update, lesson=place[0], part=place[1], answer=n)
                    st.button(plain(choice), on_click=predict, width="stretch")
                _download(text.WORKSHEET(), "worksheet.html", screen.worksheet)
        else:
            if answer:
                st.html(html.question(screen.ask))
                st.html(html.verdict(screen, answer - 1))
            if screen.explanation:
                st.html(html.prose(screen.explanation))
            with st.container(horizontal=True, gap="xsmall"):
                _actions(screen, place, onward)
                if answer:
                    st.button(text.PREDICT_AGAIN(), on_click=_go, args=place)
    if charts and picture:
        with charts, st.container(key="lesson-picture"):
            # A new key is a new player, so each picture starts from its first round.
            browser.play(picture, "lesson-{}-{}-{}".format(*place, waiting), apart=True)


def _actions(screen: Screen, place: Place, onward: Place | None) -> None:
    if screen.explore:
        # A new tab leaves the task on screen, and the visitor's own settings as they were.
        link = f"./?{urlencode(screen.explore.link())}"
        st.link_button(text.OPEN_IN_EXPLORE(), link, type="primary")
    if onward:
        st.button(
            text.NEXT() if onward[0] == place[0] else text.NEXT_LESSON(),
            on_click=_go,
            args=onward,
            type="secondary" if screen.explore else "primary",
        )
    _download(text.ANSWER_KEY(), "answer-key.html", screen.answer_key)
    _download(text.WORKSHEET(), "worksheet.html", screen.worksheet)


def _download(label: str, name: str, page: str) -> None:
    if page:
        browser.download_button(label, name, lambda _: page, icon=":material/print:")

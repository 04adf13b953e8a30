"""What every page shows for an upload: its controls, what was understood, and any question."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import replace
from html import escape
from typing import Any

import streamlit as st

from boostviz.data.dataset import DataError
from boostviz.data.load import Question, read_table, summary
from boostviz.settings import AUTOMATIC, Settings
from boostviz.text import app as text
from boostviz.text.formats import quoted, sentences
from boostviz.ui import cache, host, state
from boostviz.ui.current import Own
from boostviz.ui.rate import suit_rate
from boostviz.ui.upload import widgets
from boostviz.ui.upload.uploads import PER_COLUMN, File, Loaded, Request, ServerFull, Uploads
from boostviz.ui.widgets import plain

PASTED_NAME = "pasted.txt"
DATA_PAGE = "pages/1_Data.py"


def upload_line() -> Own | None:
    """Draw the controls, and return the rows in use."""
    st.html(widgets.STYLES)
    _take_new_files()
    with st.container(key="upload"):
        return _controls()


def _controls() -> Own | None:
    line = st.container(key="upload-line", horizontal=True, vertical_alignment="center")
    uploads = _settled()
    loaded, question = uploads.loaded, uploads.refusal
    with line:
        _file_pickers(uploads)
        asking_for_label = isinstance(question, Question) and question.option == "label"
        if loaded and loaded.data.reading and not asking_for_label:
            _label_controls(loaded)
    if uploads.attempt and uploads.refusal:
        with st.container(key="question", gap="xsmall"):
            _show_refusal(uploads, uploads.attempt, uploads.refusal)
    elif not loaded:
        _invite()
    if loaded is None:
        return None
    suit_rate(regression=not loaded.data.classes)
    _understood(loaded)
    return Own(loaded.data, loaded.request.source.name, loaded.arguments)


def _label_controls(loaded: Loaded) -> None:
    request, reading = loaded.request, loaded.data.reading
    names = [column.name for column in reading.columns]
    widgets.guess(request, "label", reading.label, names, "line", width=260)
    if "task" in request.options or not any(isinstance(name, str) for name in reading.classes):
        widgets.guess(request, "task", reading.task, place="line")


def _file_pickers(uploads: Uploads) -> None:
    request = uploads.loaded.request if uploads.loaded else None
    test = uploads.early_test or (request.test if request else None)
    widgets.uploader(text.TRAINING_FILE(), "source-file", request.source if request else None)
    _paste_menu()
    label = text.TEST_FILE_WAITING() if uploads.early_test else text.TEST_FILE()
    widgets.uploader(label, "test-file", test)
    if test:
        st.button(
            text.REMOVE(),
            on_click=lambda: widgets.keep(widgets.uploads().with_test(None)),
            type="tertiary",
        )


def _understood(loaded: Loaded) -> None:
    doubts = any(getattr(note, "kind", "") == "doubtful" for note in loaded.data.notes)
    with st.container(key="understood"):
        line = escape(summary(loaded.data))
        st.html(f'<p class="{"doubtful" * doubts}" role="status">{line}</p>')
        reading = state.link_to("data") | {"section": "reading-and-columns"}
        st.page_link(DATA_PAGE, label=text.CHANGE_READING(), query_params=reading)


def _invite() -> None:
    styles = widgets.STYLES.with_name("invitation.css").read_text(encoding="utf-8")
    with st.container(key="invitation"):
        st.html(f"<style>{styles}</style><h2>{escape(text.DROP_A_TABLE())}</h2>")
        if name := _remembered().get("name"):
            st.warning(plain(text.FILE_NEEDED_AGAIN(name=name)))
        else:
            from_link = "current" not in st.session_state
            st.markdown(
                sentences(text.UPLOAD_A_TABLE(), text.LINK_HAS_NO_ROWS() * from_link),
                text_alignment="center",
            )
    st.caption(text.FILES_TAKEN(), text_alignment="center")
    _warm_up_reader()


@st.cache_resource(show_spinner=False)
def _warm_up_reader() -> None:
    """Its libraries take a quarter of a second to load, which passes while a file is chosen."""
    read_table(b"a,b\n1,2")


def _remembered() -> dict[str, Any]:
    """The name of the file that this tab last used, and the options chosen for it."""
    with suppress(ValueError, TypeError, KeyError, AttributeError):
        kept = json.loads(state.kept("upload") or "")
        known = {*text.GUESSES, *PER_COLUMN}
        options = {name: value for name, value in kept["options"].items() if name in known}
        return {"name": str(kept["name"]), "options": options}
    return {}


def _use_source(file: File) -> None:
    uploads, kept = widgets.uploads(), _remembered()
    again = uploads.loaded is None and kept.get("name") == file.name
    if uploads.loaded is None and kept and not again:  # the link's choices were for another file
        state.forget_choices_about_data(new_dataset=True)
    widgets.keep(uploads.with_source(file, kept["options"] if again else None))


def _take_new_files() -> None:
    # Not in callbacks: a second upload can cut short the rerun of the first.
    if file := widgets.take("source-file"):
        _use_source(file)
    if file := widgets.take("test-file"):
        widgets.keep(widgets.uploads().with_test(file))


def _settled() -> Uploads:
    """The visitor's files, once whatever is new has been read."""
    settings, before = state.settings(), widgets.uploads()
    split = {"test_share": settings.test_share, "seed": settings.seed}
    if before.is_settled(**split):
        return before
    limited = replace(before, memory_limit=host.upload_memory_limit())
    key = before, settings.test_share, settings.seed
    reading = cache.Task("upload", key, lambda _: limited.settled(**split), True, text.READING)
    uploads: Uploads = cache.uncached(reading)
    widgets.keep(uploads)
    if uploads.loaded and uploads.loaded is not before.loaded:
        request = uploads.loaded.request
        state.keep("upload", json.dumps({"name": request.source.name, "options": request.options}))
        if before.loaded:
            cache.forget_private()
        if before.loaded and not uploads.differs_only_in_names(before):
            state.use(settings_for(settings, before.loaded, uploads.loaded), click=False)
            state.forget_choices_about_data(request.source is not before.loaded.request.source)
    return uploads


def settings_for(settings: Settings, before: Loaded, after: Loaded) -> Settings:
    """Settings name features and classes by position, which other columns would make wrong."""
    old, new = before.data, after.data
    same_file = before.request.source is after.request.source
    if same_file and (old.feature_names, old.classes) == (new.feature_names, new.classes):
        return settings
    chosen = {n for f, n in enumerate(old.feature_names) if same_file and f in settings.features}
    features = tuple(f for f, name in enumerate(new.feature_names) if name in chosen)
    return settings.change(features=features, x=AUTOMATIC, y=AUTOMATIC, focus=0)


def _paste_menu() -> None:
    def pasted() -> None:
        _use_source(File(PASTED_NAME, st.session_state.pasted.encode(errors="replace")))
        st.session_state.pastes = pastes + 1

    pastes = st.session_state.get("pastes", 0)
    menu = st.popover(text.PASTE(), key=f"paste-menu-{pastes}")  # a new menu starts closed
    with menu, st.form("paste", border=False, width=460):
        st.text_area(text.PASTE_HERE(), key="pasted", height=220)
        st.form_submit_button(text.USE_PASTED(), on_click=pasted, type="primary")


def _show_refusal(uploads: Uploads, attempt: Request, refusal: DataError) -> None:
    """Why a file or an option was refused, and what would settle it."""
    in_use = uploads.loaded.request if uploads.loaded else None
    new_test = attempt.test if in_use and attempt.test is not in_use.test else None
    question = refusal if isinstance(refusal, Question) and refusal.option else None
    if question and new_test and question.option not in ("day_first", "decimal"):
        question = None  # the answer would be applied to the training file
    unlabelled, full = uploads.rows_to_predict, isinstance(refusal, ServerFull)
    cause = text.TEST_FILE_UNLABELLED() if unlabelled else str(refusal)
    told = sentences(cause, text.STILL_USING(name=in_use.source.name) if in_use else "")
    show = st.warning if question or unlabelled or full else st.error
    show(text.ABOUT_FILE(name=plain((new_test or attempt.source).name), message=plain(told)))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if unlabelled and st.button(text.PREDICT_THESE(), type="primary"):
            st.session_state.new_rows = unlabelled
            _dismiss()
            st.switch_page(DATA_PAGE, query_params=state.link_to("data") | {"section": "predict"})
        if full:
            retry = uploads.trying(attempt)
            st.button(text.TRY_AGAIN(), on_click=widgets.keep, args=(retry,), type="primary")
        if question:
            _ask(attempt, question)
            if question.layout and not new_test:
                widgets.parsing_guesses(attempt, question.layout, "asked", question.option)
        st.button(text.CANCEL() if question else text.DISMISS(), on_click=_dismiss)


def _ask(attempt: Request, question: Question) -> None:
    option, choices = question.option, question.choices

    def answer(label: str, value: Any, **style: Any) -> None:
        st.button(plain(label), on_click=widgets.tell, args=(attempt, option, value), **style)

    if option == "label":
        if choices:
            answer(text.PREDICT_COLUMN(column=quoted(choices[:1])), choices[0], type="primary")
        widgets.guess(attempt, option, None, [*choices, *question.columns], "asked")
    elif option in text.COLUMN_ANSWERS and len(choices) == 1:
        for value, label in text.COLUMN_ANSWERS[option].items():
            answer(label(column=quoted(choices)), {choices[0]: value})
    elif option == "use":
        _ask_which_columns(attempt, question)
    elif option in text.GUESSES and choices:
        widgets.guess(attempt, option, None, choices, "asked")


def _ask_which_columns(attempt: Request, question: Question) -> None:
    def answered(key: str, used: bool) -> None:
        if (column := st.session_state[key]) is not None:
            widgets.tell(attempt, "use", {column: used})
        st.session_state[key] = None

    for label, used in ((text.LEAVE_OUT_A_COLUMN, False), (text.BRING_BACK_A_COLUMN, True)):
        key = f"asked-use-{used}"
        details: dict[str, Any] = {"on_change": answered, "args": (key, used)}
        st.selectbox(label(), question.choices, None, key=key, width=widgets.WIDTH, **details)


def _dismiss() -> None:
    widgets.keep(replace(widgets.uploads().trying(None), early_test=None))

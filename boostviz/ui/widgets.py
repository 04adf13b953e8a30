"""What every page's widgets share: their binding to a value, and users' text kept as text."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import streamlit as st

from boostviz.data.dataset import DataError
from boostviz.text import app as text
from boostviz.ui import state

PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# The joiner keeps Streamlit from reading links, emoji codes, icons and arrows into plain text.
SUBSTITUTED = re.compile(r":(?=\S)|(?<=www)\.|@|(?<=[-<>~])[-=>]")
WORD_JOINER = "\u2060"
MARKUP = re.compile(r"[\\`*\[\]<>$~&|#]|(?<![^\W_])_|_(?![^\W_])")
LOG = logging.getLogger(__name__)


def _unsubstituted(words: object) -> str:
    joined = SUBSTITUTED.sub(lambda found: WORD_JOINER + found[0] + WORD_JOINER, str(words))
    return " ".join(joined.split())


def plain(words: object) -> str:
    """Markdown that shows `words` exactly as they are."""
    return PUNCTUATION.sub(r"\\\g<0>", _unsubstituted(words))


def as_label(words: object) -> str:
    """For an input's label, which is Markdown to the eye but read aloud with its backslashes."""
    return _unsubstituted(MARKUP.sub(" ", str(words))) or "…"


def bound(
    key: str, value: Any, changed: Callable[[Any], None], options: Sequence[Any] | None = None
) -> dict[str, Any]:
    """The arguments that make a widget, or a choice among `options`, show `value` and report edits.

    The value is its default too, since that is what the browser shows after a change of page.
    A widget that calls it `default` takes these through `with_default`.
    """
    # Writing an unchanged value would overrule an edit that is still on its way.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    arguments = {"key": key, "on_change": lambda: changed(st.session_state[key])}
    if options is None:
        return arguments | {"value": value}
    index = None if value is None else options.index(value)
    return arguments | {"options": options, "index": index}


def with_default(arguments: dict[str, Any]) -> dict[str, Any]:
    return {"default" if name == "value" else name: item for name, item in arguments.items()}


def linked(
    name: str, value: Any, default: Any, options: Sequence[Any] | None = None
) -> dict[str, Any]:
    """`bound` to a parameter of the link, which leaves out the default."""

    def changed(new: Any) -> None:
        spelled = int(new) if isinstance(new, bool) else new
        state.update(click=True, **{name: None if new == default else spelled})

    return bound(name, value, changed, options)


def linked_choice(name: str, label: str, options: Mapping[str, str], **details: Any) -> str:
    """A row of buttons for one of the link's parameters. `options` maps ids to labels."""
    chosen = state.get_choice(name, options)
    st.segmented_control(
        label,
        list(options),
        format_func=options.__getitem__,
        required=True,
        **{"label_visibility": "collapsed", **details},
        **with_default(linked(name, chosen, next(iter(options)))),
    )
    return chosen


def linked_page(name: str, pages: int) -> int:
    """Page buttons for a long list. Returns the page, from 0."""
    page = state.get_number(name, 1, 1, pages)
    if pages > 1:
        st.pagination(pages, max_visible_pages=5, **with_default(linked(name, page, 1)))
    return page - 1


@contextmanager
def explained() -> Iterator[None]:
    """Whatever goes wrong inside becomes a message, and the rest of the page goes on."""
    try:
        yield
    except DataError as refusal:
        st.error(plain(refusal))
    except Exception as fault:
        told = text.UNEXPECTED(cause=f"{type(fault).__name__}: {fault}"[:300])
        LOG.exception(told)
        st.error(plain(told))

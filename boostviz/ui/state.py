"""Everything that a visitor has chosen, held as the parameters of one link.

The server changes them, and `js/link.js` alone writes them in the address bar. The browser owns the
view (round, speed and switches), so that playback needs no round trip. It also keeps a few things
for a session that has to start afresh.
"""

from __future__ import annotations

import math
import re
import uuid
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import streamlit as st
from streamlit.components.v2 import component

from boostviz.player.code import script
from boostviz.settings import OPTIONS, DataSettings, Settings
from boostviz.ui.browser import SCRIPTS

Parameters = dict[str, str]
THRESHOLD = frozenset(("score", "probability", "class"))  # chosen in Diagnose, and used on Data
# These travel with every page's link. The rest belong to one page.
SHARED = frozenset((*OPTIONS, *THRESHOLD, "pins", "points", "desk", "present"))
OUTLIVE_DATA = frozenset(("section", "move", "order", "hint", "lesson", "part", "answer"))
VIEW = frozenset(("round", "speed", "hard", "test", "follow"))
LAST = "last"  # as the round, it stays the last when the run grows

_component = component("link", js=script(SCRIPTS / "link.js"))


@dataclass
class _Link:
    page: str = ""
    parameters: Parameters = field(default_factory=dict)
    view: Parameters = field(default_factory=dict)  # as last reported
    before: Parameters | None = None  # the shared parameters before the latest click
    # The parameters of pages visited earlier, with the data that they were chosen for.
    elsewhere: dict[str, tuple[DataSettings | None, Parameters]] = field(default_factory=dict)
    kept: dict[str, str] | None = None  # None until the browser has said what it keeps
    session: str = field(default_factory=lambda: uuid.uuid4().hex)
    clicks: int = 0  # each is an entry in the browser's history
    visit: int = 0  # the browser's latest Back, Forward or reconnection
    seek: tuple[int, str | None] = (0, None)  # a count, and the round to go to
    asked: int = 0  # the server's latest question for the view
    answered: int = 0

    def adopt(self, address: Mapping[str, Any]) -> None:
        self.parameters = {k: str(v) for k, v in address.items() if k not in VIEW}
        self.view = {k: str(v) for k, v in address.items() if k in VIEW}


def _link() -> _Link:
    if "link" not in st.session_state:
        st.session_state.link = _Link()
        st.session_state.link.adopt(st.query_params.to_dict())
    return st.session_state.link


def _shared(parameters: Parameters) -> Parameters:
    return {name: value for name, value in parameters.items() if name in SHARED}


def get(name: str, default: str = "") -> str:
    return _link().parameters.get(name, default)


def get_number(name: str, default: float, low: float, high: float) -> Any:
    """A number of the default's type. One that is unreadable or out of range gives the default."""
    try:
        value = type(default)(get(name))
    except ValueError:
        return default
    return value if low <= value <= high else default


def get_choice(name: str, options: Collection[str]) -> str:
    """One of these ids, by default the first. `Hardest rows` is read as `hardest-rows`."""
    asked = re.sub(r"\s+", "-", get(name).lower())
    return asked if asked in options else next(iter(options))


def presenting() -> bool:
    return get("present") == "1"


def update(*, click: bool = True, **values: object) -> None:
    """Set parameters; None or "" removes one. A `click` is an entry in the browser's history."""
    link = _link()
    merged = link.parameters | {k: "" if v is None else str(v) for k, v in values.items()}
    parameters = {name: value for name, value in merged.items() if value}
    if click and parameters != link.parameters:
        link.before, link.clicks = _shared(link.parameters), link.clicks + 1
    link.parameters = parameters


def settings() -> Settings:
    return _settings(tuple(item for item in _link().parameters.items() if item[0] in OPTIONS))


@lru_cache(256)
def _settings(parameters: tuple[tuple[str, str], ...]) -> Settings:
    return Settings.from_link(dict(parameters))


def use(new: Settings, click: bool = True) -> None:
    old = settings()
    if new != old:
        update(click=click, **dict.fromkeys(OPTIONS) | new.link())
    if new.only(DataSettings) != old.only(DataSettings):
        forget_choices_about_data(new_dataset=new.dataset != old.dataset)


def change(**values: Any) -> None:
    use(settings().change(**values))


def forget_choices_about_data(new_dataset: bool) -> None:
    """A threshold, a row or a feature means something else on other data."""
    link = _link()
    stay = (SHARED - THRESHOLD) | OUTLIVE_DATA
    if settings().dataset != "drawn":
        stay -= {"points"}
    link.parameters = {name: value for name, value in link.parameters.items() if name in stay}
    link.elsewhere = {page: (None, own) for page, (_, own) in link.elsewhere.items()}
    if new_dataset:
        go_to_round(None)


def go_to_round(round: int | str | None) -> None:
    """A number, LAST, or None for the round that each picture opens on."""
    link = _link()
    link.seek = link.seek[0] + 1, None if round is None else str(round)
    link.view = {k: v for k, v in (link.view | {"round": link.seek[1]}).items() if v}


def current_round(rounds: int, opens_on: int = 1) -> int:
    """The round on show, on a page that follows it; 0 only for a run with no rounds."""
    asked = _link().view.get("round", "")
    wanted = math.inf if asked == LAST else int(asked[:9]) if asked.isdecimal() else opens_on
    return int(min(max(wanted, 1), rounds))


def link_to(page: str) -> Parameters:
    """The shared parameters, and that page's own as the visitor left them."""
    link = _link()
    if page == link.page:
        return dict(link.parameters)
    data, own = link.elsewhere.get(page, (None, {}))
    same_data = data == settings().only(DataSettings)
    return _shared(link.parameters) | {
        name: value for name, value in own.items() if same_data or name in OUTLIVE_DATA
    }


def ask_for_view() -> None:
    _link().asked += 1


def whole_link() -> Parameters | None:
    """With the view. None until the browser has answered `ask_for_view`."""
    link = _link()
    return settings().link() | link.parameters | link.view if link.answered >= link.asked else None


def kept(name: str) -> str | None:
    """What this tab kept under that name: "" for nothing, and None until the browser has said."""
    held = _link().kept
    return None if held is None else held.get(name, "")


def restored_session() -> str | None:
    """This session's id, once the browser has brought it up to date."""
    return None if _link().kept is None else _link().session


def keep(name: str, value: str) -> None:
    """Have this tab keep some text through a reload, or the loss of its session."""
    link = _link()
    link.kept = (link.kept or {}) | {name: value}


def open_page(page: str) -> None:
    link = _link()
    if link.page and link.page != page:
        own = {name: value for name, value in link.parameters.items() if name not in SHARED}
        link.elsewhere[link.page] = settings().only(DataSettings), own
        address, latest = st.query_params.to_dict(), _shared(link.parameters)
        link.adopt(link.view | address)
        if _shared(address) == link.before:  # the page's link was drawn before the latest click
            link.parameters = {k: v for k, v in link.parameters.items() if k not in SHARED} | latest
        link.before = None
    link.page = page


def for_browser(follows_round: bool) -> dict[str, Any]:
    link = _link()
    told = ("page", "parameters", "kept", "session", "clicks", "visit", "seek", "asked")
    return {name: getattr(link, name) for name in told} | {
        "knownView": link.view if follows_round else None,
        "wantsKept": link.kept is None and settings().source.make is None,
    }


def send(data: dict[str, Any]) -> None:
    _component(data=data, key="browser", on_visit_change=_visited, on_view_change=_reported)
    _rerun_on_reconnection()


@st.fragment(run_every="1d")
def _rerun_on_reconnection() -> None:
    """Streamlit reruns a page after a break in the connection only if it has a timed fragment."""


def _visited() -> None:
    link, visit = _link(), st.session_state.browser.get("visit")
    if visit and visit["count"] != link.visit:
        link.adopt(visit["address"])
        link.visit, link.before = visit["count"], None
        if visit["kept"] is not None:
            link.kept = dict(visit["kept"]) | (link.kept or {})


def _reported() -> None:
    link, report = _link(), st.session_state.browser.get("view")
    if report and report["seek"] == link.seek[0]:  # else the browser has yet to go to a round
        link.view, link.answered = dict(report["values"]), report["asked"]

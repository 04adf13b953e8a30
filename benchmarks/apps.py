"""The two apps under measurement, and a stopwatch for them in Chromium."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browser import driver

HERE = Path(__file__).parent
PATIENCE_MS = 300_000


@dataclass(frozen=True)
class App:
    command: Sequence[str]
    picture: str  # its kind in stopwatch.js
    query: Callable[[int, int], str]  # for so many training rows and rounds


BOOSTVIZ = App(
    driver.APP,
    "player",
    lambda points, rounds: f"size={points * 5 // 4}&test_share=0.2&rounds={rounds}",
)
# It starts in this repository too, so it gains from the same Streamlit configuration.
BASELINE = App(
    (sys.executable, "-m", "streamlit", "run", str(HERE / "baseline_app.py")),
    "baseline",
    lambda points, rounds: f"points={points}&rounds={rounds}",
)


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield driver.launch(playwright)


@contextmanager
def timed_page(browser: Browser, motion: bool = False) -> Iterator[Page]:
    """A new visitor's tab. Without `motion`, a step's first frame is its finished picture."""
    reduced = "no-preference" if motion else "reduce"
    with browser.new_context(viewport=driver.LAPTOP, reduced_motion=reduced) as context:
        context.add_init_script(path=HERE / "stopwatch.js")
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()


def first_picture(page: Page, address: str, picture: str) -> float:
    """Milliseconds from asking for a page to its finished picture."""
    page.goto(address, wait_until="commit")
    return page.evaluate("kind => firstPicture(kind)", picture)


def lap(page: Page, picture: str, event: str, act: Callable[[], object]) -> float:
    """Milliseconds from the `event` that `act` causes to the frame with the new picture."""
    page.wait_for_timeout(400)  # let the last lap's leftovers finish
    page.evaluate("([kind, event]) => armStopwatch(kind, event)", [picture, event])
    act()
    return page.evaluate("lap")


def press(page: Page, picture: str, slider: str, key: str) -> float:
    page.get_by_role("slider", name=slider).focus()
    return lap(page, picture, "keydown", lambda: page.keyboard.press(key))


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*cells: str) -> None:
    print()
    print_row(*cells)
    print("|" + "---|" * len(cells))

"""Clicks on the other pages, against a rate change on Explore.

Run it as `python -m benchmarks.pages [DATASET...]`. Every lap has a new learning rate, so
that no click is answered from the cache.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from itertools import count
from statistics import median

from playwright.sync_api import Page, expect

from benchmarks import apps
from tests.browser.driver import serve, wait_for_rest

DATASETS = sys.argv[1:] or ["moons", "cancer", "spheres"]
LAPS = 3
SETTLE_MS = 700

Act = Callable[[Page], float]


def click(role: str, name: str) -> Act:
    def act(page: Page) -> float:
        target = page.get_by_role(role, name=name)
        return apps.lap(page, "page", "click", target.first.click)

    return act


def press(slider: str, key: str) -> Act:
    return lambda page: apps.press(page, "page", slider, key)


RATE_CHANGE = press("Learning rate", "ArrowLeft")
# Name -> the link that it starts from, and what is timed.
CLICKS: dict[str, tuple[str, Act]] = {
    "Step by step: next round": ("Step_by_step?round=2&move=Vote", click("button", "Next move")),
    "Step by step: next move": ("Step_by_step?round=2&move=Alpha", click("button", "Next move")),
    "Step by step: open the race": ("Step_by_step?move=Alpha", click("radio", "Be the weak")),
    "Step by step: best stump": (
        "Step_by_step?section=Be+the+weak+learner",
        click("button", "Show me the best"),
    ),
    "Step by step: open Why this row?": ("Step_by_step?", click("radio", "Why this row?")),
    "Diagnose: move the threshold": ("Diagnose?", press("Threshold on the", "PageUp")),
    "Diagnose: open Margins": ("Diagnose?", click("radio", "Margins")),
    "Diagnose: open the labels": ("Diagnose?", click("radio", "Which labels look wrong?")),
    "Diagnose: open Features": ("Diagnose?", click("radio", "Features")),
    "Compare: change the rate": ("Compare?", RATE_CHANGE),
    "Compare: pin": ("Compare?", click("button", "Pin this run")),
    "Compare: open Bagging": ("Compare?section=rivals", click("radio", "Bagging")),
}


def time_click(page: Page, address: str, act: Act, rates: count[int]) -> float:
    laps = []
    for _ in range(LAPS):
        page.goto(f"{address}&rate={next(rates) / 100}")
        expect(page.locator(".st-key-body > *").first).to_be_attached(timeout=apps.PATIENCE_MS)
        wait_for_rest(page)
        page.wait_for_timeout(SETTLE_MS)
        wait_for_rest(page)
        laps.append(act(page))
    return median(laps)


def main() -> None:
    # In even hundredths, so that a step down the slider is new as well.
    rates = {dataset: count(30, 2) for dataset in DATASETS}
    apps.print_header("Milliseconds (× a rate change on Explore)", *DATASETS)
    with apps.chromium() as browser, serve() as server:

        def row(link: str, act: Act) -> list[float]:
            times = []
            for dataset in DATASETS:
                address = f"{server}/{link}&dataset={dataset}"
                with apps.timed_page(browser) as page:
                    times.append(time_click(page, address, act, rates[dataset]))
            return times

        units = row("?", RATE_CHANGE)
        apps.print_row("Explore: change the rate", *(f"{unit:,.0f}" for unit in units))
        for name, (link, act) in CLICKS.items():
            pairs = zip(row(link, act), units, strict=True)
            apps.print_row(name, *(f"{ms:,.0f} ({ms / unit:.1f}×)" for ms, unit in pairs))


if __name__ == "__main__":
    main()

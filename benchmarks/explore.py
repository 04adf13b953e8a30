"""Explore beside the baseline app, in Chromium: `python -m benchmarks.explore`."""

from __future__ import annotations

from statistics import median

from playwright.sync_api import Browser

from benchmarks import apps
from benchmarks.apps import BASELINE, BOOSTVIZ, App
from tests.browser.driver import serve

SIZES = {(500, 200): 15, (1200, 70): 9, (5000, 2000): 3}  # rows and rounds -> laps
FRESH_STARTS = 5


def respond(browser: Browser, app: App, points: int, rounds: int, laps: int) -> dict[str, float]:
    received: list[int] = []
    with serve(app.command) as server, apps.timed_page(browser) as page:
        page.on("websocket", lambda s: s.on("framereceived", lambda f: received.append(len(f))))
        address = f"{server}/?{app.query(points, rounds)}&round={rounds // 2}"
        apps.first_picture(page, address, app.picture)
        steps = [apps.press(page, app.picture, "Round", "ArrowRight") for _ in range(15)]
        received.clear()
        rates = [apps.press(page, app.picture, "Learning rate", "ArrowLeft") for _ in range(laps)]
    return {
        "Step a round, ms": median(steps),
        "Change the rate, ms": median(rates),
        "Sent per change, kB": sum(received) / laps / 1000,
    }


def play(browser: Browser, points: int, rounds: int) -> float:
    with serve() as server, apps.timed_page(browser, motion=True) as page:
        address = f"{server}/?{BOOSTVIZ.query(points, rounds)}&speed=10"
        apps.first_picture(page, address, BOOSTVIZ.picture)
        page.wait_for_timeout(1000)
        page.get_by_role("button", name="Play", exact=True).click()
        return page.evaluate("framesPerSecond(4)")


def open_fresh(browser: Browser, app: App) -> float:
    with serve(app.command) as server, apps.timed_page(browser) as page:
        return apps.first_picture(page, f"{server}/?{app.query(500, 200)}", app.picture)


def main() -> None:
    apps.print_header("Rows × rounds", "Measure", "Baseline", "boostviz", "Ratio")

    def compare(size: str, measure: str, theirs: float, ours: float) -> None:
        apps.print_row(size, measure, f"{theirs:,.0f}", f"{ours:,.0f}", f"{theirs / ours:.1f}×")

    with apps.chromium() as browser:
        for (points, rounds), laps in SIZES.items():
            size = f"{points:,} × {rounds:,}"
            theirs, ours = (respond(browser, a, points, rounds, laps) for a in (BASELINE, BOOSTVIZ))
            for measure in ours:
                compare(size, measure, theirs[measure], ours[measure])
            frames = play(browser, points, rounds)
            apps.print_row(size, "Frames a second in play", "", f"{frames:.0f}", "")
        starts = [
            [open_fresh(browser, a) for a in (BASELINE, BOOSTVIZ)] for _ in range(FRESH_STARTS)
        ]
        first = map(median, zip(*starts, strict=True))
        compare("500 × 200", "First picture on a fresh server, ms", *first)


if __name__ == "__main__":
    main()

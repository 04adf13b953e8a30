"""From a file to a playing run, through each interface.

Run it as `python -m benchmarks.interfaces FILE...`. Each file is also timed with its rows
repeated ten times, where that stays within the limits.
"""

from __future__ import annotations

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from playwright.sync_api import Browser
from sklearn.ensemble import AdaBoostClassifier

from benchmarks import apps
from boostviz import AdaBoost, DataError, load_file, show
from tests.browser.driver import choose, serve, type_number, wait_for_picture, wait_for_rest
from tests.browser.uploading import offer

ROUNDS, LAPS = 100, 3
COMMAND = (sys.executable, "-c", "from boostviz.cli import main; main()")


def scikit_learn(file: Path) -> float:
    data = load_file(file)
    X, start = np.nan_to_num(data.X), time.perf_counter()  # it refuses missing values
    AdaBoostClassifier(n_estimators=ROUNDS).fit(X, data.y)
    return time.perf_counter() - start


def in_python(file: Path) -> float:
    start = time.perf_counter()
    data = load_file(file)
    show(AdaBoost(ROUNDS).fit(data.X, data.y), data.X_test, data.y_test).html()
    return time.perf_counter() - start


def on_command_line(file: Path, out: Path) -> float:
    start = time.perf_counter()
    flags = ["export", str(file), "--rounds", str(ROUNDS), "--out", str(out)]
    subprocess.run([*COMMAND, *flags], check=True, capture_output=True)
    return time.perf_counter() - start


def offline(browser: Browser, out: Path) -> tuple[float, float]:
    """Seconds to open the exported page, and milliseconds to step it."""
    with apps.timed_page(browser) as page:
        opened = apps.first_picture(page, out.as_uri(), "player") / 1000
        return opened, median(apps.press(page, "player", "Round", "ArrowLeft") for _ in range(9))


def in_app(browser: Browser, file: Path) -> tuple[float, float]:
    """A fresh server's first upload: seconds to its picture, and megabytes then held for it."""
    with serve() as server, apps.timed_page(browser) as page:
        page.goto(server)
        wait_for_picture(page)
        choose(page, "Dataset", "Upload a file")
        page.get_by_text("Training file").first.wait_for()
        type_number(page, "Rounds", ROUNDS)
        wait_for_rest(page)
        process = psutil.Process(server.process.pid)
        before = process.memory_info().rss
        seconds = apps.lap(page, "player", "change", lambda: offer(page, file)) / 1000
        return seconds, (process.memory_info().rss - before) / 1e6


def tenfold(file: Path, folder: Path) -> list[Path]:
    first, rest = file.read_bytes().rstrip().split(b"\n", 1)
    (copy := folder / f"{file.name} × 10").write_bytes(first + (b"\n" + rest) * 10)
    try:
        load_file(copy)
    except DataError:
        return []
    return [copy]


def main() -> None:
    apps.print_header(
        "File",
        "scikit-learn's fit alone, s",
        "App: upload to picture, s",
        "App: memory added, MB",
        "Python: file to player, s",
        "Command line, s",
        "Offline page: open, s",
        "Offline page: step, ms",
    )
    with TemporaryDirectory() as folder, apps.chromium() as browser:
        out = Path(folder) / "run.html"
        for given in map(Path, sys.argv[1:]):
            for file in [given, *tenfold(given, Path(folder))]:
                laps = range(LAPS if file.stat().st_size < 10_000_000 else 1)
                theirs = median(scikit_learn(file) for _ in laps)
                app, memory = np.median([in_app(browser, file) for _ in laps], axis=0)
                python = median(in_python(file) for _ in laps)
                command = median(on_command_line(file, out) for _ in laps)
                opened, step = offline(browser, out)
                seconds = (f"{s:.2f}" for s in (python, command, opened))
                apps.print_row(
                    file.name,
                    f"{theirs:.2f}",
                    f"{app:.2f}",
                    f"{memory:.0f}",
                    *seconds,
                    f"{step:.0f}",
                )


if __name__ == "__main__":
    main()

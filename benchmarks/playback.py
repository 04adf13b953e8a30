"""Stepping and playing each kind of default view: `python -m benchmarks.playback [FILE ...]`."""

from __future__ import annotations

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks import apps
from boostviz import load_file
from boostviz.data.dataset import Dataset
from boostviz.experiment import Run, run_experiment
from boostviz.figures.explore import explore_scene
from boostviz.player.pack import pack
from boostviz.player.standalone import standalone_page
from boostviz.settings import Settings

VIEWS = {
    "moons": Settings.of("moons"),
    "moons, 20,000 × 2,000": Settings.of("moons", size=20_000, rounds=2000),
    "noisy moons, depth 6": Settings.of("moons", size=5000, flip=0.1, depth=6),
    "breast cancer": Settings.of("cancer"),
    "spheres": Settings.of("spheres"),
    "spheres, depth 6": Settings.of("spheres", depth=6, rounds=100),
}


def many_classes(classes: int) -> Run:
    X = np.random.default_rng(0).normal(size=(5000, 8))
    y = X.sum(axis=1).argsort().argsort() * classes // len(X)
    data = Dataset(X[:4000], y[:4000], X[4000:], y[4000:], tuple("abcdefgh"), tuple(range(classes)))
    return run_experiment(Settings.of("upload"), data)


def main() -> None:
    runs = {name: run_experiment(settings) for name, settings in VIEWS.items()}
    runs["50 classes"] = many_classes(50)
    for file in map(Path, sys.argv[1:]):
        runs[file.name] = run_experiment(Settings.of("upload"), load_file(file))
    apps.print_header("View", "Step a round, ms", "Frames a second")
    with apps.chromium() as browser, TemporaryDirectory() as folder:
        saved = Path(folder, "run.html")
        for name, run in runs.items():
            html = standalone_page(name, pack(explore_scene(run)), run.rounds // 2)
            saved.write_text(html, encoding="utf-8")
            with apps.timed_page(browser) as page:
                apps.first_picture(page, saved.as_uri(), "player")
                steps = [apps.press(page, "player", "Round", "ArrowRight") for _ in range(15)]
            with apps.timed_page(browser, motion=True) as page:
                apps.first_picture(page, saved.as_uri(), "player")
                page.get_by_role("combobox", name="Speed").select_option("10")
                page.get_by_role("button", name="Play", exact=True).click()
                frames = page.evaluate("framesPerSecond(3)")
            apps.print_row(name, f"{median(steps):.0f}", f"{frames:.0f}")


if __name__ == "__main__":
    main()

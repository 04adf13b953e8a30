"""The lessons as a folder of pages that need no server."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlencode

from boostviz.data.dataset import DataError
from boostviz.figures.explore import explore_scene
from boostviz.files import write_files
from boostviz.lessons.lesson import catalogue
from boostviz.lessons.runs import RunCache
from boostviz.lessons.screens import lesson_screens
from boostviz.lessons.templates import FOLDER, macros, styles
from boostviz.player.code import plotly_script, script
from boostviz.player.pack import pack
from boostviz.player.standalone import document
from boostviz.progress import Progress, no_progress, share_of
from boostviz.text import lessons as text

PLOTLY_FILE = "plotly.min.js"


def write_site(folder: Path, progress: Progress = no_progress) -> list[Path]:
    """Returns the files written. A faulty lesson raises DataError before any is."""
    lessons, faults = catalogue()
    if faults:
        raise DataError(faults[0])
    index = _page(text.SITE_TITLE(), macros("site.html").index(lessons, _file_name))
    files = {"index.html": index, PLOTLY_FILE: plotly_script()}
    for number, lesson in lessons.items():
        runs = RunCache(lesson, share_of(progress, number - 1, len(lessons)))
        files.update(_lesson_files(number, runs, is_last=number + 1 not in lessons))
    folder.mkdir(parents=True, exist_ok=True)
    write_files({folder / name: content for name, content in files.items()})
    return [folder / name for name in files]


def _file_name(kind: str, number: int, part: int = 1) -> str:
    return f"{kind}-{number}.html" if part == 1 else f"{kind}-{number}-{part}.html"


def _page(title: str, body: str) -> str:
    return document(title, f"<style>{styles('lesson.css', 'site.css')}</style>{body}", PLOTLY_FILE)


def _lesson_files(number: int, runs: RunCache, is_last: bool) -> Iterator[tuple[str, str]]:
    bodies, reveal = macros("site.html"), script(FOLDER / "reveal.js")
    title = text.NUMBERED(number=number, title=runs.lesson.title)
    parts = {_file_name("lesson", number, n): s for n, s in enumerate(lesson_screens(runs), 1)}
    for n, (here, screen) in enumerate(parts.items(), 1):
        links = {}
        if n < len(parts):
            links["next"] = _file_name("lesson", number, n + 1)
        elif not is_last:
            links["next_lesson"] = _file_name("lesson", number + 1)
        files = {"worksheet": screen.worksheet, "answers": screen.answer_key}
        if screen.explore:  # the whole Explore player, since there is no app here to link to
            shown = runs(runs.lesson.parts[n - 1].explore)
            results = None if shown.regression else shown.results
            scene = pack(explore_scene(shown.run, results=results))
            heading = text.EXPLORE_TITLE(lesson=title)
            link = urlencode(screen.explore.link(), safe=",")
            files["explore"] = _page(heading, bodies.explore(heading, screen, scene, link, here))
        for kind, content in files.items():
            if content:
                links[kind] = _file_name(kind, number, n)
                yield links[kind], content
        yield here, _page(title, bodies.part(title, parts, here, links, reveal))

"""The lessons as a folder of pages that need no server."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape
from pathlib import Path
from urllib.parse import urlencode

from boostviz.data.dataset import DataError
from boostviz.experiment import run_experiment
from boostviz.figures.explore import explore_scene
from boostviz.files import write_files
from boostviz.lessons.catalogue import catalogue
from boostviz.lessons.lesson import Lesson
from boostviz.lessons.screens import STYLES, Screen, lettered, prepare_lesson
from boostviz.player.code import plotly_script, script
from boostviz.player.pack import pack
from boostviz.player.standalone import document, player_html
from boostviz.progress import Progress, no_progress, share_of
from boostviz.settings import Settings

HERE = Path(__file__).parent
PLOTLY_FILE = "plotly.min.js"
HOME = '<a href="index.html">All lessons</a>'


def write_site(folder: Path, progress: Progress = no_progress) -> list[Path]:
    """Returns the files written. A faulty lesson raises DataError before any is."""
    found = catalogue()
    if found.faults:
        raise DataError(found.faults[0])
    files = {"index.html": _index(found.lessons), PLOTLY_FILE: plotly_script()}
    for number, lesson in found.lessons.items():
        stage = share_of(progress, number - 1, len(found.lessons))
        screens = prepare_lesson(lesson, stage).screens
        files.update(_lesson_files(number, lesson, screens, number + 1 in found.lessons))
    folder.mkdir(parents=True, exist_ok=True)
    write_files({folder / name: text for name, text in files.items()})
    return [folder / name for name in files]


def _name(kind: str, number: int, part: int = 1) -> str:
    return f"{kind}-{number}.html" if part == 1 else f"{kind}-{number}-{part}.html"


def _page(title: str, header: str, body: str) -> str:
    styles = STYLES + (HERE / "site.css").read_text(encoding="utf-8")
    top = f"<style>{styles}</style><header><h1>{escape(title)}</h1>{header}</header>"
    return document(title, top + body, PLOTLY_FILE)


def _index(lessons: dict[int, Lesson]) -> str:
    items = "".join(
        f'<li><a href="{_name("lesson", number)}">{escape(lesson.title)}</a><br>'
        f"{escape(lesson.about)}</li>"
        for number, lesson in lessons.items()
    )
    welcome = (
        "Boosting builds one good classifier out of many poor ones. Each lesson asks you to "
        "predict what it will do, then plays a real run. If it is new to you, start with the first."
    )
    body = f'<div class="contents"><p>{welcome}</p><ol>{items}</ol></div>'
    return _page("boostviz: lessons in AdaBoost", "", body)


def _lesson_files(
    number: int, lesson: Lesson, screens: list[Screen], more: bool
) -> Iterator[tuple[str, str]]:
    title = f"{number}. {lesson.title}"
    for part, screen in enumerate(screens, 1):
        here = _name("lesson", number, part)
        tabs = "".join(
            f'<a href="{_name("lesson", number, other)}"'
            f"{' aria-current=page' * (other == part)}>{escape(shown.heading)}</a>"
            for other, shown in enumerate(screens, 1)
        )
        if part < len(screens):
            onward = _link("Next", _name("lesson", number, part + 1), primary=not screen.explore)
        else:
            onward = _link("Next lesson", _name("lesson", number + 1)) if more else ""
        sheet = key = explore = ""
        if screen.worksheet:
            sheet, key = _name("worksheet", number, part), _name("answers", number, part)
            yield from ((sheet, screen.worksheet), (key, screen.answer_key))
            sheet, key = _link("Worksheet", sheet), _link("Answer key", key)
        if screen.explore:
            name = _name("explore", number, part)
            yield name, _explore_page(title, screen, screen.explore, here)
            explore = _link("Open in Explore", name, primary=True)
        body = _screen(screen, sheet, explore + onward + key)
        yield here, _page(title, f'<nav aria-label="Parts">{tabs}</nav>{HOME}', body)


def _link(label: str, address: str, primary: bool = False) -> str:
    return f'<a class="button{" primary" * primary}" href="{address}">{label}</a>'


def _screen(screen: Screen, sheet: str, afterwards: str) -> str:
    text = f'<div class="lesson-text">{screen.text}</div>'
    rest = f'<div class="lesson-text">{screen.explanation}</div>'
    picture = player_html(screen.show) if screen.show else ""
    if screen.ask and screen.before:
        text = f'<div data-when="before">{text}</div>'
        choices = "".join(
            f'<button class="button" data-choice="{place}">{escape(wording)}</button>'
            for place, wording in enumerate(lettered(screen.choices))
        )
        verdicts = "".join(
            f'<div data-verdict="{place}" tabindex="-1" hidden>{screen.verdict(place)}</div>'
            for place in range(len(screen.choices))
        )
        again = '<button class="button" data-again>Predict again</button>'
        rest = (
            f'<p class="lesson-ask">{escape(screen.ask)}</p>'
            f'<div class="stack choices" data-when="before">{choices}'
            f'<div class="actions">{sheet}</div></div>'
            f'<div class="stack" data-when="after" hidden>{verdicts}{rest}'
            f'<div class="actions">{afterwards}{sheet}{again}</div></div>'
            f'<script type="module">{script(HERE / "reveal.js")}</script>'
        )
        picture = (
            f'<div data-when="before">{player_html(screen.before)}</div>'
            f'<div data-when="after" hidden>{picture}</div>'
        )
    else:
        rest += f'<div class="actions">{afterwards}{sheet}</div>'
    picture = picture and f'<div class="lesson-picture">{picture}</div>'
    return (
        f'<div class="screen"><div class="opening">{text}</div>{picture}'
        f'<div class="rest">{rest}</div></div>'
    )


def _explore_page(title: str, screen: Screen, settings: Settings, back: str) -> str:
    """The whole Explore player on the run to try, since there is no app here to link to."""
    player = player_html(pack(explore_scene(run_experiment(settings))))
    link = escape(urlencode(settings.link(), safe=","))
    body = (
        f'<div class="lesson-text task">{screen.text}{screen.explanation}</div>{player}'
        "<p>To change the settings, start the boostviz app and add "
        f"<code>?{link}</code> to its address.</p>"
    )
    return _page(f"{title} · Explore", f'<a href="{back}">Back to the lesson</a>{HOME}', body)

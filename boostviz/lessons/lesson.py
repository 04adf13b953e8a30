"""Finding and reading lesson files: Markdown, with TOML between lines of +++."""

from __future__ import annotations

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt

from boostviz.data.dataset import DataError
from boostviz.experiment import source_data
from boostviz.settings import ADABOOST_ONLY, OPTIONS, Settings
from boostviz.text import Message
from boostviz.text import lessons as text

BUILT_IN = Path(__file__).with_name("text")
WORKSHOP = 8  # links to a teacher's lessons count on from here
OWN_FOLDER = "BOOSTVIZ_LESSONS"
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
FENCE = re.compile(r"^\+\+\+[ \t]*$", re.MULTILINE)
FRONT_KEYS: dict[str, type] = {"title": str, "about": str, "runs": dict}
PART_KEYS: dict[str, type] = {
    "ask": str,
    "choices": dict,
    "before": dict,
    "show": dict,
    "worksheet": str,
    "explore": str,
}
CHARTS = ("rows", "stump", "boundary", "error", "alpha", "roc", "margins", "loss")
SHARED_CHARTS = ("boundary", "error", "auc")  # of several runs side by side


@dataclass(frozen=True)
class Picture:
    runs: tuple[str, ...]
    charts: tuple[str, ...]
    round: int = 1  # the one that it opens on


@dataclass(frozen=True)
class Part:
    """One screen. If it asks a question, `explanation` and `show` wait for the prediction."""

    heading: str
    text: str
    explanation: str = ""
    ask: str = ""
    choices: dict[str, str] = field(default_factory=dict)  # wording -> when it is the right one
    before: Picture | None = None
    show: Picture | None = None
    worksheet: str = ""
    explore: str = ""


@dataclass(frozen=True)
class Lesson:
    """Two lessons are equal if their files read the same."""

    file: str
    source: str
    title: str = field(compare=False)
    about: str = field(compare=False)
    runs: dict[str, Settings] = field(compare=False)
    labels: dict[str, str] = field(compare=False)  # what charts call each run
    parts: list[Part] = field(compare=False)


def catalogue() -> tuple[dict[int, Lesson], list[str]]:
    """The workshop's lessons, a teacher's own and the other built-in ones, and the faults found.

    A faulty file keeps its number, so links stay good. Files are read afresh, so an edit shows.
    """
    lessons, faults = {}, []
    paths = sorted(BUILT_IN.glob("*.md"), key=lambda path: int(path.name.partition("-")[0]))
    if folder := os.environ.get(OWN_FOLDER):
        if not (own := sorted(Path(folder).expanduser().glob("[!.]*.md"))):
            faults.append(text.NO_OWN_LESSONS(variable=OWN_FOLDER))
        paths[WORKSHOP:WORKSHOP] = own
    for number, path in enumerate(paths, 1):
        try:
            lessons[number] = read_lesson(path.name, path.read_text(encoding="utf-8-sig"))
        except DataError as error:
            faults.append(str(error))
        except UnicodeDecodeError:
            faults.append(text.IN_FILE(file=path.name, fault=text.NOT_UTF8()))
        except OSError as error:
            faults.append(text.IN_FILE(file=path.name, fault=error.strerror))
    return lessons, faults


@contextmanager
def located(where: Message, **blanks: object) -> Iterator[None]:
    """Makes a DataError say where its fault lies."""
    try:
        yield
    except DataError as fault:
        raise DataError(where(fault=fault, **blanks)) from None


@lru_cache(maxsize=64)
def read_lesson(file: str, source: str) -> Lesson:
    """Raises DataError, naming the file and the fault."""
    with located(text.IN_FILE, file=file):
        opening, *rest = FENCE.split(source, maxsplit=2)
        if opening.strip() or len(rest) < 2:
            raise DataError(text.NO_FRONT_MATTER())
        front = _table(rest[0], FRONT_KEYS, first_line=opening.count("\n"))
        if not front.get("title") or not front.get("runs"):
            raise DataError(text.NO_TITLE_OR_RUN())
        runs, labels = {}, {}
        for name, values in front["runs"].items():
            if not isinstance(values, dict) or not name.isidentifier():
                raise DataError(text.BAD_RUN(name=name))
            labels[name] = str(values.pop("label", name))
            with located(text.IN_RUN, name=name):
                runs[name] = _settings(values)
        if len(set(labels.values())) < len(labels):
            raise DataError(text.SAME_LABEL())
        parts = _parts(rest[1], (opening + rest[0]).count("\n"), runs)
    return Lesson(file, source, front["title"], front.get("about", ""), runs, labels, parts)


def _table(source: str, keys: dict[str, type], first_line: int) -> dict[str, Any]:
    try:
        # Blank lines in front make the parser's line numbers those of the file.
        table = tomllib.loads("\n" * first_line + source)
    except tomllib.TOMLDecodeError as error:
        raise DataError(text.BAD_TOML(cause=error)) from None
    for key, value in table.items():
        if key not in keys:
            raise DataError(text.UNKNOWN_KEY(key=key, keys=", ".join(keys)))
        if not isinstance(value, keys[key]):
            raise DataError((text.NOT_TEXT if keys[key] is str else text.NOT_A_TABLE)(key=key))
    return table


def _settings(values: dict[str, Any]) -> Settings:
    chosen: dict[str, Any] = {k: tuple(v) if isinstance(v, list) else v for k, v in values.items()}
    if unknown := sorted(chosen.keys() - OPTIONS.keys()):
        raise DataError(text.UNKNOWN_KEY(key=unknown[0], keys=", ".join(["label", *OPTIONS])))
    try:
        settings = Settings.of(**chosen)
    except (ValueError, TypeError) as error:
        raise DataError(str(error)) from None
    if settings.source.make is None:
        raise DataError(text.NOT_BUILT_IN(dataset=settings.dataset))
    used = settings
    if chosen.keys() & {"algorithm", "loss", "subsample", "balanced", *ADABOOST_ONLY}:
        used = settings.suited_to(len(source_data(settings).classes))
    if idle := [k for k in chosen if not used.applies(k) or getattr(used, k) != chosen[k]]:
        raise DataError(text.NO_EFFECT(key=idle[0]))
    return settings


def _parts(body: str, first_line: int, runs: dict[str, Settings]) -> list[Part]:
    lines = body.split("\n")
    starts = [t.map[0] for t in MARKDOWN.parse(body) if t.map and t.markup == "##" and not t.level]
    if not starts or "".join(lines[: starts[0]]).strip():
        raise DataError(text.NO_HEADING())
    parts = []
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=True):
        heading, source = lines[start].strip("# "), "\n".join(lines[start + 1 : stop])
        with located(text.IN_PART, heading=heading):
            parts.append(_part(heading, source, first_line + start + 1, runs))
    return parts


def _part(heading: str, source: str, first_line: int, runs: dict[str, Settings]) -> Part:
    opening, *rest = FENCE.split(source)
    if not rest:
        return Part(heading, opening)
    if len(rest) != 2:
        raise DataError(text.TWO_BLOCKS())
    table = _table(rest[0], PART_KEYS, first_line + opening.count("\n"))
    for key in table.keys() & {"before", "show"}:
        table[key] = _picture(key, table[key], runs)
    part = Part(heading, opening, rest[1], **table)
    if (part.ask or part.choices) and not (part.ask and len(part.choices) > 1 and part.show):
        raise DataError(text.INCOMPLETE_QUESTION())
    if part.before and not part.ask:
        raise DataError(text.BEFORE_WITHOUT_QUESTION())
    for wording, formula in part.choices.items():
        if not isinstance(formula, str):
            raise DataError(text.CHOICE_NOT_TEXT(choice=wording))
    for name in filter(None, (part.worksheet, part.explore)):
        check_run(name, runs)
    return part


def _picture(key: str, table: dict[str, Any], runs: dict[str, Settings]) -> Picture:
    opens_on = table.pop("round", 1)
    lists = all(isinstance(value, list) and value for value in table.values())
    if table.keys() != {"runs", "charts"} or not lists or type(opens_on) is not int:
        raise DataError(text.BAD_PICTURE(key=key))
    names, charts = (tuple(dict.fromkeys(map(str, table[k]))) for k in ("runs", "charts"))
    for name in names:
        check_run(name, runs)
    offered = SHARED_CHARTS if names[1:] else CHARTS
    if unknown := [chart for chart in charts if chart not in offered]:
        raise DataError(text.UNKNOWN_CHART(len(names), charts=", ".join(offered), chart=unknown[0]))
    return Picture(names, charts, opens_on)


def check_run(name: str, runs: dict[str, Settings]) -> None:
    if name not in runs:
        raise DataError(text.UNKNOWN_RUN(name=name, names=", ".join(runs)))

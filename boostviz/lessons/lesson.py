"""Reading a lesson file: Markdown, with TOML between lines of +++."""

from __future__ import annotations

import re
import tomllib
from dataclasses import dataclass, field
from typing import Any

from markdown_it import MarkdownIt

from boostviz.data.dataset import DataError
from boostviz.lessons.scenes import CHARTS, SHARED_CHARTS, Picture
from boostviz.settings import OPTIONS, Settings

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
KINDS: dict[type, str] = {str: "text in quotes", dict: "a table"}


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


def read_lesson(file: str, source: str) -> Lesson:
    """Raises DataError, naming the file and the fault."""
    try:
        opening, *rest = FENCE.split(source, maxsplit=2)
        if opening.strip() or len(rest) < 2:
            raise DataError("it must start with its title and runs between two lines of +++.")
        front = _table(rest[0], FRONT_KEYS, first_line=opening.count("\n"))
        if not front.get("title") or not front.get("runs"):
            raise DataError("it needs a title and at least one run, such as [runs.toy].")
        runs = {name: _settings(name, values) for name, values in front["runs"].items()}
        labels = {name: str(values.get("label", name)) for name, values in front["runs"].items()}
        if len(set(labels.values())) < len(labels):
            raise DataError("two runs have the same label.")
        parts = _parts(rest[1], (opening + rest[0]).count("\n"), runs)
    except DataError as error:
        raise DataError(f"{file}: {error}") from None
    return Lesson(file, source, front["title"], front.get("about", ""), runs, labels, parts)


def _table(text: str, keys: dict[str, type], first_line: int) -> dict[str, Any]:
    try:
        # Blank lines in front make the parser's line numbers those of the file.
        table = tomllib.loads("\n" * first_line + text)
    except tomllib.TOMLDecodeError as error:
        raise DataError(f"cannot read the TOML between the lines of +++: {error}.") from None
    for key, value in table.items():
        if key not in keys:
            raise DataError(f"{key!r} is not one of {', '.join(keys)}.")
        if not isinstance(value, keys[key]):
            raise DataError(f"{key} must be {KINDS[keys[key]]}.")
    return table


def _settings(name: str, values: Any) -> Settings:
    if not isinstance(values, dict) or not name.isidentifier():
        raise DataError(f"the run {name!r} must be a table with a one-word name, like [runs.toy].")
    chosen: dict[str, Any] = {
        k: tuple(v) if isinstance(v, list) else v for k, v in values.items() if k != "label"
    }
    if unknown := sorted(chosen.keys() - OPTIONS.keys()):
        raise DataError(f"run {name}: {unknown[0]!r} is not one of label, {', '.join(OPTIONS)}.")
    try:
        settings = Settings.of(**chosen)
    except (ValueError, TypeError) as error:
        raise DataError(f"run {name}: {error}.") from None
    if settings.source.make is None:
        raise DataError(f"run {name}: a lesson needs a built-in dataset, not {settings.dataset!r}.")
    if idle := [key for key in chosen if not settings.applies(key)]:
        raise DataError(f"run {name}: {idle[0]} has no effect with these settings.")
    return settings


def _parts(body: str, first_line: int, runs: dict[str, Settings]) -> list[Part]:
    lines = body.split("\n")
    starts = [t.map[0] for t in MARKDOWN.parse(body) if t.map and t.markup == "##" and not t.level]
    if not starts or "".join(lines[: starts[0]]).strip():
        raise DataError("the text must start with a heading such as “## Predict”.")
    parts = []
    for start, stop in zip(starts, [*starts[1:], len(lines)], strict=True):
        heading = lines[start].strip("# ")
        try:
            text = "\n".join(lines[start + 1 : stop])
            parts.append(_part(heading, text, first_line + start + 1, runs))
        except DataError as error:
            raise DataError(f"under “{heading}”: {error}") from None
    return parts


def _part(heading: str, body: str, first_line: int, runs: dict[str, Settings]) -> Part:
    text, *rest = FENCE.split(body)
    if not rest:
        return Part(heading, text)
    if len(rest) != 2:
        raise DataError("a part takes one pair of +++ lines. Start another with a ## heading.")
    table = _table(rest[0], PART_KEYS, first_line + text.count("\n"))
    for key in table.keys() & {"before", "show"}:
        table[key] = _picture(key, table[key], runs)
    part = Part(heading, text, rest[1], **table)
    if (part.ask or part.choices) and not (part.ask and len(part.choices) > 1 and part.show):
        raise DataError("a question needs ask, show and at least two [choices].")
    if part.before and not part.ask:
        raise DataError("before is for a part that asks a question. Use show.")
    for wording, formula in part.choices.items():
        if not isinstance(formula, str):
            raise DataError(f"the choice {wording!r} needs a formula in quotes. [choices] go last.")
    for name in filter(None, (part.worksheet, part.explore)):
        check_run(name, runs)
    return part


def _picture(key: str, table: dict[str, Any], runs: dict[str, Settings]) -> Picture:
    lists = all(isinstance(value, list) and value for value in table.values())
    if table.keys() != {"runs", "charts"} or not lists:
        raise DataError(f'{key} must look like {{ runs = ["toy"], charts = ["stump", "error"] }}.')
    names, charts = (tuple(dict.fromkeys(map(str, table[k]))) for k in ("runs", "charts"))
    for name in names:
        check_run(name, runs)
    offered, whose = (SHARED_CHARTS, "several runs") if names[1:] else (tuple(CHARTS), "one run")
    if unknown := [chart for chart in charts if chart not in offered]:
        raise DataError(f"the charts of {whose} are {', '.join(offered)}, not {unknown[0]!r}.")
    return Picture(names, charts)


def check_run(name: str, runs: dict[str, Settings]) -> None:
    if name not in runs:
        raise DataError(f"there is no run {name!r}. This lesson has {', '.join(runs)}.")

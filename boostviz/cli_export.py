"""`boostviz export`: a run, or the lessons, as pages that need no server."""

from __future__ import annotations

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from boostviz.comparison import regression_errors
from boostviz.data.builtin import SOURCES
from boostviz.data.dataset import DataError, Dataset
from boostviz.data.load import Question, Table, load_file, read_table, summary
from boostviz.data.save import to_csv
from boostviz.experiment import measure, run_experiment, source_data
from boostviz.explain import explore as explain
from boostviz.export.report import report_page
from boostviz.export.scorecard import has_scorecard, scorecard
from boostviz.figures.explore import explore_scene
from boostviz.files import write_files
from boostviz.player.pack import pack
from boostviz.player.standalone import standalone_page
from boostviz.progress import Progress
from boostviz.settings import OPTIONS, REGRESSION_RATE, Option, Settings
from boostviz.text import Message, command, formats
from boostviz.text.app import TITLE

BUILT_IN = [name for name, source in SOURCES.items() if source.make]
YES_OR_NO = Option("", False)
FILE_FLAGS = command.HELP_FILE_FLAGS  # each sets the option of `load_file` that has its name
# Flags that name columns: the option of `load_file` that each sets, its value, and the help.
COLUMN_FLAGS = {
    "use": ("use", True, command.HELP_USE),
    "leave_out": ("use", False, command.HELP_LEAVE_OUT),
    "merge_spellings": ("merge", True, command.HELP_MERGE),
    "keep_spellings": ("merge", False, command.HELP_KEEP),
}
EXCLUSIVE_FLAGS = [("report", "lessons"), ("scorecard", "lessons"), ("round", "report")]
DEPENDENT_FLAGS = [("with_rows", "report"), ("lessons", "out"), ("round", "out")]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {' '.join(message.split())}\n")


def export(arguments: list[str]) -> None:
    parser = _parser()
    given = parser.parse_args(arguments)
    if given.report and not given.out:
        given.out = Path("report.html")
    try:
        _check_flags(given)
        (_write_lessons if given.lessons else _write_run)(given)
    except Question as question:
        flags = ", ".join(_flags_for(question.option))
        parser.error(command.QUESTION(question=question, flags=flags) if flags else str(question))
    except DataError as error:
        parser.error(str(error))
    except OSError as error:
        parser.error(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _check_flags(given: argparse.Namespace) -> None:
    """Refuse what is missing, or would be ignored."""
    if bool(given.source) == given.lessons:
        raise DataError(command.NO_SOURCE())
    for name, other in EXCLUSIVE_FLAGS:
        if vars(given)[name] and vars(given)[other]:
            raise DataError(command.NOT_TOGETHER(flag=_flag(name), other=_flag(other)))
    for name, other in DEPENDENT_FLAGS:
        if vars(given)[name] and not vars(given)[other]:
            raise DataError(command.NEEDS_FLAG(flag=_flag(name), other=_flag(other)))
    if not (given.out or given.scorecard):
        raise DataError(command.NO_OUTPUT())


def _check_out(given: argparse.Namespace, name: str, refusal: Message, *suffixes: str) -> None:
    if not (out := vars(given)[name]):
        return
    sources = [path for path in (given.source, given.test) if path and Path(path).exists()]
    if out.exists() and any(map(out.samefile, sources)):
        raise DataError(command.OUT_IS_DATA(flag=_flag(name), path=out))
    if out.is_dir():
        raise DataError(command.OUT_IS_FOLDER(flag=_flag(name), path=out))
    if out.suffix.lower() not in suffixes:
        raise DataError(refusal(path=out))
    if not out.parent.is_dir():
        raise DataError(command.NO_FOLDER(path=out.parent))


def _write_run(given: argparse.Namespace) -> None:
    _check_out(given, "out", command.NOT_HTML, ".html", ".htm")
    _check_out(given, "scorecard", command.NOT_CSV, ".csv")
    chosen = {name: value for name in OPTIONS if (value := vars(given).get(name)) is not None}
    if given.source in BUILT_IN:
        settings, data = Settings.of(given.source, **chosen), None
        title = settings.source.label
        unused = [
            name for name in (*FILE_FLAGS, *COLUMN_FLAGS, "rename") if vars(given)[name] is not None
        ]
    else:
        settings, title, unused = Settings.of("upload", **chosen), Path(given.source).name, []
        data = _read(given, settings)
        if not data.classes:
            settings = settings.change(rate=chosen.get("rate", REGRESSION_RATE))
    source = data or source_data(settings)
    settings = settings.suited_to(len(source.classes))
    unused += [n for n in chosen if not settings.applies(n) or getattr(settings, n) != chosen[n]]
    if unused:
        raise DataError(command.NO_EFFECT(flag=_flag(unused[0]), name=title))
    if given.scorecard and not has_scorecard(settings):
        raise DataError(command.NO_SCORECARD())
    if data:
        print(summary(data), *data.notes, sep="\n", flush=True)
    run = run_experiment(settings, source, _progress(command.BOOSTING))
    results, files, scoring = None, {}, _progress(command.SCORING)
    if source.classes:
        results = measure(run, scoring)
        outcome = explain.summary(run, results)
    else:
        outcome = explain.regression_summary(run, regression_errors(run, scoring))
    if given.report:
        progress = _progress(command.WRITING_REPORT)
        files[given.out] = report_page(
            run, settings, title, given.with_rows, progress=progress, results=results
        )
    elif given.out:
        scene = pack(explore_scene(run, _progress(command.DRAWING), results))
        opening = run.best_round if data else 1  # a file opens on its finished model
        heading = TITLE[settings.gradient](dataset=title)
        files[given.out] = standalone_page(heading, scene, given.round or opening)
    if given.scorecard:
        # Writing text ends each line as the system does.
        files[given.scorecard] = to_csv(scorecard(run)).decode().replace("\r\n", "\n")
    write_files(files)
    notes = [note for note in run.data.notes if not data or note not in data.notes]
    written = [command.WROTE_PAGE(path=path) for path in files]
    print(*notes, outcome, *written, sep="\n")


def _read(given: argparse.Namespace, settings: Settings) -> Dataset:
    if not Path(given.source).exists():
        raise DataError(command.UNKNOWN_SOURCE(source=given.source, names=", ".join(BUILT_IN)))
    options = {name: vars(given)[name] for name in FILE_FLAGS}
    layout = {name: options[name] for name in ("encoding", "separator", "header", "sheet")}
    table = read_table(given.source, **layout)
    pairs = [pair.partition("=") for pair in given.rename or ()]
    table = table.renamed({_column(table, old): new for old, _, new in pairs})
    options["label"] = given.label and _column(table, given.label)
    for name, (option, value, _) in COLUMN_FLAGS.items():
        for text in vars(given)[name] or ():
            if options.setdefault(option, {}).setdefault(_column(table, text), value) != value:
                first, second = _flags_for(option)
                column = formats.quoted([text])
                raise DataError(command.BOTH_FLAGS(column=column, first=first, second=second))
    return load_file(table, test_share=settings.test_share, seed=settings.seed, **options)


def _column(table: Table, text: str) -> str | int:
    """A column's name, or else its position."""
    is_position = (
        text not in (*table.names, *table.old_names.values()) and text.removeprefix("-").isdecimal()
    )
    return int(text) if is_position else text


def _flags_for(option: str) -> list[str]:
    """The flags that set an option of `load_file`."""
    if option in FILE_FLAGS:
        return [_flag(option)]
    return [_flag(name) for name, (sets, _, _) in COLUMN_FLAGS.items() if sets == option]


def _write_lessons(given: argparse.Namespace) -> None:
    from boostviz.lessons.site import write_site

    if given.out.is_file():
        raise DataError(command.OUT_IS_FILE(path=given.out))
    written = write_site(given.out, _progress(command.WRITING_LESSONS))
    print(command.WROTE_SITE(len(written), path=given.out / "index.html"))


def _progress(label: Message) -> Progress:
    """A line that counts up on a terminal; in a log, a line every few seconds."""
    interactive = sys.stderr.isatty()
    due = 0.0

    def show(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + (0.1 if interactive else 2)
            ending = "  \r" if interactive else "\n"
            print(label(share=done / total), end=ending, file=sys.stderr, flush=True)

    return show


def _parser() -> _Parser:
    parser = _Parser(prog=command.EXPORT_COMMAND(), description=command.DESCRIPTION())
    parser.add_argument("source", nargs="?", help=command.HELP_SOURCE(names=", ".join(BUILT_IN)))
    parser.add_argument("--lessons", action="store_true", help=command.HELP_LESSONS())
    parser.add_argument("--out", type=Path, help=command.HELP_OUT())
    parser.add_argument("--report", action="store_true", help=command.HELP_REPORT())
    parser.add_argument("--with-rows", action="store_true", help=command.HELP_WITH_ROWS())
    parser.add_argument("--scorecard", type=Path, metavar="FILE.csv", help=command.HELP_SCORECARD())
    parser.add_argument("--round", type=int, help=command.HELP_ROUND())
    reading = parser.add_argument_group(command.READING_FLAGS())
    for name, message in FILE_FLAGS.items():
        kind = _checked(YES_OR_NO) if name in ("header", "day_first") else str
        reading.add_argument(_flag(name), type=kind, help=message(), metavar="VALUE")
    for name, (_, _, message) in COLUMN_FLAGS.items():
        reading.add_argument(_flag(name), action="append", help=message(), metavar="COLUMN")
    reading.add_argument("--rename", action="append", help=command.HELP_RENAME(), metavar="OLD=NEW")
    run = parser.add_argument_group(command.RUN_FLAGS())
    for name, option in OPTIONS.items():
        if name != "dataset":
            bare: dict[str, Any] = {"nargs": "?", "const": True} if option.default is False else {}
            help = command.HELP_SETTING(help=option.help, allowed=option.allowed).replace("%", "%%")
            run.add_argument(_flag(name), type=_checked(option), help=help, metavar="VALUE", **bare)
    return parser


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _checked(option: Option) -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        try:
            return option.parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return parse

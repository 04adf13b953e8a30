"""A lesson with its runs fitted and its blanks filled in, ready for the app or the site."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape
from pathlib import Path

from boostviz.data.dataset import DataError
from boostviz.lessons.formulas import evaluate, fill
from boostviz.lessons.lesson import MARKDOWN, Lesson, Part, check_run
from boostviz.lessons.scenes import Picture, lesson_scene
from boostviz.lessons.trial import Trial
from boostviz.lessons.worksheet import worksheet_page
from boostviz.player.pack import pack
from boostviz.progress import Progress, no_progress, share_of
from boostviz.settings import Settings

STYLES = Path(__file__).with_name("lesson.css").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Screen:
    """`text` and `explanation` are HTML, the pictures are packed scenes, and the rest is plain."""

    heading: str
    text: str
    explanation: str
    ask: str
    choices: list[str]
    right: int | None
    before: bytes | None
    show: bytes | None
    worksheet: str
    answer_key: str
    explore: Settings | None

    def verdict(self, choice: int) -> str:
        """HTML that tells a learner how their prediction did."""
        assert self.right is not None
        chosen, right = escape(self.choices[choice]), escape(self.choices[self.right])
        if choice == self.right:
            return f'<p class="lesson-verdict right" role="status"><b>✓ Right:</b> {right}.</p>'
        return (
            f'<p class="lesson-verdict" role="status">You predicted: {chosen}. '
            f"<b>The run says: {right}.</b></p>"
        )


@dataclass(frozen=True)
class Prepared:
    screens: list[Screen]

    @property
    def nbytes(self) -> int:
        held = (value for screen in self.screens for value in vars(screen).values())
        return sum(len(value) for value in held if isinstance(value, str | bytes))


def prepare_lesson(lesson: Lesson, progress: Progress = no_progress) -> Prepared:
    """Raises DataError, naming the file and the fault."""
    bench = Bench(lesson, progress)
    screens = []
    for part in lesson.parts:
        try:
            screens.append(_screen(part, bench))
        except DataError as error:
            raise DataError(f"{lesson.file}: under “{part.heading}”: {error}") from None
    return Prepared(screens)


class Bench:
    """A lesson's runs, each fitted when it is first asked for."""

    def __init__(self, lesson: Lesson, progress: Progress = no_progress) -> None:
        self.lesson, self.progress = lesson, progress
        self.fitted: dict[str, Trial] = {}

    def __call__(self, name: str) -> Trial:
        runs = self.lesson.runs
        check_run(name, runs)
        if name not in self.fitted:
            stage = share_of(self.progress, len(self.fitted), len(runs))
            self.fitted[name] = Trial.of(runs[name], stage)
        return self.fitted[name]

    def draw(self, picture: Picture | None) -> bytes | None:
        if picture is None:
            return None
        trials = {self.lesson.labels[name]: self(name) for name in picture.runs}
        return pack(lesson_scene(trials, picture.charts))


def _screen(part: Part, bench: Bench) -> Screen:
    before, show = part.before, part.show
    if part.ask and show:
        before = before or Picture(show.runs[:1], ("rows",))
    elif part.explore:
        show = show or Picture((part.explore,), ("rows",))
    worksheet, answer_key = (
        worksheet_page(bench(part.worksheet).run, answers) if part.worksheet else ""
        for answers in (False, True)
    )
    return Screen(
        heading=part.heading,
        text=MARKDOWN.render(fill(part.text, bench)),
        explanation=MARKDOWN.render(fill(part.explanation, bench)),
        ask=fill(part.ask, bench),
        choices=[fill(wording, bench) for wording in part.choices],
        right=_right_choice(part, bench) if part.ask else None,
        before=bench.draw(before),
        show=bench.draw(show),
        worksheet=worksheet,
        answer_key=answer_key,
        explore=bench.lesson.runs.get(part.explore),
    )


def _right_choice(part: Part, bench: Bench) -> int:
    outcomes = [evaluate(formula, bench) for formula in part.choices.values()]
    if not all(isinstance(outcome, bool) for outcome in outcomes):
        raise DataError("each choice needs a comparison, such as “toy.wrong(3) == 0”.")
    if sum(outcomes) != 1:
        raise DataError(f"exactly one choice must be true of the run, but {sum(outcomes)} are.")
    return outcomes.index(True)


def lettered(choices: list[str]) -> list[str]:
    """Letters let a room vote by a show of hands."""
    return [f"{chr(ord('A') + place)}. {wording}" for place, wording in enumerate(choices)]

"""A lesson's parts with their runs fitted, blanks filled and pictures drawn, for app or site."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from boostviz.data.dataset import DataError
from boostviz.explain.explore import explain_rounds, readouts
from boostviz.figures import maps
from boostviz.figures.chart import Chart, Scene, Steps
from boostviz.figures.compare.side_by_side import side_by_side
from boostviz.figures.curves import alpha_chart, error_chart, roc_chart, roc_layout
from boostviz.figures.diagnose.margins import margin_chart
from boostviz.figures.losses import loss_chart
from boostviz.figures.pictures import boundary_chart, stump_chart
from boostviz.figures.points import Points
from boostviz.lessons.formulas import evaluate, fill
from boostviz.lessons.lesson import MARKDOWN, SHARED_CHARTS, Part, Picture, located
from boostviz.lessons.regression import regression_alone, regression_together
from boostviz.lessons.runs import LessonRun, RunCache
from boostviz.lessons.worksheet import worksheet_page
from boostviz.player.pack import pack
from boostviz.progress import Progress
from boostviz.settings import Settings
from boostviz.text import lessons as text
from boostviz.text.charts import TRAINING_ROWS
from boostviz.text.formats import number, sentences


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

    @property
    def lettered_choices(self) -> list[str]:
        """Letters let a room answer by a show of hands."""
        numbered = enumerate(self.choices, ord("A"))
        return [text.LETTERED(letter=chr(code), choice=choice) for code, choice in numbered]


class Screens(tuple[Screen, ...]):
    @property
    def nbytes(self) -> int:
        held = (value for screen in self for value in vars(screen).values())
        return sum(len(value) for value in held if isinstance(value, str | bytes))


def lesson_screens(runs: RunCache) -> Screens:
    """One for each part of `runs.lesson`. Raises DataError, naming the file and the fault."""
    lesson, screens = runs.lesson, []
    for part in lesson.parts:
        with located(text.IN_FILE, file=lesson.file), located(text.IN_PART, heading=part.heading):
            screens.append(_screen(part, runs))
    return Screens(screens)


def _screen(part: Part, runs: RunCache) -> Screen:
    before, show = part.before, part.show
    if part.ask and show:
        before = before or Picture(show.runs[:1], ("rows",))
    elif part.explore:
        show = show or Picture((part.explore,), ("rows",))
    worksheet, answer_key = (
        worksheet_page(runs(part.worksheet).run, answers) if part.worksheet else ""
        for answers in (False, True)
    )
    return Screen(
        heading=part.heading,
        text=MARKDOWN.render(fill(part.text, runs)),
        explanation=MARKDOWN.render(fill(part.explanation, runs)),
        ask=fill(part.ask, runs),
        choices=[fill(wording, runs) for wording in part.choices],
        right=_right_choice(part, runs) if part.ask else None,
        before=pack(_scene(before, runs)) if before else None,
        show=pack(_scene(show, runs)) if show else None,
        worksheet=worksheet,
        answer_key=answer_key,
        explore=runs.lesson.runs.get(part.explore),
    )


def _right_choice(part: Part, runs: RunCache) -> int:
    outcomes = [evaluate(formula, runs) for formula in part.choices.values()]
    if not all(isinstance(outcome, bool) for outcome in outcomes):
        raise DataError(text.CHOICE_NOT_COMPARISON())
    if sum(outcomes) != 1:
        raise DataError(text.NOT_ONE_RIGHT(n=sum(outcomes)))
    return outcomes.index(True)


def _scene(picture: Picture, runs: RunCache) -> Scene:
    """The named charts of one run, or of several side by side under their labels."""
    shown = {runs.lesson.labels[name]: runs(name) for name in picture.runs}
    first, *others = shown.values()
    if any(other.regression != first.regression for other in others):
        raise DataError(text.MIXED_RUNS())
    if first.regression and others:
        scene = regression_together(shown, picture.charts, runs.still_working)
    elif others:
        scene = _together(shown, picture.charts)
    else:
        draw = regression_alone if first.regression else _alone
        scene = draw(first, picture.charts, runs.still_working)
    rounds = max(one.settings.rounds for one in shown.values())
    if not 1 <= picture.round <= rounds:
        raise DataError(text.UNKNOWN_ROUND(rounds, t=picture.round))
    opens_on = min(picture.round, scene.rounds or 1)
    return replace(scene, charts=_arranged(scene.charts), opens_on=opens_on)


def _alone(shown: LessonRun, names: tuple[str, ...], progress: Progress) -> Scene:
    run, results = shown.run, shown.results
    draw: dict[str, Callable[[], Chart]] = {
        "rows": lambda: _rows_chart(shown),
        "stump": lambda: stump_chart(run, results),
        "boundary": lambda: boundary_chart(run, results, shown.model.regions),
        "error": lambda: error_chart(run, results),
        "alpha": lambda: alpha_chart(run),
        "roc": lambda: replace(roc_chart(run, results), layout=roc_layout()),
        "margins": lambda: margin_chart(run, progress),
        "loss": lambda: loss_chart(run, results),
    }
    if "loss" in names:
        shown.check_two_classes()
    charts = [draw[name]() for name in names]
    if run.rounds <= 1 or names == ("rows",):
        return Scene(charts)
    if "stump" not in names:
        return Scene(charts, run.rounds, _loss_sentences(shown) if "loss" in names else "")
    numbers = {name: Steps(values) for name, values in readouts(run, results).items()}
    return Scene(charts, run.rounds, Steps(explain_rounds(run, results)), readouts=numbers)


def _loss_sentences(shown: LessonRun) -> Steps:
    changes = enumerate(pairwise(map(number, shown.mean_losses)), 1)
    return Steps([text.LOSS_AFTER(t=t, before=before, now=now) for t, (before, now) in changes])


def _rows_chart(shown: LessonRun) -> Chart:
    """The training rows alone, which give no answer away."""
    plane, points = shown.run.plane, Points(shown.run.data, shown.results.drawn)
    traces = [maps.map_points(plane, points), *points.legend(rings=False)]
    note = sentences(
        text.COLOUR_IS_CLASS(),
        text.TWO_OF_FEATURES(n=shown.features()) if plane.hidden else "",
        maps.sample_note(len(points.rows), shown.rows()),
    )
    return Chart("rows", TRAINING_ROWS(), traces, maps.map_layout(plane), note)


def _together(shown: dict[str, LessonRun], names: tuple[str, ...]) -> Scene:
    scene = side_by_side({label: one.model for label, one in shown.items()})
    maps_wanted = "boundary" in names
    kept = [c for c in scene.charts if (c.key in names if c.key in SHARED_CHARTS else maps_wanted)]
    return replace(scene, charts=kept, summary=scene.summary if maps_wanted else "")


def _arranged(charts: list[Chart]) -> list[Chart]:
    """Two to a line. An odd last one has a line to itself, and is tall if it is the only one."""
    arranged = [replace(chart, span=6, height="tall") for chart in charts]
    if len(charts) % 2:
        height = charts[-1].height if charts[1:] else "tall"
        arranged[-1] = replace(charts[-1], span=12, height=height)
    return arranged

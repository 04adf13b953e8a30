"""The Compare page. Only its open view is worked out."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from boostviz.analysis import baselines, label_noise, tuning
from boostviz.analysis.cost import run_seconds, sklearn_scoring_seconds
from boostviz.comparison import (
    MOST_PINS,
    Bagged,
    ComparedModel,
    RegressionFit,
    Rivals,
    Standings,
    TimedFit,
    affordable_rivals,
    example_for,
    problem_of,
    read_pins,
    regression_errors,
    spell_pins,
    timed_fit,
)
from boostviz.data.dataset import DataError
from boostviz.data.split import FOLDS
from boostviz.experiment import Run, prepare
from boostviz.explain.compare import pin_titles, ranking_note, standings_table, verdict
from boostviz.figures.chart import Scene
from boostviz.figures.compare.side_by_side import (
    bagging_scene,
    regressions_side_by_side,
    rivals_scene,
    side_by_side,
)
from boostviz.figures.compare.sweeps import noise_scene, tuning_scene
from boostviz.player.pack import pack
from boostviz.progress import Progress, share_of
from boostviz.settings import ModelSettings
from boostviz.text import Message
from boostviz.text import compare as text
from boostviz.text.formats import sentences
from boostviz.ui import browser, host, state
from boostviz.ui.cache import Task, cached, on_request, request
from boostviz.ui.current import Current
from boostviz.ui.widgets import bound, plain, with_default

USUAL_REACH = 200  # the tuning map's least number of rounds, so that low rates get their chance
LIGHT_SECONDS = 1.0  # Settings and Bagging do this much work unasked


def compare(current: Current) -> None:
    st.html(Path(__file__).with_suffix(".css"))
    bar = st.container(key="compare-bar", horizontal=True, vertical_alignment="center")
    with bar:
        view = _choose_view(_offered(current))
    try:
        VIEWS[view](current, bar)
    except DataError as reason:
        st.info(plain(reason))


def _offered(current: Current) -> list[str]:
    """Bagging and Noise are about AdaBoost's reweighting."""
    return ["settings", "rivals", "tuning"] if current.settings.gradient else list(VIEWS)


def _choose_view(offered: list[str]) -> str:
    """The link's `section` names a view. A section opens on the view of its own name."""
    view = state.get_choice("section", offered)
    section = next((name for name, views in text.VIEWS.items() if view in views), view)

    def show(new: str) -> None:
        state.update(section=None if new == next(iter(VIEWS)) else new)

    def buttons(widget: Callable, label: str, labels: dict[str, Message], **binding: Any) -> None:
        names = {name: message() for name, message in labels.items() if name in offered}
        details = {"required": True, "label_visibility": "collapsed", **with_default(binding)}
        widget(label, list(names), format_func=names.__getitem__, **details)

    buttons(st.segmented_control, text.SECTION(), text.SECTIONS, **bound("section", section, show))
    if sum(name in offered for name in text.VIEWS.get(section, ())) > 1:
        buttons(st.pills, text.VIEW(), text.VIEWS[section], **bound(f"view-{section}", view, show))
    return view


def _task(current: Current, name: str, compute: Callable[[Progress], Any], *key: Hashable) -> Task:
    """Work that depends on `key` and the run's rows, but on no other setting."""
    features = current.run.data.feature_names
    return current.task(name, compute, features, *key, depends_on="data", label=text.COMPARING)


def _scene_task(
    current: Current, name: str, build: Callable[[Progress], Scene], *key: Hashable
) -> Task:
    return current.task(name, lambda progress: pack(build(progress)), *key, label=text.COMPARING)


def _timed(current: Current, settings: ModelSettings, progress: Progress) -> Any:
    """A TimedFit or, without classes, a RegressionFit."""
    run = current.run
    fit = partial((TimedFit if run.data.classes else RegressionFit).of, settings, run, progress)
    return cached(_task(current, "timed-fit", lambda _: fit(), settings, run.focus))


def _on_plane(current: Current, timed: TimedFit, progress: Progress) -> ComparedModel:
    run = current.run
    draw = partial(ComparedModel.on_plane, timed, run, progress)
    key = timed.settings, timed.focus, run.wide, run.shown, run.space.through
    return cached(_task(current, "compared-model", lambda _: draw(), *key))


def _ours(current: Current, progress: Progress) -> ComparedModel:
    timed = _timed(current, current.run.settings, share_of(progress, 0, 2))
    return _on_plane(current, timed, share_of(progress, 1, 2))


@dataclass(frozen=True, eq=False)
class _PinnedFits:
    fits: dict[ModelSettings, Any]  # from `_timed`
    refused: dict[ModelSettings, str]  # with the reason

    @property
    def nbytes(self) -> int:
        return sum(fit.nbytes for fit in self.fits.values())


def _pins_task(current: Current, pins: Sequence[ModelSettings]) -> tuple[Task, float]:
    """The fits of as many pins as the host has time for, and their seconds."""
    allowed, seconds = [], 0.0
    for pin in pins:
        if (total := seconds + run_seconds(pin, current.run.data)) <= host.time_limit():
            allowed.append(pin)
            seconds = total

    def fit_all(progress: Progress) -> _PinnedFits:
        pinned = _PinnedFits({}, {})
        for stage, pin in enumerate(allowed):
            try:
                pinned.fits[pin] = _timed(current, pin, share_of(progress, stage, len(allowed)))
            except DataError as refusal:
                pinned.refused[pin] = str(refusal)
        return pinned

    return _task(current, "pinned-fits", fit_all, *allowed), seconds


def _settings(current: Current, bar: DeltaGenerator) -> None:
    ours, pins = current.run.settings, read_pins(state.get("pins"))
    pinned: _PinnedFits | None = None

    def suited(pins: list[ModelSettings]) -> list[ModelSettings]:
        """The link keeps a pin as it was made, for when the data changes back."""
        return [pin.suited_to(len(current.data.classes)) for pin in pins]

    def use(new: list[ModelSettings]) -> None:
        state.update(pins=spell_pins(new))
        if pinned or len(new) > len(pins):  # pins that arrive by link wait to be asked for
            request(_pins_task(current, suited(new))[0])

    full = len(pins) >= MOST_PINS
    bar.button(
        text.PIN_THIS_RUN(),
        key="pin",
        type="primary",
        on_click=partial(use, [*pins, ours]),
        disabled=full or ours in suited(pins),
        help=text.PINS_FULL(n=MOST_PINS) if full else None,
    )
    for n, pin in enumerate(pins, 1):
        rest = [other for other in pins if other != pin]
        bar.button(text.REMOVE_PIN(n=n), type="tertiary", on_click=partial(use, rest))
    if suited(pins) in ([], [ours]):
        bar.caption(text.PINNED_HINT() if pins else text.NO_PINS_HINT())

    others = {text.PIN(n=n): pin for n, pin in enumerate(suited(pins), 1)}
    if not pins and run_seconds(example_for(ours), current.run.data) <= LIGHT_SECONDS:
        others = {text.EXAMPLE(): example_for(ours)}
    task, seconds = _pins_task(current, list(others.values()))
    pinned = on_request(task, text.FIT_PINS(), seconds, bar, LIGHT_SECONDS)
    if pinned is None or not others:  # alone, its fit time is not worth a second fit
        current.show("pinned", partial(_lone_scene, current.run))
    else:
        build = partial(_pinned_scene, current, others, pinned)
        current.show("pinned", build, *others.items(), *pinned.fits)


def _lone_scene(run: Run, progress: Progress) -> Scene:
    if run.data.classes:
        return side_by_side({text.CURRENT(): ComparedModel.of(run, progress)})
    errors = regression_errors(run, share_of(progress, 0, 2))
    fits = {text.CURRENT(): RegressionFit(run.settings, run.ensemble, errors)}
    return regressions_side_by_side(run, fits, share_of(progress, 1, 2))


def _pinned_scene(
    current: Current, others: dict[str, ModelSettings], pinned: _PinnedFits, progress: Progress
) -> Scene:
    first, *titles = pin_titles([(text.CURRENT(), current.run.settings), *others.items()])
    fits, left_out = {first: _timed(current, current.run.settings, share_of(progress, 0, 2))}, []
    for title, (name, pin) in zip(titles, others.items(), strict=True):
        if pin in pinned.fits:
            fits[title] = pinned.fits[pin]
        else:
            reason = pinned.refused.get(pin, text.PAST_LIMIT())
            left_out.append(text.LEFT_OUT(name=name, reason=reason))
    drawing = share_of(progress, 1, 2)
    if current.data.classes:
        models = {
            title: _on_plane(current, fit, share_of(drawing, stage, len(fits)))
            for stage, (title, fit) in enumerate(fits.items())
        }
        scene = side_by_side(models)
    else:
        scene = regressions_side_by_side(current.run, fits, drawing)
    return replace(scene, sentence=sentences(*left_out))


def _rivals(current: Current, bar: DeltaGenerator) -> None:
    run = current.run
    allowed = affordable_rivals(run, host.time_limit())
    key = run.settings.balanced, *allowed  # so the rivals stay while the run is tuned
    task = _task(current, "rivals", partial(Rivals.of, run, allowed), *key)
    rivals = on_request(task, text.FIT_RIVALS(), sum(allowed.values()), bar, unasked=0)
    if rivals is None:
        st.markdown(text.RIVALS_INTRO() if run.data.classes else text.REGRESSION_RIVALS_INTRO())
        return

    def rank(progress: Progress) -> Standings:
        return rivals.against(run, timed_fit(run.settings, run.data, progress)[1])

    _show_standings(cached(_task(current, "standings", rank, run.settings, *key)))
    if rivals.models:

        def maps(progress: Progress) -> Scene:
            ours = ComparedModel.of(run, share_of(progress, 0, 2))
            return rivals_scene(ours, rivals, share_of(progress, 1, 2))

        current.show("rivals", maps, *key, apart=True)


def _show_standings(standings: Standings) -> None:
    table = standings_table(standings).map(plain)
    ours = standings.ranked.index(standings.ours)
    table.iloc[ours] = [cell and f"**{cell}**" for cell in table.iloc[ours]]
    with st.container(key="standings"):
        st.markdown(plain(verdict(standings)))
        st.table(table, border="horizontal", hide_index=True, alt=text.RANKING())
        if standings.test_rows:
            st.caption(ranking_note(standings))


def _bagging(current: Current, bar: DeltaGenerator) -> None:
    run, problem = current.run, problem_of(current.run)

    def build(progress: Progress) -> Scene:
        ours = _ours(current, share_of(progress, 0, 2))
        bag = partial(Bagged.beside, ours, share_of(progress, 1, 2))
        # Bagging has no learning rate, but follows the plane and the rows that boosting shows.
        shown = run.wide, run.shown, run.space.through, ours.results.drawn.tobytes()
        task = _task(current, "bagged", lambda _: bag(), replace(run.settings, rate=1.0), *shown)
        return bagging_scene(ours, cached(task))

    seconds = run_seconds(run.settings, run.data)
    seconds += baselines.shallow_bagging(problem).seconds(problem)
    size = len(run.data.X_test), run.settings.rounds, run.settings.depth
    seconds += sklearn_scoring_seconds(problem.table, *size)
    task = _scene_task(current, "bagging", build)
    if packed := on_request(task, text.FIT_BAGGING(), seconds, bar, LIGHT_SECONDS):
        browser.play(packed, "bagging")
    else:
        st.markdown(text.BAGGING_INTRO())


def _tuning(current: Current, bar: DeltaGenerator) -> None:
    settings, data = current.settings, current.run.data
    tuning.assign_folds(data.codes)  # refuses before a button is offered
    mapped = _mapped_settings(current)

    def compute(progress: Progress) -> tuning.Tuning:
        if settings.shown_only:
            return tuning.cross_validate(mapped.estimator(), data, progress=progress)
        reduce = partial(prepare, settings)
        return tuning.cross_validate(mapped.estimator(), current.source, reduce, progress)

    task = _task(current, "tuning", compute, mapped, settings.shown_only)
    seconds = tuning.tuning_seconds(mapped, data)
    result = on_request(task, text.CROSS_VALIDATE(), seconds, bar, unasked=0)
    if result is None:
        rates = {"rates": len(tuning.RATES), "low": tuning.RATES[0], "high": tuning.RATES[-1]}
        st.markdown(text.TUNING_INTRO(folds=FOLDS, reach=mapped.rounds, **rates))
        return
    state.update(click=False, mapped=spell_pins([mapped] if mapped.rounds > USUAL_REACH else []))
    rate, rounds = result.best_settings
    best = settings.change(rate=rate, rounds=rounds, early_stopping=False)

    def apply() -> None:
        state.use(best)
        state.go_to_round(state.LAST)

    if result.reaches(settings.rounds):
        label = text.APPLY_BEST(rounds, rate=rate)
        bar.button(label, "apply-best", type="primary", disabled=best == settings, on_click=apply)
    browser.play(pack(tuning_scene(result, settings.rate, settings.rounds)), "tuning", apart=True)


def _mapped_settings(current: Current) -> ModelSettings:
    """What to cross-validate. The link names a long map, so that it stays as the rounds fall."""
    ours = current.run.settings
    mapped = replace(ours, rounds=max(ours.rounds, USUAL_REACH), rate=1.0, early_stopping=False)
    for shown in read_pins(state.get("mapped")):
        if shown.rounds > mapped.rounds and replace(shown, rounds=mapped.rounds) == mapped:
            mapped = shown
    reach = tuning.affordable_rounds(mapped, current.run.data, host.time_limit())
    return replace(mapped, rounds=reach)


def _noise(current: Current, bar: DeltaGenerator) -> None:
    settings, data = current.run.settings, current.run.data
    label_noise.check_sweep(data)
    size, seconds = label_noise.affordable_sweep(settings, data, host.time_limit())
    compute = partial(label_noise.sweep_noise, settings, data, *size)
    task = _task(current, "noise", compute, settings, size)
    if sweep := on_request(task, text.RUN_SWEEP(), seconds, bar, unasked=0):
        browser.play(pack(noise_scene(sweep)), "noise", apart=True)
    st.markdown(text.NOISE_INTRO(share=label_noise.SHARES[-1], trees=label_noise.FOREST_TREES))


VIEWS = {
    "settings": _settings,
    "rivals": _rivals,
    "bagging": _bagging,
    "tuning": _tuning,
    "noise": _noise,
}

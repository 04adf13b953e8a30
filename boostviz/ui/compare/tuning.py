"""The cross-validated map of learning rate × rounds."""

from __future__ import annotations

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from boostviz.analysis.tuning import RATES, Tuning, cross_validate
from boostviz.core.estimator import AdaBoost
from boostviz.data.dataset import DataError, Dataset
from boostviz.data.split import FOLDS, assign_folds
from boostviz.experiment import budget, prepare, work
from boostviz.figures.tuning import tuning_scene
from boostviz.figures.words import count
from boostviz.player.pack import pack
from boostviz.progress import Progress
from boostviz.settings import AUTOMATIC, Settings
from boostviz.ui import browser, state
from boostviz.ui.compare.work import on_request, rows_of
from boostviz.ui.current import Current

USUAL_ROUNDS = 200  # the map goes at least this far, so that low rates get their chance


def show(current: Current, bar: DeltaGenerator) -> None:
    settings, data = current.settings, current.run.data
    assign_folds(data.codes)  # refuses before a button is offered
    # Nothing that the map itself varies is in its key, so it stays when the best is applied.
    fixed = settings.change(rounds=1, rate=1.0, early_stopping=False, x=AUTOMATIC, y=AUTOMATIC)
    mapped = fixed.change(rounds=_furthest_round(current, fixed))

    def compute(progress: Progress) -> Tuning:
        template = AdaBoost(**mapped.model_parameters())
        if settings.shown_only:
            return cross_validate(template, data, progress=progress)
        return cross_validate(template, current.source, partial(prepare, mapped), progress)

    tuning = on_request(current, bar, "Cross-validate", (mapped, data.feature_names), compute)
    if tuning is None:
        st.markdown(
            "**Which learning rate, and how many rounds?** Cross-validation tries "
            f"{len(RATES)} learning rates from {RATES[0]:g} to {RATES[-1]:g} on {FOLDS} folds of "
            f"the training rows, and reads each fit after every round up to {mapped.rounds:,}. "
            "The test rows take no part."
        )
        return
    st.session_state["mapped"] = mapped, rows_of(current)
    rate, rounds = tuning.best_settings
    best = settings.change(rate=rate, rounds=rounds, early_stopping=False)
    if tuning.reaches(settings.rounds):
        bar.button(
            f"Apply the best: rate {rate:g}, {count(rounds, 'round')}",
            key="apply-best",
            type="primary",
            disabled=best == settings,
            on_click=state.use,
            args=(best, rounds),
        )
    browser.play(pack(tuning_scene(tuning, settings.rate, settings.rounds)), "tuning", apart=True)


def affordable_rounds(settings: Settings, data: Dataset) -> int:
    """How far the host's budget lets the map go. Each fit reads every training row once."""
    training_share = len(data.X) / (len(data.X) + len(data.X_test))
    per_round = work(settings.change(rounds=1), data) * training_share * len(RATES) * FOLDS
    if per_round > budget():
        raise DataError(
            "Even one round of cross-validation is past the budget of work set here. Use fewer "
            "rows, fewer features or shallower trees."
        )
    return int(budget() / per_round)


def _furthest_round(current: Current, fixed: Settings) -> int:
    """As far as the map on show, while that reaches the visitor's rounds."""
    rounds = current.settings.rounds
    shown, rows = st.session_state.get("mapped", (None, None))
    same = shown and rows == rows_of(current) and shown.change(rounds=1) == fixed
    if same and rounds <= shown.rounds:
        return int(shown.rounds)
    return min(max(rounds, USUAL_ROUNDS), affordable_rounds(fixed, current.run.data))

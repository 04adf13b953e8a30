"""Be the weak learner: choose each stump yourself, and race the search."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any

import numpy as np
import streamlit as st

from boostviz.analysis.candidates import survey_seconds
from boostviz.analysis.cost import fit_seconds
from boostviz.analysis.race import Choice, Race, run_race
from boostviz.explain.rules import class_name
from boostviz.explain.step_results import explain_trial, race_columns
from boostviz.figures.chart import Scene
from boostviz.figures.pictures import features_for
from boostviz.figures.steps.search import race_scene
from boostviz.progress import Progress
from boostviz.settings import ModelSettings
from boostviz.text import steps as text
from boostviz.text.formats import sentences
from boostviz.ui import state
from boostviz.ui.browser import Pick
from boostviz.ui.cache import Task, on_request, request
from boostviz.ui.current import Current
from boostviz.ui.steps import parts
from boostviz.ui.widgets import bound, linked, plain

UNASKED_SEARCH_SECONDS = 2.0


class Game:
    """The stump in the fields and the stumps added, read from the link and written to it.

    A stump is spelled feature_threshold_below_above_missing, as in `0_2.5_1_0_1`.
    """

    def __init__(self, current: Current) -> None:
        self.current, self.run, self.ids = current, current.run, parts.feature_ids(current)
        # Under one-vs-rest each class has a race of its own.
        suffix = f"_{self.run.focus}" if self.run.one_vs_rest else ""
        self.draft_name, self.added_name = f"stump{suffix}", f"stumps{suffix}"

    @property
    def draft(self) -> Choice:
        feature = self.run.shown[0]
        first = Choice(feature, parts.middle(self.run, feature), 0, 1)
        return self._read(state.get(self.draft_name)) or first

    @property
    def added(self) -> tuple[Choice, ...]:
        """Up to the first that this run cannot use."""
        stumps = map(self._read, state.get(self.added_name).split(","))
        return tuple(filter(None, takewhile(bool, stumps)))

    def task(self) -> Task:
        settings, added = self.run.settings, self.added
        play = partial(run_race, self.run.history, added, settings.rate, settings.thresholds)
        return self.current.task("race", play, added, label=text.SEARCHING)

    def save(self, draft: Choice | None, added: Sequence[Choice] | None = None) -> None:
        """None leaves that part as it is."""
        changes = {self.draft_name: self._spell(draft)} if draft else {}
        if added is not None:
            changes[self.added_name] = ",".join(map(self._spell, added))
        state.update(click=True, **changes)
        request(self.task())  # a visitor who plays has asked for the search that follows

    def edit(self, name: str, value: Any) -> None:
        draft = self.draft._replace(**{name: value})
        if name == "feature":
            draft = draft._replace(threshold=parts.middle(self.run, value))
        self.save(draft)

    def swap(self) -> None:
        draft = self.draft
        self.save(draft._replace(left_vote=1 - draft.left_vote, right_vote=draft.left_vote))

    def add(self, played: int) -> None:
        self.save(self.draft, (*self.added[:played], self.draft))

    def undo(self, played: int) -> None:
        """Take the last stump back, to be edited."""
        if added := self.added[:played]:
            self.save(added[-1], added[:-1])

    def pick(self, pick: Pick) -> None:
        run, draft = self.run, self.draft
        axis, on_map = run.space.axis(draft.feature), pick.chart == "learner" and not run.wide
        upright = on_map and features_for(draft.tree, run.shown)[1] == draft.feature
        if axis.pair:  # two bands have one cut between them
            self.edit("threshold", parts.middle(run, draft.feature))
        else:  # a click among the missing values goes to the lowest
            place = max(pick.y if upright else pick.x, axis.low)
            self.edit("threshold", parts.clicked_value(run, axis, place))

    def _spell(self, stump: Choice) -> str:
        feature, threshold, left, right, missing_left = stump
        return f"{self.ids[feature]}_{float(threshold)}_{left}_{right}_{missing_left:d}"

    def _read(self, spelled: str) -> Choice | None:
        try:
            feature, cut, left, right, missing = spelled.split("_")
            stump = Choice(
                self.ids.index(feature), float(cut), int(left), int(right), missing != "0"
            )
        except ValueError:
            return None
        known = {stump.left_vote, stump.right_vote} <= {*range(self.run.history.n_classes)}
        return stump if known and math.isfinite(stump.threshold) else None


def be_the_weak_learner(current: Current) -> None:
    if gradient := current.run.settings.gradient:  # these stumps vote, and are written and drawn so
        voting = replace(current.run.settings, algorithm="discrete")
        as_adaboost = replace(current.run, settings=voting)
        current = replace(current, run=current.cached("race-run", lambda _: as_adaboost))
    run, game = current.run, Game(current)
    draft, added = game.draft, game.added
    seconds = survey_seconds(run.history, run.settings.thresholds)
    seconds += fit_seconds(ModelSettings(rounds=len(added)), run.data)
    # In a container of its own, so that the Stop button's coming and going moves no field.
    asking = st.container(key="race-request")
    race = on_request(game.task(), text.START_RACE(), seconds, asking, UNASKED_SEARCH_SECONDS)
    if race is None:
        return
    played, trial = len(race.yours), race.trial(draft)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        _stump_fields(game)
        _buttons(game, race, trial.beats_chance)
    with st.container(horizontal=True, vertical_alignment="center"):
        parts.show_outcome(explain_trial(race, trial))
        hint = st.toggle(text.SHOW_SEARCH(), **linked("hint", state.get("hint") == "1", False))

    def scene(_: Progress) -> Scene:
        return race_scene(run, parts.drawn_rows(current), race, draft, hint)

    current.show("race", scene, added, draft, hint, on_pick=game.pick)
    if played:
        with parts.table_bar(text.RACE_HEADING()):
            lines = parts.page_of(np.arange(played), "race")
        parts.show_table(text.RACE_TABLE(), race_columns(run, race, lines))
    if played < len(added) and not race.over:
        st.info(text.RACE_CUT_SHORT(t=played + 1))
    whose = text.RACE_CLASS(name=class_name(run, 1)) if run.one_vs_rest else ""
    aside = text.RACE_IS_ADABOOST() if gradient else ""
    st.caption(plain(sentences(aside, text.RACE_RULES(), whose)))


def _stump_fields(game: Game) -> None:
    run, draft, names = game.run, game.draft, game.run.data.feature_names

    def field(name: str, options: range | None = None) -> dict[str, Any]:
        return bound(f"race-{name}", getattr(draft, name), partial(game.edit, name), options)

    features = field("feature", range(len(names)))
    st.selectbox(text.FEATURE(), format_func=names.__getitem__, width=190, **features)
    moved = partial(game.edit, "threshold")
    axis = run.space.axis(draft.feature)
    parts.value_field(axis, text.THRESHOLD(), draft.threshold, "race-cut", moved)
    if run.history.n_classes == 2:
        st.button(text.SWAP(), on_click=game.swap)
    else:
        for label, side in ((text.LEFT_VOTE, "left_vote"), (text.RIGHT_VOTE, "right_vote")):
            votes = field(side, range(run.history.n_classes))
            st.selectbox(label(), format_func=partial(class_name, run), width=125, **votes)
    if axis.has_missing:
        st.checkbox(text.MISSING_BELOW(), **field("missing_left"))


def _buttons(game: Game, race: Race, beats_chance: bool) -> None:
    played, best = len(race.yours), race.best
    blocked = race.over or not beats_chance
    st.button(text.SHOW_BEST(), on_click=game.save, args=(best,), disabled=race.over or not best)
    st.button(text.ADD_STUMP(), on_click=game.add, args=(played,), disabled=blocked, type="primary")
    if game.added:
        st.button(text.UNDO(), on_click=game.undo, args=(played,), disabled=not played)
        st.button(text.START_AGAIN(), on_click=game.save, args=(None, ()))

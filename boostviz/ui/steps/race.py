"""Be the weak learner: choose each stump yourself, and race the search."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from boostviz.analysis.race import Choice, Race, run_race
from boostviz.experiment import Run
from boostviz.explain.rules import class_name
from boostviz.figures.chart import Scene
from boostviz.figures.steps.race import race_scene, trial_sentence
from boostviz.figures.steps.tables import race_columns
from boostviz.figures.steps.weight_map import plane_for
from boostviz.ui.current import Current
from boostviz.ui.steps import recall
from boostviz.ui.steps.fields import clicked_value, middle, value_field
from boostviz.ui.steps.search import search_is_wanted
from boostviz.ui.steps.table import page_of, show_table, table_bar
from boostviz.ui.tied import tied
from boostviz.ui.widgets import plain


@dataclass
class Game:
    """A visitor's stumps on one set of rows."""

    draft: Choice
    added: list[Choice] = field(default_factory=list)

    def edit(self, name: str, value: Any) -> None:
        self.draft = self.draft._replace(**{name: value})

    def swap(self) -> None:
        left, right = self.draft.left_vote, self.draft.right_vote
        self.draft = self.draft._replace(left_vote=right, right_vote=left)

    def add(self, played: int) -> None:
        self.added[played:] = [self.draft]

    def undo(self, played: int) -> None:
        """Take the last stump back, to be edited."""
        self.draft = self.added[played - 1]
        del self.added[played - 1 :]


def be_the_weak_learner(current: Current) -> None:
    run, settings = current.run, current.settings
    if not search_is_wanted(current):
        return
    game = _game(run)
    added = tuple(game.added)
    play = partial(run_race, run.history, added, settings.rate, settings.thresholds)
    race = current.remember("steps race", play, added, label="Racing")
    draft, trial = game.draft, race.trial(game.draft)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _stump_fields(run, game)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        hint = _buttons(game, race, trial.beats_chance)
    with st.container(key="verdict"):
        st.markdown(f"**{plain(trial_sentence(race, trial))}**")
    drawn = recall.drawn_rows(current)

    def scene(_: object) -> Scene:
        return race_scene(run, drawn, race, draft, hint)

    current.show("race", scene, added, draft, hint, on_pick=partial(_picked, run, game))
    if len(race.yours):
        with table_bar("**The rounds so far**"):
            lines = page_of(np.arange(len(race.yours)), "race")
        show_table("Rounds so far", race_columns(run, race, lines))
    if len(race.yours) < len(added):
        st.info(
            f"Under these settings your stump for round {len(race.yours) + 1} is no better than "
            "chance, so the race stops before it. Change them back to carry on from where you were."
        )
    _rules(current)


def _game(run: Run) -> Game:
    games = st.session_state.setdefault("games", {})
    rows = run.data.digest, run.focus if run.one_vs_rest else None
    if rows not in games:
        games[rows] = Game(Choice(run.shown[0], middle(run, run.shown[0]), 0, 1))
    return games[rows]


def _stump_fields(run: Run, game: Game) -> None:
    draft, names = game.draft, run.data.feature_names

    def new_feature(feature: int) -> None:
        game.draft = draft._replace(feature=feature, threshold=middle(run, feature))

    def ties(name: str, options: range | None = None) -> dict[str, Any]:
        return tied(f"race-{name}", getattr(draft, name), partial(game.edit, name), options)

    chosen = tied("race-feature", draft.feature, new_feature, range(len(names)))
    st.selectbox("Feature", format_func=names.__getitem__, width=220, **chosen)
    moved = partial(game.edit, "threshold")
    value_field(run, draft.feature, "Threshold", draft.threshold, "race-threshold", moved)
    for label, side in (("At or below, vote", "left_vote"), ("Above, vote", "right_vote")):
        vote = ties(side, range(run.history.n_classes))
        st.selectbox(label, format_func=partial(class_name, run), width=170, **vote)
    st.button("Swap the votes", on_click=game.swap)
    if run.space.axis(draft.feature).has_missing:
        st.checkbox("Missing values count as below", **ties("missing_left"))


def _buttons(game: Game, race: Race, beats_chance: bool) -> bool:
    """Returns whether the search is to be shown."""
    played = len(race.yours)

    def take_best() -> None:
        game.draft = race.best or game.draft

    blocked = race.over or not beats_chance
    st.button("Add my stump", on_click=game.add, args=(played,), disabled=blocked, type="primary")
    st.button("Undo", on_click=game.undo, args=(played,), disabled=not played)
    st.button("Start again", on_click=game.added.clear, disabled=not game.added)
    st.button("Show me the best", on_click=take_best, disabled=race.over or not race.best)
    return st.toggle("Show the search", key="race-hint", persist_state="page")


def _picked(run: Run, game: Game, chart: str, x: float, y: float) -> None:
    feature = game.draft.feature
    if chart == "map":
        plane = plane_for(run, game.draft.tree)
        axis, x = (plane.x, x) if plane.x.feature == feature else (plane.y, y)
        if axis.pair:  # two bands have one cut between them
            x = middle(run, feature)
    game.edit("threshold", clicked_value(run, feature, x))


def _rules(current: Current) -> None:
    run = current.run
    rules = (
        "Both sides play discrete AdaBoost with stumps, on the same rows and at the same learning "
        "rate. The algorithm takes the least weighted error under its own weights."
    )
    if run.one_vs_rest:
        rules += f" The race is {class_name(run, 1)} against the rest."
    st.caption(plain(rules))

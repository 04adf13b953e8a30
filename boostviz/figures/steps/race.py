"""Be the weak learner: the stump on trial, and the race so far."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from boostviz.analysis.race import Choice, Race, Trial
from boostviz.experiment import Run
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Scene
from boostviz.figures.steps.moment import weight_text
from boostviz.figures.steps.search import search_chart
from boostviz.figures.steps.weight_map import Drawn, weight_map
from boostviz.figures.words import count
from boostviz.text.formats import number, percent

FEWEST_ROUNDS_SHOWN = 5


def race_scene(run: Run, drawn: Drawn, race: Race, choice: Choice, hint: bool) -> Scene:
    trial = race.trial(choice)
    title = f"Your stump for round {len(race.yours) + (not race.over)}"
    board = weight_map(run, drawn, choice.tree, race.weights, trial.wrong, title)
    charts = [replace(board, note=f"Click to move the threshold. {board.note}", pickable=True)]
    if hint:
        yours = choice.threshold, trial.error
        charts.append(search_chart(run, race.search, choice.feature, yours=yours))
    charts.append(_standings(race))
    return Scene([replace(chart, span=12 // len(charts)) for chart in charts])


def trial_sentence(race: Race, trial: Trial) -> str:
    if race.over:
        return "Your last stump gets every row right, so there is nothing left to correct."
    yours = f"Your ε = {weight_text(trial.error, race.denominator)}."
    if race.best is None:
        best = "No feature has two values to cut between."
    elif trial.is_best:
        best = "The search finds none better."
    else:
        best = f"The best stump has ε = {weight_text(race.best_error, race.denominator)}."
    if trial.beats_chance:
        earned = (
            "an outright win" if trial.alpha is None else f"a vote of α = {number(trial.alpha)}"
        )
        return f"{yours} {best} Yours would earn {earned}."
    chance = f"Yours is no better than chance ({percent(race.chance)}) and cannot be added."
    if race.just_played(trial):
        chance = "The new weights have used up your last stump, so find another."
    elif round(trial.error, 4) > race.chance and race.yours.n_classes == 2:
        chance += " Try swapping the votes."
    return f"{yours} {best} {chance}"


def standings_sentence(race: Race) -> str:
    yours, rival = race.standings
    if not len(yours):
        return "Add a stump to start. The algorithm plays a round of its own for each of yours."
    wrong = f"You get {count(int(yours[-1]), 'row')} wrong"
    if not len(rival):
        return f"{wrong}. The algorithm found no stump better than chance."
    lead = ("Level.", "You are ahead.", "The algorithm is ahead.")[np.sign(rival[-1] - yours[-1])]
    return f"{wrong} and the algorithm {rival[-1]:,}. {lead}"


def _standings(race: Race) -> Chart:
    traces = []
    sides = zip(race.standings, ("You", "The algorithm"), strict=True)
    styles = (theme.ACCENT, "solid", "circle", 9), (theme.INK, "dash", "circle-open", 16)
    for (wrong, name), (colour, dash, symbol, size) in zip(sides, styles, strict=True):
        rounds = np.arange(1, len(wrong) + 1)
        traces.append(theme.line(rounds, wrong, colour, name, dash=dash))
        traces.append(
            theme.points(rounds, wrong, {"color": colour, "symbol": symbol, "size": size})
        )
    top = 1.05 * theme.headroom(*race.standings)
    ticks = {"dtick": 1} if top < 8 else {}
    layout = theme.layout(
        theme.round_axis(max(len(race.yours), FEWEST_ROUNDS_SHOWN)),
        theme.axis("Training rows wrong", -0.06 * top, top, **ticks),
    )
    return Chart("race", "The race", traces, layout, standings_sentence(race))

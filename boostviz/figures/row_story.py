"""One row's weight and votes through the rounds."""

from __future__ import annotations

import numpy as np

from boostviz.analysis.hardest import Story, row_story
from boostviz.experiment import Run
from boostviz.explain.rules import rule
from boostviz.figures import theme
from boostviz.figures.chart import Chart, Scene, Steps
from boostviz.figures.curves import growing_line
from boostviz.figures.words import count
from boostviz.progress import Progress, no_progress
from boostviz.text.formats import number

PREVIEWS = ("weight", "votes")


def row_scene(run: Run, row: int, called: str, progress: Progress = no_progress) -> Scene:
    """For a run with rounds. `row` is a position in `data.X`, and `called` the name it goes by."""
    story = row_story(run.model, run.data, row, progress)
    charts = [_weight_chart(run, story, row, called), _votes_chart(run, story, called)]
    return Scene(charts, run.rounds, Steps(_sentences(run, story, called)), opens_on=run.best_round)


def _weight_chart(run: Run, story: Story, row: int, called: str) -> Chart:
    traces = [theme.line([0, run.rounds + 1], [1, 1], theme.MUTED, width=1, dash="dash")]
    for chain, weights in story.weights.items():
        name = f"{run.data.class_names[chain]} chain" if run.one_vs_rest else ""
        colour = theme.class_colour(chain if run.one_vs_rest else story.own)
        traces += growing_line(weights, run.frames, colour, name)
    notes = [
        f"{' and '.join(f'{weight:,.2f}' for weight in frame)} times the average row's weight."
        for frame in zip(*story.weights.values(), strict=True)
    ]
    held = "Set aside for early stopping, so it has no weight."
    note = Steps(notes) if run.trained_rows[row] else held
    top = theme.headroom(1, *story.weights.values())
    layout = theme.layout(theme.round_axis(run.rounds), theme.axis("Weight", 0, top))
    title = f"Weight of {called}"
    return Chart("weight", title, traces, layout, note, height="short", previews=PREVIEWS)


def _votes_chart(run: Run, story: Story, called: str) -> Chart:
    names, rounds = run.data.class_names, np.arange(1, run.rounds + 1, dtype=np.int32)
    sides = {story.own: story.votes > 0, story.rival: story.votes < 0}
    traces = [
        theme.bars(rounds[side], story.votes[side], theme.class_colour(code), f"for {names[code]}")
        for code, side in sides.items()
    ]
    traces += growing_line(story.lead, run.frames, theme.INK, "sum")
    above, below = (theme.headroom(sign * story.votes, sign * story.lead, 0.1) for sign in (1, -1))
    axis = theme.axis("Vote", -below, above, zeroline=True, zerolinecolor=theme.MUTED)
    layout = theme.layout(theme.round_axis(run.rounds), axis, barmode="overlay")
    notes = [
        f"{backing:,} of {count(t, 'round')} back its label."
        for t, backing in enumerate(sides[story.own].cumsum().tolist(), 1)
    ]
    title = f"Votes on {called}"
    return Chart("votes", title, traces, layout, Steps(notes), height="short", previews=PREVIEWS)


def _sentences(run: Run, story: Story, called: str) -> list[str]:
    own, rival = (run.data.class_names[code] for code in (story.own, story.rival))
    told = []
    for t, (vote, lead) in enumerate(zip(story.votes.tolist(), story.lead.tolist(), strict=True)):
        learner = "" if run.one_vs_rest else f" ({rule(run, run.trees[t])})"
        cast = f"gives {number(abs(vote))} to {own if vote > 0 else rival}"
        told.append(
            f"Round {t + 1}{learner} {cast if vote else f'favours neither {own} nor {rival}'}. "
            f"For {called}, labelled {own}, that class now "
            f"{'leads' if lead >= 0 else 'trails'} {rival} by {number(abs(lead))}."
        )
    return told

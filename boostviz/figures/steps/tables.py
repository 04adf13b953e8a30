"""The page's tables as text. Only the lines on show are ever written out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from boostviz.analysis.candidates import Survey
from boostviz.analysis.ledger import common_denominator
from boostviz.analysis.race import Race
from boostviz.analysis.votes import Tally
from boostviz.experiment import Run
from boostviz.explain.rules import class_name, rule
from boostviz.figures.steps.moment import (
    Moment,
    cell_value,
    precise,
    score_name,
    signed,
    weight_text,
)
from boostviz.figures.words import learner_kind
from boostviz.text.formats import number

Columns = dict[str, Sequence[Any]]  # heading -> cells

RIGHT, WRONG = "✓ right", "✗ wrong"


def ledger_columns(moment: Moment, lines: np.ndarray, numeric: bool = False) -> Columns:
    """Some lines of the ledger. With `numeric`, numbers stay numbers, for a download."""
    run, ledger, exact = moment.run, moment.ledger, moment.exact
    feature = int(moment.tree.feature[0])
    names = np.array([class_name(run, vote) for vote in range(run.history.n_classes)])

    def written(values: np.ndarray, write: Any = number) -> list[Any]:
        return values[lines].tolist() if numeric else list(map(write, values[lines].tolist()))

    def weights(values: np.ndarray, fractions: Sequence[Any] | None) -> list[Any]:
        if numeric or not fractions:
            return written(values, precise)
        return [f"{fractions[i]} = {number(values[i])}" for i in lines]

    two_class = ledger.score.ndim == 1
    score = ledger.score if two_class else ledger.lead
    learner = moment.kind.capitalize()
    return {
        "Row": run.data.row_numbers[ledger.rows[lines]].tolist(),
        f"Value of {run.data.feature_names[feature]}": written(
            run.data.X[ledger.rows, feature], partial(cell_value, run, feature)
        ),
        "Class": names[ledger.y[lines]].tolist(),
        "Weight before": weights(ledger.before, exact.before if exact else None),
        f"{learner}'s vote": names[ledger.vote[lines]].tolist(),
        f"{learner} is": np.where(ledger.wrong[lines], WRONG, RIGHT).tolist(),
        "Factor": written(ledger.factor),
        "Weight after": weights(ledger.after, exact.after if exact else None),
        "Running score" if two_class else "Running lead": written(score, signed),
        "Ensemble is": np.where(ledger.ensemble_wrong[lines], WRONG, RIGHT).tolist(),
    }


def ledger_totals(moment: Moment) -> dict[str, str]:
    """The ledger's last line, over every row."""
    ledger, exact = moment.ledger, moment.exact
    before = exact.error if exact else number(ledger.error)
    after = exact.error_after if exact else number(ledger.error_after)
    return {
        "Row": "Wrong rows",
        "Weight before": f"ε = {before}",
        f"{moment.kind.capitalize()} is": f"{ledger.wrong.sum():,} of {len(ledger.rows):,}",
        "Weight after": f"together {after}",
        "Ensemble is": f"{ledger.ensemble_wrong.sum():,} of {len(ledger.rows):,}",
    }


def candidate_columns(run: Run, t: int, search: Survey, lines: np.ndarray) -> Columns:
    listed = search.listed
    denominator = common_denominator(run.history, t - 1, run.settings.rate)
    features = listed.feature[lines].tolist()
    columns: Columns = {
        "Rank": (np.argsort(search.ranking)[lines] + 1).tolist(),
        "Feature": [run.data.feature_names[feature] for feature in features],
        "Threshold": [cell_value(run, listed.feature[i], listed.threshold[i]) for i in lines],
    }
    if run.history.n_classes == 2:
        for vote, errors in enumerate(listed.directed[:, lines]):
            heading = f"ε with {class_name(run, vote)} below"
            columns[heading] = [weight_text(error, denominator) for error in errors]
    columns["Best direction"] = [
        direction(run, listed.left_vote[i], listed.right_vote[i]) for i in lines
    ]
    gaps = [run.space.axis(feature).has_missing for feature in features]
    if any(gaps):
        sides = np.where(listed.missing_left[lines], "below", "above")
        columns["Missing values go"] = np.where(gaps, sides, "").tolist()
    columns["Weighted error ε"] = [weight_text(listed.error[i], denominator) for i in lines]
    if name := score_name(run):
        columns[name] = [number(listed.score[i]) for i in lines]
    return columns


def direction(run: Run, left_vote: int, right_vote: int) -> str:
    left, right = class_name(run, left_vote), class_name(run, right_vote)
    return f"{left} on both sides" if left == right else f"{left} at or below, {right} above"


def vote_columns(run: Run, votes: Tally, lines: np.ndarray) -> Columns:
    names, steps = run.data.class_names, votes.steps[lines]
    columns: Columns = {"Round": (lines + 1).tolist()}
    if not run.one_vs_rest:
        columns[learner_kind(run).capitalize()] = [rule(run, run.trees[t]) for t in lines]
    favoured = np.where(steps > 0, names[votes.up], names[votes.down])
    return columns | {
        "Favours": np.where(steps == 0, "neither", favoured).tolist(),
        "Adds": list(map(signed, steps.tolist())),
        "Running total": list(map(signed, votes.running[lines].tolist())),
    }


def race_columns(run: Run, race: Race, lines: np.ndarray) -> Columns:
    columns: Columns = {"Round": (lines + 1).tolist()}
    headings = ("Your stump", "Your"), ("The algorithm's stump", "Its")
    sides = zip(headings, (race.yours, race.rival), race.standings, strict=True)
    for (stump, whose), history, wrong in sides:
        trees, played = list(history.learners), [t for t in lines.tolist() if t < len(history)]
        errors = [
            weight_text(history.errors[t], common_denominator(history, t, race.rate))
            for t in played
        ]
        side = {
            stump: [rule(run, trees[t]) for t in played],
            f"{whose} ε": errors,
            f"{whose} α": [number(history.alphas[t]) for t in played],
            f"{whose} rows wrong": [f"{wrong[t]:,}" for t in played],
        }
        ended = [""] * (len(lines) - len(played))
        columns |= {heading: cells + ended for heading, cells in side.items()}
    return columns

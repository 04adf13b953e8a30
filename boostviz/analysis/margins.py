"""Margins, the bound on the training error, and the effective number of rows.

A row's margin is how far the score of its own class leads the best of the other classes.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from boostviz.analysis.metrics import frame_count, score_blocks
from boostviz.core import Ensemble, History
from boostviz.core.weights import LARGEST_EXPONENT
from boostviz.progress import Progress, no_progress

MOST_QUANTILES = 128
QUANTILE_CELLS = 100_000  # over all frames, roughly


def margins(
    ensemble: Ensemble,
    X: np.ndarray,
    codes: np.ndarray,
    rounds: int | None = None,
    progress: Progress = no_progress,
) -> np.ndarray:
    """(rows,) each row's lead after `rounds`, as a share of the largest lead there could be.

    `codes` are class indices, and `rounds` defaults to those of the finished model. A margin
    is positive where the ensemble is right, 0 before any round, and −1 for a class it never saw.
    """
    rounds = ensemble.best_round if rounds is None else min(rounds, ensemble.n_rounds)
    if not rounds:
        return np.zeros(len(codes))
    running = ensemble.running_scores(X)
    for done in range(rounds + 1):
        scores = next(running)
        progress(done, rounds)
    return _normalised(scores[None], np.asarray(codes), largest_leads(ensemble)[[rounds - 1]])[0]


def margin_blocks(ensemble: Ensemble, X: np.ndarray, codes: np.ndarray) -> Iterator[np.ndarray]:
    """Margins for consecutive frames, in blocks shaped (frames, rows)."""
    if not ensemble.n_rounds:
        yield margins(ensemble, X, codes)[None]
        return
    largest, done = largest_leads(ensemble), 0
    for scores in score_blocks(ensemble, X):
        yield _normalised(scores, codes, largest[done : done + len(scores)])
        done += len(scores)


def largest_leads(ensemble: Ensemble) -> np.ndarray:
    """(rounds,) the lead of a row that got the starting score and the most from every learner."""
    alphas = np.zeros((ensemble.n_rounds, len(ensemble.histories)))
    for booster, history in enumerate(ensemble.histories):
        terms = (round_.term(history.n_classes) for round_ in history.rounds)
        alphas[: len(history), booster] = [np.abs(term.values).max() for term in terms]
    # Under one-vs-rest a lead is one booster's α for a row plus another's against it.
    start = np.abs(ensemble.start) if ensemble.one_vs_rest else np.abs(ensemble.start).max()
    largest = np.sort(start + alphas.cumsum(axis=0), axis=1)[:, -2:].sum(axis=1)
    return np.where(largest > 0, largest, 1.0)


def leads(scores: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """(frames, rows) the own class's score less the best other class's; −∞ for an unseen class."""
    if scores.ndim == 2:
        return np.where(codes < 2, scores * (2 * codes - 1), -np.inf)
    own = codes[:, None] == np.arange(scores.shape[2])
    best_of = scores.max
    return best_of(2, where=own, initial=-np.inf) - best_of(2, where=~own, initial=-np.inf)


def _normalised(scores: np.ndarray, codes: np.ndarray, largest: np.ndarray) -> np.ndarray:
    return (leads(scores, codes) / largest[:, None]).clip(-1, 1)


@dataclass(frozen=True)
class Distribution:
    """The margins of some rows in every frame: `shares[i]` of them lie at or below `quantiles`."""

    rows: int
    shares: np.ndarray  # (quantiles,)
    quantiles: np.ndarray  # (frames, quantiles) true margins, from the lowest to the highest
    negative: np.ndarray  # (frames,) how many rows
    median: np.ndarray  # (frames,)


def margin_distribution(
    ensemble: Ensemble, X: np.ndarray, codes: np.ndarray, progress: Progress = no_progress
) -> Distribution:
    rows, frames = len(X), frame_count(ensemble)
    detail = min(QUANTILE_CELLS // frames + 2, MOST_QUANTILES, rows)
    ranks = np.linspace(0, rows - 1, detail).round().astype(int)
    parts, done = [], 0
    for block in margin_blocks(ensemble, X, codes):
        block.sort(axis=1)
        median = block[:, [(rows - 1) // 2, rows // 2]].mean(axis=1)
        parts.append((block[:, ranks], np.count_nonzero(block < 0, axis=1), median))
        done += len(block)
        progress(done, frames)
    return Distribution(rows, (ranks + 1) / rows, *map(np.concatenate, zip(*parts, strict=True)))


def error_bound(ensemble: Ensemble) -> np.ndarray:
    """(rounds,) ∏Z, which `training_error` cannot exceed.

    One-vs-rest gets a row wrong only if one of its boosters does, so there the products add up.
    """
    normalisers = np.ones((ensemble.n_rounds, len(ensemble.histories)))
    for booster, history in enumerate(ensemble.histories):
        normalisers[: len(history), booster] = history.normalisers
    logs = np.log(normalisers.clip(np.finfo(float).tiny)).cumsum(axis=0)
    return np.exp(logs.clip(max=LARGEST_EXPONENT)).sum(axis=1)


def training_error(
    ensemble: Ensemble, codes: np.ndarray, progress: Progress = no_progress
) -> np.ndarray:
    """(rounds,) with each row counting as much as its starting weight."""
    history, errors = ensemble.histories[0], []
    for scores in score_blocks(ensemble, history.X):
        errors += ((ensemble.decide(scores) != codes) @ history.start).tolist()
        progress(len(errors), frame_count(ensemble))
    return np.array(errors[: ensemble.n_rounds])


def effective_rows(history: History, progress: Progress = no_progress) -> np.ndarray:
    """(rounds + 1,) Kish's 1 / Σw², from the start: n equal weights amount to n rows."""
    sizes = []
    for weights in history.staged_weights():
        sizes.append(1 / weights.dot(weights))
        progress(len(sizes), len(history) + 1)
    return np.array(sizes)

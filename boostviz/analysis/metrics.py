"""How a model does on a set of rows after every round: its mistakes and its ROC curves.

A run is shown one frame per round, and a run with no rounds as one frame.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

import numpy as np

from boostviz.progress import Progress, no_progress

BLOCK_CELLS = 200_000  # rounds are handled in blocks of about this size, so memory stays flat
ROC_DETAIL = 80
ROC_VERTICES = 400_000  # over all rounds and classes, roughly


class Staged(Protocol):
    """An Ensemble, or a baseline that answers as one does."""

    @property
    def n_rounds(self) -> int: ...
    @property
    def n_classes(self) -> int: ...
    def scores(self, X: np.ndarray) -> np.ndarray: ...
    def staged_scores(self, X: np.ndarray) -> Iterator[np.ndarray]: ...
    def decide(self, scores: np.ndarray) -> np.ndarray: ...
    def probabilities(self, scores: np.ndarray) -> np.ndarray: ...


def frame_count(model: Staged) -> int:
    return max(model.n_rounds, 1)


def score_blocks(model: Staged, X: np.ndarray) -> Iterator[np.ndarray]:
    """Scores for consecutive frames, in blocks shaped (frames, rows) or (frames, rows, classes)."""
    if not model.n_rounds:
        yield model.scores(X)[None]
        return
    staged = model.staged_scores(X)
    size = max(BLOCK_CELLS // (len(X) * (model.n_classes - 1)), 1)
    while block := list(islice(staged, size)):
        yield np.stack(block)


def class_scores(model: Staged, scores: np.ndarray) -> dict[int, np.ndarray]:
    """What a ROC curve ranks by, per class: the score of two classes, else each probability."""
    if model.n_classes == 2:
        return {1: scores}
    return dict(enumerate(np.moveaxis(model.probabilities(scores), -1, 0)))


def leads(scores: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Of scores (frames, rows) the same. Of (frames, rows, classes), the margin: the score of the
    row's own class minus the best other's. A class that the model never saw scores the least."""
    if scores.ndim == 2:
        return scores
    is_own = codes[:, None] == np.arange(scores.shape[-1])
    own = np.where(is_own, scores, scores.min(axis=-1, keepdims=True)).max(axis=-1)
    return own - np.where(is_own, -np.inf, scores).max(axis=-1)


@dataclass(frozen=True)
class StagedMetrics:
    """A model's results on some rows, one entry per frame."""

    rows: int
    wrong: np.ndarray  # (frames,) how many rows
    watched_wrong: np.ndarray  # (frames, watched rows) which of them
    watched_lead: np.ndarray  # and their `leads`
    roc: dict[int, Curves]  # per class, where the rows hold that class and another

    @property
    def nbytes(self) -> int:
        return 5 * self.watched_wrong.size + sum(2 * c.true_rate.nbytes for c in self.roc.values())

    @property
    def error(self) -> np.ndarray:
        return self.wrong / self.rows

    @property
    def auc(self) -> np.ndarray | None:
        """The mean over classes, or None where the rows hold only one."""
        return np.mean([c.auc for c in self.roc.values()], axis=0) if self.roc else None


def staged_metrics(
    model: Staged,
    X: np.ndarray,
    codes: np.ndarray,
    watched: np.ndarray,
    progress: Progress = no_progress,
) -> StagedMetrics:
    frames = frame_count(model)
    detail = min(max(ROC_VERTICES // (frames * model.n_classes), 8), ROC_DETAIL)
    wrong, watched_wrong, watched_lead = [], [], []
    parts: dict[int, list[Curves]] = {}
    done = 0
    for scores in score_blocks(model, X):
        mistakes = model.decide(scores) != codes
        wrong.append(np.count_nonzero(mistakes, axis=1))
        watched_wrong.append(mistakes[:, watched])
        watched_lead.append(leads(scores[:, watched], codes[watched]).astype(np.float32))
        for code, ranking in class_scores(model, scores).items():
            if 0 < np.count_nonzero(positive := codes == code) < len(codes):
                parts.setdefault(code, []).append(roc_curves(ranking, positive, detail))
        done += len(scores)
        progress(done, frames)
    roc = {code: Curves.join(blocks) for code, blocks in parts.items()}
    return StagedMetrics(
        len(X), np.hstack(wrong), np.vstack(watched_wrong), np.vstack(watched_lead), roc
    )


@dataclass(frozen=True)
class Curves:
    """One curve per round, laid end to end: round i has `lengths[i]` vertices."""

    auc: np.ndarray
    false_rate: np.ndarray
    true_rate: np.ndarray
    lengths: np.ndarray

    @staticmethod
    def join(parts: list[Curves]) -> Curves:
        return Curves(*map(np.concatenate, zip(*(vars(p).values() for p in parts), strict=True)))


def roc_curves(scores: np.ndarray, positive: np.ndarray, detail: int) -> Curves:
    """Curves for `scores` (rounds, rows), given which rows are `positive` (some, but not all).

    Areas are exact, with ties counting half. The vertices kept for drawing are true vertices,
    and those left out lie within 1/`detail` of a kept one.
    """
    rounds, rows = scores.shape
    positives = int(positive.sum())
    negatives = rows - positives
    order = np.argsort(scores, axis=1)[:, ::-1]
    ranked = np.take_along_axis(scores, order, axis=1)
    found = np.zeros((rounds, rows + 1), dtype=np.int32)
    np.cumsum(positive[order], axis=1, out=found[:, 1:])

    # A curve has a vertex at the origin and after each group of equal scores.
    is_vertex = np.ones((rounds, rows + 1), dtype=bool)
    np.not_equal(ranked[:, 1:], ranked[:, :-1], out=is_vertex[:, 1:-1])
    vertices = np.flatnonzero(is_vertex)
    origins = np.searchsorted(vertices, np.arange(rounds) * (rows + 1))
    true = found.ravel()[vertices].astype(np.int64)
    false = vertices % (rows + 1) - true

    # The jump back to the next round's origin has negative width, and no area.
    twice_areas = np.maximum(np.diff(false), 0) * (true[1:] + true[:-1])
    auc = np.add.reduceat(twice_areas, origins) / (2 * positives * negatives)

    stretch = (false * (detail / negatives) + true * (detail / positives)).astype(np.int32)
    changes = stretch[1:] != stretch[:-1]
    kept = np.append(changes, True)
    kept[1:] |= changes
    kept[origins] = True
    return Curves(
        auc,
        (false[kept] / negatives).astype(np.float32),
        (true[kept] / positives).astype(np.float32),
        np.add.reduceat(kept, origins, dtype=np.intp),
    )

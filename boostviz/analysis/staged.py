"""How the ensemble does on a set of rows after every round."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from boostviz.analysis.roc import Curves, roc_curves
from boostviz.core import AdaBoost

Progress = Callable[[int, int], None]

BLOCK_CELLS = 200_000  # rounds are handled in blocks of about this size, so memory stays flat
ROC_DETAIL = 80
ROC_VERTICES = 400_000  # over all rounds and classes, roughly


def no_progress(done: int, total: int) -> None:
    """The Progress to pass when nobody is watching."""


def share_of(progress: Progress, stage: int, stages: int) -> Progress:
    """Progress for one of several equal stages of a job."""
    return lambda done, total: progress(stage * total + done, stages * total)


def frame_count(model: AdaBoost) -> int:
    """A run is shown one frame per round, and a run with no rounds as one frame."""
    return max(model.n_rounds_, 1)


def score_blocks(model: AdaBoost, X: np.ndarray) -> Iterator[np.ndarray]:
    """Scores for consecutive frames, in blocks shaped (frames, rows) or (frames, rows, classes)."""
    if not model.n_rounds_:
        yield model.decision_function(X)[None]
        return
    staged = model.staged_decision_function(X)
    size = max(BLOCK_CELLS // (len(X) * (len(model.classes_) - 1)), 1)
    while block := list(islice(staged, size)):
        yield np.stack(block)


def scores_after(model: AdaBoost, X: np.ndarray, rounds: int) -> np.ndarray:
    """The scores after that many rounds, which is 0 only for a run with no rounds."""
    if rounds == model.best_round_:
        return model.decision_function(X)
    return next(islice(model.staged_decision_function(X), rounds - 1, None))


def class_scores(model: AdaBoost, scores: np.ndarray) -> dict[int, np.ndarray]:
    """What a ROC curve ranks by, per class: the score of two classes, else each probability."""
    if len(model.classes_) == 2:
        return {1: scores}
    return dict(enumerate(np.moveaxis(model.probabilities(scores), -1, 0)))


@dataclass(frozen=True)
class Record:
    """The ensemble's results on some rows, one entry per frame."""

    rows: int
    wrong: np.ndarray  # (frames,) how many rows
    watched_wrong: np.ndarray  # (frames, watched rows) which of them
    roc: dict[int, Curves]  # per class, where the rows hold that class and another

    @property
    def error(self) -> np.ndarray:
        return self.wrong / self.rows

    @property
    def auc(self) -> np.ndarray | None:
        """The mean over classes, or None where the rows hold only one."""
        return np.mean([c.auc for c in self.roc.values()], axis=0) if self.roc else None


def keep_record(
    model: AdaBoost,
    X: np.ndarray,
    codes: np.ndarray,
    watched: np.ndarray,
    progress: Progress = no_progress,
) -> Record:
    frames = frame_count(model)
    detail = min(max(ROC_VERTICES // (frames * len(model.classes_)), 8), ROC_DETAIL)
    wrong, watched_wrong = [], []
    parts: dict[int, list[Curves]] = {}
    done = 0
    for scores in score_blocks(model, X):
        mistakes = model.decide(scores) != codes
        wrong.append(np.count_nonzero(mistakes, axis=1))
        watched_wrong.append(mistakes[:, watched])
        for code, ranking in class_scores(model, scores).items():
            if 0 < np.count_nonzero(positive := codes == code) < len(codes):
                parts.setdefault(code, []).append(roc_curves(ranking, positive, detail))
        done += len(scores)
        progress(done, frames)
    roc = {code: Curves.join(blocks) for code, blocks in parts.items()}
    return Record(len(X), np.concatenate(wrong), np.concatenate(watched_wrong), roc)

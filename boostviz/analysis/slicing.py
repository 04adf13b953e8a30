"""Where to slice wide data, so that the map shows a boundary."""

from __future__ import annotations

import numpy as np

from boostviz.analysis.plane import Space
from boostviz.core import AdaBoost
from boostviz.data.dataset import Dataset

SAMPLED_ROWS, PROBES, CANDIDATES = 1000, 150, 12
WORTHWHILE_GAIN = 0.1  # in agreement; short of it, the medians are easier to explain


def telling_row(model: AdaBoost, data: Dataset, shown: tuple[int, int]) -> int | None:
    """A borderline training row whose slice is more like the full model than the medians' is.

    Held at their medians, the other features often outvote the two on show everywhere, and the
    map is one colour. None means that the medians will do.
    """
    if data.X.shape[1] <= 2:
        return None
    sample = np.random.default_rng(0).permutation(len(data.X))[:SAMPLED_ROWS]
    scores = model.decision_function(data.X[sample])
    lead = np.abs(scores) if scores.ndim == 1 else np.ptp(np.sort(scores)[:, -2:], axis=1)
    borderline = sample[np.argsort(lead, kind="stable")[:CANDIDATES]]

    probes, verdicts = sample[:PROBES], model.decide(scores[:PROBES])
    slices = np.vstack([Space(data).held, data.X[borderline]])[:, None].repeat(len(probes), axis=1)
    slices[:, :, shown] = data.X[probes][:, shown]
    on_slices = model.decide(model.decision_function(slices.reshape(-1, data.X.shape[1])))
    # Each class counts equally, or a map in the commonest one's colour would do well.
    weights = 1 / np.bincount(verdicts)[verdicts]
    agreement = (on_slices.reshape(len(slices), -1) == verdicts) @ weights / weights.sum()
    best = int(agreement[1:].argmax())
    return int(borderline[best]) if agreement[1 + best] > agreement[0] + WORTHWHILE_GAIN else None

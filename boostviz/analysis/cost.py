"""How long work will take, in seconds, before it starts.

The constants were fitted to timings of 127 random runs, from 100 to 80,000 rows and up to 40
classes and depth 6. Nine estimates in ten were within a factor of two.
"""

from __future__ import annotations

from boostviz.data.dataset import Dataset
from boostviz.settings import ModelSettings


def fit_seconds(settings: ModelSettings, data: Dataset) -> float:
    """To fit one ensemble to the training rows."""
    rows, classes = len(data.X), len(data.classes)
    # The search skips the zeros of one-hot features, so a column counts about once.
    categories = data.categories or {}
    columns = len({categories.get(name, (name,))[0] for name in data.feature_names})
    boosters, own_classes = (classes, 2) if settings.one_vs_rest(classes) else (1, classes)
    per_split = 2.5e-5 + rows * (8e-9 + 1e-9 * columns)
    if own_classes > 2 or settings.algorithm == "real" or settings.criterion == "gini":
        per_split += 3.5e-5 + 8e-8 * own_classes * columns * rows**0.4
    splits = settings.rounds * boosters * (2**settings.depth - 1) ** 0.85
    return 1.5e-3 + 4.5e-8 * data.X.size + splits * per_split


def scoring_seconds(settings: ModelSettings, data: Dataset) -> float:
    """To score and draw every row after every round."""
    rows, classes = len(data.X) + len(data.X_test), len(data.classes)
    leaves = (classes if settings.one_vs_rest(classes) else 1) * 2**settings.depth
    curves = 1 if classes == 2 else classes
    return 0.02 + settings.rounds * (leaves * (1.2e-5 + 5e-10 * rows) + 3.8e-8 * rows * curves)


def run_seconds(settings: ModelSettings, data: Dataset) -> float:
    return fit_seconds(settings, data) + scoring_seconds(settings, data)

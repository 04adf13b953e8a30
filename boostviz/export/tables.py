"""A run as two tables: one line per round, and one per row."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import pandas as pd

from boostviz.analysis.margins import margins
from boostviz.comparison import regression_errors
from boostviz.experiment import Results, Run
from boostviz.explain.rules import rule


def round_table(run: Run, results: Results | None) -> pd.DataFrame:
    """Under one-vs-rest each round has a line per class. A regression has no `results`."""
    by_round = pd.DataFrame({"round": np.arange(run.frames) + 1})
    if results:
        for name, metrics in results.metrics.items():
            by_round[f"{name} rows wrong"] = metrics.wrong
            by_round[f"{name} error"] = metrics.error
            by_round[f"{name} AUC"] = metrics.auc
    else:
        for name, errors in regression_errors(run).items():
            by_round[f"{name} typical error"] = errors.rms
            by_round[f"{name} loss"] = errors.loss
    boosters = []
    for focus, history in enumerate(run.ensemble.histories):
        focused = replace(run, focus=focus)
        columns = {
            "round": np.arange(len(history)) + 1,
            **({"class": run.data.class_names[focus]} if run.one_vs_rest else {}),
            "rule": [rule(focused, tree) for tree in focused.trees],
            "feature": [run.data.feature_names[feature] for feature in history.features],
            "threshold": history.thresholds,
            **({"weighted error": history.errors} if results else {}),
            "mean step" if run.settings.gradient else "alpha": history.alphas,
        }
        boosters.append(pd.DataFrame(columns))
    learners = pd.concat(boosters).sort_values("round", kind="stable")
    return learners.merge(by_round, on="round")


def row_table(run: Run) -> pd.DataFrame:
    """Every row under the finished model. Only the training rows of classes have a weight."""
    data, ensemble = run.data, run.ensemble
    X = np.vstack([data.X, data.X_test])
    y, predicted = np.concatenate([data.targets, data.test_targets]), ensemble.predict(X)
    sets = [*np.where(run.trained_rows, "training", "validation"), *["test"] * len(data.X_test)]
    if data.classes:
        names, margin = np.array(data.class_names, dtype=object), margins(ensemble, X, y)
        columns = {"class": names[y], "prediction": names[predicted], "margin": margin}
    else:
        columns = {"target": y, "prediction": predicted, "residual": y - predicted}
    table = pd.DataFrame({"set": sets, **columns})
    table.insert(0, "row", np.concatenate([data.row_numbers, data.test_row_numbers]))
    for name, history in zip(data.class_names, ensemble.histories, strict=False):
        weights = history.weights(min(ensemble.best_round, len(history)))
        table[f"weight for {name}" if run.one_vs_rest else "weight"] = pd.Series(weights)
    return pd.concat([table, pd.DataFrame(X, columns=list(data.feature_names))], axis=1)

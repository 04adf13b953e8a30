"""A run as two tables: one line per round, and one per row."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import pandas as pd

from boostviz.analysis.margins import margins
from boostviz.experiment import Results, Run
from boostviz.explain.rules import rule


def round_table(run: Run, results: Results) -> pd.DataFrame:
    """Under one-vs-rest each round has a line per class."""
    ensemble = pd.DataFrame({"round": np.arange(run.frames) + 1})
    for name, record in results.metrics.items():
        ensemble[f"{name} rows wrong"] = record.wrong
        ensemble[f"{name} error"] = record.error
        ensemble[f"{name} AUC"] = record.auc
    chains = []
    for focus, history in enumerate(run.ensemble.histories):
        chain = replace(run, focus=focus)
        columns = {
            "round": np.arange(len(history)) + 1,
            **({"class": run.data.class_names[focus]} if run.one_vs_rest else {}),
            "rule": [rule(chain, tree) for tree in chain.trees],
            "feature": [run.data.feature_names[feature] for feature in history.features],
            "threshold": history.thresholds,
            "weighted error": history.errors,
            "alpha": history.alphas,
        }
        chains.append(pd.DataFrame(columns))
    learners = pd.concat(chains).sort_values("round", kind="stable")
    return learners.merge(ensemble, on="round")


def row_table(run: Run) -> pd.DataFrame:
    """Every row under the finished model. Only training rows have a weight."""
    data, model = run.data, run.ensemble
    X = np.vstack([data.X, data.X_test])
    codes = np.concatenate([data.codes, data.test_codes])
    names = np.array(data.class_names, dtype=object)
    sets = [*np.where(run.trained_rows, "training", "validation"), *["test"] * len(data.X_test)]
    table = pd.DataFrame(
        {"set": sets, "class": names[codes], "prediction": names[model.predict(X)]}
    )
    table.insert(0, "row", np.concatenate([data.row_numbers, data.test_row_numbers]))
    table["margin"] = margins(model, X, codes)
    for name, history in zip(data.class_names, model.histories, strict=False):
        weights = history.weights(min(model.best_round, len(history)))
        table[f"weight for {name}" if run.one_vs_rest else "weight"] = pd.Series(weights)
    return pd.concat([table, pd.DataFrame(X, columns=list(data.feature_names))], axis=1)

"""Gradient boosting beside scikit-learn's exact one and LightGBM: `python -m benchmarks.gradient`.

Each fits 100 rounds at rate 0.1 on one thread. A time is the best of about a second's repeats.
"""

from functools import partial

from lightgbm import LGBMClassifier, LGBMRegressor
from sklearn import ensemble

from benchmarks.fit_tables import best_time, milliseconds, print_heading, print_row, spheres
from boostviz import GradientBoosting, GradientBoostingRegressor

SIZES = [(400, 2), (2000, 10), (20_000, 20), (7000, 45)]
MODELS = {
    "log loss": (GradientBoosting, ensemble.GradientBoostingClassifier, LGBMClassifier),
    "squared": (GradientBoostingRegressor, ensemble.GradientBoostingRegressor, LGBMRegressor),
}


def main() -> None:
    names = "boostviz, ms", "× scikit-learn", "× LightGBM"
    print_heading("Rows × features", "Loss", "Depth", *names)
    for n_rows, n_features in SIZES:
        X, classes, *_ = spheres(n_rows, n_features)
        for loss, (own, exact, binned) in MODELS.items():
            y = classes if loss == "log loss" else (X[:, :10] ** 2).sum(axis=1)
            for depth in (1, 3):
                quiet = {"num_leaves": 2**depth, "n_jobs": 1, "verbose": -1}
                models = (
                    own(max_depth=depth),
                    exact(max_depth=depth),
                    binned(max_depth=depth, **quiet),
                )
                ours, *theirs = (best_time(partial(model.fit, X, y))[0] for model in models)
                ratios = (f"{seconds / ours:.1f}" for seconds in theirs)
                print_row(
                    [f"{n_rows:,} × {n_features}", loss, str(depth), milliseconds(ours), *ratios]
                )


if __name__ == "__main__":
    main()

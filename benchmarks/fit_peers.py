"""Boosting in other libraries. Each function fits, and returns the model's predict function."""

from collections.abc import Callable

import cv2
import lightgbm
import mlpack
import numpy as np
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

Predict = Callable[[np.ndarray], np.ndarray]


def scikit_learn_model(rounds: int, depth: int = 1) -> AdaBoostClassifier:
    tree = DecisionTreeClassifier(max_depth=depth)
    return AdaBoostClassifier(tree, n_estimators=rounds, random_state=0)


def scikit_learn(X: np.ndarray, y: np.ndarray, rounds: int, depth: int = 1) -> Predict:
    return scikit_learn_model(rounds, depth).fit(X, y).predict


def opencv(X: np.ndarray, y: np.ndarray, rounds: int) -> Predict:
    model = cv2.ml.Boost.create()
    model.setBoostType(cv2.ml.BOOST_DISCRETE)
    model.setWeakCount(rounds)
    model.setMaxDepth(1)
    model.setWeightTrimRate(0)  # by default it drops the lightest rows, which is not AdaBoost
    model.train(X.astype(np.float32), cv2.ml.ROW_SAMPLE, y.astype(np.int32))
    return lambda rows: model.predict(rows.astype(np.float32))[1].ravel()


def ml_pack(X: np.ndarray, y: np.ndarray, rounds: int) -> Predict:
    model = mlpack.Adaboost(iterations=rounds, tolerance=1e-300, copy_all_inputs=True)
    return model.fit(labels=y, training=X).predict


def light_gbm(X: np.ndarray, y: np.ndarray, rounds: int, threads: int) -> Predict:
    """Gradient boosting on binned stumps: another algorithm, and the speed to aim for."""
    settings = {"objective": "binary", "num_leaves": 2, "learning_rate": 1.0, "verbose": -1}
    model = lightgbm.train({**settings, "num_threads": threads}, lightgbm.Dataset(X, y), rounds)
    return lambda rows: model.predict(rows) > 0.5

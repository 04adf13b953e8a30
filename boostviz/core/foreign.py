"""Other libraries' boosted trees as an Ensemble, read through their public interfaces.

Neither LightGBM nor XGBoost is imported unless a model of theirs is given.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import issparse
from sklearn import ensemble as sklearn_ensemble
from sklearn.tree import DecisionTreeClassifier

from boostviz.core import losses
from boostviz.core.boosting import Round, terms_of
from boostviz.core.ensemble import Ensemble
from boostviz.core.gradient import (
    Descent,
    ensemble_of,
    histories_of,
    outputs_of,
    replayed,
    round_of,
)
from boostviz.core.history import History
from boostviz.core.scores import Term
from boostviz.core.stopping import StopReason
from boostviz.core.tree import Tree, before_rounding
from boostviz.text import model as text

Node = tuple[int, float, bool, Any, Any] | float
"""A split's feature, threshold, side for missing values and two children; or a leaf's value."""

LIGHTGBM_ZERO = float(np.float32(1e-35))
LOSSES: dict[str, type[losses.Loss]] = {
    **dict.fromkeys(("log_loss", "binary", "binary:logistic"), losses.LogLoss),
    **dict.fromkeys(("multiclass", "multi:softprob", "multi:softmax"), losses.LogLoss),
    **dict.fromkeys(("squared_error", "regression", "reg:squarederror"), losses.SquaredError),
    **dict.fromkeys(("absolute_error", "regression_l1", "reg:absoluteerror"), losses.AbsoluteError),
    "exponential": losses.ExponentialLoss,
    "huber": losses.Huber,
}


class Trees(NamedTuple):
    """A model that adds up regression trees."""

    terms: list[Term]  # round after round, and within one, output after output
    outputs: int
    objective: str
    scores: Callable[[Any, int], np.ndarray]  # the library's own, after that many rounds
    best_round: int | None = None


def library_of(model: Any) -> str:
    """The name of its package, or "" for a model that cannot be read."""
    ours = (
        sklearn_ensemble.AdaBoostClassifier,
        sklearn_ensemble.GradientBoostingClassifier,
        sklearn_ensemble.GradientBoostingRegressor,
    )
    homes = {kind.__module__.partition(".")[0] for kind in type(model).__mro__}
    return "sklearn" if isinstance(model, ours) else "".join(homes & {"lightgbm", "xgboost"})


def is_classifier(model: Any) -> bool:
    if isinstance(model, sklearn_ensemble.AdaBoostClassifier):
        return True
    return not _loss(_READERS[library_of(model)](model)).regression


def as_array(model: Any, X: Any) -> np.ndarray:
    """The features as the model sees them. To XGBoost, what a sparse matrix omits is missing."""
    if not issparse(X):
        return np.array(X, dtype=np.float64, order="F")
    dense, given = np.full(X.shape, np.nan if library_of(model) == "xgboost" else 0.0), X.tocoo()
    dense[given.row, given.col] = given.data
    return np.asfortranarray(dense)


def foreign_ensemble(model: Any, X: Any, labels: np.ndarray, weights: np.ndarray) -> Ensemble:
    """`X` is as the model takes it, and `labels` are class indices or the target.

    Raises ValueError unless the Ensemble gives the library's own scores for these rows.
    """
    rows, held = as_array(model, X), np.zeros(len(labels), dtype=bool)
    if isinstance(model, sklearn_ensemble.AdaBoostClassifier):
        return _sklearn_adaboost(model, rows, labels, weights)
    found = _READERS[library_of(model)](model)
    loss, step = _loss(found), found.outputs
    if isinstance(loss, losses.Huber) and library_of(model) == "sklearn":
        loss.alpha = model.alpha
    rounds = [found.terms[at : at + step] for at in range(0, len(found.terms), step)]
    y = outputs_of(labels, step)

    # Libraries keep their starting score in different places, and LightGBM in its first trees.
    start = loss.start(y, weights)
    first = np.reshape(found.scores(X, 1), (len(rows), step))[0]
    rounds[0] = [
        term._replace(values=term.values + score - term.values[term.tree.leaves(rows[:1])] - zero)
        for term, score, zero in zip(rounds[0], first, start, strict=True)
    ]
    scores = start[:, None].repeat(len(rows), axis=1)
    kept, means = [], [loss.mean(y, scores, weights)]
    for steps in replayed(rounds, loss, rows, y, scores, weights):
        kept.append(tuple(round_of(own, weights) for own in steps))
        means.append(loss.mean(y, scores, weights))
    theirs = np.reshape(found.scores(X, len(rounds)), (len(rows), step)).T
    if not np.allclose(scores, theirs, rtol=0, atol=1e-4 * np.abs(theirs).max()):  # 32-bit sums
        raise ValueError(text.NOT_A_SUM_OF_TREES())
    descent = Descent(loss, start, tuple(kept), np.array(means))
    histories = histories_of(descent, StopReason.COMPLETED, rows, labels, weights)
    return ensemble_of(histories, found.best_round or len(rounds), rows.shape[1], held)


def _loss(found: Trees) -> losses.Loss:
    if found.objective not in LOSSES or not found.terms:
        raise ValueError(text.UNKNOWN_OBJECTIVE(name=found.objective, known=", ".join(LOSSES)))
    if (found.outputs > 1 and LOSSES[found.objective] is not losses.LogLoss) or found.outputs == 2:
        raise ValueError(text.NOT_A_SUM_OF_TREES())
    return losses.MultinomialLoss(found.outputs) if found.outputs > 1 else LOSSES[found.objective]()


def _term(root: Any, read: Callable[[Any], Node]) -> Term:
    """A tree from its root, level by level."""
    queue, nodes = [root], []
    for node in map(read, queue):
        if isinstance(node, tuple):
            nodes.append((*node[:3], len(queue), len(queue) + 1, 0.0))
            queue += node[3:]
        else:
            nodes.append((-1, 0.0, False, -1, -1, node))
    if len(nodes) == 1:  # a Tree's root is always a split
        return Term(Tree.stump(0, np.finfo(float).max, 0, 0), np.full(3, nodes[0][-1]))
    *splits, values = map(np.array, zip(*nodes, strict=True))
    return Term(Tree(*splits, vote=np.zeros(len(nodes), dtype=np.intp)), values)  # type: ignore[misc]


def sklearn_term(nodes: Any, values: Sequence[float]) -> Term:
    """A fitted scikit-learn tree's `tree_`, with a value for each of its nodes."""
    left, right, feature = nodes.children_left, nodes.children_right, nodes.feature
    thresholds, missing_left = before_rounding(nodes.threshold), nodes.missing_go_to_left > 0

    def read(i: int) -> Node:
        if left[i] < 0:
            return float(values[i])
        return feature[i], thresholds[i], missing_left[i], left[i], right[i]

    return _term(0, read)


def _sklearn_adaboost(model: Any, X: np.ndarray, y: np.ndarray, weights: np.ndarray) -> Ensemble:
    """Its `estimator_weights_` are twice our α."""
    if not isinstance(model.estimators_[0], DecisionTreeClassifier):
        raise ValueError(text.SUPPORTED(kind=type(model.estimators_[0]).__name__))
    n_classes, rounds = len(model.classes_), []
    fitted = model.estimators_, model.estimator_errors_, model.estimator_weights_
    for learner, error, weight in zip(*fitted, strict=False):
        tree, votes, _ = sklearn_term(learner.tree_, learner.tree_.value[:, 0].argmax(axis=1))
        rounds.append(Round(tree.with_votes(votes), float(error), weight / 2, np.nan))
    history = History(tuple(rounds), StopReason.COMPLETED, X, y, n_classes, weights)
    terms = tuple(terms_of([round_], n_classes) for round_ in rounds)
    start, held = np.zeros(n_classes if n_classes > 2 else ()), np.zeros(len(X), dtype=bool)
    return Ensemble(start, terms, len(rounds), X.shape[1], (history,), held)


def _sklearn(model: Any) -> Trees:
    trees = [learner.tree_ for learner in model.estimators_.flat]
    terms = [sklearn_term(tree, model.learning_rate * tree.value[:, 0, 0]) for tree in trees]
    staged = getattr(model, "staged_decision_function", model.staged_predict)

    def scores(X: Any, rounds: int) -> np.ndarray:
        return next(own for done, own in enumerate(staged(X), 1) if done == rounds)

    return Trees(terms, model.estimators_.shape[1], model.loss, scores)


def _lightgbm(model: Any) -> Trees:
    booster = getattr(model, "booster_", model)
    dump = booster.dump_model(num_iteration=-1)
    objective, *options = dump.get("objective", "custom").split()
    if dump["average_output"] or {*options} - {"sigmoid:1", f"num_class:{dump['num_class']}"}:
        raise ValueError(text.NOT_A_SUM_OF_TREES())

    def read(node: dict[str, Any]) -> Node:
        if "leaf_value" in node:
            return float(node["leaf_value"])
        if node["decision_type"] != "<=" or node["missing_type"] == "Zero":
            raise ValueError(text.ONLY_NUMERIC_SPLITS())
        threshold = float(node["threshold"])
        if threshold == -LIGHTGBM_ZERO:  # that value itself is read as 0
            threshold = float(np.nextafter(threshold, -1))
        # Where it met no missing value in training, it reads one as 0.
        missing_left = node["default_left"] if node["missing_type"] == "NaN" else threshold >= 0
        children = node["left_child"], node["right_child"]
        return node["split_feature"], threshold, missing_left, *children

    def scores(X: Any, rounds: int) -> np.ndarray:
        return booster.predict(X, num_iteration=rounds, raw_score=True)

    terms = [_term(tree["tree_structure"], read) for tree in dump["tree_info"]]
    best = max(booster.best_iteration, 0)
    return Trees(terms, dump["num_tree_per_iteration"], objective, scores, best)


def _xgboost(model: Any) -> Trees:
    import xgboost

    booster = model.get_booster() if hasattr(model, "get_booster") else model
    learner = json.loads(booster.save_raw("json"))["learner"]
    if learner["gradient_booster"]["name"] != "gbtree":
        raise ValueError(text.NOT_A_SUM_OF_TREES())
    trees = learner["gradient_booster"]["model"]["trees"]
    outputs = max(int(learner["learner_model_param"]["num_class"]), 1)
    if len(trees) != outputs * booster.num_boosted_rounds():
        raise ValueError(text.NOT_A_SUM_OF_TREES())

    def term(tree: dict[str, Any]) -> Term:
        if any(tree["split_type"]):
            raise ValueError(text.ONLY_NUMERIC_SPLITS())
        left, right = tree["left_children"], tree["right_children"]
        conditions = np.array(tree["split_conditions"], dtype=np.float32)  # a leaf's is its value
        thresholds = before_rounding(np.nextafter(conditions, np.float32(-np.inf)))  # it asks <

        def read(i: int) -> Node:
            if left[i] < 0:
                return float(conditions[i])
            missing_left = bool(tree["default_left"][i])
            return tree["split_indices"][i], thresholds[i], missing_left, left[i], right[i]

        return _term(0, read)

    def scores(X: Any, rounds: int) -> np.ndarray:
        rows = xgboost.DMatrix(X, missing=getattr(model, "missing", np.nan))
        span = {"iteration_range": (0, rounds), "validate_features": False}
        return booster.predict(rows, output_margin=True, **span).astype(float)

    best = int(booster.attr("best_iteration") or -1) + 1
    return Trees([*map(term, trees)], outputs, learner["objective"]["name"], scores, best)


_READERS = {"sklearn": _sklearn, "lightgbm": _lightgbm, "xgboost": _xgboost}

"""Check parameters, and work out the starting weights and validation rows."""

from collections.abc import Callable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, is_classifier
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, has_fit_parameter

from boostviz.core.weights import normalised
from boostviz.text.formats import quoted
from boostviz.text.model import OTHER_CLASSES, TOO_FEW_TO_VALIDATE

MAX_DEPTH = 6
MAX_RATE = 1000

Rule = tuple[str, Callable[[Any], bool]]


def _is(kind: type, value: Any) -> bool:
    return isinstance(value, kind) and not isinstance(value, bool)


def _one_of(*options: str) -> Rule:
    return " or ".join(map(repr, options)), lambda v: isinstance(v, str) and v in options


def _is_class_weight(value: Any) -> bool:
    if isinstance(value, Mapping):
        return all(_is(Real, weight) and 0 <= weight < np.inf for weight in value.values())
    return value is None or (isinstance(value, str) and value == "balanced")


def _is_weak_learner(value: Any) -> bool:
    return value is None or (
        isinstance(value, BaseEstimator)
        and is_classifier(value)
        and has_fit_parameter(value, "sample_weight")
    )


_COUNT: Rule = "a whole number of at least 1", lambda v: _is(Integral, v) and v >= 1
_FLAG: Rule = "True or False", lambda v: isinstance(v, bool | np.bool_)
_RULES: dict[str, Rule] = {
    "n_estimators": _COUNT,
    "learning_rate": (
        f"a number above 0 and at most {MAX_RATE}",
        lambda v: _is(Real, v) and 0 < v <= MAX_RATE,
    ),
    "thresholds": _one_of("midpoint", "observed", "grid"),
    "criterion": _one_of("error", "gini"),
    "max_depth": (
        f"a whole number from 1 to {MAX_DEPTH}",
        lambda v: _is(Integral, v) and 1 <= v <= MAX_DEPTH,
    ),
    "algorithm": _one_of("discrete", "real", "huber"),
    "multiclass": _one_of("samme", "ovr"),
    "stop_at_zero_error": _FLAG,
    "class_weight": ("None, 'balanced' or a dict of weights of 0 or more", _is_class_weight),
    "early_stopping": _FLAG,
    "validation_fraction": ("a number between 0 and 1", lambda v: _is(Real, v) and 0 < v < 1),
    "patience": _COUNT,
    "subsample": ("a number above 0 and at most 1", lambda v: _is(Real, v) and 0 < v <= 1),
    "alpha": ("a number between 0 and 1", lambda v: _is(Real, v) and 0 < v < 1),
    "min_weight_fraction_leaf": (
        "a number from 0 to 0.5",
        lambda v: _is(Real, v) and 0 <= v <= 0.5,
    ),
    "progress": ("None or a function of (done, total)", lambda v: v is None or callable(v)),
    "estimator": ("None or a classifier whose fit takes sample_weight", _is_weak_learner),
    "n_jobs": (
        "None or a whole number other than 0",
        lambda v: v is None or (_is(Integral, v) and v != 0),
    ),
    "random_state": (
        "None, a whole number of 0 or more, or a numpy random generator",
        lambda v: (
            v is None
            or (_is(Integral, v) and v >= 0)
            or isinstance(v, np.random.RandomState | np.random.Generator)
        ),
    ),
}


def check_parameters(**parameters: Any) -> None:
    for name, value in parameters.items():
        _check(name, value, _RULES[name])


def check_choice(name: str, value: Any, options: tuple[str, ...]) -> None:
    _check(name, value, _one_of(*options))


def _check(name: str, value: Any, rule: Rule) -> None:
    wanted, holds = rule
    if not holds(value):
        raise ValueError(f"{name} must be {wanted}; got {value!r}.")


def check_same_classes(fitted: np.ndarray, given: np.ndarray) -> None:
    if fitted.tolist() != given.tolist():
        raise ValueError(OTHER_CLASSES(fitted=quoted(fitted), given=quoted(given)))


def checked_target(y: np.ndarray) -> np.ndarray:
    try:
        return check_array(y, dtype=np.float64, ensure_2d=False, copy=True, input_name="y")
    except (TypeError, ValueError) as cause:
        raise ValueError(f"y must be one finite number per row. {cause}") from cause


def encoded_labels(y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted classes, and each row's index into them."""
    try:
        classes, indices = np.unique(y, return_inverse=True)
    except TypeError as cause:
        raise ValueError(f"y must hold labels of one type, with none missing: {cause}.") from cause
    if y.dtype.kind not in "biuU":  # whole numbers and text are always labels
        check_classification_targets(y)
    if len(classes) < 2:
        raise ValueError("y has only one class; boosting needs at least two.")
    return classes, indices


def checked_weights(sample_weight: ArrayLike | None, n_rows: int) -> np.ndarray:
    """The sample weights scaled to sum to 1; equal ones for None."""
    if sample_weight is None:
        return np.full(n_rows, 1 / n_rows)
    try:
        weights = check_array(
            sample_weight, dtype=np.float64, ensure_2d=False, input_name="sample_weight"
        )
    except (TypeError, ValueError) as cause:
        raise ValueError(f"sample_weight must be one finite number per row. {cause}") from cause
    if weights.shape != (n_rows,):
        raise ValueError(f"sample_weight must have shape ({n_rows},); got {weights.shape}.")
    if weights.min() < 0:
        raise ValueError("sample_weight must not be negative.")
    if not weights.any():
        raise ValueError("sample_weight is zero for every row; at least one must be above zero.")
    return normalised(weights)


def class_weighted(
    weights: np.ndarray, y: np.ndarray, classes: np.ndarray, class_weight: str | Mapping | None
) -> np.ndarray:
    """The weights with `class_weight` applied, scaled to sum to 1."""
    if isinstance(class_weight, Mapping):
        labels = classes.tolist()
        unknown = [label for label in class_weight if label not in labels]
        # A fold of a cross-validation may lack a class, so spare keys alone are no mistake.
        if unknown and any(label not in class_weight for label in labels):
            raise ValueError(f"class_weight names {unknown[0]!r}, which is not a class in y.")
        weights = weights * np.array([class_weight.get(label, 1) for label in labels])[y]
        if not weights.any():
            raise ValueError("class_weight leaves every row with zero weight.")
    elif class_weight == "balanced":
        totals = np.bincount(y, weights)
        weights = weights / np.where(totals > 0, totals, 1)[y]
    return normalised(weights)


def validation_rows(
    y: np.ndarray, weights: np.ndarray, fraction: float, seeds: np.random.Generator
) -> np.ndarray:
    """A random share of each class's weighted rows. Every class keeps a row to train on."""
    held_out = np.zeros(len(y), dtype=bool)
    for k in np.unique(y[weights > 0]):
        rows = np.flatnonzero((y == k) & (weights > 0))
        held_out[seeds.permutation(rows)[: min(round(fraction * len(rows)), len(rows) - 1)]] = True
    if not held_out.any():
        raise ValueError(TOO_FEW_TO_VALIDATE(fraction=fraction))
    return held_out


def checked_validation_rows(mask: ArrayLike, weights: np.ndarray) -> np.ndarray:
    mask = np.array(mask)
    if mask.dtype != bool or mask.shape != weights.shape:
        raise ValueError(f"validation_rows must be {len(weights)} booleans, one for each row.")
    if not weights[mask].any() or not weights[~mask].any():
        raise ValueError("validation_rows must hold out some weighted rows, but not all.")
    return mask

"""A visual explorer of boosting, and the estimators behind it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from boostviz.core.estimator import AdaBoost
    from boostviz.core.gradient_estimators import GradientBoosting, GradientBoostingRegressor
    from boostviz.data.dataset import DataError
    from boostviz.data.load import load_file
    from boostviz.experiment import load_dataset
    from boostviz.export.notebook import show

__all__ = [
    "AdaBoost",
    "DataError",
    "GradientBoosting",
    "GradientBoostingRegressor",
    "load_dataset",
    "load_file",
    "show",
]

# Loaded on first use, so that the command does not wait for scikit-learn before it starts.
_HOMES = {
    "AdaBoost": "core.estimator",
    "DataError": "data.dataset",
    "GradientBoosting": "core.gradient_estimators",
    "GradientBoostingRegressor": "core.gradient_estimators",
    "load_dataset": "experiment",
    "load_file": "data.load",
    "show": "export.notebook",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'boostviz' has no attribute {name!r}")
    return getattr(import_module(f"boostviz.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

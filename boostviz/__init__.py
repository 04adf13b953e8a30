"""A visual explorer of AdaBoost, and the estimator behind it."""

from boostviz.core import AdaBoost
from boostviz.data.dataset import DataError
from boostviz.data.load import load_file
from boostviz.experiment import load_dataset
from boostviz.export.notebook import show

__all__ = ["AdaBoost", "DataError", "load_dataset", "load_file", "show"]

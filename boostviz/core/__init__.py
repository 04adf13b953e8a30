"""AdaBoost in numpy. Start reading at `boosting.py`, which holds the loop."""

from boostviz.core.estimator import AdaBoost
from boostviz.core.history import History, OneVsRestHistory
from boostviz.core.scores import decide, probabilities
from boostviz.core.stopping import StopReason
from boostviz.core.teaching import Candidates, candidate_stumps, replay
from boostviz.core.tree import Tree, goes_left

__all__ = [
    "AdaBoost",
    "Candidates",
    "History",
    "OneVsRestHistory",
    "StopReason",
    "Tree",
    "candidate_stumps",
    "decide",
    "goes_left",
    "probabilities",
    "replay",
]

"""Boosting in numpy. Start reading at `adaboost.py`, which holds the loop."""

from boostviz.core.candidates import Candidates, candidate_stumps, replay
from boostviz.core.ensemble import Ensemble
from boostviz.core.history import History
from boostviz.core.scores import Term
from boostviz.core.stopping import StopReason
from boostviz.core.tree import Tree, goes_left

__all__ = [
    "Candidates",
    "Ensemble",
    "History",
    "StopReason",
    "Term",
    "Tree",
    "candidate_stumps",
    "goes_left",
    "replay",
]

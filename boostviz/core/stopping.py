"""Why a run ends."""

from enum import StrEnum


class StopReason(StrEnum):
    COMPLETED = "completed"
    PERFECT = "perfect"
    CHANCE = "chance"
    ZERO_ERROR = "zero_error"
    EARLY = "early"
    COLLAPSED = "collapsed"

    @property
    def explanation(self) -> str:
        """One sentence in plain words."""
        return _EXPLANATIONS[self]


_EXPLANATIONS = {
    StopReason.COMPLETED: "Every round that was asked for ran.",
    StopReason.PERFECT: (
        "The run stopped because one learner got every training row right, "
        "which leaves nothing to correct."
    ),
    StopReason.CHANCE: (
        "The run stopped because the next learner was no better than chance; "
        "raise the depth so that it can combine features."
    ),
    StopReason.ZERO_ERROR: "The run stopped because the ensemble gets every training row right.",
    StopReason.EARLY: "The run stopped because the error on the validation rows stopped falling.",
    StopReason.COLLAPSED: (
        "The run stopped because the weights became too uneven to measure an error; "
        "lower the learning rate."
    ),
}

"""Captions and sentences of the charts that several pages share."""

from boostviz.text import Message

AREA_IS_WEIGHT = Message("Area is weight.")
WRONG_ROWS_GROW = Message("Ringed rows are wrong and grow for the next round.")
WRONG_ROWS_CAPPED = Message("Ringed rows are wrong; the Huber loss caps how far they grow.")
WRONG_ROWS_LAST = Message("Ringed rows are wrong. No round follows.")
NO_WRONG_ROWS = Message("No row is wrong, so no round follows.")

SHADED_REGIONS = Message("Deeper colour is a more confident vote.")
HARD_REGIONS = Message("Each colour is the class that the ensemble predicts.")

ALPHA_FOR_CLASS = Message("Vote α per round for {name}")
PERFECT_ALPHA = Message(
    "With no row wrong α would be infinite, so it is set to outvote the earlier rounds: "
    "all their votes together, plus the vote of a tiny error."
)
PERFECT_ALPHA_NOTE = Message("Round {t}: α = {alpha}, set to outvote all earlier rounds, as ε = 0.")
ROUND_LEFT_OUT = Message("Early stopping leaves this round out of the finished model.")
LAST_CLASS_ENDED = Message(
    "Every class's rounds ended early, and {name} against the rest ran longest."
)

"""Messages of the Compare page."""

from boostviz.text import Message, Plural

OURS_WRONG_ON_TEST = Message("AdaBoost gets {wrong:,} of {rows:,} test rows wrong.")
OURS_WRONG_ON_TRAINING = Message(
    "AdaBoost gets {wrong:,} of {rows:,} training rows wrong. With no test rows, these figures "
    "reward a model that memorises."
)
NO_RIVAL_BETTER = Message("No rival does better.")
NO_RIVAL_THAT_RAN_BETTER = Plural(
    "The one rival that ran does no better.", "None of the {n} rivals that ran does better."
)
NO_RIVAL_RAN = Message("No rival ran, so there is nothing to compare it with.")
FEWEST_WRONG = Message("The fewest is {wrong:,}: {names}.")
FEWEST_WRONG_OF_THOSE_RUN = Message("Of the rivals that ran, the fewest is {wrong:,}: {names}.")
NOT_RUN = Message("Not run: {names}. {reason}")
PAST_BUDGET = Message(
    "A full fit would take more work than this server allows. Use fewer rounds, rows or features."
)
MISSING_FILLED = Message(
    "{names}: Missing values are not accepted, so they were filled with training medians."
)
RIVALS_NOT_STOPPED = Message(
    "Early stopping chose AdaBoost's round; it does not apply to the rivals."
)
RIVAL_SHADES = Message(
    "Where shades differ, deeper colour is a more confident vote, on each model's own scale."
)

BAGGING_PAST_BUDGET = Plural(
    "Bagging was not run: {n:,} round would take more work than this server allows. Use fewer "
    "rows, fewer features or shallower trees.",
    "Bagging was not run: {n:,} rounds would take more work than this server allows. Use fewer "
    "rounds, fewer rows, fewer features or shallower trees.",
)
BOOSTING_MISSES = Message("Boosting's {kind} gets {wrong:,} of {rows:,} rows wrong.")
BOOSTING_FAVOURS_THEM = Message("The next {kind} is fitted to weights that favour them.")
BOOSTING_CAPS_THEM = Message("The Huber loss caps their weights, so they may not grow.")
BOOSTING_LAST = Message("It is boosting's last.")

TUNING_TOO_SHORT = Message(
    "This server allows cross-validation up to round {reach:,}, short of your {rounds:,}, so no "
    "best setting is named. Use fewer rounds, rows or features."
)
TUNING_REACH = Message("No setting was tried beyond round {reach:,}.")
TUNING_AT_EDGE = Message("The best lies at that limit, so more rounds may do better.")
TUNING_LOWEST = Message("lowest so far")
TUNING_LOWEST_RATE = Message("lowest so far, {rate:g}")
TUNING_ALONG_LOWEST = Message("Along the rate that is lowest so far")

SWEEP_PAST_BUDGET = Message(
    "The sweep refits many times, which would take more work than this server allows. Use fewer "
    "rounds, fewer rows, fewer features or shallower trees."
)

"""What the Explore scene says."""

from boostviz.text import Message

STUMP_TITLE, TREE_TITLE = Message("Round {t}'s stump"), Message("Round {t}'s tree")
FOR_CLASS = Message("{title} for {name}")
NO_LEARNER = Message("No learner")
WRONG_GROW = Message("Area is weight. Ringed points are wrong, and grow for the next round.")
WRONG_CAPPED = Message("Area is weight. Ringed points are wrong; Huber's loss caps their growth.")
WRONG_RINGED = Message("Area is weight. Ringed points are wrong.")
HATCHED = Message("The hatched bars are wrong, and add up to ε = {error}.")

NO_ROUND = Message("No round was added. {reason} The model says {name} for every row.")
FIRST_ROUND = Message("Round 1: one rule gets {wrong:,} of {rows:,} rows wrong.")
FIRST_ROUND_PER_CLASS = Message("Round 1: one rule a class gets {wrong:,} of {rows:,} rows wrong.")
FEWER = Message("Round {t}: wrong rows fall from {before:,} to {wrong:,}.")
MORE = Message("Round {t}: wrong rows rise from {before:,} to {wrong:,}.")
AS_MANY = Message("Round {t}: wrong rows stay at {wrong:,}.")
FINISHED = Message("Round {t}: the finished model gets {wrong:,} of {rows:,} test rows wrong.")
FIRST_RULE, NEW_RULE = Message("The rule: {rule}."), Message("New rule: {rule}.")
CLASS_ENDED = Message("{name} against the rest ended after {rounds}.")
CHOSEN = Message("Early stopping chose this round.")

ERROR, ALPHA = Message("Rule's error ε"), Message("Rule's α")
MEAN_ALPHA = Message("Rule's mean α")
WRONG_IN = {
    "training": Message("Training error"),
    "validation": Message("Validation error"),
    "test": Message("Test error"),
}
NOT_ANY = Message("–")
TERM_ROUND = Message("Round {t}")
TOTAL, TOTAL_WITH_OTHERS = Message("so far"), Message("with the rest")
WEIGHT_TRAIL, TIMES = Message("Weight, against the average"), Message("{n}×")

SUMMARY = Message("After {rounds}: {results}.")
EARLY_SUMMARY = Message("After {rounds}, where early stopping keeps the model: {results}.")
RESULTS = {
    "training": Message("{wrong:,} of {rows:,} training rows wrong ({share})"),
    "validation": Message("{wrong:,} of {rows:,} validation rows wrong ({share})"),
    "test": Message("{wrong:,} of {rows:,} test rows wrong ({share})"),
}
WITH_AUC = Message("{result}, AUC {auc}")

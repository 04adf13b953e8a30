"""What the Explore scene says."""

from boostviz.text import Message

STUMP_TITLE, TREE_TITLE = Message("Round {t}'s stump"), Message("Round {t}'s tree")
NO_LEARNER = Message("No learner")
WRONG_GROW = Message("Area is weight. Ringed points are wrong, and grow for the next round.")
WRONG_CAPPED = Message("Area is weight. Ringed points are wrong; Huber's loss caps their growth.")
WRONG_RINGED = Message("Area is weight. Ringed points are wrong.")
WRONG_WAY = Message("Area is the slope of the loss. Ringed points are moved the wrong way.")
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
MEAN_ALPHA, MEAN_STEP = Message("Rule's mean α"), Message("Mean step")
WRONG_IN = {
    "training": Message("Training error"),
    "validation": Message("Validation error"),
    "test": Message("Test error"),
}
NOT_ANY = Message("–")
TERM_ROUND = Message("Round {t}")
TOTAL, TOTAL_WITH_OTHERS = Message("so far"), Message("with the rest")
TOTAL_WITH_START = Message("with the start")
WEIGHT_TRAIL, TIMES = Message("Weight, against the average"), Message("{n}×")

SUMMARY = Message("After {rounds}: {results}.")
EARLY_SUMMARY = Message("After {rounds}, where early stopping keeps the model: {results}.")
RESULTS = {
    "training": Message("{wrong:,} of {rows:,} training rows wrong ({share})"),
    "validation": Message("{wrong:,} of {rows:,} validation rows wrong ({share})"),
    "test": Message("{wrong:,} of {rows:,} test rows wrong ({share})"),
}
WITH_AUC = Message("{result}, AUC {auc}")

# Regression
RMS_STARTS = Message("Round 1: one tree leaves a typical error of {now}.")
RMS_FALLS = Message("Round {t}: the typical error falls from {before} to {now}.")
RMS_RISES = Message("Round {t}: the typical error rises from {before} to {now}.")
RMS_STAYS = Message("Round {t}: the typical error stays at {now}.")
RMS_RESULTS = {
    "training": Message("{error} on {rows:,} training rows"),
    "validation": Message("{error} on {rows:,} validation rows"),
    "test": Message("{error} on {rows:,} test rows"),
}
RMS_SUMMARY = Message("After {rounds} the typical error (root mean square) is {results}.")
LOSS_TITLE = Message("Loss by round")
RESIDUAL = Message("Residual: actual − predicted")
RESIDUAL_NOTE = Message("What the earlier rounds left over, and this tree's step towards it.")
TREE_ADDS, MODEL = Message("this tree adds"), Message("the model")
TARGET, ACTUAL, PREDICTED = Message("Target"), Message("Actual"), Message("Predicted")
CURVE_NOTE = Message("The sum of the trees closes in on the points.")
DIAGONAL_NOTE = Message("A point on the line is predicted exactly.")
RESIDUAL_MAP_NOTE = Message("Area is a residual's size. The tree raises orange and lowers blue.")
TOO_HIGH, TOO_LOW = Message("predicted too high"), Message("predicted too low")
SURFACE_NOTE = Message("Colour is the target. A well-predicted point matches its ground.")

"""Captions and sentences of the charts that several pages share."""

from boostviz.text import Message, Plural

AREA_IS_WEIGHT = Message("Area is weight.")
WRONG_ROWS_GROW = Message("Ringed rows are wrong and grow for the next round.")
WRONG_ROWS_CAPPED = Message("Ringed rows are wrong; the Huber loss caps how far they grow.")
WRONG_ROWS_LAST = Message("Ringed rows are wrong. No round follows.")
NO_WRONG_ROWS = Message("No row is wrong, so no round follows.")

SHADED_REGIONS = Message("Deeper colour is a surer prediction.")
HARD_REGIONS = Message("Each colour is the class that the ensemble predicts.")

ALPHA_FOR_CLASS = Message("α by round for {name}")
PERFECT_ALPHA = Message(
    "With no row wrong α would be infinite, so it is set to outvote the earlier rounds: "
    "the sum of their α, plus the α of a tiny error."
)
PERFECT_ALPHA_NOTE = Message("Round {t}: α = {alpha}, set to outvote all earlier rounds, as ε = 0.")
ROUND_LEFT_OUT = Message("Early stopping leaves this round out of the finished model.")
LAST_CLASS_ENDED = Message(
    "Every class's rounds ended early, and {name} against the rest ran longest."
)

ROW_SETS = {
    "training": Message("Training"),
    "validation": Message("Validation"),
    "test": Message("Test"),
}
ROUND = Message("Round")
ERROR = Message("Error")
WRONG = Message("wrong")
NO, YES, MISSING = Message("no"), Message("yes"), Message("n/a")
THE_REST = Message("the rest")
SLICE_AT_MEDIANS = Plural(
    "A slice: the other feature is held at the median.",
    "A slice: the other {n} features are held at the median.",
)
SLICE_AT_ROW = Plural(
    "A slice: the other feature is held at row {row:,}'s values.",
    "A slice: the other {n} features are held at row {row:,}'s values.",
)
RINGS_USE_ALL_FEATURES = Message("Rings mark mistakes made with all the features.")
SAMPLE = Message("Showing a sample of {drawn:,} of {rows:,} rows.")
EDGES_ROUNDED = Message("Edges are rounded by up to {share:.2%} of an axis.")

# What a learner does, as a clause.
AT_MOST = Message("{feature} ≤ {value}")
OR_MISSING = Message("{condition} or is missing")
STUMP_RULE = Message("if {condition}, vote {met}, otherwise {unmet}")
CONSTANT_RULE = Message("vote {name} on both sides of {condition}")
TREE_RULE = Plural(
    "a tree of {leaves} leaves on {n} feature first asks whether {condition}",
    "a tree of {leaves} leaves on {n} features first asks whether {condition}",
)

# Charts by round.
CHOSEN_ROUND = Message("chosen: round {t}")
ALPHA_TITLE = Message("α by round")
ALPHA_NOTE = Message("Round {t}: α = {alpha}. Point to preview, click to go.")
MEAN_ALPHA_NOTE = Message("Round {t}: its leaves' mean α = {alpha}. Point to preview, click to go.")
NO_LEARNER_ADDED = Message("No learner was added.")
ERROR_TITLE = Message("Error by round")
ERROR_COUNT = Message("{rows} {wrong:,} of {total:,} ({share})")
ROC_TITLE = Message("ROC")
FALSE_POSITIVE_RATE = Message("False positive rate")
TRUE_POSITIVE_RATE = Message("True positive rate")
AREAS = {"training": Message("training {auc}"), "test": Message("test {auc}")}
AUC_NOTE = Message("AUC: {areas}. Positive class: {name}.")
MEAN_AUC_NOTE = Message("Mean AUC: {areas}.")
TRAINING_IS_DOTTED = Message("Training is dotted.")

# The Data page and the drawing.
TRAINING_ROWS = Message("Training rows")
TWO_OF_FEATURES = Message("Two of {n:,} features; choose them under Across and Up.")
BALANCE_TITLE = Message("Class balance")
LARGEST_CLASS = Message("The largest class has {share} of the training rows.")
FAINT_BARS = Message("Faint bars are test rows.")
ROWS_AXIS, CELLS_AXIS = Message("Rows"), Message("Cells")
MISSING_TITLE = Message("Missing cells")
MISSING_NOTE = Message("{cells} in {columns}. The most in one is {share} of rows.")
WORST_SHOWN = Message("The worst {n} are shown.")
DRAWING_TITLE = Message("Your drawing: {points}")
DRAWING_HINT = Message("Brush points of two classes to start a run.")
DRAWING_RESULT = Message("After {rounds} the ensemble gets {wrong:,} wrong.")

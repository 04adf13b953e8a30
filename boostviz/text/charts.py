"""Captions and sentences of the charts that several pages share."""

from boostviz.text import Message, Plural

AREA_IS_WEIGHT = Message("Area is weight.")
SHADED_REGIONS = Message("Deeper colour is a surer prediction.")
SOLID_REGIONS = Message("Each colour is the class that the ensemble predicts.")
ENSEMBLE_TITLE = Message("All rounds so far")
SOLID_SWITCH, TEST_SWITCH = Message("Solid colours"), Message("Test points")
TEST_LEGEND = Message("test (faint)")
POINT, TEST_POINT = Message("Row {row:,}: {name}"), Message("Test row {row:,}: {name}")
SQUEEZED = Message("{name} (far values squeezed)")
SCORE, MARGIN = Message("Score"), Message("Lead of its own class")
STRETCHED = Message("{name} (stretched near 0)")
SCORE_LANES = Message("Each lane is a true class. The line is the boundary.")
MARGIN_LANES = Message("Each lane is a true class. Points left of the line are wrong.")
WEIGHT, LEAVES = Message("Share of the weight"), Message("Leaves")
AT_THE_START = Message("before round 1")

TITLE_FOR_CLASS = Message("{title} for {name}")
PERFECT_ALPHA = Message("No row is wrong, so α is set to outvote all earlier rounds.")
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
SAMPLE = Message("{drawn:,} of {rows:,} rows are drawn.")
EDGES_ROUNDED = Message("Edges are rounded by up to {share:.2%} of an axis.")

# What a learner does, as a clause.
AT_MOST = Message("{feature} ≤ {value}")
OR_MISSING = Message("{condition} or is missing")
STUMP_RULE = Message("if {condition}, vote {met}, otherwise {unmet}")
ADDING_RULE = Message("if {condition}, add {met}, otherwise {unmet}")
CONSTANT_RULE = Message("vote {name} on both sides of {condition}")
TREE_RULE = Plural(
    "a tree of {leaves} leaves on {n} feature first asks whether {condition}",
    "a tree of {leaves} leaves on {n} features first asks whether {condition}",
)

# Charts by round.
CHOSEN_ROUND = Message("chosen: round {t}")
ALPHA_TITLE = Message("α by round")
STEP_TITLE = Message("Step size by round")
MEAN_ALPHA_NOTE = Message("The mean over each learner's leaves.")
ERROR_TITLE = Message("Error by round")
ROC_TITLE, ROC_FOR_CLASS = Message("ROC"), Message("ROC for {name}")
FALSE_POSITIVE_RATE = Message("False positive rate")
TRUE_POSITIVE_RATE = Message("True positive rate")
AREAS = {"training": Message("training {auc}"), "test": Message("test {auc}")}
AUC_NOTE = Message("AUC: {areas}")
MEAN_AUC_NOTE = Message("Mean AUC: {areas}")
DOTTED_ROC_TITLE = Message("ROC (training is dotted)")
TRAINING_IS_DOTTED = Message("Training is dotted.")

# The Data page and the drawing.
TRAINING_ROWS = Message("Training rows")
TWO_OF_FEATURES = Message("Two of {n:,} features; choose them under Across and Up.")
BALANCE_TITLE = Message("Class balance")
LARGEST_CLASS = Message("The largest class has {share} of the training rows.")
TARGET_TITLE, TARGET_AXIS = Message("Spread of the target"), Message("Target")
TARGET_NOTE = Message("Training mean {mean}, median {median}.")
COLOUR_IS_TARGET = Message("Colour is the target.")
BIN = Message("{low} to {high}: {rows}")
FAINT_BARS = Message("Faint bars are test rows.")
ROWS_AXIS, CELLS_AXIS = Message("Rows"), Message("Cells")
MISSING_TITLE = Message("Missing cells")
MISSING_NOTE = Message("{cells} in {columns}. The most in one is {share} of rows.")
WORST_SHOWN = Message("The worst {n} are shown.")
DRAWING_TITLE = Message("Your drawing: {points}")
DRAWING_HINT = Message("Brush points of two classes to start a run.")
CURVE_HINT = Message("Brush a curve to start a run. Height is the number to predict.")
CURVE_RESULT = Message("After {rounds} the model's typical error is {error}.")
DRAWING_RESULT = Message("After {rounds} the ensemble gets {wrong:,} wrong.")

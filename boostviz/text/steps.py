"""Messages of the Step by step page."""

from boostviz.text import Message, Plural

GRID_CUTS = Plural(
    "Try {each} thresholds per feature, on a grid of ten steps: {thresholds:,} in all. Thresholds "
    "that split the rows in the same way are merged into the lowest, which leaves {n:,} cut.",
    "Try {each} thresholds per feature, on a grid of ten steps: {thresholds:,} in all. Thresholds "
    "that split the rows in the same way are merged into the lowest, which leaves {n:,} cuts.",
)
MISSING_CUTS = Message("Missing values can go to either side, and each side counts as a cut.")
DOTS_ARE_TRIED = Message("Dots are the cuts tried.")
ROOT_IS_NOT_WINNER = Message(
    "No cut does better than none, so the tree starts with the first that splits the rows. The "
    "same search then runs within each side, to a depth of {depth}."
)
NO_ROW_WRONG = Message("No row is wrong, so ε is 0.")
WITHOUT_THE_HALF = Message(
    "Some books leave out the ½, and so does scikit-learn: for the same error its "
    "estimator_weights_ are 2α, here {twice}. The predictions are the same."
)
PERFECT_VOTE = Message(
    "Instead it gets the α of an error of {error:f} at this learning rate, {own}, plus all earlier "
    "votes together, {earlier}, so that it outvotes them. No round follows."
)
PERFECT_OFF_CURVE = Message(
    "At ε = 0 the curve has no end, so this α is set to outvote all earlier rounds."
)
AT_CHANCE = Message(
    "Under the new weights this {kind}'s error is exactly {chance}, no better than a blind guess."
)
NEXT_MUST_DIFFER = Message("The next round has to find something new.")
NO_ROUND_FOLLOWS = Message("No round follows, so no learner is fitted to these weights.")
REAL_RATE_MISSES = Message(
    "A rate of 1 would bring each leaf to 50%, but for the s that keeps its vote finite; this "
    "one is {rate:g}."
)
CLASS_SCORE = Message("F is the score of {name} against the rest; the highest class's score wins.")

COPY_ROW = Message("Or copy row")
COPY_ROW_HELP = Message("The number that the row has in every table and download.")
COPIED_TEST_ROW = Message("Row {row:,} is a test row: the model was not trained on it.")
COPIED_VALIDATION_ROW = Message("Row {row:,} is a validation row: no learner was fitted to it.")
NO_SUCH_ROW = Message("This run has no row {row:,}, so the point has not moved.")
IN_BOTH_FILES = Message("This is the training file's row {row:,}; the test file has one too.")

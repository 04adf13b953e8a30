"""Messages of the Diagnose page."""

from boostviz.text import Message, Plural

SECTION, CLASS = Message("Section"), Message("Class")
SECTIONS = {
    "roc": Message("ROC"),
    "errors": Message("Errors"),
    "margins": Message("Margins"),
    "labels": Message("Which labels look wrong?"),
    "features": Message("Features"),
}
ROWS_OF = {
    "training": Message("{part:,} of {rows:,} training rows"),
    "validation": Message("{part:,} of {rows:,} validation rows"),
    "test": Message("{part:,} of {rows:,} test rows"),
}
GIVES_AWAY = Message(
    "The column {column} gives the label away: by itself it gets {share} of {rows:,} held-out rows "
    "right. If it is not known until the label is, leave it out on the Data page."
)

# ROC
RANKING, MEASURED_ON = Message("Ranking"), Message("Measured on")
THRESHOLD_ON = {
    "score": Message("Threshold on the score"),
    "probability": Message("Threshold on the probability"),
}
THRESHOLD_HELP = Message(
    "Rows above it are predicted positive. A threshold tuned on the test rows makes their figures "
    "look a little too good."
)
ABOVE_THRESHOLD = {
    "score": Message(
        "Round {t}: predicting {name} when the score is above {threshold} finds {found} of that "
        "class, and wrongly flags {alarms:,} of the other {others:,}."
    ),
    "probability": Message(
        "Round {t}: predicting {name} when the probability is above {threshold} finds {found} of "
        "that class, and wrongly flags {alarms:,} of the other {others:,}."
    ),
}
NO_ROUND = Message("No round was added.")
NO_TEST_ROWS = Message(
    "There are no test rows, so these figures come from rows that the model has seen. They look "
    "too good."
)
TEST_ROWS_ONE_SIDED = Message(
    "The test rows do not hold both {name} and another class, so these figures come from rows that "
    "the model has seen. They look too good."
)
ROC_TITLE = {
    "training": Message("ROC, training rows"),
    "validation": Message("ROC, validation rows"),
    "test": Message("ROC, test rows"),
}
ROC_NOTE = Message("AUC {auc}; the dashes are chance. Click to move the threshold.")
PRECISION_TITLE = Message("Precision and recall")
PRECISION, RECALL = Message("Precision"), Message("Recall")
PRECISION_NOTE = Message(
    "Average precision {average}; chance is {chance}. Click to move the threshold."
)
CALIBRATION_TITLE = Message("Calibration")
PREDICTED_PROBABILITY, OBSERVED_SHARE = Message("Predicted probability"), Message("Observed share")
CALIBRATION_NOTE = Message(
    "On the dashes, a probability comes true as often as it says. Mean gap {gap}."
)
CALIBRATION_SHOWS = Message(
    "Calibration groups the rows by their probability of {name}, and shows how many really are "
    "{name}. A larger dot holds more rows. Below the dashes the probability is too high, and above "
    "them too low."
)
AUC_TITLE = Message("AUC by round")
AT_THE_DOT, EVERY_CLASS = Message("Confusion matrix at the dot"), Message("Every class")
PREDICTED, ACTUAL = Message("Predicted"), Message("Actual")
TWO_BY_TWO = (
    (Message("true negatives"), Message("false positives")),
    (Message("false negatives"), Message("true positives")),
)
RATES = Message("Accuracy {accuracy} · precision {precision} · recall {recall} · F1 {f1}")
NO_PRECISION = Message("none")
HIGHEST_WINS = Message("The highest score wins, whatever the threshold: {wrong} wrong.")
COMMONEST_MISTAKE = Message("Most often {true} is predicted as {other} ({n:,}).")

# Errors
ERRORS_ON = {
    "training": Plural(
        "Round {t}: on {n:,} training row the error is {absolute}.",
        "Round {t}: on {n:,} training rows the typical error is {rms}, and the mean absolute "
        "error is {absolute}.",
    ),
    "validation": Plural(
        "Round {t}: on {n:,} validation row the error is {absolute}.",
        "Round {t}: on {n:,} validation rows the typical error is {rms}, and the mean absolute "
        "error is {absolute}.",
    ),
    "test": Plural(
        "Round {t}: on {n:,} test row the error is {absolute}.",
        "Round {t}: on {n:,} test rows the typical error is {rms}, and the mean absolute "
        "error is {absolute}.",
    ),
}
R_SQUARED = Message("R² is {r2}.")
ERROR_MEASURES = Message(
    "The typical error is the root of the mean squared error, so large errors count for more. R² "
    "is 1 for perfect predictions, and 0 for always predicting these rows' mean."
)
PREDICTED_TITLE = {
    "training": Message("Predicted against actual, training rows"),
    "validation": Message("Predicted against actual, validation rows"),
    "test": Message("Predicted against actual, test rows"),
}
DIAGONAL = Message("On the dashes, the prediction is exact.")
RESIDUALS_TITLE, RESIDUAL_AXIS = Message("Residuals"), Message("Actual less predicted")
MEAN_RESIDUAL = Message("Right of 0, the prediction is too low. The mean is {mean}.")
IN_END_BARS = Plural(
    "The end bars include {n:,} row further out.", "The end bars include {n:,} rows further out."
)
TYPICAL_TITLE = Message("Typical error by round")

# Margins
MARGIN = Message("A row's margin is how far its own class's score leads: below 0 the row is wrong.")
MARGIN_ONE = Message("At 1 every learner agrees.")
MARGIN_ONE_LARGEST = Message("At 1 it has the largest lead that the learners could give.")
MARGIN_WITH_START = Message(
    "It is a share of the most that the starting score and the trees could add up to."
)
MARGIN_WATCH_LOG = Message(
    "Log loss gives a row little more weight as its margin falls far below 0, so the lowest "
    "margins may stay there."
)
MARGIN_WATCH = Message(
    "Boosting works on the lowest margins, so watch the curve's left end as it plays: it can keep "
    "moving right after the training error has stopped falling."
)
MARGIN_WATCH_HUBER = Message(
    "The Huber loss gives a row no more weight as its margin falls further below 0, so the lowest "
    "margins may stay where they are."
)
MARGIN_TITLE = Message("Margin distribution")
MARGIN_AXIS = Message("Margin: the lead of the row's own class, from −1 to 1")
AT_OR_BELOW = Message("Rows at or below")
WRONG_SIDE, SURE_SIDE = Message("← wrong"), Message("surer →")
MARGIN_NOTE = Message("Below 0: {counts}. Lowest training margin {lowest}, median {median}.")
NO_MARGINS = Message("No round was added, so every margin is 0.")
BOUND_TITLE = Message("Training error under its bound")
TRAINING_ERROR, WEIGHTED_ERROR = Message("Training error"), Message("Training error, weighted")
UNDER_BOUND = Message("Error {error} ≤ {name} = {bound}")
BOUND_ABOVE_ONE = Message("Error {error} ≤ {name} (above 1, so it says nothing)")
NORMALISER = Message("Z is the sum of a round's new weights before they are normalised.")
EXPONENTIAL_BOUND = Message("∏Z is the mean exponential loss, and a wrong row's is at least 1.")
HUBER_BOUND = Message(
    "Under the Huber loss ∏Z is the mean of the exponential loss capped at 1, and every wrong row "
    "is at that cap."
)
SAMME_BOUND = Message(
    "SAMME accepts learners with ε above ½, which make Z exceed 1. A bound above 1 is true but "
    "says nothing, and runs off the chart."
)
ONE_VS_REST_BOUND = Message(
    "One-vs-rest is wrong only where some class against the rest is wrong, so their bounds add up."
)
MEAN_LOSS_TITLE, MEAN_LOSS = Message("Training loss"), Message("The mean loss is {loss}.")
WEIGHT_IS_SLOPE = Message(
    "In gradient boosting a row's weight is its share of the loss's slope: the size of its "
    "residual, which the next tree is fitted to."
)
EFFECTIVE_TITLE = Message("Effective number of rows")
EFFECTIVE_FOR_CLASS = Message("Effective number of rows: {name} against the rest")
EFFECTIVE_NOTE = Message("The weights amount to {size:,.1f} of {rows} ({share}), by 1 / Σw².")

# Which labels look wrong?
NO_SUSPECTS = Message("No round was added, so no label stands out. Try deeper trees.")
SUSPECTS = Message("Suspects")
SUSPECTS_HELP = Message("How many training rows to suspect.")
CHECK_LABELS, CHECKING = Message("Check the labels"), Message("Checking the labels")
DOWNLOAD_ROWS = Message("Download these rows")
MOST_SUSPECT = Plural(
    "The **{n:,} training row** with the most doubtful label, judged by a model that never saw it.",
    "The **{n:,} training rows** with the most doubtful labels, each judged by a model that never "
    "saw it ({differ:,} predicted as another class).",
)
LARGEST_MISSES = Plural(
    "The **{n:,} training row** with the largest error, predicted by a model that never saw it.",
    "The **{n:,} training rows** with the largest errors, each predicted by a model that never "
    "saw it.",
)
OUT_OF_FOLD_TITLE = Message("Each training row, predicted by a model that never saw it")
ROW, RESIDUAL_COLUMN = Message("Row {row:,}"), Message("Residual")
RESIDUAL_HELP = Message("The label less the prediction of a model that never saw the row.")
MISLABELLED_OR_UNUSUAL = Message("Such a row may be mislabelled, or just unusual.")
FLIPS_FOUND = Plural(
    "The suspects hold **{found:,} of the {n:,} flipped label** ({share}); "
    "random rows would hold about {blind:,.0f}.",
    "The suspects hold **{found:,} of the {n:,} flipped labels** ({share}); "
    "random rows would hold about {blind:,.0f}.",
)
TABLE_NAME = Message("The training rows whose labels look wrong")
ROW_COLUMN, LABEL_COLUMN = Message("Row"), Message("Labelled")
PREDICTION_COLUMN, MARGIN_COLUMN = Message("Predicted"), Message("Margin")
LOOKS_LIKE_COLUMN, PROBABILITY_COLUMN = Message("Looks like"), Message("Probability of label")
FLIPPED_COLUMN = Message("Flipped")
ROW_IN_TRAINING = Message("Its place among the training rows.")
ROW_IN_FILE = Message("Its place in your file. The first row below the header is 1.")
PROBABILITY_HELP = Message(
    "From a model that never saw the row. A rare label is always less probable, and the order of "
    "the rows allows for that."
)
WEIGHT_TITLE, WEIGHT = Message("Weight of row {row:,}"), Message("Weight")
AGAINST_THE_REST = Message("{name} against the rest")
ONE_WEIGHT = Message("{weight:,.2f} times the average row's weight.")
TWO_WEIGHTS = Message("{weight:,.2f} and {other:,.2f} times the average row's weight.")
HAS_NO_WEIGHT = Message("Set aside for early stopping, so it has no weight.")
LEAD_TITLE, LEAD = Message("What each round adds for row {row:,}"), Message("Lead of its label")
LEAD_STARTS = Message("The sum begins at {amount}, the lead that the starting score gives.")
FOR_CLASS, SUM = Message("for {name}"), Message("sum")
ROUNDS_FOR_LABEL = Plural(
    "For its label: {part:,} of {n:,} round.", "For its label: {part:,} of {n:,} rounds."
)
ROUND, ROUND_WITH_RULE = Message("Round {t}."), Message("Round {t}: {rule}.")
ADDS = Message("It adds {amount} for {name}.")
FAVOURS_NEITHER = Message("It favours neither {own} nor {other}.")
LEADS = Message("For row {row:,}, labelled {own}, that class now leads {other} by {amount}.")
TRAILS = Message("For row {row:,}, labelled {own}, that class is now behind {other} by {amount}.")

# Dropping the suspects
DROP = Message("Train without them")
NOTHING_TO_COMPARE_ON = Message(
    "There are no test rows to compare on, and without its suspects a model's training error "
    "only looks better. Choose a dataset with test rows, or raise the test share under Data "
    "options."
)
ONE_CLASS_LEFT = Message("Without these rows only one class is left. Drop fewer.")
TRAIN_WITHOUT = Plural("Train without {n:,} suspect", "Train without {n:,} suspects")
TRY_RANDOM_ROWS = Message("Compare with {most} random refits")
REFITTING = Message("Refitting")
TRAINED_WITHOUT = Plural(
    "Trained without the suspect, the model gets {after} wrong, against {before:,} before: "
    "{fixed:,} now right and {broken:,} newly wrong.",
    "Trained without the {n:,} suspects, the model gets {after} wrong, against {before:,} "
    "before: {fixed:,} now right and {broken:,} newly wrong.",
)
NEVER_TRAINED_ON = Plural(
    "The suspects include {n:,} validation row, which is never trained on and stays in place.",
    "The suspects include {n:,} validation rows, which are never trained on and stay in place.",
)
CLASSES_LOST = Message("No training row is left for {names}.")
COULD_BE_CHANCE = Message(
    "A difference this small could be chance (McNemar's exact test, p = {p})."
)
RANDOM_ROWS_DO_AS_MUCH = Message(
    "Refitting alone can do that: without as many random rows, refit {refit} of up to {most} got "
    "{wrong:,} wrong. So this says nothing about the suspects."
)
RANDOM_ROWS_NOT_TRIED = Message(
    "Refitting alone may do that. There is no verdict until it is compared with {most} refits, "
    "each without as many random rows."
)
DROPPING_HELPS, DROPPING_HURTS = Message("Dropping them helps."), Message("Dropping them hurts.")
BOTH_CHECKS = Message(
    "The change is larger than chance would explain (McNemar's exact test, p = {p}), and larger "
    "than in any of {refits} refits without as many random rows, which got {low:,} to {high:,} "
    "wrong. Random rows pass both checks at most 1 time in 20."
)
WITH_ALL_ROWS = Message("All training rows")
WITHOUT_SUSPECTS = Plural("Without {n:,} suspect", "Without {n:,} suspects")
TEST_ERROR, TEST_AUC = Message("Test error"), Message("Test AUC")
MEAN_TEST_AUC = Message("Mean test AUC")
BEFORE_AND_AFTER = Message("{before} with all training rows, {after} without the suspects.")
DROPPING_SUMMARY = Message(
    "The dots are the finished models. The suspects were chosen from the training rows alone, and "
    "no test row was dropped or changed."
)

# Features
NO_FEATURE_NO_ROUND = Message("No round was added, so the model uses no feature. Try deeper trees.")
NO_FEATURE_USED = Message(
    "Every learner treats all rows alike, so the model uses no feature. Try deeper trees."
)
FEATURE = Message("Feature")
SHOW_ALL, SHOW_MORE = Message("Show them all"), Message("Show {n} more")
USES_MOST = Message("After {rounds}, the finished model depends most on {columns}.")
CATEGORIES_COUNT_ONCE = Message(
    "A column of categories counts once, with its one-hot features added up."
)
SHAPLEY_VALUES = Plural(
    "What a column adds is its Shapley value, worked out for {n:,} training row.",
    "What a column adds is its Shapley value, worked out for {n:,} training rows.",
)
SCORE_IS = Message("The score is {base} plus what each column adds.")
CLASS_SCORE_IS = Message("The score of {name} is {base} plus what each column adds.")
RELATIVE_SCORE_IS = Message(
    "The score of {name}, less the mean over classes, is {base} plus what each column adds."
)
PREDICTION_IS = Message("The prediction is {base} plus what each column adds.")
NOT_CAUSES = Message(
    "The small charts share one scale. They show what the model does, not what causes the label. "
    "Columns that carry the same information share the credit."
)
NEVER_USED = Message("Never used: {names}.")
IMPORTANCE_TITLE = Message("Feature importance")
TOP_IMPORTANCE_TITLE = Message("Feature importance: the top {most} of {n:,}")
SHARE_OF_ALPHA = Message("Share of α")
SHARE_OF_EFFECT = {
    "score": Message("Share of the effect on the score"),
    "prediction": Message("Share of the effect on the prediction"),
}
TREE_IMPORTANCE = Message(
    "Effect is how far a column moves a row's score, on average. A tree's α is shared among its "
    "splits. Click a bar."
)
STUMP_IMPORTANCE = Message(
    "Effect is how far a column moves a row's score, on average. α counts even stumps that cancel "
    "out. Click a bar."
)
EFFECT_IS = {
    "score": Message("Effect is how far a column moves a row's score, on average. Click a bar."),
    "prediction": Message(
        "Effect is how far a column moves a row's prediction, on average. Click a bar."
    ),
}
SHAPE_TITLE = {
    "score": Message("What {name} adds to the score"),
    "prediction": Message("What {name} adds to the prediction"),
}
ADDED_TO = {
    "score": Message("Added to the score"),
    "prediction": Message("Added to the prediction"),
}
RAISES_OR_LOWERS = Message("A positive value raises the prediction, a negative one lowers it.")
TOWARDS_EITHER = Message("A positive value pushes towards {name}, a negative one towards {other}.")
TOWARDS_OR_AWAY = Message("A positive value pushes towards {name}, a negative one away from it.")
STEP = Message("At {value}: {level}")
RUG = Message("The dots show where the training rows lie.")
DOTS = Message("Each dot is a row. Rows with one value differ through their other columns.")
MEAN_BARS = Message("Each bar is the mean over its rows.")
CATEGORY = Plural("{name}: {level}, {n:,} training row", "{name}: {level}, {n:,} training rows")
SOME_CATEGORIES = Message("The {most} strongest of {n:,} categories.")
ANY_OTHER, MISSING = Message("(any other)"), Message("(missing)")

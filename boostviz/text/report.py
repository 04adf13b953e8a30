"""What the report and the scorecard say."""

from boostviz.text import Message, Plural

TITLE = Message("Predicting {label} in {name}")
TITLE_NO_LABEL = Message("Predicting the class in {name}")
TITLE_NO_TARGET = Message("Predicting the target in {name}")
ADABOOST = Message("An AdaBoost model, reported by boostviz.")
GRADIENT = Message("A gradient boosting model, reported by boostviz.")
NO_ROWS = Message("This page holds no individual rows.")
WITH_ROWS = Message("This page holds individual rows.")

# The answer
TESTED = Message("The model is right on {share} of {rows:,} test rows, which it never trained on.")
UNTESTED = Message(
    "The model is right on {share} of its {rows:,} training rows. With no test rows, that says "
    "little about new ones."
)
FINDS = Message(
    "Of the {rows:,} that are {name}, it finds {found:,} ({share}), and it wrongly says {name} for "
    "{alarms:,} of the other {others:,}."
)
TYPICAL_ERROR = {
    "test": Message(
        "The model's typical error is {error} on {rows:,} test rows, which it never trained on. "
        "Always guessing the mean of the training rows gives {guess}."
    ),
    "training": Message(
        "The model's typical error is {error} on its {rows:,} training rows, and always guessing "
        "their mean gives {guess}. With no test rows, that says little about new ones."
    ),
}

DATA = Message("Data")
SPLIT = Message("The data has {rows}, and the model learns from {columns}.")
CLASS = Message("Class")
COLUMN_HEADINGS = (Message("Column"), Message("Read as"), Message("Missing cells"), Message("Use"))
CATEGORIES = Plural("{n:,} category", "{n:,} categories")
LABEL, FEATURE = Message("label"), Message("feature")
LEFT_OUT = Message("left out: {reason}")
NOT_CHOSEN, BEFORE_PCA = Message("not among the chosen features"), Message("offered to PCA")
FEATURE_NAMES = Message("The features are {names}.")
NOTES_WITHHELD = Plural(
    "{n:,} note on doubtful, merged or skipped cells is not shown, since it may quote a row.",
    "{n:,} notes on doubtful, merged or skipped cells are not shown, since they may quote rows.",
)

SETTINGS = Message("Settings")
ON, OFF = Message("on"), Message("off")
ROUNDS_USED = Message("Rounds in the finished model")

RESULTS = Message("Results")
RESULT_HEADINGS = (Message("Rows"), Message("Count"), Message("Wrong"), Message("Error"))
AUC = Message("AUC")
NOT_ANY = Message("–")
AUC_MEANS = Message(
    "AUC is the chance that a row of a class is ranked above a row of another: 0.5 is a guess, "
    "and 1 is perfect."
)
RMS_MEANS = Message(
    "The typical error is the root mean square error. R² is the share of the target's variance "
    "that the model explains: 0 is no better than the mean, and 1 is perfect."
)
CONFUSION = {
    "test": Message("Test rows, by true and predicted class"),
    "training": Message("Training rows, by true and predicted class"),
}
TRUE_CLASS, PREDICTED, FOUND = Message("True class"), Message("Predicted {name}"), Message("Found")

BASELINES = Message("Against other models")
DRIVERS = Message("What drives the predictions")
EFFECT = Message(
    "Effect is how far a column moves a row's score, on average. α is how much its splits count."
)
GRADIENT_EFFECT = Message("Effect is how far a column moves a row's score, on average.")
REGRESSION_EFFECT = Message("Effect is how far a column moves a prediction, on average.")
REGRESSION_MODEL = Message("What the model predicts.")
PLAYER = Message("How the model was built, round by round")
LEARNER_REGIONS = Message("Each colour is the class that this round's learner votes for.")
RARE, RARE_CATEGORY = Message("(a rare value)"), Message("(rare value {n})")
IS_CATEGORY = Message("{column} is {category}")

HOURS = Message("hours")

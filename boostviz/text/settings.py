"""What each setting is called, its help, and the names of its choices."""

from boostviz.text import Message

# fmt: off
LABELS_AND_HELP = {
    "dataset": (Message("Dataset"), Message("The rows to learn from.")),
    "species": (
        Message("Species"), Message("Tell one species from the others, or all three apart.")),
    "angle": (Message("Angle"), Message("Degrees between the true boundary and the horizontal.")),
    "size": (Message("Rows"), Message("Training and test rows together.")),
    "noise": (Message("Noise"), Message("Standard deviation of the scatter around each shape.")),
    "flip": (
        Message("Flipped labels"),
        Message("Share of training rows given the wrong class. Test rows stay clean.")),
    "balance": (Message("Class balance"), Message("Share of rows in the orange class.")),
    "test_share": (
        Message("Test share"),
        Message("Share of rows held back from training to measure the model.")),
    "seed": (Message("Seed"), Message("Another seed gives another random draw and split.")),
    "features": (Message("Features"), Message("The features to train on. Choosing none uses all.")),
    "reduce": (Message("Reduce features"), Message("Fitted on the training rows only.")),
    "top_k": (
        Message("Features to keep"), Message("The k features that say most about the class.")),
    "rounds": (Message("Rounds"), Message("How many weak learners to add, one per round.")),
    "rate": (Message("Learning rate"), Message("Scales every α. Smaller steps need more rounds.")),
    "algorithm": (
        Message("Algorithm"),
        Message("Real AdaBoost gives each leaf an α of its own. The Huber loss stops the weight "
                "of wrong rows from growing without end. Gradient boosting fits each tree to the "
                "slope of a loss.")),
    "loss": (Message("Loss"), Message("What gradient boosting minimises.")),
    "subsample": (Message("Rows per round"), Message("Share of the rows that each round draws.")),
    "depth": (Message("Tree depth"), Message("1 is a stump. Deeper trees can combine features.")),
    "thresholds": (
        Message("Thresholds"),
        Message("Where a split may fall: between neighbouring values, on a value, or on the "
                "ten-step grid of Machine Learning in Action.")),
    "criterion": (
        Message("Split by"),
        Message("Textbooks pick the least weighted error, or for Real AdaBoost the least "
                "exponential loss. scikit-learn picks the least Gini impurity.")),
    "multiclass": (
        Message("More than two classes"),
        Message("SAMME boosts all classes at once; one-vs-rest boosts each against the others. "
                "Real AdaBoost and the Huber loss always use one-vs-rest.")),
    "balanced": (
        Message("Balanced starting weights"),
        Message("Every class starts with the same total weight, however few its rows.")),
    "stop_at_zero": (
        Message("Stop at zero training error"),
        Message("End the run as soon as every training row is right.")),
    "early_stopping": (
        Message("Early stopping"),
        Message("Set some training rows aside for validation and choose the round that does best "
                "on them.")),
    "validation": (Message("Validation share"), Message("Share of the training rows set aside.")),
    "patience": (Message("Patience"), Message("Rounds to wait for a better validation error.")),
    "picture": (
        Message("Pictures"),
        Message("How more than two features are drawn. Scores show the whole model. A slice is a "
                "map of two features, with the others held still.")),
    "x": (Message("Across"), Message("The feature on the maps' horizontal axis.")),
    "y": (Message("Up"), Message("The feature on the maps' vertical axis.")),
    "shown_only": (
        Message("Train on these two alone"),
        Message("The map then shows the whole model, not a slice of it.")),
    "focus": (
        Message("Class to follow"),
        Message("One-vs-rest boosts each class separately. This one's stumps and α are shown.")),
}
# fmt: on

CHOICES = {
    "picture": {
        "auto": Message("Automatic"),
        "scores": Message("Scores"),
        "slice": Message("A slice"),
    },
    "species": {
        "setosa": Message("Setosa against the rest"),
        "versicolor": Message("Versicolor against the rest"),
        "virginica": Message("Virginica against the rest"),
        "all": Message("All three species"),
    },
    "reduce": {
        "none": Message("No reduction"),
        "top": Message("Top k by mutual information"),
        "pca95": Message("PCA to 95% of the variance"),
        "pca2": Message("PCA to two components"),
    },
    "algorithm": {
        "discrete": Message("Discrete AdaBoost"),
        "real": Message("Real AdaBoost"),
        "huber": Message("Huber loss"),
        "gradient": Message("Gradient boosting"),
    },
    "loss": {
        "log_loss": Message("Log"),
        "exponential": Message("Exponential"),
        "squared_error": Message("Squared"),
        "absolute_error": Message("Absolute"),
        "huber": Message("Huber"),
    },
    "thresholds": {
        "midpoint": Message("Midpoint"),
        "observed": Message("Observed"),
        "grid": Message("Grid"),
    },
    "criterion": {"error": Message("Weighted error"), "gini": Message("Gini impurity")},
    "multiclass": {"samme": Message("SAMME"), "ovr": Message("One-vs-rest")},
}
EXPONENTIAL_LOSS = Message("Exponential loss")

ONE_OF = Message("one of {choices}")
FROM_TO = Message("from {low} to {high}")
TRUE_OR_FALSE = Message("true or false")
NOT_ALLOWED = Message("must be {allowed}, not {value!r}")
BAD_SETTING = Message("{name} must be {allowed}, not {value!r}")

NEEDS_OWN_ROWS = Message("The dataset {name!r} needs rows of your own.")
ONE_CLASS = Message(
    "The training rows hold only one class, and boosting needs two. Add rows of another class, "
    "or lower the test share."
)

"""What a model in Python says: why it stopped, and what it needs."""

from boostviz.text import Message

NO_TRAINING_ROWS = Message(
    "This needs the training rows, and a pickled model holds none. Give them back with "
    "model = model.with_training_rows(X, y), adding sample_weight= if the fit had some."
)
SHOW_NEEDS_ROWS = Message(
    "show needs the training rows, and a pickled model holds none. Call "
    "show(model, X_train=X, y_train=y), adding sample_weight= if the fit had some."
)
SHOW_NEEDS_BOTH = Message("Give both X_train and y_train, or neither. sample_weight needs both.")
OTHER_ROW_COUNT = Message("The model was fitted on {fitted:,} rows, not {given:,}.")
OTHER_CLASSES = Message("The model was fitted on the classes {fitted}, not {given}.")
OTHER_ROWS = Message(
    "Replaying the run on these rows gives other errors than the fit did. Give the X, y and "
    "sample_weight that the model was fitted on, in the same order."
)
TOO_FEW_TO_VALIDATE = Message(
    "Early stopping has too few rows: validation_fraction={fraction} of each class comes to none. "
    "Raise it, add rows or turn early_stopping off."
)
STOP_REASONS = {
    "completed": Message("Every round that was asked for ran."),
    "perfect": Message(
        "The run stopped because one learner got every training row right, "
        "which leaves nothing to correct."
    ),
    "chance": Message(
        "The run stopped because the next learner was no better than chance; "
        "raise the depth so that it can combine features."
    ),
    "zero_error": Message("The run stopped because the ensemble gets every training row right."),
    "early": Message("The run stopped because the error on the validation rows stopped falling."),
    "collapsed": Message(
        "The run stopped because the weights became too uneven to measure an error; "
        "lower the learning rate."
    ),
}
ONLY_TREES = Message("Only AdaBoost's own stumps and trees can be drawn, not an `estimator`.")
SUPPORTED = Message(
    "show cannot draw a {kind}. It draws boostviz's own models; scikit-learn's AdaBoostClassifier "
    "on trees, GradientBoostingClassifier and GradientBoostingRegressor; LightGBM's and XGBoost's "
    "tree models with numeric splits; and any of them at the end of a Pipeline."
)
FOREIGN_NEEDS_ROWS = Message(
    "show needs the training rows, and a {kind} holds none. Call "
    "show(model, X_train=X, y_train=y), adding sample_weight= if the fit had some."
)
ONLY_NUMERIC_SPLITS = Message(
    "show draws numeric splits only, and this model splits on categories or reads zeros as "
    "missing. One-hot encode the categories first, for example in a Pipeline."
)
UNKNOWN_OBJECTIVE = Message("show cannot draw the objective {name}. It knows {known}.")
NOT_A_SUM_OF_TREES = Message(
    "show draws a constant plus one tree a round (one a class beyond two), with constant leaves "
    "and NaN for missing values. This model's scores are made another way."
)
UNKNOWN_LABELS = Message("y_train holds labels that the model does not know: {labels}.")
NEEDS_BOTH_TEST = Message("Give both X_test and y_test, or neither.")
TITLES = {"adaboost": Message("AdaBoost"), "gradient": Message("Gradient boosting")}
EXPONENTIAL_NEEDS_TWO = Message(
    "Only binary classification is supported by exponential loss, and there are {n} classes. Use "
    "log loss."
)

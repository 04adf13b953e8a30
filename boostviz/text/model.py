"""What a model in Python says about its training rows."""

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

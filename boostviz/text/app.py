"""The app's frame, menus, uploads, drawing desk and Data page. Some messages are Markdown."""

from typing import Any

from boostviz.text import Message, Plural

# The frame
PAGES = {
    "explore": Message("Explore"),
    "data": Message("Data"),
    "steps": Message("Step by step"),
    "diagnose": Message("Diagnose"),
    "compare": Message("Compare"),
    "lessons": Message("Lessons"),
}
MENUS = {
    "data": Message("Data options"),
    "algorithm": Message("Algorithm"),
    "view": Message("View"),
    "download": Message("Download"),
}
PAGE_TITLE = Message("{page} · boostviz")
HINT = Message("Press Play to watch boosting learn, one simple rule at a time.")
DATASET_IN_USE = Message("Dataset: **{name}**")
DATASET_GROUPS = {
    "first": Message("Start here"),
    "shapes": Message("Shapes"),
    "wide": Message("Many features"),
    "numbers": Message("Predict a number"),
    "by-hand": Message("By hand"),
}
SECTION = Message("Section")
STILL_SHOWING = Message("Still showing the last run, on {name}.")
UNEXPECTED = Message(
    "This part could not be shown ({cause}). Your data and settings are kept: try another "
    "setting or page."
)
ALL = Message("All")
MOST_USED = Message("Most used")
NO_ROWS_YET = Message("There are no rows to show yet.")
ONE_FEATURE_ONE_MAP = Message("With one feature there is only one way to draw the map.")
REGRESSION_HAS_NO_SLICE = Message(
    "A number with many features is drawn as predicted against actual."
)
TEST_FILE_IN_USE = Message("The test file gives the test rows, so none are held back.")

# Long work
WORKING = Message("Working")
BOOSTING = Message("Boosting")
DRAWING = Message("Drawing")
READING = Message("Reading the file")
PREDICTING = Message("Predicting")
PREPARING_FILE = Message("Preparing the file")
FIT = Message("Fit the model")
STOP = Message("Stop")
TIMED_BUTTON = Message("{action} ({time})")
TOO_LONG = Message(
    "This would take {time}, and this server allows {limit}. Use fewer rounds, rows or features, "
    "or shallower trees. On your own computer there is no limit."
)
FIT_TOO_LONG = Message(
    "Fitting {rows:,} rows × {features:,} features would take {time}, and this server allows "
    "{limit}. Use fewer rows, fewer features or shallower trees."
)
FIT_TOO_LONG_USE_ROUNDS = Message(
    "Fitting {rows:,} rows × {features:,} features would take {time}, and this server allows "
    "{limit}. Use at most {affordable:,} rounds, or fewer rows, fewer features or shallower trees."
)

# Download and Share
NOTHING_TO_DOWNLOAD = Message("There is no run to download yet.")
TITLE = {False: Message("AdaBoost on {dataset}"), True: Message("Gradient boosting on {dataset}")}
TITLE_OWN = {
    False: Message("AdaBoost on your data"),
    True: Message("Gradient boosting on your data"),
}
REPORT = Message("Report for a colleague")
INCLUDE_ROWS = Message("Include individual rows")
SCORECARD = Message("Scorecard for a spreadsheet")
MORE_DOWNLOADS = Message("More")
OFFLINE_PAGE = Message("Offline page, including the plotted rows")
ROUND_TABLE = Message("Table of rounds")
ROW_TABLE = Message("Each row's weight, margin and prediction")
SCRIPT = Message("Python script")
WORKSHEET = Message("Worksheet to print")
ANSWER_KEY = Message("Its answer key")
IMAGE_HINT = Message("For a PNG or SVG, use the arrow in a chart's corner.")
SHARE = Message("Share")
LINK_NEEDS_FILE = Message(
    "The link holds the settings but none of your rows. Whoever opens it needs the file too."
)
LINK_HOLDS_POINTS = Message("The link holds your drawn points.")
LINK_NEEDS_DRAWING = Message(
    "This drawing has too many points for a link. Send its file too: Save CSV downloads it."
)
QR_CODE = Message("QR code of the link to this view")
TOO_LONG_FOR_QR = Message("This link is too long for a QR code.")
LOCAL_ADDRESS = Message(
    "This address works on this computer only. For a room, start with `boostviz --room` and open "
    "the address that it prints."
)
PRESENTER_VIEW = Message("Open the presenter view")
PRESENTER_HELP = Message("No controls and larger type. Add &embed=true to put it in an iframe.")

# Uploading
TRAINING_FILE = Message("Training file")
TEST_FILE = Message("Test file")
TEST_FILE_WAITING = Message("Test file (waiting for its training file)")
FILE_IN_USE = Message("{label}: **{name}**")
ABOUT_FILE = Message("**{name}**: {message}")
REMOVE = Message("Remove")
PASTE = Message("Paste")
PASTE_HERE = Message("Rows copied from a spreadsheet or a text file")
USE_PASTED = Message("Use these rows")
CHANGE_READING = Message("Change")
LINK_HAS_NO_ROWS = Message("This link holds settings but no rows, so the file is needed.")
DROP_A_TABLE = Message("Drop a table here to boost your own data")
UPLOAD_A_TABLE = Message("It needs one row for each example, and a column to predict.")
FILES_TAKEN = Message(
    "CSV or other delimited text, Excel, ODS, Parquet, ARFF or Orange. A test file is optional. "
    "Files stay in memory, for this tab only."
)
FILE_NEEDED_AGAIN = Message(
    "{name} is needed again: the server lets go of a file after a reload or a long break. Upload "
    "it, and the choices that you made for it apply."
)
STILL_USING = Message("Still using {name} as it was.")
TEST_FILE_UNLABELLED = Message("It has no label column, so it cannot be a test file.")
PREDICT_THESE = Message("Predict its rows")
SERVER_FULL = Message(
    "Other visitors' files fill this server's memory just now. Wait a few minutes and try again."
)
TOO_MUCH_MEMORY = Message(
    "This table needs about {needed:,.0f} MB of memory, and this server allows {limit:,.0f} MB. "
    "Keep fewer rows or columns, or run boostviz on your own computer."
)
TRY_AGAIN = Message("Try again")
CANCEL = Message("Cancel")
DISMISS = Message("Dismiss")
CHOOSE = Message("Choose")
PREDICT_COLUMN = Message("Predict {column}")
LEAVE_OUT_A_COLUMN = Message("Leave out a column")
BRING_BACK_A_COLUMN = Message("Bring back a column")
COLUMN_ANSWERS = {
    "use": {True: Message("Learn from {column}"), False: Message("Leave out {column}")},
    "merge": {
        True: Message("Merge the spellings in {column}"),
        False: Message("Keep the spellings in {column} apart"),
    },
}
GUESSES = {
    "label": Message("Label column"),
    "task": Message("Predict"),
    "positive": Message("Positive class"),
    "encoding": Message("Encoding"),
    "separator": Message("Separator"),
    "header": Message("Header"),
    "sheet": Message("Sheet"),
    "decimal": Message("Decimal mark"),
    "day_first": Message("Dates"),
}
GUESS_CHOICES: dict[str, dict[Any, Message]] = {
    "task": {"classification": Message("Classes"), "regression": Message("A number")},
    "separator": {
        ",": Message("Comma"),
        ";": Message("Semicolon"),
        "\t": Message("Tab"),
        "|": Message("Bar"),
        " ": Message("Spaces"),
    },
    "header": {True: Message("Names the columns"), False: Message("None")},
    "decimal": {".": Message("Point: 1.5"), ",": Message("Comma: 1,5")},
    "day_first": {True: Message("Day first"), False: Message("Month first")},
}

# Drawing
YOUR_DRAWING = Message("your drawing")
LOOKING_FOR_DRAWING = Message("Looking for your drawing…")
DRAWING_NOT_IN_LINK = Message(
    "The drawing that this link names is not in it: it was too large, or the link is cut short. "
    "To see it, upload its {file}."
)
WAY_TO_EDIT = Message("Way to edit")
DESK_MODES = {"brush": Message("Brush"), "table": Message("Table"), "hide": Message("Hide")}
START_FROM = Message("Start from")
BLANK_PLANE = Message("Blank plane")
BLANK_CURVE = Message("Blank curve")
LAST_RUNS_ROWS = Message("The last run's rows")
SAVE_CSV = Message("Save CSV")
BRUSH_CLASS = Message("Class {label}")
BRUSH_CURVE = Message("Draw")
BRUSH = {
    "tool": Message("Tool"),
    "undo": Message("Undo"),
    "clear": Message("Clear"),
    "width": Message("Width"),
    "erase": Message("Erase"),
    "flip": Message("Flip"),
    "eraseHint": Message("Drag over points to remove them"),
    "flipHint": Message("Click a point to give it the next class"),
    "brushHint": Message("Click for one point, drag for many"),
    "lockedHint": Message("Use the earlier classes first"),
}
POINT_TABLE = Message("The drawing's points, one to a row")
TYPE_IN_TABLE = Message("Type over a cell, or add a row at the end. Classes are {classes}.")
TYPE_A_CURVE = Message("Type over a cell, or add a row at the end. The second column is predicted.")
ROW_INCOMPLETE = Message("A row counts once all its cells are filled.")
CURVE_ROWS_NOT_TAKEN = Plural(
    "The change to row {rows} is not used. A value must be at most {largest:g} in size.",
    "The changes to rows {rows} are not used. A value must be at most {largest:g} in size.",
)
ROWS_NOT_TAKEN = Plural(
    "The change to row {rows} is not used. A class must be one of {classes}, and a value at most "
    "{largest:g} in size.",
    "The changes to rows {rows} are not used. A class must be one of {classes}, and a value at "
    "most {largest:g} in size.",
)

# The Data page
DATA_SECTIONS = {
    "overview": Message("Overview"),
    "reading-and-columns": Message("Reading and columns"),
    "predict": Message("Predict"),
}
DATA_SIZE = Message(
    "**{rows}** ({test_rows:,} for testing), {features}, {classes} classes, {missing}."
)
DATA_SIZE_NUMBER = Message(
    "**{rows}** ({test_rows:,} for testing), {features}, a number to predict, {missing}."
)
MISSING_CELLS = Plural("{n:,} missing cell", "{n:,} missing cells")
NO_MISSING_CELLS = Message("no missing cells")
MISSING = Message("missing")
TRAINING_ROWS = Plural("{n:,} training row", "{n:,} training rows")
FIRST_ROWS = Message("The first {n:,} of {rows}")
ALL_ROWS = Message("All {rows}")
TEST_ROWS = Plural("{n:,} test row", "{n:,} test rows")
TICK_A_ROW = Message("Tick a row to see why it gets its prediction.")
MORE_NOTES = Message("And {n:,} more.")
FLIPPED_COLUMN = Message("label flipped")
OUTLIER_COLUMN = Message("target thrown off")
GUESS_AGAIN = Message("Guess again")
COLUMNS_HEADING = Message(
    "**Columns.** The ticked ones are learnt from. Type over a name to change it."
)
NAME_OF_COLUMN = Message("Name of {name}")
OLD_NAME = Message("Was {name}.")
USE_COLUMN = Message("Learn from {name}")
TYPE_OF_COLUMN = Message("Type of {name}")
COLUMN_TYPES = {
    "number": Message("number"),
    "category": Message("category"),
    "date": Message("date"),
    "text": Message("text"),
}
MERGE_SPELLINGS = Message("Merge like spellings")
THE_LABEL = Message("**The label.**")
LEFT_OUT = Message("**Left out: {reason}.**")
GIVES_FEATURES = Plural("{n:,} feature.", "{n:,} features.")
HAS_MISSING = Plural("{n:,} missing cell.", "{n:,} missing cells.")
NO_MODEL_TO_PREDICT = Message("No model has been fitted to these rows yet, so it cannot predict.")
UPLOAD_TO_PREDICT = Message(
    "Upload rows, and the ensemble of {rounds} predicts their classes. They need no label, but "
    "these columns, by name or in order: {columns}."
)
UPLOAD_TO_PREDICT_NUMBER = Message(
    "Upload rows, and the ensemble of {rounds} predicts a number for each. They need no label, but "
    "these columns, by name or in order: {columns}."
)
THRESHOLD_IN_FORCE = {
    "usual": Message(
        "Threshold: the usual one. A row is predicted {name} when its score is above 0, a "
        "probability of 50%."
    ),
    "none": Message("Threshold: none. Each row is predicted to be of its most probable class."),
    "score": Message(
        "Threshold: as chosen in Diagnose. A row is predicted {name} when its score is above "
        "{threshold}, a probability of {probability}."
    ),
    "probability": Message(
        "Threshold: as chosen in Diagnose. A row is predicted {name} when its probability is above "
        "{threshold}, and otherwise the most probable of the other classes."
    ),
}
CHANGE_THRESHOLD = Message("Change")
REASONS_HINT = Message("A reason is a column that pushes the score towards the prediction.")
NUMBER_REASONS_HINT = Message(
    "A reason is a column that pushes the prediction up or down the most."
)
ROWS_TO_PREDICT = Message("Rows to predict")
DOWNLOAD_PREDICTIONS = Message("Download predictions")
DOWNLOAD_TEST_PREDICTIONS = Message("Download test rows' predictions")
OF_CLASS = Message("{n:,} {name}")
PREDICTED = Message("Predicted {counts}.")
PREDICTED_RANGE = Message("Predictions run from {low} to {high}.")
NOTED = Message("Note: {briefs}.")

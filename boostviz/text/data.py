"""What the data package says. A name that ends in BRIEF is its note's few words for a summary."""

from boostviz.text import Message, Plural

# Built-in datasets
TITLES = {
    "toy": Message("Toy matrix"),
    "blobs": Message("Blobs"),
    "iris": Message("Iris"),
    "upload": Message("Upload a file"),
    "moons": Message("Moons"),
    "circles": Message("Circles"),
    "xor": Message("XOR"),
    "spirals": Message("Spirals"),
    "diagonal": Message("Diagonal"),
    "line": Message("Ten points on a line"),
    "spheres": Message("Nested spheres"),
    "cancer": Message("Breast cancer"),
    "wine": Message("Wine"),
    "long-servedio": Message("Long and Servedio"),
    "curve": Message("Noisy curve"),
    "surface": Message("Surface"),
    "ten-values": Message("Ten values"),
    "diabetes": Message("Diabetes"),
    "drawn": Message("Draw your own"),
}
DESCRIPTIONS = {
    "toy": Message(
        "Five rows from Harrington's Machine Learning in Action. Three stumps get them all right."
    ),
    "blobs": Message("Two Gaussian clouds."),
    "iris": Message("Fisher's 150 flowers of three species."),
    "upload": Message("Your own table."),
    "moons": Message("Two interlocking arcs that no single split can separate."),
    "circles": Message("One ring inside another."),
    "xor": Message("Opposite corners share a class, which a sum of stumps cannot express."),
    "spirals": Message("Two arms wound round each other."),
    "diagonal": Message(
        "A straight boundary that you can rotate. Stumps follow it with a staircase."
    ),
    "line": Message(
        "Example 8.1 of Li Hang's Statistical Learning Methods, small enough to do by hand."
    ),
    "spheres": Message(
        "Ten features; the class is the distance from the centre. From The Elements of "
        "Statistical Learning."
    ),
    "cancer": Message("569 tumours and 30 measurements, from Wolberg, Street and Mangasarian."),
    "wine": Message("178 wines of three cultivars and 13 measurements, from Forina."),
    "long-servedio": Message(
        "21 features of ±1, built so that a few flipped labels ruin boosting."
    ),
    "curve": Message("A wave on a slope, with noise. The model predicts a number."),
    "surface": Message("A hill and a ripple over two features."),
    "ten-values": Message("Example 8.2 of Li Hang's Statistical Learning Methods."),
    "diabetes": Message("The illness of 442 patients a year on, from Efron and others."),
    "drawn": Message("Points that you brush or type."),
}

# Drawings
NOT_DRAWABLE = Message(
    "A drawing has two features and at most {classes} classes, or one feature and a number to "
    "predict. It holds at most {points:,} points."
)
TOO_MANY_POINTS = Message("A drawing holds at most {points:,} points. Erase some first.")
NO_SUCH_DRAWN_CLASS = Message("A class must be one of {classes}.")
VALUE_TOO_LARGE = Message("A value must lie between −{limit:g} and {limit:g}.")

# The summary
SUMMARY = Message("Predicting {label} ({classes}) from {rows} and {columns}.")
SUMMARY_NO_LABEL = Message("Predicting the class ({classes}) from {rows} and {columns}.")
SUMMARY_NUMBER = Message(
    "Predicting {label} (a number, {low} to {high}) from {rows} and {columns}."
)
SUMMARY_NUMBER_NO_LABEL = Message(
    "Predicting a number ({low} to {high}) from {rows} and {columns}."
)
SUMMARY_NOTES = Message("Note: {briefs}.")
MORE_BRIEF = Plural("{n:,} more note", "{n:,} more notes")
OF_TEST_FILE = Message("Test file: {note}")
OF_TEST_FILE_BRIEF = Message("test file: {brief}")
OF_NEW_ROWS = Message("Rows to predict: {note}")

# Limits
FILE_TOO_LARGE = Message(
    "The file is larger than the limit of {mb} MB. Keep fewer rows or columns."
)
LINE_TOO_LONG = Message(
    "A line is longer than the limit of {characters:,} characters. Put each row on its own line, "
    "with at most {columns:,} columns."
)
UNPACKS_TOO_LARGE = Message(
    "The file unpacks to more than the limit of {mb} MB. Keep fewer sheets, rows or columns, or "
    "save the table as CSV."
)
TOO_MANY_ROWS = Message("The table has more than the limit of {limit:,} rows. Keep fewer rows.")
TOO_MANY_COLUMNS = Message(
    "The table has {columns:,} columns and the limit is {limit:,} features. Keep fewer columns."
)
TOO_MANY_CELLS = Message(
    "The table has more than the limit of {limit:,} cells. Keep fewer rows or columns."
)
SHEET_TOO_LARGE = Message(
    "The sheet {sheet} reaches row {row:,} and column {column:,}. The limits are {rows:,} rows, "
    "{features:,} features and {cells:,} cells in a workbook. Delete stray cells far from the "
    "table, or keep fewer rows or columns."
)
TOO_MANY_FEATURES = Message("Encoding gives {features:,} features and the limit is {limit:,}.")
TOO_MANY_ENCODED = Message(
    "Encoding gives {rows:,} rows × {features:,} features and the limit is {limit:,} cells."
)
LEAVE_OUT_WIDEST = Message("Leave out {name}, which has {categories:,} categories.")
LEAVE_OUT_SOME = Message("Leave out some columns.")

# Formats
CANNOT_OPEN = Message(
    "Cannot open {name}: {cause}. Check the path; the text of a table goes in as bytes or "
    "io.StringIO."
)
NOT_A_TABLE = Message(
    "This file is not a table. Use delimited text such as CSV, Excel, ODS, Parquet or ARFF, and "
    "unpack it if it is compressed."
)
EMPTY_FILE = Message("The file is empty. Choose one with a row for each example.")
WRONG_ENCODING = Message(
    "The file is not {encoding} text. Choose another encoding, or save it as UTF-8."
)
GUESSED_ENCODING = Message(
    "The encoding is a guess: {encoding} gives {names}. Choose another if that looks wrong."
)
GUESSED_ENCODING_BRIEF = Message("guessed the encoding {encoding}, which gives {names}")
BAD_SEPARATOR = Message(
    "The separator must be one character, and no quotation mark. Choose another."
)
OPEN_QUOTE = Message("A quotation mark on line {line:,} is never closed. Remove it.")
LONG_LINE = Message("Line {line:,} has more cells than the table has columns.")
SOME_LONG_LINE = Message("A line has more cells than the table has columns.")
LONG_ROW = Message(
    "Data row {row:,}, which goes on to {cell}, has more cells than the table has columns."
)
QUOTE_SEPARATORS = Message(
    "Put quotes around values that contain {separator!r}, or choose another separator."
)
GAP_IN_SPACES = Message(
    "The line {line} has fewer than {width} values, and spaces do not show which is missing. "
    "Write NA in its place."
)
DAMAGED_WORKBOOK = Message(
    "The file is damaged, has a password, or is not a workbook. Save it again as .xlsx, .ods or "
    "CSV."
)
ARCHIVE = Message(
    "This file is not a table: it is an archive or a document. Unpack it, or save the table as "
    ".xlsx, .ods or CSV."
)
NO_SUCH_SHEET = Message("There is no sheet {sheet}. Choose one of {sheets}.")
ONE_SHEET = Message("Read the sheet {sheet}, and not {others}.")
ONE_SHEET_BRIEF = Message("read only the sheet {sheet}")
HIDDEN_ROWS = Plural(
    "{n:,} row is hidden in the sheet, and is read like the others.",
    "{n:,} rows are hidden in the sheet, and are read like the others.",
)
HIDDEN_ROWS_BRIEF = Plural("included {n:,} hidden row", "included {n:,} hidden rows")
HIDDEN_COLUMNS = Plural(
    "{n:,} column is hidden in the sheet, and is read like the others.",
    "{n:,} columns are hidden in the sheet, and are read like the others.",
)
HIDDEN_COLUMNS_BRIEF = Plural("included {n:,} hidden column", "included {n:,} hidden columns")
DAMAGED_PARQUET = Message("The Parquet file is damaged or cut short. Save it again.")
DAMAGED_ARFF = Message(
    "The ARFF header cannot be read ({cause}). Check its @attribute lines, or save the table as "
    "CSV."
)
UNSUPPORTED_ARFF = Message(
    "Sparse and relational ARFF files are not read. Save it with a plain value for every "
    "attribute, or as CSV."
)
ARFF_ROW = Message(
    "Data row {row:,} does not have one value for each of the {width:,} attributes. Write ? for a "
    "missing value, and quotes around one with a comma."
)

# The header and the body
EMPTY_TABLE = Message("The table is empty. Choose one with a row for each example.")
NO_ROWS = Message("The file has column names but no rows. Add a row for each example.")
ONE_COLUMN = Message(
    "The file has only one column, so it is not a table of features and a label. Choose another "
    "separator or file."
)
ONE_COLUMN_SHEET = Message(
    "The sheet has only one column, so it is not a table of features and a label. Choose another "
    "sheet or file."
)
NO_HEADER = Message("The file has no header, so columns are named by position.")
ORANGE_HEADER = Message("The header gives each column's type and role, as in Orange.")
SKIPPED_ABOVE = Plural(
    "Skipped {n:,} row above the data, from {first}.",
    "Skipped {n:,} rows above the data, from {first}.",
)
SKIPPED_ABOVE_BRIEF = Plural(
    "skipped {n:,} row above the data", "skipped {n:,} rows above the data"
)
SKIPPED_HEADERS = Plural(
    "Skipped {n:,} repeat of the header.", "Skipped {n:,} repeats of the header."
)
SKIPPED_HEADERS_BRIEF = Plural("skipped {n:,} repeated header", "skipped {n:,} repeated headers")
SKIPPED_REMARKS = Plural(
    "Skipped {n:,} row of remarks, from {first}.", "Skipped {n:,} rows of remarks, from {first}."
)
SKIPPED_REMARKS_BRIEF = Plural("skipped {n:,} row of remarks", "skipped {n:,} rows of remarks")
SKIPPED_BELOW = Plural(
    "Skipped {n:,} row below the data, from {first}.",
    "Skipped {n:,} rows below the data, from {first}.",
)
SKIPPED_BELOW_BRIEF = Plural(
    "skipped {n:,} row below the data", "skipped {n:,} rows below the data"
)
SECOND_TABLE = Message(
    "Another table seems to begin after data row {row:,}, at {first}. Keep one table in a file or "
    "sheet."
)
SPLIT_NUMBERS = Plural(
    "The header has {n:,} name and the rows have {width:,} cells. Put quotes around numbers that "
    "contain a comma, or name every column.",
    "The header has {n:,} names and the rows have {width:,} cells. Put quotes around numbers that "
    "contain a comma, or name every column.",
)
SWALLOWED_ROWS = Message(
    "The cell {cell} swallows the rows after it. Remove the quotation mark before it."
)
SHORT_ROW = Message(
    "Data row {row:,}, which ends in {cell}, has {cells:,} cells where others have {width:,}, so "
    "its values may sit under the wrong names. Add a separator for each empty cell."
)
ENDS_EARLY = Plural(
    "Data row {row:,} has too few cells, and is read as missing its last ones.",
    "{n:,} rows have too few cells, from data row {row:,}, and are read as missing their last "
    "ones.",
)
ENDS_EARLY_BRIEF = Plural("row {row:,} has too few cells", "{n:,} rows have too few cells")

# Columns
NO_SUCH_COLUMN = Message("There is no column {name}. Choose one of {names}.")
EMPTY_NAME = Message("The new name for {name} is empty. Give it some text.")
NAME_TAKEN = Message("{name} cannot be called {new}: another column has that name. Choose another.")
NAME_IN_FILE = Message(
    "{name} cannot be called {new}: the file has another column of that name. Choose another."
)
NO_SUCH_TYPE = Message("{name} is no column type. Use {types}.")
NO_SUCH_DECIMAL = Message("That is no decimal mark. Choose a point or a comma.")
WHICH_DECIMAL = Message(
    "{cell} in {name} could have a decimal mark or a thousands mark. Choose the decimal mark."
)
WHICH_DATE_ORDER = Message(
    "The date {cell} in {name} is ambiguous. Say whether the day or the month comes first."
)
COUNTER = Message(
    "{name} goes up by one in each row, and has no name to say whether it is an id or a "
    "measurement. Choose whether to use it."
)
NO_FEATURES = Message("No column is left to learn from. {reasons} Add one, or switch one back on.")
LEFT_OUT = Message("Left out {name}: {reason}.")
LEFT_OUT_BRIEF = Message("left out {names}")
IS_LABEL = Message("it is the label")
IS_SWITCHED_OFF = Message("it was switched off")
IS_EMPTY = Message("it is empty")
IS_EMPTY_IN_TRAINING = Message("it is empty in the training rows")
IS_UNREADABLE = {"number": Message("it holds no number"), "date": Message("it holds no date")}
IS_ID = Message("it is a row id")
IS_INDEX = Message("it is an exported row index")
IS_CONSTANT = Message("it has the same value in every row")
IS_REMARKS = Message("it holds remarks")
IS_TEXT = Message("it is free text or an id: most rows have a value of their own")
IS_IGNORED = Message("the file marks it as no feature")
IS_NESTED = Message("it holds lists, records or bytes")
LIKE_ID = Message("{name} looks like an id, yet is used as a feature. Switch it off if it is one.")
LIKE_ID_BRIEF = Message("{name} may be an id")
STRAYS = {
    "number": Message(
        "{name} has {cells} with no number, read as missing: {values} (first in row {row:,})."
    ),
    "date": Message(
        "{name} has {cells} with no date, read as missing: {values} (first in row {row:,})."
    ),
}
STRAYS_BRIEF = Message("could not read {cells} in {name}")
TEXT_FEATURES = Message("{name} is text: its {n:,} commonest values are features.")
DATES = {
    True: Message("{name} holds dates (day, month, year), used as years with a fraction."),
    False: Message("{name} holds dates (month, day, year), used as years with a fraction."),
    None: Message("{name} holds dates, used as years with a fraction."),
}
SHORT_YEARS = Message(
    "{name} has years of two digits, which are read as {first} to {last}: {cell} is in {year}. "
    "Write four digits if that is wrong."
)
SHORT_YEARS_BRIEF = Message("read {cell} in {name} as the year {year}")
TIMES = Message("{name} holds times, used as numbers: 8:30 is 8.5.")
UNIT = Message("{name} is read as numbers without the {unit}.")
DECIMAL_COMMA = Message("Numbers are read with a decimal comma.")
MERGED = Message("In {name}, spellings such as {values} count as one.")
MERGED_BRIEF = Message("merged spellings in {names}")
KEPT_APART = Message("In {name}, {values} are kept apart. Merge them if they mean the same.")
KEPT_APART_BRIEF = Message("kept {values} apart in {name}")
READ_AS_MISSING = Message("In {name}, {values} is read as missing.")
MIXED_CATEGORIES = Message("{name} mixes numbers with {values}, so each value is a category.")
MIXED_CLASSES = Message("{name} mixes numbers with {values}, so each value is a class.")
MIXED_BRIEF = Message("{name} mixes numbers and words")

# The label
LAST_IS_LABEL = Message("The label is {name}, the last column.")
DECLARED_LABEL = Message("The label is {name}, which the file marks as the class.")
OTHER_LABEL = Message("Choose {name} if that is the one to predict.")
WHICH_LABEL = Message(
    "The last column, {name}, may not be the one to predict. Choose the label, such as {likely}."
)
NO_SUCH_TASK = Message("{name} is no task. Choose classification or regression.")
LABEL_NO_NUMBERS = Message(
    "The label {name} does not hold different numbers, as regression needs. Choose classification, "
    "or another label."
)
TOO_MANY_CLASSES = Message(
    "The label {name} has {n:,} different numbers, and the limit is {limit} classes. Choose "
    "regression, or another label."
)
TARGET_TOO_LARGE = Message(
    "The label {name} has a number beyond {limit:g} in size. Choose a larger unit."
)
MAYBE_NUMBER = Message("{name} is read as {n} classes. Choose regression if it is a quantity.")
MAYBE_NUMBER_BRIEF = Message("{name} may be a quantity, not {n} classes")
LABEL_TOO_VARIED = Message("The label {name} has {n:,} different values.")
LABEL_ONE_CLASS = Message("The label {name} has only one class, {value}.")
LABEL_EMPTY = Message("The label {name} is empty.")
CHOOSE_LABEL = Message("Choose a column with numbers, or with 2 to {limit} classes.")
CHOOSE_LABEL_FROM = Message(
    "Choose a column with numbers, or with 2 to {limit} classes, such as {likely}."
)
NO_SUCH_CLASS = Message("There is no class {name}. Choose one of {classes}.")
UNLABELLED = Plural("Dropped {n:,} row with no label.", "Dropped {n:,} rows with no label.")
UNLABELLED_BRIEF = Plural("skipped {n:,} row with no label", "skipped {n:,} rows with no label")
RARE_CLASSES = Message("Classes with a single row, which is kept for training: {classes}.")
RARE_CLASSES_BRIEF = Message("only one row of {classes}")

# Test files and rows to predict
BAD_TEST_FILE = Message("The test file cannot be used. {cause}")
LACKS_COLUMNS = Plural(
    "The file lacks the training file's column {lacking}. Its columns are {names}. Add or rename "
    "it.",
    "The file lacks the training file's columns {lacking}. Its columns are {names}. Add or rename "
    "them.",
)
LACKS_LABEL = Message("It has no labels under {name}. Use it as rows to predict, or add them.")
WRONG_WIDTH = Message(
    "Row 1 has {columns} and the training file has {width:,} with its label. Without a header, "
    "columns are matched by position: give both files the same columns."
)
MISFIT = Message(
    "Without a header, columns are matched by position, which puts {cell} in row {row:,} under "
    "{name}. Add a header, or give only {needed}."
)
TWO_ORDERS = Message(
    "Row 1 has more cells than are needed, and they fit in more than one way. Add a header, or "
    "give only {needed}."
)
BY_POSITION = Message(
    "Columns are matched by position, so {cells} in row 1 is taken for {names} and is not used."
)
BY_POSITION_BRIEF = Message("took the extra cells in each row for {names}")
OTHER_KIND = Message("{note} Give it the same kind of values as in training.")
OTHER_UNIT = Message(
    "{name} is written with {unit} in one file and not in the other, so its numbers may be on "
    "another scale. Write it alike in both, or save both in one format."
)
OTHER_MARK = Message(
    "The numbers in {name} could have a decimal mark or a thousands mark. Write them as the "
    "training file does."
)
OTHER_CLASSES = Message(
    "Its labels ({theirs}) are not the training file's ({ours}). Name the classes alike in both."
)
NEW_CLASSES = Message(
    "Its classes differ from the training file's ({ours}): {rows} of {theirs} will count as "
    "errors. Name the classes alike in both."
)
NEW_CLASSES_BRIEF = Message(
    "classes differ from training, so {rows} of {theirs} will count as errors"
)
NEW_CATEGORIES = Message("{name} has values that training lacks: {values}.")
NEW_CATEGORIES_BRIEF = Message("new values in {name}")
NO_PREDICTION = Plural(
    "{n:,} row has no usable cell, so its prediction is empty.",
    "{n:,} rows have no usable cell, so their predictions are empty.",
)
NO_PREDICTION_BRIEF = Plural("no prediction for {n:,} row", "no prediction for {n:,} rows")
PREDICTION = Message("prediction")
SCORE = Message("score for {name}")
PROBABILITY = Message("probability of {name}")
THRESHOLD = Message("threshold on {heading}")
REASON = (Message("reason {n}"), Message("value {n}"), Message("push {n}"))
ROW = Message("row")
CLASS = Message("class")
TARGET = Message("target")

# Splits
BAD_TEST_SHARE = Message("The test share is out of range. Give at least 0 and less than 1.")
TOO_FEW_TO_FOLD = Message(
    "Cross-validation needs two classes with at least two training rows each. Add rows, or lower "
    "the test share."
)
TOO_FEW_ROWS_TO_FOLD = Message(
    "Cross-validation needs at least {folds} training rows. Add rows, or lower the test share."
)

# Fewer features
BAD_FEATURES = Message("Choose one or more different features, numbered 0 to {last}.")
NO_FEATURE_KEPT = Message("Keep at least one feature.")
BAD_COMPONENTS = Message("Give a number of components, or a share of the variance below 1.")
ALL_CONSTANT = Message("Every feature is constant, so there are no principal components.")
KEPT = Message("Kept {n:,} of {features}: {names}.")
KEPT_TOP = Message("Kept the top {features} by mutual information: {names}.")
PROJECTED = Plural(
    "Projected {features} onto {n:,} principal component, holding {share} of the standardised "
    "variance.",
    "Projected {features} onto {n:,} principal components, holding {share} of the standardised "
    "variance.",
)

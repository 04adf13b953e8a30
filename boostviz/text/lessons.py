"""What the Lessons page, the static site and the worksheet say, and a lesson file's faults."""

from boostviz.text import Message, Plural

LESSON, PART, PARTS = Message("Lesson"), Message("Part"), Message("Parts")
NUMBERED = Message("{number}. {title}")
LETTERED = Message("{letter}. {choice}")
PREPARING = Message("Preparing the lesson")
NEXT, NEXT_LESSON = Message("Next"), Message("Next lesson")
PREDICT_AGAIN = Message("Predict again")
OPEN_IN_EXPLORE = Message("Open in Explore")
WORKSHEET, ANSWER_KEY = Message("Worksheet"), Message("Answer key")
COLOUR_IS_CLASS = Message("Colour and shape show each row's class.")
TWO_OF_FEATURES = Message("These are two of {n:,} features.")
HEIGHT_IS_TARGET = Message("Height is the number to predict.")
TYPICAL_ERROR = Message("Typical error")
TYPICAL_TITLES = {
    "training": Message("Typical error on the training rows"),
    "test": Message("Typical error on the test rows"),
}
LOSS_AFTER = Message("Round {t}: the mean loss goes from {before} to {now}.")
NEVER = Message("never")

# Messages with tags in them are shown through the templates' `rich`, which escapes their blanks.
RIGHT = Message("<b>✓ Right:</b> {right}.")
NOT_RIGHT = Message("You predicted: {chosen}. <b>The run says: {right}.</b>")

# The static site.
SITE_TITLE = Message("boostviz: lessons in boosting")
WELCOME = Message(
    "Boosting builds one good classifier out of many poor ones. Each lesson asks you to "
    "predict what it will do, then plays a real run. If it is new to you, start with the first."
)
ALL_LESSONS, BACK_TO_LESSON = Message("All lessons"), Message("Back to the lesson")
EXPLORE_TITLE = Message("{lesson} · Explore")
TO_CHANGE_SETTINGS = Message(
    "To change the settings, start the boostviz app and add <code>?{link}</code> to its address."
)

# The worksheet.
WORKSHEET_TITLE = Message("AdaBoost by hand: worksheet")
ANSWER_KEY_TITLE = Message("AdaBoost by hand: answer key")
PRINT = Message("Print")
NO_WORKSHEET = Message("A worksheet needs AdaBoost, at most {rows} training rows, and a round.")
STUMP_VOTES = Message("Find the stump’s vote on each row, and mark the rows that it gets wrong.")
TREE_VOTES = Message("Find the tree’s vote on each row, and mark the rows that it gets wrong.")
ADD_UP_ERROR = Message("Add up the weights of the wrong rows. This is the <b>weighted error ε</b>.")
WORK_OUT_ALPHA = Message(
    "Work out <b>α</b> = {formula}. Multiply each wrong row’s weight by e<sup>α</sup>, and each "
    "right row’s by e<sup>−α</sup>."
)
ALPHA_GIVEN = Message(
    "This algorithm’s <b>α</b> and factors are given. Multiply each weight by its factor."
)
NORMALISE = Message(
    "Add up these products to get Z, and divide each by Z. The <b>new weights</b> add up to 1, and "
    "the next round starts from them."
)
ONE_SCORE = Message(
    "Each row’s <b>score</b> starts at 0. Add α if the vote is {positive}, and subtract α if it is "
    "{negative}. The ensemble’s <b>prediction</b> is {positive} where the score is above 0, "
    "otherwise {negative}."
)
CLASS_SCORES = Message(
    "Each row has a <b>score</b> for each class, starting at 0. Add α to the score of the class "
    "voted for. The ensemble’s <b>prediction</b> is the class with the highest score."
)
DECIMALS = Message("Keep four decimals. The last may differ from the key’s.")
ROUND_HEADING = Message("Round {t}: {rule}")
ROW, CLASS, WEIGHT, VOTE = Message("Row"), Message("Class"), Message("Weight"), Message("Vote")
IS_WRONG, FACTOR, PRODUCT = Message("Wrong?"), Message("Factor"), Message("Product")
NEW_WEIGHT, PREDICTION = Message("New weight"), Message("Prediction")
SCORE, CLASS_SCORE = Message("Score"), Message("Score for {name}")
MISSING = Message("missing")
ENSEMBLE_WRONG = Message("Rows the ensemble gets wrong")
PERFECT_ALPHA = Message("With no row wrong α would be infinite. Use {alpha}.")

# Where in a lesson file a fault lies.
IN_FILE = Message("{file}: {fault}")
IN_RUN = Message("run {name}: {fault}")
IN_PART = Message("under “{heading}”: {fault}")
IN_FORMULA = Message("in “{formula}”: {fault}")

# Faults in a file.
NO_OWN_LESSONS = Message("{variable} does not name a folder with .md files in it.")
NOT_UTF8 = Message("save it as UTF-8.")
NO_FRONT_MATTER = Message("it must start with its title and runs between two lines of +++.")
NO_TITLE_OR_RUN = Message("it needs a title and at least one run, such as [runs.toy].")
SAME_LABEL = Message("two runs have the same label.")
BAD_TOML = Message("cannot read the TOML between the lines of +++: {cause}.")
UNKNOWN_KEY = Message("{key!r} is not one of {keys}.")
NOT_TEXT = Message("{key} must be text in quotes.")
NOT_A_TABLE = Message("{key} must be a table.")
BAD_RUN = Message("the run {name!r} must be a table with a one-word name, like [runs.toy].")
NOT_BUILT_IN = Message("a lesson needs a built-in dataset, not {dataset!r}.")
NO_EFFECT = Message("{key} has no effect with these settings.")
NO_HEADING = Message("the text must start with a heading such as “## Predict”.")
TWO_BLOCKS = Message("a part takes one pair of +++ lines. Start another with a ## heading.")
INCOMPLETE_QUESTION = Message("a question needs ask, show and at least two [choices].")
BEFORE_WITHOUT_QUESTION = Message("before is for a part that asks a question. Use show.")
CHOICE_NOT_TEXT = Message("the choice {choice!r} needs a formula in quotes. [choices] go last.")
CHOICE_NOT_COMPARISON = Message("each choice needs a comparison, such as “toy.wrong(3) == 0”.")
NOT_ONE_RIGHT = Message("exactly one choice must be true of the run, but {n} are.")
BAD_PICTURE = Message('{key} must look like {{ runs = ["toy"], charts = ["stump", "error"] }}.')
UNKNOWN_CHART = Plural(
    "the charts of one run are {charts}, not {chart!r}.",
    "the charts of several runs are {charts}, not {chart!r}.",
)
REGRESSION_CHARTS = Message("a run that predicts a number has no chart {chart!r}.")
MIXED_RUNS = Message("a run that predicts a number cannot stand beside one that predicts a class.")
UNKNOWN_RUN = Message("there is no run {name!r}. This lesson has {names}.")

# Faults in a formula.
UNCLOSED = Message("a {{{{ has no }}}} to close it.")
UNREADABLE = Message("cannot read the formula “{formula}”.")
TOO_LARGE = Message("it is too large to work out.")
NOT_ALLOWED = Message("“{part}” is not a number or a fact such as toy.wrong(3).")
TEXT_MULTIPLIED = Message("text cannot be multiplied.")
UNKNOWN_FACT = Message("a run has no fact {name!r}. It has {names}.")
UNKNOWN_SETTING = Message("there is no setting {name!r}.")
UNKNOWN_CLASS = Message("the classes are {names}, not {name!r}.")
UNKNOWN_ROUND = Plural(
    "this run has {n:,} round, so no round {t!r}.", "this run has {n:,} rounds, so no round {t!r}."
)
NOT_ONE_VS_REST = Message("only a one-vs-rest run has rounds for each class.")
NO_TEST_ROWS = Message("this run has no test rows.")
NO_TEST_ROWS_OF = Message("this run has no test rows of {name}.")
ONE_TEST_CLASS = Message("the test rows hold only one class.")
NEEDS_CLASSES = Message("this run predicts a number, and has no classes.")
NEEDS_NUMBERS = Message("this run predicts a class, not a number.")
NEEDS_TWO_CLASSES = Message("the loss against margin needs a run with two classes.")
NEEDS_ADABOOST = Message("only AdaBoost has that, and this run is gradient boosting.")
NO_FLIPPED = Message("this run has no flipped labels.")

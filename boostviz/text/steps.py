"""Messages of the Step by step page."""

from boostviz.text import Message, Plural

SECTION, ORDER, ROUND_NUMBER = Message("Section"), Message("Order"), Message("Round {t}")
SECTIONS = {
    "one-round": Message("One round"),
    "be-the-weak-learner": Message("Be the weak learner"),
    "why-this-row": Message("Why this row?"),
}
MOVES = {
    "search": Message("Search"),
    "error": Message("Error"),
    "alpha": Message("Alpha"),
    "reweight": Message("Reweight"),
    "vote": Message("Vote"),
}
HEADINGS = {
    "search": Message("Round {t}: find the best stump"),
    "error": Message("Round {t}: add up its mistakes"),
    "alpha": Message("Round {t}: work out its α"),
    "reweight": Message("Round {t}: reweight the rows"),
    "vote": Message("Round {t}: add its vote"),
    "residuals": Message("Round {t}: find the residuals"),
    "fit": Message("Round {t}: fit a tree to them"),
    "step": Message("Round {t}: size each leaf's step"),
    "add": Message("Round {t}: add the tree"),
}
GRADIENT_MOVES = {
    "residuals": Message("Residuals"),
    "fit": Message("Fit"),
    "step": Message("Step"),
    "add": Message("Add"),
}
BACK, NEXT_MOVE = Message("Back"), Message("Next move")
AGAINST_THE_REST = Message("{name} against the rest. Choose another class under View.")
THE_LEARNER = Message("The learner: {rule}.")
NO_ROUND = Message("No round was added.")
CLASS_ENDED = Plural(
    "{name} against the rest ended after {n:,} round.",
    "{name} against the rest ended after {n:,} rounds.",
)
# Words inside formulas.
SIDES, ROOT, LEAF, OLD = Message("sides"), Message("root"), Message("leaf"), Message("old")
RIGHT, WRONG = Message("right"), Message("wrong")

# Search.
LIST_CUTS, SEARCHING = Message("Show every cut"), Message("Searching")
SEARCH_CHOSE = Message("Round {t}'s search chose this: {rule}.")
NOTHING_TO_CUT = Message("No feature has two values to cut between, so: {rule}.")
CUTS = {
    "midpoint": Plural(
        "Cut each feature halfway between neighbouring values: {n:,} cut.",
        "Cut each feature halfway between neighbouring values: {n:,} cuts.",
    ),
    "observed": Plural(
        "Cut each feature at each value that occurs: {n:,} cut.",
        "Cut each feature at each value that occurs: {n:,} cuts.",
    ),
    "grid": Plural(
        "Try {each} thresholds per feature, on a grid of ten steps: {thresholds:,} in all. Those "
        "that split the rows in the same way are merged into the lowest, which leaves {n:,} cut.",
        "Try {each} thresholds per feature, on a grid of ten steps: {thresholds:,} in all. Those "
        "that split the rows in the same way are merged into the lowest, which leaves {n:,} cuts.",
    ),
}
MISSING_CUTS = Message("Missing values can go to either side, and each side counts as a cut.")
TRY_DIRECTIONS = Message("Try each in both directions, and with one vote for all rows.")
TRY_HEAVIEST = Message("At each, let both sides vote for their heaviest class.")
KEEP_LEAST = {
    "error": Message("Keep the stump with the least weighted error."),
    "gini": Message("Keep the stump with the least Gini impurity."),
    "z": Message("Keep the stump with the least Z."),
}
SYMBOLS = {
    "error": Message("wᵢ is row i's weight. [ ] is 1 if the stump h gets that row wrong, else 0."),
    "gini": Message("W is a side's weight, and pₖ the share of it that class k holds."),
    "z": Message("W₊ and W₋ are the two classes' weights on a side, each plus {smoothing:g}."),
}
THE_WINNER = Message("The winner: {rule}.")
TIES = Plural(
    "It ties with {n:,} other, and comes first.",
    "It ties with {n:,} others, and comes first.",
)
ROOT_IS_WINNER = Message("That is the tree's first question.")
ROOT_IS_NOT_WINNER = Message(
    "No cut does better than none, so the tree starts with the first that splits the rows."
)
SEARCH_REPEATS = Message("The same search then runs within each side, to a depth of {depth}.")
SHOW_FEATURE = Message("Show the stumps on")
STUMPS_ON = Message("Stumps on {feature}")
OBJECTIVES = {
    "error": Message("Weighted error ε"),
    "gini": Message("Gini impurity"),
    "z": Message("Z"),
}
ERROR_AND = {
    "error": OBJECTIVES["error"],
    "gini": Message("Weighted error ε and Gini impurity"),
    "z": Message("Weighted error ε and Z"),
}
CUT_HOVER = Message("threshold {threshold}<br>ε = {error}")
CANNOT_CUT = Message("This feature has no two values to cut between.")
BEST_CUT = Message("Its best is {score}, at {threshold}. Dots are the cuts tried.")
WINNER, YOURS = Message("winner"), Message("yours")
ONE_VOTE, VOTE_BELOW = Message("one vote for all"), Message("{name} below")
FEATURES_TITLE = Message("Each feature's best stump")
BEST_FEATURES = Message("The best {shown} of {total:,} features.")
CLICK_A_BAR = Message("Click a bar to see that feature's stumps.")

# Error.
ADD_WRONG_WEIGHTS = Plural(
    "Add up the weights of the rows that the learner gets wrong: {wrong:,} of {n:,} row.",
    "Add up the weights of the rows that the learner gets wrong: {wrong:,} of {n:,} rows.",
)
UNEQUAL_WEIGHTS = Message("They are {rows} of the rows but {weight} of the weight.")
MUST_BEAT_CHANCE = Message("To be added, it must beat a blind guess's {chance}.")
WEIGHTS_BEFORE = Message("The weights before round {t}")
WEIGHTS_AFTER = Message("The weights after round {t}")
HATCHED_SUM = Message("The hatched bars add up to {error}.")
STACK_TITLE, STACKS_TITLE = Message("Stacked up"), Message("Where weight goes")
STACKS = Message("Before"), Message("× factor"), Message("÷ Z")
CHANCE, STACK_NOTE = Message("chance"), Message("The hatched part is the error.")
BLOCK_IS_ROW = Message("Each block is one row.")

# Alpha.
ALPHA_FROM_ERROR = Message("α is how much the learner's vote counts: more, the smaller its error.")
SAMME_TERM = Message(
    "With K = {classes} classes, ln(K − 1) keeps α positive for any learner that beats a blind "
    "guess."
)
RATE_SYMBOL = Message("ν is the learning rate.")
WITHOUT_THE_HALF = Message(
    "scikit-learn leaves out the ½ and gets {twice}. The predictions are the same."
)
INFINITE_ALPHA = Message(
    "This learner gets every row right. With ε = 0 the formula would give an infinite α."
)
PERFECT_ALPHA = Message(
    "Instead it gets the α of an error of {error:f} at this learning rate, {own}, plus the sum of "
    "all earlier α, {earlier}. So it outvotes the earlier rounds. No round follows."
)
LEAF_ALPHAS = Message(
    "Real AdaBoost gives each leaf its own α, from the weight W that it gets right and wrong."
)
HEAVIEST_LEAVES = Message("These are the heaviest of {leaves} leaves.")
LEAF_VOTES = Message("Leaf {leaf} votes {name}.")
SMOOTHED = Message(
    "s = {smoothing:g} keeps a pure leaf's α finite. Averaged over the weights, α = {alpha}."
)
ALPHA_CURVE_TITLE, LEAF_ERROR = Message("α for each error"), Message("Weighted error within a leaf")
ALPHA_CURVE_NOTE = Message("α grows without end as the error nears 0, and reaches 0 at chance.")
PERFECT_OFF_CURVE = Message(
    "At ε = 0 the curve has no end, so this α is set to outvote all earlier rounds."
)
LOSS_TITLE, NORMALISER = Message("Why this α"), Message("Z, the new total weight")
LOSS_NOTE = Message("A round multiplies the exponential loss by Z, which depends on α.")
ALPHA_IS_LEAST = Message("This α makes it least.")
RATE_ONE_IS_LEAST = Message("A learning rate of 1 would make it least.")

# Reweight.
NOTHING_TO_REWEIGHT = Message("No row is wrong, so no weight changes and no round follows.")
MULTIPLY = Message("Multiply wrong rows' weights by exp(α), and the others' by exp(−α).")
OWN_LEAF = Message("Each row takes the α of its leaf.")
HUBER_UPDATE = Message(
    "Under the Huber loss a weight follows the row's running score F, signed by its class y = ±1. "
    "It stops growing once the ensemble has the row wrong."
)
NORMALISE = Message(
    "Divide by the new total Z, so that they sum to 1 again. Row {wrong:,} was wrong and row "
    "{right:,} right:"
)
AT_CHANCE = Message(
    "Under the new weights this learner's error is exactly {chance}, no better than a blind guess."
)
NEXT_MUST_DIFFER = Message("The next round has to find something new.")
NO_ROUND_FOLLOWS = Message("No round follows, so no learner is fitted to these weights.")
ERROR_AFTER = Message("Under the new weights this learner's error is {error:.2%}.")
PERFECT_STAYS = Message("No weights can bring a perfect learner to chance.")
HUBER_CAPS = Message("Exactly 50% needs weights that grow freely, and the Huber loss caps them.")
RATE_TOO_LOW = Message("A learning rate of {rate:g} stops short of chance; a rate of 1 reaches it.")
RATE_TOO_HIGH = Message("A learning rate of {rate:g} goes past chance; a rate of 1 reaches it.")
LEAVES_NEAR_CHANCE = Message("Each leaf would be at 50% without the s that keeps its α finite.")
REAL_RATE_MISSES = Message(
    "A learning rate of 1 would bring each leaf close to 50%; this one is {rate:g}."
)

# Vote.
ADD_VOTE = Message("Add the learner's vote, times α, to those of the earlier rounds.")
HIGHEST_WINS = Message("Each class k keeps its own score, and the highest wins.")
SIGN_DECIDES = Message("The sign of the score F is the ensemble's prediction.")
CLASS_SCORE = Message("F is the score of {name} against the rest; the highest class's score wins.")
VOTE_SIGNS = Message("A vote h is +1 for {positive} and −1 for {negative}.")
ROW_GETS_VOTE = Message("Row {row:,}, of class {name}, gets a vote for {vote}:")
ROW_GETS_CLASS_VOTE = Message(
    "Row {row:,}, of class {name}, gets a vote for {vote}. Its own class scores:"
)
NOW_WRONG = Message("The ensemble now gets {wrong:,} of {rows:,} training rows wrong ({share}).")
CLASS_NOW_WRONG = Message(
    "{name} against the rest now gets {wrong:,} of {rows:,} training rows wrong ({share})."
)
ENSEMBLE_TITLE = Plural("The ensemble after {n:,} round", "The ensemble after {n:,} rounds")
BEFORE_ROUND = Message("Before round {t}")
SCORES_TITLE, THIS_ROUND = Message("Each row's score"), Message("this round")
SCORE, LEAD = Message("Score F"), Message("Lead")

# Gradient boosting: residuals.
SIGN, CLIP, MEDIAN = Message("sign"), Message("clip"), Message("median")
RESIDUAL_IS_SLOPE = Message("A residual r points down the slope of a row's loss.")
RESIDUALS = {
    "squared_error": Message("Under squared loss it is the actual y less the prediction F."),
    "absolute_error": Message(
        "Under absolute loss it is +1 if the actual y is at least the prediction F, else −1."
    ),
    "huber": Message(
        "Under the Huber loss it is the actual y less the prediction F, capped at δ. Nine rows in "
        "ten are within δ."
    ),
    "log_loss": Message(
        "Under log loss it is y, which is 1 for {name} and otherwise 0, less the probability p "
        "that the score F gives that class."
    ),
    "exponential": Message(
        "Under exponential loss its size is AdaBoost's weight. y is +1 for {name} and otherwise "
        "−1, and F is the score."
    ),
}
_AT_MEDIAN = Message("Every row starts at the median, {start}.")
_AT_SHARES = Message("Every row starts at {start}, which the classes' shares give.")
STARTS_AT = {
    "squared_error": Message("Every row starts at the mean, {start}."),
    "absolute_error": _AT_MEDIAN,
    "huber": _AT_MEDIAN,
    "log_loss": _AT_SHARES,
    "exponential": _AT_SHARES,
}
WORST_ROW = Message("No row adds more to the loss than row {row:,}, where F = {score}:")
DELTA_FROM_DRAW = Message(
    "This δ is that of all the rows. The round took its own from a draw, which is not stored."
)
RESIDUAL, RESIDUALS_TITLE = Message("Residual"), Message("The residuals")
RESIDUALS_NOTE = Message("A row above 0 needs F to rise, and a row below needs it to fall.")
STICK_IS_GAP = Message("Each point is a row's actual value. A diamond is its prediction.")
STICK_IS_CHANCE = Message("Rows of class {name} belong at 1, and the others at 0.")
PROBABILITY_OF, ROW_LABEL = Message("Probability of {name}"), Message("row {row:,}")

# Gradient boosting: fit.
FIT_RESIDUALS = Message("Cut the rows into leaves whose residuals are as alike as possible.")
SQUARES_FALL = Message("Their squared distance from the mean, without the tree and with it:")
ASKS, ONE_LEAF = Message("ask whether {condition}"), Message("keep all rows in one leaf")
LEAF_OF_ROW = Plural(
    "Row {row:,} is alone in leaf {leaf}.", "Row {row:,} is one of {n:,} rows in leaf {leaf}."
)
MEAN_RESIDUAL = Message("That leaf's mean residual is {mean}.")
ROWS_ARE_WEIGHTED = Message("Each row counts by its weight w.")
FROM_A_DRAW = Message(
    "The tree and its steps came from a draw of {share} of the rows. The draw is not stored, so "
    "its sums are not shown."
)
FIT_TITLE, LEAF_MEAN = Message("The residuals, cut into leaves"), Message("its leaf's mean")
FIT_NOTE = Message("The means are over all the training rows in a leaf.")
CUT = Message("first cut")

# Gradient boosting: step.
_NEWTON = Message("A leaf's step γ is one Newton step: its rows' slope over their curvature.")
STEPS = {
    "squared_error": Message("A leaf's step γ is the mean of its n residuals."),
    "absolute_error": Message(
        "A leaf's step γ is the median of its rows' errors: of two middle values, the lower."
    ),
    "huber": Message(
        "A leaf's step γ starts at m, the lower median of its n errors, and adds the mean of what "
        "is left, capped at δ."
    ),
    "log_loss": _NEWTON,
    "exponential": _NEWTON,
}
CLASSES_SHARE = Message("It is shortened because all K = {classes} classes move at once.")
TIMES_RATE = Message("The leaf adds that step times the learning rate ν:")
STEPS_TITLE, STEP, STEP_ADDED = Message("Each leaf's step"), Message("step γ"), Message("adds νγ")
STEPS_NOTE = Message("The numbers are what each leaf adds.")
LEAF_LOSS_TITLE, MEAN_LOSS = Message("Why this step"), Message("Mean loss")
LEAF_LOSS_NOTE = Message("The loss of leaf {leaf}'s rows, for any step.")
NEWTON_NOTE = Message("One Newton step can miss the lowest point.")

# Gradient boosting: add.
ADD_STEP = Message("Every row's F moves by what its leaf adds. Row {row:,} is in leaf {leaf}:")
EVERY_CLASS_ADDS = Message("Each other class adds a tree of its own in this round.")
ROW_LOSS = {
    "squared_error": Message("A row's loss is (y − F)²."),
    "absolute_error": Message("A row's loss is |y − F|."),
    "huber": Message(
        "A row's loss is ½(y − F)² up to δ, and a straight line beyond. δ is set anew after the "
        "round."
    ),
    "log_loss": Message("A row's loss is −ln of the probability of its own class."),
    "exponential": Message("A row's loss is exp(−yF)."),
}
LOSS_CHANGES = {
    -1: Message("The mean training loss falls from {before} to {after}."),
    0: Message("The mean training loss stays at {after}."),
    1: Message("The mean training loss rises from {before} to {after}."),
}
LOSS_BY_ROUND_NOTE = Message("On the training rows. The marks are before and after round {t}.")

# The ledger.
LEDGER, LEDGER_CSV = Message("Ledger"), Message("Ledger as CSV")
LEDGER_HEADING = Message("**The ledger of round {t}:** {rows:,} training rows")
LEDGER_ORDERS = {"rows": Message("Row order"), "heaviest": Message("Heaviest first")}
GRADIENT_ORDERS = LEDGER_ORDERS | {"heaviest": Message("Largest loss first")}
SCORE_COLUMNS = Message("Score before"), Message("Score after")
NUMBER_COLUMNS = Message("Prediction before"), Message("Prediction after")
CHANCE_P, ROW_WEIGHT, LEAF_COLUMN = Message("p"), Message("Weight"), Message("Leaf")
LOSS_BEFORE, LOSS_AFTER, MEAN = Message("Loss before"), Message("Loss after"), Message("Mean")
ROW, VALUE_OF, CLASS = Message("Row"), Message("Value of {feature}"), Message("Class")
WEIGHT_BEFORE, WEIGHT_AFTER = Message("Weight before"), Message("Weight after")
STUMP_COLUMNS = Message("Stump"), Message("Stump's vote"), Message("Stump is")
TREE_COLUMNS = Message("Tree"), Message("Tree's vote"), Message("Tree is")
FACTOR, ENSEMBLE_IS = Message("Factor"), Message("Ensemble is")
RUNNING_SCORE, RUNNING_LEAD = Message("Running score"), Message("Running lead")
IS_RIGHT, IS_WRONG, MISSING = Message("✓ right"), Message("✗ wrong"), Message("missing")
TOTALS, TOGETHER = Message("Wrong rows"), Message("together {weight}")
SOME_OF = Message("{some:,} of {rows:,}")

# The candidates.
CANDIDATES = Message("Candidates")
ALL_CANDIDATES = Message("**The candidates:** all {tried:,}")
BEST_CANDIDATES = Message("**The candidates:** the best {listed:,} of {tried:,}")
RANK, FEATURE, THRESHOLD = Message("Rank"), Message("Feature"), Message("Threshold")
ERROR_WITH, BEST_DIRECTION = Message("ε with {name} below"), Message("Best direction")
BOTH_SIDES = Message("{below} on both sides")
EACH_SIDE = Message("{below} at or below, {above} above")
MISSING_GO, BELOW, ABOVE = Message("Missing values go"), Message("below"), Message("above")

# Be the weak learner.
START_RACE = Message("Open the race")
LEFT_VOTE, RIGHT_VOTE = Message("At or below, vote"), Message("Above, vote")
SWAP, MISSING_BELOW = Message("Swap the votes"), Message("Missing values count as below")
ADD_STUMP, UNDO, START_AGAIN = Message("Add my stump"), Message("Undo"), Message("Start again")
SHOW_BEST, SHOW_SEARCH = Message("Show me the best"), Message("Show the search")
YOUR_STUMP_TITLE = Message("Your stump for round {t}")
CLICK_THRESHOLD = Message("Click to move the threshold.")
RACE_OVER = Message("Your last stump gets every row right, so there is nothing left to correct.")
YOUR_ERROR = Message("Your ε = {error}.")
NO_CUTS = Message("No feature has two values to cut between.")
NONE_BETTER = Message("The search finds none better.")
BEST_ERROR = Message("The best stump has ε = {error}.")
WOULD_WIN = Message("Yours gets every row right.")
WOULD_GET = Message("Yours would get α = {alpha}.")
JUST_PLAYED = Message("Under the new weights your last stump is at chance, so find another.")
NOT_ADDED = Message("Yours is no better than chance ({chance}) and cannot be added.")
TRY_SWAPPING = Message("Try swapping the votes.")
RACE_TITLE, ROWS_WRONG = Message("The race"), Message("Training rows wrong")
YOU, THE_ALGORITHM = Message("You"), Message("The algorithm")
RACE_START = Message("Add a stump to start. The algorithm plays a round for each of yours.")
RACE_ALONE = Plural(
    "You get {n:,} row wrong. The algorithm found no stump better than chance.",
    "You get {n:,} rows wrong. The algorithm found no stump better than chance.",
)
STANDINGS = Plural(
    "You get {n:,} row wrong and the algorithm {other:,}.",
    "You get {n:,} rows wrong and the algorithm {other:,}.",
)
LEADER = {
    0: Message("Level."),
    1: Message("You are ahead."),
    -1: Message("The algorithm is ahead."),
}
RACE_TABLE, RACE_HEADING = Message("Rounds so far"), Message("**The rounds so far**")
RACE_COLUMNS = (
    (Message("Your stump"), Message("Your ε"), Message("Your α"), Message("Your rows wrong")),
    (
        Message("The algorithm's stump"),
        Message("Its ε"),
        Message("Its α"),
        Message("Its rows wrong"),
    ),
)
RACE_CUT_SHORT = Message(
    "Under these settings your stump for round {t} is no better than chance, so the race stops "
    "before it. Change them back to carry on from where you were."
)
RACE_RULES = Message("Both sides play discrete AdaBoost with stumps, each under its own weights.")
RACE_IS_ADABOOST = Message("This is AdaBoost's game: gradient boosting takes no part in it.")
RACE_CLASS = Message("The race is {name} against the rest.")

# Why this row?
WHY_ROW = Message("Why row {row:,}?")
ROW_HELP = Message("The number that the row has in every table and download.")
FILE, FILES = Message("File"), (Message("Training"), Message("Test"))
NO_SUCH_ROW = Message("This run has no row {row:,}.")
NO_SUCH_ID = Message("No row has {id} under {column}.")
TYPICAL_ROW = Message(
    "This is a typical row, not one from the data. Find a row, or change a value."
)
TYPED_ROW = Message("This row has your values, and typical ones in any other columns.")
ROW_KINDS = {
    "training": Message("Row {row:,} is a training row of class {name}."),
    "validation": Message("Row {row:,} is a validation row of class {name}."),
    "test": Message("Row {row:,} is a test row of class {name}."),
}
NUMBER_ROW_KINDS = {
    "training": Message("Row {row:,} is a training row whose actual value is {value}."),
    "validation": Message("Row {row:,} is a validation row whose actual value is {value}."),
    "test": Message("Row {row:,} is a test row whose actual value is {value}."),
}
NUMBER_EDITED = Message("Before you changed {columns}, the prediction was {value}.")
EDITED = Message("Before you changed {columns}, the prediction was {name} ({probability}).")
UNDO_EDITS = Message("Undo changes")
OTHER_CATEGORY, NO_CATEGORY = Message("(any other)"), Message("(missing)")
MORE_COLUMNS = Plural("{n:,} more column", "{n:,} more columns")
BARS, BAR_KINDS = Message("Bars"), {"columns": Message("By column"), "rounds": Message("By round")}
CLASS_TO_EXPLAIN, PREDICTED_CLASS = Message("Class to explain"), Message("The predicted class")
SCORE_OF = Message("The score of {name}")
COLUMNS_TITLE, COMPONENTS_TITLE = (
    Message("What each column adds"),
    Message("What each component adds"),
)
BASE_VALUE, THE_SCORE = Message("Base value"), Message("Score")
COLUMN_IS, COLUMN_EQUALS = Message("{column} = {value}"), Message("= {value}")
OTHER_COLUMNS = Plural("{n:,} other column", "{n:,} other columns")
OTHER_COMPONENTS = Plural("{n:,} other component", "{n:,} other components")
TOWARDS, AWAY_FROM = Message("towards {name}"), Message("away from {name}")
BAR_HOVER = Message("{label}: {added}")
BASE_NOTE = Message("The base value is the score before any column is known.")
SIGN_NOTE = Message("A score above 0 predicts {name}.")
CLASS_NOTE = Message("The probability of {name} is {probability}.")
COMPONENTS_NOTE = Message("A bar is a principal component: a mix of the columns, not one of them.")
NO_VOTES = Message("No round was added, so the classes' weights decide.")
PREDICTS = Message("The ensemble predicts {name} (probability {probability}).")
FINAL_SCORE = Plural(
    "After {n:,} round the score is {score}.", "After {n:,} rounds the score is {score}."
)
FINAL_LEAD = Plural(
    "After {n:,} round it leads {second} by {lead}.",
    "After {n:,} rounds it leads {second} by {lead}.",
)
STOPPED_EARLY = Message("Early stopping leaves out the later rounds.")
WATERFALL_TITLE = Message("The votes add up")
VOTES_FOR, TOTAL, YOUR_POINT = Message("for {name}"), Message("total"), Message("your point")
WATERFALL_NOTE = Message("Votes for {up} go up and votes for {down} go down.")
FIRST_AND_SECOND = Message("These two finish first and second.")
CLICK_POINT = Message("Click to move the point.")
OFF_THE_MAP = Message("It lies off the map, and is drawn at the nearest edge.")
SLICE_AT_POINT = Message("A slice: the other features are held at the point's values.")
VOTES_TABLE, VOTES_HEADING = Message("Votes"), Message("**The votes, round by round**")
FAVOURS, NEITHER = Message("Favours"), Message("neither")
ADDS, RUNNING_TOTAL = Message("Adds"), Message("Running total")
PREDICTS_NUMBER = Plural(
    "After {n:,} round the ensemble predicts {value}.",
    "After {n:,} rounds the ensemble predicts {value}.",
)
PREDICTION, RAISES, LOWERS = Message("Prediction"), Message("raises it"), Message("lowers it")
NUMBER_BASE_NOTE = Message("The base value is the prediction before any column is known.")
ROUNDS_TITLE, START = Message("The rounds add up"), Message("start")
ROUNDS_NOTE = Message("Every row starts at {start}, and each round adds its step.")
ROUNDS_TABLE, ROUNDS_HEADING = Message("Steps"), Message("**The steps, round by round**")

"""Messages of the Compare page."""

from boostviz.text import Message, Plural

SECTION, VIEW = Message("Section"), Message("Show")
SECTIONS = {"settings": Message("Settings"), "rivals": Message("Rivals"), "noise": Message("Noise")}
VIEWS = {
    "settings": {"settings": Message("Pinned runs"), "tuning": Message("Tuning")},
    "rivals": {"rivals": Message("Ranking"), "bagging": Message("Bagging")},
}
COMPARING = Message("Comparing")
MODELS = {
    "current": Message("Current run"),
    "discrete": Message("AdaBoost"),
    "real": Message("Real AdaBoost"),
    "huber": Message("Huber loss"),
    "commonest": Message("Commonest class"),
    "logistic": Message("Logistic regression"),
    "mean": Message("The mean"),
    "linear": Message("Linear regression"),
    "deep-tree": Message("One deep tree"),
    "bagging": Message("Bagging"),
    "forest": Message("Random forest"),
    "gradient": Message("Histogram gradient boosting"),
    "boosted-forests": Message("AdaBoost over forests"),
}
NOT_RUN = Message("Not run: {names}. {reason}")
PAST_LIMIT = Message(
    "A full fit would take longer than this server allows. Use fewer rounds, rows or features."
)
BEYOND_FLOAT32 = Message(
    "This data has values beyond 3.4e38, the largest 32-bit number. Rescale that feature or leave "
    "it out."
)

# Pictures and curves, side by side.
TRAINING_STANDING = Message("Error {training} training")
TEST_STANDING = Message("Error {training} training, {test} test")
TRAINING_RMS = Message("Typical error {training} training")
TEST_RMS = Message("Typical error {training} training, {test} test")
RMS = Message("Typical error")
RMS_TITLES = {
    "training": Message("Typical error on training rows"),
    "test": Message("Typical error on test rows"),
}
RMS_MEANS = Message("The typical error is the root mean square error.")
AUC_STANDING = Message("AUC {auc}")
FIT_TIME = Message("fit in {time}")
ENDS_AFTER = Plural("ends after {n:,} round", "ends after {n:,} rounds")
STOPPED_AT = Message("early stopping keeps round {t}")
AUC_ROWS = {
    "training": Message("AUC is on the training rows."),
    "test": Message("AUC is on the test rows."),
}
ERROR_TITLES = {"training": Message("Training error"), "test": Message("Test error")}
AUC_TITLES = {"training": Message("Training AUC"), "test": Message("Test AUC")}
SHADES_DIFFER = Message("Deeper colour is a surer prediction, on each model's own scale.")
SCORES_SCALED = Message("Scores are scaled so that 1 is as sure as each model can be.")
SCALED_SCORE, SCALED_MARGIN = Message("Scaled score"), Message("Scaled lead of its own class")
AUC, MEAN_AUC = Message("AUC"), Message("Mean AUC")

# Settings.
CURRENT, EXAMPLE, PIN = Message("Current"), Message("Example"), Message("Pin {n}")
WITH_DIFFERENCES = Message("{name}: {differences}")
PINNED_NUMBERS = {
    "rounds": Message("rounds {value}"),
    "rate": Message("rate {value:g}"),
    "depth": Message("depth {value}"),
    "subsample": Message("subsample {value:g}"),
    "validation": Message("validation share {value:g}"),
    "patience": Message("patience {value}"),
}
PINNED_LOSSES = {
    "log_loss": Message("log loss"),
    "exponential": Message("exponential loss"),
    "squared_error": Message("squared loss"),
    "absolute_error": Message("absolute loss"),
    "huber": Message("Huber loss"),
}
PINNED_SWITCHES = {  # off, on
    "balanced": (Message("no balanced weights"), Message("balanced weights")),
    "stop_at_zero": (Message("no stop at zero error"), Message("stop at zero error")),
    "early_stopping": (Message("no early stopping"), Message("early stopping")),
}
PIN_THIS_RUN = Message("Pin this run")
REMOVE_PIN = Message("Remove pin {n}")
FIT_PINS = Message("Fit the pinned runs")
PINS_FULL = Message("{n} pins is the most. Remove one first.")
NO_PINS_HINT = Message("Pin this run, then change a setting to compare the two.")
PINNED_HINT = Message("Pinned. Now change a setting to compare with it.")
LEFT_OUT = Message("{name} is left out. {reason}")

# Rivals.
FIT_RIVALS = Message("Fit the rivals")
RIVALS_INTRO = Message(
    "**Is it good enough?** Rank this run against logistic regression, gradient boosting, a random "
    "forest and three more. Each learns from the same training rows, at its own defaults."
)
REGRESSION_RIVALS_INTRO = Message(
    "**Is it good enough?** Rank this run against linear regression, a random forest and three "
    "more. Each learns from the same training rows, at its own defaults."
)
PAST_RIVALS_LIMIT = Message(
    "A full fit would take longer than this server allows. Use fewer rows or features."
)
COULD_NOT_FIT = Message("It could not be fitted. {reason}")
FOREST_AT_CHANCE = Message("Its first forest was no better than chance.")
NOT_CONVERGED = Message("It had not converged after {steps:,} steps.")
RANKING = Message("The current run and its rivals, by test error")
COLUMNS = {
    "model": Message("Model"),
    "error": Message("Test error"),
    "rms": RMS,
    "finding": Message("Against the run"),
    "difference": Message("Difference in points (95% interval)"),
    "rms-difference": Message("Difference (95% interval)"),
    "absolute": Message("Mean absolute error"),
    "r2": Message("R²"),
    "auc": Message("AUC"),
    "log-loss": Message("Log loss"),
    "time": Message("Fit time"),
}
FINDINGS = {
    "better": Message("clearly better"),
    "unclear": Message("no clear difference"),
    "worse": Message("clearly worse"),
}
INTERVAL = Message("{estimate} ({low} to {high})")
NOT_RUN_CELL = Message("not run")
RANKING_NOTE = Message(
    "Each rival runs at its own defaults. A difference is its test error less the run's, on the "
    "same rows. “Clearly” allows for comparing several models, so it asks for more than an "
    "interval that leaves out 0. Higher AUC and lower log loss are better."
)
REGRESSION_RANKING_NOTE = Message(
    "Each rival runs at its own defaults, and is measured on the test rows. A difference is its "
    "typical error (root mean square) less the run's. “Clearly” allows for comparing several "
    "models, so it asks for more than an interval that leaves out 0. Higher R² is better."
)
CLEARLY_BETTER = Message(
    "{name} is clearly better: it gets {wrong:,} of {rows:,} test rows wrong, and the current run "
    "{ours:,}."
)
ALSO_BETTER = Message("Also clearly better: {names}.")
UNCLEAR = Message(
    "No rival is clearly better. There is no clear difference from {name}: it gets {wrong:,} of "
    "{rows:,} test rows wrong, and the current run {ours:,}."
)
UNCLEAR_AMONG_THOSE_RUN = Message(
    "No rival that ran is clearly better. There is no clear difference from {name}: it gets "
    "{wrong:,} of {rows:,} test rows wrong, and the current run {ours:,}."
)
BEATS_ALL = Message(
    "The current run is clearly better than every rival: it gets {ours:,} of {rows:,} test rows "
    "wrong, and the best of them {wrong:,}."
)
BEATS_THOSE_RUN = Message(
    "The current run is clearly better than the rivals that ran: it gets {ours:,} of {rows:,} test "
    "rows wrong, and the best of them {wrong:,}."
)
IN_REGRESSION = {
    CLEARLY_BETTER: Message(
        "{name} is clearly better: its typical error on {rows:,} test rows is {rms}, and the "
        "current run's {ours}."
    ),
    UNCLEAR: Message(
        "No rival is clearly better. There is no clear difference from {name}: its typical error "
        "on {rows:,} test rows is {rms}, and the current run's {ours}."
    ),
    UNCLEAR_AMONG_THOSE_RUN: Message(
        "No rival that ran is clearly better. There is no clear difference from {name}: its "
        "typical error on {rows:,} test rows is {rms}, and the current run's {ours}."
    ),
    BEATS_ALL: Message(
        "The current run is clearly better than every rival: its typical error on {rows:,} test "
        "rows is {ours}, and the best of theirs {rms}."
    ),
    BEATS_THOSE_RUN: Message(
        "The current run is clearly better than the rivals that ran: its typical error on "
        "{rows:,} test rows is {ours}, and the best of theirs {rms}."
    ),
}
NO_BETTER_THAN_MEAN = Message("These rows do not show that the run beats always guessing the mean.")
NO_BETTER_THAN_GUESSING = Message(
    "These rows do not show that the run beats always guessing the commonest class."
)
BALANCED_RAISES_ERROR = Message(
    "Balanced weights, which the rivals also get, accept more errors to find a rare class, so "
    "read the AUC too."
)
NO_TEST_ROWS = Message(
    "This data has no test rows, so the models are not ranked and there is no verdict."
)
NO_RIVAL_RAN = Message("No rival ran, so there is nothing to compare the run with.")

# Bagging.
FIT_BAGGING = Message("Fit bagging")
BAGGING_INTRO = Message(
    "**Reweighting or resampling?** Boosting fits each weak learner to weights that favour the "
    "rows just missed. Bagging fits one of the same depth to a random draw of the rows. Play the "
    "two side by side, round by round."
)
BOOSTING = Message("Boosting")
BOOSTING_SO_FAR, BAGGING_SO_FAR = Message("Boosting so far"), Message("Bagging so far")
REWEIGHTS = Message("Boosting reweights")
REWEIGHTS_FOR = Message("Boosting reweights for {name}")
RESAMPLES = Message("Bagging resamples")
AREA_IS_DRAWS = Message("Area is times drawn. The smallest points were left out.")
WEIGHT_IS_DRAWS = Message("A row's weight is the times it was drawn. The hatched bars are wrong.")
IN_ROUND = Message("Round {t}: {boosting} {bagging}")
STUMP_MISSES = Message("Boosting's stump gets {wrong:,} of {rows:,} rows wrong.")
TREE_MISSES = Message("Boosting's tree gets {wrong:,} of {rows:,} rows wrong.")
NEXT_STUMP = Message("The next stump is fitted to weights that favour them.")
NEXT_TREE = Message("The next tree is fitted to weights that favour them.")
BOOSTING_CAPS_THEM = Message("The Huber loss caps their weights, so they may not grow.")
BOOSTING_LAST = Message("It is boosting's last.")
BOOSTING_ENDED = Message("Boosting has ended.")
BAGGING_DRAWS = Message(
    "Bagging draws {rows:,} rows with replacement, leaves out {left_out:,} ({share}), and takes "
    "no notice of earlier mistakes."
)

# Tuning.
CROSS_VALIDATE = Message("Cross-validate")
TUNING_INTRO = Message(
    "**Which learning rate, and how many rounds?** Cross-validation tries {rates} learning rates "
    "from {low:g} to {high:g} on {folds} folds of the training rows, and reads each fit after "
    "every round up to {reach:,}. The test rows take no part."
)
APPLY_BEST = Plural(
    "Apply the best: rate {rate:g}, {n:,} round", "Apply the best: rate {rate:g}, {n:,} rounds"
)
BEST = Message("Best: learning rate {rate:g} with {rounds}, at {mean} ± {spread} error.")
BEST_BALANCED = Message(
    "Best: learning rate {rate:g} with {rounds}, at {mean} ± {spread} balanced error."
)
BEST_RMS = Message(
    "Best: learning rate {rate:g} with {rounds}, at a typical error of {mean} ± {spread}."
)
YOURS_GIVE = Message("Your settings give {mean} ± {spread}.")
TUNING_TOO_SHORT = Message(
    "This server allows cross-validation up to round {reach:,}, short of your {rounds:,}, so no "
    "best setting is named. Use fewer rounds, rows or features."
)
TUNING_REACH = Message("No setting was tried beyond round {reach:,}.")
TUNING_AT_EDGE = Message("The best lies at that limit, so more rounds may do better.")
TUNING_SUMMARY = Message(
    "{folds} folds of the training rows, one fit per learning rate and fold; the test rows take "
    "no part. ± is the standard deviation between folds. The best of many settings looks a little "
    "better than it is, so judge it on the test rows."
)
MAP_TITLE = Message("Cross-validated error")
BALANCED_MAP_TITLE = Message("Cross-validated balanced error")
RMS_MAP_TITLE = Message("Cross-validated typical error")
MAP_NOTE = Message("Darker is better.")
MAP_HOVER = Message("{rounds} rounds: {error}")
SPREAD_TITLE, SPREAD_NOTE = Message("Spread between folds"), Message("Darker is steadier.")
BEST_MARK, LOWEST_MARK = Message("best"), Message("lowest so far")
YOUR_MARK, YOUR_RATE = Message("your settings"), Message("your rate, {rate:g}")
BEST_RATE, LOWEST_RATE = Message("best rate, {rate:g}"), Message("lowest so far, {rate:g}")
ALONG_BEST = Message("Along the best learning rate")
ALONG_LOWEST = Message("Along the rate that is lowest so far")
BAND_NOTE = Message("The band is one standard deviation either side.")

# Noise.
RUN_SWEEP = Message("Run the sweep")
NOISE_INTRO = Message(
    "**What do wrong labels do?** AdaBoost keeps raising the weight of rows that it cannot get "
    "right. The Huber loss caps that weight, and a random forest never reweights. The sweep flips "
    "up to {share:.0%} of the training labels, refits both boosters with your settings and a "
    "forest of {trees} deep trees, and measures on the untouched test rows."
)
SWEEP_NEEDS_TEST_ROWS = Message(
    "The sweep measures on test rows whose labels stay as they are, and this data has none. Raise "
    "the test share, or choose a dataset with test rows."
)
SWEEP_NEEDS_ROWS = Message("The sweep needs at least {n} training rows to flip labels in.")
SWEEP_FAILED = Message("With {share:.0%} of labels flipped: {reason}")
NOISE_TITLE = Message("Test error as labels are flipped")
NOISE_AXIS = Message("Training labels flipped")
NOISE_HOVER = Message("{share} flipped: {error}")
NOISE_NOTE = Plural(
    "One random flip per share: this server has no time for more.",
    "Lines are the mean, and bands the range, of {n} random flips.",
)
NOISE_RESULT = Message("Test error from no flipped labels to {share:.0%}: {changes}.")
NOISE_CHANGE = Message("{name} {clean} → {flipped}")

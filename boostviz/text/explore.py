"""What the Explore scene says."""

from boostviz.text import Message

STUMP_TITLE, TREE_TITLE = Message("Round {t}'s stump"), Message("Round {t}'s tree")
FOR_CLASS = Message("{title} for {name}")
NO_LEARNER = Message("No learner")
ENSEMBLE_TITLE = Message("Ensemble so far")
HARD_SWITCH, TEST_SWITCH = Message("Hard regions"), Message("Test points")
TEST_CLASS, TEST_LEGEND = Message("{name} (test)"), Message("test (hollow)")

NO_ROUND = Message("No round was added. {reason} The model says {name} for every row.")
LEARNER = Message(
    "Round {t}: {rule}. It gets {wrong:,} of {rows:,} rows wrong, a weighted error of ε = {error}, "
    "and earns α = {alpha}."
)
REAL_LEARNER = Message(
    "Round {t}: {rule}. It gets {wrong:,} of {rows:,} rows wrong, a weighted error of ε = {error}, "
    "and its leaves earn a mean α = {alpha}."
)
CLASS_ENDED = Message("Round {t}: {name} against the rest ended after {rounds}.")
ERROR_STARTS = Message("The ensemble's training error starts at {rows} ({share}).")
ERROR_STAYS = Message("The ensemble's training error stays at {rows} ({share}).")
ERROR_FALLS = Message("The ensemble's training error falls from {before:,} to {rows} ({share}).")
ERROR_RISES = Message("The ensemble's training error rises from {before:,} to {rows} ({share}).")
CHOSEN = Message("Early stopping chose this round.")

SUMMARY = Message("After {rounds}: {results}.")
EARLY_SUMMARY = Message("After {rounds}, where early stopping keeps the model: {results}.")
RESULTS = {
    "training": Message("{wrong:,} of {rows:,} training rows wrong ({share})"),
    "validation": Message("{wrong:,} of {rows:,} validation rows wrong ({share})"),
    "test": Message("{wrong:,} of {rows:,} test rows wrong ({share})"),
}
WITH_AUC = Message("{result}, AUC {auc}")

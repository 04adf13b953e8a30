"""Messages of the Diagnose page."""

from boostviz.text import Message, Plural

MARGIN = Message("A row's margin is how far the vote for its own class leads: below 0 it is wrong.")
MARGIN_ONE = Message("At 1 every learner agrees.")
MARGIN_ONE_STRONGEST = Message("At 1 it has the largest lead that the votes could give.")
MARGIN_WATCH = Message(
    "Boosting works on the lowest margins, so watch the curve's left end as it plays: it can keep "
    "moving right after the training error has stopped falling."
)
MARGIN_WATCH_HUBER = Message(
    "The Huber loss gives a row no more weight as its margin falls further below 0, so the lowest "
    "margins may stay where they are."
)
MARGIN_HELP = Message("From −1 to 1. Below 0 the model disputes the row's label.")
HUBER_BOUND = Message(
    "Under the Huber loss ∏Z is the mean of the exponential loss capped at 1, and every wrong row "
    "is at that cap."
)

NEVER_TRAINED_ON = Plural(
    "The suspects include {n:,} validation row, which is never trained on and stays in place.",
    "The suspects include {n:,} validation rows, which are never trained on and stay in place.",
)
COULD_BE_CHANCE = Message(
    "A difference this small could be chance (McNemar's exact test, p = {p})."
)
RANDOM_ROWS_DO_AS_MUCH = Message(
    "Refitting alone can do that: without as many random rows, refit {refit} of up to {most} got "
    "{wrong:,} wrong. So this says nothing about the suspects."
)
RANDOM_ROWS_NOT_TRIED = Message(
    "Refitting alone may do that. Telling the two apart takes {most} refits without random rows, "
    "which is more work than this server allows, so there is no verdict."
)
DROPPING_HELPS = Message(
    "Dropping them helps, by more than chance would explain (McNemar's exact test, p = {p}) and "
    "by more than in any of {refits} refits without as many random rows, which got {low:,} to "
    "{high:,} wrong. Random rows pass both checks at most 1 time in 20."
)
DROPPING_HURTS = Message(
    "Dropping them hurts, by more than chance would explain (McNemar's exact test, p = {p}) and "
    "by more than in any of {refits} refits without as many random rows, which got {low:,} to "
    "{high:,} wrong. Random rows pass both checks at most 1 time in 20."
)
REFITTING = Message("Refitting")

MARGIN_TITLE = Message("Margin distribution")
MARGIN_AXIS = Message("Margin: the lead of the row's own class, from −1 to 1")
AT_OR_BELOW = Message("Rows at or below")
WRONG_SIDE, SURE_SIDE = Message("← wrong"), Message("surer →")
ROWS_OF = {
    "training": Message("{part:,} of {rows:,} training rows"),
    "validation": Message("{part:,} of {rows:,} validation rows"),
    "test": Message("{part:,} of {rows:,} test rows"),
}
MARGIN_NOTE = Message("Below 0: {counts}. Lowest training margin {lowest}, median {median}.")
NO_MARGINS = Message("No round was added, so every margin is 0.")

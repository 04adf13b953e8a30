"""What the data package says."""

from boostviz.text import Message, Plural

SUMMARY = Message("Predicting {label} ({classes}) from {rows} and {columns}.")
SUMMARY_NO_LABEL = Message("Predicting the class ({classes}) from {rows} and {columns}.")
SUMMARY_NOTES = Message("Note: {briefs}.")
BRIEF_LEFT_OUT = Message("left out {names}")
BRIEF_MERGED = Message("merged spellings in {names}")
BRIEF_MORE = Plural("{n:,} more note", "{n:,} more notes")
WHICH_LABEL = Message(
    "The last column, {last}, may not be the one to predict. Choose the label, such as {likely}."
)

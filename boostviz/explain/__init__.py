"""Chooses the messages of `boostviz.text` that are true of a run, and fills their blanks."""

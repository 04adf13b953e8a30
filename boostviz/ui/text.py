"""Users' text in Streamlit's Markdown."""

from __future__ import annotations

import re

# The joiner keeps Streamlit from reading links, emoji codes, icons and arrows into plain text.
PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
SUBSTITUTED = re.compile(r":(?=\S)|(?<=www)\.|@|(?<=[-<>~])[-=>]")
WORD_JOINER = "\u2060"


def plain(text: object) -> str:
    """Markdown that shows `text` exactly as it is."""
    joined = SUBSTITUTED.sub(lambda found: WORD_JOINER + found[0] + WORD_JOINER, str(text))
    return PUNCTUATION.sub(r"\\\g<0>", " ".join(joined.split()))

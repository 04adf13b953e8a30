"""Temporary: callers move to boostviz.text, and then this file goes."""


def count(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def learner_kind(run) -> str:  # type: ignore
    return "stump" if run.settings.depth == 1 else "tree"

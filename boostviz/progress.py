"""How long work reports how far it is. A report may raise, which cancels the work."""

from collections.abc import Callable

Progress = Callable[[int, int], object]  # done, total


def no_progress(done: int, total: int) -> None:
    """The Progress to pass when nobody is watching."""


def share_of(progress: Progress, stage: int, stages: int) -> Progress:
    """Progress for one of several equal stages of a job."""
    return lambda done, total: progress(stage * total + done, stages * total)

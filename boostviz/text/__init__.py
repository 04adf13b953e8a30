"""Everything that boostviz says: whole messages with named blanks, and number formats.

Each module but `formats` lists the messages of one part of the product. None holds any logic.
"""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Message:
    """A whole sentence or label. Call it with a value for each blank."""

    template: str

    def __call__(self, **blanks: object) -> str:
        return self.template.format(**blanks)


@dataclass(frozen=True)
class Plural:
    """A message whose wording depends on the count `n`."""

    one: str
    other: str

    def __call__(self, n: float, **blanks: object) -> str:
        return (self.one if n == 1 else self.other).format(n=n, **blanks)

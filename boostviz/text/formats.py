"""How numbers, counts and users' names are written, everywhere."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from boostviz.text import Message, Plural

ROWS = Plural("{n:,} row", "{n:,} rows")
COLUMNS = Plural("{n:,} column", "{n:,} columns")
CELLS = Plural("{n:,} cell", "{n:,} cells")
FEATURES = Plural("{n:,} feature", "{n:,} features")
ROUNDS = Plural("{n:,} round", "{n:,} rounds")
POINTS = Plural("{n:,} point", "{n:,} points")
_AND_MORE = Message("{items} and {n:,} more")
_MILLISECONDS = Message("{n:.0f} ms")
_SECONDS = Message("{n:.1f} s")
_ABOUT_SECONDS = Plural("about {n:,} second", "about {n:,} seconds")
_ABOUT_MINUTES = Plural("about {n:,} minute", "about {n:,} minutes")


def minus(digits: str) -> str:
    """With a real minus sign."""
    return digits.replace("-", "−")


def number(value: float) -> str:
    """ε, α, AUC, weights and scores."""
    tiny = 0 < abs(value) < 0.00005
    return minus(f"{value:.1e}" if tiny else f"{value + 0.0:.4f}")


def precise(value: float) -> str:
    """Like `number`, but a small weight keeps three digits, and a large value seven."""
    if abs(value) >= 1000:
        return significant(value, 7)
    return minus(f"{value:#.3g}") if 0 < abs(value) < 0.01 else number(value)


def signed(value: float, write: Callable[[float], str] = number) -> str:
    return ("+" if value > 0 else "") + write(value)


def significant(value: float, digits: int) -> str:
    return minus(f"{value + 0.0:.{digits}g}")


def amount(value: float) -> str:
    """A value in the user's own unit, such as a price."""
    return minus(f"{value:,.0f}" if 1e5 <= abs(value) < 1e15 else f"{value + 0.0:,.6g}")


def rough_amount(value: float) -> str:
    """An error in that unit, to four digits."""
    return amount(float(f"{value:.4g}"))


def subscript(n: int) -> str:
    return "".join("₀₁₂₃₄₅₆₇₈₉"[int(digit)] for digit in str(n))


def count(n: int) -> str:
    return f"{n:,}"


def percent(share: float) -> str:
    return f"{share:.1%}"


def points(difference: float) -> str:
    """A difference between two shares, in percentage points."""
    return minus(f"{100 * difference:+.1f}") if difference else "0.0"


def duration(seconds: float) -> str:
    """A measured time."""
    return _SECONDS(n=seconds) if seconds >= 1 else _MILLISECONDS(n=max(seconds * 1000, 1))


def rough_duration(seconds: float) -> str:
    """An estimated time, to about one figure."""
    if seconds >= 90:
        return _ABOUT_MINUTES(round(seconds / 60))
    return _ABOUT_SECONDS(max(round(seconds), 1) if seconds < 10 else 5 * round(seconds / 5))


def clipped(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1] + "…"


def listed(items: Iterable[object], most: int = 6) -> str:
    texts = [str(item) for item in items]
    shown = ", ".join(texts[:most])
    return _AND_MORE(items=shown, n=len(texts) - most) if len(texts) > most else shown


def quoted(names: Iterable[object], most: int = 6) -> str:
    """Users' text for a message, kept short."""
    return listed((f"“{clipped(str(name), 41)}”" for name in names), most)


def sentences(*parts: str) -> str:
    """Whole sentences one after another, without the empty ones."""
    return " ".join(filter(None, parts))

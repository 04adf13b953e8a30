"""Numbers as people write them: decimal commas, thousands marks, currency signs and units."""

from __future__ import annotations

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from boostviz.data.grid import matches

_EXPONENT = r"([eE][+-]?\d+)?"
_PLAIN = rf"^[+-]?(\d+\.?\d*|\.\d+){_EXPONENT}$"


def _style(decimal: str, thousands: str) -> str:
    mark = f"[ '’{thousands}]"
    whole = rf"(\d+|[1-9]\d{{0,2}}({mark}\d{{3}})+|[1-9]\d?(,\d\d)+,\d{{3}})"
    return rf"^[+-]?({whole}([{decimal}]\d*)?|[{decimal}]\d+){_EXPONENT}$"


_POINT, _COMMA = _style(".", ","), _style(",", ".")
# Any letter or sign that cannot be part of a number; far quicker to compile than \pL.
LETTER = r"[^\s\d!-$&-.:-@]"
_UNIT = rf"^[-+−($€£¥]*[\d.,'’ ]*\d\)?-? ?(?P<unit>{LETTER}+[23.]?)$"
_REWRITES = (
    ("[−–]", "-"),
    (" ?[$¢-¥₠-₿] ?", ""),
    (r"^\((.*)\)$", r"-\1"),  # accountants' negatives
    (r"^(.*\d)-$", r"-\1"),
)
CLOCK = "h:mm"  # the unit of a column of times or durations
_CLOCK = r"(?i)^(?P<h>\d{1,3}):(?P<m>[0-5]\d)(?::(?P<s>[0-5]\d(?:\.\d+)?))? ?(?P<half>[ap]m)?$"
_MAGNITUDES = ("k", "m", "b", "mn", "bn", "万", "亿")
_SAMPLE = 2_000


def parse_numbers(values: pa.Array, decimal: str = ".", unit: str = "") -> np.ndarray:
    """NaN for what is no finite number. `decimal` decides only values such as 1,234."""
    numbers = np.full(len(values), np.nan)
    if unit == CLOCK:
        if (times := matches(values, _CLOCK)).any():
            numbers[times] = clock_hours(
                pc.extract_regex(pc.utf8_lower(values.filter(times)), _CLOCK)
            )
        return numbers
    plain = matches(values, _PLAIN if decimal == "." else r"^-?\d+$")
    numbers[plain] = values.filter(plain).cast(pa.float64())
    others = np.flatnonzero(~plain)
    if len(others):
        others = others[matches(values.take(others), "[0-9０-９]")]
    if len(others):
        texts = _tidy(values.take(others), unit)
        point, comma = matches(texts, _POINT), matches(texts, _COMMA)
        comma &= ~point | (decimal == ",")
        for chosen, marks in ((point & ~comma, "[ '’,]"), (comma, "[ '’.]")):
            digits = pc.replace_substring_regex(texts.filter(chosen), marks, "")
            numbers[others[chosen]] = pc.replace_substring(digits, ",", ".").cast(pa.float64())
    numbers[np.isinf(numbers)] = np.nan
    return numbers


def find_unit(values: pa.Array) -> str:
    """The one unit that nearly every value with a digit ends in, if there is one."""
    sample = values[:_SAMPLE]
    sample = sample.filter(matches(sample, r"\d"))
    if not len(sample):
        return ""
    # 59:10 beside 1:02:03 is minutes, and beside 1:02 hours, so a mixture is not read.
    if matches(sample, _CLOCK).mean() >= 0.9 and len(pc.count_substring(sample, ":").unique()) == 1:
        return CLOCK
    if not matches(sample, LETTER).any():
        return ""
    sample = pc.utf8_normalize(sample, "NFKC")
    if len(sample) < 2 or matches(sample, _UNIT).mean() < 0.9:
        return ""
    units = pc.extract_regex(sample, _UNIT).drop_null().field("unit").unique()
    if len(units) != 1:
        return ""
    # Without its K, 1.2K would come out smaller than 500.
    unit = units[0].as_py()
    return (
        "" if unit.lower() in _MAGNITUDES and matches(values, r"^[^a-zA-Z万亿]*\d$").any() else unit
    )


def clock_hours(parts: pa.StructArray) -> np.ndarray:
    """From the fields h, m, s and half ("am", "pm" or empty) of a match."""
    hour, half = number_field(parts, "h"), parts.field("half")
    hour = np.where(matches(half, "m"), hour % 12 + 12 * matches(half, "p"), hour)
    return hour + number_field(parts, "m") / 60 + number_field(parts, "s") / 3600


def number_field(parts: pa.StructArray, name: str, default: str = "0") -> np.ndarray:
    texts = parts.field(name) if name in parts.type.names else pa.repeat("", len(parts))
    return pc.if_else(pc.equal(texts, ""), default, texts).cast(pa.float64()).to_numpy()


def find_decimal(values: pa.Array, unit: str = "") -> tuple[str | None, str | None]:
    """The decimal mark that the values prove, and a value that reads differently with each."""
    marked = values.filter(matches(values, r"[.,]\d"))[:_SAMPLE]
    if not len(marked):
        return None, None
    if matches(marked[:20], r"^-?(0\.\d+|\d+\.(\d\d?|\d{4,}))$").sum() > min(10, len(marked) / 2):
        return ".", None
    texts = _tidy(marked, unit)
    point, comma = matches(texts, _POINT), matches(texts, _COMMA)
    lead = int(point.sum()) - int(comma.sum())
    either = marked.filter(point & comma)
    return "." if lead > 0 else "," if lead < 0 else None, either[0].as_py() if either else None


def _tidy(values: pa.Array, unit: str) -> pa.Array:
    values = pc.utf8_normalize(values, "NFKC")
    if unit:
        values = pc.replace_substring_regex(values, f" ?{re.escape(unit)}$", "")
    for pattern, replacement in _REWRITES:
        values = pc.replace_substring_regex(values, pattern, replacement)
    return values

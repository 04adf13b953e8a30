"""Dates as people write them, turned into years with a fraction: 2024.5 is early July."""

from __future__ import annotations

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from boostviz.data.grid import matches
from boostviz.data.numbers import clock_hours, number_field

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_NAME = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_TIME = (
    r"(?:(?:t|,? +)(?P<h>\d\d?):(?P<m>\d\d)(?::(?P<s>\d\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt|(?P<zone>[+-]\d\d):?(?P<zone_minute>\d\d)?)?)?$"
)
_WEEKDAY = r"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_CLEAR = (
    r"^(?P<year>[12]\d{3})[-/.年] ?(?P<month>\d\d?)[-/.月] ?(?P<day>\d\d?)日?",
    r"^(?P<year>(?:19|20)\d\d)[-/年](?P<month>\d\d?)月?",
    rf"{_WEEKDAY}{_DAY}[-/. ]*{_NAME}[-/, ]*{_YEAR}",
    rf"{_WEEKDAY}{_NAME}[- ]{_DAY}[-, ]+{_YEAR}",
    rf"^{_NAME}[- ](?P<year>\d{{4}})",
)
_DAY_FIRST = rf"^(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.]{_YEAR}"
_MONTH_FIRST = rf"^(?P<month>\d\d?)[-/.](?P<day>\d\d?)[-/.]{_YEAR}"
_ANY = "(?i)" + "|".join(f"(?:{form}{_TIME})" for form in (*_CLEAR, _DAY_FIRST))


def look_like_dates(values: pa.Array) -> np.ndarray:
    likely = matches(values, r"\d[-/.年 ,].*[-/.月 ]\d|\d[-/年]\d|[A-Za-z]{3}.*\d\d")
    return matches(values, _ANY) if likely.any() else likely


def parse_dates(values: pa.Array, day_first: bool) -> np.ndarray:
    """NaN for what is no date."""
    years = np.full(len(values), np.nan)
    values = pc.utf8_lower(values)
    for form in (*_CLEAR, _DAY_FIRST if day_first else _MONTH_FIRST):
        found = matches(values, form + _TIME)
        if found.any():
            years[found] = _years(pc.extract_regex(values.filter(found), form + _TIME))
    return years


def find_day_first(values: pa.Array) -> tuple[bool | None, str | None]:
    """Whether the values prove that the day comes first, and one that depends on it."""
    values = values.filter(matches(values, _DAY_FIRST))
    if not len(values):
        return None, None
    one, other = parse_dates(values, True), parse_dates(values, False)
    days, months = (np.isnan(other) > np.isnan(one)).sum(), (np.isnan(one) > np.isnan(other)).sum()
    if 20 * min(days, months) > max(days, months):  # more than a slip: both orders are in use
        days = months
    either = values.filter(np.abs(one - other) > 0)
    return bool(days > months) if days != months else None, either[0].as_py() if either else None


def _years(parts: pa.StructArray) -> np.ndarray:
    part = partial(number_field, parts)
    named = pc.index_in(parts.field("month"), pa.array(_MONTHS))
    month = part("month") if named.null_count else named.to_numpy() + 1
    year, day = part("year"), part("day", "1")
    year = np.where(year < 100, year + np.where(year < 69, 2000, 1900), year)
    zone = part("zone") + np.copysign(part("zone_minute") / 60, part("zone"))
    clock = (clock_hours(parts) - zone) / 24

    def first_day(of_month: np.ndarray | int) -> np.ndarray:
        months = ((year - 1970) * 12 + of_month - 1).astype(np.int64)
        return months.astype("datetime64[M]").astype("datetime64[D]").astype(np.int64)

    start, new_year = first_day(month), first_day(1)
    real = (month >= 1) & (month <= 12) & (day >= 1) & (day <= first_day(month + 1) - start)
    passed = start - new_year + day - 1 + clock
    return np.where(real, year + passed / (first_day(13) - new_year), np.nan)

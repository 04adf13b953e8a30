"""What a cell's text stands for: a number, a date, a missing value, or another's spelling."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from boostviz.data.cells import matches

# Numbers, with decimal commas, thousands marks, currency signs and units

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
_CLOCK = r"(?i)^-?(?P<h>\d+):(?P<m>[0-5]\d)(?::(?P<s>[0-5]\d(?:\.\d+)?))? ?(?P<half>[ap]m)?$"
MAGNITUDES = ("k", "m", "b", "mn", "bn", "万", "亿")
_SAMPLE = 2_000


def parse_numbers(values: pa.Array, decimal: str = ".", unit: str = "") -> np.ndarray:
    """NaN for what is no finite number. `decimal` decides only values such as 1,234."""
    numbers = np.full(len(values), np.nan)
    if unit == CLOCK:
        if (times := matches(values, _CLOCK)).any():
            numbers[times] = _clock_hours(
                pc.extract_regex(pc.utf8_lower(values.filter(times)), _CLOCK)
            )
        return np.where(matches(values, "^-"), -numbers, numbers)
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
        "" if unit.lower() in MAGNITUDES and matches(values, r"^[^a-zA-Z万亿]*\d$").any() else unit
    )


def _clock_hours(parts: pa.StructArray) -> np.ndarray:
    """From the fields h, m, s and half ("am", "pm" or empty) of a match."""
    hour, half = _number_field(parts, "h"), parts.field("half")
    hour = np.where(matches(half, "m"), hour % 12 + 12 * matches(half, "p"), hour)
    return hour + _number_field(parts, "m") / 60 + _number_field(parts, "s") / 3600


def _number_field(parts: pa.StructArray, name: str, default: str = "0") -> np.ndarray:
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


# Dates, as years with a fraction: 2024.5 is early July

FIRST_SHORT_YEAR = 1969  # two digits stand for this year or one of the next 99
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


def short_year_dates(values: pa.Array) -> pa.Array:
    """The dates whose year has two digits."""
    return values.filter(look_like_dates(values) & ~matches(values, r"^[^:]*\d{4}"))


def _years(parts: pa.StructArray) -> np.ndarray:
    part = partial(_number_field, parts)
    named = pc.index_in(parts.field("month"), pa.array(_MONTHS))
    month = part("month") if named.null_count else named.to_numpy() + 1
    year = part("year")
    year = np.where(year < 100, FIRST_SHORT_YEAR + (year - FIRST_SHORT_YEAR) % 100, year)
    fields = pd.DataFrame({"year": year, "month": month, "day": part("day", "1")})
    days = pd.DatetimeIndex(pd.to_datetime(fields, errors="coerce"))
    zone = part("zone") + np.copysign(part("zone_minute") / 60, part("zone"))
    passed = days.day_of_year.to_numpy() - 1 + (_clock_hours(parts) - zone) / 24
    return year + passed / (365 + days.is_leap_year)


# Missing values

_ERRORS = r"#(N/A|NA|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)"
_NEVER_A_CATEGORY = rf"|\?+|[Nn]/[Aa]|[Nn]\.[Aa]\.?|NaN|nan|NAN|NaT|null|NULL|<NA>|\\N|{_ERRORS}"
_MISSING_NUMBER = (
    rf"(?i)^({_NEVER_A_CATEGORY}|na|none|nil|missing|unknown|n\.?d\.?|[-–—.*]+|缺失|无)$"
)
DOUBTFUL = r"^(NA|na|[-–—]+|\.)$"  # missing, unless the column's other values say otherwise


def missing_numbers(values: pa.Array) -> np.ndarray:
    return matches(values, _MISSING_NUMBER)


def missing_categories(values: pa.Array, known: tuple[str, ...] = ()) -> np.ndarray:
    """Stricter than for numbers: "None" is a category, as are "NA" among codes and "-" by "+".

    `known` holds the training rows' categories, which settle it for further rows.
    """
    missing = matches(values, f"^({_NEVER_A_CATEGORY})$")
    doubtful = matches(values, DOUBTFUL)
    if doubtful.any():
        peers = pa.array(known, pa.string()) if known else values.filter(~missing & ~doubtful)
        codes = matches(peers, "^([A-Z]{2}|EMEA|APAC|LATAM|na)$") & ~matches(peers, "^(NO|OK)$")
        if 2 * codes.sum() >= len(peers) > 0 or "NA" in known:
            doubtful &= ~matches(values, "^NA$")
        if len(peers) == 1 or matches(peers, r"^[-+–—.]+$").any():  # as in "x" or "-"
            doubtful &= ~matches(values, "^[-–—.]")
    return missing | doubtful


# Spellings

_YES = ("yes", "y", "true", "t", "+", "positive", "pos", "是", "ja", "oui", "si", "sí", "да", "1")
_NO = ("no", "n", "false", "f", "-", "negative", "neg", "否", "nein", "non", "нет", "0", "-1")


def spelling_key(text: str) -> str:
    """Equal for texts that could be one value: they differ in case, spacing or spare zeros."""
    key = _exact_key(text).casefold()
    if number := re.fullmatch(r"(-?)0*(\d+)(?:(\.\d*[1-9])0*)?", key):
        return "".join(number.groups(""))
    return key


def _exact_key(text: str) -> str:
    """Equal for texts that differ only in spacing, a final full stop, or 1 against 1.0."""
    key = "".join(unicodedata.normalize("NFKC", text).split()).replace("−", "-")
    if whole := re.fullmatch(r"(?:\+|(-))?(\d+)(?:\.0*|,(?!000$)0*)?", key):
        return (whole[1] or "") * (whole[2] != "0") + whole[2]
    return key.rstrip(".") or key


def _is_word(spellings: list[str]) -> bool:
    """Whether letter case is only style, as in Red and RED. In codes such as Aa it is not."""
    key = spelling_key(spellings[0])
    short = len(key) > 1 and key in (*_YES, *_NO, "ok", "on", "off")
    styled = all(s in (s.lower(), s.upper(), s.title(), s.capitalize()) for s in spellings)
    return styled and key != key.upper() and (short or len(set(filter(str.isalpha, key))) > 2)


def spelling_groups(counts: Mapping[str, int]) -> list[list[str]]:
    """Texts that could be one value, the commonest first."""
    groups: dict[str, list[str]] = {}
    for text in sorted(counts, key=lambda text: -counts[text]):
        groups.setdefault(spelling_key(text), []).append(text)
    return list(groups.values())


def merge_spellings(counts: Mapping[str, int], merge: bool | None) -> dict[str, str]:
    """Each text's commonest spelling. Unless `merge` decides, only plain slips are merged."""
    names, groups = {text: text for text in counts}, spelling_groups(counts)
    for group in (group for group in groups if len(group) > 1 and merge is not False):
        first: dict[str, str] = {}
        exact = {text: first.setdefault(_exact_key(text), text) for text in group}
        usual = sum(counts[text] for text in group if exact[text] == group[0])
        rare = 6 * usual >= 5 * sum(counts[text] for text in group) and len(groups) > 1
        if merge or _is_word(group) or (rare and group[0].lower() != group[0].upper()):
            exact = dict.fromkeys(group, group[0])
        names |= exact
    return names


def match_spellings(texts: list[str], known: Mapping[str, str], merge: bool | None) -> list[str]:
    """Another file's texts under the names that `known` gives the training file's spellings."""
    if merge is False or not known:
        return texts
    exact, present = {_exact_key(text): name for text, name in known.items()}, set(texts)
    alike: dict[str, set[str]] = {}
    for text, name in known.items():
        alike.setdefault(spelling_key(text), set()).add(name)

    def match(text: str) -> str:
        if name := known.get(text) or exact.get(_exact_key(text)):
            return name
        name, *others = alike.get(spelling_key(text), [text])
        # A file that never uses the training file's letter case has its own style.
        restyled = name not in present and name.lower() != name.upper()
        return name if not others and (merge or restyled or _is_word([name, text])) else text

    return [match(text) for text in texts]


def natural_positive(pair: list[str]) -> int | None:
    """Which of two names says yes."""
    keys = [spelling_key(name) for name in pair]
    for words, offset in ((_YES, 0), (_NO, 1)):
        found = [key in words for key in keys]
        if sum(found) == 1 and set(keys) != {"f", "m"}:
            return (found.index(True) + offset) % 2
    return None


def is_yes_and_no(pair: list[str]) -> bool:
    keys = {spelling_key(name) for name in pair}
    return bool(keys.intersection(_YES) and keys.intersection(_NO))

"""Which cells mean "missing", and which spellings mean the same thing."""

from __future__ import annotations

import re
import unicodedata

import numpy as np
import pyarrow as pa

from boostviz.data.grid import Cells, matches

_ERRORS = r"#(N/A|NA|DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!)"
_NEVER_A_CATEGORY = rf"|\?+|[Nn]/[Aa]|[Nn]\.[Aa]\.?|NaN|nan|NAN|NaT|null|NULL|<NA>|\\N|{_ERRORS}"
_MISSING_NUMBER = (
    rf"(?i)^({_NEVER_A_CATEGORY}|na|none|nil|missing|unknown|n\.?d\.?|[-–—.*]+|缺失|无)$"
)
DOUBTFUL = r"^(NA|na|[-–—]+|\.)$"  # missing, unless the column's other values say otherwise
_REMARKS = re.compile(r"(remark|note|comment)s?|bemerkung(en)?|kommentar|备注|備考", re.I)
_YES = ("yes", "y", "true", "t", "+", "positive", "pos", "是", "ja", "oui", "si", "sí", "да", "1")
_NO = ("no", "n", "false", "f", "-", "negative", "neg", "否", "nein", "non", "нет", "0", "-1")


def holds_remarks(name: str, cells: Cells) -> bool:
    """By its name, unless it is filled in as a label would be: "Remarks" can be pass or fail."""
    if not _REMARKS.fullmatch(name):
        return False
    return bool(2 * cells.filled.sum() < len(cells.codes) or matches(cells.values, ".").sum() < 2)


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


def spelling_key(text: str) -> str:
    """Equal for texts that differ only in spacing, letter case, a full stop, or 1 against 1.0."""
    key = "".join(unicodedata.normalize("NFKC", text).casefold().split()).replace("−", "-")
    if whole := re.fullmatch(r"(?:\+|(-))?(\d+)(?:[.,]0*)?", key):
        return (whole[1] or "") * (whole[2] != "0") + whole[2]
    return key.rstrip(".") or key


def merge_spellings(cells: Cells, merge: bool | None) -> Cells:
    """With each value in its commonest spelling."""
    if merge is False or len(cells.values) > 1_000:
        return cells
    common: dict[str, str] = {}
    for text in by_frequency(cells, np.ones(len(cells.values), dtype=bool)):
        common.setdefault(spelling_key(text), text)
    if len(common) == len(cells.values):
        return cells
    merged = pa.array([common[spelling_key(v)] for v in cells.values.to_pylist()])
    return Cells.of(merged.take(cells.codes))


def by_frequency(cells: Cells, present: np.ndarray) -> list[str]:
    order = np.argsort(-cells.counts, kind="stable")
    return cells.values.take(order[present[order]]).to_pylist()


def natural_positive(pair: list[str]) -> int | None:
    """Which of two names says yes."""
    keys = [spelling_key(name) for name in pair]
    for words, offset in ((_YES, 0), (_NO, 1)):
        found = [key in words for key in keys]
        if sum(found) == 1 and set(keys) != {"f", "m"}:
            return (found.index(True) + offset) % 2
    return None

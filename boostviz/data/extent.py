"""Measure a zipped workbook as a stream, before it is opened.

The workbook library fills in the whole rectangle around a sheet's cells and copies shared text
into each one, so a file of a few kilobytes could otherwise ask for gigabytes. The scan also finds
what the library does not report: hidden rows and columns, and merged cells in ODS.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from boostviz.data import limits
from boostviz.data.errors import Question
from boostviz.text import data as messages
from boostviz.text.formats import quoted

Attributes = dict[str, str]

_USUAL_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"(?: [st]="\w+")* ?/?>')
_HIDDEN = re.compile(rb"<(?:\w+:)?(?:row|col)\s[^<>]*\bhidden=.(?:1|true)[^<>]*")
_ANY_CELL = re.compile(rb"c(?<=[<:]c)[\s/>]")


@dataclass
class Formatting:
    """Of one sheet. Rows and columns count from 0, and a merged range includes its last cell."""

    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    merged: list[tuple[tuple[int, int], tuple[int, int]]] = field(default_factory=list)


class Extent:
    """The cells and text that the sheets scanned so far would take up."""

    def __init__(self, archive: ZipFile, sheets: tuple[str, ...] = ()) -> None:
        self.archive, self.sheets = archive, sheets
        self.cells = self.characters = 0
        self.rows = self.columns = self.row = self.column = 0
        self.sheet = ""

    def begin(self, sheet: str) -> None:
        self.cells += self.rows * self.columns
        self.rows = self.columns = self.row = self.column = 0
        self.sheet = sheet

    def fill(self) -> None:
        """The cell at the cursor holds something."""
        if self.row > self.rows or self.column > self.columns:
            self.rows, self.columns = max(self.rows, self.row), max(self.columns, self.column)
            check_sheet(self.sheet, self.rows, self.columns, self.sheets, self.cells)

    def add_text(self, characters: int) -> None:
        self.characters += characters
        limits.check_unpacked(self.characters)

    def scan(
        self, part: str, start: Callable[[str, Attributes], None], text: Callable[[str], None]
    ) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = start, text
        with self.archive.open(part) as file:
            while block := file.read(2**20):
                parser.Parse(block)


def _too_large(rows: int, columns: int, earlier_cells: int) -> bool:
    return (
        earlier_cells + rows * columns > limits.MAX_SHEET_CELLS
        or rows > limits.MAX_ROWS + limits.MAX_MARGIN_ROWS
        or columns > limits.MAX_COLUMNS
    )


def check_sheet(
    sheet: str, rows: int, columns: int, sheets: tuple[str, ...], earlier_cells: int = 0
) -> None:
    if _too_large(rows, columns, earlier_cells):
        message = messages.SHEET_TOO_LARGE(
            sheet=quoted([sheet]),
            row=rows,
            column=columns,
            rows=limits.MAX_ROWS,
            features=limits.MAX_FEATURES,
            cells=limits.MAX_SHEET_CELLS,
        )
        raise Question(message, "sheet", sheets)


def measure_xlsx(archive: ZipFile, sheets: tuple[str, ...], wanted: tuple[str, ...]) -> None:
    extent, lengths, shared = Extent(archive, sheets), [0], False

    def start_string(tag: str, _: Attributes) -> None:
        if tag.rpartition(":")[2] == "si":
            lengths.append(0)

    def string_text(text: str) -> None:
        lengths[-1] += len(text)

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal shared
        tag = tag.rpartition(":")[2]
        if tag == "c":
            shared = attributes.get("t") == "s"
            if place := attributes.get("r"):
                letters = place.rstrip("0123456789")
                extent.row, extent.column = int(place[len(letters) :]), _column_number(letters[:8])
            else:
                extent.column += 1
        elif tag in ("v", "is"):
            extent.fill()
        elif tag == "row":
            extent.row, extent.column = int(attributes.get("r", extent.row + 1)), 0

    def text(text: str) -> None:
        if shared and text.isdigit():
            extent.add_text(lengths[int(text) + 1])

    for part in archive.namelist():
        if part.lower().endswith("sharedstrings.xml"):
            extent.scan(part, start_string, string_text)
    for sheet, part in _sheet_parts(archive).items():
        if sheet in wanted:
            extent.begin(sheet)
            if not _surely_fits(extent, part, max(lengths)):
                extent.scan(part, start, text)


def _surely_fits(extent: Extent, part: str, longest_text: int) -> bool:
    """Spare the scan where every cell is written the usual way and even the worst case fits."""
    rows = columns = cells = 0
    for block in _whole_tags(extent.archive, part):
        places = _USUAL_CELL.findall(block)
        if not block or b"\0" in block or len(places) != len(_ANY_CELL.findall(block)):
            return False
        rows = max([rows, *map(int, {number for _, number in places})])
        columns = max([columns, *(_column_number(n.decode()) for n in dict(places))])
        cells += len(places)
    characters = extent.characters + cells * longest_text
    # Half of the bound is left for later sheets, which a worst case should not crowd out.
    if 2 * characters > limits.MAX_UNPACKED_BYTES or _too_large(rows, columns, extent.cells):
        return False
    extent.rows, extent.columns, extent.characters = rows, columns, characters
    return True


def _whole_tags(archive: ZipFile, part: str) -> Iterator[bytes]:
    """The part in blocks that end where a tag does."""
    with archive.open(part) as file:
        rest = b""
        while block := file.read(2**20):
            block, end, rest = (rest + block).rpartition(b">")
            yield block + end


def xlsx_formatting(archive: ZipFile, sheet: str) -> Formatting:
    found = Formatting()
    for block in _whole_tags(archive, _sheet_parts(archive)[sheet]):
        for tag in _HIDDEN.findall(block) if b"hidden" in block else ():
            place = {key: int(number) for key, number in re.findall(rb"(\w+)=.(\d+)", tag)}
            if b"r" in place:
                found.hidden_rows.append(range(place[b"r"] - 1, place[b"r"]))
            elif b"min" in place:
                found.hidden_columns.append(range(place[b"min"] - 1, place[b"max"]))
    return found


@lru_cache(2**14)
def _column_number(letters: str) -> int:
    return sum((ord(c) - 64) * 26**at for at, c in enumerate(reversed(letters.upper())))


def _sheet_parts(archive: ZipFile) -> dict[str, str]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    parts = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        for key, link in sheet.items():
            if key.endswith("}id") and link:
                target = targets[link].lstrip("/").removeprefix("xl/")
                parts[sheet.get("name", "")] = f"xl/{target}"
    return parts


def measure_ods(archive: ZipFile) -> dict[str, Formatting]:
    """Every sheet, as the library loads them all."""
    extent, down, across = Extent(archive), 1, 1
    found, declared = defaultdict[str, Formatting](Formatting), 0  # columns styled so far

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal down, across, declared
        hidden = attributes.get("table:visibility", "visible") != "visible"
        if tag in ("table:table-cell", "table:covered-table-cell"):
            across = abs(int(attributes.get("table:number-columns-repeated", 1)))
            extent.column += across
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                extent.fill()
                text(attributes.get("office:string-value", ""))
                rows = int(attributes.get("table:number-rows-spanned", 1))
                columns = int(attributes.get("table:number-columns-spanned", 1))
                if rows * columns > 1:
                    top, left = extent.row - down, extent.column - across
                    last = (top + rows - 1, left + columns - 1)
                    found[extent.sheet].merged.append(((top, left), last))
        elif tag == "table:table-row":
            down = abs(int(attributes.get("table:number-rows-repeated", 1)))
            extent.row, extent.column = extent.row + down, 0
            if hidden:
                found[extent.sheet].hidden_rows.append(range(extent.row - down, extent.row))
        elif tag == "table:table-column":
            first = declared
            declared += abs(int(attributes.get("table:number-columns-repeated", 1)))
            if hidden:
                found[extent.sheet].hidden_columns.append(range(first, declared))
        elif tag == "text:s":  # a run of spaces
            extent.add_text(abs(int(attributes.get("text:c", 1))) * down * across)
        elif tag == "table:table":
            extent.begin(attributes.get("table:name", ""))
            declared = 0

    def text(text: str) -> None:
        if not text.isspace():
            extent.add_text(len(text) * down * across)

    extent.scan("content.xml", start, text)
    return found

"""Every refusal names its cause, then a remedy."""

import gzip
import io
import re
import subprocess
import sys
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from boostviz import DataError, load_file
from boostviz.data import limits
from boostviz.data.load import Question

GOOD = b"x,kind,y\n1,u,a\n2,v,b\n3,u,a\n4,v,b\n"
REMEDY = re.compile(r"[.?] (Add|Check|Choose|Delete|Give|Keep|Leave|Put|Remove|Save|Un|Use|Write)")


def lines(header, row, count):
    return "\n".join([header, *map(row, range(count))]).encode()


def zipped(name, content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def workbook(**cells):
    book = openpyxl.Workbook()
    for row in (("x", "y"), (1, "a"), (2, "b")):
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.save(file := io.BytesIO())
    return file.getvalue()


def wide(features):
    names = ",".join(f"f{at}" for at in range(features))
    return lines(f"{names},y", lambda at: f"{at}," * features + "ab"[at], 2)


FILES = {
    "empty": (lambda: b"", "empty"),
    "blank": (lambda: b"\xef\xbb\xbf \r\n\r\n", "empty"),
    "separators alone": (lambda: b",,\n,,\n", "empty"),
    "header alone": (lambda: b"x,z,y\n", "no rows"),
    "one column": (lambda: b"x\n1\n2\n", "one column"),
    "one class": (lambda: b"x,y\n1.5,ash\n2.5,Ash\n", "only one class"),
    "huge target": (lambda: lines("x,y", lambda at: f"{at},{at}e200", 60), "beyond 1e"),
    "51 classes": (lambda: lines("x,y", lambda at: f"{at},c{at % 51}", 300), "51 different"),
    "only an id": (lambda: lines("id,y", lambda at: f"{at},{at % 2}", 20), "row id"),
    "picture": (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not a table"),
    "json": (lambda: b'[{"x": 1, "y": "a"},\n{"x": 2, "y": "b"}]', "not a table"),
    "html": (lambda: b"<!DOCTYPE html>\n<p>a, b</p>\n<p>c, d</p>", "not a table"),
    "libsvm": (lambda: b"1 1:0.5 2:0.3\n-1 1:0.2 3:0.1\n", "not a table"),
    "gzip": (lambda: gzip.compress(GOOD, mtime=0), "not a table"),
    "zip": (lambda: zipped("table.csv", GOOD), "archive"),
    "cut workbook": (lambda: workbook()[:900], "damaged"),
    "cut parquet": (lambda: pd.DataFrame({"x": [1]}).to_parquet()[:-9], "damaged"),
    "long row": (lambda: GOOD + b"1,500,u,a\n", "row 5.*more cells"),
    "bare decimal commas": (lambda: b"x,z,y\n1,5,2,5,a\n2,5,3,1,b\n", "3 names.*5 cells"),
    "one bare decimal comma": (lambda: b"x,y\n12,5,a\n9,1,b\n30,2,a\n", "2 names.*3 cells"),
    "open quote": (lambda: GOOD + b'5,"u,a\n6,v,b\n', "quotation mark on line 6"),
    "gap in spaces": (lambda: b"x z w y\n1 2 3 a\n2 3 b\n3 4 5 a\n", "“2 3 b” has fewer"),
    "second table": (lambda: GOOD + b"\nname,town,n\n" + b"7,w,c\n" * 20, "Another table.*“name”"),
    "50 MB": (lambda: b"1,a\n" * (limits.MAX_BYTES // 4 + 1), "50 MB"),
    "500,001 rows": (lambda: b"x,y\n3,a\n" + b"1,a\n2,b\n" * 250_000, "500,000 rows"),
    "1,001 columns": (lambda: wide(1001), "1,001 features.*1,000"),
    "5,000 columns": (lambda: wide(5000), "5,001 columns"),
    "many categories": (
        lambda: lines("town,y", lambda at: f"t{at // 6},{at % 2}", 7200),
        "limit is 1,000.*“town”",
    ),
    "endless line": (lambda: b"a," * limits.MAX_LINE, "line is longer"),
    "far cell": (lambda: workbook(XFD1000000=1), "row 1,000,000"),
}


def assert_refused(cause, source, **options):
    with pytest.raises(DataError, match=cause) as refusal:
        load_file(source, **options)
    assert REMEDY.search(str(refusal.value))
    return refusal.value


@pytest.mark.parametrize("name", FILES)
def test_files(name):
    make, cause = FILES[name]
    assert_refused(cause, make())


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("label", "z", "no column “z”"),
        ("label", 3, "no column “3”"),
        ("positive", "c", "no class “c”"),
        ("types", {"x": "colour"}, "no column type"),
        ("use", {"x": False, "kind": False}, "No column is left"),
        ("separator", "::", "one character"),
        ("separator", ";", "one column"),
        ("encoding", "utf-32", "not utf-32"),
        ("decimal", ";", "decimal mark"),
        ("test_share", 1, "test share"),
    ],
)
def test_options(option, value, cause):
    question = assert_refused(cause, GOOD, **{option: value})
    assert isinstance(question, Question)
    assert question.option == option


def test_a_missing_file_or_sheet(tmp_path):
    assert_refused("Cannot open “none.csv”", tmp_path / "none.csv")
    assert assert_refused("no sheet “Other”", workbook(), sheet="Other").choices == ("Sheet",)


def test_what_unpacks_past_the_bound(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 2**20)
    frame = pd.DataFrame({"x": ["long " * 4000] * 100, "y": ["a", "b"] * 50})
    frame.to_excel(file := io.BytesIO())
    for content in (file.getvalue(), frame.to_parquet()):
        assert len(content) < 50_000
        assert_refused("unpacks to more than", content)


def test_the_limits_themselves_are_allowed():
    assert len(load_file(b"x,y\n" + b"1,a\n2,b\n" * 250_000, test_share=0).X) == 500_000
    assert load_file(wide(1000)).X.shape[1] == 1000
    assert len(load_file(lines("x,y", lambda at: f"{at},c{at % 50}", 200)).classes) == 50


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_file_loads_or_is_refused(seed):
    rng = np.random.default_rng(seed)
    pieces = [*',;\t"\n -#é1', "", "\n\n", "NA", "01/02/2020", "1,5", "Total", "\0", "8:30"]
    for _ in range(60):
        cells = list(GOOD.decode()[: rng.integers(4, 60)])
        for at in rng.integers(len(cells), size=rng.integers(1, 7)):
            cells[at] = pieces[rng.integers(len(pieces))]
        try:
            data = load_file("".join(cells).encode())
        except DataError as refusal:
            assert REMEDY.search(str(refusal))
        else:
            assert data.X.shape == (len(data.y), len(data.feature_names))


def test_importing_boostviz_loads_no_file_reader():
    readers = {"chardet", "clevercsv", "python_calamine", "pyarrow.parquet"}
    code = (
        f"import sys; from boostviz import *; sys.exit(sorted({readers} & {{*sys.modules}}) or 0)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("tag", [b"<c r='XFD1000000'", b'<c s="0" r="XFD1000000"'])
def test_a_far_cell_is_seen_however_its_tag_is_written(tag):
    source = zipfile.ZipFile(io.BytesIO(workbook(C3=1)))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(b'<c r="C3"', tag))
    assert_refused("row 1,000,000", file)


def test_a_far_cell_with_a_style_and_no_value_does_no_harm():
    book = openpyxl.load_workbook(io.BytesIO(workbook()))
    book.active["XFD1000000"].number_format = "0.00"
    book.save(file := io.BytesIO())
    assert load_file(file).y.tolist() == ["a", "b"]

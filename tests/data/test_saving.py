"""Random tables, saved in each way that people save them, give the numbers they were made from."""

import csv
import io
import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from boostviz import load_file

WORDS = {
    "plain": (["red", "green", "blue"], ["kept", "lost"]),
    "spaced": (["New York", "Cape Town", "Oslo"], ["paid up", "in debt"]),
    "western": (["Zürich", "Besançon", "Málaga"], ["réussi", "échoué"]),
    "russian": (["Москва", "Казань", "Самара"], ["здоров", "болен"]),
    "chinese": (["青绿", "乌黑", "浅白"], ["好瓜", "坏瓜"]),
    "japanese": (["とうきょう", "大阪", "さっぽろ"], ["合格", "不合格"]),
}
SEEDS = range(3)


def random_table(seed, words="plain"):
    rng = np.random.default_rng(seed)
    rows, (kinds, classes) = int(rng.integers(15, 70)), WORDS[words]
    features = {
        "size": rng.normal(0, 30, rows).round(2),
        "price": rng.uniform(500, 3e6, rows).round(2),
        "visits": rng.integers(0, 9, rows),
        "kind": rng.permutation(np.resize(kinds, rows)),
    }
    frame = pd.DataFrame({name: features[name] for name in rng.permutation(list(features))})
    frame.loc[rng.choice(rows, 2), "size"] = np.nan
    return frame.assign(result=rng.permutation(np.resize(classes, rows)))


def assert_reads_as(content, frame, named=True):
    data = load_file(content, test_share=0)
    expected = {}
    for name, cells in frame.iloc[:, :-1].items():
        if name == "kind":
            kinds = sorted(set(cells), key=str.casefold)
            expected |= {f"kind is {kind}": cells == kind for kind in kinds}
        else:
            expected[name] = cells
    if named:
        assert data.feature_names == tuple(expected)
    np.testing.assert_array_equal(data.X, pd.DataFrame(expected).to_numpy(float))
    assert data.y.tolist() == frame["result"].tolist()
    return data


def text(frame, **options):
    return frame.to_csv(**{"index": False, "lineterminator": "\n"} | options)


def marked(frame, thousands, decimal, sep):
    marks = str.maketrans({",": thousands, ".": decimal})
    spelled = {
        name: frame[name].map(lambda value: f"{value:,.2f}".translate(marks), na_action="ignore")
        for name in ("size", "price")
    }
    return text(frame.assign(**spelled), sep=sep)


def aligned(frame):
    return frame.to_string(index=False, float_format="{:.2f}".format)


def with_line(content, at, line):
    lines = content.splitlines()
    return "\n".join([*lines[:at], line, *lines[at:]])


TEXT = {
    "clean": text,
    **{f"separator {s!r}": lambda f, s=s: text(f, sep=s) for s in ";\t|，"},
    "single spaces": lambda f: text(f, sep=" ", na_rep="NA"),
    "aligned": aligned,
    "aligned with an index": lambda f: f.to_string(float_format="{:.2f}".format),
    "markdown": lambda f: with_line(re.sub("(?m)^(?=.)|(?<=.)$", "|", text(f, sep="|")), 1, "|--|"),
    "all quoted": lambda f: text(f, quoting=csv.QUOTE_ALL),
    "single quotes": lambda f: text(f, quoting=csv.QUOTE_NONNUMERIC, quotechar="'"),
    "whole lines quoted": lambda f: re.sub("(.+)", r'"\1"', text(f)),
    "decimal comma": lambda f: text(f, sep=";", decimal=","),
    "decimal comma with tabs": lambda f: text(f, sep="\t", decimal=","),
    "decimal comma in quotes": lambda f: text(f, decimal=","),
    "thousands commas": lambda f: marked(f, ",", ".", ","),
    "thousands points": lambda f: marked(f, ".", ",", ";"),
    "thousands spaces": lambda f: marked(f, "\u202f", ",", ";"),
    "thousands apostrophes": lambda f: marked(f, "'", ".", ";"),
    **{f"ends {e!r}": lambda f, e=e: text(f, lineterminator=e) for e in ("\r\n", "\r", "\r\r\n")},
    "sep line": lambda f: "sep=;\n" + text(f, sep=";"),
    "title": lambda f: "Survey of spring, 2024\n\n" + text(f),
    "padded title": lambda f: "Survey;;;;\nBy the office;;;;\n;;;;\n" + text(f, sep=";"),
    "comments": lambda f: "# made by a logger\n" + with_line(text(f), 9, "# restarted, twice"),
    "empty rows": lambda f: "\n\n" + with_line(text(f), 5, ",,,,\n") + "\n,,,,\n\n",
    "empty columns": lambda f: re.sub(r"(?m)^([^,\n]*),(.*)$", r",\1,,\2,,", text(f)),
    "stray spaces": lambda f: text(f).replace(",", " ,  ").replace("\n", " \n"),
    "exported index": lambda f: text(f, index=True),
    "index read back": lambda f: text(f, index=True, index_label="Unnamed: 0"),
    "row names from R": lambda f: text(f, index=True, index_label=False),
    "repeated header": lambda f: with_line(text(f), 8, ",".join(f.columns)),
    "footer": lambda f: text(f) + "\nSource: the office, 2024\n",
    "totals": lambda f: text(f) + "Total,1,2,3,4\nMax,1,2,3,4\n",
    "summary below": lambda f: text(f) + "\nclass,rows,share,low,high\nall,5,1,2,3\n",
    "remarks column": lambda f: text(f.assign(Remarks=pd.Series({2: "check", 5: "late"}))),
    **{
        f"missing as {word}": lambda f, word=word: text(f, na_rep=word)
        for word in ("NA", "N/A", "n/a", "NaN", "null", "None", "?", "-", ".", "#N/A", " ")
    },
}


@pytest.mark.parametrize("way", TEXT)
@pytest.mark.parametrize("words", ["plain", "spaced"])
def test_text(way, words):
    for seed in SEEDS:
        frame = random_table(seed, words)
        assert_reads_as(TEXT[way](frame).encode(), frame)


@pytest.mark.parametrize("separator", ",;\t ")
def test_no_header(separator):
    for seed in SEEDS:
        frame = random_table(seed)
        content = text(frame, sep=separator, header=False, na_rep="?").encode()
        assert not assert_reads_as(content, frame, named=False).reading.header


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        *((name, "western") for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        *(("utf-16-be", "russian"), ("utf-32", "russian"), ("cp1251", "russian")),
        *(("gbk", "chinese"), ("utf-16", "chinese"), ("shift_jis", "japanese")),
    ],
)
def test_encoding(encoding, words):
    for seed in SEEDS:
        frame = random_table(seed, words)
        assert_reads_as(text(frame).encode(encoding), frame)


def saved(write, **options):
    write(file := io.BytesIO(), **options)
    return file.getvalue()


BINARY = {
    "xlsx": lambda f: saved(f.to_excel, index=False),
    "xlsx off the corner": lambda f: saved(f.to_excel, startrow=3, startcol=2),
    "xlsx of whole lines": lambda f: saved(
        pd.Series(text(f).splitlines()).to_excel, index=False, header=False
    ),
    "ods": lambda f: saved(f.to_excel, index=False, engine="odf"),
    "parquet": lambda f: saved(f.to_parquet),
    "parquet with an index": lambda f: saved(f.astype({"kind": "category"}).to_parquet, index=True),
}


@pytest.mark.parametrize("way", BINARY)
def test_workbooks_and_parquet(way):
    for seed in SEEDS:
        frame = random_table(seed, "western")
        assert_reads_as(BINARY[way](frame), frame)


def test_paths_files_and_pasted_text(tmp_path):
    frame = random_table(0)
    (path := tmp_path / "table.anything").write_text(text(frame))
    for source in (path, str(path), io.BytesIO(path.read_bytes()), io.StringIO(text(frame))):
        assert_reads_as(source, frame)


def test_a_cover_sheet_is_passed_over_and_any_sheet_can_be_chosen():
    first, second, file = random_table(0), random_table(1), io.BytesIO()
    with pd.ExcelWriter(file) as book:
        pd.DataFrame({"About": ["Two surveys"]}).to_excel(book, sheet_name="Cover", index=False)
        first.to_excel(book, sheet_name="Spring", index=False)
        second.to_excel(book, sheet_name="Autumn", index=False)
    reading = assert_reads_as(file, first).reading
    assert (reading.sheet, reading.sheets) == ("Spring", ("Cover", "Spring", "Autumn"))
    for sheet in ("Autumn", 2):
        assert load_file(file, sheet=sheet, test_share=0).y.tolist() == second["result"].tolist()


def test_repeated_names_are_numbered():
    data = load_file(b"x,x,x (2),y\n1,2,3,a\n4,5,6,b\n", test_share=0)
    assert data.feature_names == ("x", "x (3)", "x (2)")
    assert data.X.tolist() == [[1, 2, 3], [4, 5, 6]]


def test_quotation_marks_behind_backslashes():
    data = load_file(b'x,z,y\n1,"a \\"b\\", c",p\n2,"d",q\n3,"d",p\n', test_share=0)
    assert data.table["z"].tolist() == ['a "b", c', "d", "d"]


@pytest.mark.parametrize("remark", ["# day two", "Second batch", "\nChecked by Ann"])
@pytest.mark.parametrize("at", [5, 13])
def test_a_remark_in_the_label_column_is_no_class(remark, at):
    content = with_line("y,x,z\n" + "a,1,2\nb,2,3\n" * 6, at, remark)
    data = load_file(content.encode(), "y", test_share=0)
    assert data.y.tolist() == ["a", "b"] * 6
    assert any(remark.strip() in note for note in data.notes)


@pytest.mark.parametrize("last", ["\nann,oops,a", "Max,3,a", "\nann,,a"])
def test_an_odd_last_row_is_still_data(last):
    content = "name,x,y\n" + "".join(f"n{at},{at % 3},{'ab'[at % 2]}\n" for at in range(12)) + last
    assert len(load_file(content.encode(), test_share=0).y) == 13


def test_each_kind_of_parquet_number():
    values = [1.5, None, 1.125, 1.5]
    kinds = [pa.float16(), pa.float32(), pa.float64(), pa.decimal32(6, 3), pa.decimal128(9, 3)]
    columns = {str(kind): pa.array(values).cast(kind) for kind in kinds}
    pq.write_table(pa.table(columns | {"y": list("abab")}), file := io.BytesIO())
    expected = np.array([values] * len(kinds), dtype=float).T
    np.testing.assert_array_equal(load_file(file, test_share=0).X, expected)

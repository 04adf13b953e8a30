"""Files that could be misread give the right values, a note that doubts them, or a refusal."""

import codecs
import io
from datetime import datetime, timedelta

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from chardet.registry import REGISTRY

from boostviz import DataError, load_file
from boostviz.data.load import ENCODINGS, Question, UnlabelledRows, summary


def load(source, **options):
    return load_file(
        source.encode() if isinstance(source, str) else source, test_share=0, **options
    )


def lines(header, row, count=12):
    return "\n".join([*filter(None, [header]), *map(row, range(count))])


def noted(notes, kind, *parts):
    return any(note.kind == kind and all(part in note for part in parts) for note in notes)


def workbook(rows, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(file := io.BytesIO())
    return file.getvalue()


def counting(at):
    return f"{at + 1},{at * 3 % 5},{int(at > 5)}"


@pytest.mark.parametrize("name", ["hours", "x₀", "week"])
def test_a_counter_is_a_feature_unless_its_name_or_the_user_says_id(name):
    assert load(lines(f"{name},sleep,pass", counting)).X[:, 0].tolist() == list(range(1, 13))
    assert load(lines(f"{name},sleep,pass", counting), use={name: False}).X.shape[1] == 1
    assert load(lines("id,sleep,pass", counting)).feature_names == ("sleep",)


def test_a_counter_without_a_name_gets_a_question():
    with pytest.raises(Question) as asked:
        load(lines("", counting))
    assert (asked.value.option, asked.value.choices) == ("use", ("column 1",))
    for used in (True, False):
        assert load(lines("", counting), use={"column 1": used}).X.shape[1] == 1 + used


def test_an_id_without_a_name_is_doubtful():
    content = "842017,17.9,M\n915503,10.3,B\n8510426,13.5,B\n84300903,19.6,M"
    assert "“column 1” may be an id" in summary(load(content))
    assert not noted(load(content, use={"column 1": True}).notes, "doubtful")


@pytest.mark.parametrize("kinds", [("AA", "Aa", "aa"), ("RRYY", "RrYy", "rryy"), ("mW", "MW", "W")])
def test_codes_that_differ_in_case_stay_apart(kinds):
    content = lines("g,x,y", lambda at: f"{kinds[at % 3]},{at % 5},{at % 2}")
    data = load(content)
    assert data.X[:, :3].sum(axis=0).tolist() == [4, 4, 4]
    assert noted(data.notes, "doubtful", "kept apart")
    assert noted(load(content, merge={"g": True}).notes, "merged", "“g”")


def test_classes_that_are_equal_only_as_numbers_stay_apart():
    content = lines("x,y", lambda at: f"{at},{['1.1', '1.10', '1.2'][at % 3]}")
    assert load(content).classes == ("1.1", "1.10", "1.2")
    assert load(content, merge={"y": True}).classes == (1.1, 1.2)


def test_a_slip_is_merged_and_can_be_undone():
    content = lines("g,y", lambda at: f"{'Red' if at == 4 else ['red', 'tan'][at % 2]},{at % 3}")
    assert load(content).feature_names == ("g is tan",)
    assert "merged spellings in “g”" in summary(load(content))
    assert load(content, merge={"g": False}).feature_names == ("g is Red", "g is red", "g is tan")


def test_percentages_in_text_and_in_a_workbook_are_not_mixed():
    text = b"share,y\n35%,a\n60%,b\n"
    book = workbook([("share", "y"), (0.35, "a"), (0.6, "b")])
    for train, test in ((text, book), (book, text)):
        with pytest.raises(DataError, match="“share” is written with “%”"):
            load_file(train, test=test)
        with pytest.raises(DataError, match="“share” is written with “%”"):
            load(train).reading.encode(test)


def test_a_merged_cell_holds_for_each_of_its_rows():
    def merge(sheet):
        sheet.merge_cells("A2:A11")
        sheet.merge_cells("A12:A21")

    rows = [({0: "north", 10: "south"}.get(at), at % 7, "ab"[at % 2]) for at in range(20)]
    data = load(workbook([("site", "x", "y"), *rows], merge))
    assert data.table["site"].tolist() == ["north"] * 10 + ["south"] * 10


def test_names_that_a_spreadsheet_made_dates_are_a_header():
    names = (datetime(2024, 1, 2), datetime(2024, 3, 4), "y")
    data = load(workbook([names, *((at % 7, at % 5, "ab"[at % 2]) for at in range(20))]))
    assert (data.feature_names, len(data.X)) == (("2024-01-02", "2024-03-04"), 20)


def test_durations_past_a_day_are_hours():
    hours = [0.5, 23.25, 26.5, 100]
    rows = [(timedelta(hours=h), "ab"[at % 2]) for at, h in enumerate(hours)]
    assert load(workbook([("took", "y"), *rows])).X[:, 0].tolist() == hours


def test_hidden_rows_and_columns_get_a_note():
    def hide(sheet):
        sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True

    data = load(workbook([("x", "z", "y"), *((at, at % 3, "ab"[at % 2]) for at in range(6))], hide))
    assert data.X.shape == (6, 2)
    assert noted(data.notes, "doubtful", "1 row is hidden")
    assert noted(data.notes, "doubtful", "1 column is hidden")


def test_other_files_get_the_same_notes_as_a_training_file():
    frame = pd.DataFrame({"x": [1, "# later", 2, 3, 4], "y": ["a", None, "b", "a", "b"]})
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        frame.to_excel(book, sheet_name="May", index=False)
        frame.to_excel(book, sheet_name="June", index=False)
    train = "x,y\n1,a\n2,b\n3,a\n4,b"
    as_test, as_new = load(train, test=file), load(train).reading.encode(file)[0]
    for notes in (load(file).notes, as_test.notes, as_new.attrs["notes"]):
        assert noted(notes, "skipped", "1 row of remarks")
        assert noted(notes, "skipped", "“May”", "“June”")


def test_classes_that_only_partly_match_are_doubtful():
    data = load("x,y\n1,-1\n2,1\n3,-1\n4,1", test=b"x,y\n1,0\n2,1\n3,0")
    assert "2 rows of “0” will count as errors" in summary(data)


def test_horse_colic_with_the_other_test_file(real_files):
    data = load(real_files / "horseColicTraining2.txt", test=real_files / "horseColicTest.txt")
    assert noted(data.notes, "doubtful", "20 rows of “0”")


@pytest.mark.parametrize(
    "content",
    [
        "a,b,c,y\n1,2,3,p\n2,3,q\n4,5,6,p\n5,6,7,q",
        'a,b,c,y\n"1,5",2,3,p\n"2,5",3,q\n4,5,6,p\n5,6,7,q',
        "a,b,c,y\n1,2,3,0\n2,3,1\n4,5,6,0\n5,6,7,1",
        "a;b;c;y\nr;big;u;p\ng;v;q\nr;wee;u;p\ng;big;v;q",
    ],
)
def test_a_row_that_lacks_a_middle_cell_is_named(content):
    with pytest.raises(DataError, match=r"row 2.*wrong names"):
        load(content)


def test_rows_to_predict_with_a_column_too_many_and_no_header():
    reading = load(lines("a,b,y", counting)).reading
    with pytest.raises(DataError, match="“2” in row 1 under “y”"):
        reading.encode(b"7,1,2\n8,3,4")
    assert noted(reading.encode(b"7,1,0\n8,3,1")[0].attrs["notes"], "doubtful", "row 1", "“y”")


@pytest.mark.parametrize(
    "content",
    [
        "mass\twidth\tkind\nc\tc\td\n\t\tclass\n150\t6.1\tpear\n40\t3\tplum",
        "kind\tmass\tn\twidth\npear plum\tcontinuous\tc\tc\nclass\t\tmeta\t\n"
        "pear\t150\t7\t6.1\nplum\t40\t9\t3",
        "C#mass\tcD#kind\twidth\ti#n\n150\tpear\t6.1\t7\n40\tplum\t3\t9",
        "@relation fruit\n@attribute mass numeric\n@attribute width real\n"
        "@attribute kind {pear,plum}\n@data\n150,6.1,pear\n40,3,plum",
        "% Fruit\n\n@RELATION 'a b'\n@ATTRIBUTE 'mass' INTEGER\n@attribute \"width\" REAL\n"
        "@attribute kind { 'pear', plum }\n\n@DATA\n150, 6.1, pear\n% late\n40, 3, 'plum'\n",
    ],
)
def test_orange_and_arff(content):
    data = load(content)
    assert (data.feature_names, data.reading.label) == (("mass", "width"), "kind")
    assert (data.X.tolist(), data.y.tolist()) == ([[150, 6.1], [40, 3]], ["pear", "plum"])


def test_arff_declares_categories_and_missing_cells():
    header = "@relation r\n@attribute size {1,2,3}\n@attribute k {é,b}\n@data\n"
    data = load(header + "1,é\n2,b\n3,é\n?,b")
    np.testing.assert_array_equal(data.X, [*np.eye(3), [np.nan] * 3])
    for rows, cause in (("{0 1, 1 b}", "Sparse"), ("1,b\n2\n3,b", "row 2"), ("", "no rows")):
        with pytest.raises(DataError, match=cause):
            load(header + rows)
    with pytest.raises(DataError, match="ARFF header"):
        load(header.replace("{1,2,3}", "colour") + "1,b")


def test_a_legacy_encoding_is_shown_with_the_names_it_gives():
    polish = "miasto,wynik\nŁódź,żółty\nKraków,śliwka\nGdańsk,żółty\nPoznań,śliwka\n"
    data = load(polish.encode("iso8859-2"))
    assert set(data.classes) == {"żółty", "śliwka"}
    assert noted(data.notes, "doubtful", "iso8859-2", "“Łódź”")
    short = "depth µm,temp °C,k\n1,2,a\n3,4,b\n2,4,a\n1,5,b\n".encode("cp1252")
    data = load(short)
    assert data.reading.encoding in summary(data) and data.feature_names[0] in summary(data)
    data = load(short, encoding="cp1252")
    assert data.feature_names == ("depth µm", "temp °C")
    assert not noted(data.notes, "doubtful")


def test_every_encoding_that_can_be_guessed_is_on_offer():
    assert {codecs.lookup(name).name for name in REGISTRY} - {"ascii"} == set(ENCODINGS)


def test_a_year_of_two_digits_is_doubtful():
    assert "“25/03/50” in “born” as the year 2050" in summary(load("born,y\n25/03/50,a\n2/4/71,b"))


@pytest.mark.parametrize("kind", [pa.binary_view(), pa.binary(), pa.binary(1)])
def test_a_parquet_column_of_bytes_is_left_out(kind):
    columns = {"blob": pa.array([b"\xff", b"a"], kind), "x": [1, 2], "y": ["a", "b"]}
    pq.write_table(pa.table(columns), file := io.BytesIO())
    data = load(file)
    assert data.feature_names == ("x",)
    assert noted(data.notes, "left_out", "“blob”")


@pytest.mark.parametrize("test", [b"a,b\n1,2\n", b"a,b,y\n1,2,\n3,4,?\n", b"1,2\n3,4\n"])
def test_a_test_file_without_labels_is_offered_as_rows_to_predict(test):
    with pytest.raises(UnlabelledRows, match="rows to predict"):
        load(lines("a,b,y", counting), test=test)

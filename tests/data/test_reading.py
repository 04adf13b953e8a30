"""Test files and rows to predict are encoded as the training file was."""

import numpy as np
import pytest

from boostviz import DataError, load_file

TRAIN = b"id,size,kind,y\n1,1.5,red,a\n2,2.5,green,b\n3,3.5,blue,a\n4,4.5,red,b\n"
ENCODED = [[9.5, 0, 0, 1], [0.25, 1, 0, 0]]  # size, then blue, green and red


@pytest.mark.parametrize(
    "test",
    [
        b"id,size,kind,y\n5,9.5,red,b\n6,0.25,blue,a\n",
        b"y,kind,extra,size\nb,red,1,9.5\na,blue,2,0.25\n",
        b"Size;KIND;Y\r\n9,5;RED;B\r\n0,25; blue;a.\r\n",
        b"5,9.5,red,b\n6,0.25,blue,a\n",
        "Held out\n\nsize\tkind\ty\n9.5\tred\tb\n1\tred\t\n0.25\tblue\ta\n".encode("utf-16"),
    ],
)
def test_a_test_file_is_matched_by_name_or_position(test):
    data = load_file(TRAIN, test=test)
    assert len(data.X) == 4
    assert data.X_test.tolist() == ENCODED
    assert data.y_test.tolist() == ["b", "a"]


def test_a_test_file_teaches_nothing():
    alone = load_file(TRAIN, test_share=0)
    data = load_file(TRAIN, test=b"size,kind,y\nbig,pink,a\n7,red,c\n")
    assert data.feature_names == alone.feature_names
    assert np.array_equal(data.X, alone.X)
    np.testing.assert_array_equal(data.X_test, [[np.nan, 0, 0, 0], [7, 0, 0, 1]])
    assert all(any(f"“{word}”" in note for note in data.notes) for word in ("big", "pink", "c"))


@pytest.mark.parametrize("seed", range(5))
def test_held_out_rows_add_no_category(seed):
    def load(kinds):
        rows = [f"{at},{kind},{'ab'[at % 2]}" for at, kind in enumerate(kinds)]
        return load_file("\n".join(["x,kind,y", *rows]).encode(), seed=seed)

    kinds = np.resize(["red", "green", "blue"], 40)
    before = load(kinds)
    kinds[before.X_test[:, 0].astype(int)] = "pink"
    after = load(kinds)
    assert after.feature_names == before.feature_names
    assert np.array_equal(after.X, before.X)
    assert not after.X_test[:, 1:].any()


def test_the_training_file_settles_ambiguous_marks_and_dates():
    train = b"x;day;y\n1,5;25/01/2021;a\n2,5;26/01/2021;b\n"
    for test in (b"x;day;y\n1,234;01/02/2021;a\n", b"x\tday\ty\n1,234\t01/02/2021\ta\n"):
        np.testing.assert_allclose(load_file(train, test=test).X_test, [[1.234, 2021 + 31 / 365]])


@pytest.mark.parametrize(
    ("test", "message"),
    [
        (b"size,y\n1,a\n", "lacks .*“kind”.* Add or rename"),
        (b"1,a\n2,b\n", "2 columns .* give both files the same"),
        (b"size,kind,y\n1,red,0\n2,red,1\n", "labels .* Name the classes alike"),
        (b"size,kind,y\nbig,red,a\nsmall,red,b\n", "“size” .* same kind of values"),
        (b"size;kind;y\n1,234;red;a\n", "“size” .* thousands mark. Write them as"),
        (b"size,kind,y\n", "no rows. Add"),
    ],
)
def test_a_test_file_that_does_not_fit_is_refused(test, message):
    with pytest.raises(DataError, match=f"The test file cannot be used.*{message}") as refusal:
        load_file(TRAIN, test=test)
    assert not getattr(refusal.value, "option", "")  # no option of the training file would help


@pytest.mark.parametrize(
    "rows",
    [
        b"kind,size\nred,9.5\nblue,0.25\n",
        b"id,size,kind,y\n5,9.5,red,\n6,0.25,blue,\n",
        b"5,9.5,red\n6,0.25,blue\n",
        b"9.5 red\n0.25 blue\n",
    ],
)
def test_unlabelled_rows_are_encoded(rows):
    frame, X = load_file(TRAIN, test_share=0).reading.encode(rows)
    assert X.tolist() == ENCODED
    assert {"9.5", "red"} <= set(frame.loc[1])


@pytest.mark.parametrize("rows", [b"x\n1.5\n7\n", b"1.5\n7\n", b'x\n"1,5"\n7\n'])
def test_rows_to_predict_from_one_feature(rows):
    assert load_file(b"x,y\n1,a\n2,b\n").reading.encode(rows)[1].tolist() == [[1.5], [7]]

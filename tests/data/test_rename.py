import numpy as np
import pytest

from boostviz import DataError, load_file

BODY = "".join(f"{i},{i * 7 % 11},{'uvw'[i % 3]},{'ab'[i % 4 > 1]}\n" for i in range(24))
FILE = f"id,size,town,class\n{BODY}".encode()
NAMES = {"id": "customer", "size": "mass", "town": "home", "class": "kind"}


def test_new_names_appear_everywhere_and_change_no_guess():
    plain, named = load_file(FILE), load_file(FILE, rename=NAMES)
    assert named.feature_names == ("mass", "home is u", "home is v", "home is w")
    assert named.categories["home is u"] == ("home", "u")
    assert list(named.table) == list(named.test_table) == list(NAMES.values())
    assert (named.reading.label, named.reading.rename) == ("kind", NAMES)
    assert named.notes == (
        "The label is “kind”, the last column.",
        "Left out “customer”: it is a row id.",
    )
    assert np.array_equal(named.X, plain.X)
    assert load_file(FILE, rename={"town": "target", "class": "c"}).reading.label == "c"


@pytest.mark.parametrize(
    ("size", "town"), [("size", "town"), ("mass", "home"), (1, 2), ("SIZE", "Home")]
)
def test_other_options_take_either_name(size, town):
    data = load_file(FILE, town, use={size: False}, rename=NAMES)
    assert (data.reading.label, data.feature_names) == ("home", ("kind is b",))


@pytest.mark.parametrize("trained_with_header", [True, False])
@pytest.mark.parametrize("header", ["old", "new", "mixed", "none"])
def test_other_files_use_either_name_or_position(trained_with_header, header):
    old = list(NAMES) if trained_with_header else [f"column {n}" for n in (1, 2, 3, 4)]
    new = list(NAMES.values())
    lines = [line.split(",") for line in BODY.splitlines()]
    if header != "none":  # in another order, which only names can undo
        names = {"old": old, "new": new, "mixed": old[:2] + new[2:]}[header]
        lines = [line[::-1] for line in [names, *lines]]
    other = "\n".join(map(",".join, lines)).encode()
    source = FILE if trained_with_header else BODY.encode()
    data = load_file(source, -1, other, use={0: False}, rename=dict(enumerate(new)))
    assert np.array_equal(data.X_test, data.X)
    rows, X = data.reading.encode(other)
    assert np.array_equal(X, data.X)
    assert rows["mass"].tolist() == [str(i * 7 % 11) for i in range(24)]


@pytest.mark.parametrize(
    ("rename", "cause"),
    [
        ({"size": " \t"}, "new name for “size” is empty"),
        ({"size": None}, "is empty"),
        ({"size": "town"}, "“size” cannot be called “town”: another column has"),
        ({"town": "size"}, "“town” cannot be called “size”: another column has"),
        ({"size": "x", "town": "x "}, "“town” cannot be called “x”"),
        ({"size": "town", "town": "size"}, "the file has another column of that name"),
        ({"weight": "mass"}, "no column “weight”"),
    ],
)
def test_an_empty_or_repeated_name_is_refused(rename, cause):
    with pytest.raises(DataError, match=cause):
        load_file(FILE, rename=rename)

import numpy as np
import pytest

from boostviz import load_file
from boostviz.data.load import Question


def load(labels, **options):
    rows = [f"{at};{label}" for at, label in enumerate(labels)]
    return load_file("\n".join(["x;y", *rows]).encode(), **{"test_share": 0} | options)


@pytest.mark.parametrize(
    ("labels", "read"),
    [
        (["Yes", " yes", "Yes", "NO", "no ", "no"], ["Yes"] * 3 + ["no"] * 3),
        (["1", "1.0", "+1", "0", "0.000"], [1, 1, 1, 0, 0]),
        (["1,0", "1", "-1,0", "−1"], [1, 1, -1, -1]),
        (["a b", "a  b", "a b", ">50K", ">50K.", ">50K"], ["a b"] * 3 + [">50K"] * 3),
        (["None", "Mild"], ["None", "Mild"]),
        (["x", "-", "x"], ["x", "-", "x"]),
    ],
)
def test_spellings_of_a_class(labels, read):
    assert load(labels).y.tolist() == read


def test_rows_with_no_label_are_dropped_and_counted():
    data = load(["a", "", "b", "?", "NA", "a"])
    assert data.X[:, 0].tolist() == [0, 2, 5]
    assert "Dropped 3 rows with no label." in data.notes


@pytest.mark.parametrize(
    ("labels", "positive"),
    [(["yes", "yes", "no"], "yes"), ([2, 2, -1], 2), (["ill", "well", "well"], "ill")],
)
def test_the_positive_class_comes_second_and_can_be_changed(labels, positive):
    other, guessed = load(labels).classes
    assert guessed == positive
    assert load(labels, positive=str(other)).classes == (positive, other)


@pytest.mark.parametrize("label", ["kind", " KIND", 0, -3])
def test_the_label_by_name_or_position(label):
    assert load_file(b"kind,x,z\na,1,0\nb,2,1\n", label).classes == ("a", "b")


@pytest.mark.parametrize("rows", [b"a,1,0\nb,2,1\n", b"a,1,0.1\nb,2,1.2\na,3,2.5\n"])
def test_a_column_named_label_is_offered_and_never_taken_unasked(rows):
    with pytest.raises(Question) as asked:
        load_file(b"label,x,z\n" + rows)
    assert (asked.value.option, asked.value.choices[0]) == ("label", "label")


@pytest.mark.parametrize("seed", range(20))
def test_the_split_is_stratified_and_rare_classes_stay_in_training(seed):
    rng = np.random.default_rng(seed)
    sizes = [1, 2, *rng.integers(1, 40, rng.integers(1, 6)), 30]
    labels = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    share = rng.choice([0.1, 0.25, 0.5, 0.9])
    data = load(labels, test_share=share, seed=seed)
    rows = np.concatenate([data.X[:, 0], data.X_test[:, 0]]).astype(int)
    assert sorted(rows) == list(range(len(labels)))
    assert labels[rows].tolist() == [*data.y, *data.y_test]
    held = np.bincount(data.y_test, minlength=len(sizes))
    assert (np.abs(held - share * np.array(sizes)) <= 1).all()
    assert (held < sizes).all()
    assert any("single row" in note for note in data.notes)


def test_the_seed_decides_the_split():
    first, again, other = (load("ab" * 20, test_share=0.25, seed=s).digest for s in (0, 0, 1))
    assert first == again != other

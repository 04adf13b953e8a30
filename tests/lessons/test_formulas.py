import pytest

from boostviz import DataError
from boostviz.lessons.formulas import evaluate, fill
from boostviz.lessons.trial import Trial
from boostviz.settings import Settings

TRIALS = {
    "toy": Trial.of(Settings.of("toy")),
    "short": Trial.of(Settings.of("toy", rounds=2)),
    "early": Trial.of(Settings.of("diagonal", angle=0)),
}.__getitem__


@pytest.mark.parametrize(
    ("formula", "written"),
    [
        ("toy.alpha(3)", "0.8959"),
        ("toy.epsilon(2)", "1/8"),
        ("toy.error(1)", "20.0%"),
        ("percent(toy.epsilon(2))", "12.5%"),
        ("-toy.alpha(1)", "−0.6931"),
        ("toy.rows() * 1000", "5,000"),
        ("toy.wrong(toy.reaches(0) - 1)", "1"),
        ("short.reaches(0)", "never"),
        ("early.rounds()", "1"),
        ("early.wrong(100)", "0"),
        ("early.best_round()", "1"),
        ("toy.setting('rate')", "1"),
        ("1 < 2 < 2 or not 3 >= 3", "False"),
    ],
)
def test_values_are_written_by_kind(formula, written):
    assert fill("a {{ " + formula + " }} b", TRIALS) == f"a {written} b"


@pytest.mark.parametrize(
    "formula",
    ["print(1)", "toy.run", "toy.of(1)", "'a' * 3", "2 ** 3", "1 / 0", "toy.alpha()", "1 +", ""],
)
def test_anything_else_is_refused(formula):
    with pytest.raises(DataError):
        evaluate(formula, TRIALS)

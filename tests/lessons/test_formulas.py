import pytest

from boostviz import DataError
from boostviz.lessons.formulas import evaluate, fill
from boostviz.lessons.runs import LessonRun
from boostviz.settings import Settings

RUNS = {
    "toy": LessonRun.of(Settings.of("toy")),
    "short": LessonRun.of(Settings.of("toy", rounds=2)),
    "early": LessonRun.of(Settings.of("diagonal", angle=0)),
}
RUNS = (RUNS | dict.fromkeys(["none", "self", "max", "fact"], RUNS["toy"])).__getitem__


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
        # Python's spellings and meanings, where Jinja's differ.
        (".5 + 1. + 1e-1 + 0x10 + 1_000", "1017.6000"),
        ("toy.rows() and 2", "True"),
        ("0 or 0", "False"),
        ("(1 < 2) + 1 - -1", "3"),
        ("short.reaches(0) == 1e999", "True"),
        ("max(max.rows(), none.rows()) + self.rows() + fact.rows()", "15"),
        ("toy.wrong(None) + toy.wrong(round=1)", "1"),
        ("round(toy.epsilon(2), 1)", "1/10"),
    ],
)
def test_values_are_written_by_kind(formula, written):
    assert fill("a {{ " + formula + " }} b", RUNS) == f"a {written} b"


@pytest.mark.parametrize(
    "formula",
    [
        *(
            "print(1)",
            "toy.run",
            "toy.of(1)",
            "'a' * 3",
            "2 ** 3",
            "1 / 0",
            "toy.alpha()",
            "1 +",
            "",
        ),
        *(
            "toy",
            "true",
            "range(3)",
            "[1, 2]",
            "1 | abs",
            "1 ~ 2",
            "7 // 2",
            "7 % 2",
            "1 if 1 else 2",
        ),
        *("1 in [1]", "toy.rows().real", "toy.__class__()", "toy.wrong(**1)", "1 or toy.wrong(99)"),
        *("toy.setting('rate') * 9", "round(1, -10000)", "toy.setting(b'rate')"),
        pytest.param("-" * 5000 + "1", id="deep"),
        pytest.param(" * ".join(["9" * 4000] * 2), id="long"),
    ],
)
def test_anything_else_is_refused(formula):
    with pytest.raises(DataError):
        evaluate(formula, RUNS)


def test_the_text_around_a_formula_is_no_template():
    around = "{% if x %} {# a #} {x} }} \\frac{1}{2}\n"
    assert fill(around + "{{ 1 }}\n", RUNS) == around + "1\n"

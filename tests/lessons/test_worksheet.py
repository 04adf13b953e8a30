import math
import re
from html import unescape

import numpy as np
import pytest

from boostviz import DataError
from boostviz.experiment import run_experiment
from boostviz.lessons.worksheet import fits_worksheet, worksheet_page
from boostviz.settings import Settings
from tests.runs import own, run_of

LINE = run_experiment(Settings.of("line"))


def rounds(page):
    """Each round's columns and totals, as a reader sees them."""
    for section in re.findall("<section>(.*?)</section>", page, re.DOTALL):
        head, *rows = (
            [unescape(cell) for cell in re.findall("<t[hd](?: .*?)?>(.*?)</t[hd]>", row)]
            for row in re.findall("<tr>(.*?)</tr>", section, re.DOTALL)
        )
        totals = dict(re.findall('<span>([^<]*): <span class="blank">(.*?)<', section))
        yield dict(zip(head, zip(*rows, strict=True), strict=True)), totals


def value(text):
    return float(text.split("= ")[-1].replace("−", "-"))


def values(column):
    return np.array([value(text) for text in column])


def test_the_key_is_li_hangs_example():
    page = worksheet_page(LINE, answers=True)
    assert re.findall(r"x ≤ ([\d.]+)", page) == ["2.5", "8.5", "5.5"]
    tables, totals = zip(*rounds(page), strict=True)
    assert [t["ε"] for t in totals] == ["3/10 = 0.3000", "3/14 = 0.2143", "2/11 = 0.1818"]
    assert [t["α"] for t in totals] == ["0.4236", "0.6496", "0.7520"]
    assert [t["Rows the ensemble gets wrong"] for t in totals] == ["3", "3", "0"]
    assert tables[0]["New weight"][5:7] == ("1/14 = 0.0714", "1/6 = 0.1667")


def test_the_worksheet_holds_no_answer():
    page = worksheet_page(LINE)
    for t, (table, totals) in enumerate(rounds(page)):
        filled = [name for name, cells in table.items() if any(cells)]
        assert filled == ["Row", "x", "Class", "Weight"][: 3 if t else 4]
        assert set(totals.values()) == {""}
    assert t == 2


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"rate": 0.5, "balanced": True},
        {"depth": 2},
        {"algorithm": "real"},
        {"algorithm": "huber"},
        {"multiclass": "ovr", "focus": 1},
        {"early_stopping": True},
    ],
    ids=str,
)
def test_following_the_instructions_gives_the_key(options, classes):
    rng = np.random.default_rng(classes)
    X = np.where(rng.random((18, 2)) < 0.1, np.nan, rng.normal(size=(18, 2)))
    run = run_experiment(Settings.of("upload", **options), own(X, np.arange(18) % classes))
    page = worksheet_page(run, answers=True)
    rate, rivals = re.search(r"</b> = (?:([\d.]+) × )?½ .*?(?:ln (\d))?\)\. |$", page).groups()
    worked = list(rounds(page))
    assert worked
    score = 0
    for table, totals in worked:
        weights = values(table["Weight"])
        wrong = np.array(table["Vote"]) != np.array(table["Class"])
        assert list(wrong) == [bool(mark) for mark in table["Wrong?"]]
        error = weights[wrong].sum()
        assert error == pytest.approx(value(totals["ε"]), abs=1e-3)
        if "Factor" in table:
            alpha, factors = values(table["α"]), values(table["Factor"])
        else:
            alpha = float(rate or 1) / 2 * math.log((1 - error) / error * int(rivals or 1))
            assert alpha == pytest.approx(value(totals["α"]), abs=3e-3)
            factors = np.exp(np.where(wrong, alpha, -alpha))
        products = weights * factors
        assert products.sum() == pytest.approx(value(totals["Z"]), abs=3e-3)
        assert products / products.sum() == pytest.approx(values(table["New weight"]), abs=1e-3)
        positive = re.search(r"Add α if the vote is (.*?),", page)
        voted = np.array(table["Vote"]) == (positive[1] if positive else "0")
        score = score + alpha * np.where(voted, 1, -1 if positive else 0)
        assert score == pytest.approx(values(table.get("Score") or table["Score for 0"]), abs=6e-3)


def test_a_perfect_stump_has_its_alpha_given():
    run = run_of("one round")
    assert f"Use {run.history.alphas[0]:.4f}" in worksheet_page(run)


def test_names_stay_text():
    data = own([0, 1, 2, 3], ["<i>", "b", "<i>", "b"], feature_names=("<u>",))
    page = worksheet_page(run_experiment(Settings.of("upload"), data), answers=True)
    assert "<i>" not in page
    assert "<u>" not in page
    assert "&lt;u&gt;" in page


@pytest.mark.parametrize("case", ["moons", "no rounds"])
def test_a_run_that_cannot_be_done_by_hand_is_refused(case):
    assert fits_worksheet(LINE)
    assert not fits_worksheet(run_of(case))
    with pytest.raises(DataError, match="at most 20"):
        worksheet_page(run_of(case))

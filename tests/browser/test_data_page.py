import io
import re

import pandas as pd
import pytest
from playwright.sync_api import expect

from boostviz import AdaBoost, load_dataset
from tests.browser.driver import choose, type_number, wait_for_rest
from tests.browser.uploading import (
    download,
    offer,
    open_all_downloads,
    open_page,
    run_script,
    small_table,
    summary,
    upload,
)

UPLOAD = "/Data?dataset=upload&rounds=8"


def chart(page, key):
    return page.locator(f"[data-chart={key}]")


def section(page, name):
    page.get_by_text(name, exact=True).click()


def tick(page, column):
    box = page.get_by_role("checkbox", name=f"Learn from {column}", exact=True)
    page.get_by_test_id("stCheckbox").filter(has=box).locator("label").click()


def says(page, text):
    expect(page.locator(".st-key-body")).to_contain_text(text)
    wait_for_rest(page)


def test_built_in_data_with_top_k_and_pca(visit):
    page = visit("/Data?dataset=wine")
    says(page, "178 rows (53 for testing), 13 features, 3 classes, no missing cells")
    expect(chart(page, "balance").locator(".annotation")).to_have_text(["59", "71", "48"])
    expect(page.locator("[role=columnheader]", has_text="alcohol")).to_be_attached()
    choose(page, "Reduce features", "Top k by mutual information")
    type_number(page, "Features to keep", 2)
    says(page, "Kept the top 2 features")
    choose(page, "Reduce features", "PCA to two components")
    expect(chart(page, "rows").locator(".xtitle")).to_have_text("PC1")


@pytest.mark.parametrize(
    ("name", "label", "totals", "shown"),
    [
        ("Telco-Customer-Churn.csv", None, ["5,174", "1,869"], "“customerID”: it is a row id"),
        ("penguins.csv", "species", ["152", "68", "124"], "19 missing cells"),
        ("watermelon3.0_gbk.csv", None, ["9", "8"], "Left out “编号”"),
        ("Raisin_Dataset.xlsx", None, ["450", "450"], "Read the sheet"),
        ("adult.data", None, ["24,720", "7,841"], "4,262 missing cells"),
    ],
)
def test_real_files_show_what_was_understood(visit, real_files, name, label, totals, shown):
    page = visit(UPLOAD, picture=False)
    offer(page, real_files / name)
    if label:
        page.get_by_role("button", name=f"Predict “{label}”").click()
    expect(chart(page, "balance").locator(".annotation")).to_have_text(totals)
    says(page, shown)
    section(page, "Reading and columns")
    says(page, "The label.")


def test_the_script_reproduces_a_run_with_changed_guesses(visit, tmp_path, monkeypatch):
    rows = [
        f"{i + 1};{i * 7 % 11};{i % 4};{i % 12 + 1:02}/{i * 5 % 12 + 1:02}/2020;{i * 3 % 7};"
        + ("oui" if i * 7 % 11 + 2 * (i % 4 == 2) + i % 3 > 6 else "non")
        for i in range(90)
    ]
    file = tmp_path / "visits.csv"
    file.write_bytes("\n".join(["id;âge;zone;jour;bruit;réponse", *rows]).encode("cp1252"))
    page = visit(UPLOAD + "&seed=3", picture=False)
    offer(page, file)
    choose(page, "Dates", "Day first")
    says(page, "90 rows (22 for testing), 4 features")
    section(page, "Reading and columns")
    choose(page, "Dates", "Month first")
    choose(page, "Type of zone", "category")
    says(page, "7 features")
    tick(page, "bruit")
    says(page, "Left out: it was switched off")
    tick(page, "id")
    says(page, "7 features")
    choose(page, "Encoding", "cp1251")
    says(page, "rйponse")
    choose(page, "Positive class", "non")
    wait_for_rest(page)
    choose(page, "Separator", "Tab")
    expect(page.get_by_role("alert")).to_contain_text("only one column")
    page.get_by_role("button", name="Cancel").click()
    open_page(page, "Explore")
    expect(chart(page, "roc")).to_contain_text("ROC for non")

    monkeypatch.chdir(tmp_path)
    script = run_script(page)
    data, model = script["data"], script["model"]
    assert data.feature_names[:3] == ("id", "вge", "zone is 0")
    assert (data.reading.day_first, data.classes) == (False, ("oui", "non"))
    open_all_downloads(page)
    rounds = pd.read_csv(io.BytesIO(download(page, "Table of rounds")))
    assert rounds["alpha"].tolist() == pytest.approx(model.history_.alphas.tolist(), abs=1e-12)
    wrong = (model.predict(data.X_test) != data.test_codes).sum()
    expect(summary(page)).to_contain_text(f"{wrong} of 22 test rows wrong")


def test_sheet_and_header_can_be_changed(visit):
    book = io.BytesIO()
    with pd.ExcelWriter(book) as writer:
        for name, rows in (("first", 40), ("second", 24)):
            frame = pd.DataFrame({"size": [i * 7 % 11 for i in range(rows)], "kind": "a"})
            frame.loc[frame["size"] > 5, "kind"] = "b"
            frame.to_excel(writer, sheet_name=name, index=False)
    page = visit(UPLOAD, picture=False)
    upload(page, ("book.xlsx", book.getvalue()))
    section(page, "Reading and columns")
    choose(page, "Sheet", "second")
    says(page, "24 rows")
    choose(page, "Header", "None")
    says(page, "25 rows")
    page.get_by_role("button", name="Guess again").click()
    says(page, "40 rows")


def test_unlabelled_rows_get_predictions(visit):
    data = load_dataset("moons")
    expected = AdaBoost(100).fit(data.X, data.y).predict(data.X_test)
    page = visit("/Data")
    section(page, "Predict")
    offer(page, ("wrong.csv", "p,q\n1,2\n3,4"), "Rows to predict")
    expect(page.get_by_role("alert")).to_contain_text("“x₀”")
    rows = pd.DataFrame(data.X_test, columns=data.feature_names).to_csv(index=False)
    upload(page, ("new.csv", rows), "Rows to predict")
    table = pd.read_csv(io.BytesIO(download(page, "Download predictions")))
    assert table["prediction"].tolist() == expected.tolist()


def test_diagnoses_threshold_decides_the_test_rows_after_a_reload(visit):
    data = load_dataset("moons")
    scores = AdaBoost(20).fit(data.X, data.y).decision_function(data.X_test)
    page = visit("/Diagnose?rounds=20&score=-0.9")
    open_page(page, "Data")
    section(page, "Predict")
    expect(page).to_have_url(re.compile("section=predict"))
    page.reload()
    says(page, "when its score is above −0.9, a probability of 14.2%")
    table = pd.read_csv(io.BytesIO(download(page, "Download test rows")))
    assert (table["prediction"] == data.classes[1]).tolist() == (scores > -0.9).tolist()
    choose(page, "Dataset", "Circles")
    says(page, "Threshold: the usual one")


def test_a_new_name_keeps_the_choices_and_returns_with_the_file(visit):
    file, choices = ("t.csv", small_table()), "&features=1&x=0&score=0.5"
    page = visit(UPLOAD + choices + "&section=reading-and-columns", picture=False)
    upload(page, file)
    box = page.get_by_role("textbox", name="Name of height")
    box.fill("stature")
    box.press("Enter")
    says(page, "Was “height”.")
    assert all(choice in page.url for choice in choices.split("&"))
    box.fill("width")
    box.press("Enter")
    says(page, "“height” cannot be called “width”")
    page.reload()
    upload(page, file)
    expect(box).to_have_value("stature")
    assert "score=0.5" in page.url

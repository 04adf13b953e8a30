import os
import sys

from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.driver import LAPTOP, choose, type_number, wait_for_picture
from tests.browser.uploading import offer, open_page, small_table, summary, upload

UPLOAD = "/?dataset=upload"


def test_horse_colic_gives_the_books_numbers_on_one_screen(visit, real_files):
    page = visit(UPLOAD + "&thresholds=grid&rounds=10", picture=False)
    expect(page.get_by_text("the file is needed")).to_be_visible()
    upload(page, real_files / "horseColicTraining2.txt")
    upload(page, real_files / "horseColicTest2.txt", "Test file")
    expect(summary(page)).to_contain_text("69 of 299 training rows wrong (23.1%), AUC 0.8587")
    expect(summary(page)).to_contain_text("16 of 67 test rows wrong")
    assert page.locator(".st-key-upload-line").bounding_box()["height"] < 50
    for panel in page.locator(".bv-panel:visible").all():
        box = panel.bounding_box()
        assert box["y"] + box["height"] <= LAPTOP["height"]
    page.get_by_role("button", name="Remove").click()
    expect(summary(page)).to_contain_text("of 224 training rows")


def test_a_bad_upload_names_its_cause_and_replaces_nothing(visit):
    page = visit(UPLOAD, picture=False)
    upload(page, ("good.csv", small_table()))
    type_number(page, "Rounds", 7)
    expect(summary(page)).to_contain_text("After 7 rounds")
    before = summary(page).inner_text()
    for label, name, content, cause in [
        ("Test file", "other.csv", small_table("depth,height,kind"), "“width”"),
        ("Training file", "empty.csv", "", "empty"),
        ("Training file", "same.csv", small_table(classes=("a", "a")), "only one class"),
    ]:
        offer(page, (name, content), label)
        alert = page.get_by_role("alert").filter(has_text=name)
        expect(alert).to_contain_text(cause)
        expect(alert).to_contain_text("Still using good.csv")
        expect(summary(page)).to_have_text(before)
    page.get_by_role("button", name="Cancel").click()
    open_page(page, "Data")
    expect(page.get_by_text("60 rows", exact=True)).to_be_visible()
    expect(page.get_by_role("combobox", name="Label column")).to_have_value("kind")
    open_page(page, "Explore")
    expect(page.get_by_text("Training file: good.csv")).to_be_visible()
    expect(summary(page)).to_have_text(before)
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("needs the file")).to_be_visible()


def test_a_file_that_is_too_large_says_so_in_plain_sight(visit, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(60_000_000)
    page = visit(UPLOAD, picture=False)
    offer(page, tmp_path / "huge.csv")
    alert = page.get_by_role("alert").filter(has_text="MB or smaller")
    assert alert.bounding_box()["width"] > 100


def test_pasted_rows_and_a_question_about_the_label(visit):
    page = visit(UPLOAD, picture=False)
    rows = [f"{'ab'[i % 2]}\t{'uvw'[i % 3]}\t{i * 0.37:.2f}" for i in range(40)]
    page.get_by_role("button", name="Paste").click()
    page.get_by_role("textbox").fill("\n".join(["kind\tgroup\tprice", *rows]))
    page.get_by_role("button", name="Use these rows").click()
    expect(page.get_by_role("alert")).to_contain_text("may not be the one to predict")
    choose(page, "Label column", "group")
    expect(summary(page)).to_contain_text("of 30 training rows")
    expect(page.locator("[data-chart=boundary] .bv-legend")).to_contain_text("uvw")


def test_visitors_whose_files_barely_differ_each_see_their_own(visit):
    rows = [f"{i % 997},{i * 7 % 13},{'ab'[i % 997 > 500]}" for i in range(55_000)]
    one_cell = [*rows[:31_234], rows[31_234].replace("a", "b"), *rows[31_235:]]
    files = [("p,q,y", rows, "p", 0), ("p,q,y", one_cell, "p", 1), ("r,q,y", rows, "r", 0)]
    pages = []
    for header, lines, *_ in files:
        pages.append(visit(UPLOAD + "&rounds=1&test_share=0", picture=False))
        upload(pages[-1], ("data.csv", "\n".join([header, *lines])))
    for page, (*_, feature, wrong) in zip(pages, files, strict=True):
        expect(summary(page)).to_contain_text(f": {wrong} of 55,000 training rows wrong")
        expect(page.locator(".bv-sentence")).to_contain_text(f"if {feature} ≤")


def test_markup_in_names_stays_text(visit):
    column, formula, kind = "<b>bold</b> **x** $y$", "=1+1", "[a](b) :red[c] <i>d</i>"
    page = visit(UPLOAD, picture=False)
    upload(page, ("names.csv", small_table(f"{column},{formula},`k`", (kind, "_e_"))))
    wait_for_picture(page)
    expect(page.locator("[data-chart=boundary] .xtitle")).to_have_text(column)
    expect(page.locator(".bv-sentence")).to_contain_text(kind)
    open_page(page, "Data")
    expect(page.locator("[data-chart=balance]")).to_contain_text(kind[:15])
    page.get_by_text("Reading and columns", exact=True).click()
    expect(page.locator(".st-key-column-0").get_by_role("textbox")).to_have_value(column)
    # Invisible joiners keep Streamlit from reading a colour into the text.
    columns = page.locator(".st-key-columns")
    expect(columns).to_contain_text("“_e_”")
    assert kind in columns.inner_text().replace("\u2060", "")


WATCHED_SERVER = """
import gc, pathlib, runpy, sys, tempfile, threading, time

folder = pathlib.Path(sys.argv.pop(1))
tempfile.TemporaryFile = lambda *_, **__: (folder / "spooled").open("w+b")
counting, collect = threading.Lock(), gc.collect

def collect_between_counts(*generation):  # a count holds every object alive while it lasts
    with counting:
        return collect(*generation)

gc.collect = collect_between_counts

def holds_file(item):
    name = type(item).__name__
    ours = name in ("File", "Dataset") and "boostviz" in type(item).__module__
    return ours or name == "UploadedFileRec"

def report():
    while True:
        with counting:
            held = sum(map(holds_file, gc.get_objects()))
        (folder / "held").write_text(str(held))
        time.sleep(0.5)

threading.Thread(target=report, daemon=True).start()
runpy.run_module("streamlit", run_name="__main__")
"""


def test_a_file_stays_off_the_disk_and_is_freed_after_its_tab_closes(new_page, tmp_path):
    def wait_until_held(wanted):
        for _ in range(400):
            if wanted((tmp_path / "held").read_text()):
                return
            bystander.wait_for_timeout(100)
        raise AssertionError(f"the server holds {(tmp_path / 'held').read_text()} files")

    command = (sys.executable, "-c", WATCHED_SERVER, str(tmp_path), *driver.APP[3:])
    brief = os.environ | {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "6"}
    with driver.serve(command, env=brief) as server:
        bystander, page = new_page(), new_page()
        page.goto(server + UPLOAD + "&rounds=2")
        expect(page.get_by_text("the file is needed")).to_be_visible()
        header, *rows = small_table().splitlines()
        upload(page, ("large.csv", "\n".join([header, *rows * 3500])))  # over 1 MB
        wait_for_picture(page)
        assert not (tmp_path / "spooled").exists()
        wait_until_held(lambda count: count not in ("", "0"))
        page.close()
        wait_until_held(lambda count: count == "0")


def test_a_regression_opens_at_a_lower_rate_unless_the_link_has_one(visit):
    rows = "\n".join(["area,price", *(f"{i * 1.7:.1f},{i % 4 * 100}" for i in range(40))])
    for asked, rate in ("", "0.1"), ("&rate=1", "1"):
        page = visit(UPLOAD + asked, picture=False)
        upload(page, ("homes.csv", rows))
        choose(page, "Predict", "A number")
        expect(summary(page)).to_contain_text("typical error")
        expect(page.get_by_role("slider", name="Learning rate")).to_have_value(rate)

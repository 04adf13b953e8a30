import io

import pandas as pd
from playwright.sync_api import expect

from tests.browser.driver import LAPTOP, PHONE, choose, wait_for_rest
from tests.browser.uploading import download, open_page, run_script, summary, upload

DRAW = "/?dataset=drawn&rounds=20"


def pad(page):
    return page.locator("[data-chart=drawing]")


def holds(page, points):
    expect(pad(page).locator(".bv-title")).to_have_text(f"Your drawing: {points} points")
    wait_for_rest(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def start_from(page, name):
    page.get_by_role("button", name="Start from").click()
    page.get_by_role("menuitem", name=name).click()


def on_screen(page, across, up):
    box = pad(page).locator(".bv-plot canvas").first.bounding_box()
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def stroke(page, *places):
    first, *rest = (on_screen(page, *place) for place in places)
    page.mouse.move(*first)
    page.mouse.down()
    for place in rest:
        page.mouse.move(*place, steps=3)
    page.mouse.up()


def saved(page):
    return pd.read_csv(io.BytesIO(download(page, "Save CSV")))


def test_brush_flip_erase_and_undo_refit_in_sight(visit):
    page = visit(DRAW)
    holds(page, 5)
    press(page, "Clear")
    holds(page, 0)
    for across in (0.1, 0.2, 0.3, 0.4, 0.5):  # faster than the server answers
        stroke(page, (across, 0.2))
    press(page, "Class 2")
    stroke(page, (0.3, 0.8))
    holds(page, 6)
    expect(summary(page)).to_contain_text("0 of 6 training rows wrong")
    assert saved(page).round().to_numpy().tolist() == [*([x, 2, 1] for x in range(1, 6)), [3, 8, 2]]
    press(page, "Flip")
    stroke(page, (0.31, 0.21))
    expect(page.locator(".bv-sentence").last).to_contain_text("Round 20")
    wait_for_rest(page)
    assert saved(page)["class"].tolist() == [1, 1, 2, 1, 1, 2]
    box = page.locator("[data-chart=boundary]").bounding_box()
    assert box["y"] + box["height"] < LAPTOP["height"]
    press(page, "Erase")
    stroke(page, (0.1, 0.2), (0.2, 0.2))
    holds(page, 4)
    press(page, "Undo")
    holds(page, 6)
    for label, up in ((3, 0.4), (4, 0.6)):
        press(page, f"Class {label}")
        stroke(page, (0.6, up), (0.9, up))
    expect(page.locator("[data-chart=boundary] .bv-legend")).to_contain_text("1234")


def test_a_drawing_survives_pages_and_uploads_to_the_same_run(visit, tmp_path, monkeypatch):
    page = visit("/?dataset=moons&size=100&rounds=20")
    choose(page, "Dataset", "Draw your own")
    start_from(page, "The last run's rows")
    holds(page, 70)
    stroke(page, (0.8, 0.8))
    holds(page, 71)
    open_page(page, "Data")
    stroke(page, (0.2, 0.2))
    holds(page, 72)
    open_page(page, "Explore")
    expect(summary(page)).to_contain_text("of 72 training rows")
    drawn = summary(page).inner_text()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "drawing.csv").write_bytes(download(page, "Save CSV"))
    script = run_script(page)
    wrong = (script["model"].predict(script["data"].X) != script["data"].codes).sum()
    assert f"{wrong} of 72 training rows" in drawn
    other = visit("/?dataset=upload&rounds=20&test_share=0", picture=False)
    upload(other, tmp_path / "drawing.csv")
    expect(summary(other)).to_have_text(drawn)


def test_a_finger_draws_without_scrolling_the_page(visit):
    page = visit(DRAW, viewport=PHONE, has_touch=True, is_mobile=True)
    holds(page, 5)
    pad(page).scroll_into_view_if_needed()
    page.touchscreen.tap(*on_screen(page, 0.5, 0.5))
    holds(page, 6)
    top, finger = pad(page).bounding_box()["y"], page.context.new_cdp_session(page)
    for kind, up in (("touchStart", 0.2), ("touchMove", 0.5), ("touchMove", 0.8)):
        x, y = on_screen(page, 0.4, up)
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(pad(page)).not_to_contain_text("6 points", ignore_case=False)
    wait_for_rest(page)
    assert pad(page).bounding_box()["y"] == top
    assert len(saved(page)) > 20


def test_typing_in_the_table_edits_the_toy_matrix(visit):
    page = visit(DRAW)
    page.get_by_text("Table", exact=True).click()
    page.get_by_test_id("data-grid-canvas").focus()
    expect(page.locator("[role=gridcell][aria-selected=true]")).to_have_text("1")
    for value in ("7.5", "8.5"):  # Enter moves down, and the refit must not take the focus away
        page.keyboard.press("Enter")
        editor = page.locator(".gdg-input")
        editor.fill(value)
        editor.press("Enter")
        expect(page.locator("[role=gridcell]", has_text=value)).to_be_attached()
        expect(page.get_by_test_id("data-grid-canvas").locator(":focus")).to_be_attached()
    expect(page.locator("[data-chart=boundary] .xtick").last).to_have_text("8")
    wait_for_rest(page)
    assert saved(page)["x₀"].tolist() == [7.5, 8.5, 1.3, 1, 2]
    press(page, "Undo")
    expect(page.locator("[role=gridcell]", has_text="8.5")).to_have_count(0)
    open_page(page, "Data")
    assert saved(page)["x₀"].tolist() == [7.5, 2, 1.3, 1, 2]


def test_a_new_row_counts_once_it_is_complete(visit):
    page = visit(DRAW)
    page.get_by_text("Table", exact=True).click()
    page.get_by_test_id("stDataFrame").hover()
    page.get_by_role("button", name="Add row").click()
    expect(page.get_by_text("A row counts once")).to_be_visible()

    def move(key, column, row):
        page.keyboard.press(key)
        expect(page.get_by_test_id(f"glide-cell-{column}-{row}")).to_be_focused()

    page.get_by_test_id("data-grid-canvas").focus()
    expect(page.get_by_test_id("glide-cell-1-0")).to_be_focused()
    for row in range(1, 6):
        move("ArrowDown", 1, row)
    for column, value in enumerate(("3", "4", "2"), start=1):
        page.keyboard.press("Enter")
        page.locator(".gdg-input").fill(value)
        if column < 3:
            move("Tab", column + 1, 5)
    page.keyboard.press("Enter")
    expect(summary(page)).to_contain_text("of 6 training rows")
    wait_for_rest(page)
    assert saved(page).iloc[-1].tolist() == [3, 4, 2]

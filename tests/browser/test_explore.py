import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from boostviz import AdaBoost, load_dataset, show
from tests.browser.driver import PHONE, choose, type_number, wait_for_picture, wait_for_rest
from tests.browser.uploading import open_all_downloads, upload

CHARTS = ("stump", "boundary", "roc", "alpha", "error")


def slider(page):
    return page.get_by_role("slider", name="Round", exact=True)


def panel(page, key):
    return page.locator(f"[data-chart={key}]")


def picture(page, key):
    return panel(page, key).locator(".bv-plot canvas").evaluate("canvas => canvas.toDataURL()")


def point_at(page, key, across, down):
    box = panel(page, key).locator(".bv-plot canvas").bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def test_play_step_and_scrub_never_ask_the_server(new_page, server):
    page, sent = new_page(), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.goto(server)
    wait_for_picture(page)
    assert sent
    sent.clear()
    first = picture(page, "boundary")
    page.get_by_role("combobox", name="Speed").select_option("10")
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_function("document.querySelector('.bv-transport input').value > 4")
    page.get_by_role("button", name="Pause").click()
    assert picture(page, "boundary") != first
    slider(page).fill("40")
    page.get_by_role("button", name="Step forward").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".bv-sentence")).to_contain_text("Round 42:")
    expect(page).to_have_url(re.compile("round=42"))
    slider(page).press("Home")
    assert picture(page, "boundary") == first
    assert not sent


def share_of_window(page):
    """Of the two main pictures' plotted areas."""
    canvases = page.locator(".bv-main .bv-plot canvas").all()
    area = sum(box["width"] * box["height"] for box in (c.bounding_box() for c in canvases))
    return area / page.viewport_size["width"] / page.viewport_size["height"]


def assert_fills_the_window(page):
    for key in CHARTS:
        expect(panel(page, key)).to_be_in_viewport(ratio=1)
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollHeight - e.clientHeight") <= 1
    assert share_of_window(page) >= 0.25
    roc = panel(page, "roc").locator(".bv-plot canvas").bounding_box()
    assert roc["width"] == roc["height"]


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080)])
def test_the_main_pictures_fill_a_quarter_of_a_window_with_nothing_to_scroll(visit, size):
    assert_fills_the_window(visit(viewport=dict(zip(("width", "height"), size, strict=True))))


def test_an_upload_opens_on_its_finished_model_and_plays_from_the_start(visit, real_files):
    page = visit("/?dataset=upload&speed=0.5", picture=False)
    upload(page, real_files / "Telco-Customer-Churn.csv")
    expect(page.locator(".bv-counter")).to_have_text("Round 100 of 100")
    expect(page.locator(".bv-readouts")).to_contain_text(re.compile(r"Test error\d\d\.\d%"))
    expect(panel(page, "stump")).to_contain_text("hatched")
    assert_fills_the_window(page)
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".bv-counter")).to_have_text("Round 1 of 100")


def test_a_phone_shows_a_picture_and_keeps_the_transport_in_reach(visit):
    phone = visit(viewport=PHONE, has_touch=True, is_mobile=True)
    boxes = [panel(phone, key).bounding_box() for key in CHARTS]
    assert all(350 < box["x"] + box["width"] <= PHONE["width"] for box in boxes)
    expect(panel(phone, "stump")).to_be_in_viewport(ratio=1)
    for round, key in enumerate(("stump", "boundary", "roc"), 2):
        panel(phone, key).scroll_into_view_if_needed()
        expect(phone.locator(".bv-transport")).to_be_in_viewport(ratio=0.99)
        phone.get_by_role("button", name="Step forward").tap()
        expect(slider(phone)).to_have_value(str(round))


def test_an_enlarged_chart_fills_the_window_and_keeps_playing(visit):
    page = visit("/?speed=5")
    page.get_by_role("button", name="Play", exact=True).click()
    page.get_by_role("button", name="Enlarge the error chart").click()
    canvas = panel(page, "error").locator(".bv-plot canvas")
    page.wait_for_function("canvas => canvas.offsetWidth > 1200", arg=canvas.element_handle())
    assert canvas.bounding_box()["height"] > 500
    expect(panel(page, "stump")).to_be_hidden()
    before, reached = picture(page, "error"), slider(page).input_value()
    expect(slider(page)).not_to_have_value(reached)
    assert picture(page, "error") != before
    page.keyboard.press("Escape")
    assert_fills_the_window(page)


def test_the_sum_shows_the_rounds_around_this_one_and_a_click_goes_there(visit):
    page = visit("/?dataset=line&round=2")
    expect(page.locator(".bv-sum")).to_contain_text(re.compile(r"α₁0.42·.*\+α₂0.65·.*=so far"))
    page.get_by_role("button", name="Go to round 3").click()
    expect(page.locator(".bv-sum")).to_contain_text(re.compile(r"\+α₃0.75·.*=so far"))
    expect(slider(page)).to_have_value("3")


def test_a_row_is_marked_in_both_pictures_and_followed_through_the_run(visit):
    page = visit("/?dataset=line")
    fifth = 4.63 / 10.26, 0.5
    page.mouse.move(*point_at(page, "boundary", *fifth), steps=5)
    expect(panel(page, "boundary").locator(".bv-tip")).to_have_text("Row 5: −1 (4)")
    for key in ("stump", "boundary"):
        box = panel(page, key).locator(".bv-mark:visible").bounding_box()
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        assert middle == pytest.approx(point_at(page, key, *fifth), abs=2)
    page.mouse.click(*point_at(page, "boundary", *fifth))
    expect(page).to_have_url(re.compile("follow=5"))
    expect(panel(page, "row-weight")).to_be_in_viewport(ratio=1)
    fifths = picture(page, "row-score")
    page.mouse.click(*point_at(page, "stump", 7.63 / 10.26, 0.5))
    expect(page.locator(".bv-trails")).to_contain_text("Row 8: +1")
    assert picture(page, "row-score") != fifths
    page.reload()
    expect(page.locator(".bv-trails")).to_contain_text("Row 8: +1")
    page.get_by_role("button", name="Stop following").click()
    expect(page.locator(".bv-sum")).to_be_visible()


def test_the_boundary_is_painted_as_a_line(visit):
    page = visit("/?dataset=line&round=3")
    image = Image.open(io.BytesIO(panel(page, "boundary").locator(".bv-plot canvas").screenshot()))
    dark = [x for x in range(image.width) if sum(image.convert("RGB").getpixel((x, 30))) < 330]
    assert {round(2 * (x / image.width * 10.26 - 0.63)) / 2 for x in dark} == {2.5, 5.5, 8.5}


def test_the_painted_map_has_each_class_on_its_own_side(visit):
    page = visit("/?dataset=line&round=3&hard=1")
    image = Image.open(io.BytesIO(panel(page, "boundary").locator(".bv-plot canvas").screenshot()))
    columns = [int((x + 0.63) / 10.26 * image.width) for x in range(10)]
    colours = [image.convert("RGB").getpixel((x, image.height // 5)) for x in columns]
    assert "".join("+" if red > blue else "-" for red, _, blue in colours) == "+++---+++-"


def test_changing_dataset_mid_play_plays_the_new_data_from_its_start(visit):
    page = visit("/?round=50&speed=1")
    page.get_by_role("button", name="Play", exact=True).click()
    choose(page, "Dataset", "Breast cancer")
    expect(page.locator(".bv-summary")).to_contain_text("of 398 training rows")
    reached, before = int(slider(page).input_value()), picture(page, "stump")
    assert reached < 50
    page.wait_for_function(f"document.querySelector('.bv-transport input').value > {reached}")
    assert picture(page, "stump") != before


def test_a_link_brings_back_settings_round_and_switches(visit, server):
    page = visit("/?dataset=circles&rate=oops&depth=2&round=-3")
    expect(slider(page)).to_have_value("1")
    slider(page).fill("17")
    page.get_by_role("checkbox", name="Test points").check()
    type_number(page, "Rounds", 60)
    expect(page.locator(".bv-counter")).to_have_text("Round 17 of 60")
    expect(page).to_have_url(re.compile("(?=.*rounds=60)(?=.*round=17)(?=.*test=1)"))
    again = visit(page.url.removeprefix(server))
    expect(again.locator(".bv-sentence")).to_have_text(page.locator(".bv-sentence").inner_text())
    assert picture(again, "boundary") == picture(page, "boundary")


def test_a_changed_setting_survives_a_page_switch_and_a_reload(visit):
    page = visit("/?rounds=7&round=4")
    type_number(page, "Rounds", 8)
    expect(page.locator(".bv-counter")).to_have_text("Round 4 of 8")
    page.get_by_role("link", name="Data", exact=True).click()
    expect(page).to_have_url(re.compile(r"/Data\?(?=.*rounds=8)(?=.*round=4)"))
    page.reload()
    expect(page.get_by_role("spinbutton", name="Rounds")).to_have_value("8")
    page.get_by_role("link", name="Explore").click()
    expect(page.locator(".bv-counter")).to_have_text("Round 4 of 8")


def test_the_back_button_undoes_a_setting(visit):
    page = visit("/?rounds=7")
    type_number(page, "Rounds", 9)
    expect(page.locator(".bv-counter")).to_have_text("Round 1 of 9")
    page.go_back()
    expect(page.locator(".bv-counter")).to_have_text("Round 1 of 7")
    expect(page.get_by_role("spinbutton", name="Rounds")).to_have_value("7")
    page.go_forward()
    expect(page.locator(".bv-counter")).to_have_text("Round 1 of 9")


def test_zoom_survives_a_step_and_a_refit(visit):
    page = visit()
    ticks = panel(page, "boundary").locator(".xtick")
    whole = ticks.all_text_contents()
    page.mouse.move(*point_at(page, "boundary", 0.4, 0.3))
    page.mouse.down()
    page.mouse.move(*point_at(page, "boundary", 0.6, 0.7), steps=4)
    page.mouse.up()
    expect(page.get_by_role("button", name="Reset zoom")).to_be_visible()
    zoomed = ticks.all_text_contents()
    assert zoomed != whole
    page.get_by_role("button", name="Step forward").click()
    type_number(page, "Rounds", 50)
    expect(page.locator(".bv-counter")).to_have_text("Round 2 of 50")
    expect(ticks).to_have_text(zoomed)
    page.get_by_role("button", name="Reset zoom").click()
    expect(ticks).to_have_text(whole)


def test_pointing_at_a_bar_previews_its_stump_and_a_click_goes_there(visit):
    page = visit("/?dataset=toy")
    page.mouse.move(*point_at(page, "alpha", 0.82, 0.6))
    expect(panel(page, "stump")).to_contain_text("Round 3's stump")
    expect(slider(page)).to_have_value("1")
    page.mouse.click(*point_at(page, "alpha", 0.5, 0.6))
    expect(slider(page)).to_have_value("2")


@pytest.mark.parametrize(("motion", "eases"), [("no-preference", True), ("reduce", False)])
def test_bubbles_ease_unless_motion_is_reduced(visit, motion, eases):
    page = visit("/?dataset=toy", reduced_motion=motion)
    differ = page.evaluate("""async () => {
        const canvas = document.querySelector("[data-chart=stump] canvas");
        document.querySelector("[aria-label='Step forward']").click();
        const first = canvas.toDataURL();
        for (let i = 0; i < 30; i++) await new Promise(requestAnimationFrame);
        return first !== canvas.toDataURL();
    }""")
    assert differ == eases


def test_runs_that_stop_early_say_why(visit):
    page = visit("/?dataset=diagonal&angle=0")
    expect(page.locator(".bv-counter")).to_have_text("Round 1 of 1")
    expect(page.locator(".bv-sentence")).to_contain_text(re.compile("stop|end"))


def test_downloads(visit):
    page = visit("/?dataset=line")

    def download(name):
        with page.expect_download() as started:
            page.get_by_role("button", name=name).click()
        return started.value.path().read_bytes()

    for name, start in (("PNG", b"\x89PNG"), ("SVG", b"<svg")):
        page.get_by_label("Save the boundary chart").click()
        assert download(name).startswith(start)
    open_all_downloads(page)
    assert b",8.5," in download("Table of rounds")
    assert download("Each row's weight").count(b"\n") == 11
    assert b"name='line'" in download("Python script")
    assert b"data-scene" in download("Offline page, including the plotted rows")


def test_share_gives_the_view_on_show_and_a_presenter_link(visit, server):
    page = visit("/?dataset=circles")
    slider(page).fill("9")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text(f"{server}/?").or_(page.get_by_text(f"{server}?"))).to_contain_text(
        "round=9"
    )
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    wait_for_rest(page)
    link = page.get_by_role("link", name="presenter view").get_attribute("href")
    page.set_content(f'<iframe width="1300" height="740" src="{link}&embed=true"></iframe>')
    frame = page.frame_locator("iframe")
    expect(frame.locator(".bv-counter")).to_have_text("Round 9 of 100")
    expect(frame.get_by_role("button", name="Dataset")).to_have_count(0)


@pytest.mark.parametrize("wrap", ["html", "_repr_html_"])
def test_the_standalone_page_and_the_notebook_play_offline(new_page, tmp_path, wrap):
    data = load_dataset("line")
    shown = show(AdaBoost(3).fit(data.X, data.y), feature_names=["</script><b>x</b>"])
    (tmp_path / "run.html").write_text(getattr(shown, wrap)(), encoding="utf-8")
    page = new_page(offline=True)
    page.goto((tmp_path / "run.html").as_uri())
    player = page if wrap == "html" else page.frame_locator("iframe")
    player.get_by_role("button", name="Play", exact=True).click()
    expect(player.locator(".bv-sentence")).to_contain_text("New rule: if </script><b>x</b> ≤ 5.5")
    expect(player.locator("[data-chart=stump] .xtitle")).to_have_text("</script><b>x</b>")
    assert player.locator("html").evaluate("e => e.scrollHeight - e.clientHeight") <= 1

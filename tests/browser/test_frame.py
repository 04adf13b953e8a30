"""The navigation, the row of controls, the Dataset and View menus, and an upload's line."""

import re
from itertools import combinations
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from boostviz.data.builtin import SOURCES
from boostviz.settings import Settings
from tests.browser.driver import LAPTOP, PHONE, choose, wait_for_picture, wait_for_rest
from tests.browser.test_accessibility import serious_findings
from tests.browser.uploading import small_table, upload

PARTS = "a, .hint, .stPopover button, .stNumberInput, .stSlider, .stSelectbox, section button"


def settings_in_address(page):
    return Settings.from_link(dict(parse_qsl(urlsplit(page.url).query)))


def edges(page, selector):
    return page.locator(selector).evaluate_all(
        "all => all.map(element => element.getBoundingClientRect().toJSON())"
    )


def assert_apart_and_on_screen(page, *keys):
    boxes = [box for key in keys for box in edges(page, f".st-key-{key} :is({PARTS})")]
    assert len(boxes) >= 4
    assert all(box["left"] >= 0 and box["right"] <= page.viewport_size["width"] for box in boxes)
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) < 1, (a, b)


def open_datasets(page):
    page.get_by_role("button", name="Dataset").press("Enter")
    tiles = page.get_by_role("dialog").get_by_role("button")
    expect(tiles).to_have_count(len(SOURCES))
    wait_for_rest(page)
    return tiles


@pytest.mark.parametrize(("viewport", "most"), [(LAPTOP, 88), (PHONE, 190)])
def test_the_frame_leaves_the_screen_to_the_pictures(visit, viewport, most):
    page = visit("/?dataset=line", viewport=viewport)
    assert edges(page, ".st-key-controls")[0]["bottom"] <= most
    assert_apart_and_on_screen(page, "navigation", "controls")
    expect(page.get_by_role("spinbutton", name="Rounds")).to_have_value("3")
    page.get_by_role("slider", name="Learning rate").press("ArrowLeft")
    expect(page).to_have_url(re.compile("rate=0.99"))


def test_one_click_on_a_thumbnail_is_one_history_entry(visit):
    page = visit("/")
    entries = page.evaluate("history.length")
    expect(page.locator(".st-key-datasets")).to_have_count(0)
    choose(page, "Dataset", "Wine")
    expect(page.get_by_role("button", name="Dataset")).to_have_accessible_name("Dataset: Wine")
    wait_for_picture(page)
    assert page.evaluate("history.length") == entries + 1
    page.go_back()
    expect(page.get_by_role("button", name="Dataset")).to_have_accessible_name("Dataset: Moons")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_dataset_is_chosen_by_keyboard(visit):
    page = visit("/?dataset=toy")
    tiles = open_datasets(page)
    expect(tiles.first).to_be_focused()
    for place, name in enumerate(["blobs", "iris"], 1):
        page.keyboard.press("Tab")
        expect(tiles.nth(place)).to_be_focused()
        expect(tiles.get_by_text(SOURCES[name].about)).to_have_css("opacity", "1")
    page.keyboard.press("Space")
    expect(page).to_have_url(re.compile("dataset=iris"))
    expect(page.get_by_role("button", name="Dataset: Iris")).to_be_focused()


@pytest.mark.parametrize(("viewport", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")])
def test_every_dataset_has_a_tile_that_fits_and_is_accessible(visit, viewport, scheme):
    page = visit("/", viewport=viewport, color_scheme=scheme)
    tiles = open_datasets(page)
    titles = tiles.locator("strong").all_inner_texts()
    assert sorted(titles) == sorted(source.label for source in SOURCES.values())
    drawn = tiles.locator("img").evaluate_all("all => all.filter(i => i.naturalWidth).length")
    assert drawn == sum(source.make is not None for source in SOURCES.values())
    (menu,) = edges(page, "[role=dialog]")
    assert menu["right"] <= viewport["width"] and menu["bottom"] <= viewport["height"]
    assert all(tile["right"] <= menu["right"] for tile in edges(page, "[role=dialog] button"))
    assert not serious_findings(page)


def test_the_invitation_gives_way_to_two_short_lines(visit):
    page = visit("/?dataset=upload", picture=False)
    expect(page.locator(".st-key-invitation")).to_be_visible()
    wait_for_rest(page)
    assert not serious_findings(page)
    with page.expect_file_chooser() as asked:
        page.locator(".st-key-upload").click(position={"x": 30, "y": 30})
    assert asked.value.element.evaluate("input => !!input.closest('.st-key-source-file')")
    upload(page, ("first.csv", small_table()))
    upload(page, ("second.csv", small_table()), "Test file")
    assert edges(page, ".st-key-upload")[0]["height"] <= 60
    sentence, link = edges(page, ".st-key-understood p")
    assert sentence["bottom"] == pytest.approx(link["bottom"], abs=0.5)
    page.set_viewport_size(PHONE)
    assert_apart_and_on_screen(page, "upload-line")


def test_the_axes_come_and_go_with_the_slice(visit):
    page = visit("/?dataset=wine&rounds=5&x=4&shown_only=1")
    page.get_by_role("button", name="View", exact=True).click()
    menu = page.get_by_role("dialog")
    expect(menu.get_by_role("radio")).to_have_count(2)
    expect(menu.get_by_role("radio", name="A slice")).to_be_checked()
    menu.get_by_text("Scores").click()
    expect(menu.get_by_role("combobox")).to_have_count(0)
    expect(menu.get_by_text("Train on these two alone")).to_have_count(0)
    expect(page).to_have_url(re.compile("picture=scores"))
    assert not settings_in_address(page).shown_only
    menu.get_by_text("A slice").click()
    expect(menu.get_by_role("combobox", name="Across")).to_have_value("magnesium")


@pytest.mark.parametrize(
    ("link", "axis", "x", "sliced"), [("", "hue", 10, False), ("&x=4", "Most used", -1, True)]
)
def test_an_axis_on_the_data_page_neither_opens_nor_closes_the_slice(visit, link, axis, x, sliced):
    page = visit(f"/Data?dataset=wine&rounds=5{link}", viewport=PHONE)
    assert_apart_and_on_screen(page, "controls", "feature-choices")
    choose(page, "Across", axis)
    expect(page).to_have_url(re.compile("picture="))
    settings = settings_in_address(page)
    assert (settings.x, settings.sliced) == (x, sliced)

"""One click is one history entry, and the link restores what is on screen."""

import re

from playwright.sync_api import expect

from tests.browser.driver import choose, type_number, wait_for_picture, wait_for_rest
from tests.browser.uploading import open_page

PAGES = ["Data", "Step by step", "Diagnose", "Compare", "Lessons", "Explore"]


def entries(page):
    return page.evaluate("history.length")


def counter(page):
    return page.locator(".bv-counter")


def test_each_page_is_one_entry_and_back_retraces_them(visit):
    page = visit("/?dataset=circles&rounds=12&round=5")
    start, addresses = entries(page), [page.url]
    for clicks, name in enumerate(PAGES, 1):
        open_page(page, name)
        expect(page).to_have_url(re.compile(r"(?=.*rounds=12)(?=.*round=5)"))
        assert entries(page) == start + clicks
        addresses.append(page.url)
    for address, name in zip(addresses[-2::-1], [*PAGES[-2::-1], "Explore"], strict=True):
        page.go_back()
        expect(page).to_have_title(f"{name} · boostviz")
        wait_for_rest(page)
        assert sorted(re.split("[?&]", page.url)) == sorted(re.split("[?&]", address))
    expect(counter(page)).to_have_text("Round 5 of 12")


def test_each_page_keeps_its_own_section(visit):
    page = visit("/Diagnose?section=Features")
    open_page(page, "Compare")
    assert "section" not in page.url
    open_page(page, "Data")
    page.get_by_role("radio", name="Predict").click()
    expect(page).to_have_url(re.compile("section=predict"))
    open_page(page, "Diagnose")
    expect(page.get_by_role("radio", name="Features")).to_be_checked()
    page.go_back()
    expect(page.get_by_role("radio", name="Predict")).to_be_checked()
    page.reload()
    expect(page.get_by_role("radio", name="Predict")).to_be_checked()
    page.go_back()
    page.go_back()
    expect(page).to_have_title("Compare · boostviz")


def test_back_undoes_a_switch_and_the_arrows_still_step(visit):
    page = visit("/?round=3")
    start, switch = entries(page), page.get_by_role("checkbox", name="Test points")
    switch.check()
    page.keyboard.press("ArrowRight")
    expect(counter(page)).to_have_text("Round 4 of 100")
    assert entries(page) == start + 1
    page.go_back()
    expect(switch).not_to_be_checked()
    expect(counter(page)).to_have_text("Round 3 of 100")


def test_the_last_round_stays_the_last_until_another_dataset(visit):
    page = visit("/?rounds=10")
    page.get_by_role("slider", name="Round", exact=True).fill("10")
    type_number(page, "Rounds", 20)
    expect(counter(page)).to_have_text("Round 20 of 20")
    page.reload()
    expect(counter(page)).to_have_text("Round 20 of 20")
    choose(page, "Dataset", "Circles")
    expect(counter(page)).to_have_text("Round 1 of 20")
    page.go_back()
    expect(counter(page)).to_have_text("Round 20 of 20")


def test_playback_writes_the_address_seldom(visit):
    page = visit("/?speed=60&rounds=180")
    page.evaluate("""() => {
        const write = history.replaceState.bind(history);
        window.writes = [];
        history.replaceState = (...all) => { writes.push(performance.now()); write(...all); };
    }""")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page).to_have_url(re.compile("round=last"))
    times = page.evaluate("writes")
    assert len(times) > 2
    assert len(times) - 2 <= (times[-1] - times[0]) / 300  # Safari allows 100 in 30 seconds


def test_the_axes_keep_their_columns_when_other_features_are_chosen(visit):
    page = visit("/Data?dataset=wine&x=4&y=10&shown_only=1")
    for feature in ("hue", "ash", "magnesium", "proline"):
        choose(page, "Features", feature)
        page.keyboard.press("Escape")
        wait_for_rest(page)
    open_page(page, "Explore")
    wait_for_picture(page)
    titles = page.locator("[data-chart=boundary]").locator(".xtitle, .ytitle")
    expect(titles).to_have_text(["magnesium", "hue"])

import os
import re
import sys
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.driver import (
    APP,
    PHONE,
    choose,
    serve,
    type_number,
    wait_for_picture,
    wait_for_rest,
)
from tests.browser.uploading import open_page


def press(page, name):
    page.get_by_role("button", name=name).click()


def open_section(page, name):
    page.get_by_role("radio", name=name, exact=True).click()


def map_titles(page):
    return page.locator("[data-chart^=map] .bv-title")


def picture(page, key):
    return page.locator(f"[data-chart={key}] .bv-plot canvas").evaluate("c => c.toDataURL()")


def test_pin_change_play_and_share(visit):
    page = visit("/Compare")
    expect(map_titles(page)).to_have_text(["Current: depth 1", "Example: depth 2"])
    expect(page.locator(".bv-counter")).to_have_text("Round 100 of 100")
    press(page, "Pin this run")
    expect(map_titles(page)).to_have_text(["Current", "Pin 1"])
    type_number(page, "Rounds", 10)
    titles = ["Current: rounds 10", "Pin 1: rounds 100"]
    expect(map_titles(page)).to_have_text(titles)
    expect(page.locator("[data-chart=map-1]")).to_contain_text("ends after 10 rounds")
    before = picture(page, "map-2")
    page.get_by_role("slider", name="Round", exact=True).fill("3")
    expect(page).to_have_url(re.compile(r"round=3\b"))
    assert picture(page, "map-2") != before

    page.reload()
    expect(map_titles(page)).to_have_text(titles)
    expect(page.locator(".bv-counter")).to_have_text("Round 3 of 100")
    choose(page, "Dataset", "Circles")
    expect(page).to_have_url(re.compile("dataset=circles"))
    expect(map_titles(page)).to_have_text(titles)
    press(page, "Remove pin 1")
    expect(map_titles(page).last).to_contain_text("Example")
    expect(page).not_to_have_url(re.compile("pins="))


@pytest.mark.parametrize(("explored", "shown"), [(None, 100), (40, 40)])
def test_the_round_comes_from_explore_once_one_is_chosen(visit, explored, shown):
    page = visit("/")
    if explored:
        page.get_by_role("slider", name="Round", exact=True).fill(str(explored))
    page.get_by_role("link", name="Compare").click()
    expect(map_titles(page)).to_have_count(2)
    wait_for_rest(page)
    expect(page.locator(".bv-counter")).to_have_text(f"Round {shown} of 100")


def ranking(page):
    return page.locator(".st-key-standings")


def test_rivals_wait_to_be_asked_and_stay_while_the_run_is_tuned(visit):
    page = visit("/Compare?dataset=blobs")
    open_section(page, "Rivals")
    expect(page).to_have_url(re.compile("section=rivals"))
    expect(map_titles(page)).to_have_count(0)
    press(page, "Fit the rivals")
    expect(map_titles(page)).to_have_count(6)
    expect(ranking(page)).to_contain_text("of 165 test rows wrong, and the current run 2.")
    expect(ranking(page).locator("tbody tr")).to_have_count(7)
    type_number(page, "Rounds", 1)
    expect(ranking(page)).to_contain_text(re.compile(r"and the current run (?!2\.)\d"))
    choose(page, "Dataset", "Circles")
    expect(page.get_by_role("button", name="Fit the rivals")).to_be_visible()
    expect(map_titles(page)).to_have_count(0)


def test_long_work_shows_progress_and_gives_way(visit):
    page = visit("/Compare?section=Noise&rounds=2000", picture=False)
    for interrupt in (lambda: press(page, "Stop"), lambda: type_number(page, "Rounds", 1999)):
        press(page, "Run the sweep")
        expect(page.get_by_role("progressbar")).to_be_visible()
        interrupt()
        expect(page.get_by_role("button", name="Run the sweep")).to_be_visible()
        expect(page.get_by_role("progressbar")).to_have_count(0)
        expect(page.locator(".bv-legend")).to_have_count(0)


def test_bagging_plays_beside_boosting(visit):
    page = visit("/Compare?section=Bagging&rounds=10&round=1", viewport=PHONE)
    before = [picture(page, f"{name}-learner") for name in ("boosting", "bagging")]
    page.get_by_role("slider", name="Round", exact=True).fill("5")
    expect(page.locator(".bv-sentence")).to_contain_text(re.compile("Round 5:.*draws 280 rows"))
    assert not {picture(page, f"{name}-learner") for name in ("boosting", "bagging")} & {*before}
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_the_best_settings_are_applied_and_the_map_stays(visit):
    page = visit("/Compare?section=Tuning&rounds=210", picture=False)
    press(page, "Cross-validate")
    apply = page.get_by_role("button", name="Apply the best")
    rate, rounds = re.findall(r"\d[\d.]*", apply.inner_text(timeout=90_000))
    apply.click()
    expect(page.get_by_role("spinbutton", name="Rounds")).to_have_value(rounds)
    expect(apply).to_be_disabled()
    expect(page).to_have_url(re.compile("round=last"))
    same = rf"rate {rate} with {rounds} rounds?, at (.*) error\. Your settings give \1\."
    expect(page.locator(".bv-sentence")).to_contain_text(re.compile(same))


def test_the_noise_sweep_runs_or_says_why_not(visit):
    page = visit("/Compare?section=Noise&dataset=iris&rounds=5", picture=False)
    press(page, "Run the sweep")
    wait_for_picture(page)
    legend = page.locator(".bv-legend span")
    expect(legend).to_have_text(["AdaBoost", "Huber loss", "Random forest"])
    choose(page, "Dataset", "Toy matrix")
    expect(page.get_by_text("this data has none")).to_be_visible()


def test_heavy_pins_in_a_link_wait_to_be_asked(visit):
    page = visit("/Compare?dataset=spheres&rounds=5&pins=rounds:2000")
    expect(map_titles(page)).to_have_text(["Current"])
    press(page, "Fit the pinned runs")
    expect(map_titles(page)).to_have_count(2, timeout=90_000)


@pytest.mark.usefixtures("chromium")
def test_the_hosts_budget_holds(new_page):
    with serve(env=os.environ | {"BOOSTVIZ_BUDGET": "2e7"}) as server:
        page = new_page()
        page.goto(f"{server}/Compare?pins=rounds:2000")
        expect(page.locator(".bv-sentence")).to_contain_text("Pin 1 is left out")
        wait_for_rest(page)
        open_section(page, "Tuning")
        expect(page.get_by_text(re.compile(r"after every round up to \d\d?\."))).to_be_visible()
        press(page, "Cross-validate")
        expect(page.locator(".bv-sentence")).to_contain_text("no best setting is named")
        expect(page.get_by_role("button", name="Apply the best")).to_have_count(0)
        open_section(page, "Rivals")
        wait_for_rest(page)
        for section in ("Bagging", "Noise"):
            open_section(page, section)
            expect(page.get_by_role("alert").or_(page.get_by_role("status"))).to_contain_text(
                ["this server allows"]
            )
            wait_for_rest(page)
        open_section(page, "Rivals")
        press(page, "Fit the rivals")
        expect(ranking(page)).to_contain_text("Not run: Random forest")


COUNTING_SERVER = """
import sys, time
from streamlit.web.cli import main
from boostviz import comparison

log, fit = sys.argv.pop(1), comparison.Rivals.of

def counted(ours, names, progress):
    with open(log, "a") as file:
        file.write("fit\\n")
    while "go" not in open(log).read():
        progress(0, 1)
        time.sleep(0.05)
    return fit(ours, names, progress)

comparison.Rivals.of = counted
main()
"""


@pytest.mark.usefixtures("chromium")
def test_two_visitors_share_one_fit_of_the_rivals(new_page, tmp_path):
    log = tmp_path / "fits"
    with serve((sys.executable, "-c", COUNTING_SERVER, str(log), *APP[3:])) as server:
        first, second, later = new_page(), new_page(), new_page()
        address = f"{server}/Compare?section=rivals&rounds=10"
        for page in (first, second):
            page.goto(address)
            press(page, "Fit the rivals")
            expect(page.get_by_role("progressbar")).to_be_visible()
        with log.open("a") as file:
            file.write("go\n")
        expect(map_titles(first)).to_have_count(6)
        later.goto(address)
        for page in (second, later):
            expect(map_titles(page)).to_have_count(6)
    assert log.read_text().split() == ["fit", "go"]


def entries(page):
    return page.evaluate("history.length")


def check_one_click(page, visit, click, before, after):
    """It is one history entry, and Back, Forward, a reload and a fresh visitor all agree."""
    before(page)
    wait_for_rest(page)
    count, address = entries(page), page.url
    click(page)
    after(page)
    expect(page).not_to_have_url(address)
    wait_for_rest(page)
    assert entries(page) == count + 1
    page.go_back()
    before(page)
    page.go_forward()
    after(page)
    page.reload()
    after(page)
    fresh = visit("/Compare?" + page.url.partition("?")[2], picture=False)
    after(fresh)
    fresh.close()


def shows(words):
    return lambda page: expect(page.locator(".st-key-body")).to_contain_text(words)


def test_each_section_is_one_history_entry(visit):
    page, before = visit("/Compare?rounds=11&seed=11"), shows("Example: depth 2")
    for name, words in {
        "Rivals": "Is it good enough?",
        "Bagging": "Bagging resamples",
        "Settings": "Example: depth 2",
        "Tuning": "Which learning rate",
        "Noise": "What do wrong labels do",
    }.items():
        check_one_click(page, visit, partial(open_section, name=name), before, shows(words))
        before = shows(words)


def test_pins_and_the_switch_are_one_history_entry_each(visit):
    page = visit("/Compare?rounds=12&pins=depth:3")
    one, two = shows("Current: rounds 12, depth 1"), shows("Pin 2")
    check_one_click(page, visit, partial(press, name="Pin this run"), one, two)
    check_one_click(page, visit, partial(press, name="Remove pin 1"), two, shows("Pinned. Now"))

    def switch(page):
        return page.locator("[data-chart=map-1]").get_by_role("checkbox")

    check_one_click(
        page,
        visit,
        lambda page: switch(page).click(),
        lambda page: expect(switch(page)).not_to_be_checked(),
        lambda page: expect(switch(page)).to_be_checked(),
    )


def test_applying_the_best_is_one_history_entry_and_fixes_no_round(visit):
    page = visit("/Compare?section=tuning&rounds=205", picture=False)
    press(page, "Cross-validate")
    expect(page).to_have_url(re.compile("mapped="))

    def apply(page):
        return page.get_by_role("button", name="Apply the best")

    check_one_click(
        page,
        visit,
        lambda page: apply(page).click(),
        lambda page: expect(apply(page)).to_be_enabled(),
        lambda page: expect(apply(page)).to_be_disabled(),
    )
    type_number(page, "Rounds", 150)
    open_section(page, "Pinned runs")
    expect(page.locator(".bv-counter")).to_have_text("Round 150 of 150")


def test_pins_survive_a_reload_on_another_page(visit):
    page = visit("/Compare?rounds=13")
    press(page, "Pin this run")
    expect(page).to_have_url(re.compile("pins="))
    open_page(page, "Explore")
    page.reload()
    wait_for_picture(page)
    open_page(page, "Compare")
    expect(map_titles(page)).to_have_text(["Current", "Pin 1"])

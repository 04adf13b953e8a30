import re

import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.metrics import confusion_matrix, roc_auc_score

from boostviz import AdaBoost, load_dataset
from boostviz.analysis.suspects import find_suspects
from tests.browser.driver import PHONE, choose, type_number, wait_for_picture, wait_for_rest
from tests.browser.uploading import open_page

SECTIONS = {
    "ROC": "confusion",
    "Margins": "margins",
    "Which labels look wrong?": "lead",
    "Features": "importance",
}


def slider(page):
    return page.get_by_role("slider", name="Round", exact=True)


def panel(page, key):
    return page.locator(f"[data-chart={key}]")


def open_section(page, name):
    page.get_by_role("radio", name=name, exact=True).click()
    expect(panel(page, SECTIONS[name]).locator(".xtick").first).to_be_attached()
    wait_for_rest(page)


def click_at(page, key, across, down):
    box = panel(page, key).locator(".bv-plot canvas").bounding_box()
    page.mouse.click(box["x"] + across * box["width"], box["y"] + down * box["height"])


def tick(page, place):
    """The table is a canvas, so its tick boxes have no role to be found by."""
    page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 48 + 28 * place})


def expect_matrix(page, codes, called):
    counts = [re.compile(rf"^{n}\D") for n in confusion_matrix(codes, called).ravel()]
    expect(panel(page, "confusion").locator(".annotation-text")).to_have_text(counts)


def test_the_threshold_moves_the_confusion_matrix(visit):
    data = load_dataset("moons")
    scores = list(AdaBoost(100).fit(data.X, data.codes).staged_decision_function(data.X_test))
    page = visit("/Diagnose")
    expect(slider(page)).to_have_value("100")
    expect(panel(page, "roc")).to_contain_text(f"{roc_auc_score(data.test_codes, scores[-1]):.4f}")
    expect_matrix(page, data.test_codes, scores[-1] > 0)

    slider(page).fill("30")
    click_at(page, "roc", 0.05, 0.5)
    expect(page).to_have_url(re.compile("score="))
    cut = float(re.search(r"score=([-\d.]+)", page.url)[1])
    assert 0.3 < (scores[29][data.test_codes == 1] > cut).mean() < 0.7
    expect_matrix(page, data.test_codes, scores[29] > cut)
    expect_matrix(visit("/Diagnose?" + page.url.split("?")[1]), data.test_codes, scores[29] > cut)

    page.get_by_role("slider", name="Threshold on the score").press("Home")
    expect_matrix(page, data.test_codes, [True] * len(data.X_test))


def test_it_shares_explores_round_and_keeps_its_section_through_a_refit(visit):
    page = visit("/?dataset=circles")
    slider(page).fill("17")
    page.get_by_role("link", name="Diagnose").click()
    expect(page.locator(".bv-sentence")).to_contain_text("Round 17: predicting")
    open_section(page, "Margins")
    before = panel(page, "bound").inner_text()
    page.get_by_role("button", name="Step forward").click()
    expect(panel(page, "bound")).not_to_have_text(before, use_inner_text=True)
    type_number(page, "Rounds", 40)
    expect(slider(page)).to_have_attribute("max", "40")
    for parameter in ("dataset=circles", "rounds=40", "round=18", "section=margins"):
        expect(page).to_have_url(re.compile(parameter))


def test_flipped_labels_are_found_followed_and_dropped(visit):
    data = load_dataset("moons", flip=0.15)
    order = find_suspects(data).rows
    page = visit("/Diagnose?section=Hardest+rows&flip=0.15&round=100")
    expect(page.get_by_text(f"{data.flipped[order[:42]].sum()} of the 42 flipped")).to_be_visible()
    expect(panel(page, "weight")).to_contain_text(f"Weight of row {order[0] + 1}")
    tick(page, 1)
    expect(panel(page, "weight")).to_contain_text(f"Weight of row {order[1] + 1}")

    type_number(page, "Suspects", 30)
    expect(page.get_by_text("30 training rows")).to_be_visible()
    page.get_by_text("Train without them").click()
    again = AdaBoost(100).fit(data.X[order[30:]], data.codes[order[30:]])
    wrong = (again.predict(data.X_test) != data.test_codes).sum()
    expect(page.locator(".bv-sentence")).to_contain_text(
        f"without the 30 suspects, the model gets {wrong} of 120 test rows wrong"
    )
    page.get_by_role("link", name=f"row {order[1] + 1}").click()
    expect(page).to_have_url(re.compile(rf"Step_by_step.*row={order[1] + 1}\b"))


def test_an_analyst_finds_what_drives_churn_and_which_rows_are_odd(visit, real_files):
    path = real_files / "Telco-Customer-Churn.csv"
    page = visit("/?dataset=upload", picture=False, viewport={"width": 1366, "height": 1000})
    page.locator("input[type=file]").first.set_input_files(path)
    wait_for_picture(page)
    page.get_by_role("link", name="Diagnose").click()
    expect(page.locator(".bv-sentence")).to_contain_text("Round 100: predicting Yes")
    open_section(page, "Features")
    expect(panel(page, "importance").locator(".ytick").nth(2)).to_have_text("Contract")
    click_at(page, "importance", 0.1, 0.16)
    expect(panel(page, "shape")).to_contain_text("What Contract adds")
    expect(panel(page, "shape").locator(".ytick")).to_have_text(
        ["Month-to-month", "One year", "Two year"]
    )
    open_section(page, "Which labels look wrong?")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download these rows").click()
    rows = pd.read_csv(download.value.path())
    assert rows["customerID"].tolist() == pd.read_csv(path)["customerID"][rows["Row"] - 1].tolist()


def test_every_section_fits_a_phone_with_three_classes(visit):
    page = visit("/Diagnose?dataset=wine&multiclass=ovr&rounds=20", viewport=PHONE)
    choose(page, "Class", "cultivar 3")
    expect(page.locator(".bv-sentence")).to_contain_text("predicting cultivar 3")
    for name, key in reversed(SECTIONS.items()):
        open_section(page, name)
        box = panel(page, key).bounding_box()
        assert 350 < box["x"] + box["width"] <= PHONE["width"]


def test_a_view_that_does_not_apply_says_why(visit):
    page = visit("/Diagnose?dataset=toy&section=nothing&score=nan&round=1")
    expect(page.locator(".bv-sentence")).to_contain_text(
        "Round 1: predicting +1 when the score is above 0 "
    )
    expect(page.get_by_text("There are no test rows, so")).to_be_visible()
    page.get_by_role("radio", name="Which labels look wrong?").click()
    page.get_by_text("Train without them").click()
    expect(page.get_by_text("no test rows to compare on")).to_be_visible()
    deep = visit("/Diagnose?section=Features&depth=3")
    expect(panel(deep, "shape")).to_contain_text("Each dot is a row")


ON_SCREEN = """() => {
  const all = (selector) => [...document.querySelectorAll(`.st-key-body ${selector}`)];
  return [
    ...all(".bv-sentence, .st-key-body [data-chart] .bv-title").map((e) => e.textContent),
    ...all("[role=radio][aria-checked=true]").map((e) => e.textContent),
    ...all(".st-key-sections input").map((e) => (e.type === "checkbox" ? e.checked : e.value)),
  ].join(" | ");
}"""


def expect_screen(page, screen):
    page.wait_for_function(f"(screen) => ({ON_SCREEN})() === screen", arg=screen)
    wait_for_rest(page)


def press(name, role="radio"):
    return lambda page: page.get_by_role(role, name=name, exact=True).click()


CHANGES = {
    "roc": [
        lambda page: choose(page, "Class", "cultivar 3"),
        press("Training"),
        lambda page: page.get_by_role("slider", name="Threshold on").press("End"),
        lambda page: click_at(page, "precision-recall", 0.5, 0.05),
    ],
    "margins": [press("ROC"), press("Margins")],
    "labels": [
        lambda page: tick(page, 2),
        lambda page: type_number(page, "Suspects", 7),
        lambda page: tick(page, 1),
        lambda page: page.get_by_text("Train without them").click(),
    ],
    "features": [
        lambda page: choose(page, "Class", "cultivar 1"),
        lambda page: choose(page, "Feature", "hue"),
        lambda page: page.get_by_text("Show them all").click(),
        lambda page: click_at(page, "importance", 0.1, 0.05),
    ],
}


@pytest.mark.parametrize("section", CHANGES)
def test_each_choice_is_one_history_entry_that_back_reload_and_a_link_restore(section, visit):
    page = visit(f"/Diagnose?dataset=wine&rounds=30&section={section}")
    body = page.locator(".st-key-body")
    entries, seen = page.evaluate("history.length"), [(page.url, page.evaluate(ON_SCREEN))]
    for change in CHANGES[section]:
        before = body.inner_text()
        change(page)
        expect(page).not_to_have_url(seen[-1][0])
        expect(body).not_to_have_text(before, use_inner_text=True)
        wait_for_picture(page)
        seen.append((page.url, page.evaluate(ON_SCREEN)))
        assert page.evaluate("history.length") == entries + len(seen) - 1

    address, screen = seen.pop()
    expect_screen(visit("/Diagnose?" + address.split("?")[1]), screen)
    page.reload()
    expect_screen(page, screen)
    for address, screen in reversed(seen):
        page.go_back()
        expect_screen(page, screen)
        expect(page).to_have_url(address)


def test_back_moves_the_tick_in_the_table(visit):
    page = visit("/Diagnose?section=hardest-rows")
    title = panel(page, "weight").locator(".bv-title")
    first = title.inner_text()
    for _ in range(2):  # a tick that stayed on the row could not be set again
        tick(page, 2)
        expect(title).not_to_have_text(first)
        wait_for_rest(page)
        page.go_back()
        expect(title).to_have_text(first)
        wait_for_rest(page)


def test_a_threshold_stays_with_its_class_and_its_data(visit):
    page = visit("/Diagnose?dataset=wine&class=2&probability=0.5")
    told = page.locator(".bv-sentence")
    open_page(page, "Explore")
    open_page(page, "Diagnose")
    expect(told).to_contain_text("predicting cultivar 3 when the probability is above 0.5 ")
    page.reload()
    expect(told).to_contain_text("predicting cultivar 3 when the probability is above 0.5 ")

    page = visit("/Diagnose?score=-0.4")
    expect(page.locator(".bv-sentence")).to_contain_text("score is above −0.4 ")
    choose(page, "Dataset", "Circles")
    expect(page.locator(".bv-sentence")).to_contain_text("score is above 0 ")
    expect(page).not_to_have_url(re.compile("score="))

import re

import pytest
from playwright.sync_api import expect

from tests.browser import driver, uploading


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def pick(page, name):
    page.get_by_role("radio", name=name, exact=True).click()


def click_chart(page, key, across, down):
    canvas = page.locator(f"[data-chart='{key}'] .bv-plot canvas").bounding_box()
    page.mouse.click(canvas["x"] + across * canvas["width"], canvas["y"] + down * canvas["height"])


def test_walking_through_a_round(visit):
    page = visit("/Step_by_step?dataset=line&round=2")
    winner = page.get_by_role("region", name="Candidates").get_by_role("row").nth(1)
    expect(winner).to_contain_text(re.compile("8.5.*3/14 = 0.2143"))
    for heading in ("add up its mistakes", "work out its α", "reweight the rows"):
        press(page, "Next move")
        expect(page.get_by_role("heading", name=f"Round 2: {heading}")).to_be_visible()
        driver.wait_for_rest(page)
        expect(page.locator(".katex").first).to_be_visible()
        expect(page.locator(".katex-error")).to_have_count(0)
    expect(page.get_by_text("error is exactly 50%")).to_be_visible()
    expect(page.get_by_role("region", name="Ledger")).to_contain_text("7/66 = 0.1061")
    expect(page).to_have_url(re.compile("move=reweight"))
    with page.expect_download() as download:
        press(page, "Ledger as CSV")
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 11

    press(page, "Next move")
    expect(page.get_by_text("now gets 3 of 10 training rows wrong")).to_be_visible()
    press(page, "Next move")
    expect(page.get_by_role("heading", name="Round 3: find")).to_be_visible()
    expect(page).to_have_url(re.compile("round=last"))
    press(page, "Back")
    expect(page.get_by_role("heading", name="Round 2: add its vote")).to_be_visible()
    expect(page.locator("[aria-current=step]")).to_have_text("Vote")
    driver.choose(page, "Round", "Round 1")
    expect(page).to_have_url(re.compile("(?=.*round=1).*move=vote"))
    driver.choose(page, "Dataset", "Toy matrix")
    expect(page.get_by_text("ledger of round 1: 5 training rows")).to_be_visible()
    expect(page).to_have_url(re.compile("(?=.*dataset=toy).*move=vote"))


def test_a_moves_words_and_pictures_fit_a_laptop(visit):
    page = visit("/Step_by_step?dataset=wine&depth=2&round=3")
    for move in ("Search", "Error", "Alpha", "Reweight", "Vote"):
        expect(page.locator("[aria-current=step]")).to_have_text(move)
        driver.wait_for_rest(page)
        for part in page.locator(".st-key-account, .bv-panel").all():
            expect(part).to_be_in_viewport(ratio=0.99)
        press(page, "Next move")


def test_the_search_opens_any_feature(visit):
    page = visit("/Step_by_step?dataset=wine")
    title = page.locator("[data-chart=search] .bv-title")
    winners = title.inner_text()
    click_chart(page, "features", 0.2, 0.97)
    expect(title).not_to_have_text(winners)
    driver.choose(page, "Show the stumps on", "hue")
    expect(title).to_have_text("Stumps on hue")


def test_racing_the_algorithm(visit):
    page = visit("/Step_by_step?dataset=line&section=Be+the+weak+learner")
    click_chart(page, "learner", 0.61, 0.5)  # between x = 5 and 6
    expect(page.get_by_text("Your ε = 2/5 = 0.4000. The best stump has ε = 3/10")).to_be_visible()
    press(page, "Add my stump")
    expect(page.get_by_text("You get 4 rows wrong and the algorithm 3.")).to_be_visible()
    expect(page.get_by_role("button", name="Add my stump")).to_be_disabled()
    press(page, "Undo")
    expect(page.get_by_text("Add a stump to start.")).to_be_visible()

    driver.type_number(page, "Threshold", 2.5)
    expect(page.get_by_text("Your ε = 7/10")).to_be_visible()
    press(page, "Swap the votes")
    for error in ("3/10", "3/14", "2/11"):
        if error != "3/10":
            press(page, "Show me the best")
        expect(page.get_by_text(f"Your ε = {error}")).to_be_visible()
        press(page, "Add my stump")
        expect(page.get_by_role("region", name="Rounds so far")).to_contain_text(error)
    expect(page.get_by_text("You get 0 rows wrong and the algorithm 0. Level.")).to_be_visible()


def test_classifying_a_point(visit):
    page = visit("/Step_by_step?dataset=toy&section=Classify+a+point")

    driver.type_number(page, "x₀", 0)
    driver.type_number(page, "x₁", 0)
    expect(page.get_by_text("the score is −2.5620")).to_be_visible()
    expect(page.locator("[data-chart=waterfall]")).to_contain_text("−2.5620")
    click_chart(page, "map", 0.8, 0.2)
    expect(page.get_by_text("the score is +2.5620")).to_be_visible()
    expect(page.get_by_role("spinbutton", name="x₀")).to_have_value(re.compile(r"^1\.8"))


def test_a_row_of_the_ledger_opens_without_a_reload(visit):
    page = visit("/Step_by_step?dataset=line&move=error")
    page.evaluate("window.sameDocument = true")
    press(page, "7")
    expect(page.get_by_role("spinbutton", name="Row")).to_have_value("7")
    expect(page.locator("[data-chart=columns]")).to_contain_text("x = 6")
    assert page.evaluate("window.sameDocument")


def test_the_row_followed_on_explore_opens(visit):
    page = visit("/?dataset=line&follow=4")
    link = page.get_by_role("link", name="Why this row?")
    link.click()
    expect(page.get_by_text("Row 4 is a training row")).to_be_visible()
    page.go_back()
    press(page, "Stop following")
    expect(link).to_be_hidden()


def test_next_move_on_a_long_run(visit):
    page = visit("/Step_by_step?dataset=spheres&rounds=1000")
    press(page, "Next move")
    expect(page.get_by_role("heading", name="Round 1: add up")).to_be_visible()
    expect(page.locator("[data-chart=stacks]")).to_be_visible()


def test_a_columns_name_stays_text(visit):
    page, asked = visit("/Step_by_step?dataset=upload", picture=False), []
    page.on("request", lambda request: asked.append(request.url))
    uploading.upload(page, ("named.csv", uploading.small_table("![i](/zz.png),height,class")))
    expect(page.get_by_role("region", name="Candidates")).to_contain_text("![i](/zz.png)")
    press(page, "Next move")
    expect(page.get_by_role("region", name="Ledger")).to_be_visible()
    pick(page, "Be the weak learner")
    expect(page.get_by_text("Your ε")).to_be_visible()
    pick(page, "Why this row?")
    expect(page.get_by_role("spinbutton", name="! i (/zz.png)")).to_be_visible()
    driver.wait_for_rest(page)
    assert not [url for url in asked if "zz.png" in url]


def turn_page(page):
    page.get_by_role("button", name="Page 2", exact=True).click()


def show_columns(page):
    pick(page, "By column")
    expect(page.get_by_role("combobox", name="Class to explain")).to_be_visible()


def switch_on_search(page):
    page.get_by_text("Show the search").click()


CHANGES = {
    "dataset=wine": [
        (driver.choose, "Show the stumps on", "hue"),
        (turn_page,),
        (press, "Next move"),
        (pick, "Heaviest first"),
        (turn_page,),
        (press, "Next move"),
        (press, "Back"),
    ],
    "dataset=moons": [
        (pick, "Be the weak learner"),
        (driver.choose, "Feature", "x₁"),
        (driver.type_number, "Threshold", 0.125),
        (click_chart, "learner", 0.5, 0.3),
        (press, "Swap the votes"),
        (switch_on_search,),
        (press, "Show me the best"),
        (press, "Add my stump"),
        (press, "Undo"),
        (press, "Add my stump"),
        (press, "Start again"),
    ],
    "dataset=wine&x=6&y=10&section=classify-a-point": [
        (driver.type_number, "flavanoids", 0.75),
        (click_chart, "map", 0.3, 0.3),
        (driver.type_number, "Row", 100),
        (driver.type_number, "proline", 1225),
        (turn_page,),
        (show_columns,),
        (driver.choose, "Class to explain", "The score of cultivar 3"),
    ],
}
ON_SCREEN = """() => {
  const all = (selector) => [...document.querySelectorAll(`.st-key-steps :is(${selector})`)];
  return JSON.stringify([
    all("h3, p, table, .bv-title").map((part) => part.textContent),
    all("input").map((field) => [field.value, field.checked]),
    all("[role=radio]").map((choice) => choice.ariaChecked),
  ]);
}"""


def wait_until_showing(page, screen):
    page.wait_for_function(f"(screen) => ({ON_SCREEN})() === screen", arg=screen)


@pytest.mark.parametrize("start", CHANGES)
def test_every_choice_is_in_the_link(visit, start):
    page = visit(f"/Step_by_step?{start}")
    entries, seen = page.evaluate("history.length"), [(page.url, page.evaluate(ON_SCREEN))]
    for change, *arguments in CHANGES[start]:
        change(page, *arguments)
        expect(page).not_to_have_url(seen[-1][0])
        driver.wait_for_picture(page)
        seen.append((page.url, page.evaluate(ON_SCREEN)))
        assert seen[-1][1] != seen[-2][1]
        assert page.evaluate("history.length") == entries + len(seen) - 1
    page.reload()
    driver.wait_for_picture(page)
    wait_until_showing(page, seen[-1][1])
    for address, screen in seen[-2::-1]:
        page.go_back()
        wait_until_showing(page, screen)
        expect(page).to_have_url(address)
    for address, screen in (seen[3], seen[-2]):
        wait_until_showing(visit(address[address.index("/Step_by_step") :]), screen)

import re

from playwright.sync_api import expect

from tests.browser import driver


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
    for heading in ("weigh its mistakes", "give it a vote α", "reweight the rows"):
        press(page, "Next move")
        expect(page.get_by_role("heading", name=f"Round 2: {heading}")).to_be_visible()
        driver.wait_for_rest(page)
        expect(page.locator(".katex").first).to_be_visible()
        expect(page.locator(".katex-error")).to_have_count(0)
    expect(page.get_by_text("error is exactly 50%")).to_be_visible()
    expect(page.get_by_role("region", name="Ledger")).to_contain_text("7/66 = 0.1061")
    expect(page).to_have_url(re.compile("move=Reweight"))
    with page.expect_download() as download:
        press(page, "Ledger as CSV")
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 11

    pick(page, "Vote")
    expect(page.get_by_text("now gets 3 of 10 training rows wrong")).to_be_visible()
    press(page, "Next move")
    expect(page.get_by_role("heading", name="Round 3: search")).to_be_visible()
    expect(page.get_by_role("slider", name="Round")).to_have_value("3")
    expect(page).to_have_url(re.compile("round=3"))
    press(page, "Step back")
    expect(page.get_by_role("heading", name="Round 2: search")).to_be_visible()
    press(page, "Step back")
    expect(page.get_by_role("heading", name="Round 1: search")).to_be_visible()
    pick(page, "Alpha")
    expect(page).to_have_url(re.compile("(?=.*round=1).*move=Alpha"))
    driver.choose(page, "Dataset", "Toy matrix")
    expect(page.get_by_text("ledger of round 1: 5 training rows")).to_be_visible()
    expect(page).to_have_url(re.compile("(?=.*dataset=toy).*move=Alpha"))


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
    click_chart(page, "map", 0.61, 0.5)  # between x = 5 and 6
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
    expect(page.get_by_text("the votes sum to −2.5620")).to_be_visible()
    expect(page.locator("[data-chart=waterfall]")).to_contain_text("−2.5620")
    click_chart(page, "map", 0.8, 0.2)
    expect(page.get_by_text("the votes sum to +2.5620")).to_be_visible()
    expect(page.get_by_role("spinbutton", name="x₀")).to_have_value(re.compile(r"^1\.8"))

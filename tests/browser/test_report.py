from playwright.sync_api import expect

from tests.browser.driver import wait_for_rest
from tests.browser.uploading import download


def test_the_report_plays_offline_and_holds_rows_only_when_ticked(visit, tmp_path):
    page = visit("/?dataset=moons&size=60&rounds=5")
    page.get_by_role("button", name="Download").click()
    (tmp_path / "report.html").write_bytes(download(page, "Report for a colleague"))
    page.get_by_text("Include individual rows").click()
    expect(page.get_by_role("checkbox", name="Include individual rows")).to_be_checked()
    wait_for_rest(page)
    assert b"This page holds individual rows" in download(page, "Report for a colleague")
    assert b"\r\n,base," in download(page, "Scorecard")

    page.goto((tmp_path / "report.html").as_uri())
    expect(page.get_by_text("holds no individual rows")).to_be_visible()
    expect(page.locator("[data-chart=importance] .ytick").first).to_be_attached()
    page.get_by_role("slider").fill("2")
    expect(page.locator("[data-chart=stump] .bv-title")).to_have_text("Round 2's stump")

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.driver import wait_for_rest

PATHS = [
    "/",
    "/?dataset=drawn",
    "/Data?dataset=iris",
    "/Step_by_step",
    "/Step_by_step?move=Reweight",
    "/Diagnose",
    "/Compare",
    "/Lessons",
]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", PATHS)
def test_axe_finds_nothing_serious(visit, path, scheme):
    page = visit(path, picture=False, color_scheme=scheme)
    expect(page.locator(".bv-graph .main-svg").first).to_be_attached()
    wait_for_rest(page)
    found = Axe().run(page).response["violations"]
    serious = [
        (violation["id"], node["html"][:200], node["failureSummary"])
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not serious

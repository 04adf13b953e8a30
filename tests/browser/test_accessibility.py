import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from boostviz.lessons.site import write_site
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
    assert not serious_findings(page)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_on_the_static_site(new_page, site, scheme):
    page = new_page(color_scheme=scheme)
    for file in site:
        page.goto(file.as_uri())
        assert not serious_findings(page), file.name


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One page of each kind."""
    folder = tmp_path_factory.mktemp("site")
    write_site(folder)
    return [folder / f"{n}.html" for n in ("index", "lesson-1", "explore-1-3", "worksheet-2-2")]


def serious_findings(page):
    found = Axe().run(page).response["violations"]
    return [
        (violation["id"], node["html"][:200], node["failureSummary"])
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]

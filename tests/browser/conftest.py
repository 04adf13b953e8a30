import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import driver

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def chromium():
    if not driver.find_chromium():
        message = "no Chromium on PATH: install it, or name it in BOOSTVIZ_CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(message)
    with sync_playwright() as playwright:
        yield driver.launch(playwright)


@pytest.fixture(scope="session")
def server(chromium):
    with driver.serve() as address:
        yield address


@pytest.fixture
def new_page(chromium):
    """Opens a new visitor's tab. The test fails on a script error or an outside request."""
    contexts, faults = [], []

    def check(request):
        if request.url.startswith("http") and "//127.0.0.1" not in request.url:
            faults.append(f"outside request: {request.url}")

    def open_tab(**options):
        contexts.append(chromium.new_context(**{"viewport": driver.LAPTOP, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("request", check)
        return page

    yield open_tab
    for context in contexts:
        for page in context.pages:
            faults += page.get_by_test_id("stException").all_inner_texts()
            faults += page.get_by_text("could not be shown").all_inner_texts()
        context.close()
    assert not faults


@pytest.fixture
def visit(server, new_page):
    """Opens a path of the app as a new visitor, and waits for its picture."""

    def open_path(path="/", picture=True, **options):
        page = new_page(**options)
        page.goto(server + path)
        if picture:
            driver.wait_for_picture(page)
        return page

    return open_path

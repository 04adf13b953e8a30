import os
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from boostviz.lessons.site import write_site
from tests.browser.driver import PHONE, choose, serve, wait_for_picture, wait_for_rest
from tests.lessons.example import EXAMPLE


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def slider(page):
    return page.get_by_role("slider", name="Round", exact=True)


def verdict(page):
    return page.locator(".lesson-verdict:visible")


def predict_then_play(page):
    """The second part of lesson 1, which reads the same in the app and on the site."""
    explanation = page.get_by_text("Two stumps still get 1 wrong")
    expect(page.locator("[data-chart]:visible")).to_have_count(1)
    expect(slider(page)).to_have_count(0)
    expect(explanation).to_be_hidden()
    button(page, "A. None").click()
    expect(verdict(page)).to_have_text("You predicted: None. The run says: One.")
    expect(explanation).to_be_visible()
    expect(page.locator("[data-chart=boundary] .xtick").first).to_be_visible()
    button(page, "Play").click()
    expect(slider(page)).to_have_value("3")
    button(page, "Predict again").click()
    expect(explanation).to_be_hidden()
    expect(slider(page)).to_have_count(0)
    button(page, "B. One").click()
    expect(verdict(page)).to_have_text("✓ Right: One.")


def test_a_lesson_leads_to_explore_and_leaves_the_visitors_round_alone(visit):
    page = visit("/Lessons?lesson=1&part=2&round=17")
    predict_then_play(page)
    button(page, "Next").click()
    expect(page).to_have_url(re.compile("part=3"))
    expect(page).to_have_url(re.compile("round=17"))
    with page.context.expect_page() as opening:
        page.get_by_role("link", name="Open in Explore").click()
    expect(opening.value.get_by_text("Round 1 of 20")).to_be_visible()
    page.go_back()
    expect(verdict(page)).to_have_text("✓ Right: One.")


def on_screen(page):
    """The lesson, the part and the verdict, if there is one."""
    wait_for_picture(page)
    lesson = page.get_by_role("combobox", name="Lesson").input_value()
    return (
        lesson,
        page.get_by_role("radio", checked=True).inner_text(),
        verdict(page).all_inner_texts(),
    )


def test_each_click_is_one_entry_that_back_reload_and_a_shared_link_restore(visit):
    page = visit("/Lessons")
    clicks = [
        (lambda: button(page, "A. None").click(), "lesson=1&part=1&answer=1", "The run says: One"),
        (lambda: button(page, "Predict again").click(), "lesson=1&part=1", "Each point is a"),
        (lambda: button(page, "B. One").click(), "lesson=1&part=1&answer=2", "Right: One"),
        (lambda: button(page, "Next").click(), "lesson=1&part=2", "adds one stump per"),
        (
            lambda: page.get_by_role("radio", name="Try it").click(),
            "lesson=1&part=3",
            "Let the same",
        ),
        (lambda: button(page, "Next lesson").click(), "lesson=2&part=1", "How much of the new"),
        (lambda: choose(page, "Lesson", "7. Three species"), "lesson=7&part=1", "the petals of"),
    ]
    seen, entries = [("Each point is a", on_screen(page))], page.evaluate("history.length")
    for click, link, words in clicks:
        click()
        expect(page).to_have_url(re.compile(rf"\?{link}$"))
        expect(page.get_by_text(words)).to_be_visible()
        assert page.evaluate("history.length") == entries + len(seen)
        seen.append((words, on_screen(page)))
        visitor = visit(f"/Lessons?{link}")
        assert on_screen(visitor) == seen[-1][1]
        visitor.close()
    for words, shown in reversed(seen[:-1]):
        page.go_back()
        expect(page.get_by_text(words)).to_be_visible()
        assert on_screen(page) == shown
    page.go_forward()
    expect(verdict(page)).to_be_visible()
    page.reload()
    assert on_screen(page) == seen[1][1]


def test_a_phone_gets_the_worksheet_at_once_and_the_key_after_predicting(visit):
    page = visit("/Lessons?lesson=99&part=x&answer=9", viewport=PHONE)
    choose(page, "Lesson", "2. A round by hand")
    expect(page.get_by_text("How much of the new weight")).to_be_visible()
    page.get_by_role("radio", name="Three rounds").click()
    with page.expect_download() as sheet:
        page.get_by_role("button", name="Worksheet").click()
    assert "by hand: worksheet" in sheet.value.path().read_text(encoding="utf-8")
    expect(page.get_by_role("button", name="Answer key")).to_have_count(0)
    button(page, "C. The third").click()
    with page.expect_download() as key:
        page.get_by_role("button", name="Answer key").click()
    assert "0.7520" in key.value.path().read_text(encoding="utf-8")


def test_the_presenter_view_fits_a_projector_and_survives_next(visit):
    page = visit("/Lessons?lesson=6&present=1")
    expect(page.get_by_text(re.compile(r"/Lessons\?lesson=6$"))).to_be_visible()
    button(page, "C. Lower").click()
    expect(page.locator("[data-chart=error]")).to_be_in_viewport(ratio=1)
    page.get_by_text("All rounds so far").click()
    page.keyboard.press("ArrowRight")
    expect(slider(page)).to_have_value("2")
    expect(button(page, "Next")).to_be_in_viewport(ratio=1)
    button(page, "Next").click()
    expect(page.get_by_text(re.compile(r"/Lessons\?lesson=6&part=2$"))).to_be_visible()
    expect(page.get_by_role("link", name="Diagnose")).to_have_count(0)


def test_a_teachers_faulty_lesson_gets_a_message_and_mends_without_a_restart(new_page, tmp_path):
    (tmp_path / "a.md").write_text(EXAMPLE.replace("test_error(1)", "eror(1)"), encoding="utf-8")
    (tmp_path / "b.md").write_text("Hello", encoding="utf-8")
    with serve(env=os.environ | {"BOOSTVIZ_LESSONS": str(tmp_path)}) as server:
        page = new_page()
        page.goto(f"{server}/Lessons?lesson=9")
        expect(page.get_by_text("it must start with its title")).to_be_visible()
        expect(page.get_by_text("a run has no fact 'eror'")).to_be_visible()
        wait_for_rest(page)
        (tmp_path / "a.md").write_text(EXAMPLE, encoding="utf-8")
        page.reload()
        wait_for_picture(page)
        expect(page.get_by_text("What do 50 stumps get wrong?")).to_be_visible()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "site"
    write_site(folder)
    return folder


@pytest.fixture(params=["from files", "hosted under a sub-path"])
def site_address(request, site):
    if request.param == "from files":
        yield (site / "index.html").as_uri()
        return
    handler = partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}/site/"
        host.shutdown()


def test_the_static_site_teaches_with_no_app(new_page, site_address):
    page = new_page()
    page.goto(site_address)
    for link in ("Three stumps beat one", "A second stump"):
        page.get_by_role("link", name=link).click()
    predict_then_play(page)
    for link in ("Next", "Open in Explore"):
        page.get_by_role("link", name=link, exact=True).click()
    expect(page.get_by_text("Round 1 of 20")).to_be_visible()
    expect(page.locator("[data-chart]:visible")).to_have_count(5)
    for link in ("Back to the lesson", "Next lesson", "Three rounds"):
        page.get_by_role("link", name=link).click()
    expect(page.get_by_role("link", name="Answer key")).to_have_count(0)
    page.get_by_role("link", name="Worksheet").click()
    expect(page.get_by_role("table")).to_have_count(3)

"""Steps that the tests of a visitor's own data share."""

from pathlib import Path

from playwright.sync_api import Page, expect

from tests.browser.driver import wait_for_rest


def offer(page: Page, file: Path | tuple[str, str | bytes], label: str = "Training file") -> None:
    """Put a path, or a name with its content, in an uploader."""
    if isinstance(file, tuple):
        name, content = file
        content = content.encode() if isinstance(content, str) else content
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    uploader = page.get_by_test_id("stFileUploader").filter(has_text=label)
    uploader.locator("input[type=file]").set_input_files(file)


def upload(page: Page, file: Path | tuple[str, str | bytes], label: str = "Training file") -> None:
    """Offer a file, and wait until it is in use and the uploader has let go of its copy."""
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        offer(page, file, label)
    name = file[0] if isinstance(file, tuple) else file.name
    expect(page.get_by_text(f"{label}: {name}")).to_be_visible()
    wait_for_rest(page)


def open_page(page: Page, name: str) -> None:
    page.get_by_role("link", name=name, exact=True).click()
    expect(page).to_have_title(f"{name} · boostviz")
    wait_for_rest(page)


def download(page: Page, button: str) -> bytes:
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    return Path(started.value.path()).read_bytes()


def open_all_downloads(page: Page) -> None:
    page.get_by_role("button", name="Download", exact=True).click()
    page.get_by_test_id("stPopoverBody").get_by_text("More", exact=True).click()


def run_script(page: Page) -> dict:
    """Execute the Download menu's script in the current folder, and return its variables."""
    page.get_by_role("button", name="Download", exact=True).click()
    names: dict = {}
    exec(download(page, "Python script").decode(), names)
    page.keyboard.press("Escape")
    return names


def summary(page: Page):
    return page.locator(".st-key-body .bv-summary")


def small_table(header: str = "width,height,kind", classes: tuple[str, str] = ("a", "b")) -> str:
    rows = [(i * 7 % 11, i * 3 % 13) for i in range(60)]
    return "\n".join([header, *(f"{x},{y},{classes[x + y > 11]}" for x, y in rows)])

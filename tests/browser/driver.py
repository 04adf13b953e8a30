"""Starting the app and Chromium, for browser tests, benchmarks and the README's recording."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, Playwright, expect

ROOT = Path(__file__).resolve().parents[2]
LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
APP = (sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py"))


def find_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("BOOSTVIZ_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=find_chromium())


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server(str):
    """A running app's address, with its process."""

    process: subprocess.Popen


@contextmanager
def serve(command=APP, port: int | None = None, path: str = "", **popen) -> Iterator[Server]:
    port = port or free_port()
    flags = ["--server.port", str(port), "--server.headless", "true", "--server.baseUrlPath", path]
    server = Server(f"http://127.0.0.1:{port}{path}")
    popen = {"stdout": sys.__stderr__, "cwd": ROOT, **popen}
    with subprocess.Popen([*command, *flags], **popen) as server.process:
        try:
            wait_until_healthy(server)
            yield server
        finally:
            server.process.terminate()


def wait_until_healthy(server: Server) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 90
    while True:
        try:
            direct.open(f"{server}/_stcore/health", timeout=5).close()
            return
        except OSError:
            if server.process.poll() is not None or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def wait_for_picture(page: Page) -> None:
    """Until a player has drawn, axes included, and the script has finished."""
    expect(page.locator(".bv-player :is(.xtick, .ytick)").first).to_be_attached(timeout=60_000)
    wait_for_rest(page)


def wait_for_rest(page: Page) -> None:
    expect(page.locator(".st-key-plotly")).to_have_count(0, timeout=60_000)
    expect(page.get_by_test_id("stApp")).to_have_attribute(
        "data-test-script-state", "notRunning", timeout=60_000
    )


def choose(page: Page, label: str, option: str) -> None:
    if label == "Dataset":
        page.get_by_role("button", name=re.compile("^Dataset")).click()
        tile = page.get_by_role("dialog").get_by_text(option, exact=True)
        tile.click()
        expect(tile).to_have_count(0)
        return
    box = page.get_by_role("combobox", name=re.compile(f"^{re.escape(label)}"))
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option, exact=True).click()


def type_number(page: Page, label: str, value: float) -> None:
    box = page.get_by_role("spinbutton", name=label)
    box.fill(str(value))
    box.press("Enter")

import os
import re
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.driver import ROOT, free_port, serve, type_number, wait_for_picture
from tests.browser.uploading import download, open_all_downloads, small_table, upload

WRAPPER = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    log_format route '$boostviz_route $upstream_addr'; access_log routes.log route;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
    uwsgi_temp_path t; scgi_temp_path t;
    include site.conf;
}
"""


@pytest.fixture
def proxied(chromium, tmp_path):
    """The shipped nginx configuration, with only its ports changed, before two replicas."""
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not nginx:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is not installed")
    with ExitStack() as running:
        site = (ROOT / "deploy" / "nginx.conf").read_text(encoding="utf-8")
        for shipped in ("127.0.0.1:8501", "127.0.0.1:8502"):
            replica = running.enter_context(serve(path="/boostviz"))
            site = site.replace(shipped, replica.split("/")[2])
        front = f"127.0.0.1:{free_port()}"
        (tmp_path / "site.conf").write_text(site.replace("listen 8080", f"listen {front}"))
        (tmp_path / "nginx.conf").write_text(WRAPPER)
        command = [nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
        server = driver.Server(f"http://{front}/boostviz")
        server.process = running.enter_context(subprocess.Popen(command))
        running.callback(server.process.terminate)
        driver.wait_until_healthy(server)
        yield server


def test_each_replica_behind_nginx_takes_uploads_and_gives_downloads(proxied, new_page, tmp_path):
    def replicas_of(page):
        (route,) = (c["value"] for c in page.context.cookies() if c["name"] == "boostviz_route")
        lines = (tmp_path / "routes.log").read_text().splitlines()
        return {line.split()[1] for line in lines if line.startswith(route)}

    tried = set()
    for _ in range(30):
        page = new_page()
        for _ in range(2):  # a request is logged only after it has been answered
            page.request.get(f"{proxied}/_stcore/health")
        if replicas_of(page) <= tried:
            continue
        page.goto(f"{proxied}/?dataset=upload")
        upload(page, ("rows.csv", small_table()))
        open_all_downloads(page)
        assert b"height" in download(page, "Table of rounds")
        page.keyboard.press("Escape")
        page.get_by_role("link", name="Diagnose").click()
        expect(page).to_have_url(re.compile("/boostviz/Diagnose"))
        assert len(replicas_of(page)) == 1
        tried |= replicas_of(page)
        if len(tried) == 2:
            return
    pytest.fail("thirty visitors all reached the same replica")


def test_the_view_comes_back_after_a_restart(new_page):
    page, port = new_page(), free_port()
    with serve(port=port) as server:
        page.goto(f"{server}/?dataset=circles&depth=2&round=9")
        wait_for_picture(page)
        type_number(page, "Rounds", 30)
        expect(page).to_have_url(re.compile("(?=.*rounds=30)(?=.*round=9)"))
        expect(page.locator(".bv-counter")).to_have_text("Round 9 of 30")
        sentence, link = page.locator(".bv-sentence").inner_text(), page.url
    with serve(port=port):
        again = new_page()
        again.goto(link)
        expect(again.locator(".bv-sentence")).to_have_text(sentence)
        # The tab that stayed open reconnects by itself.
        app = page.get_by_test_id("stApp")
        expect(app).to_have_attribute("data-test-connection-state", "CONNECTED", timeout=90_000)
        driver.wait_for_rest(page)
        type_number(page, "Rounds", 31)
        expect(page.locator(".bv-counter")).to_have_text("Round 9 of 31")
        expect(page.locator(".bv-sentence")).to_have_text(sentence)

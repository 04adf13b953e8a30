"""The app as users get it: installed into a fresh place, and started from any folder."""

import os
import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROOT, serve, wait_for_picture


def pip(*arguments):
    subprocess.run([sys.executable, "-m", "pip", "-q", *arguments, "--no-deps"], check=True)


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_starts_anywhere_on_loopback(route, new_page, tmp_path):
    if route == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
        source = next(tmp_path.glob("*.whl"))
    elif (ROOT / ".git").exists():
        source = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("this copy is not a git checkout")
    target = tmp_path / "installed"
    pip("install", source, "--target", target)
    assert (target / "boostviz" / "_app" / "app.py").exists()
    command = [sys.executable, target / "bin" / "boostviz"]
    with serve(command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(target)}) as server:
        page = new_page()
        page.goto(f"{server}/Lessons")
        page.get_by_role("link", name="Explore", exact=True).click()
        expect(page.locator(".bv-sentence")).to_contain_text("Round 1:")
        wait_for_picture(page)
        expect(page.get_by_text("Deploy")).to_have_count(0)
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}

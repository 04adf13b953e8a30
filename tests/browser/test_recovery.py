"""Nothing is a dead end, and nothing is lost with a connection, a tab's session or a server."""

import io
import os
import re
import sys

import pandas as pd
import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.browser import driver
from tests.browser.driver import choose, free_port, serve, type_number, wait_for_picture
from tests.browser.test_draw import DRAW, holds, saved, start_from, stroke
from tests.browser.uploading import download, offer, open_all_downloads, open_page, summary, upload


def wait_for_reconnection(page):
    app = page.get_by_test_id("stApp")
    expect(app).to_have_attribute("data-test-connection-state", "CONNECTED", timeout=90_000)
    driver.wait_for_rest(page)


def test_a_refused_setting_leaves_its_menu_and_the_last_run(visit):
    page = visit("/?dataset=toy&validation=0.05")
    page.get_by_role("button", name="Algorithm").click()
    page.get_by_text("Early stopping", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("too few rows")
    expect(summary(page)).to_contain_text("After 3 rounds")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("too few rows")
    page.get_by_role("button", name="Algorithm").click()
    page.get_by_text("Early stopping", exact=True).click()
    expect(summary(page)).to_contain_text("After 3 rounds")


def test_long_work_is_offered_on_ones_own_machine_and_refused_by_a_host(visit, new_page):
    long = "/?dataset=moons&size=20000&flip=0.3&rounds=2000&depth=6&criterion=gini"
    own = visit(long, picture=False)
    own.get_by_role("button", name=re.compile(r"Fit the model \(about \d+ ")).click()
    expect(own.get_by_role("progressbar")).to_be_visible()
    other = visit("/?dataset=circles&rounds=77")  # is served meanwhile
    expect(summary(other)).to_contain_text("After 77 rounds")
    own.get_by_role("button", name="Stop").click()
    expect(own.get_by_role("button", name="Fit the model")).to_be_visible()
    with serve(env=os.environ | {"BOOSTVIZ_BUDGET": "5e8"}) as server:
        page = new_page()
        page.goto(server + long.replace("/?", "/Data?"))
        alert = page.get_by_role("alert")
        expect(alert).to_contain_text("Use at most")
        expect(page.get_by_role("combobox", name="Reduce features")).to_be_visible()
        type_number(page, "Rounds", re.search(r"at most (\d+) rounds", alert.inner_text())[1])
        expect(alert).to_have_count(0)


def test_a_small_drawing_travels_in_its_link_and_a_large_one_survives_a_reload(visit, server):
    page = visit(DRAW)
    stroke(page, (0.5, 0.5))
    holds(page, 6)
    assert saved(visit(page.url.removeprefix(server))).equals(saved(page))
    start_from(page, "Moons")
    holds(page, 280)
    points = saved(page)
    page.reload()
    holds(page, 280)
    assert saved(page).equals(points)
    expect(visit(page.url.removeprefix(server)).get_by_role("alert")).to_contain_text("not in it")
    page.go_back()
    holds(page, 6)


def test_a_restart_loses_no_drawing_no_download_and_no_choice(new_page):
    drawing, menu, uploaded, port = new_page(), new_page(), new_page(), free_port()
    rows = [f"{'uv'[i % 3 > 0]},{i % 7},{'ab'[i % 2]}" for i in range(40)]
    file = "fruit.csv", "\n".join(["town,size,kind", *rows])
    with serve(port=port) as server:
        drawing.goto(server + DRAW)
        start_from(drawing, "Moons")
        holds(drawing, 280)
        menu.goto(f"{server}/?dataset=line")
        wait_for_picture(menu)
        open_all_downloads(menu)
        expect(menu.get_by_role("button", name="Table of rounds")).to_be_visible()
        uploaded.goto(f"{server}/?dataset=upload")
        upload(uploaded, file)
        choose(uploaded, "Label column", "town")
        expect(uploaded.locator(".st-key-understood")).to_contain_text("“town”")
        driver.wait_for_rest(uploaded)
    with serve(port=port):
        wait_for_reconnection(drawing)
        stroke(drawing, (0.9, 0.9))
        holds(drawing, 281)
        wait_for_reconnection(menu)
        assert b",8.5," in download(menu, "Table of rounds")
        wait_for_reconnection(uploaded)
        expect(uploaded.get_by_text("fruit.csv is needed again")).to_be_visible()
        upload(uploaded, file)
        expect(uploaded.locator(".st-key-understood")).to_contain_text("“town”")


def test_telco_from_its_first_column_to_its_predictions(visit, real_files):
    table = pd.read_csv(real_files / "Telco-Customer-Churn.csv", dtype=str, keep_default_na=False)
    table.insert(0, "Churn", table.pop("Churn"))
    page = visit("/?dataset=upload&rounds=20&speed=60", picture=False)
    offer(page, ("telco.csv", table.to_csv(index=False)))
    page.get_by_role("button", name="Predict “Churn”").click()
    understood = page.locator(".st-key-understood")
    expect(understood).to_contain_text("“Churn”")
    expect(summary(page)).to_contain_text("After 20 rounds")
    before = summary(page).inner_text()
    choose(page, "Label column", "customerID")
    expect(page.get_by_role("alert")).to_contain_text("customerID")
    expect(summary(page)).to_have_text(before)
    page.get_by_role("button", name="Predict “Churn”").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".bv-counter")).to_have_text("Round 20 of 20")
    open_page(page, "Data")
    expect(understood).to_contain_text("“Churn”")
    page.get_by_role("radio", name="Predict").click()
    new = table.drop(columns="Churn")
    offer(page, ("new.csv", new.to_csv(index=False)), "Rows to predict")
    saved = io.BytesIO(download(page, "Download predictions"))
    back = pd.read_csv(saved, dtype=str, keep_default_na=False)
    assert back[new.columns].equals(new)
    wrong = sum(int(n.replace(",", "")) for n in re.findall(r"([\d,]+) of [\d,]+ t", before))
    assert (back["prediction"] != table["Churn"]).sum() == wrong


NO_LOOKUPS = """
import pathlib, runpy, sys
from streamlit import net_util

asked = pathlib.Path(sys.argv.pop(1))
net_util.get_external_ip = asked.touch
net_util.get_internal_ip = lambda: None
runpy.run_module("streamlit", run_name="__main__")
"""


def test_a_foreign_origin_is_refused_without_a_look_outside(tmp_path):
    command = (sys.executable, "-c", NO_LOOKUPS, str(tmp_path / "asked"), *driver.APP[3:])
    with serve(command) as server:
        address = f"{server.replace('http', 'ws')}/_stcore/stream"
        connect(address, origin=server, proxy=None).close()
        with pytest.raises(InvalidStatus):
            connect(address, origin="http://elsewhere.invalid", proxy=None)
    assert not (tmp_path / "asked").exists()

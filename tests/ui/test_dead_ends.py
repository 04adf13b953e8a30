"""Random settings and generated tables give a picture or a message on every page."""

import random

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

from boostviz.data.builtin import SOURCES
from boostviz.settings import OPTIONS, Settings
from boostviz.text import app, compare, diagnose, steps
from boostviz.ui import browser, state
from boostviz.ui.frame import PAGES
from boostviz.ui.upload import widgets
from boostviz.ui.upload.uploads import File, Uploads
from tests.browser.driver import ROOT
from tests.test_settings import any_value

SECTIONS = {
    "explore": [""],
    "data": app.DATA_SECTIONS,
    "steps": steps.SECTIONS,
    "diagnose": diagnose.SECTIONS,
    "compare": compare.SECTIONS,
}
UNEXPECTED = app.UNEXPECTED.template.split("(")[0].strip()


def generated_table(rng):
    rows = rng.choice([4, 12, 60, 3000])
    draw = np.random.default_rng(rng.getrandbits(32))
    kinds = {
        "id": lambda: [f"C-{n:05}" for n in draw.permutation(rows)],
        "size": lambda: draw.normal(size=rows).round(2),
        "huge": lambda: draw.lognormal(0, 60, rows),
        "gappy": lambda: np.where(draw.random(rows) < 0.4, np.nan, draw.integers(0, 3, rows)),
        "town": lambda: draw.choice(["Ayr", "Ely", "![i](/zz.png)", ""], rows),
        "same": lambda: np.ones(rows),
    }
    table = pd.DataFrame({name: kinds[name]() for name in rng.sample([*kinds], rng.randint(1, 6))})
    classes = rng.choice([0, 0, 1, 2, 2, 2, 3, 9])  # none: a number
    labels = [f"k{k}" for k in draw.integers(0, classes, rows)] if classes else kinds["size"]()
    table.insert(rng.choice([0, table.shape[1]]), "class", labels)
    return File("rows.csv", table.to_csv(index=False).encode())


def random_settings(rng, dataset):
    names = rng.sample(sorted(OPTIONS.keys() - {"dataset", "size", "rounds", "x", "y"}), 7)
    values = {name: any_value(OPTIONS[name], rng) for name in names}
    small = {"size": rng.choice([20, 90]), "rounds": rng.choice([1, 6]), "x": rng.randint(-1, 3)}
    return Settings.of(dataset, **values, **small)


@pytest.mark.parametrize("seed", range(24))
def test_every_page_gives_a_picture_or_a_message(seed, monkeypatch):
    rng, pictures = random.Random(seed), []
    monkeypatch.setattr(browser, "play", lambda packed, *_, **__: pictures.append(packed))
    for module, name in (browser, "send_plotly"), (state, "send"), (widgets, "uploader"):
        monkeypatch.setattr(module, name, lambda *_: None)  # these need a browser
    built_in = [name for name, source in SOURCES.items() if source.make]
    settings = random_settings(rng, "upload" if seed % 3 else rng.choice(built_in))
    uploads = Uploads().with_source(generated_table(rng), {"label": "class"})
    for page, sections in SECTIONS.items():
        for section in sections:
            pictures.clear()
            visit = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
            visit.switch_page(PAGES[page])
            visit.query_params.update(settings.link(), section=section, round=rng.choice("139"))
            visit.session_state.uploads = uploads
            visit.run()
            uploads = visit.session_state.uploads
            told = [alert.value for alert in (*visit.error, *visit.warning, *visit.info)]
            offers = [button for button in visit.button if button.proto.type == "primary"]
            assert not visit.exception
            assert not [message for message in told if UNEXPECTED in message], (page, section)
            assert pictures or told or offers or section in ("predict", "reading-and-columns")

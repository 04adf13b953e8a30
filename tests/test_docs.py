import re
import shlex
from pathlib import Path

import pytest

from boostviz.cli_export import export
from boostviz.data.builtin import SOURCES
from boostviz.settings import OPTIONS

ROOT = Path(__file__).resolve().parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
TEXTS = {name: path.read_text(encoding="utf-8") for name, path in PAGES.items()}
EXPORTS = sorted({*re.findall(r"^boostviz export (.+)$", "\n".join(TEXTS.values()), re.MULTILINE)})


@pytest.mark.parametrize("page", [name for name, text in TEXTS.items() if "```python" in text])
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in re.findall(r"^```python\n(.*?)^```", TEXTS[page], re.MULTILINE | re.DOTALL):
        exec(compile(block, page, "exec"), names)


@pytest.mark.parametrize("line", EXPORTS)
def test_export_examples_run(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    export(shlex.split(line, comments=True))
    assert list(tmp_path.rglob("*.html"))


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:|/)([^)#]*)#?([^)]*)\)", TEXTS[page]):
        target = PAGES[page].parent / file if file else PAGES[page]
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.+)$", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}


def test_every_link_parameter_and_dataset_is_documented():
    assert {*OPTIONS, *SOURCES} <= {*re.findall(r"`([\w-]+)`", TEXTS["using-the-app.md"])}

import re

import pytest

from boostviz import DataError
from boostviz.lessons.site import write_site
from tests.lessons.example import EXAMPLE


@pytest.fixture
def own_lesson(tmp_path, monkeypatch):
    monkeypatch.setenv("BOOSTVIZ_LESSONS", str(tmp_path))
    return tmp_path / "mine.md"


def test_every_page_is_linked_and_shares_one_plotly(own_lesson, tmp_path):
    own_lesson.write_text(EXAMPLE, encoding="utf-8")
    shares = []
    written = write_site(tmp_path / "new" / "site", lambda done, total: shares.append(done / total))
    assert shares == sorted(shares)
    assert 0.9 < shares[-1] <= 1
    texts = {path.name: path.read_text(encoding="utf-8") for path in written}
    pages = [text for name, text in texts.items() if name.endswith(".html")]
    linked = {name for page in pages for name in re.findall(' (?:href|src)="(.*?)"', page)}
    assert linked == {*texts, "data:,"}
    assert [name for name, text in texts.items() if "plotly.js v" in text] == ["plotly.min.js"]
    assert "What do 50 stumps get wrong?" in texts["lesson-9.html"]
    assert "?dataset=circles&amp;noise=0.3" in texts["explore-9-2.html"]


def test_a_teachers_words_stay_text(own_lesson, tmp_path, monkeypatch):
    monkeypatch.setattr("boostviz.lessons.lesson.BUILT_IN", tmp_path / "none")
    source = EXAMPLE
    for words in ("Rings", "Can straight", "Predict", "One stump", "What do", "Under 15%"):
        source = source.replace(words, f"<i>{words}")
    own_lesson.write_text(source, encoding="utf-8")
    pages = [path for path in write_site(tmp_path / "site") if path.suffix == ".html"]
    assert len(pages) == 4
    for page in pages:
        assert "<i>" not in page.read_text(encoding="utf-8")
        assert "&lt;i&gt;Rings" in page.read_text(encoding="utf-8")


def test_a_faulty_lesson_writes_nothing(own_lesson, tmp_path):
    own_lesson.write_text("Hello", encoding="utf-8")
    with pytest.raises(DataError, match=r"mine\.md: it must start with"):
        write_site(tmp_path / "site")
    assert not (tmp_path / "site").exists()

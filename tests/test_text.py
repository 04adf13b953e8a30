"""Sentences live in `boostviz/text`, and each of them is in use."""

import ast
import re
from pathlib import Path

import pytest

PACKAGE = Path(__file__).resolve().parents[1] / "boostviz"
CATALOGUES = sorted((PACKAGE / "text").glob("*.py"))
MODULES = sorted(set(PACKAGE.rglob("*.py")) - set(CATALOGUES))
PROSE = re.compile(r"[A-Za-z][a-z]+[,.:]? [a-z]{2,}|^[A-Z][a-z]+\.?( |$)")
MARKUP = re.compile(r"<[^>]*(>|$)|^[^<]*\">")
# Mistakes in a call from Python are told to the programmer where they are found.
FOR_PROGRAMMERS = {"AttributeError", "IndexError", "TypeError", "ValueError"}
NOT_PROSE = {
    "core/foreign.py": "names in other libraries' models",
    "core/inputs.py": "the rules for the estimator's arguments",
    "data/delimited.py": "names of encodings, and patterns of pandas' errors",
    "data/extent.py": "names in a workbook's XML",
    "data/values.py": "names of months in cells",
    "figures/theme.py": "plotly's name for a position",
    "export/script.py": "Python source",
    "export/tables.py": "column names that programs read",
    "player/code.py": "JavaScript source",
}


def prose_in(node):
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", "") == "__all__":
        return
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") in {*FOR_PROGRAMMERS, "TypeVar"}:
        return
    if isinstance(node, ast.Constant) and PROSE.search(MARKUP.sub("", str(node.value))):
        if isinstance(node.value, str):
            yield f"{node.lineno}: {node.value[:60]!r}"
        return
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and field not in ("annotation", "returns"):
                yield from prose_in(child)


def test_the_check_tells_prose_from_ids():
    source = 'a = f"After {n} rounds"; b = "hardest-rows"; c = "Round"; d = \'<p class="a b">\''
    assert len(list(prose_in(ast.parse(source)))) == 2


@pytest.mark.parametrize("name", [path.relative_to(PACKAGE).as_posix() for path in MODULES])
def test_no_prose_outside_the_catalogues(name):
    found = list(prose_in(ast.parse((PACKAGE / name).read_text(encoding="utf-8"))))
    assert name in NOT_PROSE or not found


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_every_message_is_used(path):
    sources = [file.read_text(encoding="utf-8") for file in [*MODULES, *PACKAGE.rglob("*.html")]]
    used = set(re.findall(r"\w+", "\n".join(sources)))
    own = [n for n in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(n, ast.Name)]
    used |= {name.id for name in own if isinstance(name.ctx, ast.Load)}
    assert not {name.id for name in own if name.id.isupper()} - used

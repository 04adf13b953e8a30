"""The player's JavaScript and CSS, ready to put in a page."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)
NAMED_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


@cache
def script(entry: Path) -> str:
    """A module with those it imports put in front of it, since inline code cannot fetch files."""
    sources: dict[Path, str] = {}

    def include(path: Path) -> None:
        if path not in sources:
            source = path.read_text(encoding="utf-8")
            for imported in IMPORT.findall(source):
                include((path.parent / imported).resolve())
            sources[path] = NAMED_EXPORT.sub("", IMPORT.sub("", source))

    include(entry.resolve())
    return "\n".join(sources.values())


@cache
def styles() -> str:
    return (HERE / "player.css").read_text(encoding="utf-8")


def plotly_script() -> str:
    """The installed plotly.js, followed by the signal that `js/plotly.js` waits for."""
    from plotly.offline import get_plotlyjs

    return get_plotlyjs() + '\n;globalThis.dispatchEvent(new Event("boostviz:plotly"));\n'

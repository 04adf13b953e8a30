"""The player in a page that needs no server and no network."""

from __future__ import annotations

from base64 import b64encode
from html import escape

from boostviz.player.code import HERE, plotly_script, script, styles


def player_html(packed: bytes, round: int | None = None) -> str:
    """Markup that becomes a player inside a `document`."""
    opening = f' data-round="{round:d}"' if round else ""
    return f'<div{opening} data-scene="{b64encode(packed).decode()}"></div>'


def document(title: str, body: str, plotly_file: str | None = None) -> str:
    """A whole page around `body`, which is HTML.

    It holds plotly.js itself, unless `plotly_file` names a neighbour with `plotly_script()` in it.
    """
    if plotly_file:
        plotly = f'<script src="{escape(plotly_file)}"></script>'
    else:
        plotly = f"<script>{plotly_script()}</script>"
    css = styles() + (HERE / "page.css").read_text(encoding="utf-8")
    player = f'<script type="module">{script(HERE / "js" / "standalone.js")}</script>'
    return html_page(title, css, body, player + plotly)


def html_page(title: str, css: str, body: str, scripts: str = "") -> str:
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>{css}</style>
</head>
<body>
<main>{body}</main>
{scripts}
</body>
</html>
"""


def standalone_page(title: str, packed: bytes, round: int | None = None) -> str:
    return document(title, f"<h1>{escape(title)}</h1>{player_html(packed, round)}")

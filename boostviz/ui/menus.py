"""The Download and Share menus."""

from __future__ import annotations

from functools import partial
from urllib.parse import urlencode

import streamlit as st

from boostviz.data.save import to_csv
from boostviz.experiment import Results
from boostviz.export.report import report_page
from boostviz.export.scorecard import has_scorecard, scorecard
from boostviz.export.script import reproducing_script
from boostviz.export.tables import round_table, row_table
from boostviz.lessons.worksheet import fits_worksheet, worksheet_page
from boostviz.player.standalone import standalone_page
from boostviz.progress import Progress
from boostviz.text import app as text
from boostviz.ui import host, state
from boostviz.ui.browser import download_button
from boostviz.ui.current import Current
from boostviz.ui.draw.sketch import is_in_link
from boostviz.ui.explore import packed_scene, results_of


def download_menu(current: Current | None) -> None:
    if current is None:
        st.caption(text.NOTHING_TO_DOWNLOAD())
        return
    run, own, offer = current.run, current.own, partial(download_button, width="stretch")
    names, offered = run.data.feature_names, current.data.feature_names
    kept = None if names == offered else [offered.index(name) for name in names]
    script = partial(
        reproducing_script, current.settings, own.load_arguments if own else None, kept
    )

    limit = host.time_limit()

    def report(progress: Progress) -> str:
        about = run, current.settings, current.name
        return report_page(*about, with_rows, limit, progress, _results(current))

    button = st.container()
    # The tick belongs to one file's rows, and does not carry over to the next.
    with_rows = st.checkbox(text.INCLUDE_ROWS(), key=f"report-rows-{current.source.digest}")
    with button:
        offer(text.REPORT(), "report.html", report, type="primary")
    if has_scorecard(current.settings):
        offer(text.SCORECARD(), "scorecard.csv", lambda _: to_csv(scorecard(run)))
    offer(text.SCRIPT(), "run.py", lambda _: script())
    with st.expander(text.MORE_DOWNLOADS()):
        _more_downloads(current)


def _results(current: Current) -> Results | None:
    return results_of(current) if current.data.classes else None


def _more_downloads(current: Current) -> None:
    run, offer = current.run, partial(download_button, width="stretch")
    title = (text.TITLE_OWN if current.own else text.TITLE)[run.settings.gradient](
        dataset=current.name
    )
    offer(text.OFFLINE_PAGE(), "run.html", lambda _: standalone_page(title, packed_scene(current)))
    offer(text.ROUND_TABLE(), "rounds.csv", lambda _: to_csv(round_table(run, _results(current))))
    offer(text.ROW_TABLE(), "rows.csv", lambda _: to_csv(row_table(run)))
    if fits_worksheet(run):
        offer(text.WORKSHEET(), "worksheet.html", lambda _: worksheet_page(run))
        offer(text.ANSWER_KEY(), "answer-key.html", lambda _: worksheet_page(run, answers=True))
    st.caption(text.IMAGE_HINT())


def share_menu() -> None:
    import segno

    if (parameters := state.whole_link()) is None:
        return
    link = f"{st.context.url or ''}?{urlencode(parameters)}"
    st.code(link, language=None, wrap_lines=True)
    if state.settings().dataset == "upload":
        st.warning(text.LINK_NEEDS_FILE())
    elif state.settings().dataset == "drawn":
        whole = is_in_link(state.get("points"))
        st.warning(text.LINK_HOLDS_POINTS() if whole else text.LINK_NEEDS_DRAWING())
    try:
        st.image(segno.make_qr(link).png_data_uri(scale=8, border=3), width=260, alt=text.QR_CODE())
    except segno.DataOverflowError:
        st.caption(text.TOO_LONG_FOR_QR())
    if host.is_local_address():
        st.caption(text.LOCAL_ADDRESS())
    st.link_button(text.PRESENTER_VIEW(), f"{link}&present=1", help=text.PRESENTER_HELP())

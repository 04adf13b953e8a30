import json
import re
from base64 import b64decode
from html import unescape

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score

from boostviz import load_file
from boostviz.experiment import run_experiment
from boostviz.export.report import report_page
from boostviz.settings import Settings
from tests.player.test_pack import unpack
from tests.runs import CASES

ROWS = 331
LARGEST, SMALLEST, INNER = 98765.4321, -7.6543219, 0.31415926
WORDS = ["CUST-", "Zebedee", "see-Mrs-Quill", "98765", "7.6543", "0.314159"]


def body_of(page):
    return page[page.index("<main>") : page.index("</main>")]


def scenes_of(page):
    return [unpack(b64decode(text)) for text in re.findall(r'data-scene="([^"]+)"', body_of(page))]


def words_of(page):
    return " ".join(unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]+>", " ", body_of(page))).split())


def lists_in(value):
    if isinstance(value, list):
        yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from lists_in(item)


def planted(features):
    """Ids, extreme and ordinary values, a stray cell and, if there is room, a rare category."""
    rng = np.random.default_rng(features)
    X = rng.normal(size=(ROWS, features)).round(3)
    labels = np.where(2 * X[:, 0] + X.sum(axis=1) + rng.normal(size=ROWS) > 0, "yes", "no")
    X[:3, 0], labels[:3] = (LARGEST, SMALLEST, INNER), ("yes", "no", "yes")
    table = pd.DataFrame(X, columns=[f"f{n}" for n in range(features)]).astype(object)
    table.iloc[5, 1] = "see-Mrs-Quill"
    if features > 2:
        table["town"] = np.where((labels == "yes") ^ (rng.random(ROWS) < 0.2), "Oslo", "Bergen")
        table.loc[[1, 7], "town"] = "Zebedee"
        table.loc[7, "f0"], labels[7] = 3.0, "no"
    table.insert(0, "id", [f"CUST-{n}" for n in range(ROWS)])
    content = table.assign(label=labels).to_csv(index=False).encode()
    return load_file(content, test=content)


def leaks(page):
    scenes, found = scenes_of(page), set()
    everything = words_of(page) + json.dumps(scenes, ensure_ascii=False)
    found |= {word for word in WORDS if re.search(rf"(?<![\d.]){re.escape(word)}", everything)}
    found |= {"row number"} if re.search(r"(?i)\brow \d", everything) else set()
    found |= {key for key in ("customdata", '"trail"') if key in everything}
    for items in lists_in(scenes):
        if items and len(items) % ROWS == 0:
            found.add("a value for each row")
        numbers = np.array([item for item in items if isinstance(item, float)])
        if np.isclose(numbers[:, None], [LARGEST, SMALLEST, INNER], rtol=1e-7, atol=0).any():
            found.add("planted number")
    for chart in scenes[0]["charts"]:
        found |= {"rug" for trace in chart["data"] if "markers" in trace.get("mode", "")}
    return found


@pytest.mark.parametrize(
    ("features", "options"),
    [(2, {}), (2, {"depth": 3}), (6, {}), (6, {"depth": 3}), (6, {"picture": "slice"})],
)
def test_rows_are_there_only_when_asked_for(features, options):
    settings = Settings.of("upload", rounds=30, **options)
    run = run_experiment(settings, planted(features))
    asked = leaks(report_page(run, settings, "t.csv", with_rows=True, time_limit=0))
    assert asked >= {"see-Mrs-Quill", "row number", "customdata", "a value for each row"}
    assert features > 2 or "planted number" in asked
    assert options or "rug" in asked
    assert options or features == 2 or "Zebedee" in asked

    page = report_page(run, settings, "t.csv", time_limit=0)
    assert leaks(page) == set()
    assert all(chart["data"] for scene in scenes_of(page) for chart in scene["charts"])
    keys = {chart["key"] for chart in scenes_of(page)[-1]["charts"]}
    assert keys == {"stump", "roc", "alpha", "error"} | ({"boundary"} if features == 2 else set())


def test_an_axis_does_not_give_away_the_extreme_rows():
    def ends(largest):
        rows = "".join(f"{n},{n % 5},{'ab'[n > 20]}\n" for n in [*range(40), largest])
        settings = Settings.of("upload", rounds=3)
        run = run_experiment(settings, load_file(f"x,z,label\n{rows}".encode(), test_share=0))
        return json.dumps(scenes_of(report_page(run, settings, "t.csv")))

    assert ends(47.123) == ends(47.124)
    assert ends(4712.3) == ends(4712.4)


@pytest.mark.parametrize(("usual", "rare"), [("Oslo", "Zebedee"), ("0", "98765")])
def test_a_rare_value_that_a_stump_asks_about_is_not_named(usual, rare):
    rows = f"{usual},1,1,a\n" * 40 + f"{rare},1,1,b\n" * 3
    settings = Settings.of("upload", rounds=3)
    run = run_experiment(settings, load_file(f"x,y,z,label\n{rows}".encode(), test_share=0))
    assert rare in leaks(report_page(run, settings, "t.csv", with_rows=True))
    assert rare not in leaks(report_page(run, settings, "t.csv"))


def test_the_figures_are_the_model_s_and_the_answer_comes_first():
    settings = Settings.of("cancer", rounds=20, rate=0.5, balanced=True)
    run = run_experiment(settings)
    words, data = words_of(report_page(run, settings, "Breast cancer")), run.data
    scores = run.ensemble.scores(data.X_test)
    (cleared, alarms), (missed, found) = confusion_matrix(data.test_codes, scores > 0)
    no, yes = data.class_names
    expected = [
        f"right on {(cleared + found) / len(scores):.1%} of {len(scores)} test rows",
        f"it finds {found} ",
        f"The data has {len(data.X) + len(scores)} rows",
        "Learning rate 0.5",
        "Balanced starting weights on",
        f"Test {len(scores)} {alarms + missed} ",
        f"{roc_auc_score(data.test_codes, scores):.4f}",
        f"{no} {cleared} {alarms} ",
        f"{yes} {missed} {found} {found / (found + missed):.1%}",
        "Against other models",
        "What drives",
        "round by round",
    ]
    assert re.search(".*".join(map(re.escape, expected)), words)
    assert "Logistic regression" in words and "not run" not in words


def test_baselines_past_the_time_limit_are_marked():
    settings = Settings.of("moons", rounds=5)
    words = words_of(report_page(run_experiment(settings), settings, "Moons", time_limit=0))
    assert "Random forest not run" in words


def test_names_stay_text():
    rows = "".join(f"{n},{'<i>' if n % 7 > 2 else '</main>'}\n" for n in range(40))
    settings = Settings.of("upload", rounds=3)
    run = run_experiment(settings, load_file(f"<img src=x>,<b>\n{rows}".encode(), label="<b>"))
    page = report_page(run, settings, "<u>.csv", time_limit=0)
    assert not re.search("<(img|b|i|u)[ >]", body_of(page))
    assert all(name in words_of(page) for name in ("<img src=x>", "<b>", "<i>", "<u>.csv"))


@pytest.mark.parametrize("case", CASES)
def test_every_kind_of_run_has_a_report(case):
    values, data = CASES[case]
    settings = Settings.of(**{"dataset": "upload", "rounds": 5, **values})
    run = run_experiment(settings, data)
    player = scenes_of(report_page(run, settings, case, time_limit=0))[-1]
    assert player["rounds"] == run.rounds
    assert "customdata" not in json.dumps(player)

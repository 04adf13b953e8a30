"""Every section's scene on every kind of run."""

import numpy as np
import pytest

from boostviz.analysis.dropping import compare_without
from boostviz.analysis.hardest import hardest_rows, usual_suspects
from boostviz.analysis.influence import influences
from boostviz.experiment import run_experiment
from boostviz.figures.bound import margins_scene
from boostviz.figures.chart import Steps, Track
from boostviz.figures.dropping import dropping_scene
from boostviz.figures.influence import influence_scene
from boostviz.figures.row_story import row_scene
from boostviz.figures.threshold import Rankings, threshold_near, threshold_scene
from boostviz.player.pack import pack
from boostviz.settings import Settings
from tests.runs import CASES, messy, own, run_of

RNG = np.random.default_rng(0)
MANY = RNG.normal(size=(40_000, 3))
MORE = {
    "real one-vs-rest": ({"dataset": "iris", "species": "all", "algorithm": "real"}, None),
    "fifty classes of stumps": ({"multiclass": "ovr", "rounds": 3}, messy(2, 50)),
    "a tiny class": ({}, own(range(40), [0, 1] * 19 + [0, 2], test=8)),
    "a class only in the test rows": ({}, own(range(12), [2, 1, 0] + [0] * 5 + [1] * 4, test=3)),
    "test rows of one class": ({}, own(range(12), [0] * 7 + [1] * 5, test=2)),
    "many rows": ({"rounds": 8}, own(MANY, MANY.sum(axis=1) > 1, test=8000)),
    "steep": ({"dataset": "wine", "rate": 2.0, "rounds": 300}, None),
}


@pytest.fixture(scope="module", params=[*CASES, *MORE])
def run(request):
    if request.param in CASES:
        return run_of(request.param)
    values, data = MORE[request.param]
    return run_experiment(Settings.of(**{"dataset": "upload", "rounds": 25, **values}), data)


def check(scene):
    """It packs, and each value has every frame and is a number that a canvas can draw."""
    assert pack(scene)
    frames, pending = max(scene.rounds or 0, 1), [scene.sentence]
    pending += [[chart.note, chart.data, chart.layout] for chart in scene.charts]
    while pending:
        value = pending.pop()
        if isinstance(value, Track):
            assert len(value.starts) == frames
            pending.append(value.values)
        elif isinstance(value, Steps):
            assert len(value.values if value.index is None else value.index) == frames
            pending += value.values
        elif isinstance(value, dict | list):
            pending += value.values() if isinstance(value, dict) else value
        elif isinstance(value, np.ndarray):
            assert np.isfinite(value).all()
        elif isinstance(value, str):
            assert not {"nan", "nan%", "inf"} & {word.strip(".,;") for word in value.split()}
    assert len({chart.key for chart in scene.charts}) == len(scene.charts)


def test_threshold(run):
    rankings = Rankings.of(run, run.ensemble.n_classes - 1)
    for rows in rankings.sets:
        for threshold in (0.0, 1e9):
            check(threshold_scene(rankings, rows, threshold))
        near = threshold_near(rankings, rows, run.rounds, "precision-recall", 0.5, 0.5)
        assert near is None or np.isfinite(near)
    assert "Training" in rankings.sets


def test_margins(run):
    check(margins_scene(run))


def test_hardest_rows_and_dropping_them(run):
    rows = hardest_rows(run.model, run.data).rows[: usual_suspects(run.data)]
    assert len(rows)
    if run.rounds:
        for row in (rows[0], run.trained_rows.argmin()):
            check(row_scene(run, row, "row 1"))
    if run.rounds and len(run.data.X_test):
        check(dropping_scene(run, compare_without(run.model, run.data, rows), len(rows)))


def test_features(run):
    found = influences(run.model, run.data)
    assert len(found.columns) + len(found.unused) == run.data.X.shape[1]
    for chosen in range(min(len(found.columns), 3)):
        check(influence_scene(run, found, chosen, 1, list(range(len(found.columns)))))


def test_the_dots_and_the_matrix_tell_one_story():
    rankings = Rankings.of(run_experiment(Settings.of("line")), 1)
    scene = threshold_scene(rankings, "Training", 0.0)
    roc, precision_recall, confusion = (chart.figure(1) for chart in scene.charts[:3])
    assert [*roc.data[-1].x, *roc.data[-1].y] == [0, 0.5]
    assert [*precision_recall.data[-1].x, *precision_recall.data[-1].y] == [0.5, 1]
    assert np.c_[precision_recall.data[1].x, precision_recall.data[1].y] == pytest.approx(
        np.array([[1, 0.6], [0.5, 1], [0, 1]]), abs=1e-4
    )
    written = {(label.y, label.x): label.text for label in confusion.layout.annotations}
    assert "<b>3</b></span><br>false negatives" in written[1, 0]
    assert "<b>0</b></span><br>false positives" in written[0, 1]
    assert "finds 3 of the 6 training rows" in scene.sentence.at(0)


def test_a_click_picks_the_nearest_threshold():
    run = run_of("moons")
    X, codes = run.row_sets()["Test"]
    scores = run.ensemble.scores(X)
    for x, y in ((0.0, 0.5), (0.5, 1.0)):
        above = scores > threshold_near(Rankings.of(run, 1), "Test", run.rounds, "roc", x, y)
        rates = above[codes == 0].mean(), above[codes == 1].mean()
        assert rates == pytest.approx((x, y), abs=0.1)


def test_the_step_function_is_drawn_at_the_thresholds():
    run = run_experiment(Settings.of("line"))
    found = influences(run.model, run.data)
    figure = influence_scene(run, found, 0, 1, []).charts[1].figure()
    outline = next(trace for trace in figure.data if trace.hoverinfo == "x+y")
    assert outline.x[1:-1:2].tolist() == [2.5, 5.5, 8.5]
    scores = run.ensemble.scores([[0], [3], [6], [9]])
    assert outline.y[::2] + found.base == pytest.approx(scores)


def test_names_are_not_read_as_markup():
    data = own(range(8), ["<b>a"] * 4 + ["$x$"] * 4, feature_names=("<i>f",))
    run = run_experiment(Settings.of("upload"), data)
    confusion = threshold_scene(Rankings.of(run, 1), "Training", 0).charts[2]
    assert confusion.layout["xaxis"]["ticktext"] == ["&#36;x&#36;", "&lt;b&gt;a"]
    importance = influence_scene(run, influences(run.model, data), 0, 1, []).charts[0]
    assert importance.layout["yaxis"]["ticktext"] == ["&lt;i&gt;f"]
    assert importance.data[1]["hovertext"][0].startswith("&lt;i&gt;f")

"""Every section's scene on every kind of run."""

import numpy as np
import pytest

from boostviz import load_file
from boostviz.analysis.dropping import Dropping
from boostviz.analysis.hardest import hardest_rows, suspect_table, usual_suspects
from boostviz.analysis.influence import influences
from boostviz.analysis.ranking import Rankings
from boostviz.analysis.suspects import find_giveaway, find_suspects
from boostviz.experiment import run_experiment
from boostviz.figures import theme
from boostviz.figures.chart import Steps, Track
from boostviz.figures.diagnose.features import features_scene
from boostviz.figures.diagnose.margins import margins_scene
from boostviz.figures.diagnose.suspects import dropping_scene, row_scene
from boostviz.figures.diagnose.threshold import threshold_near, threshold_scene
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


def at_zero(run):
    return threshold_scene(run, Rankings.of(run.ensemble, run.row_sets(), 1), 1, "training", 0.0)


def test_threshold(run):
    code = run.ensemble.n_classes - 1
    rankings = Rankings.of(run.ensemble, run.row_sets(), code)
    for rows in rankings:
        for threshold in (0.0, 1e9):
            check(threshold_scene(run, rankings, code, rows, threshold))
        near = threshold_near(run, code, rows, "precision-recall", 0.5, 0.5, run.frames)
        assert near is None or np.isfinite(near)
    assert "training" in rankings


def test_margins(run):
    check(margins_scene(run))


def test_hardest_rows_and_dropping_them(run):
    giveaway = find_giveaway(run.ensemble, run.data)
    assert giveaway is None or giveaway.right > 0.95 * giveaway.rows
    rows = hardest_rows(run.ensemble, run.data).rows[: usual_suspects(run.data)]
    assert len(rows)
    if run.rounds:
        for row in (rows[0], run.trained_rows.argmin()):
            check(row_scene(run, row))
    if run.rounds and len(run.data.X_test):
        dropping = Dropping(run.ensemble, run.settings.estimator(), run.data, rows)
        for found in (alone := dropping.compare(), dropping.against_random(alone)):
            check(dropping_scene(run, found, len(rows)))


def test_features(run):
    found = influences(run.ensemble, run.data)
    assert len(found.columns) + len(found.unused) == run.data.X.shape[1]
    for chosen in range(min(len(found.columns), 3)):
        check(features_scene(run, found, chosen, 1, list(range(len(found.columns)))))


def test_the_dots_and_the_matrix_tell_one_story():
    scene = at_zero(run_experiment(Settings.of("line")))
    roc, precision_recall, confusion = (chart.figure(1) for chart in scene.charts[:3])
    assert [*roc.data[-1].x, *roc.data[-1].y] == [0, 0.5]
    assert [*precision_recall.data[-1].x, *precision_recall.data[-1].y] == [0.5, 1]
    assert np.c_[precision_recall.data[1].x, precision_recall.data[1].y] == pytest.approx(
        np.array([[1, 0.6], [0.5, 1], [0, 1]]), abs=1e-4
    )
    written = {(label.y, label.x): label.text for label in confusion.layout.annotations}
    assert "<b>3</b></span><br>false negatives" in written[1, 0]
    assert "<b>0</b></span><br>false positives" in written[0, 1]
    assert "finds 3 of 6 training rows" in scene.sentence.at(0)


def test_a_click_picks_the_nearest_threshold():
    run = run_of("moons")
    X, codes = run.row_sets()["test"]
    scores = run.ensemble.scores(X)
    for x, y in ((0.0, 0.5), (0.5, 1.0)):
        above = scores > threshold_near(run, 1, "test", "roc", x, y, run.rounds)
        rates = above[codes == 0].mean(), above[codes == 1].mean()
        assert rates == pytest.approx((x, y), abs=0.1)


def test_the_step_function_is_drawn_at_the_thresholds():
    run = run_experiment(Settings.of("line"))
    found = influences(run.ensemble, run.data)
    figure = features_scene(run, found, 0, 1, []).charts[1].figure()
    outline = next(trace for trace in figure.data if trace.hoverinfo == "text")
    assert outline.x[1:-1:2].tolist() == [2.5, 5.5, 8.5]
    scores = run.ensemble.scores([[0], [3], [6], [9]])
    assert outline.y[::2] + found.base == pytest.approx(scores)


def test_on_a_squeezed_axis_steps_and_rug_lie_with_the_ticks_and_tell_true_values():
    values = np.r_[np.arange(197), 5000, 7000, 90_000]
    run = run_experiment(Settings.of("upload", rounds=30), own(values, (values % 7000) > 100))
    found, axis = influences(run.ensemble, run.data), run.space.axis(0)
    figure = features_scene(run, found, 0, 1, []).charts[1].figure()
    outline, rug = figure.data[-2:]
    told = np.array([words.replace("−", "-")[3:].split(": ") for words in outline.hovertext], float)
    assert axis.tails
    assert told[1:-1:2, 0].tolist() == [100.5, 6000, 48_500]
    assert [axis.value_at(x) for x in outline.x] == pytest.approx(told[:, 0], rel=1e-5)
    scores = run.ensemble.scores([[0], [5000], [7000], [90_000]])
    assert told[::2, 1] + found.base == pytest.approx(scores, abs=1e-4)
    assert max(rug.x) == pytest.approx(figure.layout.xaxis.tickvals[-1])
    assert figure.layout.xaxis.ticktext[-1] == "90000"


def test_roc_is_square_and_the_matrix_has_class_colours_and_hatched_mistakes():
    roc, precision_recall, confusion, *_ = at_zero(run_experiment(Settings.of("line"))).charts
    assert roc.square
    assert precision_recall.square
    cells, hatching = confusion.figure(1).data
    for code in (0, 1):
        _, colour = cells.colorscale[int(cells.z[code][code])]
        assert colour.rpartition(",")[0] == theme.region_colour(code).rpartition(",")[0]
    hatched = zip(hatching.base + 0.5, hatching.x, hatching.y, strict=True)
    assert [(true, predicted) for true, predicted, shown in hatched if shown] == [(1, 0)]


def test_names_are_not_read_as_markup():
    data = own(range(8), ["<b>a"] * 4 + ["$x$"] * 4, feature_names=("<i>f",))
    run = run_experiment(Settings.of("upload"), data)
    confusion = at_zero(run).charts[2]
    assert confusion.layout["xaxis"]["ticktext"] == ["&#36;x&#36;", "&lt;b&gt;a"]
    importance = features_scene(run, influences(run.ensemble, data), 0, 1, []).charts[0]
    assert importance.layout["yaxis"]["ticktext"] == ["&lt;i&gt;f"]
    assert importance.data[1]["hovertext"][0].startswith("&lt;i&gt;f")


@pytest.mark.parametrize("case", ["moons", "samme", "real", "huber", "one-vs-rest"])
def test_margins_are_told_as_they_are_for_each_algorithm(case):
    told = margins_scene(run_of(case)).sentence
    assert ("every learner agrees" in told) == (case in ("moons", "samme", "huber"))
    assert ("works on the lowest" in told) == (case != "huber")


@pytest.mark.parametrize("reduce", ["none", "top", "pca2"])
def test_a_row_goes_by_its_number_in_the_file(reduce, tmp_path):
    X = RNG.normal(size=(80, 3)).round(3)
    lines = [f"{a},{b},{c},{'ny'[int(a + b * c > 0)]}" for a, b, c in X]
    (path := tmp_path / "rows.csv").write_text("\n".join(["a,b,c,label", *lines]))
    source = load_file(path)
    run = run_experiment(Settings.of("upload", rounds=5, reduce=reduce), source)
    hardest = find_suspects(run.data)
    table = suspect_table(source, hardest, 3, run.data.class_names)
    assert table["a"].tolist() == X[table["Row"] - 1, 0].tolist()
    for row, number in zip(hardest.rows, table["Row"], strict=False):
        scene = row_scene(run, row)
        assert all(chart.title.endswith(f"row {number}") for chart in scene.charts)
        assert f"For row {number}," in scene.sentence.at(0)

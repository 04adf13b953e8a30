"""The numbers in the Explore scene's pictures, against the model itself."""

import numpy as np
import pytest

from boostviz import load_file
from boostviz.experiment import run_experiment
from boostviz.figures import theme
from boostviz.figures.explore import explore_scene
from boostviz.player.pack import pack
from boostviz.settings import Settings
from tests.runs import CASES, messy, own, run_of

WIDE = {
    "stumps": ({"dataset": "cancer"}, None),
    "categories and gaps": ({"early_stopping": True, "balanced": True}, messy(5)),
    "on a grid": ({"thresholds": "grid", "algorithm": "real"}, messy(4)),
    "observed": ({"thresholds": "observed", "algorithm": "huber"}, messy(3)),
    "nine classes": ({}, messy(4, 9)),
    "one-vs-rest": ({"multiclass": "ovr", "focus": 2}, messy(4, 3)),
    "gradient": ({"algorithm": "gradient", "subsample": 0.7}, messy(5)),
    "gradient, three classes": ({"algorithm": "gradient", "depth": 2, "focus": 1}, messy(4, 3)),
    "trees": ({"depth": 3}, messy(6)),
    "deep trees, many classes": ({"depth": 6}, messy(6, 20)),
    "sampled": ({"dataset": "long-servedio"}, None),
    "skewed": ({}, own(np.random.default_rng(0).lognormal(0, 5, (200, 3)), [0, 1, 1, 0] * 50)),
    "huge": ({}, own([[1e308, 1, -1e308], [1.7e308, 2, 0], [0, 3, 1e308]], [0, 1, 0])),
    "constant": ({}, own([[1, 5, np.nan]] * 3, [0, 1, 1])),
}


def wide_run(case):
    values, data = WIDE[case]
    return run_experiment(Settings.of(**{"dataset": "upload", "rounds": 12, **values}), data)


def charts(scene):
    return {chart.key: chart for chart in scene.charts}


def figures(run, round, **switches):
    return {chart.key: chart.figure(round, **switches) for chart in explore_scene(run).charts}


def points_in(figure, run, test=False):
    """The trace of rows, and those rows' features and classes."""
    trace, data = [t for t in figure.data if t.meta and "rows" in t.meta][test], run.data
    numbers = (data.test_row_numbers if test else data.row_numbers).tolist()
    rows = [numbers.index(number) for number in trace.customdata]
    X, codes = (data.X_test, data.test_codes) if test else (data.X, data.codes)
    return trace, X[rows], codes[rows]


def assert_true_pictures(run, rounds):
    scene = charts(explore_scene(run))
    for t in rounds:
        bars = [trace for trace in scene["stump"].figure(t).data if trace.type == "bar"]
        if t <= len(run.history):
            hatched = sum(np.abs(bar.y).sum() for bar in bars if bar.marker.pattern.shape)
            assert hatched == pytest.approx(run.history.errors[t - 1], abs=1e-6)
            assert sum(np.abs(bar.y).sum() for bar in bars) == pytest.approx(1, abs=1e-6)
        lanes = scene["boundary"].figure(t, test=True)
        for test in {False, len(run.data.X_test) > 0}:
            trace, X, codes = points_in(lanes, run, test)
            predicted, x = run.ensemble.predict(X, t), np.array(trace.x)
            right_side = predicted == (1 if run.ensemble.n_classes == 2 else codes)
            assert (np.sign(x) == np.where(right_side, 1, -1)).all()
            assert ((lanes.layout.xaxis.range[0] < x) & (x < lanes.layout.xaxis.range[1])).all()
            assert (np.round(trace.y) == codes).all()
            assert ((np.array(trace.marker.line.width) > 0) == (predicted != codes)).all()


@pytest.mark.parametrize("case", WIDE)
def test_hatched_bars_add_up_to_the_error_and_points_lie_on_their_predictions_side(case):
    run = wide_run(case)
    assert run.wide
    assert pack(explore_scene(run))
    assert_true_pictures(run, range(1, run.rounds + 1, 3))


@pytest.mark.parametrize("name", ["Telco-Customer-Churn.csv", "adult.data", "winequality-red.csv"])
def test_the_same_on_real_files(real_files, name):
    run = run_experiment(Settings.of("upload", rounds=20), load_file(real_files / name))
    assert_true_pictures(run, (1, 4, 20))


@pytest.mark.parametrize("case", ["stumps", "categories and gaps", "observed", "skewed"])
def test_a_bar_is_hatched_where_it_stands_on_another_classs_colour(case):
    run = wide_run(case)
    chart = charts(explore_scene(run))["stump"]
    for t in range(1, run.rounds + 1):
        traces = chart.figure(t).data
        for vote in (0, 1):
            areas = [a for a in traces if a.type == "scatter" and a.fill]
            spans = [
                box[:2]
                for area in areas
                if area.fillcolor == theme.region_colour(vote)
                for box in np.reshape(area.x, (-1, 6))
            ]
            for bar in (b for b in traces if b.type == "bar"):
                wrong_here = bar.marker.color != theme.class_colour(vote)
                for x in bar.x:
                    if any(low < x < high for low, high in spans):
                        assert bool(bar.marker.pattern.shape) == wrong_here


def test_the_ticks_of_the_score_axis_measure_the_points():
    run = wide_run("stumps")
    lanes = figures(run, 12)["boundary"]
    trace, X, _ = points_in(lanes, run)
    scores, axis = run.ensemble.scores(X), lanes.layout.xaxis
    assert len(axis.tickvals) >= 5
    for place, name in zip(axis.tickvals, axis.ticktext, strict=True):
        clear = np.abs(trace.x - place) > 1
        assert ((trace.x > place) == (scores > float(name.replace("−", "-"))))[clear].all()


@pytest.mark.parametrize("case", CASES)
def test_every_run_packs_and_draws_each_row_inside_the_axes(case):
    run = run_of(case)
    assert pack(explore_scene(run))
    for figure in map(figures(run, run.rounds).get, ("stump", "boundary")):
        x, (low, high) = np.array(points_in(figure, run)[0].x), figure.layout.xaxis.range
        assert len(x) == run.trained_rows.sum()
        assert not ((x <= low) | (high <= x)).any()


def with_outliers():
    X = np.random.default_rng(0).normal(size=(300, 2))
    y = (X.sum(axis=1) > 0) * 1
    X[:3], y[:3] = [[1e6, 0], [3e3, -1e4], [500, 1]], [0, 1, 0]
    return run_experiment(Settings.of("upload", rounds=30), own(X, y))


@pytest.mark.parametrize("case", ["moons", "deep", "samme", "missing", "one feature", "outliers"])
def test_on_a_map_each_point_sits_on_the_colour_of_its_prediction(case):
    run = with_outliers() if case == "outliers" else run_of(case)
    for t in (1, run.rounds):
        figure = figures(run, t)["boundary"]
        (regions, outline, *_), (trace, X, _) = figure.data, points_in(figure, run)
        cells = np.searchsorted(regions.y, trace.y) - 1, np.searchsorted(regions.x, trace.x) - 1
        shades = (regions.zmax + 1) // run.ensemble.n_classes
        assert (np.array(regions.z)[cells] // shades == run.ensemble.predict(X, t)).all()
        assert len(outline.x) > 0


def test_outliers_leave_most_of_a_map_to_the_other_rows():
    run = with_outliers()
    figure = figures(run, 1)["boundary"]
    assert np.ptp(points_in(figure, run)[0].x[3:]) > 0.55 * np.ptp(figure.layout.xaxis.range)
    assert figure.layout.xaxis.ticktext[-1] == "1000000"
    axis = run.space.axis(0)
    assert axis.value_at(float(axis.position(3e3))) == pytest.approx(3e3)


def test_a_stump_that_votes_one_class_everywhere_shows_no_cut():
    def cuts(t):
        lines = [a for a in figures(run_of("toy"), t)["stump"].data if a.mode == "lines"]
        return sum(len(line.x) for line in lines if line.line.width) // 3

    assert [cuts(t) for t in (1, 2, 3)] == [1, 1, 0]


def test_fifty_classes_have_fifty_colours():
    assert len(set(map(theme.class_colour, range(50)))) == 50


def test_bubble_area_follows_weight_on_one_scale_and_mistakes_are_ringed():
    run, ratios = run_of("moons"), []
    for round in (1, 7, 25):
        marker = points_in(figures(run, round)["stump"], run)[0].marker
        ratios += list((marker.size**2 / run.history.weights(round - 1))[marker.size > 6])
        wrong = run.trees[round - 1].predict(run.data.X) != run.data.codes
        np.testing.assert_array_equal(marker.line.width > 0, wrong)
    assert max(ratios) / min(ratios) < 1.07


def test_a_followed_rows_trail_is_its_weight_and_score():
    run = run_of("moons")
    weight, score = (chart.data[1]["y"].track for chart in explore_scene(run).trails)
    for t in (1, 9, 25):
        assert np.corrcoef(weight.at(t - 1) ** 2, run.history.weights(t))[0, 1] > 0.999
        by_score = np.argsort(run.ensemble.scores(run.data.X, t))
        assert (np.diff(score.at(t - 1)[by_score]) >= 0).all()


def test_the_sum_has_each_rounds_alpha():
    strip = explore_scene(run_experiment(Settings.of("line"))).sum
    assert (strip.symbols, strip.factors) == (["α₁", "α₂", "α₃"], ["0.42", "0.65", "0.75"])
    assert set(explore_scene(run_of("real")).sum.factors) == {""}


@pytest.mark.parametrize("link", [{"picture": "slice"}, {"x": 22}])
def test_a_slice_shows_each_split_and_says_it_is_a_slice(link):
    run = run_experiment(Settings.of("cancer", **link))
    stump, boundary = explore_scene(run).charts[:2]
    assert f"the other 28 features are held at row {run.space.through + 1}'s" in boundary.note
    for t, feature in enumerate(run.history.features[:12]):
        layout = stump.figure(t + 1).layout
        titles = layout.xaxis.title.text + layout.yaxis.title.text
        assert run.data.feature_names[feature] in titles


def test_the_sentence_for_the_ten_points():
    scene = explore_scene(run_experiment(Settings.of("line")))
    assert scene.sentence.at(2) == (
        "Round 3: wrong rows fall from 3 to 0. New rule: if x ≤ 5.5, vote −1, otherwise +1."
    )
    assert [values.at(2) for values in scene.readouts.values()] == ["0.1818", "0.7520", "0.0%"]


def test_a_run_with_no_rounds_has_no_charts_by_round():
    assert list(figures(run_of("no rounds"), 0)) == ["stump", "boundary", "roc"]


def test_the_roc_legend_names_a_class_without_test_rows():
    run = run_experiment(Settings.of("upload"), own(range(12), list("abababababcc"), test=4))
    named = [trace.name for trace in figures(run, 1)["roc"].data if trace.showlegend]
    assert sorted(named) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("no rounds", "no better than chance"),
        ("timestamps", "f0 ≤ 1700000000.5,"),
        ("toy on a grid", "New rule: if x₀ ≤ 0.9, vote −1, otherwise +1"),
        ("toy", "New rule: vote +1 on both sides"),
        ("missing and wide", "or is missing"),
        ("missing and wide", "if island is Biscoe"),
        ("early", "Early stopping chose this round"),
    ],
)
def test_sentences_name_what_happened(case, words):
    assert any(words in sentence for sentence in explore_scene(run_of(case)).sentence.values)


def test_names_reach_plotly_as_text():
    data = own([0, 1], ["<b>a</b>", "$x$"], feature_names=("<a href='x'>%{y}</a>",))
    figure = figures(run_experiment(Settings.of("upload"), data), 1)["stump"]
    assert figure.layout.xaxis.title.text == "&lt;a href='x'&gt;&#37;{y}&lt;/a&gt;"
    assert {"&lt;b&gt;a&lt;/b&gt;", "&#36;x&#36;"} <= {trace.name for trace in figure.data}


@pytest.mark.parametrize("case", CASES)
def test_wrong_rows_are_said_to_grow_only_where_each_one_does(case):
    run = run_of(case)
    history, note = run.history, charts(explore_scene(run))["stump"].note
    weights = list(history.staged_weights())
    for t in range(run.frames):
        claimed = "grow for the next round" in note.at(t)
        assert claimed == (t + 1 < len(history) and case != "huber" and not run.wide)
        if claimed:
            wrong = (history.learners[t].predict(run.data.X) != history.y) & run.trained_rows
            assert (weights[t + 1][wrong] > weights[t][wrong]).all()


def test_hard_regions_have_no_deeper_colour():
    boundary = charts(explore_scene(run_of("moons")))["boundary"]
    assert "Deeper colour" in boundary.figure().layout.title.subtitle.text
    assert "Deeper colour" not in boundary.figure(hard=True).layout.title.subtitle.text


@pytest.mark.parametrize("rate", [1.0, 1.5])
def test_a_perfect_learners_alpha_is_explained(rate):
    run = run_experiment(Settings.of("moons", depth=6, rate=rate))
    scene, last = explore_scene(run), run.rounds - 1
    assert run.history.errors[last] == 0
    assert "outvote" in scene.sentence.at(last)
    assert "outvote" not in scene.sentence.at(last - 1)


def test_rounds_that_early_stopping_leaves_out_say_so():
    run = run_of("early")
    told = explore_scene(run).sentence
    for t in range(1, run.rounds + 1):
        assert ("leaves this round out" in told.at(t - 1)) == (t > run.best_round)

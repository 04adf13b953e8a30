import numpy as np
import pytest

from boostviz.experiment import run_experiment
from boostviz.figures.explore import explore_scene
from boostviz.figures.maps import SMALLEST_BUBBLE
from boostviz.player.pack import pack
from boostviz.settings import Settings
from tests.runs import CASES, own, run_of


def figures(run, round):
    return {chart.key: chart.figure(round) for chart in explore_scene(run).charts}


def class_traces(figure, run):
    return [trace for trace in figure.data if trace.name in run.data.class_names]


@pytest.mark.parametrize("case", CASES)
def test_every_run_packs_and_draws_each_row_inside_the_axes(case):
    run = run_of(case)
    assert pack(explore_scene(run))
    drawn = figures(run, run.rounds)
    for key in ("stump", "boundary"):
        x = np.concatenate([trace.x for trace in class_traces(drawn[key], run)])
        low, high = drawn[key].layout.xaxis.range
        assert len(x) == run.trained_rows.sum()
        assert ((low < x) & (x < high)).all()


def test_a_run_with_no_rounds_has_no_charts_by_round():
    assert list(figures(run_of("no rounds"), 0)) == ["stump", "boundary", "roc"]


def test_the_roc_legend_names_a_class_without_test_rows():
    run = run_experiment(Settings.of("upload"), own(range(12), list("abababababcc"), test=4))
    named = [trace.name for trace in figures(run, 1)["roc"].data if trace.showlegend]
    assert sorted(named) == ["a", "b", "c"]


def test_the_sentence_for_the_ten_points():
    sentences = explore_scene(run_experiment(Settings.of("line"))).sentence
    assert sentences.at(2) == (
        "Round 3: if x ≤ 5.5, vote −1, otherwise +1. It gets 4 of 10 rows wrong, a weighted error "
        "of ε = 0.1818, and earns α = 0.7520. The ensemble's training error falls from 3 "
        "to 0 rows (0.0%)."
    )


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("no rounds", "no better than chance"),
        ("timestamps", "f0 ≤ 1700000000.5,"),
        ("toy on a grid", "Round 3: if x₀ ≤ 0.9, vote −1, otherwise +1"),
        ("toy", "Round 3: vote +1 on both sides"),
        ("missing and wide", "or is missing"),
        ("missing and wide", "if island is Biscoe"),
        ("early", "Early stopping chose this round"),
    ],
)
def test_sentences_name_what_happened(case, words):
    assert any(words in sentence for sentence in explore_scene(run_of(case)).sentence.values)


def test_bubble_area_follows_weight_on_one_scale_and_mistakes_are_ringed():
    run = run_of("moons")
    order = np.argsort(run.data.codes, kind="stable")
    ratios = []
    for round in (1, 7, 25):
        traces = class_traces(figures(run, round)["stump"], run)
        sizes = np.concatenate([trace.marker.size for trace in traces])
        ringed = np.concatenate([trace.marker.line.width for trace in traces]) > 0
        assert sizes.min() > SMALLEST_BUBBLE - 0.1
        ratios += list((sizes**2 / run.history.weights(round - 1)[order])[sizes > 6])
        wrong = run.trees[round - 1].predict(run.data.X) != run.data.codes
        np.testing.assert_array_equal(ringed, wrong[order])
    assert max(ratios) / min(ratios) < 1.07


def test_wide_data_shows_each_split_and_says_it_is_a_slice():
    run = run_experiment(Settings.of("cancer"))
    stump, boundary = explore_scene(run).charts[:2]
    assert (
        f"the other 28 features are held at row {run.space.through + 1}'s values" in boundary.note
    )
    for t, feature in enumerate(run.history.features[:12]):
        layout = stump.figure(t + 1).layout
        assert run.data.feature_names[feature] in (layout.xaxis.title.text, layout.yaxis.title.text)


def test_names_reach_plotly_as_text():
    data = own([0, 1], ["<b>a</b>", "$x$"], feature_names=("<a href='x'>%{y}</a>",))
    figure = figures(run_experiment(Settings.of("upload"), data), 1)["stump"]
    assert figure.layout.xaxis.title.text == "&lt;a href='x'&gt;&#37;{y}&lt;/a&gt;"
    assert {"&lt;b&gt;a&lt;/b&gt;", "&#36;x&#36;"} <= {trace.name for trace in figure.data}


def charts(scene):
    return {chart.key: chart for chart in scene.charts}


@pytest.mark.parametrize("case", CASES)
def test_wrong_rows_are_said_to_grow_only_where_each_one_does(case):
    run = run_of(case)
    history, note = run.history, charts(explore_scene(run))["stump"].note
    weights = list(history.staged_weights())
    for t in range(run.frames):
        claimed = "grow for the next round" in note.at(t)
        assert claimed == (t + 1 < len(history) and case != "huber")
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
    assert "outvote" in charts(scene)["alpha"].note.at(last)
    assert "outvote" not in scene.sentence.at(last - 1)


def test_rounds_that_early_stopping_leaves_out_say_so():
    run = run_of("early")
    told = explore_scene(run).sentence
    for t in range(1, run.rounds + 1):
        assert ("leaves this round out" in told.at(t - 1)) == (t > run.best_round)

"""What each built-in lesson says, against published figures and against its own runs."""

import re
import zlib
from fractions import Fraction
from functools import cache
from html import unescape
from itertools import pairwise

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.metrics import confusion_matrix, roc_auc_score, roc_curve, root_mean_squared_error

from boostviz.analysis.margins import margins
from boostviz.lessons.lesson import BUILT_IN, read_lesson
from boostviz.lessons.runs import RunCache
from boostviz.lessons.screens import lesson_screens
from boostviz.settings import Settings
from boostviz.text.explore import WRONG_RINGED

FILES = sorted(BUILT_IN.glob("*.md"), key=lambda path: int(path.name.split("-")[0]))


@cache
def opened(number):
    """A lesson's screens, and the very runs that they were made from."""
    path = FILES[number - 1]
    lesson = read_lesson(path.name, path.read_text(encoding="utf-8"))
    runs = RunCache(lesson)
    return lesson_screens(runs), runs


def said(number, part):
    screen = opened(number)[0][part - 1]
    text = f"{screen.text} {screen.ask} {screen.explanation}"
    return " ".join(unescape(re.sub("<.*?>", "", text)).split())


def answers(number):
    return [screen.choices[screen.right] for screen in opened(number)[0] if screen.ask]


def run(number, name):
    return opened(number)[1](name).run


def staged_predict(run, X):
    return map(run.ensemble.decide, run.ensemble.staged_scores(X))


def errors(run, rows="test"):
    """By round, from the model's own predictions. Entry 0 is padding."""
    X, codes = run.row_sets()[rows]
    return np.array([1, *(np.mean(said != codes) for said in staged_predict(run, X))])


def mistakes(run, t):
    return run.history.learners[t - 1].predict(run.data.X) != run.data.codes


def test_there_are_eleven():
    assert len(FILES) == 11


@pytest.mark.parametrize("number", range(1, 12))
def test_a_lesson_asks_then_ends_in_explore(number):
    shown, _ = opened(number)
    assert shown[0].ask
    assert all(screen.before != screen.show for screen in shown if screen.ask)
    assert Settings.from_link(shown[-1].explore.link()) == shown[-1].explore
    assert not any("{{" in said(number, part + 1) for part in range(len(shown)))


def test_three_stumps():
    toy = run(1, "toy")
    X, y = toy.data.X, toy.data.codes
    assert answers(1) == ["One", "One"]
    cuts = [X[:, f] <= at for f in (0, 1) for at in X[:, f]]
    assert min(min((cut != y).sum(), (cut == y).sum()) for cut in cuts) == 1
    assert "gets 1 of the 5 rows wrong" in said(1, 1)
    assert not (mistakes(toy, 1) & mistakes(toy, 2)).any()
    after_two = list(staged_predict(toy, X))[1]
    assert ((after_two != y) == mistakes(toy, 2)).all()
    assert "(0.9730 against 0.6931)" in said(1, 2)
    assert toy.history.learners[2].predict(X).all()
    assert "alone gets 2 rows wrong" in said(1, 2)
    assert "three together get 0 wrong" in said(1, 2)


def test_the_first_stump_does_not_say_that_the_run_ends_there():
    before = zlib.decompress(opened(1)[0][1].before)
    assert WRONG_RINGED().encode() in before
    assert b"round follows" not in before


def test_a_round_by_hand():
    assert answers(2) == ["Exactly half", "The third"]
    assert "is 3/10" in said(2, 1)
    assert "each has 1/6. Each of the others has 1/14" in said(2, 1)
    line = run(2, "line")
    expected = np.where(mistakes(line, 1), Fraction(1, 6), Fraction(1, 14)).astype(float)
    assert line.history.weights(1) == pytest.approx(expected)
    assert "1 3 3/10 0.4236 3 2 3 3/14 0.6496 3 3 4 2/11 0.7520 0" in said(2, 2)
    weights = line.history.weights(2)
    assert weights[mistakes(line, 3)].max() < weights[~mistakes(line, 3)].min()
    assert errors(run(2, "halved"), "training").min() == 0


def test_learning_rate():
    full, slow, double = (run(3, name) for name in ("full", "slow", "double"))
    quick, late = (np.argmax(errors(r, "training") <= 0.05) for r in (full, slow))
    assert answers(3) == [f"More than {5 * quick}", "Worse than tossing a coin"]
    assert f"It takes {late} rounds" in said(3, 1)
    assert len(set(slow.history.features[:3])) == 1
    assert np.ptp(slow.history.thresholds[:3]) < 0.1
    assert abs(errors(full)[-1] - errors(slow)[-1]) < 0.005
    swings = errors(double, "training")
    assert f"leaps to {swings[2]:.1%}" in said(3, 2)
    assert swings[3] < 0.2
    assert np.mean(mistakes(double, 1) != mistakes(double, 2)) > 0.95
    assert double.history.alphas[1] > double.history.alphas[0]
    assert f"puts {1 - swings[1]:.1%} of the weight" in said(3, 2)
    assert "rate 1 would put 50.0%" in said(3, 2)
    assert errors(run(3, "half"), "training").min() <= 0.05


def test_depth():
    assert answers(4) == ["Yes, but it takes more", "Over 30%: little better than a coin"]
    assert "would need 1 round." in said(4, 1)
    slanted = run(4, "slanted")
    assert f"in round {errors(slanted, 'training').argmin()}." in said(4, 1)
    assert errors(slanted)[-1] > 0
    stumps, trees = run(4, "stumps"), run(4, "trees")
    assert 0.4 < errors(stumps)[-1] < 0.6
    assert errors(trees)[-1] < 0.02
    # What moving up does to a sum of stumps is the same on the left as on the right.
    corners = stumps.ensemble.scores([[-0.5, -0.5], [-0.5, 0.5], [0.5, -0.5], [0.5, 0.5]])
    assert corners[1] - corners[0] == pytest.approx(corners[3] - corners[2])
    assert errors(run(4, "spirals"))[-1] < 0.1


def test_margins():
    assert answers(5) == ["Roughly half of that", "Lower"]
    discrete, real, long = (run(5, name) for name in ("discrete", "real", "long"))
    assert (len(real.data.X), len(real.data.X_test), real.rounds) == (2_000, 10_000, 400)
    assert 0.11 <= errors(discrete)[-1] <= 0.14
    assert errors(real)[-1] == pytest.approx(0.058, abs=0.01)  # the book's figure
    assert f"It is {errors(real)[-1]:.1%}" in said(5, 1)
    leaves = real.trees[0].leaves(real.data.X)
    small, large = sorted(np.unique(leaves), key=lambda leaf: (leaves == leaf).sum())
    votes = real.history.node_scores(0)
    assert votes[small] > 5 * abs(votes[large])

    perfect = int(errors(long, "training").argmin())
    tested = errors(long)
    assert f"falls from {tested[perfect]:.1%} to {tested[-1]:.1%}" in said(5, 2)
    assert tested[-1] < 0.8 * tested[perfect]
    low, high = (
        margins(long.ensemble, long.data.X, long.data.codes, t).min() for t in (perfect, 150)
    )
    assert 0 < low < 0.05 < 0.2 < high
    assert f"rises from {low:.4f} to {high:.4f}" in said(5, 2)
    assert 0 in errors(run(5, "circles"), "training")[:-20]


def test_wrong_labels():
    assert answers(6) == ["At least twice as high", "20% to 40%"]
    noisy = run(6, "noisy")
    assert "labels of 45 of these 300" in said(6, 1)
    assert errors(noisy)[30] < 0.07 < 0.1 < errors(noisy)[1000] < 0.14
    assert errors(noisy, "training")[1000] < errors(noisy, "training")[30]
    # With two classes at rate 1, the rows of lowest margin are the heaviest.
    found = noisy.data.flipped[noisy.history.weights(100).argsort()[-45:]].sum()
    assert f"{found} of the 45 rows" in said(6, 1)
    assert found / 45 == pytest.approx(0.86, abs=0.05)
    stopped = run(6, "stopped")
    assert errors(stopped)[stopped.best_round] < errors(noisy)[1000] / 2


def test_the_trap():
    clean, flipped = run(6, "clean"), run(6, "flipped")
    assert ((clean.data.X.sum(axis=1) > 0) == clean.data.codes).all()
    assert errors(clean, "training")[100] <= 0.001
    assert errors(clean)[100] <= 0.003
    assert 0.30 <= errors(flipped, "training")[100] <= 0.34
    assert errors(flipped)[100] > errors(flipped)[1]
    assert f"It is {errors(flipped)[100]:.1%}" in said(6, 2)
    unanimous = abs(flipped.data.X.sum(axis=1)) == 21
    assert unanimous.mean() == pytest.approx(0.25, abs=0.02)
    weights = flipped.history.weights(100)
    assert weights[unanimous & flipped.data.flipped].mean() > 3 * weights.mean()
    wrong = flipped.ensemble.predict(flipped.data.X_test) != flipped.data.test_codes
    assert (abs(flipped.data.X_test[wrong].sum(axis=1)) == 1).all()


def test_three_species():
    assert answers(7) == ["Two to five", "Setosa"]
    samme, ovr, sepals = (run(7, name) for name in ("samme", "ovr", "sepals"))
    assert all("petal" in name for name in samme.data.feature_names)
    assert all("sepal" in name for name in sepals.data.feature_names)
    error = samme.history.errors[0]
    assert samme.history.alphas[0] == pytest.approx(np.log((1 - error) / error) / 2 + np.log(2) / 2)
    X = samme.data.X
    (left_out,) = {0, 1, 2} - set(samme.history.learners[0].predict(X))
    assert (samme.data.codes[mistakes(samme, 1)] == left_out).all()
    assert left_out in samme.history.learners[1].predict(X)
    assert [len(set(said)) for said in staged_predict(samme, X)][:3] == [2, 2, 3]
    assert "It needs 3." in said(7, 1)
    assert [len(history) for history in ovr.ensemble.histories] == [1, 50, 50]
    assert errors(ovr, "training")[1] < errors(samme, "training")[1]
    assert errors(ovr)[-1] == errors(samme)[-1]
    assert sepals.history.errors.max() > 0.5


def test_real_data():
    assert answers(8) == ["1 to 5", "0.9 to 0.99"]
    cancer = run(8, "cancer")
    X, malignant = cancer.data.X_test, cancer.data.y_test == "malignant"
    (_, alarms), (missed, _) = confusion_matrix(malignant, cancer.ensemble.predict(X) == 1)
    assert f"It misses {missed}, and raises {alarms} false alarms" in said(8, 1)
    assert f"After {errors(cancer, 'training').argmin()} rounds" in said(8, 1)
    scores = list(cancer.ensemble.staged_scores(X))
    one, ten, last = (f"{roc_auc_score(malignant, scores[t]):.4f}" for t in (0, 9, 99))
    assert re.search(f"AUC of {one}.*They have {ten}.*AUC is {last}", said(8, 2))
    assert len(roc_curve(malignant, scores[0])[0]) == 3
    assert all(len(set(a)) < len(set(b)) for a, b in pairwise([scores[0], scores[9], scores[99]]))


def test_the_horse_colic_recipe_prints_the_books_table(real_files, monkeypatch, capsys):
    recipe = re.search(r"```python\n(.*?)```", FILES[7].read_text(encoding="utf-8"), re.DOTALL)
    monkeypatch.chdir(real_files)
    exec(recipe[1], {})
    assert capsys.readouterr().out.splitlines()[1:] == [
        "1 85 18 0.677872",
        "10 69 16 0.858692",
        "50 56 14 0.895441",
        "100 57 15 0.906955",
        "500 47 17 0.935416",
        "1000 42 21 0.946049",
        "10000 33 22 0.963321",
    ]


def opening_rounds(number):
    return [part.show.round for part in opened(number)[1].lesson.parts if part.ask]


def signed_scores(run, t):
    return (2 * run.data.codes - 1) * run.ensemble.scores(run.data.X, t)


def test_exponential_loss():
    assert answers(9) == ["It falls", "Well on the wrong side"]
    moons, noisy = run(9, "moons"), run(9, "noisy")
    assert opening_rounds(9) == [8, noisy.rounds]
    losses = np.cumprod(moons.history.normalisers)  # ∏Z is the mean exponential loss
    assert f"from {losses[6]:.4f} to {losses[7]:.4f}" in said(9, 1)
    assert (np.diff(losses) < 0).all()
    before, after = signed_scores(moons, 7), signed_scores(moons, 8)
    assert (after < 0).sum() > 2 * (before < 0).sum()
    assert after[(after < 0) & (before > 0)].min() > -0.5
    assert f"at margin −{-signed_scores(noisy, 30).min():.4f}" in said(9, 2)


def test_residuals():
    assert answers(10) == ["Between 6 and 7", "Left of the jump", "About the noise: 0.1 to 0.3"]
    assert opening_rounds(10) == [1, 2, run(10, "curve").rounds]
    ten = opened(10)[1]("ten")
    squares = [10 * ten.typical_error(t) ** 2 for t in (1, 2, 6)]
    assert squares == pytest.approx([1.9300, 0.8007, 0.1722], abs=1e-4)  # Li Hang's example 8.2
    assert (ten.threshold(1), ten.threshold(2)) == (6.5, 3.5)
    assert "the mean, 7.3070," in said(10, 1)
    deep = opened(10)[1]("deep")
    assert deep.typical_error() < deep.settings.noise / 4
    assert deep.best_round() < 30


def test_outliers():
    assert answers(11) == ["Over 50% more", "More than half"]
    assert opening_rounds(11) == [run(11, "squared").rounds] * 2
    sizes = {}
    for name in ("clean", "squared", "absolute", "huber"):
        data, loss = run(11, name).data, run(11, name).settings.loss
        theirs = GradientBoostingRegressor(loss=loss, learning_rate=0.5, max_depth=1)
        predicted = theirs.fit(data.X, data.y).predict(data.X_test)
        sizes[name] = root_mean_squared_error(data.y_test, predicted)
        assert opened(11)[1](name).test_typical_error() == pytest.approx(sizes[name], abs=0.02)
    assert f"It leaves {sizes['squared']:.4f}" in said(11, 1)
    assert max(sizes["absolute"], sizes["huber"]) < 1.3 * sizes["clean"]

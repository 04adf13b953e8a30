import numpy as np
import pytest
from sklearn import metrics
from sklearn.calibration import calibration_curve

from boostviz import AdaBoost, load_file
from boostviz.analysis.ranking import confusion_matrices, every_threshold, outcomes_at, rank
from tests.runs import run_of

KINDS = ["moons", "real", "huber", "samme", "one-vs-rest", "early", "missing"]


def ranked_by_round(run, X):
    if run.ensemble.n_classes == 2:
        return list(run.ensemble.staged_scores(X))
    return [run.ensemble.probabilities(s)[:, 1] for s in run.ensemble.staged_scores(X)]


@pytest.mark.parametrize("case", KINDS)
def test_areas_are_scikit_learns_in_every_round(case, monkeypatch):
    monkeypatch.setattr("boostviz.analysis.metrics.BLOCK_CELLS", 500)
    run = run_of(case)
    X, codes = run.row_sets()["test"]
    ranking, scores = rank(run.ensemble, X, codes, 1), ranked_by_round(run, X)
    assert ranking.curves.auc == pytest.approx(
        [metrics.roc_auc_score(codes == 1, s) for s in scores]
    )
    assert ranking.average_precision == pytest.approx(
        [metrics.average_precision_score(codes == 1, s) for s in scores]
    )
    precision, recall, _ = metrics.precision_recall_curve(codes == 1, scores[-1])
    last = slice(-ranking.curves.lengths[-1], None)
    assert ranking.precision[last] == pytest.approx(precision[::-1])
    assert ranking.curves.true_rate[last] == pytest.approx(recall[::-1])


@pytest.mark.parametrize("case", KINDS)
def test_a_thresholds_outcomes_are_scikit_learns(case):
    run = run_of(case)
    X, codes = run.row_sets()["test"]
    scores = ranked_by_round(run, X)
    threshold = np.sort(scores[-1])[len(X) // 2]  # on a score, which is then not above it
    at = outcomes_at(run.ensemble, X, codes, 1, threshold)
    for t in (0, len(scores) - 1):
        truth = codes == 1, scores[t] > threshold
        assert at.counts[t].tolist() == metrics.confusion_matrix(*truth).tolist()
        expected = metrics.precision_recall_fscore_support(
            *truth, average="binary", zero_division=np.nan
        )[:3]
        assert (at.precision[t], at.recall[t], at.f1[t]) == pytest.approx(expected, nan_ok=True)
        assert at.accuracy[t] == pytest.approx(metrics.accuracy_score(*truth))


def test_every_threshold_walks_the_roc_curve():
    run = run_of("moons")
    X, codes = run.row_sets()["test"]
    thresholds, at = every_threshold(run.ensemble, X, codes, 1, 9)
    scores = ranked_by_round(run, X)[8]
    false, true, _ = metrics.roc_curve(codes, scores, drop_intermediate=False)
    assert at.false_rate[::-1] == pytest.approx(false[1:-1])
    assert at.recall[::-1] == pytest.approx(true[1:-1])
    assert at.recall == pytest.approx([(scores[codes == 1] > cut).mean() for cut in thresholds])


def test_confusion_matrices_follow_the_predictions():
    run = run_of("missing and wide")
    X, codes = run.row_sets()["test"]
    model = run.settings.estimator().fit(run.data.X, run.data.codes)
    expected = [metrics.confusion_matrix(codes, p).tolist() for p in model.staged_predict(X)]
    assert confusion_matrices(run.ensemble, X, codes, 3).tolist() == expected


def test_rows_of_one_class_cannot_be_ranked():
    run = run_of("moons")
    X, codes = run.row_sets()["test"]
    assert all(rank(run.ensemble, X[codes == k], codes[codes == k], 1) is None for k in (0, 1))


def test_horse_colic(real_files):
    data = load_file(
        real_files / "horseColicTraining2.txt", label=-1, test=real_files / "horseColicTest2.txt"
    )
    model = AdaBoost(100, thresholds="grid").fit(data.X, data.codes).ensemble_
    frames = [0, 9, 49, 99]
    assert rank(model, data.X, data.codes, 1).curves.auc[frames] == pytest.approx(
        [0.677872, 0.858692, 0.895441, 0.906955], abs=1e-6
    )
    counts = outcomes_at(model, data.X_test, data.test_codes, 1, 0.0).counts[frames]
    assert (counts[:, 0, 1] + counts[:, 1, 0]).tolist() == [18, 16, 14, 15]


@pytest.mark.parametrize("case", ["moons", "samme", "one-vs-rest"])
def test_calibration_is_scikit_learns(case):
    run = run_of(case)
    ensemble, (X, codes) = run.ensemble, run.row_sets()["training"]
    found = rank(ensemble, X, codes, 1).calibration
    for frame, scores in enumerate(ensemble.staged_scores(X)):
        probabilities, filled = ensemble.probabilities(scores)[:, 1], found.rows[frame] > 0
        observed, predicted = calibration_curve(codes == 1, probabilities, n_bins=10)
        assert found.observed[frame, filled] == pytest.approx(observed)
        assert found.predicted[frame, filled] == pytest.approx(predicted)
        gap = np.average(np.abs(observed - predicted), weights=found.rows[frame, filled])
        assert found.gap[frame] == pytest.approx(gap)

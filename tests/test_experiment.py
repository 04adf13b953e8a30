import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from boostviz import load_file
from boostviz.data.dataset import Dataset
from boostviz.experiment import measure, run_experiment
from boostviz.settings import Settings


def test_the_worked_examples_open_as_published():
    toy, line = (run_experiment(Settings.of(name)) for name in ("toy", "line"))
    assert toy.history.alphas == pytest.approx([0.6931, 0.9730, 0.8959], abs=5e-5)
    assert line.history.thresholds.tolist() == [2.5, 8.5, 5.5]
    assert measure(line).train.wrong.tolist() == [3, 3, 0]
    blobs, iris = (measure(run_experiment(Settings.of(name))) for name in ("blobs", "iris"))
    assert (blobs.test.rows, blobs.test.wrong[-1], len(blobs.test.wrong)) == (165, 2, 20)
    assert (iris.train.wrong[-1], iris.test.wrong[-1], iris.test.wrong[0]) == (0, 0, 2)


def test_horse_colic(real_files):
    data = load_file(
        real_files / "horseColicTraining2.txt", test=real_files / "horseColicTest2.txt"
    )
    results = measure(run_experiment(Settings.of("upload", thresholds="grid", rounds=1000), data))
    rounds = np.array([1, 10, 50, 100, 500, 1000]) - 1
    assert results.train.wrong[rounds].tolist() == [85, 69, 56, 57, 47, 42]
    assert results.test.wrong[rounds].tolist() == [18, 16, 14, 15, 17, 21]
    published = [0.677872, 0.858692, 0.895441, 0.906955, 0.935416, 0.946049]
    assert results.train.auc[rounds] == pytest.approx(published, abs=5e-7)


@pytest.mark.parametrize("multiclass", ["samme", "ovr"])
def test_three_class_auc_is_scikit_learns(multiclass):
    run = run_experiment(Settings.of("iris", species="all", rounds=15, multiclass=multiclass))
    staged = (
        run.settings.estimator()
        .fit(run.data.X, run.data.codes)
        .staged_predict_proba(run.data.X_test)
    )
    expected = [roc_auc_score(run.data.test_codes, p, multi_class="ovr") for p in staged]
    assert measure(run).test.auc == pytest.approx(expected)


def test_validation_rows_are_not_counted_as_training():
    run = run_experiment(Settings.of("moons", early_stopping=True, flip=0.1))
    records = measure(run).metrics
    model = run.settings.estimator().fit(run.data.X, run.data.codes)
    assert [record.rows for record in records.values()] == [224, 56, 120]
    assert records["validation"].error == pytest.approx(model.validation_errors_)


def test_training_on_the_two_shown_features():
    run = run_experiment(Settings.of("wine", x=6, y=0, shown_only=True))
    assert run.data.feature_names == ("flavanoids", "alcohol")
    assert (run.shown, run.plane.hidden) == ((0, 1), 0)


def test_a_class_seen_only_in_test_rows_counts_as_wrong():
    X = np.arange(4.0)[:, None]
    data = Dataset(X, np.array([*"bbcc"]), X, np.array([*"abcc"]), ("x",), ("a", "b", "c"))
    run = run_experiment(Settings.of("upload"), data)
    assert run.data.classes == ("b", "c", "a")
    assert measure(run).test.wrong.tolist() == [1]

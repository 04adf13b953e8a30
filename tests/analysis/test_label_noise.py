import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier

from boostviz import AdaBoost, DataError, load_dataset
from boostviz.analysis.label_noise import flip_labels, sweep_noise
from boostviz.explain.compare import explain_noise
from boostviz.settings import ModelSettings
from tests.runs import own


@pytest.mark.parametrize("classes", [2, 5])
def test_exactly_the_share_is_flipped_and_larger_shares_add_to_it(classes):
    codes = np.arange(200) % classes
    few, many = (flip_labels(codes, share, seed=1) for share in (0.1, 0.3))
    assert [(few != codes).sum(), (many != codes).sum()] == [20, 60]
    assert (many[few != codes] == few[few != codes]).all()
    assert set(many) == set(codes)


def test_each_point_is_a_plain_fit_to_the_flipped_labels():
    data = load_dataset("moons")
    sweep = sweep_noise(ModelSettings(15, 0.5), data, repeats=2, shares=(0.0, 0.2))
    models = {
        "discrete": AdaBoost(15, 0.5),
        "huber": AdaBoost(15, 0.5, algorithm="huber"),
        "forest": RandomForestClassifier(50, random_state=0),
    }
    for name, model in models.items():
        for place, codes in enumerate((data.codes, flip_labels(data.codes, 0.2, seed=1))):
            right = model.fit(data.X, codes).score(data.X_test, data.test_codes)
            assert sweep.errors[name][place, 1] == pytest.approx(1 - right)


def test_labels_that_the_generator_flipped_are_put_right_first():
    clean, flipped = (
        sweep_noise(ModelSettings(10), load_dataset("moons", flip=flip), 1, shares=(0.0,)).errors
        for flip in (0.0, 0.4)
    )
    assert clean == flipped


def test_a_tenth_of_labels_flipped_ruins_boosting_on_long_and_servedio():
    data = load_dataset("long-servedio")
    sweep = sweep_noise(ModelSettings(100), data, 1, shares=(0.0, 0.1))
    clean, noisy = sweep.errors["discrete"][:, 0]
    assert clean <= 0.01  # scikit-learn's AdaBoost gives 0 to 1% on these splits, over five seeds
    assert 0.25 <= noisy <= 0.35
    theirs = AdaBoostClassifier(n_estimators=100, random_state=0)
    theirs.fit(data.X, flip_labels(data.codes, 0.1, seed=0))
    assert noisy == pytest.approx(1 - theirs.score(data.X_test, data.test_codes), abs=0.005)


def test_it_says_why_it_cannot_run():
    with pytest.raises(DataError, match="test share"):
        sweep_noise(ModelSettings(), load_dataset("toy"))
    with pytest.raises(DataError, match="at least 20"):
        sweep_noise(ModelSettings(), load_dataset("moons", size=20))
    huge = own(np.arange(40) * 1e300, np.arange(40) % 2, test=10)
    sweep = sweep_noise(ModelSettings(3), huge, 1, shares=(0.0,))
    assert list(sweep.errors) == ["discrete", "huber"]
    assert "32-bit" in explain_noise(sweep)

import numpy as np
import pytest
from sklearn.datasets import load_iris, make_blobs
from sklearn.model_selection import train_test_split

from boostviz import load_dataset
from boostviz.data.builtin import SOURCES

BUILT_IN = [name for name, source in SOURCES.items() if source.make]
GENERATED = [name for name in BUILT_IN if "balance" in SOURCES[name].options]


def assert_same_split(data, X, X_test, y, y_test):
    np.testing.assert_array_equal(data.X, X)
    np.testing.assert_array_equal(data.X_test, X_test)
    np.testing.assert_array_equal(data.codes, y)
    np.testing.assert_array_equal(data.test_codes, y_test)


def test_the_picker_starts_with_the_worked_examples():
    assert list(SOURCES)[:5] == ["toy", "blobs", "iris", "upload", "moons"]


def test_blobs_are_the_well_known_ones():
    X, y = make_blobs(n_samples=550, n_features=2, centers=2, cluster_std=2.2, random_state=40)
    split = train_test_split(X, y, test_size=0.3, random_state=43)
    assert_same_split(load_dataset("blobs"), *split)


def test_iris_opens_as_setosa_against_the_rest_on_two_features():
    X, y = load_iris(return_X_y=True)
    split = train_test_split(X[:, :2], y == 0, test_size=0.2, random_state=42)
    assert_same_split(load_dataset("iris"), *split)


def test_iris_offers_all_features_and_species():
    data = load_dataset("iris", features=(), species="all")
    assert data.X.shape == (120, 4)
    assert data.classes == ("setosa", "versicolor", "virginica")


@pytest.mark.parametrize("name", GENERATED)
def test_size_balance_flips_and_seed(name):
    options = {"size": 400, "balance": 0.2, "test_share": 0.25}
    clean, noisy = load_dataset(name, **options), load_dataset(name, flip=0.1, **options)
    assert (len(clean.X), len(clean.X_test)) == (300, 100)
    assert clean.codes.sum() + clean.test_codes.sum() == 80
    np.testing.assert_array_equal(clean.X, noisy.X)
    np.testing.assert_array_equal(clean.y_test, noisy.y_test)
    np.testing.assert_array_equal(clean.y != noisy.y, noisy.flipped)
    assert noisy.flipped.sum() == 30
    assert not np.array_equal(clean.X, load_dataset(name, seed=5, **options).X)


@pytest.mark.parametrize("angle", [0, 30, 90, 135])
def test_the_diagonal_lies_at_its_angle(angle):
    data = load_dataset("diagonal", angle=angle)
    normal = [-np.sin(np.radians(angle)), np.cos(np.radians(angle))]
    np.testing.assert_array_equal(data.X @ normal > 0, data.codes)


def test_each_generated_rule_holds_without_noise():
    xor, spheres, trap = map(load_dataset, ["xor", "spheres", "long-servedio"])
    np.testing.assert_array_equal(xor.X.prod(axis=1) < 0, xor.codes)
    np.testing.assert_array_equal((spheres.X**2).sum(axis=1) > 9.34, spheres.codes)
    assert (spheres.X.shape, spheres.X_test.shape) == ((2000, 10), (10_000, 10))
    agreement = trap.X.sum(axis=1) * (2 * trap.codes - 1)
    assert set(agreement) == {1, 21}
    assert np.mean(agreement == 21) == pytest.approx(0.25, abs=0.02)

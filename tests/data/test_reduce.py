from dataclasses import replace

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer
from sklearn.metrics import mutual_info_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from boostviz import DataError, load_file
from boostviz.data.dataset import Dataset
from boostviz.data.reduce import (
    keep_features,
    mutual_information,
    principal_components,
    top_features,
)


def dataset(X, y, held=20):
    names = tuple(f"f{at}" for at in range(X.shape[1]))
    return Dataset(X[held:], y[held:], X[:held], y[:held], names, tuple(np.unique(y)))


def correlated(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(200, 3)) @ rng.normal(size=(3, 8)) + rng.normal(0, 0.2, (200, 8))
    X = X * 10.0 ** rng.integers(-3, 4, 8) + rng.normal(size=8)
    X[rng.random(X.shape) < 0.02] = np.nan
    return dataset(X, rng.integers(3, size=200))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("components", [2, 0.95])
def test_components_agree_with_scikit_learn(seed, components):
    data = correlated(seed)
    oracle = make_pipeline(SimpleImputer(), StandardScaler(), PCA(components)).fit(data.X)
    reduced = principal_components(data, components)
    np.testing.assert_allclose(reduced.X, oracle.transform(data.X), atol=1e-7)
    np.testing.assert_allclose(reduced.X_test, oracle.transform(data.X_test), atol=1e-7)


def test_components_of_huge_constant_and_empty_features():
    X = np.column_stack([np.arange(8) * 1e300, np.full(8, 0.1), np.full(8, np.nan)])
    reduced = principal_components(dataset(X, np.arange(8) % 2, held=0), 2)
    np.testing.assert_allclose(reduced.X[:, 0], (np.arange(8) - 3.5) / np.arange(8).std())
    assert (reduced.feature_names, reduced.X_test.shape) == (("PC1",), (0, 1))
    with pytest.raises(DataError, match="constant"):
        principal_components(dataset(X[:, 1:], np.arange(8) % 2, held=0), 2)


def test_information_is_scikit_learns_less_what_chance_gives():
    rng = np.random.default_rng(0)
    y = rng.integers(3, size=500)
    X = (y[:, None] + rng.binomial(3, [0.05, 0.2, 0.5], (500, 3))) % 4.0
    X[:30] = np.nan
    expected = [
        mutual_info_score(y, np.nan_to_num(values, nan=9).astype(int)) - 4 * 2 / (2 * 500)
        for values in X.T
    ]
    np.testing.assert_allclose(mutual_information(dataset(X, y, held=0)), expected)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_feature_that_is_nearly_always_one_value_can_win(sign):
    rng = np.random.default_rng(0)
    y = (rng.random(2000) < 0.04).astype(int)
    X = rng.normal(size=(2000, 4))
    X[:, 1] += y
    X[:, 2] = sign * y * rng.random(2000)
    assert top_features(dataset(X, y), 2).feature_names == ("f2", "f1")


@pytest.mark.parametrize(("reduce", "size"), [(top_features, 3), (principal_components, 0.95)])
def test_test_rows_have_no_say(reduce, size):
    data = correlated(0)
    other = replace(data, X_test=data.X_test[:, ::-1] * 1e6, y_test=data.y_test[::-1])
    assert np.array_equal(reduce(data, size).X, reduce(other, size).X, equal_nan=True)


def test_further_rows_go_through_the_same_steps():
    content = b"a,b,kind,y\n1,9,u,p\n2,4,v,q\n3,7,w,p\n5,1,v,q\n"
    data = principal_components(keep_features(load_file(content, test_share=0), [3, 0, 1]), 2)
    np.testing.assert_allclose(data.reading.encode(content)[1], data.X)


@pytest.mark.parametrize(
    ("reduce", "size"),
    [(keep_features, [8]), (keep_features, [1, 1]), (top_features, 0), (principal_components, 2.5)],
)
def test_impossible_sizes_are_refused(reduce, size):
    with pytest.raises(DataError):
        reduce(correlated(0), size)

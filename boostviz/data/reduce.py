"""Fewer features: chosen, most informative, or principal components. Fitted on training rows."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import numpy as np

from boostviz.data.dataset import Dataset
from boostviz.data.errors import DataError, Note
from boostviz.text import Message
from boostviz.text import data as messages
from boostviz.text.formats import FEATURES, percent, quoted

_MOST_BINS = 16
_NEIGHBOURS = 3
_SAMPLED_CELLS, _SAMPLED_ROWS = 400_000, (1_000, 10_000)


def keep_features(data: Dataset, indices: Iterable[int]) -> Dataset:
    kept = [int(index) for index in indices]
    count = len(data.feature_names)
    if not kept or len(set(kept)) < len(kept) or not all(0 <= index < count for index in kept):
        raise DataError(messages.BAD_FEATURES(last=count - 1))
    return _kept(data, kept, messages.KEPT, count)


def top_features(data: Dataset, k: int) -> Dataset:
    """The k features that say most about the label, the most informative first."""
    if k < 1:
        raise DataError(messages.NO_FEATURE_KEPT())
    kept = np.argsort(-mutual_information(data).round(12), kind="stable")[:k].tolist()
    return _kept(data, kept, messages.KEPT_TOP, len(kept))


def mutual_information(data: Dataset) -> np.ndarray:
    """(features,) nats shared by the label and each feature."""
    return _class_information(data) if data.classes else _target_information(data)


def _target_information(data: Dataset) -> np.ndarray:
    """scikit-learn's estimate from nearest neighbours, on a sample of a large table.

    A feature is measured on the rows that have it, and counts by their share.
    """
    from sklearn.feature_selection import mutual_info_regression

    scores = np.zeros(data.X.shape[1])
    most = np.clip(_SAMPLED_CELLS // len(scores), *_SAMPLED_ROWS)
    rows = np.sort(np.random.default_rng(0).permutation(len(data.X))[:most])
    for feature, column in enumerate(data.X[rows].T):
        known = ~np.isnan(column)
        x, y = column[known], data.y[rows][known]
        distinct = len(np.unique(x))
        if len(x) > _NEIGHBOURS and distinct > 1:
            pair = distinct == 2
            x = x == x[0] if pair else x / np.abs(x).max()  # keeps squares finite
            (shared,) = mutual_info_regression(
                x[:, None], y, discrete_features=pair, n_neighbors=_NEIGHBOURS, random_state=0
            )
            scores[feature] = shared * known.mean()
    return scores


def _class_information(data: Dataset) -> np.ndarray:
    """(features,) nats shared by the class and each feature, cut into bins of equal count.

    Missing cells have a bin of their own. What chance alone would give (Miller and Madow's
    correction) is taken off, or features with many values would win on small tables.
    """
    rows, classes = len(data.X), len(data.classes)
    bins = int(np.clip(np.sqrt(rows / 2), 2, _MOST_BINS))
    scores = np.zeros(data.X.shape[1])
    for feature in range(len(scores)):
        values = np.ascontiguousarray(data.X[:, feature])
        ordered = np.sort(values)
        ordered = ordered[: np.searchsorted(ordered, np.nan)]
        if not len(ordered):
            continue
        edges = ordered[np.flatnonzero(np.append(ordered[1:] != ordered[:-1], True))]
        if len(edges) > bins:
            cuts = ordered[np.arange(1, bins + 1) * len(ordered) // bins - 1]
            edges, repeats = np.unique(cuts, return_counts=True)
            # A value that fills whole bins gets its own, or it would hide the rarer ones below it.
            edges = np.union1d(edges, np.nextafter(edges[repeats > 1], -np.inf))
        cells = np.searchsorted(edges, values) * classes + data.codes
        joint = np.bincount(cells, minlength=(len(edges) + 1) * classes).reshape(-1, classes) / rows
        by_bin, by_class, seen = joint.sum(axis=1), joint.sum(axis=0), joint > 0
        shared = joint[seen] @ np.log(joint[seen] / np.outer(by_bin, by_class)[seen])
        freedom = (np.count_nonzero(by_bin) - 1) * (np.count_nonzero(by_class) - 1)
        scores[feature] = shared - freedom / (2 * rows)
    return scores


def principal_components(data: Dataset, components: float) -> Dataset:
    """A whole number of components, or as many as hold a share (below 1) of the variance.

    Features are standardised, and a missing cell takes its feature's training mean.
    """
    if not components > 0 or (components > 1 and components % 1):
        raise DataError(messages.BAD_COMPONENTS())
    from sklearn.decomposition import PCA

    # Dividing by the largest size first keeps squares finite.
    size = np.fmax(np.fmax.reduce(data.X), -np.fmin.reduce(data.X))
    size = np.where(size > 0, size, 1.0)
    X = data.X / size
    mean = np.nansum(X, axis=0) / np.maximum((~np.isnan(X)).sum(axis=0), 1)
    X = np.nan_to_num(np.subtract(X, mean, out=X), copy=False)
    spread = X.std(axis=0)
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-14)
    if not scale.any():
        raise DataError(messages.ALL_CONSTANT())
    pca = PCA(svd_solver="covariance_eigh").fit(np.multiply(X, scale, out=X))
    shares = np.cumsum(pca.explained_variance_ratio_)
    count = np.searchsorted(shares, components - 1e-12) + 1 if components < 1 else components
    count = min(int(count), int((pca.explained_variance_ > 1e-10).sum()))
    # Two loadings can tie for the largest, and rounding error must not decide the sign.
    axes = pca.components_[:count].T
    axes = axes * np.sign(axes[np.abs(axes).round(12).argmax(axis=0), np.arange(count)])
    return _mapped(
        data,
        partial(_project, size=size, mean=mean, axes=axes * scale[:, None]),
        tuple(f"PC{number + 1}" for number in range(count)),
        messages.PROJECTED(count, features=FEATURES(len(size)), share=percent(shares[count - 1])),
        categories=None,
    )


def _project(X: np.ndarray, size: np.ndarray, mean: np.ndarray, axes: np.ndarray) -> np.ndarray:
    return np.nan_to_num(X / size - mean, copy=False) @ axes


def _kept(data: Dataset, indices: list[int], message: Message, count: int) -> Dataset:
    names = tuple(data.feature_names[index] for index in indices)
    categories = data.categories and {n: c for n, c in data.categories.items() if n in names}
    step = partial(np.take, indices=indices, axis=1)
    note = message(n=len(names), features=FEATURES(count), names=quoted(names))
    return _mapped(data, step, names, note, categories)


def _mapped(
    data: Dataset,
    step: Callable[[np.ndarray], np.ndarray],
    names: tuple[str, ...],
    note: str,
    categories: dict[str, tuple[str, str]] | None,
) -> Dataset:
    return replace(
        data,
        X=step(data.X),
        X_test=step(data.X_test.reshape(-1, data.X.shape[1])),
        feature_names=names,
        notes=(*data.notes, Note(note)),
        categories=categories,
        reading=data.reading and replace(data.reading, steps=(*data.reading.steps, step)),
    )

import numpy as np
import pytest

from boostviz import DataError
from boostviz.data.split import assign_folds


@pytest.mark.parametrize("seed", range(5))
def test_every_class_is_spread_evenly_over_the_folds(seed):
    codes = np.random.default_rng(seed).choice(4, 60, p=[0.6, 0.3, 0.07, 0.03])
    folds = assign_folds(codes)
    for code in np.unique(codes):
        assert np.ptp(np.bincount(folds[codes == code], minlength=5)) <= 1


def test_too_few_rows_are_refused():
    with pytest.raises(DataError, match="two training rows each"):
        assign_folds(np.array([0, 0, 0, 1]))

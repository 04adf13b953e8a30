import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import xlogy
from scipy.stats import binomtest, norm

from boostviz.analysis.paired import Difference, clear_differences


def score_statistic(more, fewer, rows, gap):
    """With the likeliest shares for that gap found by search, and not by Tango's formula."""

    def surprise(share):
        same = rows - more - fewer
        return -(xlogy(more, share + gap) + xlogy(fewer, share) + xlogy(same, 1 - 2 * share - gap))

    bounds = max(-gap, 0), (1 - gap) / 2
    share = minimize_scalar(surprise, bounds=bounds, options={"xatol": 1e-12}).x
    return (more - fewer - rows * gap) / np.sqrt(rows * (2 * share + gap - gap**2))


@pytest.mark.parametrize(
    "counts", [(0, 0, 50), (0, 2, 53), (9, 1, 120), (140, 296, 8140), (3, 4, 7), (0, 0, 1)]
)
def test_the_interval_ends_where_the_score_test_rejects(counts):
    low, high = Difference(*counts).interval
    ends = [score_statistic(*counts, gap) for gap in (high, low)]
    assert ends == pytest.approx(norm.interval(0.95), abs=1e-4)


def test_the_interval_stays_within_what_is_possible():
    assert Difference(5, 0, 5).interval[1] == 1
    assert Difference(0, 5, 5).interval[0] == -1


@pytest.mark.parametrize(("rows", "more", "fewer"), [(50, 0.06, 0.02), (2000, 0.03, 0.05)])
def test_the_interval_holds_the_truth_about_95_times_in_100(rows, more, fewer):
    draws = np.random.default_rng(0).multinomial(rows, [more, fewer, 1 - more - fewer], 1000)
    low, high = np.transpose([Difference(a, b, rows).interval for a, b, _ in draws.tolist()])
    assert 0.935 <= np.mean((low <= more - fewer) & (more - fewer <= high)) <= 0.985


@pytest.mark.parametrize(("more", "fewer"), [(0, 1), (4, 4), (9, 1), (140, 296)])
def test_the_p_value_is_the_sign_tests(more, fewer):
    expected = binomtest(more, more + fewer).pvalue
    assert Difference(more, fewer, 1000).p_value == pytest.approx(expected)


def test_each_further_rival_asks_for_more_evidence():
    slight, none, sure = Difference(6, 0, 99), Difference(0, 0, 99), Difference(0, 30, 99)
    assert clear_differences({"slight": slight}) == {"slight"}  # p = 1/32
    assert clear_differences({"slight": slight, "none": none}) == set()
    assert clear_differences({"slight": slight, "sure": sure}) == {"slight", "sure"}


@pytest.mark.parametrize("rows", [120, 2000])
def test_equally_good_models_are_seldom_told_apart(rows):
    rng, alarms, unadjusted = np.random.default_rng(0), [], []
    for _ in range(1000):
        ours, *rivals = rng.random((7, rows)) < rng.beta(0.5, 2, rows)  # some rows are harder
        gaps = {str(i): Difference.of(missed, ours) for i, missed in enumerate(rivals)}
        alarms.append(bool(clear_differences(gaps)))
        unadjusted.append(any(gap.p_value < 0.05 for gap in gaps.values()))
    assert np.mean(alarms) <= 0.05 < np.mean(unadjusted)

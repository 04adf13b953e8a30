import numpy as np
import pytest

from boostviz.analysis.ledger import round_ledger
from boostviz.analysis.say import alpha_curve, leaves_of, normaliser_curve
from tests.runs import run_of


@pytest.mark.parametrize(("rivals", "rate", "alpha"), [(1, 1, 0.4236), (2, 0.5, 0.3851)])
def test_the_alpha_curve_ends_at_chance(rivals, rate, alpha):
    errors, alphas = alpha_curve(rivals, rate)
    assert np.interp(0.3, errors, alphas) == pytest.approx(alpha, abs=1e-4)
    assert (errors[-1], alphas[-1]) == pytest.approx((rivals / (rivals + 1), 0))


def test_the_textbooks_alpha_makes_z_least():
    alphas, totals = normaliser_curve(3 / 14, 0.6496)
    assert alphas[totals.argmin()] == pytest.approx(0.6496, abs=0.01)
    assert totals.min() == pytest.approx(2 * 33**0.5 / 14, abs=1e-4)


def test_each_real_leaf_earns_its_own_alpha():
    history = run_of("real").history
    leaves = leaves_of(history.rounds[3], round_ledger(history, 4))
    assert sum(leaf.right + leaf.wrong for leaf in leaves) == pytest.approx(1)
    for leaf in leaves:
        assert leaf.alpha == pytest.approx(np.log((leaf.right + 1e-4) / (leaf.wrong + 1e-4)) / 2)

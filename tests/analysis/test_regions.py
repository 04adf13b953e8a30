import numpy as np
import pytest

from boostviz.analysis import regions as regions_module
from boostviz.analysis.regions import decision_regions
from tests.runs import CASES, run_of


def classes_under_rows(run, regions):
    """(frames, rows): the class of the cell that each training row is drawn in."""
    rows = np.arange(len(run.data.X))
    column = np.searchsorted(regions.x_edges, run.plane.x.place(run.data.X, rows)) - 1
    line = np.searchsorted(regions.y_edges, run.plane.y.place(run.data.X, rows)) - 1
    return regions.cells[:, line, column] // regions.shades


@pytest.mark.parametrize("case", CASES)
def test_every_row_is_drawn_in_the_region_that_predicts_it(case):
    run = run_of(case)
    regions = decision_regions(run.ensemble, run.plane)
    on_slice = np.tile(run.space.held, (len(run.data.X), 1))
    on_slice[:, run.shown] = run.data.X[:, run.shown]
    expected = [
        run.ensemble.predict(on_slice, t) for t in range(min(run.rounds, 1), run.rounds + 1)
    ]
    assert regions.rounding == 0
    np.testing.assert_array_equal(classes_under_rows(run, regions), expected)


def test_edges_are_the_thresholds():
    run = run_of("one feature")
    assert decision_regions(run.ensemble, run.plane).x_edges[1:-1].tolist() == [2.5, 5.5, 8.5]


def test_past_the_budget_edges_merge_and_say_by_how_much(monkeypatch):
    run = run_of("deep")
    exact = decision_regions(run.ensemble, run.plane)
    monkeypatch.setattr(regions_module, "CELL_BUDGET", 25 * 40 * 40)
    merged = decision_regions(run.ensemble, run.plane)
    assert merged.cells.size <= 25 * 40 * 40 < exact.cells.size
    gaps = np.abs(exact.x_edges[:, None] - merged.x_edges).min(axis=1) / np.ptp(exact.x_edges)
    assert 0 < gaps.max() <= merged.rounding + 1e-12
    assert np.mean(classes_under_rows(run, merged) == classes_under_rows(run, exact)) > 0.97

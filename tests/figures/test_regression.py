import numpy as np
import pytest
from sklearn.metrics import mean_absolute_error, root_mean_squared_error

from boostviz.experiment import run_experiment
from boostviz.figures.explore import explore_scene
from boostviz.player.pack import pack
from boostviz.settings import Settings
from tests.figures.test_explore import figures


def test_the_ten_values_open_as_published():
    """Li Hang, Statistical Learning Methods, example 8.2."""
    run = run_experiment(Settings.of("ten-values"))
    assert run.history.thresholds.tolist() == [6.5, 3.5, 6.5, 4.5, 6.5, 2.5]
    assert explore_scene(run).sentence.at(1) == (
        "Round 2: the typical error falls from 0.4393 to 0.283. "
        "New rule: if x ≤ 3.5, add −0.513, otherwise 0.22."
    )


@pytest.mark.parametrize("dataset", ["curve", "surface", "diabetes"])
def test_the_test_rows_error_and_loss(dataset):
    run = run_experiment(Settings.of(dataset, rounds=9, loss="absolute_error"))
    scene, data = explore_scene(run), run.data
    assert pack(scene)
    predicted = run.ensemble.predict(data.X_test)
    shown = float(list(scene.readouts.values())[-1].at(8))
    assert shown == pytest.approx(root_mean_squared_error(data.y_test, predicted), rel=1e-3)
    loss = figures(run, 9)["error"].data[-1].y[0]
    assert loss == pytest.approx(mean_absolute_error(data.y_test, predicted))


def test_a_surface_is_shaded_by_its_predictions_and_residuals_have_their_sign():
    run = run_experiment(Settings.of("surface", rounds=9))
    X, drawn = run.data.X, figures(run, 9)
    surface = drawn["boundary"].data[0]
    cells = np.searchsorted(surface.y, X[:, 1]) - 1, np.searchsorted(surface.x, X[:, 0]) - 1
    shades = np.array(surface.z)[cells][np.argsort(run.ensemble.predict(X))]
    assert (np.diff(shades) >= 0).all()
    assert np.ptp(shades) > 10
    _, too_low = (trace for trace in drawn["stump"].data if trace.customdata is not None)
    assert ((too_low.marker.size > 0) == (run.data.y > run.ensemble.predict(X, 8))).all()

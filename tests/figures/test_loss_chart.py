import numpy as np
import pytest

from boostviz.experiment import measure, run_experiment
from boostviz.figures.losses import loss_chart
from boostviz.settings import Settings

LOSSES = {
    "exponential": lambda m: np.exp(-m),
    "log": lambda m: np.log(1 + np.exp(-2 * m)) / np.log(2),
    "Huber-style": lambda m: np.where(m < 0, 1 - m, np.exp(-m)),
}
LEFT_ENDS = {"exponential": -2, "log": -3, "Huber-style": -4}
RUNS = [
    ("exponential", {}),
    ("exponential", {"algorithm": "real", "early_stopping": True}),
    ("Huber-style", {"algorithm": "huber"}),
    ("log", {"algorithm": "gradient", "balance": 0.3, "subsample": 0.5}),
    ("exponential", {"algorithm": "gradient", "loss": "exponential"}),
]


def drawn(**options):
    settings = Settings.of(**{"size": 120, "rounds": 8, "flip": 0.1} | options)
    run = run_experiment(settings)
    results = measure(run)
    chart = loss_chart(run, results)
    (rows,) = [trace for trace in chart.data if "customdata" in trace]
    return run, results, chart, rows


@pytest.mark.parametrize(("name", "options"), RUNS)
def test_each_row_is_on_its_curve_and_weighs_the_slope_there(name, options):
    run, results, chart, rows = drawn(**options)
    loss, curve = LOSSES[name], chart.data[0]
    assert curve["name"] == f"{name} (this run)"
    assert curve["y"] == pytest.approx(loss(curve["x"]))
    X, signs = run.data.X[results.drawn], 2 * run.data.codes[results.drawn] - 1
    for frame in range(run.rounds):
        margins = signs * run.ensemble.scores(X, frame + 1) / (2 if name == "log" else 1)
        x, y = rows["x"].at(frame), rows["y"].at(frame)
        assert x == pytest.approx(margins.clip(LEFT_ENDS[name], 5), abs=1e-3)
        assert y == pytest.approx(loss(x), abs=1e-3)
        slopes = (loss(margins - 1e-6) - loss(margins + 1e-6)) / 2e-6
        assert results.weights.weights[frame + 1] == pytest.approx(slopes / slopes.sum(), rel=1e-3)
        sizes = rows["marker"]["size"].at(frame)
        assert sizes / sizes.max() == pytest.approx((slopes / slopes.max()) ** 0.5, abs=0.02)


def test_the_other_losses_are_drawn_on_the_same_scale():
    lines = {trace.get("name"): trace for trace in drawn()[2].data}
    for name in ("log", "Huber-style"):
        assert lines[name]["y"] == pytest.approx(LOSSES[name](lines[name]["x"]))
    assert lines["0–1 (wrong or right)"]["y"] == [1, 1, 0, 0]


def test_huge_margins_wait_at_the_ends_and_are_counted():
    run, _, chart, rows = drawn(depth=4, rounds=60, rate=2.0)
    margins = (2 * run.data.codes - 1) * run.ensemble.scores(run.data.X)
    (left, right), x = chart.layout["xaxis"]["range"], rows["x"].at(run.rounds - 1)
    assert margins.max() > 20
    assert -3 < left < x.min() <= x.max() < right < 6
    beyond = ((margins < -2) | (margins > 5)).sum()
    assert f"{beyond} points lie beyond" in chart.note.at(run.rounds - 1)

"""What is taken away from a run of gradient boosting, against scikit-learn's own."""

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.metrics import root_mean_squared_error

from boostviz.cli_export import export
from boostviz.experiment import measure, run_experiment
from boostviz.export import aggregates
from boostviz.export.scorecard import scorecard
from boostviz.export.script import reproducing_script
from boostviz.export.tables import round_table, row_table
from boostviz.figures.explore import explore_scene
from boostviz.settings import Settings
from tests.export.test_script import assert_reproduces


def test_a_regressions_tables_and_script_agree_with_scikit_learn(capsys):
    settings = Settings.of("curve", rounds=12).suited_to(0)
    run = run_experiment(settings)
    data = run.data
    theirs = GradientBoostingRegressor(n_estimators=12, learning_rate=0.5, max_depth=1)
    staged = list(theirs.fit(data.X, data.y).staged_predict(data.X_test))
    errors = [root_mean_squared_error(data.y_test, own) for own in staged]
    assert round_table(run, None)["test typical error"].tolist() == pytest.approx(errors)
    tested = row_table(run).query("set == 'test'")
    assert tested["prediction"].to_numpy() == pytest.approx(staged[-1])
    assert tested["residual"].to_numpy() == pytest.approx(data.y_test - staged[-1])
    exec(reproducing_script(settings), {})
    assert f"test typical error: {errors[-1]:.4g}" in capsys.readouterr().out


@pytest.mark.parametrize("dataset", ["moons", "wine"])
def test_the_script_and_tables_of_classes(dataset, capsys):
    settings = Settings.of(dataset, algorithm="gradient", rounds=8, subsample=0.7)
    run = run_experiment(settings)
    assert_reproduces(reproducing_script(settings), run, capsys)
    assert {"alpha", "mean step"} & set(round_table(run, measure(run))) == {"mean step"}
    rows = row_table(run)
    assert ((rows["margin"] > 0) == (rows["class"] == rows["prediction"])).all()


@pytest.mark.parametrize("dataset", ["diabetes", "cancer", "wine"])
def test_the_scorecard_adds_up_with_the_start(dataset):
    run = run_experiment(Settings.of(dataset, algorithm="gradient", rounds=15))
    card, rows = scorecard(run), pd.DataFrame(run.data.X_test, columns=run.data.feature_names)
    points = card.filter(like="points").to_numpy()
    totals = np.tile(points[0], (len(rows), 1))
    for at, line in card.query("kind == 'range'").iterrows():
        inside = rows[line["column"]].between(line["above"], line["up_to"], "right")
        totals[inside] += points[at]
    assert run.ensemble.start.any()
    assert totals.squeeze() == pytest.approx(run.ensemble.scores(run.data.X_test))


@pytest.mark.parametrize("dataset", ["curve", "surface", "diabetes"])
def test_a_regressions_report_draws_no_rows(dataset):
    run = aggregates.aggregate_run(run_experiment(Settings.of(dataset, rounds=3)))
    scene = aggregates.aggregate_player(run, explore_scene(run))
    assert not [t for chart in scene.charts for t in chart.data if "rows" in t.get("meta", ())]
    assert "stump" not in [chart.key for chart in scene.charts]


@pytest.mark.parametrize(
    "source", ["ten-values", "diabetes --loss huber", "wine --algorithm gradient"]
)
def test_the_command_names_the_algorithm(source, tmp_path):
    page, flags = tmp_path / "run.html", [*source.split(), "--rounds", "4", "--out"]
    export([*flags, str(page)])
    assert "<title>Gradient boosting on" in page.read_text(encoding="utf-8")
    export([*flags, str(page), "--report"])
    assert "A gradient boosting model" in page.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "source", ["curve --algorithm real", "wine --algorithm gradient --loss huber"]
)
def test_the_command_refuses_what_does_not_suit_the_data(source, tmp_path, capsys):
    with pytest.raises(SystemExit):
        export([*source.split(), "--out", str(tmp_path / "run.html")])
    assert f"{source.split()[-2]} has no effect" in capsys.readouterr().err

"""Compare under gradient boosting and in regression."""

import numpy as np
import pytest
from scipy.stats import ttest_rel
from sklearn import dummy, ensemble, linear_model, metrics, model_selection, tree
from streamlit.testing.v1 import AppTest

from boostviz import GradientBoostingRegressor, load_dataset
from boostviz.analysis.tuning import cross_validate
from boostviz.comparison import standings
from boostviz.data.split import assign_folds
from boostviz.experiment import run_experiment
from boostviz.explain.compare import standings_table, verdict
from boostviz.settings import Settings
from boostviz.ui import browser, compare, current, state
from boostviz.ui.frame import PAGES
from tests.browser.driver import ROOT


def test_regression_rivals_are_scikit_learns_at_their_defaults():
    run = run_experiment(Settings.of("curve", rounds=30))
    data, ranking = run.data, standings(run)
    models = {
        "mean": dummy.DummyRegressor(),
        "linear": linear_model.LinearRegression(),
        "deep-tree": tree.DecisionTreeRegressor(random_state=0),
        "forest": ensemble.RandomForestRegressor(random_state=0),
        "gradient": ensemble.HistGradientBoostingRegressor(random_state=0),
    }
    y, ours = data.y_test, run.ensemble.predict(data.X_test)
    ranked = {standing.name: standing for standing in ranking.ranked}
    for name, model in models.items():
        own, predicted = ranked[name], model.fit(data.X, data.y).predict(data.X_test)
        assert own.rms == pytest.approx(metrics.root_mean_squared_error(y, predicted))
        assert own.mean_absolute == pytest.approx(metrics.mean_absolute_error(y, predicted))
        assert own.r2 == pytest.approx(metrics.r2_score(y, predicted))
        test, total = ttest_rel((y - predicted) ** 2, (y - ours) ** 2), own.rms + ranking.ours.rms
        assert own.difference.estimate == pytest.approx(own.rms - ranking.ours.rms)
        assert own.difference.p_value == pytest.approx(test.pvalue)
        ends = [end / total for end in test.confidence_interval()]
        assert own.difference.interval == pytest.approx(ends)
    assert list(ranked) == sorted(ranked, key=lambda name: ranked[name].rms)
    assert standings_table(ranking).iloc[-1]["Against the run"] == "clearly worse"
    assert "typical error" in verdict(ranking)


def test_tuning_a_regression_agrees_with_cross_val_score():
    data = load_dataset("curve")
    tuning = cross_validate(GradientBoostingRegressor(8), data, rates=(0.5,))
    theirs = ensemble.GradientBoostingRegressor(n_estimators=8, learning_rate=0.5, max_depth=1)
    folds, scoring = (
        model_selection.PredefinedSplit(assign_folds(data.codes)),
        "neg_root_mean_squared_error",
    )
    scores = model_selection.cross_val_score(theirs, data.X, data.y, cv=folds, scoring=scoring)
    np.testing.assert_allclose(tuning.errors[0, :, -1], -scores)


@pytest.mark.parametrize(
    ("link", "title"),
    [
        ("dataset=wine&algorithm=gradient&pins=rounds:4", "Pin 1: Discrete AdaBoost"),
        ("dataset=moons&pins=rounds:4,algorithm:gradient,loss:huber", "Pin 1: Gradient boosting"),
        ("dataset=surface&section=noise", "Example: absolute loss"),
        ("dataset=diabetes&pins=rounds:2,rate:0.1,algorithm:real", "Pin 1: rounds 2"),
        ("dataset=ten-values&pins=rounds:4,subsample:0.5", "Pin 1: subsample 0.5"),
    ],
)
def test_a_pin_is_suited_to_the_data(link, title, monkeypatch):
    scenes, pack = [], compare.pack
    monkeypatch.setattr(current, "pack", lambda scene: scenes.append(scene) or pack(scene))
    for module, name in (browser, "send_plotly"), (browser, "play"), (state, "send"):
        monkeypatch.setattr(module, name, lambda *_, **__: None)  # these need a browser
    visit = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
    visit.switch_page(PAGES["compare"])
    visit.query_params.update(dict(part.split("=") for part in link.split("&")), rounds="4")
    visit.run()
    assert scenes[-1].charts[1].title == title

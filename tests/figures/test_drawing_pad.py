import numpy as np

from boostviz import load_dataset
from boostviz.data.drawing import Drawing
from boostviz.experiment import run_experiment
from boostviz.figures.data import drawing_scene
from boostviz.settings import Settings


def test_points_lie_in_the_region_that_the_finished_ensemble_gives_them():
    drawing = Drawing.over(load_dataset("moons", noise=0.4))
    run = run_experiment(Settings.of("drawn", rounds=30, early_stopping=True), drawing.data)
    regions, *_, rings = drawing_scene(drawing, run).charts[0].figure().data
    across = np.searchsorted(regions.x, drawing.X[:, 0]) - 1
    up = np.searchsorted(regions.y, drawing.X[:, 1]) - 1
    predicted = run.ensemble.predict(drawing.X)
    assert ((np.array(regions.z)[up, across] > regions.zmax / 2) == predicted).all()
    assert list(rings.x) == list(drawing.X[predicted != drawing.data.codes, 0])

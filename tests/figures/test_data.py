import numpy as np
import pytest

from boostviz import load_dataset, load_file
from boostviz.analysis.plane import NO_FEATURE, Space
from boostviz.data.drawing import Drawing
from boostviz.experiment import run_experiment
from boostviz.figures.data import drawing_scene, missing_cells, overview_scene
from boostviz.player.pack import pack
from boostviz.settings import Settings


def test_a_missing_category_is_one_cell_however_many_features_it_has():
    rows = [f"{'' if i < 3 else i % 7},{'uvw'[i % 3] * (i < 35)},{'ab'[i % 2]}" for i in range(40)]
    data = load_file("\n".join(["size,town,kind", *rows]).encode())
    assert list(missing_cells(data).items()) == [("town", 5), ("size", 3)]


@pytest.mark.parametrize(("classes", "test_share"), [(2, 0), (50, 0.25)])
def test_the_bars_count_every_row_of_one_feature(classes, test_share):
    rows = [f"{i * 7 % 31},k{i % classes}" for i in range(400)]
    data = load_file("\n".join(["size,kind", *rows]).encode(), test_share=test_share)
    scene = overview_scene(data, Space(data).plane(0, NO_FEATURE), data)
    bars = scene.charts[1].figure().data
    assert [sum(n) for n in zip(*(bar.x for bar in bars), strict=True)] == [400 / classes] * classes
    assert pack(scene)


def test_points_lie_in_the_region_that_the_finished_ensemble_gives_them():
    drawing = Drawing.over(load_dataset("moons", noise=0.4))
    run = run_experiment(Settings.of("drawn", rounds=30, early_stopping=True), drawing.data)
    regions, _, *classes = drawing_scene(drawing, run).charts[0].figure().data
    across = np.searchsorted(regions.x, drawing.X[:, 0]) - 1
    up = np.searchsorted(regions.y, drawing.X[:, 1]) - 1
    predicted = run.ensemble.predict(drawing.X)
    assert ((np.array(regions.z)[up, across] > regions.zmax / 2) == predicted).all()
    ringed = np.concatenate([trace.x[trace.marker.line.width > 0] for trace in classes])
    assert sorted(ringed) == sorted(drawing.X[predicted != drawing.data.codes, 0])

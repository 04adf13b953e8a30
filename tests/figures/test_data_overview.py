import pytest

from boostviz import load_file
from boostviz.experiment import run_experiment
from boostviz.figures.data import missing_cells, overview_scene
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
    scene = overview_scene(run_experiment(Settings.of("upload", rounds=2), data), data)
    bars = scene.charts[1].figure().data
    assert [sum(n) for n in zip(*(bar.x for bar in bars), strict=True)] == [400 / classes] * classes
    assert pack(scene)

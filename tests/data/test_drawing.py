from dataclasses import replace

import numpy as np
import pytest

from boostviz import DataError, load_dataset, load_file
from boostviz.data.drawing import MOST_POINTS, Drawing
from boostviz.data.save import to_csv
from boostviz.ui.draw.sketch import read, spell

REACH = np.array([0.05, 0.1])


def drawn(*points):
    drawing = Drawing()
    for across, up, label in points:
        drawing = drawing.brushed(np.array([[across, up]]), label)
    return drawing


def test_brushed_points_land_on_the_plane_and_nowhere_else():
    drawing = drawn((0.123456, 0.5, 1), (1.2, 0.5, 1))
    assert drawing.X.tolist() == [[1.23, 5.0]]
    assert drawing.data is None
    assert drawn((0, 0, 2), (1, 1, 1)).data.codes.tolist() == [1, 0]


def test_the_eraser_is_round_on_screen():
    drawing = drawn((0.5, 0.59, 1), (0.59, 0.5, 2), (0.54, 0.5, 1), (0.54, 0.59, 1))
    assert drawing.erased(np.array([[0.5, 0.5]]), REACH).X.tolist() == [[5.9, 5.0], [5.4, 5.9]]


def test_a_flip_moves_the_nearest_point_through_the_classes():
    drawing = drawn((0.5, 0.5, 1), (0.52, 0.5, 1), (0.1, 0.1, 2), (0.9, 0.9, 3))
    assert drawing.flipped(np.array([0.515, 0.5]), REACH).y.tolist() == [1, 2, 2, 3]
    assert drawing.flipped(np.array([0.9, 0.9]), REACH).y.tolist() == [1, 1, 2, 1]
    assert drawing.flipped(np.array([0.1, 0.9]), REACH) is drawing
    assert drawn((0.5, 0.5, 1)).flipped(np.array([0.5, 0.5]), REACH).y.tolist() == [2]


def test_a_class_has_the_colour_that_the_run_gives_it():
    assert Drawing().codes == drawn((0, 0, 2)).codes == {1: 0, 2: 1}
    assert drawn((0, 0, 1), (1, 1, 2)).codes == {1: 0, 2: 1, 3: 2}
    gap = drawn((0, 0, 2), (1, 1, 4))
    assert [gap.codes[label] for label in gap.y] == gap.data.codes.tolist()


def test_typed_rows_count_once_complete_and_widen_the_plane():
    toy = Drawing.over(load_dataset("toy"))
    table = toy.table()
    assert table["class"].tolist() == [1, 1, -1, -1, 1]
    table.loc[5] = [40, np.nan, 2]
    assert toy.typed(table) is toy
    table.loc[5] = [40, -3, 2]
    typed = toy.typed(table)
    assert typed.data.classes == (-1, 1, 2)
    assert typed.corners[1, 0] > 40 and typed.corners[0, 1] < -3


@pytest.mark.parametrize(("row", "cause"), [([1, 1, 9], "class"), ([np.inf, 1, 1], "value")])
def test_impossible_rows_are_refused(row, cause):
    table = Drawing().table()
    table.loc[0] = row
    with pytest.raises(DataError, match=cause):
        Drawing().typed(table)


def test_limits():
    with pytest.raises(DataError, match="5,000 points"):
        Drawing().brushed(np.full((MOST_POINTS + 1, 2), 0.5), 1)
    with pytest.raises(DataError, match="two features"):
        Drawing.over(load_dataset("wine"))


def test_rows_with_a_missing_cell_are_not_drawn_over():
    toy = load_dataset("toy")
    holed = replace(toy, X=np.where(toy.X == 2.1, np.nan, toy.X))
    assert Drawing.over(holed).X.tolist() == toy.X[1:].tolist()


@pytest.mark.parametrize("seed", range(24))
def test_the_saved_table_loads_as_the_same_dataset(seed):
    random = np.random.default_rng(seed)
    base = [None, "toy", "moons", "iris"][seed % 4]
    drawing = Drawing.over(load_dataset(base)) if base else Drawing()
    for label in drawing.labels[: random.integers(2, 5)]:
        drawing = drawing.brushed(random.random((random.integers(1, 30), 2)), label)
    told = {name: v for name, v in drawing.load_arguments.items() if name != "source"}
    for options in ({"test_share": 0}, told):
        assert load_file(to_csv(drawing.table()), **options).digest == drawing.data.digest


@pytest.mark.parametrize("base", [None, "curve"])
def test_a_curves_heights_are_its_targets_in_a_file_and_a_link(base):
    start = Drawing.over(load_dataset(base)) if base else Drawing.blank(curve=True)
    places = np.random.default_rng(0).random((12, 2))
    drawing = start.brushed(places, 0)
    low, high = drawing.corners[:, 1]
    assert drawing.data.classes == ()
    np.testing.assert_allclose(drawing.data.y[-12:], low + places[:, 1] * (high - low), atol=0.01)
    told = {name: v for name, v in drawing.load_arguments.items() if name != "source"}
    for options in ({"test_share": 0}, told):
        assert load_file(to_csv(drawing.table()), **options).digest == drawing.data.digest
    assert read(spell(drawing)).data.digest == drawing.data.digest
    assert drawing.typed(drawing.table()) is drawing
    assert drawing.cleared().is_curve


def test_a_surface_cannot_be_drawn_over():
    with pytest.raises(DataError, match="one feature and a number"):
        Drawing.over(load_dataset("surface"))

from xml.etree import ElementTree

import numpy as np

from boostviz.figures.theme import CLASS_COLOURS
from boostviz.figures.thumbnail import HEIGHT, MOST_POINTS, WIDTH, thumbnail


def points_of(svg):
    """Each point's x, y and colour, from left to right."""
    root = ElementTree.fromstring(svg)
    fills = {f"#{path.get('id')}": path.get("fill") for path in root.findall(".//{*}path")}
    uses = root.findall("{*}use")
    return sorted((float(u.get("x")), float(u.get("y")), fills[u.get("href")]) for u in uses)


def test_each_row_lies_at_its_values_in_its_class_colour():
    X = np.array([[10.0, 0], [0, 5], [5, -5]])
    left, middle, right = points_of(thumbnail(X, np.array([0, 2, 1])))
    assert [left[2], middle[2], right[2]] == [CLASS_COLOURS[code] for code in (2, 1, 0)]
    assert (middle[0], right[1]) == (WIDTH / 2, HEIGHT / 2)
    assert 0 < left[1] < right[1] < middle[1] < HEIGHT


def test_many_rows_of_one_feature_are_sampled_along_a_line():
    points = points_of(thumbnail(np.arange(5000.0)[:, None], np.arange(5000) // 2500))
    assert len(points) == MOST_POINTS
    assert {point[1:] for point in points} == {(HEIGHT / 2, c) for c in CLASS_COLOURS[:2]}

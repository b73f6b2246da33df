import itertools

import pytest
import shapely
from pytest import approx

from warbench.engine.geometry.shapes import Polygon, circle, rectangle
from warbench.errors import BadInput


def test_concave_outlines_agree_with_shapely(dice, star):
    for _ in range(30):
        shape, other = star(5.0, 5.0, 5.0), star(dice.uniform(5, 13), 5.0, dice.uniform(1, 5))
        oracle = shapely.Polygon(shape.points)
        assert shape.area == approx(oracle.area)
        assert shape.centre == approx(oracle.centroid.coords[0])
        assert (shape.west, shape.south, shape.east, shape.north) == oracle.bounds
        touching = oracle.intersects(shapely.Polygon(other.points))
        assert shape.touches(other) == other.touches(shape) == touching
        for _ in range(30):
            x1, y1, x2, y2 = (dice.uniform(-2, 12) for _ in range(4))
            point = shapely.Point(x1, y1)
            inside = oracle.intersection(shapely.LineString([(x1, y1), (x2, y2)])).length
            assert shape.contains(x1, y1) == oracle.covers(point)
            assert shape.distance(x1, y1) == approx(oracle.distance(point))
            assert shape.length_inside(x1, y1, x2, y2) == approx(inside, abs=1e-9)
            assert shape.crosses(x1, y1, x2, y2) == (inside > 0)


def test_lines_through_corners_and_along_sides():
    shape = Polygon([(0, 0), (4, 0), (4, 3), (3, 3), (2, 1), (1, 3), (0, 3)])
    oracle = shapely.Polygon(shape.points)
    grid = [(float(x), float(y)) for x in range(-1, 5) for y in range(-1, 4)]
    for start, end in itertools.permutations(grid, 2):
        line = shapely.LineString([start, end])
        inside = oracle.intersection(line).length - oracle.boundary.intersection(line).length
        assert shape.length_inside(*start, *end) == approx(inside, abs=1e-9)
    for point in grid:
        assert shape.contains(*point) == oracle.covers(shapely.Point(point))
        assert shape.surrounds(*point) == oracle.contains(shapely.Point(point))


def test_corners_may_run_either_way_and_repeat():
    shape = Polygon([(0, 0), (0, 2), (0, 2), (3, 2), (3, 0), (0, 0)])
    assert (shape.area, len(shape.points)) == (6.0, 4)
    assert shape.length_inside(-1.0, 1.0, 9.0, 1.0) == approx(3.0)


@pytest.mark.parametrize("points", [[], [(0, 0), (1, 1)], [(0, 0), (1, 1), (2, 2)]])
def test_an_outline_must_enclose_ground(points):
    with pytest.raises(BadInput, match="three or more corners"):
        Polygon(points)


def test_rectangles_and_circles():
    zone = rectangle(1.0, 2.0, 6.0, 4.0)
    assert zone.centre == (4.0, 4.0)
    assert zone.holds(2.0, 3.0, 1.0)
    assert not zone.holds(2.0, 3.0, 1.01)
    assert zone.mirrored(10.0, 10.0).centre == (6.0, 6.0)
    assert circle(5.0, 5.0, 3.0).contains(8.0, 5.0)
    assert circle(5.0, 5.0, 3.0).holds(5.0, 5.0, 2.94)

import hashlib

import pytest
import shapely
from pytest import approx

from warbench.engine.geometry.generate import generate_terrain
from warbench.engine.geometry.outlines import polygon_fault
from warbench.engine.geometry.shapes import circle, rectangle
from warbench.engine.geometry.terrain import Ground, Terrain
from warbench.errors import BadInput

GROUNDS = [Ground("woods"), Ground("ruins"), Ground("building", impassable=True), Ground("crater")]


def outlines(pieces):
    return [shapely.Polygon(it.shape.points) for it in pieces]


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("share", [0.05, 0.16, 0.35, 0.6])
@pytest.mark.parametrize(("width", "depth"), [(24.0, 24.0), (38.0, 46.0), (72.0, 48.0)])
def test_generated_tables_keep_their_promises(width, depth, share, mirrored):
    clear = [rectangle(0.0, 0.0, width, 6.0), circle(width / 2, depth / 2, 3.0)]
    existing = [Terrain(GROUNDS[1], rectangle(5.0, 9.0, 4.0, 3.0))]
    made = generate_terrain(width, depth, GROUNDS, share, int(width), mirrored, clear, existing)
    shapes = outlines(made + existing)
    whole = shapely.union_all(shapes)
    assert whole.area / (width * depth) == approx(share, abs=0.01)
    assert whole.area == approx(sum(it.area for it in shapes))
    assert shapely.box(0, 0, width, depth).covers(whole)
    assert not any(polygon_fault(it.shape.points) for it in made)
    assert not any(it.shape.touches(zone) for it in made if it.ground.impassable for zone in clear)
    if mirrored:
        corners = {(it.ground.name, x, y) for it in made for x, y in it.shape.points}
        assert corners == {(it, round(width - x, 2), round(depth - y, 2)) for it, x, y in corners}


def test_a_seed_gives_the_same_table_everywhere():
    def digest(seed):
        table = generate_terrain(48.0, 48.0, GROUNDS, 0.25, seed, True, [], [])
        return hashlib.sha256(repr(table).encode()).hexdigest()[:12]

    assert digest(1) == "f311842f1fc8"
    assert digest(2) != digest(1)


def test_walls_give_way_on_a_crowded_table():
    made = generate_terrain(60.0, 48.0, [GROUNDS[0], Ground("wall")], 0.6, 1, True, [], [])
    assert sum(it.shape.area for it in made) / (60 * 48) == approx(0.6, abs=0.01)


def test_nothing_is_added_to_a_table_that_has_enough():
    existing = [Terrain(GROUNDS[0], rectangle(0.0, 0.0, 24.0, 12.0))]
    assert generate_terrain(24.0, 24.0, GROUNDS, 0.3, 1, True, [], existing) == []
    assert generate_terrain(24.0, 24.0, [], 0.0, 1, True, [], []) == []


@pytest.mark.parametrize(
    ("grounds", "share", "message"),
    [
        (GROUNDS, 25.0, "0% to 100%"),
        ([], 0.2, "one kind of ground"),
        (GROUNDS, 0.99, "most that fits"),
    ],
)
def test_impossible_requests_are_explained(grounds, share, message):
    with pytest.raises(BadInput, match=message):
        generate_terrain(12.0, 12.0, grounds, share, 1, False, [], [])


@pytest.mark.parametrize(
    ("points", "fault"),
    [
        ([(0, 0), (1, 1), (0, 0)], "three different corners"),
        ([(0, 0), (1, 1), (2, 2)], "in a line"),
        ([(0, 0), (2, 2), (2, 0), (0, 2)], "itself near (1, 1)"),
        ([(0, 0), (2, float("nan")), (2, 0)], "ordinary numbers"),
    ],
)
def test_faulty_outlines(points, fault):
    assert fault in polygon_fault(points)

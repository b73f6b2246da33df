import pickle

import pytest
import shapely
from pytest import approx

from warbench.engine.geometry.battlefield import Battlefield
from warbench.engine.geometry.measure import FAR, distance, step_toward
from warbench.engine.geometry.shapes import rectangle
from warbench.engine.geometry.terrain import FLY, IMPASSABLE, OPEN, Gait, Ground, Terrain
from warbench.errors import BadInput


def region(field, *names):
    pieces = [it for it in field.terrain if it.ground.name in names]
    return shapely.union_all([shapely.Polygon(it.shape.points) for it in pieces])


def test_what_is_at_a_point(valley):
    assert valley.ground_at(5.0, 15.0) is OPEN
    assert valley.ground_at(5.0, 22.0).name == "river"
    assert valley.ground_at(13.0, 22.0).name == "bridge"
    assert valley.piece_at(5.0, 27.0).name == "mill"
    assert (valley.height_at(5.0, 27.0), valley.height_at(5.0, 15.0)) == (3.0, 0.0)
    assert [it.name for it in valley.pieces_within(13.0, 30.0, 3.0)] == ["mill"]
    assert [it.ground.name for it in valley.pieces_crossed(13.0, 5.0, 13.0, 30.0)] == [
        "woods",
        "bridge",
    ]
    assert valley.on_table(0.5, 35.5, 0.5)
    assert not valley.on_table(0.49, 35.5, 0.5)
    assert valley.clamp(-3.0, 40.0, 0.5) == (0.5, 35.5)


def test_sight(valley):
    assert valley.can_see(5.0, 4.0, 5.0, 15.0), "six inches of woods"
    assert not valley.can_see(5.0, 3.99, 5.0, 15.0)
    assert not valley.can_see(2.0, 29.0, 12.0, 29.0), "past the mill"
    assert valley.can_see(2.0, 29.0, 9.0, 29.0), "into it"
    assert valley.can_see(2.0, 26.0, 12.0, 26.0), "along its wall"
    assert valley.can_see(2.0, 29.0, 12.0, 29.0, eye=4.0), "over it"


def test_a_road_clears_the_thicket_under_it():
    thicket = Terrain(Ground("thicket", cost=4.0, sight_depth=0.0), rectangle(0.0, 0.0, 20.0, 20.0))
    road = Terrain(Ground("road", crossing=True), rectangle(8.0, 0.0, 4.0, 20.0))
    field = Battlefield(20.0, 20.0, [thicket, road])
    assert field.can_see(9.0, 1.0, 11.0, 19.0)
    assert not field.can_see(9.0, 1.0, 13.0, 19.0)
    assert field.move_cost(10.0, 5.0, 14.0, 5.0, 0.5) == approx(10.0)


def test_cover(valley):
    assert valley.in_cover(5.0, 5.0)
    assert not valley.in_cover(5.0, 11.0)
    assert valley.cover_from(5.0, 15.0, 5.0, 9.0).ground.name == "woods"
    assert valley.cover_from(5.0, 9.0, 5.0, 15.0) is None
    assert valley.cover_from(24.0, 15.0, 24.0, 33.5).ground.name == "wall"
    assert valley.cover_from(24.0, 15.0, 24.0, 33.6) is None
    assert valley.cover_from(24.0, 35.0, 24.0, 32.0) is None


def test_cover_spots_are_near_legal_and_sheltered(valley):
    assert all(valley.in_cover(*spot) for spot in valley.cover_spots(12.0, 12.0, 8.0, 0.5))
    spots = valley.cover_spots(15.0, 30.0, 9.0, 0.5)
    assert len(spots) == 4
    for spot in spots:
        assert distance(15.0, 30.0, *spot) <= 9.0
        assert valley.can_stand(*spot, 0.5)
        assert valley.pieces_within(*spot, 0.7)


def test_a_base_must_fit_the_bridge(valley):
    assert valley.move_cost(13.5, 18.0, 13.5, 27.0, 1.5) == 9.0
    assert valley.move_cost(13.5, 18.0, 13.5, 27.0, 1.51) == FAR
    assert valley.move_cost(24.0, 18.0, 24.0, 27.0, 0.5) == approx(14.0)


def test_gaits(valley):
    move = (2.0, 8.0, 2.0, 28.0, 0.5)
    assert valley.move_cost(*move) == FAR
    assert valley.move_cost(*move, Gait({"river": 1.0})) == approx(22.0)
    assert valley.move_cost(*move, FLY) == 20.0
    assert not valley.can_stand(5.0, 5.0, 0.5, Gait({"woods": IMPASSABLE}))
    with pytest.raises(BadInput, match="more than 0"):
        Gait({"woods": 0.0})


def test_where_straight_moves_stop(valley):
    assert valley.move_straight(5.0, 8.0, 5.0, 30.0, 0.5, 6.0) == approx((5.0, 12.0))
    assert valley.move_straight(5.0, 18.0, 5.0, 30.0, 0.5, 6.0) == approx((5.0, 20.5))
    assert valley.move_straight(5.0, 20.5, 9.0, 20.5, 0.5, 6.0) == (9.0, 20.5), "along the bank"
    assert valley.move_straight(2.0, 15.0, -8.0, 15.0, 0.5, 6.0) == approx((0.5, 15.0))
    assert valley.move_straight(5.0, 22.0, 5.0, 30.0, 0.5, 6.0) == (5.0, 22.0), "in the river"


def test_a_base_stopped_by_a_wall_cannot_push_on_into_it(jumble, footing):
    for _ in range(5):
        field = jumble()
        for _ in range(100):
            goal = footing(field, 0.5)
            stop = field.move_straight(*footing(field, 0.5), *goal, 0.5, 99.0)
            assert field.move_straight(*stop, *goal, 0.5, 99.0) == approx(stop)


def test_nearest_footing(valley):
    assert valley.nearest_footing(18.0, 22.0, 0.5) == approx((18.0, 20.5), abs=0.01)
    assert valley.nearest_footing(18.0, 15.0, 0.5) == (18.0, 15.0)


def test_overlapping_terrain_agrees_with_shapely(jumble, dice, footing):
    for _ in range(12):
        field = jumble()
        crossings = region(field, "bridge", "ford")
        solid = region(field, "river", "building") - crossings
        bog = region(field, "bog") - crossings
        woods = region(field, "woods") - crossings
        double = (woods - bog) | region(field, "ford")
        for _ in range(60):
            x, y = dice.uniform(0.5, 29.5), dice.uniform(0.5, 29.5)
            assert field.can_stand(x, y, 0.5) == (solid.distance(shapely.Point(x, y)) >= 0.5)
            start = footing(field, 0.5)
            line = shapely.LineString([start, (x, y)])
            cost = line.length + (line & double).length + 2 * (line & bog).length
            expected = cost if solid.distance(line) >= 0.5 else FAR
            assert field.move_cost(*start, x, y, 0.5) == approx(expected)
            assert field.can_see(*start, x, y) == field.can_see(x, y, *start)

            stop = field.move_straight(*start, x, y, 0.5, 8.0)
            assert field.move_cost(*start, *stop, 0.5) <= 8.0 + 1e-9
            if stop != (x, y):
                assert field.move_cost(*start, *step_toward(*stop, x, y, 0.01), 0.5) > 8.0


def test_a_used_battlefield_can_be_pickled_and_reopened(valley):
    move = (24.0, 5.0, 24.0, 27.0, 0.5)
    cost = valley.move_cost(*move)
    copy = pickle.loads(pickle.dumps(valley))
    assert copy.move_cost(*move) == cost
    copy.reopen()
    assert copy.move_cost(*move) == cost


def test_remembered_cover_is_that_of_the_nearest_squares_middle(valley):
    for x, y in ((12.9, 11.2), (11.1, 12.9)):
        assert valley.cover_about(x, y, 8.0, 0.5) == valley.cover_spots(12.0, 12.0, 8.0, 0.5)
    assert valley.cover_about(12.0, 12.0, 3.0, 0.5) == valley.cover_spots(12.0, 12.0, 3.0, 0.5)

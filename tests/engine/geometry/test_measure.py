import math

import pytest
import shapely
from pytest import approx

from warbench.engine.geometry import measure as m


def test_trigonometry_agrees_with_the_standard_library(dice):
    for _ in range(2000):
        angle = dice.uniform(-720, 720)
        assert m.sin(angle) == approx(math.sin(math.radians(angle)), abs=1e-14)
        assert m.cos(angle) == approx(math.cos(math.radians(angle)), abs=1e-14)
        x, y = dice.uniform(-9, 9), dice.uniform(-9, 9)
        expected = math.degrees(math.atan2(x, y)) % 360
        assert m.bearing(0.0, 0.0, x, y) == approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("facing", "offset"), [(0.0, (0, 6)), (90.0, (6, 0)), (180.0, (0, -6)), (270.0, (-6, 0))]
)
def test_compass_points_are_exact(facing, offset):
    assert m.step(0.0, 0.0, facing, 6.0) == offset
    assert m.bearing(0.0, 0.0, *map(float, offset)) == facing


def test_a_full_move_is_always_within_its_allowance(dice):
    for _ in range(500):
        x, y = m.step(17.3, 9.1, dice.uniform(0, 360), 6.0)
        assert m.within(17.3, 9.1, x, y, 6.0)
        assert m.at_most(m.distance(17.3, 9.1, x, y), 6.0)
        assert not m.within(17.3, 9.1, x, y, 5.9999)


def test_turns():
    assert m.compass(-1e-20) == m.compass(360.0) == 0.0
    assert (m.turn(350.0, 10.0), m.turn(10.0, 350.0)) == (20.0, -20.0)
    assert m.turn(0.0, 180.0) == m.turn(180.0, 0.0) == m.turn(0.0, 180.0 + 1e-12) == 180.0


def test_arcs_include_their_edges():
    assert m.in_arc(0.0, 0.0, 0.0, 90.0, 3.0, 3.0)
    assert m.in_arc(0.0, 0.0, 0.0, 90.0, -3.0, 3.0)
    assert not m.in_arc(0.0, 0.0, 0.0, 90.0, 3.01, 3.0)
    assert m.in_arc(1.0, 1.0, 180.0, 90.0, 1.0, 1.0)


def test_steps_stop_at_the_goal_and_can_go_away():
    assert m.step_toward(0.0, 0.0, 3.0, 4.0, 9.0) == (3.0, 4.0)
    assert m.step_toward(0.0, 0.0, 3.0, 4.0, -10.0) == (-6.0, -8.0)
    assert m.step_toward(1.0, 1.0, 1.0, 1.0, -2.0) == (1.0, 1.0)


def test_contact_agrees_with_shapely(dice):
    for _ in range(500):
        x1, y1, x2, y2, x, y = (dice.uniform(0, 10) for _ in range(6))
        passing = shapely.LineString([(x1, y1), (x2, y2)]).distance(shapely.Point(x, y))
        assert m.distance_to_segment(x, y, x1, y1, x2, y2) == approx(passing)
        if m.gap(x1, y1, 0.5, x, y, 1.0) > 0:
            inches = m.first_contact(x1, y1, x2, y2, 0.5, x, y, 1.0)
            assert (inches < m.FAR) == (passing < 1.5)
            if inches < m.FAR:
                stop = m.step_toward(x1, y1, x2, y2, inches)
                assert m.gap(*stop, 0.5, x, y, 1.0) == approx(0, abs=1e-9)


def test_a_base_in_contact_may_leave_but_not_push():
    assert m.first_contact(0.0, 0.0, -3.0, 0.0, 0.5, 1.0, 0.0, 0.5) == m.FAR
    assert m.first_contact(0.0, 0.0, 0.0, 3.0, 0.5, 1.0, 0.0, 0.5) == m.FAR
    assert m.first_contact(0.0, 0.0, 3.0, 0.0, 0.5, 1.0, 0.0, 0.5) == 0.0


def test_the_teardrop_is_the_hull_of_its_tip_and_its_circle(dice):
    bulb = shapely.Point(m.step(1.0, 2.0, 50.0, 6.5)).buffer(1.5, quad_segs=64)
    template = (bulb | shapely.Point(1, 2)).convex_hull
    for _ in range(1000):
        x, y = dice.uniform(0, 9), dice.uniform(1, 9)
        away = template.distance(shapely.Point(x, y))
        if abs(away - 0.5) > 0.001:
            assert m.under_teardrop(1.0, 2.0, 50.0, 8.0, 3.0, x, y, 0.5) == (away < 0.5)

import random

import pytest

from warbench.engine.geometry.battlefield import Battlefield
from warbench.engine.geometry.measure import step
from warbench.engine.geometry.shapes import Polygon, rectangle
from warbench.engine.geometry.terrain import Ground, Terrain

WOODS = Ground("woods", cost=2.0, sight_depth=6.0, cover=True, cover_reach=0.0)
RIVER = Ground("river", impassable=True)
BRIDGE = Ground("bridge", crossing=True)
FORD = Ground("ford", crossing=True, cost=2.0)
BUILDING = Ground("building", impassable=True, blocks_sight=True, height=3.0)
WALL = Ground("wall", cover=True, cover_reach=3.0)
BOG = Ground("bog", cost=3.0)


@pytest.fixture
def valley():
    """Woods to the south, a river with a bridge and a ford, and a mill and a wall beyond."""
    return Battlefield(
        36.0,
        36.0,
        [
            Terrain(WOODS, rectangle(0.0, 0.0, 36.0, 10.0)),
            Terrain(BRIDGE, rectangle(12.0, 21.0, 3.0, 3.0)),
            Terrain(RIVER, rectangle(0.0, 21.0, 36.0, 3.0)),
            Terrain(FORD, rectangle(22.0, 20.0, 5.0, 5.0)),
            Terrain(BUILDING, rectangle(4.0, 26.0, 6.0, 6.0), "mill"),
            Terrain(WALL, rectangle(20.0, 30.0, 8.0, 0.5)),
        ],
    )


@pytest.fixture
def dice():
    return random.Random(1)


@pytest.fixture
def star(dice):
    """Makes random concave outlines."""

    def make(x, y, size):
        return Polygon([step(x, y, 45.0 * n, dice.uniform(0.3, 1.0) * size) for n in range(8)])

    return make


@pytest.fixture
def jumble(dice, star):
    """Makes 30" tables of concave pieces that overlap at random."""

    def make():
        grounds = [WOODS, RIVER, BUILDING, BOG, BRIDGE, RIVER, FORD, WOODS]
        pieces = [
            Terrain(it, star(dice.uniform(3, 27), dice.uniform(3, 27), 6.0)) for it in grounds
        ]
        return Battlefield(30.0, 30.0, pieces)

    return make


@pytest.fixture
def footing(dice):
    """Picks a random spot where a base can stand."""

    def pick(field, radius):
        while True:
            x, y = dice.uniform(0, field.width), dice.uniform(0, field.depth)
            if field.can_stand(x, y, radius):
                return x, y

    return pick

"""Where cars are drawn. The rules know only their order, so none of this is to scale."""

from __future__ import annotations

from typing import Final

from warbench.games.machinas.state import BRAKING, PULLED_OUT, Car, Road

SPACING: Final = 5.0
DEPTH: Final = 14.0
LANE: Final = 1.5
_BEND: Final = 3.0
_FEWEST_SLOTS: Final = 5


def road_length(road: Road) -> float:
    return SPACING * (max(_FEWEST_SLOTS, len(road.cars)) + 0.5)


def middle_at(road: Road, x: float) -> float:
    """How far north the centre line is. A curve arches over the scene."""
    along = 2.0 * x / road_length(road) - 1.0
    return 8.5 + (_BEND * (0.5 - along * along) if road.is_curve else 0.0)


def spot_of(road: Road, car: Car) -> tuple[float, float]:
    """The pack heads east, in the middle of the scene. A car that is out stands on the verge."""
    place, length = road.place(car), road_length(road)
    if place < 0:
        return length * (car.id + 0.5) / len(road.cars), 1.8
    x = length / 2.0 + SPACING * ((len(road.pack) - 1) / 2.0 - place)
    pulled_out = car.order == PULLED_OUT or car.order == BRAKING
    return x, middle_at(road, x) + (LANE if pulled_out else -LANE)

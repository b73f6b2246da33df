"""Measuring between things, for authors: anything with an `x` and a `y`, or an (x, y) pair."""

from __future__ import annotations

import math
from typing import Any

from warbench.engine.geometry import measure
from warbench.engine.geometry.measure import Point

# Far finer than any ruler, and far coarser than the error of a float.
_PLACES = 9


def point_of(thing: Any) -> Point:
    if isinstance(thing, (tuple, list)):
        return thing[0], thing[1]
    return thing.x, thing.y


def distance(first: Any, second: Any) -> float:
    """Inches from centre to centre, rounded so that a 6" move measures 6."""
    x1, y1 = point_of(first)
    x2, y2 = point_of(second)
    return math.floor(measure.distance(x1, y1, x2, y2) * 1e9 + 0.5) / 1e9  # `round` is slow.


def bearing(start: Any, end: Any) -> float:
    """The facing that looks from one to the other: 0 is north and 90 is east."""
    return measure.bearing(*point_of(start), *point_of(end))


def angle_between(facing: float, other: float) -> float:
    """The degrees from one facing to another, from 0 to 180."""
    return round(abs(measure.turn(facing, other)), _PLACES)


def in_arc(unit: Any, target: Any, degrees: float, *, centre: float = 0.0) -> bool:
    """Whether the target is in an arc so wide in all. `centre=180` makes it the rear arc."""
    return measure.in_arc(unit.x, unit.y, unit.facing + centre, degrees, *point_of(target))


def ahead(unit: Any, inches: float) -> Point:
    """The point so many inches along the unit's facing."""
    return measure.step(unit.x, unit.y, unit.facing, inches)

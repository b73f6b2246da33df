"""Spots worth standing on: the corners that routes bend round, and shelter."""

from __future__ import annotations

from math import sqrt
from typing import Final

from warbench.engine.geometry._going import HAIR, Going, Waypoint
from warbench.engine.geometry.measure import EPSILON, FAR, Point, distance, nearest_on_segment
from warbench.engine.geometry.shapes import Edge
from warbench.engine.geometry.terrain import Terrain

_NONE: Final = (0.0, 0.0)
_SHELTER_SPACING: Final = 4.0
_SHARPEST_BEND: Final = 0.45  # a cosine: sharper corners than about 63 degrees get two waypoints


def handedness(x: float, y: float, to_x: float, to_y: float, spot_x: float, spot_y: float) -> float:
    """A tiny penalty that settles ties between spots, as seen from (x, y) looking at a point.

    Taking the first in a list would send both sides of a symmetric table the same way on the map.
    """
    dx = to_x - x
    dy = to_y - y
    left = (spot_y - y) * dx - (spot_x - x) * dy
    ahead = (spot_x - x) * dx + (spot_y - y) * dy
    scale = (abs(dx) + abs(dy)) * (abs(spot_x - x) + abs(spot_y - y)) + EPSILON
    return 0.01 * EPSILON * (2.0 + (left - 0.37 * ahead) / scale)


def waypoints(going: Going, radius: float) -> list[Waypoint]:
    """Where a base of this size can stand, just clear of each corner of bad ground."""
    found = going.waypoints.get(radius)
    if found is not None:
        return found
    spots: list[Waypoint] = []
    tangled_walls = [wall for it in going.patches if not it.alone for wall in it.walls]
    tangled_borders = [edge for it in going.patches if not it.alone for edge in it.borders]
    for patch in going.patches:
        walls = patch.walls if patch.alone else tangled_walls
        _round_corners(patch.walls, walls, max(radius, HAIR) + HAIR, spots)
        _round_corners(
            patch.borders, patch.borders if patch.alone else tangled_borders, HAIR, spots
        )
        if patch.cost < 1.0:
            for edge in patch.shape.edges():
                spots += [Waypoint(x, y, _NONE, _NONE, 0.0) for x, y in _along(edge, -HAIR)]
    made = [it for it in spots if going.can_stand(it.x, it.y, radius)]
    for number, waypoint in enumerate(made):
        waypoint.number = number
    going.waypoints[radius] = made
    return made


def _round_corners(
    edges: list[Edge], nexts: list[Edge], margin: float, spots: list[Waypoint]
) -> None:
    for edge in edges:
        for after in nexts:
            if (
                abs(edge.x2 - after.x1) < HAIR
                and abs(edge.y2 - after.y1) < HAIR
                and edge.east * after.north - edge.north * after.east > EPSILON
            ):
                first = (edge.north, -edge.east)
                _round(edge.x2, edge.y2, first, (after.north, -after.east), margin, spots)


def _round(
    x: float, y: float, first: Point, last: Point, margin: float, spots: list[Waypoint]
) -> None:
    """Add the corners of a path that keeps `margin` from (x, y) between two outward directions."""
    cosine = first[0] * last[0] + first[1] * last[1]
    east = first[0] + last[0]
    north = first[1] + last[1]
    if cosine >= _SHARPEST_BEND:
        out = margin / (1.0 + cosine)
        spots.append(Waypoint(x + east * out, y + north * out, first, last, margin))
        return
    size = sqrt(east * east + north * north)
    middle = (east / size, north / size)
    _round(x, y, first, middle, margin, spots)
    _round(x, y, middle, last, margin, spots)


def _along(edge: Edge, outside: float) -> list[Point]:
    count = int(edge.length / _SHELTER_SPACING - HAIR) + 1
    return [edge.beside((index + 0.5) / count, outside) for index in range(count)]


def shelters(going: Going, terrain: list[Terrain], radius: float) -> list[list[Point]]:
    """For each piece that covers or hides: spots inside it, or against it if there is no room."""
    found = going.shelters.get(radius)
    if found is not None:
        return found
    made: list[list[Point]] = []
    for piece in terrain:
        ground = piece.ground
        if not (ground.cover or ground.blocks_sight or ground.sight_depth < FAR):
            continue
        shape = piece.shape
        inside = [shape.centre]
        for edge in shape.edges():
            inside += _along(edge, -min(radius + 0.25, 1.0))
        spots = [
            (x, y)
            for x, y in inside
            if shape.holds(x, y, min(radius + 0.1, 0.75)) and going.can_stand(x, y, radius)
        ]
        if not spots:
            outside = [spot for edge in shape.edges() for spot in _along(edge, radius + 0.1)]
            spots = [(x, y) for x, y in outside if going.can_stand(x, y, radius)]
        made.append(spots)
    going.shelters[radius] = made
    return made


def nearest_footing(going: Going, x: float, y: float, radius: float, seen_from: Point) -> Point:
    """The spot nearest (x, y) where a base can stand. Of equals, the one nearest `seen_from`."""
    x = max(radius, min(going.width - radius, x))
    y = max(radius, min(going.depth - radius, y))
    if going.can_stand(x, y, radius):
        return x, y
    margin = max(radius, HAIR) + HAIR
    spots = [(it.x, it.y) for it in waypoints(going, radius)]
    for patch in going.obstacles:
        for wall in patch.walls:
            x1, y1 = wall.beside(0.0, margin)
            x2, y2 = wall.beside(1.0, margin)
            spots.append(nearest_on_segment(x, y, x1, y1, x2, y2))
            spots.append(wall.beside(0.5, margin))
    from_x, from_y = seen_from
    best = FAR
    best_spot = (x, y)
    for spot_x, spot_y in spots:
        inches = distance(x, y, spot_x, spot_y) + HAIR * distance(from_x, from_y, spot_x, spot_y)
        inches += handedness(from_x, from_y, x, y, spot_x, spot_y)
        if inches < best and going.can_stand(spot_x, spot_y, radius):
            best = inches
            best_spot = (spot_x, spot_y)
    return best_spot

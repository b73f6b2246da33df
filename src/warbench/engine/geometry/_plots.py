"""The outline of one random piece, grown about its site until it meets its fences."""

# Not compiled: it runs once for each table.

from __future__ import annotations

from random import Random

from warbench.engine.geometry.measure import FAR, Point, heading
from warbench.engine.geometry.terrain import Ground

Fence = tuple[float, float, float]
"""A straight limit: the direction to it from the site, as (east, north), and its distance."""

_BUILT = ("building", "ruins")
_THIN = ("wall",)
_CORNERS = 10
_HALF_WALL = 0.3


class Plot:
    """A site for one piece. A `central` one is its own mirror image; a `twinned` one has a twin."""

    def __init__(
        self, x: float, y: float, ground: Ground, central: bool, twinned: bool, dice: Random
    ) -> None:
        self.x = x
        self.y = y
        self.ground = ground
        self.central = central
        self.twinned = twinned
        self.square = ground.look in _BUILT + _THIN
        self.fences: list[Fence] = []
        self.limits: list[float] = []
        bulk = 0.8 + 0.4 * dice.random()
        stretch = 1.0 if ground.look == "crater" else 1.0 + 0.35 * dice.random()
        self.long = bulk * stretch
        self.short = bulk / stretch
        if self.square:
            self.axis = heading(
                90.0 * int(2.0 * dice.random()) + 15.0 * int(2.6 * dice.random() - 1.3)
            )
        else:
            self.axis = heading(180.0 * dice.random())
        rough = 0.08 if ground.look == "crater" else 0.3
        bumps = [1.0 + rough * (dice.random() - 0.5) for _ in range(_CORNERS)]
        if central:
            bumps = bumps[: _CORNERS // 2] * 2
        self.spokes: list[Point] = []
        for index, bump in enumerate(bumps):
            across, along = heading(360.0 * index / _CORNERS)
            self.spokes.append(self.turned(along * self.long * bump, across * self.short * bump))

    def turned(self, along: float, across: float) -> Point:
        """An offset along and to the left of the piece's axis, as (east, north)."""
        east, north = self.axis
        return along * east - across * north, along * north + across * east

    def survey(self) -> None:
        """Find the size at which each spoke meets a fence."""
        self.limits = []
        for dx, dy in self.spokes:
            limit = FAR
            for east, north, away in self.fences:
                closing = dx * east + dy * north
                if closing > 0.0:
                    limit = min(limit, away / closing)
            self.limits.append(limit)


def plot_outline(plot: Plot, size: float) -> list[Point]:
    """The piece's corners, anticlockwise. Unfenced, it is about `size` inches in radius."""
    if not plot.square:
        return [
            (plot.x + dx * min(size, limit), plot.y + dy * min(size, limit))
            for (dx, dy), limit in zip(plot.spokes, plot.limits, strict=True)
        ]
    along = 0.88 * size * plot.long
    across = 0.88 * size * plot.short
    if plot.ground.look in _THIN:
        along, across = min(along, 5.0), _HALF_WALL
    corners = [(along, across), (-along, across), (-along, -across), (along, -across)]
    points = [(plot.x + dx, plot.y + dy) for dx, dy in [plot.turned(*it) for it in corners]]
    for fence in plot.fences:
        points = cut(points, plot.x, plot.y, fence)
    return points


def cut(points: list[Point], x: float, y: float, fence: Fence) -> list[Point]:
    """The part of a convex outline on the near side of a fence seen from (x, y)."""
    east, north, away = fence
    beyond = [(px - x) * east + (py - y) * north - away for px, py in points]
    if not points or max(beyond) <= 0.0:
        return points
    kept: list[Point] = []
    for index, (x2, y2) in enumerate(points):
        before, after = beyond[index - 1], beyond[index]
        if (before > 0.0) != (after > 0.0):
            x1, y1 = points[index - 1]
            share = before / (before - after)
            kept.append((x1 + (x2 - x1) * share, y1 + (y2 - y1) * share))
        if after <= 0.0:
            kept.append((x2, y2))
    return kept

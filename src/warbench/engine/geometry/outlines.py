"""The check on outlines that people type in."""

# Not compiled: it runs once for each outline.

from __future__ import annotations

from math import isfinite

from warbench.engine.geometry.measure import EPSILON


def polygon_fault(points: list[tuple[float, float]]) -> str:
    """A sentence on why these corners make no outline, or "" if they do."""
    import shapely  # type: ignore[import-untyped, unused-ignore]

    if not all(isfinite(x) and isfinite(y) for x, y in points):
        return "Every corner needs two ordinary numbers."
    if len(set(points)) < 3:
        return "An outline needs at least three different corners."
    if shapely.MultiPoint(points).convex_hull.area <= EPSILON:
        return "The corners lie in a line, so they enclose no ground."
    outline = shapely.Polygon(points)
    if outline.is_valid:
        return "" if outline.area > EPSILON else "The outline is too thin to enclose any ground."
    place = shapely.is_valid_reason(outline).partition("[")[2].rstrip("]").split()
    near = f" near ({float(place[0]):.4g}, {float(place[1]):.4g})" if len(place) == 2 else ""
    return f"The outline crosses or touches itself{near}. List the corners in order round the edge."

"""The moves that are worth offering. A person may go anywhere else that a `Path` allows."""

from __future__ import annotations

from math import sqrt
from typing import Final

from warbench.engine.geometry.measure import EPSILON, FAR, Point, bearing, distance, heading, within
from warbench.engine.geometry.paths import advance
from warbench.engine.questions import Choice
from warbench.games.mac_attack.hardware import HOOKS, ROTOR
from warbench.games.mac_attack.paths import RUSHING, SHIFTING, Path
from warbench.games.mac_attack.state import Battle, Unit
from warbench.games.mac_attack.terrain import flies

# Spots closer together than this are not worth telling apart.
_SAME_SPOT: Final = 0.75
_BEHIND_INCHES: Final = 1.0


def nearest_enemy(enemies: list[Unit], x: float, y: float, but: Unit | None = None) -> Unit | None:
    nearest: Unit | None = None
    least = FAR
    for enemy in enemies:
        inches = distance(x, y, enemy.x, enemy.y)
        if inches < least and enemy is not but:
            nearest = enemy
            least = inches
    return nearest


def watchful_facing(enemies: list[Unit], x: float, y: float, otherwise: float) -> float:
    """A facing toward the enemy as a whole, in which the near ones count for most."""
    east = 0.0
    north = 0.0
    for enemy in enemies:
        away = distance(x, y, enemy.x, enemy.y)
        pull = (20.0 if enemy.is_doomed() else 100.0) / (away * (away + 6.0) + EPSILON)
        east += (enemy.x - x) * pull
        north += (enemy.y - y) * pull
    return bearing(0.0, 0.0, east, north, otherwise)


def goals_for(battle: Battle, unit: Unit, enemies: list[Unit]) -> list[Point]:
    """Places to make for: enemies and their backs, the flanks, the rear and the objective."""
    goals: list[Point] = []
    first = nearest_enemy(enemies, unit.x, unit.y)
    second = nearest_enemy(enemies, unit.x, unit.y, first)
    for enemy in enemies:
        if enemy is first or enemy is second or enemy.is_commander:
            goals.append((enemy.x, enemy.y))
            if enemy.is_mac and unit.gap_to(enemy) < battle.rules.rush_inches:
                goals.append(_rear_quarter(unit, enemy))
    if first is not None:
        east = first.x - unit.x
        north = first.y - unit.y
        scale = 24.0 / (sqrt(east * east + north * north) + EPSILON)
        east *= scale
        north *= scale
        goals.append((unit.x + 0.5 * east + north, unit.y + 0.5 * north - east))
        goals.append((unit.x + 0.5 * east - north, unit.y + 0.5 * north + east))
        goals.append((unit.x - east, unit.y - north))
        if unit.gap_to(first) < battle.rules.rush_inches:
            goals.append((unit.x - 0.5 * east + north, unit.y - 0.5 * north - east))
            goals.append((unit.x - 0.5 * east - north, unit.y - 0.5 * north + east))
    if first is None or battle.rules.objective == "hold":
        goals.append((battle.arena.goal_x, battle.arena.goal_y))
    if unit.working(HOOKS):
        for ally in battle.units:
            if ally.side == unit.side and ally.is_mac and ally.is_on_table():
                goals.append((ally.x, ally.y))
    return goals


def _rear_quarter(unit: Unit, enemy: Unit) -> Point:
    """A spot just behind a MAC, wide enough of it to be reached in a straight line."""
    east, north = heading(enemy.facing)
    is_to_its_right = (unit.x - enemy.x) * north - (unit.y - enemy.y) * east > -EPSILON
    wide = (unit.radius + enemy.radius) * (1.5 if is_to_its_right else -1.5)
    back = _BEHIND_INCHES
    return enemy.x + wide * north - back * east, enemy.y - wide * east - back * north


def add_moves(
    path: Path, like: Choice, goals: list[Point], enemies: list[Unit], choices: list[Choice]
) -> None:
    """Add a choice like the one given for each distinct spot toward a goal, or in cover."""
    unit = path.unit
    first = len(choices)
    for goal_x, goal_y in goals:
        x, y = path.toward(goal_x, goal_y)
        _add(path, like, x, y, enemies, choices, first)
    if goals and path.move == SHIFTING and not path.leaps:
        _add_detour(path, like, goals[0], enemies, choices, first)
    if flies(unit):
        return
    size = unit.base_radius
    for goal_x, goal_y in path.field.cover_spots(unit.x, unit.y, path.inches, size, path.gait):
        x, y = path.toward(goal_x, goal_y)
        _add(path, like, x, y, enemies, choices, first)


def _add_detour(
    path: Path, like: Choice, goal: Point, enemies: list[Unit], choices: list[Choice], first: int
) -> None:
    """Where a building or water bars the way to the goal, offer the way round."""
    unit = path.unit
    size = unit.base_radius
    x, y = goal
    if path.field.move_cost(unit.x, unit.y, x, y, size, path.gait) < FAR:
        return
    x, y = advance(path.field, unit.x, unit.y, x, y, size, path.inches, path.gait)
    if not path.refusal(x, y):
        x, y = path.end_of(x, y)
        _add(path, like, x, y, enemies, choices, first)


def _add(
    path: Path,
    like: Choice,
    x: float,
    y: float,
    enemies: list[Unit],
    choices: list[Choice],
    first: int,
) -> None:
    unit = path.unit
    if within(unit.x, unit.y, x, y, 0.25):
        return
    for index in range(first, len(choices)):
        if within(choices[index].x, choices[index].y, x, y, _SAME_SPOT):
            return
    if not unit.is_mac:
        facing = unit.facing
    elif path.move == RUSHING and not unit.working(ROTOR):
        facing = bearing(unit.x, unit.y, x, y)
    else:
        facing = watchful_facing(enemies, x, y, unit.facing)
    choices.append(like.at(x, y, facing))

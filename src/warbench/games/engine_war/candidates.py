"""Moves worth offering. A person may go anywhere that `move_refusal` allows."""

from __future__ import annotations

from typing import Final

from warbench.engine.geometry.battlefield import Battlefield
from warbench.engine.geometry.measure import FAR, Base, Point, distance, first_contact, step_toward
from warbench.engine.geometry.paths import advance
from warbench.engine.geometry.terrain import WALK
from warbench.engine.questions import NOBODY, Choice
from warbench.engine.rules import Rule
from warbench.games.engine_war.defences import has_holofield
from warbench.games.engine_war.movement import ADVANCE, AIM, RUN, allowance, can_hurry, charge_at
from warbench.games.engine_war.state import Battle, Engine

# Directions as (ahead, to the right), where ahead is toward the nearest enemy.
_DIAGONAL: Final = 0.7071067811865476
_ADVANCES: Final = [
    (_DIAGONAL, _DIAGONAL),
    (_DIAGONAL, -_DIAGONAL),
    (0.0, 1.0),
    (0.0, -1.0),
    (-_DIAGONAL, _DIAGONAL),
    (-_DIAGONAL, -_DIAGONAL),
    (-1.0, 0.0),
]
_RUNS: Final = [(0.0, 1.0), (0.0, -1.0), (-1.0, 0.0)]
# Spots nearer to each other than this are the same to a player.
_ALIKE: Final = 0.5
_MARGIN: Final = 0.05
_INSIDE: Final = 0.25


class _Moves:
    """Collects one engine's moves of one kind."""

    def __init__(self, battle: Battle, engine: Engine, kind: Rule, extra: float) -> None:
        self.field = battle.field
        self.engine = engine
        self.kind = kind
        self.inches = allowance(battle.settings, engine, kind, extra)
        self.others: list[Base] = battle.bases_around(engine)
        self.choices: list[Choice] = []

    def offer(self, spot: Point) -> None:
        x, y = spot
        if distance(self.engine.x, self.engine.y, x, y) < _ALIKE:
            return
        for choice in self.choices:
            if distance(choice.x, choice.y, x, y) < _ALIKE:
                return
        self.choices.append(Choice(self.kind, self.kind.name, self.engine.id, NOBODY, 0, x, y))

    def by_road(self, x: float, y: float) -> None:
        """Toward a spot, round whatever is in the way."""
        it, radius = self.engine, self.engine.chassis.radius
        self.offer(advance(self.field, it.x, it.y, x, y, radius, self.inches, WALK, self.others))

    def straight(self, x: float, y: float) -> None:
        it, radius = self.engine, self.engine.chassis.radius
        x, y = self.field.move_straight(it.x, it.y, x, y, radius, self.inches)
        for other_x, other_y, size in self.others:
            contact = first_contact(it.x, it.y, x, y, radius, other_x, other_y, size)
            if contact < FAR:
                x, y = step_toward(it.x, it.y, x, y, max(0.0, contact - _MARGIN))
        self.offer((x, y))

    def fan_out(self, enemy: Engine, directions: list[Point]) -> None:
        it = self.engine
        scale = self.inches / distance(it.x, it.y, enemy.x, enemy.y)
        east, north = (enemy.x - it.x) * scale, (enemy.y - it.y) * scale
        for ahead, right in directions:
            self.straight(it.x + ahead * east + right * north, it.y + ahead * north - right * east)

    def keep_range(self, enemy: Engine, inches: float, sidestep: float) -> None:
        """To just within `inches` of the enemy, if that is near, after a step to one side."""
        it = self.engine
        if abs(it.range_to(enemy) - inches) >= self.inches:
            return
        apart = distance(it.x, it.y, enemy.x, enemy.y)
        x = it.x + (enemy.y - it.y) / apart * sidestep
        y = it.y - (enemy.x - it.x) / apart * sidestep
        ring = inches - _MARGIN + it.chassis.radius + enemy.chassis.radius
        scale = ring / distance(enemy.x, enemy.y, x, y)
        self.straight(enemy.x + (x - enemy.x) * scale, enemy.y + (y - enemy.y) * scale)


def nearest_enemy(battle: Battle, engine: Engine) -> Engine:
    enemies = battle.enemies_of(engine)
    nearest = enemies[0]
    for enemy in enemies:
        if engine.range_to(enemy) < engine.range_to(nearest):
            nearest = enemy
    return nearest


def nearest_cover(field: Battlefield, x: float, y: float) -> Point | None:
    """A spot just inside the nearest ruins, if there are any and (x, y) is not in them already."""
    best, best_x, best_y = FAR, x, y
    for piece in field.terrain:
        if not piece.ground.cover:
            continue
        shape = piece.shape
        if shape.contains(x, y):
            return None
        near_x = max(shape.west + _INSIDE, min(shape.east - _INSIDE, x))
        near_y = max(shape.south + _INSIDE, min(shape.north - _INSIDE, y))
        if not shape.contains(near_x, near_y):
            near_x, near_y = shape.centre
        if distance(x, y, near_x, near_y) < best:
            best, best_x, best_y = distance(x, y, near_x, near_y), near_x, near_y
    return (best_x, best_y) if best < FAR else None


def useful_moves(battle: Battle, engine: Engine, extra: float, power: int) -> list[Choice]:
    """Standing still, then advances, runs and charges, given extra inches and power in hand."""
    choices = [Choice(AIM, "Stand and aim", engine.id)]
    nearest = nearest_enemy(battle, engine)
    cover = nearest_cover(battle.field, engine.x, engine.y)
    choices += _advances(battle, engine, nearest, cover, extra)
    if can_hurry(engine, power):
        runs = _Moves(battle, engine, RUN, extra)
        runs.by_road(nearest.x, nearest.y)
        runs.fan_out(nearest, _RUNS)
        if cover is not None:
            runs.straight(cover[0], cover[1])
        choices += runs.choices + _charges(battle, engine, extra)
    return choices


def plain_moves(battle: Battle, engine: Engine, extra: float, power: int) -> list[Choice]:
    """A few straight moves, which are enough to judge whether speed is worth buying."""
    nearest = nearest_enemy(battle, engine)
    moves = _Moves(battle, engine, ADVANCE, extra)
    moves.straight(nearest.x, nearest.y)
    if engine.chassis.spd > nearest.chassis.spd:
        moves.fan_out(nearest, _RUNS)
        for inches in engine.loadout.ranges:
            moves.keep_range(nearest, inches, 0.0)
    choices = moves.choices
    if extra == 0.0:
        choices.append(Choice(AIM, "Stand and aim", engine.id))
    if can_hurry(engine, power):
        runs = _Moves(battle, engine, RUN, extra)
        runs.straight(nearest.x, nearest.y)
        choices += runs.choices + _charges(battle, engine, extra)
    return choices


def _charges(battle: Battle, engine: Engine, extra: float) -> list[Choice]:
    charges = [charge_at(battle, engine, enemy, extra) for enemy in battle.enemies_of(engine)]
    return [charge for charge in charges if charge is not None]


def _advances(
    battle: Battle, engine: Engine, nearest: Engine, cover: Point | None, extra: float
) -> list[Choice]:
    moves, settings = _Moves(battle, engine, ADVANCE, extra), battle.settings
    for enemy in battle.enemies_of(engine):
        moves.by_road(enemy.x, enemy.y)
    for inches in engine.loadout.ranges:
        moves.keep_range(nearest, inches, 0.0)
        if has_holofield(engine):
            moves.keep_range(nearest, inches, settings.holofield_move + 0.5)
            moves.keep_range(nearest, inches, -settings.holofield_move - 0.5)
    moves.fan_out(nearest, _ADVANCES)
    if cover is not None:
        moves.straight(cover[0], cover[1])
    for x, y in battle.field.cover_spots(
        engine.x, engine.y, moves.inches, engine.chassis.radius, WALK, 2
    ):
        moves.straight(x, y)
    if has_holofield(engine):
        for friend in battle.engines:
            if friend.side == engine.side and friend is not engine and friend.on_table:
                _flank(moves, friend, nearest, settings.bunching_range)
    return moves.choices


def _flank(moves: _Moves, friend: Engine, enemy: Engine, inches: float) -> None:
    """To either side of a friend, near enough to share a holofield."""
    beside = friend.chassis.radius + moves.engine.chassis.radius + inches * 0.5
    scale = beside / distance(friend.x, friend.y, enemy.x, enemy.y)
    east, north = (enemy.x - friend.x) * scale, (enemy.y - friend.y) * scale
    moves.straight(friend.x + north, friend.y - east)
    moves.straight(friend.x - north, friend.y + east)

"""The tactician's view of a move: what it is for, what threatens it, and who can see it."""

from __future__ import annotations

from typing import Final

from warbench.engine.geometry.measure import FAR, distance, within
from warbench.engine.geometry.terrain import WALK
from warbench.engine.questions import Choice
from warbench.games.sac.candidates import (
    AWAY,
    HALFWAY,
    TO_CROSSING,
    TO_ENEMY,
    TO_FRIEND,
    TO_TARGET,
    is_queuing,
)
from warbench.games.sac.profiles import ATTACKERS, DEFENDERS, GRUDGE, HUNT
from warbench.games.sac.sight import is_leader_of
from warbench.games.sac.state import Battle, Group
from warbench.games.sac.tactics.fighting import boldness, can_join, has_units, is_vital
from warbench.games.sac.tactics.odds import edge

_ESCORT: Final = 4.5


def danger(battle: Battle, group: Group, x: float, y: float) -> float:
    """From 0 to about 1: how badly it would go if all who could charge the spot did."""
    enemies = [it for it in battle.groups if it.team != group.team and _menaces(battle, it, x, y)]
    if not enemies:
        return 0.0
    ours = [group]
    for friend in battle.groups:
        if friend.team == group.team and friend is not group and can_join(friend, x, y):
            ours.append(friend)
    daring = boldness(battle, group)
    risk = max(0.0, -edge(battle, ours, enemies, 0, False) - daring)
    if group.kind.is_unit and not group.kind.bow:
        return risk * 0.6
    alone = max(0.0, -edge(battle, [group], enemies, 0, False) - max(0.0, daring - 0.6))
    if _is_screened(ours, enemies[0], x, y):
        alone *= 0.35
    return risk * 0.5 + alone * (0.9 if is_vital(battle, group) else 0.35)


def _menaces(battle: Battle, enemy: Group, x: float, y: float) -> bool:
    if not can_join(enemy, x, y):
        return False
    return battle.stage.field.going(WALK).clear_run(enemy.x, enemy.y, x, y, 0.0) >= FAR


def _is_screened(friends: list[Group], enemy: Group, x: float, y: float) -> bool:
    away = distance(x, y, enemy.x, enemy.y)
    for friend in friends[1:]:
        if (
            friend.kind.is_unit
            and within(x, y, friend.x, friend.y, _ESCORT)
            and distance(friend.x, friend.y, enemy.x, enemy.y) < away - 1.0
        ):
            return True
    return False


def move_worth(battle: Battle, group: Group, choice: Choice, danger_here: float) -> float:
    """Above 0 if the move is better than staying put."""
    worth = _purpose(battle, group, choice)
    if worth + danger_here <= 0.0:
        return worth
    worth += danger_here - danger(battle, group, choice.x, choice.y)
    if not group.kind.is_unit:
        seen = _units_seen(battle, group, choice.x, choice.y)
        worth += 0.08 * (seen - _units_seen(battle, group, group.x, group.y))
    elif choice.amount != AWAY and not _is_in_command(battle, group, choice.x, choice.y):
        worth -= 0.05
    return worth - (0.2 if group.in_shieldwall else 0.0)


def _purpose(battle: Battle, group: Group, choice: Choice) -> float:
    aim, mission = choice.amount, battle.stage.mission
    if aim == AWAY:
        return -0.3
    stride = min(1.0, 0.2 + distance(group.x, group.y, choice.x, choice.y) / 3.5)
    if aim == TO_FRIEND:
        return 0.3 * stride
    if aim == TO_CROSSING:
        return 0.6
    if aim == TO_TARGET:
        if group.team == ATTACKERS:
            return 0.8 if _is_unguarded(battle) else 0.2 * stride
        return 0.5 if _is_unguarded(battle) and _is_target_in_reach(battle) else 0.15 * stride
    assert aim in (TO_ENEMY, HALFWAY)
    enemy = battle.groups[choice.target]
    if enemy.broken:
        return -0.1
    if not group.kind.is_unit:
        if enemy.foes and group.leadership and not is_vital(battle, group):
            return 0.4 * stride
        return 0.1 * stride if enemy.foes or not has_units(battle, group) else -0.1
    if mission != GRUDGE and group.team == DEFENDERS:
        if enemy.foes and not group.kind.bow:
            return 0.4 * stride
        return (0.1 if mission == HUNT else 0.05) * stride - (0.2 if group.kind.bow else 0.0)
    if is_queuing(battle, group, enemy):
        return 0.05 * stride
    gain = distance(group.x, group.y, enemy.x, enemy.y)
    gain -= distance(choice.x, choice.y, enemy.x, enemy.y)
    worth = (0.18 if aim == HALFWAY else 0.3) * stride + 0.002 * gain
    if enemy.routing:
        return worth * 0.5
    return worth + (0.15 * stride if enemy.foes or is_vital(battle, enemy) else 0.0)


def _is_near_target(battle: Battle, team: int, inches: float) -> bool:
    target = battle.stage.target
    assert target is not None
    for group in battle.groups:
        if (
            group.team == team
            and group.is_steady()
            and target.shape.is_near(group.x, group.y, inches)
        ):
            return True
    return False


def _is_unguarded(battle: Battle) -> bool:
    return not _is_near_target(battle, DEFENDERS, battle.numbers.guard_range)


def _is_target_in_reach(battle: Battle) -> bool:
    return _is_near_target(battle, ATTACKERS, 14.0)


def _units_seen(battle: Battle, leader: Group, x: float, y: float) -> int:
    seen = 0
    for unit in battle.groups:
        if (
            unit.side == leader.side
            and unit.kind.is_unit
            and unit.is_on_table()
            and battle.stage.field.can_see(x, y, unit.x, unit.y)
        ):
            seen += 1
    return seen


def _is_in_command(battle: Battle, unit: Group, x: float, y: float) -> bool:
    for leader in battle.groups:
        if is_leader_of(leader, unit) and battle.stage.field.can_see(leader.x, leader.y, x, y):
            return True
    return False

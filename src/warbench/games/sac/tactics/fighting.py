"""The tactician in and about a melee: whom to charge, who leads, and when to leave."""

from __future__ import annotations

from typing import Final

from warbench.engine.geometry.measure import within
from warbench.games.sac.abilities import FIERCE, has
from warbench.games.sac.contact import melee_of, of_team
from warbench.games.sac.profiles import ATTACKERS, DEFENDERS, GRUDGE, RAID
from warbench.games.sac.state import Battle, Group
from warbench.games.sac.tactics.odds import (
    SAFE_TOUGHNESS,
    edge,
    exchange,
    nerve,
    toughness_of,
    volley,
)

# How far beyond its Move a group's first model can be from an enemy's and still reach it.
REACH: Final = 2.0


def boldness(battle: Battle, group: Group) -> float:
    """The bad odds that a side will put up with, because time is against it."""
    stage = battle.stage
    if stage.mission == GRUDGE:
        is_ahead = battle.casualties(group.team) < battle.casualties(1 - group.team)
        return 0.15 if is_ahead else 0.1 + 0.8 * battle.round / stage.last_turn
    if group.team == DEFENDERS:
        return 0.1
    return 0.1 + 0.7 * battle.round / stage.last_turn if has_units(battle, group) else 1.1


def has_units(battle: Battle, leader: Group) -> bool:
    for group in battle.groups:
        if group.side == leader.side and group.kind.is_unit and group.is_steady():
            return True
    return False


def is_vital(battle: Battle, group: Group) -> bool:
    """Whether losing it loses the battle."""
    return group.kind.is_hero and not (battle.stage.mission == RAID and group.team == ATTACKERS)


def can_join(friend: Group, x: float, y: float) -> bool:
    return (
        friend.is_steady()
        and not (friend.foes or friend.kind.bow)
        and within(friend.x, friend.y, x, y, friend.kind.move + REACH)
    )


def _with_help(battle: Battle, groups: list[Group], x: float, y: float) -> list[Group]:
    """The groups, and the friends who could charge in beside them."""
    team = groups[0].team
    more = [it for it in battle.groups if it.team == team and can_join(it, x, y)]
    return groups + [it for it in more if it not in groups]


def prospects(
    battle: Battle, ours: list[Group], theirs: list[Group], bonus: int, as_they_stand: bool
) -> float:
    """The edge now, blended with the edge once both sides' friends have joined in."""
    now = edge(battle, ours, theirs, bonus, as_they_stand)
    x, y = theirs[0].x, theirs[0].y
    all_ours, all_theirs = _with_help(battle, ours, x, y), _with_help(battle, theirs, x, y)
    if len(all_ours) == len(ours) and len(all_theirs) == len(theirs):
        return now
    return 0.5 * now + 0.5 * edge(battle, all_ours, all_theirs, 0, False)


def charge_worth(battle: Battle, group: Group, target: Group) -> float:
    """Above 0 if the charge is worth making."""
    is_prize = is_vital(battle, target)
    if target.routing:
        return 1.5 if is_prize else 0.25 if target.broken else 0.8
    numbers = battle.numbers
    bonus = numbers.fierce_bonus if has(group, FIERCE) else 0
    ours, theirs = [group], [target]
    rescue = 0.0
    if target.foes:
        melee = melee_of(battle, target)
        ours, theirs = [group, *of_team(melee, group.team)], of_team(melee, target.team)
        bonus += numbers.flank_bonus
        rescue = 0.45
        for friend in ours[1:]:
            if is_vital(battle, friend):
                rescue = 1.2
    worth = prospects(battle, ours, theirs, bonus, False) + rescue + boldness(battle, group)
    if is_prize and len(theirs) == 1:
        worth += 0.5
    if is_vital(battle, group) and (has_units(battle, group) or not is_prize):
        worth -= 0.35 if target.foes else 0.9
        if toughness_of(ours) - group.toughness() < 4 and group.toughness() < SAFE_TOUGHNESS:
            worth -= 1.0
    elif group.kind.bow or group.kind.trade:
        worth -= 0.5
    elif not (group.kind.is_unit or target.foes or is_prize):
        worth -= 0.25
    if group.in_shieldwall or _holds_a_bridge(battle, group):
        worth -= 0.5
    return worth


def _holds_a_bridge(battle: Battle, group: Group) -> bool:
    if group.team == DEFENDERS:
        for crossing in battle.stage.crossings:
            if crossing.shape.is_near(group.x, group.y, 0.0):
                return True
    return False


def fight_worth(battle: Battle, group: Group) -> float:
    """Above 0 if another round is welcome. A side that is losing pins the enemy, and waits."""
    melee = melee_of(battle, group)
    ours, theirs = of_team(melee, group.team), of_team(melee, 1 - group.team)
    return edge(battle, ours, theirs, 0, True) + boldness(battle, group)


def withdrawal_worth(battle: Battle, group: Group) -> float:
    """Above 0 if the side that has just lost a round should get out."""
    melee = melee_of(battle, group)
    ours, theirs = of_team(melee, group.team), of_team(melee, 1 - group.team)
    taken = exchange(battle, ours, theirs, 0, True)[1]
    outlook = prospects(battle, ours, theirs, 0, True)
    steadiness = 1.0
    for friend in ours:
        chance = nerve(battle, friend)
        steadiness = min(steadiness, chance)
        if is_vital(battle, friend):
            is_doomed = toughness_of(ours) <= 2.0 * taken and outlook < -0.2
            # In a raid, a rout loses the battle as surely as his death.
            is_outclassed = len(ours) == 1 and outlook < -0.6 and battle.stage.mission != RAID
            return 1.0 if is_doomed or is_outclassed else -1.0
    if battle.stage.mission == RAID and group.team == DEFENDERS and outlook > -0.8:
        return -1.0  # Every round that they stand costs the raiders time and blood.
    is_outpaced = theirs[0].kind.move > group.kind.move
    return -outlook - 1.25 + steadiness - (0.2 if is_outpaced else 0.0)


def pursuit_worth(battle: Battle, group: Group, quarry: Group) -> float:
    """Above 0 if chasing is better than trying to hold."""
    if battle.stage.mission == RAID and group.team == DEFENDERS and not quarry.routing:
        return -0.5
    if is_vital(battle, group) and not is_vital(battle, quarry):
        return -0.5
    return charge_worth(battle, group, quarry)


def harm(battle: Battle, target: Group, damage: float) -> float:
    """What so much damage to the target is worth."""
    worth = min(1.0, damage / target.toughness())
    if damage >= target.toughness():
        worth += 0.5
    if damage > target.armour:
        worth += 0.1
    if target.broken:
        return worth * 0.02
    if battle.stage.mission == RAID and target.team == ATTACKERS and not target.kind.is_unit:
        return worth * 0.4
    return worth * (3.0 if is_vital(battle, target) else 1.0)


def shot_worth(battle: Battle, group: Group, target: Group) -> float:
    hits = volley(battle, group, target)
    return 0.45 + harm(battle, target, hits * (0.4 if target.in_shieldwall else 1.0))

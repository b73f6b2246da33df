"""What hits, Heat and attacks are worth, in points."""

from __future__ import annotations

from typing import Final

from warbench.games.mac_attack import profiles
from warbench.games.mac_attack.aiming import cover_bonus, motion_as_target, target_number
from warbench.games.mac_attack.attacks import brawl_dice, brawl_weapon
from warbench.games.mac_attack.cooldown import cooling
from warbench.games.mac_attack.profiles import Weapon
from warbench.games.mac_attack.state import TOP_FACE, Battle, Unit
from warbench.games.mac_attack.tactics.odds import expected_hits, hits_to_destroy, unsaved_share
from warbench.games.mac_attack.victory import would_hold
from warbench.games.mac_attack.weapons import dice_for

COMMANDER: Final = 3.0
HOLDER: Final = 1.5
# As shares of a hit: Heat that a MAC has room for, a point of Jolt, and a point of Rad.
WARMTH: Final = 0.35
JOLT: Final = 0.7
RAD: Final = 1.6
# The points lost next round for each point of Heat that is carried into it.
CARRIED_HEAT: Final = 0.3
# Against a hit on the enemy, how much a MAC minds a hit from its own reactor.
OVERHEATING: Final = 1.2
# A doomed MAC is still worth hitting, a very little, when there is nothing else to shoot.
SCRAP: Final = 0.01


class Fighter:
    """A unit as the tactician sizes it up for one decision.

    `hit` is the worth of one hit on it and `whole` that of destroying it. A hit counts for more
    the nearer the unit is to its end, which is what concentrates fire.
    """

    def __init__(self, battle: Battle, unit: Unit) -> None:
        rules = battle.rules
        self.rules = rules
        self.unit = unit
        self.guns: list[Weapon] = []
        for slot in range(len(unit.damage)):
            weapon = unit.loaded(slot)
            if weapon is not None and weapon.reach != profiles.BRAWL:
                self.guns.append(weapon)
        self.blade = brawl_weapon(unit)
        self.blade_dice = brawl_dice(rules, unit)
        self.motion = motion_as_target(unit)
        self.shelter = cover_bonus(rules, unit)
        self.cover = self.shelter if unit.in_cover else 0
        self.whole = _stake(battle, unit, len(self.guns) > 0)
        if not unit.is_mac:
            self.hit = self.whole * unsaved_share(rules, unit) / max(1, unit.bases)
        elif unit.is_doomed():
            self.whole = self.hit = SCRAP
        else:
            self.hit = self.whole / hits_to_destroy(rules, unit)

    def loss(self, hits: float) -> float:
        """The worth of so many hits on it, less the part that is likely to be overkill."""
        points = hits * self.hit
        if points <= 0.5 * self.whole:
            return points
        return self.whole * (1.0 - 0.25 * self.whole / points)

    def loss_to(self, subtype: int, hits: float) -> float:
        unit = self.unit
        if subtype == profiles.ORDINARY:
            return self.loss(hits)
        if subtype == profiles.JOLT:
            pinning = JOLT if unit.jolt == 0 else 0.3 * JOLT
            return self.loss(min(hits, float(TOP_FACE - unit.jolt)) * pinning)
        if subtype == profiles.RAD:
            return self.loss(min(hits, float(TOP_FACE - unit.rad)) * RAD)
        return self.loss_to_heat(hits) if unit.is_mac else self.loss(hits)

    def loss_to_heat(self, heat: float) -> float:
        room = float(max(0, self.rules.heat_limit - self.unit.heat))
        return self.loss(WARMTH * min(heat, room) + max(0.0, heat - room))

    def heat_cost(self, heat: int) -> float:
        """What it costs the unit to end its attacks with so much Heat."""
        unit = self.unit
        if not unit.is_mac or unit.is_doomed():
            return 0.0
        limit = self.rules.heat_limit
        carried = max(0, min(heat, limit) - cooling(self.rules, unit))
        hits = max(0, heat - limit) * self.rules.hits_per_excess_heat
        return CARRIED_HEAT * carried + OVERHEATING * self.hit * hits

    def dice(self, weapon: Weapon) -> int:
        if weapon.reach == profiles.BRAWL:
            return self.blade_dice
        return dice_for(self.rules, weapon, weapon.power, self.unit.bases)

    def hits_on(
        self, target: Fighter, weapon: Weapon, motion: int, its_motion: int, cover: int, rear: bool
    ) -> float:
        """The mean hits of one attack, with the two Motions, the cover and the arc given."""
        crashed = self.unit.is_crashed
        down = target.unit.is_crashed
        tn = target_number(self.rules, weapon, motion, its_motion, cover, rear, crashed, down)
        return expected_hits(self.rules, weapon.type, self.dice(weapon), tn + target.unit.mark)


def _stake(battle: Battle, unit: Unit, is_armed: bool) -> float:
    points = max(0.1, unit.points - unit.points_lost())
    if unit.is_commander:
        return points * COMMANDER
    objective = battle.rules.objective
    if objective == "hold" and would_hold(battle, unit, unit.x, unit.y):
        return points * HOLDER
    if not is_armed:
        return points * (0.3 if objective == "disarm" else 0.7)
    return points


def fighters(battle: Battle, side: int) -> list[Fighter]:
    return [Fighter(battle, it) for it in battle.units if it.side == side and it.is_on_table()]


def allies_of(battle: Battle, side: int) -> int:
    count = 0
    for unit in battle.units:
        if unit.side == side and unit.is_on_table():
            count += 1
    return count


def is_last_round(battle: Battle) -> bool:
    return battle.round >= battle.rules.last_round

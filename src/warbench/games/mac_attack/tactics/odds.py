"""Small exact odds, enumerated from the rules the first time that each is needed."""

from __future__ import annotations

from typing import Final

from warbench.engine.enumerating import mean_of, odds_of
from warbench.engine.geometry.battlefield import Battlefield
from warbench.engine.table import Table
from warbench.games.mac_attack import damage, weapons
from warbench.games.mac_attack.hardware import ARMOUR, CASING, MESH, PLATE, REFLECTOR
from warbench.games.mac_attack.profiles import MAC, SLOTS, Design, Module, Settings
from warbench.games.mac_attack.state import DESTROYED, Arena, Battle, Blow, Unit

# The last digit of a key says which kind of odds it holds.
_TO_HIT: Final = 0
_TO_WOUND: Final = 1
_TO_FAIL: Final = 2
_TO_DESTROY: Final = 3

# Pools larger than this are reckoned in proportion to one of this size.
_LARGEST_POOL: Final = 3
# A MAC that no hit can harm is taken to need this many.
_ENDLESS: Final = 1000.0

# Under fire, any module behaves as one of these.
_STAND_INS: Final = [
    Module("weapon", hardware=ARMOUR),
    Module("empty slot"),
    Module("Plate", hardware=PLATE),
    Module("Mesh", hardware=MESH),
    Module("Reflector", hardware=REFLECTOR),
    Module("Casing", hardware=CASING),
]
_NOWHERE: Final = Arena(Battlefield(1.0, 1.0, []), [], (0.0, 0.0), 0.0, [])


def expected_hits(rules: Settings, type: int, dice: int, tn: int) -> float:
    pool = min(dice, _LARGEST_POOL)
    tn = max(1, min(tn, 9))
    key = ((type * 10 + pool) * 10 + tn) * 10 + _TO_HIT
    known = rules.known_odds()
    each = known.get(key)
    if each is None:
        each = known[key] = _hits_per_die(rules, type, pool, tn)
    return each * dice


def _hits_per_die(rules: Settings, type: int, dice: int, tn: int) -> float:
    return mean_of(lambda it: weapons.roll_to_hit(rules, type, dice, tn, 0, it)) / max(1, dice)


def unsaved_share(rules: Settings, formation: Unit) -> float:
    """The chance that a hit removes a base."""
    key = formation.working(ARMOUR) * 10 + _TO_WOUND
    known = rules.known_odds()
    if key not in known:
        known[key] = _unsaved_share(rules, formation)
    return known[key]


def _unsaved_share(rules: Settings, formation: Unit) -> float:
    return mean_of(lambda table: damage.unsaved_hits(rules, formation, 1, table))


def failure_chance(rules: Settings) -> float:
    """The chance of failing a System Check."""
    known = rules.known_odds()
    if _TO_FAIL not in known:
        mac = _dummy(rules, 1, 0, [0] * SLOTS)
        known[_TO_FAIL] = 1.0 - mean_of(lambda it: int(damage.passes_system_check(rules, mac, it)))
    return known[_TO_FAIL]


def hits_to_destroy(rules: Settings, mac: Unit) -> float:
    """The mean number of further hits that the MAC's reactor will stand."""
    if mac.is_doomed():
        return 0.0
    slots = _slots(mac)
    key = mac.design.mac_class * 4 + mac.internal
    for slot in slots:
        key = key * 20 + slot
    key = key * 10 + _TO_DESTROY
    known = rules.known_odds()
    hits = known.get(key)
    if hits is None:
        hits = known[key] = _hits_to_destroy(rules, mac.design.mac_class, mac.internal, slots)
    return hits


def _slots(mac: Unit) -> list[int]:
    """Each slot's stand-in and damage, sorted, so that like MACs share their odds."""
    slots: list[int] = []
    for slot in range(len(mac.damage)):
        module = mac.design.modules[slot]
        kind = 1 if module.is_empty() else 0
        if module.hardware is not None:
            for index in range(2, len(_STAND_INS)):
                if module.hardware is _STAND_INS[index].hardware:
                    kind = index
        slots.append(DESTROYED if mac.damage[slot] == DESTROYED else kind * 3 + mac.damage[slot])
    slots.sort()
    return slots


def _dummy(rules: Settings, mac_class: int, internal: int, slots: list[int]) -> Unit:
    design = Design(MAC, mac_class, 1, [_STAND_INS[slot // 3] for slot in slots])
    mac = Unit(0, 0, "", design, 0.0, rules)
    mac.damage = [slot % 3 for slot in slots]
    mac.internal = internal
    return mac


def _hits_to_destroy(rules: Settings, mac_class: int, internal: int, slots: list[int]) -> float:
    harm = _dummy(rules, mac_class, internal, slots).wear() + internal

    def hits_left_after_one(table: Table) -> float:
        mac = _dummy(rules, mac_class, internal, slots)
        damage.take_hit(Battle(rules, _NOWHERE, [mac], []), mac, Blow(0, 0, 1, 2), table)
        return hits_to_destroy(rules, mac) if mac.wear() + mac.internal > harm else -1.0

    hits = 1.0
    harmful = 0.0
    for left, chance in odds_of(hits_left_after_one).items():
        if left >= 0.0:
            hits += float(chance) * left
            harmful += float(chance)
    return hits / harmful if harmful > 0.0 else _ENDLESS

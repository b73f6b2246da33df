"""What the tactician expects of a fight. Every figure is enumerated from the rules, and kept."""

from __future__ import annotations

from typing import Final

from warbench.engine.enumerating import mean_of, odds_of
from warbench.engine.table import Table
from warbench.games.sac.abilities import shieldwall_bonus
from warbench.games.sac.melee import (
    assist_bonus,
    combat_roll,
    count_models,
    damage_dealt,
    has_reach,
    surrounding,
)
from warbench.games.sac.morale import morale_of, roll_morale
from warbench.games.sac.profiles import Numbers
from warbench.games.sac.shooting import loose_arrows, roll_needed
from warbench.games.sac.state import Battle, Group

_WIDEST_LEAD: Final = 30
# A Hero with less left than this could fall to one bad round.
SAFE_TOUGHNESS: Final = 6


def round_damage(
    numbers: Numbers, level: int, against: int, lead: int, weapon: int, surrounded: int
) -> float:
    """The mean damage of one side's round, when its bonuses beat the other's by `lead`."""
    lead = max(-_WIDEST_LEAD, min(_WIDEST_LEAD, lead))
    case = (((surrounded * 64 + weapon) * 64 + lead + _WIDEST_LEAD) * 16 + level) * 16 + against
    known = numbers.round_damage.recall(case)
    if known >= 0.0:
        return known
    mean = 0.0
    theirs = _rolls(against)
    for total, sixes, chance in _rolls(level):
        wins = 0.0
        for their_total, _, their_chance in theirs:
            if total + lead > their_total:
                wins += their_chance
        mean += chance * wins * damage_dealt(numbers, weapon, True, sixes, surrounded)
        mean += chance * (1.0 - wins) * damage_dealt(numbers, weapon, False, sixes, surrounded)
    return numbers.round_damage.keep(case, max(0.0, mean))


def _rolls(level: int) -> list[tuple[int, int, float]]:
    def roll(table: Table) -> tuple[int, int]:
        return combat_roll(level, 0, table)

    return [(result[0], result[1], float(chance)) for result, chance in odds_of(roll).items()]


def nerve(battle: Battle, group: Group) -> float:
    """The chance to pass a Morale test."""
    morale, memo = morale_of(battle, group), battle.numbers.morale_chances
    known = memo.recall(morale)
    return known if known >= 0.0 else memo.keep(morale, _morale_chance(morale))


def _morale_chance(morale: int) -> float:
    return mean_of(lambda table: int(roll_morale(morale, 0, table)))


def volley(battle: Battle, group: Group, target: Group) -> float:
    """The mean number of hits."""
    archers, needed = len(group.models), roll_needed(battle, group, target)
    memo, case = battle.numbers.volley_hits, archers * 8 + needed
    known = memo.recall(case)
    return known if known >= 0.0 else memo.keep(case, _mean_hits(archers, needed))


def _mean_hits(archers: int, needed: int) -> float:
    return mean_of(lambda table: loose_arrows(archers, needed, 0, table))


def fitness_to_lead(group: Group) -> float:
    """A character who leads can be struck, so one who is badly hurt hangs back."""
    fitness = group.level + 0.9 * group.damage + (1.0 if group.in_shieldwall else 0.0)
    if group.kind.is_hero and group.toughness() < SAFE_TOUGHNESS:
        return fitness - 20.0
    return fitness - 3.0 if not group.kind.is_unit and group.toughness() < 3 else fitness


def _best_lead(groups: list[Group]) -> Group:
    lead = groups[0]
    for index in range(1, len(groups)):
        if fitness_to_lead(groups[index]) > fitness_to_lead(lead):
            lead = groups[index]
    return lead


def toughness_of(groups: list[Group]) -> int:
    total = 0
    for group in groups:
        total += group.toughness()
    return total


def _wrapped(battle: Battle, extras: int, enemies: list[Group]) -> int:
    """How many enemy models the extras are likely to surround, once the lines have met."""
    if extras <= 0:
        return 0
    first = enemies[0]
    if len(first.models) >= 3:
        for crossing in battle.stage.crossings:
            if crossing.ground.cost == 1.0 and crossing.shape.is_near(first.x, first.y, 0.0):
                return 0
    return min(extras, 2, count_models(enemies))


def exchange(
    battle: Battle, ours: list[Group], theirs: list[Group], bonus: int, as_they_stand: bool
) -> tuple[float, float]:
    """The damage that we expect to deal in a round, and to take."""
    numbers = battle.numbers
    lead, foe = _best_lead(ours), _best_lead(theirs)
    models, enemies = count_models(ours), count_models(theirs)
    if as_they_stand:
        around_them, our_flankers = surrounding(battle, theirs)
        around_us, their_flankers = surrounding(battle, ours)
    else:
        around_them = our_flankers = _wrapped(battle, models - enemies, theirs)
        around_us = their_flankers = _wrapped(battle, enemies - models, ours)
    bonus += assist_bonus(numbers, models, enemies, our_flankers, has_reach(ours))
    bonus -= assist_bonus(numbers, enemies, models, their_flankers, has_reach(theirs))
    our_wall, their_wall = shieldwall_bonus(numbers, lead), shieldwall_bonus(numbers, foe)
    bonus += our_wall - their_wall
    dealt = round_damage(numbers, lead.level, foe.level, bonus, lead.damage, around_them)
    taken = round_damage(numbers, foe.level, lead.level, -bonus, foe.damage, around_us)
    return max(0.05, dealt - 0.6 * their_wall), max(0.05, taken - 0.6 * our_wall)


def edge(
    battle: Battle, ours: list[Group], theirs: list[Group], bonus: int, as_they_stand: bool
) -> float:
    """Who would wear the other down first: from -1, certainly they, to 1, certainly we."""
    dealt, taken = exchange(battle, ours, theirs, bonus, as_they_stand)
    gain, loss = dealt * toughness_of(ours), taken * toughness_of(theirs)
    return (gain - loss) / (gain + loss)

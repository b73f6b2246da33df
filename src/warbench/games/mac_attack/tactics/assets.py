"""The tactician's Remote Assets. It judges them by their effects, so a new row needs no code."""

from __future__ import annotations

from typing import Final

from warbench.engine.geometry.measure import FAR
from warbench.engine.questions import NOBODY, Choice, Question
from warbench.games.mac_attack import profiles
from warbench.games.mac_attack.effects import EFFECTS, lift_choices, shoved_to
from warbench.games.mac_attack.profiles import SLOTS, Payload
from warbench.games.mac_attack.remote_assets import (
    REMOTE_ASSETS,
    applies_to,
    bases_caught,
    centre_of,
    picks_a_card,
)
from warbench.games.mac_attack.state import DESTROYED, TOP_FACE, Battle, Support, Unit
from warbench.games.mac_attack.tactics.moves import Outlook
from warbench.games.mac_attack.tactics.odds import failure_chance
from warbench.games.mac_attack.tactics.shots import turn_worth
from warbench.games.mac_attack.tactics.worth import Fighter, allies_of, fighters

# At first an asset waits for this many times its typical worth; the bar then falls to nothing.
_PATIENCE: Final = 1.2
_LIKELY_LAST_ROUND: Final = 5
_MEAN_D6: Final = 3.5


def rate_asset(battle: Battle, question: Question) -> list[float]:
    support = battle.support(question.unit)
    last = min(battle.rules.last_round, _LIKELY_LAST_ROUND)
    rounds_left = max(0, last - battle.round) / max(1, last - 1)
    if _could_end_now(battle):
        rounds_left *= 0.5
    # The bar does not follow the price, so that a change of price does not change the play.
    waiting = 0.01 + _PATIENCE * _typical_worth(support) * rounds_left
    return [
        waiting if choice.rule is REMOTE_ASSETS else _use_worth(battle, support, choice)
        for choice in question.choices
    ]


def _typical_worth(support: Support) -> float:
    does_damage = any(payload.effect == "hits" for payload in support.asset.payloads)
    return 3.0 if does_damage else 1.0


def _could_end_now(battle: Battle) -> bool:
    return battle.rules.objective != "destroy" and battle.round >= battle.rules.first_check


def _use_worth(battle: Battle, support: Support, choice: Choice) -> float:
    asset = support.asset
    if any(payload.effect not in EFFECTS for payload in asset.payloads):
        return _unknown_worth(battle, support, choice)
    if picks_a_card(asset):
        return _card_worth(battle, support, choice.target)
    total = 0.0
    for unit in battle.units:
        bases = bases_caught(battle, asset, choice, unit)
        if bases == 0:
            continue
        chance = failure_chance(battle.rules) if asset.check and unit.is_mac else 1.0
        for payload in asset.payloads:
            if applies_to(battle, payload, unit.id):
                gain = _gain(battle, support, choice, payload, unit, bases)
                total += chance * (gain if unit.side == support.side else -gain)
    return total


def _unknown_worth(battle: Battle, support: Support, choice: Choice) -> float:
    """A house rule's effect is worth using: on an enemy, unless it is made for allies."""
    is_help = support.asset.target == profiles.ALLY
    total = 0.0
    for unit in battle.units:
        if bases_caught(battle, support.asset, choice, unit) > 0:
            stake = Fighter(battle, unit).whole
            total += stake if is_help == (unit.side == support.side) else -stake
    is_aimed = choice.has_spot() or (choice.target != NOBODY and not picks_a_card(support.asset))
    return FAR + total if total > 0.0 or not is_aimed else total


def _card_worth(battle: Battle, support: Support, card: int) -> float:
    """A second turn is worth a turn. Going first is worth what might be lost by waiting."""
    if card >= len(battle.units) or battle.side_of(card) != support.side:
        return 0.0
    unit = battle.units[card]
    if not unit.is_on_table():
        return 0.0
    me = Fighter(battle, unit)
    turn = turn_worth(battle, me, fighters(battle, 1 - unit.side))
    if support.asset.target == profiles.CARD_DRAWN:
        return 0.5 * turn
    to_act = len([it for it in battle.deck if battle.side_of(it) != support.side])
    return turn * min(0.5, 0.1 * to_act)


def _gain(
    battle: Battle, support: Support, choice: Choice, payload: Payload, unit: Unit, bases: int
) -> float:
    """What one effect is worth to the side of the unit that it reaches."""
    it = Fighter(battle, unit)
    amount = payload.plus + _MEAN_D6 * payload.dice
    effect = payload.effect
    if effect == "hits":
        return -it.loss(amount * bases)
    if effect == "jolt" or effect == "rad":
        return -it.loss_to(profiles.JOLT if effect == "jolt" else profiles.RAD, amount)
    if effect == "repair":
        return amount / SLOTS * _repairs(it)
    if effect == "reload":
        return _reloading(it)
    if effect == "lift":
        outlook = Outlook(battle, unit)
        choices = lift_choices(battle, unit, support.asset.rule, int(amount))
        gain = max([outlook.after_move(each) for each in choices]) - _standing(
            outlook, unit.x, unit.y
        )
        return gain if unit.side == support.side else -gain
    if effect == "push" or effect == "pull":
        x, y = centre_of(battle, choice)
        x, y = shoved_to(battle, unit, x, y, amount if effect == "pull" else -amount)
        outlook = Outlook(battle, unit)
        return _standing(outlook, x, y) - _standing(outlook, unit.x, unit.y)
    if effect == "adjust motion":
        step = int(amount)
        gains = [
            0.0,
            _change(battle, it, unit.motion + step),
            _change(battle, it, unit.motion - step),
        ]
        return max(gains) if unit.side == support.side else min(gains)
    if effect == "set motion":
        return _change(battle, it, int(amount))
    if effect == "fall":
        return 0.0 if unit.is_crashed else _falling(battle, it)
    if effect == "track":
        return _exposure(battle, it, 0) - _exposure(battle, it, 1 - it.motion)
    if effect == "easier to hit" or effect == "harder to hit":
        mark = int(amount) if effect == "harder to hit" else -int(amount)
        return _exposure(battle, it, 0) - _exposure(battle, it, mark)
    if effect == "set heat":
        amount -= unit.heat
    return _heating(battle, it, -min(amount, float(unit.heat)) if effect == "cool" else amount)


def _standing(outlook: Outlook, x: float, y: float) -> float:
    unit = outlook.unit
    return outlook.worth(x, y, unit.facing, unit.motion, unit.heat)


def _exposure(battle: Battle, it: Fighter, mark: int) -> float:
    """What the unit stands to lose in the rest of this round, with `mark` added to the TN."""
    unit = it.unit
    unit.mark += mark
    loss = 0.0
    for enemy in battle.enemies_of(unit.side):
        if enemy.id in battle.deck:
            loss += turn_worth(battle, Fighter(battle, enemy), [it])
    unit.mark -= mark
    return loss * (0.5 + 0.5 / allies_of(battle, unit.side))


def _own_turn(battle: Battle, it: Fighter) -> float:
    unit = it.unit
    return (
        turn_worth(battle, it, fighters(battle, 1 - unit.side)) if unit.id in battle.deck else 0.0
    )


def _prospects(battle: Battle, it: Fighter) -> float:
    return _own_turn(battle, it) - _exposure(battle, it, 0)


def _change(battle: Battle, it: Fighter, motion: int) -> float:
    """What a unit gains from another Motion: it is harder to hit, and shoots worse."""
    unit = it.unit
    before, was = _prospects(battle, it), unit.motion
    unit.motion = max(1, min(TOP_FACE, motion))
    after = _prospects(battle, it)
    unit.motion = was
    return after - before


def _falling(battle: Battle, it: Fighter) -> float:
    unit = it.unit
    unit.is_crashed = True
    gain = _change(battle, it, battle.rules.crashed_motion) + _prospects(battle, it)
    unit.is_crashed = False
    lost_move = 0.1 * it.whole
    return gain - _prospects(battle, it) - it.loss(float(battle.rules.hits_on_crashing)) - lost_move


def _heating(battle: Battle, it: Fighter, more: float) -> float:
    unit = it.unit
    was = unit.heat
    before = _own_turn(battle, it) - it.heat_cost(was)
    unit.heat = max(0, was + int(more))
    after = _own_turn(battle, it) - it.heat_cost(unit.heat)
    unit.heat = was
    return after - before


def _repairs(it: Fighter) -> float:
    """The worth of mending every slot by one step."""
    unit = it.unit
    worth = 0.0
    for slot in range(SLOTS):
        if unit.damage[slot] > 0:
            is_gun_back = unit.damage[slot] == DESTROYED and unit.design.modules[slot].weapon
            worth += it.hit * (2.0 if is_gun_back else 1.0)
    return 0.5 * worth


def _reloading(it: Fighter) -> float:
    unit = it.unit
    dice = 0
    for slot in unit.spent:
        weapon = unit.design.modules[slot].weapon
        if weapon is not None and unit.works(slot) and not unit.is_doomed():
            dice = max(dice, it.dice(weapon))
    return 0.7 * dice


def rate_motions(battle: Battle, question: Question) -> list[float]:
    unit = battle.units[question.unit]
    it = Fighter(battle, unit)
    sign = 1.0 if unit.side == question.side else -1.0
    return [sign * _change(battle, it, choice.amount) for choice in question.choices]


def rate_reloads(battle: Battle, question: Question) -> list[float]:
    unit = battle.units[question.unit]
    ratings: list[float] = []
    for choice in question.choices:
        weapon = unit.design.modules[choice.amount].weapon
        ratings.append(float(weapon.power) if weapon and unit.works(choice.amount) else 0.0)
    return ratings

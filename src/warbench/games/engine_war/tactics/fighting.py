"""Which attack to make, what to boost, and when to stop."""

from __future__ import annotations

from typing import Final

from warbench.engine.questions import NOBODY, Choice, Question
from warbench.games.engine_war.activation import ACTION
from warbench.games.engine_war.attacks import BOOST_ATTACK, needed_to_hit
from warbench.games.engine_war.defences import rating
from warbench.games.engine_war.fires import DOUSE
from warbench.games.engine_war.state import Battle, Engine
from warbench.games.engine_war.tactics.danger import box_worth
from warbench.games.engine_war.tactics.salvo import Gunnery, Salvo, Shot, best_split
from warbench.games.engine_war.tactics.thrift import Thrift

_FIRST: Final = 1.0e6
_NEVER: Final = -1.0e9
_TIE: Final = 1.0e-9
# An attack takes at most this much power: the shot and two boosts.
_DEAREST: Final = 3


class _Exchange:
    """An engine's attacks on one target, with `kept` the value of any power left afterward."""

    def __init__(
        self, battle: Battle, engine: Engine, target: Engine, is_melee: bool, kept: list[float]
    ) -> None:
        self.power = engine.power
        self.kept = kept
        self.scale = box_worth(target)
        self.layers = 0 if is_melee else target.layers
        self.rating = rating(battle.settings, target) if self.layers > 0 else 0
        self.needed = needed_to_hit(battle, engine, target, is_melee)
        self.gunnery = Gunnery(battle, engine, target)
        if is_melee:
            self.salvo = self.gunnery.blows(self.needed)
        else:
            self.salvo = self.gunnery.shots(engine.range_to(target), self.needed, self.rating)

    def same(self, rest: Salvo) -> list[float]:
        return self._with_savings(rest.row(self.layers))

    def down(self, rest: Salvo) -> list[float] | None:
        return self._with_savings(rest.row(self.layers - 1)) if self.layers > 0 else None

    def _with_savings(self, row: list[float]) -> list[float]:
        values = [0.0] * (self.power + 1)
        for power in range(max(0, self.power - _DEAREST), self.power + 1):
            values[power] = best_split(row, self.kept, self.scale, power)
        return values


def rate_attacks(battle: Battle, question: Question, kept: list[float]) -> list[float]:
    """Against each target, the first attack of the plan that is worth its cost rates highly."""
    engine, choices = battle.engines[question.unit], question.choices
    ratings = [_NEVER] * len(choices)
    last_target = NOBODY
    for choice in choices:
        if choice.target in (NOBODY, last_target):
            continue
        last_target = choice.target
        is_melee = engine.loadout.mounts[choice.amount].is_melee
        exchange = _Exchange(battle, engine, battle.engines[choice.target], is_melee, kept)
        salvo = exchange.salvo
        while salvo.shot is not None and salvo.rest is not None:
            shot, salvo = salvo.shot, salvo.rest
            index = _index_of(choices, choice.target, shot.slot)
            if index < 0:
                continue
            same = exchange.same(salvo)
            value = shot.bought(same, exchange.down(salvo), engine.power)
            if value >= same[engine.power] - _TIE:
                ratings[index] = _FIRST + value * exchange.scale
                break
    return ratings


def _index_of(choices: list[Choice], target: int, slot: int) -> int:
    for index in range(len(choices)):
        if choices[index].target == target and choices[index].amount == slot:
            return index
    return -1


def rate_actions(battle: Battle, question: Question, thrift: Thrift) -> list[float]:
    """Attacks come first, so that what misses leave unspent can go on defences."""
    ratings = rate_attacks(battle, question, thrift.kept)
    power = battle.engines[question.unit].power
    for index, choice in enumerate(question.choices):
        if choice.rule is ACTION:
            ratings[index] = thrift.held[power] + _TIE
        elif choice.rule is DOUSE:
            ratings[index] = thrift.kept[power - 1] + thrift.dousing
        elif choice.target == NOBODY:
            ratings[index] = thrift.guarded[power]
    return ratings


def rate_boosts(battle: Battle, question: Question, kept: list[float]) -> list[float]:
    engine = battle.engines[question.unit]
    mount = engine.loadout.mounts[question.amount]
    target = battle.engines[question.choices[0].target]
    exchange = _Exchange(battle, engine, target, mount.is_melee, kept)
    shot = Shot(exchange.gunnery, mount, 0, exchange.needed, exchange.rating)
    same, down = exchange.same(exchange.salvo), exchange.down(exchange.salvo)
    if question.rule is BOOST_ATTACK:
        return [shot.fired(same, down, engine.power, it.amount) for it in question.choices]
    return [shot.landed(same, down, engine.power, it.amount) for it in question.choices]

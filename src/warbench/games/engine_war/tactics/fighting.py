"""Which attack to make, what to boost, and when to stop."""

from __future__ import annotations

from typing import Final

from warbench.engine.questions import NOBODY, Choice, Question
from warbench.games.engine_war.activation import ACTION
from warbench.games.engine_war.attacks import BOOST_ATTACK, needed_to_hit
from warbench.games.engine_war.defences import rating
from warbench.games.engine_war.fires import DOUSE
from warbench.games.engine_war.state import Battle, Engine
from warbench.games.engine_war.tactics.salvo import Gunnery, Salvo, best_split
from warbench.games.engine_war.tactics.thrift import Thrift
from warbench.games.engine_war.tactics.volleys import Volley
from warbench.games.engine_war.tactics.worth import box_worth

_FIRST: Final = 1.0e6
_DECLINED: Final = -1.0e6
_NEVER: Final = -1.0e9
_TIE: Final = 1.0e-9


class _Exchange:
    """An engine's attacks on one target, with `kept` the value of any power left afterward."""

    def __init__(
        self, battle: Battle, engine: Engine, target: Engine, is_melee: bool, kept: list[float]
    ) -> None:
        self.engine = engine
        self.target = target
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

    def same(self, rest: Salvo, spends: int) -> list[float]:
        """The value of what follows an attack that `spends` at most so much, if no shield falls."""
        return self._with_savings(rest.row(self.layers), spends)

    def down(self, rest: Salvo, spends: int) -> list[float] | None:
        return self._with_savings(rest.row(self.layers - 1), spends) if self.layers > 0 else None

    def _with_savings(self, row: list[float], spends: int) -> list[float]:
        most = self.engine.power
        values = [0.0] * (most + 1)
        for power in range(max(0, most - spends), most + 1):
            values[power] = best_split(row, self.kept, self.scale, power)
        return values

    def rate(self, choices: list[Choice], ratings: list[float], has_rival: bool) -> None:
        """The first attack of the plan that is worth its cost rates highly."""
        salvo, power = self.salvo, self.engine.power
        while salvo.shot is not None and salvo.rest is not None:
            shot, volley, salvo = salvo.shot, salvo.volley, salvo.rest
            index = self._index_of(choices, volley) if volley.cost <= power else -1
            if index < 0:
                continue
            if volley.cost == 0 and not has_rival:
                ratings[index] = _FIRST
                return
            same = self.same(salvo, volley.cost + 2)
            value = shot.at_best(same, self.down(salvo, volley.cost + 2), power - volley.cost)
            if value >= same[power] - _TIE:
                ratings[index] = _FIRST + value * self.scale
                return
            ratings[index] = _DECLINED + value * self.scale

    def _index_of(self, choices: list[Choice], volley: Volley) -> int:
        engine, battery = self.engine, self.gunnery.battery
        for index, choice in enumerate(choices):
            if choice.target == self.target.id:
                slot = choice.amount
                if battery.opens(volley, engine.loadout.mounts[slot], engine.attacks[slot]):
                    return index
        return -1


def rate_attacks(battle: Battle, question: Question, kept: list[float]) -> list[float]:
    engine, choices = battle.engines[question.unit], question.choices
    ratings = [_NEVER] * len(choices)
    firsts: list[Choice] = []
    last_target = NOBODY
    for choice in choices:
        if choice.target != NOBODY and choice.target != last_target:
            firsts.append(choice)
            last_target = choice.target
    for choice in firsts:
        is_melee = choice.amount == engine.loadout.melee.slot
        exchange = _Exchange(battle, engine, battle.engines[choice.target], is_melee, kept)
        exchange.rate(choices, ratings, len(firsts) > 1)
    return ratings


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
    shot = exchange.gunnery.shot(mount, exchange.needed, exchange.rating)
    is_attack = question.rule is BOOST_ATTACK
    spends = 2 if is_attack else 1
    same, down = exchange.same(exchange.salvo, spends), exchange.down(exchange.salvo, spends)
    ratings: list[float] = []
    for choice in question.choices:
        left, boost = engine.power - choice.amount, choice.amount > 0
        if is_attack:
            ratings.append(shot.fired(same, down, left, boost))
        else:
            ratings.append(shot.landed(same, down, left, boost))
    return ratings

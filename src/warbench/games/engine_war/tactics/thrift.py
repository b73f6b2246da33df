"""What power is worth if it is not spent on attacks: on defences, on fires, or stored."""

from __future__ import annotations

from warbench.games.engine_war.defences import (
    def_against,
    has_holofield,
    rating_with,
    reinforcement_cost,
    reinforcements_left,
)
from warbench.games.engine_war.profiles import FURNACE, POWER, REACTOR, VOID_SHIELDS
from warbench.games.engine_war.reactor import safe_limit
from warbench.games.engine_war.state import Battle, Engine
from warbench.games.engine_war.tactics.danger import Danger, box_worth, exposure
from warbench.games.engine_war.tactics.weights import (
    LAYER_BOXES,
    PLASMA_CARRIED,
    PLASMA_WORTH_KEEPING,
    POWER_BOX,
    RUNAWAY,
    SPARE_STEAM,
    STEAM_CARRIED,
    STEAM_WORTH_KEEPING,
)


class Thrift:
    """For each amount of power left when the shooting stops, the value of using it well.

    `held` stores it all, `guarded` buys at least one defence, and `kept` is the best of those and
    of fighting fires.
    """

    def __init__(self, battle: Battle, engine: Engine, dangers: list[Danger], most: int) -> None:
        settings = battle.settings
        self.battle = battle
        self.engine = engine
        self.dangers = dangers
        self.worth = box_worth(engine)
        self.exposure = exposure(battle, engine)
        self.defence = def_against(battle, engine, False)
        self.has_future = battle.round < settings.rounds
        self.mishaps = battle.odds.mishaps(engine)
        self.safe = safe_limit(engine)
        self.held: list[float] = []
        self.guarded = [-1.0e9] * (most + 1)
        cost = reinforcement_cost(settings, engine)
        stores_in_shields = (
            engine.chassis.source == REACTOR and engine.chassis.screen == VOID_SHIELDS
        )
        for bought in range(min(reinforcements_left(settings, engine), most // cost) + 1):
            safety = 0.0
            for stored in range(most - bought * cost + 1):
                if stored == 0 or (stores_in_shields and stored <= self.safe + 1):
                    safety = self._safety(bought, stored)
                value, power = safety + self._store(stored), stored + bought * cost
                if bought == 0:
                    self.held.append(value)
                elif value > self.guarded[power]:
                    self.guarded[power] = value
        self.kept = [max(self.held[it], self.guarded[it]) for it in range(most + 1)]
        self.dousing = 0.0
        if engine.fires > 0 and self.has_future:
            self.dousing = self.mishaps.douse * self.mishaps.fire_boxes * self.worth
            for _ in range(engine.fires):
                for power in range(most, 0, -1):
                    self.kept[power] = max(self.kept[power], self.kept[power - 1] + self.dousing)

    def _safety(self, bought: int, stored: int) -> float:
        engine = self.engine
        restored = bought if engine.chassis.screen == VOID_SHIELDS else 0
        defence = self.defence + (bought if has_holofield(engine) else 0)
        rating = rating_with(self.battle.settings, engine, stored, engine.reinforced + bought)
        value = restored * LAYER_BOXES * self.exposure
        for danger in self.dangers:
            value -= danger.loss(defence, engine.layers + restored, rating) * self.exposure
        return value

    def _store(self, stored: int) -> float:
        engine = self.engine
        if engine.chassis.source == FURNACE and self.has_future:
            useful = min(stored, STEAM_WORTH_KEEPING + engine.marked(POWER))
            return useful * STEAM_CARRIED + (stored - useful) * SPARE_STEAM
        if engine.chassis.source != REACTOR:
            return 0.0
        carried = max(0, stored - self.battle.settings.plasma_bleed) if self.has_future else 0
        return min(carried, PLASMA_WORTH_KEEPING) * PLASMA_CARRIED - self.overheating(stored)

    def overheating(self, stored: int) -> float:
        """Each roll costs more than the last, since reactor damage lowers the safe limit."""
        engine, rolls = self.engine, max(0, stored - self.safe)
        mishap = self.mishaps.fires * self.mishaps.fire_boxes + self.mishaps.boxes * POWER_BOX
        if engine.layers > 0:
            mishap += self.mishaps.shields * LAYER_BOXES
        return rolls * (1.0 + RUNAWAY * (rolls - 1)) * mishap * self.worth

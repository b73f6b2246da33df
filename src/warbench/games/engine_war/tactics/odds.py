"""The exact odds of single rolls, enumerated from the rules and remembered."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Final

from warbench.engine.enumerating import mean_of, odds_of
from warbench.engine.plain import Fixed
from warbench.engine.questions import NOBODY
from warbench.engine.state import copy_state
from warbench.engine.table import Table
from warbench.games.engine_war.attacks import CRITICAL, HIT, roll_attack
from warbench.games.engine_war.damage import roll_damage
from warbench.games.engine_war.fires import roll_douse, roll_fire
from warbench.games.engine_war.furnace import roll_vents, stoke, vent_rolls
from warbench.games.engine_war.power import circuit_output
from warbench.games.engine_war.profiles import POWER, REACTOR, Settings
from warbench.games.engine_war.reactor import reactor_output, roll_overheats
from warbench.games.engine_war.state import Engine

if TYPE_CHECKING:
    from warbench.games.engine_war.tactics.salvo import Salvo

# A fire left alone is reckoned over this many turns.
_FIRE_TURNS: Final = 3
# Leaves room in a key for any engine's id.
IDS: Final = 4096


class Stoking:
    """What comes of a furnace choice. `steam` is each amount held after any venting, with its
    chance; `raised` is the mean before venting. `fires` and `bursts` are means."""

    def __init__(self) -> None:
        self.steam: list[tuple[int, float]] = []
        self.raised = 0.0
        self.vent_chance = 0.0
        self.fires = 0.0
        self.bursts = 0.0


class Mishaps:
    """For one engine: the boxes that a fire will cost, the chance to douse one, and the chance of
    each result of an overheat roll."""

    def __init__(self, settings: Settings, engine: Engine) -> None:
        left = boxes = 0.0
        for (fires, damage), chance in odds_of(partial(roll_fire, settings, engine)).items():
            left += fires * float(chance)
            boxes += damage * float(chance)
        self.fire_boxes = 0.0
        for _ in range(_FIRE_TURNS):
            self.fire_boxes = boxes + left * self.fire_boxes
        self.douse = mean_of(partial(roll_douse, settings, engine))
        self.shields = self.fires = self.boxes = 0.0
        for results, chance in odds_of(partial(roll_overheats, settings, engine, 1)).items():
            self.shields += results[0] * float(chance)
            self.fires += results[1] * float(chance)
            self.boxes += results[2] * float(chance)


class Odds(Fixed):
    """One set-up's odds. Engines are known by their ids."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._attacks: dict[int, tuple[float, float]] = {}
        self._damage: dict[int, tuple[float, float]] = {}
        self._mishaps: dict[int, Mishaps] = {}
        self._outputs: dict[int, float] = {}
        self._vents: dict[int, Stoking] = {}
        self._stokings: dict[int, Stoking] = {}
        self._salvos: dict[int, dict[int, Salvo]] = {}

    def attack(self, dice: int, needed: int) -> tuple[float, float]:
        """The chance to hit, and the chance of a critical hit."""
        key = needed * 8 + dice
        if key not in self._attacks:
            odds = odds_of(partial(roll_attack, NOBODY, dice, needed, True))
            critical = float(odds.get(CRITICAL, 0))
            self._attacks[key] = (float(odds.get(HIT, 0)) + critical, critical)
        return self._attacks[key]

    def damage(self, dice: int, pow: int, armour: int) -> tuple[float, float]:
        """The mean damage, and the chance of any."""
        key = (pow * 1024 + armour) * 8 + dice
        if key not in self._damage:
            mean = 0.0
            odds = odds_of(partial(roll_damage, NOBODY, dice, pow, armour))
            for boxes, chance in odds.items():
                mean += boxes * float(chance)
            self._damage[key] = (mean, 1.0 - float(odds.get(0, 0)))
        return self._damage[key]

    def mishaps(self, engine: Engine) -> Mishaps:
        found = self._mishaps.get(engine.id)
        if found is None:
            found = self._mishaps[engine.id] = Mishaps(self.settings, engine)
        return found

    def output(self, engine: Engine) -> float:
        """The mean output of a reactor or a circuit, as damaged as it is now."""
        key = engine.marked(POWER) * IDS + engine.id
        if key not in self._outputs:
            if engine.chassis.source == REACTOR:
                self._outputs[key] = mean_of(partial(reactor_output, self.settings, engine))
            else:
                self._outputs[key] = mean_of(partial(circuit_output, engine))
        return self._outputs[key]

    def stoking(self, engine: Engine, boxes: int) -> Stoking:
        key = ((engine.power * 256 + engine.undamaged(POWER)) * 256 + boxes) * IDS + engine.id
        found = self._stokings.get(key)
        if found is not None:
            return found
        found = self._stokings[key] = Stoking()
        held: dict[int, float] = {}
        rolled = odds_of(partial(_stoked, copy_state(engine), engine.power, boxes))
        for steam, fraction in rolled.items():
            chance, vented = float(fraction), self._venting(engine, steam)
            found.raised += chance * steam
            found.vent_chance += chance * vented.vent_chance
            found.fires += chance * vented.fires
            found.bursts += chance * vented.bursts
            for left, share in vented.steam:
                held[left] = held.get(left, 0.0) + chance * share
        found.steam = list(held.items())
        return found

    def _venting(self, engine: Engine, steam: int) -> Stoking:
        found = self._vents.get(steam * IDS + engine.id)
        if found is not None:
            return found
        found = self._vents[steam * IDS + engine.id] = Stoking()
        found.vent_chance = 1.0 if vent_rolls(engine, steam) > 0 else 0.0
        odds = odds_of(partial(roll_vents, self.settings, engine, steam))
        for (lost, fires, bursts), chance in odds.items():
            found.steam.append((steam - lost, float(chance)))
            found.fires += fires * float(chance)
            found.bursts += bursts * float(chance)
        return found

    def salvos(self, attacker: Engine, target: Engine) -> dict[int, Salvo]:
        """Where the plans of one engine against another are kept."""
        found = self._salvos.get(attacker.id * IDS + target.id)
        if found is None:
            found = {}
            self._salvos[attacker.id * IDS + target.id] = found
        return found


def _stoked(spare: Engine, steam: int, boxes: int, table: Table) -> int:
    spare.power = steam
    stoke(spare, boxes, table)
    return spare.power

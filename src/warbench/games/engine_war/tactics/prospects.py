"""Who is winning: the score that reports chart, and that the search bot judges by."""

from __future__ import annotations

import math
from typing import Final

from warbench.games.engine_war.profiles import CIRCUIT, POWER, REACTOR
from warbench.games.engine_war.rounds import outcome
from warbench.games.engine_war.state import MAINTENANCE, Battle, Engine

# What each thing adds to the log of a side's odds, rounded from a fit to games between tacticians.
# All are shares of a fresh engine. Those called late grow as the time limit nears.
LAYER_BOXES: Final = 4.5
HULL: Final = 2.5
HULL_LATE: Final = 2.0
LAST_BOXES: Final = 0.8
LAYERS: Final = 8.5
LAYERS_LATE: Final = 2.0
GUNS: Final = 2.0
SOURCE: Final = 2.2
STORED_PLASMA: Final = 1.1
STORED_STEAM: Final = 0.4
FIRST_TURN: Final = 0.7
# Keeps the log of a wreck's hull in bounds.
_LAST_GASP: Final = 0.1


def score(battle: Battle, side: int) -> float:
    ending = outcome(battle)
    if ending is not None:
        return 0.0 if not ending.winners else 1.0 if side in ending.winners else -1.0
    return math.tanh(0.5 * (_strength(battle, side) - _strength(battle, 1 - side)))


def _strength(battle: Battle, side: int) -> float:
    lateness = 1.0 / (battle.settings.rounds - battle.round + 1)
    size = boxes = fitness = 0.0
    for engine in battle.engines:
        if engine.side == side:
            size += engine.chassis.grid.size
            fitness += engine.chassis.grid.size * _fitness(engine, lateness)
            burning = engine.fires * battle.odds.mishaps(engine).fire_boxes
            boxes += max(0.0, engine.boxes_left() - burning)
    hull = boxes / size
    strength = (HULL + HULL_LATE * lateness) * hull + LAST_BOXES * math.log(hull + _LAST_GASP)
    strength += fitness / size
    has_begun = battle.phase >= MAINTENANCE
    return strength + (FIRST_TURN if has_begun and side == battle.first_side else 0.0)


def _fitness(engine: Engine, lateness: float) -> float:
    """0 for a fresh engine: less for lost shields and systems, and more for stored power."""
    chassis, guns, is_gone = engine.chassis, engine.loadout.guns, engine.is_destroyed
    lost = LAYER_BOXES * (chassis.layers - (0 if is_gone else engine.layers))
    lost /= chassis.grid.size + LAYER_BOXES * chassis.layers
    fitness = -(LAYERS + LAYERS_LATE * lateness) * lost
    if is_gone:
        return fitness - GUNS - SOURCE * (1.0 - lateness)
    for gun in guns:
        if engine.is_crippled(gun.location):
            fitness -= GUNS / len(guns)
    source = engine.marked(POWER) / max(1, len(chassis.grid.systems[POWER]))
    fitness -= SOURCE * source * (1.0 - lateness)
    if chassis.source == CIRCUIT:
        return fitness
    stored = min(1.0, engine.power / (chassis.limit + 1))
    return fitness + stored * (STORED_PLASMA if chassis.source == REACTOR else STORED_STEAM)

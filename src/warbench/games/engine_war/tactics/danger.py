"""What the enemy can do to an engine next turn."""

from __future__ import annotations

import math

from warbench.games.engine_war.attacks import skill
from warbench.games.engine_war.defences import basic_def
from warbench.games.engine_war.movement import (
    CHARGE,
    allowance,
    can_hurry,
    inches_a_counter,
    most_speed_counters,
    speed,
)
from warbench.games.engine_war.profiles import FURNACE, POWER, REACTOR
from warbench.games.engine_war.state import Battle, Engine
from warbench.games.engine_war.tactics.salvo import Gunnery
from warbench.games.engine_war.tactics.weights import UNSEEN_CHARGE, UNSEEN_SHOTS


def box_worth(engine: Engine) -> float:
    """About 1 for a fresh Warlord. The last boxes count most, so fire is concentrated."""
    size = engine.chassis.grid.size
    return (72.0 - 24.0 * engine.boxes_left() / size) / size


def power_next_turn(battle: Battle, engine: Engine) -> int:
    if engine.chassis.source == FURNACE:
        return min(engine.power + engine.undamaged(POWER) * 3 // 2, engine.chassis.limit)
    kept = engine.power - battle.settings.plasma_bleed if engine.chassis.source == REACTOR else 0
    return max(0, kept) + int(battle.odds.output(engine) + 0.5)


class Danger:
    """One enemy. `face` a spot, and then ask for the `loss` there, in the engine's own boxes."""

    def __init__(self, battle: Battle, enemy: Engine, engine: Engine) -> None:
        settings = battle.settings
        self.field = battle.field
        self.enemy = enemy
        self.radius = engine.chassis.radius
        self.reach = settings.reach
        self.gunnery = Gunnery(battle, enemy, engine)
        self.power = power_next_turn(battle, enemy)
        self.speed = speed(enemy)
        self.counters = min(most_speed_counters(settings, enemy), self.power // 2)
        self.stride = inches_a_counter(settings, enemy)
        self.charge = (
            allowance(settings, enemy, CHARGE, 0.0) if can_hurry(enemy, self.power) else 0.0
        )
        self.moving = skill(settings, enemy, False, False)
        self.aiming = skill(settings, enemy, False, True)
        self.blows = self.gunnery.blows(basic_def(settings, engine) - enemy.chassis.mat)
        self.inches = 0.0
        self.is_seen = True
        self.standing = self.advancing = self.hurrying = 0
        self.charging = 0.0

    def face(self, x: float, y: float) -> None:
        self.inches = self.enemy.gap_to(x, y, self.radius)
        self.is_seen = self.field.can_see(x, y, self.enemy.x, self.enemy.y)
        closer = self.inches - self.speed
        self.advancing = self.gunnery.bearing(closer)
        self.standing = self.gunnery.bearing(self.inches) if self.is_seen and self.advancing else 0
        self.hurrying = 0
        if self.counters > 0:
            self.hurrying = self.gunnery.bearing(closer - self.counters * self.stride)
        self.charging = self._charge() * (1.0 if self.is_seen else UNSEEN_CHARGE)

    def loss(self, defence: int, layers: int, rating: int) -> float:
        if self.inches <= self.reach:
            return self.blows.value(0, self.power)
        gunnery, needed, worst = self.gunnery, defence - self.moving, 0.0
        rating = rating if layers > 0 else 0
        if self.advancing != self.standing:
            worst = gunnery.salvo(self.advancing, needed, rating).value(layers, self.power)
        if self.hurrying > self.advancing:
            hurried = gunnery.salvo(self.hurrying, needed, rating)
            worst = max(worst, hurried.value(layers, self.power - self.counters))
        if self.standing > 0:
            aimed = gunnery.salvo(self.standing, defence - self.aiming, rating)
            worst = max(worst, aimed.value(layers, self.power))
        return max(worst * (1.0 if self.is_seen else UNSEEN_SHOTS), self.charging)

    def _charge(self) -> float:
        """Its free boost is reckoned to repay the power that a charge costs."""
        short = self.inches - self.reach - self.charge
        if self.charge == 0.0 or short > self.counters * self.stride:
            return 0.0
        counters = math.ceil(short / self.stride) if short > 0.0 else 0
        return self.blows.value(0, max(0, self.power - counters))


def dangers_to(battle: Battle, engine: Engine) -> list[Danger]:
    dangers = [Danger(battle, enemy, engine) for enemy in battle.enemies_of(engine)]
    for danger in dangers:
        danger.face(engine.x, engine.y)
    return dangers


def exposure(battle: Battle, engine: Engine) -> float:
    """What a box of danger counts for: the enemy may pick on a friend, or have no turn left."""
    if battle.round >= battle.settings.rounds and engine.side != battle.first_side:
        return 0.0
    friends = 0
    for other in battle.engines:
        if other.side == engine.side and other.on_table:
            friends += 1
    return box_worth(engine) * 2.0 / (friends + 1)

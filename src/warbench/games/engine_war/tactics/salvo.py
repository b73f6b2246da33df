"""The best way to spend power on a string of attacks, worked backward from the last one.

Values are in the target's damage boxes. A row holds one value for each amount of power.
"""

from __future__ import annotations

from typing import Final

from warbench.engine.geometry.measure import at_most
from warbench.games.engine_war.attacks import dice_for, shot_cost
from warbench.games.engine_war.profiles import ON_A_CRITICAL, ON_ANY_HIT, Mount
from warbench.games.engine_war.state import Battle, Engine
from warbench.games.engine_war.tactics.weights import LAYER_BOXES

_MOST_BLOWS: Final = 9
_FEWEST_COUNTERS: Final = 7
_MOST_COUNTERS: Final = 20
_HARDEST_ROLL: Final = 19


class Shot:
    """One attack's odds. Each list has the plain figure and then the boosted one."""

    def __init__(self, gunnery: Gunnery, mount: Mount, cost: int, needed: int, rating: int) -> None:
        odds, target, weapon = gunnery.odds, gunnery.target, mount.weapon
        dice = gunnery.dice[mount.slot]
        self.slot = mount.slot
        self.cost = cost
        self.hit = [odds.attack(dice + more, needed)[0] for more in range(2)]
        fires = 1.0 if weapon.ignites == ON_ANY_HIT else 0.0
        if weapon.ignites == ON_A_CRITICAL and self.hit[0] > 0.0:
            fires = odds.attack(dice, needed)[1] / self.hit[0]
        burning = fires * odds.mishaps(target).fire_boxes
        arm = target.chassis.arm
        self.hull = [odds.damage(dice + more, weapon.pow, arm)[0] + burning for more in range(2)]
        self.breach = [odds.damage(dice + more, weapon.pow, rating)[1] for more in range(2)]

    def landed(self, same: list[float], down: list[float] | None, power: int, boost: int) -> float:
        """A hit, and all that follows: `same` if no shield falls, `down` if one does."""
        left = power - boost
        if down is None:
            return self.hull[boost] + same[left]
        return same[left] + self.breach[boost] * (LAYER_BOXES + down[left] - same[left])

    def fired(self, same: list[float], down: list[float] | None, power: int, boost: int) -> float:
        """An attack that is already paid for, and all that follows."""
        left = power - boost
        on_a_hit = self.landed(same, down, left, 0)
        if left > 0:
            on_a_hit = max(on_a_hit, self.landed(same, down, left, 1))
        return same[left] + self.hit[boost] * (on_a_hit - same[left])

    def bought(self, same: list[float], down: list[float] | None, power: int) -> float:
        left = power - self.cost
        if left <= 0:
            return self.fired(same, down, 0, 0) if left == 0 else -1.0e9
        return max(self.fired(same, down, left, 0), self.fired(same, down, left, 1))


class Salvo:
    """`shot`, which may be skipped, and then the `rest`. There is a row for each shield count."""

    def __init__(self, shot: Shot | None, rest: Salvo | None, layers: int, counters: int) -> None:
        self.shot = shot
        self.rest = rest
        self.rows: list[list[float]] = []
        for up in range(layers + 1):
            if shot is None or rest is None:
                self.rows.append([0.0] * (counters + 1))
                continue
            same, down = rest.rows[up], rest.rows[up - 1] if up > 0 else None
            row = [max(same[it], shot.bought(same, down, it)) for it in range(counters + 1)]
            self.rows.append(row)

    def row(self, layers: int) -> list[float]:
        return self.rows[min(layers, len(self.rows) - 1)]

    def value(self, layers: int, power: int) -> float:
        row = self.row(layers)
        return row[min(power, len(row) - 1)]


class Gunnery:
    """One engine's plans against another, with its weapons as crippled as they are now."""

    def __init__(self, battle: Battle, engine: Engine, target: Engine) -> None:
        self.odds = battle.odds
        self.engine = engine
        self.target = target
        self.dice = [dice_for(engine, mount) for mount in engine.loadout.mounts]
        self.known = battle.odds.salvos(engine, target)
        self.counters = min(max(engine.chassis.limit, _FEWEST_COUNTERS), _MOST_COUNTERS)

    def shots(self, inches: float, needed: int, rating: int) -> Salvo:
        """The shots that the engine has left. A `rating` of 0 means that no shield stands."""
        return self.salvo(self.bearing(inches), needed, rating)

    def bearing(self, inches: float) -> int:
        """A digit for each gun: 0, or twice its shots left in range, less 1 unless crippled."""
        code = 0
        for gun in self.engine.loadout.guns:
            rof = gun.weapon.rof
            left = rof - self.engine.attacks[gun.slot] if at_most(inches, gun.weapon.rng) else 0
            code = code * (2 * rof + 1) + (0 if left <= 0 else 2 * left + 1 - self.dice[gun.slot])
        return code

    def salvo(self, code: int, needed: int, rating: int) -> Salvo:
        needed = max(1, min(needed, _HARDEST_ROLL))
        key = (code * 256 + min(rating, 255)) * 32 + needed
        found = self.known.get(key)
        if found is None:
            found = self.known[key] = self._plan(code, needed, rating)
        return found

    def _plan(self, code: int, needed: int, rating: int) -> Salvo:
        loadout = self.engine.loadout
        layers = self.target.chassis.layers if rating > 0 else 0
        places, place = [0] * len(loadout.guns), 1
        for gun in reversed(loadout.guns):
            places[gun.slot] = place
            place *= 2 * gun.weapon.rof + 1
        # Light guns strip the shields for the heavy ones; on a bare hull the heavy have first call.
        for gun in loadout.lightest_first if rating > 0 else loadout.heaviest_first:
            digit = code // places[gun.slot] % (2 * gun.weapon.rof + 1)
            if digit > 0:
                cost = shot_cost(gun, gun.weapon.rof - (digit + 1) // 2)
                rest = self.salvo(code - min(digit, 2) * places[gun.slot], needed, rating)
                return Salvo(Shot(self, gun, cost, needed, rating), rest, layers, self.counters)
        return Salvo(None, None, layers, self.counters)

    def blows(self, needed: int) -> Salvo:
        """The melee attacks that the engine could still make."""
        already = min(1, self.engine.attacks[self.engine.loadout.melee.slot])
        return self._blows(already, max(1, min(needed, _HARDEST_ROLL)))

    def _blows(self, already: int, needed: int) -> Salvo:
        key = -(already * 32 + needed)
        found = self.known.get(key)
        if found is None:
            if already == _MOST_BLOWS:
                found = Salvo(None, None, 0, self.counters)
            else:
                melee = self.engine.loadout.melee
                shot = Shot(self, melee, shot_cost(melee, already), needed, 0)
                found = Salvo(shot, self._blows(already + 1, needed), 0, self.counters)
            self.known[key] = found
        return found


def best_split(row: list[float], kept: list[float], scale: float, power: int) -> float:
    """The most that `power` earns, shared between a row and what is `kept` (`scale` to a box)."""
    best = -1.0e9
    for spent in range(min(power, len(row) - 1) + 1):
        best = max(best, row[spent] + kept[power - spent] / scale)
    return best

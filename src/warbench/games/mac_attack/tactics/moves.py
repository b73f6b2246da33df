"""The tactician's moves: what it could do from each spot, less what it would suffer there."""

from __future__ import annotations

from typing import Final

from warbench.engine.geometry.measure import EPSILON, FAR, distance, heading, within
from warbench.engine.questions import NOBODY, Choice, Question
from warbench.games.mac_attack import hardware, profiles
from warbench.games.mac_attack.attacks import shot_heat
from warbench.games.mac_attack.contact import FIELD_INCHES, is_field, ramming_hits, recoil_hits
from warbench.games.mac_attack.movement import HITS_PER_JOLT, motion_after, move_heat
from warbench.games.mac_attack.paths import BOOSTING, HOLDING, JUMPING, SHIFTING, TOUCHING
from warbench.games.mac_attack.profiles import Weapon
from warbench.games.mac_attack.state import MOVE_PHASE, TOP_FACE, Battle, Unit
from warbench.games.mac_attack.tactics.worth import Fighter, allies_of
from warbench.games.mac_attack.terrain import flies, has_cover_at, sees_from
from warbench.games.mac_attack.victory import holders, would_hold
from warbench.games.mac_attack.weapons import is_in_range, is_spotted

# The share of the enemy's fire that a unit expects: in a crowd, alone, and as the one hunted.
_CAUTION: Final = 0.35
_CAUTION_ALONE: Final = 0.7
_CAUTION_IN_COMMAND: Final = 0.8
# How far to trust an opening against an enemy that has yet to move.
_FLEETING: Final = 0.5
# The share of a unit's points that it gains by closing an inch toward its best range.
_EAGERNESS: Final = 0.012
_OBJECTIVE: Final = 0.25
_CONTESTING: Final = 25.0


class Foe:
    """An enemy, with what the mover's weapons and its own would do in each case met so far."""

    def __init__(self, battle: Battle, unit: Unit, mover: Fighter) -> None:
        self.unit = unit
        self.it = Fighter(battle, unit)
        self.mover = mover
        self.east, self.north = heading(unit.facing)
        self.will_move = battle.phase == MOVE_PHASE and unit.id in battle.deck
        self.will_fire = battle.phase == MOVE_PHASE or unit.id in battle.deck
        self.motion = unit.motion
        if self.will_move and not unit.is_crashed:
            self.motion = self.it.motion = motion_after(battle.rules, unit, SHIFTING)
        self.can_touch = not flies(unit) and not flies(mover.unit)
        self.gap = 0.0
        self.is_seen = False
        self.is_ahead = False
        self.shows_rear = False
        self.sees_rear = False
        self._dealt: dict[int, float] = {}
        self._taken: dict[int, float] = {}

    def dealt(self, number: int, weapon: Weapon, motion: int) -> float:
        """The worth of an attack on it by the mover's weapon of that number."""
        key = (number * 8 + motion) * 2 + (1 if self.shows_rear else 0)
        worth = self._dealt.get(key)
        if worth is None:
            it = self.it
            hits = self.mover.hits_on(it, weapon, motion, it.motion, it.cover, self.shows_rear)
            worth = self._dealt[key] = it.loss_to(weapon.subtype, hits)
        return worth

    def taken(self, number: int, weapon: Weapon, motion: int, cover: int) -> float:
        key = ((number * 8 + motion) * 8 + cover) * 2 + (1 if self.sees_rear else 0)
        worth = self._taken.get(key)
        if worth is None:
            hits = self.it.hits_on(self.mover, weapon, self.motion, motion, cover, self.sees_rear)
            worth = self._taken[key] = self.mover.loss_to(weapon.subtype, hits)
        return worth


class Outlook:
    """One unit's view of the battle, for rating the places where it might stand."""

    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle = battle
        self.rules = battle.rules
        self.unit = unit
        self.me = me = Fighter(battle, unit)
        self.foes = [Foe(battle, enemy, me) for enemy in battle.enemies_of(unit.side)]
        self.caution = _CAUTION + (_CAUTION_ALONE - _CAUTION) / max(1, allies_of(battle, unit.side))
        if unit.is_commander:
            self.caution = _CAUTION_IN_COMMAND
        self.will_fire = battle.phase == MOVE_PHASE or unit.id in battle.deck
        self.will_fire = self.will_fire or unit.id == battle.active
        self.fields = 0
        for slot in range(len(unit.damage)):
            item = unit.design.modules[slot].hardware
            if item is not None and is_field(item) and unit.works(slot):
                self.fields += 1
        self.has_hooks = unit.working(hardware.HOOKS) > 0
        self.has_gravlock = unit.working(hardware.GRAVLOCK) > 0
        self.best_range = self._best_range()
        self.plays_objective = self.rules.objective == "hold" and not flies(unit)
        self.others_holding = 0
        if self.plays_objective:
            is_holding = unit.is_on_table() and would_hold(battle, unit, unit.x, unit.y)
            self.others_holding = holders(battle, unit.side) - (1 if is_holding else 0)

    def _best_range(self) -> float:
        """How near the unit wants to be, for most of its dice to count."""
        me = self.me
        short = 0
        long = 0
        for weapon in me.guns:
            if weapon.reach == profiles.SHORT:
                short += me.dice(weapon)
            else:
                long += me.dice(weapon)
        if me.blade_dice > short + long and not flies(self.unit) and not self.unit.is_commander:
            return 0.0
        return self.rules.short_range - 4.0 if 2 * short >= long else FAR

    def worth(self, x: float, y: float, facing: float, motion: int, heat: int) -> float:
        """The rating of ending the move at a spot, with that Motion and Heat."""
        unit = self.unit
        east, north = heading(facing) if unit.is_mac else (0.0, 0.0)
        nearest = FAR
        sees_any = False
        for foe in self.foes:
            enemy = foe.unit
            across = enemy.x - x
            along = enemy.y - y
            foe.gap = distance(x, y, enemy.x, enemy.y) - (unit.radius + enemy.radius)
            foe.is_seen = sees_from(self.battle, unit, x, y, enemy)
            foe.is_ahead = across * east + along * north >= -EPSILON
            foe.sees_rear = not foe.is_ahead
            is_turned = across * foe.east + along * foe.north > EPSILON
            foe.shows_rear = enemy.is_mac and is_turned and not foe.will_move
            sees_any = sees_any or foe.is_seen
            if not enemy.is_doomed():
                nearest = min(nearest, foe.gap)
        cover = self.me.shelter if has_cover_at(self.battle, unit, x, y) else 0
        worth = -self.caution * self._threat(motion, cover) - self.me.heat_cost(heat)
        if self.will_fire:
            worth += max(self._shooting(motion, heat), self._brawling(motion))
        if nearest < FAR:
            wanted = self.best_range if sees_any else 0.0
            worth -= _EAGERNESS * unit.points * max(0.0, nearest - wanted)
        return worth + (self._objective(x, y) if self.plays_objective else 0.0)

    def _shooting(self, motion: int, heat: int) -> float:
        me = self.me
        total = 0.0
        for number in range(len(me.guns)):
            weapon = me.guns[number]
            best = 0.0
            for foe in self.foes:
                if foe.is_ahead and is_in_range(self.rules, weapon, foe.gap):
                    is_lobbed = weapon.reach == profiles.ARC and not foe.is_seen
                    if foe.is_seen or (is_lobbed and is_spotted(self.battle, self.unit, foe.unit)):
                        best = max(
                            best, foe.dealt(number, weapon, motion) * self._trust(foe, weapon)
                        )
            if best > 0.0:
                more = shot_heat(self.rules, self.unit, weapon.power, total == 0.0)
                best -= me.heat_cost(heat + more) - me.heat_cost(heat)
                if best > 0.0:
                    total += best
                    heat += more
        return total

    def _trust(self, foe: Foe, weapon: Weapon) -> float:
        """A target that has yet to move may slip out of the weapon's range."""
        if not foe.will_move:
            return 1.0
        stride = self.rules.shift_inches
        inches = foe.gap + stride if weapon.reach == profiles.SHORT else foe.gap - stride
        return 1.0 if is_in_range(self.rules, weapon, inches) else 0.5 + 0.5 * _FLEETING

    def _brawling(self, motion: int) -> float:
        me = self.me
        best = 0.0
        for foe in self.foes:
            if foe.can_touch and foe.gap <= self.rules.brawl_reach + EPSILON:
                worth = foe.dealt(len(me.guns), me.blade, motion)
                best = max(best, worth * (_FLEETING if foe.will_move else 1.0))
        return best

    def _threat(self, motion: int, cover: int) -> float:
        rules = self.rules
        total = 0.0
        for foe in self.foes:
            if not foe.will_fire:
                continue
            it = foe.it
            stride = rules.shift_inches if foe.will_move and not foe.unit.is_crashed else 0.0
            fire = 0.0
            if not foe.shows_rear and (foe.is_seen or foe.will_move):
                for number in range(len(it.guns)):
                    weapon = it.guns[number]
                    nearer = weapon.reach == profiles.SHORT
                    if is_in_range(rules, weapon, foe.gap - stride if nearer else foe.gap + stride):
                        fire += foe.taken(number, weapon, motion, cover)
                fire *= 1.0 if foe.is_seen else _FLEETING
            if foe.can_touch and foe.gap <= rules.brawl_reach + stride + EPSILON:
                blows = foe.taken(len(it.guns), it.blade, motion, cover)
                if stride > 0.0:
                    blows += self.me.loss(float(ramming_hits(rules, foe.unit, SHIFTING)))
                fire = max(fire, blows)
            total += fire
        return min(total, self.me.whole + 0.25 * total)

    def _objective(self, x: float, y: float) -> float:
        battle = self.battle
        arena = battle.arena
        unit = self.unit
        is_needed = self.others_holding == 0
        if would_hold(battle, unit, x, y):
            counts = battle.round >= self.rules.first_check
            return (_CONTESTING if counts and is_needed else 0.0) + _OBJECTIVE * unit.points
        away = distance(x, y, arena.goal_x, arena.goal_y) - arena.goal_radius - unit.radius
        return -_EAGERNESS * unit.points * away * (3.0 if is_needed else 1.0)

    def after_move(self, choice: Choice) -> float:
        unit = self.unit
        rules = self.rules
        move = choice.amount
        x, y = (choice.x, choice.y) if choice.has_spot() else (unit.x, unit.y)
        facing = choice.facing if choice.has_spot() else unit.facing
        if unit.carrier != NOBODY and move == HOLDING:
            return self._staying_aboard()
        heat = max(0, unit.heat + (move_heat(rules, unit, move) if move <= BOOSTING else 0))
        if move > JUMPING or self.battle.phase != MOVE_PHASE:
            return self.worth(x, y, facing, unit.motion, heat if choice.has_spot() else unit.heat)
        motion = TOP_FACE if choice.rule is hardware.CLOAK else motion_after(rules, unit, move)
        worth = self.worth(x, y, facing, motion, heat)
        if self.has_gravlock and choice.rule is not hardware.CLOAK:
            worth = max(worth, self.worth(x, y, facing, 1, heat))
        if move != HOLDING:
            worth -= self.me.loss(float(HITS_PER_JOLT * unit.jolt))
        has_run_up = distance(unit.x, unit.y, x, y) >= rules.run_up - EPSILON
        best_contact = 0.0
        for foe in self.foes:
            contact = 0.0
            if foe.gap <= FIELD_INCHES and foe.unit.is_mac and foe.is_seen:
                contact = foe.it.loss(0.8 * self.fields)
            if foe.gap <= TOUCHING and has_run_up and foe.can_touch:
                contact += max(0.0, collision_worth(self.me, foe.it, move))
            best_contact = max(best_contact, contact)
        return worth + best_contact + (self._hitching(x, y) if self.has_hooks else 0.0)

    def _hitching(self, x: float, y: float) -> float:
        """The ground that infantry with Hooks gain by touching a MAC, while the enemy is far."""
        unit = self.unit
        if any(foe.gap <= self.best_range for foe in self.foes):
            return 0.0
        for ally in self.battle.units:
            is_taxi = ally.side == unit.side and ally.is_mac and ally.is_on_table()
            if is_taxi and within(x, y, ally.x, ally.y, unit.radius + ally.radius + TOUCHING):
                strides = 1.5 if ally.id in self.battle.deck else 0.75
                return _EAGERNESS * unit.points * strides * self.rules.shift_inches
        return 0.0

    def _staying_aboard(self) -> float:
        """Passengers ride until they have something to do, or their carrier is nearly lost."""
        unit = self.unit
        carrier = self.battle.units[unit.carrier]
        is_early = self.battle.round < min(self.rules.first_check, self.rules.last_round)
        if is_early and carrier.health() > 0.6 and self.best_range < FAR:
            reach = self.best_range + self.rules.shift_inches + 4.0
            if all(carrier.gap_to(foe.unit) > reach for foe in self.foes):
                return FAR
        return -FAR


def collision_worth(me: Fighter, target: Fighter, move: int) -> float:
    dealt = target.loss(float(ramming_hits(me.rules, me.unit, move)))
    return dealt - me.loss(float(recoil_hits(me.rules, target.unit)))


def rate_moves(battle: Battle, question: Question) -> list[float]:
    outlook = Outlook(battle, battle.units[question.unit])
    return [outlook.after_move(choice) for choice in question.choices]

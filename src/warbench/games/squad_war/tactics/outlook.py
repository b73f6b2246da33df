"""One unit's view of the battle: what each spot, volley and assault is worth to it."""

from __future__ import annotations

from warbench.engine.geometry.measure import distance
from warbench.games.squad_war.candidates import bubble
from warbench.games.squad_war.leadership import escort_at, leadership
from warbench.games.squad_war.shooting import FULL, HALF, SNAP, can_shoot
from warbench.games.squad_war.snap_fire import DEFENSIVE_RANGE, is_ready
from warbench.games.squad_war.state import Battle, Squad
from warbench.games.squad_war.tactics import weights
from warbench.games.squad_war.tactics.goals import Goals
from warbench.games.squad_war.tactics.odds import Gunnery, assault_odds, pass_chance, wound_worth
from warbench.games.squad_war.terrain import can_see, is_concealed


def charge_range(battle: Battle, squad: Squad, enemy: Squad) -> float:
    """From leader to leader."""
    return 2.0 * battle.rules.move + 0.7 * bubble(battle, squad) + enemy.spread


def combat_worth(battle: Battle, attacker: Squad, more: int, defender: Squad, also: int) -> float:
    odds = assault_odds(battle, attacker, more, defender, also)
    lost = min(attacker.worth, odds[0] * wound_worth(attacker))
    dealt = min(defender.worth, odds[1] * wound_worth(defender))
    breaks = odds[3] * (defender.worth - dealt) - odds[2] * (attacker.worth - lost)
    return dealt - lost + weights.BROKEN * breaks


def marker_worth(battle: Battle, firer: Squad, target: Squad) -> float:
    """A second marker in one phase cannot be had; one before an assault counts for more."""
    if target.saves_rolled > 0:
        return 0.0
    for friend in battle.standing(firer.side):
        inches = distance(friend.x, friend.y, target.x, target.y)
        can_charge = not friend.has_acted and inches <= charge_range(battle, friend, target)
        if can_charge and friend is not firer and combat_worth(battle, friend, 0, target, 1) > 0.0:
            return (weights.MARKER + weights.SOFTENING) * target.worth
    return weights.MARKER * target.worth


class Foe:
    """What a unit and one enemy can do to each other."""

    def __init__(self, battle: Battle, squad: Squad, enemy: Squad) -> None:
        rules = battle.rules
        self.enemy = enemy
        self.fire = Gunnery(rules, squad, enemy, marker_worth(battle, squad, enemy))
        self.reply = Gunnery(rules, enemy, squad, weights.MARKER * squad.worth)
        # On My Target lets the enemy pick off the best guns first.
        guns = len([model for model in squad.models if model.weapon is not squad.profile.weapon])
        if guns > 0:
            extra = (squad.worth - len(squad.models) * squad.profile.points) / guns
            self.reply.prizes, self.reply.prize = 0.5 + 0.5 * guns, weights.GUNS * extra
        self.is_screened = escort_at(battle, enemy, enemy.x, enemy.y) is not None
        self.own_range = charge_range(battle, squad, enemy)
        self.its_range = charge_range(battle, enemy, squad)
        self.own_assault = max(0.0, combat_worth(battle, squad, 0, enemy, 0))
        self.its_assault = max(0.0, combat_worth(battle, enemy, 0, squad, 0))
        steady = pass_chance(rules, enemy, leadership(battle, enemy), float(enemy.markers))
        self.snaps = steady if is_ready(battle, enemy) else 0.0
        self.acts = steady if enemy.markers > 0 or enemy.falling_back else 1.0
        self.snap_at_start = 0.0
        may_snap = self.snaps > 0.0 and not enemy.is_engaged and squad.on_table
        if may_snap and can_shoot(battle, enemy, enemy.models, squad, squad.x, squad.y):
            hidden = is_concealed(battle, enemy.x, enemy.y, squad.x, squad.y)
            inches = distance(enemy.x, enemy.y, squad.x, squad.y)
            self.snap_at_start = self.snaps * self.reply.worth(inches, hidden, False, SNAP)


class Outlook:
    """After `position`, `best_shot` and `snap_fire` hold what a move to that spot would bring."""

    def __init__(self, battle: Battle, squad: Squad) -> None:
        self.battle = battle
        self.squad = squad
        enemies = battle.standing(1 - squad.side)
        self.foes = [Foe(battle, squad, enemy) for enemy in enemies]
        self.goals = Goals(battle, squad, enemies)
        # A large army has many units to share the enemy's attention.
        self.attention = min(1.0, weights.CROWD / max(1, len(battle.standing(squad.side))))
        self.best_shot = 0.0
        self.snap_fire = 0.0
        self.incoming = 0.0

    def foe(self, unit: int) -> Foe:
        return next(foe for foe in self.foes if foe.enemy.id == unit)

    def position(self, x: float, y: float, moves: bool, grounded: bool, met: Squad | None) -> float:
        """The worth of ending the turn here. `met` is an enemy that is being assaulted."""
        battle, move = self.battle, self.battle.rules.move
        escort = escort_at(battle, self.squad, x, y)
        prospect = incoming = charged = self.best_shot = self.snap_fire = 0.0
        for foe in self.foes:
            enemy = foe.enemy
            inches = distance(x, y, enemy.x, enemy.y)
            self.snap_fire += foe.snap_at_start
            off = max(0.0, inches - foe.own_range) / (4.0 * move)
            prospect = max(prospect, weights.OWN_ASSAULT * foe.own_assault * (1.0 - off))
            if inches <= foe.its_range and enemy is not met:
                charged = max(charged, foe.its_assault * foe.acts)
            if not can_see(battle, x, y, enemy.x, enemy.y):
                if inches <= battle.rules.sight_range + move and escort is None:
                    incoming += foe.acts * foe.reply.worth(inches - move, True, grounded, HALF)
                continue
            if not foe.is_screened:
                hidden = is_concealed(battle, x, y, enemy.x, enemy.y)
                volley = foe.fire.worth(inches, hidden, False, FULL)
                share = weights.OWN_FIRE + (0.0 if moves else weights.OVERWATCH)
                prospect = max(prospect, share * volley)
                if moves and not enemy.is_engaged:
                    shot = foe.fire.worth(inches, hidden, enemy.gone_to_ground, HALF)
                    self.best_shot = max(self.best_shot, shot)
            if escort is None:
                hidden = is_concealed(battle, enemy.x, enemy.y, x, y)
                standing = foe.reply.worth(inches, hidden, grounded, FULL)
                closing = foe.reply.worth(inches - move, hidden, grounded, HALF)
                incoming += foe.acts * max(standing, closing) * (0.4 if enemy is met else 1.0)
                if moves and foe.snaps > 0.0 and not enemy.is_engaged:
                    at_end = foe.snaps * foe.reply.worth(inches, hidden, False, SNAP)
                    self.snap_fire += max(0.0, at_end - foe.snap_at_start)
        self.incoming = incoming = min(incoming, self.squad.worth)
        danger = weights.ENEMY_FIRE * incoming + weights.ENEMY_ASSAULT * charged
        worth = prospect - self.goals.caution * self.attention * danger
        if escort is not None:
            worth += weights.ESCORT * escort.worth
        return worth + self.goals.worth_at(x, y, moves, met)

    def volley(self, foe: Foe, rate: int) -> float:
        """From where the unit stands."""
        squad, enemy = self.squad, foe.enemy
        hidden = is_concealed(self.battle, squad.x, squad.y, enemy.x, enemy.y)
        inches = distance(squad.x, squad.y, enemy.x, enemy.y)
        worth = foe.fire.worth(inches, hidden, enemy.gone_to_ground, rate)
        return worth * (1.0 + 0.3 * self.goals.worth_of_breaking(enemy) / max(1.0, enemy.worth))

    def assault(self, foe: Foe, x: float, y: float, runs: bool, softened: bool) -> float:
        """`softened` says that the enemy will have taken a marker by the time blows are struck."""
        battle, squad, enemy = self.battle, self.squad, foe.enemy
        worth = self.position(x, y, True, False, enemy)
        gauntlet = 0.0
        for other in self.foes:
            inches = distance(x, y, other.enemy.x, other.enemy.y)
            if other.snaps > 0.0 and (runs or inches <= DEFENSIVE_RANGE + squad.spread):
                gauntlet += other.snaps * other.reply.worth(inches, False, False, SNAP)
        more = 1 if gauntlet > weights.MARKER * squad.worth else 0
        also = 1 if softened or enemy.saves_rolled > 0 else 0
        breaks = assault_odds(battle, squad, more, enemy, also)[3]
        fight = combat_worth(battle, squad, more, enemy, also)
        return worth + fight - gauntlet + 0.5 * breaks * self.goals.worth_of_breaking(enemy)

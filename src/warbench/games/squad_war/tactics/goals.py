"""What a spot is worth for taking the enemy's objectives, and for saving one's own."""

from __future__ import annotations

from typing import Final

from warbench.engine.geometry.measure import FAR, distance, step_toward, within
from warbench.games.squad_war.candidates import bubble
from warbench.games.squad_war.movement import can_reach_for
from warbench.games.squad_war.state import Battle, Objective, Squad
from warbench.games.squad_war.tactics import weights
from warbench.games.squad_war.tactics.odds import obey_chance
from warbench.games.squad_war.terrain import is_in_command
from warbench.games.squad_war.victory import is_at, points_lost

_TURNS_FORESEEN: Final = 4


def _reach(battle: Battle, squad: Squad, objective: Objective) -> float:
    return objective.radius + squad.profile.radius + 0.8 * bubble(battle, squad)


def _runs(battle: Battle, inches: float) -> int:
    return 1 + int(max(0.0, inches - 0.01) / (2.0 * battle.rules.move))


def turns_to(battle: Battle, squad: Squad, objective: Objective) -> int:
    """How many of its own turns a unit needs to have a model there."""
    if is_at(squad, objective):
        return 0
    inches = distance(squad.x, squad.y, objective.x, objective.y) - _reach(battle, squad, objective)
    return _runs(battle, inches)


def _answers(battle: Battle, squad: Squad) -> float:
    """The chance that a unit in reach of an objective saves it."""
    chance = weights.SQUAD_ANSWERS if squad.wounds_left() > 2 else weights.MODEL_ANSWERS
    chance *= obey_chance(battle.rules, squad, squad.profile.leadership, float(squad.markers))
    return chance * 0.6 if squad.falling_back else chance


class _Goal:
    """`worth[n]` is the worth of being n turns from the objective."""

    def __init__(self, index: int, objective: Objective, reach: float) -> None:
        self.index = index
        self.objective = objective
        self.reach = reach
        self.is_crowded = False
        self.worth = [0.0] * (_TURNS_FORESEEN + 1)


class Goals:
    def __init__(self, battle: Battle, squad: Squad, enemies: list[Squad]) -> None:
        self.battle = battle
        self.squad = squad
        self.enemies = enemies
        self.win = weights.WIN * battle.armies[squad.side].points
        is_ahead = points_lost(battle, squad.side) < points_lost(battle, 1 - squad.side)
        urgency = weights.URGENCY * battle.round * (weights.COMPLACENCY if is_ahead else 1.0)
        self.pull = weights.PULL * squad.worth * (1.0 + urgency)
        late = battle.round / battle.rules.rounds
        self.caution = 1.0 if is_ahead else 1.0 - weights.DARING * late * late
        self.theirs: list[_Goal] = []
        self.ours: list[_Goal] = []
        for index, objective in enumerate(battle.objectives):
            goal = _Goal(index, objective, _reach(battle, squad, objective))
            for enemy in enemies:
                near = objective.radius + battle.rules.stand_off
                goal.is_crowded = goal.is_crowded or enemy.is_within(objective.x, objective.y, near)
            if objective.owner == squad.side:
                self._weigh_defence(goal)
            else:
                self._weigh_attack(goal)

    def _weigh_attack(self, goal: _Goal) -> None:
        battle, stake = self.battle, 0.0 if self.squad.falling_back else self.win
        for turns in range(min(_TURNS_FORESEEN + 1, battle.rules.rounds - battle.round)):
            goal.worth[turns] = stake
            stake *= weights.EACH_TURN_OFF
        for enemy in self.enemies:
            needed, fails = turns_to(battle, enemy, goal.objective), 1.0 - _answers(battle, enemy)
            for turns in range(max(0, needed - 1), _TURNS_FORESEEN + 1):
                goal.worth[turns] *= fails * 0.3 if needed == 0 else fails
        self.theirs.append(goal)

    def _weigh_defence(self, goal: _Goal) -> None:
        battle, objective, squad = self.battle, goal.objective, self.squad
        due = _TURNS_FORESEEN
        for enemy in self.enemies:
            due = min(due, turns_to(battle, enemy, objective) + (1 if enemy.falling_back else 0))
        turns_left = (
            battle.rules.rounds - battle.round - (0 if squad.side == battle.first_side else 1)
        )
        if due >= _TURNS_FORESEEN or due > turns_left:
            return
        # A lost objective ends the battle before any of ours can count.
        stake = self.win * (2.0 if due == 0 else 1.0)
        for _ in range(due):
            stake *= weights.EACH_TURN_OFF
        for friend in battle.standing(squad.side):
            needed = turns_to(battle, friend, objective)
            if friend is not squad and needed <= due:
                stake *= (
                    0.05
                    if needed == 0
                    else 1.0 - _answers(battle, friend) * self._duty(friend, goal)
                )
        for turns in range(due + 1):
            goal.worth[turns] = stake * weights.SQUAD_ANSWERS
        self.ours.append(goal)

    def _duty(self, friend: Squad, goal: _Goal) -> float:
        """A friend between two objectives can save only one."""
        here = distance(friend.x, friend.y, goal.objective.x, goal.objective.y)
        for other in self.battle.objectives:
            if other.owner == friend.side and distance(friend.x, friend.y, other.x, other.y) < here:
                return 0.6
        return 1.0

    def _is_there(self, goal: _Goal, x: float, y: float, moves: bool, foe: Squad | None) -> bool:
        battle, squad, objective = self.battle, self.squad, goal.objective
        if not moves:
            return is_at(squad, objective)
        if within(x, y, objective.x, objective.y, objective.radius + squad.profile.radius):
            return True
        if foe is not None:
            nearest = foe.nearest_model(x, y)
            return within(nearest.x, nearest.y, objective.x, objective.y, objective.radius - 0.5)
        if goal.is_crowded:
            return can_reach_for(battle, squad, x, y, goal.index)
        if not within(x, y, objective.x, objective.y, goal.reach):
            return False
        edge_x, edge_y = step_toward(objective.x, objective.y, x, y, objective.radius)
        return is_in_command(battle, x, y, edge_x, edge_y)

    def _worth(self, goal: _Goal, x: float, y: float, moves: bool, foe: Squad | None) -> float:
        if self._is_there(goal, x, y, moves, foe):
            return goal.worth[0]
        turns = _runs(self.battle, distance(x, y, goal.objective.x, goal.objective.y) - goal.reach)
        return goal.worth[turns] if turns <= _TURNS_FORESEEN else 0.0

    def worth_at(self, x: float, y: float, moves: bool, foe: Squad | None) -> float:
        """`foe` is the unit assaulted from there, if any."""
        attack = -FAR if self.theirs else 0.0
        for goal in self.theirs:
            inches = max(goal.reach, distance(x, y, goal.objective.x, goal.objective.y))
            attack = max(attack, self._worth(goal, x, y, moves, foe) - self.pull * inches)
        best, total = 0.0, 0.0
        for goal in self.ours:
            worth = self._worth(goal, x, y, moves, foe)
            best = max(best, worth)
            total += worth
        return attack + 0.6 * best + 0.4 * total

    def worth_of_breaking(self, enemy: Squad) -> float:
        """What is saved if this enemy runs from the objective that it stands on."""
        worth = 0.0
        for goal in self.ours:
            if is_at(enemy, goal.objective):
                worth = max(worth, goal.worth[0])
        return worth

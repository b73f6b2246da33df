"""The tactician's rating of each choice in a battle. Doing nothing rates 0."""

from __future__ import annotations

from warbench.engine.geometry.measure import distance, within
from warbench.engine.questions import Choice, Question
from warbench.games.sac.abilities import BLACKSMITH, SHIELDWALL
from warbench.games.sac.actions import ACTION, REACTION
from warbench.games.sac.candidates import TO_ENEMY, nearest_enemy
from warbench.games.sac.command import HERO_ACTS, LEADERSHIP, PERSONAL_COMMAND, PRESS
from warbench.games.sac.garrison import MUSTER, TURN_OUT
from warbench.games.sac.melee import BLOWS, FIGHT, LEAD
from warbench.games.sac.morale import RALLY
from warbench.games.sac.movement import CHARGE
from warbench.games.sac.profiles import DEFENDERS, GRUDGE
from warbench.games.sac.routs import PURSUE, WITHDRAW
from warbench.games.sac.shooting import SHOOT, can_shoot
from warbench.games.sac.state import GROUND, Battle, Group
from warbench.games.sac.tactics.fighting import (
    can_join,
    charge_worth,
    fight_worth,
    harm,
    pursuit_worth,
    shot_worth,
    withdrawal_worth,
)
from warbench.games.sac.tactics.moving import danger, move_worth
from warbench.games.sac.tactics.odds import fitness_to_lead, nerve


def rate(battle: Battle, question: Question) -> list[float]:
    if question.rule is LEADERSHIP:
        return _rate_activations(battle, question)
    if question.rule is ACTION:
        return _rate_actions(battle, question)
    return [_rate_in_melee(battle, choice) for choice in question.choices]


def _rate_in_melee(battle: Battle, choice: Choice) -> float:
    groups = battle.groups
    if choice.rule is LEAD:
        return fitness_to_lead(groups[choice.target])
    if choice.rule is BLOWS:
        return harm(battle, groups[choice.target], float(choice.amount))
    if choice.rule is WITHDRAW:
        return withdrawal_worth(battle, groups[choice.unit])
    if choice.rule is PURSUE:
        return pursuit_worth(battle, groups[choice.unit], groups[choice.target])
    if choice.rule is BLACKSMITH:
        group = groups[choice.target]
        return 0.0 if group.kind.bow else float(group.level + len(group.models))
    return 0.0


def _rate_actions(battle: Battle, question: Question) -> list[float]:
    group = battle.groups[question.unit]
    here = -1.0
    ratings: list[float] = []
    for choice in question.choices:
        if choice.has_spot():
            if here < 0.0:
                here = danger(battle, group, group.x, group.y)
            rating = move_worth(battle, group, choice, here)
            if question.amount:
                rating -= _cost_of_reacting(battle, group, choice)
        elif choice.rule is CHARGE:
            rating = charge_worth(battle, group, battle.groups[choice.target])
            rating += 0.5 if rating > 0.0 else 0.0
        elif choice.rule is SHOOT:
            rating = shot_worth(battle, group, battle.groups[choice.target])
        elif choice.rule is FIGHT:
            rating = fight_worth(battle, group)
        elif choice.rule is SHIELDWALL:
            rating = 0.32 if _expects_a_charge(battle, group) else -0.1
        else:
            rating = 1.0 if choice.rule is RALLY else 0.0
        ratings.append(rating)
    return ratings


def _cost_of_reacting(battle: Battle, group: Group, choice: Choice) -> float:
    """A reaction is free, but it spends the action that an order could put to better use."""
    if choice.amount != TO_ENEMY:
        return 0.1
    if group.kind.bow or battle.groups[choice.target].place != GROUND:
        return 1.0
    is_cut_short = within(group.x, group.y, choice.x, choice.y, group.kind.move * 0.45)
    return 0.3 if is_cut_short else 0.08


def _expects_a_charge(battle: Battle, group: Group) -> bool:
    enemy = nearest_enemy(battle, group.team, group.x, group.y)
    if enemy is None or enemy.foes or enemy.routing or enemy.in_shieldwall or enemy.kind.bow:
        return False
    return within(group.x, group.y, enemy.x, enemy.y, enemy.kind.move + 4.0)


def _rate_activations(battle: Battle, question: Question) -> list[float]:
    ratings = [0.0] * len(question.choices)
    reacts = False
    for index, choice in enumerate(question.choices):
        if choice.rule is TURN_OUT:
            ratings[index] = 30.0
        elif choice.rule is REACTION:
            # Reactions cost nothing to consider. Charges come first, so that fights gain by them.
            group = battle.groups[choice.unit]
            ratings[index] = 20.0 if group.foes else 22.0 if group.kind.is_unit else 21.0
            reacts = True
    last = -1
    need = 0.0
    for index, choice in enumerate(question.choices):
        if choice.rule is LEADERSHIP or ratings[index] > 0.0:
            continue
        group = battle.groups[choice.unit]
        if choice.rule is HERO_ACTS:
            ratings[index] = _hero_timing(battle, group)
        elif reacts:
            ratings[index] = -1.0
        elif choice.rule is MUSTER:
            ratings[index] = 3.0 + 0.01 * group.kind.move
        else:
            if group.id != last:
                last, need = group.id, _need_of_order(battle, group)
            ratings[index] = need
            if choice.rule is PRESS:
                ratings[index] = need * nerve(battle, group) * 0.7
            elif choice.rule is PERSONAL_COMMAND and need > 0.0:
                ratings[index] = need + 0.3
    return ratings


def _hero_timing(battle: Battle, hero: Group) -> float:
    """He acts at once if there is fighting near, and otherwise after his units have moved."""
    if hero.routing:
        return 25.0
    if hero.foes:
        return 0.01
    for enemy in battle.groups:
        if enemy.team != hero.team and enemy.place == GROUND and can_join(hero, enemy.x, enemy.y):
            return 0.02
    band = battle.band(hero.side)
    return 0.01 if not band.rolled or battle.phase == band.rolled[-1] else -1.0


def _need_of_order(battle: Battle, group: Group) -> float:
    if group.routing:
        return 2.5 * nerve(battle, group)
    if group.foes:
        worth = fight_worth(battle, group)
        return 1.0 + worth if worth > 0.0 else -1.0
    best = -1.0
    for enemy in battle.groups:
        if enemy.team == group.team:
            continue
        if group.kind.bow:
            if can_shoot(battle, group, enemy):
                return 1.1
        elif enemy.place == GROUND and can_join(group, enemy.x, enemy.y):
            best = max(best, charge_worth(battle, group, enemy))
    if best > 0.0:
        return 2.0 + best
    nearest = nearest_enemy(battle, group.team, group.x, group.y)
    if group.place != GROUND or nearest is None:
        return -1.0
    # Stragglers go first, so that the force arrives together.
    need = 0.8 + 0.01 * distance(group.x, group.y, nearest.x, nearest.y)
    if not group.kind.is_unit:
        return need * (0.5 if group.leadership else 0.1)
    if group.team == DEFENDERS and battle.stage.mission != GRUDGE:
        return need + 0.4 if battle.stage.crossings and not group.in_shieldwall else need
    return need

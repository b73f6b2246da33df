"""Rates the answers to every question."""

from __future__ import annotations

from warbench.engine.geometry.measure import FAR, distance
from warbench.engine.questions import NOBODY, Choice, Mind, Question
from warbench.games.squad_war.action_phase import (
    ACTIVATION,
    ADVANCE,
    AFTER_MOVING,
    FALL_BACK,
    GO_TO_GROUND,
    LISTEN_UP,
    ON_MY_TARGET,
    OPEN_FIRE,
    ORDERS,
    ordered_volley,
)
from warbench.games.squad_war.casualties import value_of
from warbench.games.squad_war.close_combat import FLEE
from warbench.games.squad_war.deployment import DEPLOY, PLACE_OBJECTIVE, ROLL_OFF
from warbench.games.squad_war.heroes_and_monsters import PUSH, THROW
from warbench.games.squad_war.leadership import leadership, nerve_under
from warbench.games.squad_war.movement import (
    CLEAR_OF_PURSUIT,
    FLIGHT,
    FORMING_UP,
    RETREAT,
    RUN,
    WALK,
    pursuers,
)
from warbench.games.squad_war.shooting import FULL, HALF, TEARDROP
from warbench.games.squad_war.snap_fire import DEFENSIVE_FIRE, SNAP_FIRE
from warbench.games.squad_war.state import Battle, Squad
from warbench.games.squad_war.tactics import details, weights
from warbench.games.squad_war.tactics.odds import obey_chance, volley_odds
from warbench.games.squad_war.tactics.outlook import Outlook, charge_range, combat_worth


def tactics(battle: Battle, question: Question, mind: Mind) -> list[float]:
    asked, choices = question.rule, question.choices
    if asked is ACTIVATION or (asked is DEPLOY and question.unit == NOBODY):
        return [_readiness(battle, battle.squads[choice.unit]) for choice in choices]
    if asked is ROLL_OFF:
        return [details.edge_worth(battle, question.side, it.amount == 1) for it in choices]
    if asked is PLACE_OBJECTIVE:
        return [details.objective_worth(battle, question.side, choice) for choice in choices]
    squad = battle.squads[question.unit]
    if asked is ORDERS:
        return _rate_orders(Outlook(battle, squad), choices)
    if asked is FORMING_UP:
        return [details.formation_worth(battle, squad, choice) for choice in choices]
    if choices[0].what == "Wound":
        sign = -1.0 if question.side == squad.side else 1.0
        return [sign * value_of(squad, squad.models[choice.amount]) for choice in choices]
    if asked is TEARDROP:
        return details.rate_templates(battle, squad, choices)
    if asked is SNAP_FIRE or asked is DEFENSIVE_FIRE:
        return [details.snap_worth(battle, squad, asked is SNAP_FIRE, it) for it in choices]
    if asked is PUSH:
        return [details.push_worth(battle, squad, choice) for choice in choices]
    if asked is THROW:
        return [details.throw_worth(battle, squad, choice) for choice in choices]
    if asked is ADVANCE and question.amount == AFTER_MOVING:
        return [0.0 if it.target == NOBODY else _volley_worth(battle, it) for it in choices]
    outlook = Outlook(battle, squad)
    if asked is DEPLOY:
        return [_deployment_worth(outlook, it) + 3.0 * mind.luck.share() for it in choices]
    if asked is FLEE:
        return [_move_worth(outlook, it) - _caught(battle, squad, it) for it in choices]
    return [_move_worth(outlook, choice) for choice in choices]


def _readiness(battle: Battle, squad: Squad) -> float:
    """Gun lines go first, so that assaults find their targets suppressed. Leaders follow."""
    if squad.profile.is_force_leader:
        return -2.0
    for enemy in battle.standing(1 - squad.side) if squad.on_table else []:
        inches = distance(squad.x, squad.y, enemy.x, enemy.y)
        is_near = inches <= charge_range(battle, squad, enemy)
        if is_near and combat_worth(battle, squad, 0, enemy, 1) > 0.0:
            return -1.0 + inches * -0.01
    return 0.0


def _volley_worth(battle: Battle, choice: Choice) -> float:
    return 0.01 + details.worth_of(battle, ordered_volley(battle, choice))


def _move_worth(outlook: Outlook, choice: Choice) -> float:
    """A move by itself, with no shooting after it."""
    squad = outlook.squad
    if not choice.has_spot():
        return outlook.position(squad.x, squad.y, False, False, None)
    if choice.target != NOBODY:
        foe = outlook.foe(choice.target)
        return outlook.assault(foe, choice.x, choice.y, choice.amount == RUN, False)
    worth = outlook.position(choice.x, choice.y, True, False, None)
    return worth - outlook.snap_fire if choice.amount in (RUN, RETREAT, FLIGHT) else worth


def _rate_orders(outlook: Outlook, choices: list[Choice]) -> list[float]:
    battle, squad = outlook.battle, outlook.squad
    here = outlook.position(squad.x, squad.y, False, False, None)
    is_under_fire = outlook.incoming > 0.5 * weights.MARKER * squad.worth
    ratings = [0.0 for _ in choices]
    best_walk = -FAR
    for index, choice in enumerate(choices):
        if choice.has_spot():
            ratings[index] = _move_worth(outlook, choice)
            if choice.amount == WALK:
                best_walk = max(best_walk, ratings[index])
                ratings[index] += outlook.best_shot if choice.target == NOBODY else 0.0
            elif choice.rule is FALL_BACK:
                ratings[index] += 0.01
    for index, choice in enumerate(choices):
        if choice.rule is GO_TO_GROUND:
            ratings[index] = outlook.position(squad.x, squad.y, False, True, None)
        elif choice.rule is LISTEN_UP:
            ratings[index] = here + _steadying(battle, squad, is_under_fire)
        elif choice.rule is OPEN_FIRE:
            ratings[index] = here + outlook.volley(outlook.foe(choice.target), FULL)
        elif choice.rule is ON_MY_TARGET:
            foe, volley = outlook.foe(choice.target), ordered_volley(battle, choice)
            picking = details.template_gain(foe.enemy, volley_odds(battle.rules, volley)[0])
            ratings[index] = here + outlook.volley(foe, FULL) + picking
        elif not choice.has_spot():
            after = max(best_walk, _walk_in(outlook, choice.target, choices))
            ratings[index] = after + outlook.volley(outlook.foe(choice.target), HALF)
    return ratings


def _walk_in(outlook: Outlook, target: int, choices: list[Choice]) -> float:
    """Assaulting the unit that has just been shot at."""
    for choice in choices:
        if choice.target == target and choice.has_spot() and choice.amount == WALK:
            return outlook.assault(outlook.foe(target), choice.x, choice.y, False, True)
    return -FAR


def _steadying(battle: Battle, squad: Squad, is_under_fire: bool) -> float:
    """What Listen Up adds to the chance of obeying next turn's order."""
    rules, dice, left = battle.rules, leadership(battle, squad), squad.markers - 1
    removed = min(float(left), dice * nerve_under(squad.profile.nerve, left) / 6.0)
    later = float(left + 1 if is_under_fire else left - rules.markers_shed)
    gain = obey_chance(rules, squad, dice, later - removed) - obey_chance(rules, squad, dice, later)
    return weights.STEADINESS * squad.worth * gain


def _caught(battle: Battle, squad: Squad, choice: Choice) -> float:
    """The worth of the models that would not get clear."""
    share = 0.0
    for enemy in pursuers(battle, squad) if choice.has_spot() else []:
        nearest = enemy.nearest_model(choice.x, choice.y)
        gap = distance(choice.x, choice.y, nearest.x, nearest.y) - enemy.profile.radius
        short = CLEAR_OF_PURSUIT + squad.profile.radius - gap
        if short > 0.0:
            share = max(share, min(1.0, 1.0 / len(squad.models) + short / CLEAR_OF_PURSUIT))
    return share * squad.worth


def _deployment_worth(outlook: Outlook, choice: Choice) -> float:
    """The enemy may not be on the table yet, so cover and a spread line count by themselves."""
    battle, squad = outlook.battle, outlook.squad
    worth = outlook.position(choice.x, choice.y, True, False, None)
    if battle.field.in_cover(choice.x, choice.y):
        worth += 0.03 * squad.worth
    for objective in battle.objectives:
        if objective.owner == squad.side and not squad.profile.is_force_leader:
            nearest = distance(choice.x, choice.y, objective.x, objective.y)
            for friend in battle.standing(squad.side):
                nearest = min(nearest, distance(friend.x, friend.y, objective.x, objective.y))
            worth -= weights.PULL * squad.worth * nearest
    return worth

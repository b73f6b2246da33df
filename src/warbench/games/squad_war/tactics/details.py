"""The small decisions: formations, templates, snap fire, pushes, throws and setting up."""

from __future__ import annotations

from typing import Final

from warbench.engine.geometry.measure import FAR, distance
from warbench.engine.questions import NOBODY, Choice, best_of
from warbench.games.squad_war.casualties import value_of
from warbench.games.squad_war.heroes_and_monsters import (
    PUSH,
    PUSH_AND_FOLLOW,
    THROW,
    crossed_by,
    flight_of,
    is_blocked,
)
from warbench.games.squad_war.movement import CLOSE, OPEN
from warbench.games.squad_war.shooting import FULL, SNAP, Volley, under_template, volley_at
from warbench.games.squad_war.snap_fire import snap_volley
from warbench.games.squad_war.state import Battle, Model, Squad
from warbench.games.squad_war.tactics import weights
from warbench.games.squad_war.tactics.odds import (
    Gunnery,
    blow_odds,
    single_hit_wounds,
    volley_odds,
    wound_worth,
)
from warbench.games.squad_war.tactics.outlook import charge_range, combat_worth

_USUALLY_COVERED: Final = 3


def worth_of(battle: Battle, volley: Volley) -> float:
    target = volley.target
    wounds, marker = volley_odds(battle.rules, volley)
    if volley.rate != SNAP and target.saves_rolled > 0:
        marker = 0.0
    wounds = min(wounds, float(target.wounds_left()))
    return wounds * wound_worth(target) + marker * weights.MARKER * target.worth


def formation_worth(battle: Battle, squad: Squad, choice: Choice) -> float:
    """Objectives first. Open order spoils templates, but is easier to assault."""
    if choice.amount >= 0:
        objective = battle.objectives[choice.amount]
        enemy = battle.nearest_enemy(squad.side, objective.x, objective.y)
        is_threatened = enemy is not None and enemy.is_within(objective.x, objective.y, 24.0)
        return 3.0 if objective.owner != squad.side or is_threatened else 0.5
    if choice.amount == OPEN:
        enemy = battle.nearest_enemy(squad.side, choice.x, choice.y)
        if enemy is None:
            return 0.0
        inches = distance(choice.x, choice.y, enemy.x, enemy.y)
        return 2.0 if inches > charge_range(battle, enemy, squad) + 2.0 else 0.0
    return 1.0 if choice.amount == CLOSE else -1.0


def _picked_worth(target: Squad, models: list[Model], wounds: float) -> float:
    """Of so many wounds on average, given to the best of these models first."""
    values = sorted([value_of(target, model) for model in models], reverse=True)
    lives, worth = float(target.profile.wounds), 0.0
    # A volley's luck is taken as poor, average or good, each as likely.
    for luck in (0.4, 1.0, 1.6):
        left = wounds * luck
        for value in values:
            worth += value * min(left, lives) / lives / 3.0
            left = max(0.0, left - lives)
    return worth


def template_gain(target: Squad, wounds: float) -> float:
    """What picking the casualties adds to a volley, less the wounds that would be wasted."""
    wounds = min(wounds, float(target.wounds_left()))
    plain, best = target.models[0], target.models[0]
    for model in target.models:
        if value_of(target, model) < value_of(target, plain):
            plain = model
        if model.weapon.points > best.weapon.points:
            best = model
    # Leaders are soon replaced, so only a weapon is worth the order.
    if best.weapon.points <= plain.weapon.points:
        return -0.01
    covered = [best] + [plain for _ in range(min(_USUALLY_COVERED, len(target.models)) - 1)]
    return _picked_worth(target, covered, wounds) - wounds * wound_worth(target)


def _template_worths(battle: Battle, volley: Volley) -> list[float]:
    """With its tip on each of the target's models."""
    firer, target = volley.firer, volley.target
    wounds = max(0.7, volley_odds(battle.rules, volley)[0])
    return [
        _picked_worth(target, under_template(battle, firer, target, tip), wounds)
        for tip in target.models
    ]


def rate_templates(battle: Battle, squad: Squad, choices: list[Choice]) -> list[float]:
    target = battle.squads[choices[0].target]
    volley = volley_at(battle, squad, squad.models, target, target.x, target.y, FULL)
    worths = _template_worths(battle, volley)
    return [worths[choice.amount] for choice in choices]


def best_template(battle: Battle, volley: Volley) -> list[Model]:
    tip = volley.target.models[best_of(_template_worths(battle, volley))]
    return under_template(battle, volley.firer, volley.target, tip)


def snap_worth(battle: Battle, squad: Squad, may_wait: bool, choice: Choice) -> float:
    """Holding fire is worth part of the volley that a likely assault would get."""
    if choice.target != NOBODY:
        return worth_of(battle, snap_volley(battle, choice))
    saved = 0.0
    for enemy in battle.standing(1 - squad.side) if may_wait else []:
        inches = distance(squad.x, squad.y, enemy.x, enemy.y)
        is_coming = enemy.assaulting == squad.id or (
            not enemy.has_acted
            and not enemy.falling_back
            and inches <= charge_range(battle, enemy, squad)
            and combat_worth(battle, enemy, 0, squad, 0) > 0.0
        )
        if is_coming:
            fire = Gunnery(battle.rules, squad, enemy, weights.MARKER * enemy.worth)
            saved = max(saved, 0.7 * fire.worth(2.0, False, False, SNAP))
    return saved


def push_worth(battle: Battle, squad: Squad, choice: Choice) -> float:
    """A blocked push forces a save. An open one at least takes an enemy out of contact."""
    if choice.rule is not PUSH:
        return 0.0
    target = battle.squads[choice.target]
    model = target.models[choice.amount]
    if is_blocked(battle, squad, target, model):
        return value_of(target, model)
    return 0.1 if choice.what == PUSH_AND_FOLLOW else 0.2


def throw_worth(battle: Battle, squad: Squad, choice: Choice) -> float:
    rules, target = battle.rules, battle.squads[choice.target]
    if choice.rule is not THROW:
        return blow_odds(rules, squad, 1, target, len(target.models))[0] * wound_worth(target)
    model, worth = target.models[choice.amount], 0.0
    x, y = flight_of(squad, target, choice, 3)
    for other in battle.squads:
        if other.on_table and other is not squad:
            for struck in crossed_by(other, model, target.profile.radius, x, y):
                harm = single_hit_wounds(rules, squad, target, other) / other.profile.wounds
                worth += (
                    harm * value_of(other, struck) * (-1.0 if other.side == squad.side else 1.0)
                )
    return worth


def edge_worth(battle: Battle, side: int, swaps: bool) -> float:
    """The cover in a zone."""
    zone, area = battle.armies[1 - side if swaps else side].edge.zone, 0.0
    for piece in battle.field.terrain:
        if zone.contains(piece.shape.centre[0], piece.shape.centre[1]):
            area += piece.shape.area
    return float(int(area))


def objective_worth(battle: Battle, side: int, choice: Choice) -> float:
    """Near to home, and far enough from the other that one unit cannot guard both."""
    apart = FAR
    for objective in battle.objectives:
        if objective.owner != side:
            apart = min(apart, distance(choice.x, choice.y, objective.x, objective.y))
    if apart == FAR:
        apart = 2.0 * distance(choice.x, choice.y, battle.field.width * 0.5, choice.y)
    return min(apart, 36.0) - battle.armies[side].edge.zone.distance(choice.x, choice.y)

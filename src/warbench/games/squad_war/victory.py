"""Objectives, and how a battle is won."""

from __future__ import annotations

from math import sqrt
from typing import Final

from warbench.engine.outcome import Outcome
from warbench.engine.rules import POST, RECONSTRUCTED, Rule, rule
from warbench.engine.table import Table
from warbench.games.squad_war.state import STARTING, Battle, Objective, Squad

OBJECTIVE: Final = Rule(
    "Objectives", "A side that starts its turn in control of an enemy objective wins.", POST
)
CONTROL: Final = Rule(
    "Control",
    "A side controls an objective if a model that is not falling back is within its radius, and "
    "no enemy model is.",
    RECONSTRUCTED,
)
NIGHTFALL: Final = Rule(
    "Points destroyed",
    "After {rounds} rounds, the side that has destroyed more points of models wins.",
    RECONSTRUCTED,
)
WIPED_OUT: Final = Rule("Wiped out", "A side with no units left loses at once.", RECONSTRUCTED)


def is_at(squad: Squad, objective: Objective) -> bool:
    return squad.on_table and squad.is_within(objective.x, objective.y, objective.radius)


@rule(CONTROL)
def holder_of(battle: Battle, objective: Objective) -> Squad | None:
    """The enemy unit that has taken this objective from its owner."""
    holder: Squad | None = None
    for squad in battle.squads:
        if is_at(squad, objective):
            if squad.side == objective.owner:
                return None
            if not squad.falling_back:
                holder = squad
    return holder


@rule(OBJECTIVE)
def check_objectives(battle: Battle, table: Table) -> None:
    for objective in battle.objectives:
        holder = holder_of(battle, objective) if objective.owner != battle.side else None
        if holder is not None:
            table.use(CONTROL)
            table.progress()
            table.headline(OBJECTIVE, "{} holds {}.", holder.name, objective.name)
            battle.result = Outcome([battle.side], "Objective taken")
            return


def announce_holders(battle: Battle, table: Table) -> None:
    """At the end of a turn, warn the side that has one turn to save itself."""
    for objective in battle.objectives:
        holder = holder_of(battle, objective) if objective.owner != battle.side else None
        if holder is not None:
            table.progress()
            table.headline(CONTROL, "{} has reached {}.", holder.name, objective.name)


def points_lost(battle: Battle, side: int) -> float:
    lost = 0.0
    for squad in battle.squads:
        if squad.side == side:
            lost += squad.design.points - squad.points
    return lost


@rule(NIGHTFALL)
def count_points(battle: Battle, table: Table) -> None:
    first, second = points_lost(battle, 1), points_lost(battle, 0)
    text = "Time is up. Points destroyed: {} {:g}, {} {:g}."
    table.headline(NIGHTFALL, text, battle.armies[0].name, first, battle.armies[1].name, second)
    winners = [] if abs(first - second) < 0.001 else [0] if first > second else [1]
    battle.result = Outcome(winners, "Points destroyed")


def check_survivors(battle: Battle, table: Table) -> None:
    left = [False, False]
    for squad in battle.squads:
        if squad.models:
            left[squad.side] = True
    if battle.result is None and not (left[0] and left[1]):
        winners = [side for side in range(2) if left[side]]
        table.headline(WIPED_OUT, "Nothing is left of {}.", battle.armies[1 if left[0] else 0].name)
        battle.result = Outcome(winners, "Wiped out")


def outcome(battle: Battle) -> Outcome | None:
    return battle.result


def score(battle: Battle, side: int) -> float:
    """Twice the side's chance of winning, less 1. The numbers are fitted to tacticians' games."""
    result = battle.result
    if result is not None:
        return 0.0 if not result.winners else 1.0 if side in result.winners else -1.0
    left, shaken, units = _strength(battle, side)
    its_left, its_shaken, its_units = _strength(battle, 1 - side)
    lead = (3.5 * (left - its_left) - 1.8 * (shaken - its_shaken)) / (left + its_left)
    lead += 0.8 * (units - its_units)
    # Points count only at nightfall, when the least lead is enough.
    points = points_lost(battle, 1 - side) - points_lost(battle, side)
    small = 0.1 * max(1.0, battle.armies[0].points, battle.armies[1].points)
    late = battle.round / battle.rules.rounds
    lead += 1.4 * late * late * late * points / (abs(points) + small)
    for objective in battle.objectives:
        if holder_of(battle, objective) is not None:
            is_too_late = battle.phase == STARTING and battle.side != objective.owner
            lead += (2.7 if is_too_late else 0.6) * (-1.0 if objective.owner == side else 1.0)
    return lead / sqrt(1.0 + lead * lead)


def _strength(battle: Battle, side: int) -> tuple[float, float, float]:
    """The shares of the army's worth that are left and that are shaken, and of its units left."""
    worth = left = shaken = units = standing = 0.0
    for squad in battle.squads:
        if squad.side == side:
            worth += squad.design.worth
            left += squad.worth
            shaken += squad.worth * (1.0 if squad.falling_back else 0.25 * min(4, squad.markers))
            units += 1.0
            standing += 1.0 if squad.models else 0.0
    return left / worth, shaken / worth, standing / units

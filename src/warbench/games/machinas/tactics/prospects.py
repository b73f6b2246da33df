"""Who is winning: the score that reports chart, and that the search bot judges by."""

from __future__ import annotations

import math
from typing import Final

from warbench.games.machinas.control import health
from warbench.games.machinas.rounds import outcome
from warbench.games.machinas.season import record_of
from warbench.games.machinas.state import LINING_UP, PASSING, STRAIGHT, STRAIGHT_FREE, Car, Road

# What each thing adds to the log of a car's odds, rounded from a fit to races between tacticians.
# A place counts for little until the flag is near, and so do the dice for one last roll.
PLACE: Final = 0.12
PLACE_AT_THE_FLAG: Final = 0.3
HOARD: Final = 0.25
DIE_AT_THE_FLAG: Final = 0.25
LAST_ROLL: Final = 4.0
HEALTH: Final = 0.4
SUCCESS: Final = 0.9
NITRO: Final = 0.8


def score(road: Road, side: int) -> float:
    ending = outcome(road)
    if ending is not None:
        return 0.0 if not ending.winners else 1.0 if side in ending.winners else -1.0
    team = road.teams[side]
    if road.settings.is_chase:
        return _chase_score(road, team)
    if road.settings.is_season:
        return _season_score(road, team)
    # An even share of the chances scores 0, however many cars started.
    chance, even = _race_chance(road, team), _even_share(road, team)
    return (chance - even) / (chance + even - 2.0 * chance * even)


def _even_share(road: Road, team: int) -> float:
    cars = 0
    for car in road.cars:
        cars += 1 if car.team == team else 0
    return cars / len(road.cars)


def _race_chance(road: Road, team: int) -> float:
    if road.phase == LINING_UP:
        return _even_share(road, team)
    nearness = 1.0 / (road.last_turn() - road.turn + 1)
    place_worth = PLACE * (len(road.pack) - 2) * math.sqrt(nearness) + PLACE_AT_THE_FLAG * nearness
    own = total = 0.0
    for place in range(len(road.pack)):
        car = road.pack[place]
        odds = _odds_for(_form(car, nearness) - place * place_worth)
        total += odds
        own += odds if car.team == team else 0.0
    return own / total if total > 0.0 else 0.0


def _odds_for(form: float) -> float:
    """Close to `exp(form)`, which is not the same on every machine."""
    odds = max(0.1, 1.0 + form / 32.0)
    for _ in range(5):
        odds *= odds
    return odds


def _form(car: Car, nearness: float) -> float:
    """The state that a car is in. Its design is left out: a slow truck has other ways to win."""
    slowed = car.top_speed - car.speed + int(car.is_damaged) + int(car.has_bad_engine)
    dice = float(car.bonus_dice)
    form = HEALTH * car.hits / car.size.hits * (1.0 - nearness) - SUCCESS * slowed
    form += HOARD * math.sqrt(dice) + DIE_AT_THE_FLAG * min(dice, LAST_ROLL) * nearness
    return form if car.ready("nitro") is None else form + NITRO


def pace_of(car: Car) -> float:
    """About how many successes it rolls to pass on a straight."""
    dice = car.savvy + car.size.passing + car.mods[PASSING] + car.mods[STRAIGHT]
    free = car.speed + car.mods[STRAIGHT_FREE] - int(car.is_damaged) - int(car.has_bad_engine)
    return free + 0.5 * dice


def _season_score(road: Road, team: int) -> float:
    best_rival = max([record_of(road, other)[0] for other in road.teams if other != team])
    lead = record_of(road, team)[0] - best_rival
    return lead / (abs(lead) + 2.0 * max(road.settings.prizes) + 1.0)


def _chase_score(road: Road, team: int) -> float:
    """The quarry's health against the weight of the pursuit."""
    pursuit = own = 0.0
    for car in road.pack:
        if not car.is_quarry:
            pursuit += health(road, car)
            own += health(road, car) if car.team == team else 0.0
    lead = 3.0 * health(road, road.quarry())
    if team == road.quarry().team:
        return (lead - pursuit) / (lead + pursuit)
    return 2.0 * own / (lead + pursuit) - 1.0

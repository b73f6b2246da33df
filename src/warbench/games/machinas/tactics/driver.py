"""The tactician's answer to each question."""

from __future__ import annotations

from typing import Final

from warbench.engine.questions import Choice, Mind, Question
from warbench.games.machinas.attacks import BASH, FORCED_BACK, SHOOT
from warbench.games.machinas.chase import BRAKING_DUEL, DROP_BACK
from warbench.games.machinas.control import CONTROL, control_pool
from warbench.games.machinas.events import SABOTAGE
from warbench.games.machinas.passing import (
    CHALLENGE,
    DECLARE,
    DRAFT,
    LET_BY,
    NAILS,
    NITRO,
    OVERTAKE,
    PASS_ROLL,
    PRESS_ON,
    WINNER_CHOOSES,
)
from warbench.games.machinas.race import GRID, zone_of
from warbench.games.machinas.season import WORKSHOP
from warbench.games.machinas.state import Car, Road
from warbench.games.machinas.tactics import contests
from warbench.games.machinas.tactics.odds import Contest, chance_of
from warbench.games.machinas.tactics.outlook import Outlook, outlook_of
from warbench.games.machinas.tactics.workshop import rate_purchases

# A challenge with less chance than this is not worth a closer look.
_HOPELESS: Final = 0.1


def tactician(road: Road, question: Question, mind: Mind) -> list[float]:
    asked, car = question.rule, road.cars[question.unit]
    if asked is WORKSHOP:
        return rate_purchases(road, car, question.choices)
    view = outlook_of(road, car)
    if road.pools:
        return _rate_spending(view, question)
    return [_rate(view, question, choice) for choice in question.choices]


def _rate(view: Outlook, question: Question, choice: Choice) -> float:
    """What a choice is worth, where doing nothing is worth 0."""
    named = choice.rule
    if named is DRAFT:
        return view.price * view.road.settings.draft_bonus
    if named is DECLARE or named is WINNER_CHOOSES or choice.target < 0:
        return 0.0
    rival = view.road.cars[choice.target]
    if named is PRESS_ON:
        return _challenging(view, rival, 0.0)
    if named is CHALLENGE and question.rule is DECLARE:
        return _challenging(view, rival, view.price * view.road.settings.draft_bonus)
    if named is OVERTAKE or named is FORCED_BACK:
        return view.lead_over(rival)
    if named is SHOOT:
        return contests.worth_of_shot(view, rival, view.car.kit[choice.amount])
    if named is BASH:
        return contests.worth_of_bash(view, rival)
    if named is NAILS:
        return _dropping_nails(view, rival)
    if named is NITRO:
        return _burning_nitro(view, rival)
    if named is SABOTAGE:
        return view.wrecking(rival) * contests.crash_chance(view, rival)
    return 1.0 if named is DROP_BACK or named is LET_BY else 0.0


def _challenging(view: Outlook, rival: Car, to_beat: float) -> float:
    road = view.road
    settings = road.settings
    if view.turns_left == 0 and not settings.is_chase and not settings.is_season:
        return 1.0  # Second place is worth no more than a wreck.
    bonus = view.likely_bonus(rival, 1)
    odds = contests.pass_odds(view, rival, bonus)
    nitro = None if road.is_curve else view.car.ready("nitro")
    if nitro is not None and _saving_nitro(view) == 0.0:
        odds.lead += nitro.kit.power
    if odds.expected(view.most) < _HOPELESS:
        return -view.life
    is_ally = rival.team == view.car.team
    drain = 0.0 if is_ally else 0.5 * bonus * view.price / (len(road.pack) - 1)  # Its dice go too.
    odds.lowest, odds.worth = -1, [0.0, 0.0, contests.best_attack(view, rival)]
    worth = odds.best(view.most, view.price) + drain
    if worth <= to_beat or is_ally:  # The risks can only make it worse, and are slow to work out.
        return worth
    odds.worth[0] = contests.worst_attack(view, rival)
    if rival.ready("nails") is not None:
        drain += 0.5 * contests.control(view).best(view.most, view.price)
    return odds.best(view.most, view.price) + drain


def _pass_roll(view: Outlook, rival: Car, bonus: int) -> Contest:
    return contests.with_stakes(view, rival, contests.pass_odds(view, rival, bonus))


def _dropping_nails(view: Outlook, rival: Car) -> float:
    road, nails = view.road, view.car.ready("nails")
    assert nails is not None
    bonus = view.likely_bonus(rival, 1)
    test = chance_of(road.settings, control_pool(road, rival), road.settings.control_needs)
    spared = -_pass_roll(view, rival, bonus).best(view.most, view.price)
    worth = (1.0 - test.expected(bonus)) * spared + bonus * view.price
    return worth + contests.crash_chance(view, rival) * view.wrecking(rival) - view.keeping(nails)


def _saving_nitro(view: Outlook) -> float:
    """Nitro is at its best on the last straight."""
    road = view.road
    curves = road.settings.curves
    if road.settings.is_chase:
        return 2.0 * view.price if view.turns_left > 0 else 0.0
    for ahead in range(1, view.turns_left + 1):
        if not curves[(zone_of(road) + ahead) % len(curves)]:
            return 0.5 * view.life
    return 0.0


def _burning_nitro(view: Outlook, rival: Car) -> float:
    nitro = view.car.ready("nitro")
    assert nitro is not None
    roll = _pass_roll(view, rival, view.likely_bonus(rival, 1))
    without = roll.best(view.most, view.price)
    roll.lead += nitro.kit.power
    return roll.best(view.most, view.price) - without - _saving_nitro(view)


def _rate_spending(view: Outlook, question: Question) -> list[float]:
    rolls = _rolls(view, question)
    ratings: list[float] = []
    for choice in question.choices:
        worth = -view.price * choice.amount
        for roll in rolls:
            worth += roll.expected(choice.amount)
        ratings.append(worth)
    return ratings


def _rolls(view: Outlook, question: Question) -> list[Contest]:
    """The roll in hand. On the grid there is one against each rival."""
    road, asked = view.road, question.rule
    if asked is CONTROL:
        return [contests.control(view)]
    if asked is GRID:
        return _grid(view)
    is_first = road.pools[0].car is view.car
    own, other = road.pools[0 if is_first else 1], road.pools[1 if is_first else 0]
    rival = other.car
    bonus = view.likely_bonus(rival, 1 if asked is PASS_ROLL else 2) if is_first else other.bonus
    if asked is BASH:
        return [contests.bashing(view, rival, not is_first, bonus)]
    if asked is SHOOT and road.weapon is not None:
        if is_first:
            return [contests.shot(view, rival, road.weapon)]
        return [contests.under_fire(view, rival, road.weapon, bonus)]
    roll = chance_of(road.settings, own, 1).against(other, bonus if other.may_boost else 0)
    contests.with_stakes(view, rival, roll)
    if asked is BRAKING_DUEL:  # The pursuer wins a tie, and attacks nobody by winning.
        place = -view.lead_over(rival)
        lost, _, won = roll.worth
        roll.worth = [lost, place, place] if is_first else [-place, -place, max(0.0, won)]
    return [roll]


def _grid(view: Outlook) -> list[Contest]:
    road = view.road
    own = road.pools[view.place]
    rolls: list[Contest] = []
    for other in road.pools:
        if other is not own:
            place = view.lead_over(other.car)
            rolls.append(
                Contest(road.settings, own, -1, [0.0, place / 2.0, place]).against(other, 0)
            )
    return rolls

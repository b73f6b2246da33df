"""Each kind of roll, with its pools and results taken from the rules and valued for one driver."""

from __future__ import annotations

from warbench.games.machinas.attacks import (
    bash_result,
    bashing_pool,
    bears,
    evading_pool,
    shooting_pool,
)
from warbench.games.machinas.control import (
    CRASHED,
    FINE,
    SHAKEN,
    control_pool,
    control_result,
    toughness,
)
from warbench.games.machinas.damage import hits_for
from warbench.games.machinas.passing import passing_pool
from warbench.games.machinas.rolling import spendable
from warbench.games.machinas.state import Car, Fitting, Kit
from warbench.games.machinas.tactics.odds import Contest, chance_of, successes
from warbench.games.machinas.tactics.outlook import Outlook


def crash_chance(view: Outlook, car: Car) -> float:
    """On a control test, with a Bonus Die or two if the car has them."""
    if car is view.car and view.crash_chance >= 0.0:
        return view.crash_chance
    dice = control_pool(view.road, car).dice + min(2, spendable(view.road, car))
    chance = successes(view.road.settings, max(0, dice))[0]
    if car is view.car:
        view.crash_chance = chance
    return chance


def control(view: Outlook) -> Contest:
    road = view.road
    follower = road.behind(view.car)
    place = 0.0 if follower is None else view.lead_over(follower)
    worth: list[float] = []
    for count in range(road.settings.control_needs + 1):
        result = control_result(road.settings, count)
        worth.append(0.0 if result == FINE else -view.crashing() if result == CRASHED else -place)
    return Contest(road.settings, control_pool(road, view.car), 0, worth)


def _is_behind(view: Outlook, rival: Car) -> bool:
    return view.place > 0 and view.road.pack[view.place - 1] is rival


def _shove(view: Outlook, rival: Car) -> float:
    """What is at stake when the car behind forces the other back."""
    drops, lead = view.road.settings.victims_drop, view.lead_over(rival)
    return 0.0 if drops == "never" or (drops == "optional" and lead < 0.0) else lead


def _kill(view: Outlook, rival: Car) -> float:
    """A wreck, less the risk of driving into it."""
    worth = view.wrecking(rival)
    if _is_behind(view, rival) and not rival.is_quarry:
        worth -= crash_chance(view, view.car) * (view.life + worth) + view.price
    return worth


def _shot_worth(view: Outlook, victim: Car, weapon: Kit, place: float, wreck: float) -> list[float]:
    """By the shooter's margin, from a miss up to a wreck."""
    seat = victim.ready("seat")
    stopped = 0 if seat is None else max(1, seat.uses)
    burning = crash_chance(view, victim) if weapon.special == "fire" else 0.0
    worth = [0.0]
    for margin in range(1, toughness(view.road, victim) + stopped + 2):
        hits = hits_for(margin) - stopped
        if hits > 1 and view.road.settings.damage == "mixed":
            hits = 1
        share = 0.0 if hits <= 0 else view.wear(victim, hits)
        share += 0.0 if hits <= 0 else (1.0 - share) * burning
        worth.append(place + share * (wreck - place if wreck * wreck > place * place else 0.0))
    return worth


def shot(view: Outlook, rival: Car, weapon: Kit) -> Contest:
    from_behind = _is_behind(view, rival)
    place = _shove(view, rival) if from_behind else 0.0
    worth = _shot_worth(view, rival, weapon, place, _kill(view, rival))
    contest = Contest(view.road.settings, shooting_pool(view.car, weapon), 0, worth)
    return contest.against(evading_pool(rival, from_behind), view.likely_bonus(rival, 2))


def under_fire(view: Outlook, rival: Car, weapon: Kit, bonus: int) -> Contest:
    from_behind = not _is_behind(view, rival)
    place = _shove(view, rival) if from_behind else 0.0
    worth = _shot_worth(view, view.car, weapon, -place, -view.life)
    worth.reverse()
    own = evading_pool(view.car, from_behind)
    contest = Contest(view.road.settings, own, 1 - len(worth), worth)
    return contest.against(shooting_pool(rival, weapon), bonus)


def bashing(view: Outlook, rival: Car, is_target: bool, bonus: int) -> Contest:
    settings, shove = view.road.settings, _shove(view, rival)
    won, lost = (shove, 0.0) if _is_behind(view, rival) else (0.0, -shove)
    kill, span = _kill(view, rival), settings.bash_wrecks_by
    worth = [0.0] * (2 * span + 1)
    for margin in range(1, span + 1):
        result = bash_result(settings, margin)
        if result == CRASHED:
            worth[span + margin], worth[span - margin] = kill, -view.life
        elif result == SHAKEN:
            worth[span + margin] = won + crash_chance(view, rival) * kill
            worth[span - margin] = lost - crash_chance(view, view.car) * view.life - view.price
        elif result != FINE:
            worth[span + margin], worth[span - margin] = won, lost
    contest = Contest(settings, bashing_pool(view.car, is_target), -span, worth)
    return contest.against(bashing_pool(rival, not is_target), bonus)


def worth_of_shot(view: Outlook, rival: Car, weapon: Fitting) -> float:
    return shot(view, rival, weapon.kit).best(view.most, view.price) - view.keeping(weapon)


def worth_of_bash(view: Outlook, rival: Car) -> float:
    return bashing(view, rival, False, view.likely_bonus(rival, 2)).best(view.most, view.price)


def best_attack(view: Outlook, rival: Car) -> float:
    """What the driver would make of winning a pass roll."""
    from_behind = _is_behind(view, rival)
    best = view.lead_over(rival) if from_behind else 0.0
    if rival.team == view.car.team:
        return best
    for fitting in view.car.kit:
        if fitting.kit.mount and bears(fitting.kit, from_behind) and fitting.is_ready():
            best = max(best, worth_of_shot(view, rival, fitting))
    return max(best, worth_of_bash(view, rival))


def worst_attack(view: Outlook, rival: Car) -> float:
    """What the rival could do to the driver by winning a pass roll."""
    from_behind = not _is_behind(view, rival)
    worst = min(0.0, -view.lead_over(rival)) if from_behind else 0.0
    if rival.team == view.car.team:
        return worst
    bonus = view.likely_bonus(rival, 1)
    for fitting in rival.kit:
        if fitting.kit.mount and bears(fitting.kit, from_behind) and fitting.is_ready():
            dodging = under_fire(view, rival, fitting.kit, bonus)
            worst = min(worst, dodging.best(view.most, view.price))
    return min(worst, bashing(view, rival, True, bonus).best(view.most, view.price))


def pass_odds(view: Outlook, rival: Car, bonus: int) -> Contest:
    """The chance of winning a pass roll, as challenger or defender."""
    road, is_challenger = view.road, _is_behind(view, rival)
    defence = passing_pool(road, rival, is_challenger)
    if rival.team == view.car.team and is_challenger:  # It will be let by.
        defence.dice = bonus = 0
    own = passing_pool(road, view.car, not is_challenger)
    return chance_of(road.settings, own, 1).against(defence, bonus)


def with_stakes(view: Outlook, rival: Car, odds: Contest) -> Contest:
    """The same pass roll, valued by what its winner can do."""
    odds.lowest, odds.worth = -1, [worst_attack(view, rival), 0.0, best_attack(view, rival)]
    return odds

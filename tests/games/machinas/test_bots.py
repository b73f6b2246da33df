"""Puzzles for the tactician, and the habits of the solo opponents."""

from collections import Counter
from functools import partial

import pytest

import warbench
from warbench.bots.roster import horizon_of
from warbench.engine.questions import Mind, best_of
from warbench.engine.table import Table
from warbench.games.machinas import chase, season
from warbench.games.machinas.attacks import force_back, shoot
from warbench.games.machinas.control import keep_control
from warbench.games.machinas.game import GAME
from warbench.games.machinas.passing import burn_nitro, declare, follow_up, may_attack, roll_to_pass
from warbench.lab.design import read_design


class Asked(Exception):
    pass


class Asking(Table):
    """Stops at the first question."""

    def answer(self, question):
        raise Asked(question)


def question_of(rule):
    with pytest.raises(Asked) as asked:
        rule(Asking())
    return asked.value.args[0]


def choice_of(road, rule):
    question = question_of(rule)
    return question.choices[best_of(GAME.tactics(road, question, Mind()))]


def habit_of(bot, road, rule):
    """The share of 600 decisions that each choice takes."""
    question, mind = question_of(rule), Mind()
    picks = [best_of(GAME.bots[bot](road, question, mind)) for _ in range(600)]
    return Counter({question.choices[i].what: n / 600 for i, n in Counter(picks).items()})


def test_a_pursuer_shoots_the_quarry_and_then_stays_behind_it(staged):
    road, quarry, car = staged("Sedan", "Sedan, Twin .50s", dice=6, mode="chase")
    assert choice_of(road, partial(follow_up, road, car, quarry)).what == "Fire Twin .50s"
    assert choice_of(road, partial(force_back, road, quarry, car)).what == "Stay behind"


def test_a_pursuer_ahead_drops_back(staged):
    road, _, car = staged("Sedan", "Sedan, Twin .50s", order=[1, 0], mode="chase")
    braking = chase.braking_choice(road, car)
    assert choice_of(road, partial(declare, road, car, braking)).what == "Drop back"


def test_a_truck_bashes_a_bike_but_a_bike_leaves_a_truck_alone(staged):
    road, bike, truck = staged("Bike", "Truck, 3/5/1")
    assert choice_of(road, partial(follow_up, road, truck, bike)).what == "Bash"
    assert choice_of(road, partial(may_attack, road, bike, truck, "")).what == "Hold"


def test_it_takes_the_lead_at_the_flag_rather_than_risk_a_shot(staged):
    road, leader, car = staged("Sedan", "Sedan, Twin .50s")
    road.turn = road.last_turn()
    assert choice_of(road, partial(follow_up, road, car, leader)).what == "Overtake"


def test_early_in_a_match_race_it_shoots_rather_than_take_a_lead_that_will_not_last(staged):
    road, leader, car = staged("Sedan", "Sedan, Twin .50s", dice=16)
    road.turn = 7
    assert choice_of(road, partial(follow_up, road, car, leader)).what == "Fire Twin .50s"


def test_the_score_is_even_at_the_start_and_a_lead_counts_most_at_the_flag(staged):
    road, leader, _ = staged("Sedan", "Sedan", dice=4)
    early = GAME.score(road, 0)
    road.turn = road.last_turn()
    assert 0 < early < 0.05 < GAME.score(road, 0) == pytest.approx(-GAME.score(road, 1))
    road.turn, leader.is_damaged = 1, True
    assert GAME.score(road, 0) < -0.2


def test_it_saves_dice_early_and_spends_them_at_the_flag(staged):
    road, leader, car = staged("Sedan", "Sedan", dice=4)
    assert choice_of(road, partial(declare, road, car, None)).what == "Draft"
    road.turn = road.last_turn()
    assert choice_of(road, partial(declare, road, car, None)).what == "Pull out to pass"
    assert choice_of(road, partial(roll_to_pass, road, car, leader, True)).amount == 4


def test_it_spends_nothing_on_a_pass_that_it_cannot_lose(staged):
    road, leader, car = staged("Truck, 3/3/1", "Bike, 3/1/5")
    car.bonus_dice, road.turn = 4, road.last_turn()
    assert choice_of(road, partial(roll_to_pass, road, car, leader, True)).amount == 0


def test_it_spends_dice_to_stay_on_the_road(staged):
    road, car, _ = staged("Sedan, 4/1/4", "Sedan", dice=6)
    assert choice_of(road, partial(keep_control, road, car, -1)).amount >= 2


def test_it_spends_dice_to_finish_off_the_quarry(staged):
    road, quarry, car = staged("Sedan", "Sedan, Twin .50s", mode="chase")
    quarry.hits, car.bonus_dice = 1, 4
    assert choice_of(road, partial(shoot, road, car, quarry, car.kit[0])).amount == 4


def test_it_keeps_nitro_for_the_last_straight(staged):
    road, leader, car = staged("Sedan", "Sedan, Nitro")
    assert choice_of(road, partial(burn_nitro, road, car, leader)).what == "Save it"
    road.turn = road.last_turn()
    assert choice_of(road, partial(burn_nitro, road, car, leader)).what == "Burn nitro"


def test_it_buys_no_ammo_without_a_gun_and_scraps_nothing_for_no_reason(staged):
    road, car, _ = staged("Sedan, Roll Cage", "Sedan", mode="season")
    assert choice_of(road, partial(season.shop, road, car)).what == "Finish"
    car.purse = 2.0
    bought = choice_of(road, partial(season.shop, road, car)).what
    assert bought.startswith("Buy") and "Ammo" not in bought


@pytest.mark.parametrize(("bot", "attacks"), [("stock", 3 / 6), ("tweaked", 5 / 6)])
def test_how_often_a_solo_challenger_attacks(staged, bot, attacks):
    road, quarry, car = staged("Sedan", "Sedan, Twin .50s", mode="chase", solo_rules=bot)
    rule = partial(follow_up, road, car, quarry)
    assert habit_of(bot, road, rule)["Fire Twin .50s"] == pytest.approx(attacks, abs=0.06)
    assert habit_of("solo", road, rule) == habit_of(bot, road, rule)


def test_a_solo_driver_challenges_on_a_roll_within_its_dice_and_always_at_the_end(staged):
    road, _, car = staged("Sedan", "Sedan", dice=2)
    rule = partial(declare, road, car, None)
    assert habit_of("stock", road, rule)["Draft"] == pytest.approx(4 / 6, abs=0.06)
    road.turn = road.last_turn() - 1
    assert habit_of("stock", road, rule) == {"Pull out to pass": 1}


def test_tweaked_pursuers_spend_on_an_ally_only_to_reach_the_quarry(staged):
    road, _, *gang = staged(*["Sedan"] * 4, dice=9, teams=[0, 1, 1, 1], mode="chase")
    far = partial(roll_to_pass, road, gang[2], gang[1], False)
    near = partial(roll_to_pass, road, gang[1], gang[0], False)
    assert habit_of("tweaked", road, far) == {"Spend none": 1}
    assert habit_of("tweaked", road, near)["Spend none"] == 0
    assert habit_of("stock", road, far)["Spend none"] == 0


@pytest.mark.parametrize(("rival", "least"), [("random", 0.7), ("stock", 0.6), ("tweaked", 0.6)])
def test_the_tactician_wins_the_match_race(rival, least):
    result = warbench.playtest("machinas/mirror", 160, bots=["tactician", rival], swap=True, jobs=1)
    assert result.to_json()["bot_wins"]["tactician"] >= least * 160


@pytest.mark.parametrize(("scenario", "turns"), [("mirror", 1), ("race", 20), ("bus-trip", 20)])
def test_search_trusts_the_score_only_in_a_match_race(scenario, turns):
    with read_design(f"machinas/{scenario}").set_up() as setup:
        assert horizon_of(setup) == turns

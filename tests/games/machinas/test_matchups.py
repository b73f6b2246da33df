from fractions import Fraction
from functools import partial

import icepool
import pytest

import warbench
from warbench.engine.questions import Choice, Question
from warbench.errors import BadInput
from warbench.games.machinas.attacks import attack_choices
from warbench.games.machinas.game import GAME
from warbench.games.machinas.passing import WINNER_CHOOSES
from warbench.games.machinas.state import Pool
from warbench.games.machinas.tactics.odds import Contest
from warbench.lab.attack_odds import preview_odds

COIN = icepool.Die([0, 1])
matchup = partial(warbench.matchup, "machinas")


def margin(dice, against):
    return dice @ COIN - against @ COIN


def chances(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


def test_a_pass_agrees_with_icepool():
    odds = matchup("Bike, 2/3/4", "Van", situation={"bonus_dice": 2, "curve": True})
    assert odds.exact
    assert odds.measures["margin"].outcomes == chances(margin(4 + 2 + 2, 3 - 1) + 2 - 3)


def test_a_shot_agrees_with_icepool():
    odds = matchup("Miss Murder", "Grenade Van", attack="shot").measures
    hits = (margin(6, 4) - 1).clip(0, 5)
    assert odds["hits"].outcomes == chances(hits)
    damaged = chances(hits)[3] + chances(hits)[4]
    assert (odds["damaged"].mean, odds["systems_lost"].mean) == (damaged, damaged * 3 / 2)


def test_a_bash_wrecks_outright_or_by_a_failed_control_test():
    odds = matchup("Sedan", "Sedan", attack="bash").measures
    assert odds["wrecked"].mean == Fraction(1, 64) + Fraction(6, 64) / 8
    hits_the_wreck = Fraction(1, 64) / 8
    assert odds["attacker_wrecked"].mean == odds["wrecked"].mean + hits_the_wreck


@pytest.mark.parametrize("attack", ["pass", "bash", "shot"])
def test_exact_odds_agree_with_sampling(attack):
    exact = matchup("Flame Car", "Scorpion", attack=attack)
    sampled = matchup("Flame Car", "Scorpion", attack=attack, budget=0, samples=1000)
    for name, measure in exact.measures.items():
        seen = sampled.measures[name].interval
        assert abs(measure.mean - seen.value) <= seen.high - seen.low


def test_speed_makes_a_car_harder_to_destroy_only_under_the_old_rule():
    def wrecked(damage, target):
        odds = matchup("Hearse", target, attack="shot", options={"damage": damage})
        return odds.measures["wrecked"].mean

    slow, fast = "Sedan, 4/3/2", "Sedan, 1/3/5"
    assert wrecked("hits", slow) == wrecked("hits", fast)
    assert wrecked("speed", slow) > 10 * wrecked("speed", fast)


def test_impossible_attacks_are_refused():
    with pytest.raises(BadInput, match="no weapon that fires backwards"):
        matchup("Miss Murder", "Sedan", attack="shot", situation={"from_ahead": True})
    with pytest.raises(BadInput, match="at most 4 Bonus Dice"):
        matchup("Sedan", "Sedan", situation={"bonus_dice": 5})


def test_a_preview_is_the_matchup(staged):
    road, _, van, car, _ = staged("Bike", "Van", "Sedan, Twin .50s", "Bike", dice=9)
    fire, _ = attack_choices(car, van, True)
    hold = Choice(WINNER_CHOOSES, "Hold", car.id)
    question = Question(WINNER_CHOOSES, car.side, "", [hold, fire], car.id)
    assert preview_odds(GAME, road, question, hold) is None
    expected = matchup("Sedan, Twin .50s", "Van", attack="shot")
    assert preview_odds(GAME, road, question, fire).measures == expected.measures


@pytest.mark.parametrize("dice", [-1, 0, 2, 7])
@pytest.mark.parametrize("lead", [-9, -1, 0, 3])
def test_the_tacticians_odds_agree_with_icepool(staged, dice, lead):
    road, car = staged("Sedan")
    worth = [-5.0, -1.0, 0.0, 2.0, 3.0]
    contest = Contest(road.settings, Pool(car, dice, lead), -2, worth).against(Pool(car, 3), 1)
    means = []
    for bonus in range(5):
        margins = chances((margin(max(0, dice + bonus), 4) + lead).clip(-2, 2))
        means.append(sum(chance * worth[m + 2] for m, chance in margins.items()))
        assert contest.expected(bonus) == pytest.approx(means[-1])
    assert contest.best(4, 0.4) == pytest.approx(max(m - 0.4 * n for n, m in enumerate(means)))

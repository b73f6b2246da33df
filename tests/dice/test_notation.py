"""Known answers, readings and refusals."""

import contextlib
import pickle
import random
from fractions import Fraction as F

import pytest

from warbench.api.odds import odds, roll
from warbench.dice import BadExpression, Distribution, parse
from warbench.errors import BadInput, TooLarge


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("2d6>=8", F(5, 12)),
        ("3d6kl2>=6", F(103, 216)),
        ("4d6kh3", F(15869, 1296)),
        ("10 attacks, hit 3+, wound 4+, save 3+", F(10, 9)),
        ("d%", F(101, 2)),
        ("4dF", 0),
        ("d66", F(77, 2)),
        ("d(66)", F(67, 2)),
        ("(d3)d6", 7),
        ("d6min3", 4),
        ("4+", F(1, 2)),
        ("4+2", 6),
        ("1+2*3-4", 3),
        ("-d6", F(-7, 2)),
        ("6 attacks, save 7+", 6),
        ("36 attacks, hit 3+ reroll 1s", 28),
        ("36 attacks, save 3+ reroll fails", 4),
    ],
)
def test_known_means(text, mean):
    assert odds(text).mean == mean


def test_an_opposed_roll():
    verdicts = odds("2d6 vs 3d6").verdicts
    assert verdicts == {"win": F(197, 1296), "tie": F(5, 72), "loss": F(1009, 1296)}


def test_excess_damage_is_lost():
    assert odds("3 attacks, damage 10, against 3 models of 11 wounds").distribution == {1: 1}


def test_exploded_dice_are_counted_not_summed():
    assert odds("5d10cs>=8!>=9").mean == F(15, 8) * (1 - F(1, 5) ** 10)


@pytest.mark.parametrize(
    ("text", "same"),
    [
        (" 4 D 6 KH 3 ", "4d6kh3"),
        ("4d6dl1", "4d6kh3"),
        ("10d6 4+", "10d6cs>=4"),
        ("10d6 4+ + 2", "10d6cs>3+2"),
        ("4+ + 4+", "2d6 4+"),
        ("3d6cs>=5kh2min2!ro1", "3d6ro1!min2kh2cs>=5"),
        ("2d6 ≥ 7\u00a0− 1", "2d6>=6"),
        ("d6rr1", "d5+1"),
        ("max(d6,d6)", "2d6kh"),
        ("d{2,3,3,4,4,5}", "d3+d2"),
        ("3d{0,1000000}", "1000000*3d{0,1}"),
        ("2D6Attacks,Hit3+,Damage D3", "((2d6)d6 3+)d3"),
        ("4 attacks save 5+ hit 3+, reroll 1s", "4 attacks, hit 3+ reroll 1s, save 5+"),
    ],
)
def test_two_ways_to_write_one_roll(text, same):
    assert Distribution.parse(text) == Distribution.parse(same)


def test_depth_and_cut_off():
    assert odds("d6!").cut_off == F(1, 6**10)
    assert odds("d6!").distribution.outcomes[-1] == 60
    assert odds("2d6!!", depth=1).cut_off == 1 - F(35, 36) ** 2
    assert odds("2d6").cut_off == 0


def test_readings():
    assert parse("4d6kh3").reading == "The total of 4 six-sided dice, keeping the highest 3."
    assert "Roll20 would count dice" in parse("5d6>4").reading
    assert "Roll20" not in parse("2d6>=8").reading
    assert parse("(d6+1)*2").reading != parse("d6+1*2").reading


@pytest.mark.parametrize(
    ("text", "column", "offers"),
    [
        ("4d6r1", 4, ["ro1", "rr1", "Foundry", "Roll20"]),
        ("4d6r<=2", 4, ["ro<=2", "rr<=2"]),
        ("4 x D3", 3, ["4d3", "4*d3"]),
        ("4xd3", 2, ["4d3", "4*d3"]),
        ("2d6 7+", 5, ["2d6>=7", "count"]),
        ("2d6!>=7", 4, ["(2d6!)>=7"]),
        ("2d6!=6", 4, ["not equal"]),
        ("d1!", 1, ["never end"]),
        ("d6rr<=6", 1, ["never end"]),
        ("d2rr1!", 1, ["never end"]),
        ("d(d3)!", 1, ["never end"]),
        ("(d6-3)d6", 7, ["max(0"]),
        ("2d6+", 5, ["Nothing follows"]),
        ("2d6+3+", 6, ["Nothing follows"]),
        ("10d64+", 7, ["10d6 4+"]),
        ("(2d6", 5, ['Add ")"']),
        ("2d6)", 4, ["closes nothing"]),
        ("2d", 3, ["2d6"]),
        ("d0", 1, ["one side"]),
        ("4d6k3", 4, ["kh3", "kl3"]),
        ("10 atacks", 4, ['"attacks"']),
        ("10 attacks, hit 3", 17, ["hit 3+"]),
        ("10 attacks, hit 3+, wuond 4+", 21, ['"wound"']),
        ("", 1, ["nothing to roll"]),
    ],
)
def test_a_mistake_has_a_column_and_a_fix(text, column, offers):
    with pytest.raises(BadExpression) as caught:
        parse(text)
    assert caught.value.column == column
    assert [offer for offer in offers if offer not in str(caught.value)] == []
    assert str(caught.value).endswith("\n" + " " * (column + 1) + "^")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "999999999d999999999",
        "(100d100)d(100d100)",
        pytest.param("(" * 10_000 + "1" + ")" * 10_000, id="brackets"),
        pytest.param("1+" * 10_000 + "1", id="long"),
        pytest.param("9" * 1_000, id="digits"),
        "d999999999",
        "5000d100kh2500",
        "1000d6!kh500",
        "2d{1,5,999999999}!dh5000",
        "99999d1kh40000",
        "1000d6*1000d6",
        "99999999*99999999*99999999",
        "99999 attacks, hit 3+, damage d6",
    ],
)
def test_too_large_names_the_limit(text):
    with pytest.raises(TooLarge, match=r"the limit is \d"):
        parse(text)


@pytest.mark.parametrize("text", ["4000d6", "1000d20", "500d10kh250", "200d6!!", "30d10!kh10"])
def test_the_limits_leave_room(text):
    assert parse(text).high > 0


def test_the_deepest_nesting_allowed_works():
    text = "max(0,1*1+" * 49 + "d6" + ")" * 49
    assert odds(text).mean == 49 + F(7, 2)
    assert 50 <= roll(text).result <= 55


WORDS = """
0 1 2 3 6 7 20 66 99999 d d d6 d6 2d6 3d4 dF d% d{ } ( ( ) ) , + + - * ! !! > >= < =
kh kl dh dl ro rr r cs min max( min( vs x 4+ attacks hit save damage against models of wounds
"""
PIECES = [*WORDS.split(), " ", " ", "reroll 1s", "\x00", "\n", "İ", "²", "٣", "\ud800", "{0}", "."]
WHOLE = ["3d6ro1!kh2 4+", "(d3)d(d4)+max(d6,2)", "d6 attacks, hit 3+, damage d3, against 2 models"]


def test_fuzzing_raises_only_our_own_error():
    chance, answered = random.Random(1), 0
    for _ in range(8_000):
        text = "".join(chance.choices(PIECES, k=chance.randint(1, 6)))
        if chance.random() < 0.4:
            whole = chance.choice(WHOLE)
            at = chance.randrange(len(whole))
            text = whole[:at] + chance.choice(PIECES) + whole[at + chance.randrange(3) :]
        with contextlib.suppress(BadInput):
            expression = parse(text, depth=2, max_steps=5_000)
            results = expression.odds().distribution
            assert results.chance(lambda _: True) == 1, text
            assert expression.low <= min(results) <= max(results) <= expression.high, text
            assert expression.roll(lambda sides: chance.randint(1, sides)).result in results, text
            answered += 1
    assert answered > 500

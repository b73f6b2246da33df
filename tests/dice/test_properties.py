"""Generated expressions against icepool, and against trying every sequence of dice."""

import operator
from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from warbench.dice import parse

DEPTH = 2
SIGNS = {
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
}
DICE = {
    "d2": [1, 2],
    "d3": [1, 2, 3],
    "d4": [1, 2, 3, 4],
    "d6": [1, 2, 3, 4, 5, 6],
    "dF": [-1, 0, 1],
    "d{5,-2,5,0}": [5, -2, 5, 0],
}
seeded = settings(
    max_examples=200,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


@st.composite
def conditions(draw, faces):
    sign, face = draw(st.sampled_from(list(SIGNS))), draw(st.sampled_from(faces))
    return f"{sign}{face}", sorted({f for f in faces if SIGNS[sign](f, face)})


@st.composite
def pools(draw):
    """Notation, and the same roll built in icepool as a die of sorted handfuls."""
    name = draw(st.sampled_from(list(DICE)))
    faces, modifiers = DICE[name], []
    die = icepool.Die(faces)
    if reroll := draw(st.sampled_from(["", "ro", "rr"])):
        text, which = draw(conditions(faces))
        assume(set(faces) - set(which))
        modifiers.append(reroll + text)
        die = die.reroll(which, depth=1 if reroll == "ro" else "inf")
    hand = die.map(lambda face: (face,))
    if explode := draw(st.sampled_from(["", "!", "!!"])):
        text, which = draw(conditions(faces))
        assume(which and set(die.outcomes()) - set(which) and not text.startswith("=-"))
        modifiers.append(explode + text.removeprefix("="))
        if explode == "!!":
            hand = die.explode(which, depth=DEPTH).map(lambda total: (total,))
        for _ in range(DEPTH if explode == "!" else 0):
            hand = hand.map(
                lambda h: die.map(lambda f: (*h, f)) if h[-1] in which else h, star=False
            )
    floor = draw(st.sampled_from([None, None, 0, 2, 3]))
    keep, number = draw(st.sampled_from(["", "kh", "kl", "dh", "dl"])), draw(st.integers(0, 4))
    target = draw(st.sampled_from([None, None, 1, 3]))
    modifiers += [f"min{floor}"] * (floor is not None) + [f"{keep}{number}"] * bool(keep)
    modifiers += [f"cs>={target}"] * (target is not None)

    def result(dice):
        dice = sorted((d if floor is None else max(d, floor) for d in dice), reverse="h" in keep)
        if keep:
            dice = dice[:number] if "k" in keep else dice[number:]
        return sum(dice if target is None else (d >= target for d in dice))

    def total(count):
        held = icepool.Die([()])
        for _ in range(count):
            held = icepool.map(lambda a, b: tuple(sorted(a + b)), held, hand, star=False)
        return held.map(result, star=False)

    amounts = {"": [1], "2": [2], "3": [3], "(d3-1)": [0, 1, 2]}
    amount = draw(st.sampled_from(list(amounts)))
    assume(len(hand) ** max(amounts[amount]) < 3_000)
    text = amount + name + "".join(draw(st.permutations(modifiers)))
    return text, icepool.Die(amounts[amount]).map(total)


@st.composite
def expressions(draw):
    (a, first), (b, second) = draw(pools()), draw(pools() | st.just(("2", icepool.Die([2]))))
    joins = {
        f"{a} + {b}": operator.add,
        f"{a} - {b}": operator.sub,
        f"{a} * {b}": operator.mul,
        f"{a} vs {b}": operator.sub,
        f"max({a}, {b})": max,
        f"min({a}, {b})": min,
        **{f"({a}) {sign} {b}": test for sign, test in SIGNS.items()},
    }
    text = draw(st.sampled_from(list(joins)))
    return text, icepool.map(lambda x, y: int(joins[text](x, y)), first, second)


@st.composite
def attacks(draw):
    amounts = {"1": icepool.Die([1]), "3": icepool.Die([3]), "d3": icepool.d3}
    amounts["d3-1"] = icepool.d3 - 1
    amount = draw(st.sampled_from(list(amounts)))
    text, wounds = f"{amount} attacks", amounts[amount]
    for stage in ("hit", "wound", "save"):
        if draw(st.booleans()):
            target, again = draw(st.integers(2, 6)), draw(st.sampled_from(["", "1s", "fails"]))
            text += f", {stage} {target}+" + f" reroll {again}" * bool(again)
            which = {"": [], "1s": [1], "fails": list(range(1, target))}[again]
            die = icepool.d6.reroll(which, depth=1)
            wounds = wounds @ (die < target if stage == "save" else die >= target).if_else(1, 0)
    damage = draw(st.sampled_from(list(amounts)))
    text += f", damage {damage}"
    if draw(st.booleans()):
        return text, wounds @ amounts[damage]
    models, each = draw(st.integers(1, 3)), draw(st.integers(1, 4))

    def removed(count):
        lost = icepool.Die([0])
        for _ in range(count):
            lost = icepool.map(lambda n, d: n + min(d, each - n % each), lost, amounts[damage])
        return lost.map(lambda n: min(models, n // each))

    return f"{text}, against {models} models of {each} wounds", wounds.map(removed)


def chances(die):
    return {outcome: Fraction(n, die.denominator()) for outcome, n in die.items() if n}


def brute_force(expression, most=1_500):
    """Roll once for every possible sequence of dice; None if there are too many."""
    found, waiting = Counter(), [[]]
    for _ in range(most):
        script, sizes = waiting.pop(), []

        def throw(sides, script=script, sizes=sizes):
            if len(sizes) == len(script):
                waiting.extend([*script, face] for face in range(2, sides + 1))
                script.append(1)
            sizes.append(sides * (sizes[-1] if sizes else 1))
            return script[len(sizes) - 1]

        result = expression.roll(throw).result
        found[result] += Fraction(1, sizes[-1] if sizes else 1)
        if not waiting:
            return dict(found)
    return None


@pytest.mark.parametrize(
    "cases", [pools(), expressions(), attacks()], ids=["pool", "sum", "attack"]
)
@seeded
@given(st.data())
def test_agrees_with_icepool(cases, data):
    text, die = data.draw(cases)
    expression = parse(text, depth=DEPTH)
    results = expression.distribution()
    assert dict(results) == chances(die)
    assert expression.low <= min(results) <= max(results) <= expression.high


@settings(seeded, max_examples=120)
@given(pools() | expressions() | attacks())
def test_agrees_with_brute_force(case):
    expression = parse(case[0], depth=DEPTH)
    expected = brute_force(expression, 400)
    assume(expected)
    assert dict(expression.distribution()) == expected


@pytest.mark.parametrize("text", ["(d2)d(d3)", "2d(d2+1)!kh1", "(d2!)d2!dl1", "2d{1,900,99999}"])
def test_rolled_sides_and_far_apart_faces(text):
    expression = parse(text, depth=1)
    assert dict(expression.distribution()) == brute_force(expression)


def test_larger_pools_agree_with_icepool():
    assert parse("12d10kh5").distribution() == chances(icepool.d10.highest(12, 5))
    assert parse("9d8dh2").distribution() == chances(icepool.d8.lowest(9, 7))
    assert parse("4d6!!kh2").distribution() == chances(icepool.d6.explode(depth=9).highest(4, 2))


def test_a_cut_off_count_is_not_independent_of_the_dice_it_rolls():
    # The count ends as 1 (1/2) or 3 (1/4); each die then ends with chance 3/4.
    uncut = Fraction(1, 2) * Fraction(3, 4) + Fraction(1, 4) * Fraction(3, 4) ** 3
    for text in ("(d2!)d2!", "d2! attacks, damage d2!"):
        assert parse(text, depth=1).odds().cut_off == 1 - uncut

"""The exact odds of a whole expression."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from itertools import accumulate
from math import gcd, prod

from flint import fmpz_poly

from warbench.dice import _sums
from warbench.dice import _tree as tree
from warbench.dice._pools import Die
from warbench.dice._sums import Weights
from warbench.dice._tree import Node


def evaluate(node: Node, depth: int, finished: bool = False) -> Weights:
    """With `finished`, leave out every roll in which an explosion was cut off."""

    def of(part: Node) -> Weights:
        return evaluate(part, depth, finished)

    match node:
        case tree.Number(value):
            return Weights.certain(value)
        case tree.Pool(sides=None):
            return Die(node, node.faces, depth, finished).result(of(node.dice))
        case tree.Pool():
            assert node.sides
            pool, counts = node, of(node.dice)
            return _sums.mix(
                of(node.sides), lambda n: Die(pool, range(1, n + 1), depth, finished).result(counts)
            )
        case tree.Test(target):
            return Weights.of(((int(face >= target), 1) for face in range(1, 7)), 6)
        case tree.Sum(terms):
            signed = (of(term) if sign > 0 else of(term).map(operator.neg) for sign, term in terms)
            return reduce(_sums.add, signed)
        case tree.Product(factors):
            return reduce(lambda a, b: _sums.combine(a, b, operator.mul), map(of, factors))
        case tree.Extreme(highest, choices):
            return reduce(_sums.highest if highest else _sums.lowest, map(of, choices))
        case tree.Comparison(left, sign, right):
            true_when = tree.COMPARISONS[sign]
            return _sums.compare(of(left), of(right)).map(lambda order: int(order in true_when))
        case tree.Versus(left, right):
            return _sums.add(of(left), of(right).map(operator.neg))
        case tree.Attack():
            wounds = _unsaved(node, of(node.attacks))
            damage = of(node.damage) if node.damage else Weights.certain(1)
            if node.against:
                return _models_removed(wounds, damage, node.against)
            return _sums.repeat(damage, wounds) if node.damage else wounds


def _unsaved(attack: tree.Attack, attacks: Weights) -> Weights:
    through = total = 1
    for stage in attack.stages:
        fresh = sum(map(stage.lets_through, range(1, 7)))
        through *= sum(
            fresh if stage.rerolls(f) else 6 * stage.lets_through(f) for f in range(1, 7)
        )
        total *= 36
    common = gcd(through, total)
    through, total = through // common, total // common
    return _sums.repeat(Weights.of([(0, total - through), (1, through)], total), attacks)


def _models_removed(wounds: Weights, damage: Weights, unit: tree.Unit) -> Weights:
    """Excess damage is lost, so each model starts afresh and the wounds needed simply add up."""
    most = wounds.outcomes[-1]
    survivable = [0] * min(unit.wounds, damage.outcomes[-1] + 1)
    for amount, weight in damage.pairs():
        if amount < unit.wounds:
            survivable[amount] = weight
    blow, alive = fmpz_poly(survivable), fmpz_poly([1])
    # Entry n is the weight, over damage.total**n, of a model falling to exactly its nth wound.
    falls, standing = [0], 1
    while standing and len(falls) <= most:
        alive = alive.mul_low(blow, unit.wounds)
        left = int(alive(1))
        falls.append(standing * damage.total - left)
        standing = left

    by_count = dict(wounds.pairs())
    tails = accumulate(by_count.get(count, 0) for count in range(most, -1, -1))
    enough = [tail * damage.total**spare for spare, tail in enumerate(tails)][::-1]
    at_least, needed, one_model = [enough[0]], fmpz_poly([1]), fmpz_poly(falls)
    while at_least[-1] and len(at_least) <= unit.models:
        needed = needed.mul_low(one_model, most + 1)
        at_least.append(int(sum(map(operator.mul, needed.coeffs(), enough))))
    return Weights.of(enumerate(map(operator.sub, at_least, [*at_least[1:], 0])), enough[0])


def uncut(node: Node, depth: int) -> Fraction:
    """The chance that every explosion in the expression ended by itself."""

    def every(parts: Iterable[Node]) -> Fraction:
        return prod((uncut(part, depth) for part in parts), start=Fraction(1))

    match node:
        case tree.Pool(explode=None):
            return every([node.dice, node.sides] if node.sides else [node.dice])
        case tree.Pool():
            counts = evaluate(node.dice, depth, finished=True)
            if not node.sides:
                return _each_time(1 - Die(node, node.faces, depth, True).cut_off(), counts)
            sizes = evaluate(node.sides, depth, finished=True)
            dice = ((Die(node, range(1, n + 1), depth, True), w) for n, w in sizes.pairs())
            chances = (_each_time(1 - die.cut_off(), counts) * weight for die, weight in dice)
            return sum(chances, Fraction(0)) / sizes.total
        case tree.Sum(terms):
            return every(term for _, term in terms)
        case tree.Product(parts) | tree.Extreme(_, parts):
            return every(parts)
        case tree.Comparison(left, _, right) | tree.Versus(left, right):
            return every([left, right])
        case tree.Attack():
            each = uncut(node.damage, depth) if node.damage else Fraction(1)
            if each == 1:
                return uncut(node.attacks, depth)
            return _each_time(each, _unsaved(node, evaluate(node.attacks, depth, finished=True)))
    return Fraction(1)


def _each_time(chance: Fraction, counts: Weights) -> Fraction:
    """The chance that something happens on every one of a rolled number of tries."""
    most, top, bottom = counts.outcomes[-1], chance.numerator, chance.denominator
    ways = sum(weight * top**n * bottom ** (most - n) for n, weight in counts.pairs())
    return Fraction(ways, counts.total * bottom**most)

"""Sizes up an expression before any work is done, and refuses what is too large or cannot end."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from math import log2
from typing import NamedTuple

from warbench.dice import _tree as tree
from warbench.dice._pools import shortest_keep
from warbench.dice._sums import sparse_totals
from warbench.dice._tree import Mistake, Node
from warbench.errors import TooLarge

MAX_CHARACTERS = 2_000
MAX_BRACKETS = 50
MAX_DIGITS = 15
MAX_DEPTH = 200
MAX_DICE = 100_000
MAX_OUTCOMES = 250_000
MAX_TABLE_DIGITS = 150_000_000
MAX_STEPS = 20_000_000  # A step takes a microsecond, or less.

_LONG_NUMBER = re.compile(f"[0-9]{{{MAX_DIGITS + 1}}}")


def _limit(amount: float, limit: int, what: str, fix: str = "Use fewer or smaller dice.") -> None:
    if amount > limit:
        raise TooLarge(f"This expression is too large: the limit is {limit:,} {what}.", fix=fix)


def check_text(text: str) -> None:
    if text.count("(") > MAX_BRACKETS:
        nesting = accumulate((c == "(") - (c == ")") for c in text[: 10 * MAX_CHARACTERS])
        _limit(max(nesting), MAX_BRACKETS, "levels of nested brackets", "Remove some brackets.")
    _limit(len(text), MAX_CHARACTERS, "characters", "Gather like dice: d6+d6+d6 is 3d6.")
    if _LONG_NUMBER.search(text):
        _limit(MAX_DIGITS + 1, MAX_DIGITS, "digits in a number", "Use smaller numbers.")


class Size(NamedTuple):
    """Bounds on a roll: its results, how many there are, and the bits in one weight."""

    low: int
    high: int
    outcomes: int
    bits: float

    @property
    def span(self) -> int:
        return self.high - self.low + 1

    @property
    def bulk(self) -> float:
        """The steps in one multiplication that makes a polynomial of this size."""
        return 3 + self.span * (self.bits + 64) / 200


def _size(low: int, high: int, bits: float, outcomes: int = tree.ENDLESS) -> Size:
    size = Size(low, high, min(outcomes, high - low + 1), bits)
    _limit(size.outcomes, MAX_OUTCOMES, "different results")
    _limit(size.outcomes * bits * 0.301, MAX_TABLE_DIGITS, "digits in its table of chances")
    _limit(len(str(max(-low, high))), MAX_DIGITS, "digits in a number", "Use smaller numbers.")
    return size


def _product_steps(first_bits: float, second_bits: float) -> float:
    """The steps in multiplying two weights and filing the answer."""
    return 0.6 + (first_bits + second_bits) / 5_000 + first_bits * second_bits / 1_200_000


def _check_ends(pool: tree.Pool, faces: Sequence[int]) -> None:
    reroll = pool.reroll.on if pool.reroll and not pool.reroll.once else None
    left = len(faces) - (reroll.among(faces) if reroll else 0)
    if not left:
        cause = "This roll can never end: every face is rerolled."
        raise Mistake(pool.column, cause, "Reroll fewer faces, or reroll once with ro.")
    if pool.explode:
        on = pool.explode.trigger(faces)
        gone = tree.Showing(max(on.low, reroll.low), min(on.high, reroll.high)) if reroll else None
        if on.among(faces) - (gone.among(faces) if gone else 0) == left:
            cause = "This roll can never end: every face explodes."
            raise Mistake(pool.column, cause, "Leave a face that stops it, as in d6! or d6!>=5.")


class Estimate:
    """Walks a tree as the exact calculation would, counting steps and not taking them."""

    def __init__(self, depth: int, max_steps: int) -> None:
        self.depth = depth
        self.max_steps = max_steps
        self.steps = 0.0

    def whole(self, node: Node) -> Size:
        size = self.of(node)
        # Putting every chance in lowest terms, to show it.
        self._spend((size.outcomes + 50) * (5 + _product_steps(size.bits, size.bits)))
        return size

    def _spend(self, steps: float) -> None:
        self.steps += steps
        _limit(self.steps, self.max_steps, "steps of arithmetic")

    def of(self, node: Node) -> Size:
        match node:
            case tree.Number(value):
                return Size(value, value, 1, 0)
            case tree.Pool():
                return self._pool(node)
            case tree.Test():
                return Size(0, 1, 2, 3)
            case tree.Sum(terms):
                return reduce(self._add, (self._signed(sign, term) for sign, term in terms))
            case tree.Versus(left, right):
                return self._add(self.of(left), self._signed(-1, right))
            case tree.Product(factors):
                return reduce(self._multiply, map(self.of, factors))
            case tree.Extreme(highest, choices):
                return reduce(lambda a, b: self._choose(a, b, highest), map(self.of, choices))
            case tree.Comparison(left, _, right):
                a, b = self.of(left), self.of(right)
                self._spend(3 * (a.outcomes + b.outcomes) * _product_steps(a.bits, b.bits))
                return _size(0, 1, a.bits + b.bits)
            case tree.Attack():
                return self._attack(node)

    def _signed(self, sign: int, node: Node) -> Size:
        size = self.of(node)
        return size if sign > 0 else size._replace(low=-size.high, high=-size.low)

    def _add(self, a: Size, b: Size) -> Size:
        pairs = a.outcomes * b.outcomes
        size = _size(a.low + b.low, a.high + b.high, a.bits + b.bits, pairs)
        by_pairs = min(pairs, a.span + b.span) * _product_steps(a.bits, b.bits)
        self._spend(size.bulk + size.span if a.span + b.span < pairs else by_pairs)
        return size

    def _multiply(self, a: Size, b: Size) -> Size:
        corners = [x * y for x in (a.low, a.high) for y in (b.low, b.high)]
        self._spend(a.outcomes * b.outcomes * _product_steps(a.bits, b.bits))
        return _size(min(corners), max(corners), a.bits + b.bits, a.outcomes * b.outcomes)

    def _choose(self, a: Size, b: Size, highest: bool) -> Size:
        pick, outcomes = max if highest else min, a.outcomes + b.outcomes
        self._spend(3 * outcomes * _product_steps(a.bits, b.bits))
        return _size(pick(a.low, b.low), pick(a.high, b.high), a.bits + b.bits, outcomes)

    def _amount(self, node: Node, least: int, what: str, column: int) -> Size:
        before = self.steps
        size = self.of(node)
        self._spend(self.steps - before if size.bits and size.span > 10 else 0)  # For cut-offs.
        if size.low < least:
            fix = f"Write max({least}, ...) around it."
            raise Mistake(column, f"The {what} could be {size.low}, which is below {least}.", fix)
        return size

    def _repeat(self, each: Size, counts: Size) -> Size:
        corners = [x * n for x in (each.low, each.high) for n in (counts.low, counts.high)]
        bits = each.bits * counts.high + counts.bits
        if few := sparse_totals(each.outcomes, each.span, counts.high):
            self._spend(few * each.outcomes * counts.high * _product_steps(bits, each.bits))
            return _size(min(corners), max(corners), bits, few * counts.outcomes)
        size = _size(min(corners), max(corners), bits)
        self._spend(size.bulk * (1 + log2(counts.span) / 2))
        self._spend(counts.span * (5 + _product_steps(bits, bits) / 2))
        return size

    def _pool(self, pool: tree.Pool) -> Size:
        counts = self._amount(pool.dice, 0, "number of dice", pool.column)
        _limit(counts.high, MAX_DICE, "dice in one roll")
        if not pool.sides:
            return self._dice(pool, pool.faces, counts)
        sides = self._amount(pool.sides, 1, "number of sides", pool.column)
        _check_ends(pool, range(1, sides.low + 1))
        before = self.steps
        largest = self._dice(pool, range(1, sides.high + 1), counts)
        # The common denominator grows with each size of die, as their least common multiple.
        growth = min(sides.outcomes, 1 + 1.5 * sides.high / log2(sides.high + 1))
        low = largest.low if sides.span == 1 else 0
        size = _size(low, largest.high, largest.bits * growth + sides.bits)
        mixing = size.outcomes * _product_steps(size.bits, largest.bits)
        self._spend(sides.outcomes * (self.steps - before + mixing))
        return size

    def _dice(self, pool: tree.Pool, faces: Sequence[int], counts: Size) -> Size:
        _limit(len(faces), MAX_OUTCOMES, "sides on a die")
        _check_ends(pool, faces)
        self._spend(20 + 2 * len(faces))
        bits = log2(len(faces)) * (2 if pool.reroll and pool.reroll.once else 1)
        die, throws = Size(faces[0], faces[-1], len(faces), bits), 1
        if pool.explode:
            throws = self.depth + 1
            if pool.explode.compound:
                die, throws = self._chain(die, throws), 1
        scored = die._replace(low=pool.score(die.low), high=pool.score(die.high))
        if pool.success:
            scored = Size(0, 1, 2, die.bits)
        if pool.keep:
            return self._keep(pool.keep, die.outcomes, scored, counts, throws)
        return self._repeat(self._chain(scored, throws) if throws > 1 else scored, counts)

    def _chain(self, die: Size, throws: int) -> Size:
        low, high = min(die.low, die.low * throws), max(die.high, die.high * throws)
        size = _size(low, high, die.bits * throws)
        self._spend(size.bulk * throws / 2)
        return size

    def _keep(self, keep: tree.Keep, faces: int, die: Size, counts: Size, throws: int) -> Size:
        most = counts.high * throws
        kept = [
            max(0, dice - keep.number) if keep.drop else min(dice, keep.number)
            for dice in (counts.low, most)
        ]
        corners = [face * dice for face in (die.low, die.high) for dice in kept]
        size = _size(min(corners), max(corners), max(1, die.bits) * most + counts.bits)
        used = shortest_keep(keep, most) if throws == 1 else keep
        picked = min(used.number, most) + 1
        # Dropped dice are added up before they are taken away, so the working can be far wider.
        reach = die.span - 1 if throws == 1 else max(0, die.high) - min(0, die.low)
        bulk = _size(0, reach * (most if used.drop else picked - 1), size.bits).bulk
        if throws == 1:
            passes = picked / 2 if used.drop else log2(picked + 1)
            each = picked * (8 + _product_steps(size.bits, size.bits)) + passes * bulk / 2
        else:
            products = 3 * throws * min(picked, throws) + picked**2 * log2(counts.high + 2) / 2
            each = products * 8 + (picked**2 + throws) * bulk / 4
        self._spend(counts.outcomes * ((faces + 1) * (each + faces * 0.7) + size.bulk))
        return size

    def _attack(self, attack: tree.Attack) -> Size:
        attacks = self._amount(attack.attacks, 0, "number of attacks", 1)
        _limit(attacks.high, MAX_DICE, "dice in one roll")
        bits = sum(5.2 if stage.reroll else 2.6 for stage in attack.stages)
        wounds = self._repeat(Size(0, 1, 2, bits), attacks) if attack.stages else attacks
        damage = Size(1, 1, 1, 0)
        if attack.damage:
            damage = self._amount(attack.damage, 0, "damage", attack.damage_column)
        if not attack.against:
            return self._repeat(damage, wounds) if attack.damage else wounds
        most, unit = wounds.high, attack.against
        size = _size(0, min(unit.models, most), wounds.bits + damage.bits * most)
        blows = min(most, unit.wounds) if damage.low else most
        track = _size(0, min(unit.wounds, damage.high * (most + 1)), damage.bits * blows)
        self._spend(blows * track.bulk / 2)
        tally = most * (_product_steps(size.bits, size.bits) / 10 + 1)
        self._spend(size.span * (Size(0, most, most, damage.bits * most).bulk / 4 + tally))
        return size

"""An exact, immutable probability distribution."""

from __future__ import annotations

import operator
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import gcd, lcm, sqrt
from typing import Any, TypeVar, cast

from warbench.dice import _sums
from warbench.dice._sums import Weights
from warbench.errors import BadInput

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)


class Distribution(Mapping[T, Fraction]):
    """Maps each possible outcome to its exact chance, in order where outcomes have one.

    Operators treat their two sides as separate rolls: `d6 + d6` is 2d6, `2 * d6` doubles one die.
    """

    _weights: Weights

    def __init__(self, outcomes: Mapping[T, int | Fraction] | Iterable[T]) -> None:
        """From equally likely faces, or from a mapping of outcomes to relative weights."""
        given = outcomes if isinstance(outcomes, Mapping) else Counter(outcomes)
        if not all(isinstance(w, int | Fraction) and w >= 0 for w in given.values()):
            raise BadInput(
                "A weight must be a whole number or a Fraction, and not negative.",
                fix="Write Fraction(1, 4) in place of 0.25.",
            )
        scale = lcm(*(weight.denominator for weight in given.values()))
        whole = {outcome: int(weight * scale) for outcome, weight in given.items()}
        if not any(whole.values()):
            raise BadInput("A distribution needs at least one possible outcome.")
        vars(self)["_weights"] = Weights.of(whole.items(), sum(whole.values()))

    @staticmethod
    def _from(weights: Weights) -> Distribution[Any]:
        made: Distribution[Any] = Distribution.__new__(Distribution)
        vars(made)["_weights"] = weights
        return made

    @staticmethod
    def die(sides: int) -> Distribution[int]:
        """One fair die, numbered from 1."""
        return Distribution(range(1, sides + 1))

    @staticmethod
    def certain(outcome: U) -> Distribution[U]:
        return Distribution([outcome])

    @staticmethod
    def parse(text: str, *, depth: int = 9) -> Distribution[int]:
        """The results of dice notation such as `4d6kh3`."""
        from warbench.dice.expression import parse

        return parse(text, depth=depth).distribution()

    # Questions

    @cached_property
    def _by_outcome(self) -> dict[T, int]:
        return dict(self._weights.pairs())

    @cached_property
    def _running(self) -> list[int]:
        return list(accumulate(self._weights.weights, initial=0))

    def __getitem__(self, outcome: T) -> Fraction:
        return Fraction(self._by_outcome[outcome], self._weights.total)

    def __iter__(self) -> Iterator[T]:
        return iter(self._weights.outcomes)

    def __len__(self) -> int:
        return len(self._weights.outcomes)

    @property
    def outcomes(self) -> tuple[T, ...]:
        return tuple(self._weights.outcomes)

    def exactly(self, outcome: T) -> Fraction:
        """The chance of this outcome; 0 if it is impossible."""
        return self.get(outcome, Fraction(0))

    def at_most(self, outcome: T) -> Fraction:
        index = bisect_right(self._weights.outcomes, cast(Any, outcome))
        return Fraction(self._running[index], self._weights.total)

    def at_least(self, outcome: T) -> Fraction:
        index = bisect_left(self._weights.outcomes, cast(Any, outcome))
        return 1 - Fraction(self._running[index], self._weights.total)

    def chance(self, test: Callable[[T], object]) -> Fraction:
        """The chance of an outcome that passes the test."""
        return Fraction(sum(w for o, w in self._weights.pairs() if test(o)), self._weights.total)

    def quantile(self, share: Fraction | float) -> T:
        """The lowest outcome whose `at_most` reaches the share; 0.5 gives the median."""
        if not 0 <= share <= 1:
            raise BadInput(f"A quantile lies from 0 to 1, not {share}.", fix="0.5 is the median.")
        meant = Fraction(share).limit_denominator(10**9)  # The float 0.9 is a hair over 9/10.
        exact = meant if float(meant) == share else Fraction(share)
        index = bisect_left(self._running, exact * self._weights.total, lo=1)
        return cast(T, self._weights.outcomes[index - 1])

    def _moment(self, power: int) -> Fraction:
        if not all(isinstance(outcome, int | float | Fraction) for outcome in self):
            raise BadInput("Only numbers have a mean.", fix="Turn outcomes into numbers with map.")
        pairs = self._weights.pairs()
        total = sum((o if isinstance(o, int) else Fraction(o)) ** power * w for o, w in pairs)
        return Fraction(total, self._weights.total)

    @cached_property
    def mean(self) -> Fraction:
        return self._moment(1)

    @cached_property
    def variance(self) -> Fraction:
        return self._moment(2) - self.mean**2

    @property
    def spread(self) -> float:
        """The standard deviation: a square root, so the one figure here that is rounded."""
        return sqrt(self.variance)

    # New distributions

    def map(self, change: Callable[[T], U]) -> Distribution[U]:
        """Replace each outcome, merging those that become equal."""
        return self._from(self._weights.map(change))

    def then(self, follow: Callable[[T], Distribution[U] | U]) -> Distribution[U]:
        """A dependent roll: `follow` gives the next roll, or a plain result, for each outcome."""
        return self._from(_sums.mix(self._weights, lambda outcome: _weights_of(follow(outcome))))

    def joint(self, *others: Distribution[Any]) -> Distribution[tuple[Any, ...]]:
        """Separate rolls side by side, as tuples."""
        together = self._weights.map(lambda outcome: (outcome,))
        for other in others:
            together = _sums.combine(together, other._weights, lambda so_far, new: (*so_far, new))
        return self._from(together)

    def given(self, test: Callable[[T], object]) -> Distribution[T]:
        """The odds once the outcome is known to pass the test."""
        return Distribution({o: w for o, w in self._weights.pairs() if test(o)})

    def repeat(self, times: int | Distribution[int]) -> Distribution[T]:
        """The total of this roll made several times, or a rolled number of times."""
        counts = _weights_of(times)
        if not all(isinstance(count, int) and count >= 0 for count in counts.outcomes):
            raise BadInput("A roll is repeated a whole number of times, 0 or more.")
        return self._from(_sums.repeat(self._weights, counts))

    def maximum(self, other: Distribution[T] | T) -> Distribution[T]:
        return self._from(_sums.highest(self._weights, _weights_of(other)))

    def minimum(self, other: Distribution[T] | T) -> Distribution[T]:
        return self._from(_sums.lowest(self._weights, _weights_of(other)))

    def __add__(self, other: Distribution[T] | T) -> Distribution[T]:
        return self._from(_sums.add(self._weights, _weights_of(other)))

    def __radd__(self, other: T) -> Distribution[T]:
        return self._from(_sums.add(_weights_of(other), self._weights))

    def __neg__(self) -> Distribution[T]:
        return self._from(self._weights.map(operator.neg))

    def __sub__(self, other: Distribution[T] | T) -> Distribution[T]:
        return self + -self._from(_weights_of(other))

    def __rsub__(self, other: T) -> Distribution[T]:
        return -self + other

    def __mul__(self, other: Distribution[T] | T) -> Distribution[T]:
        return self._from(_sums.combine(self._weights, _weights_of(other), operator.mul))

    __rmul__ = __mul__

    def __floordiv__(self, other: Distribution[T] | T) -> Distribution[T]:
        return self._from(_sums.combine(self._weights, _weights_of(other), operator.floordiv))

    # A value like any other

    def _lowest_terms(self) -> frozenset[tuple[T, int]]:
        common = gcd(*self._weights.weights)
        return frozenset((outcome, weight // common) for outcome, weight in self._weights.pairs())

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Distribution):
            return self._lowest_terms() == other._lowest_terms()
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self._lowest_terms())

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A Distribution cannot be changed; its methods return new ones.")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __repr__(self) -> str:
        with suppress(ValueError):  # Python will not print a number of thousands of digits.
            if len(self) <= 40:
                common = gcd(*self._weights.weights)
                return f"Distribution({ {o: w // common for o, w in self._weights.pairs()} })"
        return f"<Distribution of {len(self):,} outcomes>"

    def __str__(self) -> str:
        from warbench.dice.answers import Odds

        return str(Odds("", "", self))

    def _repr_svg_(self) -> str:
        from warbench.dice.answers import Odds

        return Odds("", "", self)._repr_svg_()


def _weights_of(value: object) -> Weights:
    return value._weights if isinstance(value, Distribution) else Weights.certain(value)

"""Weights as polynomials: x^k carries the weight of a total of k, so adding rolls multiplies."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from flint import fmpz_poly


class Polynomial:
    """Whole-number weights on consecutive totals, starting from `low`, which may be negative."""

    __slots__ = ("low", "terms")

    def __init__(self, terms: fmpz_poly, low: int = 0) -> None:
        self.terms = terms
        self.low = low

    @staticmethod
    def of(pairs: Iterable[tuple[int, int]]) -> Polynomial:
        """From (total, weight) pairs, in any order and with repeats."""
        listed = list(pairs)
        if not listed:
            return ZERO
        low = min(listed)[0]
        weights = [0] * (max(listed)[0] - low + 1)
        for total, weight in listed:
            weights[total - low] += weight
        return Polynomial(fmpz_poly(weights), low)

    def __add__(self, other: Polynomial) -> Polynomial:
        if not (self.terms and other.terms):
            return self if self.terms else other
        first, second = (self, other) if self.low <= other.low else (other, self)
        return Polynomial(first.terms + second.terms.left_shift(second.low - first.low), first.low)

    def __sub__(self, other: Polynomial) -> Polynomial:
        return self + other * -1

    def __mul__(self, other: Polynomial | int) -> Polynomial:
        if isinstance(other, int):
            return Polynomial(self.terms * other, self.low)
        return Polynomial(self.terms * other.terms, self.low + other.low)

    def __pow__(self, times: int) -> Polynomial:
        if 2 < times < len(self.terms):
            # FLINT's own method suits many small dice; squaring is faster for a few large ones.
            half = self ** (times // 2)
            return half * half * self if times % 2 else half * half
        return Polynomial(self.terms**times, self.low * times)

    def shifted(self, by: int) -> Polynomial:
        return Polynomial(self.terms, self.low + by)

    def columns(self) -> tuple[Sequence[int], Sequence[int]]:
        """The totals that have any weight, and their weights."""
        weights = list(map(int, self.terms.coeffs()))
        totals = range(self.low, self.low + len(weights))
        if all(weights):
            return totals, weights
        return [t for t, w in zip(totals, weights, strict=True) if w], [w for w in weights if w]


ZERO = Polynomial(fmpz_poly([]))
ONE = Polynomial(fmpz_poly([1]))


def power_sum(weights: Sequence[int], base: Polynomial) -> Polynomial:
    """The sum of weights[n] * base**n, paired off so that few multiplications are large."""
    parts = [ONE * weight for weight in weights]
    while len(parts) > 1:
        odd = parts[-1:] if len(parts) % 2 else []
        parts = [a + b * base for a, b in zip(parts[::2], parts[1::2], strict=False)] + odd
        if len(parts) > 1:
            base = base * base
    return parts[0]

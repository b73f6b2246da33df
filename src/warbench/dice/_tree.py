"""The parts of an expression, once it has been read."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

ENDLESS = 10**30

# The results of left-against-right (below -1, level 0, above 1) that make each sign true.
COMPARISONS = {">": (1,), ">=": (0, 1), "<": (-1,), "<=": (-1, 0), "=": (0,)}


class Showing(NamedTuple):
    """The faces from `low` to `high` that a modifier picks out."""

    low: int
    high: int

    def matches(self, face: int) -> bool:
        return self.low <= face <= self.high

    def among(self, faces: Sequence[int]) -> int:
        """How many of the faces match, without walking through a huge die."""
        if isinstance(faces, range):
            return max(0, min(self.high, faces[-1]) - max(self.low, faces[0]) + 1)
        return sum(map(self.matches, faces))


class Reroll(NamedTuple):
    on: Showing
    once: bool


class Explode(NamedTuple):
    on: Showing | None  # None is the die's highest face.
    compound: bool

    def trigger(self, faces: Sequence[int]) -> Showing:
        return self.on or Showing(faces[-1], ENDLESS)


class Keep(NamedTuple):
    number: int
    highest: bool
    drop: bool


class Number(NamedTuple):
    value: int


class Pool(NamedTuple):
    """A handful of like dice. `faces` are in order, and empty when `sides` is rolled."""

    dice: Node
    name: str
    faces: Sequence[int]
    column: int
    sides: Node | None = None
    reroll: Reroll | None = None
    explode: Explode | None = None
    floor: int | None = None
    keep: Keep | None = None
    success: Showing | None = None

    def score(self, face: int) -> int:
        """What a kept die adds to the result."""
        if self.floor is not None:
            face = max(face, self.floor)
        return int(self.success.matches(face)) if self.success else face


class Test(NamedTuple):
    """One d6 that must show `target` or more."""

    target: int
    column: int


class Sum(NamedTuple):
    terms: tuple[tuple[int, Node], ...]  # Each with its sign, 1 or -1.


class Product(NamedTuple):
    factors: tuple[Node, ...]


class Extreme(NamedTuple):
    highest: bool
    choices: tuple[Node, ...]


class Comparison(NamedTuple):
    left: Node
    sign: str
    right: Node


class Versus(NamedTuple):
    left: Node
    right: Node


class Stage(NamedTuple):
    name: str  # hit, wound or save
    target: int
    reroll: str  # 1s, fails or nothing

    def rerolls(self, face: int) -> bool:
        return face == 1 if self.reroll == "1s" else self.reroll == "fails" and face < self.target

    def lets_through(self, face: int) -> bool:
        return (face >= self.target) != (self.name == "save")


class Unit(NamedTuple):
    models: int
    wounds: int


class Attack(NamedTuple):
    attacks: Node
    stages: tuple[Stage, ...]
    damage: Node | None
    against: Unit | None
    damage_column: int


Node: TypeAlias = Number | Pool | Test | Sum | Product | Extreme | Comparison | Versus | Attack


class Mistake(Exception):
    """A fault at a column, counted from 1. `parse` turns it into the error that users see."""

    def __init__(self, column: int, cause: str, fix: str) -> None:
        super().__init__(column, cause, fix)
        self.column = column
        self.cause = cause
        self.fix = fix

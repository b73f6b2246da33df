"""A match between two throws."""

# Not compiled: a throw is a few comparisons, and the solver must see whether `round` is read.

from __future__ import annotations

from dataclasses import dataclass

ROCK = "rock"
PAPER = "paper"
SCISSORS = "scissors"
DYNAMITE = "dynamite"


@dataclass(frozen=True, eq=False)
class Settings:
    never_changes = True

    names: list[str]
    counts_fingers: bool
    target: int
    symbol_values: bool
    tie_breaks: bool
    has_dynamite: bool
    points: dict[str, int]


@dataclass
class Match:
    """`pending` is the tie that affects the next throw. `dynamite` says who still holds theirs."""

    settings: Settings
    scores: list[int]
    pending: str | None
    dynamite: list[bool]
    round: int = 1

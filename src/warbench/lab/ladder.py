"""Does skill matter? The bots against each other with seats rotated, and the seats' own edge."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from warbench.bots.roster import quick_bots
from warbench.lab.batches import Trial
from warbench.lab.estimates import Estimate, share_of
from warbench.lab.players import fill_seats
from warbench.lab.playtest import Subject, interval_json, subject_of
from warbench.lab.runs import Runner, game_numbers
from warbench.lab.summary import Summary


@dataclass(frozen=True)
class Pairing:
    """`bot` takes each seat in turn, and `opponent` all the others. `share` is of decided games."""

    bot: str
    opponent: str
    games: int
    wins: int
    draws: int
    share: Estimate


@dataclass
class Ladder:
    """`ranking` is best first. The seat figures are shares of the decided games that the best
    known bot played against itself; `first_mover` is for whichever side decided first."""

    subject: Subject
    ranking: list[str]
    pairings: list[Pairing]
    even_share: float
    seat_bot: str
    seats: dict[str, Estimate]
    first_mover: Estimate
    failed: int
    digest: str
    interrupted: bool
    files: dict[str, Path] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        pairings = [
            {"bot": p.bot, "opponent": p.opponent, "games": p.games, "wins": p.wins}
            | {"draws": p.draws, "share": interval_json(p.share)}
            for p in self.pairings
        ]
        return {
            "scenario": self.subject.name,
            "ranking": self.ranking,
            "pairings": pairings,
            "seats": {side: interval_json(share) for side, share in self.seats.items()},
            "first_mover": interval_json(self.first_mover),
            "failed": self.failed,
            "digest": self.digest,
            "interrupted": self.interrupted,
            "files": {name: str(path) for name, path in self.files.items()},
        }


def run_ladder(trial: Trial, bots: Sequence[str], games: int, runner: Runner) -> Ladder:
    """With no `bots`, all that the game has but the slow search bots."""
    with trial.design.set_up() as setup:
        named = [fill_seats(setup, [bot])[0] for bot in bots or quick_bots(setup)]
    bots, sides = list(dict.fromkeys(named)), len(trial.bots)
    seat_bot = "tactician" if "tactician" in bots else bots[0]
    pairs = list(combinations(bots, 2))
    trials = {"seats": replace(trial, bots=[seat_bot] * sides)} | {
        f"pairings/{number}": replace(trial, bots=[bot] + [opponent] * (sides - 1), swap=True)
        for number, (bot, opponent) in enumerate(pairs, 1)
    }
    runner.play(trials, game_numbers(games))
    own, *results = (Summary(runner.journal(name).batches()) for name in trials)

    subject = subject_of(trials["seats"])
    even = 1 / len(set(subject.teams))
    pairings, edge = [], dict.fromkeys(bots, 0.0)
    for (bot, opponent), result in zip(pairs, results, strict=True):
        share = share_of(result.bot_wins[bot], result.finished - result.draws)
        wins = result.bot_wins[bot]
        pairings.append(Pairing(bot, opponent, result.finished, wins, result.draws, share))
        lead = (share.value - even) / (1 - even if share.value > even else even)
        edge[bot] += lead
        edge[opponent] -= lead
    decided, everything = own.finished - own.draws, [own, *results]
    return Ladder(
        subject,
        sorted(bots, key=edge.__getitem__, reverse=True),
        pairings,
        even,
        seat_bot,
        {name: share_of(own.wins[side], decided) for side, name in enumerate(subject.sides)},
        share_of(own.first_mover_wins, decided),
        sum(result.failed for result in everything),
        hashlib.sha256("".join(r.digest for r in everything).encode()).hexdigest()[:32],
        runner.interrupted,
    )

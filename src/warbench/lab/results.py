"""What workers send back, and run folders keep: a row for each game, and totals for the rest."""

from __future__ import annotations

from itertools import pairwise

from msgspec import Struct, field

from warbench.engine.tally import Tally
from warbench.lab.estimates import Sums

# A lead smaller than this, on the score's scale of -1 to 1, counts as level.
LEVEL_SCORES = 0.02
HEAT_CELL_INCHES = 1.0
MOST_CHARTED_ROUNDS = 60


class GameRow(Struct, omit_defaults=True):
    """`margin` is the gap between the two best teams' final scores, and `deficit` the furthest
    that the winner fell behind. A `comeback` is a win by a side in the back half at halfway.
    `losses` is the share of each side's points lost. A `refused` game could not be set up."""

    number: int
    seed: int
    bots: list[str]
    digest: int
    winners: list[int] = field(default_factory=list)
    reason: str = ""
    failure: str = ""
    refused: bool = False
    rounds: int = 0
    steps: int = 0
    decisions: int = 0
    first_side: int = -1
    stalled: bool = False
    lead_changes: int = 0
    comeback: bool = False
    margin: float = 0.0
    deficit: float = 0.0
    losses: list[float] = field(default_factory=list)
    measures: dict[str, list[int]] = field(default_factory=dict)


def row_for(number: int, bots: list[str], teams: list[int], tally: Tally) -> GameRow:
    row = GameRow(number, tally.seed, bots, tally.digest, failure=tally.failure)
    row.rounds, row.steps, row.decisions = tally.rounds, tally.steps, tally.decisions
    if tally.outcome is None:
        return row
    row.winners, row.reason = list(tally.outcome.winners), tally.outcome.reason
    row.first_side, row.stalled, row.measures = tally.first_side, tally.is_stalled(), tally.measures
    row.losses = [_share_lost(tally, side) for side in range(len(teams))] if tally.units else []
    standings = [_by_team(scores, teams) for scores in tally.scores]
    leaders = [team for team in map(_leader, standings) if team is not None]
    row.lead_changes = sum(before != after for before, after in pairwise(leaders))
    if standings and len(standings[-1]) > 1:
        best, second = sorted(standings[-1].values(), reverse=True)[:2]
        row.margin = round(best - second, 4)
    if row.winners and len(standings) > 1:
        winner = teams[row.winners[0]]
        row.deficit = round(max(max(s.values()) - s[winner] for s in standings[:-1]), 4)
        halfway = standings[len(standings) // 2 - 1]
        ahead = sum(score - halfway[winner] > LEVEL_SCORES for score in halfway.values())
        row.comeback = 2 * ahead >= len(halfway)
    return row


def _by_team(scores: list[float], teams: list[int]) -> dict[int, float]:
    best: dict[int, float] = {}
    for team, score in zip(teams, scores, strict=True):
        best[team] = max(score, best.get(team, score))
    return best


def _leader(standing: dict[int, float]) -> int | None:
    first, *rest = sorted(standing, key=standing.__getitem__, reverse=True)
    return first if rest and standing[first] - standing[rest[0]] > LEVEL_SCORES else None


def _share_lost(tally: Tally, side: int) -> float:
    pieces = [unit.piece for unit in tally.units.values() if unit.piece.side == side]
    whole = sum(piece.points or 1.0 for piece in pieces)
    lost = sum((piece.points or 1.0) * (1.0 - piece.health) for piece in pieces)
    return round(lost / whole, 4) if whole else 0.0


class RuleTotals(Struct, array_like=True):
    games: int = 0
    uses: int = 0
    dice: int = 0
    decisions: int = 0
    look_ups: int = 0

    def merge(self, other: RuleTotals) -> None:
        self.games += other.games
        self.uses += other.uses
        self.dice += other.dice
        self.decisions += other.decisions
        self.look_ups += other.look_ups


class UnitTotals(Struct, array_like=True):
    side: int
    name: str
    points: Sums = field(default_factory=Sums)
    survived: int = 0
    dealt: Sums = field(default_factory=Sums)
    taken: Sums = field(default_factory=Sums)
    worth: Sums = field(default_factory=Sums)

    def merge(self, other: UnitTotals) -> None:
        self.survived += other.survived
        for name in ("points", "dealt", "taken", "worth"):
            getattr(self, name).merge(getattr(other, name))


class Totals(Struct):
    """`stood` and `fell` count by "side,column,row" of a grid. `scores` is by round, then side."""

    rules: dict[str, RuleTotals] = field(default_factory=dict)
    units: dict[str, UnitTotals] = field(default_factory=dict)
    stood: dict[str, int] = field(default_factory=dict)
    fell: dict[str, int] = field(default_factory=dict)
    scores: list[list[Sums]] = field(default_factory=list)

    def add(self, tally: Tally) -> None:
        for use in tally.rules():
            one = RuleTotals(1, use.uses, use.dice, use.decisions, use.look_ups)
            self.rules.setdefault(use.name, RuleTotals()).merge(one)
        for unit in tally.units.values():
            piece = unit.piece
            key = f"{piece.side},{piece.name}"
            if key not in self.units:
                self.units[key] = UnitTotals(piece.side, piece.name)
            totals = self.units[key]
            totals.points.add(piece.points)
            totals.survived += piece.health > 0
            totals.dealt.add(unit.dealt)
            totals.taken.add(unit.taken)
            totals.worth.add(unit.worth_dealt / piece.points if piece.points else 0.0)
        for counts, spots in ((self.stood, tally.stood), (self.fell, tally.fell)):
            for side, x, y in spots:
                cell = f"{side},{int(x / HEAT_CELL_INCHES)},{int(y / HEAT_CELL_INCHES)}"
                counts[cell] = counts.get(cell, 0) + 1
        for number, scores in enumerate(tally.scores[:MOST_CHARTED_ROUNDS]):
            for sums, score in zip(self._round(number, len(scores)), scores, strict=True):
                sums.add(score)

    def merge(self, other: Totals) -> None:
        for name, rule in other.rules.items():
            self.rules.setdefault(name, RuleTotals()).merge(rule)
        for key, unit in other.units.items():
            self.units.setdefault(key, UnitTotals(unit.side, unit.name)).merge(unit)
        for counts, more in ((self.stood, other.stood), (self.fell, other.fell)):
            for cell, count in more.items():
                counts[cell] = counts.get(cell, 0) + count
        for number, sides in enumerate(other.scores):
            for sums, added in zip(self._round(number, len(sides)), sides, strict=True):
                sums.merge(added)

    def _round(self, number: int, sides: int) -> list[Sums]:
        if number == len(self.scores):
            self.scores.append([Sums() for _ in range(sides)])
        return self.scores[number]


class Batch(Struct):
    """Consecutive games, played by one worker."""

    rows: list[GameRow]
    totals: Totals
    cpu_seconds: float
    compiled: bool

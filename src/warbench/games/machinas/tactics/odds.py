"""Exact odds for a roll, enumerated from the rule for successes and cached."""

from __future__ import annotations

from mypy_extensions import i64

from warbench.engine.enumerating import odds_of
from warbench.engine.questions import NOBODY
from warbench.games.machinas.rolling import SUCCESSES, roll_successes
from warbench.games.machinas.state import Pool, Settings


def _enumerate(dice: int) -> list[float]:
    odds = odds_of(lambda table: roll_successes(SUCCESSES, NOBODY, dice, table))
    return [float(odds.get(count, 0)) for count in range(max(odds) + 1)]


def successes(settings: Settings, dice: int) -> list[float]:
    """The chance of each number of successes, from none up."""
    known = settings._successes
    while len(known) <= dice:
        known.append(_enumerate(len(known)))
    return known[dice]


def _tail(settings: Settings, dice: int, against: int) -> list[float]:
    """The chance of each margin or better, from the worst margin up."""
    known = settings._tails
    while len(known) <= against:
        known.append([])
    row = known[against]
    while len(row) <= dice:
        row.append([])
    tail = row[dice]
    if not tail:
        own, rival = successes(settings, dice), successes(settings, against)
        tail = [0.0] * (len(own) + len(rival) - 1)
        for mine in range(len(own)):
            for theirs in range(len(rival)):
                tail[mine - theirs + len(rival) - 1] += own[mine] * rival[theirs]
        for index in range(len(tail) - 2, -1, -1):
            tail[index] += tail[index + 1]
        row[dice] = tail
    return tail


class Contest:
    """A roll as one car sees it. `worth` values each margin from `lowest` up, and its ends hold
    for every margin beyond them."""

    def __init__(self, settings: Settings, own: Pool, lowest: int, worth: list[float]) -> None:
        self.settings = settings
        self.dice = own.dice
        self.lead = own.free
        self.rival_dice = 0
        self.lowest = lowest
        self.worth = worth

    def against(self, rival: Pool, bonus: int) -> Contest:
        self.rival_dice = max(0, rival.dice + bonus)
        self.lead -= rival.free
        return self

    def expected(self, bonus: int) -> float:
        """The mean worth of the roll, with this many Bonus Dice."""
        tail = _tail(self.settings, max(0, self.dice + bonus), self.rival_dice)
        worth = self.worth
        first: i64 = self.lowest - self.lead + len(self.settings._successes[self.rival_dice]) - 1
        steps: i64 = min(len(worth), len(tail) - first)
        total = below = worth[0]
        for step in range(1, steps):
            here = worth[step]
            total += (here - below) * (tail[first + step] if first + step > 0 else 1.0)
            below = here
        return total

    def best(self, most: int, price: float) -> float:
        """The worth of the roll after paying for the best number of Bonus Dice."""
        best = self.expected(0)
        ceiling = best
        for worth in self.worth:
            ceiling = max(ceiling, worth)
        for bonus in range(1, most + 1):
            if ceiling - price * bonus <= best:
                break
            worth = self.expected(bonus) - price * bonus
            if worth > best:
                best = worth
        return best


def chance_of(settings: Settings, own: Pool, margin: int) -> Contest:
    """A contest whose worth is the chance of this margin or better."""
    return Contest(settings, own, margin - 1, [0.0, 1.0])

"""The search for the strongest legal lists: breed from the last winners, and hold a tournament."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

from warbench.lab.estimates import Estimate, Sums, share_of
from warbench.lab.pricing.arena import Bout
from warbench.lab.pricing.market import Army, Entry, Market, Pair

CHAMPIONS = 4
BOUTS_AN_ENTRANT = 12
FEWEST_IN_A_SHOWDOWN = 24
_BRED_FOR_EACH = 4


@dataclass(frozen=True)
class Champion:
    """Win rates count a draw as half, and come from games played after it was picked.

    `rival` is the index of the other champion that did best against it.
    """

    text: str
    points: float
    against_random: Estimate
    rival: int | None
    against_rival: Estimate | None


def tournament(
    market: Market, parents: Sequence[Army], worth: Callable[[Army], float], bouts: int
) -> list[Pair]:
    """The fit picks half of the entrants. The rest are untried, since a list that breaks the
    prices is one that the fit misjudges."""
    places = max(CHAMPIONS, 2 * bouts // BOUTS_AN_ENTRANT)
    drawn = [market.random() for _ in range(places)]
    stock = [entry for army in drawn for entry in army.entries]
    stock += [entry for army in parents for entry in army.entries] * (places // CHAMPIONS)
    bred = [
        _bred(market, market.any_of(parents if parents and n % 2 else drawn), stock)
        for n in range(places * _BRED_FOR_EACH)
    ]
    returning = _unlike([market.read(army.text) for army in parents], market.points)
    hopefuls = _unlike([*bred, *drawn], market.points)
    favourites = sorted(hopefuls, key=worth, reverse=True)[: places // 2]
    entrants = _unlike([*returning, *favourites, *hopefuls], market.points)[:places]
    count = len(entrants)
    if count < 2:
        return []
    gaps = (1 + market.luck.below(count - 1) for _ in range(bouts))
    return [(entrants[n % count], entrants[(n + gap) % count]) for n, gap in enumerate(gaps)]


def _bred(market: Market, parent: Army, stock: Sequence[Entry]) -> Army | None:
    """The parent less some units, filled up again: often with many copies of one unit."""
    entries = list(parent.entries)
    for _ in range(1 + market.luck.below(len(entries))):
        entries.pop(market.luck.below(len(entries)))
    favourite = market.any_of(parent.entries) if market.luck.below(2) else None
    while True:
        left = market.points - sum(entry.points for entry in entries)
        offered = [favourite] if favourite else []
        offered += [market.any_of(stock) for _ in range(10)]
        affordable = next((entry for entry in offered if 0 < entry.points <= left), None)
        if affordable is None:
            return market.read("\n".join(entry.text for entry in entries), strictly=True)
        entries.append(affordable)


def _unlike(armies: Sequence[Army | None], most_points: float) -> list[Army]:
    kept: dict[frozenset[tuple[str, float]], Army] = {}
    for army in armies:
        if army is not None and army.points <= most_points:
            kept.setdefault(frozenset(army.counts.items()), army)
    return list(kept.values())


def winners(bouts: Sequence[Bout]) -> list[Army]:
    shares = defaultdict[Army, list[float]](list)
    for bout in bouts:
        shares[bout.first].append(bout.share)
        shares[bout.second].append(1 - bout.share)
    ranked = sorted(shares, key=lambda a: (sum(shares[a]) + 1) / (len(shares[a]) + 2), reverse=True)
    return ranked[:CHAMPIONS]


def showdown(market: Market, best: Sequence[Army], bouts: int) -> list[Pair]:
    """Half of the bouts are against fresh random lists, and half between the champions."""
    rivals = list(combinations(best, 2))
    pairs = [(army, market.random()) for army in best for _ in range(bouts // 2 // len(best))]
    return pairs + [pair for pair in rivals for _ in range(bouts // 2 // len(rivals))]


def champions_of(best: Sequence[Army], bouts: Sequence[Bout]) -> list[Champion]:
    """Strongest first."""
    records = defaultdict[tuple[Army, Army | None], Sums](Sums)
    for bout in bouts:
        rival = bout.second if bout.second in best else None
        records[bout.first, rival].add(bout.share)
        if rival is not None:
            records[rival, bout.first].add(1 - bout.share)

    def rate(army: Army, other: Army | None) -> Estimate:
        return _win_rate(records[army, other])

    ranked = sorted(best, key=lambda army: rate(army, None).value, reverse=True)
    champions = []
    for army in ranked:
        met = {n: rate(army, o) for n, o in enumerate(ranked) if records[army, o].count}
        worst = min(met, key=lambda n: met[n].value, default=None)
        against = None if worst is None else met[worst]
        champions.append(Champion(army.text, army.points, rate(army, None), worst, against))
    return champions


def _win_rate(shares: Sums) -> Estimate:
    """The bouts' own spread allows for unlike opponents, but is none if all ended alike."""
    by_bout, by_game = shares.mean(), share_of(2 * shares.total, 2 * shares.count)
    low, high = min(by_bout.low, by_game.low), max(by_bout.high, by_game.high)
    return Estimate(by_bout.value, max(0, low), min(1, high), by_game.games)

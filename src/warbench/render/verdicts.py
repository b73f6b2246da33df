"""What an experiment found, in plain words. The first sentence is the answer."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from warbench.engine.options import show
from warbench.lab.estimates import LEVEL, Estimate, share_of
from warbench.lab.metrics import WIN_RATE
from warbench.render.figures import listed, number, percent, points, span
from warbench.render.teams import teams_of
from warbench.render.text import plural

if TYPE_CHECKING:
    from warbench.lab.compare import Comparison, Difference
    from warbench.lab.ladder import Ladder, Pairing
    from warbench.lab.playtest import Playtest, Subject
    from warbench.lab.recheck import Recheck
    from warbench.lab.sweep import Sweep, SweepPoint

# A scenario is called fair when every interval lies this near to an even share of the wins.
FAIR_WITHIN = 0.05
_TOO_VAGUE = 0.25
_NOTHING = "No game finished, so there is nothing to judge."


def players_of(subject: Subject) -> str:
    """Who played, to follow "played by"."""
    if len(set(subject.bots)) == 1:
        return f"the {subject.bots[0]} bot on {'both' if len(subject.bots) == 2 else 'all'} sides"
    if subject.swap:
        return f"the bots {listed(dict.fromkeys(subject.bots))}, with seats rotated"
    seats = zip(subject.bots, subject.sides, strict=True)
    return "the bots " + listed(f"{bot} (for {side})" for bot, side in seats)


def _share(estimate: Estimate, of: str = "") -> str:
    interval = f"{estimate.level * 100:.3g}% interval {span(estimate, True)}"
    return f"{percent(estimate.value)}{' ' + of if of else ''} ({interval})"


def _at_most(share: float) -> str:
    return f"{math.ceil(share * 1000 - 1e-6) / 10:.1f} points"


def mishaps(failed: int, interrupted: bool, noun: str = "game", many: str = "") -> list[str]:
    said = []
    if failed:
        are = "is" if failed == 1 else "are"
        said.append(f"{plural(failed, noun, many)} failed, and {are} left out of these figures.")
    if interrupted:
        said.append("The run was stopped early: these figures are from the games finished by then.")
    return said


def _jointly(shares: Mapping[str, Estimate]) -> list[Estimate]:
    """Among more than two sides one will stray by chance, so each interval is widened."""
    level = LEVEL if len(shares) <= 2 else 1 - (1 - LEVEL) / len(shares)
    return [share_of(round(e.value * e.games), e.games, level) for e in shares.values()]


def _balance(shares: Mapping[str, Estimate], even: float) -> str:
    """`shares` are of the decided games."""
    joint = _jointly(shares)
    furthest = max(max(e.high - even, even - e.low) for e in joint)
    best, worst = (pick(shares, key=lambda name: shares[name].value) for pick in (max, min))
    within = f"share of the wins is within {_at_most(furthest)} of even."
    if furthest <= FAIR_WITHIN:
        return f"It is fair: each side's {within}"
    if all(estimate.covers(even) for estimate in joint):
        if furthest > 2 * FAIR_WITHIN:
            return "These games show no favourite, but they are too few to call it fair."
        return f"No side has a clear edge: each one's {within}"
    top = shares[best].value
    won = f"{percent(top)} of the decided games"
    if not any(estimate.low > even for estimate in joint):
        return (
            f"It is hard on {worst}, who won {percent(shares[worst].value)} of the decided games."
        )
    if len(shares) > 2 and any(estimate.high < even for estimate in joint):
        won += f", and is hard on {worst}, who won {percent(shares[worst].value)}"
    if top - even >= (1 - even) * 0.6:
        return f"It is one-sided: {best} won {won}."
    return f"It {'leans to' if top - even < 0.08 else 'favours'} {best}, who won {won}."


def playtest_verdict(result: Playtest) -> list[str]:
    troubles = mishaps(result.failed, result.interrupted)
    if not result.finished:
        return [_NOTHING, *troubles]
    subject, games, teams = result.subject, result.finished, teams_of(result)
    decided = games - result.draws
    teams.sort(key=lambda team: -team.wins)
    same_bots = len(set(subject.bots)) == 1
    players = [team for team in teams if not team.is_neutral]
    if not decided:
        answer = "No one won: every game was drawn."
    elif len(players) == 1 or not (same_bots or subject.swap):
        answer = f"{players[0].name} won {percent(players[0].wins / games)} of the games."
    elif contested := sum(team.wins for team in players):
        answer = _balance({t.name: share_of(t.wins, contested) for t in players}, 1 / len(players))
        if subject.neutral:
            answer = answer.replace("decided games", "games that a player won")
    else:
        answer = "No player won a game."
    rates = [f"{teams[0].name} won {_share(share_of(teams[0].wins, games))}"]
    for team in teams[1:]:
        rate = share_of(team.wins, games)
        rates.append(f"{team.name} {percent(rate.value)} ({span(rate, True)})")
    draws = f"; {percent(result.draws / games)} were drawn" if result.draws else ""
    said = [answer, f"Of {plural(games, 'game')}, {listed(rates)}{draws}."]
    if subject.neutral:
        said.append(_how_it_ended(result))
    said.append(f"They were played by {players_of(subject)}; people may play differently.")
    if not same_bots and subject.swap:
        said += [
            f"The {bot} bot won {_share(share_of(wins, games))}."
            for bot, wins in result.bot_wins.items()
        ]
    elif not same_bots and len(players) > 1:
        said.append("The sides had different bots, so this does not show whether it is fair.")
    pace = f"A game lasted {plural(round(result.length.value, 1), 'round')} on average"
    if decided:
        pace += f", and {percent(result.comebacks.value)} of wins came from behind at halfway"
    said.append(f"{pace}.")
    if result.stalled:
        said.append(
            f"{plural(result.stalled, 'game')} ({percent(result.stalled / games)}) stalled, "
            "with no attack or progress in the last third."
        )
    if guessed := sum(rule.origin == "reconstructed" for rule in result.rules if rule.uses):
        used = sum(1 for rule in result.rules if rule.uses)
        are = "is" if guessed == 1 else "are"
        said.append(f"Of the {used} rules used, {guessed} {are} RECONSTRUCTED, not the designer's.")
    if found := result.recheck:
        said += _rechecked(found, f"{found.side} won {_share(found.again)}", "game")
    return said + troubles


def _how_it_ended(result: Playtest) -> str:
    shares = Counter[str]()
    for _, reason, share in result.endings:
        shares[reason] += round(share.value * share.games)
    ways = [f'"{why}" ({percent(count / result.finished)})' for why, count in shares.most_common()]
    return f"They ended in {listed(ways, 4)}."


def _rechecked(found: Recheck, figure: str, noun: str) -> list[str]:
    if not found.again.games:
        return mishaps(found.failed, False, "rechecked game")
    shift, bound = found.shift, max(-found.shift.low, found.shift.high)
    if found.has_moved:
        ends = f"{points(shift.low, True)} to {points(shift.high, True)}"
        verdict = f"Better play moves this by {points(shift.value, True)} points ({ends})"
    elif bound > _TOO_VAGUE:
        verdict = "The recheck is too small to tell what better play does"
    else:
        verdict = f"Better play moves this by no more than {_at_most(bound)}"
    said = f"{verdict}: in {plural(found.again.games, noun)} by the {found.bot} bot, {figure}."
    return [said, *mishaps(found.failed, False, "rechecked game")]


def amount(found: Difference, value: float) -> str:
    return percent(value) if found.metric.is_share else number(value)


def gap(found: Difference, value: float) -> str:
    return points(value, True) if found.metric.is_share else number(value, True)


def gap_span(found: Difference) -> str:
    low, high = found.difference.low, found.difference.high
    return f"{gap(found, low)} to {gap(found, high)}" if math.isfinite(low) else "too few games"


def comparison_verdict(result: Comparison) -> list[str]:
    troubles = mishaps(result.failed, result.interrupted, "pair of games", "pairs of games")
    if not result.pairs:
        return [_NOTHING, *troubles]
    wins = result.metrics[WIN_RATE]
    change = wins.difference
    bound = _at_most(max(-change.low, change.high))
    if wins.is_clear:
        way = "raises" if change.value > 0 else "lowers"
        answer = f"The change {way} the win rate of {result.side} by {points(abs(change.value))}"
        answer += " points."
    elif max(-change.low, change.high) > _TOO_VAGUE:
        answer = f"These games are too few to tell what the change does for {result.side}."
    else:
        answer = f"The change makes no difference larger than {bound} to the win rate of "
        answer += f"{result.side}."
    said = [
        answer,
        f"The change: {'; '.join(result.changes) or 'none, as both runs had the same inputs'}.",
        f"{result.side} won {percent(wins.baseline)} before and {percent(wins.changed)} after "
        f"({change.level * 100:g}% interval of the difference {gap_span(wins)} points).",
    ]
    mirrored = len(result.subject.sides) == 2 and wins.is_clear
    clear = [
        f"{found.metric.label} ({amount(found, found.baseline)} to {amount(found, found.changed)})"
        for name, found in result.metrics.items()
        if found.is_clear and name != WIN_RATE and not (mirrored and name.startswith(WIN_RATE))
    ]
    others = plural(len(result.metrics) - 1, "other measure")
    if clear:
        said.append(f"Clear changes, allowing for testing {others}: {listed(clear, 5)}.")
    else:
        said.append(f"No further change is clear, allowing for testing {others}.")
    pairs = plural(result.pairs, "pair")
    said.append(f"From {pairs} of games on the same seeds, played by {players_of(result.subject)}.")
    if len(set(result.subject.teams)) > 2:
        said.append(f"Only {result.side} was followed this closely; another side can be chosen.")
    if result.precision and (change.high - change.low) / 2 > result.precision:
        said.append(f"The run fell short of the {points(result.precision)} points asked for.")
    if (recheck := result.recheck) is not None:
        again = recheck.again
        value, low, high = (points(end, True) for end in (again.value, again.low, again.high))
        said += _rechecked(recheck, f"the difference was {value} points ({low} to {high})", "pair")
        if min(again.low, change.low) > 0 or max(again.high, change.high) < 0:
            said.append("Under both bots the change clearly goes the same way.")
    return said + result.notes + troubles


def setting_of(result: Sweep, point: SweepPoint, start: int = 0) -> str:
    pairs = list(zip(result.names, point.values, strict=True))[start:]
    return " with ".join(f"{name} {show(value)}" for name, value in pairs)


def sweep_verdict(result: Sweep) -> list[str]:
    troubles = mishaps(result.failed, result.interrupted)
    played = [point for point in result.points if point.share.games]
    if not played:
        finished = any(point.games > point.failed for point in result.points)
        return ["No one won: every game was drawn." if finished else _NOTHING, *troubles]
    even = sorted(result.even_points(), key=lambda p: abs(p.share.value - result.even_share))
    crossings = result.crossings()
    low, high = (pick(played, key=lambda point: point.share.value) for pick in (min, max))
    evenly = f"an even share is {percent(result.even_share)}"
    if len(even) == len(played):
        answer = "These games cannot tell any of the settings from even."
    elif even:
        answer = f"It is nearest to even at {setting_of(result, even[0])}."
    elif crossings:
        answer = f"It is even at about {_crossing(result, *crossings[0])}."
    elif low.share.value < result.even_share < high.share.value:
        answer = "No setting tried is even, though the edge changes hands between them."
    else:
        way = "more" if low.share.value > result.even_share else "less"
        answer = f"No setting tried is even: {result.side} always won {way} than an even share."
    said = [answer]
    if low is high:
        won = _share(low.share, "of the decided games")
        said.append(f"{result.side} won {won}{' at every setting' * (len(played) > 1)}; {evenly}.")
    else:
        said.append(
            f"The share of decided games won by {result.side} runs from {_share(low.share)} at "
            f"{setting_of(result, low)} to {_share(high.share)} at {setting_of(result, high)}; "
            f"{evenly}."
        )
    if even:
        found = [f"{setting_of(result, p)} ({span(p.share, True)})" for p in even]
        said.append(f"The interval includes an even share at {listed(found, 4)}.")
    if crossings and len(even) < len(played):
        found = [_crossing(result, *crossing) for crossing in crossings]
        said.append(f"A straight line between neighbours crosses even at {listed(found, 4)}.")
    counts = [point.games - point.failed for point in result.points]
    each = f"{min(counts):,} to " * (min(counts) < max(counts)) + plural(max(counts), "game")
    where = f"each of {len(counts)} settings" if len(counts) > 1 else "one setting"
    said.append(f"From {each} at {where}, played by {players_of(result.subject)}.")
    stalls = [point.metrics["stalls"] for point in result.points]
    if stalled := sum(round(estimate.value * estimate.games) for estimate in stalls):
        said.append(f"{plural(stalled, 'game')} stalled.")
    return said + troubles


def _crossing(result: Sweep, before: SweepPoint, _: SweepPoint, value: float) -> str:
    rest = setting_of(result, before, 1)
    return f"{result.names[0]} {number(value)}" + (f" with {rest}" if rest else "")


def ladder_verdict(result: Ladder) -> list[str]:
    troubles = mishaps(result.failed, result.interrupted)
    played = [pairing for pairing in result.pairings if pairing.share.games]
    if not played and not result.first_mover.games:
        return ["No game was decided, so there is nothing to judge.", *troubles]
    even, sides = result.even_share, len(result.subject.sides)
    said = [_skill(played, even, sides)]
    if len(played) > 1:
        said.append(f"Ranked by their results, best first: {listed(result.ranking)}.")
    for pairing in played:
        games = f"of {plural(pairing.share.games, 'decided game')}"
        rivals = pairing.opponent if sides == 2 else f"{pairing.opponent} in every other seat"
        said.append(f"Against {rivals}, {pairing.bot} won {_share(pairing.share, games)}.")
    if played:
        said.append(f"Seats were rotated, and an even share is {percent(even)}.")
    if (first := result.first_mover).games:
        edge = (
            f"makes no difference larger than {_at_most(max(first.high - even, even - first.low))}"
        )
        if not first.covers(even):
            edge = "is an advantage" if first.value > even else "is a handicap"
        games = f"of {plural(first.games, 'decided game')} between {result.seat_bot} bots"
        said.append(f"Going first {edge}: the first to decide won {_share(first, games)}.")
    return said + troubles


def _skill(played: Sequence[Pairing], even: float, sides: int) -> str:
    if not played:
        return "No games between different bots were decided, so skill is not measured."
    level = 1 - (1 - LEVEL) / len(played)
    joint = [(p, share_of(p.wins, p.share.games, level)) for p in played]
    clear = [pairing for pairing, share in joint if not share.covers(even)]
    if not clear:
        furthest = max(max(share.high - even, even - share.low) for _, share in joint)
        return f"The choice of bot makes no difference larger than {_at_most(furthest)}."
    top = max(clear, key=lambda pairing: abs(pairing.share.value - even))
    bot, opponent, share = top.bot, top.opponent, top.share.value
    if sides > 2:
        won = f"{percent(share)} of decided games, where {percent(even)} is even"
        return f"Skill matters: among {opponent} bots, one {bot} bot won {won}."
    if share < even:
        bot, opponent, share = opponent, bot, 1 - share
    return f"Skill matters: {bot} beat {opponent} in {percent(share)} of decided games."

"""One scenario across a range of values."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, product
from math import prod
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from warbench.engine.options import Value
from warbench.errors import BadInput, TooLarge
from warbench.lab.batches import Trial
from warbench.lab.changes import with_setting
from warbench.lab.estimates import Estimate, Sums, share_of
from warbench.lab.journal import Journal
from warbench.lab.metrics import Metric, Metrics
from warbench.lab.playtest import Subject, interval_json, subject_of
from warbench.lab.runs import Runner, game_numbers
from warbench.lab.summary import Summary

MOST_POINTS = 400


@dataclass(frozen=True)
class SweepPoint:
    """`share` is the side's share of the games that someone won."""

    values: tuple[Value, ...]
    games: int
    failed: int
    wins: dict[str, int]
    share: Estimate
    metrics: dict[str, Estimate]


@dataclass
class Sweep:
    """`even_share` is the side's share of wins in a fair scenario: a half, with two teams."""

    subject: Subject
    side: str
    names: list[str]
    points: list[SweepPoint]
    metrics: dict[str, Metric]
    even_share: float
    digest: str
    interrupted: bool
    files: dict[str, Path] = field(default_factory=dict)

    @property
    def failed(self) -> int:
        return sum(point.failed for point in self.points)

    def even_points(self) -> list[SweepPoint]:
        """Those that these games cannot tell from even."""
        return [p for p in self.points if p.share.games and p.share.covers(self.even_share)]

    def crossings(self) -> list[tuple[SweepPoint, SweepPoint, float]]:
        """Neighbours in the first value that lie on each side of even, and where a line crosses."""
        found = []
        for rest in dict.fromkeys(point.values[1:] for point in self.points):
            line = [p for p in self.points if p.values[1:] == rest and p.share.games]
            if all(type(point.values[0]) in (int, float) for point in line):
                for a, b in pairwise(sorted(line, key=lambda point: float(point.values[0]))):
                    under, over = a.share.value - self.even_share, b.share.value - self.even_share
                    if under * over < 0:
                        left, right = float(a.values[0]), float(b.values[0])
                        found.append((a, b, left + (right - left) * under / (under - over)))
        return found

    def to_json(self) -> dict[str, Any]:
        def value(point: SweepPoint) -> object:
            return point.values[0] if len(self.names) == 1 else list(point.values)

        points = [
            {
                "value": value(point),
                "games": point.games,
                "wins": point.wins,
                "metrics": {name: interval_json(found) for name, found in point.metrics.items()},
            }
            for point in self.points
        ]
        return {
            "scenario": self.subject.name,
            "bots": self.subject.bots,
            "vary": self.names,
            "side": self.side,
            "points": points,
            "even": [value(point) for point in self.even_points()],
            "failed": self.failed,
            "digest": self.digest,
            "interrupted": self.interrupted,
            "files": {name: str(path) for name, path in self.files.items()},
        }


def run_sweep(
    trial: Trial, vary: Mapping[str, Sequence[object]], side: int, games: int, runner: Runner
) -> Sweep:
    """Every point plays the same seeds, so the curve's shape is surer than its bands suggest."""
    if not 1 <= len(vary) <= 2 or not all(vary.values()):
        raise BadInput("A sweep varies one or two things.", fix="Write --vary OPTION=A,B,C.")
    if prod(map(len, vary.values())) > MOST_POINTS:
        raise TooLarge(f"A sweep may have at most {MOST_POINTS} points.")
    trials: dict[tuple[Value, ...], Trial] = {}
    for given in product(*vary.values()):
        design, settled = trial.design, []
        for name, typed in zip(vary, given, strict=True):
            design, value = with_setting(design, name, typed)
            settled.append(value)
        trials[tuple(settled)] = replace(trial, design=design)
    folders = {values: f"points/{number}" for number, values in enumerate(trials, 1)}
    runner.play({folders[values]: t for values, t in trials.items()}, game_numbers(games))

    subject = subject_of(trial)
    metrics = Metrics(subject.sides, side, subject.measures)
    journals = {values: runner.journal(folder) for values, folder in folders.items()}
    sums = {values: _sums(journal, metrics) for values, journal in journals.items()}
    points, digest = [], hashlib.sha256()
    for values, journal in journals.items():
        summary = Summary(journal.batches())
        digest.update(summary.digest.encode())
        estimates = {
            name: _estimate(metric, sums[values][name], summary)
            for name, metric in metrics.known.items()
        }
        wins = {name: summary.wins[number] for number, name in enumerate(subject.sides)}
        share = share_of(summary.wins[side], summary.finished - summary.draws)
        points.append(SweepPoint(values, summary.games, summary.failed, wins, share, estimates))
    return Sweep(
        subject,
        subject.sides[side],
        list(vary),
        points,
        metrics.known,
        1 / len(set(subject.teams)),
        digest.hexdigest()[:32],
        runner.interrupted,
    )


def _sums(journal: Journal, metrics: Metrics) -> defaultdict[str, Sums]:
    sums = defaultdict[str, Sums](Sums)
    for row in journal.rows():
        for name, value in () if row.failure else metrics.of(row).items():
            sums[name].add(value)
    return sums


def _estimate(metric: Metric, sums: Sums, summary: Summary) -> Estimate:
    if metric.is_yes_no:
        return share_of(round(sums.total), summary.finished)
    mean = summary.mean_of(metric.name.removeprefix("measure:"), sums)
    return mean.within(0, 1) if metric.is_share else mean

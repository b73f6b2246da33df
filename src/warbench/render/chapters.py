"""A record cut into rounds, each with what moved, what was lost and what is worth telling."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

from warbench.engine.record import Line, Record, Step
from warbench.engine.scene import Card, Point, Scene, Token
from warbench.render.scene import Loss, Move, has_map

MOST_TOLD = 9


@dataclass
class Chapter:
    """One round on one table. `scene` is the last sight of that table, `after` what followed."""

    title: str
    scene: Scene
    after: Scene
    steps: list[Step] = field(default_factory=list)
    trails: dict[int, list[Point]] = field(default_factory=dict)
    losses: list[Loss] = field(default_factory=list)
    lost: list[Card] = field(default_factory=list)
    ends_table: bool = False

    @property
    def log(self) -> list[Line]:
        return [line for step in self.steps for line in step.log]

    def moves(self) -> list[Move]:
        units = _units(self.scene)
        return [
            Move(models[0].side, trail, _spread(models))
            for unit, trail in self.trails.items()
            if (models := units.get(unit))
        ]

    def account(self, scores_before: list[float]) -> list[str]:
        """The headlines in order. Of too many, those of the steps that most changed the score."""
        kinds = {line.kind for line in self.log}
        kind = next((kind for kind in ("headline", "note") if kind in kinds), "order")
        told: list[tuple[float, int, str]] = []
        for step in self.steps:
            swing = sum(abs(a - b) for a, b in zip(scores_before, step.scores, strict=False))
            swing += 10 * (step.ending is not None or step.is_edit)
            scores_before = step.scores
            for line in step.log:
                if line.kind in (kind, "referee"):
                    told.append((swing, len(told), line.text))
        chosen = sorted(sorted(told, reverse=True)[:MOST_TOLD], key=lambda entry: entry[1])
        return [text for _, _, text in chosen]


def chapters_of(record: Record) -> list[Chapter]:
    chapters: list[Chapter] = []
    for step, (before, after) in zip(record.steps, pairwise(record.scenes()), strict=True):
        last = chapters[-1] if chapters else None
        if last is None or last.ends_table or last.steps[-1].round != step.round:
            chapters.append(Chapter(before.caption or f"Round {step.round}", before, after))
        chapter = chapters[-1]
        chapter.steps.append(step)
        chapter.after, chapter.ends_table = after, not _same_table(before, after)
        if not chapter.ends_table:
            chapter.scene = after
            _follow(chapter, before, after)
    return chapters


def _same_table(a: Scene, b: Scene) -> bool:
    """Terrain may come and go in a battle, but most of it changes only between battles."""
    if (a.width, a.depth, a.ground) != (b.width, b.depth, b.ground):
        return False
    old, new = ([x.points for x in s.areas if x.look not in ("zone", "objective")] for s in (a, b))
    return not (a.to_scale and old and new) or any(points in new for points in old)


def _follow(chapter: Chapter, before: Scene, after: Scene) -> None:
    was, now = _units(before), _units(after)
    standing = {card.unit for card in before.cards if not card.lost}
    for card in after.cards:
        if card.lost and card.unit >= 0 and card.unit in standing:
            chapter.lost.append(card)
            if card.unit in was and card.unit not in now and after.to_scale:
                chapter.losses.append(Loss(card.side, *_centre(was[card.unit]), card.title))
    if not (has_map(after) and after.to_scale):
        return
    for unit in was.keys() & now.keys():
        # Casualties shift a unit's centre, but only models on new spots have moved.
        spots = {(token.x, token.y) for token in was[unit]}
        if any((token.x, token.y) not in spots for token in now[unit]):
            chapter.trails.setdefault(unit, [_centre(was[unit])]).append(_centre(now[unit]))


def _units(scene: Scene) -> dict[int, list[Token]]:
    units: dict[int, list[Token]] = {}
    for token in scene.tokens:
        if token.unit >= 0:
            units.setdefault(token.unit, []).append(token)
    return units


def _centre(models: list[Token]) -> Point:
    return fmean(token.x for token in models), fmean(token.y for token in models)


def _spread(models: list[Token]) -> float:
    centre = _centre(models)
    return fmean(math.dist(centre, (token.x, token.y)) + token.radius for token in models)

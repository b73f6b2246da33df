"""Rolls an expression die by die, as a player would."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import prod

from warbench.dice import _tree as tree
from warbench.dice._tree import Node

_SHOWN = 60


def _listed(dice: Sequence[str]) -> str:
    more = f" and {len(dice) - _SHOWN:,} more" if len(dice) > _SHOWN else ""
    return " ".join(dice[:_SHOWN]) + more or "no dice"


class Roller:
    """`throw(sides)` gives a number from 1 to `sides`."""

    def __init__(self, throw: Callable[[int], int], depth: int) -> None:
        self.throw = throw
        self.depth = depth
        self.steps: list[str] = []

    def roll(self, node: Node) -> int:
        match node:
            case tree.Number(value):
                return value
            case tree.Pool():
                return self._pool(node)
            case tree.Test(target):
                face = self.throw(6)
                self.steps.append(f"{target}+: {face}")
                return int(face >= target)
            case tree.Sum(terms):
                return sum(sign * self.roll(term) for sign, term in terms)
            case tree.Product(factors):
                return prod(map(self.roll, factors))
            case tree.Extreme(highest, choices):
                return (max if highest else min)(map(self.roll, choices))
            case tree.Comparison(left, sign, right):
                lead = self.roll(left) - self.roll(right)
                return int((lead > 0) - (lead < 0) in tree.COMPARISONS[sign])
            case tree.Versus(left, right):
                return self.roll(left) - self.roll(right)
            case tree.Attack():
                return self._attack(node)

    def _die(self, faces: Sequence[int], reroll: tree.Reroll | None) -> tuple[int, str]:
        """The face, and how it came about."""
        first = faces[self.throw(len(faces)) - 1]
        if not (reroll and reroll.on.matches(first)):
            return first, str(first)
        if reroll.once:
            face = faces[self.throw(len(faces)) - 1]
        else:
            # One throw among the faces that stay: a huge die could take millions of rerolls.
            gone = reroll.on.among(faces)
            below = tree.Showing(-tree.ENDLESS, reroll.on.low - 1).among(faces)
            index = self.throw(len(faces) - gone) - 1
            face = faces[index if index < below else index + gone]
        return face, f"{first}>{face}"

    def _pool(self, pool: tree.Pool) -> int:
        number = self.roll(pool.dice)
        faces = range(1, self.roll(pool.sides) + 1) if pool.sides else pool.faces
        trigger = pool.explode.trigger(faces) if pool.explode else None
        dice: list[tuple[int, str]] = []
        for _ in range(number):
            chain = [self._die(faces, pool.reroll)]
            while trigger and trigger.matches(chain[-1][0]) and len(chain) <= self.depth:
                chain[-1] = chain[-1][0], f"{chain[-1][1]}!"
                chain.append(self._die(faces, pool.reroll))
            if pool.explode and pool.explode.compound:
                chain = [(sum(face for face, _ in chain), "+".join(shown for _, shown in chain))]
            dice += chain
        kept = set(range(len(dice)))
        if keep := pool.keep:
            order = sorted(kept, key=lambda index: dice[index][0], reverse=keep.highest)
            kept = set(order[keep.number :] if keep.drop else order[: keep.number])
        result = sum(pool.score(dice[index][0]) for index in kept)
        shown = [text if index in kept else f"({text})" for index, (_, text) in enumerate(dice)]
        name = f"d{len(faces)}" if pool.sides else pool.name
        total = "" if shown == [str(result)] else f" = {result}"
        self.steps.append(f"{number}{name}: {_listed(shown)}{total}")
        return result

    def _attack(self, attack: tree.Attack) -> int:
        wounds = self.roll(attack.attacks)
        for stage in attack.stages:
            shown, through = [], 0
            for _ in range(wounds):
                face = first = self.throw(6)
                if stage.rerolls(first):
                    face = self.throw(6)
                shown.append(f"{first}>{face}" if stage.rerolls(first) else str(face))
                through += stage.lets_through(face)
            wounds = through
            self.steps.append(f"{stage.name} {stage.target}+: {_listed(shown)} = {wounds} through")
        blows = [self.roll(attack.damage) if attack.damage else 1 for _ in range(wounds)]
        if not attack.against:
            return sum(blows)
        removed = taken = 0
        for blow in blows:
            taken += blow
            if taken >= attack.against.wounds:
                removed, taken = removed + 1, 0
        return min(removed, attack.against.models)

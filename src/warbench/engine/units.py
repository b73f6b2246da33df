"""The unit that an author's own units start from, and what every game does with one."""

# Not compiled: authors subclass it.

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from warbench.engine.moves import radius_of
from warbench.engine.questions import Choice, Question
from warbench.engine.rules import Rule
from warbench.engine.scene import Token
from warbench.engine.table import Table
from warbench.errors import RuleError


@dataclass
class Unit:
    """Subclass it as a dataclass, and add a `health` that runs from 1 (whole) to 0 (lost).

    It may have a `facing`, and a `radius` other than half an inch.
    """

    id: int
    side: int
    name: str
    x: float
    y: float
    points: float

    def __str__(self) -> str:
        return self.name

    def token(self, **looks: Any) -> Token:
        """The unit as it is drawn. `looks` are further fields of `Token`."""
        known: dict[str, Any] = {"radius": radius_of(self), "health": health_of(self)}
        known |= {"facing": getattr(self, "facing", None), "label": _label(self.name)}
        return Token(self.id, self.side, self.name, self.x, self.y, **known | looks)


def _label(name: str) -> str:
    """T2, for Blue Trooper 2."""
    words = name.split() or [""]
    number = words.pop() if len(words) > 1 and words[-1].isdigit() else ""
    return words[-1][:1].upper() + number


U = TypeVar("U", bound=Unit)


def health_of(unit: Any) -> float:
    if not hasattr(unit, "health") and not hasattr(type(unit), "health"):
        raise RuleError(f"Give {type(unit).__name__} a `health`, from 1 (whole) to 0 (lost).")
    return max(0.0, min(1.0, float(unit.health)))


def choose_target(table: Table, rule: Rule, unit: Unit, targets: Sequence[U]) -> U:
    """Ask the unit's side which of the targets it picks."""
    choices = [Choice(rule, rule.name, unit.id, target.id) for target in targets]
    picked = table.ask(Question(rule, unit.side, "Whom does {unit} pick?", choices, unit.id))
    return next(target for target in targets if target.id == picked.target)


@contextmanager
def attacking(table: Table, unit: Unit, target: Unit) -> Iterator[None]:
    """Count an attack in the reports, with the health that the target loses inside the `with`.

    Its damage is the rise in the target's `damage`; or, with no such field, 1 for any harm.
    """
    health, damage = health_of(target), getattr(target, "damage", 0)
    table.attack(unit.id, target.id)
    yield
    if (share := health - health_of(target)) > 0:
        amount = max(1, round(getattr(target, "damage", 0) - damage))
        table.damage(unit.id, target.id, amount, share)
        table.measure("damage", unit.side, amount)
        if health_of(target) == 0:
            table.fell(target.id, target.x, target.y)

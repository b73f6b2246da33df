"""The `Game` that authors write: it works out for itself what the built-in games spell out."""

# Not compiled: declarations.

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from warbench.engine import game, rosters
from warbench.engine.attacks import health_of
from warbench.engine.files.text import TextFile
from warbench.engine.forces import Unit
from warbench.engine.geometry.measure import compass
from warbench.engine.geometry.shapes import circle
from warbench.engine.matchups import Matchup, Measure
from warbench.engine.moves import MoveQuestion
from warbench.engine.options import Values
from warbench.engine.outcome import Piece
from warbench.engine.questions import Choice, Question
from warbench.engine.rulebook import Rulebook
from warbench.engine.scenario import gather
from warbench.engine.scene import Area, Card, Scene, Token, terrain_areas
from warbench.engine.setup import Setup
from warbench.engine.state import field_names
from warbench.engine.table import Table
from warbench.errors import RuleError

_MOST_ON_A_DIAL = 99

_ARGUMENTS = {
    "start": ["setup"],
    "step": ["state", "table"],
    "outcome": ["state"],
    "score": ["state", "side"],
    "scene": ["state"],
    "units": ["state"],
    "attack": ["state", "attacker", "target", "table"],
    "tactics": ["state", "question", "mind"],
    "faults": ["state"],
}


@dataclass
class Duel:
    """One attack, staged. `harm` is how much of its health the target has lost."""

    state: Any
    is_done: bool = False
    harm: float = 0.0
    is_destroyed: bool = False


@dataclass(kw_only=True, eq=False, repr=False)
class Game(game.Game):
    """A game of one's own. `name`, `start`, `step`, `outcome`, `score` and `scene` are required."""

    units: Callable[[Any], Sequence[Any]] | None = None
    """Every `Unit`, lost ones too, for the reports and the referee."""

    attack: Callable[[Any, Any, Any, Table], object] | None = None
    """`attack(state, attacker, target, table)`, for `warbench matchup`."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, arguments in _ARGUMENTS.items():
            _check_function(name, getattr(self, name), arguments)
        if not self.data:
            sides = [f'[[side]]\nname = "Player {n + 1}"\n' for n in range(self.fewest_sides)]
            self.data = {"mirror.toml": "".join(sides)}
        self.ways = self.ways or _ways
        self.describe = self.describe or _describe
        self.refusal = self.refusal or _refusal
        if self.forces is None and rosters.TABLE in self.tables:
            self.forces = rosters.FORCES
        if self.units is not None:
            self.pieces = self.pieces or self._pieces
            self.dials = self.dials or self._dials
            self.place = self.place or self._place
        if self.attack is not None:
            if self.units is None or self.forces is None:
                raise RuleError("A game with an `attack` needs `units` too, and a units.csv.")
            self.matchups = [*self.matchups, self._matchup()]

    def _units_in(self, state: Any) -> Sequence[Any]:
        return self.units(state) if self.units else ()

    def _pieces(self, state: Any) -> list[Piece]:
        units = self._units_in(state)
        return [Piece(u.id, u.side, u.name, u.points, health_of(u), u.x, u.y) for u in units]

    def _dials(self, state: Any) -> list[game.Dial]:
        return [
            game.Dial(unit.id, name.replace("_", " "), unit, name, 0, _MOST_ON_A_DIAL)
            for unit in self._units_in(state)
            for name in field_names(unit)
            if type(getattr(unit, name)) is int and name not in ("id", "side")
        ]

    def _place(self, state: Any, number: int, x: float, y: float, facing: float) -> None:
        for unit in self._units_in(state):
            if unit.id == number:
                unit.x, unit.y = x, y
                if hasattr(unit, "facing"):
                    unit.facing = compass(facing)

    def _matchup(self) -> Matchup:
        about = {"damage": "Damage done to the target", **self.measures}
        counted = [Measure(name, text) for name, text in about.items()]
        destroyed = Measure("destroyed", "The target is destroyed", lambda duel: duel.is_destroyed)
        return Matchup(
            name="attack",
            help="One attack between fresh units, where the first scenario deploys them.",
            stage=self._stage,
            step=self._strike,
            is_done=lambda duel: duel.is_done,
            measures=[*counted, destroyed],
            policy="Any decision takes its first choice.",
            share_lost=lambda duel: duel.harm,
        )

    def _stage(self, book: Rulebook, attacker: Unit, target: Unit, situation: Values) -> Duel:
        tables = {name: book.sheet(name) for name in self.tables}
        inputs = gather(self, _first_scenario(self), dict(book.options), tables)
        lists = [TextFile("list", unit.text) for unit in (attacker, target)]
        inputs = replace(inputs, forces=[*lists, *inputs.forces[2:]])
        return Duel(Setup(self, inputs).new_state())

    def _strike(self, duel: Duel, table: Table) -> None:
        assert self.attack is not None
        units = self._units_in(duel.state)
        attacker, target = (next(u for u in units if u.side == side) for side in (0, 1))
        before = health_of(target)
        self.attack(duel.state, attacker, target, table)
        duel.is_done, duel.harm = True, before - health_of(target)
        duel.is_destroyed = health_of(target) == 0


def _check_function(name: str, function: object, arguments: list[str]) -> None:
    if not inspect.isfunction(function):
        return
    signature, wanted = inspect.signature(function), f"{name}({', '.join(arguments)})"
    try:
        signature.bind(*arguments)
    except TypeError:
        raise RuleError(f"`{name}` is called as {wanted}, but yours takes {signature}.") from None
    if "table" in arguments and next(iter(signature.parameters)) == "table":
        raise RuleError(f"`{name}` is called as {wanted}, so `table` must come last.")


def _ways(state: Any, question: Question) -> list[game.Way]:
    if not isinstance(question, MoveQuestion):
        return []
    stay = question.stay
    return [game.Way(stay, stay.x, stay.y, question.inches, question.turns)]


def _refusal(state: Any, question: Question, choice: Choice) -> str:
    return question.refusal(choice) if isinstance(question, MoveQuestion) else ""


def _describe(state: Any, question: Question, choice: Choice) -> str:
    return question.in_words(choice) if isinstance(question, MoveQuestion) else ""


def _first_scenario(of: game.Game) -> str:
    if not of.scenarios:
        raise RuleError(f"{of.title} has no scenarios. Add a .toml file to its data.")
    return of.scenarios[0]


def new_state(game: game.Game, scenario: str = "", options: Mapping[str, Any] | None = None) -> Any:
    """A scenario's opening state, for a test to stage a position in. By default, the first's."""
    return Setup(game, gather(game, scenario or _first_scenario(game), options)).new_state()


def table_scene(
    setup: Setup,
    tokens: Iterable[Token],
    caption: str = "",
    *,
    ground: str = "grass",
    cards: Iterable[Card] | None = None,
) -> Scene:
    """The scenario's table, terrain and objectives, with the tokens that have any health left.

    With no `cards`, each unit gets one with its health and its row of `units.csv`.
    """
    tokens = list(tokens)
    if cards is None:
        stats = rosters.deployed_stats(setup)
        cards = {t.unit: _card(t, stats.get(t.name, [])) for t in tokens if t.unit >= 0}.values()
    goals = [
        Area("objective", list(circle(goal.x, goal.y, goal.radius).points), goal.name)
        for goal in setup.objectives
    ]
    areas = terrain_areas(setup.battlefield) + goals
    standing = [token for token in tokens if token.health > 0]
    return Scene(setup.width, setup.depth, ground, areas, standing, list(cards), caption=caption)


def _card(token: Token, listed: list[tuple[str, str]]) -> Card:
    stats = [*listed, ("Health", f"{max(0.0, token.health):.0%}")]
    is_lost = token.health <= 0
    notes = [] if is_lost else list(token.status)
    return Card(token.unit, token.side, token.name, stats=stats, notes=notes, lost=is_lost)

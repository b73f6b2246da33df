"""Exact odds for a volley, an assault and an order check, from the rules themselves."""

# Not compiled: declarations and set-up.

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field

from warbench.engine.forces import Unit
from warbench.engine.geometry.battlefield import Battlefield
from warbench.engine.matchups import Matchup, Measure
from warbench.engine.options import Option, Values
from warbench.engine.questions import NOBODY, Choice, Question
from warbench.engine.rulebook import Rulebook
from warbench.engine.state import copy_state
from warbench.engine.table import Table
from warbench.errors import BadInput
from warbench.games.squad_war import action_phase, close_combat, shooting
from warbench.games.squad_war.casualties import DEFENDER_ALLOCATES, take_saves
from warbench.games.squad_war.heroes_and_monsters import Blows
from warbench.games.squad_war.leadership import is_led, passes_check
from warbench.games.squad_war.orders import volley_of
from warbench.games.squad_war.profiles import MOST_MODELS, Design
from warbench.games.squad_war.shooting import FULL, HALF, SNAP, Volley
from warbench.games.squad_war.snap_fire import SNAP_FIRE
from warbench.games.squad_war.state import Battle, Squad
from warbench.games.squad_war.suppression import is_suppressing
from warbench.games.squad_war.tables import rules_of
from warbench.games.squad_war.tactics.details import best_template

_RATES = {"open-fire": FULL, "on-my-target": FULL, "advance": HALF, "snap-fire": SNAP}
_NO_TERRAIN = Battlefield(1000.0, 1000.0, [])
_APART = 100.0


def _markers(name: str, help: str, default: int = 0) -> Option:
    return Option(name, default, help, high=12)


def _battle(book: Rulebook, *units: Unit) -> Battle:
    """The units, each on a side of its own and far from the other, in close ranks facing south."""
    squads = [Squad(side, side, unit.name, unit.design) for side, unit in enumerate(units)]
    for squad in squads:
        pitch = 2 * squad.profile.radius + 0.3
        for index, model in enumerate(squad.models):
            model.x = _APART + pitch * (index % 4)
            model.y = _APART * (1 + squad.side) + pitch * (index // 4)
        squad.on_table = True
        squad.survey()
    return Battle(rules_of(book), _NO_TERRAIN, [], squads, [])


def _join(battle: Battle, squad: Squad) -> None:
    """Put a Force Leader with the unit."""
    leaders = [it for it in battle.rules.profiles.values() if it.is_force_leader]
    if not leaders:
        raise BadInput("The table of models has no Force Leader.")
    design = Design(leaders[0], [leaders[0].weapon])
    leader = Squad(len(battle.squads), squad.side, leaders[0].name, design)
    leader.models[0].x, leader.models[0].y = squad.x, squad.y
    leader.on_table = True
    leader.survey()
    battle.squads.append(leader)


def _standing(squad: Squad) -> Hashable:
    """What the rest of an attack can depend on."""
    return squad.has_leader, tuple((it.weapon.name, it.wounds) for it in squad.models)


def _cheapest_or_dearest(state: object, question: Question) -> int:
    return 0 if question.rule is DEFENDER_ALLOCATES else len(question.choices) - 1


def _share_lost(squad: Squad, before: float) -> float:
    return (before - _worth(squad)) / squad.design.points if squad.design.points else 0.0


def _worth(squad: Squad) -> float:
    profile = squad.profile
    return (
        sum((profile.points + it.weapon.points) * it.wounds for it in squad.models) / profile.wounds
    )


# A volley


@dataclass
class Firing:
    """`fired` counts the pools resolved, and is -1 until a snap firer has passed its check."""

    battle: Battle
    volley: Volley
    fired: int = field(init=False)

    def __post_init__(self) -> None:
        target = self.volley.target
        self.fired = -1 if self.volley.rate == SNAP else 0
        self.models, self.wounds, self.worth = (
            len(target.models),
            target.wounds_left(),
            _worth(target),
        )

    def is_done(self) -> bool:
        return self.fired >= len(self.volley.pools) or not self.volley.target.on_table

    def step(self, table: Table) -> None:
        volley = self.volley
        if self.fired >= 0:
            shooting.fire_pool(self.battle.rules, volley, volley.pools[self.fired], table)
            self.fired += 1
        elif passes_check(self.battle, volley.firer, SNAP_FIRE, table):
            self.fired = 0
        else:
            self.fired = len(volley.pools)

    def marks(self) -> bool:
        volley = self.volley
        return is_suppressing(volley.hits, volley.saves, len(volley.target.models))

    def key(self) -> Hashable:
        volley = self.volley
        covered = tuple(model.wounds for model in volley.covered)
        return self.fired, self.marks() or (volley.hits,), covered, _standing(volley.target)


def _stage_volley(book: Rulebook, attacker: Unit, target: Unit, when: Values) -> Firing:
    battle = _battle(book, attacker, target)
    firer, victim = battle.squads
    firer.markers = when.integer("markers")
    inches, order = when.number("range"), when.text("order")
    volley = Volley(firer, victim, _RATES[order], inches, when.flag("concealed"))
    shooting.aim(battle.rules, volley, firer.models, when.flag("gone_to_ground"))
    if not volley.pools:
        raise BadInput(f'{attacker.kind} has no weapon that reaches {inches:g}".')
    if order == "on-my-target":
        volley.covered = best_template(battle, volley)
    return Firing(battle, volley)


def _preview_volley(battle: Battle, question: Question, choice: Choice) -> Firing | None:
    if choice.target == NOBODY or volley_of(battle, choice) is None:
        return None
    battle = copy_state(battle)
    volley = volley_of(battle, choice)
    assert volley is not None
    if choice.rule is action_phase.ON_MY_TARGET:
        volley.covered = best_template(battle, volley)
    # Leave behind the units that play no part, since the state is copied at every roll.
    helpers = battle.standing(volley.firer.side) if volley.rate == SNAP else []
    return Firing(Battle(battle.rules, battle.field, [], helpers, []), volley)


def _specials_lost(firing: Firing) -> int:
    target = firing.volley.target
    usual = target.profile.weapon
    carried = sum(weapon is not usual for weapon in target.design.weapons)
    return carried - sum(model.weapon is not usual for model in target.models)


VOLLEY = Matchup(
    "volley",
    "One unit shoots at another.",
    _stage_volley,
    Firing.step,
    Firing.is_done,
    [
        Measure("kills", "Models killed", lambda it: it.models - len(it.volley.target.models)),
        Measure("wounds", "Wounds lost", lambda it: it.wounds - it.volley.target.wounds_left()),
        Measure("marker", "The target is suppressed, if it lives", lambda it: int(it.marks())),
        Measure("upgrades_lost", "Heavy and special weapons that it has lost", _specials_lost),
    ],
    [
        Option("range", 12.0, "Inches from leader to leader.", high=600),
        Option("order", "open-fire", "How the unit fires.", choices=tuple(_RATES)),
        Option("concealed", False, "The target is in or behind terrain."),
        Option("gone_to_ground", False, "The target has gone to ground."),
        _markers("markers", "The firer's markers, for the check that snap fire needs."),
    ],
    "The defender gives up its cheapest models, and the attacker picks the dearest. Snap fire "
    "includes its Leadership check; other orders are taken as obeyed. The template goes where it "
    "covers most worth, on a target in close ranks of four.",
    _cheapest_or_dearest,
    Firing.key,
    lambda it: _share_lost(it.volley.target, it.worth),
    _preview_volley,
)


# An assault


@dataclass
class Fight:
    """The blows, each save and the check take a step each, so that equal positions merge."""

    battle: Battle
    front: int
    exchanges: int = 0
    has_struck: bool = False
    saves: int = 0
    loser: int = NOBODY

    def __post_init__(self) -> None:
        self.models = [len(squad.models) for squad in self.battle.squads[:2]]
        self.worth = _worth(self.battle.squads[1])

    def is_done(self) -> bool:
        return self.loser != NOBODY or self.exchanges >= self.battle.rules.exchanges

    def step(self, table: Table) -> None:
        battle, turn = self.battle, self.exchanges % 2
        striker, target = battle.squads[turn], battle.squads[1 - turn]
        blows = Blows()
        if not self.has_struck:
            fighters = min(self.front, len(striker.models))
            hits = close_combat.roll_blows(battle, striker, target, fighters, table)
            self.saves = close_combat.land_blows(battle, striker, target, hits, blows, table)
            self.has_struck = True
        elif self.saves > 0:
            take_saves(striker, target, 1, 0, [], table)
            self.saves -= 1
            blows.saves = 1
        else:
            if not close_combat.stands(battle, target, table):
                self.loser = 1 - turn
            self.exchanges += 1
            self.has_struck = False
        if not target.on_table:
            self.loser = 1 - turn
        elif self.has_struck and self.saves == 0:
            close_combat.take_markers([striker], target, blows, table)

    def key(self) -> Hashable:
        first, second = self.battle.squads[:2]
        if self.is_done():
            return self.loser, _worth(second), len(first.models), len(second.models)
        # Past the point where Nerve is 0, more markers change nothing.
        markers = [min(it.markers, it.profile.nerve + 1) for it in (first, second)]
        moment = (self.exchanges, self.has_struck, self.saves)
        return *moment, *markers, _standing(first), _standing(second)

    def lost(self, side: int) -> int:
        return self.models[side] - len(self.battle.squads[side].models)


def _stage_assault(book: Rulebook, attacker: Unit, target: Unit, when: Values) -> Fight:
    battle = _battle(book, attacker, target)
    for squad, prefix in zip(list(battle.squads), ("", "target_"), strict=True):
        squad.markers = when.integer(f"{prefix}markers")
        if when.flag(f"{prefix}led") and not squad.profile.is_force_leader:
            _join(battle, squad)
    return Fight(battle, when.integer("in_contact"))


def _preview_assault(battle: Battle, question: Question, choice: Choice) -> Fight | None:
    if choice.rule is not action_phase.ASSAULT:
        return None
    squads = copy_state([battle.squads[choice.unit], battle.squads[choice.target]])
    staged = Battle(battle.rules, battle.field, [], squads, [])
    if is_led(battle, battle.squads[choice.target]):
        _join(staged, squads[1])
    if question.rule is action_phase.ORDERS:
        squads[0].markers = max(0, squads[0].markers - 1)  # The order has been obeyed.
    if is_suppressing(squads[1].hits_taken, squads[1].saves_rolled, len(squads[1].models)):
        squads[1].markers += 1
    return Fight(staged, MOST_MODELS)


ASSAULT = Matchup(
    "assault",
    "A close combat, from the first blow until one unit runs or dies. It leaves out what "
    "depends on the table: defensive fire, pushes, throws and models cut down as they flee.",
    _stage_assault,
    Fight.step,
    Fight.is_done,
    [
        Measure("wins", "The target runs or dies", lambda it: int(it.loser == 1)),
        Measure("loses", "The attacker runs or dies", lambda it: int(it.loser == 0)),
        Measure("kills", "The target's models killed", lambda it: it.lost(1)),
        Measure("losses", "The attacker's models killed", lambda it: it.lost(0)),
    ],
    [
        _markers("markers", "The attacker's markers."),
        _markers("target_markers", "The target's markers."),
        Option("led", False, "A Force Leader helps the attacker's checks."),
        Option("target_led", False, "A Force Leader helps the target's checks."),
        Option("in_contact", MOST_MODELS, "The most models of a unit that strike.", low=1, high=30),
    ],
    "The defender gives up its cheapest models, and the attacker picks the dearest. Every model "
    "strikes, up to in_contact.",
    _cheapest_or_dearest,
    Fight.key,
    lambda it: _share_lost(it.battle.squads[1], it.worth),
    _preview_assault,
)


# An order check


@dataclass
class Order:
    battle: Battle
    squad: Squad
    listens: bool
    obeyed: bool | None = None

    def __post_init__(self) -> None:
        self.markers = self.squad.markers

    def step(self, table: Table) -> None:
        self.obeyed = action_phase.obeys(self.battle, self.squad, table)
        if self.obeyed and self.listens:
            action_phase.listen_up(self.battle, self.squad, table)


def _stage_order(book: Rulebook, unit: Unit, _: Unit, when: Values) -> Order:
    battle = _battle(book, unit)
    squad = battle.squads[0]
    squad.markers, squad.has_leader = when.integer("markers"), not when.flag("leaderless")
    if when.flag("led") and not squad.profile.is_force_leader:
        _join(battle, squad)
    return Order(battle, squad, when.flag("listen_up"))


def _preview_order(battle: Battle, question: Question, choice: Choice) -> Order | None:
    if question.rule is not action_phase.ORDERS or battle.squads[question.unit].markers == 0:
        return None
    battle = copy_state(battle)
    return Order(battle, battle.squads[question.unit], choice.rule is action_phase.LISTEN_UP)


ORDER_CHECK = Matchup(
    "order",
    "A suppressed unit is given an order.",
    _stage_order,
    Order.step,
    lambda it: it.obeyed is not None,
    [
        Measure("obeys", "The order is obeyed", lambda it: int(it.obeyed)),
        Measure("removed", "Markers removed", lambda it: it.markers - it.squad.markers),
    ],
    [
        _markers("markers", "The unit's markers.", 1),
        Option("led", False, "A Force Leader is with it."),
        Option("leaderless", False, "Its own leader is dead."),
        Option("listen_up", False, "The order is Listen Up."),
    ],
    "The check holds no decisions.",
    preview=_preview_order,
    needs_target=False,
)

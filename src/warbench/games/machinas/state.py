"""The pack on the road, and the figures that never change during a game."""

from __future__ import annotations

from typing import Final

from warbench.engine.plain import Fixed, Plain
from warbench.engine.questions import NOBODY
from warbench.engine.rules import Rule

# What kit can add to. Each is a column of the kit table, and an index into `mods`.
MODS: Final = [
    "passing",
    "straight",
    "straight_free",
    "blocking",
    "shot_free",
    "armour",
    "rear_armour",
    "bash",
    "braced",
    "control",
]
PASSING: Final = 0
STRAIGHT: Final = 1
STRAIGHT_FREE: Final = 2
BLOCKING: Final = 3
SHOT_FREE: Final = 4
ARMOUR: Final = 5
REAR_ARMOUR: Final = 6
BASHING: Final = 7
BRACED: Final = 8
HANDLING: Final = 9

UNLIMITED: Final = -1

# Where a car is.
RUNNING: Final = 0
WAITING: Final = 1
WRECKED: Final = 2
GAVE_UP: Final = 3

# What a car has declared for the turn.
NO_ORDER: Final = 0
DRAFTING: Final = 1
PULLED_OUT: Final = 2
BRAKING: Final = 3

# What the next step does.
LINING_UP: Final = 0
DECLARING: Final = 1
ROLLING_EVENTS: Final = 2
CHALLENGING: Final = 3
FLAGGED: Final = 4
SHOPPING: Final = 5
OVER: Final = 6


class Size(Fixed):
    """A row of the size table. `cards` is how often a random car has this size."""

    def __init__(self, number: int, name: str) -> None:
        self.number = number
        self.name = name
        self.weight = 0
        self.passing = 0
        self.bash = 0
        self.hits = 1
        self.cost = 0.0
        self.cards = 0


class Kit(Fixed):
    """A row of the kit table: a weapon, a defence, a feature or a driver's signature."""

    def __init__(self, number: int, rule: Rule, kind: str) -> None:
        self.number = number
        self.rule = rule
        self.name = rule.name
        self.kind = kind
        self.weight = 0
        self.cost = 0.0
        self.mount = ""
        self.special = ""
        self.power = 0
        self.uses = UNLIMITED
        self.mods = [0] * len(MODS)
        self.is_system = False  # Damage can knock it out, and a season's winnings can buy it.


class Design(Fixed):
    """A car as its list gives it."""

    def __init__(self, name: str, size: Size, savvy: int, tech: int, speed: int, kit: list[Kit]):
        self.name = name
        self.size = size
        self.savvy = savvy
        self.tech = tech
        self.speed = speed
        self.kit = kit

    def stats(self) -> tuple[int, int, int]:
        return self.savvy, self.tech, self.speed


class Habits(Fixed):
    """A row of the solo table. Each `_on` is the least that a d6 must show."""

    def __init__(self) -> None:
        self.attack_on = 0
        self.counter_on = 0
        self.drop_back_on = 0
        self.limited_on = 0
        self.spends = 0
        self.sprint = 0
        self.helps_allies = False


class Settings(Fixed):
    """The options and tables, copied once into typed fields. `options.py` explains each."""

    def __init__(self) -> None:
        self.sizes: list[Size] = []
        self.kit: list[Kit] = []
        self.stat_costs: list[list[float]] = []  # For each stat, what each level adds.
        self.events: list[str] = []
        self.habits: dict[str, Habits] = {}
        self.curves: list[bool] = []
        self.prizes: list[int] = []
        self.is_chase = False
        self.is_season = False
        self.damage = ""
        self.victims_drop = ""
        self.drop_back = ""
        self.solo_rules = ""
        self.uses_slots = False
        self.laps = 0
        self.races = 0
        self.bonus_limit = 0
        self.draft_bonus = 0
        self.lap_bonus = 0
        self.repeat_penalty = 0
        self.control_needs = 0
        self.bash_wrecks_by = 0
        self.random_items = 0
        self.reinforcements = False
        self.road_ahead = False
        self.ahead_prolongs = False
        self.chase_bonus = 0
        self.curve_on = 0
        self.quit_die = 0
        self.turn_limit = 0
        self._odds: object = None  # The tactician's `OddsBook`.


class Fitting(Plain):
    """A piece of kit on a car."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.uses = kit.uses
        self.is_lost = False

    def is_ready(self) -> bool:
        return not self.is_lost and self.uses != 0


class Car(Plain):
    """`savvy`, `tech` and `speed` are as they stand now, after weight and damage.

    A car that `is_blank` has yet to be rolled up, in its design's size if it `keeps_size`.
    """

    def __init__(self, number: int, side: int, team: int, design: Design) -> None:
        self.id = number
        self.side = side
        self.team = team
        self.name = design.name
        self.design = design
        self.size = design.size
        self.kit = [Fitting(kit) for kit in design.kit]
        self.is_blank = False
        self.keeps_size = False
        self.is_quarry = False
        self.cost = 0.0
        self.mods = [0] * len(MODS)
        self.status = RUNNING
        self.savvy = 0
        self.tech = 0
        self.speed = 0
        self.top_speed = 0
        self.hits = 0
        self.bonus_dice = 0
        self.is_damaged = False
        self.has_bad_engine = False
        self.sabotaged: list[int] = []
        # This turn only.
        self.order = NO_ORDER
        self.overtakes = 0
        self.surge = 0
        self.is_new = False
        # A season.
        self.points = 0
        self.wins = 0
        self.purse = 0.0

    def ready(self, special: str) -> Fitting | None:
        """The first usable piece of kit that has this special rule."""
        for fitting in self.kit:
            if fitting.kit.special == special and fitting.is_ready():
                return fitting
        return None


class Pool(Plain):
    """What a car is about to roll. `dice` may be below 0 until its `bonus` dice are added."""

    def __init__(self, car: Car, dice: int, free: int = 0) -> None:
        self.car = car
        self.dice = dice
        self.free = free
        self.bonus = 0
        self.may_boost = True


class Road(Plain):
    """The whole game. `pack` runs from the leader back, and `queue` holds the cars yet to act.

    `turn` starts again with each race of a season, and `round` does not. `pools` and `weapon`
    describe the roll being prepared, for whoever is asked about it.
    """

    def __init__(self, settings: Settings, cars: list[Car], teams: list[int]) -> None:
        self.settings = settings
        self.cars = cars
        self.teams = teams
        self.pack = [car for car in cars if car.status == RUNNING]
        self.queue: list[Car] = []
        self.pools: list[Pool] = []
        self.weapon: Kit | None = None
        self.phase = LINING_UP
        self.round = 1
        self.turn = 1
        self.race = 1
        self.is_curve = False
        self.next_is_curve = False
        # A chase.
        self.delays = 0
        self.killer = NOBODY
        self.is_piled_up = False
        self.has_stuck = False

    def place(self, car: Car) -> int:
        """0 for the leader, and -1 for a car that is not in the pack."""
        for place in range(len(self.pack)):
            if self.pack[place] is car:
                return place
        return -1

    def ahead_of(self, car: Car) -> Car | None:
        place = self.place(car)
        return self.pack[place - 1] if place > 0 else None

    def behind(self, car: Car) -> Car | None:
        place = self.place(car)
        return self.pack[place + 1] if 0 <= place < len(self.pack) - 1 else None

    def swap(self, one: Car, other: Car) -> None:
        here, there = self.place(one), self.place(other)
        self.pack[here], self.pack[there] = other, one

    def quarry(self) -> Car:
        return self.cars[0]

    def last_turn(self) -> int:
        settings = self.settings
        return settings.turn_limit if settings.is_chase else settings.laps * len(settings.curves)

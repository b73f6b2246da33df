"""Entry Cost, the limits on a car, and random lists."""

# Not compiled: read once, when a game is set up.

from __future__ import annotations

from collections import Counter

from warbench.engine.files.text import TextFile
from warbench.engine.forces import Cost, Force, Forces, Item, Unit
from warbench.engine.luck import Luck
from warbench.engine.rulebook import Rulebook
from warbench.engine.scene import Card
from warbench.games.machinas.garage import (
    SIZE,
    can_fit,
    capacity_of,
    entry_cost,
    excess_load,
    load_of,
    make_ready,
)
from warbench.games.machinas.lists import HIGHEST_STAT, Entry, read_entries
from warbench.games.machinas.passing import PASS_ROLL
from warbench.games.machinas.scene import card_of
from warbench.games.machinas.start import MOST_CARS, STANDARD_STAT
from warbench.games.machinas.state import UNLIMITED, Car, Design, Road, Settings
from warbench.games.machinas.tables import STATS, settings_of

MOST_SIGNATURES = 2
_TYPICAL_COST = 16


def car_of(settings: Settings, design: Design, side: int = 0) -> Car:
    """A fresh car, alone on its side."""
    car = Car(side, side, side, design)
    make_ready(settings, car)
    return car


def read(file: TextFile, book: Rulebook) -> Force:
    title, entries = read_entries(file, book)
    force = Force(title, [])
    for entry in entries:
        unit = _unit(settings_of(book), entry)
        force.units += [unit] * entry.count
        force.problems += _problems(book, unit)
        force.warnings += _warnings(settings_of(book), unit, entry)
    if len(force.units) > MOST_CARS:
        force.problems.append(f"There are {len(force.units)} cars, and the road holds {MOST_CARS}.")
    return force


def _stats(design: Design) -> list[int]:
    return [design.savvy, design.tech, design.speed]


def _unit(settings: Settings, entry: Entry) -> Unit:
    size = entry.size
    assert size is not None
    savvy, tech, speed = (entry.stats.get(name, STANDARD_STAT) for name in STATS)
    design = Design(entry.name or size.name, size, savvy, tech, speed, entry.kit)
    costs = [Cost(size.name, 1, size.cost)]
    costs += map(Cost, STATS, _stats(design), settings.stat_costs)
    costs += [Cost(item.name, count, item.cost) for item, count in Counter(entry.kit).items()]
    load = f"{load_of(settings, entry.kit)} of {capacity_of(settings, size)}"
    reading = f"{size.name} (size {size.number}), {', '.join(_lines(design))}; "
    reading += f"{'slots' if settings.uses_slots else 'weight'} {load}"
    if missing := [name for name in STATS if name not in entry.stats]:
        reading += f"; {STANDARD_STAT} assumed for {', '.join(missing)}"
    return Unit(design.name, costs, design, _text(design), reading, design.name)


def _lines(design: Design) -> list[str]:
    stats = ", ".join(f"{name} {value}" for name, value in zip(STATS, _stats(design), strict=True))
    return [stats, ", ".join(item.name for item in design.kit)] if design.kit else [stats]


def _text(design: Design) -> str:
    return "\n  ".join([f"{design.name}: {design.size.name}", *_lines(design)])


def _problems(book: Rulebook, unit: Unit) -> list[str]:
    design: Design = unit.design
    problems = []
    points, allowed = sum(_stats(design)), book.options.integer("stat_points")
    if points > allowed:
        problems.append(
            f"{unit.name}'s stats add up to {points}, and stat_points allows {allowed}."
        )
    signatures = sum(item.kind == "signature" for item in design.kit)
    if signatures > MOST_SIGNATURES:
        problems.append(f"{unit.name} has {signatures} signatures; the most is {MOST_SIGNATURES}.")
    for item, count in Counter(design.kit).items():
        if count > 1 and item.uses == UNLIMITED:
            problems.append(
                f"{unit.name} has {item.name} twice; only kit that runs out can repeat."
            )
    if 0 < (limit := book.options.integer("cost_limit")) < unit.points:
        problems.append(f"{unit.name} costs {unit.points:g}, and cost_limit allows {limit}.")
    return problems


def _warnings(settings: Settings, unit: Unit, entry: Entry) -> list[str]:
    warnings, car = [], car_of(settings, unit.design)
    if excess := excess_load(settings, car):
        left = f"Speed {car.speed} and Tech {car.tech}"
        warnings.append(f"{unit.name} is overweight by {excess}, which leaves it {left}.")
    if entry.stated is not None and entry.stated not in (unit.points, unit.points * entry.count):
        warnings.append(f"{unit.name} is listed at {entry.stated:g}, but costs {unit.points:g}.")
    return warnings


def items(book: Rulebook) -> list[Item]:
    settings = settings_of(book)
    stats = zip(STATS, settings.stat_costs, strict=True)
    return [
        *(
            Item(size.name, "size", size.cost, "sizes", "cost", SIZE.name)
            for size in settings.sizes
        ),
        *(Item(name, "stat", cost, "stats", "cost", PASS_ROLL.name) for name, cost in stats),
        *(Item(item.name, item.kind, item.cost, "kit", "cost") for item in settings.kit),
    ]


def random_list(book: Rulebook, points: float, luck: Luck) -> str:
    cars: list[str] = []
    left = points
    for remaining in range(min(MOST_CARS // 2, max(1, round(points / _TYPICAL_COST))), 0, -1):
        budget = min(left / remaining, book.options.integer("cost_limit") or left)
        design = _random_design(book, f"Car {len(cars) + 1}", budget, luck)
        left -= entry_cost(settings_of(book), design, design.kit)
        cars.append(_text(design))
    return "\n\n".join(cars) + "\n"


def _random_design(book: Rulebook, name: str, budget: float, luck: Luck) -> Design:
    settings = settings_of(book)
    size = settings.sizes[luck.below(len(settings.sizes))]
    stats, budget = [1, 1, 1], budget - size.cost - sum(settings.stat_costs)
    for _ in range(book.options.integer("stat_points") - len(stats) - luck.below(3)):
        stat = luck.below(len(stats))
        if stats[stat] < HIGHEST_STAT and settings.stat_costs[stat] <= budget:
            stats[stat] += 1
            budget -= settings.stat_costs[stat]
    design, shelf = Design(name, size, stats[0], stats[1], stats[2], []), list(settings.kit)
    while shelf and budget > 0:
        item = shelf.pop(luck.below(len(shelf)))
        signatures = sum(part.kind == "signature" for part in [*design.kit, item])
        fits = signatures <= MOST_SIGNATURES and can_fit(settings, size, design.kit, item)
        if fits and item.cost <= budget:
            design.kit.append(item)
            budget -= item.cost
    return design


def card(unit: Unit, book: Rulebook) -> Card:
    settings = settings_of(book)
    car = car_of(settings, unit.design)
    printed = card_of(Road(settings, [car], [0]), car)
    printed.subtitle += f", Entry Cost {unit.points:g}"
    printed.notes = [f"{item.name}. {item.rule.text}" for item in dict.fromkeys(car.design.kit)]
    return printed


FORCES = Forces(read, items, random_list, card)

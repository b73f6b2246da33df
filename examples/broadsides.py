"""A duel of two ships with secret orders. It has no table, and is small enough to solve."""

from dataclasses import dataclass

import warbench as wb

LAST_ROUND = 8

ORDERS = wb.Rule("Orders", "Both captains write an order, and then show it.")
FIRE = wb.Rule("Fire", "Empty the guns and roll 2 dice. Each {hit-on}+ hits the enemy's hull.")
LOAD = wb.Rule("Load", "Load the guns.")
EVADE = wb.Rule("Evade", "The ship cannot be hit, and cannot evade in the next round.")


@dataclass
class Ship:
    name: str
    hull: int = 3
    loaded: bool = True
    evading: bool = False


@dataclass
class Sea:
    setup: wb.Setup
    ships: list[Ship]
    round: int = 1


def orders(ship, side):
    choices = [wb.Choice(ORDERS, "Hold") if ship.evading else wb.Choice(EVADE, "Evade")]
    choices.append(wb.Choice(FIRE, "Fire") if ship.loaded else wb.Choice(LOAD, "Load"))
    return wb.Question(ORDERS, side, "Your orders?", choices)


@wb.rule(FIRE)
def fire(sea, side, table):
    enemy = sea.ships[1 - side]
    sea.ships[side].loaded = False
    if enemy.evading:
        table.tell(EVADE, "{} turns away from the broadside.", enemy.name)
        return
    hits = table.successes(FIRE, wb.by_side(side), 2, sea.setup.options["hit-on"])
    enemy.hull = max(0, enemy.hull - hits)
    table.headline(FIRE, "{} fires, and hits with {} of 2.", sea.ships[side].name, hits)


def step(sea, table):
    answers = table.ask_together([orders(ship, side) for side, ship in enumerate(sea.ships)])
    for ship, answer in zip(sea.ships, answers, strict=True):
        ship.evading = answer.rule is EVADE
        ship.loaded = ship.loaded or answer.rule is LOAD
    for side, answer in enumerate(answers):
        if answer.rule is FIRE:
            fire(sea, side, table)
    sea.round += 1


def outcome(sea):
    afloat = all(ship.hull for ship in sea.ships)
    if afloat and sea.round <= LAST_ROUND:
        return None
    lead = sea.ships[0].hull - sea.ships[1].hull
    return wb.Outcome([0 if lead > 0 else 1] if lead else [], "Nightfall" if afloat else "Sunk")


def score(sea, side):
    guns = sea.ships[side].loaded - sea.ships[1 - side].loaded
    return (sea.ships[side].hull - sea.ships[1 - side].hull) / 3 + guns / 10


def scene(sea):
    cards = []
    for side, ship in enumerate(sea.ships):
        stats = [("Hull", ship.hull), ("Guns", "loaded" if ship.loaded else "empty")]
        cards.append(wb.Card(wb.NOBODY, side, ship.name, stats=stats))
    return wb.Scene(cards=cards, caption=f"Round {min(sea.round, LAST_ROUND)}")


GAME = wb.Game(
    name="broadsides",
    title="Broadsides",
    start=lambda setup: Sea(setup, [Ship(side.name) for side in setup.sides]),
    step=step,
    outcome=outcome,
    score=score,
    scene=scene,
    options=[wb.Option("hit-on", 4, "The roll that hits.", low=2, high=6)],
)

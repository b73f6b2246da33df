"""A small skirmish. Change anything, then run `warbench check` on this file."""

from dataclasses import dataclass

import warbench as wb

UNITS = """name, points, move, reach, dice, wounds
Trooper, 10, 6, 10, 2, 3
Scout, 8, 9, 8, 2, 2
Gunner, 14, 4, 14, 3, 3
"""
MIRROR = """title = "Hold the beacon"
map = { width = 30, depth = 30 }
side = [{ name = "Blue", force = "patrol.txt", zone = [0, 0, 30, 4] },
        { name = "Red", force = "patrol.txt", zone = [0, 26, 30, 4] }]
terrain = [{ kind = "ruins", rect = [9, 9, 12, 4] }, { kind = "ruins", rect = [9, 17, 12, 4] }]
objective = [{ name = "Beacon", at = [15, 15], radius = 3 }]
"""

TURNS = wb.Rule("Turns", "Each round, every unit moves and then shoots, in an order drawn by lot.")
MOVE = wb.Rule("Move", "A unit goes up to its move in a straight line.")
SHOOT = wb.Rule("Shoot", "Roll a unit's dice at an enemy in reach. Each {hit-on}+ is a hit.")
COVER = wb.Rule("Cover", "A unit in ruins is 1 harder to hit.")


@dataclass
class Fighter(wb.Unit):
    move: float  # A field with no default is a column of UNITS.
    reach: float
    dice: int
    wounds: int
    damage: int = 0
    acted_in: int = 0

    @property
    def health(self):
        return 1 - self.damage / self.wounds


@dataclass
class Battle:
    setup: wb.Setup
    units: list[Fighter]
    round: int = 1


def step(battle, table):
    """One unit's turn. Every die and every decision comes from the table."""
    living = [unit for unit in battle.units if unit.health > 0]
    ready = [unit.id for unit in living if unit.acted_in < battle.round]
    if not ready:
        battle.round += 1
        return
    unit = battle.units[table.draw(TURNS, wb.NOBODY, ready)]
    unit.acted_in = battle.round
    enemies = [other for other in living if other.side != unit.side]
    goals = battle.setup.objectives + enemies  # For bots. A person may go anywhere legal.
    wb.move(table, MOVE, battle.setup, unit, unit.move, goals, avoid=living)
    if targets := [enemy for enemy in enemies if wb.distance(unit, enemy) <= unit.reach]:
        shoot(battle, unit, wb.choose_target(table, SHOOT, unit, targets), table)


@wb.rule(SHOOT)
def shoot(battle, unit, target, table):
    needed = battle.setup.options["hit-on"]
    if battle.setup.battlefield.in_cover(target.x, target.y):
        needed += 1
        table.tell(COVER, "{} is in cover.", target)
    hits = table.successes(SHOOT, unit.id, unit.dice, needed)
    table.headline(SHOOT, "{} shoots at {}. Hits: {}.", unit, target, hits)
    with wb.attacking(table, unit, target):  # This feeds the reports.
        target.damage = min(target.wounds, target.damage + hits)


def outcome(battle):
    living = [unit for unit in battle.units if unit.health > 0]
    if len({unit.side for unit in living}) == 1:
        return wb.Outcome([living[0].side], "Wiped out the enemy")
    if battle.round > 6:
        beacon = battle.setup.objectives[0]
        near = [unit.side for unit in living if wb.distance(unit, beacon) <= beacon.radius]
        lead = near.count(0) - near.count(1)
        return wb.Outcome([0 if lead > 0 else 1] if lead else [], "Units at the beacon")
    return None


def score(battle, side):
    """How well a side stands, from about -1 to 1. Bots choose whatever raises it."""
    beacon, total = battle.setup.objectives[0], 0
    for unit in [unit for unit in battle.units if unit.health > 0]:
        worth = 1 + unit.health - wb.distance(unit, beacon) / 20
        worth += 0.15 if battle.setup.battlefield.in_cover(unit.x, unit.y) else 0
        total += worth if unit.side == side else -worth
    return total / len(battle.units)


def scene(battle):
    tokens = [unit.token(shape="infantry", ranges=[unit.reach]) for unit in battle.units]
    return wb.table_scene(battle.setup, tokens, f"Round {min(battle.round, 6)}")


GAME = wb.Game(
    name="raid",
    start=lambda setup: Battle(setup, wb.deploy(setup, Fighter)),
    step=step, outcome=outcome, score=score, scene=scene,
    units=lambda battle: battle.units, attack=shoot,
    data={"units.csv": UNITS, "patrol.txt": "2 Troopers\nScout\nGunner", "mirror.toml": MIRROR},
    options=[wb.Option("hit-on", 4, "The roll that hits.", low=2, high=6)],
    grounds=[wb.Ground("ruins", cover=True)],
)  # fmt: skip


def test_a_4_hits_and_a_3_misses():
    battle = wb.new_state(GAME)
    shoot(battle, battle.units[0], battle.units[-1], wb.StagedTable(dice=[4, 3]))
    assert battle.units[-1].damage == 1

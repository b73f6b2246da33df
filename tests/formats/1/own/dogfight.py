"""Dogfight: a small air duel, built step by step in docs/your-own-game.md.

Its three states of advantage are the mechanism that Chris McDowall admires in Blood Red Skies, in
"The Power of Bluntness" (bastionland.com). The rest is ours. It is not that game, and unofficial.
"""

from dataclasses import dataclass

import warbench as wb

PILOTS = "name,points,skill\nAce,16,4\nVeteran,12,3\nRookie,9,2"
MIRROR = """title = "Dawn patrol"
map = { width = 36, depth = 36 }
side = [{ name = "Blue", force = "flight.txt", zone = [0, 0, 36, 2] },
        { name = "Red", force = "flight.txt", zone = [0, 34, 36, 2] }]
terrain = [{ kind = "cloud", circle = [7, 18, 3] }, { kind = "cloud", circle = [18, 18, 3] },
           { kind = "cloud", circle = [29, 18, 3] }]
"""
DATA = {"units.csv": PILOTS, "flight.txt": "Ace\nVeteran\nRookie", "mirror.toml": MIRROR}

LOW, NEUTRAL, HIGH = 0, 1, 2
STATES = ["Disadvantaged", "Neutral", "Advantaged"]


@dataclass
class Plane(wb.Unit):
    facing: float
    skill: int
    state: int = NEUTRAL
    damage: int = 0
    flown_in: int = 0
    in_cloud: bool = False

    @property
    def health(self):
        return 1 - self.damage / 2


@dataclass
class Sky:
    setup: wb.Setup
    planes: list[Plane]
    acting: Plane | None = None
    round: int = 1


def flying(sky):
    return [plane for plane in sky.planes if plane.health > 0]


def enemies(sky, plane, inches):
    """Those in range that it can affect. A cloud takes a plane out of play."""
    others = [p for p in flying(sky) if p.side != plane.side and not (p.in_cloud or plane.in_cloud)]
    return [other for other in others if wb.distance(plane, other) <= inches]


FLY = wb.Rule("Fly", 'Fly 4" to 8" straight ahead, then turn up to 45 degrees.')
HARD_TURN = wb.Rule("Hard turn", "Give up a step of advantage to turn up to 90 degrees.")
EDGE = wb.Rule("Edge", "A plane with no room stops at the edge, faces the centre and drops a step.")
CLOUD = wb.Rule("Cloud", "A plane in a cloud is neutral, and out of play until it leaves.", "post")
TAIL = wb.Rule("Tail", 'End within 6" behind an enemy, facing it: it is disadvantaged.', "post")


@wb.rule(FLY)
def fly(sky, plane, table):
    facing, field = plane.facing, sky.setup.battlefield
    most = 45 if plane.state == LOW else 90

    def why_not(spot):
        if wb.distance(plane, spot) < 4 or not wb.in_arc(plane, spot, 10):  # 10: a steady hand.
            return 'Fly at least 4", straight ahead.'
        if wb.angle_between(facing, spot.facing) > most:
            return f"Turn at most {most} degrees."

    turns = range(-most, most + 1, 45)
    goals = [(*wb.ahead(plane, inches), facing + turn) for inches in (4, 6, 8) for turn in turns]
    if not wb.move(table, FLY, sky.setup, plane, 8, goals, why_not=why_not):
        plane.x, plane.y = field.move_straight(plane.x, plane.y, *wb.ahead(plane, 4), 0.5, 4)
        plane.facing = wb.bearing(plane, (field.width / 2, field.depth / 2))
        plane.state = max(LOW, plane.state - 1)
        table.tell(EDGE, "{} runs out of sky and turns back.", plane)
    elif wb.angle_between(facing, plane.facing) > 45:
        plane.state -= 1
        table.tell(HARD_TURN, "{} turns hard.", plane)
    plane.in_cloud = field.ground_at(plane.x, plane.y).name == "cloud"
    if plane.in_cloud:
        plane.state = NEUTRAL
        table.tell(CLOUD, "{} slips into a cloud.", plane)
    for enemy in enemies(sky, plane, 6):
        if wb.in_arc(plane, enemy, 90) and wb.in_arc(enemy, plane, 90, centre=180):
            enemy.state = LOW
            table.headline(TAIL, "{} gets on the tail of {}.", plane, enemy)


ACTION = wb.Rule("Action", "After flying, a plane shoots, climbs or outmanoeuvres.")
CLIMB = wb.Rule("Climb", "The plane rises a step.", "post")
OUTFLY = wb.Rule("Outmanoeuvre", 'A less skilled enemy within 9" drops a step.', "post")
SHOOT = wb.Rule("Shoot", 'At a lower enemy 6" ahead, roll a die per skill. {hit-on}+ hits; 2 kill.')


def targets(sky, plane):
    return [e for e in enemies(sky, plane, 6) if e.state < plane.state and wb.in_arc(plane, e, 90)]


@wb.rule(SHOOT)
def shoot(sky, plane, target, table):
    hits = table.successes(SHOOT, plane.id, plane.skill, sky.setup.options["hit-on"])
    with wb.attacking(table, plane, target):
        target.damage = min(2, target.damage + hits)
    result = "misses" if hits == 0 else "hits" if target.health > 0 else "shoots down"
    table.headline(SHOOT, "{} {} {}.", plane, result, target)


def act(sky, plane, table):
    choices = [wb.Choice(CLIMB, "Climb", plane.id)]
    if plane.state == HIGH or plane.in_cloud:
        choices = [wb.Choice(ACTION, "Fly on", plane.id)]
    choices += [wb.Choice(SHOOT, "Shoot", plane.id, enemy.id) for enemy in targets(sky, plane)]
    for enemy in enemies(sky, plane, 9):
        if enemy.skill < plane.skill and enemy.state > LOW:
            choices.append(wb.Choice(OUTFLY, "Outmanoeuvre", plane.id, enemy.id))
    choice = table.ask(wb.Question(ACTION, plane.side, "What does {unit} do?", choices, plane.id))
    if choice.rule is SHOOT:
        shoot(sky, plane, sky.planes[choice.target], table)
    elif choice.rule is OUTFLY:
        sky.planes[choice.target].state -= 1
        table.tell(OUTFLY, "{} outmanoeuvres {}.", plane, sky.planes[choice.target])
    elif choice.rule is CLIMB:
        plane.state += 1
        table.tell(CLIMB, "{} climbs.", plane)


ORDER = wb.Rule("Order", "Planes go from the highest state down, then by skill, then by lot.")


def step(sky, table):
    ready = [plane for plane in flying(sky) if plane.flown_in < sky.round]
    if sky.acting:
        act(sky, sky.acting, table)
        sky.acting = None
    elif ready:
        best = max((plane.state, plane.skill) for plane in ready)
        tied = [plane.id for plane in ready if (plane.state, plane.skill) == best]
        sky.acting = sky.planes[table.draw(ORDER, wb.NOBODY, tied)]
        sky.acting.flown_in = sky.round
        fly(sky, sky.acting, table)
    else:
        sky.round += 1


def outcome(sky):
    blue, red = ([plane.side for plane in flying(sky)].count(side) for side in (0, 1))
    if red and blue and sky.round <= 10:
        return None
    winners = [] if red == blue else [0 if blue > red else 1]
    return wb.Outcome(winners, "Planes left at dusk" if red and blue else "Cleared the sky")


def score(sky, side):
    planes, total = flying(sky), 0
    for plane in planes:
        worth = 0.4 + 0.6 * plane.health + 0.05 * plane.state
        if plane is sky.acting:  # Line up a shot, or at least head for a fight.
            gaps = [wb.distance(wb.ahead(plane, 6), p) for p in planes if p.side != plane.side]
            worth += 0.2 if targets(sky, plane) else -0.01 * min(gaps, default=0)
        total += worth if plane.side == side else -worth
    return total / 3


def scene(sky):
    looks = {"shape": "aircraft", "radius": 0.9, "arc": 90, "ranges": [6, 9]}
    tokens = [plane.token(status=[STATES[plane.state]], **looks) for plane in sky.planes]
    return wb.table_scene(sky.setup, tokens, f"Round {min(sky.round, 10)}", ground="sky")


GAME = wb.Game(
    name="dogfight",
    title="Dogfight",
    start=lambda setup: Sky(setup, wb.deploy(setup, Plane)),
    step=step,
    outcome=outcome,
    score=score,
    scene=scene,
    units=lambda sky: sky.planes,
    attack=shoot,
    data=DATA,
    options=[wb.Option("hit-on", 5, "The roll that hits.", low=2, high=6)],
    grounds=[wb.Ground("cloud")],
)

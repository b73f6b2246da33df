"""Lists: an engine on each line, with its name in quotes and any refits after it.

Legio Example (200 points)
Warlord "Iron Duke", swap Volcano cannon for Gatling blaster
Reaver
"""

# Not compiled: read once, when a game is set up.

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from warbench.engine.files.lists import Line, list_lines
from warbench.engine.files.text import TextFile, fold, pick
from warbench.engine.forces import Cost, Force, Forces, Item, Unit
from warbench.engine.luck import Luck
from warbench.engine.rulebook import Rulebook
from warbench.errors import BadInput, unknown
from warbench.games.engine_war.profiles import Loadout, Mount
from warbench.games.engine_war.scene import fresh_card
from warbench.games.engine_war.tables import EngineClass, Gun, fits, read_classes, read_guns

_NAME = re.compile(r""""([^"]*)"|(?<!\w)'([^"]+)'(?!\w)""")
_REFIT = re.compile(
    r"(?:swap|replace)s? (?:its |the )?(?P<old>.+?) (?:for|with) (?:an? )?(?P<new>.+)"
    r"|(?:with )?(?:an? )?(?P<fitted>.+?) instead of (?:its |the )?(?P<removed>.+)",
    re.IGNORECASE,
)
_HOW_TO_REFIT = "Write a refit as: swap Volcano cannon for Gatling blaster."
_DRAFTS = 12


@dataclass
class _Entry:
    line: Line
    kind: EngineClass
    name: str
    refits: list[tuple[Line, str]] = field(default_factory=list)


def read_force(file: TextFile, book: Rulebook) -> Force:
    classes, guns = book.prepared(read_classes), book.prepared(read_guns)
    force, limit = Force("", []), None
    entries: list[_Entry] = []
    lines = list_lines(file)
    for line in lines:
        entry = _entry(line.counted().remarked(), classes, guns)
        if entry is not None:
            entries.append(entry)
        elif entries and _REFIT.fullmatch(_parts(line)[0]):
            entries[-1].refits += [(line, part) for part in _parts(line)]
        elif line.points is not None and fold(line.text) in ("", "total"):
            continue
        elif line is lines[0] and len(lines) > 1 and _is_title(line, classes):
            force.name, limit = line.text, line.points
            if any(fold(word) in _spellings(classes) for word in line.text.split()):
                force.warnings.append(
                    f"Line {line.number} is read as a title. If it is an engine, write it as: "
                    'Warlord "Iron Duke".'
                )
        elif fold(line.text.rpartition(":")[2]) in map(fold, guns):
            raise line.error(f'"{line.text}" does not say which weapon it replaces.', _HOW_TO_REFIT)
        else:
            raise unknown("engine", _parts(line.counted())[0], classes, file.name, line.number)
    if not entries:
        raise BadInput("This list has no engines.", file.name, fix="Write one on each line.")
    for entry in entries:
        unit = _unit(entry, guns, force.problems)
        force.units += [replace(unit) for _ in range(entry.line.count or 1)]
        _check_price(entry.line, unit, force.warnings)
    _number_twins(force.units)
    factions = {fold(it.kind.chassis.faction): it.kind.chassis.faction for it in entries}
    if len(named := [faction for faction in factions.values() if faction]) > 1:
        force.warnings.append(f"The list mixes {' and '.join(named)} engines.")
    if limit is not None and force.points > limit:
        force.problems.append(f"The list costs {force.points:g} points, over its {limit:g}.")
    return force


def _parts(line: Line) -> list[str]:
    text = _NAME.sub(",", line.text)
    parts = re.split(r"[,;:]| - | and (?=swap|replace)", text, flags=re.IGNORECASE)
    return [part.strip(" .") for part in parts if part.strip(" .")] or [""]


def _spellings(classes: dict[str, EngineClass]) -> dict[str, EngineClass]:
    """A class also goes by its last word, as `Gargant` does, unless another shares it."""
    last_words = Counter(name.split()[-1] for name in classes)
    short = {it.split()[-1]: classes[it] for it in classes if last_words[it.split()[-1]] == 1}
    return {
        fold(name + ending): kind
        for ending in (" Titans", " Titan", "s", "")
        for name, kind in (short | classes).items()
    }


def _entry(line: Line, classes: dict[str, EngineClass], guns: dict[str, Gun]) -> _Entry | None:
    """A name may also come first, as in `Iron Duke: Warlord` or `Iron Duke (Warlord)`."""
    parts = _parts(line)
    known = _spellings(classes)
    quoted = _NAME.search(line.text)
    name = (quoted[1] or quoted[2] or "").strip() if quoted else ""
    if fold(parts[0]) not in known and len(parts) > 1 and not name:
        name = parts.pop(0)
    if fold(in_full := f"{parts[0]} ({line.remark})") in known:
        parts[0] = in_full
    elif fold(parts[0]) not in known and fold(line.remark) in known and not name:
        name, parts[0] = parts[0], line.remark
    if fold(parts[0]) not in known:
        return None
    remarks = [part.strip() for part in re.split("[,;]", line.remark)]
    # A remark that names a weapon is meant as a refit, and must not be passed over.
    refits = parts[1:] + [
        it for it in remarks if _REFIT.fullmatch(it) or any(fold(gun) in fold(it) for gun in guns)
    ]
    return _Entry(line, known[fold(parts[0])], name, [(line, refit) for refit in refits])


def _is_title(line: Line, classes: dict[str, EngineClass]) -> bool:
    """A misspelt engine on the first line must not vanish into the title."""
    near = get_close_matches(fold(_parts(line)[0]), _spellings(classes), cutoff=0.8)
    return line.count is None and not near


def _unit(entry: _Entry, guns: dict[str, Gun], problems: list[str]) -> Unit:
    chassis, fittings = entry.kind.chassis, list(entry.kind.fittings)
    standard = dict(enumerate(fitting.gun.weapon.name for fitting in fittings))
    changes: Counter[str] = Counter()
    swaps = []
    for line, text in entry.refits:
        refit = _REFIT.fullmatch(text)
        if refit is None:
            raise line.error(f'"{text}" cannot be read.', _HOW_TO_REFIT)
        place = (line.file, line.number)
        what = f"weapon left to swap on a {chassis.name} called"
        old = pick(what, refit["old"] or refit["removed"], standard.values(), *place)
        new = pick("weapon", refit["new"] or refit["fitted"], guns, *place)
        if not fits(guns[new], chassis):
            problems.append(f"A {chassis.name} cannot carry the {guns[new].faction} {new}.")
        slot = next(slot for slot, name in standard.items() if name == old)
        del standard[slot]
        fittings[slot] = replace(fittings[slot], gun=guns[new])
        changes.update({old: -1})
        changes.update({new: 1})
        swaps.append(f"swap {old} for {new}")
    costs = [Cost(chassis.name, 1, entry.kind.points)]
    costs += [Cost(name, count, guns[name].points) for name, count in changes.items() if count]
    mounts = [Mount(i, it.gun.weapon, it.location, it.is_primary) for i, it in enumerate(fittings)]
    title = f'{chassis.name} "{entry.name}"' if entry.name else chassis.name
    armament = ", ".join(mount.weapon.name for mount in mounts) or "no guns"
    return Unit(
        entry.name or chassis.name,
        costs,
        Loadout(chassis, mounts),
        text=", ".join([title, *swaps]),
        reading=f"{chassis.name} with {armament}",
        kind=entry.name or (f"Refitted {chassis.name}" if swaps else chassis.name),
    )


def _check_price(line: Line, unit: Unit, warnings: list[str]) -> None:
    if line.points is not None and line.points not in (
        unit.points,
        unit.points * (line.count or 1),
    ):
        stated = f"Line {line.number} says {line.points:g} points"
        warnings.append(f"{stated}, but {unit.name} costs {unit.points:g}.")


def _number_twins(units: list[Unit]) -> None:
    totals, seen = Counter(unit.name for unit in units), Counter[str]()
    for unit in units:
        if totals[unit.name] > 1:
            seen[unit.name] += 1
            unit.name = f"{unit.name} {seen[unit.name]}"


def items(book: Rulebook) -> list[Item]:
    classes, guns = book.prepared(read_classes), book.prepared(read_guns)
    engines = [Item(name, "Engines", it.points, "engines") for name, it in classes.items()]
    # A weapon's price only counts in a refit, which takes a second weapon that fits the engine.
    racks = [[gun for gun in guns.values() if fits(gun, it.chassis)] for it in classes.values()]
    spares = {gun.weapon.name: gun for rack in racks if len(rack) > 1 for gun in rack}
    return engines + [Item(name, "Weapons", it.points, "weapons") for name, it in spares.items()]


def random_list(book: Rulebook, points: float, luck: Luck) -> str:
    """The fullest of several drafts from one faction, since engines come in large lumps."""
    classes = list(book.prepared(read_classes).values())
    affordable = [kind for kind in classes if kind.points <= points]
    if not affordable:
        cheapest = min(kind.points for kind in classes)
        raise BadInput(f"No engine costs {points:g} points or less.", fix=f"Allow {cheapest:g}.")
    faction = affordable[luck.below(len(affordable))].chassis.faction
    kinds = [kind for kind in affordable if kind.chassis.faction == faction]
    guns = list(book.prepared(read_guns).values())
    drafts = [_draft(kinds, guns, points, luck) for _ in range(_DRAFTS)]
    lines, _ = min(drafts, key=lambda draft: draft[1] // (points / 10))
    return "\n".join(lines) + "\n"


def _draft(
    kinds: list[EngineClass], guns: list[Gun], points: float, luck: Luck
) -> tuple[list[str], float]:
    """A list's lines, and the points left over."""
    chosen = []
    while affordable := [kind for kind in kinds if kind.points <= points]:
        chosen.append(affordable[luck.below(len(affordable))])
        points -= chosen[-1].points
    lines = []
    for kind in chosen:
        parts = [kind.chassis.name]
        spares = [gun for gun in guns if fits(gun, kind.chassis)]
        for fitting in kind.fittings:
            new = spares[luck.below(len(spares))] if spares and luck.below(3) == 0 else fitting.gun
            if new is not fitting.gun and new.points - fitting.gun.points <= points:
                points -= new.points - fitting.gun.points
                parts.append(f"swap {fitting.gun.weapon.name} for {new.weapon.name}")
        lines.append(", ".join(parts))
    return lines, points


FORCES = Forces(read_force, items, random_list, fresh_card, scenarios=("pitched-battle", "mirror"))

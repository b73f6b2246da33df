"""Army lists: reading them, costing them, and drawing them up at random."""

# Not compiled: file reading.

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import TypeVar

from msgspec.structs import replace

from warbench.engine.files import limits
from warbench.engine.files.lists import Line, list_lines
from warbench.engine.files.text import TextFile, fold
from warbench.engine.forces import Cost, Force, Forces, Item, Unit
from warbench.engine.luck import Luck
from warbench.engine.rulebook import Rulebook
from warbench.engine.scene import Card
from warbench.errors import BadInput, unknown
from warbench.games.squad_war.profiles import BASIC, MOST_MODELS, UNARMED, Design, Profile, Weapon
from warbench.games.squad_war.scene import card_of
from warbench.games.squad_war.state import Squad
from warbench.games.squad_war.tables import rules_of
from warbench.games.squad_war.words import counted

T = TypeVar("T")

_EXAMPLE = 'Write a unit as in "First Squad: 10 Troopers, plasma gun, heavy gun".'
_PARTS = re.compile(r"[,;]| \+ | & | with | and | w/ ?", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:an?|one) ", re.IGNORECASE)


@dataclass
class _Entry:
    line: Line
    name: str
    profile: Profile
    size: int
    copies: int
    upgrades: list[Weapon] = field(default_factory=list)
    is_commander: bool = False


@dataclass
class _Pick:
    profile: Profile
    size: int
    upgrades: list[Weapon]


def _named(word: str, known: dict[str, T]) -> T | None:
    """A row by its name, singular or plural. "Plasma" will do for "Plasma gun"."""
    key = fold(word)
    singular = (key.removesuffix("s"), key.removesuffix("es"), re.sub("men$", "man", key))
    forms = (key, *singular, f"{key}gun")
    return next((it for form in forms for name, it in known.items() if fold(name) == form), None)


def _split(line: Line, part: str) -> tuple[int | None, str]:
    return line.item(_ARTICLE.sub("", part))


def _parts(text: str) -> list[str]:
    return [part.strip() for part in _PARTS.split(text) if part.strip()]


def _add_gear(entry: _Entry, line: Line, parts: list[str], weapons: dict[str, Weapon]) -> None:
    for part in parts:
        count, word = _split(line, part)
        weapon = _named(word, weapons)
        if fold(word) == "commander":
            entry.is_commander = True
        elif word.isdecimal():
            fix = f'Write "{word} pts" for a price, or put a number of models before their name.'
            raise line.error(f"It is not clear what the {word} counts.", fix)
        elif weapon is None:
            raise unknown("weapon", word, weapons, line.file, line.number)
        elif weapon is entry.profile.weapon:
            continue
        elif weapon.kind == BASIC or entry.profile.weapon is UNARMED:
            cause = f"A {entry.profile.name} cannot take a {weapon.name.lower()}."
            raise line.error(cause, "Models with a gun may swap it for a special or heavy weapon.")
        else:
            entry.upgrades += [weapon] * min(MOST_MODELS + 1, 1 if count is None else count)


def _is_gear(word: str, weapons: dict[str, Weapon]) -> bool:
    return _named(word, weapons) is not None or fold(word) == "commander"


def _is_plural_heading(line: Line, word: str, profile: Profile) -> bool:
    """An army called "Knights" is not a unit of one."""
    return line.count is None and fold(word) != fold(profile.name)


def _entries(file: TextFile, book: Rulebook) -> tuple[Line | None, list[_Entry]]:
    """The title, and the units. Weapons may follow a unit on lines of their own."""
    rules, lines = rules_of(book), list_lines(file)
    title: Line | None = None
    entries: list[_Entry] = []
    for line in lines:
        name, _, body = line.text.rpartition(":")
        parts = _parts(body)
        if line.count_is_last and len(parts) > 1:  # "10 Troopers, plasma gun x2"
            parts[-1], line = f"{parts[-1]} x{line.count}", replace(line, count=None)
        parts += _parts(line.remark)
        count, word = _split(line, parts[0]) if parts else (None, "")
        profile = _named(word, rules.profiles)
        may_be_title = line is lines[0] and len(lines) > 1 and count is None and not (name and body)
        if may_be_title and (profile is None or _is_plural_heading(line, word, profile)):
            title = line
        elif profile is not None:
            is_sized = count is not None or profile.is_force_leader
            if is_sized and line.remark.isdecimal() and line.points is None:
                line = replace(line, points=float(parts.pop()))  # "4 Knights (80)"
            is_size = count is None and not name and not profile.is_force_leader
            size = count if count is not None else (line.count or 1) if is_size else 1
            if name and count is None and not profile.is_force_leader and line.count_is_last:
                size, is_size = line.count or 1, True  # "First Squad: Troopers x10"
            if not 1 <= size <= MOST_MODELS:
                raise line.error(f"A unit has from 1 to {MOST_MODELS} models, not {size}.")
            copies = 1 if is_size else line.count or 1
            entries.append(_Entry(line, name.strip(), profile, size, copies))
            _add_gear(entries[-1], line, parts[1:], rules.weapons)
        elif entries and _is_gear(word, rules.weapons):
            _add_gear(entries[-1], line, parts * (line.count or 1), rules.weapons)
        else:
            known = [*rules.profiles, *rules.weapons] if entries else list(rules.profiles)
            error = unknown("model", word or line.text, known, line.file, line.number)
            error.fix += f" {_EXAMPLE}"
            raise error
    if not entries:
        raise BadInput("This list has no units.", file.name, fix=_EXAMPLE)
    limits.check_limit("units", sum(it.copies for it in entries), limits.UNITS, file.name)
    return title, entries


def _write(profile: Profile, size: int, upgrades: list[Weapon]) -> str:
    models = profile.name if size == 1 else f"{size} {profile.name.removesuffix('s')}s"
    gear = Counter(weapon.name.lower() for weapon in upgrades)
    carried = " and ".join(name if n == 1 else f"{n}x {name}" for name, n in gear.items())
    return f"{models} with {carried}" if carried else models


def _unit(entry: _Entry, name: str, is_commander: bool) -> Unit:
    profile = entry.profile
    weapons = [profile.weapon] * (entry.size - len(entry.upgrades)) + entry.upgrades
    costs = [Cost(profile.name, entry.size, profile.points)]
    costs += [
        Cost(it.name, n, it.points)
        for it, n in Counter(weapons).items()
        if it.points or it.kind != BASIC
    ]
    kind = _write(profile, entry.size, entry.upgrades)
    reading = f"{kind}, commander" if is_commander else kind
    design = Design(profile, weapons, is_commander)
    return Unit(name, costs, design, f"{name}: {kind}", reading, kind)


def _apply_limits(entry: _Entry, book: Rulebook, force: Force) -> None:
    profile, where = entry.profile, f"Line {entry.line.number}"
    if profile.is_force_leader and entry.size > 1:
        entry.copies, entry.size = entry.copies * entry.size, 1
    room = max(1, entry.size - 1)
    if len(entry.upgrades) > room:
        leader = "" if entry.size == 1 else " The leader keeps the usual gun."
        force.problems.append(f"{where}: there are more weapons than models to carry them.{leader}")
        del entry.upgrades[room:]
    full = entry.size * (profile.points + profile.weapon.points)
    full += sum(weapon.points - profile.weapon.points for weapon in entry.upgrades)
    stated = entry.line.points
    if stated is not None and stated not in (full, full * entry.copies, profile.points):
        force.warnings.append(f"{where} says {stated:g} points, but the unit costs {full:g}.")
    most = book.options.integer("upgrades")
    if left := entry.upgrades[most:]:
        del entry.upgrades[most:]
        names = " and ".join(weapon.name.lower() for weapon in left)
        limit = counted(most, "upgrade")
        force.warnings.append(f"{where}: the option allows {limit}, so the {names} is left out.")
        each = profile.points + profile.weapon.points
        if book.options.flag("spend_savings") and each > 0 and not profile.is_force_leader:
            saved = sum(weapon.points - profile.weapon.points for weapon in left)
            entry.size = min(MOST_MODELS, entry.size + max(0, int(saved // each)))


def _title_doubt(title: Line, profiles: dict[str, Profile]) -> list[str]:
    """A misspelt first unit would otherwise vanish into the army's name."""
    word = (_parts(title.text) or [""])[0]
    doubt = f'Line {title.number}: "{title.text}" is read as the army\'s name.'
    if _named(word, profiles) is not None:
        return [f"{doubt} If it is a unit, say how many."] * (title.points is None)
    near = get_close_matches(word.capitalize(), profiles, 1, 0.75)
    return [f"{doubt} Did you mean {name}?" for name in near]


def read(file: TextFile, book: Rulebook) -> Force:
    title, entries = _entries(file, book)
    force = Force(title.text if title else file.name.removesuffix(".txt"), [])
    if title:
        force.warnings += _title_doubt(title, rules_of(book).profiles)
    for entry in entries:
        _apply_limits(entry, book, force)
    listed = [entry for entry in entries for _ in range(entry.copies)]
    marked = [entry for entry in listed if entry.is_commander]
    if len(marked) > 1:
        force.problems.append("An army has one commander, and this list names several.")
    leaders = marked or [entry for entry in listed if entry.profile.is_force_leader]
    commander = listed.index((leaders or listed)[0])
    stems = [it.name or _write(it.profile, it.size, []).lstrip("0123456789 ") for it in listed]
    for index, (entry, stem) in enumerate(zip(listed, stems, strict=True)):
        name = stem if stems.count(stem) == 1 else f"{stem} {stems[: index + 1].count(stem)}"
        force.units.append(_unit(entry, name, index == commander))
    if not leaders and len(listed) > 1:
        force.warnings.append(f"There is no Force Leader, so {force.units[0].name} commands.")
    if title and title.points is not None and force.points > title.points:
        force.warnings.append(f"The list says {title.points:g} points, but costs {force.points:g}.")
    return force


def items(book: Rulebook) -> list[Item]:
    rules = rules_of(book)
    models = [Item(it.name, "Models", it.points, "models") for it in rules.profiles.values()]
    weapons = [it for it in rules.weapons.values() if it.kind != BASIC or it.points]
    return models + [Item(it.name, "Weapons", it.points, "weapons") for it in weapons]


def random_list(book: Rulebook, points: float, luck: Luck) -> str:
    """A Force Leader, squads of about a third of the points each, then models to fill up."""
    rules, most = rules_of(book), book.options.integer("upgrades")
    price = {it: max(0.5, it.points + it.weapon.points) for it in rules.profiles.values()}
    gear = [weapon for weapon in rules.weapons.values() if weapon.kind != BASIC]
    units: list[_Pick] = []
    left = points

    def any_of(things: list[T]) -> T:
        return things[luck.below(len(things))]

    if leaders := [it for it in price if it.is_force_leader and price[it] <= left]:
        units.append(_Pick(any_of(leaders), 1, []))
        left -= price[units[0].profile]
    while len(units) < 40 and (
        fitting := [it for it in price if not it.is_force_leader and price[it] <= left]
    ):
        profile = any_of(fitting)
        budget = min(left, 50 + luck.below(50))
        size = 1 if profile.is_monster else max(1, min(12, int(budget // price[profile])))
        is_scrap = size < 3 and left < 50 and not profile.is_monster
        if is_scrap and any(unit.size > 1 for unit in units):
            break
        left -= size * price[profile]
        upgrades = []
        for _ in range(min(luck.below(most + 1), size - 1) if gear else 0):
            weapon = any_of(gear)
            if profile.weapon is not UNARMED and weapon.points - profile.weapon.points <= left:
                upgrades.append(weapon)
                left -= weapon.points - profile.weapon.points
        units.append(_Pick(profile, size, upgrades))
    while growing := [it for it in units if 1 < it.size < 20 and price[it.profile] <= left]:
        grown = any_of(growing)
        grown.size += 1
        left -= price[grown.profile]
    if not units:
        raise BadInput(f"No model costs {points:g} points or less.", fix="Allow more points.")
    return "".join(f"{_write(it.profile, it.size, it.upgrades)}\n" for it in units)


def card(unit: Unit, book: Rulebook) -> Card:
    return card_of(Squad(0, 0, unit.name, unit.design), unit.design.is_commander)


FORCES = Forces(read, items, random_list, card)

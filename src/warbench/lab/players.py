"""Every bot that can take a seat: those in `bots`, and those that the lab itself makes."""

from __future__ import annotations

from collections.abc import Sequence

from warbench.bots.roster import Maker, bot_names, make_bot
from warbench.engine.files.text import pick
from warbench.engine.questions import Bot
from warbench.engine.seats import Seat
from warbench.engine.setup import Setup
from warbench.errors import BadInput
from warbench.lab.solve import perfect_bot

_MADE_HERE: dict[str, Maker] = {"perfect": perfect_bot}


def find_bot(name: str, setup: Setup) -> Bot:
    return make_bot(name, setup, _MADE_HERE)


def fill_seats(setup: Setup, names: str | Sequence[str], also: Sequence[str] = ()) -> list[str]:
    """A checked name for each side, from one name for all or one each. `also` are allowed too."""
    given = names.split(",") if isinstance(names, str) else list(names)
    sides = [side.name for side in setup.sides]
    if len(given) not in (1, len(sides)):
        fix = f"Name one for all, or one each for {', '.join(sides)}."
        raise BadInput(f"{len(given)} players do not fit {len(sides)} sides.", fix=fix)
    valid = [*also, *bot_names(setup), *_MADE_HERE]
    return [pick("bot", name.strip(), valid) for name in given] * (len(sides) // len(given))


def seat_bots(setup: Setup, names: str | Sequence[str]) -> list[Seat]:
    pairs = zip(setup.sides, fill_seats(setup, names), strict=True)
    return [Seat(find_bot(name, setup), side.temperament) for side, name in pairs]

"""Plays one batch of games. This is all that a worker does."""

from __future__ import annotations

import gc
import threading
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import msgspec
from msgspec import Struct, field

from warbench._build import is_compiled
from warbench.engine.files.text import TextFile
from warbench.engine.forces import Force
from warbench.engine.game import Game
from warbench.engine.scenario import Inputs, parse_scenario
from warbench.engine.seats import Seat
from warbench.engine.setup import Setup
from warbench.engine.simulating import simulate
from warbench.errors import BadInput
from warbench.lab.design import Design
from warbench.lab.players import seat_bots
from warbench.lab.results import Batch, GameRow, Totals, row_for
from warbench.lab.watchdog import Watchdog

# Fixed, so that totals are added up in the same order however many workers there are.
BATCH_GAMES = 20
MOST_GAMES = 1_000_000
SWEPT_LAYOUTS = 8
_MOST_KEPT_SETUPS = 64
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


class Trial(Struct, frozen=True):
    """A design and its players. With `swap`, the bots move one seat along after each game.

    `lists` replaces the scenario's forces: games 2n and 2n + 1 are fought with `lists[n]`, first in
    that order and then with the seats swapped.
    """

    design: Design
    bots: list[str]
    seed: int = 1
    swap: bool = False
    forbidden: dict[int, list[str]] = field(default_factory=dict)
    lists: dict[int, tuple[str, str]] = field(default_factory=dict)

    def only(self, numbers: range) -> Trial:
        """All that a worker needs for these games."""
        lists = {n // 2: self.lists[n // 2] for n in numbers} if self.lists else {}
        return msgspec.structs.replace(self, lists=lists)

    def seed_of(self, number: int) -> int:
        return self.seed * MOST_GAMES + number

    def bots_of(self, number: int) -> list[str]:
        turn = number % len(self.bots) if self.swap else 0
        return self.bots[-turn:] + self.bots[:-turn]

    def inputs_of(self, number: int, layouts: int) -> Inputs:
        layout = number // len(self.bots) % layouts
        return msgspec.structs.replace(self.design.inputs, layout=layout)


def count_layouts(inputs: Inputs) -> int:
    """How many generated tables the games take turns on."""
    return _layouts_in(inputs.scenario) or (1 if inputs.terrain_share is None else SWEPT_LAYOUTS)


@lru_cache(maxsize=_MOST_KEPT_SETUPS)
def _layouts_in(scenario: TextFile) -> int:
    generate = parse_scenario(scenario).generate
    return 0 if generate is None else generate.layouts


# House rules are in force for a whole process, so its threads take turns.
_playing = threading.Lock()
_Key = tuple[object, int]
_setups: OrderedDict[_Key, tuple[Setup, dict[tuple[str, ...], list[Seat]]]] = OrderedDict()


def play_batch(trial: Trial, numbers: range, rules_version: str) -> Batch:
    with _playing, trial.design.in_force() as game, Watchdog() as watchdog, _seldom_collecting():
        began = time.thread_time()
        rows, finished = [], []
        layouts = count_layouts(trial.design.inputs)
        identity = (game, rules_version, msgspec.json.encode([trial.design, trial.forbidden]))
        if trial.lists:  # Caches grow with every list, and an earlier stage never comes back.
            for key in [key for key in _setups if key[0] != identity]:
                del _setups[key]
        for number in numbers:
            inputs, bots = trial.inputs_of(number, layouts), trial.bots_of(number)
            setup, seats = _ready((identity, inputs.layout), game, inputs, bots, trial.forbidden)
            if trial.lists:
                texts = trial.lists[number // 2][:: -1 if number % 2 else 1]
                try:
                    setup = setup.with_forces([_read_force(setup, text) for text in texts])
                    setup.new_state()
                except BadInput as refusal:  # Such as a horde that its zone cannot hold.
                    rows.append(GameRow(number, 0, bots, 0, reason=refusal.cause, refused=True))
                    continue
            with watchdog.game():
                tally = simulate(setup, seats, trial.seed_of(number))
            rows.append(row_for(number, bots, setup.teams, tally))
            if not tally.failure:
                finished.append(tally)
        return Batch(rows, Totals.of(finished), time.thread_time() - began, is_compiled())


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Nearly all that a batch makes is freed by its end, so looking for cycles in it is waste."""
    usual = gc.get_threshold()
    gc.set_threshold(max(usual[0], _OBJECTS_BETWEEN_COLLECTIONS))
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@lru_cache(maxsize=256)
def _read_force(setup: Setup, text: str) -> Force:
    return setup.read_force(TextFile("a drawn list", text))


def _ready(
    key: _Key, game: Game, inputs: Inputs, bots: list[str], forbidden: dict[int, list[str]]
) -> tuple[Setup, list[Seat]]:
    """Set-ups are kept between batches, since their caches take many games to fill."""
    if key not in _setups:
        _setups[key] = (Setup(game, inputs), {})
        if len(_setups) > _MOST_KEPT_SETUPS:
            _setups.popitem(last=False)
    _setups.move_to_end(key)
    setup, seatings = _setups[key]
    if tuple(bots) not in seatings:
        seats = seatings[tuple(bots)] = seat_bots(setup, bots)
        for side, rules in forbidden.items():
            seats[side].forbidden = rules
    return setup, seatings[tuple(bots)]

"""Finds bots by name."""

# Not compiled: used once, when a game is set up.

from __future__ import annotations

from collections.abc import Callable, Mapping

from warbench.bots.basic import random_bot, rating_bot
from warbench.engine.files.text import pick
from warbench.engine.questions import Bot
from warbench.engine.setup import Setup

Maker = Callable[[Setup], Bot]


def bot_names(setup: Setup) -> list[str]:
    return ["tactician", "random", *setup.game.bots]


def make_bot(name: str, setup: Setup, more: Mapping[str, Maker] | None = None) -> Bot:
    """`more` holds bots that are made higher up, such as a solved game's."""
    game, makers = setup.game, more or {}
    name = pick("bot", name, [*bot_names(setup), *makers])
    if name in makers:
        return makers[name](setup)
    if name == "random":
        return random_bot()
    tactics = game.tactics if name == "tactician" else game.bots[name]
    if isinstance(tactics, str):
        named = make_bot(tactics, setup, more)
        return Bot(name, named.choose, named.looks_ahead)
    if tactics is None:
        from warbench.bots.lookahead import lookahead_bot

        return lookahead_bot(name, setup)
    return rating_bot(name, tactics)

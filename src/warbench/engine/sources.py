"""A game's own modules: the rules and classes that they hold, and their fingerprint."""

# Not compiled: reflection.

from __future__ import annotations

import hashlib
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from warbench.engine.game import Game
from warbench.engine.rules import Rule


def modules_of(game: Game) -> list[ModuleType]:
    """The module that holds `step`; or, in a package, every loaded module of that package."""
    home = game.step.__module__
    package = home.rpartition(".")[0]
    if not package:
        return [sys.modules[home]]
    return [module for name, module in list(sys.modules.items()) if name.startswith(f"{package}.")]


def _rules_in(value: object) -> Iterator[Rule]:
    if isinstance(value, dict):
        value = list(value.values())
    for item in value if isinstance(value, list | tuple) else [value]:
        if isinstance(item, Rule):
            yield item


def chapters_of(game: Game) -> dict[str, list[Rule]]:
    """The rules kept in constants, by the module that defines them, in the order of first use."""
    modules = modules_of(game)
    chapters: dict[str, list[Rule]] = {}
    seen: set[str] = set()
    # A module finishes loading after those it imports from, so the first holder is the definer.
    for module in modules:
        for name, value in list(vars(module).items()):
            for found in _rules_in(value) if not name.startswith("__") else ():
                if found.name not in seen:
                    seen.add(found.name)
                    chapter = module.__name__.rpartition(".")[2].replace("_", " ").capitalize()
                    chapters.setdefault(chapter if len(modules) > 1 else "Rules", []).append(found)
    return chapters


def source_files(game: Game) -> list[Path]:
    home = sys.modules[game.step.__module__]
    path = Path(home.__file__ or "")
    files = sorted(path.parent.rglob("*.py")) if "." in home.__name__ else [path]
    return files if game.file_path in (None, path) else [*files, game.file_path or path]


def fingerprint(game: Game) -> str:
    """It changes when the game's source does, whatever the build or the line endings."""
    digest = hashlib.sha256()
    for path in source_files(game):
        if path.is_file():
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]

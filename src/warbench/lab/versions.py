"""Fingerprints of the code that decides how a game goes."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from warbench.engine.sources import fingerprint
from warbench.lab.design import Design


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]


@cache
def warbench_version() -> str:
    """The release, and the source of its engine and bots, which may have been edited since."""
    home = Path(__file__).parent.parent
    sources = [path for part in ("engine", "bots") for path in (home / part).rglob("*.py")]
    return f"{version('warbench')}+{_digest(sorted(sources, key=Path.as_posix))}"


def rules_version(design: Design) -> str:
    """It stands for the game's source and the house rules together."""
    return f"{fingerprint(design.game())}+{_digest(map(Path, design.house_rules))}"

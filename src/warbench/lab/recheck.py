"""Does a finding survive better play? A sample of its games, played again by the search bot."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass
from typing import Any

from msgspec.structs import replace

from warbench.lab.batches import Trial
from warbench.lab.estimates import Estimate

BOT = "search"


@dataclass(frozen=True)
class Recheck:
    """`side`'s win rate, or the change in it: `first` as it was found, and `again` with search."""

    side: str
    first: Estimate
    again: Estimate
    failed: int

    @property
    def shift(self) -> Estimate:
        """The two intervals are combined by Newcombe's method."""
        old, new = self.first, self.again
        gap = new.value - old.value
        below = math.hypot(new.value - new.low, old.high - old.value)
        above = math.hypot(new.high - new.value, old.value - old.low)
        return Estimate(gap, gap - below, gap + above, new.games, new.level)

    @property
    def has_moved(self) -> bool:
        return not self.shift.covers(0.0)

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"bot": BOT, "shift": asdict(self.shift), "moved": self.has_moved}


def with_search(trial: Trial) -> Trial:
    """Search takes the tactician's seats. Other bots were picked on purpose, and stay."""
    return replace(trial, bots=[BOT if bot == "tactician" else bot for bot in trial.bots])

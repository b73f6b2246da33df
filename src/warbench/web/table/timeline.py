"""The scene after any step of a record, found in the same time however long the game is."""

from __future__ import annotations

from typing import Any

import msgspec

from warbench.engine.record import Record, Step, apply_changes
from warbench.engine.scene import Scene
from warbench.errors import BadInput
from warbench.web.errors import NotFound

_SPACING = 32


class Timeline:
    def __init__(self, record: Record) -> None:
        self._record = record
        # Every 32nd scene, with the step that led to it: an undo may since have replaced that.
        self._kept: list[tuple[Step | None, dict[str, Any]]] = [
            (None, msgspec.to_builtins(record.header.scene))
        ]

    def scene_after(self, count: int) -> Scene:
        """The scene once so many steps have been played."""
        steps, kept = self._record.steps, self._kept
        if not 0 <= count <= len(steps):
            raise NotFound(f"This game has no step {count}.")
        while (last := (len(kept) - 1) * _SPACING) and (
            last > len(steps) or steps[last - 1] is not kept[-1][0]
        ):
            kept.pop()
        nearest = min(count // _SPACING, len(kept) - 1)
        parts = kept[nearest][1]
        try:
            for number in range(nearest * _SPACING, count):
                parts = apply_changes(parts, steps[number].changes)
                if number + 1 == len(kept) * _SPACING:
                    kept.append((steps[number], parts))
            return msgspec.convert(parts, Scene)
        except (LookupError, TypeError, ValueError) as error:
            raise BadInput(f"The picture of step {count} is damaged ({error}).") from error

"""Dice notation, read and checked once, then asked for its odds or rolled."""

from __future__ import annotations

from collections.abc import Callable

from warbench.dice import _exact, _limits, _reading
from warbench.dice import _tree as tree
from warbench.dice.answers import Kind, Odds, Roll
from warbench.dice.distribution import Distribution
from warbench.errors import BadInput


class BadExpression(BadInput):
    """A mistake in dice notation. `column` counts from 1."""

    text = ""
    column = 1

    @property
    def pointer(self) -> str:
        """Two lines: the text around the mistake, and a mark beneath it."""
        start = max(0, self.column - 60)
        shown = "".join(c if c.isprintable() else " " for c in self.text[start : start + 76])
        return f"  {shown}\n  {'^':>{self.column - start}}"

    def __str__(self) -> str:
        return f"{super().__str__()}\n{self.pointer}"


class Expression:
    """Made by `parse`. Every result lies from `low` to `high`, though not all need be possible."""

    def __init__(self, text: str, node: tree.Node, depth: int, size: _limits.Size) -> None:
        self.text = " ".join(text.split())
        self.low = size.low
        self.high = size.high
        self._node = node
        self._depth = depth

    def __repr__(self) -> str:
        return f"parse({self.text!r}, depth={self._depth})"

    @property
    def reading(self) -> str:
        """How the text was understood, in words."""
        return _reading.reading(self._node, self._depth)

    @property
    def kind(self) -> Kind:
        if isinstance(self._node, tree.Versus):
            return "versus"
        return "yes_no" if isinstance(self._node, tree.Comparison | tree.Test) else "number"

    def distribution(self) -> Distribution[int]:
        return Distribution._from(_exact.evaluate(self._node, self._depth))

    def odds(self) -> Odds:
        cut_off = 1 - _exact.uncut(self._node, self._depth)
        return Odds(self.text, self.reading, self.distribution(), cut_off, self.kind)

    def roll(self, throw: Callable[[int], int]) -> Roll:
        """Roll it, taking each die from `throw(sides)`, which gives 1 to `sides`."""
        from warbench.dice._rolling import Roller

        roller = Roller(throw, self._depth)
        result = roller.roll(self._node)
        return Roll(self.text, self.reading, result, tuple(roller.steps), self.kind)


def parse(text: str, *, depth: int = 9, max_steps: int = _limits.MAX_STEPS) -> Expression:
    """Read dice notation, or raise `BadExpression` or `TooLarge`.

    A die explodes at most `depth` times. A page that answers while its user types can lower
    `max_steps`, of which a million take up to about a second.
    """
    from warbench.dice._grammar import read

    if not 0 <= depth <= _limits.MAX_DEPTH:
        raise BadInput(f"The depth is {depth}, but the limit is 0 to {_limits.MAX_DEPTH}.")
    _limits.check_text(text)
    try:
        node = read(text)
        return Expression(text, node, depth, _limits.Estimate(depth, max_steps).whole(node))
    except tree.Mistake as mistake:
        error = BadExpression(mistake.cause, line=f"column {mistake.column}", fix=mistake.fix)
        error.text, error.column = text, mistake.column
        raise error from None

"""Exact distributions and the dice language."""

from warbench.dice.answers import Odds, Roll, fraction_text
from warbench.dice.distribution import Distribution
from warbench.dice.expression import BadExpression, Expression, parse

__all__ = ["BadExpression", "Distribution", "Expression", "Odds", "Roll", "fraction_text", "parse"]

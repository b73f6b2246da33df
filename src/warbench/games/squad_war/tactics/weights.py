"""Every number that shapes the tactician's taste."""

from __future__ import annotations

from typing import Final

# Objectives
WIN: Final = 1.2  # the battle, as a share of the army's points
EACH_TURN_OFF: Final = 0.55  # how much of a threat is left for each turn that it is away
SQUAD_ANSWERS: Final = 0.85  # the chance that a steady squad in reach saves an objective
MODEL_ANSWERS: Final = 0.7  # the same for a lone model
PULL: Final = 0.003  # of a unit's worth, for each inch nearer to an objective
URGENCY: Final = 0.35  # more pull each round
COMPLACENCY: Final = 0.6  # how much of that is left to a side that is ahead
DARING: Final = 0.7  # the caution that a side which is behind has lost by the last round

# Next turn's fighting, against this turn's
OWN_FIRE: Final = 0.45
ENEMY_FIRE: Final = 0.5
OWN_ASSAULT: Final = 0.45
ENEMY_ASSAULT: Final = 0.4
GUNS: Final = 1.5  # times its price, for a weapon that a template could pick off
CROWD: Final = 5.0  # units in an army, past which each expects less of the enemy's fire
OVERWATCH: Final = 0.15  # of a volley, for standing still and so being able to snap fire

# As shares of a unit's worth
MARKER: Final = 0.07
SOFTENING: Final = 0.05  # more for a marker on a unit that is about to be assaulted
BROKEN: Final = 0.35
STEADINESS: Final = 0.9  # being sure to obey the next order
ESCORT: Final = 0.12  # a Force Leader's help

"""The tactician's judgement, as numbers. Worth is counted in a fresh Warlord's damage boxes."""

from __future__ import annotations

from typing import Final

# A shield or field is worth about the hit that it would have stopped.
LAYER_BOXES: Final = 4.5
POWER_BOX: Final = 6.0
# A kill, over and above its damage.
KILL: Final = 20.0
# Standing beside a friend whose reactor is about to fail, and the plasma expected in it.
BLAST: Final = 4.0
USUAL_PLASMA: Final = 2

# Danger counts for less than damage done. It counts for less again against shorter guns, where no
# turn of shooting can be spared, and for a side that must force matters before time runs out.
CAUTION: Final = 0.65
CAUTION_OUTRANGING: Final = 0.5
CAUTION_AT_THE_LAST: Final = 0.3
# How much of its attack an enemy keeps if it must first come round a building.
UNSEEN_SHOTS: Final = 0.6
UNSEEN_CHARGE: Final = 0.3

# The share of a full salvo lost for each turn's march still to go, and for having nothing in sight.
MARCH: Final = 0.3
BLIND: Final = 0.15
# An engine that hits much harder in melee presses on, to this share of its shortest range.
PRESS: Final = 0.25

# A counter carried into the next turn, and how many of them that turn can use.
PLASMA_CARRIED: Final = 2.0
PLASMA_WORTH_KEEPING: Final = 2
STEAM_CARRIED: Final = 1.0
STEAM_WORTH_KEEPING: Final = 4
SPARE_STEAM: Final = 0.3
# How much more each overheat roll costs than the last.
RUNAWAY: Final = 0.15

# Varies the deployments in a batch of games, without overriding a real preference.
WHIM: Final = 0.4

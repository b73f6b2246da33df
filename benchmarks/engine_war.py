"""Engine War's duels, tactician against tactician, beside Catanatron's random games.

Run it on a compiled build: `PYTHONPATH=DIR python benchmarks/engine_war.py`, with the DIR of
tools/compile.py.
"""

from __future__ import annotations

import sys

from peers import catanatron_games_per_second, print_header, print_row

import warbench

DUELS = ["mirror", "warlord-v-phantom", "warlord-v-gargant", "phantom-v-gargant"]
GAMES = 4_000
TARGET = 60


def main() -> int:
    print_header()
    met = []
    for duel in DUELS:
        # The peer is timed beside each duel, in case the machine's load changes.
        peer = catanatron_games_per_second(3.0)
        result = warbench.playtest(f"engine-war/{duel}", games=GAMES, jobs=1)
        what = f"{duel}, games/s" + ("" if result.compiled else " (not compiled)")
        met.append(print_row(what, result.games / result.cpu_seconds, peer, TARGET))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Squad War, tactician against tactician: games beside Catanatron's, and the cost of a decision.

Run it on a compiled build: `PYTHONPATH=DIR python benchmarks/squad_war.py`, with the DIR of
tools/compile.py.
"""

from __future__ import annotations

import sys

from peers import catanatron_games_per_second, print_header, print_row

import warbench

TARGET = 4
# Four times the models should not cost more than four times as much for each decision.
MOST_GROWTH = 4


def main() -> int:
    peer = catanatron_games_per_second()
    small = warbench.playtest("squad-war/meeting", games=1_000, jobs=1)
    large = warbench.playtest("squad-war/big-battle", games=150, jobs=1)
    at_30, at_120 = (1e6 * result.cpu_seconds / result.decisions for result in (small, large))
    print_header()
    what = "meeting, games/s" + ("" if small.compiled else " (not compiled)")
    met = [
        print_row(what, small.games / small.cpu_seconds, peer, TARGET),
        print_row(
            "µs a decision: 120 models, against 30", at_120, at_30, MOST_GROWTH, at_most=True
        ),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

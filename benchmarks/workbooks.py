"""Games a second for each example workbook, tactician against tactician, beside Catanatron's.

Run it on a compiled build: `python benchmarks/workbooks.py`.
"""

from __future__ import annotations

import sys
from pathlib import Path

from peers import catanatron_games_per_second, print_header, print_row

import warbench

EXAMPLES = Path(__file__).resolve().parent.parent / "examples" / "workbooks"
WORKBOOKS = ("iron-orchard.xlsx", "long-hedge.xlsx", "lantern-alley")
GAMES = 500
TARGET = 4


def main() -> int:
    peer = catanatron_games_per_second()
    print_header()
    met = []
    for name in WORKBOOKS:
        result = warbench.playtest(EXAMPLES / name, games=GAMES, jobs=1).to_json()
        what = f"{name}, games a second" + ("" if result["compiled"] else " (pure)")
        speed = (GAMES - result["failed"]) / result["cpu_seconds"]
        met.append(print_row(what, speed, peer, TARGET))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

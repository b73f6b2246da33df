"""A six-car race between tacticians, against Catanatron's games a second. Run it compiled."""

from __future__ import annotations

import sys

from peers import catanatron_games_per_second, print_header, print_row

import warbench

GAMES = 2_000
TARGET = 20


def main() -> int:
    result = warbench.playtest("machinas/race", GAMES, jobs=1).to_json()
    build = "compiled" if result["compiled"] else "not compiled"
    ours = result["games"] / result["cpu_seconds"]
    print_header()
    what = f"Six-car races a second ({build})"
    met = print_row(what, ours, catanatron_games_per_second(), TARGET)
    return 0 if met and not result["failed"] else 1


if __name__ == "__main__":
    sys.exit(main())

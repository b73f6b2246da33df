"""Races between tacticians, against Catanatron's games a second. Run it compiled."""

from __future__ import annotations

import sys

from peers import catanatron_games_per_second, print_header, print_row

import warbench

SCENARIOS = {"mirror": "Two-car races", "race": "Six-car races"}
GAMES = 2_000
TARGET = 60


def measure(scenario: str, peer: float) -> bool:
    result = warbench.playtest(f"machinas/{scenario}", GAMES, jobs=1).to_json()
    build = "compiled" if result["compiled"] else "not compiled"
    what = f"{SCENARIOS[scenario]} a second ({build})"
    met = print_row(what, result["games"] / result["cpu_seconds"], peer, TARGET)
    return met and not result["failed"]


def main() -> int:
    peer = catanatron_games_per_second()
    print_header()
    met = [measure(scenario, peer) for scenario in SCENARIOS]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

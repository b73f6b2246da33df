"""Other projects' speeds, measured in the same run as ours so that the machine cancels out."""

from __future__ import annotations

import random
import time


def catanatron_games_per_second(seconds: float = 5.0) -> float:
    """Games of Catan between four random bots, per second of CPU time on one core."""
    from catanatron import Color, Game, RandomPlayer

    def play(seed: int) -> None:
        Game([RandomPlayer(color) for color in Color], seed=seed).play()

    play(1)  # fills Catanatron's caches
    games = 0
    start = time.process_time()
    while not games or time.process_time() - start < seconds:
        games += 1
        play(1 + games)
    return games / (time.process_time() - start)


def backgammon_per_second(seconds: float = 5.0) -> tuple[float, float]:
    """Decisions and games of random backgammon, per second of CPU time on one core.

    The game is OpenSpiel's, in C++, driven from Python. A roll of the dice is not a decision.
    """
    import pyspiel

    game, luck = pyspiel.load_game("backgammon"), random.Random(1)
    decisions = games = 0
    start = time.process_time()
    while not games or time.process_time() - start < seconds:
        games += 1
        state = game.new_initial_state()
        while not state.is_terminal():
            decisions += not state.is_chance_node()
            # Its rolls are all equally likely, so this quickest way to pick one is also right.
            state.apply_action(luck.choice(state.legal_actions()))
    spent = time.process_time() - start
    return decisions / spent, games / spent


def print_header() -> None:
    """The heading for `print_row`."""
    print(f"{'What':<50}{'Ours':>12}{'Peer':>12}{'Ratio':>9}{'Target':>10}")


def print_row(what: str, ours: float, peer: float, target: float, *, at_most: bool = False) -> bool:
    """Print a comparison, and return whether `ours / peer` is at least (or at most) `target`."""
    ratio = ours / peer
    met = ratio <= target if at_most else ratio >= target
    goal = f"{'<=' if at_most else '>='} {target:g}"
    figures = f"{_figure(ours):>12}{_figure(peer):>12}{_figure(ratio):>9}"
    print(f"{what:<50}{figures}{goal:>10}  {'met' if met else 'missed'}")
    return met


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


if __name__ == "__main__":
    print(f"Catanatron plays {catanatron_games_per_second():.1f} games a second.")

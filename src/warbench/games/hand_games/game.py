"""The hand games, declared."""

# Not compiled: declarations.

from pathlib import Path

from warbench.engine.game import Game
from warbench.games.hand_games import rounds
from warbench.games.hand_games.options import OPTIONS
from warbench.games.hand_games.scene import scene
from warbench.games.hand_games.start import start

GAME = Game(
    name="hand-games",
    title="Hand games",
    about="Rock, paper, scissors with three variants, and odds and evens. Small enough to solve.",
    designer="Chris McDowall",
    link="https://www.bastionland.com/",
    start=start,
    step=rounds.step,
    outcome=rounds.outcome,
    score=rounds.score,
    scene=scene,
    data=Path(__file__).parent / "data",
    options=OPTIONS,
    tactics="perfect",
    measures={"ties": "Throws that were tied"},
    faults=rounds.faults,
)

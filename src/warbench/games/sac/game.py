from pathlib import Path
from warbench.engine.game import Game
from warbench.games.sac import play, standing
from warbench.games.sac.lists import FORCES
from warbench.games.sac.options import OPTIONS, SIDE_SETTINGS
from warbench.games.sac.scene import battle_scene
from warbench.games.sac.start import start_battle
from warbench.games.sac.terrain import grounds

GAME = Game(
    name="sac",
    title="SAC!",
    start=start_battle,
    step=play.step,
    outcome=play.outcome,
    score=standing.score,
    scene=battle_scene,
    data=Path(__file__).parent / "data",
    options=OPTIONS,
    side_settings=SIDE_SETTINGS,
    most_sides=5,
    grounds=grounds,
    tactics=play.tactics,
    pieces=standing.pieces,
    forces=FORCES,
    faults=standing.faults,
)

"""One game, whose state is either a lone battle or a campaign with a battle inside it."""

from __future__ import annotations

from warbench.engine.outcome import Outcome, Piece
from warbench.engine.questions import Mind, Question
from warbench.engine.table import Table
from warbench.games.sac import rounds, standing
from warbench.games.sac.state import Battle
from warbench.games.sac.tactics import solo, tactician


def step(state: Battle, table: Table) -> None:
    rounds.step(state, table)


def outcome(state: Battle) -> Outcome | None:
    return state.outcome


def tactics(state: Battle, question: Question, mind: Mind) -> list[float]:
    return tactician.rate(state, question)

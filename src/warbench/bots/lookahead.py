"""The tactician of a game that supplies only a `score`: it looks to the end of the step."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final

from warbench.bots.basic import any_choice
from warbench.engine.outcome import Outcome
from warbench.engine.questions import Mind, Question
from warbench.engine.rollouts import RolloutTable
from warbench.engine.table import Table

if TYPE_CHECKING:
    from warbench.engine.setup import Setup

SAMPLES: Final = 6
WIN: Final = 10.0


class Lookahead:
    def __init__(self, setup: Setup) -> None:
        self.step: Callable[[Any, Table], None] = setup.game.step
        self.outcome: Callable[[Any], Outcome | None] = setup.game.outcome
        self.score: Callable[[Any, int], Any] = setup.game.score

    def worth(self, state: Any, side: int) -> float:
        score = float(self.score(state, side))
        outcome = self.outcome(state)
        if outcome is None or not outcome.winners:
            return score
        return score + WIN if side in outcome.winners else score - WIN

    def rate(self, state: Any, question: Question, mind: Mind) -> list[float]:
        """Every choice meets the same dice. A hair of noise settles ties without favour."""
        recall = mind.recall
        assert recall is not None
        seeds = [mind.luck.below(1 << 30) for _ in range(SAMPLES)]
        ratings: list[float] = []
        for choice in question.choices:
            total, tries = 0.0, 0
            for seed in seeds:
                table = RolloutTable(recall, question, choice, any_choice, seed)
                table.play_step(self.step)
                total += self.worth(table.state, question.side)
                tries += 1
                if not table.used_luck:
                    break
            ratings.append(total / tries + mind.luck.share() * 1e-9)
        return ratings

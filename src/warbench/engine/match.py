"""A game in play between people and bots: saved at every step, with undo and a referee."""

# Not compiled: it runs once for each step that a person sees.

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec

from warbench.engine import answers
from warbench.engine.game import Dial, Way
from warbench.engine.playing import Diverged, PlayingTable, answer_for
from warbench.engine.position import Position
from warbench.engine.questions import Bot, Choice, Question
from warbench.engine.record import (
    PERSON,
    Ending,
    Entry,
    Header,
    Line,
    Players,
    Record,
    Rewind,
    Rolled,
    Script,
    Step,
    scene_changes,
)
from warbench.engine.rolls import Roll
from warbench.engine.scene import Scene
from warbench.engine.seats import Seat
from warbench.engine.setup import Setup
from warbench.engine.sources import fingerprint
from warbench.engine.state import copy_state, set_field
from warbench.engine.wording import describe, prompt_of
from warbench.errors import BadInput, IllegalChoice


def new_record(
    setup: Setup, seed: int, players: Players, house_rules: Sequence[str] = ()
) -> Record:
    game = setup.game
    header = Header(
        title=setup.title,
        about=setup.about,
        game_title=game.title,
        designer=game.designer,
        link=game.link,
        inputs=setup.inputs,
        seed=seed,
        fingerprint=fingerprint(game),
        house_rules=list(house_rules),
        sides=[side.name for side in setup.sides],
        rules={name: (setup.text_of(rule), rule.origin) for name, rule in setup.rules().items()},
        scene=game.scene(setup.opening),
    )
    record = Record(header)
    record.add([players, Position.opening(setup, seed).snapshot()])
    return record


class Match:
    """Carries on a record, new or old. `advance` and `run` move it on until it waits for a person.

    It then has a `question` or a `roll`, and `state`, `scene` and `log` show the step so far.
    """

    _position: Position
    _scene: Scene
    _table: PlayingTable | None
    _recorded_scene: dict[str, Any] | None

    def __init__(self, setup: Setup, record: Record, make_bot: Callable[[str], Bot]) -> None:
        self.setup = setup
        self.game = setup.game
        self.record = record
        self.warnings = list(record.warnings)
        if record.header.fingerprint != fingerprint(self.game):
            self.warnings.append("The rules have changed since this game began.")
        self._make_bot = make_bot
        self._seats = self._seat(record.players)
        self._undone: list[tuple[int, list[Entry]]] = []
        self._actions = [n for n, step in enumerate(record.steps) if _is_action(step)]
        self._return_to_record()

    @property
    def question(self) -> Question | None:
        waiting = self._table.waiting_for if self._table else None
        return waiting if isinstance(waiting, Question) else None

    @property
    def roll(self) -> Roll | None:
        waiting = self._table.waiting_for if self._table else None
        return waiting if isinstance(waiting, Roll) else None

    @property
    def state(self) -> Any:
        return self._table.state if self._table else self._position.state

    @property
    def scene(self) -> Scene:
        return self.game.scene(self.state) if self._table else self._scene

    @property
    def log(self) -> list[Line]:
        return self._table.log if self._table else []

    @property
    def is_over(self) -> bool:
        return self.game.outcome(self._position.state) is not None

    def prompt(self) -> str:
        return prompt_of(self._asked(), self._scene)

    def describe(self, choice: Choice) -> str:
        return describe(self.game, self.state, self._asked(), choice, self._scene)

    def ways(self) -> Sequence[Way]:
        return answers.ways_of(self.game, self.state, self._asked())

    def hint(self, bot: str = "tactician") -> Choice:
        return self.consult(self._make_bot(bot))

    def consult(self, bot: Bot) -> Choice:
        question = self._asked()
        assert self._table is not None
        return self._table.consult(Seat(bot), question)

    def reopen(self, step: int) -> tuple[PlayingTable, Scene]:
        """A step of the record, run again as far as its first question. Nothing is changed."""
        position = self._position_at(step)
        scene, script = self.game.scene(position.state), Script([], self.record.steps[step].rolls)
        return position.run(script, _people(self.record.players), [], scene), scene

    def advance(self) -> bool:
        """Play one step. False if the game is over, or must wait for a person."""
        return self._table is None and not self.is_over and self._play(self.record.unfinished)

    def run(self) -> None:
        while self.advance():
            pass

    def resume(self) -> None:
        """Put the next question or roll, if it is a person's. No bot moves."""
        if self._table is not None or self.is_over:
            return
        record, players = self.record, self.record.players
        trial = self._position.run(
            record.unfinished, _people(players), players.real_dice, self._scene
        )
        waiting = trial.waiting_for
        is_persons = isinstance(waiting, Question) and players.names[waiting.side] == PERSON
        if isinstance(waiting, Roll) or (is_persons and not self._is_forced(trial)):
            self._wait(trial)

    def check(self, choice: Choice) -> None:
        """Raises `IllegalChoice`, with the reason, unless the choice may be taken now."""
        question = self._asked()
        answers.find_choice(self.game, self.state, question, answer_for(question, choice, True))

    def choose(self, choice: Choice) -> None:
        self.check(choice)
        self._answer(choice, True)

    def finish_turn(self, bot: str = "tactician") -> None:
        """A bot answers for the side that is asked, until another acts or the round ends.

        One undo takes it all back.
        """
        side, began, steps = self._asked().side, self._position.state.round, self.record.steps
        self._answer(self.hint(bot), True)
        while not self.is_over and self._position.state.round == began:
            if self.question is not None and self.question.side == side:
                self._answer(self.hint(bot), False)
            elif not self.advance():
                if self.question is None or self.question.side != side:
                    return
                assert self._table is not None
                if any(answer.side != side for answer in self._table.done.answers[:1]):
                    return
            elif any(answer.side != side for answer in steps[-1].answers[:1]):
                return

    def enter_faces(self, faces: Sequence[int]) -> None:
        self._enter(answers.typed_faces(self._rolling(), faces))

    def enter_count(self, count: int) -> None:
        self._enter(answers.typed_count(self._rolling(), count))

    def typed_rolls(self, within: int = 30) -> Iterator[tuple[int, int, Rolled]]:
        """The real dice that can still be corrected, latest first, by step and place in it."""
        steps = self.record.steps
        for number in range(len(steps), max(-1, len(steps) - within), -1):
            script = self._script(number)
            if isinstance(script, Step) and script.is_edit:
                return
            for place in reversed(range(len(script.rolls))):
                if script.rolls[place].by_person:
                    yield number, place, script.rolls[place]

    def correct_roll(self, step: int, place: int, typed: Sequence[int] | int) -> None:
        """A referee's edit of mistyped dice: faces, or a count. What followed stays if it fits."""
        if all((step, place) != found[:2] for found in self.typed_rolls()):
            raise IllegalChoice("That roll can no longer be corrected.")
        scripts = [self._script(number) for number in range(step, len(self.record.steps) + 1)]
        first, players = scripts[0], self.record.players
        position = self._position_at(step)
        earlier, everyone = Script(first.answers, first.rolls[:place]), range(len(players.names))
        table = position.run(earlier, _people(players), [*everyone], self._scene)
        if not isinstance(table.waiting_for, Roll):
            raise IllegalChoice("That roll no longer fits the rules.")
        wrong, right = first.rolls[place], answers.typed(table.waiting_for, typed)
        self.rewind(step)
        change = f"{_in_figures(wrong)} to {_in_figures(right)}"
        self._edit(self._position.state, f"{wrong.rule} ({wrong.asked}) corrected from {change}")
        rolls = [*earlier.rolls, right]
        scripts[0] = Script(first.answers, rolls + first.rolls[place + 1 :])
        if not self._play_while_fitting(scripts):
            self._play(Script(table.done.answers, rolls))

    def set_players(self, players: Players) -> None:
        seats = self._seat(players)
        self.record.add([players])
        self._seats, self._table = seats, None

    def undo(self) -> None:
        """Take back the last action of a person, and all that followed. The dice stay the same."""
        step = self._last_action()
        if step is None:
            raise IllegalChoice("There is nothing to undo.")
        undone = (step, self.record.entries_from(step))
        self.rewind(step)
        self._undone.append(undone)

    def redo(self) -> None:
        if not self._undone:
            raise IllegalChoice("There is nothing to redo.")
        step, entries = self._undone[-1]
        self.record.add([Rewind(step), *entries])
        self._undone.pop()
        steps = self.record.steps
        self._forget_actions(step)
        self._actions += [n for n in range(step, len(steps)) if _is_action(steps[n])]
        self._return_to_record()

    @property
    def can_undo(self) -> bool:
        return self._last_action() is not None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def rewind(self, step: int) -> None:
        """Keep only the first `step` steps."""
        if not 0 <= step <= len(self.record.steps):
            raise IllegalChoice(f"This game has no step {step}.")
        self.record.add([Rewind(step)])
        self._return_to_record()

    def dials(self) -> Sequence[Dial]:
        return self.game.dials(self._position.state) if self.game.dials else ()

    def set_dial(self, index: int, value: int) -> None:
        """A referee's edit. Like `place`, it starts the unfinished step again."""
        state = copy_state(self._position.state)
        dials = self.game.dials(state) if self.game.dials else ()
        if not 0 <= index < len(dials):
            raise IllegalChoice("There is no such thing to set.")
        dial = dials[index]
        if not dial.low <= value <= dial.high:
            raise IllegalChoice(f"{dial.label} goes from {dial.low} to {dial.high}.")
        typed = type(dial_value(dial))(value)
        if isinstance(dial.owner, list | dict):
            dial.owner[dial.field] = typed  # type: ignore[index]
        else:
            set_field(dial.owner, str(dial.field), typed)
        self._edit(state, f"{self._scene.name_of(dial.unit)} {dial.label} set to {value}".strip())

    def place(self, unit: int, x: float, y: float, facing: float) -> None:
        scene = self._scene
        if self.game.place is None or all(token.unit != unit for token in scene.tokens):
            raise IllegalChoice("That cannot be moved by hand.")
        if not (0 <= x <= scene.width and 0 <= y <= scene.depth and abs(facing) <= 720):
            raise IllegalChoice("That is not a spot on the table.")
        state = copy_state(self._position.state)
        self.game.place(state, unit, float(x), float(y), facing % 360.0)
        self._edit(state, f'{scene.name_of(unit)} put at {x:.1f}" east, {y:.1f}" north')

    def _asked(self) -> Question:
        if self.question is None:
            raise IllegalChoice("The game is not waiting for a choice.")
        return self.question

    def _rolling(self) -> Roll:
        if self.roll is None:
            raise IllegalChoice("The game is not waiting for dice.")
        return self.roll

    def _script(self, step: int) -> Script:
        steps = self.record.steps
        return steps[step] if step < len(steps) else self.record.unfinished

    def _answer(self, choice: Choice, by_person: bool) -> None:
        assert self._table is not None
        done, answer = self._table.done, answer_for(self._asked(), choice, by_person)
        self._play(Script([*done.answers, answer], done.rolls))
        self._undone.clear()

    def _enter(self, rolled: Rolled) -> None:
        assert self._table is not None
        self._play(Script(self._table.done.answers, [*self._table.done.rolls, rolled]))
        self._undone.clear()

    def _seat(self, players: Players) -> list[Seat]:
        if len(players.names) != len(self.setup.sides):
            raise BadInput(f"This scenario needs {len(self.setup.sides)} players.")
        bots = [None if name == PERSON else self._make_bot(name) for name in players.names]
        return [
            Seat(bot, side.temperament, players.forbidden.get(side.index))
            for bot, side in zip(bots, self.setup.sides, strict=True)
        ]

    def _last_action(self) -> int | None:
        if self.record.unfinished.has_person():
            return len(self.record.steps)
        return self._actions[-1] if self._actions else None

    def _forget_actions(self, first: int) -> None:
        while self._actions and self._actions[-1] >= first:
            self._actions.pop()

    def _is_forced(self, table: PlayingTable) -> bool:
        """A free question with one choice, and nowhere else to go."""
        question = table.waiting_for
        return (
            isinstance(question, Question)
            and len(question.choices) == 1
            and not answers.ways_of(self.game, table.state, question)
        )

    def _play(self, script: Script) -> bool:
        position, record = self._position, self.record
        table = position.run(script, self._seats, record.players.real_dice, self._scene)
        if table.waiting_for is None:
            step = Step(table.done.answers, table.done.rolls, round=position.state.round)
            step.log = table.log
            self._finish(step, position.after(table.state, table.dice))
            return True
        if isinstance(question := table.waiting_for, Question) and self._is_forced(table):
            forced = answer_for(question, question.choices[0], False)
            return self._play(Script([*table.done.answers, forced], table.done.rolls))
        self._wait(table)
        return False

    def _play_while_fitting(self, scripts: list[Script]) -> bool:
        """False if not even the first fits."""
        for number, script in enumerate(scripts):
            try:
                if self.is_over or not self._play(script):
                    break
            except (Diverged, IllegalChoice):
                return number > 0
            played = self.record.steps[-1]
            if (played.answers, played.rolls) != (script.answers, script.rolls):
                break
        return True

    def _wait(self, table: PlayingTable) -> None:
        position, record = self._position, self.record
        entries: list[Entry] = [] if table.done == record.unfinished else [table.done]
        if not record.snapshots or record.snapshots[-1].step != position.step:
            entries.insert(0, position.snapshot())
        record.add(entries)
        self._table = table

    def _edit(self, state: Any, text: str) -> None:
        if self.game.faults is not None and (faults := self.game.faults(state)):
            raise IllegalChoice(f"That would break the game: {faults[0]}")
        step = Step(round=state.round, log=[Line("referee", "", f"Referee: {text}.")], is_edit=True)
        self._finish(step, self._position.after(state, self._position.dice))
        self._undone.clear()

    def _finish(self, step: Step, position: Position) -> None:
        state = position.state
        scene = self.game.scene(state)
        parts = msgspec.to_builtins(scene)
        step.changes = scene_changes(self._recorded_scene, parts)
        step.scores = [round(float(self.game.score(state, s.index)), 3) for s in self.setup.sides]
        if (outcome := self.game.outcome(state)) is not None:
            step.ending = Ending(outcome.winners, outcome.reason)
        keep = step.is_edit or step.ending is not None or state.round != step.round
        self.record.add([step, position.snapshot()] if keep else [step])
        if _is_action(step):
            self._actions.append(position.step - 1)
        self._position, self._table = position, None
        self._scene, self._recorded_scene = scene, parts

    def _position_at(self, step: int) -> Position:
        record, seed = self.record, self.record.header.seed
        kept = next((it for it in reversed(record.snapshots) if it.step <= step), None)
        position = Position.opening(self.setup, seed)
        if kept is not None:
            position = Position.restore(self.setup, seed, kept)
        try:
            for played in record.steps[position.step : step]:
                position = replay_step(position, played, self._scene, record.players)
        except Diverged:
            raise IllegalChoice("That step no longer fits the rules.") from None
        return position

    def _return_to_record(self) -> None:
        """Start from the record's last snapshot, and replay what it holds after that."""
        record, seed = self.record, self.record.header.seed
        position = Position.opening(self.setup, seed)
        if record.snapshots:
            position = Position.restore(self.setup, seed, record.snapshots[-1])
        self._scene = self.game.scene(position.state)
        try:
            for step in record.steps[position.step :]:
                position = replay_step(position, step, self._scene, record.players)
            if record.unfinished != Script():
                position.run(record.unfinished, _people(record.players), [], self._scene)
        except (Diverged, IllegalChoice):
            record.add([Rewind(position.step)])
            self.warnings.append("The last moves no longer fit the rules, and were taken back.")
        self._forget_actions(position.step)
        self._position = position
        self._scene = self.game.scene(position.state)
        self._table = None
        self._recorded_scene = None
        if not record.steps:
            self._recorded_scene = msgspec.to_builtins(record.header.scene)


def _is_action(step: Step) -> bool:
    return step.is_edit or step.has_person()


def _in_figures(rolled: Rolled) -> str:
    return " ".join(map(str, rolled.faces or rolled.result))


def _people(players: Players) -> list[Seat]:
    return [Seat(None, "", players.forbidden.get(side)) for side in range(len(players.names))]


def replay_step(position: Position, step: Step, scene: Scene, players: Players) -> Position:
    """Run a recorded step again, from its answers and dice. Raises `Diverged` if it cannot."""
    table = position.run(step, _people(players), [], scene)
    if table.waiting_for is not None or table.done != Script(step.answers, step.rolls):
        raise Diverged
    return position.after(table.state, table.dice)


def dial_value(dial: Dial) -> Any:
    if isinstance(dial.owner, list | dict):
        return dial.owner[dial.field]  # type: ignore[index]
    return getattr(dial.owner, str(dial.field))

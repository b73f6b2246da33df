"""What is to be played: a scenario's data, and the paths of any code that the user gave."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct, field

from warbench.engine.files.sheet import Sheet, read_sheet
from warbench.engine.files.text import TextFile, read_text
from warbench.engine.files.toml import line_of
from warbench.engine.game import Game
from warbench.engine.house_rules import house_rules_in_force
from warbench.engine.library import find_game, game_names, installed_game, is_game_file
from warbench.engine.options import Value, Values
from warbench.engine.rulebook import Rulebook
from warbench.engine.scenario import Inputs, gather, parse_scenario
from warbench.engine.setup import Setup, read_options
from warbench.errors import BadInput

File = str | Path


class Design(Struct, frozen=True):
    """Plain data, so it can go to a worker. `game_file` is empty for an installed game."""

    inputs: Inputs
    game_file: str = ""
    house_rules: list[str] = field(default_factory=list)

    def game(self) -> Game:
        if self.game_file:
            return find_game(self.game_file)
        return installed_game(self.inputs.game, self.inputs.scenario.name)

    @contextmanager
    def in_force(self) -> Iterator[Game]:
        """Make a `Setup`, and play it, only inside this: it holds the house rules in force."""
        game = self.game()
        with house_rules_in_force(game, [Path(path) for path in self.house_rules]):
            yield game

    @contextmanager
    def set_up(self) -> Iterator[Setup]:
        with self.in_force() as game:
            setup = Setup(game, self.inputs)
            setup.new_state()  # So that a force which does not fit is refused before any game.
            yield setup


def read_design(
    scenario: File,
    *,
    game: File | None = None,
    options: Mapping[str, object] | None = None,
    options_file: File | None = None,
    tables: Mapping[str, File] | None = None,
    house_rules: Sequence[File] = (),
) -> Design:
    """`scenario` is `game/name`, a TOML file, or a game (meaning its first scenario).

    A game's file may be followed by `/name` too. `game` supplies the game that a TOML file names.
    """
    found, which = _locate(scenario, game)
    values = _checked_options(found, options, options_file)
    inputs = gather(found, which, values, _sheets(tables))
    return Design(inputs, str(found.file_path or ""), [str(Path(p).resolve()) for p in house_rules])


@contextmanager
def open_rulebook(
    game: File,
    *,
    options: Mapping[str, object] | None = None,
    options_file: File | None = None,
    tables: Mapping[str, File] | None = None,
    house_rules: Sequence[File] = (),
) -> Iterator[Rulebook]:
    """A game with no scenario, for lists, matchups and the rules reference."""
    found = find_game(game)
    with house_rules_in_force(found, [Path(path) for path in house_rules]):
        book = Rulebook(found, _checked_options(found, options, options_file), _sheets(tables))
        book.check_columns()
        yield book


def read_list(game: Game, file: File) -> TextFile:
    """A user's file, or else one of the game's own lists by name."""
    own = [name for name in (str(file), f"{file}.txt") if name in game.files]
    return game.files[own[0]] if own and not Path(file).is_file() else read_text(Path(file))


def _sheets(tables: Mapping[str, File] | None) -> dict[str, Sheet]:
    return {name: read_sheet(Path(path), name) for name, path in (tables or {}).items()}


def _checked_options(
    game: Game, options: Mapping[str, object] | None, options_file: File | None
) -> dict[str, Value]:
    values = Values(game.options)
    names = []
    if options_file is not None:
        file = read_text(Path(options_file))
        for name, value in read_options(file).items():
            names.append(values.set(name, value, file.name, line_of(file, name)))
    names += [values.set(name, value) for name, value in (options or {}).items()]
    return {name: values[name] for name in names}


def _locate(scenario: File, game: File | None) -> tuple[Game, str | Path]:
    path = Path(scenario)
    if path.suffix.lower() == ".toml":
        file = read_text(path)
        if game is not None:
            return find_game(game), path
        if not (named := parse_scenario(file).game):
            raise BadInput("This scenario names no game.", file.name, fix='Add game = "...".')
        return installed_game(named, file.name, line_of(file, "game")), path
    owner, _, name = str(scenario).replace("\\", "/").rpartition("/")
    if game is not None and not is_game_file(scenario):
        found = find_game(game)
        if owner in game_names() and owner != found.name:
            raise BadInput(f'"{scenario}" is a scenario of {owner}, not of {found.name}.')
        return found, name
    if owner and not is_game_file(scenario):
        return find_game(owner), name
    found = find_game(scenario)
    if not found.scenarios:
        raise BadInput(f"{found.title} has no scenarios.", fix="Add a .toml file to its data.")
    return found, found.scenarios[0]

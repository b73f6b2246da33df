"""The scenario file, and everything that it names gathered into one portable bundle."""

# Not compiled: msgspec validates these.

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from warbench.engine.files.sheet import Sheet, parse_sheet, read_sheet
from warbench.engine.files.text import TextFile, pick, read_text
from warbench.engine.files.toml import line_of, parse_toml
from warbench.engine.game import Game
from warbench.engine.options import Value
from warbench.engine.rulebook import Rulebook
from warbench.errors import BadInput

FORMAT = 1


class ShapeEntry(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """One of `rect` (x, y, width, depth), `circle` (x, y, radius) or `points`."""

    name: str = ""
    rect: tuple[float, float, float, float] | None = None
    circle: tuple[float, float, float] | None = None
    points: list[tuple[float, float]] | None = None


class TerrainEntry(ShapeEntry, kw_only=True):
    kind: str


class ObjectiveEntry(Struct, forbid_unknown_fields=True, omit_defaults=True):
    at: tuple[float, float]
    radius: float = 3.0
    name: str = "Objective"


class GenerateEntry(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Terrain placed at random. A batch of games takes turns on `layouts` different tables."""

    share: float
    kinds: list[str] = field(default_factory=list)
    seed: int = 1
    mirrored: bool = False
    layouts: Annotated[int, Meta(ge=1, le=50)] = 1


class MapEntry(Struct, forbid_unknown_fields=True, omit_defaults=True):
    width: float
    depth: float


class SideEntry(Struct, forbid_unknown_fields=True, omit_defaults=True):
    name: str
    force: str = ""
    zone: tuple[float, float, float, float] | None = None
    facing: float | None = None
    team: str = ""
    temperament: str = ""
    settings: dict[str, Any] = field(default_factory=dict)


class Scenario(Struct, forbid_unknown_fields=True, omit_defaults=True):
    game: str = ""
    format: int = FORMAT
    title: str = ""
    about: str = ""
    options_file: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, str] = field(default_factory=dict)
    map: MapEntry | None = None
    generate: GenerateEntry | None = None
    side: list[SideEntry] = field(default_factory=list)
    terrain: list[TerrainEntry] = field(default_factory=list)
    objective: list[ObjectiveEntry] = field(default_factory=list)
    zone: list[ShapeEntry] = field(default_factory=list)


class Inputs(Struct, frozen=True):
    """All the data that a game is played from. It goes to workers, records and run folders.

    It names its game but holds no code and no path to any. `forces` has a list for each side, or
    None. `options` override the scenario's; so does `terrain_share`, with generated terrain.
    """

    game: str
    name: str
    scenario: TextFile
    forces: list[TextFile | None]
    tables: dict[str, Sheet]
    options_file: TextFile | None = None
    options: dict[str, Value] = field(default_factory=dict)
    terrain_share: float | None = None
    layout: int = 0


def parse_scenario(file: TextFile) -> Scenario:
    scenario = parse_toml(file, Scenario)
    if scenario.format > FORMAT:
        cause = f"This scenario is in format {scenario.format}, from a newer Warbench."
        raise BadInput(cause, file.name, line_of(file, "format"), "Upgrade Warbench to open it.")
    return scenario


def gather(
    game: Game,
    scenario: str | Path | TextFile,
    options: Mapping[str, Value] | None = None,
    tables: Mapping[str, Sheet] | None = None,
) -> Inputs:
    """Read one of the game's scenarios by name, or a file, with everything that it names.

    Files are looked for beside a scenario given as a path, and then among the game's own.
    """
    folder = scenario.parent if isinstance(scenario, Path) else None
    if isinstance(scenario, str):
        stem = pick(f"{game.name} scenario", scenario, game.scenarios)
        name, file = f"{game.name}/{stem}", game.files[f"{stem}.toml"]
    else:
        file = read_text(scenario) if isinstance(scenario, Path) else scenario
        name = Path(file.name).stem
    parsed = parse_scenario(file)

    def locate(named: str, *key: str | int) -> Path | TextFile:
        if folder is not None and (folder / named).is_file():
            return folder / named
        near = [path.name for path in folder.iterdir()] if folder else []
        found = pick("file", named, [*game.files, *near], file.name, line_of(file, *key))
        return folder / found if folder and found in near else game.files[found]

    def text(named: str, *key: str | int) -> TextFile | None:
        source = locate(named, *key) if named else None
        return read_text(source) if isinstance(source, Path) else source

    book = Rulebook(game, tables=tables)
    sheets = {table: book.sheet(table) for table in game.tables}
    given = {pick("table", table, game.tables) for table in tables or {}}
    for table, named in parsed.tables.items():
        known = pick("table", table, game.tables, file.name, line_of(file, "tables", table))
        if known not in given:
            source = locate(named, "tables", table)
            sheets[known] = read_sheet(source) if isinstance(source, Path) else parse_sheet(source)
    forces = [text(side.force, "side", i, "force") for i, side in enumerate(parsed.side)]
    options_file = text(parsed.options_file, "options_file")
    return Inputs(game.name, name, file, forces, sheets, options_file, dict(options or {}))

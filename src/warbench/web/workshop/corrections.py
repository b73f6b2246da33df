"""A game's options and tables as the user has corrected them, for every new game to start from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

import tomli_w
from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from warbench.api.runs import slug
from warbench.engine.files import limits
from warbench.engine.files.sheet import Sheet, decode_sheet, parse_sheet
from warbench.engine.files.text import TextFile, pick
from warbench.engine.game import Game
from warbench.engine.options import Value, Values
from warbench.engine.rulebook import Rulebook
from warbench.errors import BadInput
from warbench.web.bodies import Body
from warbench.web.gallery import OptionField, option_fields
from warbench.web.library import Library, TheLibrary
from warbench.web.workshop.answers import attachment
from warbench.web.workshop.keeping import discard, encoded, keep
from warbench.web.workshop.wording import problem_of

router = APIRouter(tags=["Options and tables"])


class Cells(Body):
    """A table, with its header."""

    cells: Annotated[list[list[str]], Field(max_length=limits.ROWS)]
    decimal_comma: bool = False

    @classmethod
    def of(cls, sheet: Sheet) -> Cells:
        return cls.model_construct(cells=sheet.cells, decimal_comma=sheet.decimal_comma)

    def sheet(self, table: str) -> Sheet:
        """As it will be read back from its file."""
        text = Sheet("", self.cells, decimal_comma=self.decimal_comma).to_csv()
        return parse_sheet(TextFile(f"{slug(table)}.csv", text))


class Corrections(Body):
    """Whatever is left out is as published."""

    options: dict[str, Value] = Field(default_factory=dict)
    tables: dict[str, Cells] = Field(default_factory=dict)


@dataclass
class Correctable:
    """The game as published, and what the user has `kept`."""

    options: list[OptionField]
    tables: dict[str, Cells]
    kept: Corrections
    problem: str


@dataclass
class Checked:
    """With a `problem`, the corrections cannot be kept. `warnings` name unplayable scenarios."""

    problem: str = ""
    warnings: list[str] = field(default_factory=list)


class Corrected(Library):
    """A library as it would be with other corrections kept."""

    def __init__(
        self, library: Library, options: Mapping[str, Value], tables: Mapping[str, Sheet]
    ) -> None:
        vars(self).update(vars(library))
        self._options, self._tables = dict(options), dict(tables)

    def kept_options(self, game: Game) -> dict[str, Value]:
        return self._options

    def kept_tables(self, game: Game) -> dict[str, Sheet]:
        return self._tables


@router.get("/games/{game}/corrections")
def read_corrections(game: str, library: TheLibrary) -> Correctable:
    """A game's options and tables."""
    found, kept, problem = library.game(game), Corrections(), ""
    try:
        kept.tables = {name: Cells.of(it) for name, it in library.kept_tables(found).items()}
        kept.options = library.kept_options(found)
    except BadInput as error:  # The form must still open, since it is the way to mend this.
        problem = str(error)
    book = Rulebook(found)
    tables = {name: Cells.of(book.sheet(name)) for name in found.tables}
    return Correctable(option_fields(found.options), tables, kept, problem)


@router.post("/games/{game}/corrections/check")
def check_corrections(game: str, wanted: Corrections, library: TheLibrary) -> Checked:
    """What is wrong with some corrections, if anything."""
    found = library.game(game)
    try:
        _try_out(library, found, *_changes(found, wanted), is_thorough=False)
    except BadInput as error:
        return Checked(problem_of(error))
    return Checked()


@router.put("/games/{game}/corrections")
def keep_corrections(game: str, wanted: Corrections, library: TheLibrary) -> Checked:
    """Replace the corrections that are kept. The earlier ones go to the `deleted` folder."""
    found = library.game(game)
    return Checked("", correct(library, found, *_changes(found, wanted)))


@router.post("/table")
async def read_table(request: Request, name: str = "The upload", table: str = "") -> Cells:
    """The cells of a CSV, TSV or XLSX file, sent as the request's body."""
    sheet = await run_in_threadpool(decode_sheet, name[:200], await request.body(), table)
    for address, fault in sheet.faults.items():
        raise BadInput(f"Cell {address} {fault}", sheet.name)
    if not sheet.cells:
        raise BadInput("This table is empty.", sheet.name)
    return Cells.of(sheet)


@router.post("/table/csv", response_class=Response)
def write_table(wanted: Cells) -> Response:
    """A table as a CSV file."""
    return attachment("table.csv", encoded("table.csv", wanted.sheet("table").to_csv()))


def correct(
    library: Library, game: Game, options: dict[str, Value], tables: dict[str, Sheet]
) -> list[str]:
    """Keep these corrections in place of any others. Returns warnings."""
    warnings = _try_out(library, game, options, tables, is_thorough=True)
    if options:
        keep(library.home, library.options_path(game), encoded("", tomli_w.dumps(options)))
    else:
        discard(library.home, library.options_path(game))
    for name in game.tables:
        path = library.table_path(game, name)
        if name in tables:
            keep(library.home, path, encoded(path.name, tables[name].to_csv()))
        else:
            discard(library.home, path)
    return warnings


def checked_options(game: Game, given: Mapping[str, object]) -> dict[str, Value]:
    values = Values(game.options)
    names = [values.set(name, value) for name, value in given.items()]
    return {name: values[name] for name in names}


def checked_tables(game: Game, given: Mapping[str, Cells]) -> dict[str, Sheet]:
    return {pick("table", name, game.tables): cells.sheet(name) for name, cells in given.items()}


def _changes(game: Game, wanted: Corrections) -> tuple[dict[str, Value], dict[str, Sheet]]:
    """Only what differs is kept, so that a later edition of the game still shows through."""
    book = Rulebook(game)
    options, tables = checked_options(game, wanted.options), checked_tables(game, wanted.tables)
    Rulebook(game, tables=tables).check_columns()
    return (
        {name: value for name, value in options.items() if value != book.options[name]},
        {name: sheet for name, sheet in tables.items() if sheet.cells != book.sheet(name).cells},
    )


def _try_out(
    library: Library,
    game: Game,
    options: dict[str, Value],
    tables: dict[str, Sheet],
    is_thorough: bool,
) -> list[str]:
    """Raises if a table is faulty or nothing can be played. Returns what else no longer works."""
    corrected = Corrected(library, options, tables)
    book = corrected.rulebook(game.name)
    book.rules()
    book.grounds()
    if game.forces is not None:
        game.forces.items(book)
    scenarios = library.scenarios(game)
    faults: dict[str, BadInput] = {}
    for name in scenarios:
        try:
            with corrected.design(game.name, name).set_up():
                if not is_thorough:
                    return []
        except BadInput as error:
            if any(error.file == sheet.name for sheet in tables.values()):
                raise
            faults[name] = error
    if faults and len(faults) == len(scenarios):
        raise next(iter(faults.values()))
    return [f'The scenario "{n}" cannot be played. {problem_of(it)}' for n, it in faults.items()]

"""Names stay text: they run no formula in a spreadsheet, and do nothing to a terminal."""

import csv
import re
from pathlib import Path

import pytest
from openpyxl import load_workbook

import warbench

FORMULAS = ["=1+1", "+1+1"]
# It clears the screen, sets the window's title, rings the bell and turns text round.
CODES = "\x1b[2J\x1b]0;title\x07\x9b31m\x08\u202e"
GAME = """
from dataclasses import dataclass
import warbench as wb

NAME = {name!r}
SHOT = wb.Rule(NAME, NAME)

@dataclass
class Model(wb.Unit):
    health: float = 1.0

@dataclass
class Fight:
    setup: wb.Setup
    models: list
    round: int = 1

def attack(state, model, target, table):
    with wb.attacking(table, model, target):
        target.health -= table.passes(SHOT, model.id, 2)
        table.measure(NAME, model.side)

def step(state, table):
    table.choose(SHOT, 0, NAME, [NAME, "Wait"])
    table.headline(SHOT, "{{}}", NAME)
    attack(state, *state.models, table)
    if state.setup.options["crash"]:
        raise ValueError(NAME)

GAME = wb.Game(
    name="odd", title=NAME, about=NAME, designer=NAME, step=step, attack=attack,
    start=lambda setup: Fight(setup, wb.deploy(setup, Model)),
    outcome=lambda state: None if state.models[1].health else wb.Outcome([0], NAME),
    score=lambda state, side: 0,
    scene=lambda state: wb.table_scene(state.setup, [it.token() for it in state.models], NAME),
    units=lambda state: state.models,
    measures={{NAME: NAME}},
    options=[wb.Option("crash", False, NAME)],
    data={{"units.csv": 'name,points\\n"' + NAME + '",1', "own.txt": NAME}}
    | {{"mirror.toml": {scenario!r}}},
)
"""
SCENARIO = """
title = "{name}"
[map]
width = 9
depth = 9
[[side]]
name = "{name}"
force = "own.txt"
zone = [0, 0, 9, 3]
[[side]]
name = "Others"
force = "own.txt"
zone = [0, 6, 9, 3]
"""


def write_game(folder, name):
    escaped = "".join(f"\\u{ord(letter):04x}" for letter in name)
    source = GAME.format(name=name, scenario=SCENARIO.format(name=escaped))
    (folder / "odd.py").write_text(source, encoding="utf-8")
    return folder / "odd.py"


@pytest.mark.parametrize("name", FORMULAS)
def test_no_spreadsheet_holds_a_formula(tmp_path, name):
    game = write_game(tmp_path, name)
    warbench.playtest(game, 2, jobs=1, out=tmp_path)
    warbench.copy_scenario(game, tmp_path / "copy")
    for table in ("games.csv", "copy/units.csv"):
        with (tmp_path / table).open(encoding="utf-8-sig", newline="") as file:
            cells = [cell for row in csv.reader(file) for cell in row]
        assert f"'{name}" in cells
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert warbench.playtest(tmp_path / "copy/mirror.toml", 2, game=game, jobs=1).failed == 0
    book = load_workbook(warbench.matchup_grid(game, jobs=1, out=tmp_path).files["workbook"])
    cells = [cell for page in book for row in page.iter_rows() for cell in row]
    assert name in [cell.value for cell in cells]
    assert not [cell for cell in cells if cell.data_type == "f"]


QUICK = "odd.py -n 2 --jobs 1"


@pytest.mark.parametrize(
    "command",
    [
        "games odd.py",
        "rules odd.py",
        "play odd.py --seed 1",
        "play odd.py --seed 1 --set crash=yes",
        "force check odd.py own",
        "matchup odd.py",
        "matchup odd.py NAME NAME",
        "solve odd.py",
        "check odd.py -n 1 --set crash=yes",
        "odds NAME",
        "NAME",
        f"playtest {QUICK}",
        f"playtest {QUICK} --set crash=yes",
        f"playtest {QUICK} --json",
        f"compare {QUICK} --versus-bots random",
        f"sweep {QUICK} --vary crash=no",
    ],
)
def test_no_command_sends_escape_codes_to_the_terminal(warbench_command, command):
    name = f"Odd{CODES}one"
    write_game(Path(), name)
    words = [word.replace("NAME", name) for word in command.split()]
    ran = warbench_command(*words, typed="cards\nrule\nodds 1\nhint\nauto\nauto\n")
    assert "odd" in (ran.out + ran.err).lower().replace("odd.py", "").replace("odds", "")
    assert not re.findall("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", ran.out + ran.err)

import ast
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import warbench

# Programs rely on these. Add to the list, and never take from it.
PROMISED = """
    BadExpression BadInput Card Choice Distribution Game Ground IllegalChoice NOBODY Odds Option
    Outcome Question Rule RuleError Scene Setup StagedTable Table Token TooLarge Unit WarbenchError
    ahead angle_between attacking bearing box_row by_side check check_force choose_target compare
    copy_scenario deploy distance force_cards house_rule in_arc ladder list_games matchup
    matchup_grid move new_game new_row new_state odds play playtest replay roll rule rules save_odds
    serve solve sweep table_scene
"""


def test_every_promised_name_is_still_there():
    assert set(PROMISED.split()) <= set(warbench.__all__)


def test_the_stub_agrees_with_the_package():
    stub = ast.parse(Path(warbench.__file__).with_suffix(".pyi").read_text(encoding="utf-8"))
    imports = [line for line in stub.body if isinstance(line, ast.ImportFrom)]
    homes = {name.asname: line.module for line in imports for name in line.names}
    assert sorted(homes) == warbench.__all__
    for name, home in homes.items():
        assert getattr(warbench, name) is getattr(import_module(home), name)


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(AttributeError, match='Did you mean "distance"'):
        warbench.distanse  # noqa: B018


def test_loading_a_game_needs_no_heavy_library():
    example = Path(__file__).parents[2] / "examples" / "dogfight.py"
    code = (
        "import runpy, sys; runpy.run_path(sys.argv[1]);"
        "print({'scipy', 'matplotlib', 'fastapi', 'openpyxl'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, example]).strip() == b"set()"

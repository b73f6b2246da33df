"""Whatever is done to a file, a reader returns or raises BadInput."""

import random

import msgspec
import pytest

from warbench.engine.files.lists import list_lines
from warbench.engine.files.sheet import parse_sheet
from warbench.engine.files.text import decode_text
from warbench.engine.files.toml import parse_toml
from warbench.errors import BadInput


class Side(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    zone: list[tuple[float, float]]
    options: dict[str, int]


class Scenario(msgspec.Struct, forbid_unknown_fields=True):
    side: list[Side]


def costs(file):
    return [row.integer("cost") for row in parse_sheet(file).rows("name", "cost")]


READERS = {
    'sep=,\nname,cost\n"Tank, heavy",12\nJeep,3\n': costs,
    "Pack\n\n- 3x **Wolves** (12pts each)\n1: Claw x2 [old]\n": list_lines,
    '[[side]]\nname = "A"\nzone = [[0, 1.5], [6", 2]]\noptions = {save = 4}\n': (
        lambda file: parse_toml(file, Scenario)
    ),
}
SCRAPS = [*(mark.encode() for mark in "\"'\n\r,.;=[]{}()#\\-x09“²٦½ "), b"\xff", b"\0", b"", b""]


@pytest.mark.parametrize("text", READERS, ids=["table", "list", "toml"])
def test_damage_never_gives_a_traceback(text):
    dice = random.Random(1)
    refused = 0
    for _ in range(600):
        data = bytearray(text.encode())
        for _ in range(dice.randint(1, 4)):
            start = dice.randrange(len(data))
            data[start : start + dice.randint(0, 2)] = dice.choice(SCRAPS)
        try:
            READERS[text](decode_text("file", bytes(data)))
        except BadInput as error:
            assert error.file == "file"
            refused += 1
    assert 0 < refused < 600

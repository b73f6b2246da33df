import pytest

from warbench.engine.files.text import TextFile
from warbench.engine.luck import Luck
from warbench.errors import BadInput
from warbench.lab.design import open_rulebook


def read(book, text):
    return book.read_force(TextFile("mine.txt", text))


def test_a_list_as_people_write_it(designer):
    text = """The Old Firm (250 pts)
              - 2x Guards (30 pts each)
              - Guards (6 models) with 5 Rifles, 1 Cannon
              - 2 ogres
              - Chief [Cannon] - 20 pts
              Total: 250 pts"""
    force = read(designer.setup(), text)
    assert force.name == "The Old Firm"
    assert [unit.points for unit in force.units] == [30, 30, 65, 40, 40, 25]
    assert force.warnings == ["Chief is listed at 20 points, but costs 25."]
    again = read(designer.setup(), "\n".join(unit.text for unit in force.units))
    assert [unit.costs for unit in again.units] == [unit.costs for unit in force.units]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("Gaurds\nOgre", 'line 1: There is no unit "Gaurds". Did you mean "Guards"?'),
        ("Ogre\nOgre with Clubb", 'line 2: There is no weapon "Clubb". Did you mean "Club"?'),
        ("Guards (0 models)", "from 1 to 100 models"),
        ("Guards (6)", "Write (6 models) or (6 pts)."),
        ("", "no units"),
    ],
)
def test_a_bad_list(designer, text, error):
    with pytest.raises(BadInput) as caught:
        read(designer.setup(), text)
    assert error in str(caught.value)


def test_limits(examples):
    with open_rulebook(examples / "lantern-alley") as book:
        assert read(book, "5x Ringleader").problems == [
            "It costs 165 points, and the limit is 140.",
            "It has 5 of Ringleader, and the limit is 1.",
        ]


def test_random_lists_are_legal_and_reach_every_priced_item(examples):
    with open_rulebook(examples / "iron-orchard.xlsx") as book:
        forces = [read(book, book.forces.random(book, 200, Luck(seed))) for seed in range(30)]
        prices = {item.name: item.price for item in book.forces.items(book)}
    assert all(160 <= it.points <= 200 and not it.problems + it.warnings for it in forces)
    assert {c.item: c.price for it in forces for unit in it.units for c in unit.costs} == prices

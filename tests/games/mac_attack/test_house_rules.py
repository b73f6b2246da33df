import warbench
from warbench.games.mac_attack.game import GAME

HIJACK = """
import warbench

HIJACK = warbench.new_row("assets", name="Hijack", cost=1, target="mac", effect="turn about")


@warbench.house_rule("Remote Assets")
def use_asset(original, battle, support, choice, table):
    if support.asset.name != "Hijack":
        return original(battle, support, choice, table)
    target = battle.units[choice.target]
    assert target.side != support.side
    target.facing = (target.facing + 180.0) % 360.0
"""


def test_a_house_rule_adds_a_new_kind_of_effect_and_the_tactician_uses_it(tmp_path):
    (tmp_path / "hijack.py").write_text(HIJACK, encoding="utf-8")
    (tmp_path / "orks.txt").write_text(GAME.file("orks.txt").text + "Hijack\n", encoding="utf-8")
    scenario = GAME.file("mirror.toml").text.replace("patrol.txt", "orks.txt", 1)
    (tmp_path / "test.toml").write_text(scenario, encoding="utf-8")
    run = warbench.playtest(tmp_path / "test.toml", 3, jobs=1, house_rules=[tmp_path / "hijack.py"])
    result = run.to_json()
    assert (result["failed"], result["rules"]["Hijack"]["games"]) == (0, 3)

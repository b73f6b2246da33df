import pytest

from warbench.engine.questions import Mind
from warbench.engine.staged import StagedTable
from warbench.engine.state import state_key
from warbench.games.mac_attack import attacks, movement, remote_assets
from warbench.games.mac_attack.aiming import is_behind
from warbench.games.mac_attack.game import GAME
from warbench.games.mac_attack.state import ATTACK_PHASE
from warbench.games.mac_attack.tactics.odds import expected_hits, hits_to_destroy
from warbench.games.mac_attack.terrain import put
from warbench.games.mac_attack.victory import would_hold

GUNNER = "Gunner, class 2: LP3, LP2"


class Decided(Exception):
    pass


class Tactician(StagedTable):
    def __init__(self, battle):
        super().__init__()
        self.battle = battle

    def answer(self, question):
        before = state_key(self.battle)
        ratings = GAME.tactics(self.battle, question, Mind())
        assert state_key(self.battle) == before
        raise Decided(question.choices[ratings.index(max(ratings))])


def decision(battle, turn, actor):
    with pytest.raises(Decided) as decided:
        turn(battle, actor, Tactician(battle))
    return decided.value.args[0]


def moved(battle, unit):
    """Make the tactician's move, when everyone else has made theirs."""
    battle.deck = []
    choice = decision(battle, movement.take_move, unit)
    if choice.has_spot():
        put(battle, unit, choice.x, choice.y, choice.facing)
    return choice


def test_infantry_take_cover(stage):
    battle, unit, _ = stage("5 Foot: LP1", GUNNER, 20.0, [("ruins", [22, 16, 5, 8])])
    moved(battle, unit)
    assert unit.in_cover


def test_short_guns_close_and_long_guns_back_off(stage):
    battle, unit, enemy = stage("3 Tanks: SP2", GUNNER, 20.0)
    moved(battle, unit)
    assert unit.gap_to(enemy) <= 12
    battle, unit, enemy = stage("3 Tanks: LP2", GUNNER, 2.0)
    moved(battle, unit)
    assert unit.gap_to(enemy) >= 6


def test_it_gets_behind_a_mac_that_has_moved(stage):
    battle, unit, enemy = stage("3 Tanks: SP2", GUNNER, 4.0)
    moved(battle, unit)
    assert is_behind(unit, enemy)


def test_it_holds_when_jolted(stage):
    battle, unit, _ = stage("A, class 1: SP2", GUNNER, 14.0)
    unit.jolt = 3
    assert moved(battle, unit).what == "Hold"


def test_it_tramples_infantry(stage):
    battle, unit, enemy = stage("A, class 3: Assault Weapon, SP1", "5 Foot: LP1", 5.0)
    moved(battle, unit)
    assert unit.gap_to(enemy) < 0.1


def test_it_contests_the_objective_to_save_the_game(stage):
    battle, unit, _ = stage("3 Foot: LP1, Transport", GUNNER, objective="hold")
    battle.round = 3
    moved(battle, unit)
    assert would_hold(battle, unit, unit.x, unit.y)


def test_hooked_infantry_keep_hold_of_a_mac(stage):
    battle, unit, _ = stage("3 Foot: SB1, Hooks\nTaxi, class 1: SP2", GUNNER, 32.0)
    taxi = battle.units[1]
    put(battle, taxi, 32.0, 24.0, 0.0)
    choice = decision(battle, movement.take_move, unit)
    put(battle, unit, choice.x, choice.y, 0.0)
    assert unit.gap_to(taxi) < 0.1


def test_dozers_ram_infantry_but_not_a_heavy_mac(stage):
    battle, unit, enemy = stage("1 Dozer: SB1, Dozer", "4 Foot: LP1, Jet", 5.0)
    moved(battle, unit)
    assert unit.gap_to(enemy) < 0.1
    battle, unit, enemy = stage("3 Dozers: LP2, Dozer", "Wall, class 3: SP1", 8.0)
    moved(battle, unit)
    assert unit.gap_to(enemy) >= 6


def test_a_hotstepper_jumps_the_water_onto_its_prey(stage):
    moat = [("water", [0, 22, 60, 3])]
    battle, unit, enemy = stage("A, class 1: P2, Jet, Hotstepper", "4 Foot: LP1", 7.0, moat)
    assert moved(battle, unit).what == "Jump"
    assert unit.gap_to(enemy) < 0.1


def test_it_cloaks_when_it_cannot_shoot_back(stage):
    battle, unit, _ = stage("A, class 1: SP2, Cloak", GUNNER, 30.0, objective="assassinate")
    assert moved(battle, unit).what == "Hold and cloak"


def test_it_boosts_into_range(stage):
    battle, unit, enemy = stage("3 Tanks: SP2, Booster", GUNNER, 14.0, attacking=True)
    choice = decision(battle, movement.offer_boost, unit)
    put(battle, unit, choice.x, choice.y, 0.0)
    assert unit.gap_to(enemy) <= 12


@pytest.mark.parametrize(("gap", "stays"), [(30.0, True), (12.0, False)])
def test_passengers_ride_until_the_enemy_is_near(stage, gap, stays):
    battle, _, _ = stage("2 Trucks: SB1, Carrier\n4 Foot: SB1", GUNNER, gap)
    assert (moved(battle, battle.units[1]).what == "Stay aboard") == stays


@pytest.mark.parametrize("asset", ["Disruption Burst", "Gravity Well"])
def test_it_throws_the_enemy_off_the_objective(stage, asset):
    battle, _, enemy = stage(f"{GUNNER}\n{asset}", GUNNER, 11.0, objective="hold")
    battle.round, battle.phase = 3, ATTACK_PHASE
    choice = decision(battle, remote_assets.take_asset_turn, battle.supports[0])
    assert would_hold(battle, enemy, enemy.x, enemy.y)
    remote_assets.use_asset(battle, battle.supports[0], choice, StagedTable([], [0]))
    assert not would_hold(battle, enemy, enemy.x, enemy.y)


def test_it_will_not_overheat_for_a_long_shot_unless_it_is_doomed(stage):
    battle, unit, enemy = stage(GUNNER, GUNNER, attacking=True)
    unit.heat, enemy.motion = 6, 4
    assert decision(battle, attacks.take_attack, unit).what == "Hold fire"
    unit.internal = 2
    assert decision(battle, attacks.take_attack, unit).what == "LP3"


def test_it_finishes_the_wounded_but_not_the_doomed(stage):
    battle, unit, fresh = stage(GUNNER, "2x Twins, class 2: LP3", attacking=True)
    wounded = battle.units[2]
    put(battle, wounded, fresh.x + 4.0, fresh.y, 180.0)
    wounded.damage[3:], wounded.internal = [2, 2, 2], 1
    assert decision(battle, attacks.take_attack, unit).target == wounded.id
    wounded.internal = 2
    assert decision(battle, attacks.take_attack, unit).target == fresh.id


def test_it_goes_for_the_commander(stage):
    battle, unit, boss = stage(GUNNER, "2x Twins, class 2: LP3", objective="assassinate")
    put(battle, battle.units[2], boss.x + 4.0, boss.y, 180.0)
    boss.motion = 3
    assert decision(battle, attacks.take_attack, unit).target == boss.id


@pytest.mark.parametrize(
    ("asset", "side"),
    [
        *[(name, 1) for name in ("Precision Strike", "Interface Hack", "Target Painting")],
        *[(name, 1) for name in ("Quake Wave", "Thermal Tick")],
        *[
            (name, 0)
            for name in ("Shield Drop", "Ammunition Drone", "Nanite Swarm", "Smoke Column")
        ],
        *[(name, 0) for name in ("Emergency Coolant", "Redeployment Lifter", "Tactical Overlord")],
    ],
)
def test_it_aims_each_asset_at_the_right_side(stage, asset, side):
    battle, unit, _ = stage(f"Mine, class 2: LP3, LP2-X\n{asset}", GUNNER, last_round=1)
    battle.phase = ATTACK_PHASE
    unit.heat, unit.spent, unit.damage[5] = 4, [1], 2
    if asset == "Smoke Column":
        battle.deck.remove(unit.id)
        battle.units[1].motion = 1
    choice = decision(battle, remote_assets.take_asset_turn, battle.supports[0])
    assert choice.rule.name == asset
    assert battle.side_of(choice.target) == side


def test_it_bombs_the_enemy_and_not_itself(stage):
    battle, unit, enemy = stage(f"{GUNNER}\nCarpet Bombing", "6 Foot: LP1, Jet", 3.0)
    choice = decision(battle, remote_assets.take_asset_turn, battle.supports[0])
    asset = battle.supports[0].asset
    assert [remote_assets.bases_caught(battle, asset, choice, it) for it in (unit, enemy)] == [0, 6]


def test_its_odds_follow_the_rules(stage):
    battle, unit, _ = stage("A, class 1: 3 Frame, 3 Servo", GUNNER)
    assert expected_hits(battle.rules, 1, 4, 4) == 3
    unit.damage[:] = [2] * 5 + [1]
    assert hits_to_destroy(battle.rules, unit) == pytest.approx(7 / 6)
    easier = stage(GUNNER, GUNNER, long_shot_roll=1)[0]
    assert expected_hits(easier.rules, 3, 6, 7) == 2 * expected_hits(battle.rules, 3, 6, 7) == 1

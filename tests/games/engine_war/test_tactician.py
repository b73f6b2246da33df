"""Positions with one right answer, and the tactician's sums against the rules."""

import pytest

import warbench
from warbench.engine.questions import Mind
from warbench.engine.staged import StagedTable
from warbench.games.engine_war.furnace import ATOMIC_FURNACE, nominate_boxes
from warbench.games.engine_war.game import GAME
from warbench.games.engine_war.state import CONTROL
from warbench.games.engine_war.tactics.salvo import Gunnery


def rules_of(choices):
    return [choice.rule.name for choice in choices]


@pytest.mark.parametrize(("steam", "boxes"), [(0, {5}), (6, {3}), (12, {1, 2})])
def test_it_stokes_as_hard_as_is_safe(stage, tactician_plays, steam, boxes):
    battle, gargant, _ = stage("Great Gargant", inches=14.0)
    gargant.power, battle.phase = steam, CONTROL
    assert tactician_plays(battle)[0].amount in boxes


def test_a_gargant_spends_early_steam_on_speed_and_fields(stage, tactician_plays):
    battle, gargant, _ = stage("Great Gargant", inches=34.0)
    gargant.power = 12
    assert {"Steam for speed", "Run", "Boost the fields"} <= set(rules_of(tactician_plays(battle)))


def test_a_gargant_in_range_spends_it_on_gun_decks_and_boosts(stage, tactician_plays):
    battle, gargant, warlord = stage("Great Gargant", inches=15.0)
    gargant.power, warlord.layers = 12, 0
    assert {"Secondary weapon", "Boost a damage roll"} <= set(rules_of(tactician_plays(battle)))


def test_a_gargant_charges_through_void_shields(stage, tactician_plays):
    battle, gargant, warlord = stage("Great Gargant", inches=10.0)
    gargant.power = 10
    assert "Charge" in rules_of(tactician_plays(battle))
    assert warlord.boxes_left() < 24


def test_light_guns_strip_the_last_shield_for_the_volcano_cannon(stage, tactician_plays):
    battle, _, enemy = stage()
    enemy.layers = 1
    shots = [choice.what for choice in tactician_plays(battle) if choice.what.startswith("Fire")]
    assert shots[0] == "Fire Rocket pod"


def test_it_never_boosts_a_roll_that_cannot_fail(stage, tactician_plays):
    battle, phantom, _ = stage("Phantom", "Great Gargant", inches=22.0)
    phantom.power = 3
    chosen = rules_of(tactician_plays(battle))
    assert chosen.count("Extra shot") == 2
    assert "Boost a damage roll" not in chosen


def test_a_titan_hoards_up_to_its_safe_limit_and_no_further(stage, tactician_plays):
    battle, warlord, _ = stage(north="Great Gargant", inches=44.0)
    warlord.power, warlord.layers = 6, 3
    assert {"Run", "Restore a shield"} <= set(rules_of(tactician_plays(battle)))
    assert warlord.power == 3


def test_a_phantom_keeps_moving_under_fire(stage, tactician_plays):
    battle, phantom, _ = stage("Phantom", inches=22.0)
    phantom.power = 3
    tactician_plays(battle)
    assert phantom.is_moving


def test_phantoms_bunch(stage, tactician_plays):
    battle, first, second, *_ = stage("2x Phantom", "2x Warlord", inches=22.0)
    second.x, second.is_done = 35.0, True
    tactician_plays(battle)
    assert first.range_to(second) <= 4


def test_it_finishes_off_the_wreck_before_the_fresh_engine(stage, tactician_plays):
    battle, warlord, _, wreck = stage(north="2x Warlord")
    warlord.power, wreck.layers, wreck.damage = 4, 0, [8, 8, 3, 3, 8, 8]
    shots = [choice for choice in tactician_plays(battle) if choice.what.startswith("Fire")]
    assert shots[0].target == wreck.id


def test_spare_power_fights_fires(stage, tactician_plays):
    battle, phantom, _ = stage("Phantom", "Great Gargant", inches=45.0)
    phantom.power, phantom.fires = 3, 2
    assert "Douse a fire" in rules_of(tactician_plays(battle))


def test_a_warboss_of_habit_always_stokes_the_same(stage):
    battle, gargant, _ = stage("Great Gargant")
    gargant.power, table = 12, StagedTable([], [0])
    nominate_boxes(gargant, table)
    assert table.asked[0].rule is ATOMIC_FURNACE
    ratings = GAME.bots["four-boxes"](battle, table.asked[0], Mind())
    assert ratings.index(max(ratings)) == 4


@pytest.mark.parametrize("power", [0, 2, 4])
def test_its_plan_is_worth_what_the_rules_give_for_it(stage, power):
    battle, phantom, warlord = stage("Phantom", inches=12.0)
    gunnery = Gunnery(battle, phantom, warlord)
    planned = gunnery.opening(1, 10 - 7, 18).value(4, power)
    odds = warbench.matchup("engine-war", "Phantom", "Warlord", situation={"power": power}).measures
    dropped = sum(
        float(chance) * gunnery.layer(4 - fallen)
        for lost, chance in odds["shields_lost"].outcomes.items()
        for fallen in range(lost)
    )
    assert planned == pytest.approx(odds["damage"].mean + dropped)


def test_it_beats_random_play():
    result = warbench.playtest(
        "engine-war/mirror", games=30, bots=["tactician", "random"], swap=True, jobs=1
    )
    assert result.bot_wins["tactician"] >= 27


@pytest.mark.parametrize(
    ("name", "value"), [("layers", 3), ("fires", 1), ("damage", [4, 0, 0, 0, 0, 0]), ("power", 0)]
)
def test_the_score_feels_shields_fires_damage_and_stored_plasma(stage, name, value):
    battle, warlord, enemy = stage()
    warlord.power = enemy.power = 2
    before = GAME.score(battle, 0)
    setattr(warlord, name, value)
    assert before > GAME.score(battle, 0) == -GAME.score(battle, 1)

import csv
import json
from pathlib import Path

import pytest

from warbench.cli.main import COMMANDS

QUICK = ("-n", 40, "--jobs", 1)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(warbench_command, command):
    ran = warbench_command(command, "--help")
    assert ran.code == 0
    assert f"warbench {command}" in ran.out


def test_games_lists_scenarios_and_options(warbench_command):
    games = warbench_command("games", "--json").json["games"]
    assert "mac-attack/ruins" in games["mac-attack"]["scenarios"]
    assert all(game["options"] for game in games.values())
    assert "mac-attack/ruins" in warbench_command("games").out


def test_playtest_prints_one_json_object_and_writes_its_files(warbench_command, shootout):
    bots = ("--bots", "tactician,random", "--swap")
    ran = warbench_command("playtest", shootout, *QUICK, *bots, "--json", "--out", "run")
    found = ran.json
    assert ran.code == 0
    assert sum(found["wins"].values()) + found["draws"] == found["games"] == 40
    assert sum(found["bot_wins"].values()) == sum(found["wins"].values())
    assert found["rules"]["Never used"]["uses"] == found["failed"] == 0
    assert found["rules"]["Shoot"]["origin"] == "reconstructed"
    assert {"stalled", "decisions", "cpu_seconds", "compiled", "digest"} <= set(found)
    with Path("run/games.csv").open(encoding="utf-8-sig", newline="") as file:
        winners = [row["winner"] for row in csv.DictReader(file)]
    assert winners.count("North") == found["wins"]["North"]
    assert Path("run/report.html").is_file()


def test_a_crashed_game_exits_with_1(warbench_command, race_of_coins):
    ran = warbench_command("playtest", race_of_coins, *QUICK, "--set", "crash=20", "--json")
    assert ran.code == 1
    assert ran.json["failed"] > 0
    assert "failed" in ran.err


def test_compare_and_sweep_keep_their_keys(warbench_command, race_of_coins):
    versus = warbench_command("compare", race_of_coins, *QUICK, "--versus", "chance=100", "--json")
    wins = versus.json["metrics"]["win_rate"]
    assert 0 < wins["low"] < wins["difference"] < wins["high"]
    swept = warbench_command("sweep", race_of_coins, *QUICK, "--vary", "chance=0,100", "--json")
    assert [(p["value"], p["wins"]["Heads"]) for p in swept.json["points"]] == [(0, 0), (100, 40)]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["playtst"], "playtest"),
        (["playtest", "mac-atack/ruins"], "mac-attack"),
        (["playtest", "mac-attack/riuns"], "ruins"),
        (["playtest", "mac-attack/ruins", "--bots", "tacticain"], "tactician"),
        (["playtest", "mac-attack/ruins", "--set", "editon=1"], "edition"),
        (["playtest", "mac-attack/ruins", "--set", "edition"], "NAME=VALUE"),
        (["playtest", "mac-attack/ruins", "-n", "0"], "from 1"),
        (["playtest", "mac-attack/ruins", "--jobs", "0"], "from 1"),
        (["playtest", "nowhere.toml"], "nowhere.toml"),
        (["compare", "mac-attack/ruins"], "--versus"),
        (["force", "check", "mac-attack", "nowhere.txt"], "nowhere.txt"),
        (["replay", "nowhere.jsonl"], "nowhere.jsonl"),
        (["matchup", "mac-attack", "--all", "--attack", "tickle"], "tickle"),
    ],
)
def test_bad_input_exits_with_2_and_one_message(warbench_command, arguments, words):
    ran = warbench_command(*arguments)
    assert (ran.code, ran.out) == (2, "")
    assert words in ran.err
    assert "Traceback" not in ran.err
    assert not Path("warbench-out").exists()


def test_a_terminal_game_is_saved_resumed_and_reported(warbench_command, shootout):
    typed = "help\nwalk 12 2\nwalk 12 18\nundo\nhint\n2\nquit\n"
    first = warbench_command("play", shootout, "--seed", 3, "--out", "duel.jsonl", typed=typed)
    assert "That is too far." in first.out
    assert 'warbench play "duel.jsonl"' in first.out
    rest = warbench_command("play", "duel.jsonl", "--game", shootout, typed="auto\n" * 60)
    assert "Victory for" in rest.out
    assert warbench_command("replay", "duel.jsonl").code == 0
    assert "<svg" in Path("duel.html").read_text(encoding="utf-8")


def test_copy_never_overwrites(warbench_command):
    scenario = Path(warbench_command("copy", "mac-attack/ruins", "mine", "--json").json["scenario"])
    scenario.write_text("# my own work", encoding="utf-8")
    assert warbench_command("copy", "mac-attack/ruins", "mine").code == 2
    assert scenario.read_text(encoding="utf-8") == "# my own work"


def test_json_holds_no_infinity_after_a_single_game(warbench_command, shootout):
    out = warbench_command("playtest", shootout, "-n", 1, "--jobs", 1, "--json").out
    assert json.loads(out, parse_constant=pytest.fail)["length"]["low"] is None


def test_a_terminal_player_turns_on_the_spot_and_moves_as_the_help_says(warbench_command):
    typed = "1\nhold 90\nshift 3\n99\nmove 8 9\nquit\n"
    out = warbench_command("play", "mac-attack/hold-the-centre", "--seed", 1, typed=typed).out
    assert "or  hold FACING" in out
    assert "Marshal: Hold, facing east" in out
    assert 'or shift EAST NORTH, up to 7.9" from' in out
    assert 'Type a number from 1 to 7, or "help".' in out
    assert "to (8.0, 9.0)" in out


def test_a_list_that_breaks_a_waived_limit_is_not_called_legal(warbench_command):
    assert "can be played" in warbench_command("force", "check", "mac-attack", "marines").out
    assert "is legal" in warbench_command("force", "check", "mac-attack", "orks").out


def test_a_roll_that_was_not_quoted_is_shown_quoted(warbench_command):
    assert 'Quote it: "2d6 + 3"' in warbench_command("odds", "2d6", "+", "3").err
    assert "column 5" in warbench_command("odds", "d6", "2d6+").err


def test_a_small_mean_is_not_rounded_to_nothing(warbench_command):
    assert "Mean 1/1000 (0.001)" in warbench_command("odds", "max(d1000-999,0)").out

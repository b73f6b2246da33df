import csv
import subprocess
import sys
import time

import pytest
from statsmodels.stats.proportion import proportion_confint

import warbench
from warbench.engine.record import read_record
from warbench.lab import watchdog
from warbench.lab.estimates import share_of


@pytest.mark.parametrize(("count", "games"), [(0, 10), (1, 7), (512, 2000), (40, 40)])
def test_intervals_are_wilsons(count, games):
    found = share_of(count, games)
    assert (found.low, found.high) == pytest.approx(
        proportion_confint(count, games, 0.05, "wilson")
    )


def test_the_digest_depends_on_the_seed_and_not_on_the_jobs(shootout):
    one, two = (warbench.playtest(shootout, 70, jobs=jobs) for jobs in (1, 2))
    assert one.digest == two.digest
    assert one.units == two.units
    assert warbench.playtest(shootout, 70, jobs=1, seed=2).digest != one.digest


def test_the_figures_add_up(shootout):
    result = warbench.playtest(shootout, 100, jobs=1, bots="tactician,random", swap=True)
    assert sum(result.wins.values()) + result.draws == result.games == 100
    assert result.bot_wins["tactician"] > 2 * result.bot_wins["random"]
    north, south = result.units
    assert north.dealt.value == south.taken.value == result.measures[0].a_game[0].value
    rules = result.to_json()["rules"]
    assert rules["Never used"] == {"games": 0, "uses": 0, "origin": "own"}
    assert rules["Initiative"]["games"] == 100


def test_the_rule_map_measures_the_work_of_one_use(shootout):
    rules = {rule.name: rule for rule in warbench.playtest(shootout, 40, jobs=1).rules}
    assert 1 < rules["Shoot"].dice < 2
    assert (rules["Dodge"].dice, rules["Dodge"].decisions) == (0, 1)


def test_example_records_are_the_games_that_were_counted(shootout, tmp_path):
    result = warbench.playtest(shootout, 60, jobs=1, out=tmp_path)
    with (tmp_path / "games.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert sum(row["winner"] == "North" for row in rows) == result.wins["North"]
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert set(result.examples) == {"typical", "close", "upset"}
    for name, row in result.examples.items():
        record = read_record(tmp_path / f"{name}.jsonl")
        assert (record.ending.winners, len(record.steps)) == (row.winners, row.steps)
        assert f'href="{name}.html"' in report


def test_crashed_games_are_counted_and_saved_and_the_rest_go_on(race_of_coins, tmp_path):
    result = warbench.playtest(race_of_coins, 60, options={"crash": 10}, jobs=1, out=tmp_path)
    assert 0 < result.failed < 30
    assert sum(result.wins.values()) + result.failed == 60
    seed = result.failures[0].seed
    assert "planted" in (tmp_path / f"failed/seed-{seed}.txt").read_text(encoding="utf-8")
    assert read_record(tmp_path / f"failed/seed-{seed}.jsonl").header.seed == seed


def test_a_run_in_which_no_game_ends_still_reports(race_of_coins, tmp_path):
    result = warbench.playtest(race_of_coins, 3, options={"endless": True}, jobs=1, out=tmp_path)
    assert result.failed == 3
    assert "not ended after 50 steps" in result.failures[0].failure
    assert result.files["report"].exists()


def test_code_that_loops_forever_fails_its_game(race_of_coins, tmp_path, monkeypatch):
    source = race_of_coins.read_text(encoding="utf-8")
    source = source.replace('raise ZeroDivisionError("planted")', "while True: state.round = 1")
    (tmp_path / "stuck.py").write_text(source, encoding="utf-8")
    monkeypatch.setattr(watchdog, "MOST_SECONDS", 0.2)
    result = warbench.playtest(tmp_path / "stuck.py", 2, options={"crash": 100}, jobs=1)
    assert result.failed == 2
    assert "stuck in a loop" in result.failures[0].failure


def stop_at(games):
    def progress(done, total):
        if done >= games:
            raise KeyboardInterrupt

    return progress


def test_ctrl_c_reports_so_far_and_the_same_call_resumes(shootout, tmp_path):
    early = warbench.playtest(shootout, 100, jobs=1, out=tmp_path, progress=stop_at(40))
    assert (early.games, early.interrupted) == (40, True)
    assert early.files["report"].exists()
    resumed = warbench.playtest(shootout, 100, jobs=1, out=tmp_path)
    assert resumed.resumed_games == 40
    assert resumed.digest == warbench.playtest(shootout, 100, jobs=1).digest


def test_changed_inputs_are_not_mixed_with_a_broken_run(shootout, tmp_path):
    warbench.playtest(shootout, 100, jobs=1, out=tmp_path, progress=stop_at(40))
    changed = warbench.playtest(shootout, 100, jobs=1, out=tmp_path, options={"hit_on": 5})
    assert changed.resumed_games == 0


def test_a_killed_process_resumes_to_the_same_digest(race_of_coins, tmp_path):
    command = [sys.executable, "-m", "warbench", "playtest", race_of_coins, "-n", "12000"]
    results = tmp_path / "results.jsonl"
    with subprocess.Popen([*command, "--jobs", "2", "--out", tmp_path]) as process:
        while process.poll() is None and not (results.exists() and results.stat().st_size > 30_000):
            time.sleep(0.005)
        process.kill()
    results.write_bytes(results.read_bytes()[:-50])
    resumed = warbench.playtest(race_of_coins, 12_000, jobs=1, out=tmp_path)
    assert resumed.resumed_games > 0
    assert resumed.digest == warbench.playtest(race_of_coins, 12_000, jobs=1).digest

"""Files that users keep must open in every later version. Never regenerate a sample: add one."""

import shutil
from pathlib import Path

import pytest

import warbench
from warbench.engine import record, scenario
from warbench.lab import journal

SAMPLES = sorted(path for path in Path(__file__).parent.iterdir() if path.name.isdigit())


@pytest.fixture(params=SAMPLES, ids=lambda path: path.name)
def sample(request, tmp_path):
    return Path(shutil.copytree(request.param, tmp_path / "sample"))


def test_the_newest_format_has_a_sample():
    assert max(record.FORMAT, scenario.FORMAT, journal.FORMAT) == int(SAMPLES[-1].name)


def test_a_saved_game_is_viewed_and_played_on(sample):
    saved = sample / "game.jsonl"
    before = saved.read_bytes()
    assert "Gargant" in warbench.replay(saved).read_text(encoding="utf-8")
    assert saved.read_bytes() == before
    with warbench.play(saved, bots="tactician") as match:
        match.run()
        assert match.is_over
    assert saved.read_bytes().startswith(before)


def test_a_run_is_still_a_baseline(sample):
    assert warbench.compare("hand-games/rps", versus_run=sample / "run", jobs=1).pairs == 20


def test_a_scenario_plays(sample):
    result = warbench.playtest(sample / "scenario.toml", 2, jobs=1)
    assert (result.subject.title, result.failed) == ("Every key", 0)

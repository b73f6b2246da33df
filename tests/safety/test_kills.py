"""A small share of `kills.py`."""

import runpy
from pathlib import Path

import pytest


@pytest.fixture
def trials(tmp_path):
    return runpy.run_path(str(Path(__file__).with_name("kills.py")))["Trials"](tmp_path, seed=3)


def test_a_killed_campaign_keeps_every_answer(trials):
    trials.terminal("campaign", "sac/campaign", kills=2, most=5)
    assert trials.seen["answers"] > 0


def test_a_killed_server_keeps_every_click(trials):
    trials.browser("hand-games/mirror", kills=1)
    assert trials.seen["browser"] == 1


def test_a_killed_run_keeps_every_game(trials):
    trials.run("playtest", kills=2)
    assert trials.seen["games"] > 0

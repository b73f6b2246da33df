import pytest

import warbench
from warbench.errors import BadInput


def test_a_sweep_finds_where_the_game_is_even(race_of_coins):
    result = warbench.sweep(race_of_coins, {"chance": [20, 40, 50, 70]}, 400, jobs=1)
    assert all(point.share.covers(point.values[0] / 100) for point in result.points)
    assert result.to_json()["even"] == [50]
    assert result.crossings()[0][2] == pytest.approx(50, abs=5)


def test_a_sweep_of_two_options_plays_every_pair(race_of_coins, tmp_path):
    vary = {"chance": ["0", "100"], "mirrored": ["no", "yes"]}
    result = warbench.sweep(race_of_coins, vary, 20, jobs=1, out=tmp_path)
    wins = {tuple(p["value"]): p["wins"]["Heads"] for p in result.to_json()["points"]}
    assert wins == {(0, False): 0, (0, True): 0, (100, False): 20, (100, True): 20}
    assert result.files["report"].exists()


def test_a_bad_value_is_refused_before_any_game(race_of_coins):
    played = []
    with pytest.raises(BadInput, match="from 0 to 100"):
        warbench.sweep(race_of_coins, {"chance": [1, 101]}, progress=lambda *n: played.append(n))
    assert not played


def test_the_ladder_ranks_bots_and_measures_the_seats(shootout):
    result = warbench.ladder(shootout, 200, bots="random,tactician", jobs=1)
    assert result.ranking == ["tactician", "random"]
    assert result.pairings[0].share.high < 0.5
    assert result.seats["North"].covers(0.5)

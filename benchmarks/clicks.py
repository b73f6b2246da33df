"""How long the browser table takes to answer a click: late in a game, and beside a playtest.

A click is a request to a real `warbench serve`, saved to disk and timed by the clock. Figures are
medians, in milliseconds. The two things compared take turns, so that whatever else the machine is
doing falls on both.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

import httpx
from msgspec.structs import replace
from peers import print_header, print_row

import warbench
from warbench.engine.record import PERSON, Players, Record

CAMPAIGN = "sac/campaign"
STEPS = 2_000
CLICKS = 100
SPELLS = 4


def write_games(folder: Path) -> int:
    """Two saved games in one position: one with its long history, and one with none."""
    for seed in range(1, 20):
        with warbench.play(CAMPAIGN, bots="tactician", seed=seed) as match:
            record = match.record
            while (len(record.steps) < STEPS or not match.scene.tokens) and match.advance():
                pass
            if match.is_over:
                continue
            match.set_players(Players([PERSON] * len(record.header.sides)))
            match.run()
            match.rewind(len(record.steps))
            record.save_as(folder / "long.jsonl")
            fresh = Record(replace(record.header, scene=match.scene))
            fresh.add([record.players, replace(record.snapshots[-1], step=0)])
            fresh.save_as(folder / "short.jsonl")
            return len(record.steps)
    raise SystemExit(f"No campaign lasted {STEPS:,} steps.")


@contextmanager
def served(home: Path) -> Iterator[httpx.Client]:
    command = [sys.executable, "-m", "warbench", "serve", "--no-open", "--port", "0"]
    environment = os.environ | {"WARBENCH_HOME": str(home)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            address = re.findall(r"http://\S+/", server.stdout.readline())[0]
            with httpx.Client(base_url=f"{address}api", timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


class Clicker:
    """Makes the same choice again and again, and takes it back."""

    def __init__(self, client: httpx.Client, save: str) -> None:
        self._client, self._path = client, f"/saves/{save}"
        self._view = client.get(self._path).raise_for_status().json()["view"]

    def click(self) -> tuple[float, float]:
        """The milliseconds that the choice took, and then the undo."""
        last = len(self._view["question"]["choices"]) - 1
        return self._time("choose", choice=last), self._time("undo")

    def _time(self, what: str, **body: Any) -> float:
        view, table = self._view, self._view["picture"]["map"] or {}
        body |= {"revision": view["revision"], "known_map": table.get("key", "")}
        body |= {"since": view["steps"]} if what == "choose" else {}
        began = time.perf_counter()
        answer = self._client.post(f"{self._path}/{what}", json=body)
        taken = time.perf_counter() - began
        self._view = answer.raise_for_status().json()
        return taken * 1000


@contextmanager
def playtest_running(client: httpx.Client) -> Iterator[None]:
    """Started as the lab's page starts one."""
    wanted = {"kind": "playtest", "game": "mac-attack", "scenario": "ruins", "games": 100_000}
    run = f"/runs/{client.post('/runs', json=wanted).raise_for_status().json()['id']}"

    def progress() -> dict[str, Any]:
        time.sleep(0.2)
        found: dict[str, Any] = client.get(run).raise_for_status().json()
        return found

    try:
        while not (now := progress())["done"]:
            if now["state"] not in ("waiting", "running"):
                raise SystemExit(f"The playtest did not run: {now}")
        yield
        assert progress()["state"] == "running"
    finally:
        client.post(f"{run}/stop")
    while progress()["state"] == "running":
        pass


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        steps = write_games(Path(folder, "games"))
        with served(Path(folder)) as client:
            long, short = Clicker(client, "long"), Clicker(client, "short")
            late, early = zip(*[(long.click(), short.click()) for _ in range(CLICKS)], strict=True)
            print_header()
            met = [
                print_row(
                    f"{name} at step {steps:,}, against step 0",
                    median(times[part] for times in late),
                    median(times[part] for times in early),
                    1.5,
                    at_most=True,
                )
                for part, name in enumerate(("A choice", "An undo"))
            ]
            idle, busy = [], []
            for _ in range(SPELLS):
                idle += [long.click()[0] for _ in range(CLICKS // SPELLS)]
                with playtest_running(client):
                    busy += [long.click()[0] for _ in range(CLICKS // SPELLS)]
    what = "A choice beside a playtest, against idle"
    met.append(print_row(what, median(busy), median(idle), 2, at_most=True))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())

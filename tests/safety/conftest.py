import signal
from contextlib import contextmanager

import pytest

import warbench


@pytest.fixture(scope="session")
def play_on():
    def play(match, answers=10**6):
        match.run()
        while answers and not match.is_over:
            if match.roll:
                match.enter_faces([4] * match.roll.dice)
            else:
                match.choose(match.hint())
            match.run()
            answers -= 1

    return play


@pytest.fixture
def match(shootout, tmp_path, play_on):
    """Three answers into a saved game."""
    options = {"wounds": 8}
    with warbench.play(shootout, seed=3, options=options, save=tmp_path / "game.jsonl") as match:
        play_on(match, 3)
        yield match


@pytest.fixture
def room_for():
    """A disk that fills up: inside it, no file can grow past so many bytes."""
    resource = pytest.importorskip("resource")

    @contextmanager
    def limited(size):
        limits = resource.getrlimit(resource.RLIMIT_FSIZE)
        handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
            signal.signal(signal.SIGXFSZ, handler)

    return limited


@pytest.fixture
def served(tmp_path):
    """Opens the browser's API on the data folder `tmp_path`, with these games of one's own."""
    from fastapi.testclient import TestClient

    from warbench.web.app import create_app

    return lambda *games: TestClient(create_app(tmp_path, games), base_url="http://127.0.0.1/api")

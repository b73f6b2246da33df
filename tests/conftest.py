import io
import json
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from warbench.cli.main import main

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test touches the user's saved games."""
    monkeypatch.setenv("WARBENCH_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(scope="session")
def shootout():
    return FIXTURES / "shootout.py"


@pytest.fixture(scope="session")
def race_of_coins():
    return FIXTURES / "coins.py"


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def warbench_command(capsys, monkeypatch, tmp_path):
    """Runs a command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        capsys.readouterr()
        code = main([str(argument) for argument in arguments])
        return Ran(code, *capsys.readouterr())

    return run
